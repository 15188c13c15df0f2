// A draw list's lines and paths.

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/trig.hpp"
#include "present/atlas.hpp"
#include "present/draw_list.hpp"

namespace carom {
namespace {

constexpr double flatness = 0.1;  // pixels by which a chord may stray from its arc
/// Texels that making one mask may visit. A shape that would take more is drawn less sharply.
constexpr double max_mask_work = 2e7;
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

/// The normal of the plane that parts two pieces at `corner`, pointing onward.
Vec2 mitre(Vec2 before, Vec2 corner, Vec2 after) {
  // A little askew, so that the plane at a right angle misses the pixels' centres.
  return rotate(unit_along(corner - before) + unit_along(after - corner), {1, 0.0031});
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

/// For each texel of `bitmap`, how far its centre is from the lines, if that is within `reach`.
std::vector<float> distances_to(std::span<const Polygon> lines, double reach,
                                const Bitmap& bitmap) {
  std::vector<float> distances(bitmap.pixels.size() / 4, static_cast<float>(reach));
  for (const Polygon& line : lines) {
    for (std::size_t end = 0; end < line.size(); ++end) {
      const Vec2 from = line[end == 0 ? 0 : end - 1];
      const Vec2 chord = line[end] - from;
      const Vec2 per_length = chord / std::max(dot(chord, chord), 1e-9);
      const Rect near = Rect::around(from + chord / 2, {std::abs(chord.x), std::abs(chord.y)})
                            .inset(-reach)
                            .overlap({0, 0, 1.0 * bitmap.width, 1.0 * bitmap.height});
      for (int y = static_cast<int>(near.y); y < near.bottom(); ++y) {
        for (int x = static_cast<int>(near.x); x < near.right(); ++x) {
          const Vec2 way = Vec2{x + 0.5, y + 0.5} - from;
          const double distance = length(way - chord * std::clamp(dot(way, per_length), 0.0, 1.0));
          float& least = distances[static_cast<std::size_t>(y) * bitmap.width + x];
          least = std::min(least, static_cast<float>(distance));
        }
      }
    }
  }
  return distances;
}

/// Adds a stroke to what `bitmap` holds of its inside, shaded as render/shaders.cpp shades a
/// figure. With a `rim`, only that is left. Lengths are in texels.
void shade_stroke(Bitmap& bitmap, std::span<const Polygon> lines, double half, double glow,
                  double rim) {
  std::uint8_t* texel = bitmap.pixels.data();
  for (const float distance : distances_to(lines, half + glow + 1, bitmap)) {
    const double gap = distance - half;
    const double inside = texel[3] / 255.0;
    const double cover = std::max(inside, std::clamp(0.5 - gap, 0.0, std::min(1.0, 2 * half)));
    const double halo = glow > 0 ? std::clamp(1 - gap / glow, 0.0, 1.0) : 0;
    const double alpha = rim > 0 ? cover - std::max(inside, std::clamp(0.5 - gap - rim, 0.0, cover))
                                 : cover + 0.6 * halo * halo * halo * (1 - cover);
    texel = std::fill_n(texel, 4, static_cast<std::uint8_t>(std::lrint(255 * alpha)));
  }
}

bool has_curves(const Contour& contour) {
  return any_of(contour.vertices, [](const Vertex& vertex) { return vertex.bulge != 0; });
}

}  // namespace

/// The parts of a path that one sprite shows. Lengths are in the list's units.
struct DrawList::Mask {
  bool filled = false;
  double half = 0;  // of the stroke's thickness
  double glow = 0;
  double rim = 0;
};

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
                           Vec2 at, double angle, bool filled) {
  const Vec2 turn = direction(angle);
  const auto whole = [&](double width, Color color) {
    for (const Contour& contour : contours) add_stroke(contour, width, {.fill = color}, at, turn);
  };

  // Whatever is translucent, a halo too, would show where whole pieces overlap. Straight pieces are
  // cut at their corners; a curve's are too short for that, and it becomes one sprite.
  const bool opaque = faded(style.fill).alpha == 255;
  const bool outlined = style.outline.alpha != 0;
  const bool soft = !opaque || style.glow > 0;
  if (soft && (any_of(contours, has_curves) || (filled && !opaque))) {
    add_mask(contours, {filled, thickness / 2, style.glow}, style.fill, at, turn);
    if (outlined && !opaque) {
      add_mask(contours, {filled, thickness / 2, 0, style.outline_width}, style.outline, at, turn);
    }
  } else if (soft) {
    for (const Contour& contour : contours) {
      Polygon points = flatten(contour, flatness * pixel());
      for (Vec2& point : points) point = at + rotate(point, turn);
      add_pieces(points, contour.closed, thickness, style);
    }
  }
  if (!opaque) return;
  if (outlined) {
    whole(thickness, style.outline);
    thickness -= 2 * style.outline_width;
  }
  if (thickness > 0) whole(thickness, style.fill);
  if (filled) fill_path(contours, style.fill, at, angle);
}

void DrawList::fill_path(std::span<const Contour> contours, Color color, Vec2 at, double angle) {
  add_mask(contours, {.filled = true}, color, at, direction(angle));
}

void DrawList::add_mask(std::span<const Contour> contours, const Mask& mask, Color color, Vec2 at,
                        Vec2 turn) {
  double density = sharp_enough(state_.scale);  // texels to a unit
  const double reach = mask.half + mask.glow;
  std::vector<Polygon> polygons;
  double work = 0;  // square units
  Hasher key;
  key.add(Vec2{density, mask.filled ? mask.half : -1 - mask.half});
  key.add(Vec2{mask.glow, mask.rim});
  for (const Contour& contour : contours) {
    const Polygon& points = polygons.emplace_back(flatten(contour, flatness / density));
    key.add(points.size());
    for (std::size_t end = 0; end < points.size(); ++end) {
      key.add(points[end]);
      const Vec2 chord = points[end] - points[end == 0 ? 0 : end - 1];
      work += (std::abs(chord.x) + 2 * reach) * (std::abs(chord.y) + 2 * reach);
    }
  }
  const Rect extent = extent_of(polygons).inset(-reach);
  if (extent.empty()) return;
  constexpr int margin = 2;  // texels
  density =
      std::min(density, (Atlas::max_side - 3 * margin) / std::max(extent.width, extent.height));
  work += 4 * extent.width * extent.height;
  if (reach > 0) density = std::min(density, std::sqrt(max_mask_work / work));
  const int width = static_cast<int>(extent.width * density) + 2 * margin;
  const int height = static_cast<int>(extent.height * density) + 2 * margin;
  const Vec2 texels{static_cast<double>(width), static_cast<double>(height)};
  const Vec2 centre = at + rotate(extent.centre(), turn);
  if (!shows(to_pixels(centre), length(extent.size()) * state_.scale / 2 + 1)) return;

  std::optional<Sprite> sprite = atlas_->find(key.digest());
  if (!sprite) {
    if (!atlas_->has_room()) return;
    for (Polygon& polygon : polygons) {
      for (Vec2& point : polygon) point = (point - extent.centre()) * density + texels / 2;
    }
    Bitmap bitmap = blank_bitmap(width, height);
    if (mask.filled) rasteriser_.fill_polygons(bitmap, polygons);
    if (reach > 0) {
      shade_stroke(bitmap, polygons, mask.half * density, mask.glow * density, mask.rim * density);
    }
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
