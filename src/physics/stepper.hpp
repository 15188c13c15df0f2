#pragma once

#include "physics/stages.hpp"
#include "physics/tiles/tiles.hpp"

namespace carom::physics {

/// Plays a world's ticks, each in the way that suits it.
class Stepper {
 public:
  explicit Stepper(int threads) : workers_(threads) {}

  void tick(Model& model);

 private:
  Workers workers_;
  Stages stages_;
  Tiles tiles_;
};

}  // namespace carom::physics
