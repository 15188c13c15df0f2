#pragma once

#include <cstdint>
#include <vector>

#include "physics/impacts/courses.hpp"
#include "physics/impacts/event_queue.hpp"

namespace carom::physics {

/// The energy that elastic balls have no room to use between walls. Their hits are dead, or there
/// would be no end to them, so it is given back at the end of the tick.
class Pent {
 public:
  /// Before an elastic ball comes to rest against a wall.
  void note(const Model& model, const Courses& courses, const Event& event,
            const Approach& approach, bool dead, double now);
  /// Once the balls have their places.
  void release(Model& model, const Courses& courses);

 private:
  struct Claim {
    std::uint32_t ball = 0;
    std::uint16_t exchanges = 0;  // of its flight, whose next voids this
    Vec2 normal{}, at{};
    double energy = 0;  // px²/s² that it is to keep, there
  };

  std::vector<Claim> claims_;
};

}  // namespace carom::physics
