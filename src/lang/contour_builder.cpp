#include "lang/contour_builder.hpp"

#include <cmath>

namespace carom {
namespace {

/// An arc this flat is drawn straight: its centre would be too far away to compute with.
constexpr double least_bulge = 1e-4;
/// Halvings of one curve; only a cusp needs them all.
constexpr int deepest = 12;

/// Of the arc over `chord` that sets out along the unit vector `tangent`.
double bulge_of(Vec2 tangent, Vec2 chord) {
  return cross(tangent, chord) / (length(chord) + dot(tangent, chord));
}

/// From `point` to the circle (or line) of the arc from `a` to `b`; exact as it nears zero.
double distance_to_arc(Vec2 point, Vec2 a, Vec2 b, double bulge) {
  const double chord = length(b - a);
  const double sine = 2 * bulge / (1 + bulge * bulge);
  const double cosine = (1 - bulge * bulge) / (1 + bulge * bulge);
  return std::abs((sine * dot(point - a, point - b) - cosine * cross(b - a, point - a)) / chord);
}

/// The unit direction of `curve` at `t`, taken a little toward `inward` where it has none.
Vec2 direction_at(const std::function<CurvePoint(double)>& curve, double t, double inward) {
  Vec2 tangent = curve(t).tangent;
  if (length(tangent) < 1e-9) tangent = curve(t + (inward - t) * 1e-4).tangent;
  const double size = length(tangent);
  return size > 0 ? tangent / size : Vec2{};
}

}  // namespace

void ContourBuilder::move_to(Vec2 to) {
  pen_ = to;
  drawing_ = false;
}

void ContourBuilder::arc_to(Vec2 to, double bulge) {
  if (!drawing_) contours_.push_back({{{pen_}}});
  drawing_ = true;
  ++segments_;
  if (to == pen_) return;
  std::vector<Vertex>& vertices = contours_.back().vertices;
  vertices.back().bulge = std::abs(bulge) < least_bulge ? 0 : bulge;
  vertices.push_back({to});
  pen_ = to;
}

void ContourBuilder::close() {
  if (!drawing_) return;
  Contour& contour = contours_.back();
  contour.closed = true;
  const Vec2 start = contour.vertices.front().at;
  // Relative moves come back to the start only to within rounding.
  if (contour.vertices.size() > 1 && length(pen_ - start) < 1e-9) contour.vertices.pop_back();
  move_to(start);
}

void ContourBuilder::curve_to(Vec2 to, const std::function<CurvePoint(double)>& curve) {
  fit(curve, 0, 1, to, 0);
}

void ContourBuilder::fit(const std::function<CurvePoint(double)>& curve, double from, double to,
                         Vec2 end, int depth) {
  const Vec2 start = pen_;
  const Vec2 chord = end - start;
  const Vec2 leaving = direction_at(curve, from, to);
  const Vec2 arriving = direction_at(curve, to, from);
  const auto sample = [&](int eighth) { return curve(from + (to - from) * eighth / 8).at; };

  // Two arcs follow a piece well only when both of its ends point within about 45° of its chord.
  const double span = length(chord);
  if (span > 0 && dot(leaving, chord) > 0.7 * span && dot(arriving, chord) > 0.7 * span) {
    // The joint lies midway between two points that are each `reach` along an end's tangent.
    const double along = dot(chord, leaving + arriving);
    const double reach =
        span * span /
        (along + std::sqrt(along * along + 2 * (1 - dot(leaving, arriving)) * span * span));
    const Vec2 joint = (start + end + (leaving - arriving) * reach) / 2;
    const double first = bulge_of(leaving, joint - start);
    const double second = -bulge_of(arriving, end - joint);
    bool close_enough = true;
    for (int eighth = 1; eighth < 8 && close_enough; ++eighth) {
      const Vec2 point = sample(eighth);
      close_enough = tolerance_ >= (dot(point - joint, chord) < 0
                                        ? distance_to_arc(point, start, joint, first)
                                        : distance_to_arc(point, joint, end, second));
    }
    if (close_enough) {
      arc_to(joint, first);
      arc_to(end, second);
      return;
    }
  }
  bool tiny = span < tolerance_;
  for (int eighth = 2; eighth < 8 && tiny; eighth += 2)
    tiny = length(sample(eighth) - start) < tolerance_;
  if (tiny || depth == deepest) {
    line_to(end);
    return;
  }
  const double middle = (from + to) / 2;
  fit(curve, from, middle, curve(middle).at, depth + 1);
  fit(curve, middle, to, end, depth + 1);
}

}  // namespace carom
