#pragma once

#include "physics/model/model.hpp"

namespace carom::physics {

/// Lays out each large crowd that has just been put on or about one spot like the seeds of a
/// sunflower, in the room that the walls leave. Pushing its balls apart pair by pair would take
/// seconds.
void spread_newborn(Model& model);

}  // namespace carom::physics
