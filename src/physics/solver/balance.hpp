#pragma once

#include "physics/solver/islands.hpp"

namespace carom::physics {

/// Constraints do no work unless a wall drives them, so any gain of an island that none drives is
/// the solver's error. It is taken from its motion, and failing that from its height. The motion as
/// a whole of one that touches no wall is spared. A level drift pays last, unless the gain is so
/// slight that it comes of the steps themselves.
void balance(const Model& model, Islands& islands, const Island& island, bool lossless);

}  // namespace carom::physics
