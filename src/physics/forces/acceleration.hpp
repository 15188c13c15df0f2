#pragma once

// What acts on a ball or a wall between impacts. Each is given as a steady acceleration, so that
// courses stay parabolas and meetings stay exact.

#include "physics/model/model.hpp"

namespace carom::physics {

/// (1 - e^-x) / x: the share of its first slowing that a drag keeps on average over x time
/// constants. Right to the fourth order, and for a large x it stops a ball without turning it.
constexpr double mean_drag(double x) {
  if (x == 0) return 1;
  const double series = 1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x / 120)));
  return series / (1 + x * series);
}

/// The acceleration of a ball that has no forces of its own.
inline Vec2 field_at(const Model& model, std::uint32_t ball) {
  return model.pulls.empty() ? model.gravity : model.gravity + model.pulls[ball];
}

struct Acceleration {
  Vec2 value{};
  double halts_after = never;  // seconds after which it has stopped the ball dead
};

/// Of a ball over the next `seconds`. Unless it `may_halt`, one that stops takes all of that time.
/// Its constraints add `pushed`, which drag and slowing resist too, and which is left out.
inline Acceleration acceleration_of(const Model& model, std::uint32_t ball, Vec2 velocity,
                                    double seconds, bool may_halt, Vec2 pushed = {}) {
  if (!model.balls.is(ball, Balls::forced)) return {field_at(model, ball)};
  const Forces forces = model.balls.forces(ball);
  Vec2 field = model.gravity * forces.gravity_scale + pushed;
  if (!model.pulls.empty()) field += model.pulls[ball];
  const double kept = mean_drag(forces.drag * seconds);
  const Vec2 free = (field - velocity * forces.drag) * kept;
  if (forces.slowing == 0 || seconds <= 0) return {free - pushed};

  const double speed = length(velocity);
  if (field == Vec2{} && may_halt && speed > 0) {
    const Vec2 value = free - velocity * (forces.slowing * kept / speed);
    return {value, speed / length(value)};
  }
  const Vec2 end = velocity + free * seconds;
  const double lost = forces.slowing * kept * seconds;
  return {
      (length(end) <= lost ? velocity / -seconds : free - end * (lost / seconds / length(end))) -
      pushed};
}

/// Of a wall with a mass along its freedom, over the `seconds` from `now`.
inline double acceleration_of(const Model& model, const Wall& wall, const Progress& now,
                              double seconds, double pushed) {
  const Mount& mount = wall.def.mount;
  Vec2 centroid = wall.geometry->centroid;
  if (mount.moves == Freedom::turn && centroid != Vec2{}) {
    centroid = rotate(centroid, direction(now.after(seconds).at / 2 + now.at / 2));
  }
  const double weight = *mount.mass * dot(wall.lever(centroid), model.gravity);
  return (weight / wall.inertia() + pushed - now.rate * mount.drag) *
             mean_drag(mount.drag * seconds) -
         pushed;
}

}  // namespace carom::physics
