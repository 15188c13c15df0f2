#pragma once

#include "physics/model/model.hpp"

namespace carom::physics {

/// Steps each wall with a mass towards where its rods and strings would have their lengths, once
/// the balls on them have been moved. It adds no speed. Returns whether any wall has moved.
bool winch_walls(Model& model);

}  // namespace carom::physics
