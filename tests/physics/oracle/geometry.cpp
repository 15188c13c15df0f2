#include "geometry.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace carom::oracle {
namespace {

constexpr double far = std::numeric_limits<double>::infinity();

double signed_distance(const Box& box, Vec2 point) {
  const Vec2 beyond = Vec2{std::abs(point.x), std::abs(point.y)} - box.size / 2;
  if (beyond.x > 0 && beyond.y > 0) return length(beyond);
  return std::max(beyond.x, beyond.y);
}

double signed_distance(const Circle& circle, Vec2 point) { return length(point) - circle.radius; }

double signed_distance(const Ring& ring, Vec2 point) {
  const double bearing = degrees(std::atan2(point.y, point.x));
  for (std::size_t i = 0; i < ring.gaps.size(); ++i) {
    const double middle = 360.0 * static_cast<double>(i) / static_cast<double>(ring.gaps.size());
    const double off = std::remainder(bearing - middle, 360);
    if (std::abs(off) < ring.gaps[i] / 2) {
      const Vec2 tip = ring.radius * heading(middle + std::copysign(ring.gaps[i] / 2, off));
      return length(point - tip) - ring.thickness / 2;
    }
  }
  return std::abs(length(point) - ring.radius) - ring.thickness / 2;
}

Vec2 arc_centre(Vertex from, Vec2 to) {
  const double offset = (1 - from.bulge * from.bulge) / (4 * from.bulge);
  return (from.at + to) / 2 + perpendicular(to - from.at) * offset;
}

/// Whether `point` is on the side of the chord to which the arc swells.
bool on_bulging_side(Vertex from, Vec2 to, Vec2 point) {
  return cross(to - from.at, point - from.at) * from.bulge < 0;
}

double piece_distance(Vertex from, Vec2 to, Vec2 point) {
  const double to_ends = std::min(length(point - from.at), length(point - to));
  if (from.bulge == 0) {
    const Vec2 along = to - from.at;
    const bool beside = dot(point - from.at, along) > 0 && dot(point - to, along) < 0;
    return beside ? std::abs(cross(along, point - from.at)) / length(along) : to_ends;
  }
  const Vec2 centre = arc_centre(from, to);
  const double radius = length(to - centre);
  const double reach = length(point - centre);
  const Vec2 on_circle = centre + (point - centre) * (radius / reach);
  return on_bulging_side(from, to, on_circle) ? std::abs(reach - radius) : to_ends;
}

/// Degrees through which the piece turns as seen from `point`.
double angle_subtended(Vertex from, Vec2 to, Vec2 point) {
  const Vec2 a = from.at - point;
  const Vec2 b = to - point;
  const double by_chord = degrees(std::atan2(cross(a, b), dot(a, b)));
  if (!on_bulging_side(from, to, point)) return by_chord;
  const Vec2 centre = arc_centre(from, to);
  const bool under_arc = length(point - centre) < length(to - centre);
  return by_chord + (under_arc ? std::copysign(360, from.bulge) : 0);
}

double signed_distance(const Outline& outline, Vec2 point) {
  double nearest = far;
  double winding = 0;
  for (const Contour& contour : outline.contours) {
    const std::size_t count = contour.vertices.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (i + 1 == count && !contour.closed && !outline.filled) break;
      const Vec2 to = contour.vertices[(i + 1) % count].at;
      nearest = std::min(nearest, piece_distance(contour.vertices[i], to, point));
      if (outline.filled) winding += angle_subtended(contour.vertices[i], to, point);
    }
  }
  return (std::abs(winding) > 180 ? -nearest : nearest) - outline.thickness / 2;
}

}  // namespace

Vec2 heading(double degrees) { return {std::cos(radians(degrees)), std::sin(radians(degrees))}; }

Vec2 turned(Vec2 vector, double degrees) {
  const Vec2 axis = heading(degrees);
  return axis * vector.x + perpendicular(axis) * vector.y;
}

Vec2 mirrored(Vec2 velocity, Vec2 normal) { return velocity - 2 * dot(velocity, normal) * normal; }

Outline line(const std::vector<Vec2>& points, double thickness) {
  Contour contour;
  for (const Vec2 point : points) contour.vertices.push_back({.at = point});
  return {.contours = {contour}, .thickness = thickness};
}

Outline polygon(int sides, double radius, double thickness) {
  Contour contour{.closed = true};
  for (int i = 0; i < sides; ++i) contour.vertices.push_back({radius * heading(360.0 * i / sides)});
  return {.contours = {contour}, .thickness = thickness};
}

Outline bowl(double radius, int pieces) {
  const double sweep = 180.0 / pieces;
  Contour contour;
  for (int i = 0; i <= pieces; ++i) {
    contour.vertices.push_back({radius * heading(sweep * i), std::tan(radians(sweep) / 4)});
  }
  return {.contours = {contour}};
}

double distance_to(const WallDef& wall, Vec2 point) {
  const Vec2 local = turned(point - wall.at, -wall.angle);
  return std::visit([&](const auto& shape) { return signed_distance(shape, local); }, wall.shape);
}

Vec2 normal_of(const WallDef& wall, Vec2 point) {
  const auto rise = [&](Vec2 step) {
    return distance_to(wall, point + step) - distance_to(wall, point - step);
  };
  const Vec2 gradient{rise({1e-5, 0}), rise({0, 1e-5})};
  return gradient / length(gradient);
}

WallDef advanced(WallDef wall, double seconds) {
  wall.at += wall.velocity * seconds;
  wall.angle += wall.spin * seconds;
  return wall;
}

Vec2 surface_velocity(const WallDef& wall, Vec2 point) {
  return wall.velocity + radians(wall.spin) * perpendicular(point - wall.at);
}

double top_speed(const WallDef& wall) {
  const Bounds bounds = bounds_of(wall.shape);
  const Vec2 corner{std::max(-bounds.low.x, bounds.high.x), std::max(-bounds.low.y, bounds.high.y)};
  return length(wall.velocity) + std::abs(radians(wall.spin)) * length(corner);
}

}  // namespace carom::oracle
