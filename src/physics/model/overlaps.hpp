#pragma once

#include <cstdint>
#include <vector>

namespace carom::physics {

/// Remembers which things are in contact, or pass through each other. A search finds them so in
/// every tick, and after every impact, but only the first time is news.
class Overlaps {
 public:
  /// Any two numbers that name a pair, of which the first is not 0.
  struct Key {
    std::uint64_t first = 0, second = 0;

    friend bool operator==(const Key&, const Key&) = default;
  };

  /// Notes that a pair overlaps at `time` into the tick. It `begins` then, or was found under way.
  bool is_news(Key key, double time, bool begins);
  [[nodiscard]] bool knows(Key key) { return !table_.empty() && lasts(place_of(key)); }
  /// Forgets each pair that has not been noted in this tick.
  void forget_unnoted() { oldest_ = tick_; }
  /// Does so too.
  void end_tick() { oldest_ = tick_++; }
  void clear() { oldest_ = ++tick_; }

 private:
  struct Known {
    Key key;
    double time = 0;
    std::uint64_t tick = 0;  // in which it was last noted
  };

  [[nodiscard]] bool lasts(const Known& known) const { return known.tick >= oldest_; }
  Known& place_of(Key key);
  void make_room();

  std::vector<Known> table_, spare_;  // hashed; a standard map would allocate for each pair
  std::size_t used_ = 0;
  std::uint64_t tick_ = 1, oldest_ = 1;  // so that an empty place does not last
};

}  // namespace carom::physics
