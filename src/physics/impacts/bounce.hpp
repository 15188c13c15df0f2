#pragma once

// An impact that has only two parties, in closed form.

#include <optional>

#include "physics/impacts/courses.hpp"

namespace carom::physics {

/// Whether two balls are pulled so differently that their impact needs a rebound.
inline bool is_pull_uneven(const Model& model, std::uint32_t a, std::uint32_t b, double small) {
  return !model.pulls.empty() &&
         rough_length(model.pulls[a] - model.pulls[b]) * (tick_seconds * tick_seconds) >
             touching_share * small;
}

/// Changes in the pair's relative velocity are shared by mass.
[[gnu::always_inline]] inline void bounce_balls(const Model& model, Courses& courses,
                                                std::uint32_t a, std::uint32_t b,
                                                const std::array<Motion, 2>& before,
                                                const Approach& approach, Surface surface,
                                                double now) {
  const Balls& balls = model.balls;
  const double push = (1 + surface.bounce) * std::max(0.0, approach.closing);
  const double share_a = balls.mass[b] / (balls.mass[a] + balls.mass[b]);
  const double share_b = balls.mass[a] / (balls.mass[a] + balls.mass[b]);
  double spin_a = courses.spin(a, now);
  double spin_b = courses.spin(b, now);
  Vec2 change = approach.normal * push;
  if (surface.friction > 0) {
    const double slip =
        approach.sliding - to_radians(spin_a * balls.radius[a] + spin_b * balls.radius[b]);
    const double rub = rub_against(slip, surface.friction * push);
    change += perpendicular(approach.normal) * rub;
    spin_a -= to_degrees(2 * rub * share_a / balls.radius[a]);
    spin_b -= to_degrees(2 * rub * share_b / balls.radius[b]);
  }
  courses.begin_impact(is_pull_uneven(model, a, b, approach.small));
  courses.turn(a, now, before[0].velocity + change * share_a, spin_a);
  courses.turn(b, now, before[1].velocity - change * share_b, spin_b);
  courses.end_impact(surface.bounce);
}

/// An elastic ball that `glides` has come to rest in a hollow that its own speed presses it into.
/// Ever shorter chords would have cost it no speed, so it is turned and not slowed.
inline void bounce_off_wall(const Model& model, Courses& courses, std::uint32_t ball,
                            const Pose& pose, const Approach& approach, Surface surface,
                            bool glides, double now) {
  const Motion course = courses.motion(ball, now);
  const double radius = approach.small;
  const double push = (1 + surface.bounce) * std::max(0.0, approach.closing);
  Vec2 velocity = course.velocity + approach.normal * push;
  if (glides) {
    const double sliding = cross(approach.normal, course.velocity - pose.velocity);
    const double turned = std::copysign(std::sqrt(sliding * sliding + push * push), sliding);
    velocity += perpendicular(approach.normal) * (turned - sliding);
  }
  double spin = courses.spin(ball, now);
  if (surface.friction > 0) {
    const Vec2 tangent = perpendicular(approach.normal);
    const Vec2 at = course.at - approach.normal * radius;
    const double slip = dot(tangent, velocity - pose.velocity_at(at)) - to_radians(spin) * radius;
    const double rub = rub_against(slip, surface.friction * push);
    velocity += tangent * rub;
    spin -= to_degrees(2 * rub / radius);
  }
  courses.begin_impact(!model.pulls.empty());
  courses.turn(ball, now, velocity, spin);
  courses.end_impact(surface.bounce);
}

/// The velocity with which a ball leaves a long face of a steering wall; none off its ends.
inline std::optional<Vec2> steered(const Wall& wall, const Pose& pose, Vec2 at, Vec2 normal,
                                   Vec2 velocity) {
  const Bounds& bounds = wall.geometry->bounds;
  const Vec2 size = bounds.high - bounds.low;
  const Vec2 local_axis = size.x >= size.y ? Vec2{1, 0} : Vec2{0, 1};
  const Vec2 axis = rotate(local_axis, pose.turn);
  if (std::abs(dot(axis, normal)) > steered_slope) return std::nullopt;
  const double offset = dot(pose.to_local(at) - (bounds.low + bounds.high) / 2, local_axis);
  const Vec2 exit =
      direction(*wall.def.steer * std::clamp(2 * offset / dot(size, local_axis), -1.0, 1.0));
  const Vec2 along = perpendicular(normal) * (cross(normal, axis) > 0 ? 1 : -1);
  const Vec2 result = (normal * exit.x + along * exit.y) * length(velocity);
  const double advance = dot(normal, pose.velocity_at(at));
  return result + normal * std::max(0.0, steered_lead * advance - dot(normal, result));
}

}  // namespace carom::physics
