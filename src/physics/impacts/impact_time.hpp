#pragma once

// When moving things first touch. Times are in seconds from the start of the motion given, and are
// `never` beyond `horizon`.

#include "physics/model/motion.hpp"
#include "physics/model/walls.hpp"

namespace carom::physics {

/// The first time that gap + rate t + bend t²/2 falls to zero, in the form that keeps its digits.
inline double first_root(double gap, double rate, double bend) {
  gap = std::max(gap, 0.0);
  const double discriminant = rate * rate - 2 * bend * gap;
  if (discriminant < 0) return never;
  if (rate < 0) return 2 * gap / (std::sqrt(discriminant) - rate);
  return bend < 0 ? (rate + std::sqrt(discriminant)) / -bend : never;
}

struct Arrival {
  double seconds = never;
  /// False if the search ran out of steps: nothing touches before then, and it must be resumed.
  bool touches = true;
};

/// A quick test that rules out most of the motions for which `time_to_disc` would find nothing.
inline bool may_reach(const Motion& relative, double distance, double horizon) {
  const double inward = std::min(0.0, 2 * dot(relative.at, relative.velocity)) +
                        std::min(0.0, dot(relative.at, relative.acceleration)) * horizon;
  return inward < 0 && dot(relative.at, relative.at) + inward * horizon <= distance * distance;
}

Arrival curved_time_to_disc(const Motion& relative, double distance, double horizon);

/// When a point that moves by `relative` from a centre comes within `distance` of it.
inline Arrival time_to_disc(const Motion& relative, double distance, double horizon) {
  if (relative.acceleration != Vec2{}) return curved_time_to_disc(relative, distance, horizon);
  const double rate = dot(relative.at, relative.velocity);
  if (rate >= 0) return {};
  const double room = (dot(relative.at, relative.at) - distance * distance) / 2;
  const double seconds = first_root(room, rate, dot(relative.velocity, relative.velocity));
  return seconds <= horizon ? Arrival{seconds} : Arrival{};
}

/// When such a point, now within `distance`, goes beyond it.
Arrival time_to_leave_disc(const Motion& relative, double distance, double horizon);

/// When a point, whose motion starts `time` into the tick, comes within `distance` of the surface
/// of `piece`. `pose` is the wall's at that time.
Arrival time_to_piece(const Motion& motion, const Wall& wall, const Pose& pose, const Piece& piece,
                      double time, double distance, double horizon);

}  // namespace carom::physics
