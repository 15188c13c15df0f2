#pragma once

// What keys and pointers do to paddles and balls.

#include "game/state.hpp"

namespace carom::playing {

void take_key(State& state, const Input& input);
void take_pointer(State& state, const Input& input);
/// Sets each paddle's velocity for the coming tick.
void drive_paddles(State& state);
/// Carries, stirs and pushes balls as `[pointer]` asks.
void apply_pointer_forces(State& state);

}  // namespace carom::playing
