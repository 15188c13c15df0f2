
#include <utility>

#include "base/lists.hpp"
#include "lang/lang.hpp"
#include "lang/sentences.hpp"
#include "lang/values.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// The kind of meeting whose verb comes next, if any does.
std::optional<Trigger::Kind> next_meeting(Scanner scanner) {
  if (scanner.take("hits")) return Trigger::Kind::hits;
  if (scanner.take("touches")) return Trigger::Kind::touches;
  if (scanner.take("escapes")) return Trigger::Kind::escapes;
  return std::nullopt;
}

/// The rest of `A hits B` and its like, from the verb on.
Trigger meeting(NameId first, Scanner& scanner, ExpressionParser& parser, const Symbols& symbols) {
  const std::string_view verb = scanner.next_word();
  const std::optional<Trigger::Kind> kind = next_meeting(scanner);
  if (!kind) {
    scanner.fail(tr(R"(expected "hits", "touches" or "escapes", not {}{})", scanner.next_quoted(),
                    hint_if_misspelt(verb, {"hits", "touches", "escapes"})));
  }
  scanner.take(verb);
  Trigger trigger{.kind = *kind, .first = first};
  const std::string_view second = scanner.next_word();
  trigger.second = parser.group();
  if (symbols.is_tie(first)) throw Mistake(verb, tr(R"(a tie meets nothing, and only "breaks")"));
  if (symbols.is_tie(trigger.second)) throw Mistake(second, meets_nothing(second));
  if (trigger.kind != Trigger::Kind::escapes && !symbols.is_ball(trigger.first))
    std::swap(trigger.first, trigger.second);
  if (!symbols.is_ball(trigger.first)) {
    throw Mistake(verb, tr("only a ball {} things, and this names none", verb));
  }
  if (trigger.kind == Trigger::Kind::escapes &&
      (symbols.takers[trigger.second] & takes::ring) == 0) {
    throw Mistake(verb, tr(R"(a ball escapes only from a wall with shape = "ring")"), true);
  }
  return trigger;
}

double interval(Scanner& scanner) {
  const std::string_view written = scanner.next_word();
  const auto seconds = scanner.take_number();
  if (written == "tick" || written == "frame") {
    throw Mistake(written, tr("{} is not a trigger{}", quote("every " + std::string(written)),
                              did_you_mean("frame", {"tick"})));
  }
  if (!seconds || *seconds <= 0) {
    throw Mistake(written, tr(R"("every" takes a number of seconds above 0, as in "every 0.5")"));
  }
  for (const std::string_view unit : {"seconds", "second", "s"}) scanner.take(unit);
  return *seconds;
}

Key key(Scanner& scanner) {
  const std::string_view word = scanner.take_rest();
  if (const auto found = parse_key(word)) return *found;
  throw Mistake(word, not_a_key(word));
}

Trigger trigger_of(Scanner& scanner, const Symbols& symbols, Context& context) {
  ExpressionParser parser(scanner, symbols, context);
  const bool compares = Scanner(scanner).take_rest().find_first_of("<=>") != std::string_view::npos;
  Scanner after_name = scanner;
  const auto name = after_name.take_name(symbols.groups);
  const bool meets = name && next_meeting(after_name);
  if (name && after_name.take("breaks")) {
    context.first = static_cast<NameId>(*name);
    if (!symbols.is_tie(*context.first)) scanner.fail(tr("only a tie breaks, and this names none"));
    scanner = after_name;
    return {.kind = Trigger::Kind::breaks, .first = *context.first};
  }
  if (!compares && !meets) {
    if (scanner.take("start")) return {.kind = Trigger::Kind::start};
    if (scanner.take("click")) return {.kind = Trigger::Kind::click};
    if (scanner.take("point")) return {.kind = Trigger::Kind::point};
    if (scanner.take("lift")) return {.kind = Trigger::Kind::lift};
    if (scanner.take("tick")) return {.kind = Trigger::Kind::every, .seconds = tick_seconds};
    if (scanner.take("release")) return {.kind = Trigger::Kind::release, .key = key(scanner)};
    if (scanner.take("every")) return {.kind = Trigger::Kind::every, .seconds = interval(scanner)};
    if (scanner.take("key")) return {.kind = Trigger::Kind::key, .key = key(scanner)};
  }
  if (meets || (name && !compares && !after_name.sees("."))) {
    scanner = after_name;
    const Trigger trigger = meeting(static_cast<NameId>(*name), scanner, parser, symbols);
    context.first = trigger.first;
    context.second = trigger.second;
    return trigger;
  }
  if (!compares && !name && !Scanner(scanner).take_name(symbols.variables)) {
    const std::string_view word = scanner.next_word();
    after_name.take_word();
    if (next_meeting(after_name)) parser.group();
    const std::string hint = hint_among(word, mapped(trigger_words(), &SentenceWord::word),
                                        mapped(trigger_words(), &SentenceWord::form));
    scanner.fail(tr("{} is not a trigger{}", scanner.next_quoted(), hint), true);
  }
  context.adopts_first = true;
  Comparison comparison = parser.comparison();
  context.adopts_first = false;
  return {.kind = Trigger::Kind::becomes,
          .first = context.first.value_or(0),
          .comparison = std::move(comparison),
          .each = context.first.has_value()};
}

}  // namespace

Trigger parse_trigger(std::string_view sentence, const Symbols& symbols, Context& context) {
  Scanner scanner(sentence);
  Trigger trigger = trigger_of(scanner, symbols, context);
  scanner.expect_end();
  return trigger;
}

Comparison parse_condition(std::string_view sentence, const Symbols& symbols, Context& context) {
  Scanner scanner(sentence);
  Comparison comparison = ExpressionParser(scanner, symbols, context).comparison();
  scanner.expect_end();
  return comparison;
}

Comparison parse_comparison(std::string_view text, const Scene& scene) {
  Symbols symbols(scene);
  for (const Knob& knob : scene.knobs) symbols.add_choices(knob);
  Context context;
  try {
    return parse_condition(text, symbols, context);
  } catch (const Mistake& mistake) {
    throw BadInput({mistake.in_line(text, 1)});
  }
}

}  // namespace carom
