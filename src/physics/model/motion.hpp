#pragma once

#include <algorithm>
#include <array>
#include <carom/vec2.hpp>

namespace carom::physics {

struct Disc {
  Vec2 centre{};
  double radius = 0;

  [[nodiscard]] bool holds(Vec2 point) const { return length(point - centre) < radius; }
  [[nodiscard]] bool contains(const Disc& other) const {
    const Vec2 offset = other.centre - centre;
    const double room = radius - other.radius;
    return room >= 0 && dot(offset, offset) <= room * room;
  }
};

/// An upper bound that needs no root.
inline double rough_length(Vec2 vector) { return std::abs(vector.x) + std::abs(vector.y); }

/// With no branch to mispredict.
template <typename Real>
Real positive_part(Real value) {
  return (value + std::abs(value)) / 2;
}

/// 1 or 0, likewise.
inline float one_if(bool holds) {
  static constexpr std::array values{0.0F, 1.0F};
  return values[static_cast<std::size_t>(holds)];
}

/// Of a uniform disc of unit mass, whose rim turns at `rim` px/s.
constexpr double kinetic_energy(Vec2 velocity, double rim) {
  return dot(velocity, velocity) / 2 + rim * rim / 4;
}

/// The px/s that friction adds to the sliding of a disc's centre, whose rim has `slip`. It turns
/// the rim by twice as much.
inline double rub_against(double slip, double most) { return std::clamp(-slip / 3, -most, most); }

/// The share of its speeds that a motion of `energy` keeps once it has paid `cost`, or all it can.
inline double speed_kept(double energy, double cost) {
  return cost < energy && energy > 0 ? std::sqrt(1 - cost / energy) : 0;
}

/// A parabola.
struct Motion {
  Vec2 at{};
  Vec2 velocity{};
  Vec2 acceleration{};

  [[nodiscard]] Vec2 place(double seconds) const {
    return at + (velocity + acceleration * (seconds / 2)) * seconds;
  }
  [[nodiscard]] Motion after(double seconds) const {
    return {place(seconds), velocity + acceleration * seconds, acceleration};
  }
  [[nodiscard]] Motion relative_to(const Motion& other) const {
    return {at - other.at, velocity - other.velocity, acceleration - other.acceleration};
  }
  /// Around all that a ball of `radius` covers in `seconds`.
  [[nodiscard]] Disc sweep(double radius, double seconds) const {
    const Vec2 half = (velocity + acceleration * (seconds / 2)) * (seconds / 2);
    const double bend = rough_length(acceleration) * (seconds * seconds / 8);
    return {at + half, radius + length(half) + bend};
  }
};

}  // namespace carom::physics
