#pragma once

#include "physics/solver/islands.hpp"

namespace carom::physics {

/// As a tick ends in which an island was `calm`, or was not: counts towards its sleep, and stops it
/// when that is due.
void count_calm(Model& model, const Islands& islands, const Island& island, bool calm);

}  // namespace carom::physics
