#include "lang/typing.hpp"

#include <fmt/core.h>

#include <array>

#include "scene/color.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

struct LookAlike {
  std::string_view written;
  char meant = 0;
};

constexpr std::array<LookAlike, 15> look_alikes{{
    {"\u00a0", ' '},
    {"\u202f", ' '},
    {"\u3000", ' '},
    {"“", '"'},
    {"”", '"'},
    {"‘", '\''},
    {"’", '\''},
    {"−", '-'},
    {"–", '-'},
    {"×", '*'},
    {"÷", '/'},
    {"。", '.'},
    {"、", ','},
    {"【", '['},
    {"】", ']'},
}};

std::string explain_look_alike(std::string_view written, char meant) {
  if (meant == ' ') return "this is a wide or no-break space; type a plain space instead";
  const bool curly = meant == '"' || meant == '\'';
  return fmt::format("{} is a {}; type the plain {} instead", written,
                     curly ? "curly quote" : "full-width or typographic character", meant);
}

/// The offset of the first look-alike outside strings and comments, or of a curly quote that
/// closes a string.
std::size_t find_look_alike(std::string_view line) {
  char open_quote = 0;
  std::size_t curly_in_string = std::string_view::npos;
  for (std::size_t at = 0; at < line.size();) {
    const auto [character, bytes] = plain_character(line.substr(at));
    if (bytes > 1 && character != 0) {
      if (open_quote == 0) return at;
      if (character == open_quote) curly_in_string = at;
    } else if (open_quote != 0) {
      if (character == open_quote) open_quote = 0;
    } else if (character == '"' || character == '\'') {
      open_quote = character;
    } else if (character == '#') {
      break;
    }
    at += bytes;
  }
  return open_quote != 0 ? curly_in_string : std::string_view::npos;
}

/// A hint for a value that was meant as a string or a number.
std::string explain_value(std::string_view value) {
  if (value.starts_with('#') && parse_color(value)) {
    return fmt::format("a colour needs quotes, since # begins a comment: {}", quote(value));
  }
  value = trim(value.substr(0, value.find('#')));
  if (value.empty()) return "a value is missing after =";
  if (value.find_first_of("\"'[]{}=") != std::string_view::npos) return {};
  const std::string lower = lower_case(value);
  if (lower == "true" || lower == "false") return fmt::format("write {} in small letters", lower);
  if (const auto number = parse_number(value))
    return fmt::format("write this number as {}", *number);
  std::string_view rest = value;
  if (take_number(rest) && !rest.starts_with("..")) {
    return rest.starts_with(',')
               ? "a number takes a point, as in 0.5, and a pair takes brackets, as in [1, 2]"
               : "a number takes no unit or other mark after it";
  }
  return fmt::format("words and ranges need quotes: {}", quote(value));
}

}  // namespace

PlainCharacter plain_character(std::string_view text) {
  if (text.empty()) return {};
  if (static_cast<unsigned char>(text[0]) < 0x80) return {text[0], 1};
  std::size_t bytes = 1;
  while (bytes < text.size() && is_continuation(text[bytes])) ++bytes;
  const std::string_view written = text.substr(0, bytes);
  // The full-width forms follow the order of ASCII, and UTF-8 sorts as code points do.
  if (bytes == 3 && written >= "！" && written <= "～") {
    return {static_cast<char>(' ' + ((written[1] & 1) << 6) + (written[2] & 0x3f)), bytes};
  }
  for (const LookAlike& look_alike : look_alikes) {
    if (look_alike.written == written) return {look_alike.meant, bytes};
  }
  return {0, bytes};
}

std::string plain_text(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto [character, bytes] = plain_character(text);
    plain += character != 0 ? std::string_view(&character, 1) : text.substr(0, bytes);
    text.remove_prefix(bytes);
  }
  return plain;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\ufeff") ? text.substr(3) : text;
}

std::string explain_syntax(std::string_view line, Span& span, std::string_view parser_says) {
  if (trim(line).find('\r') != std::string_view::npos) {
    return "lines end in a carriage return alone; save the file with LF or CRLF line endings";
  }
  if (const std::size_t at = find_look_alike(line); at != std::string_view::npos) {
    const auto [meant, bytes] = plain_character(line.substr(at));
    span.column = static_cast<std::uint32_t>(count_code_points(line.substr(0, at)) + 1);
    return explain_look_alike(line.substr(at, bytes), meant);
  }
  if (trim(line).starts_with('[') && parser_says.find("redefine") != std::string_view::npos) {
    return fmt::format("{} is already written above, with a heading or with =; add to it there",
                       trim(line));
  }
  const bool repeated = parser_says.find("redefine") != std::string_view::npos;
  if (const std::size_t equals = line.find('='); equals != std::string_view::npos && !repeated) {
    const std::string_view value = trim(line.substr(equals + 1));
    const auto column = static_cast<std::uint32_t>(
        count_code_points(line.substr(0, value.data() - line.data())) + 1);
    if (std::string hint = explain_value(value); !hint.empty() && span.column >= column) {
      span.column = column;
      return hint;
    }
  }
  constexpr std::string_view preamble = "Error while parsing ";
  if (parser_says.starts_with(preamble)) {
    return fmt::format("this is not a TOML {}", parser_says.substr(preamble.size()));
  }
  return std::string(parser_says);
}

}  // namespace carom
