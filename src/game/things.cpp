#include "game/things.hpp"

#include "base/lists.hpp"
#include "base/trig.hpp"
#include "game/draw.hpp"
#include "game/fields.hpp"
#include "game/figure.hpp"
#include "game/ties.hpp"
#include "scene/messages.hpp"

namespace carom::playing {
namespace {

constexpr std::int64_t making_work = 24;

bool crowds(const Arena& arena, ThingId id) {
  const Thing& thing = arena.roster.thing(id);
  return arena.plan->groups[arena.plan->group_of(thing.declaration, thing.name)].crowds;
}

bool is_inside(Vec2 at, Vec2 size) {
  return at.x >= 0 && at.x <= size.x && at.y >= 0 && at.y <= size.y;
}

/// The area of the balls in the world that get in each other's way.
double covered_area(const Arena& arena) {
  const BallColumns balls = arena.world.ball_columns();
  const Vec2 size = arena.world.size();
  // Whole numbers, since the order of the columns must not change the sum.
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < balls.slot.size(); ++i) {
    if (!is_inside({balls.x[i], balls.y[i]}, size) || !crowds(arena, {.ball = {balls.slot[i], 1}}))
      continue;
    sum += static_cast<std::uint64_t>(std::min(balls.radius[i] * balls.radius[i] * 256, 1e12));
  }
  return pi * static_cast<double>(sum) / 256;
}

/// Adds a ball's area to what is known to be covered, or takes it away if `times` is -1.
void count_cover(Arena& arena, ThingId id, double times) {
  if (!arena.covered || !id.ball || !crowds(arena, id)) return;
  const Ball ball = arena.world.ball(id.ball);
  if (is_inside(ball.at, arena.world.size()))
    *arena.covered += times * pi * ball.radius * ball.radius;
}

bool admit(Arena& arena, const BallDef& ball) {
  const std::size_t count = arena.world.ball_count();
  if (count >= arena.ball_allowance) {
    arena.meet(Limit::balls);
    return false;
  }
  if (arena.loading || count < crowd_size || !arena.plan->groups[ball.group].crowds) return true;
  if (!arena.covered) arena.covered = covered_area(arena);
  if (*arena.covered > crowd_share * arena.world.size().x * arena.world.size().y) {
    arena.meet(Limit::room);
    return false;
  }
  *arena.covered += pi * ball.radius * ball.radius;
  return true;
}

bool admit(Arena& arena, const Declaration& declaration, const WallDef& wall) {
  const bool paddles_full = wall.paddle && arena.paddles.size() >= max_paddles;
  const bool pieces_full = arena.pieces + piece_count(wall.shape) > max_pieces;
  if (arena.wall_count < max_walls && !paddles_full && !pieces_full) return true;
  if (arena.loading) {
    refuse(declaration, tr("this is past the limit of {} walls, {} paddles or {} pieces "
                           "of outline in all",
                           max_walls, max_paddles, max_pieces));
  }
  arena.meet(Limit::walls);
  return false;
}

void enter(Arena& arena, Draft& draft, ThingId id) {
  arena.roster.add(id, {.born = arena.ticks, .index = draft.order().index});
  arena.roster.join(id, draft.name());
  draft.dress(id);
  if (!arena.loading) arena.born.push_back(id);
}

bool make_ball(Arena& arena, Draft& draft, std::optional<Vec2> at, RoomFinder& room) {
  BallDef ball = draft.ball();
  if (!admit(arena, ball)) return false;
  const Vec2 corner{ball.radius, ball.radius};
  ball.at = at ? in_range(*at) : room.find(arena, {-corner, corner}, ball.group, true);
  const BallId id = arena.world.add_ball(ball);
  enter(arena, draft, {.ball = id});
  draft.finish({.ball = id});
  return true;
}

Paddle drafted_paddle(const World& world, Draft& draft, WallId id) {
  const auto& controls = draft.declaration().controls;
  Paddle paddle{.id = id, .declaration = static_cast<std::uint16_t>(draft.order().declaration)};
  if (contains(controls, Control::computer)) {
    paddle.driver = Paddle::Driver::computer;
  } else if (controls.size() == 1 && controls[0] == Control::pointer) {
    paddle.driver = Paddle::Driver::pointer;
  }
  paddle.speed = std::max(0.0, draft.number(Property::speed));
  paddle.rest = world.wall(id).angle;
  return paddle;
}

bool make_wall(Arena& arena, Draft& draft, std::optional<Vec2> at, RoomFinder& room) {
  WallDef wall = draft.wall();
  if (!admit(arena, draft.declaration(), wall)) return false;
  wall.at =
      in_range(at ? *at : room.find(arena, bounds_of(wall.shape, wall.angle), wall.group, false));
  const WallId id = arena.world.add_wall(wall);
  const std::size_t pieces = piece_count(wall.shape);
  ++arena.wall_count;
  arena.pieces += pieces;
  arena.play.work -= 16 * static_cast<std::int64_t>(pieces);
  enter(arena, draft, {.wall = id});
  if (wall.paddle) arena.paddles.push_back(drafted_paddle(arena.world, draft, id));
  draft.finish({.wall = id});
  keep_inside(arena, id);
  return true;
}

void discard(Arena& arena, ThingId id) {
  // A tie has left the world already, and its slot may have been taken since.
  if (id.tie) return arena.roster.knows(id) ? arena.roster.forget(id) : void();
  cut(arena, id);
  if (id.ball) {
    count_cover(arena, id, -1);
    arena.world.remove(id.ball);
  } else {
    if (!arena.roster.record(id).edge) {
      --arena.wall_count;
      arena.pieces -= piece_count(arena.world.wall(id.wall).shape);
    }
    std::erase_if(arena.paddles, [&](const Paddle& paddle) { return paddle.id == id.wall; });
    arena.world.remove(id.wall);
  }
  arena.roster.forget(id);
}

/// Takes over what a declaration says of a thing's body, where the thing differs from it. A group
/// that is only there to be turned into need not repeat it: its defaults leave the thing alone.
void take_body(Arena& arena, Changes& changes, Draft& draft, ThingId id) {
  const Declaration& declaration = draft.declaration();
  const bool sparing = highest(declaration.placement.count) == 0;
  for (const PropertySpec& spec : property_specs()) {
    const Number& written = declaration.numbers[spec.property];
    const bool is_radius = spec.property == Property::radius;
    if (!spec.is(use::body) || written.empty() || (is_radius && id.wall)) continue;
    const bool usual = is_radius ? written == Number{{BallDef{}.radius, BallDef{}.radius}}
                                 : spec.is_usual(written);
    if ((sparing && usual) || allows(written, read(arena, id, {spec.property}))) continue;
    changes.apply(arena, {id, {spec.property}}, {.value = draft.number(spec.property)});
  }
  if (id.tie) {
    TieDef tie = arena.world.tie(id.tie).definition;
    tie.kind = declaration.tie.kind;
    set_tie(arena, id.tie, tie);
    write(arena, id, {Property::thickness}, draft.number(Property::thickness));
  }
  if (!id.wall) return;
  Mount mount = arena.world.wall(id.wall).mount;
  if (!declaration.numbers[Property::mass].empty() || declaration.travel) {
    mount.moves = declaration.freedom;
    mount.travel = declaration.travel;
    arena.world.set_mount(id.wall, mount);
  }
  const bool solid = pick(declaration.solid, arena.play.random, draft.order().item) != 0;
  if (solid != arena.world.wall(id.wall).solid) arena.world.set_solid(id.wall, solid);
  const Shape shape = draft.shape();
  const auto is_same_box = [&](const Shape& other) {
    return std::holds_alternative<Box>(shape) && std::holds_alternative<Box>(other) &&
           std::get<Box>(shape).size == std::get<Box>(other).size;
  };
  if ((sparing && is_same_box(Box{})) || is_same_box(arena.world.wall(id.wall).shape)) return;
  reshape(arena, id.wall, shape);
}

}  // namespace

Vec2 RoomFinder::find(Arena& arena, Bounds bounds, Group group, bool is_ball) {
  const Vec2 least = -bounds.low;
  const Vec2 most = arena.world.size() - bounds.high;
  const auto anywhere = [&](double low, double high) {
    return low < high ? arena.play.random.between(low, high) : (low + high) / 2;
  };
  const Vec2 half = (bounds.high - bounds.low) / 2;
  const double radius = std::clamp(std::max(half.x, half.y), min_radius, max_length);
  const bool hopeless = radius >= too_large_ || spare_tries_ <= 0;
  const int patience = is_ball ? 4000 : 16;
  spare_tries_ += 16;
  for (int tries = 0;; ++tries) {
    const double x = anywhere(least.x, most.x);
    const Vec2 at{x, anywhere(least.y, most.y)};
    if (!arena.plan->groups[group].obstructed || failures_ > 1000) return at;
    const bool gives_up = tries >= patience || (hopeless && tries >= 2);
    if (gives_up) {
      too_large_ = std::min(too_large_, hopeless ? radius : radius * 0.95);
      if (is_ball) arena.meet(Limit::room);
    }
    if (gives_up || arena.world.is_clear(in_range(at + bounds.low + half), radius, group)) {
      failures_ = gives_up ? failures_ + 1 : 0;
      return at;
    }
    --spare_tries_;
    arena.play.work -= 8;
  }
}

bool make(Arena& arena, Draft& draft, std::optional<Vec2> at, RoomFinder& room) {
  arena.play.work -= making_work;
  return draft.declaration().kind == ThingKind::ball ? make_ball(arena, draft, at, room)
                                                     : make_wall(arena, draft, at, room);
}

void set_radius(Arena& arena, ThingId id, double radius) {
  count_cover(arena, id, -1);
  arena.world.set_radius(id.ball, radius);
  count_cover(arena, id, 1);
}

void turn(Arena& arena, Changes& changes, ThingId id, NameId name) {
  const NamePlan& plan = arena.plan->names[name];
  if (!arena.roster.is_living(id) || arena.roster.record(id).edge || plan.declaration < 0) return;
  const Order order{
      .declaration = static_cast<std::size_t>(plan.declaration), .name = name, .item = plan.item};
  Draft draft(arena, order);
  // Joining a group in the middle moves its newer members along.
  arena.play.work -= making_work + static_cast<std::int64_t>(arena.roster.count(name) / 64);
  count_cover(arena, id, -1);
  arena.roster.leave(id);
  arena.roster.join(id, name);
  changes.cancel(arena.roster, {id, {Property::color}});
  draft.dress(id);
  count_cover(arena, id, 1);
  if (id.ball) {
    arena.world.set_group(id.ball, draft.group());
  } else if (id.wall) {
    arena.world.set_group(id.wall, draft.group());
  }
  const std::size_t index = arena.paddle_index(id.wall);
  if (index < arena.paddles.size() && draft.declaration().kind == ThingKind::paddle) {
    arena.paddles[index] = drafted_paddle(arena.world, draft, id.wall);
    draft.finish(id);
  }
  take_body(arena, changes, draft, id);
}

void remove(Arena& arena, ThingId id) {
  if (!arena.roster.is_living(id)) return;
  arena.roster.leave(id);
  if (id.tie) untie(arena, id.tie);
  discard(arena, id);
}

void cut(Arena& arena, ThingId id) {
  for (const TieId tie : ties_at(arena, id)) remove(arena, {.tie = tie});
}

void retire(Arena& arena, ThingId id) {
  if (!arena.roster.is_living(id)) return;
  arena.roster.leave(id);
  if (id.tie) untie(arena, id.tie);
  arena.roster.record(id).gone = true;
  arena.retired.push_back(id);
}

void sweep(Arena& arena) {
  for (const ThingId id : arena.retired) discard(arena, id);
  arena.retired.clear();
}

}  // namespace carom::playing
