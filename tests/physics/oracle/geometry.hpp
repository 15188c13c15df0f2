#pragma once

// Plane geometry worked out apart from the engine's, so that each checks the other.

#include <carom/carom.hpp>
#include <numbers>
#include <vector>

namespace carom::oracle {

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }
constexpr double degrees(double radians) { return radians * 180 / std::numbers::pi; }

Vec2 heading(double degrees);
Vec2 turned(Vec2 vector, double degrees);
/// `velocity` after a mirror bounce off a still surface with the unit `normal`.
Vec2 mirrored(Vec2 velocity, Vec2 normal);

Outline line(const std::vector<Vec2>& points, double thickness = 4);
Outline polygon(int sides, double radius, double thickness = 4);
/// The lower half of a circle about the origin, as `pieces` arcs.
Outline bowl(double radius, int pieces);

/// From `point` to the wall's surface; negative within its material.
double distance_to(const WallDef& wall, Vec2 point);
/// The unit direction in which that distance grows.
Vec2 normal_of(const WallDef& wall, Vec2 point);
/// Where the wall will be in `seconds`, if nothing stalls it.
WallDef advanced(WallDef wall, double seconds);
/// The velocity of the wall's material at `point`.
Vec2 surface_velocity(const WallDef& wall, Vec2 point);
/// No point of the wall moves faster.
double top_speed(const WallDef& wall);

}  // namespace carom::oracle
