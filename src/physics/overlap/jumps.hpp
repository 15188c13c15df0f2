#pragma once

#include "physics/model/model.hpp"

namespace carom::physics {

/// Frees the balls that a wall has been put on, or resized over, since the last tick. One that has
/// only stepped takes along those that it would have passed, so a container keeps what it holds.
void follow_jumps(Model& model);
/// The same for one ball, which cannot wait for the next tick.
void follow_jumps(Model& model, std::uint32_t ball);

}  // namespace carom::physics
