#pragma once

#include "physics/solver/islands.hpp"

namespace carom::physics {

/// A pile's springs throw back what they have stopped. This scales down what they have done in the
/// tick, which spares any motion that they allow and any momentum that they keep. It takes the
/// energy that balls of their mean bounce would not have given back.
void damp_spring_back(Model& model, Islands& islands, const Island& island);

}  // namespace carom::physics
