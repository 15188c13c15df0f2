#include "present/camera.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace carom {
namespace {

constexpr double stiffness = 5;  // radians a second
/// Seconds by which the camera looks ahead, to make up some of the spring's lag.
constexpr double foresight = 0.35;

Vec2 within_world(const Game& game, Vec2 corner) {
  const Vec2 room = game.world().size() - view_size(game);
  return {std::clamp(corner.x, 0.0, room.x), std::clamp(corner.y, 0.0, room.y)};
}

/// The corner of the view that is centred on the leader, if there is one.
std::optional<Vec2> goal_of(const Game& game, double seconds_ahead) {
  const std::optional<CameraSpec>& camera = game.scene().camera;
  if (!camera) return std::nullopt;
  constexpr std::array<Vec2, 4> towards{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
  const Vec2 forward = towards.at(static_cast<std::size_t>(camera->toward));
  const World& world = game.world();

  std::vector<bool> ranked(game.ball_things().size());
  for (const ThingId thing : game.ranked()) {
    if (thing.ball && world.contains(thing.ball)) ranked[thing.ball.slot] = true;
  }
  std::optional<Ball> leader;
  for (const ThingId thing : game.members(camera->follow)) {
    if (thing.ball && ranked[thing.ball.slot]) continue;
    const Ball runner = thing.ball ? world.ball(thing.ball) : Ball{.at = world.wall(thing.wall).at};
    if (!leader || dot(runner.at - leader->at, forward) > 0) leader = runner;
  }
  if (!leader) return std::nullopt;
  const Vec2 ahead = leader->held ? Vec2{} : leader->velocity * seconds_ahead;
  return within_world(game, leader->at + ahead - view_size(game) / 2);
}

}  // namespace

Vec2 view_size(const Game& game) {
  const Vec2 world = game.world().size();
  const std::optional<CameraSpec>& camera = game.scene().camera;
  return camera ? Vec2{std::min(camera->size.x, world.x), std::min(camera->size.y, world.y)}
                : world;
}

void Camera::jump(const Game& game) {
  before_ = now_ = goal_ = goal_of(game, 0).value_or(goal_);
  velocity_ = {};
}

void Camera::follow(const Game& game) {
  goal_ = goal_of(game, foresight).value_or(goal_);
  before_ = now_;
  velocity_ += ((goal_ - now_) * stiffness - 2 * velocity_) * (stiffness * tick_seconds);
  now_ += velocity_ * tick_seconds;
}

Vec2 Camera::corner(const Game& game, double between) const {
  return within_world(game, before_ + (now_ - before_) * between);
}

}  // namespace carom
