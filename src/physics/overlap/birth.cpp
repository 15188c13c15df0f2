#include "physics/overlap/birth.hpp"

#include <span>

#include "physics/overlap/clearance.hpp"

namespace carom::physics {
namespace {

/// How far a ball can go along `heading` before it meets a wall, up to `distance`.
double free_run(const Model& model, std::uint32_t ball, Vec2 heading, double distance,
                std::size_t& steps) {
  const Balls& balls = model.balls;
  const double radius = balls.radius[ball];
  const Vec2 start = balls.at(ball);
  const Bounds extent = model.walls.extent();
  if (!intersect(extent, around(start, distance + radius))) {
    const Bounds& interior = model.walls.interior();
    for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
      if (heading.*axis == 0) continue;
      const double end =
          heading.*axis > 0 ? interior.high.*axis - radius : interior.low.*axis + radius;
      distance = std::min(distance, (end - start.*axis) / heading.*axis);
    }
    return std::max(0.0, distance);
  }
  double gone = 0;
  while (gone < distance && ++steps < most_birth_steps) {
    const double next = std::min(distance, gone + radius);
    if (depth_in_walls(model, {balls.group[ball], ball}, {start + heading * next, radius}) > 0)
      break;
    gone = next;
  }
  return gone;
}

void spread(Model& model, std::span<const BallId> crowd, std::size_t& steps) {
  const Balls& balls = model.balls;
  double total = 0;  // areas, over pi
  for (const BallId id : crowd) {
    const double radius = balls.radius[balls.index_of_slot[id.slot]];
    total += radius * radius / birth_density;
  }
  const double size = std::sqrt(total);
  double area = 0;
  double angle = 0;
  for (const BallId id : crowd) {
    const std::uint32_t ball = balls.index_of_slot[id.slot];
    const double own = balls.radius[ball] * balls.radius[ball] / birth_density;
    const Vec2 heading = direction(angle);
    // Where a wall is in the way, the whole ray is squeezed evenly.
    const double reach = free_run(model, ball, heading, size, steps);
    model.shift(ball, balls.at(ball) + heading * (reach * std::sqrt((area + own / 2) / total)), 0);
    area += own;
    angle += golden_angle - (angle > 180 ? 360 : 0);
  }
}

}  // namespace

void spread_newborn(Model& model) {
  const Balls& balls = model.balls;
  const std::span<const BallId> placed = model.placed;
  const auto joins = [&](BallId first, BallId id) {
    if (!balls.slots.contains(first) || !balls.slots.contains(id)) return false;
    const std::uint32_t a = balls.index_of_slot[first.slot];
    const std::uint32_t b = balls.index_of_slot[id.slot];
    return model.collide(a, b) && !balls.either(a, b, Balls::held) &&
           length(balls.at(a) - balls.at(b)) < balls.radius[a] + balls.radius[b];
  };
  std::size_t steps = 0;
  for (std::size_t first = 0; first + smallest_crowd <= placed.size();) {
    std::size_t last = first + 1;
    while (last < placed.size() && joins(placed[first], placed[last])) ++last;
    if (last - first >= smallest_crowd) spread(model, placed.subspan(first, last - first), steps);
    first = last;
  }
}

}  // namespace carom::physics
