#include "lang/name_cells.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "base/lists.hpp"
#include "lang/typing.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

// UTF-8 sorts as code points do, so a range of characters is a range of strings.

/// A soft hyphen, a byte order mark, a space of no width, a word joiner, and the marks of direction
/// that phones put round a name.
bool is_unseen(std::string_view one) {
  return one < " " || one == "\u00ad" || one == "\ufeff" || one == "\u200b" || one == "\u200e" ||
         one == "\u200f" || (one > "\u2029" && one < "\u202f") ||
         (one >= "\u2060" && one < "\u2070");
}

bool is_typographic_space(std::string_view one) {
  return (one >= "\u2000" && one <= "\u200a") || one == "\u205f";
}

/// It shapes an emoji or a script from within a word, and is a stray at either end.
bool is_joiner(std::string_view one) { return one == "\u200c" || one == "\u200d"; }

bool starts_line_end(std::string_view text) {
  return text.starts_with('\n') || text.starts_with('\r') || text.starts_with('\v') ||
         text.starts_with("\u2028") || text.starts_with("\u2029");
}

/// Spaces of any kind become one plain space, and none at either end.
std::string tidied(std::string_view text) {
  std::string tidy;
  std::size_t seen = 0;  // bytes, up to the last character that shows
  while (!text.empty()) {
    const auto [character, bytes] = plain_character(text);
    const std::string_view written = text.substr(0, bytes);
    text.remove_prefix(bytes);
    if (is_space(character) || is_typographic_space(written) || starts_line_end(written)) {
      if (!tidy.empty() && tidy.back() != ' ') tidy += ' ';
    } else if (is_joiner(written)) {
      if (!tidy.empty()) tidy += written;
    } else if (!is_unseen(written)) {
      seen = tidy.append(written).size();
    }
  }
  tidy.resize(seen);
  return tidy;
}

/// The bytes before the next separator or line end.
std::size_t cell_end(std::string_view text, std::string_view separators) {
  std::size_t at = 0;
  while (at < text.size()) {
    const auto [character, bytes] = plain_character(text.substr(at));
    if (starts_line_end(text.substr(at)) || separators.find(character) != std::string_view::npos)
      break;
    at += bytes;
  }
  return at;
}

/// Takes a cell in quotes off the front of `text`. `"Ace" Jones` is none, nor is an open quote.
std::optional<NameCell> take_quoted(std::string_view& text, std::string_view separators) {
  std::string_view rest = text;
  while (!rest.empty() && cell_end(rest.substr(0, plain_character(rest).bytes), separators) > 0 &&
         tidied(rest.substr(0, plain_character(rest).bytes)).empty()) {
    rest.remove_prefix(plain_character(rest).bytes);
  }
  if (plain_character(rest).character != '"') return std::nullopt;
  // Only a quote of the same kind closes it, so that curly ones may stand within plain ones.
  const std::string_view closing = rest[0] == '"' ? "\"" : "”";
  rest.remove_prefix(plain_character(rest).bytes);
  std::string inside;
  while (true) {
    const std::size_t end = rest.find(closing);
    if (end == std::string_view::npos) return std::nullopt;
    inside += rest.substr(0, end);
    rest.remove_prefix(end + closing.size());
    if (!rest.starts_with('"')) break;
    inside += '"';
    rest.remove_prefix(1);
  }
  const std::size_t end = cell_end(rest, separators);
  std::string after = tidied(rest.substr(0, end));
  const char next = plain_character(after).character;
  if (!after.empty() && next != '*' && next != '<') return std::nullopt;
  text = rest.substr(end);
  return NameCell{tidied(inside), true, std::move(after)};
}

/// From U+3400 to U+9FFF, or the dot within a transcribed name.
bool is_chinese(std::string_view word) {
  while (!word.empty()) {
    const std::string_view one = word.substr(0, plain_character(word).bytes);
    if (one != "·" && (one < "\u3400" || one >= "\ua000") && !one.starts_with("\xf0\xa0")) {
      return false;
    }
    word.remove_prefix(one.size());
  }
  return true;
}

}  // namespace

std::vector<NameRow> cut_into_cells(std::string_view text, std::string_view separators) {
  std::vector<NameRow> rows;
  NameRow row;
  for (bool more = true; more;) {
    std::optional<NameCell> cell = take_quoted(text, separators);
    if (!cell) {
      const std::size_t end = cell_end(text, separators);
      cell = NameCell{tidied(text.substr(0, end))};
      text.remove_prefix(end);
    }
    row.push_back(std::move(*cell));
    more = !text.empty();
    const bool row_ends = !more || starts_line_end(text);
    text.remove_prefix(plain_character(text).bytes);
    if (!row_ends) continue;
    if (any_of(row, &NameCell::filled)) rows.push_back(std::move(row));
    row = {};
  }
  return rows;
}

std::vector<std::string> split_chinese_names(std::string_view text) {
  const std::vector<std::string_view> words = split(text, ' ');
  // Without its count, as in 张三*2.
  const auto bare = [](std::string_view word) {
    return word.substr(0, std::min({word.find('*'), word.find("＊"), word.find("×")}));
  };
  const auto chinese = [&](std::string_view word) {
    return !bare(word).empty() && is_chinese(bare(word));
  };
  // A foreign name may stand among them.
  const auto count = count_where(words, chinese);
  if (count < 2 || 2 * count < words.size()) return {std::string(text)};
  std::vector<std::string> names;
  bool joins = false;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const bool foreign_pair = index > 0 && !chinese(word) && !chinese(words[index - 1]);
    // A name of two characters is often spaced out to the width of three.
    const bool single = chinese(word) && count_code_points(bare(word)) == 1;
    if (joins || foreign_pair || (single && index > 0 && index + 1 == words.size())) {
      names.back().append(" ").append(word);
      joins = false;
    } else {
      names.emplace_back(word);
      joins = single;
    }
  }
  return names;
}

}  // namespace carom
