#include "game/knobs.hpp"

#include "game/changes.hpp"
#include "game/draft.hpp"
#include "game/evaluate.hpp"
#include "game/fields.hpp"
#include "game/placement.hpp"
#include "game/things.hpp"

namespace carom::playing {
namespace {

const Declaration* first_declaration(const State& state, NameId name) {
  const int index = state.plan->names[name].declaration;
  return index < 0 ? nullptr : &state.scene->declarations[static_cast<std::size_t>(index)];
}

std::vector<ThingId> members(const State& state, NameId name) {
  std::vector<ThingId> all;
  state.roster.each(name, [&](ThingId id) { all.push_back(id); });
  return all;
}

/// What its declaration's steps have added to a thing's field.
double step_of(const State& state, ThingId id, Field field, Random& random) {
  const Record& record = state.roster.record(id);
  return record.edge ? 0 : stepped(state.declaration_of(id), field, record.index, random);
}

/// A colour of the group, or the middle of its values.
KnobValue sample(const State& state, const Knob& knob) {
  const ThingId oldest = state.roster.oldest(knob.name);
  if (knob.kind == Knob::Kind::color) {
    return state.roster.knows(oldest) ? state.roster.thing(oldest).color : Color{};
  }
  Range seen{max_number, -max_number};
  Random spare(0);
  const auto see = [&](ThingId id) {
    const double value = read(state, id, knob.field) - step_of(state, id, knob.field, spare);
    seen = {std::min(seen.low, value), std::max(seen.high, value)};
  };
  state.roster.each(knob.name, see, 1000);
  const double middle = (seen.low + seen.high) / 2;
  // A heading is read from 0 to 360, but a knob may count it from below 0.
  const bool wraps = knob.field.property == Property::heading && middle > knob.range.high;
  return wraps ? middle - 360 : middle;
}

KnobValue starting_value(const State& state, const Knob& knob) {
  const Declaration* declaration = first_declaration(state, knob.name);
  if (knob.kind == Knob::Kind::words) {
    std::vector<std::string> labels;
    if (declaration == nullptr) return labels;
    labels.reserve(declaration->labels.size());
    for (const Text& text : declaration->labels)
      labels.push_back(words(state, {}, text, Language::en));
    return labels;
  }
  if (state.roster.count(knob.name) > 0 || declaration == nullptr) return sample(state, knob);
  // A group that starts empty: look at one made in a game of its own.
  State trial(state.scene, state.plan, {.window = state.world.size(), .threads = 1});
  trial.loading = false;
  spawn(trial, knob.name, 1, state.world.size() / 2);
  return sample(trial, knob);
}

void keep_oldest(State& state, NameId name, std::size_t count) {
  const std::vector<ThingId> all = members(state, name);
  for (std::size_t i = count; i < all.size(); ++i) remove(state, all[i]);
}

/// Lets what a person asks for go past what rules may add.
void allow(State& state, std::size_t more) {
  const std::size_t wanted = std::min<std::size_t>(state.world.ball_count() + more, max_balls);
  state.ball_allowance = std::max(state.ball_allowance, wanted);
  state.play.work += 64 * static_cast<std::int64_t>(more);
}

void set_count(State& state, NameId name, double value) {
  const auto count = static_cast<std::size_t>(std::clamp(std::round(value), 0.0, 1.0 * max_balls));
  const std::size_t now = state.roster.count(name);
  const int declaration = state.plan->names[name].declaration;
  if (declaration < 0) return;
  keep_oldest(state, name, count);
  // New things take up the steps and cells where the last one left off.
  state.turns[static_cast<std::size_t>(declaration)] =
      static_cast<std::uint32_t>(std::min(now, count));
  if (count <= now) return;
  allow(state, count - now);
  extend(state, name, count - now);
}

void set_labels(State& state, NameId name, std::size_t count) {
  const Declaration* declaration = first_declaration(state, name);
  if (declaration == nullptr) return;
  const Range declared = declaration->placement.count[0];
  const bool one_each = declared.high == static_cast<double>(declaration->labels.size());
  if (!one_each) count = state.roster.count(name);
  keep_oldest(state, name, 0);
  state.roster.restart_numbers(name);
  state.ranked.clear();
  state.ranking.clear();
  allow(state, count);
  lay_again(state, name, count);
}

void set_field(State& state, const Knob& knob, double value) {
  const Property property = knob.field.property;
  Lane& lane = property == Property::color || property == Property::glow ? state.looks : state.play;
  for (const ThingId id : members(state, knob.name)) {
    const double step = step_of(state, id, knob.field, lane.random);
    change(state, lane, field_of(id, knob.field), {.value = value + step});
  }
}

void set_number(State& state, const Knob& knob, double value) {
  switch (knob.target) {
    case Knob::Target::variable:
      return change(state, state.play, {.variable = knob.variable}, {.value = value});
    case Knob::Target::gravity:
      return change(state, state.play, {.kind = Quantity::Kind::gravity}, {.value = value});
    case Knob::Target::trail:
      state.trail = value;
      return;
    case Knob::Target::edge_bounce: {
      const ThingId edge{.wall = state.world.edge(static_cast<Side>(knob.name))};
      return change(state, state.play, field_of(edge, {Property::bounce}), {.value = value});
    }
    case Knob::Target::field:
      if (knob.field.property == Property::count) return set_count(state, knob.name, value);
      return set_field(state, knob, value);
  }
}

}  // namespace

void read_knobs(State& state) {
  std::vector<KnobState> knobs;
  knobs.reserve(state.scene->knobs.size());
  for (const Knob& knob : state.scene->knobs) {
    knobs.push_back({knob.target == Knob::Target::field ? starting_value(state, knob) : 0.0});
  }
  state.knobs = std::move(knobs);
}

KnobValue knob_value(const State& state, std::size_t index) {
  const Knob& knob = state.scene->knobs.at(index);
  switch (knob.target) {
    case Knob::Target::variable:
      return state.variables[knob.variable];
    case Knob::Target::gravity:
      return state.world.gravity();
    case Knob::Target::trail:
      return state.trail;
    case Knob::Target::edge_bounce:
      return state.edge_bounces.at(knob.name);
    case Knob::Target::field:
      break;
  }
  if (knob.field.property != Property::count) return state.knobs[index].value;
  return static_cast<double>(state.roster.count(knob.name));
}

void turn_knob(State& state, std::size_t index, KnobValue value) {
  if (index >= state.knobs.size() || value.index() != state.knobs[index].value.index()) return;
  const Knob& knob = state.scene->knobs[index];
  if (auto* number = std::get_if<double>(&value)) {
    if (!std::isfinite(*number)) return;
    const bool is_choice = knob.kind == Knob::Kind::choice;
    const Range range = is_choice ? Range{1, static_cast<double>(knob.choices.size())} : knob.range;
    if (knob.whole || is_choice) *number = std::round(*number);
    *number = std::max(range.low, std::min(*number, range.high));
    state.knobs[index] = {value, true};
    set_number(state, knob, *number);
  } else if (const auto* color = std::get_if<Color>(&value)) {
    state.knobs[index] = {value, true};
    set_field(state, knob, to_number(*color));
  } else if (const std::size_t count = std::get<std::vector<std::string>>(value).size()) {
    state.knobs[index] = {std::move(value), true};
    set_labels(state, knob.name, count);
  }
}

}  // namespace carom::playing
