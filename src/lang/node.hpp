#pragma once

// A TOML document as a plain tree that remembers where each part was written.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// A stretch of the file in code points, or of a setting.
struct Span {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t length = 1;
  std::uint32_t last_line = 0;
  int setting = -1;  // the `--set` that it came from
};

struct Node {
  enum class Kind : std::uint8_t { number, flag, string, list, table, date };

  Kind kind = Kind::table;
  bool flag = false;
  double number = 0;
  std::optional<std::int64_t> integer{};  // as well as `number`, when it was written as one
  std::string string{};
  std::vector<Node> items{};  // of a list or a table, in file order
  Span span{};
  std::string key{};  // under which it stands in its table
  Span key_span{};

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] const Node* find(std::string_view name) const;
  [[nodiscard]] Node* find(std::string_view name);
  /// The `items_or_self` of a key; none if it is absent.
  [[nodiscard]] std::vector<const Node*> items_under(std::string_view name) const;
  /// Where `part`, a view into `string`, was written; the whole string if escapes hide that.
  [[nodiscard]] Span span_of(std::string_view part) const;
};

/// The items of a list, or else the node alone.
std::vector<const Node*> items_or_self(const Node& node);

}  // namespace carom
