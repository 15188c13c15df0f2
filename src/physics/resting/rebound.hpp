#pragma once

#include <algorithm>
#include <cmath>

#include "physics/tolerances.hpp"

namespace carom::physics {

/// Keeps a pile from wobbling like jelly.
///
/// Each spring is well damped, but a hundred in a row are not. Hard balls would give nothing back,
/// so whatever energy a pile gains on still walls has come out of its springs. That share of its
/// rise is damped critically. A flow or a slosh gains none, and is left alone.
struct Rebound {
  // Sums over the balls of one island, for one tick.
  double mass = 0;
  double inertia = 0;
  double gain = 0;      // of energy
  double fall = 0;      // mass times px/s downward
  double squares = 0;   // mass times the square of that speed
  double strain = 0;    // force times give, over the springs
  bool driven = false;  // by a moving wall, whose work cannot be told from the springs'

  /// The share of its vertical speed that each ball should keep.
  [[nodiscard]] double kept(double gravity) const {
    if (driven || gain <= 0 || fall * gravity >= 0 || strain == 0) return 1;
    const double sprung = gain * ticks_per_second * -fall / (mass * gravity * squares);
    // Radians/s, by Rayleigh's quotient, with the sag under the pile's weight for a shape.
    const double frequency = std::abs(gravity) * mass / std::sqrt(strain * inertia);
    return 1 / (1 + 2 * frequency * tick_seconds * std::min(sprung, 1.0));
  }
};

}  // namespace carom::physics
