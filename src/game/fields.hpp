#pragma once

// Reading and writing a thing's fields. A write never throws: the value is held in range.

#include "game/arena.hpp"
#include "game/batch.hpp"

namespace carom::playing {

/// The nearest value that the simulation accepts for this property.
double in_range(Property property, double value);
Vec2 in_range(Vec2 place);
inline Vec2 nearest_in(Bounds area, Vec2 place) {
  return {std::clamp(place.x, area.low.x, area.high.x),
          std::clamp(place.y, area.low.y, area.high.y)};
}
/// The radius of the largest ball that fits between the closed edges.
double largest_radius(const Arena& arena);

/// A colour travels as one number, so that it can wear off like any other change.
double to_number(Color color);

/// For a thing that the roster knows. An edge or a tie is at its middle.
Vec2 place_of(const Arena& arena, ThingId id);
Vec2 velocity_of(const Arena& arena, ThingId id);

/// 0 for a thing that is gone, or that has no such field. A field of the world needs no thing.
double read(const Arena& arena, ThingId id, Field field);
/// The same of each member that is present; 0 too where it is not finite. One that a rule has since
/// removed is still in the world, until the next `sweep`.
void read(const Arena& arena, Batch batch, Field field, BatchValues& values);
void write(Arena& arena, ThingId id, Field field, double value);
/// Whether a field that may be absent is so. It then reads as what takes its place.
bool is_absent(const Arena& arena, ThingId id, Field field);
void make_absent(Arena& arena, ThingId id, Field field);

/// Lets go the balls whose delay is over.
void release_balls(Arena& arena);
/// Puts a paddle back if any of it is outside the world, or its place outside its area.
void keep_inside(Arena& arena, WallId id);
void reshape(Arena& arena, WallId id, const Shape& shape);

}  // namespace carom::playing
