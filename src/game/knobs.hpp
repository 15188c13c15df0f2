#pragma once

#include "game/state.hpp"

namespace carom::playing {

/// Sets each knob to what the scene has just laid.
void read_knobs(Arena& arena);
KnobValue knob_value(const Arena& arena, std::size_t index);
/// A number is held in the knob's range; a value of the wrong kind is ignored.
void turn_knob(Arena& arena, Changes& changes, Result& result, std::size_t index, KnobValue value);

}  // namespace carom::playing
