#pragma once

// Small helpers for UTF-8 text. None depends on the locale.

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }
/// Whether `c` is a later byte of a code point.
constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xc0U) == 0x80U; }

std::size_t count_code_points(std::string_view text);
// Only ASCII letters change.
constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}
constexpr char to_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - ('a' - 'A')) : c;
}
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
/// Takes `prefix` off the front of `text`, if it is there.
bool take_prefix(std::string_view& text, std::string_view prefix);
/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(const auto& parts, std::string_view separator) {
  std::string text;
  for (const auto& part : parts) text.append(text.empty() ? "" : separator).append(part);
  return text;
}
/// Whatever ends them, and without a byte order mark.
std::vector<std::string_view> lines_of(std::string_view text);
/// In double quotes, and cut short if it is long.
std::string quote(std::string_view text);
/// Whole, in quotes, with the escapes that JSON and TOML share.
std::string json_string(std::string_view text);
/// `"a", "b" or "c"`
std::string alternatives(const std::vector<std::string_view>& words);

/// Takes a decimal number, as in `-1.5e3` or `.5`, off the front of `text`. It leaves a point that
/// begins `..`, and may be infinite.
std::optional<double> take_number(std::string_view& text);
/// The finite number that is all of `text`, spaces aside.
std::optional<double> parse_number(std::string_view text);
/// The whole number that is all of `text`, if the type can hold it.
template <typename Whole>
std::optional<Whole> parse_whole(std::string_view text, int base = 10) {
  Whole value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace carom
