#pragma once

#include "physics/model/walls.hpp"

namespace carom::physics {

/// Balls taken as one rigid body. The sums run about their centre so far, so that being far from
/// the origin costs no digits.
class Whole {
 public:
  void add(double mass, Vec2 at, Vec2 velocity) {
    const double share = mass / (mass_ + mass);
    const Vec2 arm = at - at_;
    inertia_ += mass_ * share * dot(arm, arm);
    moment_ += mass_ * share * cross(arm, velocity - velocity_);
    at_ += arm * share;
    velocity_ += (velocity - velocity_) * share;
    mass_ += mass;
  }
  /// Of a ball whose `rim` goes round at so many px/s.
  void add_spin(double mass, double radius, double rim) {
    inertia_ += mass * radius * radius / 2;
    moment_ += mass * radius * rim / 2;
  }

  [[nodiscard]] Pose pose() const { return pose_with(*this); }
  /// In its own place, with the momentum and angular momentum of another.
  [[nodiscard]] Pose pose_with(const Whole& other) const {
    return {.at = at_,
            .velocity = other.velocity_,
            .spin = inertia_ > 0 ? other.moment_ / inertia_ : 0};
  }

 private:
  double mass_ = 0, inertia_ = 0, moment_ = 0;
  Vec2 at_{}, velocity_{};
};

}  // namespace carom::physics
