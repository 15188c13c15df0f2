#pragma once

// The few thresholds of the simulation. Lengths are shares of the smaller ball's radius, so that a
// scene behaves the same at any scale.

#include <algorithm>
#include <carom/definitions.hpp>
#include <cstdint>
#include <limits>

namespace carom::physics {

inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
inline constexpr double never = std::numeric_limits<double>::infinity();

/// Surfaces nearer than this touch.
inline constexpr double touching_share = 1e-6;
/// How far a resting pair may sink in mid-tick before it is looked at again.
inline constexpr double slop_share = 0.03;
/// A resting pair stays one until it has parted by this much; in a pile, by the second.
inline constexpr double parting_share = 0.01;
inline constexpr double pile_margin_share = 0.08;
/// Overlap that a pile's springs are left to undo. Elsewhere all of it is undone by moving.
inline constexpr double pile_overlap_share = 0.08;
/// Balls that overlap by more than this do not bounce off each other until they have been parted.
inline constexpr double tangled_share = 0.25;

/// Ticks for which every ball of an island must be calm before it sleeps.
inline constexpr std::uint8_t ticks_to_sleep = 60;

/// Px/s below which a speed is taken for rounding error.
inline constexpr double still_speed = 1e-7;
/// Radians a tick. A ball that turns faster along a hollow wall hops along it instead of resting.
inline constexpr double fastest_resting_turn = 0.25;

/// Px/s below which a hop against `pressing` px/s² would be over in half a tick.
constexpr double hop_speed(double pressing) { return pressing * (tick_seconds / 4); }

/// Px/s below which dull balls in a crowd are left to the resting solver: 5% of a radius a tick.
constexpr double crowd_speed(double radius) { return std::min(50.0, 6 * radius); }

}  // namespace carom::physics
