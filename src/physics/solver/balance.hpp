#pragma once

#include "physics/solver/islands.hpp"

namespace carom::physics {

/// Constraints do no work unless a wall drives them, so any gain is the solver's error. It is taken
/// from the island's motion, and failing that from its height. The motion as a whole of one that
/// touches no wall is spared, and so is a level drift, unless the gain is slight or needs it. A
/// pile, driven or not, first has its spring-back damped.
void balance(const Model& model, Islands& islands, Island& island, bool lossless);

}  // namespace carom::physics
