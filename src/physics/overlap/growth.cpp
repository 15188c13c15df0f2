#include "physics/overlap/growth.hpp"

#include "physics/overlap/clearance.hpp"
#include "physics/overlap/jumps.hpp"

namespace carom::physics {
namespace {

/// Returns whether it has grown at all.
bool grow(Model& model, BallIndex& index, std::uint32_t ball, double radius) {
  Balls& balls = model.balls;
  if (balls.is_crushed(ball)) return false;
  const Group group = balls.group[ball];
  if (balls.is(ball, Balls::placed)) free_from_walls(model, ball);
  const bool collides = !balls.is(ball, Balls::held) && model.meets_any(group);
  std::vector<Disc> others;
  const auto fit = [&](Vec2 from, double size) {
    others.clear();
    const double reach =
        size * (1 + growth_share) + most_growth_slide * (size - balls.radius[ball]);
    if (collides) {
      index.overlapping(balls, {balls.at(ball), reach}, [&](std::uint32_t other) {
        if (other == ball || balls.is(other, Balls::held) || !model.collide(ball, other))
          return true;
        const std::uint32_t contact = model.find(model.contacts, ball, other);
        const double give = growth_share * std::min(size, balls.radius[other]) +
                            (contact != none ? model.contacts[contact].sunk : 0);
        others.push_back({balls.at(other), balls.radius[other] - give});
        return true;
      });
    }
    const auto slide = [&](double give, std::span<const Disc> among) {
      return slide_clear(model, {group, ball, give}, {from, size * (1 + touching_share)},
                         {balls.at(ball), collides ? reach - size : never}, among);
    };
    const Clearance found = slide(0, others);
    // If it is other balls that are in the way, it waits for them to be moved.
    const bool lifts =
        !found.clear && model.walls.has_movable_near({from, reach}) && !slide(0, {}).clear;
    return lifts ? slide(winch_press_share * size, others) : found;
  };

  // By steps that keep the centre well clear of every wall; a step that fails is halved.
  Disc fitted{balls.at(ball), balls.radius[ball]};
  const double least = slight_share * fitted.radius;
  if (!fit(fitted.centre, std::min(radius, fitted.radius + least)).clear) return false;
  double too_large = never;
  while (fitted.radius < radius) {
    const double next =
        std::min({radius, (1 + stride_share) * fitted.radius, (fitted.radius + too_large) / 2});
    if (next - fitted.radius < least / 2 && next < radius) break;
    if (const Clearance found = fit(fitted.centre, next); found.clear) {
      fitted = {found.at, next};
    } else {
      too_large = next;
    }
  }
  if (fitted.radius == balls.radius[ball]) return false;
  balls.set_radius(ball, fitted.radius);
  model.shift(ball, fitted.centre, 0);
  model.wake(ball);
  model.note_intruder(ball);
  index.note_change(balls, ball);
  return true;
}

}  // namespace

void resize(Model& model, BallIndex& index, std::uint32_t ball, double radius) {
  Balls& balls = model.balls;
  if (radius < balls.radius[ball]) {
    balls.set_radius(ball, radius);
    model.wake(ball);
  } else if (radius > balls.radius[ball]) {
    model.walls.refresh();
    // Until the tick begins it may be on the wrong side of such a wall.
    if (walls_passing(model, ball).empty()) grow(model, index, ball, radius);
  }
  const auto place =
      std::lower_bound(model.growing.begin(), model.growing.end(), balls.age[ball],
                       [](const Growth& growth, std::uint64_t age) { return growth.age < age; });
  if (place != model.growing.end() && place->age == balls.age[ball]) {
    place->radius = radius;
  } else if (radius > balls.radius[ball]) {
    model.growing.insert(place, {balls.id(ball), balls.age[ball], radius});
    model.note_change();
  }
}

void resume_growth(Model& model, BallIndex& index) {
  const Balls& balls = model.balls;
  std::size_t kept = 0;
  for (Growth growth : model.growing) {
    if (!balls.slots.contains(growth.ball)) continue;
    const std::uint32_t ball = balls.index_of_slot[growth.ball.slot];
    if (growth.radius <= balls.radius[ball]) continue;
    growth.idle_ticks = grow(model, index, ball, growth.radius) ? 0 : growth.idle_ticks + 1;
    if (growth.idle_ticks < ticks_to_find_room) model.growing[kept++] = growth;
  }
  model.growing.resize(kept);
}

}  // namespace carom::physics
