#pragma once

// Reading and writing a thing's fields. A write never throws: the value is held in range.

#include "game/state.hpp"

namespace carom::playing {

/// The nearest value that the simulation accepts for this property.
double in_range(Property property, double value);
Vec2 in_range(Vec2 place);
/// The radius of the largest ball that fits between the closed edges.
double largest_radius(const State& state);

/// A colour travels as one number, so that it can wear off like any other change.
double to_number(Color color);

/// For a thing that the roster knows. An edge is at its middle.
Vec2 place_of(const State& state, ThingId id);
/// 0 for a thing that is gone, or that has no such field.
double read(const State& state, ThingId id, Field field);
void write(State& state, ThingId id, Field field, double value);

/// Holds a ball still for this long from now, or lets it go.
void hold(State& state, BallId id, double seconds);
void release_balls(State& state);
/// Puts a paddle back if any of it is outside the world.
void keep_inside(State& state, WallId id);
void reshape(State& state, WallId id, const Shape& shape);

}  // namespace carom::playing
