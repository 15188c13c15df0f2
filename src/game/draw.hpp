#pragma once

// From what a scene wrote to one value. A fixed value takes nothing from the stream.

#include "base/lists.hpp"
#include "base/random.hpp"
#include "scene/color.hpp"
#include "scene/values.hpp"

namespace carom::playing {

/// The item of `count` that a map's digit names, or one at random if `item` is negative.
inline std::size_t pick_index(std::size_t count, Random& random, int item = -1) {
  if (count == 1) return 0;
  if (item >= 0) return static_cast<std::size_t>(item) % count;
  return random.below(static_cast<std::uint32_t>(count));
}

template <typename Item>
const Item& pick(const OneOf<Item>& items, Random& random, int item = -1) {
  return items[pick_index(items.size(), random, item)];
}

/// 0 for a key that is absent.
inline double draw(const Number& number, Random& random, int item = -1) {
  if (number.empty()) return 0;
  const Range range = pick(number, random, item);
  return range.low == range.high ? range.low : random.between(range.low, range.high);
}

inline Vec2 draw(const NumberPair& pair, Random& random, int item = -1) {
  const double x = draw(pair.x, random, item);
  return {x, draw(pair.y, random, item)};
}

inline Vec2 draw(const Pair& pair, Random& random, int item = -1) {
  return pair.empty() ? Vec2{} : draw(pick(pair, random, item), random, item);
}

/// `hue`, in degrees, is the thing's place in a rainbow.
inline Color draw(const Paint& paint, Random& random, double hue) {
  if (paint.kind == Paint::Kind::fixed) return paint.color;
  if (paint.kind == Paint::Kind::rainbow) return from_hsl(hue, 0.85, 0.6);
  const double any_hue = random.between(0, 360);
  const double saturation = random.between(0.65, 0.95);
  return from_hsl(any_hue, saturation, random.between(0.48, 0.66));
}

/// For a rainbow whose size is not known: steps of the golden angle never bunch.
inline double scattered_hue(std::uint32_t number) { return 137.50776 * number; }

/// Whether `value` is one that `number` could give.
inline bool allows(const Number& number, double value) {
  return any_of(number, [&](Range range) { return range.low <= value && value <= range.high; });
}

}  // namespace carom::playing
