#pragma once

#include "game/state.hpp"

namespace carom::playing {

/// Gives both lanes a tick's worth of work.
void refill_work(State& state);
/// Answers the tick that the world has just made: `start`, then contacts in order, then actions
/// whose wait is over, then the other triggers in file order.
void run_rules(State& state);

}  // namespace carom::playing
