#pragma once

// The tables and keys of a scene file. Validation, messages, the reference page, the JSON Schema
// and the editor's completion all come from here.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/properties.hpp"

namespace carom {

inline constexpr int format_version = 1;
/// In the order in which their things are created.
inline constexpr std::array<std::string_view, 4> thing_tables{"balls", "walls", "paddles", "ties"};
/// In the order of `Side`.
inline constexpr std::array<std::string_view, 4> edge_names{"top", "bottom", "left", "right"};

enum class ValueType : std::uint8_t {
  number,   ///< one plain number
  whole,    ///< one whole number
  ranged,   ///< a number, a range, or a list to draw from
  numbers,  ///< a whole list of those
  range,    ///< "A..B", taken as it is
  point,    ///< [x, y], plain
  pair,     ///< [x, y] with ranges, or a list of such
  points,   ///< a whole list of pairs
  flag,
  flags,  ///< true, false, or a list to draw from
  color,
  paint,  ///< a colour, "random", "rainbow", or a list to draw from
  word,   ///< one of `words`
  words,  ///< one of `words`, or a list of them
  string,
  strings,  ///< a string or a list of them
  table,    ///< of keys that the scene chooses
  edges,
  maps,
  place,  ///< a pair, or a word or a name
};

struct KeySpec {
  std::string_view key;
  ValueType type = ValueType::number;
  std::string_view fallback;  // the default, as TOML; empty when there is no fixed one
  std::string_view doc;
  double low = 0;  // the bounds of each number in the value
  double high = 0;
  /// Space-separated. For a type that is not a word, what may stand instead of the value.
  std::string_view words{};
  std::uint16_t takers = takes::all;
};

struct TableSpec {
  std::string_view name;
  bool repeated = false;  // written [[name]]
  std::string_view doc;
  std::span<const KeySpec> keys;  // empty when the scene chooses them
  std::uint16_t takers = takes::all;

  [[nodiscard]] std::string heading() const {
    return repeated ? "[[" + std::string(name) + "]]" : "[" + std::string(name) + "]";
  }
};

/// The one default that differs by kind of thing: ties are thinner than walls.
inline constexpr Range usual_tie_thickness{2, 2};

std::span<const TableSpec> table_specs();
/// Null if there is none.
const TableSpec* find_table(std::string_view name);
const KeySpec* find_key(const TableSpec& table, std::string_view key);
/// A word for each bit of `takes`.
std::vector<std::string_view> taker_words(std::uint16_t takers);

}  // namespace carom
