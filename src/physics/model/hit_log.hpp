#pragma once

#include <carom/world.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/model/slots.hpp"

namespace carom::physics {

/// Gathers a tick's hits, drops the overlaps and escapes that are not news, and sorts the rest.
class HitLog {
 public:
  struct Entry {
    Hit hit;  // its balls have only their slots, until it is published
    /// Ages of the ball, and of the other ball or the wall.
    std::uint64_t first = 0, second = 0;
    /// Seen to begin, as opposed to found under way.
    bool begins = true;
  };

  void add(const Entry& entry) { entries_.push_back(entry); }
  /// Drops what has been added between ticks of a ball that is removed.
  void forget(std::uint32_t slot) {
    std::erase_if(entries_, [slot](const Entry& entry) { return entry.hit.ball.slot == slot; });
  }
  /// What has been added since the last `publish`.
  std::vector<Entry>& pending() { return entries_; }
  [[nodiscard]] const std::vector<Entry>& pending() const { return entries_; }
  /// Turns what was added since the last call into `hits`.
  void publish(const Slots<BallId>& balls);
  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }
  /// For a tick in which nothing moved.
  void publish_nothing() { hits_.clear(); }

 private:
  /// An entry's place in a sort: by time and then pair, or the other way about.
  struct Rank {
    double time = 0;
    std::uint64_t first = 0, second = 0;  // the second has the kinds in its low bits
    std::uint32_t entry = 0;
  };

  void drop_repeats();

  std::vector<Entry> entries_;
  std::vector<Rank> order_, passing_, known_;
  std::vector<Hit> hits_;
};

}  // namespace carom::physics
