#include "physics/checks.hpp"
#include "physics/room/clearance.hpp"
#include "physics/world_state.hpp"

namespace carom {

using namespace physics;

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

void World::tick() {
  state_->index.forget();
  state_->stepper.tick(state_->model);
}

std::span<const Hit> World::hits() const { return state_->model.log.hits(); }
std::uint64_t World::hash() const { return state_->model.hash(); }
LimitsMet World::limits_met() const { return state_->model.limits; }
Vec2 World::size() const { return state_->model.walls.size(); }
double World::gravity() const { return state_->model.gravity; }

void World::set_size(Vec2 size) {
  check_size(size);
  Model& model = state_->model;
  if (size == model.walls.size()) return;
  model.walls.set_size(size);
  model.walls.refresh();
  model.wake_all();
  model.note_room();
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
  if (gravity == state_->model.gravity) return;
  state_->model.gravity = gravity;
  state_->model.wake_all();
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

void World::watch_hits(Group a, Group b) {
  check_group(a);
  check_group(b);
  state_->model.groups.set(a, b, Groups::watched, true);
  state_->model.groups.set(b, a, Groups::watched, true);
  state_->model.dormant = false;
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
  model.walls.refresh();
  if (depth_in_walls(model, group, {at, radius}) > 0) return false;

  const std::vector<std::uint32_t>& counts = model.balls.count_in_group;
  bool clear = true;
  for (std::size_t other = 0; other < counts.size() && clear; ++other) {
    clear = counts[other] == 0 || !model.groups.collide(group, static_cast<Group>(other));
  }
  if (clear) return true;
  clear = true;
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
  state_->index.overlapping(balls, {at, radius}, [&](std::uint32_t ball) {
    found.push_back(balls.id(ball));
    return true;
  });
  balls.slots.sort_by_age(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace carom
