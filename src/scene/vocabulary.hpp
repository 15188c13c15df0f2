#pragma once

// The words of rule sentences, for the parser, its messages, the reference and completion.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/doc.hpp"
#include "scene/expression.hpp"
#include "scene/input.hpp"
#include "scene/values.hpp"

namespace carom {

struct FieldWord {
  std::string_view word;
  Property property = Property::x;
  std::uint16_t takers = 0;  // bits of `takes`
  bool readable = true;
  bool writable = true;
  std::string_view chinese;  // for a knob's label
  std::string_view doc;      // messages quote it
};

/// A function, or with no operands a value such as `time`.
struct TermWord {
  std::string_view word;
  Term::Op op = Term::Op::number;
  int operands = 0;
  Doc doc;
};

struct SentenceWord {
  std::string_view word;
  Doc form;
  Doc doc;
};

std::span<const FieldWord> field_words();
std::span<const TermWord> term_words();
std::span<const SentenceWord> trigger_words();
std::span<const SentenceWord> action_words();

/// In the order of `Sound`, from `pop`.
inline constexpr std::string_view sound_words = "pop blip tick boom chime";

std::optional<Key> parse_key(std::string_view word);
std::string_view key_word(Key key);
/// The message for a `word` that is not one.
std::string not_a_key(std::string_view word);

/// The `word` of each entry.
template <typename Entry>
std::vector<std::string_view> words_of(std::span<const Entry> entries) {
  std::vector<std::string_view> words;
  words.reserve(entries.size());
  for (const Entry& entry : entries) words.push_back(entry.word);
  return words;
}

}  // namespace carom
