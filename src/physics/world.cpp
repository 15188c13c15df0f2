#include "physics/checks.hpp"
#include "physics/overlap/clearance.hpp"
#include "physics/world_state.hpp"

namespace carom {

using namespace physics;

namespace {

void watch(Model& model, Group a, Group b, Groups::Relation relation) {
  check_group(a);
  check_group(b);
  model.groups.set(a, b, relation, true);
  model.groups.set(b, a, relation, true);
  model.dormant = false;
}

}  // namespace

World::World(const WorldDef& definition) {
  check(definition);
  state_ = std::make_unique<State>(definition);
}

World::World(const World& other) : state_(std::make_unique<State>(*other.state_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (this != &other) state_ = std::make_unique<State>(*other.state_);
  return *this;
}

void World::tick() { state_->stepper.tick(state_->model, state_->index); }

std::span<const Hit> World::hits() const { return state_->model.log.hits(); }
std::uint64_t World::hash() const { return state_->model.hash(); }
LimitsMet World::limits_met() const { return state_->model.limits; }
Vec2 World::size() const { return state_->model.walls.size(); }
double World::gravity() const { return state_->model.gravity_strength; }
double World::gravity_heading() const { return state_->model.gravity_heading; }

void World::set_size(Vec2 size) {
  check_size(size);
  Model& model = state_->model;
  if (size == model.walls.size()) return;
  model.walls.set_size(size);
  model.walls.refresh();
  model.wake_all();
  state_->index.forget();
  Balls& balls = model.balls;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Bounds own = around(balls.at(ball), balls.radius[ball]);
    if (own.high.x <= size.x && own.high.y <= size.y) continue;
    free_from_walls(model, ball);
    balls.previous_x[ball] = balls.x[ball];
    balls.previous_y[ball] = balls.y[ball];
  }
}

void World::set_gravity(double gravity) {
  check_gravity(gravity);
  if (gravity != this->gravity()) state_->model.set_gravity(gravity, gravity_heading());
}

void World::set_gravity_heading(double degrees) {
  check_finite("the heading of gravity", degrees);
  if (degrees != gravity_heading()) state_->model.set_gravity(gravity(), degrees);
}

Energy World::energy() const {
  const Model& model = state_->model;
  const Balls& balls = model.balls;
  const Vec2 lowest{model.gravity.x > 0 ? size().x : 0, model.gravity.y > 0 ? size().y : 0};
  Energy energy{.pull = PullField::energy(model)};
  for (const BallId id : balls.slots.all()) {
    const std::uint32_t i = balls.index_of_slot[id.slot];
    energy.kinetic += balls.mass[i] * kinetic_energy(balls.velocity(i),
                                                     to_radians(balls.spin[i]) * balls.radius[i]);
    energy.gravity +=
        balls.mass[i] * balls.forces(i).gravity_scale * dot(model.gravity, lowest - balls.at(i));
  }
  for (const std::uint32_t slot : model.walls.moving()) {
    const Wall& wall = model.walls[slot];
    if (!wall.movable()) continue;
    energy.kinetic += wall.inertia() * wall.progress(0).rate * wall.progress(0).rate / 2;
    energy.gravity +=
        *wall.def.mount.mass *
        dot(model.gravity, lowest - wall.def.at - rotate(wall.geometry->centroid, wall.turn));
  }
  for (const TieId id : model.ties.slots().all()) {
    const TieState& tie = model.ties[id.slot];
    energy.springs += tie.energy(length(model.place_of(tie.def.from) - model.place_of(tie.def.to)));
  }
  return energy;
}

Vec2 World::momentum() const {
  const Model& model = state_->model;
  Vec2 sum{};
  for (const BallId id : model.balls.slots.all()) {
    const std::uint32_t i = model.balls.index_of_slot[id.slot];
    sum += model.balls.velocity(i) * model.balls.mass[i];
  }
  for (const std::uint32_t slot : model.walls.moving()) {
    sum += model.walls[slot].def.velocity * model.walls[slot].def.mount.mass.value_or(0);
  }
  return sum;
}

WallId World::edge(Side side) const {
  check_range("a side", static_cast<int>(side), 0, Walls::edge_count - 1);
  return state_->model.walls.slots().id(static_cast<std::uint32_t>(side));
}

void World::set_through(Group a, Group b, bool through) {
  check_group(a);
  check_group(b);
  Model& model = state_->model;
  if (model.groups.collide(a, b) != through) return;
  model.groups.set(a, b, Groups::through, through);
  model.groups.set(b, a, Groups::through, through);
  for (std::uint32_t ball = 0; ball < model.balls.size(); ++ball) {
    if (model.balls.group[ball] == a || model.balls.group[ball] == b) model.note_placed(ball);
  }
}

void World::set_pulls(Group pullers, Group balls, bool pulls) {
  check_group(pullers);
  check_group(balls);
  state_->model.groups.set(pullers, balls, Groups::unpulled, !pulls);
  state_->model.note_change();
}

void World::watch_hits(Group a, Group b) { watch(state_->model, a, b, Groups::watched); }

void World::watch_touches(Group a, Group b) {
  watch(state_->model, a, b, Groups::touches);
  state_->model.watches_touches = true;
}

void World::watch_escapes(Group balls, Group rings) {
  check_group(balls);
  check_group(rings);
  state_->model.groups.set(balls, rings, Groups::escapes, true);
  state_->model.watches_escapes = true;
}

bool World::is_clear(Vec2 at, double radius, Group group) const {
  check_place(at);
  check_range("a radius", radius, 0, max_length);
  check_group(group);
  Model& model = state_->model;
  const std::scoped_lock lock(state_->asking);
  model.walls.refresh();
  if (depth_in_walls(model, {group}, {at, radius}) > 0) return false;
  if (!model.meets_any(group)) return true;
  bool clear = true;
  state_->index.overlapping(model.balls, {at, radius}, [&](std::uint32_t ball) {
    return clear = !model.groups.collide(group, model.balls.group[ball]);
  });
  return clear;
}

std::vector<BallId> World::balls_near(Vec2 at, double radius) const {
  check_place(at);
  check_range("a radius", radius, 0, max_length);
  const Balls& balls = state_->model.balls;
  std::vector<BallId> found;
  const std::scoped_lock lock(state_->asking);
  state_->index.overlapping(balls, {at, radius}, [&](std::uint32_t ball) {
    found.push_back(balls.id(ball));
    return true;
  });
  balls.slots.sort_by_age(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace carom
