#pragma once

#include <cstdint>
#include <vector>

#include "physics/impacts/flights.hpp"

namespace carom::physics {

/// A dead blow as it spreads through a pile in one instant: the balls that it has reached, and
/// their contacts. Played as impacts, the same exchange takes many times the work.
struct Blow {
  struct Body {
    Vec2 at{}, velocity{};
    double mass = 0;
    std::uint32_t ball = none;
    bool struck = false;  // its contacts are among the links
  };
  struct Link {
    std::uint32_t a = 0, b = 0;  // bodies
    Vec2 normal{};               // towards `a`
    double allowed = 0;          // px/s of closing that its gap has room for
    double tolerated = 0;        // px/s beyond that, which the next tick's solver can take
    double push = 0;             // px/s by which it has slowed their closing
    double share_a = -1;         // of that change; negative until it pushes
    std::uint32_t wall = none;
  };

  /// Every wall, and every ball that is firm, is this body.
  static constexpr std::uint32_t ground = 0;

  std::vector<Body> bodies;
  std::vector<Link> links;
  std::vector<std::uint32_t> body_of;  // by ball
  Brace brace;                         // the last wall that it has reached
};

}  // namespace carom::physics
