#pragma once

#include "physics/broad/broad_phase.hpp"
#include "physics/impacts/impacts.hpp"
#include "physics/resting/energy_audit.hpp"
#include "physics/resting/resting.hpp"
#include "physics/room/separation.hpp"

namespace carom::physics {

/// Turns each ball by its spin.
void turn(Balls& balls, double seconds);

/// Moves a world's balls and walls through a tick, and keeps the working memory of each stage so
/// that a steady tick allocates none.
class Stages {
 public:
  void play(Model& model, const Workers& workers);
  void sort_rows(Model& model) { broad_.sort_rows(model); }

  /// Whether nothing overlapped in the last tick.
  [[nodiscard]] bool had_room() const {
    return resting_.overlap() <= touching_share && !separation_.any_crowded();
  }
  /// Px/s: the fastest that a ball left a hit in the last tick.
  [[nodiscard]] double fastest_rebound() const { return std::sqrt(flights_.top_speed_squared); }

 private:
  void advance(Model& model, const Workers& workers, double seconds);

  BroadPhase broad_;
  Resting resting_;
  Flights flights_;
  EventQueue queue_;
  Blow blow_;
  Separation separation_;
  EnergyAudit audit_;
};

}  // namespace carom::physics
