#pragma once

#include "physics/solver/islands.hpp"

namespace carom::physics {

/// Constraints do no work unless a wall drives them, so any gain of an island that none drives is
/// the solver's error. It is taken from its motion, and failing that from its height. The motion as
/// a whole of one that touches no wall is spared, and so is a level drift where it can be.
void balance(const Model& model, Islands& islands, const Island& island, bool lossless);

}  // namespace carom::physics
