#include "game/things.hpp"

#include <fmt/core.h>

#include "base/trig.hpp"
#include "game/changes.hpp"
#include "game/draw.hpp"
#include "game/fields.hpp"
#include "game/figure.hpp"

namespace carom::playing {
namespace {

constexpr std::int64_t making_work = 24;

bool crowds(const State& state, ThingId id) {
  const Thing& thing = state.roster.thing(id);
  return state.plan->groups[state.plan->group_of(thing.declaration, thing.name)].crowds;
}

/// The area of the balls in the world that get in each other's way.
double covered_area(const State& state) {
  const BallColumns balls = state.world.ball_columns();
  const Vec2 size = state.world.size();
  // Whole numbers, since the order of the columns must not change the sum.
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < balls.slot.size(); ++i) {
    const bool inside =
        balls.x[i] >= 0 && balls.x[i] <= size.x && balls.y[i] >= 0 && balls.y[i] <= size.y;
    if (!inside || !crowds(state, {.ball = {balls.slot[i], 1}})) continue;
    sum += static_cast<std::uint64_t>(std::min(balls.radius[i] * balls.radius[i] * 256, 1e12));
  }
  return pi * static_cast<double>(sum) / 256;
}

bool admit(State& state, const BallDef& ball) {
  const std::size_t count = state.world.ball_count();
  if (count >= state.ball_allowance) {
    state.meet(Limit::balls);
    return false;
  }
  if (state.loading || count < crowd_size || !state.plan->groups[ball.group].crowds) return true;
  if (!state.covered) state.covered = covered_area(state);
  if (*state.covered > crowd_share * state.world.size().x * state.world.size().y) {
    state.meet(Limit::room);
    return false;
  }
  *state.covered += pi * ball.radius * ball.radius;
  return true;
}

bool admit(State& state, const Declaration& declaration, const WallDef& wall) {
  const std::size_t walls = state.wall_count;
  const bool paddles_full = wall.paddle && state.paddles.size() >= max_paddles;
  const bool pieces_full = state.pieces + piece_count(wall.shape) > max_pieces;
  if (walls < max_walls && !paddles_full && !pieces_full) return true;
  if (state.loading) {
    refuse(declaration, fmt::format("this is past the limit of {} walls, {} paddles or {} pieces "
                                    "of outline in all",
                                    max_walls, max_paddles, max_pieces));
  }
  state.meet(Limit::walls);
  return false;
}

void enter(State& state, Draft& draft, ThingId id) {
  state.roster.add(id, {.born = state.ticks, .index = draft.order().index});
  state.roster.join(id, draft.name());
  draft.dress(id);
}

bool make_ball(State& state, Draft& draft, std::optional<Vec2> at, Room& room) {
  BallDef ball = draft.ball();
  if (!admit(state, ball)) return false;
  const Vec2 corner{ball.radius, ball.radius};
  ball.at = at ? in_range(*at) : room.find(state, {-corner, corner}, ball.group, true);
  const BallId id = state.world.add_ball(ball);
  enter(state, draft, {.ball = id});
  hold(state, id, draft.number(Property::delay, draft.declaration().delay));
  return true;
}

Paddle drafted_paddle(Draft& draft, WallId id) {
  const Declaration& declaration = draft.declaration();
  const auto& controls = declaration.controls;
  Paddle paddle{.id = id, .declaration = static_cast<std::uint16_t>(draft.order().declaration)};
  if (std::find(controls.begin(), controls.end(), Control::computer) != controls.end()) {
    paddle.driver = Paddle::Driver::computer;
  } else if (controls.size() == 1 && controls[0] == Control::pointer) {
    paddle.driver = Paddle::Driver::pointer;
  }
  paddle.speed = std::max(0.0, draft.number(Property::speed, declaration.speed));
  paddle.reaction = draft.number(Property::reaction, declaration.reaction);
  paddle.error = draft.number(Property::error, declaration.error);
  return paddle;
}

bool make_wall(State& state, Draft& draft, std::optional<Vec2> at, Room& room) {
  WallDef wall = draft.wall();
  if (!admit(state, draft.declaration(), wall)) return false;
  wall.at =
      in_range(at ? *at : room.find(state, bounds_of(wall.shape, wall.angle), wall.group, false));
  const WallId id = state.world.add_wall(wall);
  const std::size_t pieces = piece_count(wall.shape);
  ++state.wall_count;
  state.pieces += pieces;
  state.play.work -= 16 * static_cast<std::int64_t>(pieces);
  enter(state, draft, {.wall = id});
  if (wall.paddle) state.paddles.push_back(drafted_paddle(draft, id));
  keep_inside(state, id);
  return true;
}

void discard(State& state, ThingId id) {
  if (id.ball) {
    if (state.covered && crowds(state, id)) {
      const double radius = state.world.ball(id.ball).radius;
      *state.covered -= pi * radius * radius;
    }
    state.world.remove(id.ball);
  } else {
    if (!state.roster.record(id).edge) {
      --state.wall_count;
      state.pieces -= piece_count(state.world.wall(id.wall).shape);
    }
    std::erase_if(state.paddles, [&](const Paddle& paddle) { return paddle.id == id.wall; });
    state.world.remove(id.wall);
  }
  state.roster.forget(id);
}

/// Takes over what a declaration says of a thing's body, where the thing differs from it. A group
/// that is only there to be turned into need not repeat it: its defaults leave the thing alone.
class Likeness {
 public:
  Likeness(State& state, Draft& draft, ThingId id)
      : state_(state), draft_(draft), id_(id), sparing_(is_only_declared(draft.declaration())) {}

  void take_body() {
    const Declaration& declaration = draft_.declaration();
    take(Property::bounce, declaration.bounce, 1);
    take(Property::friction, declaration.friction, 0);
    if (id_.ball) {
      take(Property::radius, declaration.radius, BallDef{}.radius);
      take(Property::mass, declaration.mass, 0);
      return;
    }
    const bool solid = pick(declaration.solid, state_.play.random, draft_.order().item) != 0;
    if (solid != state_.world.wall(id_.wall).solid) state_.world.set_solid(id_.wall, solid);
    const Shape shape = draft_.shape();
    if (sparing_ && is_same_box(shape, Box{})) return;
    if (!is_same_box(shape, state_.world.wall(id_.wall).shape)) reshape(state_, id_.wall, shape);
  }

 private:
  static bool is_only_declared(const Declaration& declaration) {
    return highest(declaration.placement.count) == 0;
  }
  static bool is_same_box(const Shape& a, const Shape& b) {
    return std::holds_alternative<Box>(a) && std::holds_alternative<Box>(b) &&
           std::get<Box>(a).size == std::get<Box>(b).size;
  }

  void take(Property property, const Number& written, double usual) {
    if (written.empty() || allows(written, read(state_, id_, {property}))) return;
    if (sparing_ && written.size() == 1 && written[0].low == usual && written[0].high == usual) {
      return;
    }
    change(state_, state_.play, field_of(id_, {property}),
           {.value = draft_.number(property, written)});
  }

  State& state_;
  Draft& draft_;
  ThingId id_;
  bool sparing_;
};

}  // namespace

Vec2 Room::find(State& state, Bounds bounds, Group group, bool is_ball) {
  const Vec2 least = -bounds.low;
  const Vec2 most = state.world.size() - bounds.high;
  const auto anywhere = [&](double low, double high) {
    return low < high ? state.play.random.between(low, high) : (low + high) / 2;
  };
  const Vec2 half = (bounds.high - bounds.low) / 2;
  const double radius = std::clamp(std::max(half.x, half.y), min_radius, max_length);
  const bool hopeless = radius >= too_large_ || spare_tries_ <= 0;
  const int patience = is_ball ? 4000 : 16;
  spare_tries_ += 16;
  for (int tries = 0;; ++tries) {
    const double x = anywhere(least.x, most.x);
    const Vec2 at{x, anywhere(least.y, most.y)};
    if (!state.plan->groups[group].obstructed || failures_ > 1000) return at;
    const bool gives_up = tries >= patience || (hopeless && tries >= 2);
    if (gives_up) {
      too_large_ = std::min(too_large_, hopeless ? radius : radius * 0.95);
      if (is_ball) state.meet(Limit::room);
    }
    if (gives_up || state.world.is_clear(in_range(at + bounds.low + half), radius, group)) {
      failures_ = gives_up ? failures_ + 1 : 0;
      return at;
    }
    --spare_tries_;
    state.play.work -= 8;
  }
}

bool make(State& state, Draft& draft, std::optional<Vec2> at, Room& room) {
  state.play.work -= making_work;
  return draft.declaration().kind == ThingKind::ball ? make_ball(state, draft, at, room)
                                                     : make_wall(state, draft, at, room);
}

void turn(State& state, ThingId id, NameId name) {
  const NamePlan& plan = state.plan->names[name];
  if (!state.roster.is_living(id) || state.roster.record(id).edge || plan.declaration < 0) return;
  const Order order{
      .declaration = static_cast<std::size_t>(plan.declaration), .name = name, .item = plan.item};
  Draft draft(state, order);
  // Joining a group in the middle moves its newer members along.
  state.play.work -= making_work + static_cast<std::int64_t>(state.roster.count(name) / 64);
  state.roster.leave(id);
  state.roster.join(id, name);
  end_changes(state.looks, state, field_of(id, {Property::color}));
  draft.dress(id);
  if (id.ball) {
    state.world.set_group(id.ball, draft.group());
  } else {
    state.world.set_group(id.wall, draft.group());
  }
  const std::size_t index = state.paddle_index(id.wall);
  if (index < state.paddles.size() && draft.declaration().kind == ThingKind::paddle) {
    state.paddles[index] = drafted_paddle(draft, id.wall);
  }
  Likeness(state, draft, id).take_body();
}

void remove(State& state, ThingId id) {
  if (!state.roster.is_living(id)) return;
  state.roster.leave(id);
  discard(state, id);
}

void retire(State& state, ThingId id) {
  if (!state.roster.is_living(id)) return;
  state.roster.leave(id);
  state.roster.record(id).gone = true;
  state.retired.push_back(id);
}

void sweep(State& state) {
  for (const ThingId id : state.retired) discard(state, id);
  state.retired.clear();
}

void add_edges(State& state) {
  for (NameId name = 0; name < edge_count; ++name) {
    if (state.scene->world.edges.at(name).open) continue;
    const ThingId id{.wall = state.world.edge(static_cast<Side>(name))};
    state.roster.add(id, {.edge = true});
    state.roster.thing(id).name = name;
    // A scene's own things called `left` are what `left.y` and `left.count` mean.
    if (state.plan->names[name].declaration < 0) state.roster.join(id, name);
    state.roster.thing(id).number = 0;
    state.roster.thing(id).color = state.scene->world.ink;
  }
}

}  // namespace carom::playing
