#include "lang/scanner.hpp"

#include <algorithm>
#include <cmath>

#include "lang/typing.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// Letters of any script, digits and the underscore.
bool begins_with_letter(std::string_view text) {
  if (text.empty()) return false;
  const char c = to_lower(plain_character(text).character);
  return c == 0 || c == '_' || is_digit(c) || (c >= 'a' && c <= 'z');
}

}  // namespace

Diagnostic Mistake::in_line(std::string_view line, std::uint32_t number) const {
  const std::size_t before = count_code_points(line.substr(0, part.data() - line.data()));
  return {number, static_cast<std::uint32_t>(before + 1),
          static_cast<std::uint32_t>(std::max<std::size_t>(count_code_points(part), 1)), what()};
}

void Scanner::skip_spaces() {
  for (auto next = plain_character(rest_); is_space(next.character);
       next = plain_character(rest_)) {
    rest_.remove_prefix(next.bytes);
  }
}

bool Scanner::take(std::string_view token) {
  skip_spaces();
  Scanner ahead = *this;
  for (const char wanted : token) {
    const auto [character, bytes] = plain_character(ahead.rest_);
    if (wanted == ' ' ? !is_space(character) : to_lower(character) != wanted) return false;
    ahead.rest_.remove_prefix(bytes);
    if (wanted == ' ') ahead.skip_spaces();
  }
  if (begins_with_letter(token.substr(token.size() - 1)) && begins_with_letter(ahead.rest_))
    return false;
  *this = ahead;
  return true;
}

void Scanner::expect(std::string_view token) {
  if (!take(token)) fail(tr("expected {}, not {}", quote(token), next_quoted()));
}

std::optional<double> Scanner::take_number() {
  skip_spaces();
  std::string_view after = rest_;
  const auto number = carom::take_number(after);
  if (!number) return std::nullopt;
  if (!std::isfinite(*number)) fail(tr("this number is too large"));
  rest_ = after;
  return number;
}

std::optional<std::uint32_t> Scanner::take_name(const NameTable& names) {
  skip_spaces();
  for (std::size_t size = std::min(names.longest(), rest_.size()); size > 0; --size) {
    if (begins_with_letter(rest_.substr(size))) continue;
    if (const auto index = names.find(rest_.substr(0, size))) {
      rest_.remove_prefix(size);
      return index;
    }
  }
  return std::nullopt;
}

std::string_view Scanner::take_chunk() {
  skip_spaces();
  const std::string_view chunk =
      rest_.substr(0, std::find_if(rest_.begin(), rest_.end(), is_space) - rest_.begin());
  rest_.remove_prefix(chunk.size());
  return chunk;
}

std::string_view Scanner::take_rest() {
  skip_spaces();
  const std::string_view rest = trim(rest_);
  rest_.remove_prefix(rest_.size());
  return rest;
}

bool Scanner::at_end() {
  skip_spaces();
  return rest_.empty();
}

void Scanner::expect_end() {
  if (at_end()) return;
  if (sees("or") || sees("||")) fail(tr(R"(there is no "or"; write a rule for each case)"));
  const bool joins = sees(",") || sees(";") || sees("and") || sees("&&");
  fail(tr("{} does not belong here{}", next_quoted(),
          joins ? tr(R"(; write several as a list, as in ["a", "b"])")
                : did_you_mean(next_word(), {"up", "down", "for", "within", "at"})));
}

void Scanner::refuse_spellings(
    std::initializer_list<std::pair<std::string_view, std::string_view>> pairs) {
  skip_spaces();
  for (const auto& [wrong, right] : pairs) {
    Scanner ahead = *this;
    if (!ahead.take(wrong)) continue;
    const std::string_view written = rest_.substr(0, rest_.size() - ahead.rest_.size());
    throw Mistake(written, tr("write {} here, not {}", quote(right), quote(written)));
  }
}

std::string_view Scanner::next_word() {
  skip_spaces();
  std::size_t size = 0;
  while (begins_with_letter(rest_.substr(size))) size += plain_character(rest_.substr(size)).bytes;
  return rest_.substr(0, size > 0 ? size : plain_character(rest_).bytes);
}

std::string Scanner::next_quoted() { return at_end() ? tr("the end") : quote(next_word()); }

void Scanner::fail(const std::string& message, bool absent) {
  throw Mistake(next_word(), message, absent);
}

}  // namespace carom
