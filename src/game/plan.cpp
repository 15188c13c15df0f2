#include "game/plan.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"

namespace carom::playing {
namespace {

constexpr std::uint8_t watched_hits = 1;
constexpr std::uint8_t watched_escapes = 2;
constexpr std::uint8_t watched_touches = 4;

bool removes(const Rule& rule, Subject::Scope scope) {
  return any_of(rule.actions, [&](const Action& action) {
    return action.kind == Action::Kind::remove && action.subject.scope == scope;
  });
}

bool wears_down_second(const Action& action) {
  const bool counts_hits =
      action.kind == Action::Kind::set_field && action.field.property == Property::variable;
  return action.subject.scope == Subject::Scope::second &&
         (counts_hits || action.kind == Action::Kind::remove || action.kind == Action::Kind::turn);
}

/// For each variable, the way in which it moves towards a loss: -1, 1, or 0 if it does not.
std::vector<int> losing_ways(const Scene& scene) {
  std::vector<int> ways(scene.variables.size());
  for (const Rule& rule : scene.rules) {
    if (rule.trigger.kind != Trigger::Kind::becomes || !rule.does(Action::Kind::lose)) continue;
    const auto& [left, op, right] = rule.trigger.comparison;
    if (left.size() != 1 || left[0].op != Term::Op::variable) continue;
    const bool towards_zero = op == Comparison::Op::equal && right[0].value == 0;
    const bool falls = op == Comparison::Op::less || op == Comparison::Op::at_most || towards_zero;
    ways[left[0].index] = falls ? -1 : 1;
  }
  return ways;
}

bool harms(const Rule& rule, const std::vector<int>& ways) {
  const auto costs = [&](const Action& action) {
    if (action.kind != Action::Kind::set_variable) return false;
    return (action.op == Action::Op::subtract && ways[action.variable] < 0) ||
           (action.op == Action::Op::add && ways[action.variable] > 0);
  };
  return rule.does(Action::Kind::lose) || removes(rule, Subject::Scope::second) ||
         any_of(rule.actions, costs);
}

std::vector<Property> late_keys_of(const Declaration& declaration, const Scene& scene) {
  std::vector<Property> keys;
  for (const PropertySpec& spec : property_specs()) {
    if ((spec.key_takers() & declaration.takers()) == 0 || spec.is(use::drafted)) continue;
    const auto tunes = [&](const auto& each) { return each.field.property == spec.property; };
    if (!spec.is_usual(declaration.numbers[spec.property]) ||
        any_of(declaration.placement.steps, tunes) || any_of(scene.knobs, tunes)) {
      keys.push_back(spec.property);
    }
  }
  return keys;
}

bool is_given_pull(const Scene& scene, NameId name) {
  return scene.any_action([&](const Action& action) {
    return action.field.property == Property::pull && action.subject.name == name;
  });
}

}  // namespace

bool is_for_looks(const Action& action) {
  using Kind = Action::Kind;
  return action.kind == Kind::set_color || action.kind == Kind::play ||
         action.kind == Kind::burst || action.kind == Kind::flash || action.kind == Kind::shake ||
         action.kind == Kind::stamp || action.kind == Kind::thread ||
         (action.kind == Kind::set_field && spec_of(action.field.property).is(use::looks));
}

void refuse(const Declaration& declaration, const std::string& message) {
  throw BadInput({Diagnostic{
      .line = declaration.place.line, .column = declaration.place.column, .message = message}});
}

Plan::Plan(const Scene& scene) : names(scene.names.size()), groups(scene.names.size()) {
  gather_groups(scene);
  gather_rules(scene);
  for (std::size_t a = 0; a < groups.size(); ++a) {
    for (std::size_t b = 0; b < groups.size(); ++b) {
      const NamePlan& other = names[groups[b].name];
      if (other.declaration < 0 || other.ties) continue;
      const bool stops = !passes(static_cast<Group>(a), static_cast<Group>(b));
      const bool watched = watched_[pair_of(groups[a].name, groups[b].name)] != 0;
      groups[a].obstructed |= stops;
      groups[a].crowds |= other.balls && (stops || watched);
    }
  }
  for (const Declaration& declaration : scene.declarations) {
    late_keys.push_back(late_keys_of(declaration, scene));
    const bool has_pull = contains(late_keys.back(), Property::pull);
    for (const NameId name : declaration.name) {
      if (!contains(pullers, name) && (has_pull || is_given_pull(scene, name)))
        pullers.push_back(name);
    }
    if (declaration.kind != ThingKind::paddle) continue;
    for (const NameId name : declaration.name) {
      if (names[name].interests.empty()) gather_interests(scene, name);
    }
  }
}

void Plan::gather_groups(const Scene& scene) {
  for (std::size_t name = 0; name < names.size(); ++name) {
    groups[name].name = static_cast<NameId>(name);
  }
  for (const Declaration& declaration : scene.declarations) {
    const std::vector<NameId>& through = declaration.through;
    std::vector<Group> own;
    for (const NameId name : declaration.name) {
      NamePlan& plan = names[name];
      if (plan.declaration < 0) {
        plan.declaration = static_cast<int>(declared_groups_.size());
        plan.balls = declaration.kind == ThingKind::ball;
        plan.ties = declaration.kind == ThingKind::tie;
        const bool by_digit = declaration.name.size() > 1 && !declaration.placement.maps.empty();
        if (by_digit) plan.item = static_cast<int>(own.size());
        if (name >= edge_count) groups[name] = {name, through, declaration.pulls};
      }
      std::size_t group = name;
      while (group < groups.size() &&
             (groups[group].name != name || groups[group].through != through ||
              groups[group].pulls != declaration.pulls)) {
        ++group;
      }
      if (group >= max_groups) {
        refuse(declaration, tr("a scene has a limit of {} names, where a name counts "
                               "again for each different \"through\" list",
                               max_groups));
      }
      if (group == groups.size()) groups.push_back({name, through, declaration.pulls});
      own.push_back(static_cast<Group>(group));
    }
    declared_groups_.push_back(std::move(own));
  }
}

void Plan::gather_rules(const Scene& scene) {
  watched_.resize(names.size() * names.size());
  for (const Rule& rule : scene.rules) {
    const auto index = static_cast<std::uint16_t>(looks_only.size());
    const auto& actions = rule.actions;
    looks_only.push_back(all_of(actions, is_for_looks) ? 1 : 0);
    const Trigger& trigger = rule.trigger;
    if (trigger.kind == Trigger::Kind::hits || trigger.kind == Trigger::Kind::touches) {
      const std::uint8_t bit = trigger.kind == Trigger::Kind::hits ? watched_hits : watched_touches;
      watched_[pair_of(trigger.first, trigger.second)] |= bit;
      watched_[pair_of(trigger.second, trigger.first)] |= bit;
      names[trigger.second].target |=
          rule.does(Action::Kind::win) || any_of(actions, wears_down_second);
    } else if (trigger.kind == Trigger::Kind::escapes) {
      watched_[pair_of(trigger.first, trigger.second)] |= watched_escapes;
    } else {
      (trigger.kind == Trigger::Kind::start ? start_rules : other_rules).push_back(index);
      continue;
    }
    names[std::min(trigger.first, trigger.second)].contact_rules.push_back(index);
  }
}

void Plan::gather_interests(const Scene& scene, NameId paddle) {
  const std::vector<int> ways = losing_ways(scene);
  const Group own = group_of(static_cast<std::size_t>(names[paddle].declaration), paddle);
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (!names[index].balls) continue;
    const auto ball = static_cast<NameId>(index);
    bool danger = false;
    bool eaten = false;
    for (const std::uint16_t each : names[std::min(ball, paddle)].contact_rules) {
      const Rule& rule = scene.rules[each];
      if (rule.trigger.first != ball || rule.trigger.second != paddle) continue;
      danger |= harms(rule, ways);
      eaten |= removes(rule, Subject::Scope::first);
    }
    const bool through = passes(ball, own);
    if (through && watched_[pair_of(ball, paddle)] == 0) continue;
    const auto harmless = through || eaten ? Interest::Kind::gift : Interest::Kind::rally;
    names[paddle].interests.push_back({ball, danger ? Interest::Kind::danger : harmless});
  }
}

Group Plan::group_of(std::size_t declaration, NameId name) const {
  for (const Group group : declared_groups_[declaration]) {
    if (groups[group].name == name) return group;
  }
  return name;
}

bool Plan::passes(Group a, Group b) const {
  const auto names_other = [](const GroupPlan& one, const GroupPlan& other) {
    return std::binary_search(one.through.begin(), one.through.end(), other.name);
  };
  return names_other(groups[a], groups[b]) || names_other(groups[b], groups[a]);
}

bool Plan::pulls(Group puller, Group balls) const {
  const auto& listed = groups[puller].pulls;
  return !listed || std::binary_search(listed->begin(), listed->end(), groups[balls].name);
}

void Plan::prepare(World& world) const {
  const auto count = static_cast<Group>(groups.size());
  for (Group a = 0; a < count; ++a) {
    for (Group b = 0; b < count; ++b) {
      const std::uint8_t watched = watched_[pair_of(groups[a].name, groups[b].name)];
      if (!pulls(a, b)) world.set_pulls(a, b, false);
      if (a <= b && passes(a, b)) world.set_through(a, b);
      if (a <= b && (watched & watched_hits) != 0) world.watch_hits(a, b);
      if (a <= b && (watched & watched_touches) != 0) world.watch_touches(a, b);
      if ((watched & watched_escapes) != 0) world.watch_escapes(a, b);
    }
  }
}

}  // namespace carom::playing
