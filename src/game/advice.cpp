#include "game/advice.hpp"

#include <limits>
#include <string>

#include "base/lists.hpp"
#include "game/plan.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

constexpr double any_number = 1e9;
constexpr double endless = std::numeric_limits<double>::infinity();
constexpr Range anything{-endless, endless};

/// Takes in the values to which an action may bring a variable.
void widen(Range& values, const Action& action) {
  const bool one_way = action.value.size() == 1 && action.value[0].op == Term::Op::number &&
                       action.up_to.empty() && action.down_to.empty();
  if (!one_way || action.op != Action::Op::add) values.low = -endless;
  if (!one_way || action.op != Action::Op::subtract) values.high = endless;
}

bool may_hold(Range left, Comparison::Op op, Range right) {
  const auto allows = [&](Comparison::Op sign) {
    return (static_cast<unsigned>(op) & static_cast<unsigned>(sign)) != 0;
  };
  return (allows(Comparison::Op::less) && left.low < right.high) ||
         (allows(Comparison::Op::greater) && left.high > right.low) ||
         (allows(Comparison::Op::equal) && left.low <= right.high && left.high >= right.low);
}

class Adviser {
 public:
  explicit Adviser(const Game& game)
      : game_(game), scene_(game.scene()), most_(scene_.names.size()) {
    for (NameId edge = 0; edge < playing::edge_count; ++edge) most_[edge] = 1;
    for (const Declaration& declaration : scene_.declarations) count_laid(declaration);
    for (const auto& variable : scene_.variables)
      values_.push_back({lowest(variable.value), highest(variable.value)});
    for (const Knob& knob : scene_.knobs) {
      if (knob.target == Knob::Target::variable) values_[knob.variable] = anything;
      if (spec_of(knob.field.property).is(use::of_group)) most_[knob.name] = any_number;
    }
    for (const Rule& rule : scene_.rules) {
      for (const Action& action : rule.actions) {
        if (action.kind == Action::Kind::set_variable) widen(values_[action.variable], action);
        if (action.kind == Action::Kind::spawn || action.kind == Action::Kind::turn ||
            action.kind == Action::Kind::tie)
          most_[action.group] = any_number;
      }
    }
  }

  /// Why a rule can never fire, or nothing.
  [[nodiscard]] std::string obstacle_to(const Rule& rule) const {
    const Trigger& trigger = rule.trigger;
    const bool meets = trigger.is_contact();
    for (const auto name : {meets || trigger.each ? std::optional(trigger.first) : std::nullopt,
                            meets ? std::optional(trigger.second) : std::nullopt, rule.each}) {
      if (name && most_[*name] == 0) return tr("nothing ever makes a {}", quoted(*name));
    }
    if (meets && trigger.first == trigger.second && most_[trigger.first] < 2) {
      return tr("there is never more than one {}", quoted(trigger.first));
    }
    if (trigger.kind == Trigger::Kind::escapes && is_sealed(trigger)) {
      return tr("{} has no gaps to escape by", quoted(trigger.second));
    }
    if (trigger.kind == Trigger::Kind::breaks && !may_break(trigger.first)) {
      return tr("{} is never given a force at which it breaks", quoted(trigger.first));
    }
    Condition all = rule.condition;
    if (trigger.kind == Trigger::Kind::becomes) all.push_back(trigger.comparison);
    for (const Comparison& comparison : all) {
      const auto& [left, op, right] = comparison;
      const bool may = is_fixed(left) && is_fixed(right)
                           ? game_.holds({comparison})
                           : may_hold(values_of(left, trigger), op, values_of(right, trigger));
      if (!may) return tr("a comparison of it is false, and nothing changes that");
    }
    return {};
  }

  /// A group of several of which `if` reads the oldest, and `do` then changes every one.
  [[nodiscard]] std::optional<NameId> group_in_need_of_each(const Rule& rule) const {
    const auto is_bare = [](Subject subject) {
      return subject.scope == Subject::Scope::group && !subject.all;
    };
    std::optional<NameId> found;
    const auto read = [&](Subject subject) {
      if (!is_bare(subject) || most_[subject.name] < 2) return;
      for (const Action& action : rule.actions) {
        const Subject acted =
            action.kind == Action::Kind::spawn ? action.source.value_or(Subject{}) : action.subject;
        if (is_bare(acted) && acted.name == subject.name && acted.name >= playing::edge_count)
          found = subject.name;
      }
    };
    for_each_term(rule.condition, [&](const Term& term) {
      const bool of_two = term.op == Term::Op::distance || term.op == Term::Op::direction;
      if (of_two || (term.op == Term::Op::field && term.field.property != Property::count))
        read(term.subject);
      if (of_two) read(term.target);
    });
    return found;
  }

 private:
  [[nodiscard]] std::string quoted(NameId name) const { return quote(scene_.names[name]); }

  void count_laid(const Declaration& declaration) {
    const Placement& placement = declaration.placement;
    double cells = placement.columns > 0 ? 1.0 * placement.columns * placement.rows : 1;
    if (declaration.kind == ThingKind::tie) cells = declaration.tie.from.empty() ? 0 : any_number;
    for (const NameId name : declaration.name) {
      most_[name] += highest(placement.count) * (placement.maps.empty() ? cells : any_number);
    }
    for (const Map& map : placement.maps) {
      for (const MapCell& cell : map.cells) {
        const Declaration& other = scene_.declarations[cell.declaration];
        if (&other == &declaration) continue;
        for (const NameId name : other.name) most_[name] = any_number;
      }
    }
  }

  [[nodiscard]] bool is_fixed(const Term& term) const {
    if (term.op == Term::Op::variable) return values_[term.index].low == values_[term.index].high;
    if (term.op == Term::Op::field)
      return !spec_of(term.field.property).fits(takes::world) && most_[term.subject.name] == 0;
    return term.op == Term::Op::number || term.op == Term::Op::call;
  }

  [[nodiscard]] bool is_fixed(const Expression& terms) const {
    return all_of(terms, [&](const Term& term) { return is_fixed(term); });
  }

  /// What a side of a comparison may come to, as far as that is plain to see.
  [[nodiscard]] Range values_of(const Expression& terms, const Trigger& trigger) const {
    if (is_fixed(terms)) return {game_.value(terms), game_.value(terms)};
    if (terms.size() != 1) return anything;
    const Term& term = terms[0];
    const Property property = term.field.property;
    if (term.op == Term::Op::variable) return values_[term.index];
    if (term.op == Term::Op::key || term.op == Term::Op::pointer_down) return {0, 1};
    if (term.op == Term::Op::time)
      return {tick_seconds, trigger.kind == Trigger::Kind::start ? tick_seconds : endless};
    if (term.op == Term::Op::distance) return {0, endless};
    if (term.op != Term::Op::field) return anything;
    if (property == Property::count) return {0, most_[term.subject.name]};
    const bool is_size = property == Property::speed || property == Property::radius ||
                         property == Property::mass || property == Property::age;
    return is_size ? Range{0, endless} : anything;
  }

  [[nodiscard]] bool may_break(NameId name) const {
    const auto sets = [](const auto& each) { return each.field.property == Property::breaks; };
    return any_of(scene_.knobs, sets) || scene_.any_action(sets) ||
           any_of(scene_.declarations, [&](const Declaration& each) {
             return !each.numbers[Property::breaks].empty() && contains(each.name, name);
           });
  }

  /// Whether every ring of the trigger is whole, solid, and stops its balls.
  [[nodiscard]] bool is_sealed(const Trigger& trigger) const {
    return !any_of(scene_.declarations, [&](const Declaration& each) {
      if (contains(each.name, trigger.first)) return contains(each.through, trigger.second);
      return contains(each.name, trigger.second) &&
             (!each.gaps.empty() || contains(each.solid, 0) ||
              contains(each.through, trigger.first));
    });
  }

  const Game& game_;
  const Scene& scene_;
  std::vector<double> most_;   // for each name, how many there may ever be
  std::vector<Range> values_;  // for each variable, all that it may ever hold
};

}  // namespace

std::vector<Diagnostic> advice_on(const Game& game) {
  const Adviser adviser(game);
  std::vector<Diagnostic> advice;
  for (const Rule& rule : game.scene().rules) {
    const auto add = [&](const std::string& message) {
      advice.push_back({.line = rule.place.line, .column = rule.place.column, .message = message});
    };
    if (const std::string why = adviser.obstacle_to(rule); !why.empty()) {
      add(tr("this rule can never fire: {}", why));
    } else if (const auto name = adviser.group_in_need_of_each(rule)) {
      add(
          tr("this rule asks only of the oldest {0}, and then acts on them all; to ask of every "
             "one, add each = {0}",
             quote(game.scene().names[*name])));
    }
  }
  return advice;
}

}  // namespace carom
