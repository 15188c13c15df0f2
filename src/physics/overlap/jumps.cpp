#include "physics/overlap/jumps.hpp"

#include "physics/order.hpp"
#include "physics/overlap/clearance.hpp"

namespace carom::physics {
namespace {

/// How a wall lay with a share of its step `left` to go.
struct Stride {
  Stride(const Wall& wall, double left) {
    const Stance& from = wall.last_stance;
    const Stance& to = wall.stance;
    at = to.at + (from.at - to.at) * left;
    turn = direction(wall.def.angle - from.turn_to(to) * left);
    for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
      if (std::min(from.size.*axis, to.size.*axis) >= min_radius)
        scale.*axis += (from.size.*axis / to.size.*axis - 1) * left;
    }
  }

  [[nodiscard]] Vec2 unscaled(Vec2 way) const { return {way.x / scale.x, way.y / scale.y}; }
  /// In the frame of the shape that it now has.
  [[nodiscard]] Vec2 to_local(Vec2 point) const { return unscaled(unrotate(point - at, turn)); }

  Vec2 at{}, turn{}, scale{1, 1};
};

/// As the last tick ended.
bool was_held(const Wall& wall, Vec2 point) { return wall.holds(Stride(wall, 1).to_local(point)); }

/// Whether a ball was on the solid side of a one-way wall then, and not on its way through.
bool was_stopped(const Model& model, std::uint32_t slot, std::uint32_t ball) {
  const Stride last(model.walls[slot], 1);
  const Vec2 local = last.to_local(model.balls.at(ball));
  const Nearest nearest = model.walls[slot].geometry->nearest(local);
  // Its present shape, put where it is as far from the ball as the last one was.
  const double gap = nearest.distance / length(last.unscaled(nearest.normal));
  const Vec2 arm = rotate(local + nearest.normal * (gap - nearest.distance), last.turn);
  return model.stops(model.contacts, slot, {model.balls.at(ball) - arm, last.turn}, ball,
                     rotate(nearest.normal, last.turn));
}

/// Moves a point `gap` px clear of a wall on its way.
Vec2 pushed(Vec2 point, double gap, const Wall& wall, const Stride& stride) {
  const auto [x, y] = stride.scale;
  const Vec2 start = stride.to_local(point);
  Vec2 end = start;
  pieces_near(wall, {}, 0, start, gap / std::min(x, y), [&](std::uint32_t piece) {
    const auto [normal, distance, curvature] = wall.geometry->pieces[piece].nearest(end);
    if (!wall.is_solid_towards(normal)) return;
    end += normal * positive_part(gap * length(stride.unscaled(normal)) - distance);
  });
  end -= start;
  return point + rotate({end.x * x, end.y * y}, stride.turn);
}

}  // namespace

std::vector<std::uint32_t> walls_passing(const Model& model, std::uint32_t ball) {
  const Walls& walls = model.walls;
  const Balls& balls = model.balls;
  const Disc disc{balls.at(ball), balls.radius[ball]};
  std::vector<std::uint32_t> slots;
  if (walls.longest_step() == 0 || balls.is(ball, Balls::held)) return slots;
  walls.near(disc.centre, disc.radius + walls.longest_step(), [&](std::uint32_t slot) {
    const Wall& wall = walls[slot];
    const double step = wall.step();
    // A one-way wall drops a ball that it has come even a little way into.
    const double harmless = wall.def.one_way ? 0 : stride_share * disc.radius;
    if (step <= harmless || !model.blocks(wall, balls.group[ball]) ||
        !wall.may_reach({disc.centre, disc.radius + step}, wall.pose(0), 0) ||
        (wall.def.one_way && !was_stopped(model, slot, ball)))
      return;
    // Only a container takes a ball that has been put down since, or one through a long turn.
    const bool swung = wall.last_stance.arc_to(wall.stance) > wall_step_share * wall.stance.radius;
    if ((!swung && !balls.is(ball, Balls::placed)) || was_held(wall, disc.centre))
      slots.push_back(slot);
  });
  put_in_order(slots,
               [&](auto a, auto b) { return walls.slots().serial(a) < walls.slots().serial(b); });
  return slots;
}

// The walls step together, in strides too short to pass it. They do pass it sooner than push it
// through another wall, unless that is smaller than its container.
Vec2 taken_along(const Model& model, std::uint32_t ball) {
  const Disc disc{model.balls.at(ball), model.balls.radius[ball]};
  const std::vector<std::uint32_t> slots = walls_passing(model, ball);
  if (slots.empty()) return disc.centre;
  double step = 0;
  double container = 0;
  for (const std::uint32_t slot : slots) {
    const Wall& wall = model.walls[slot];
    step = std::max(step, wall.step());
    if (was_held(wall, disc.centre)) container = std::max(container, wall.geometry->span());
  }
  const double stride = std::max(stride_share / 2 * disc.radius, step / most_jump_strides);
  const int count = static_cast<int>(std::ceil(step / stride));
  Vec2 at = disc.centre;
  for (int left = count; left >= 0; --left) {
    for (const std::uint32_t slot : slots) {
      const Wall& wall = model.walls[slot];
      const double gap = std::max(3 * stride, wall.def.one_way ? disc.radius : 0);
      at = pushed(at, gap, wall, {wall, 1.0 * left / count});
    }
  }
  const bool barred = largest_crossed(model, model.balls.group[ball], disc, at, slots) > container;
  return barred ? disc.centre : at;
}

}  // namespace carom::physics
