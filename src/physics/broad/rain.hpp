#pragma once

#include <cstdint>
#include <vector>

#include "physics/kernels/kernels.hpp"

namespace carom::physics {

/// Plays the whole tick for some balls that can meet nothing but the edges, in one pass over
/// memory. Their new places go to `previous_x` and `previous_y`. Those with anything out of the
/// ordinary, such as friction or a hit to report, are left as they were and appended to
/// `left_over`.
void play_rain(Model& model, Rows rows, std::vector<std::uint32_t>& left_over);

}  // namespace carom::physics
