#include "game/controls.hpp"

#include <utility>

#include "base/lists.hpp"
#include "base/trig.hpp"
#include "game/computer.hpp"
#include "game/fields.hpp"

namespace carom::playing {
namespace {

constexpr std::size_t max_presses = 1024;  // in one tick

/// The way, of length 1 or 0, in which the keys that are down send a paddle.
Vec2 key_direction(const Controls& controls, const Declaration& declaration) {
  const auto down = [&](std::size_t way) {
    const auto in = [&](Control control, const KeySet& keys) {
      return contains(declaration.controls, control) &&
             controls.keys.at(static_cast<std::size_t>(keys.at(way)));
    };
    return in(Control::arrows, arrow_keys) || in(Control::wasd, wasd_keys) ? 1.0 : 0.0;
  };
  return unit_along(along_track({down(1) - down(0), down(3) - down(2)}, declaration.moves));
}

/// Who moves a paddle in this tick.
enum class Mover : std::uint8_t { none, keys, pointer, computer, autoplay };

Mover mover_of(const Controls& controls, const Declaration& declaration, Paddle& paddle) {
  const bool only_computer =
      declaration.controls.size() == 1 && declaration.controls[0] == Control::computer;
  const bool plays_itself = only_computer || paddle.driver == Paddle::Driver::computer;
  if (controls.autoplay && !plays_itself) return Mover::autoplay;
  if (key_direction(controls, declaration) != Vec2{}) {
    paddle.driver = Paddle::Driver::keys;
    return Mover::keys;
  }
  if (plays_itself) return Mover::computer;
  const bool pointed_at =
      paddle.driver == Paddle::Driver::pointer && controls.pointers.at(declaration.player).seen;
  return pointed_at ? Mover::pointer : Mover::none;
}

Vec2 paddle_velocity(const Controls& controls, const Arena& arena, Random& random, Paddle& paddle) {
  const Declaration& declaration = arena.scene->declarations[paddle.declaration];
  const Mover mover = mover_of(controls, declaration, paddle);
  if (mover == Mover::none) return {};
  if (mover == Mover::keys) return key_direction(controls, declaration) * paddle.speed;
  if (mover != Mover::pointer)
    return computer_velocity(arena, random, paddle,
                             mover == Mover::autoplay ? Skill::best : Skill::human);
  const Vec2 way = controls.pointers.at(declaration.player).at - arena.world.wall(paddle.id).at;
  return at_most(along_track(way, declaration.moves) * ticks_per_second, paddle.speed);
}

double paddle_spin(const Controls& controls, const Arena& arena, Paddle& paddle) {
  const Declaration& declaration = arena.scene->declarations[paddle.declaration];
  const Mover mover = mover_of(controls, declaration, paddle);
  if (mover == Mover::none) return 0;
  if (mover == Mover::keys) return key_direction(controls, declaration).x * paddle.speed;
  if (mover != Mover::pointer) return computer_spin(arena, paddle);
  const WallDef& wall = arena.world.wall(paddle.id);
  return spin_towards(wall, heading_of(controls.pointers.at(declaration.player).at - wall.at),
                      paddle.speed);
}

BallId ball_under(const World& world, Vec2 at) {
  constexpr double finger = 8;  // px by which a click may miss
  BallId nearest;
  double least = max_length;
  for (const BallId id : world.balls_near(at, finger)) {
    const Ball ball = world.ball(id);
    const double distance = length(ball.at - at) - ball.radius;
    if (distance >= least) continue;
    least = distance;
    nearest = id;
  }
  return nearest;
}

void sway_balls(Arena& arena, const Pointer& pointer, Vec2 velocity) {
  const PointerSpec& spec = arena.scene->pointer;
  const bool stirs = spec.stir > 0 && length(velocity) > 20;
  const bool pushes = spec.push != 0 && pointer.down && !pointer.carried;
  if (!stirs && !pushes) return;
  for (const BallId id : arena.world.balls_near(pointer.at, spec.reach)) {
    const Ball ball = arena.world.ball(id);
    if (ball.held || id == pointer.carried) continue;
    const Vec2 away = ball.at - pointer.at;
    const double distance = length(away);
    const double share = distance / (spec.reach + ball.radius);
    const double nearness = 1 - share * share;
    Vec2 change;
    if (stirs) change += (velocity - ball.velocity) * (0.25 * spec.stir * nearness);
    if (pushes && distance > 0) change += away / distance * (spec.push * tick_seconds * nearness);
    arena.world.set_velocity(id, ball.velocity + change);
  }
}

}  // namespace

void Controls::take_key(const Input& input) {
  const auto key = static_cast<std::size_t>(input.key);
  if (key >= key_count) return;
  const bool was_down = std::exchange(keys.at(key), input.kind == Input::Kind::press);
  if ((was_down || keys.at(key)) && presses.size() < max_presses) presses.push_back(input);
}

void Controls::take_pointer(Arena& arena, const Input& input) {
  if (input.pointer >= pointer_count) return;
  Pointer& pointer = pointers.at(input.pointer);
  if (input.kind == Input::Kind::lift) {
    if (std::exchange(pointer.down, false) && presses.size() < max_presses) {
      presses.push_back({.kind = Input::Kind::lift, .at = pointer.at});
    }
    pointer.carried = {};
    return;
  }
  const bool is_click = input.kind == Input::Kind::click;
  pointer.at = in_range(input.at);
  // A finger that comes down somewhere new has not swept across to there.
  if (is_click || !pointer.seen) pointer.wake = pointer.at;
  pointer.seen = true;
  pointed = true;
  last_pointer = input.pointer;
  for (Paddle& paddle : arena.paddles) {
    const Declaration& declaration = arena.scene->declarations[paddle.declaration];
    if (declaration.player == input.pointer && contains(declaration.controls, Control::pointer)) {
      paddle.driver = Paddle::Driver::pointer;
    }
  }
  if (!is_click) return;
  pointer.down = true;
  if (arena.scene->pointer.grab) pointer.carried = ball_under(arena.world, pointer.at);
  if (presses.size() < max_presses) {
    presses.push_back({.kind = Input::Kind::click, .at = pointer.at});
  }
}

void Controls::drive_paddles(Arena& arena) const {
  for (Paddle& paddle : arena.paddles) {
    if (arena.world.wall(paddle.id).mount.moves == Freedom::turn) {
      const double spin = in_range(Property::spin, paddle_spin(*this, arena, paddle));
      if (spin != arena.world.wall(paddle.id).spin) arena.world.set_spin(paddle.id, spin);
      continue;
    }
    Vec2 velocity =
        at_most(paddle_velocity(*this, arena, arena.play.random, paddle), max_speed * (1 - 1e-15));
    if (const auto& area = arena.scene->declarations[paddle.declaration].area) {
      const Vec2 at = arena.world.wall(paddle.id).at;
      const Vec2 next = at + velocity * tick_seconds;
      if (const Vec2 kept = nearest_in(*area, next); kept != next) {
        velocity = at_most((kept - at) * ticks_per_second, length(velocity));
      }
    }
    if (velocity != arena.world.wall(paddle.id).velocity) {
      arena.world.set_velocity(paddle.id, velocity);
    }
  }
}

void Controls::apply_pointer_forces(Arena& arena) {
  constexpr double follow = 30;     // 1/s: how fast the wake and a carried ball close in
  constexpr double fastest = 5000;  // px/s
  for (Pointer& pointer : pointers) {
    if (!pointer.seen) continue;
    const Vec2 velocity = (pointer.at - pointer.wake) * follow;
    pointer.wake = length(velocity) < 1 ? pointer.at : pointer.wake + velocity * tick_seconds;
    if (!arena.roster.knows({.ball = pointer.carried})) pointer.carried = {};
    if (pointer.carried) {
      // By velocity, not by place, so that it meets what is in its way and is thrown when let go.
      const Vec2 way = pointer.at - arena.world.ball(pointer.carried).at;
      arena.world.set_velocity(pointer.carried, at_most(way * follow, fastest));
    }
    sway_balls(arena, pointer, at_most(velocity, fastest));
  }
}

void Controls::hash_into(Hasher& hasher, const Roster& roster) const {
  for (const bool down : keys) hasher.add(down);
  for (const Pointer& pointer : pointers) {
    add_all(hasher, pointer.seen, pointer.down, pointer.at, pointer.wake,
            roster.serial({.ball = pointer.carried}));
  }
  add_all(hasher, last_pointer, pointed);
  for (const Input& press : presses) {
    add_all(hasher, press.kind, press.key, press.at);
  }
}

}  // namespace carom::playing
