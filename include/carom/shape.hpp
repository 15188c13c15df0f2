#pragma once

#include <carom/vec2.hpp>
#include <variant>
#include <vector>

namespace carom {

/// A solid rectangle, centred on the wall's place.
struct Box {
  Vec2 size{100, 15};

  friend bool operator==(const Box&, const Box&) = default;
};

/// A solid disc.
struct Circle {
  double radius = 50;

  friend bool operator==(const Circle&, const Circle&) = default;
};

/// A circular stroke with round ends.
struct Ring {
  double radius = 100;
  double thickness = 4;
  /// Degrees between the centres of the round ends. Evenly spaced, the first centred on angle 0.
  std::vector<double> gaps{};

  friend bool operator==(const Ring&, const Ring&) = default;
};

/// A corner of a contour, and how the piece that leaves it bends.
struct Vertex {
  Vec2 at{};
  /// 0 is straight. Otherwise a circular arc, and this is tan(sweep / 4): positive when the
  /// direction of travel turns clockwise on the screen, and at most 1 in size (a half circle).
  double bulge = 0;

  friend bool operator==(const Vertex&, const Vertex&) = default;
};

struct Contour {
  std::vector<Vertex> vertices{};
  bool closed = false;

  friend bool operator==(const Contour&, const Contour&) = default;
};

/// Strokes of straight and circular pieces with round ends: a line, a polygon or a path.
struct Outline {
  std::vector<Contour> contours{};
  double thickness = 4;
  /// The inside (non-zero winding, every contour taken as closed) is solid too.
  bool filled = false;

  friend bool operator==(const Outline&, const Outline&) = default;
};

/// Geometry relative to a wall's place, at angle 0.
using Shape = std::variant<Box, Circle, Ring, Outline>;

/// An upright rectangle.
struct Bounds {
  Vec2 low{};
  Vec2 high{};
};

/// The smallest upright rectangle around `shape`, thickness included, once turned by `degrees`.
Bounds bounds_of(const Shape& shape, double degrees = 0);

}  // namespace carom
