#pragma once

#include <optional>

#include "lang/scanner.hpp"
#include "lang/symbols.hpp"
#include "scene/expression.hpp"
#include "scene/vocabulary.hpp"

namespace carom {

/// Where a sentence stands, which decides what its names mean.
struct Context {
  std::optional<NameId> first{};
  std::optional<NameId> second{};
  std::optional<NameId> member{};  // of the rule's `each`
  std::optional<NameId> made{};    // by the rule's last `spawn`
  bool adopts_first = false;       // the first thing whose field is read becomes `first`
  bool bare_fields = false;        // a field or a thing's variable alone is that of `first`
  bool may_draw = false;           // `A..B` is allowed
};

/// For a word that is none of `known`: the one that it misspells or stands for, or else nothing.
std::string hint_if_misspelt(std::string_view word, const std::vector<std::string_view>& known);
/// The same, or else all of them, as `shown` if that is given.
std::string hint_among(std::string_view word, const std::vector<std::string_view>& known,
                       const std::vector<std::string_view>& shown = {});

/// The parts that triggers, conditions, actions and texts share. Throws `Mistake`.
class ExpressionParser {
 public:
  ExpressionParser(Scanner& scanner, const Symbols& symbols, Context& context)
      : scanner_(scanner), symbols_(symbols), context_(context) {}

  Expression expression();
  Comparison comparison();

  NameId group();
  /// `NAME`, `all NAME`, `other` or `new`.
  Subject subject();
  /// A subject, or `pointer`.
  Subject place();
  /// A subject and the dot after it, if the sentence goes on with those.
  std::optional<Subject> take_owner();
  enum class Use : std::uint8_t { read, write, knob };
  Field field(NameId owner, Use use);
  /// `world.FIELD`, if the sentence goes on with that.
  std::optional<Field> take_world_field(Use use);
  /// A variable that is not followed by a dot. Its choices are then known as words.
  std::optional<std::uint32_t> take_variable();

  /// Fails at a word that means nothing here; `also` are more words to suggest.
  [[noreturn]] void fail_unknown(std::vector<std::string_view> also);

 private:
  std::optional<Subject> take_subject();
  Field property(std::uint16_t takers, Use use, std::vector<std::string_view> known);
  void range();
  void sum();
  void product();
  void unary();
  void primary();
  bool take_term_word();
  void bracketed(const TermWord& word);

  void adopt(Subject& subject);
  bool take_bare_field();
  void push(const Term& term);
  void call(std::uint32_t operands, Function function);

  Scanner& scanner_;
  const Symbols& symbols_;
  Context& context_;
  Expression terms_;
  std::size_t depth_ = 0;
  std::vector<NameId> counted_;  // by the totals that are open, from the outermost
  std::optional<std::uint32_t> last_variable_;
};

}  // namespace carom
