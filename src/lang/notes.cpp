
#include <algorithm>

#include "lang/sentences.hpp"
#include "lang/typing.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {

std::optional<std::uint8_t> parse_note(std::string_view word) {
  const std::string lower = lower_case(plain_text(word));
  std::string_view rest = lower;
  // A letter's place is its semitone above C.
  const std::size_t semitone =
      rest.empty() ? std::string_view::npos : std::string_view("c d ef g a b").find(rest[0]);
  if (semitone == std::string_view::npos || rest[0] == ' ') return std::nullopt;
  rest.remove_prefix(1);
  int pitch = static_cast<int>(semitone);
  if (take_prefix(rest, "#") || take_prefix(rest, "♯")) {
    ++pitch;
  } else if (take_prefix(rest, "b") || take_prefix(rest, "♭")) {
    --pitch;
  }
  if (rest.size() > 1 || (rest.size() == 1 && !is_digit(rest[0]))) return std::nullopt;
  const int octave = rest.empty() ? 4 : rest[0] - '0';
  pitch += 12 * (octave + 1);
  if (pitch > 127) return std::nullopt;
  return static_cast<std::uint8_t>(pitch);
}

std::vector<Chord> parse_notes(std::string_view text) {
  constexpr std::size_t most_in_chord = 16;
  std::vector<Chord> chords;
  bool joined = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size();) {
    const auto [character, bytes] = plain_character(text.substr(at));
    if (is_space(character) || character == ',' || character == '|' || character == '+' ||
        at == text.size()) {
      if (const std::string_view word = text.substr(start, at - start); !word.empty()) {
        const auto pitch = parse_note(word);
        if (!pitch)
          throw Mistake(word,
                        tr("{} is not a note; write one such as C4, F#3 or Bb5", quote(word)));
        if (!joined || chords.empty()) chords.emplace_back();
        if (chords.back().size() == most_in_chord) {
          throw Mistake(word, tr("this chord is past the limit of {} notes", most_in_chord));
        }
        chords.back().push_back(*pitch);
        joined = false;
      }
      joined = joined || character == '+';
      start = at + bytes;
    }
    at += std::max<std::size_t>(bytes, 1);
  }
  return chords;
}

}  // namespace carom
