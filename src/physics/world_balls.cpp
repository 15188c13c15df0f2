#include <utility>

#include "physics/checks.hpp"
#include "physics/overlap/growth.hpp"
#include "physics/world_state.hpp"

namespace carom {

using namespace physics;

namespace {

void check_fit(const Model& model, const BallDef& definition) {
  const auto blocks = [&](Side side) {
    const WallDef& edge = model.walls[static_cast<std::uint32_t>(side)].def;
    return edge.solid && model.groups.collide(definition.group, edge.group);
  };
  const Vec2 size = model.walls.size();
  const double most = std::min(blocks(Side::left) && blocks(Side::right) ? size.x : never,
                               blocks(Side::top) && blocks(Side::bottom) ? size.y : never);
  if (2 * definition.radius > most)
    throw Error("this ball's radius is too large to fit in the world");
}

}  // namespace

BallId World::add_ball(const BallDef& definition) {
  Model& model = state_->model;
  check(definition);
  check_fit(model, definition);
  check_range("the number of balls", model.balls.size() + 1.0, 0, max_balls);
  const BallId id = model.balls.add(definition);
  const std::uint32_t ball = model.balls.size() - 1;
  model.balls.set_velocity(ball, model.limited(definition.velocity));
  model.note_placed(ball);
  return id;
}

void World::remove(BallId id) {
  Model& model = state_->model;
  const std::uint32_t ball = state_->row(id);
  while (!model.ties.of_ball(id.slot).empty()) model.remove_tie(model.ties.of_ball(id.slot).back());
  model.log.forget(id.slot);
  model.balls.remove(ball);
  model.note_change();
  state_->index.note_change(model.balls, ball);
}

bool World::contains(BallId id) const { return state_->model.balls.slots.contains(id); }

Ball World::ball(BallId id) const {
  const Balls& balls = state_->model.balls;
  const std::uint32_t i = state_->row(id);
  return {.at = balls.at(i),
          .velocity = balls.velocity(i),
          .radius = balls.radius[i],
          .mass = balls.mass[i],
          .bounce = balls.surface(i).bounce,
          .friction = balls.surface(i).friction,
          .angle = balls.angle[i],
          .spin = balls.spin[i],
          .group = balls.group[i],
          .held = balls.is(i, Balls::held),
          .own_mass = balls.details[i].own_mass,
          .forces = balls.forces(i)};
}

std::size_t World::ball_count() const { return state_->model.balls.size(); }
std::vector<BallId> World::balls() const { return state_->model.balls.slots.all(); }

BallColumns World::ball_columns() const {
  const Balls& all = state_->model.balls;
  return {all.slot,       all.x,      all.y,    all.previous_x, all.previous_y, all.velocity_x,
          all.velocity_y, all.radius, all.mass, all.angle,      all.spin,       all.index_of_slot};
}

void World::set_position(BallId id, Vec2 at) {
  const std::uint32_t ball = state_->row(id);
  check_place(at);
  Model& model = state_->model;
  if (at == model.balls.at(ball)) return;
  model.balls.set_at(ball, at);
  model.balls.previous_x[ball] = at.x;
  model.balls.previous_y[ball] = at.y;
  model.note_placed(ball);
  model.note_thrown(ball);
  for (const std::uint32_t tie : model.ties.of_ball(id.slot)) model.note_tie(model.ties[tie].def);
  state_->index.note_change(model.balls, ball);
}

void World::set_velocity(BallId id, Vec2 velocity) {
  const std::uint32_t ball = state_->row(id);
  check_velocity(velocity);
  Model& model = state_->model;
  if (velocity == model.balls.velocity(ball)) return;
  model.balls.set_velocity(ball, model.limited(velocity));
  model.note_thrown(ball);
}

void World::set_radius(BallId id, double radius) {
  const std::uint32_t ball = state_->row(id);
  check_radius(radius);
  resize(state_->model, state_->index, ball, radius);
}

void World::set_mass(BallId id, std::optional<double> mass) {
  const std::uint32_t ball = state_->row(id);
  if (mass) check_mass(*mass);
  Balls& balls = state_->model.balls;
  const double value = mass.value_or(balls.radius[ball] * balls.radius[ball]);
  balls.details[ball].own_mass = mass.has_value();
  if (std::exchange(balls.mass[ball], value) != value) state_->model.wake(ball);
}

void World::set_spin(BallId id, double spin) {
  const std::uint32_t ball = state_->row(id);
  check_ball_spin(spin);
  if (spin == state_->model.balls.spin[ball]) return;
  state_->model.balls.set_spin(ball, spin);
  state_->model.wake(ball);
}

void World::set_bounce(BallId id, double bounce) {
  const std::uint32_t ball = state_->row(id);
  check_bounce(bounce);
  Balls& balls = state_->model.balls;
  balls.set_surface(ball, {bounce, balls.surface(ball).friction});
}

void World::set_friction(BallId id, double friction) {
  const std::uint32_t ball = state_->row(id);
  check_friction(friction);
  Balls& balls = state_->model.balls;
  if (friction == balls.surface(ball).friction) return;
  balls.set_surface(ball, {balls.surface(ball).bounce, friction});
  state_->model.wake(ball);
}

void World::set_group(BallId id, Group group) {
  const std::uint32_t ball = state_->row(id);
  check_group(group);
  if (group == state_->model.balls.group[ball]) return;
  state_->model.balls.set_group(ball, group);
  state_->model.note_placed(ball);
}

void World::set_held(BallId id, bool held) {
  const std::uint32_t ball = state_->row(id);
  Model& model = state_->model;
  if (held == model.balls.is(ball, Balls::held)) return;
  model.balls.set_held(ball, held);
  for (const std::uint32_t tie : model.ties.of_ball(id.slot)) model.note_tie(model.ties[tie].def);
  model.note_placed(ball);
  model.note_thrown(ball);
}

void World::set_forces(BallId id, const Forces& forces) {
  const std::uint32_t ball = state_->row(id);
  check(forces);
  if (forces == state_->model.balls.forces(ball)) return;
  state_->model.balls.set_forces(ball, forces);
  state_->model.wake(ball);
}

}  // namespace carom
