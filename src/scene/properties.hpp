#pragma once

// What scene/properties.inc says of each property.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "scene/values.hpp"

namespace carom {

enum class Property : std::uint8_t {
#define PROPERTY(word, ...) word,
#include "scene/properties.inc"
  variable,  ///< one of the thing's own `vars`
};
inline constexpr auto property_count = static_cast<std::size_t>(Property::variable);

/// A property, or one of a thing's own variables.
struct Field {
  Property property = Property::x;
  std::uint16_t variable = 0;  // indexes `Scene::thing_variables`
  friend bool operator==(Field, Field) = default;
};

/// What has a key or a property, as bits. The shapes follow the order of `ShapeKind`.
namespace takes {
inline constexpr std::uint16_t box = 1, circle = 2, ring = 4, line = 8, polygon = 16, path = 32;
inline constexpr std::uint16_t ball = 64, paddle = 128, edge = 256, world = 512, tie = 1024;
inline constexpr std::uint16_t stroke = ring | line | polygon | path;
inline constexpr std::uint16_t wall = box | circle | stroke;
inline constexpr std::uint16_t all = ball | wall | paddle;
inline constexpr std::string_view words =
    "box circle ring line polygon path ball paddle edge world tie";
}  // namespace takes

/// How a property is used, as bits.
namespace use {
inline constexpr std::uint16_t readable = 1, writable = 2, field = readable | writable;
/// The scene's file may give it: for a ball, for a ball or a paddle, or for whatever has it.
inline constexpr std::uint16_t key_of_ball = 4, key_of_mover = 12, key = 28;
/// `Draft` puts it in a new thing's definition. Any other key is written once the thing is made.
inline constexpr std::uint16_t drafted = 32;
inline constexpr std::uint16_t body = 64;          // `turn` takes it from the new group
inline constexpr std::uint16_t looks = 128;        // it never affects motion
inline constexpr std::uint16_t moving = 256;       // it changes by itself as time passes
inline constexpr std::uint16_t rate = 512;         // to hold it in range is to meet the speed limit
inline constexpr std::uint16_t reversible = 1024;  // a rule may make it negative, to turn about
inline constexpr std::uint16_t of_group = 2048;    // only a knob sets it
inline constexpr std::uint16_t reported = 4096;    // by `carom run --json`
}  // namespace use

/// What a number measures, as powers of each.
struct Dimension {
  double length = 0;
  double mass = 0;
  double time = 0;

  friend bool operator==(const Dimension&, const Dimension&) = default;
};

namespace dimensions {
inline constexpr Dimension none{}, length{1, 0, 0}, mass{0, 1, 0}, time{0, 0, 1};
inline constexpr Dimension frequency{0, 0, -1}, speed{1, 0, -1}, acceleration{1, 0, -2};
inline constexpr Dimension momentum{1, 1, -1}, force{1, 1, -2}, energy{2, 1, -2};
inline constexpr Dimension stiffness{0, 1, -2}, damping{0, 1, -1};
}  // namespace dimensions

struct PropertySpec {
  Property property = Property::variable;
  std::string_view word;
  std::uint16_t takers = 0;
  Range range;
  std::optional<Range> usual;  // the default; nothing when that is to be absent
  std::uint16_t uses = 0;
  Dimension dimension;
  std::string_view doc;

  [[nodiscard]] bool is(std::uint16_t bits) const { return (uses & bits) != 0; }
  [[nodiscard]] bool fits(std::uint16_t things) const { return (takers & things) != 0; }
  /// Those of its takers for which it is a key.
  [[nodiscard]] std::uint16_t key_takers() const;
  [[nodiscard]] bool is_usual(const Number& written) const {
    return written == (usual ? Number{*usual} : Number{});
  }
};

/// In the order of `Property`, and without `variable`.
std::span<const PropertySpec> property_specs();
const PropertySpec& spec_of(Property property);

/// What a table of the scene gives each property; empty where it is absent.
class Numbers {
 public:
  Number& operator[](Property property) { return numbers_.at(static_cast<std::size_t>(property)); }
  const Number& operator[](Property property) const {
    return numbers_.at(static_cast<std::size_t>(property));
  }

 private:
  std::array<Number, property_count> numbers_{};
};

}  // namespace carom
