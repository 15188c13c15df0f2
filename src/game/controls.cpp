#include "game/controls.hpp"

#include "game/computer.hpp"
#include "game/fields.hpp"

namespace carom::playing {
namespace {

/// Left, right, up, down.
using KeySet = std::array<Key, 4>;
constexpr KeySet arrow_keys{Key::left, Key::right, Key::up, Key::down};
constexpr KeySet wasd_keys{letter_key('a'), letter_key('d'), letter_key('w'), letter_key('s')};

constexpr std::size_t max_presses = 1024;  // in one tick

bool has(const Declaration& declaration, Control control) {
  const auto& controls = declaration.controls;
  return std::find(controls.begin(), controls.end(), control) != controls.end();
}

/// The way, of length 1 or 0, in which the keys that are down send a paddle.
Vec2 key_direction(const State& state, const Declaration& declaration) {
  const auto down = [&](std::size_t way) {
    const auto in = [&](Control control, const KeySet& keys) {
      return has(declaration, control) && state.keys.at(static_cast<std::size_t>(keys.at(way)));
    };
    return in(Control::arrows, arrow_keys) || in(Control::wasd, wasd_keys) ? 1.0 : 0.0;
  };
  const Vec2 way = along_track({down(1) - down(0), down(3) - down(2)}, declaration.moves);
  return way == Vec2{} ? way : way / length(way);
}

Vec2 paddle_velocity(State& state, Paddle& paddle) {
  const Declaration& declaration = state.scene->declarations[paddle.declaration];
  const bool only_computer =
      declaration.controls.size() == 1 && has(declaration, Control::computer);
  const bool plays_itself = only_computer || paddle.driver == Paddle::Driver::computer;
  if (state.autoplay && !plays_itself) return computer_velocity(state, paddle, Skill::best);

  if (const Vec2 way = key_direction(state, declaration); way != Vec2{}) {
    paddle.driver = Paddle::Driver::keys;
    return way * paddle.speed;
  }
  if (plays_itself) return computer_velocity(state, paddle, Skill::human);
  const Pointer& pointer = state.pointers.at(declaration.player);
  if (paddle.driver != Paddle::Driver::pointer || !pointer.seen) return {};
  const Vec2 way = along_track(pointer.at - state.world.wall(paddle.id).at, declaration.moves);
  return at_most(way * ticks_per_second, paddle.speed);
}

BallId ball_under(const State& state, Vec2 at) {
  constexpr double finger = 8;  // px by which a click may miss
  BallId nearest;
  double least = max_length;
  for (const BallId id : state.world.balls_near(at, finger)) {
    const Ball ball = state.world.ball(id);
    const double distance = length(ball.at - at) - ball.radius;
    if (distance >= least) continue;
    least = distance;
    nearest = id;
  }
  return nearest;
}

void sway_balls(State& state, const Pointer& pointer, Vec2 velocity) {
  const PointerSpec& spec = state.scene->pointer;
  const bool stirs = spec.stir > 0 && length(velocity) > 20;
  const bool pushes = spec.push != 0 && pointer.down && !pointer.carried;
  if (!stirs && !pushes) return;
  for (const BallId id : state.world.balls_near(pointer.at, spec.reach)) {
    const Ball ball = state.world.ball(id);
    if (ball.held || id == pointer.carried) continue;
    const Vec2 away = ball.at - pointer.at;
    const double distance = length(away);
    const double share = distance / (spec.reach + ball.radius);
    const double nearness = 1 - share * share;
    Vec2 change;
    if (stirs) change += (velocity - ball.velocity) * (0.25 * spec.stir * nearness);
    if (pushes && distance > 0) change += away / distance * (spec.push * tick_seconds * nearness);
    state.world.set_velocity(id, ball.velocity + change);
  }
}

}  // namespace

void take_key(State& state, const Input& input) {
  const auto key = static_cast<std::size_t>(input.key);
  if (key >= key_count) return;
  state.keys.at(key) = input.kind == Input::Kind::press;
  if (state.keys.at(key) && state.presses.size() < max_presses) state.presses.push_back(input);
}

void take_pointer(State& state, const Input& input) {
  if (input.pointer >= pointer_count) return;
  Pointer& pointer = state.pointers.at(input.pointer);
  if (input.kind == Input::Kind::lift) {
    pointer.down = false;
    pointer.carried = {};
    return;
  }
  const bool is_click = input.kind == Input::Kind::click;
  pointer.at = in_range(input.at);
  // A finger that comes down somewhere new has not swept across to there.
  if (is_click || !pointer.seen) pointer.wake = pointer.at;
  pointer.seen = true;
  state.last_pointer = input.pointer;
  for (Paddle& paddle : state.paddles) {
    const Declaration& declaration = state.scene->declarations[paddle.declaration];
    if (declaration.player == input.pointer && has(declaration, Control::pointer)) {
      paddle.driver = Paddle::Driver::pointer;
    }
  }
  if (!is_click) return;
  pointer.down = true;
  if (state.scene->pointer.grab) pointer.carried = ball_under(state, pointer.at);
  if (state.presses.size() < max_presses) {
    state.presses.push_back({.kind = Input::Kind::click, .at = pointer.at});
  }
}

void drive_paddles(State& state) {
  for (Paddle& paddle : state.paddles) {
    const Vec2 velocity = at_most(paddle_velocity(state, paddle), max_speed * (1 - 1e-15));
    if (velocity != state.world.wall(paddle.id).velocity) {
      state.world.set_velocity(paddle.id, velocity);
    }
  }
}

void apply_pointer_forces(State& state) {
  constexpr double follow = 30;     // 1/s: how fast the wake and a carried ball close in
  constexpr double fastest = 5000;  // px/s
  for (Pointer& pointer : state.pointers) {
    if (!pointer.seen) continue;
    const Vec2 velocity = (pointer.at - pointer.wake) * follow;
    pointer.wake = length(velocity) < 1 ? pointer.at : pointer.wake + velocity * tick_seconds;
    if (!state.roster.knows({.ball = pointer.carried})) pointer.carried = {};
    if (pointer.carried) {
      // By velocity, not by place, so that it meets what is in its way and is thrown when let go.
      const Vec2 way = pointer.at - state.world.ball(pointer.carried).at;
      state.world.set_velocity(pointer.carried, at_most(way * follow, fastest));
    }
    sway_balls(state, pointer, at_most(velocity, fastest));
  }
}

}  // namespace carom::playing
