#include "game/glides.hpp"

#include <algorithm>
#include <cmath>

#include "game/fields.hpp"
#include "game/ties.hpp"

namespace carom::playing {
namespace {

using Axis = Glides::Axis;
using Triple = Glides::Triple;
constexpr std::array axes{Axis::x, Axis::y, Axis::angle};

/// Px, px and degrees. A longer step is a jump, as when a lift starts again from the bottom.
constexpr Triple longest_glide{50, 50, 30};
/// Px or degrees from its goal within which a wall has arrived.
constexpr double rounding = 1e-6;

Triple places_of(const WallDef& wall) { return {wall.at.x, wall.at.y, wall.angle}; }
Triple rates_of(const WallDef& wall) { return {wall.velocity.x, wall.velocity.y, wall.spin}; }

void set_rates(Arena& arena, WallId id, const Triple& rates) {
  arena.world.set_velocity(id, {rates[Axis::x], rates[Axis::y]});
  arena.world.set_spin(id, in_range(Property::spin, rates[Axis::angle]));
}

void jump(Arena& arena, WallId id, Axis axis, double value) {
  if (axis == Axis::angle) return arena.world.set_angle(id, value);
  Vec2 at = arena.world.wall(id).at;
  (axis == Axis::x ? at.x : at.y) = value;
  arena.world.set_position(id, in_range(at));
  keep_inside(arena, id);
}

/// Paddles and walls with a mass have their own motion. What moves nothing is drawn sooner if it
/// jumps.
bool may_glide(const Arena& arena, WallId id) {
  const WallDef& wall = arena.world.wall(id);
  return !wall.paddle && !wall.mount.mass && (wall.solid || !ties_at(arena, {.wall = id}).empty());
}

}  // namespace

double Glides::place(const Arena& arena, WallId id, Axis axis) const {
  const double own = places_of(arena.world.wall(id))[axis];
  const bool glides = id.slot < by_slot_.size() && by_slot_[id.slot].wall == id;
  return glides ? by_slot_[id.slot].goals[axis].value_or(own) : own;
}

void Glides::put(Arena& arena, WallId id, Axis axis, double value) {
  if (value == place(arena, id, axis)) return;
  const bool steps = in_tick_rule && may_glide(arena, id);
  if (steps && id.slot >= by_slot_.size()) by_slot_.resize(id.slot + 1);
  if (id.slot >= by_slot_.size()) return jump(arena, id, axis, value);
  Glide& glide = by_slot_[id.slot];
  if (glide.wall != id) glide = {id};
  glide.stepped = glide.stepped || steps;
  // The first step is a jump, for it may be the only one.
  glide.goals[axis] = steps && glide.steady ? std::optional(value) : std::nullopt;
  if (!glide.goals[axis]) jump(arena, id, axis, value);
}

void Glides::set_out(Arena& arena, Glide& glide) {
  const Triple places = places_of(arena.world.wall(glide.wall));
  glide.given = glide.own = rates_of(arena.world.wall(glide.wall));
  for (const Axis axis : axes) {
    const std::optional<double> goal = glide.goals[axis];
    if (!goal) continue;
    const double whole = *goal - places[axis];
    double step = axis == Axis::angle ? std::remainder(whole, 360) : whole;
    if (!glide.stepped || std::abs(step) > longest_glide[axis]) step = 0;
    if (step != whole) jump(arena, glide.wall, axis, *goal - step);
    glide.given[axis] += step * ticks_per_second;
  }
  set_rates(arena, glide.wall, glide.given);
  glide.given = rates_of(arena.world.wall(glide.wall));
  glide.steady = std::exchange(glide.stepped, false);
}

void Glides::set_out(Arena& arena) {
  for (Glide& glide : by_slot_) {
    if (arena.world.contains(glide.wall)) set_out(arena, glide);
    if (!glide.steady || !arena.world.contains(glide.wall)) glide = {};
  }
  while (!by_slot_.empty() && !by_slot_.back().wall) by_slot_.pop_back();
}

void Glides::arrive(Arena& arena) {
  for (Glide& glide : by_slot_) {
    if (!arena.world.contains(glide.wall)) continue;
    const Triple places = places_of(arena.world.wall(glide.wall));
    Triple rates = rates_of(arena.world.wall(glide.wall));
    for (const Axis axis : axes) {
      if (rates[axis] == glide.given[axis]) rates[axis] = glide.own[axis];  // or a knob has set it
      std::optional<double>& goal = glide.goals[axis];
      if (goal) *goal += rates[axis] * tick_seconds;
      if (goal && std::abs(*goal - places[axis]) > rounding) goal.reset();
    }
    set_rates(arena, glide.wall, rates);
  }
}

void Glides::hash_into(Hasher& hasher) const {
  for (const Glide& glide : by_slot_) {
    hasher.add(glide.steady);
    for (const Axis axis : axes) {
      hasher.add(glide.goals[axis].value_or(0));
      hasher.add(glide.own[axis]);
    }
  }
}

}  // namespace carom::playing
