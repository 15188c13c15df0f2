#include "player/ball_dragger.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/lists.hpp"
#include "player/theme.hpp"

namespace carom {
namespace {

// On the screen, in px.
constexpr double handle_radius = 7;
constexpr double handle_gap = 18;  // from the rim, for a ball too slow to show its arrow's tip
constexpr double stop_reach = 4;   // a handle this near the centre stops the ball
constexpr double line_reach = 6;   // a hand this near a level or an upright line means that line

Vec2 tip_of(const Ball& ball) { return ball.at + ball.velocity * arrow_seconds; }

Vec2 handle_of(const Ball& ball, const View& view) {
  const double speed = length(ball.velocity);
  const double least = ball.radius + handle_gap / view.scale;
  if (speed * arrow_seconds >= least) return tip_of(ball);
  return ball.at + (speed > 0 ? ball.velocity / speed : Vec2{1, 0}) * least;
}

/// Without any part that the scene forbids, or that is only the shaking of a hand.
Vec2 straightened(Vec2 way, const Scene& scene, const View& view) {
  const double shake = line_reach / view.scale;
  return {
      scene.lab_moves == Moves::y || std::abs(way.x) < std::min(shake, std::abs(way.y)) ? 0 : way.x,
      scene.lab_moves == Moves::x || std::abs(way.y) <= std::min(shake, std::abs(way.x)) ? 0
                                                                                         : way.y};
}

}  // namespace

Input ball_input(Input::Kind kind, const World& world, BallId ball, Vec2 value) {
  const std::vector<BallId> balls = world.balls();
  const auto place = place_in(balls, ball);
  if (kind == Input::Kind::move) {
    const double radius = world.ball(ball).radius;
    value = {std::max(radius, std::min(value.x, world.size().x - radius)),
             std::max(radius, std::min(value.y, world.size().y - radius))};
  }
  return {.kind = kind, .at = value, .ball = static_cast<std::uint32_t>(place)};
}

bool BallDragger::grab(const PointerEvent& event, const Game& game, const View& view,
                       bool any_arrow) {
  const World& world = game.world();
  const Vec2 point = view.to_world(event.at);
  const double reach = (event.touch ? 20 : 10) / view.scale;
  pointer_ = event.id;
  if (world.contains(ball_) && length(handle_of(world.ball(ball_), view) - point) <= reach) {
    part_ = Part::handle;
    return true;
  }

  ball_ = {};
  part_ = Part::none;
  double nearest = reach;
  const auto offer = [&](BallId id, Part part, double distance) {
    if (distance >= nearest) return;
    nearest = distance;
    ball_ = id;
    part_ = part;
  };
  for (const BallId id : world.balls()) {
    const Ball ball = world.ball(id);
    offer(id, Part::body, length(ball.at - point) - ball.radius);
    if (any_arrow) offer(id, Part::handle, length(tip_of(ball) - point));
  }
  if (!holding()) return false;
  start_ = world.ball(ball_).at;
  grip_ = start_ - point;
  return true;
}

std::optional<Input> BallDragger::drag(Vec2 point, const Game& game, const View& view) const {
  const World& world = game.world();
  if (!holding() || !world.contains(ball_)) return std::nullopt;
  if (part_ == Part::body) {
    const Vec2 way = straightened(view.to_world(point) + grip_ - start_, game.scene(), view);
    return ball_input(Input::Kind::move, world, ball_, start_ + way);
  }
  const Vec2 arrow = straightened(view.to_world(point) - world.ball(ball_).at, game.scene(), view);
  const Vec2 velocity{std::round(arrow.x / arrow_seconds), std::round(arrow.y / arrow_seconds)};
  return ball_input(Input::Kind::fling, world, ball_,
                    length(arrow) * view.scale > stop_reach ? velocity : Vec2{});
}

void BallDragger::draw(DrawList& list, const Game& game, const View& view) const {
  if (!game.world().contains(ball_)) return;
  const Ball ball = game.world().ball(ball_);
  const Vec2 centre = view.from_world(ball.at);
  const Vec2 handle = view.from_world(part_ == Part::handle ? tip_of(ball) : handle_of(ball, view));
  const auto scope = list.scope();
  list.clip(view.frame);
  // Dark under bright, so that it shows on any background.
  for (const bool under : {true, false}) {
    const Style style{.fill = under ? theme::backdrop : theme::accent};
    const double extra = under ? 2 : 0;
    list.arc(centre, ball.radius * view.scale + 4, 2 + extra, 0, 360, style);
    list.capsule(centre, handle, 2 + extra, style);
    list.disc(handle, handle_radius + extra / 2, style);
  }
}

}  // namespace carom
