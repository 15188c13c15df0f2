#pragma once

#include <array>
#include <cstdint>
#include <deque>

#include "present/stage.hpp"

namespace carom {

/// Sums over all balls, in the scene's own units of mass, pixels and seconds.
struct Totals {
  double kinetic = 0;    // of spin too
  double potential = 0;  // 0 for a ball that lies on the bottom edge
  Vec2 momentum{};
  Vec2 centre{};  // of mass
};

Totals totals_of(const World& world);

void draw_velocities(const Stage& stage);
void draw_centre_of_mass(const Stage& stage);

/// The panels of energy, momentum and speeds, down the right of the view.
class Plots {
 public:
  void observe(const Game& game);
  /// Forgets what is later than `time`.
  void rewind(double time);
  void draw(const Stage& stage, const std::array<bool, overlay_count>& overlays) const;

  struct Sample {
    double time = 0;
    Totals totals;
  };

 private:
  std::deque<Sample> samples_;
};

}  // namespace carom
