#pragma once

#include "physics/broad/broad_phase.hpp"
#include "physics/impacts/impacts.hpp"
#include "physics/resting/energy_audit.hpp"
#include "physics/resting/resting.hpp"
#include "physics/room/separation.hpp"

namespace carom::physics {

/// Runs the stages of a tick, and keeps their working memory so that a steady tick allocates none.
class Stepper {
 public:
  explicit Stepper(int threads) : workers_(threads) {}

  void tick(Model& model);

 private:
  void advance(Model& model, double seconds);

  Workers workers_;
  BroadPhase broad_;
  Resting resting_;
  Flights flights_;
  EventQueue queue_;
  Blow blow_;
  Separation separation_;
  EnergyAudit audit_;
};

}  // namespace carom::physics
