#include "game/fields.hpp"

#include "base/trig.hpp"
#include "game/accessor.hpp"
#include "game/draft.hpp"
#include "game/draw.hpp"
#include "game/figure.hpp"
#include "game/things.hpp"
#include "game/ties.hpp"
#include "scene/color.hpp"

namespace carom::playing {
namespace {

constexpr Accessor ball_mass() {
  return {of_ball<&Ball::mass>().read,
          [](Arena& arena, ThingId id, double value) { arena.world.set_mass(id.ball, value); },
          [](const Arena& arena, ThingId id) { return !arena.world.ball(id.ball).own_mass; },
          [](Arena& arena, ThingId id) { arena.world.set_mass(id.ball, std::nullopt); }};
}

constexpr Accessor wall_drag() {
  return {
      [](const Arena& arena, ThingId id) { return arena.world.wall(id.wall).mount.drag; },
      [](Arena& arena, ThingId id, double value) { set_in_mount<&Mount::drag>(arena, id, value); }};
}

/// A wall with none reads 0, so that is what takes it away. A paddle takes none.
constexpr Accessor wall_mass() {
  return {[](const Arena& arena, ThingId id) {
            return arena.world.wall(id.wall).mount.mass.value_or(0);
          },
          [](Arena& arena, ThingId id, double value) {
            const bool none =
                value <= spec_of(Property::mass).range.low || arena.world.wall(id.wall).paddle;
            set_in_mount<&Mount::mass>(arena, id, none ? std::nullopt : std::optional(value));
          }};
}

/// A tie that never breaks reads the greatest force, so that arithmetic leaves it strong.
constexpr Accessor tie_strength() {
  Accessor accessor = of_tie<&TieDef::breaks>();
  accessor.read = [](const Arena& arena, ThingId id) {
    return tie_of(arena, id.tie).definition.breaks.value_or(spec_of(Property::breaks).range.high);
  };
  return accessor;
}

double read_tension(const Arena& arena, ThingId id) { return tie_of(arena, id.tie).tension; }
double read_thickness(const Arena& arena, ThingId id) { return arena.ties.thickness[id.tie.slot]; }
void write_thickness(Arena& arena, ThingId id, double value) {
  arena.ties.thickness[id.tie.slot] = value;
}

template <Property property>
constexpr Accessor extent() {
  return {[](const Arena& arena, ThingId id) {
            return extent_of(arena.world.wall(id.wall).shape, property);
          },
          [](Arena& arena, ThingId id, double value) {
            Shape shape = arena.world.wall(id.wall).shape;
            set_extent(shape, property, value);
            reshape(arena, id.wall, shape);
          }};
}

template <auto axis>
constexpr Accessor coordinate() {
  return {[](const Arena& arena, ThingId id) { return place_of(arena, id).*axis; },
          [](Arena& arena, ThingId id, double value) {
            if (!id.ball)
              return arena.glides.put(arena, id.wall, axis == &Vec2::x ? Glides::x : Glides::y,
                                      value);
            Vec2 at = place_of(arena, id);
            at.*axis = value;
            arena.world.set_position(id.ball, in_range(at));
          }};
}

double read_angle(const Arena& arena, ThingId id) {
  return arena.glides.place(arena, id.wall, Glides::angle);
}
void write_angle(Arena& arena, ThingId id, double value) {
  arena.glides.put(arena, id.wall, Glides::angle, value);
}

void set_velocity(Arena& arena, ThingId id, Vec2 velocity) {
  if (velocity != Vec2{}) arena.roster.keep_heading(id, std::nullopt);
  if (id.ball) return arena.world.set_velocity(id.ball, velocity);
  const double excess = length(velocity) / max_speed;
  arena.world.set_velocity(id.wall, excess > 1 ? velocity / (excess * (1 + 1e-15)) : velocity);
}

template <auto axis>
constexpr Accessor component() {
  return {[](const Arena& arena, ThingId id) { return velocity_of(arena, id).*axis; },
          [](Arena& arena, ThingId id, double value) {
            Vec2 velocity = velocity_of(arena, id);
            velocity.*axis = value;
            set_velocity(arena, id, velocity);
          }};
}

double read_speed(const Arena& arena, ThingId id) { return length(velocity_of(arena, id)); }
bool stands_still(const Arena& arena, ThingId id) { return read_speed(arena, id) <= 1e-9; }

double read_heading(const Arena& arena, ThingId id) {
  const auto kept = [&] {
    return arena.roster.kept_heading(id).value_or(
        lowest(arena.declaration_of(id).numbers[Property::heading]));
  };
  const double heading =
      stands_still(arena, id) ? std::fmod(kept(), 360) : heading_of(velocity_of(arena, id));
  return heading < 0 ? heading + 360 : heading;
}

void write_heading(Arena& arena, ThingId id, double value) {
  if (stands_still(arena, id)) return arena.roster.keep_heading(id, value);
  set_velocity(arena, id, direction(value) * read_speed(arena, id));
}

bool lacks_heading(const Arena& arena, ThingId id) {
  return stands_still(arena, id) && !arena.roster.kept_heading(id);
}
void drop_heading(Arena& arena, ThingId id) { arena.roster.keep_heading(id, std::nullopt); }

/// A thing that is still sets off on the heading that it has kept, or else as it was declared to.
void write_speed(Arena& arena, ThingId id, double value) {
  const Number& declared = arena.declaration_of(id).numbers[Property::heading];
  if (!stands_still(arena, id)) {
    const bool any_way = declared.empty() || declared[0].high - declared[0].low == 360;
    if (value == 0 && any_way) arena.roster.keep_heading(id, read_heading(arena, id));
    set_velocity(arena, id, velocity_of(arena, id) / read_speed(arena, id) * value);
  } else if (value != 0) {
    std::optional<double> heading = arena.roster.kept_heading(id);
    if (!heading) heading = draw(declared.empty() ? Number{{0, 360}} : declared, arena.play.random);
    set_velocity(arena, id, direction(*heading) * value);
  }
}

void write_radius(Arena& arena, ThingId id, double value) {
  set_radius(arena, id, std::min(value, largest_radius(arena)));
}

double seconds_in(std::int64_t ticks) {
  return static_cast<double>(std::max<std::int64_t>(ticks, 0)) / ticks_per_second;
}

double read_delay(const Arena& arena, ThingId id) {
  return seconds_in(arena.roster.record(id).release - arena.ticks);
}

void write_delay(Arena& arena, ThingId id, double seconds) {
  Record& record = arena.roster.record(id);
  const bool listed = record.release != 0;
  const std::int64_t wait = ticks_in(seconds);
  if (wait == 0 && !listed) return;
  record.release = std::max<std::int64_t>(arena.ticks + wait, 1);
  arena.next_release = std::min(arena.next_release, record.release);
  arena.world.set_held(id.ball, wait > 0);
  if (!listed) arena.held.push_back(id.ball);
}

double read_age(const Arena& arena, ThingId id) {
  return seconds_in(arena.ticks - arena.roster.record(id).born);
}
double read_number(const Arena& arena, ThingId id) { return arena.roster.thing(id).number; }
double read_glow(const Arena& arena, ThingId id) { return arena.roster.thing(id).glow; }
void write_glow(Arena& arena, ThingId id, double value) {
  arena.roster.thing(id).glow = static_cast<float>(value);
}
double read_stroke(const Arena& arena, ThingId id) { return arena.roster.thing(id).stroke; }
void write_stroke(Arena& arena, ThingId id, double value) {
  arena.roster.thing(id).stroke = static_cast<float>(value);
}
double read_color(const Arena& arena, ThingId id) {
  return to_number(arena.roster.thing(id).color);
}
void write_color(Arena& arena, ThingId id, double number) {
  const auto bits = static_cast<std::uint32_t>(number);
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
  arena.roster.thing(id).color = {byte(24), byte(16), byte(8), byte(0)};
}
double read_item(const Arena& arena, ThingId id) { return arena.roster.record(id).item + 1; }
void write_item(Arena& arena, ThingId id, double value) {
  const Thing& thing = arena.roster.thing(id);
  const int item = static_cast<int>(std::round(value)) - 1;
  if (item == arena.roster.record(id).item) return;
  arena.roster.record(id).item = static_cast<std::int16_t>(item);
  if (item >= 0)
    Draft(arena, {thing.declaration, thing.name, item, arena.roster.record(id).index})
        .take_lists(id);
}
double read_trail(const Arena& arena, ThingId /*none*/) { return arena.trail; }
void write_trail(Arena& arena, ThingId /*none*/, double value) { arena.trail = value; }

struct Accessors {
  Accessor any{}, ball{}, wall{}, paddle{}, tie{}, world{};
};

constexpr Accessors accessors[] = {
#define PROPERTY(word, takers, least, most, usual, uses, dimension, doc, ...) {__VA_ARGS__},
#include "scene/properties.inc"
    {}};

/// Empty for a thing that is gone, or that has no such property.
const Accessor& accessor_of(const Arena& arena, ThingId id, Property property) {
  static constexpr Accessor none;
  const Accessors& row = accessors[static_cast<std::size_t>(property)];
  if (row.world.read != nullptr) return row.world;
  if (!arena.roster.knows(id)) return none;
  if (id.tie && !spec_of(property).fits(takes::tie)) return none;
  if (id.tie) return row.tie.read != nullptr ? row.tie : row.any;
  const bool as_paddle = row.paddle.read != nullptr && id.wall && arena.world.wall(id.wall).paddle;
  const Accessor& own = as_paddle ? row.paddle : id.ball ? row.ball : row.wall;
  const bool lacks = arena.roster.record(id).edge && !spec_of(property).fits(takes::edge);
  return own.read != nullptr && !lacks ? own : row.any;
}

/// Empty for a property that has no column.
std::span<const double> column_of(const BallColumns& balls, Property property) {
  switch (property) {
    case Property::x:
      return balls.x;
    case Property::y:
      return balls.y;
    case Property::vx:
      return balls.velocity_x;
    case Property::vy:
      return balls.velocity_y;
    case Property::radius:
      return balls.radius;
    case Property::mass:
      return balls.mass;
    case Property::spin:
      return balls.spin;
    default:
      return {};
  }
}

}  // namespace

double in_range(Property property, double value) {
  const PropertySpec& spec = spec_of(property);
  return std::clamp(value, spec.is(use::reversible) ? -spec.range.high : spec.range.low,
                    spec.range.high);
}

Vec2 in_range(Vec2 place) {
  return {in_range(Property::x, place.x), in_range(Property::y, place.y)};
}

double largest_radius(const Arena& arena) {
  const auto closed = [&](Side side) {
    return !arena.scene->world.edges.at(static_cast<std::size_t>(side)).open;
  };
  double radius = max_length;
  if (closed(Side::left) && closed(Side::right)) radius = arena.world.size().x / 2;
  if (closed(Side::top) && closed(Side::bottom))
    radius = std::min(radius, arena.world.size().y / 2);
  return radius;
}

double to_number(Color color) {
  return ((color.red * 256.0 + color.green) * 256 + color.blue) * 256 + color.alpha;
}

Vec2 place_of(const Arena& arena, ThingId id) {
  if (id.ball) return arena.world.ball(id.ball).at;
  if (id.tie) {
    const Tie tie = tie_of(arena, id.tie);
    return (tie.from + tie.to) / 2;
  }
  if (!arena.roster.record(id).edge) {
    return {arena.glides.place(arena, id.wall, Glides::x),
            arena.glides.place(arena, id.wall, Glides::y)};
  }
  constexpr std::array<Vec2, edge_count> middles{{{0.5, 0}, {0.5, 1}, {0, 0.5}, {1, 0.5}}};
  const Vec2 share = middles.at(arena.roster.thing(id).name);
  return {share.x * arena.world.size().x, share.y * arena.world.size().y};
}

Vec2 velocity_of(const Arena& arena, ThingId id) {
  if (id.tie) return {};
  return id.ball ? arena.world.ball(id.ball).velocity : arena.world.wall(id.wall).velocity;
}

double read(const Arena& arena, ThingId id, Field field) {
  if (field.property == Property::variable) {
    return arena.roster.knows(id) ? arena.roster.variable(id, field.variable) : 0;
  }
  const Accessor& accessor = accessor_of(arena, id, field.property);
  return accessor.read != nullptr ? accessor.read(arena, id) : 0;
}

void read(const Arena& arena, Batch batch, Field field, BatchValues& values) {
  const BallColumns balls = arena.world.ball_columns();
  const bool is_speed = field.property == Property::speed;
  const std::span<const double> column = column_of(balls, is_speed ? Property::vx : field.property);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Roster::Member& member = batch[i];
    if (member.present && member.sort == Roster::balls && !column.empty()) {
      const std::uint32_t row = balls.row_of_slot[member.slot];
      values[i] = is_speed ? length({column[row], balls.velocity_y[row]}) : column[row];
    } else {
      values[i] = member.present ? finite_or_0(read(arena, arena.roster.id_of(member), field)) : 0;
    }
  }
}

void write(Arena& arena, ThingId id, Field field, double value) {
  const PropertySpec& spec = spec_of(field.property);
  const double held = in_range(field.property, value);
  if (spec.is(use::rate) && held != value) arena.meet(Limit::speed);
  if (arena.roster.knows(id)) {
    if (field.property == Property::variable) arena.roster.variable(id, field.variable) = held;
    if (arena.roster.record(id).edge && !spec.fits(takes::edge | takes::world)) return;
  }
  const Accessor& accessor = accessor_of(arena, id, field.property);
  if (accessor.write != nullptr) accessor.write(arena, id, held);
}

bool is_absent(const Arena& arena, ThingId id, Field field) {
  const Accessor& accessor = accessor_of(arena, id, field.property);
  return accessor.is_absent != nullptr && accessor.is_absent(arena, id);
}

void make_absent(Arena& arena, ThingId id, Field field) {
  const Accessor& accessor = accessor_of(arena, id, field.property);
  if (accessor.make_absent != nullptr) accessor.make_absent(arena, id);
}

void release_balls(Arena& arena) {
  if (arena.ticks < arena.next_release) return;
  arena.next_release = never;
  std::erase_if(arena.held, [&](BallId id) {
    if (!arena.roster.knows({.ball = id})) return true;
    Record& record = arena.roster.record({.ball = id});
    if (record.release > arena.ticks) {
      arena.next_release = std::min(arena.next_release, record.release);
      return false;
    }
    record.release = 0;
    arena.world.set_held(id, false);
    return true;
  });
}

void keep_inside(Arena& arena, WallId id) {
  const WallDef& wall = arena.world.wall(id);
  if (!wall.paddle || wall.mount.moves == Freedom::turn) return;
  const Bounds bounds = bounds_of(wall.shape, wall.angle);
  const Vec2 least = -bounds.low;
  const Vec2 most = arena.world.size() - bounds.high;
  const auto between = [](double value, double low, double high) {
    return low <= high ? std::clamp(value, low, high) : (low + high) / 2;
  };
  Vec2 at{between(wall.at.x, least.x, most.x), between(wall.at.y, least.y, most.y)};
  if (const auto& area = arena.declaration_of({.wall = id}).area) at = nearest_in(*area, at);
  if (at != wall.at) arena.world.set_position(id, in_range(at));
}

void reshape(Arena& arena, WallId id, const Shape& shape) {
  const std::size_t others = arena.pieces - piece_count(arena.world.wall(id).shape);
  const std::size_t pieces = piece_count(shape);
  if (others + pieces > max_pieces) return arena.meet(Limit::walls);
  arena.pieces = others + pieces;
  arena.play.work -= 16 * static_cast<std::int64_t>(pieces);
  arena.world.set_shape(id, shape);
  keep_inside(arena, id);
}

}  // namespace carom::playing
