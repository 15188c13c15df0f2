#pragma once

// The one place that says whether an island sleeps.

#include "physics/solver/islands.hpp"

namespace carom::physics {

/// As a tick begins: it sleeps on if all its bodies did, none is pulled, and each has as
/// many supports.
void decide_sleep(Model& model, const Islands& islands, Island& island);
/// Whether all its bodies end the tick slow enough to count. The model must not have that end yet.
bool is_calm(const Model& model, const Islands& islands, const Island& island);
/// Once it has: counts towards the island's sleep, and stops it when that is due.
void count_calm(Model& model, const Islands& islands, const Island& island, bool calm);

}  // namespace carom::physics
