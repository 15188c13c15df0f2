#pragma once

#include <vector>

#include "physics/impacts/flights.hpp"

namespace carom::physics {

/// Still walls do no work. But a resting ball that is hit keeps a support that no longer fits it,
/// a jam is never solved exactly, and undoing a slight overlap lifts a ball. This takes back
/// whatever energy a tick has gained by those.
class EnergyAudit {
 public:
  /// To be called once the impacts have been played, and before the balls are advanced.
  void open(const Model& model, const Flights& flights, double seconds);
  /// `lifted` is the energy that the separation has added since.
  void close(Model& model, double lifted) const;

 private:
  /// A ball that rests or has met a wall, and so may be to blame.
  struct Suspect {
    std::uint32_t ball = 0;
    double spin = 0;  // at the start of the tick
  };

  std::vector<Suspect> suspects_;
  double gain_ = 0;
  double turnover_ = 0;  // the size of the terms of the gain, which bounds its rounding error
};

}  // namespace carom::physics
