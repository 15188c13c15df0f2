// Piles, nets and ropes that are struck hard, or by something far heavier than their balls.

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

/// A settled bed of grains of radius 4, whose mass is about 13.
World bed_of(int count, int columns, double bounce) {
  World world({.size = {9.0 * columns + 8, 800}, .gravity = 1000});
  add_grains(world, {.at = {6, 794}, .radius = 4, .bounce = bounce, .friction = 0.3}, count,
             columns);
  run(world, 1);
  return world;
}

TEST(AShallowBed, IsNotCrushedByABallOfUpToFourHundredTimesAGrainsMass) {
  for (const double radius : {8, 22, 80}) {
    double sum = 0;
    for_seeds(8, [&](std::uint64_t seed) {
      World world = bed_of(180, 44, 0.8);
      Random random(seed);
      world.add_ball({.at = {random.between(150, 250), random.between(700, 720) - radius},
                      .velocity = {0, 1100},
                      .radius = radius,
                      .bounce = 0.8});
      sum += peak(world, 0.2, overlap);
    });
    EXPECT_LE(sum / 8, 0.12) << radius;
  }
}

TEST(AShallowBed, IsNotCrushedByALidOfAThousandTimesAGrainsMass) {
  for_seeds(6, [](std::uint64_t seed) {
    World world = bed_of(100, 21, 0.9);
    world.add_wall({.at = {world.size().x / 2, Random(seed).between(690, 710)},
                    .shape = Box{{world.size().x, 20}},
                    .velocity = {0, 1100},
                    .mount = {.mass = 13'000, .moves = Freedom::y}});
    EXPECT_LE(peak(world, 0.2, overlap), 0.2);
  });
}

TEST(LivelyBalls, OfMassesAHundredToOneDoNotSinkIntoEachOtherAsTheyLand) {
  for_seeds(4, [](std::uint64_t seed) {
    World world({.size = {260, 800}, .gravity = 1000});
    Random random(seed);
    for (const BallId id :
         add_rows(world, {.at = {10, 700}, .radius = 4, .bounce = 0.9}, 300, 11, 23)) {
      world.set_mass(id, random.between(0, 1) < 0.5 ? 1 : 100);
      world.set_velocity(id, heading(random.between(0, 360)) * 20);
    }
    EXPECT_LE(peak(world, 1.6, overlap), 0.17);
  });
}

TEST(ANetOfRods, GainsNoEnergyAsItBouncesOnTheFloor) {
  for (const int side : {10, 12, 14}) {
    for (int height = 100; height < 300; height += 13) {
      World world({.gravity = 900});
      const std::vector<BallId> knots =
          add_rows(world, {.at = {300, 592.0 - height}}, side * side, side, 16);
      for (int i = 0; i < side * side; ++i) {
        if (i % side > 0) world.add_tie({.from = {.ball = knots[i - 1]}, .to = {.ball = knots[i]}});
        if (i >= side) world.add_tie({.from = {.ball = knots[i - side]}, .to = {.ball = knots[i]}});
      }
      const double first = energy(world);
      EXPECT_LE(peak(world, 1, energy), 1.001 * first) << trying(side, height);
    }
  }
}

TEST(AnElasticRope, KeepsItsEnergyAsItWhipsAboutTheFloor) {
  World world({.gravity = 900});
  BallId last;
  for (int i = 0; i < 90; ++i) {
    const BallId bead = world.add_ball({.at = {60 + 6.6 * i, 100.0 + i}, .radius = 3});
    if (i > 0) world.add_tie({.from = {.ball = last}, .to = {.ball = bead}});
    last = bead;
  }
  const double first = energy(world);
  run(world, 5);
  EXPECT_NEAR(energy(world) / first, 1, 0.05);
}

}  // namespace
}  // namespace carom::oracle
