// A wall that has stalled tries again in every tick, so a small fault there grows without end.

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

/// Fifteen rough balls that a slanting wall has driven into a corner, by the end.
World cornered(std::uint64_t seed) {
  World world({.size = {600, 600}});
  scatter(world, {.velocity = {100, 0}, .radius = 15, .bounce = 0.5, .friction = 1}, 15,
          {{30, 30}, {200, 400}}, seed);
  world.add_wall({.at = {320, 300}, .shape = Box{{20, 1200}}, .angle = 20, .velocity = {-100, 0}});
  run(world, 5);
  return world;
}

/// A bar that closes on the floor like scissors.
World in_scissors(const BallDef& ball, int count, double spin, std::uint64_t seed) {
  World world({.size = {600, 600}, .gravity = 900});
  scatter(world, ball, count, {{250, 440}, {570, 570}}, seed);
  world.add_wall({.at = {0, 600}, .shape = Box{{1800, 8}}, .angle = -45, .spin = spin});
  return world;
}

TEST(AWallThatHasStalled, AddsNoSpeedToTheElasticBallsThatItPins) {
  for (const int count : {3, 4, 5, 6}) {
    for (const double friction : {0.2, 1.0}) {
      World world({.gravity = 900});
      add_rows(world, {.at = {12, 590}, .radius = 10, .friction = friction}, count, count, 23);
      world.add_wall({.at = {200, 300}, .shape = Box{{20, 600}}, .velocity = {-200, 0}});
      run(world, 4);
      EXPECT_LE(fastest(world), 2000) << trying(count, friction);
    }
  }
}

TEST(APaddle, ThatPinsAnElasticBallAddsNoMoreThanOneBlow) {
  for (const double gap : {2.0, 7.0, 31.0}) {
    World world;
    world.add_ball({.at = {10 + gap, 300}, .radius = 10});
    world.add_wall(
        {.at = {100, 300}, .shape = Box{{20, 100}}, .velocity = {-200, 0}, .paddle = true});
    run(world, 1);
    const double pinned = fastest(world);
    EXPECT_LE(peak(world, 2, fastest), std::max(pinned, 400.0) + exact) << gap;
  }
}

TEST(AWallThatHasStalled, DoesNotHammerAHeapEverDeeper) {
  for_seeds(4, [](std::uint64_t seed) {
    World world = cornered(seed);
    const double at_first = overlap(world);
    run(world, 5);
    EXPECT_LE(overlap(world), at_first + 0.005);
  });
}

TEST(AWallThatHasStalled, LeavesAHeapStillWhenItIsTakenAway) {
  for_seeds(4, [](std::uint64_t seed) {
    World world = cornered(seed);
    // A loose ball may be spinning fast, and would rightly run off on whatever it next touched.
    for (const BallId id : world.balls()) world.set_spin(id, 0);
    const double before = fastest(world);
    world.remove(world.walls()[0]);
    EXPECT_LE(peak(world, 0.1, fastest), before + 100);  // the speed that the wall had
  });
}

World wedged_dumbbells(std::uint64_t seed) {
  World world({.gravity = 900});
  Random random(seed);
  for (int i = 0; i < 36; ++i) {
    const int row = i / 12;
    add_dumbbell(world, {50.0 + 60 * (i % 12), 480.0 + 20 * row}, random.between(-20, 20));
  }
  world.add_wall({.at = {400, 440}, .shape = Box{{300, 14}}, .spin = 45});
  return world;
}

TEST(ABarThatWedgesDumbbells, StallsWithoutPullingThemApartOrBlowingThemUp) {
  for_seeds(6, [](std::uint64_t seed) {
    World world = wedged_dumbbells(seed);
    const double at_first = energy(world);
    for (int look = 0; look < 60; ++look) {
      run(world, 0.1);
      ASSERT_LE(energy(world), 1.01 * at_first);
      ASSERT_LE(overlap(world), 0.1);
      ASSERT_LE(stretch(world), 0.1);
    }
  });
}

// With this seed a rod takes the wedge, and its balls are not crushed.
TEST(ABarThatWedgesDumbbells, DoesNotDrawARodFartherOutWithEachTry) {
  World world = wedged_dumbbells(66);
  EXPECT_LE(peak(world, 6, stretch), 0.05);
  EXPECT_TRUE(world.limits_met().stall);
}

TEST(AWallThatComesFlatOntoABed, StallsOnABallThatItPinchesAndShootsNoneOut) {
  for_seeds(8, [](std::uint64_t seed) {
    World world({.gravity = 900});
    Random random(seed);
    for (int i = 0; i < 99; ++i) {
      const int row = i / 33;
      world.add_ball({.at = {14.0 + 24 * (i % 33), 587.0 - 24 * row},
                      .radius = random.between(4, 12),
                      .bounce = 0.5,
                      .friction = 0.2});
    }
    run(world, 1);
    world.add_wall({.at = {400, 520}, .shape = Box{{100, 8}}, .angle = 1, .velocity = {0, 50}});
    EXPECT_LE(peak(world, 1.5, fastest), 20 * 50);
    EXPECT_TRUE(world.limits_met().stall);
  });
}

TEST(AHookThatOverdrawsAChainAlongTheFloor, DoesNotStall) {
  World world({.gravity = 900});
  TieEnd last{.wall = world.add_wall({.at = {100, 594}, .shape = Circle{3}})};
  const WallId hook = world.add_wall({.at = {295, 594}, .shape = Circle{3}, .velocity = {60, 0}});
  for (const BallId bead :
       add_rows(world, {.at = {115, 594}, .radius = 6, .bounce = 0.3}, 12, 12, 15))
    world.add_tie({.from = std::exchange(last, {.ball = bead}), .to = {.ball = bead}});
  world.add_tie({.from = last, .to = {.wall = hook}});
  run(world, 2);
  EXPECT_NEAR(world.wall(hook).at.x, 415, exact);
}

TEST(Scissors, StallOnAFewElasticBallsWithoutCrushingThem) {
  for_seeds(12, [](std::uint64_t seed) {
    const BallDef ball{.radius = 12, .friction = seed % 2 == 0 ? 1 : 0.2};
    World world = in_scissors(ball, 2 + static_cast<int>(seed % 3), 40, seed);
    EXPECT_LE(peak(world, 5, overlap), 0.15);
  });
}

TEST(Scissors, ThatAreToldTheirSpinAnewInEachTickStallAsOthersDo) {
  for_seeds(40, [](std::uint64_t seed) {
    World world = in_scissors({.radius = 20, .bounce = 0, .friction = 1}, 3, 0, seed);
    for (int tick = 0; tick < 2 * ticks_per_second; ++tick) {
      world.set_spin(world.walls()[0], tick % 2 == 0 ? 40 : 41);
      world.tick();
    }
    EXPECT_TRUE(world.limits_met().stall);
    EXPECT_LE(overlap(world), 0.1);
  });
}

TEST(Scissors, DoNotBurstAHeapOfSmoothElasticBalls) {
  for_seeds(3, [](std::uint64_t seed) {
    World world = in_scissors({.velocity = {300, 0}, .radius = 17}, 15, 15, seed);
    run(world, 3);  // as a gas they grow hot, until they jam
    ASSERT_TRUE(world.limits_met().stall);
    EXPECT_LE(peak(world, 3, fastest), 8000);
    EXPECT_LE(overlap(world), 0.15);
  });
}

TEST(ACrank, StallsSoonerThanCrushBallsUnderItsPiston) {
  for (const double bounce : {0.3, 1.0}) {
    for (const int count : {3, 12, 30}) {
      SCOPED_TRACE(trying(bounce, count));
      World world({.size = {300, 600}, .gravity = 900});
      scatter(world, {.radius = 20, .bounce = bounce}, count, {{20, 320}, {280, 580}}, 1);
      const WallId crank = world.add_wall({.at = {150, 100}, .shape = Circle{20}, .spin = 120});
      const WallId piston =
          world.add_wall({.at = {150, 280}, .shape = Box{{300, 16}}, .mount = {300, Freedom::y}});
      world.add_tie({{.wall = crank, .at = {0, -150}}, {.wall = piston}});
      EXPECT_LE(peak(world, 2, overlap), 0.1);
      EXPECT_LE(wall_overlap(world), 0.1);
      EXPECT_TRUE(world.limits_met().stall);
      EXPECT_FALSE(world.limits_met().work);
    }
  }
}

TEST(ACrank, ThatTowsAnElasticBallIntoTooNarrowAGapDoesNotPumpIt) {
  World world;
  const BallId ball = world.add_ball({.at = {340, 300}, .radius = 8});
  const WallId wheel = world.add_wall({.at = {300, 300}, .shape = Circle{20}, .spin = 90});
  world.add_wall({.at = {300, 345}, .shape = Circle{10}});
  world.add_tie({{.wall = wheel, .at = {20, 0}}, {.ball = ball}});
  EXPECT_LE(peak(world, 2, fastest), 5000);
}

TEST(TwoBallsThatSpanARing, AreNotShotOutAsItTurnsThemIntoLine) {
  for (const double small : {60, 80}) {
    for (const double angle : {90, 135, 270}) {
      for (const double tight : {0.0, 1e-6, 1e-4, 0.1}) {
        SCOPED_TRACE(trying(small, angle, tight));
        World world({.gravity = 900, .edges = no_edges});
        const Ring ring{.radius = 200, .thickness = 4, .gaps = {20}};
        world.add_wall({.shape = ring, .angle = angle, .spin = 90});
        // The small one is seated in the gap, and the other is as near to opposite as it can be.
        const Vec2 tip = 200 * heading(10);
        const double seat = tip.x - std::sqrt((small + 2) * (small + 2) - tip.y * tip.y);
        const double large = (seat - small + 198) / 2 + tight;
        const double out = 198 - large;
        const double cosine =
            (out * out + seat * seat - (large + small) * (large + small)) / (2 * out * seat);
        const double apart = degrees(std::acos(std::max(-1.0, cosine)));
        world.add_ball({.at = seat * heading(angle), .radius = small, .bounce = 0.9});
        world.add_ball({.at = out * heading(angle + apart), .radius = large, .bounce = 0.9});
        EXPECT_LE(peak(world, 0.5, fastest), 1000);
        EXPECT_LE(overlap(world), 0.01);
      }
    }
  }
}

TEST(APress, DoesNotHammerAFewBallsIntoTheCornerOfADrum) {
  for_seeds(24, [](std::uint64_t seed) {
    World world({.size = {1000, 1000}});
    world.add_wall({{500, 500}, polygon(4, 380), -10, 12});
    world.add_wall({.at = {500, 530}, .shape = Box{{800, 14}}, .velocity = {0, 250}});
    for (int count = 1; count <= 5; ++count) {
      const BallDef ball{.velocity = {300, 0},
                         .radius = 4.0 + 2 * count,
                         .mass = 5,
                         .bounce = 0.7,
                         .friction = 0.2};
      scatter(world, ball, count, {{400, 560}, {600, 700}}, 5 * seed + count);
    }
    EXPECT_LE(peak(world, 4, overlap), 0.07);
  });
}

TEST(APress, DoesNotWorkTheBallInTheCornerOfAPileIntoItsOnlyNeighbour) {
  for (const int side : {11, 13, 15}) {
    const double pitch = 14.01 / std::sqrt(2);
    const double span = 14.01 + (side - 1) * pitch;
    World world({.size = {span + 25, span}});
    world.add_wall({.at = {10, span / 2}, .shape = Box{{20, 400}}, .velocity = {100, 0}});
    for (int i = 0; i < side * side; i += 2) {
      const int row = i / side;
      world.add_ball(
          {.at = {32 + i % side * pitch, 7.005 + row * pitch}, .radius = 7, .bounce = 0.5});
    }
    run(world, 0.5);
    const double stalled = overlap(world);
    EXPECT_LE(peak(world, 2, overlap), stalled + 0.01) << side;
  }
}

TEST(AWallThatHasStalled, DoesNotCreepIntoTheBallThatItHasPinched) {
  for (const double spin : {45, 90, -180}) {
    for (const double gravity : {500, 2000}) {
      World world({.gravity = gravity, .edges = no_edges});
      world.add_wall({.shape = polygon(4, 150), .angle = 20, .spin = spin});
      world.add_wall({.shape = Box{{12, 330}}, .velocity = {-30, 0}});
      world.add_ball({.at = {-40, 0}, .radius = 8, .bounce = 0.5});
      EXPECT_LE(peak(world, 20, wall_overlap), 0.06) << spin << ' ' << gravity;
    }
  }
}

TEST(AWallThatHasStalled, BearsWhatLiesOnItsBackAsAStillOneWould) {
  for (const bool lid : {false, true}) {
    SCOPED_TRACE(trying("a lid", lid));
    World world({.size = {200, 600}, .gravity = 900});
    world.add_wall({.at = {100, 560}, .shape = Box{{200, 10}}, .velocity = {0, 200}});
    world.add_ball({.at = {100, 590}, .radius = 10, .bounce = 0.5});
    add_rows(world, {.at = {12, 540}, .radius = 10, .bounce = 0.5}, lid ? 18 : 100, 9, 21.7);
    if (lid)
      world.add_wall({.at = {100, 490}, .shape = Box{{199, 10}}, .mount = {100'000, Freedom::y}});
    run(world, 10);
    EXPECT_TRUE(world.limits_met().stall);
    EXPECT_LE(peak(world, 1, fastest), 0.05);
    EXPECT_LE(std::max(overlap(world), wall_overlap(world)), 0.005);
  }
}

TEST(APile, ThatAPressHasCrushedLiesStillOnceThePressIsStopped) {
  for_seeds(3, [](std::uint64_t seed) {
    World world({.size = {200, 260}});
    const WallId press =
        world.add_wall({.at = {10, 130}, .shape = Box{{20, 260}}, .velocity = {600, 0}});
    scatter(world, {.radius = 8, .bounce = 0.5}, 100, {{30, 10}, {190, 250}}, seed);
    run(world, 0.5);
    world.set_velocity(press, {});
    const double crushed = overlap(world);
    EXPECT_LE(peak(world, 1, overlap), crushed + 0.02);
  });
}

TEST(APress, GoesOnWhenItsWayIsOpenedThoughItsBallIsTooWideForTheChannel) {
  World world({.size = {2000, 600}});
  for (const double y : {271.5, 328.5}) world.add_wall({.at = {1000, y}, .shape = Box{{2000, 20}}});
  const WallId press =
      world.add_wall({.at = {200, 300}, .shape = Box{{20, 30}}, .velocity = {100, 0}});
  const WallId gate = world.add_wall({.at = {400, 300}, .shape = Box{{20, 60}}});
  world.add_ball({.at = {300, 300}, .radius = 20, .bounce = 0.3});
  run(world, 3);
  ASSERT_NEAR(world.wall(press).at.x, 340, 2);
  world.remove(gate);
  run(world, 3);
  EXPECT_GE(world.wall(press).at.x, 340 + 150);  // it waits at most as long as it had been stalled
}

TEST(APress, StallsAgainstThePivotOrTheRailOfAWallWithAMass) {
  const WallDef gate{
      .at = {400, 400}, .shape = Box{{20, 400}}, .mount = {500, Freedom::y, Travel{}}};
  const WallDef drum{.at = {240, 300}, .shape = Ring{150}, .mount = {2000}};
  for (const WallDef& end : {gate, drum}) {
    for (const int count : {1, 12, 70}) {
      SCOPED_TRACE(trying(end.mount.moves, count));
      World world({.gravity = 900});
      world.add_wall(end);
      const WallId press =
          world.add_wall({.at = {60, 300}, .shape = Box{{20, 600}}, .velocity = {100, 0}});
      add_grains(world, {.at = {150, 380}, .radius = 9, .bounce = 0.3}, count, 10);
      run(world, 5);
      EXPECT_LE(peak(world, 4, wall_overlap), 0.15);
      EXPECT_LE(overlap(world), 0.1);
      EXPECT_LT(world.wall(press).at.x, 370);
      EXPECT_TRUE(world.limits_met().stall);
      EXPECT_FALSE(world.limits_met().work);
    }
  }
}

TEST(APress, StallsAgainstARodToSuchAPivot) {
  World world({.gravity = 900});
  const WallId wheel = world.add_wall({.at = {500, 592}, .shape = Circle{4}, .mount = {500}});
  const WallId press =
      world.add_wall({.at = {200, 300}, .shape = Box{{20, 600}}, .velocity = {100, 0}});
  world.add_tie({{.ball = world.add_ball({.at = {300, 592}, .bounce = 0.3})}, {.wall = wheel}});
  run(world, 2);
  EXPECT_NEAR(world.wall(press).at.x, 300 - 8 - 10, 1);
}

TEST(APress, NeverStallsAgainstAWallWithAMassThatCanGiveWay) {
  for (const double mass : {20.0, 200'000.0}) {
    World world({.size = {220, 1000}, .gravity = 900});
    world.add_wall({.at = {110, 600}, .shape = Box{{240, 20}}, .mount = {mass, Freedom::y}});
    world.add_wall({.at = {110, 950}, .shape = Box{{240, 20}}, .velocity = {0, -80}});
    add_grains(world, {.at = {20, 900}, .bounce = 0.3}, 30, 10);
    run(world, 3);
    expect_no_limit(world);
  }
}

}  // namespace
}  // namespace carom::oracle
