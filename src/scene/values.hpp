#pragma once

// The values that a scene's keys hold, before anything random is drawn.

#include <algorithm>
#include <cstdint>
#include <vector>

namespace carom {

/// sRGB, not premultiplied.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend bool operator==(Color, Color) = default;
};

/// Uniformly random; a plain number has `low == high`.
struct Range {
  double low = 0;
  double high = 0;
  friend bool operator==(Range, Range) = default;
};

/// One of the items at random, or the one that a map's digit names (counted round if the list is
/// shorter). Empty when the key is absent and has no fixed default.
template <typename Item>
using OneOf = std::vector<Item>;

using Number = OneOf<Range>;

/// 0 for one that is absent, as is the next.
inline double highest(const Number& number) {
  double most = number.empty() ? 0 : number[0].high;
  for (const Range& range : number) most = std::max({most, range.low, range.high});
  return most;
}

inline double lowest(const Number& number) {
  double least = highest(number);
  for (const Range& range : number) least = std::min(least, range.low);
  return least;
}

struct NumberPair {
  Number x;
  Number y;
};
using Pair = OneOf<NumberPair>;

struct Paint {
  enum class Kind : std::uint8_t { fixed, random, rainbow };
  Kind kind = Kind::fixed;
  Color color{};
};

/// A place in the scene's file, counted from 1.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// Indexes `Scene::names`. It is also the thing's group in the simulation.
using NameId = std::uint16_t;
/// Indexes `Scene::files`.
using FileId = std::uint32_t;

enum class Language : std::uint8_t { en, zh };
inline constexpr std::size_t language_count = 2;

}  // namespace carom
