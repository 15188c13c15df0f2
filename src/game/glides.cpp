#include "game/glides.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/fields.hpp"
#include "game/ties.hpp"

namespace carom::playing {
namespace {

using Axis = Glides::Axis;
using ByAxis = std::array<double, 3>;
constexpr std::array axes{Axis::x, Axis::y, Axis::angle};

/// Px or degrees. A longer step is a jump, and so is one that differs from the last by more than
/// that itself and the second, as when a lift starts again from the bottom.
constexpr double longest_glide = 50;
constexpr double step_leeway = 2;
/// Ticks that may pass between two steps. A pointer may be heard from 40 times a second.
constexpr int longest_pause = 3;
/// Px or degrees from its goal within which a wall has arrived.
constexpr double arrived = 1e-6;

ByAxis places_of(const WallDef& wall) { return {wall.at.x, wall.at.y, wall.angle}; }
ByAxis speeds_of(const WallDef& wall) { return {wall.velocity.x, wall.velocity.y, wall.spin}; }

void set_speeds(Arena& arena, WallId id, const ByAxis& speeds) {
  arena.world.set_velocity(id, {speeds[Axis::x], speeds[Axis::y]});
  arena.world.set_spin(id, in_range(Property::spin, speeds[Axis::angle]));
}

void jump(Arena& arena, WallId id, Axis axis, double value) {
  if (axis == Axis::angle) return arena.world.set_angle(id, value);
  Vec2 at = arena.world.wall(id).at;
  (axis == Axis::x ? at.x : at.y) = value;
  arena.world.set_position(id, in_range(at));
  keep_inside(arena, id);
}

/// Paddles and walls with a mass have their own motion. Decoration is better drawn with no lag.
bool may_glide(const Arena& arena, WallId id) {
  const WallDef& wall = arena.world.wall(id);
  const NameId name = arena.roster.thing({.wall = id}).name;
  const auto watches = [&](const Rule& rule) {
    const Trigger& trigger = rule.trigger;
    return trigger.is_contact() && (trigger.first == name || trigger.second == name);
  };
  return !wall.paddle && !wall.mount.mass &&
         (wall.solid || !ties_at(arena, {.wall = id}).empty() ||
          std::any_of(arena.scene->rules.begin(), arena.scene->rules.end(), watches));
}

}  // namespace

double Glides::place(const Arena& arena, WallId id, Axis axis) const {
  const double own = places_of(arena.world.wall(id))[axis];
  const bool glides = id.slot < by_slot_.size() && by_slot_[id.slot].wall == id;
  return glides ? by_slot_[id.slot].ways[axis].goal.value_or(own) : own;
}

void Glides::put(Arena& arena, WallId id, Axis axis, double value) {
  if (value == place(arena, id, axis)) return;
  if (!in_tick_rule || !may_glide(arena, id)) {
    if (id.slot < by_slot_.size()) by_slot_[id.slot].ways[axis] = {};
    return jump(arena, id, axis, value);
  }
  if (id.slot >= by_slot_.size()) by_slot_.resize(id.slot + 1);
  Glide& glide = by_slot_[id.slot];
  if (glide.wall != id) glide = {id};
  glide.ways[axis].goal = value;
  glide.ways[axis].idle = 0;
}

void Glides::set_out(Arena& arena, WallId id, Axis axis, Way& way) {
  way.step = 0;
  way.idle = std::min(way.idle, longest_pause) + 1;
  const WallDef& wall = arena.world.wall(id);
  if ((way.idle > longest_pause && !way.missed) || wall.mount.mass) way.pace = 0;
  if (!way.goal) return;
  const double at = places_of(wall)[axis];
  const double goal = *way.goal;
  const auto from = [&](double start) {
    return axis == Axis::angle ? std::remainder(goal - start, 360) : goal - start;
  };
  // It stops where the rules have left it, to the last digit.
  if (way.idle > 1 || wall.mount.mass) {
    way.goal.reset();
    return jump(arena, id, axis, goal);
  }
  const double change = from(way.missed.value_or(at));
  const auto is_like = [change](double last) {
    return std::abs(change - last) <= std::abs(last) + step_leeway;
  };
  // A first step may be the only one, and must not strike. Nor may it pass the end of a travel.
  const bool goes_on =
      wall.mount.travel ||
      (way.pace != 0 && (is_like(way.pace) || (way.missed && is_like(way.change))));
  const bool put_back = from(at) * speeds_of(wall)[axis] < 0;  // as a belt is, whose face runs on
  if (!goes_on || put_back || std::abs(change) > longest_glide) {
    way = {.pace = change, .idle = 1};
    return jump(arena, id, axis, goal);
  }
  way.change = change;
  if (!way.missed) way.pace = change;
  // One that has fallen behind catches up at no more than twice its pace.
  const double most = 2 * std::max(std::abs(way.pace), std::abs(change));
  way.step = std::clamp(from(at), -most, most);
  if (from(at) != goal - at) jump(arena, id, axis, goal - from(at));  // by whole turns
}

void Glides::set_out(Arena& arena) {
  for (Glide& glide : by_slot_) {
    if (!arena.world.contains(glide.wall)) {
      glide = {};
      continue;
    }
    for (const Axis axis : axes) set_out(arena, glide.wall, axis, glide.ways[axis]);
    const auto goes_on = [](const Way& way) { return way.pace != 0 || way.goal; };
    if (std::none_of(glide.ways.begin(), glide.ways.end(), goes_on)) glide = {};
  }
  while (!by_slot_.empty() && !by_slot_.back().wall) by_slot_.pop_back();
  add_speeds(arena);
}

void Glides::arrive(Arena& arena) {
  take_off_speeds(arena);
  for (Glide& glide : by_slot_) {
    if (!arena.world.contains(glide.wall)) continue;
    const ByAxis places = places_of(arena.world.wall(glide.wall));
    for (const Axis axis : axes) {
      Way& way = glide.ways[axis];
      if (!way.goal) continue;
      *way.goal += way.own * tick_seconds;
      const double left = *way.goal - places[axis];
      way.missed = std::abs(left) > arrived ? std::exchange(way.goal, {}) : std::nullopt;
    }
  }
}

// From the last, since the world keeps its moving walls in a list by age.
void Glides::take_off_speeds(Arena& arena) const {
  for (std::size_t slot = by_slot_.size(); slot-- > 0;) {
    const auto& [wall, ways] = by_slot_[slot];
    if (arena.world.contains(wall))
      set_speeds(arena, wall, {ways[x].own, ways[y].own, ways[angle].own});
  }
}

void Glides::add_speeds(Arena& arena) {
  for (Glide& glide : by_slot_) {
    if (!arena.world.contains(glide.wall)) continue;
    ByAxis speeds = speeds_of(arena.world.wall(glide.wall));
    for (const Axis axis : axes) {
      glide.ways[axis].own = speeds[axis];
      speeds[axis] += glide.ways[axis].step * ticks_per_second;
    }
    set_speeds(arena, glide.wall, speeds);
  }
}

void Glides::hash_into(Hasher& hasher) const {
  for (const Glide& glide : by_slot_) {
    for (const auto& [goal, missed, step, pace, change, own, idle] : glide.ways)
      add_all(hasher, goal.value_or(0), missed.value_or(0), pace, change, own, idle);
  }
}

}  // namespace carom::playing
