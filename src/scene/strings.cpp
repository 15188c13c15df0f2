#include "scene/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "scene/messages.hpp"

namespace carom {
namespace {

std::string_view take_digits(std::string_view& text) {
  const auto count = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

/// Whether a minus was taken.
bool take_sign(std::string_view& text) { return !take_prefix(text, "+") && take_prefix(text, "-"); }

long take_exponent(std::string_view& text) {
  if (!text.starts_with('e') && !text.starts_with('E')) return 0;
  std::string_view rest = text.substr(1);
  const bool negative = take_sign(rest);
  const std::string_view digits = take_digits(rest);
  if (digits.empty()) return 0;
  text = rest;
  long exponent = 0;
  for (const char digit : digits) exponent = std::min(exponent * 10 + (digit - '0'), 99'999'999L);
  return negative ? -exponent : exponent;
}

}  // namespace

std::size_t count_code_points(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  take_prefix(text, "\ufeff");
  return text;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  text = without_byte_order_mark(text);
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    text.remove_prefix(lines.emplace_back(text.substr(0, text.find_first_of("\r\n"))).size());
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
  }
  return lines;
}

std::string quote(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 120);
  while (end > 0 && end < text.size() && is_continuation(text[end])) --end;
  return fmt::format("\"{}{}\"", text.substr(0, end), end < text.size() ? "..." : "");
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') json += '\\';
    json += is_control(c) ? fmt::format("\\u{:04x}", +c) : std::string(1, c);
  }
  return json + '"';
}

std::string alternatives(const std::vector<std::string_view>& words) {
  std::string list = words.empty() ? "" : quote(words.front());
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string word = quote(words[i]);
    list = i + 1 == words.size() ? tr("{} or {}", list, word) : tr("{}, {}", list, word);
  }
  return list;
}

std::optional<double> take_number(std::string_view& text) {
  std::string_view rest = text;
  const bool negative = take_sign(rest);
  const std::string_view whole = take_digits(rest);
  std::string_view fraction;
  if (rest.starts_with('.') && !rest.starts_with("..")) {
    rest.remove_prefix(1);
    fraction = take_digits(rest);
  }
  if (whole.empty() && fraction.empty()) return std::nullopt;
  const long exponent = take_exponent(rest) - static_cast<long>(fraction.size());
  text = rest;
  // With no decimal point left in it, `strtod` reads it alike in every locale.
  const double size =
      std::strtod(fmt::format("{}{}e{}", whole, fraction, exponent).c_str(), nullptr);
  return negative ? -size : size;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  const auto number = take_number(text);
  return number && text.empty() && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace carom
