#pragma once

#include "game/state.hpp"

namespace carom::playing {

/// Flies the ball that `[aim]` names through a copy of the world.
std::optional<Flight> aimed_flight(Facts facts);

}  // namespace carom::playing
