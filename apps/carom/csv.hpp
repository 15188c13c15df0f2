#pragma once

#include <cstdint>
#include <string>

#include "files/files.hpp"
#include "game/game.hpp"

namespace carom {

/// A run as one table in order of time: a row for each ball at each interval, and one for each hit.
class CsvLog {
 public:
  /// `every` is the interval, in seconds.
  CsvLog(const std::string& path, double every, Language language);

  /// Call it at the start, and after each tick.
  void observe(const Game& game);
  /// Adds the last state, and puts the file in its place.
  void finish(const Game& game);

 private:
  void add_hits(const Game& game);
  void add_states(const Game& game);
  void add_row(const std::string& row);

  PendingFile file_;
  double every_;
  Language language_;
  std::string rows_;  // not yet written
  std::int64_t intervals_ = 0;
  std::int64_t last_state_tick_ = -1;
};

}  // namespace carom
