#pragma once

// What editors and input methods put in a file in place of the plain characters.

#include <cstddef>
#include <string>
#include <string_view>

namespace carom {

/// The ASCII character that the front of a text stands for, and its size in bytes.
struct PlainCharacter {
  char character = 0;  // 0 for any other character, and at the end
  std::size_t bytes = 0;
};

/// Full-width forms, curly quotes, the minus sign and wide or unbreakable spaces count as ASCII.
PlainCharacter plain_character(std::string_view text);
/// `text` with each such character replaced.
std::string plain_text(std::string_view text);

/// The offset of the first look-alike outside strings and comments, or of a curly quote that
/// closes a string; `npos` if there is none.
std::size_t find_look_alike(std::string_view line);

}  // namespace carom
