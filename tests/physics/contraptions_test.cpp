// Random containers with moving parts, run for long enough that a slow fault can build up.

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

constexpr double container_radius = 150;

double any_of(Random& random, const std::vector<double>& values) {
  return values.at(static_cast<std::size_t>(random.between(0, static_cast<double>(values.size()))));
}

/// A spinner, a press, a disc on its way, a hinge, a slider or a bar.
WallDef any_part(Random& random) {
  WallDef part{.at = heading(random.between(0, 360)) * random.between(50, 130),
               .shape = Box{{any_of(random, {60, 150, 330}), 12}},
               .angle = random.between(0, 180)};
  const double speed = any_of(random, {30, 100, 300});
  const double mass = any_of(random, {50, 500, 5000});
  const double kind = any_of(random, {0, 1, 2, 3, 4, 5});
  if (kind == 0) part.spin = any_of(random, {30, -90, 240});
  if (kind == 1 || kind == 2) part.velocity = heading(part.angle + 90) * speed;
  if (kind == 2) part.shape = Circle{random.between(10, 30)};
  if (kind == 3) part.mount = {mass};
  if (kind == 4) part.mount = {mass, Freedom::y};
  return part;
}

World any_contraption(std::uint64_t seed) {
  Random random(seed);
  World world({.gravity = any_of(random, {0, 900, 2000}), .edges = no_edges});
  const int sides = static_cast<int>(any_of(random, {0, 4, 6}));
  world.add_wall({.shape = sides == 0 ? Shape{Ring{container_radius}}
                                      : Shape{polygon(sides, container_radius)},
                  .spin = any_of(random, {0, 45, -180})});
  for (double parts = any_of(random, {1, 2}); parts > 0; --parts) world.add_wall(any_part(random));
  const BallDef ball{.velocity = {100, 0},
                     .radius = any_of(random, {5, 8}),
                     .bounce = any_of(random, {0, 0.5, 0.8}),
                     .friction = any_of(random, {0, 0.2, 1, 2})};
  scatter(world, ball, static_cast<int>(any_of(random, {1, 3, 10, 30})), {{-65, -65}, {65, 65}},
          seed);
  return world;
}

void expect_sound(std::uint64_t seed) {
  World world = any_contraption(seed);
  const auto deepest = [](const World& now) { return std::max(overlap(now), wall_overlap(now)); };
  EXPECT_LE(peak(world, 10, deepest), 0.25);
  ASSERT_TRUE(all_finite(world));
  for (const Ball& ball : balls_of(world)) EXPECT_LE(length(ball.at), container_radius);
  EXPECT_FALSE(world.limits_met().work);
}

TEST(AnyContraption, CrushesNoBallAndLetsNoneOut) { for_seeds(40, expect_sound); }

TEST(AnyContraption, ThatHasStalledInNoGravityStaysWithinTheLimitOfWork) { expect_sound(177); }

TEST(AnyContraption, DISABLED_DoesSoInThousandsOfScenes) { for_seeds(2000, expect_sound); }

}  // namespace
}  // namespace carom::oracle
