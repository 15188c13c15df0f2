#pragma once

#include <carom/shape.hpp>
#include <cstdint>

#include "physics/tolerances.hpp"

namespace carom::physics {

/// How a point lies to a surface.
struct Nearest {
  Vec2 normal{};         // unit, from the surface to the point
  double distance = 0;   // negative inside
  double curvature = 0;  // 1/px of a path that keeps this distance; negative in a hollow
};

/// The least part of a wall, in the wall's own frame: a stroke with round ends, or a half plane.
struct Piece {
  enum class Kind : std::uint8_t { segment, arc, wide_arc, circle, plane };

  Kind kind = Kind::segment;
  Vec2 from{}, to{};  // an arc runs clockwise
  Vec2 along{};       // unit: a segment's direction, or a plane's normal
  double length = 0;  // of a segment
  Vec2 centre{};      // of an arc
  double radius = 0;
  double half_thickness = 0;
  /// The pieces that carry on from each end without a corner, and the first of the whole run.
  std::uint32_t past_from = none, past_to = none, run = 0;

  [[nodiscard]] bool curved() const { return kind != Kind::segment && kind != Kind::plane; }
  /// Whether an arc spans the direction `offset` from its centre.
  [[nodiscard]] bool spans(Vec2 offset) const;
  [[nodiscard]] Nearest nearest(Vec2 point) const;
  [[nodiscard]] Nearest nearest_on_arc(Vec2 point) const;
  [[nodiscard]] bool has_neighbours() const { return past_from != none || past_to != none; }
  /// The smooth neighbour past whose joint `point` lies, or none.
  [[nodiscard]] std::uint32_t neighbour_towards(Vec2 point) const;
  /// Around the stroke, once turned by the direction `turn`.
  [[nodiscard]] Bounds bounds(Vec2 turn = {1, 0}) const;
};

Piece segment_piece(Vec2 from, Vec2 to, double half_thickness);
/// The piece that leaves `vertex` for `to`.
Piece bulged_piece(const Vertex& vertex, Vec2 to, double half_thickness);

/// How a point lies to a disc, given its offset from the centre.
inline Nearest nearest_disc(Vec2 offset, double radius) {
  const double distance = length(offset);
  if (distance == 0) return {{0, -1}, -radius, 0};
  const double inverse = 1 / distance;
  return {offset * inverse, distance - radius, inverse};
}

inline Nearest Piece::nearest(Vec2 point) const {
  if (kind == Kind::plane) return {along, dot(point, along), 0};
  if (kind != Kind::segment) return nearest_on_arc(point);
  const Vec2 offset = point - from;
  const double place = dot(offset, along);
  if (place < 0 || length == 0) return nearest_disc(offset, half_thickness);
  if (place > length) return nearest_disc(point - to, half_thickness);
  const double side = cross(along, offset);
  return {side > 0 ? perpendicular(along) : -perpendicular(along), std::abs(side) - half_thickness,
          0};
}

}  // namespace carom::physics
