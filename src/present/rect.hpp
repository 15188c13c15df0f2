#pragma once

#include <algorithm>
#include <carom/vec2.hpp>

namespace carom {

/// An upright rectangle, from its top left corner.
struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  static constexpr Rect around(Vec2 centre, Vec2 size) {
    return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
  }
  [[nodiscard]] constexpr double right() const { return x + width; }
  [[nodiscard]] constexpr double bottom() const { return y + height; }
  [[nodiscard]] constexpr Vec2 corner() const { return {x, y}; }
  [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
  [[nodiscard]] constexpr Vec2 centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] constexpr bool contains(Vec2 point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  /// Smaller by `margin` on every side; larger if it is negative.
  [[nodiscard]] constexpr Rect inset(double margin) const {
    return {x + margin, y + margin, width - 2 * margin, height - 2 * margin};
  }
  [[nodiscard]] constexpr Rect overlap(const Rect& other) const {
    const double left = std::max(x, other.x);
    const double top = std::max(y, other.y);
    return {left, top, std::max(0.0, std::min(right(), other.right()) - left),
            std::max(0.0, std::min(bottom(), other.bottom()) - top)};
  }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace carom
