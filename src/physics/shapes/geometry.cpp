#include "physics/shapes/geometry.hpp"

#include <cmath>
#include <utility>

#include "base/trig.hpp"

namespace carom::physics {
namespace {

/// The direction from `from` towards `to` at the end `end`.
Vec2 tangent(const Piece& piece, Vec2 end) {
  return piece.curved() ? perpendicular(end - piece.centre) / piece.radius : piece.along;
}

/// How often the piece, taken from `from` to `to`, winds clockwise about `point`.
int winding(const Piece& piece, Vec2 point) {
  const Vec2 chord = piece.to - piece.from;
  double side = cross(chord, point - piece.from);
  // A point on the chord counts as a hair to the right of it, or else below, as in the test of y.
  if (side == 0) side = chord.y != 0 ? -chord.y : chord.x;
  int turns = 0;
  if (piece.from.y <= point.y && piece.to.y > point.y && side > 0) turns = 1;
  if (piece.from.y > point.y && piece.to.y <= point.y && side < 0) turns = -1;
  const bool in_bulge = piece.curved() && side < 0 && length(point - piece.centre) < piece.radius;
  return turns + (in_bulge ? 1 : 0);
}

/// The integrals of 1, of place and of its square, over an area or along a line.
struct Moments {
  double size = 0;
  Vec2 first{};
  double second = 0;

  /// Of the triangle from the origin, negative if it winds the other way.
  void add_triangle(Vec2 a, Vec2 b, double sense) {
    const double area = sense * cross(a, b) / 2;
    size += area;
    first += (a + b) * (area / 3);
    second += area * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
  }
  void add_stroke(Vec2 a, Vec2 b, double half_thickness) {
    const double run = length(b - a);
    size += run;
    first += (a + b) * (run / 2);
    second += run * (dot(a, a) + dot(a, b) + dot(b, b) + half_thickness * half_thickness) / 3;
  }
};

/// Visits chords that follow a piece: a quarter of a degree of an arc at a time, or else `parts`.
template <typename Visit>
void each_chord(const Piece& piece, int parts, Visit visit) {
  if (!piece.curved()) {
    const Vec2 part = (piece.to - piece.from) / parts;
    for (int i = 0; i < parts; ++i) visit(piece.from + part * i, piece.from + part * (i + 1));
    return;
  }
  const double start = heading_of(piece.from - piece.centre);
  double sweep = heading_of(piece.to - piece.centre) - start;
  if (sweep <= 0) sweep += 360;
  const int count = static_cast<int>(4 * sweep) + 1;
  Vec2 last = piece.from;
  for (int i = 1; i <= count; ++i) {
    const Vec2 next = piece.centre + direction(start + sweep * i / count) * piece.radius;
    visit(std::exchange(last, next), next);
  }
}

}  // namespace

Geometry::Geometry(const Shape& shape, bool weighed) {
  if (const auto* box = std::get_if<Box>(&shape)) {
    const Vec2 half = box->size / 2;
    filled = true;
    add_contour({{{-half}, {{half.x, -half.y}}, {half}, {{-half.x, half.y}}}, true}, 0);
  } else if (const auto* circle = std::get_if<Circle>(&shape)) {
    pieces.push_back(segment_piece({}, {}, circle->radius));
  } else if (const auto* ring = std::get_if<Ring>(&shape)) {
    add_ring(*ring);
  } else if (const auto* outline = std::get_if<Outline>(&shape)) {
    filled = outline->filled;
    for (const Contour& contour : outline->contours) add_contour(contour, outline->thickness / 2);
  }
  add_tips();
  measure();
  if (weighed) weigh();
}

Geometry Geometry::half_plane(Vec2 normal) {
  Geometry geometry;
  geometry.pieces.push_back({.kind = Piece::Kind::plane, .along = normal});
  return geometry;
}

void Geometry::add_ring(const Ring& ring) {
  Piece piece{.kind = Piece::Kind::circle,
              .from = {ring.radius, 0},
              .to = {ring.radius, 0},
              .radius = ring.radius,
              .half_thickness = ring.thickness / 2};
  const std::size_t count = ring.gaps.size();
  if (count == 0) pieces.push_back(piece);
  for (std::size_t i = 0; i < count; ++i) {
    const double pitch = 360.0 / static_cast<double>(count);
    const double start = pitch * static_cast<double>(i) + ring.gaps[i] / 2;
    const double end = pitch * static_cast<double>(i + 1) - ring.gaps[(i + 1) % count] / 2;
    if (end < start) continue;
    piece.kind = end - start > 180 ? Piece::Kind::wide_arc : Piece::Kind::arc;
    if (end - start >= 360) piece.kind = Piece::Kind::circle;
    piece.from = direction(start) * ring.radius;
    piece.to = direction(end) * ring.radius;
    piece.run = static_cast<std::uint32_t>(pieces.size());
    pieces.push_back(piece);
    if (end - start < 1e-9) {
      pieces.back() = segment_piece(piece.from, piece.from, piece.half_thickness);
      pieces.back().run = piece.run;
    }
  }
}

void Geometry::add_contour(const Contour& contour, double half_thickness) {
  const std::vector<Vertex>& vertices = contour.vertices;
  if (vertices.empty()) return;
  const auto first = static_cast<std::uint32_t>(pieces.size());
  const auto add = [&](const Vertex& vertex, Vec2 to) {
    const auto index = static_cast<std::uint32_t>(pieces.size());
    pieces.push_back(bulged_piece(vertex, to, half_thickness));
    pieces.back().run = index;
    reversed_.push_back(pieces.back().from != vertex.at);
    if (index > first) join(index - 1, index, vertex.at);
  };
  for (std::size_t i = 0; i + 1 < vertices.size(); ++i) {
    if (vertices[i].at != vertices[i + 1].at) add(vertices[i], vertices[i + 1].at);
  }
  const Vec2 start = vertices.front().at;
  if ((contour.closed || filled) && vertices.back().at != start) {
    add({vertices.back().at, contour.closed ? vertices.back().bulge : 0}, start);
  }
  if (pieces.size() == first) {
    add({start}, start);
  } else if (contour.closed || filled || vertices.back().at == start) {
    join(static_cast<std::uint32_t>(pieces.size() - 1), first, start);
    in_loop_.resize(first);
    in_loop_.resize(pieces.size(), true);
  }
}

void Geometry::join(std::uint32_t earlier, std::uint32_t later, Vec2 joint) {
  Piece& before = pieces[earlier];
  Piece& after = pieces[later];
  const double sense = reversed_[earlier] == reversed_[later] ? 1 : -1;
  if (sense * dot(tangent(before, joint), tangent(after, joint)) < smooth_joint) return;
  (reversed_[earlier] ? before.past_from : before.past_to) = later;
  (reversed_[later] ? after.past_to : after.past_from) = earlier;
  const std::uint32_t old_run = after.run;
  for (std::size_t i = later; i < pieces.size() && pieces[i].run == old_run; ++i) {
    pieces[i].run = before.run;
  }
}

/// A piece touches a ball in one place only, yet a ball may lie on both ends of an arc.
void Geometry::add_tips() {
  const std::size_t count = pieces.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Piece arc = pieces[i];
    if (!arc.curved() || arc.kind == Piece::Kind::circle) continue;
    for (const auto& [tip, past] :
         {std::pair{arc.from, arc.past_from}, std::pair{arc.to, arc.past_to}}) {
      if (past != none) continue;
      pieces.push_back(segment_piece(tip, tip, arc.half_thickness));
      pieces.back().run = arc.run;
    }
  }
  for (auto* flags : {&reversed_, &in_loop_}) flags->resize(pieces.size());
}

void Geometry::measure() {
  inner_radius = filled ? 0 : never;
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[i];
    const Bounds own = piece.bounds();
    bounds = i == 0 ? own : merged(bounds, own);
    tree.add(own, i);
    double farthest = std::max(length(piece.from), length(piece.to));
    if (piece.curved() && piece.spans(piece.centre)) farthest = length(piece.centre) + piece.radius;
    outer_radius = std::max(outer_radius, farthest + piece.half_thickness);
    inner_radius = std::min(inner_radius, piece.nearest({}).distance);
  }
  tree.build();
}

void Geometry::weigh() {
  Moments area;
  Moments line;
  // Contours may wind either way, nest and cross, so a chord counts by which of its sides is
  // filled.
  for (const Piece& piece : pieces) {
    const int parts = filled ? 1 + static_cast<int>(1024 / pieces.size()) : 1;
    each_chord(piece, parts, [&](Vec2 from, Vec2 to) {
      const Vec2 aside = perpendicular(to - from) / 1000;  // beyond the bulge of an arc's chord
      const auto fills = [&](Vec2 offset) { return encloses((from + to) / 2 + offset) ? 1 : 0; };
      area.add_triangle(from, to, fills(aside) - fills(-aside));
      line.add_stroke(from, to, piece.half_thickness);
    });
  }
  const Moments& whole = filled && area.size != 0 ? area : line;
  if (whole.size != 0) {
    centroid = whole.first / whole.size;
    gyration_squared = whole.second / whole.size;
  } else if (!pieces.empty()) {  // a disc
    centroid = pieces[0].from;
    const double radius = pieces[0].half_thickness;
    gyration_squared = dot(centroid, centroid) + radius * radius / 2;
  }
  // Rounding must not set a balanced wheel turning.
  if (length(centroid) < touching_share * outer_radius) centroid = {};
}

bool Geometry::winds_round(Vec2 point) const {
  if (!intersect(bounds, {point, point})) return false;
  int turns = 0;
  tree.query({point, {never, point.y}}, [&](std::uint32_t i) {
    if (in_loop_[i]) turns += reversed_[i] ? -winding(pieces[i], point) : winding(pieces[i], point);
  });
  return turns != 0;
}

Nearest Geometry::nearest(Vec2 point) const {
  Nearest best{.distance = never};
  for (const Piece& piece : pieces) {
    if (const Nearest own = piece.nearest(point); own.distance < best.distance) best = own;
  }
  return best;
}

double Geometry::solid_radius() const {
  if (!encloses({})) return std::max(0.0, -inner_radius);
  return std::max(0.0, nearest({}).distance);
}

std::uint32_t Geometry::follow(std::uint32_t piece, Vec2 point) const {
  std::uint32_t last = none;
  for (int steps = 0; steps < 64; ++steps) {
    const std::uint32_t next = pieces[piece].neighbour_towards(point);
    if (next == none || next == last) break;
    last = piece;
    piece = next;
  }
  return piece;
}

}  // namespace carom::physics

namespace carom {

Bounds bounds_of(const Shape& shape, double degrees) {
  const physics::Geometry geometry(shape);
  if (geometry.pieces.empty()) return {};
  const Vec2 turn = direction(degrees);
  Bounds all = geometry.pieces.front().bounds(turn);
  for (const physics::Piece& piece : geometry.pieces) {
    all = physics::merged(all, piece.bounds(turn));
  }
  return all;
}

}  // namespace carom
