#include "physics/shapes/piece.hpp"

#include <cmath>

#include "base/trig.hpp"
#include "physics/shapes/box_tree.hpp"

namespace carom::physics {
namespace {

bool nearer_from(const Piece& piece, Vec2 point) {
  return dot(point - piece.from, point - piece.from) <= dot(point - piece.to, point - piece.to);
}

}  // namespace

bool Piece::spans(Vec2 offset) const {
  if (kind == Kind::circle) return true;
  const bool after_start = cross(from - centre, offset) >= 0;
  const bool before_end = cross(offset, to - centre) >= 0;
  return kind == Kind::wide_arc ? after_start || before_end : after_start && before_end;
}

Nearest Piece::nearest_on_arc(Vec2 point) const {
  if (!spans(point - centre)) {
    return nearest_disc(point - (nearer_from(*this, point) ? from : to), half_thickness);
  }
  const Nearest outer = nearest_disc(point - centre, radius);
  if (outer.distance >= 0) return {outer.normal, outer.distance - half_thickness, outer.curvature};
  return {-outer.normal, -outer.distance - half_thickness, -outer.curvature};
}

std::uint32_t Piece::neighbour_towards(Vec2 point) const {
  if (!has_neighbours()) return none;
  if (curved()) {
    if (spans(point - centre)) return none;
    return nearer_from(*this, point) ? past_from : past_to;
  }
  const double place = dot(point - from, along);
  if (place < 0) return past_from;
  return place > length ? past_to : none;
}

Bounds Piece::bounds(Vec2 turn) const {
  Bounds all =
      merged(around(rotate(from, turn), half_thickness), around(rotate(to, turn), half_thickness));
  if (!curved()) return all;
  for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    if (!spans(unrotate(axis, turn))) continue;
    all = merged(all, around(rotate(centre, turn) + axis * radius, half_thickness));
  }
  return all;
}

Piece segment_piece(Vec2 from, Vec2 to, double half_thickness) {
  const double size = length(to - from);
  return {.from = from,
          .to = to,
          .along = size > 0 ? (to - from) / size : Vec2{1, 0},
          .length = size,
          .half_thickness = half_thickness};
}

Piece bulged_piece(const Vertex& vertex, Vec2 to, double half_thickness) {
  const Vec2 chord = to - vertex.at;
  const double bulge = vertex.bulge;
  if (std::abs(bulge) < least_bulge || length(chord) < 1e-9) {
    return segment_piece(vertex.at, to, half_thickness);
  }
  const Vec2 centre =
      (vertex.at + to) / 2 + perpendicular(chord) * ((1 - bulge * bulge) / (4 * bulge));
  return {.kind = Piece::Kind::arc,
          .from = bulge > 0 ? vertex.at : to,
          .to = bulge > 0 ? to : vertex.at,
          .centre = centre,
          .radius = length(vertex.at - centre),
          .half_thickness = half_thickness};
}

}  // namespace carom::physics
