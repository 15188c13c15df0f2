#pragma once

#include "physics/model/model.hpp"

namespace carom::physics {

/// The walls that have stepped since the last tick, and so far that they may have passed a ball.
/// Oldest first.
std::vector<std::uint32_t> walls_passing(const Model& model, std::uint32_t ball);

/// Where a ball's centre ends if those walls take it along, so that a container keeps what it
/// holds.
Vec2 taken_along(const Model& model, std::uint32_t ball);

}  // namespace carom::physics
