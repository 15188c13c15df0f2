#pragma once

#include <carom/carom.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace carom::oracle {

/// What a random scene may have. Sizes of 1:100 and every kind of shape are always allowed.
struct Variety {
  bool gravity = false;
  bool dull = false;      ///< any bounce from 0 to 1
  bool rough = false;     ///< friction and spin
  bool moving = false;    ///< walls move and turn
  bool crowded = false;   ///< things may be born overlapping
  bool open = false;      ///< no edges
  double speed = 1000;    ///< px/s at most
  double mass_ratio = 1;  ///< above 1, masses are drawn apart from radii
};

struct RandomScene {
  WorldDef world;
  std::vector<WallDef> walls;
  std::vector<BallDef> balls;
};

/// Each thing comes from a seed of its own, so a failing scene shrinks by dropping seeds.
RandomScene random_scene(const Variety& variety, std::uint32_t world_seed,
                         const std::vector<std::uint32_t>& wall_seeds,
                         const std::vector<std::uint32_t>& ball_seeds);
World build(const RandomScene& scene);
/// Makes one change of any kind that a rule or a host might make between ticks.
void meddle(World& world, const Variety& variety, std::uint64_t seed);
/// As C++ to paste into a test.
std::string to_source(const RandomScene& scene);

}  // namespace carom::oracle
