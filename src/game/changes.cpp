#include "game/changes.hpp"

#include "game/fields.hpp"

namespace carom::playing {
namespace {

/// Orders effects by their things' creation, so that they wear off in one order everywhere.
std::uint64_t key_of(const State& state, const Quantity& quantity) {
  if (quantity.kind == Quantity::Kind::gravity) return 0;
  if (quantity.kind == Quantity::Kind::variable) return 1 + quantity.variable;
  const Field field = quantity.field;
  const std::uint64_t own = field.property == Property::variable ? field.variable : 0;
  return (state.roster.record(quantity.thing).serial << 16U) +
         static_cast<std::uint64_t>(field.property) + own;
}

double get(const State& state, const Quantity& quantity) {
  if (quantity.kind == Quantity::Kind::variable) return state.variables[quantity.variable];
  if (quantity.kind == Quantity::Kind::gravity) return state.world.gravity();
  return read(state, quantity.thing, quantity.field);
}

void put(State& state, const Quantity& quantity, double value) {
  if (quantity.kind == Quantity::Kind::gravity) {
    state.world.set_gravity(std::clamp(value, -max_speed, max_speed));
    return;
  }
  const bool is_variable = quantity.kind == Quantity::Kind::variable;
  if (is_variable || quantity.field.property == Property::variable) {
    if (std::abs(value) == max_number) state.meet(Limit::number);
  }
  if (is_variable) {
    state.variables[quantity.variable] = value;
  } else {
    write(state, quantity.thing, quantity.field, value);
  }
}

double changed(double value, const Change& how) {
  switch (how.op) {
    case Action::Op::assign:
      value = how.value;
      break;
    case Action::Op::add:
      value += how.value;
      break;
    case Action::Op::subtract:
      value -= how.value;
      break;
    case Action::Op::multiply:
      value *= how.value;
      break;
    case Action::Op::divide:
      value = how.value == 0 ? 0 : value / how.value;
      break;
  }
  if (how.up_to) value = std::min(value, *how.up_to);
  if (how.down_to) value = std::max(value, *how.down_to);
  return std::clamp(value, -max_number, max_number) + 0.0;  // + 0.0 turns -0 into 0
}

bool moves_by_itself(const Quantity& quantity) {
  if (quantity.kind != Quantity::Kind::field) return false;
  const Property property = quantity.field.property;
  return property <= Property::heading || property == Property::angle ||
         property == Property::spin || property == Property::delay;
}

bool is_ball_speed(const Quantity& quantity) {
  return quantity.thing.ball && quantity.field.property == Property::speed;
}

/// Carries what motion has done since the last change over to the effect's base.
void catch_up(const State& state, Lane& lane, Effect& effect) {
  if (!moves_by_itself(effect.quantity)) return;
  const double now = get(state, effect.quantity);
  if (now == effect.written) return;
  lane.work -= static_cast<std::int64_t>(effect.changes.size());
  bool scaled = std::abs(effect.written) > 1e-9;
  for (const Change& how : effect.changes) {
    if (how.op == Action::Op::assign) return;
    scaled &= how.op == Action::Op::multiply || how.op == Action::Op::divide;
  }
  const double base =
      scaled ? effect.base * (now / effect.written) : effect.base + now - effect.written;
  effect.base = std::clamp(base, -max_number, max_number);
}

/// Takes the changes that are over out of an effect, and sets what the others leave.
void rebuild(State& state, Lane& lane, Effect& effect) {
  catch_up(state, lane, effect);
  lane.changes -=
      std::erase_if(effect.changes, [&](const Change& how) { return how.ends <= state.ticks; });
  double value = effect.base;
  for (const Change& how : effect.changes) value = changed(value, how);
  if (is_ball_speed(effect.quantity) && get(state, effect.quantity) == 0) {
    state.world.set_velocity(effect.quantity.thing.ball, effect.course);
  }
  put(state, effect.quantity, value);
  effect.written = get(state, effect.quantity);
}

}  // namespace

void change(State& state, Lane& lane, const Quantity& quantity, const Change& how) {
  if (quantity.kind == Quantity::Kind::field && !state.roster.knows(quantity.thing)) return;
  const bool timed = how.ends != never;
  if (timed && lane.changes >= max_timers) return state.meet(Limit::timers);
  if (!timed && how.op == Action::Op::assign) end_changes(lane, state, quantity);

  const double now = get(state, quantity);
  const std::uint64_t key = key_of(state, quantity);
  auto found = lane.effects.find(key);
  if (found == lane.effects.end()) {
    if (!timed) return put(state, quantity, changed(now, how));
    const Vec2 course =
        is_ball_speed(quantity) ? state.world.ball(quantity.thing.ball).velocity : Vec2{};
    found = lane.effects.emplace(key, Effect{quantity, now, now, course}).first;
  }
  Effect& effect = found->second;
  catch_up(state, lane, effect);
  if (timed) {
    effect.changes.push_back(how);
    ++lane.changes;
    lane.next_end = std::min(lane.next_end, how.ends);
    lane.work -= 16;
  } else {
    effect.base = changed(effect.base, how);
  }
  put(state, quantity, changed(now, how));
  effect.written = get(state, quantity);
}

void end_changes(Lane& lane, const State& state, const Quantity& quantity) {
  const auto found = lane.effects.find(key_of(state, quantity));
  if (found == lane.effects.end()) return;
  lane.changes -= found->second.changes.size();
  lane.effects.erase(found);
}

void wear_off(State& state, Lane& lane) {
  if (state.ticks < lane.next_end) return;
  lane.next_end = never;
  for (auto entry = lane.effects.begin(); entry != lane.effects.end();) {
    Effect& effect = entry->second;
    auto& changes = effect.changes;
    const auto is_over = [&](const Change& how) { return how.ends <= state.ticks; };
    if (effect.quantity.kind == Quantity::Kind::field &&
        !state.roster.knows(effect.quantity.thing)) {
      lane.changes -= changes.size();
      changes.clear();
    } else if (std::any_of(changes.begin(), changes.end(), is_over)) {
      rebuild(state, lane, effect);
    }
    for (const Change& how : changes) lane.next_end = std::min(lane.next_end, how.ends);
    entry = changes.empty() ? lane.effects.erase(entry) : std::next(entry);
  }
}

}  // namespace carom::playing
