#pragma once

// Mechanics by brute force: slow, and plain enough to trust.

#include <carom/carom.hpp>
#include <optional>
#include <vector>

namespace carom::oracle {

/// Advances smooth balls by a tick in a weightless box of `size`, trying every pair for every
/// impact. Returns the number of impacts.
int brute_force_tick(std::vector<Ball>& balls, Vec2 size);

struct Impact {
  double time = 0;     // s
  Vec2 centre{};       // of the ball
  Vec2 velocity{};     // of the ball, afterwards
  double closing = 0;  // px/s
};

/// The first impact of a smooth ball on a wall within `seconds`, found by creeping up on it.
std::optional<Impact> first_impact(const BallDef& ball, const WallDef& wall, double gravity,
                                   double seconds);

/// Ticks the world, follows each ball from hit to hit, and returns the deepest that one went into
/// a wall at any moment on the way, as a share of its radius. At 1 its centre went in.
double deepest_on_the_way(World& world);

/// Fires the shot numbered `seed`, at 1,000 to 1,000,000 px/s, in a thin closed cage that is still,
/// moving or turning, from within it or without. False if it gets through, or hits nothing.
bool shot_is_stopped(std::uint64_t seed);

}  // namespace carom::oracle
