#include "lang/typing.hpp"

#include <array>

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

}  // namespace carom
