#include "game/fields.hpp"

#include "base/trig.hpp"
#include "game/draw.hpp"
#include "game/figure.hpp"

namespace carom::playing {
namespace {

Color to_color(double number) {
  const auto bits = static_cast<std::uint32_t>(number);
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return {byte(24), byte(16), byte(8), byte(0)};
}

bool is_of_velocity(Property property) {
  return property == Property::vx || property == Property::vy || property == Property::speed ||
         property == Property::heading;
}

/// A field of anything that moves, or nothing if it is not one.
std::optional<double> read_motion(Vec2 at, Vec2 velocity, Property property) {
  switch (property) {
    case Property::x:
      return at.x;
    case Property::y:
      return at.y;
    case Property::vx:
      return velocity.x;
    case Property::vy:
      return velocity.y;
    case Property::speed:
      return length(velocity);
    case Property::heading: {
      const double heading = heading_of(velocity);
      return heading < 0 ? heading + 360 : heading;
    }
    default:
      return std::nullopt;
  }
}

double read_ball(const State& state, BallId id, Property property) {
  const Ball ball = state.world.ball(id);
  switch (property) {
    case Property::radius:
      return ball.radius;
    case Property::width:
    case Property::height:
      return 2 * ball.radius;
    case Property::mass:
      return ball.mass;
    case Property::bounce:
      return ball.bounce;
    case Property::friction:
      return ball.friction;
    case Property::angle:
      return ball.angle;
    case Property::spin:
      return ball.spin;
    case Property::delay: {
      const std::int64_t left = state.roster.record({.ball = id}).release - state.ticks;
      return static_cast<double>(std::max<std::int64_t>(left, 0)) / ticks_per_second;
    }
    default:
      return read_motion(ball.at, ball.velocity, property).value_or(0);
  }
}

double read_wall(const State& state, WallId id, Property property) {
  if (const std::size_t index = state.paddle_index(id); index < state.paddles.size()) {
    const Paddle& paddle = state.paddles[index];
    if (property == Property::speed) return paddle.speed;
    if (property == Property::reaction) return paddle.reaction;
    if (property == Property::error) return paddle.error;
  }
  const WallDef& wall = state.world.wall(id);
  if (is_extent(property)) return extent_of(wall.shape, property);
  switch (property) {
    case Property::bounce:
      return wall.bounce;
    case Property::friction:
      return wall.friction;
    case Property::angle:
      return wall.angle;
    case Property::spin:
      return wall.spin;
    case Property::steer:
      return wall.steer.value_or(0);
    default:
      return read_motion(wall.at, wall.velocity, property).value_or(0);
  }
}

/// `velocity` with one of its four fields changed. A thing at rest starts on its declared heading.
Vec2 changed_velocity(State& state, ThingId id, Vec2 velocity, Property property, double value) {
  const double speed = length(velocity);
  if (property == Property::vx) return {value, velocity.y};
  if (property == Property::vy) return {velocity.x, value};
  if (property == Property::heading) return direction(value) * speed;
  if (speed > 1e-9) return velocity / speed * value;
  if (value == 0) return {};
  return direction(draw(state.declaration_of(id).heading, state.play.random)) * value;
}

Vec2 changed_place(Vec2 at, Property property, double value) {
  return in_range(property == Property::x ? Vec2{value, at.y} : Vec2{at.x, value});
}

void write_ball(State& state, BallId id, Property property, double value) {
  World& world = state.world;
  if (is_of_velocity(property)) {
    const Vec2 velocity = world.ball(id).velocity;
    world.set_velocity(id, changed_velocity(state, {.ball = id}, velocity, property, value));
    return;
  }
  switch (property) {
    case Property::x:
    case Property::y:
      return world.set_position(id, changed_place(world.ball(id).at, property, value));
    case Property::width:
    case Property::height:
      return write_ball(state, id, Property::radius, std::max(value / 2, min_radius));
    case Property::radius:
      return world.set_radius(id, std::min(value, largest_radius(state)));
    case Property::mass:
      return world.set_mass(id, value);
    case Property::bounce:
      return world.set_bounce(id, value);
    case Property::friction:
      return world.set_friction(id, value);
    case Property::spin:
      return world.set_spin(id, value);
    case Property::delay:
      return hold(state, id, value);
    default:
      return;
  }
}

void write_wall(State& state, WallId id, Property property, double value) {
  World& world = state.world;
  const WallDef& wall = world.wall(id);
  if (is_extent(property)) {
    Shape shape = wall.shape;
    set_extent(shape, property, value);
    return reshape(state, id, shape);
  }
  if (wall.paddle) {
    Paddle& paddle = state.paddles[state.paddle_index(id)];
    if (property == Property::speed) paddle.speed = std::max(value, 0.0);
    if (property == Property::reaction) paddle.reaction = value;
    if (property == Property::error) paddle.error = value;
    if (property == Property::steer) world.set_steer(id, value);
  } else if (is_of_velocity(property)) {
    const Vec2 velocity = changed_velocity(state, {.wall = id}, wall.velocity, property, value);
    const double excess = length(velocity) / max_speed;
    return world.set_velocity(id, excess > 1 ? velocity / (excess * (1 + 1e-15)) : velocity);
  }
  switch (property) {
    case Property::x:
    case Property::y:
      world.set_position(id, changed_place(world.wall(id).at, property, value));
      return keep_inside(state, id);
    case Property::bounce:
      return world.set_bounce(id, value);
    case Property::friction:
      return world.set_friction(id, value);
    case Property::angle:
      return world.set_angle(id, value);
    case Property::spin:
      return world.set_spin(id, value);
    default:
      return;
  }
}

void write_edge(State& state, ThingId id, Property property, double value) {
  if (property == Property::friction) state.world.set_friction(id.wall, value);
  if (property != Property::bounce) return;
  state.edge_bounces.at(state.roster.thing(id).name) = value;
  state.world.set_bounce(id.wall, value);
}

}  // namespace

double in_range(Property property, double value) {
  switch (property) {
    case Property::x:
    case Property::y:
      return std::clamp(value, -max_length, max_length);
    case Property::vx:
    case Property::vy:
    case Property::speed:
      return std::clamp(value, -max_speed, max_speed);
    case Property::radius:
    case Property::width:
    case Property::height:
      return std::clamp(value, min_radius, max_length);
    case Property::thickness:
    case Property::error:
      return std::clamp(value, 0.0, max_length);
    case Property::mass:
      return std::clamp(value, 1e-9, 1e15);
    case Property::bounce:
      return std::clamp(value, 0.0, 1.0);
    case Property::spin:
      return std::clamp(value, -max_spin, max_spin);
    case Property::steer:
      return std::clamp(value, 0.0, 89.0);
    case Property::heading:
    case Property::angle:
      return std::clamp(value, -1e12, 1e12);
    case Property::friction:
    case Property::glow:
      return std::clamp(value, 0.0, 1000.0);
    case Property::delay:
    case Property::reaction:
      return std::clamp(value, 0.0, 1e6);
    default:
      return value;
  }
}

Vec2 in_range(Vec2 place) {
  return {in_range(Property::x, place.x), in_range(Property::y, place.y)};
}

double largest_radius(const State& state) {
  const auto closed = [&](Side side) {
    return !state.scene->world.edges.at(static_cast<std::size_t>(side)).open;
  };
  double radius = max_length;
  if (closed(Side::left) && closed(Side::right)) radius = state.world.size().x / 2;
  if (closed(Side::top) && closed(Side::bottom))
    radius = std::min(radius, state.world.size().y / 2);
  return radius;
}

double to_number(Color color) {
  return ((color.red * 256.0 + color.green) * 256 + color.blue) * 256 + color.alpha;
}

Vec2 place_of(const State& state, ThingId id) {
  if (id.ball) return state.world.ball(id.ball).at;
  if (!state.roster.record(id).edge) return state.world.wall(id.wall).at;
  constexpr std::array<Vec2, edge_count> middles{{{0.5, 0}, {0.5, 1}, {0, 0.5}, {1, 0.5}}};
  const Vec2 share = middles.at(state.roster.thing(id).name);
  return {share.x * state.world.size().x, share.y * state.world.size().y};
}

double read(const State& state, ThingId id, Field field) {
  if (!state.roster.knows(id)) return 0;
  const Thing& thing = state.roster.thing(id);
  const Record& record = state.roster.record(id);
  switch (field.property) {
    case Property::variable:
      return state.roster.variable(id, field.variable);
    case Property::number:
      return thing.number;
    case Property::age:
      return static_cast<double>(state.ticks - record.born) / ticks_per_second;
    case Property::glow:
      return thing.glow;
    case Property::color:
      return to_number(thing.color);
    default:
      break;
  }
  if (id.ball) return read_ball(state, id.ball, field.property);
  if (!record.edge) return read_wall(state, id.wall, field.property);
  if (field.property == Property::bounce) return state.edge_bounces.at(thing.name);
  return read_motion(place_of(state, id), {}, field.property).value_or(0);
}

void write(State& state, ThingId id, Field field, double value) {
  if (!state.roster.knows(id)) return;
  const Property property = field.property;
  const double held = in_range(property, value);
  const bool is_rate = property == Property::spin || is_of_velocity(property);
  if (is_rate && held != value) state.meet(Limit::speed);

  if (property == Property::variable) {
    state.roster.variable(id, field.variable) = held;
  } else if (property == Property::glow) {
    state.roster.thing(id).glow = static_cast<float>(held);
  } else if (property == Property::color) {
    state.roster.thing(id).color = to_color(held);
  } else if (id.ball) {
    write_ball(state, id.ball, property, held);
  } else if (state.roster.record(id).edge) {
    if (state.roster.is_living(id)) write_edge(state, id, property, held);
  } else {
    write_wall(state, id.wall, property, held);
  }
}

void hold(State& state, BallId id, double seconds) {
  Record& record = state.roster.record({.ball = id});
  const bool listed = record.release != 0;
  const std::int64_t wait = ticks_in(seconds);
  if (wait == 0 && !listed) return;
  record.release = std::max<std::int64_t>(state.ticks + wait, 1);
  state.next_release = std::min(state.next_release, record.release);
  state.world.set_held(id, wait > 0);
  if (!listed) state.held.push_back(id);
}

void release_balls(State& state) {
  if (state.ticks < state.next_release) return;
  state.next_release = never;
  std::erase_if(state.held, [&](BallId id) {
    if (!state.roster.knows({.ball = id})) return true;
    Record& record = state.roster.record({.ball = id});
    if (record.release > state.ticks) {
      state.next_release = std::min(state.next_release, record.release);
      return false;
    }
    record.release = 0;
    state.world.set_held(id, false);
    return true;
  });
}

void keep_inside(State& state, WallId id) {
  const WallDef& wall = state.world.wall(id);
  if (!wall.paddle) return;
  const Bounds bounds = bounds_of(wall.shape, wall.angle);
  const Vec2 least = -bounds.low;
  const Vec2 most = state.world.size() - bounds.high;
  const auto between = [](double value, double low, double high) {
    return low <= high ? std::clamp(value, low, high) : (low + high) / 2;
  };
  const Vec2 at{between(wall.at.x, least.x, most.x), between(wall.at.y, least.y, most.y)};
  if (at != wall.at) state.world.set_position(id, in_range(at));
}

void reshape(State& state, WallId id, const Shape& shape) {
  const std::size_t others = state.pieces - piece_count(state.world.wall(id).shape);
  const std::size_t pieces = piece_count(shape);
  if (others + pieces > max_pieces) return state.meet(Limit::walls);
  state.pieces = others + pieces;
  state.play.work -= 16 * static_cast<std::int64_t>(pieces);
  state.world.set_shape(id, shape);
  keep_inside(state, id);
}

}  // namespace carom::playing
