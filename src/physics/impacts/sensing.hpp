#pragma once

// Meetings that are reported but change no motion: overlaps and escapes.

#include "physics/impacts/courses.hpp"
#include "physics/impacts/event_queue.hpp"

namespace carom::physics {

/// Each of these reports what is under way at `now`, and queues what will begin.
void sense_pair(Model& model, const Courses& courses, EventQueue& queue, std::uint32_t one,
                std::uint32_t other, double now);
/// Returns whether it overlaps the wall already.
bool sense_wall(Model& model, const Courses& courses, EventQueue& queue, std::uint32_t ball,
                std::uint32_t slot, double now, double horizon);
/// Whether a wall is a ring whose line may cross the `room` in which a ball's centre stays.
bool may_escape(const Wall& wall, const Disc& room);
/// Only of such a ring.
void sense_escape(const Model& model, const Courses& courses, EventQueue& queue, std::uint32_t ball,
                  std::uint32_t slot, double now, double horizon);

/// As a tick begins: reports each ball that a step of a ring has left outside it.
void sense_stepped_rings(Model& model);

/// Reports an event that one of those has queued.
void report(Model& model, const Courses& courses, const Event& event, bool begins = true);
/// Gives the hit of such an event its place, normal and speed.
void describe(Hit& hit, const Model& model, const Courses& courses, const Event& event);

}  // namespace carom::physics
