#include "physics/checks.hpp"
#include "physics/world_state.hpp"

namespace carom {

using namespace physics;

namespace {

using Change = Walls::Change;

std::uint32_t not_an_edge(std::uint32_t slot) {
  if (slot < Walls::edge_count) throw Error("an edge of the world cannot be moved or reshaped");
  return slot;
}

template <typename Value>
void assign(Model& model, std::uint32_t slot, Value WallDef::* member, Value value, Change change) {
  if (model.walls[slot].def.*member == value) return;
  model.walls[slot].def.*member = value;
  model.walls.note_change(slot, change);
  model.note_change();
  if (slot >= Walls::edge_count || change == Change::surface) return;
  model.walls.set_size(model.walls.size());
  for (std::uint32_t ball = 0; ball < model.balls.size(); ++ball) model.note_placed(ball);
}

}  // namespace

WallId World::add_wall(const WallDef& definition) {
  Model& model = state_->model;
  check(definition);
  const std::size_t count = model.walls.slots().count() - Walls::edge_count;
  check_range("the number of walls", static_cast<double>(count + 1), 0, max_walls);
  WallDef held = definition;
  held.velocity = model.limited(definition.velocity);
  return model.walls.add(held);
}

void World::remove(WallId id) {
  if (state_->slot(id) < Walls::edge_count) return set_solid(id, false);
  Model& model = state_->model;
  for (const TieId tie : ties()) {
    const TieDef& def = model.ties[tie.slot].def;
    if (def.from.wall == id || def.to.wall == id) model.remove_tie(tie.slot);
  }
  model.walls.remove(id.slot);
  model.note_change();
}

bool World::contains(WallId id) const { return state_->model.walls.slots().contains(id); }
const WallDef& World::wall(WallId id) const { return state_->model.walls[state_->slot(id)].def; }

std::vector<WallId> World::walls() const {
  return state_->model.walls.slots().all(Walls::edge_count);
}

void World::set_position(WallId id, Vec2 at) {
  check_place(at);
  assign(state_->model, not_an_edge(state_->slot(id)), &WallDef::at, at, Change::place);
}

void World::set_velocity(WallId id, Vec2 velocity) {
  const std::uint32_t slot = not_an_edge(state_->slot(id));
  check_velocity(velocity);
  assign(state_->model, slot, &WallDef::velocity, state_->model.limited(velocity), Change::motion);
}

void World::set_angle(WallId id, double degrees) {
  check_finite("a wall's angle", degrees);
  assign(state_->model, not_an_edge(state_->slot(id)), &WallDef::angle, degrees, Change::place);
}

void World::set_spin(WallId id, double spin) {
  check_range("a wall's spin", spin, -max_spin, max_spin);
  assign(state_->model, not_an_edge(state_->slot(id)), &WallDef::spin, spin, Change::motion);
}

void World::set_shape(WallId id, const Shape& shape) {
  Wall& wall = state_->model.walls[not_an_edge(state_->slot(id))];
  check_shape(shape);
  if (shape == wall.def.shape) return;
  wall.geometry = std::make_shared<Geometry>(shape, wall.movable());
  wall.def.shape = shape;
  state_->model.walls.note_change(id.slot, Change::place);
}

void World::set_bounce(WallId id, double bounce) {
  check_bounce(bounce);
  assign(state_->model, state_->slot(id), &WallDef::bounce, bounce, Change::surface);
}

void World::set_friction(WallId id, double friction) {
  check_friction(friction);
  assign(state_->model, state_->slot(id), &WallDef::friction, friction, Change::surface);
}

void World::set_steer(WallId id, std::optional<double> steer) {
  check_steer(steer);
  assign(state_->model, not_an_edge(state_->slot(id)), &WallDef::steer, steer, Change::surface);
}

void World::set_group(WallId id, Group group) {
  check_group(group);
  assign(state_->model, state_->slot(id), &WallDef::group, group, Change::presence);
}

void World::set_solid(WallId id, bool solid) {
  assign(state_->model, state_->slot(id), &WallDef::solid, solid, Change::presence);
}

void World::set_mount(WallId id, const Mount& mount) {
  Wall& wall = state_->model.walls[not_an_edge(state_->slot(id))];
  check(mount);
  if (mount.mass && !wall.movable())
    wall.geometry = std::make_shared<Geometry>(wall.def.shape, true);
  if (mount.moves != wall.def.mount.moves) {
    wall.def.mount.moves = mount.moves;
    state_->model.walls.note_change(id.slot, Change::motion);
    wall.home = wall.progress(0).at;
  }
  assign(state_->model, id.slot, &WallDef::mount, mount, Change::motion);
}

void World::set_one_way(WallId id, std::optional<double> degrees) {
  check_finite("a wall's one way", degrees.value_or(0));
  assign(state_->model, not_an_edge(state_->slot(id)), &WallDef::one_way, degrees,
         Change::presence);
}

void World::set_pull(WallId id, double pull) {
  check_pull(pull);
  assign(state_->model, not_an_edge(state_->slot(id)), &WallDef::pull, pull, Change::surface);
}

}  // namespace carom
