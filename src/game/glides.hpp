#pragma once

// A wall that `tick` rules keep moving by small steps travels each of them during the next tick, so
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
  using Triple = std::array<double, 3>;  // by axis

  /// Where rules take a wall to be, which may be a step ahead of the world.
  [[nodiscard]] double place(const Arena& arena, WallId id, Axis axis) const;
  void put(Arena& arena, WallId id, Axis axis, double value);
  /// After the rules: adds to each wall's own speeds those that its steps need.
  void set_out(Arena& arena);
  /// Before them: takes those off again. A wall that was stopped short is taken to be where it is.
  void arrive(Arena& arena);
  void hash_into(Hasher& hasher) const;

  bool in_tick_rule = false;

 private:
  struct Glide {
    WallId wall{};
    bool stepped = false;  // by the rules that are running
    bool steady = false;   // by those of the tick before
    std::array<std::optional<double>, 3> goals{};
    Triple own{}, given{};  // its speeds without its steps, and with them
  };

  static void set_out(Arena& arena, Glide& glide);

  std::vector<Glide> by_slot_;
};

}  // namespace carom::playing
