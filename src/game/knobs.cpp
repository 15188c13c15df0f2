#include "game/knobs.hpp"

#include "base/lists.hpp"
#include "game/draft.hpp"
#include "game/fields.hpp"
#include "game/placement.hpp"
#include "game/things.hpp"
#include "game/ties.hpp"

namespace carom::playing {
namespace {

const Declaration* first_declaration(const Arena& arena, NameId name) {
  const int index = arena.plan->names[name].declaration;
  return index < 0 ? nullptr : &arena.scene->declarations[static_cast<std::size_t>(index)];
}

/// What its declaration's steps have added to a thing's field.
double step_of(const Arena& arena, ThingId id, Field field, Random& random) {
  const Record& record = arena.roster.record(id);
  return record.edge ? 0 : stepped(arena.declaration_of(id), field, record.index, random);
}

/// A colour of the group, or the middle of its values.
KnobValue sample(const Arena& arena, const Knob& knob) {
  const ThingId oldest = arena.roster.oldest(knob.name);
  if (knob.kind == Knob::Kind::color) {
    return arena.roster.knows(oldest) ? arena.roster.thing(oldest).color : Color{};
  }
  Range seen{max_number, -max_number};
  Random spare(0);
  const auto see = [&](ThingId id) {
    const double value = read(arena, id, knob.field) - step_of(arena, id, knob.field, spare);
    seen = {std::min(seen.low, value), std::max(seen.high, value)};
  };
  arena.roster.each(knob.name, see, 1000);
  const double middle = (seen.low + seen.high) / 2;
  // A heading is read from 0 to 360, but a knob may count it from below 0.
  const bool wraps = knob.field.property == Property::heading && middle > knob.range.high;
  return wraps ? middle - 360 : middle;
}

KnobValue starting_value(const Arena& arena, const Knob& knob) {
  const Declaration* declaration = first_declaration(arena, knob.name);
  if (knob.kind == Knob::Kind::words) {
    if (declaration == nullptr) return std::vector<std::string>();
    return mapped(declaration->labels,
                  [](const Text& text) { return text.fixed_words(Language::en); });
  }
  if (arena.roster.count(knob.name) > 0 || declaration == nullptr) return sample(arena, knob);
  // A group that starts empty: look at one made in a game of its own.
  Arena trial(arena.scene, arena.plan, {.window = arena.world.size(), .threads = 1});
  trial.loading = false;
  if (declaration->kind == ThingKind::tie) {
    const ThingId top{.wall = trial.world.edge(Side::top)};
    tie_to_point(trial, knob.name, {&top, 1}, {0, 100});
  } else {
    spawn(trial, knob.name, 1, arena.world.size() / 2);
  }
  return sample(trial, knob);
}

void keep_oldest(Arena& arena, NameId name, std::size_t count) {
  const std::vector<ThingId> all = arena.roster.all(name);
  for (std::size_t i = count; i < all.size(); ++i) remove(arena, all[i]);
}

/// Lets what a person asks for go past what rules may add.
void allow(Arena& arena, std::size_t more) {
  const std::size_t wanted = std::min<std::size_t>(arena.world.ball_count() + more, max_balls);
  arena.ball_allowance = std::max(arena.ball_allowance, wanted);
  arena.play.work += 64 * static_cast<std::int64_t>(more);
}

void set_count(Arena& arena, NameId name, double value) {
  const auto count = static_cast<std::size_t>(std::clamp(std::round(value), 0.0, 1.0 * max_balls));
  const std::size_t now = arena.roster.count(name);
  const int declaration = arena.plan->names[name].declaration;
  if (declaration < 0) return;
  keep_oldest(arena, name, count);
  // New things take up the steps and cells where the last one left off.
  arena.turns[static_cast<std::size_t>(declaration)] =
      static_cast<std::uint32_t>(std::min(now, count));
  if (count <= now) return;
  allow(arena, count - now);
  extend(arena, name, count - now);
  retie(arena, name);
}

void set_labels(Arena& arena, NameId name, std::size_t count) {
  const Declaration* declaration = first_declaration(arena, name);
  if (declaration == nullptr) return;
  const Range declared = declaration->placement.count[0];
  const bool one_each = declared.high == static_cast<double>(declaration->labels.size());
  if (!one_each) count = arena.roster.count(name);
  keep_oldest(arena, name, 0);
  arena.roster.restart_numbers(name);

  allow(arena, count);
  lay_again(arena, name, count);
  retie(arena, name);
}

void set_field(Arena& arena, Changes& changes, const Knob& knob, double value) {
  Random& random = arena.budget(spec_of(knob.field.property).is(use::looks)).random;
  for (const ThingId id : arena.roster.all(knob.name)) {
    const double step = step_of(arena, id, knob.field, random);
    changes.apply(arena, {id, knob.field}, {.value = value + step});
  }
}

/// What a knob turns, unless that is a field of a group.
Quantity quantity_of(const World& world, const Knob& knob) {
  if (knob.target == Knob::Target::variable) return {.variable = knob.variable};
  if (knob.target == Knob::Target::world) return {.field = knob.field};
  return {{.wall = world.edge(static_cast<Side>(knob.name))}, knob.field};
}

}  // namespace

void read_knobs(Arena& arena) {
  arena.knobs = mapped(arena.scene->knobs, [&](const Knob& knob) {
    return KnobState{knob.target == Knob::Target::field ? starting_value(arena, knob) : 0.0};
  });
}

KnobValue knob_value(const Arena& arena, std::size_t index) {
  const Knob& knob = arena.scene->knobs.at(index);
  if (knob.target != Knob::Target::field) return value_of(arena, quantity_of(arena.world, knob));
  if (knob.field.property != Property::count) return arena.knobs[index].value;
  return static_cast<double>(arena.roster.count(knob.name));
}

void turn_knob(Arena& arena, Changes& changes, Result& result, std::size_t index, KnobValue value) {
  arena.refill_work();
  if (index >= arena.knobs.size() || value.index() != arena.knobs[index].value.index()) return;
  const Knob& knob = arena.scene->knobs[index];
  if (auto* number = std::get_if<double>(&value)) {
    if (!std::isfinite(*number)) return;
    const bool is_choice = knob.kind == Knob::Kind::choice;
    const Range range = is_choice ? Range{1, static_cast<double>(knob.choices.size())} : knob.range;
    if (knob.whole || is_choice) *number = std::round(*number);
    *number = std::max(range.low, std::min(*number, range.high));
    arena.knobs[index] = {value, true};
    if (knob.target != Knob::Target::field) {
      return changes.apply(arena, quantity_of(arena.world, knob), {.value = *number});
    }
    if (knob.field.property == Property::count) return set_count(arena, knob.name, *number);
    set_field(arena, changes, knob, *number);
  } else if (const auto* color = std::get_if<Color>(&value)) {
    arena.knobs[index] = {value, true};
    set_field(arena, changes, knob, to_number(*color));
  } else if (const std::size_t count = std::get<std::vector<std::string>>(value).size()) {
    arena.knobs[index] = {std::move(value), true};
    result.ranked.clear();
    result.ranking.clear();
    set_labels(arena, knob.name, count);
  }
}

}  // namespace carom::playing
