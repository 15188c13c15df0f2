#pragma once

// A wall that `tick` rules keep moving by like steps travels each of them during the next tick, so
// that it carries and strikes balls. Any other wall that is put somewhere jumps there.

#include <array>
#include <carom/definitions.hpp>
#include <optional>
#include <vector>

#include "base/hash.hpp"

namespace carom::playing {

struct Arena;

class Glides {
 public:
  enum Axis : std::uint8_t { x, y, angle };

  /// Where rules take a wall to be, which may be a step ahead of the world.
  [[nodiscard]] double place(const Arena& arena, WallId id, Axis axis) const;
  void put(Arena& arena, WallId id, Axis axis, double value);
  /// After the rules: decides which steps are travelled, and adds their speeds.
  void set_out(Arena& arena);
  /// Before them: takes those off. A wall that was stopped short is taken to be where it is.
  void arrive(Arena& arena);
  /// Between these two each wall has its own speeds, as whatever reads and changes them needs.
  void take_off_speeds(Arena& arena) const;
  void add_speeds(Arena& arena);
  void hash_into(Hasher& hasher) const;

  bool in_tick_rule = false;

 private:
  /// In px or degrees.
  struct Way {
    std::optional<double> goal{};
    std::optional<double> missed{};  // the last goal, if it was stopped short of that
    double step = 0;                 // of the next tick
    double pace = 0;                 // its last step while nothing stopped it
    double change = 0;               // its last change of goal
    double own = 0;                  // its speed apart from its steps
    int idle = 0;                    // ticks since a rule moved it
  };
  struct Glide {
    WallId wall{};
    std::array<Way, 3> ways{};
  };

  static void set_out(Arena& arena, WallId id, Axis axis, Way& way);

  std::vector<Glide> by_slot_;
};

}  // namespace carom::playing
