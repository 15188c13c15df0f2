#pragma once

#include <vector>

#include "physics/shapes/box_tree.hpp"
#include "physics/shapes/piece.hpp"

namespace carom::physics {

/// A shape cut into pieces, in its own frame. It never changes, so copies of a world share it.
struct Geometry {
  /// Only a shape that is `weighed` has a centroid and a gyration.
  explicit Geometry(const Shape& shape, bool weighed = false);
  /// All that lies behind the line through the origin that faces `normal`.
  static Geometry half_plane(Vec2 normal);

  /// Whether `point` is in the filled part, strokes aside.
  [[nodiscard]] bool encloses(Vec2 point) const { return filled && winds_round(point); }
  /// Whether it would be if the shape's closed contours were filled.
  [[nodiscard]] bool winds_round(Vec2 point) const;
  /// How a point lies to the nearest of its pieces.
  [[nodiscard]] Nearest nearest(Vec2 point) const;
  /// Px across its bounds.
  [[nodiscard]] double span() const { return length(bounds.high - bounds.low); }
  /// Px of solid all round the origin; 0 if the shape is hollow there.
  [[nodiscard]] double solid_radius() const;
  /// Follows a smooth run from `piece` to the piece that `point` lies over.
  [[nodiscard]] std::uint32_t follow(std::uint32_t piece, Vec2 point) const;

  std::vector<Piece> pieces;
  BoxTree tree;
  Bounds bounds{};
  /// Nothing of the shape is nearer to the origin than the first, or farther than the second.
  double inner_radius = 0;
  double outer_radius = 0;
  bool filled = false;
  /// Of a mass that is spread evenly over it; the second is about the origin, in px².
  Vec2 centroid{};
  double gyration_squared = 0;

 private:
  Geometry() = default;
  void add_ring(const Ring& ring);
  void add_contour(const Contour& contour, double half_thickness);
  void join(std::uint32_t earlier, std::uint32_t later, Vec2 joint);
  void add_tips();
  void measure();
  void weigh();

  /// For each piece, whether its contour runs from `to` to `from`, and whether that is closed.
  std::vector<bool> reversed_, in_loop_;
};

}  // namespace carom::physics
