#include "lang/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "lang/typing.hpp"
#include "scene/color.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

std::string what_it_is(const Node& node) {
  switch (node.kind) {
    case Node::Kind::number:
      return fmt::format("{}", node.number);
    case Node::Kind::flag:
      return node.flag ? "true" : "false";
    case Node::Kind::string:
      return quote(node.string);
    case Node::Kind::list:
      return tr("a list of {}", node.items.size());
    case Node::Kind::table:
      return tr("a table");
    case Node::Kind::date:
      break;
  }
  return tr("a date or a time");
}

}  // namespace

std::optional<Range> parse_range(std::string_view text) {
  const std::string plain = plain_text(text);
  const std::size_t dots = plain.find("..");
  // "1...5" could be 1 to 5, or 1 to .5.
  if (plain.find("...") != std::string::npos) return std::nullopt;
  const auto low = parse_number(std::string_view(plain).substr(0, dots));
  const auto high =
      dots == std::string::npos ? low : parse_number(std::string_view(plain).substr(dots + 2));
  if (!low || !high) return std::nullopt;
  return Range{*low + 0.0, *high + 0.0};
}

std::optional<Paint> parse_paint(std::string_view text) {
  const std::string word = lower_case(trim(plain_text(text)));
  if (word == "random") return Paint{Paint::Kind::random};
  if (word == "rainbow") return Paint{Paint::Kind::rainbow};
  if (const auto color = parse_color(word)) return Paint{Paint::Kind::fixed, *color};
  return std::nullopt;
}

std::string meets_nothing(std::string_view name) {
  return tr("{} is a tie, and a tie meets nothing; a ball or a wall belongs here", quote(name));
}

std::string not_a_color(std::string_view text) {
  std::vector<std::string_view> known = color_names();
  known.insert(known.end(), {"random", "rainbow"});
  const std::string with_hash = fmt::format("#{}", text);
  std::string hint =
      did_you_mean(text, parse_color(with_hash) ? std::vector<std::string_view>{with_hash} : known);
  if (hint.empty()) hint = tr(R"(; write one such as "gold" or "#f8e16f")");
  return tr("{} is not a colour{}", quote(text), hint);
}

void ValueReader::refuse(const Node& node, std::string_view wanted) const {
  const bool has_stand_in =
      !spec_.words.empty() && spec_.type != ValueType::word && spec_.type != ValueType::words;
  faults_.add(node.span,
              tr("{} takes {}, not {}{}", spec_.key,
                 has_stand_in ? tr("{} or {}", wanted, quote(spec_.words)) : std::string(wanted),
                 what_it_is(node), did_you_mean(node.string, split(spec_.words, ' '))));
}

double ValueReader::bounded(double value, const Node& node) const {
  if (!std::isfinite(value)) {
    refuse(node, tr("a finite number"));
    return spec_.low;
  }
  if (value < spec_.low || value > spec_.high) {
    faults_.add(node.span, tr("{} is past the limit for {}, which is from {} to {}", value,
                              spec_.key, spec_.low, spec_.high));
  }
  return std::clamp(value, spec_.low, spec_.high);
}

double ValueReader::number(const Node& node) const {
  if (node.is(Node::Kind::number)) return bounded(node.number, node);
  if (const auto quoted = parse_number(plain_text(node.string))) return bounded(*quoted, node);
  refuse(node, tr("one number"));
  return spec_.low;
}

double ValueReader::whole(const Node& node) const {
  const double value = number(node);
  if (value != std::floor(value)) refuse(node, tr("a whole number"));
  return std::ceil(value);
}

Range ValueReader::range(const Node& node) const {
  const auto ends =
      node.is(Node::Kind::number) ? Range{node.number, node.number} : parse_range(node.string);
  if (!ends) {
    refuse(node, tr(R"(a number or a range such as "2..20")"));
    return {spec_.low, spec_.low};
  }
  if (ends->low > ends->high) {
    faults_.add(node.span, tr(R"(a range runs from its smaller end; did you mean "{}..{}"?)",
                              ends->high, ends->low));
  }
  const double low = bounded(ends->low, node);
  return {low, bounded(ends->high, node)};
}

std::vector<const Node*> ValueReader::choices(const Node& node) const {
  if (node.is(Node::Kind::list) && node.items.empty()) {
    faults_.add(node.span, tr("{} has an empty list, with nothing to choose from", spec_.key));
  }
  return items_or_self(node);
}

Number ValueReader::ranged(const Node& node) const {
  return mapped(choices(node), [&](const Node* item) { return range(*item); });
}

bool ValueReader::is_pair(const Node& node) const {
  if (node.is(Node::Kind::list) && node.items.size() == 2) return true;
  refuse(node, tr("a pair such as [40, 30]"));
  return false;
}

Vec2 ValueReader::point(const Node& node) const {
  if (!is_pair(node)) return {spec_.low, spec_.low};
  return {number(node.items[0]), number(node.items[1])};
}

NumberPair ValueReader::one_pair(const Node& node) const {
  if (!is_pair(node)) return {};
  return {ranged(node.items[0]), ranged(node.items[1])};
}

Pair ValueReader::pair(const Node& node) const {
  const bool several =
      !node.items.empty() && node.is(Node::Kind::list) && all_of(node.items, [](const Node& item) {
        return item.is(Node::Kind::list) && item.items.size() == 2;
      });
  if (!several) return {one_pair(node)};
  return mapped(node.items, [&](const Node& item) { return one_pair(item); });
}

bool ValueReader::flag(const Node& node) const {
  if (!node.is(Node::Kind::flag)) refuse(node, tr("true or false, without quotes"));
  return node.flag;
}

Paint ValueReader::paint(const Node& node) const {
  if (!is_string(node)) return {};
  const auto paint = parse_paint(node.string);
  if (!paint) faults_.add(node.span, not_a_color(node.string));
  return paint.value_or(Paint{});
}

Color ValueReader::color(const Node& node) const {
  const Paint value = paint(node);
  if (value.kind != Paint::Kind::fixed) refuse(node, tr("one fixed colour"));
  return value.color;
}

std::size_t ValueReader::word(const Node& node) const {
  const std::vector<std::string_view> words = split(spec_.words, ' ');
  std::string written = lower_case(trim(node.string));
  if (written == "center") written = "centre";
  if (contains(words, written)) return place_in(words, written);
  refuse(node, alternatives(words));
  return 0;
}

bool ValueReader::is_string(const Node& node) const {
  if (!node.is(Node::Kind::string)) refuse(node, tr("words in quotes"));
  return node.is(Node::Kind::string);
}

bool ValueReader::is_stand_in(const Node& node) const {
  return node.is(Node::Kind::string) && lower_case(trim(node.string)) == spec_.words;
}

}  // namespace carom
