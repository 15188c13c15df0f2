#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lang/faults.hpp"
#include "lang/node.hpp"
#include "lang/values.hpp"
#include "scene/schema.hpp"

namespace carom {

/// One table of a scene, read by its schema. Each `read` leaves its target alone if the key is
/// absent.
class Table {
 public:
  /// Reports the keys that such a table does not have.
  Table(const Node& node, const TableSpec& spec, Faults& faults);

  [[nodiscard]] const Node& node() const { return node_; }
  [[nodiscard]] const TableSpec& spec() const { return spec_; }
  /// Null if it is absent.
  [[nodiscard]] const Node* find(std::string_view key) const;
  /// Reports it if it is absent.
  [[nodiscard]] const Node* require(std::string_view key) const;
  /// Null if it is absent, or if it is no string, which is reported.
  [[nodiscard]] const Node* string(std::string_view key) const;
  /// The entries of a key that holds a table.
  [[nodiscard]] std::vector<const Node*> entries(std::string_view key) const;
  /// The items of a key that holds one value or a list to draw from.
  [[nodiscard]] std::vector<const Node*> choices(std::string_view key) const;
  /// The items of a key that holds one value or a whole list.
  [[nodiscard]] std::vector<const Node*> items(std::string_view key) const;
  [[nodiscard]] ValueReader values(std::string_view key) const;
  /// Reports `second` if `first` is there too.
  void exclude(std::string_view first, std::string_view second) const;

  template <typename Value>
  void read(std::string_view key, Value& target) const {
    if (const Node* value = find(key)) take(values(key), *value, target);
  }
  /// Each property that is a key of these takers, or else its default.
  void read_properties(std::uint16_t takers, Numbers& target) const;
  template <typename Value>
  void read(std::string_view key, std::optional<Value>& target) const {
    if (find(key) != nullptr) read(key, target.emplace());
  }
  /// An enumeration whose order is that of the key's words.
  template <typename Enum>
  void read_word(std::string_view key, Enum& target) const {
    if (const Node* value = find(key)) target = static_cast<Enum>(values(key).word(*value));
  }

 private:
  using From = const ValueReader&;
  static void take(From from, const Node& node, double& to) { to = from.number(node); }
  static void take(From from, const Node& node, int& to) {
    to = static_cast<int>(from.whole(node));
  }
  static void take(From from, const Node& node, bool& to) { to = from.flag(node); }
  static void take(From from, const Node& node, Vec2& to) { to = from.point(node); }
  static void take(From from, const Node& node, Color& to) { to = from.color(node); }
  static void take(From from, const Node& node, Number& to) { to = from.ranged(node); }
  static void take(From from, const Node& node, Pair& to) { to = from.pair(node); }

  const Node& node_;
  const TableSpec& spec_;
  Faults& faults_;
};

/// The tables of one name in a scene: at most one, unless it is written `[[name]]`.
std::vector<Table> tables_of(const Node& root, std::string_view name, Faults& faults);

/// Reports what stands at the top of a scene and is not one of its tables.
void check_top_level(const Node& root, Faults& faults);

}  // namespace carom
