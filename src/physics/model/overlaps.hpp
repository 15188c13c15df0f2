#pragma once

#include <cstdint>
#include <vector>

namespace carom::physics {

/// Remembers which things are passing through each other. A search finds them so in every tick, and
/// after every impact, but only the first time is news.
class Overlaps {
 public:
  /// Any two numbers that name a pair, of which the first is not 0.
  struct Key {
    std::uint64_t first = 0, second = 0;

    friend bool operator==(const Key&, const Key&) = default;
  };

  /// Notes that a pair overlaps at `time` into the tick. It `begins` then, or was found under way.
  bool is_news(Key key, double time, bool begins);
  /// Forgets each pair that was not noted in this tick.
  void end_tick() { ++tick_; }
  void clear() { tick_ += 2; }

 private:
  struct Known {
    Key key;
    double time = 0;
    std::uint64_t tick = 0;  // in which it was last noted
  };

  [[nodiscard]] bool lasts(const Known& known) const { return known.tick + 1 >= tick_; }
  Known& place_of(Key key);
  void make_room();

  std::vector<Known> table_, spare_;  // hashed; a standard map would allocate for each pair
  std::size_t used_ = 0;
  std::uint64_t tick_ = 2;  // so that an empty place does not last
};

}  // namespace carom::physics
