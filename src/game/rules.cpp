#include "game/rules.hpp"

#include "game/actions.hpp"
#include "game/evaluate.hpp"
#include "game/fields.hpp"
#include "game/things.hpp"

namespace carom::playing {
namespace {

Budget& budget_of(Arena& arena, std::uint16_t rule) {
  return arena.budget(arena.plan->looks_only[rule] != 0);
}

bool has_work(Arena& arena, const Budget& budget) {
  if (budget.work <= 0) arena.meet(Limit::rule_work);
  return budget.work > 0;
}

/// An event that no contact caused.
Event plain_event(const Arena& arena, ThingId thing = {}, std::optional<Vec2> click = {}) {
  const Vec2 at =
      arena.roster.knows(thing) ? place_of(arena, thing) : click.value_or(arena.world.size() / 2);
  return {.first = thing, .at = at, .time = arena.time(), .click = click};
}

void postpone(Arena& arena, const Controls& controls, Agenda& agenda, const Event& event,
              std::uint16_t rule, std::uint16_t index) {
  const Action& action = arena.scene->rules[rule].actions[index];
  Budget& budget = arena.budget(is_for_looks(action));
  WaitingLine& line = agenda.waiting.at(is_for_looks(action) ? 1 : 0);
  if (line.pending().size() >= max_timers) return arena.meet(Limit::timers);
  const std::int64_t wait = ticks_in(evaluate({arena, controls}, event, action.after, &budget));
  Waiting waiting{arena.ticks + std::max<std::int64_t>(wait, 1), rule, index, event};
  if (arena.roster.knows(event.first)) waiting.event.first_at = place_of(arena, event.first);
  if (arena.roster.knows(event.second)) waiting.event.second_at = place_of(arena, event.second);
  if (arena.roster.knows(event.member)) waiting.event.member_at = place_of(arena, event.member);
  budget.work -= static_cast<std::int64_t>(event.made.size());
  auto place = line.all.end();
  while (place != line.all.begin() && std::prev(place)->due > waiting.due) --place;
  budget.work -= 8 + (line.all.end() - place);
  line.all.insert(place, std::move(waiting));
}

constexpr std::int64_t work_of_run = 2;  // of a rule, beside its conditions and actions

/// False if the tick has no work left for it.
bool run_once(State& state, Event& event, std::uint16_t index) {
  Budget& budget = budget_of(state.arena, index);
  if (!has_work(state.arena, budget)) return false;
  budget.work -= work_of_run;
  const Rule& rule = state.arena.scene->rules[index];
  event.acted_on = {};
  event.made.clear();
  if (!holds(state.facts(), event, rule.condition, &budget)) return true;
  for (std::size_t i = 0; i < rule.actions.size(); ++i) {
    if (rule.actions[i].after.empty()) {
      act(state, event, rule.actions[i]);
      event.acted_on = {};
      continue;
    }
    postpone(state.arena, state.controls, state.agenda, event, index,
             static_cast<std::uint16_t>(i));
    if (rule.actions[i].kind == Action::Kind::spawn) event.made.clear();
  }
  return true;
}

/// `departures` are the roster's, as the member was listed.
bool is_still_in(const Roster& roster, const Roster::Member& member, NameId name,
                 std::uint64_t departures) {
  if (!member.present || roster.departures() == departures) return member.present;
  const ThingId id = roster.id_of(member);
  return roster.serial(id) == member.serial && roster.is_member(id, name);
}

/// Charges for the members at the front of `batch` that fail the rule's `if`, as `run_once` would,
/// and returns how many there are.
std::size_t pass_over(State& state, const Event& event, std::uint16_t index, NameId name,
                      Batch batch, std::uint64_t departures) {
  const Rule& rule = state.arena.scene->rules[index];
  Budget& budget = budget_of(state.arena, index);
  std::array<std::int64_t, batch_size> spent{};
  std::uint64_t passing = first_bits(batch.size());
  for (const Comparison& comparison : rule.condition) {
    const std::int64_t steps = batch_steps(comparison);
    if (steps == 0 || passing == 0) break;
    for (std::size_t i = 0; i < batch.size(); ++i) spent[i] += has_bit(passing, i) ? steps : 0;
    passing &= holds_of(state.facts(), event, comparison, {Subject::Scope::member}, batch);
  }
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (!is_still_in(state.arena.roster, batch[i], name, departures)) continue;
    if (has_bit(passing, i) || budget.work <= 0) return i;
    budget.work -= work_of_run + spent[i];
  }
  return batch.size();
}

/// Runs a rule for each member of a name; those that it makes are left for its next time.
bool run_each(State& state, Event& event, std::uint16_t index, NameId name) {
  constexpr std::size_t few = 8;  // members, for which a batch is no quicker
  Arena& arena = state.arena;
  const Roster& roster = arena.roster;
  if (!has_work(arena, budget_of(arena, index))) return false;
  std::vector<Roster::Member>& members = state.agenda.members;
  members.assign(roster.listed(name).begin(), roster.listed(name).end());
  budget_of(arena, index).work -= 1 + static_cast<std::int64_t>(roster.count(name));
  const std::uint64_t departures = roster.departures();
  // Actions spoil the rest of a batch, so batches are only as long as the runs that fail.
  std::size_t length = batch_size;
  std::size_t singly = 0;  // members to take before the next batch
  for (std::size_t next = 0; next < members.size();) {
    if (singly > 0) {
      --singly;
      if (const Roster::Member& member = members[next++];
          is_still_in(roster, member, name, departures)) {
        event.member = roster.id_of(member);
        if (event.second == ThingId{}) event.at = place_of(arena, event.member);
        if (!run_once(state, event, index)) return false;
      }
      continue;
    }
    const Batch batch = batch_at(members, next, length);
    event.made.clear();
    const std::size_t failed = pass_over(state, event, index, name, batch, departures);
    next += failed;
    length = std::min(2 * failed + few, batch_size);
    if (failed < batch.size()) singly = failed < few / 2 ? 4 * few : 1;
  }
  return true;
}

bool run_rule(State& state, Event event, std::uint16_t index) {
  const std::optional<NameId> each = state.arena.scene->rules[index].each;
  return each ? run_each(state, event, index, *each) : run_once(state, event, index);
}

void run_waiting(State& state, WaitingLine& line, const Budget& budget) {
  Arena& arena = state.arena;
  std::vector<Waiting>& queue = line.all;
  auto next = queue.begin() + static_cast<std::ptrdiff_t>(line.done);
  for (; next != queue.end() && next->due <= arena.ticks && has_work(arena, budget); ++next) {
    next->event.time = arena.time();
    next->event.speed = 0;
    const Action& action = arena.scene->rules[next->rule].actions[next->action];
    std::vector<ThingId>& made_late = state.agenda.made_late[next->rule];
    if (next->event.made.empty()) next->event.made = made_late;
    act(state, next->event, action);
    if (action.kind == Action::Kind::spawn) made_late = next->event.made;
    sweep(arena);
  }
  line.done = static_cast<std::size_t>(next - queue.begin());
  if (4 * line.done <= queue.size()) return;
  queue.erase(queue.begin(), next);
  line.done = 0;
}

void name_hits(const Arena& arena, std::vector<NamedHit>& hits) {
  hits.clear();
  for (const Hit& hit : arena.world.hits()) {
    const Thing& first = arena.roster.thing({.ball = hit.ball});
    const Thing& second = arena.roster.thing({hit.other, hit.wall});
    hits.push_back({hit, first.name, second.name, first.number, second.number});
  }
}

Trigger::Kind trigger_for(Hit::Kind hit) {
  if (hit == Hit::Kind::escape) return Trigger::Kind::escapes;
  return hit == Hit::Kind::touch ? Trigger::Kind::touches : Trigger::Kind::hits;
}

/// `departures` are the roster's, as the hit was named.
void run_contact(State& state, const NamedHit& named, std::uint64_t departures) {
  Arena& arena = state.arena;
  const auto& rules =
      arena.plan->names[std::min(named.first_name, named.second_name)].contact_rules;
  if (rules.empty()) return;
  const Hit& hit = named.hit;
  const ThingId ball{.ball = hit.ball};
  const ThingId other{hit.other, hit.wall};
  // Among thousands of balls each look costs a trip to memory.
  const bool may_have_left = hit.wall || arena.roster.departures() != departures;
  if (may_have_left && (!arena.roster.is_member(ball, named.first_name) ||
                        !arena.roster.is_member(other, named.second_name)))
    return;

  const Trigger::Kind kind = trigger_for(hit.kind);
  const double tick_began = static_cast<double>(arena.ticks - 1) / ticks_per_second;
  Event event{.at = hit.at, .time = tick_began + hit.time, .speed = hit.speed};
  for (const std::uint16_t index : rules) {
    const Trigger& trigger = arena.scene->rules[index].trigger;
    const bool as_named = trigger.first == named.first_name && trigger.second == named.second_name;
    const bool swapped = trigger.first == named.second_name && trigger.second == named.first_name;
    if (trigger.kind != kind || (!as_named && !swapped)) continue;
    event.first = as_named ? ball : other;
    event.second = as_named ? other : ball;
    run_rule(state, event, index);
  }
  sweep(arena);
}

/// Fires for each thing, or for the game, of which a comparison holds now and did not before.
void watch(Arena& arena, const Controls& controls, Agenda& agenda, std::uint16_t index) {
  const Trigger& trigger = arena.scene->rules[index].trigger;
  Budget& budget = budget_of(arena, index);
  if (!has_work(arena, budget)) return;
  std::vector<std::uint64_t>& before = agenda.holding[index];
  std::vector<std::uint64_t>& now = agenda.serials;
  now.clear();
  auto earlier = before.begin();
  Event event;
  const auto holds_now = [&](ThingId id) {
    event.first = event.acted_on = id;
    return holds({arena, controls}, event, trigger.comparison, &budget);
  };
  const auto note = [&](ThingId id, std::uint64_t serial) {
    while (earlier != before.end() && *earlier < serial) ++earlier;
    now.push_back(serial);
    if (earlier == before.end() || *earlier != serial)
      agenda.firings.push_back({.rule = index, .thing = id});
  };
  if (!trigger.each) {
    if (holds_now({})) note({}, 0);
  } else if (const std::int64_t steps = batch_steps(trigger.comparison); steps == 0) {
    arena.roster.each(trigger.first, [&](ThingId id) {
      if (holds_now(id)) note(id, arena.roster.record(id).serial);
    });
  } else {
    budget.work -= steps * static_cast<std::int64_t>(arena.roster.count(trigger.first));
    const Batch members = arena.roster.listed(trigger.first);
    for (std::size_t first = 0; first < members.size(); first += batch_size) {
      std::uint64_t bits =
          holds_of({arena, controls}, event, trigger.comparison,
                   {Subject::Scope::first, trigger.first}, batch_at(members, first));
      for (std::size_t i = first; bits != 0; ++i, bits >>= 1U) {
        if (has_bit(bits, 0) && members[i].present)
          note(arena.roster.id_of(members[i]), members[i].serial);
      }
    }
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

Trigger::Kind trigger_for(Input::Kind input) {
  if (input == Input::Kind::press) return Trigger::Kind::key;
  if (input == Input::Kind::release) return Trigger::Kind::release;
  return input == Input::Kind::click ? Trigger::Kind::click : Trigger::Kind::lift;
}

/// Done before any action, so that actions raise no events in their own tick.
void gather_firings(Arena& arena, Controls& controls, Agenda& agenda) {
  agenda.firings.clear();
  agenda.holding.resize(arena.scene->rules.size());
  agenda.made_late.resize(arena.scene->rules.size());
  for (const std::uint16_t index : arena.plan->other_rules) {
    const Trigger& trigger = arena.scene->rules[index].trigger;
    if (trigger.kind == Trigger::Kind::becomes) {
      watch(arena, controls, agenda, index);
    } else if (trigger.kind == Trigger::Kind::every) {
      const std::uint32_t times = periods_ended(arena.ticks, trigger.seconds);
      if (times > 0) agenda.firings.push_back({.rule = index, .times = times});
    } else if (trigger.kind == Trigger::Kind::breaks) {
      for (const TieId id : arena.ties.broken) {
        if (arena.roster.thing({.tie = id}).name == trigger.first)
          agenda.firings.push_back({.rule = index, .thing = {.tie = id}});
      }
    } else if (trigger.kind == Trigger::Kind::point) {
      if (controls.pointed) agenda.firings.push_back({.rule = index});
    } else {
      for (const Input& press : controls.presses) {
        if (trigger.kind != trigger_for(press.kind)) continue;
        if (trigger.kind == Trigger::Kind::click || trigger.kind == Trigger::Kind::lift) {
          agenda.firings.push_back({.rule = index, .click = press.at});
        } else if (press.key == trigger.key) {
          agenda.firings.push_back({.rule = index});
        }
      }
    }
  }
  controls.presses.clear();
  controls.pointed = false;
}

/// They are all of one instant, so a thing that one of them removes is still there for the next.
void run_firings(State& state) {
  std::erase_if(state.agenda.firings, [&](const Firing& firing) {
    const Trigger& trigger = state.arena.scene->rules[firing.rule].trigger;
    return trigger.each && !state.arena.roster.is_member(firing.thing, trigger.first);
  });
  for (const Firing& firing : state.agenda.firings) {
    const Event event = plain_event(state.arena, firing.thing, firing.click);
    std::uint32_t left = firing.times;
    const Trigger& trigger = state.arena.scene->rules[firing.rule].trigger;
    state.arena.glides.in_tick_rule =
        trigger.kind == Trigger::Kind::every && trigger.seconds == tick_seconds;
    while (left > 0 && run_rule(state, event, firing.rule)) --left;
  }
  state.arena.glides.in_tick_rule = false;
  sweep(state.arena);
}

}  // namespace

void Agenda::hash_into(Hasher& hasher, const Arena& arena) const {
  for (std::size_t rule = 0; rule < holding.size(); ++rule) {
    if (arena.plan->looks_only[rule] != 0) continue;
    for (const std::uint64_t serial : holding[rule]) hasher.add(serial * holding.size() + rule);
  }
  for (const auto& [due, rule, action, event] : waiting[0].pending()) {
    add_all(hasher, due, rule, action);
    for (const ThingId id : event.made) hasher.add(arena.roster.serial(id));
    for (const ThingId id : {event.first, event.second, event.member})
      hasher.add(arena.roster.serial(id));
    add_all(hasher, event.at, event.first_at, event.second_at, event.member_at,
            event.click.value_or(Vec2{}));
  }
}

void run_rules(State& state) {
  Arena& arena = state.arena;
  state.output.cues.clear();
  name_hits(arena, state.output.hits);
  const std::uint64_t departures = arena.roster.departures();
  arena.refill_work();
  state.changes.wear_off(arena);
  gather_firings(arena, state.controls, state.agenda);
  if (arena.ticks == 1) {
    for (const std::uint16_t index : arena.plan->start_rules)
      run_rule(state, plain_event(arena), index);
    sweep(arena);
  }
  for (const NamedHit& hit : state.output.hits) run_contact(state, hit, departures);
  run_waiting(state, state.agenda.waiting[0], arena.play);
  run_waiting(state, state.agenda.waiting[1], arena.looks);
  run_firings(state);
  if (arena.scene->sound.song) {
    const bool over = state.result.outcome != Outcome::none;
    state.output.cues.push_back({.time = arena.time(), .sound = over ? Sound::coda : Sound::song});
  }
}

}  // namespace carom::playing
