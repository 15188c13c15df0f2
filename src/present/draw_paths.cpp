// A draw list's lines and paths.

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/trig.hpp"
#include "present/atlas.hpp"
#include "present/draw_list.hpp"

namespace carom {
namespace {

constexpr double flatness = 0.1;  // pixels by which a chord may stray from its arc
/// A float cannot place the edge of an arc with more pixels of radius than this.
constexpr double max_arc_radius = 20'000;

struct Bend {
  Vec2 centre;
  double radius = 0;
  double start = 0;  // degrees
  double sweep = 0;
};

Bend bend_of(Vec2 from, Vec2 to, double bulge) {
  const Vec2 centre = (from + to) / 2 + perpendicular(to - from) * ((1 / bulge - bulge) / 4);
  return {centre, length(from - centre), heading_of(from - centre), 4 * heading_of({1, bulge})};
}

/// Adds the points after `from`, up to `to`.
void flatten(Polygon& points, Vec2 from, Vec2 to, double bulge, double tolerance) {
  const double sagitta = std::abs(bulge) * length(to - from) / 2;
  if (sagitta > tolerance) {
    const Bend bend = bend_of(from, to, bulge);
    const double chords = std::min(128.0, std::ceil(1.2 * std::sqrt(sagitta / tolerance)));
    for (int chord = 1; chord < chords; ++chord) {
      points.push_back(bend.centre +
                       direction(bend.start + bend.sweep * chord / chords) * bend.radius);
    }
  }
  if (to != from) points.push_back(to);
}

std::size_t piece_count(const Contour& contour) {
  const std::size_t corners = contour.vertices.size();
  return contour.closed || corners == 0 ? corners : corners - 1;
}

/// That of a closed contour ends where it began.
Polygon flatten(const Contour& contour, double tolerance) {
  const std::vector<Vertex>& vertices = contour.vertices;
  if (vertices.empty()) return {};
  Polygon points{vertices[0].at};
  for (std::size_t index = 0; index < piece_count(contour); ++index) {
    flatten(points, vertices[index].at, vertices[(index + 1) % vertices.size()].at,
            vertices[index].bulge, tolerance);
  }
  return points;
}

Vec2 unit(Vec2 vector) { return vector == Vec2{} ? vector : vector / length(vector); }

/// The normal of the plane that parts two pieces at `corner`, pointing onward.
Vec2 mitre(Vec2 before, Vec2 corner, Vec2 after) {
  // A little askew, so that the plane at a right angle misses the pixels' centres.
  return rotate(unit(corner - before) + unit(after - corner), {1, 0.0031});
}

Rect extent_of(std::span<const Polygon> polygons) {
  Vec2 low{max_length, max_length};
  Vec2 high = -low;
  for (const Polygon& polygon : polygons) {
    for (const Vec2 point : polygon) {
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace

void DrawList::polyline(std::span<const Vec2> points, double thickness, Color color) {
  if (faded(color).alpha < 255) {
    add_pieces(points, false, thickness, {.fill = color});
    return;
  }
  for (std::size_t index = 1; index < points.size(); ++index) {
    capsule(points[index - 1], points[index], thickness, {.fill = color});
  }
}

void DrawList::stroke_path(std::span<const Contour> contours, double thickness, const Style& style,
                           Vec2 at, double angle) {
  const Vec2 turn = direction(angle);
  const auto in_pieces = [&](const Style& look) {
    for (const Contour& contour : contours) {
      Polygon points = flatten(contour, flatness * pixel());
      for (Vec2& point : points) point = at + rotate(point, turn);
      add_pieces(points, contour.closed, thickness, look);
    }
  };
  const auto whole = [&](double width, Color color) {
    for (const Contour& contour : contours) add_stroke(contour, width, {.fill = color}, at, turn);
  };

  // Whatever is translucent, a halo too, would show where whole pieces overlap.
  const bool opaque = faded(style.fill).alpha == 255;
  if (!opaque || style.glow > 0) in_pieces(style);
  if (!opaque) return;
  if (style.outline.alpha != 0) {
    whole(thickness, style.outline);
    thickness -= 2 * style.outline_width;
  }
  if (thickness > 0) whole(thickness, style.fill);
}

void DrawList::fill_path(std::span<const Contour> contours, Color color, Vec2 at, double angle) {
  double density = sharp_enough(state_.scale);  // texels to a unit
  std::vector<Polygon> polygons;
  Hasher key;
  key.add(density);
  for (const Contour& contour : contours) {
    polygons.push_back(flatten(contour, flatness / density));
    key.add(polygons.back().size());
    for (const Vec2 point : polygons.back()) key.add(point);
  }
  const Rect extent = extent_of(polygons);
  if (extent.empty()) return;
  constexpr int margin = 2;  // texels
  density =
      std::min(density, (Atlas::max_side - 3 * margin) / std::max(extent.width, extent.height));
  const int width = static_cast<int>(extent.width * density) + 2 * margin;
  const int height = static_cast<int>(extent.height * density) + 2 * margin;
  const Vec2 texels{static_cast<double>(width), static_cast<double>(height)};
  const Vec2 turn = direction(angle);
  const Vec2 centre = at + rotate(extent.centre(), turn);
  if (!shows(to_pixels(centre), length(extent.size()) * state_.scale / 2 + 1)) return;

  std::optional<Sprite> sprite = atlas_->find(key.digest());
  if (!sprite) {
    if (!atlas_->has_room()) return;
    for (Polygon& polygon : polygons) {
      for (Vec2& point : polygon) point = (point - extent.centre()) * density + texels / 2;
    }
    Bitmap bitmap = blank_bitmap(width, height);
    rasteriser_.fill_polygons(bitmap, polygons);
    sprite = atlas_->add(key.digest(), std::move(bitmap));
  }
  add_sprite(figure(centre, turn, texels / (2 * density), 0, {.fill = color}), *sprite);
}

void DrawList::add_stroke(const Contour& contour, double thickness, const Style& style, Vec2 at,
                          Vec2 turn) {
  const std::vector<Vertex>& vertices = contour.vertices;
  if (vertices.size() == 1) disc(at + rotate(vertices[0].at, turn), thickness / 2, style);
  for (std::size_t index = 0; index < piece_count(contour); ++index) {
    const Vec2 from = at + rotate(vertices[index].at, turn);
    const Vec2 to = at + rotate(vertices[(index + 1) % vertices.size()].at, turn);
    const double bulge = vertices[index].bulge;
    if (std::abs(bulge) * length(to - from) < 2 * flatness * pixel()) {
      capsule(from, to, thickness, style);
    } else if (const Bend bend = bend_of(from, to, bulge); bend.radius < max_arc_radius * pixel()) {
      arc(bend.centre, bend.radius, thickness, bend.start, bend.sweep, style);
    } else {
      Polygon points{from};
      flatten(points, from, to, bulge, flatness * pixel());
      polyline(points, thickness, style.fill);
    }
  }
}

void DrawList::add_pieces(std::span<const Vec2> points, bool closed, double thickness,
                          const Style& style) {
  const std::size_t count = points.size();
  for (std::size_t end = 1; end < count; ++end) {
    const Vec2 from = points[end - 1];
    const Vec2 to = points[end];
    Vec2 back{};
    Vec2 onward{};
    if (end > 1 || closed) back = -mitre(points[end > 1 ? end - 2 : count - 2], from, to);
    if (end + 1 < count || closed) onward = mitre(from, to, points[end + 1 < count ? end + 1 : 1]);
    Instance piece = capsule_figure(from, to, thickness, style);
    piece.kind = Instance::Kind::piece;
    back = unrotate(back, {piece.turn_x, piece.turn_y});
    onward = unrotate(onward, {piece.turn_x, piece.turn_y});
    piece.extra = {static_cast<float>(back.x), static_cast<float>(back.y),
                   static_cast<float>(onward.x), static_cast<float>(onward.y)};
    add_if_seen(piece);
  }
}

}  // namespace carom
