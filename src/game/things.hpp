#pragma once

// A thing's life: it is made, perhaps turned into another kind, and removed.

#include "game/arena.hpp"
#include "game/changes.hpp"
#include "game/draft.hpp"

namespace carom::playing {

/// The search for places that are clear, shared by the things of one batch so that a world that
/// is full is found out once.
class RoomFinder {
 public:
  /// Anywhere that `bounds` lies wholly inside the world, and clear if that can be found.
  Vec2 find(Arena& arena, Bounds bounds, Group group, bool is_ball);

 private:
  double too_large_ = max_length;  // px: a radius for which no place was found
  std::int64_t spare_tries_ = 2'000'000;
  int failures_ = 0;  // in a row: after many, the world is taken to be full
};

/// Makes one thing, at `at` or else wherever `room` finds. False if a limit forbids it.
bool make(Arena& arena, Draft& draft, std::optional<Vec2> at, RoomFinder& room);
void set_radius(Arena& arena, ThingId id, double radius);
void turn(Arena& arena, Changes& changes, ThingId id, NameId name);
void remove(Arena& arena, ThingId id);
/// Removes the ties of a ball or a wall.
void cut(Arena& arena, ThingId id);
/// Removes a thing that the running event names: it leaves its group at once, and can be read
/// until the next `sweep`.
void retire(Arena& arena, ThingId id);
void sweep(Arena& arena);
}  // namespace carom::playing
