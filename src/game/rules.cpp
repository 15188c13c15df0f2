#include "game/rules.hpp"

#include "game/actions.hpp"
#include "game/changes.hpp"
#include "game/evaluate.hpp"
#include "game/fields.hpp"
#include "game/things.hpp"

namespace carom::playing {
namespace {

Lane& lane_of(State& state, std::uint16_t rule) {
  return state.plan->looks_only[rule] != 0 ? state.looks : state.play;
}

bool has_work(State& state, const Lane& lane) {
  if (lane.work <= 0) state.meet(Limit::rule_work);
  return lane.work > 0;
}

/// An event that no contact caused.
Event plain_event(const State& state, ThingId thing = {}, std::optional<Vec2> click = {}) {
  const Vec2 at =
      state.roster.knows(thing) ? place_of(state, thing) : click.value_or(state.world.size() / 2);
  return {.first = thing, .at = at, .time = state.time(), .click = click};
}

void postpone(State& state, const Event& event, std::uint16_t rule, std::uint16_t index) {
  const Action& action = state.scene->rules[rule].actions[index];
  Lane& lane = is_for_looks(action) ? state.looks : state.play;
  if (lane.waiting.size() >= max_timers) return state.meet(Limit::timers);
  const std::int64_t wait = ticks_in(evaluate(state, event, action.after, &lane));
  Waiting waiting{state.ticks + std::max<std::int64_t>(wait, 1), rule, index, event};
  if (state.roster.knows(event.first)) waiting.event.first_at = place_of(state, event.first);
  if (state.roster.knows(event.second)) waiting.event.second_at = place_of(state, event.second);
  const auto place =
      std::partition_point(lane.waiting.begin(), lane.waiting.end(),
                           [&](const Waiting& other) { return other.due <= waiting.due; });
  lane.work -= 8 + (lane.waiting.end() - place);
  lane.waiting.insert(place, waiting);
}

/// False if the tick has no work left for it.
bool run_rule(State& state, const Event& event, std::uint16_t index) {
  Lane& lane = lane_of(state, index);
  if (!has_work(state, lane)) return false;
  lane.work -= 2;
  const Rule& rule = state.scene->rules[index];
  if (!holds(state, event, rule.condition, &lane)) return true;
  for (std::size_t i = 0; i < rule.actions.size(); ++i) {
    if (rule.actions[i].after.empty()) {
      act(state, event, rule.actions[i]);
    } else {
      postpone(state, event, index, static_cast<std::uint16_t>(i));
    }
  }
  return true;
}

void run_waiting(State& state, Lane& lane) {
  auto next = lane.waiting.begin();
  for (; next != lane.waiting.end() && next->due <= state.ticks && has_work(state, lane); ++next) {
    next->event.time = state.time();
    next->event.speed = 0;
    act(state, next->event, state.scene->rules[next->rule].actions[next->action]);
    sweep(state);
  }
  lane.waiting.erase(lane.waiting.begin(), next);
}

void name_hits(State& state) {
  state.hits.clear();
  for (const Hit& hit : state.world.hits()) {
    const Thing& first = state.roster.thing({.ball = hit.ball});
    const Thing& second = state.roster.thing({hit.other, hit.wall});
    state.hits.push_back({hit, first.name, second.name, first.number, second.number});
  }
}

/// An earlier event of this tick may have removed a thing, or turned it into something else.
bool is_still(const State& state, ThingId id, NameId name) {
  return state.roster.is_living(id) && state.roster.thing(id).name == name;
}

void run_contact(State& state, const NamedHit& named) {
  const auto& rules =
      state.plan->names[std::min(named.first_name, named.second_name)].contact_rules;
  if (rules.empty()) return;
  const Hit& hit = named.hit;
  const ThingId ball{.ball = hit.ball};
  const ThingId other{hit.other, hit.wall};
  if (!is_still(state, ball, named.first_name) || !is_still(state, other, named.second_name))
    return;

  const auto kind = hit.kind == Hit::Kind::escape ? Trigger::Kind::escapes : Trigger::Kind::hits;
  const double tick_began = static_cast<double>(state.ticks - 1) / ticks_per_second;
  Event event{.at = hit.at, .time = tick_began + hit.time, .speed = hit.speed};
  for (const std::uint16_t index : rules) {
    const Trigger& trigger = state.scene->rules[index].trigger;
    const bool as_named = trigger.first == named.first_name && trigger.second == named.second_name;
    const bool swapped = trigger.first == named.second_name && trigger.second == named.first_name;
    if (trigger.kind != kind || (!as_named && !swapped)) continue;
    event.first = as_named ? ball : other;
    event.second = as_named ? other : ball;
    run_rule(state, event, index);
  }
  sweep(state);
}

/// Fires for each thing, or for the game, of which a comparison holds now and did not before.
void watch(State& state, std::uint16_t index) {
  const Trigger& trigger = state.scene->rules[index].trigger;
  Lane& lane = lane_of(state, index);
  if (!has_work(state, lane)) return;
  std::vector<std::uint64_t>& before = state.holding[index];
  std::vector<std::uint64_t>& now = state.serials;
  now.clear();
  auto earlier = before.begin();
  Event event;
  const auto test = [&](ThingId id, std::uint64_t serial) {
    while (earlier != before.end() && *earlier < serial) ++earlier;
    const bool held = earlier != before.end() && *earlier == serial;
    event.first = event.acted_on = id;
    if (!holds(state, event, trigger.comparison, &lane)) return;
    now.push_back(serial);
    if (!held) state.firings.push_back({.rule = index, .thing = id});
  };
  if (trigger.each) {
    state.roster.each(trigger.first, [&](ThingId id) { test(id, state.roster.record(id).serial); });
  } else {
    test({}, 0);
  }
  before = now;
}

/// How many whole periods end within the last tick.
std::uint32_t periods_ended(std::int64_t ticks, double seconds) {
  const double period = std::max(seconds, 1e-9) * ticks_per_second;
  // The slack lets a period such as 0.1, which binary rounds up, end on its own tick.
  const auto ended = [&](std::int64_t count) {
    return std::floor(static_cast<double>(count) / period * (1 + 1e-14));
  };
  return static_cast<std::uint32_t>(ended(ticks) - ended(ticks - 1));
}

/// Done before any action, so that actions raise no events in their own tick.
void gather_firings(State& state) {
  state.firings.clear();
  for (const std::uint16_t index : state.plan->other_rules) {
    const Trigger& trigger = state.scene->rules[index].trigger;
    if (trigger.kind == Trigger::Kind::becomes) {
      watch(state, index);
    } else if (trigger.kind == Trigger::Kind::every) {
      const std::uint32_t times = periods_ended(state.ticks, trigger.seconds);
      if (times > 0) state.firings.push_back({.rule = index, .times = times});
    } else {
      for (const Input& press : state.presses) {
        if (press.kind == Input::Kind::click && trigger.kind == Trigger::Kind::click) {
          state.firings.push_back({.rule = index, .click = press.at});
        } else if (press.kind == Input::Kind::press && trigger.kind == Trigger::Kind::key &&
                   press.key == trigger.key) {
          state.firings.push_back({.rule = index});
        }
      }
    }
  }
  state.presses.clear();
}

/// They are all of one instant, so a thing that one of them removes is still there for the next.
void run_firings(State& state) {
  std::erase_if(state.firings, [&](const Firing& firing) {
    const Trigger& trigger = state.scene->rules[firing.rule].trigger;
    return trigger.each && !is_still(state, firing.thing, trigger.first);
  });
  for (const Firing& firing : state.firings) {
    const Event event = plain_event(state, firing.thing, firing.click);
    std::uint32_t left = firing.times;
    while (left > 0 && run_rule(state, event, firing.rule)) --left;
  }
  sweep(state);
}

}  // namespace

void refill_work(State& state) {
  state.play.work = base_work + work_per_thing * static_cast<std::int64_t>(state.roster.total());
  state.looks.work = state.play.work;
  state.covered.reset();
}

void run_rules(State& state) {
  state.cues.clear();
  name_hits(state);
  refill_work(state);
  wear_off(state, state.play);
  wear_off(state, state.looks);
  gather_firings(state);
  if (state.ticks == 1) {
    for (const std::uint16_t index : state.plan->start_rules)
      run_rule(state, plain_event(state), index);
    sweep(state);
  }
  for (const NamedHit& hit : state.hits) run_contact(state, hit);
  run_waiting(state, state.play);
  run_waiting(state, state.looks);
  run_firings(state);
}

}  // namespace carom::playing
