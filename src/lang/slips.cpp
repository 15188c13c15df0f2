#include "lang/slips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "lang/brackets.hpp"
#include "lang/typing.hpp"
#include "scene/color.hpp"
#include "scene/messages.hpp"
#include "scene/schema.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool holds(std::string_view text, std::string_view part) { return text.find(part) != nowhere; }

std::string_view before_comment(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"' || line[at] == '\'') {
      at = end_of_string(line, at);
    } else if (line[at] == '#') {
      return trim(line.substr(0, at));
    }
  }
  return trim(line);
}

/// `rules` of `[[rules]]`, however many brackets it has; empty unless the line is a heading.
std::string_view heading_name(std::string_view line) {
  line = before_comment(line);
  const std::size_t first = line.find_first_not_of("[ ");
  if (first == nowhere || line.find_first_of(",=\"'") != nowhere || is_digit(line[first]))
    return {};
  if (!line.starts_with('[') && !line.ends_with(']')) return {};
  return line.substr(first, line.find_last_not_of("] ") + 1 - first);
}

/// The right way to write the heading of a table, or of the one whose plural it lacks.
std::optional<std::string> proper_heading(std::string_view name) {
  const TableSpec* spec = find_table(name);
  if (spec == nullptr) spec = find_table(std::string(name) + "s");
  if (spec == nullptr) return std::nullopt;
  return spec->heading();
}

std::string_view key_of(std::string_view line) {
  return holds(line, "=") ? trim(line.substr(0, line.find('='))) : std::string_view();
}

/// `"2..20"` for 2..20, 2-20, 2~20 or 2 to 20.
std::optional<std::string> as_range(std::string_view value) {
  const auto low = take_number(value);
  value = trim(value);
  for (const std::string_view between : {"...", "..", "-", "~", "to"}) {
    if (!low || !value.starts_with(between)) continue;
    if (const auto high = parse_number(value.substr(between.size())))
      return fmt::format("\"{}..{}\"", *low, *high);
  }
  return std::nullopt;
}

/// A hint for a value, or an item of a list, that has no quotes or brackets.
std::string explain_bare_value(std::string_view value) {
  const std::string lower = lower_case(value);
  if (lower == "true" || lower == "false") return tr("write {} in small letters", lower);
  if (const auto number = parse_number(value)) return tr("write this number as {}", *number);
  if (const auto range = as_range(value)) return tr("words and ranges need quotes: {}", *range);
  std::string_view rest = value;
  if (!take_number(rest)) {
    std::string words(value);
    std::erase(words, '"');
    return tr("words and ranges need quotes: {}", quote(words));
  }
  if (rest.empty()) return tr("this number is too large");
  if (rest.starts_with(','))
    return tr("a number takes a point, as in 0.5, and a pair takes brackets, as in [1, 2]");
  if (rest.starts_with(' ') && parse_number(rest))
    return tr("numbers go in brackets with commas between them, as in [1, 2]");
  if (trim(rest).find_first_of("+-*/") == 0)
    return tr("only a rule can do arithmetic; write the result here");
  return tr("a number takes no unit or other mark after it");
}

/// Each of its checks gives the slip that it looks for, or nothing.
class SlipFinder {
 public:
  SlipFinder(std::string_view text, const Span& stop, std::string_view parser_says)
      : text_(text),
        lines_(split(text, '\n')),
        row_(std::clamp<std::size_t>(stop.line, 1, lines_.size()) - 1),
        line_(lines_[row_]),
        parser_says_(parser_says) {
    for (std::uint32_t column = 1; column < stop.column && stop_ < line_.size(); ++column)
      stop_ += plain_character(line_.substr(stop_)).bytes;
  }

  [[nodiscard]] Slip find() const {
    for (const auto check :
         {&SlipFinder::wrong_character, &SlipFinder::repeated_heading, &SlipFinder::repeated_key,
          &SlipFinder::broken_heading, &SlipFinder::foreign_line, &SlipFinder::unpaired_quote,
          &SlipFinder::round_brackets, &SlipFinder::bare_color, &SlipFinder::unpaired_bracket,
          &SlipFinder::joined_lines, &SlipFinder::unreadable_heading, &SlipFinder::stray_mark,
          &SlipFinder::bare_value}) {
      if (auto slip = (this->*check)()) return std::move(*slip);
    }
    // The parser's own words are in English only, and are those of TOML's grammar.
    const std::string_view word = split(trim(line_.substr(stop_)), ' ').front();
    if (word.empty()) return at(line_.substr(stop_, 1), tr("this line ends too soon"));
    return at(word, tr("TOML does not allow {} here", quote(word)));
  }

 private:
  using Found = std::optional<Slip>;

  /// `part` is a view into the text.
  [[nodiscard]] Slip at(std::string_view part, std::string message, bool spreads = false) const {
    Span span = span_at(text_, offset_of(part));
    span.length = static_cast<std::uint32_t>(std::max<std::size_t>(count_code_points(part), 1));
    return {span, std::move(message), spreads};
  }
  [[nodiscard]] std::size_t offset_of(std::string_view part) const {
    return part.data() - text_.data();
  }
  [[nodiscard]] bool by_this_line(std::optional<std::size_t> offset) const {
    return offset && *offset <= offset_of(line_) + line_.size();
  }
  /// Whether the parser stopped after a whole heading, or a key's whole value.
  [[nodiscard]] bool line_should_end() const {
    return holds(parser_says_, "comment or whitespace");
  }
  [[nodiscard]] bool stopped_in_key() const { return holds(parser_says_, "parsing key:"); }
  /// What follows the line's first `=`, or the whole line inside a list.
  [[nodiscard]] std::string_view value() const {
    return before_comment(line_.substr(line_.find('=') + 1));
  }

  [[nodiscard]] Found wrong_character() const {
    if (holds(trim(line_), "\r")) {
      return at(line_.substr(stop_, 1),
                tr("lines end in a carriage return alone; save the file with LF or CRLF line "
                   "endings"));
    }
    const std::string_view met = line_.substr(stop_, 1);
    if (!met.empty() && is_control(met[0]) && !holds("\t\r", met))
      return at(met, tr("there is an invisible control character here; delete it"));
    const std::size_t place = find_look_alike(line_);
    if (place == nowhere) return std::nullopt;
    const auto [meant, bytes] = plain_character(line_.substr(place));
    const std::string_view written = line_.substr(place, bytes);
    if (meant == ' ')
      return at(written, tr("this is a wide or no-break space; type a plain space instead"));
    return at(written,
              meant == '"' || meant == '\''
                  ? tr("{} is a curly quote; type the plain {} instead", written, meant)
                  : tr("{} is a full-width or typographic character; type the plain {} instead",
                       written, meant));
  }

  [[nodiscard]] Found repeated_heading() const {
    const bool taken = holds(parser_says_, "redefine") || holds(parser_says_, "insert");
    if (!taken || !holds(parser_says_, "header")) return std::nullopt;
    // The parser may have gone on to the next line before it noticed.
    std::size_t row = row_;
    const auto repeats = [&](std::string_view name) {
      return !name.empty() && holds(parser_says_, fmt::format("'{}'", name));
    };
    if (row > 0 && !repeats(heading_name(line_))) --row;
    const std::string_view name = heading_name(lines_[row]);
    const std::string_view heading = before_comment(lines_[row]);
    const auto proper = proper_heading(name);
    for (std::size_t other = 0; proper && proper->starts_with("[[") && other <= row; ++other) {
      const std::string_view written = before_comment(lines_[other]);
      if (heading_name(written) != name || written.starts_with("[[")) continue;
      return at(written,
                tr("there is more than one of these, so each needs double brackets: write {} "
                   "here and for the others",
                   *proper));
    }
    return at(heading, tr("{} is already written above, with a heading or with =; add to it there",
                          heading));
  }

  [[nodiscard]] Found repeated_key() const {
    if (!holds(parser_says_, "redefine")) return std::nullopt;
    const std::string_view key = key_of(line_);
    std::size_t earlier = nowhere;
    std::size_t begins = row_;  // the paragraph that holds the second
    std::size_t row = row_;
    for (; row > 0 && heading_name(lines_[row - 1]).empty(); --row) {
      if (earlier == nowhere && begins == row_ && trim(lines_[row - 1]).empty()) begins = row;
      if (!key.empty() && key_of(lines_[row - 1]) == key) earlier = row;
    }
    if (earlier == nowhere)
      return at(line_.substr(stop_, 1), tr("this key already has a value; keep one of the two"));
    const auto heading = proper_heading(row > 0 ? heading_name(lines_[row - 1]) : "");
    if (!heading || !heading->starts_with("[[")) {
      return at(key, tr("{} is already set on line {}; keep one of the two", quote(key), earlier));
    }
    return at(trim(lines_[begins]),
              tr("{} is already set on line {}; to begin another, write a heading such as {} "
                 "above this line, or else keep one of the two",
                 quote(key), earlier, *heading),
              true);
  }

  [[nodiscard]] Found broken_heading() const {
    const auto proper = proper_heading(heading_name(line_));
    if (!proper || *proper == before_comment(line_) || holds(parser_says_, "parsing array"))
      return std::nullopt;
    return at(before_comment(line_), tr("this heading is written {}", *proper));
  }

  /// A line in the manner of another language.
  [[nodiscard]] Found foreign_line() const {
    const std::string_view line = trim(line_);
    if (line.starts_with("```")) return at(line, tr("this line only wraps the scene; delete it"));
    for (const std::string_view opener : {"//", "/*", "--", ";"}) {
      if (line.starts_with(opener) || trim(line_.substr(stop_)).starts_with("//"))
        return at(line, tr("a comment begins with #"));
    }
    if (line.starts_with('=')) return at(line.substr(0, 1), tr("a key is missing before ="));
    if (!holds(parser_says_, "expected '='")) return std::nullopt;
    const std::string_view rest = line_.substr(stop_);
    if (rest.starts_with(':')) return at(rest.substr(0, 1), tr("a key takes =, not a colon"));
    if (rest.size() > 1 && rest[1] == '=') {
      return at(line, tr("an action goes in a rule, in quotes: do = {}", quote(line)));
    }
    if (value().starts_with('{')) return std::nullopt;
    return at(line, tr("a line is written key = value, with no space in the key"));
  }

  [[nodiscard]] Found unpaired_quote() const {
    if (holds(parser_says_, "escape sequence") || holds(parser_says_, "unicode scalar")) {
      return at(line_.substr(stop_, 1), tr("inside quotes, write / or \\\\ for a backslash"));
    }
    if (!by_this_line(unpaired_.quote)) return std::nullopt;
    const std::string_view from = text_.substr(*unpaired_.quote);
    const std::string_view mark = from.substr(0, from.starts_with(std::string(3, from[0])) ? 3 : 1);
    if (mark.size() == 3)
      return at(mark, tr("this {0} is never closed; end the text with {0}", mark), true);
    const std::string_view whole = value();
    if (!whole.empty() && whole.find_first_of("\"'[{") != 0) {
      const std::string_view words =
          whole.substr(0, whole.size() - (whole.ends_with(mark) ? 1 : 0));
      return at(whole, tr("words and ranges need quotes: {}", quote(words)));
    }
    // In a list, the quote that is left over is the last one, whichever was forgotten.
    return at(whole.empty() ? mark : whole,
              tr("a closing {0} is missing; words begin and end with {0} on one line", mark));
  }

  [[nodiscard]] Found round_brackets() const {
    const std::string_view whole = value();
    const bool braced = whole.starts_with('{') && whole.ends_with('}') && !holds(whole, "=");
    const bool round =
        line_.substr(stop_).find_first_of("()") == 0 && whole.find_first_of("([") == 0;
    if (!braced && !round) return std::nullopt;
    std::string mended(whole);
    for (char& c : mended) {
      if (c == '(' || c == '{') c = '[';
      if (c == ')' || c == '}') c = ']';
    }
    return at(whole, tr("a pair or a list takes square brackets: {}", mended));
  }

  [[nodiscard]] Found bare_color() const {
    const bool in_list = by_this_line(unpaired_.opening);
    const std::string_view line =
        in_list ? lines_[span_at(text_, *unpaired_.opening).line - 1] : line_;
    const std::string_view code = before_comment(line);
    const std::string_view rest = trim(line.substr(code.data() + code.size() - line.data()));
    const std::string_view color = rest.substr(0, rest.find_first_of(" ,]}"));
    if (code.empty() || !holds("=[,", code.substr(code.size() - 1)) || !parse_color(color))
      return std::nullopt;
    return at(color, tr("a colour needs quotes, since # begins a comment: {}", quote(color)));
  }

  [[nodiscard]] Found unpaired_bracket() const {
    if (by_this_line(unpaired_.opening)) {
      const std::string_view mark = text_.substr(*unpaired_.opening, 1);
      return at(mark, tr("this {} is never closed; add {} after its last item", mark,
                         mark == "[" ? ']' : '}'));
    }
    if (!by_this_line(unpaired_.closing)) return std::nullopt;
    const std::string_view mark = text_.substr(*unpaired_.closing, 1);
    return at(mark, tr("this {} closes nothing; delete it, or add {} before the first item", mark,
                       mark == "]" ? '[' : '{'));
  }

  /// A key after a heading, or after another key's value.
  [[nodiscard]] Found joined_lines() const {
    if (!line_should_end()) return std::nullopt;
    std::string_view rest = before_comment(line_.substr(stop_));
    if (take_prefix(rest, ",") || take_prefix(rest, ";")) rest = trim(rest);
    const std::string_view key = key_of(rest);
    if (key.empty() || key.find_first_of(" \"'[{+-*/<>!") != nowhere) return std::nullopt;
    return at(key, tr("each key takes a line of its own; begin a new one before {}", quote(key)));
  }

  [[nodiscard]] Found unreadable_heading() const {
    if (!trim(line_).starts_with('[') || line_should_end()) return std::nullopt;
    if (!holds(parser_says_, "header") && !stopped_in_key()) return std::nullopt;
    return at(before_comment(line_),
              tr("a heading is one name in brackets, as in [world] or [[balls]]"));
  }

  [[nodiscard]] Found stray_mark() const {
    const std::string_view rest = before_comment(line_.substr(stop_));
    const std::string_view before = trim(text_.substr(0, offset_of(line_) + stop_));
    if (holds(parser_says_, "expected comma")) {
      return at(before.substr(before.size() - 1), tr("a comma is missing after this item"));
    }
    if (holds(parser_says_, "expected '='"))
      return at(line_.substr(stop_, 1), tr("= is missing here, after the key"));
    if (rest == "," || rest == ";" || holds(parser_says_, "saw comma") ||
        (rest.starts_with('=') && before.ends_with('=')))
      return at(rest.substr(0, 1), tr("{} does not belong here; delete it", rest.substr(0, 1)));
    if (rest.starts_with(',') && line_should_end() && value().find_first_of("\"'[{") == 0)
      return at(value(),
                tr("a pair or a list takes square brackets: {}", fmt::format("[{}]", value())));
    if (rest.empty() || value().find_first_of("\"'") != 0 || !before.ends_with(value()[0]))
      return std::nullopt;
    return at(rest, tr("this stands outside the quotes; for a quote inside words, write \\\""));
  }

  /// The value, or in a list the item, at which the parser stopped.
  [[nodiscard]] Found bare_value() const {
    std::string_view item = value();
    const std::string_view before = trim(line_.substr(0, stop_));
    const bool cut_short = before.ends_with('=') && line_.substr(stop_).find_first_of(",}") == 0;
    if (cut_short || (item.empty() && holds(line_, "=")))
      return at(cut_short ? line_.substr(stop_, 1) : item, tr("a value is missing after ="));
    if (before.ends_with(']') || before.ends_with('}') || stopped_in_key()) return std::nullopt;
    if (!holds(line_, "=") || item.find_first_of("[{") == 0) {
      const std::size_t first = line_.substr(0, stop_).find_last_of("[{,=") + 1;
      item = trim(line_.substr(first, line_.find_first_of("]},#", first) - first));
    }
    if (item.empty() || item.find_first_of("\"'") == 0 || item.find_first_of("[]{}") != nowhere)
      return std::nullopt;
    if (offset_of(item) > offset_of(line_) + stop_) return std::nullopt;
    return at(item, explain_bare_value(item));
  }

  std::string_view text_;
  std::vector<std::string_view> lines_;
  std::size_t row_;  // of the stop, from 0
  std::string_view line_;
  std::size_t stop_ = 0;  // bytes into `line_`
  std::string_view parser_says_;
  Unpaired unpaired_ = find_unpaired(text_);
};

}  // namespace

Slip explain_syntax(std::string_view text, Span stop, std::string_view parser_says) {
  return SlipFinder(text, stop, parser_says).find();
}

Span span_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return {static_cast<std::uint32_t>(std::count(before.begin(), before.end(), '\n') + 1),
          static_cast<std::uint32_t>(count_code_points(before.substr(before.rfind('\n') + 1)) + 1)};
}

}  // namespace carom
