#pragma once

// Which of an instant's impacts are solved together, and in what order.

#include "physics/impacts/courses.hpp"
#include "physics/impacts/event_queue.hpp"

namespace carom::physics {

/// The same event, with the older of two balls as its first.
inline Event older_first(const Balls& balls, Event event) {
  if (event.kind != Event::Kind::balls) return event;
  const auto [a, b] = balls.by_age(event.a, event.b);
  const std::uint32_t swap =
      (event.stamp ^ event.detail) & -static_cast<std::uint32_t>(a != event.a);
  return {event.time, a, b, event.stamp ^ swap, event.detail ^ swap, event.kind, event.next};
}

/// Sorts impacts by group and age, drops repeats, and names each one's group in its `next`. Those
/// of a group share a ball, or an island that may carry a blow from one to another. `parent` is
/// working memory.
void group_impacts(const Model& model, const Islands& islands, const Courses& courses,
                   std::vector<Event>& events, std::vector<std::uint32_t>& parent);

}  // namespace carom::physics
