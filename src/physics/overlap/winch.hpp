#pragma once

#include "physics/model/model.hpp"

namespace carom::physics {

/// Steps each wall with a mass towards where its rods and strings would have their lengths, and the
/// `unsettled` balls would have room, once the balls have been moved. It adds no speed. Returns
/// whether any wall has moved.
bool winch_walls(Model& model, std::span<const std::uint32_t> unsettled);

}  // namespace carom::physics
