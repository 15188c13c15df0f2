#pragma once

// The words of rule sentences, for the parser, its messages, the reference and completion.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "scene/expression.hpp"
#include "scene/input.hpp"
#include "scene/values.hpp"

namespace carom {

/// A function, or with no operands a value such as `time`.
struct TermWord {
  std::string_view word;
  Term::Op op = Term::Op::number;
  std::uint32_t operands = 0;
  std::string_view doc;
  Function function = nullptr;
};

struct SentenceWord {
  std::string_view word;
  std::string_view form;
  std::string_view doc;
};

std::span<const TermWord> term_words();
std::span<const SentenceWord> trigger_words();
std::span<const SentenceWord> action_words();

/// In the order of `Sound`, from `pop`.
inline constexpr std::string_view sound_words = "pop blip tick boom chime";

std::optional<Key> parse_key(std::string_view word);
std::string_view key_word(Key key);
/// The message for a `word` that is not one.
std::string not_a_key(std::string_view word);

}  // namespace carom
