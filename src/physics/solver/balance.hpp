#pragma once

#include "physics/solver/islands.hpp"

namespace carom::physics {

/// Constraints do no work unless a wall drives them, so any gain is the solver's error. It is taken
/// from the island's motion, but for what carries the momentum of one that touches no wall, and
/// failing that from its height.
void balance(Islands& islands, Island& island, const Balls& balls, bool lossless);

}  // namespace carom::physics
