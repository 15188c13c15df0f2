#include "lang/node.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "scene/strings.hpp"

namespace carom {

const Node* Node::find(std::string_view name) const {
  return is(Kind::table) ? find_by(items, &Node::key, name) : nullptr;
}

std::vector<const Node*> Node::items_under(std::string_view name) const {
  const Node* value = find(name);
  return value != nullptr ? items_or_self(*value) : std::vector<const Node*>{};
}

Node* Node::find(std::string_view name) {
  return const_cast<Node*>(std::as_const(*this).find(name));
}

Span Node::span_of(std::string_view part) const {
  const std::string_view whole = string;
  const auto offset = static_cast<std::size_t>(part.data() - whole.data());
  if (span.setting >= 0 || offset > whole.size()) return span;
  const std::string_view before = whole.substr(0, offset);
  const auto code_points = [](std::string_view text) {
    return static_cast<std::uint32_t>(count_code_points(text));
  };
  Span narrow = span;
  narrow.length = std::max(code_points(part), 1U);
  if (span.last_line == span.line) {
    if (span.length != code_points(whole) + 2) return span;
    narrow.column += 1 + code_points(before);
    return narrow;
  }
  // Lines are counted from the end, since TOML drops a line break after the opening quotes.
  const auto breaks_after =
      static_cast<std::uint32_t>(std::count(whole.begin() + offset, whole.end(), '\n'));
  if (breaks_after > span.last_line - span.line) return span;
  narrow.line = span.last_line - breaks_after;
  narrow.column = narrow.line == span.line ? span.column + 3 : 1;
  narrow.column += code_points(before.substr(before.rfind('\n') + 1));
  return narrow;
}

std::vector<const Node*> items_or_self(const Node& node) {
  if (!node.is(Node::Kind::list)) return {&node};
  return mapped(node.items, [](const Node& item) { return &item; });
}

}  // namespace carom
