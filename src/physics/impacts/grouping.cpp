#include "physics/impacts/grouping.hpp"

#include <tuple>

#include "physics/order.hpp"
#include "physics/sets.hpp"

namespace carom::physics {

void group_impacts(const Model& model, const Islands& islands, const Courses& courses,
                   std::vector<Event>& events, std::vector<std::uint32_t>& parent) {
  // The nodes are the balls by row, then the walls by slot. An island's first body stands for it.
  const Balls& balls = model.balls;
  const auto of_island = [&](std::uint32_t body) {
    const Part& part = islands.parts[islands.all[islands.island_of(body)].first];
    const Body& first = islands.system.bodies[part.bodies.first];
    return first.ball != none ? first.ball : balls.size() + first.wall;
  };
  const auto of_ball = [&](std::uint32_t ball) {
    const bool joined = courses.body(ball) != 0 && courses.is_joined(ball, events.front().time);
    return joined ? of_island(courses.body(ball)) : ball;
  };
  const auto nodes = [&](const Event& event) {
    if (event.kind == Event::Kind::balls) return std::pair{of_ball(event.a), of_ball(event.b)};
    const Wall& wall = model.walls[event.b];
    const std::uint32_t b = wall.movable() ? of_island(wall.body) : balls.size() + event.b;
    if (event.kind == Event::Kind::stop) return std::pair{b, b};
    return std::pair{of_ball(event.a), wall.movable() ? b : of_ball(event.a)};
  };
  const auto rank = [&](std::uint32_t node) {
    const bool wall = node >= balls.size();
    return std::pair{wall,
                     wall ? model.walls.slots().serial(node - balls.size()) : balls.age[node]};
  };
  parent.resize(balls.size() + model.walls.slots().capacity());
  for (const Event& event : events) {
    const auto [a, b] = nodes(event);
    parent[a] = a;
    parent[b] = b;
  }
  for (const Event& event : events) {
    const std::uint32_t a = root_of(parent, nodes(event).first);
    const std::uint32_t b = root_of(parent, nodes(event).second);
    (rank(a) < rank(b) ? parent[b] : parent[a]) = rank(a) < rank(b) ? a : b;
  }
  for (Event& event : events) event.next = root_of(parent, nodes(event).first);
  const auto key = [&](const Event& event) {
    const bool pair = event.kind == Event::Kind::balls;
    const std::uint32_t b = pair ? event.b : balls.size() + event.b;
    return std::tuple{rank(event.next), rank(event.kind == Event::Kind::stop ? b : event.a),
                      rank(b), pair ? 0 : event.detail};
  };
  put_in_order(events, [&](const Event& x, const Event& y) {
    return std::pair{key(x), x.time} < std::pair{key(y), y.time};
  });
  events.erase(std::unique(events.begin(), events.end(),
                           [&](const Event& x, const Event& y) { return key(x) == key(y); }),
               events.end());
}

}  // namespace carom::physics
