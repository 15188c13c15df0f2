#include "lang/expression_parser.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

#include "base/lists.hpp"
#include "scene/arithmetic.hpp"
#include "scene/diagnostic.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

using Op = Term::Op;

void append(std::vector<std::string_view>& to, const std::vector<std::string_view>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

bool allows(const PropertySpec& spec, ExpressionParser::Use wanted) {
  if (wanted == ExpressionParser::Use::read) return spec.is(use::readable);
  return spec.is(use::writable) ||
         (spec.is(use::of_group) && wanted == ExpressionParser::Use::knob);
}

/// Takes an `all` that stands before arithmetic, as in `all abs(ball.vx)`, and not before a name.
bool take_bare_all(Scanner& scanner, const Symbols& symbols) {
  Scanner ahead = scanner;
  if (symbols.variables.find("all") || symbols.groups.find("all") || !ahead.take("all") ||
      Scanner(ahead).take_name(symbols.groups))
    return false;
  scanner = ahead;
  return true;
}

/// The group that a function's one operand, up to its closing bracket, names with `all`; after a
/// bare `all`, the first that it names.
std::optional<NameId> totalled_group(Scanner scanner, const Symbols& symbols) {
  std::optional<NameId> group;
  int shallowest = INT_MAX;
  const bool bare = take_bare_all(scanner, symbols);
  for (int depth = 1; depth > 0 && !scanner.at_end();) {
    if (depth == 1 && scanner.sees(",")) return std::nullopt;
    depth += scanner.sees("(") ? 1 : scanner.sees(")") ? -1 : 0;
    if (scanner.take(".")) {
      if (!scanner.take(".")) scanner.take_word();  // a field, whatever else has its name
    } else if (const auto first =
                   bare && !group ? scanner.take_name(symbols.groups) : std::nullopt) {
      group = static_cast<NameId>(*first);
      shallowest = 0;
    } else if (!scanner.take("all")) {
      scanner.take_word();
    } else if (const auto name = scanner.take_name(symbols.groups); name && depth < shallowest) {
      group = static_cast<NameId>(*name);
      shallowest = depth;
    }
  }
  return group;
}

}  // namespace

std::string hint_if_misspelt(std::string_view word, const std::vector<std::string_view>& known) {
  // Among short words, one that begins otherwise is near only by chance.
  std::vector<std::string_view> alike;
  for (const std::string_view each : known) {
    const bool begins_alike = each.starts_with(lower_case(word.substr(0, 1)));
    if (begins_alike || each == known_synonym(lower_case(word), known)) alike.push_back(each);
  }
  return did_you_mean(word, alike);
}

std::string hint_among(std::string_view word, const std::vector<std::string_view>& known,
                       const std::vector<std::string_view>& shown) {
  const std::string hint = hint_if_misspelt(word, known);
  return hint.empty() ? tr("; write {}", alternatives(shown.empty() ? known : shown)) : hint;
}

Expression ExpressionParser::expression() {
  range();
  return std::exchange(terms_, {});
}

Comparison ExpressionParser::comparison() {
  using Sign = Comparison::Op;
  static constexpr std::array<std::pair<std::string_view, Sign>, 6> signs{{
      {"==", Sign::equal},
      {"!=", Sign::unequal},
      {"<=", Sign::at_most},
      {">=", Sign::at_least},
      {"<", Sign::less},
      {">", Sign::greater},
  }};
  Expression left = expression();
  scanner_.refuse_spellings({{"=>", ">="},
                             {"=<", "<="},
                             {"=!", "!="},
                             {"<>", "!="},
                             {"===", "=="},
                             {"> =", ">="},
                             {"< =", "<="}});
  for (const auto& [token, sign] : signs) {
    if (scanner_.take(token)) return {std::move(left), sign, expression()};
  }
  scanner_.fail(scanner_.sees("=")
                    ? tr(R"(a comparison takes "==", not "=")")
                    : tr("expected ==, !=, <, <=, > or >=, not {}", scanner_.next_quoted()));
}

NameId ExpressionParser::group() {
  if (const auto name = scanner_.take_name(symbols_.groups)) return static_cast<NameId>(*name);
  if (scanner_.at_end()) scanner_.fail(tr("a thing's name is missing at the end"));
  std::vector<std::string_view> names = symbols_.groups.names();
  std::string hint = did_you_mean(scanner_.next_word(), names);
  names.resize(std::min<std::size_t>(names.size(), 12));
  if (hint.empty()) hint = tr("; write a name such as {}", alternatives(names));
  scanner_.fail(tr("nothing is named {}{}", scanner_.next_quoted(), hint), true);
}

std::optional<Subject> ExpressionParser::take_subject() {
  using Scope = Subject::Scope;
  std::optional<std::uint32_t> index = scanner_.take_name(symbols_.groups);
  const bool all = !index && scanner_.take("all");
  if (all) index = group();
  if (!index) {
    if (context_.second && scanner_.take("other")) return Subject{Scope::second, *context_.second};
    if (context_.made && scanner_.take("new")) return Subject{Scope::made, *context_.made};
    return std::nullopt;
  }
  const auto name = static_cast<NameId>(*index);
  for (auto depth = static_cast<std::uint8_t>(counted_.size()); depth-- > 0;) {
    if (counted_[depth] == name) return Subject{Scope::counted, name, depth};
  }
  if (all) return Subject{.name = name, .all = true};
  if (name == context_.member) return Subject{Scope::member, name};
  if (name == context_.first) return Subject{Scope::first, name};
  return Subject{name == context_.second ? Scope::second : Scope::group, name};
}

Subject ExpressionParser::subject() {
  if (const auto found = take_subject()) return *found;
  if (scanner_.sees("other")) scanner_.fail(tr(R"("other" needs a trigger that names two things)"));
  if (scanner_.sees("new")) fail_unknown({});
  return {Subject::Scope::group, group()};
}

std::optional<Subject> ExpressionParser::take_owner() {
  const Scanner before = scanner_;
  const auto owner = take_subject();
  if (owner && !scanner_.sees("..") && scanner_.take(".")) return owner;
  scanner_ = before;
  return std::nullopt;
}

Field ExpressionParser::field(NameId owner, Use use) {
  if (const auto variable = scanner_.take_name(symbols_.thing_variables)) {
    return {Property::variable, static_cast<std::uint16_t>(*variable)};
  }
  const std::uint16_t takers = symbols_.takers[owner];
  return property(takers != 0 ? takers : takes::edge, use, symbols_.thing_variables.names());
}

std::optional<Field> ExpressionParser::take_world_field(Use use) {
  if (!scanner_.take("world.")) return std::nullopt;
  return property(takes::world, use, {});
}

Field ExpressionParser::property(std::uint16_t takers, Use use,
                                 std::vector<std::string_view> known) {
  for (const PropertySpec& spec : property_specs()) {
    if (!spec.fits(takers)) continue;
    known.push_back(spec.word);
    if (!scanner_.sees(spec.word)) continue;
    if (!allows(spec, use)) {
      scanner_.fail(use == Use::read
                        ? tr("{} cannot be read here, so that looks never affect motion", spec.word)
                        : tr("{} cannot be set here", spec.word));
    }
    scanner_.take(spec.word);
    return {spec.property};
  }
  if (takers == takes::world) {
    scanner_.fail(tr("the world has no field {} to change{}", scanner_.next_quoted(),
                     hint_among(scanner_.next_word(), known)));
  }
  scanner_.fail(tr("this thing has no field {}{}", scanner_.next_quoted(),
                   did_you_mean(scanner_.next_word(), known)),
                true);
}

std::optional<std::uint32_t> ExpressionParser::take_variable() {
  Scanner ahead = scanner_;
  const auto variable = ahead.take_name(symbols_.variables);
  if (!variable || ahead.sees("(") || (ahead.sees(".") && !ahead.sees(".."))) return std::nullopt;
  scanner_ = ahead;
  last_variable_ = variable;
  return variable;
}

void ExpressionParser::fail_unknown(std::vector<std::string_view> also) {
  if (scanner_.at_end()) scanner_.fail(tr("something is missing at the end"));
  const std::string_view word = scanner_.next_word();
  if (symbols_.groups.find(word)) {
    scanner_.fail(tr("{0} is a thing; name one of its fields, as in {1}.count or {1}.speed",
                     quote(word), word));
  }
  if (word == "new") scanner_.fail(tr(R"("new" needs a spawn before it in the same rule)"));
  if (word == "random") scanner_.fail(tr("a random number is written as a range, as in 0..100"));
  Scanner after = scanner_;
  after.take_word();
  if (after.sees("(")) {
    if (word == "pow") scanner_.fail(tr("a power is written with ^, as in 2 ^ 3"));
    if (word == "count") scanner_.fail(tr("a group's count is a field, as in ball.count"));
    std::vector<std::string_view> functions;
    for (const TermWord& each : term_words()) {
      if (each.operands > 0) functions.push_back(each.word);
    }
    scanner_.fail(tr("{} is not a function{}", quote(word), hint_among(word, functions)));
  }
  append(also, symbols_.variables.names());
  append(also, symbols_.groups.names());
  if (last_variable_) append(also, symbols_.choices[*last_variable_].names());
  std::string hint = did_you_mean(word, also);
  if (hint.empty()) hint = tr("; variables are declared in [game], as in vars = {{ score = 0 }}");
  scanner_.fail(tr("{} is not a known word, thing or variable{}", quote(word), hint), true);
}

void ExpressionParser::push(const Term& term) {
  if (terms_.size() == max_expression_terms) {
    scanner_.fail(tr("this arithmetic is past the limit of {} terms", max_expression_terms));
  }
  terms_.push_back(term);
}

void ExpressionParser::call(std::uint32_t operands, Function function) {
  push({.op = Op::call, .index = operands, .function = function});
}

void ExpressionParser::range() {
  sum();
  if (!scanner_.sees("..")) return;
  if (!context_.may_draw) scanner_.fail(tr("a random range belongs in a rule's if or do"));
  scanner_.take("..");
  sum();
  push({Op::between});
}

void ExpressionParser::sum() {
  product();
  for (bool plus = false; (plus = scanner_.take("+")) || scanner_.take("-");) {
    product();
    call(
        2, plus ? +[](const double* x) { return decimal_sum(x[0], x[1]); }
                : +[](const double* x) { return decimal_sum(x[0], -x[1]); });
  }
}

void ExpressionParser::product() {
  unary();
  while (true) {
    Function function = [](const double* x) { return x[0] * x[1]; };
    std::string_view word = "*";
    if (scanner_.take("/")) {
      word = "/";
      function = [](const double* x) { return x[1] == 0 ? 0 : x[0] / x[1]; };
    } else if (scanner_.take("%")) {
      word = "%";
      function = [](const double* x) { return remainder_of(x[0], x[1]); };
    } else if (!scanner_.take("*")) {
      return;
    }
    unary();
    call(2, function);
    terms_.back().word = word;
  }
}

void ExpressionParser::unary() {
  if (++depth_ > max_nesting)
    scanner_.fail(tr("nesting is past the limit of {} levels", max_nesting));
  if (scanner_.take("-")) {
    unary();
    call(1, [](const double* x) { return -x[0]; });
  } else {
    primary();
    if (scanner_.take("^")) {
      unary();
      call(2, [](const double* x) { return power(x[0], x[1]); });
      terms_.back().value = 64;
      terms_.back().word = "^";
    }
  }
  --depth_;
}

void ExpressionParser::adopt(Subject& subject) {
  if (!context_.adopts_first || context_.first || subject.scope != Subject::Scope::group) return;
  context_.first = subject.name;
  subject.scope = Subject::Scope::first;
}

Subject ExpressionParser::place() {
  if (!symbols_.groups.find("pointer") && scanner_.take("pointer"))
    return {Subject::Scope::pointer};
  Subject thing = subject();
  adopt(thing);
  return thing;
}

/// From its opening bracket to before its closing one.
void ExpressionParser::bracketed(const TermWord& word) {
  if (word.op == Op::distance || word.op == Op::direction) {
    const Subject from = place();
    scanner_.expect(",");
    return push({.op = word.op, .subject = from, .target = place()});
  }
  if (const auto name = word.op == Op::call ? std::nullopt : totalled_group(scanner_, symbols_)) {
    if (counted_.size() == max_nested_totals) {
      scanner_.fail(tr("totals of groups go at most {} deep", max_nested_totals));
    }
    const std::size_t head = terms_.size();
    push({.op = word.op,
          .subject = {Subject::Scope::counted, *name, static_cast<std::uint8_t>(counted_.size())}});
    counted_.push_back(*name);
    take_bare_all(scanner_, symbols_);
    range();
    counted_.pop_back();
    terms_[head].index = static_cast<std::uint32_t>(terms_.size() - head - 1);
    return;
  }
  if (word.function == nullptr) {
    scanner_.fail(tr("{0} goes over a group, as in {0}(all ball.mass)", word.word));
  }
  for (std::uint32_t operand = 0; operand < word.operands; ++operand) {
    if (operand > 0) scanner_.expect(",");
    range();
  }
  call(word.operands, word.function);
  terms_.back().word = word.word;
}

bool ExpressionParser::take_term_word() {
  if (scanner_.take("key.")) {
    const std::optional<Key> key = parse_key(scanner_.next_word());
    if (!key) scanner_.fail(not_a_key(scanner_.next_word()));
    scanner_.take_word();
    push({.op = Op::key, .index = static_cast<std::uint32_t>(*key)});
    return true;
  }
  for (const TermWord& word : term_words()) {
    Scanner ahead = scanner_;
    if (!ahead.take(word.word)) continue;
    // A scene's own names may be those of functions.
    const bool own = symbols_.thing_variables.find(word.word) || symbols_.groups.find(word.word);
    if (word.operands > 0 && !ahead.sees("(") && own) break;
    scanner_ = ahead;
    if (word.operands == 0) {
      push({word.op});
      return true;
    }
    scanner_.expect("(");
    bracketed(word);
    scanner_.expect(")");
    return true;
  }
  return false;
}

bool ExpressionParser::take_bare_field() {
  if (!context_.bare_fields || !context_.first) return false;
  bool known = Scanner(scanner_).take_name(symbols_.thing_variables).has_value();
  for (const PropertySpec& spec : property_specs()) known = known || scanner_.sees(spec.word);
  if (!known) return false;
  push({.op = Op::field,
        .subject = {Subject::Scope::first, *context_.first},
        .field = field(*context_.first, Use::read)});
  return true;
}

void ExpressionParser::primary() {
  if (scanner_.take("(")) {
    range();
    scanner_.expect(")");
  } else if (const auto number = scanner_.take_number()) {
    push({Op::number, *number});
  } else if (auto owner = take_owner()) {
    const Field read = field(owner->name, Use::read);
    if (read.property != Property::count) adopt(*owner);
    push({.op = Op::field, .subject = *owner, .field = read});
  } else if (const auto variable = take_variable()) {
    push({.op = Op::variable, .index = *variable});
  } else if (const auto choice = last_variable_
                                     ? scanner_.take_name(symbols_.choices[*last_variable_])
                                     : std::nullopt) {
    push({Op::number, static_cast<double>(*choice)});
  } else if (take_term_word()) {
    return;
  } else if (const auto of_world = take_world_field(Use::read)) {
    push({.op = Op::field, .field = *of_world});
  } else if (!take_bare_field()) {
    fail_unknown(mapped(term_words(), &TermWord::word));
  }
}

}  // namespace carom
