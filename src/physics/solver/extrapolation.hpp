#pragma once

#include "physics/solver/system.hpp"

namespace carom::physics {

/// Carries the impulses on along the way that sweeps have been taking them, as conjugate gradients
/// do (Silcowitz-Hansen and others, "A nonsmooth nonlinear conjugate gradient method for
/// interactive contact force problems", 2010). Sweeps alone creep round a loop of contacts.
class Extrapolation {
 public:
  /// To be called before each sweep, which counts from 0. `each` visits the constraints' indices.
  template <typename Each>
  void before_sweep(System& system, std::size_t sweep, Each each) {
    if (sweep == 0) return;  // most solves end there, or at the next
    trends_.resize(system.constraints.size());
    double squared = 0;
    each([&](std::uint32_t index) {
      const Constraint& c = system.constraints[index];
      Trend& trend = trends_[index];
      if (sweep == 1) trend = {.last = {c.impulse, c.rub}};
      const Vec2 change = Vec2{c.impulse, c.rub} - trend.last;
      squared += dot(change, change) * c.inverse_mass();
    });
    const double share = sweep > 2 && squared < last_squared_ ? squared / last_squared_ : 0;
    last_squared_ = squared;
    each([&](std::uint32_t index) {
      Constraint& c = system.constraints[index];
      Trend& trend = trends_[index];
      const Vec2 wanted = Vec2{c.impulse, c.rub} + trend.way * share;
      const double impulse = c.off ? 0 : std::clamp(wanted.x, c.least, c.most);
      const double grip = std::abs(c.surface.friction * impulse);
      const Vec2 next{impulse, std::clamp(wanted.y, -grip, grip)};
      system.apply(c, next.x - c.impulse, next.y - c.rub);
      c.impulse = impulse;
      trend = {next, next - trend.last};
    });
  }

 private:
  /// Impulses along the normal and the tangent.
  struct Trend {
    Vec2 last{}, way{};
  };

  std::vector<Trend> trends_;  // by constraint
  double last_squared_ = 0;
};

}  // namespace carom::physics
