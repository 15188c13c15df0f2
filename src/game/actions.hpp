#pragma once

#include "game/state.hpp"

namespace carom::playing {

/// Does an action now, whatever its `after` says.
void act(State& state, const Event& event, const Action& action);

}  // namespace carom::playing
