#pragma once

#include <carom/shape.hpp>
#include <functional>
#include <vector>

namespace carom {

/// A point of a curve, and the curve's direction there (of any length; zero at a cusp).
struct CurvePoint {
  Vec2 at;
  Vec2 tangent;
};

/// A pen that draws contours of straight and circular pieces. A curve becomes pairs of arcs that
/// meet with no corner, so that a ball rolls along it without a bump.
class ContourBuilder {
 public:
  /// `tolerance` is how far an arc may stray from its curve.
  explicit ContourBuilder(double tolerance) : tolerance_(tolerance) {}

  void move_to(Vec2 to);
  void line_to(Vec2 to) { arc_to(to, 0); }
  /// `bulge` as in `Vertex`.
  void arc_to(Vec2 to, double bulge);
  /// `curve` runs from the pen at 0 to `to` at 1.
  void curve_to(Vec2 to, const std::function<CurvePoint(double)>& curve);
  void close();

  [[nodiscard]] Vec2 pen() const { return pen_; }
  [[nodiscard]] std::size_t segments() const { return segments_; }
  [[nodiscard]] std::vector<Contour> finish() { return std::move(contours_); }

 private:
  void fit(const std::function<CurvePoint(double)>& curve, double from, double to, Vec2 end,
           int depth);

  double tolerance_;
  std::vector<Contour> contours_;
  Vec2 pen_;
  bool drawing_ = false;  // the last contour ends at the pen
  std::size_t segments_ = 0;
};

}  // namespace carom
