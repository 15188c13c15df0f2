#pragma once

// The sentences of rules, and the texts and notes in them. Each function throws `Mistake`.

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "lang/expression_parser.hpp"
#include "scene/rule.hpp"

namespace carom {

/// Sets in `context` the things that the trigger names.
Trigger parse_trigger(std::string_view sentence, const Symbols& symbols, Context& context);
Comparison parse_condition(std::string_view sentence, const Symbols& symbols, Context& context);

/// `read_text` turns the words of `win` and `lose`, a part of `sentence`, into a text.
Action parse_action(std::string_view sentence, const Symbols& symbols, Context context,
                    const std::function<Text(std::string_view)>& read_text);

/// Words with values in braces, in one language.
std::vector<TextPiece> parse_text(std::string_view text, const Symbols& symbols, Context context);

/// The MIDI number of a note such as `C4`, `F#3` or `Bb5`.
std::optional<std::uint8_t> parse_note(std::string_view word);
std::vector<Chord> parse_notes(std::string_view text);

}  // namespace carom
