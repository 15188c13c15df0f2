#pragma once

// Changing a number, for good or for a time. When a change wears off, the number becomes what it
// would have been without it, whatever else has been done to it meanwhile.

#include "game/state.hpp"

namespace carom::playing {

inline Quantity field_of(ThingId thing, Field field) {
  return {.kind = Quantity::Kind::field, .thing = thing, .field = field};
}

/// An assignment for good also ends the quantity's timed changes.
void change(State& state, Lane& lane, const Quantity& quantity, const Change& how);
/// Drops a quantity's timed changes, and leaves it as it is.
void end_changes(Lane& lane, const State& state, const Quantity& quantity);
void wear_off(State& state, Lane& lane);

}  // namespace carom::playing
