#pragma once

// Trigonometry from + - * / and sqrt alone: the C libraries differ in their last bits.

#include <carom/vec2.hpp>

namespace carom {

inline constexpr double pi = 3.141592653589793238;

constexpr double to_radians(double degrees) { return degrees * (pi / 180); }
constexpr double to_degrees(double radians) { return radians * (180 / pi); }

/// The unit vector (cosine, sine) at `degrees` clockwise from the right. Exact at right angles.
Vec2 direction(double degrees);

/// The inverse of `direction`, in (-180, 180]; 0 for the zero vector.
double heading_of(Vec2 vector);

/// The same way, of length 1; or the zero vector.
inline Vec2 unit_along(Vec2 way) { return way == Vec2{} ? way : way / length(way); }

/// `vector` turned by the angle whose direction is `turn`.
constexpr Vec2 rotate(Vec2 vector, Vec2 turn) {
  return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

/// Undoes `rotate`.
constexpr Vec2 unrotate(Vec2 vector, Vec2 turn) { return rotate(vector, {turn.x, -turn.y}); }

}  // namespace carom
