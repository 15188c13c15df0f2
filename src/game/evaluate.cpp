#include "game/evaluate.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/trig.hpp"
#include "game/draft.hpp"
#include "game/fields.hpp"
#include "scene/arithmetic.hpp"
#include "scene/limits.hpp"

namespace carom::playing {
namespace {

using Op = Term::Op;

constexpr std::size_t batch_depth = 12;  // values that may wait for their operator

/// For one thing. 0 if things must take turns: for a draw, a total, a distance or a direction.
std::int64_t steps_in_batch(std::span<const Term> terms) {
  auto steps = static_cast<std::int64_t>(terms.size());
  std::size_t depth = 0;
  for (const Term& term : terms) {
    if (term.op == Op::call) {
      depth -= term.index;
      steps += static_cast<std::int64_t>(term.value);
    } else if (term.op >= Op::distance) {
      return 0;
    }
    if (++depth > batch_depth) return 0;
  }
  return steps;
}

/// Whether the term is a field of the thing that `each` has come to.
bool is_field_of(const Term& term, Subject each) {
  using Scope = Subject::Scope;
  if (term.op != Op::field || term.field.property == Property::count) return false;
  // A trigger's thing is also the one acted on.
  if (term.subject.scope == Scope::group)
    return each.scope == Scope::first && term.subject.name == each.name;
  return term.subject.scope == each.scope && term.subject.depth == each.depth;
}

/// A bit for each pair of values that passes.
std::uint64_t compare(std::span<const double> left, Comparison::Op op, const double* right) {
  std::uint64_t less = 0;
  std::uint64_t equal = 0;
  for (std::size_t i = left.size(); i-- > 0;) {
    less = 2 * less + (left[i] < right[i] ? 1 : 0);
    if (std::abs(left[i] - right[i]) <= most_rounding) [[unlikely]]
      equal |= std::uint64_t{nearly_equal(left[i], right[i])} << i;
  }
  using Sign = Comparison::Op;
  const auto accepted = [&](Sign found, std::uint64_t bits) {
    return (static_cast<unsigned>(op) & static_cast<unsigned>(found)) != 0 ? bits : 0;
  };
  return accepted(Sign::equal, equal) | accepted(Sign::less, less & ~equal) |
         accepted(Sign::greater, first_bits(left.size()) & ~(less | equal));
}

/// Works out the arithmetic of one event.
class Calculator {
 public:
  Calculator(Facts facts, const Event& event, Budget* budget)
      : facts_(facts), arena_(facts.arena), event_(event), budget_(budget) {}

  double value(std::span<const Term> terms) {
    std::array<double, max_expression_terms> stack;  // not cleared: each place is written first
    std::size_t depth = 0;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const Term& term = terms[i];
      double result = 0;
      if (term.op == Op::call) {
        depth -= term.index;
        result = term.function(&stack[depth]);
        steps_ += static_cast<std::int64_t>(term.value);
      } else if (term.op == Op::between) {
        depth -= 2;
        const auto [a, b] = std::pair{stack[depth], stack[depth + 1]};
        result = budget_ != nullptr ? budget_->random.between(a, b) : (a + b) / 2;
      } else if (term.op >= Op::sum) {
        result = total(term, terms.subspan(i + 1, term.index));
        i += term.index;
      } else {
        result = operand(term);
      }
      stack[depth++] = finite_or_0(result);
    }
    steps_ += static_cast<std::int64_t>(terms.size());
    return depth == 0 ? 0 : stack[0];
  }

  /// With each of `batch` as `each`, a term at a time. The terms must have `steps_in_batch`.
  void values(std::span<const Term> terms, Subject each, Batch batch, BatchValues& results) const {
    std::array<BatchValues, batch_depth> stack;  // not cleared: each place is written first
    std::size_t depth = 0;
    for (const Term& term : terms) {
      if (term.op == Op::call) depth -= term.index;
      BatchValues& top = &term == &terms.back() ? results : stack[depth];
      if (term.op == Op::call) {
        std::array<double, batch_depth> operands{};
        for (std::size_t i = 0; i < batch.size(); ++i) {
          for (std::size_t k = 0; k < term.index; ++k) operands[k] = stack[depth + k][i];
          top[i] = finite_or_0(term.function(operands.data()));
        }
      } else if (is_field_of(term, each)) {
        read(arena_, batch, term.field, top);
      } else {
        top.fill(finite_or_0(operand(term)));
      }
      ++depth;
    }
  }

  [[nodiscard]] std::int64_t steps() const { return steps_; }

 private:
  double total(const Term& head, std::span<const Term> terms) {
    const auto things = static_cast<std::int64_t>(arena_.roster.total());
    const std::int64_t most_steps =
        grace_work + (budget_ != nullptr ? budget_->work : work_per_thing * things);
    double result = 0;
    double count = 0;
    const Batch members = arena_.roster.listed(head.subject.name);
    const Subject each{Subject::Scope::counted, head.subject.name, head.subject.depth};
    const std::int64_t steps_each = steps_in_batch(terms);
    BatchValues batch;
    for (std::size_t i = 0; i < members.size() && steps_ <= most_steps; ++i) {
      if (steps_each > 0 && i % batch_size == 0) values(terms, each, batch_at(members, i), batch);
      if (!members[i].present) continue;
      if (steps_each == 0) counted_.at(each.depth) = arena_.roster.id_of(members[i]);
      const double next = steps_each > 0 ? batch[i % batch_size] : value(terms);
      steps_ += steps_each;
      if (head.op <= Op::mean) {
        result = decimal_sum(result, next);
      } else if (count == 0 || (head.op == Op::least ? next < result : next > result)) {
        result = next;
      }
      ++count;
    }
    return head.op == Op::mean && count > 0 ? result / count : result;
  }

  [[nodiscard]] std::optional<Vec2> place(Subject subject) const {
    if (subject.scope == Subject::Scope::counted)
      return place_of(arena_, counted_.at(subject.depth));
    return place_of(facts_, event_, subject);
  }

  [[nodiscard]] double bearing(const Term& term) const {
    const std::optional<Vec2> from = place(term.subject);
    const std::optional<Vec2> to = place(term.target);
    if (!from || !to) return 0;
    if (term.op == Op::distance) return length(*to - *from);
    const double heading = heading_of(*to - *from);
    return heading < 0 ? heading + 360 : heading;
  }

  [[nodiscard]] double operand(const Term& term) const {
    const Subject subject = term.subject;
    switch (term.op) {
      case Op::variable:
        return arena_.variables[term.index];
      case Op::field:
        if (term.field.property == Property::count) {
          return static_cast<double>(subject.scope == Subject::Scope::made
                                         ? event_.made.size()
                                         : arena_.roster.count(subject.name));
        }
        return read(arena_,
                    subject.scope == Subject::Scope::counted
                        ? counted_.at(subject.depth)
                        : resolve(arena_.roster, event_, subject),
                    term.field);
      case Op::time:
        return arena_.time();
      case Op::world_width:
        return arena_.world.size().x;
      case Op::world_height:
        return arena_.world.size().y;
      case Op::pointer_x:
        return pointer_place(facts_, event_).x;
      case Op::pointer_y:
        return pointer_place(facts_, event_).y;
      case Op::pointer_down:
        return facts_.controls.pointers[0].down || facts_.controls.pointers[1].down ? 1 : 0;
      case Op::key:
        return facts_.controls.keys.at(term.index) ? 1 : 0;
      case Op::distance:
      case Op::direction:
        return bearing(term);
      default:
        return term.value;
    }
  }

  Facts facts_;
  const Arena& arena_;
  const Event& event_;
  Budget* budget_;
  std::int64_t steps_ = 0;
  std::array<ThingId, max_nested_totals> counted_{};
};

/// The lines of a ranking: those that `rank` has placed, and then those that `piece` compares.
std::string ranking_words(Facts facts, const Result& result, const TextPiece& piece,
                          Language language) {
  const std::size_t most = piece.digits < 0 ? max_ranked : static_cast<std::size_t>(piece.digits);
  std::string lines;
  std::size_t places = 0;
  const auto add = [&](const std::string& title) {
    lines += fmt::format("{}{}. {}", places > 0 ? "\n" : "", places + 1, title);
    ++places;
  };
  for (const Words& title : result.ranking) {
    if (places < most) add(title.at(static_cast<std::size_t>(language)));
  }
  if (piece.kind == TextPiece::Kind::ranking) return lines;

  const Roster& roster = facts.arena.roster;
  std::vector<std::pair<double, ThingId>> running;
  Budget spare{Random(0), base_work + work_per_thing * static_cast<std::int64_t>(roster.total())};
  roster.each(piece.subject.name, [&](ThingId id) {
    if (roster.record(id).ranked || spare.work < -grace_work) return;
    running.emplace_back(evaluate(facts, {.first = id, .acted_on = id}, piece.value, &spare), id);
  });
  const auto last =
      running.begin() + static_cast<std::ptrdiff_t>(std::min(most - places, running.size()));
  std::partial_sort(running.begin(), last, running.end(), [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first > b.first
                              : roster.serial(a.second) < roster.serial(b.second);
  });
  for (auto each = running.begin(); each != last; ++each)
    add(title_of(facts, each->second, language));
  return lines;
}

std::string number_words(double value, int digits) {
  std::string text = fmt::format("{:.{}f}", value, digits < 0 ? 2 : std::min(digits, 17));
  if (digits < 0) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
  }
  if (text[0] == '-' && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
  return text;
}

/// A label has no `result`. It may show numbers but not other labels, or it could hold itself.
std::string compose(Facts facts, const Result* result, const Event& event, const Text& text,
                    Language language) {
  constexpr std::size_t longest = 1U << 16U;  // bytes
  std::string whole;
  for (const TextPiece& piece : text.in(language)) {
    if (whole.size() > longest) break;
    if (piece.kind == TextPiece::Kind::words) {
      whole += piece.words;
    } else if (piece.kind == TextPiece::Kind::value) {
      whole += number_words(evaluate(facts, event, piece.value, nullptr), piece.digits);
    } else if (result != nullptr) {
      whole += piece.kind == TextPiece::Kind::label
                   ? title_of(facts, resolve(facts.arena.roster, event, piece.subject), language)
                   : ranking_words(facts, *result, piece, language);
    }
  }
  return whole;
}

}  // namespace

ThingId resolve(const Roster& roster, const Event& event, Subject subject) {
  if (subject.scope == Subject::Scope::first) return event.first;
  if (subject.scope == Subject::Scope::second) return event.second;
  if (subject.scope == Subject::Scope::member) return event.member;
  if (subject.scope == Subject::Scope::made) {
    if (event.acts_on_made && event.acted_on != ThingId{}) return event.acted_on;
    return event.made.empty() ? ThingId{} : event.made.front();
  }
  const bool is_acted_on =
      roster.knows(event.acted_on) && roster.thing(event.acted_on).name == subject.name;
  return is_acted_on ? event.acted_on : roster.oldest(subject.name);
}

std::optional<Vec2> place_of(Facts facts, const Event& event, Subject subject) {
  using Scope = Subject::Scope;
  if (subject.scope == Scope::pointer) return pointer_place(facts, event);
  const Roster& roster = facts.arena.roster;
  if (const ThingId id = resolve(roster, event, subject); roster.knows(id)) {
    const bool was_hit = subject.scope == Scope::second && roster.record(id).edge;
    return was_hit ? event.at : place_of(facts.arena, id);
  }
  if (subject.scope == Scope::first) return event.first_at;
  if (subject.scope == Scope::second) return event.second_at;
  return subject.scope == Scope::member ? std::optional(event.member_at) : std::nullopt;
}

Vec2 pointer_place(Facts facts, const Event& event) {
  const Pointer& pointer = facts.controls.pointers.at(facts.controls.last_pointer);
  return event.click.value_or(pointer.seen ? pointer.at : facts.arena.world.size() / 2);
}

double evaluate(Facts facts, const Event& event, const Expression& expression, Budget* budget) {
  Calculator calculator(facts, event, budget);
  const double value = calculator.value(expression);
  if (budget != nullptr) budget->work -= calculator.steps();
  return value;
}

bool holds(Facts facts, const Event& event, const Comparison& comparison, Budget* budget) {
  const double left = evaluate(facts, event, comparison.left, budget);
  const double right = evaluate(facts, event, comparison.right, budget);
  return compare({&left, 1}, comparison.op, &right) != 0;
}

bool holds(Facts facts, const Event& event, const Condition& condition, Budget* budget) {
  return all_of(condition, [&](const Comparison& comparison) {
    return holds(facts, event, comparison, budget);
  });
}

std::int64_t batch_steps(const Comparison& comparison) {
  const std::int64_t left = steps_in_batch(comparison.left);
  const std::int64_t right = steps_in_batch(comparison.right);
  return left > 0 && right > 0 ? left + right : 0;
}

std::uint64_t holds_of(Facts facts, const Event& event, const Comparison& comparison, Subject each,
                       Batch batch) {
  const Calculator calculator(facts, event, nullptr);
  BatchValues left;
  BatchValues right;
  calculator.values(comparison.left, each, batch, left);
  calculator.values(comparison.right, each, batch, right);
  return compare({left.data(), batch.size()}, comparison.op, right.data());
}

std::string words(Facts facts, const Result& result, const Event& event, const Text& text,
                  Language language) {
  return compose(facts, &result, event, text, language);
}

std::string label_of(Facts facts, ThingId id, Language language) {
  if (!facts.arena.roster.knows(id) || facts.arena.roster.thing(id).label < 0) return {};
  const Thing& thing = facts.arena.roster.thing(id);
  const auto index = static_cast<std::size_t>(thing.label);
  if (const auto* typed = knob_labels(facts.arena, thing.name))
    return (*typed)[index % typed->size()];
  const Declaration& declaration = facts.arena.declaration_of(id);
  const auto& texts = declaration.labels.empty() ? declaration.label : declaration.labels;
  return compose(facts, nullptr, {.first = id, .acted_on = id}, texts[index], language);
}

std::string title_of(Facts facts, ThingId id, Language language) {
  std::string label = label_of(facts, id, language);
  if (!label.empty() || !facts.arena.roster.knows(id)) return label;
  const Thing& thing = facts.arena.roster.thing(id);
  const std::string& name = facts.arena.scene->names[thing.name];
  return facts.arena.roster.record(id).edge ? name : fmt::format("{} {}", name, thing.number);
}

}  // namespace carom::playing
