#include "physics/overlap/jumps.hpp"

#include "physics/order.hpp"
#include "physics/overlap/clearance.hpp"

namespace carom::physics {
namespace {

/// Px that any point of a wall has stepped since the last tick, at most.
double step_of(const Wall& wall) {
  if (!wall.stepped() || wall.def.one_way) return 0;
  const Stance& from = wall.last_stance;
  const Stance& to = wall.stance;
  return length(to.at - from.at) + length(to.size - from.size) / 2 +
         to_radians(std::abs(from.turn_to(to))) * std::max(from.reach, to.reach);
}

/// Moves a point `gap` px clear of a wall as that was with a share of its step `left` to go.
Vec2 pushed(Vec2 point, double gap, const Wall& wall, double left) {
  const Stance& from = wall.last_stance;
  const Stance& to = wall.stance;
  const Vec2 at = to.at + (from.at - to.at) * left;
  const Vec2 turn = direction(to.angle - from.turn_to(to) * left);
  const auto scale = [&](double Vec2::* axis) {
    return std::min(from.size.*axis, to.size.*axis) < min_radius
               ? 1
               : 1 + (from.size.*axis / to.size.*axis - 1) * left;
  };
  const Vec2 own = unrotate(point - at, turn);
  const Vec2 start{own.x / scale(&Vec2::x), own.y / scale(&Vec2::y)};
  Vec2 end = start;
  pieces_near(wall, {}, 0, start, gap, [&](std::uint32_t piece) {
    const Nearest nearest = wall.geometry->pieces[piece].nearest(end);
    end += nearest.normal * positive_part(gap - nearest.distance);
  });
  end -= start;
  return point + rotate({end.x * scale(&Vec2::x), end.y * scale(&Vec2::y)}, turn);
}

/// Where a ball's centre ends if the walls take their steps together, in strides too short to
/// pass it. They do pass it sooner than push it through a larger wall.
Vec2 swept(const Model& model, Group group, const Disc& ball,
           std::span<const std::uint32_t> slots) {
  const Walls& walls = model.walls;
  if (slots.empty()) return ball.centre;
  double step = 0;
  double span = 0;
  for (const std::uint32_t slot : slots) {
    step = std::max(step, step_of(walls[slot]));
    span = std::max(span, walls[slot].geometry->span());
  }
  const double stride = std::max(stride_share / 2 * ball.radius, step / most_jump_strides);
  const int count = static_cast<int>(std::ceil(step / stride));
  Vec2 at = ball.centre;
  for (int left = count; left >= 0; --left) {
    for (const std::uint32_t slot : slots)
      at = pushed(at, 3 * stride, walls[slot], 1.0 * left / count);
  }
  return largest_crossed(model, group, ball, at) > span ? ball.centre : at;
}

/// Where the walls that have changed since the last tick may have met balls.
struct Disturbance {
  explicit Disturbance(const Walls& walls) {
    for (const std::uint32_t slot : walls.changed()) {
      const Wall& wall = walls[slot];
      if (!wall.displaced || !wall.def.solid) continue;
      if (area.low.x == never) hollow.centre = wall.def.at;
      area = merged(area, wall.swept_bounds());
      hollow.radius = std::min(hollow.radius,
                               wall.geometry->inner_radius - length(wall.def.at - hollow.centre));
      step = std::max(step, step_of(wall));
    }
  }

  Bounds area = nowhere;
  Disc hollow{{}, never};  // that none of them comes into, as when rings shrink
  double step = 0;         // px, of the one that has gone farthest
};

void follow(Model& model, const Disturbance& all, std::uint32_t ball) {
  const Walls& walls = model.walls;
  const Balls& balls = model.balls;
  const Disc disc{balls.at(ball), balls.radius[ball]};
  const double reach = disc.radius + all.step;
  if (all.hollow.contains({disc.centre, reach}) || balls.is(ball, Balls::held) ||
      !intersect(all.area, around(disc.centre, reach)))
    return;
  bool met = false;
  std::vector<std::uint32_t> stepped;
  walls.near(disc.centre, reach, [&](std::uint32_t slot) {
    const Wall& wall = walls[slot];
    const double step = step_of(wall);
    if (!wall.displaced || !model.blocks(wall, balls.group[ball]) ||
        !wall.may_reach({disc.centre, disc.radius + step}, wall.pose(0), 0))
      return;
    met = true;
    if (step > stride_share * disc.radius) stepped.push_back(slot);
  });
  put_in_order(stepped,
               [&](auto a, auto b) { return walls.slots().serial(a) < walls.slots().serial(b); });
  if (met) free_from_walls(model, ball, swept(model, balls.group[ball], disc, stepped));
}

}  // namespace

void follow_jumps(Model& model) {
  const Disturbance all(model.walls);
  for (std::uint32_t ball = 0; ball < model.balls.size() && all.area.low.x != never; ++ball)
    follow(model, all, ball);
}

void follow_jumps(Model& model, std::uint32_t ball) {
  follow(model, Disturbance(model.walls), ball);
}

}  // namespace carom::physics
