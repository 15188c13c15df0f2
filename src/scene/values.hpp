#pragma once

// The values that a scene's keys hold, before anything random is drawn.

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
};

/// One of the items at random, or the one that a map's digit names (counted round if the list is
/// shorter). Empty when the key is absent and has no fixed default.
template <typename Item>
using OneOf = std::vector<Item>;

using Number = OneOf<Range>;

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

/// Indexes `Scene::names`. It is also the thing's group in the simulation.
using NameId = std::uint16_t;
/// Indexes `Scene::files`.
using FileId = std::uint32_t;

enum class Language : std::uint8_t { en, zh };
inline constexpr std::size_t language_count = 2;

/// What rules, steps and knobs can read or change on a thing.
enum class Property : std::uint8_t {
  x,
  y,
  vx,
  vy,
  speed,
  heading,
  radius,
  width,
  height,
  thickness,
  mass,
  bounce,
  friction,
  angle,
  spin,
  delay,  ///< seconds still to be held
  steer,
  reaction,
  error,  ///< of a paddle
  glow,
  color,     ///< looks: never readable, so that they cannot affect motion
  age,       ///< seconds since creation; read only
  number,    ///< 1 for the first made under its name, and so on; read only
  count,     ///< of the whole group; read only, but a knob may turn it
  labels,    ///< of the whole group; only a knob may turn it
  variable,  ///< one of the thing's own `vars`
};

/// A property, or one of a thing's own variables.
struct Field {
  Property property = Property::x;
  std::uint16_t variable = 0;  // indexes `Scene::thing_variables`
};

}  // namespace carom
