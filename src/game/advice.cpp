#include "game/advice.hpp"

#include <limits>
#include <string>

#include "base/lists.hpp"
#include "game/plan.hpp"
#include "scene/arithmetic.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

constexpr double any_number = 1e9;
constexpr double endless = std::numeric_limits<double>::infinity();
constexpr Range anything{-endless, endless};

/// The passes over the rules after which all that are left are taken to fire. It bounds the work.
constexpr int max_passes = 16;

bool may_hold(Range left, Comparison::Op op, Range right) {
  const auto allows = [&](Comparison::Op sign) {
    return (static_cast<unsigned>(op) & static_cast<unsigned>(sign)) != 0;
  };
  const auto at_most = [](double a, double b) { return a <= b || nearly_equal(a, b); };
  return (allows(Comparison::Op::less) && !at_most(right.high, left.low)) ||
         (allows(Comparison::Op::greater) && !at_most(left.high, right.low)) ||
         (allows(Comparison::Op::equal) && at_most(left.low, right.high) &&
          at_most(right.low, left.high));
}

class Adviser {
 public:
  explicit Adviser(const Game& game)
      : game_(game), scene_(game.scene()), counts_(scene_.names.size()) {
    for (NameId edge = 0; edge < playing::edge_count; ++edge) counts_[edge].high = 1;
    for (const Declaration& declaration : scene_.declarations) count_laid(declaration);
    for (const auto& variable : scene_.variables)
      values_.push_back({lowest(variable.value), highest(variable.value)});
    for (const Knob& knob : scene_.knobs) {
      if (knob.target == Knob::Target::variable) values_[knob.variable] = anything;
      if (spec_of(knob.field.property).is(use::of_group)) counts_[knob.name] = {0, any_number};
    }
    // What a rule does counts only once the rule can fire, which may let others fire.
    auto waiting = mapped(scene_.rules, [](const Rule& rule) { return &rule; });
    for (int pass = 1;; ++pass) {
      const auto fires = [&](const Rule* rule) {
        if (pass < max_passes && !obstacle_to(*rule).empty()) return false;
        for (const Action& action : rule->actions) allow_for(action);
        return true;
      };
      if (std::erase_if(waiting, fires) == 0) break;
    }
  }

  /// Why a rule can never fire, or nothing.
  [[nodiscard]] std::string obstacle_to(const Rule& rule) const {
    const Trigger& trigger = rule.trigger;
    const bool meets = trigger.is_contact();
    for (const auto name : {meets || trigger.each ? std::optional(trigger.first) : std::nullopt,
                            meets ? std::optional(trigger.second) : std::nullopt, rule.each}) {
      if (name && counts_[*name].high == 0) return tr("nothing ever makes a {}", quoted(*name));
    }
    if (meets && trigger.first == trigger.second && counts_[trigger.first].high < 2) {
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
    for (const auto& [left, op, right] : all) {
      if (!may_hold(values_of(left, trigger), op, values_of(right, trigger)))
        return tr("a comparison of it is false, and nothing changes that");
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
      if (!is_bare(subject) || counts_[subject.name].high < 2) return;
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
    const bool is_certain = declaration.kind != ThingKind::tie && declaration.name.size() == 1 &&
                            placement.maps.empty() && lowest(placement.count) >= 1;
    for (const NameId name : declaration.name) {
      counts_[name].high +=
          highest(placement.count) * (placement.maps.empty() ? cells : any_number);
      if (is_certain) counts_[name].low = 1;
    }
    for (const Map& map : placement.maps) {
      for (const MapCell& cell : map.cells) {
        const Declaration& other = scene_.declarations[cell.declaration];
        if (&other == &declaration) continue;
        for (const NameId name : other.name) counts_[name].high = any_number;
      }
    }
  }

  void allow_for(const Action& action) {
    using Kind = Action::Kind;
    if (action.kind == Kind::spawn || action.kind == Kind::turn || action.kind == Kind::tie)
      counts_[action.group].high = any_number;
    if (action.kind == Kind::remove || action.kind == Kind::turn)
      counts_[action.subject.name].low = 0;
    if (action.kind != Kind::set_variable) return;
    Range& values = values_[action.variable];
    const Range by = constant(action.value);
    Range result = anything;
    if (action.op == Action::Op::assign) result = by;
    if (action.op == Action::Op::add || action.op == Action::Op::subtract) {
      const Range step = action.op == Action::Op::add ? by : Range{-by.high, -by.low};
      result = {step.low < 0 ? -endless : values.low, step.high > 0 ? endless : values.high};
    }
    if (!action.up_to.empty()) {
      const Range most = constant(action.up_to);
      result = {std::min(result.low, most.low), std::min(result.high, most.high)};
    }
    if (!action.down_to.empty()) {
      const Range least = constant(action.down_to);
      result = {std::max(result.low, least.low), std::max(result.high, least.high)};
    }
    values = {std::min(values.low, result.low), std::max(values.high, result.high)};
  }

  /// The value of arithmetic on numbers alone; of any other, anything.
  [[nodiscard]] Range constant(const Expression& terms) const {
    const auto is_plain = [](const Term& term) {
      return term.op == Term::Op::number || term.op == Term::Op::call;
    };
    return all_of(terms, is_plain) ? Range{game_.value(terms), game_.value(terms)} : anything;
  }

  [[nodiscard]] Range values_of(const Term& term, const Trigger& trigger) const {
    if (term.op == Term::Op::variable) return values_[term.index];
    if (term.op == Term::Op::key || term.op == Term::Op::pointer_down) return {0, 1};
    if (term.op == Term::Op::time)
      return {tick_seconds, trigger.kind == Trigger::Kind::start ? tick_seconds : endless};
    if (term.op == Term::Op::distance) return {0, endless};
    if (term.op != Term::Op::field) return anything;
    const PropertySpec& spec = spec_of(term.field.property);
    if (!spec.fits(takes::world) && counts_[term.subject.name].high == 0) return {0, 0};
    if (spec.property == Property::count)
      return term.subject.scope == Subject::Scope::made ? anything : counts_[term.subject.name];
    if (spec.property == Property::heading) return {0, 360};
    if (spec.property == Property::speed || spec.property == Property::age) return {0, endless};
    // A field that is absent, or of a thing that is gone, reads 0.
    const bool is_bound = spec.is(use::writable) && !spec.is(use::moving);
    return is_bound ? Range{std::min(spec.range.low, 0.0), spec.range.high} : anything;
  }

  /// What a side of a comparison may come to, as far as that is plain to see.
  [[nodiscard]] Range values_of(Expression terms, const Trigger& trigger) const {
    for (Term& term : terms) {
      const Range values = values_of(term, trigger);
      if (values.low == values.high) term = {.value = values.low};
    }
    return terms.size() == 1 && terms[0].op != Term::Op::number ? values_of(terms[0], trigger)
                                                                : constant(terms);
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
  std::vector<Range> counts_;  // for each name, how many there may ever be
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
