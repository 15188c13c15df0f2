#pragma once

// The few thresholds of the simulation. Lengths are shares of the smaller ball's radius, so that a
// scene behaves the same at any scale.

#include <algorithm>
#include <bit>
#include <carom/definitions.hpp>
#include <cmath>
#include <cstdint>
#include <limits>

namespace carom::physics {

inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
inline constexpr double never = std::numeric_limits<double>::infinity();

/// Room to keep for a list that holds well under one item for each `per` balls, so that a steady
/// tick never has to enlarge it.
constexpr std::size_t headroom(std::size_t ball_count, std::size_t per) {
  return std::bit_ceil(ball_count / per + 64);
}

/// Surfaces nearer than this touch.
inline constexpr double touching_share = 1e-6;
/// Overlap, or a move, of less than this disturbs nothing.
inline constexpr double slight_share = 1e-3;
/// How far a resting pair may sink in mid-tick before it is looked at again.
inline constexpr double slop_share = 0.03;
/// A resting pair stays one until it has parted by this much; in a pile, by the second.
inline constexpr double parting_share = 0.01;
inline constexpr double pile_margin_share = 0.08;
/// Balls that overlap by more than this do not bounce off each other until they have been parted.
inline constexpr double tangled_share = 0.25;

/// A hit is cramped if the ball has flown less than this since its last.
inline constexpr double cramped_share = 1e-3;

/// Ticks for which every ball of an island must be calm before it sleeps.
inline constexpr std::uint8_t ticks_to_sleep = 60;

/// Px/s below which a speed is taken for rounding error.
inline constexpr double still_speed = 1e-7;
/// Radians a tick. A ball that turns faster along a hollow wall hops along it instead of resting.
inline constexpr double fastest_resting_turn = 0.25;

/// Px/s below which a hop against `pressing` px/s² would be over in half a tick.
constexpr double hop_speed(double pressing) { return pressing * (tick_seconds / 4); }

/// Px/s below which a bounce ends in rest: it would be both that brief and too low to see.
inline double slowest_bounce(double pressing, double radius) {
  if (pressing <= 0) return still_speed;
  const double low = std::sqrt(2 * pressing * parting_share * radius);
  return std::max(still_speed, std::min(hop_speed(pressing), low));
}

/// The thresholds that trade precision for work. A few hundred balls can afford to be five times as
/// strict as ten thousand.
class Slack {
 public:
  explicit Slack(std::size_t colliding_balls = 0)
      : scale_(std::clamp(std::sqrt(static_cast<double>(colliding_balls)) / 100, 0.2, 1.0)) {}

  /// Px/s below which dull balls in a crowd are left to the resting solver.
  [[nodiscard]] double crowd_speed(double radius) const {
    return scale_ * std::min(50.0, 6 * radius);
  }
  /// Px that two resting balls may sink in mid-tick before they are looked at again.
  [[nodiscard]] double slop(double radius) const { return scale_ * slop_share * radius; }
  /// Px of overlap that a pile's springs are left to undo. Elsewhere all is undone by moving.
  [[nodiscard]] double pile_overlap(double radius) const { return scale_ * 0.08 * radius; }

  /// Px/s below which a ball of a pile is calm.
  [[nodiscard]] double calm_speed(double radius) const {
    return std::min(1.0, scale_ * 0.3 * radius);
  }

 private:
  double scale_;
};

}  // namespace carom::physics
