// States with no exact answer, or one that takes endless impacts. Each must end with nothing lost.

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

TEST(Collapse, OfADullRowAgainstAnEdgeEndsWithoutOverlap) {
  for (const double bounce : {0.02, 0.3, 0.8}) {
    SCOPED_TRACE(trying(bounce));
    World world;
    add_rows(world, {.at = {9, 300}, .bounce = bounce}, 20, 20, 17);
    world.add_ball({.at = {500, 300}, .velocity = {-3000, 0}, .mass = 5000, .bounce = bounce});
    const double before = energy(world);
    EXPECT_LE(peak(world, 2, overlap), 0.05);
    EXPECT_LE(past_edge(world), 0.25);
    EXPECT_LT(energy(world), before);
  }
}

TEST(Collapse, OfACoolingGasKeepsItsMomentum) {
  const Edge open{.open = true};
  World world({.edges = {open, open, open, open}});
  for (const BallId id : add_rows(world, {.at = {200, 500}, .bounce = 0.05}, 225, 15, 25)) {
    world.set_velocity(id, 3 * (Vec2{381, 322} - world.ball(id).at));
  }
  const Vec2 before = momentum(world);
  EXPECT_LE(peak(world, 2, overlap), 0.05);
  EXPECT_TRUE(near(momentum(world), before, 1e-3 * length(before)));
}

TEST(Skimming, AnElasticBallKeepsItsEnergyInABowl) {
  const std::vector<Shape> bowls{Ring{250}, bowl(250, 16)};
  for (const Shape& shape : bowls) {
    for (const double gap : {0.0, 1e-9, 1e-4, 0.1}) {
      SCOPED_TRACE(trying(shape.index(), gap));
      World world({.size = {600, 600}, .gravity = 1000});
      world.add_wall({.at = {300, 300}, .shape = shape});
      world.add_ball({.at = Vec2{300, 300} + (240 - gap) * heading(165)});
      const double before = energy(world);
      EXPECT_LE(peak(world, 20, from_centre), 240.1);
      EXPECT_NEAR(energy(world) / before, 1, 0.02);
    }
  }
}

TEST(Skimming, ABallCirclesInsideARingAtItsSpeed) {
  for (const double bounce : {1.0, 0.0}) {
    for (const double speed : {80.0, 1500.0, 40'000.0}) {
      SCOPED_TRACE(trying(bounce, speed));
      World world;
      world.add_wall({.at = {400, 300}, .shape = Ring{210}});
      world.add_ball({.at = {600, 300}, .velocity = {0, speed}, .bounce = bounce});
      const double before = energy(world);
      EXPECT_LE(peak(world, 20, from_centre), 200.1);
      EXPECT_NEAR(energy(world) / before, 1, 0.02);
    }
  }
}

TEST(NoRoom, AnElasticBallRunsAlongAChannelOfItsOwnWidth) {
  for (const double slack : {0.0, 1e-9, 1e-3, 0.1}) {
    SCOPED_TRACE(trying(slack));
    World world({.size = {900, 40 + slack}});
    const BallId id = world.add_ball({.at = {100, 20}, .velocity = {150, 400}, .radius = 20});
    const double before = energy(world);
    EXPECT_LE(peak(world, 2, past_edge), 0.1);
    EXPECT_NEAR(world.ball(id).at.x, 400, 0.1);
    EXPECT_LE(energy(world), before * (1 + 1e-9));
  }
}

TEST(NoRoom, AnElasticBallKeepsItsSpeedUntilItIsFreed) {
  for (const double slack : {0.0, 1e-6}) {
    SCOPED_TRACE(trying(slack));
    World world;
    const WallId lid = world.add_wall({{400, 550 - slack}, Box{{800, 20}}});
    const BallId id = world.add_ball({.at = {100, 580}, .velocity = {150, 400}, .radius = 20});
    run(world, 1);
    world.remove(lid);
    run(world, 0.5);
    EXPECT_TRUE(near(world.ball(id).velocity, {150, -400}));
  }
}

TEST(NoRoom, AnElasticBallKeepsItsSpeedAmongPegsThatPinchItFromAnySides) {
  for_seeds(20, [](std::uint64_t seed) {
    Random random(seed);
    World world({.gravity = seed % 2 == 0 ? 0.0 : 900.0});
    const int pegs = 3 + static_cast<int>(seed % 4);
    for (int i = 0; i < pegs; ++i) {
      const Vec2 way = heading(360.0 * (i + random.between(0, 0.3)) / pegs);
      world.add_wall({Vec2{400, 300} + way * (seed % 3 == 0 ? 60 : 55), Circle{30}});
    }
    world.add_ball({.at = {400, 300}, .velocity = {600, 0}, .radius = 30});
    const double before = energy(world);
    run(world, 1);
    EXPECT_NEAR(energy(world) / before, 1, 0.001);
    expect_no_limit(world);
  });
}

TEST(NoRoom, AnElasticBallGetsNothingBackThatAnotherBallOrADullWallHasTaken) {
  World channel({.size = {300, 40}});
  channel.add_ball({.at = {50, 20}, .velocity = {300, 400}, .radius = 20});
  channel.add_ball({.at = {150, 20}, .radius = 20});
  EXPECT_LE(worst_rise(channel, 3, energy), exact * energy(channel));

  World dull;
  dull.add_wall({.at = {400, 550}, .shape = Box{{800, 20}}, .bounce = 0.5});
  dull.add_ball({.at = {100, 580}, .velocity = {0, 400}, .radius = 20});
  run(dull, 0.5);
  EXPECT_LE(fastest(dull), 20);
}

TEST(NoRoom, AnElasticBallThatRattlesAmongManyPiecesOfWallMeetsNoLimit) {
  World world;
  for (int i = 0; i < 40; ++i) {
    for (const double side : {-1.0, 1.0})
      world.add_wall({{380.0 + i, 300 + side * 25.001}, Box{{1, 10}}});
  }
  const BallId id = world.add_ball({.at = {400, 300}, .velocity = {0, 9000}, .radius = 20});
  run(world, 0.5);
  EXPECT_NEAR(length(world.ball(id).velocity), 9000, 1);
  expect_no_limit(world);
}

TEST(NoRoom, AnElasticBallStaysInARingOfItsOwnSize) {
  for (const double slack : {0.0, 1e-6, 0.05}) {
    SCOPED_TRACE(trying(slack));
    World world({.gravity = 1000});
    world.add_wall({.at = {400, 300}, .shape = Ring{52 + slack}});
    world.add_ball({.at = {400, 300}, .velocity = {700, -200}, .radius = 50});
    EXPECT_LE(peak(world, 2, from_centre), 0.25);
    EXPECT_LE(fastest(world), 730);
  }
}

TEST(NoRoom, AnElasticRowFromEdgeToEdgeStaysPut) {
  World world({.size = {160, 100}});
  world.set_velocity(add_rows(world, {.at = {8, 50}}, 10, 10, 16)[3], {900, 0});
  const double before = energy(world);
  EXPECT_LE(peak(world, 2, overlap), 0.02);
  EXPECT_LE(past_edge(world), 0.1);
  EXPECT_LE(energy(world), before * (1 + 1e-9));
}

World wedge(double half_angle, double gravity) {
  World world({.size = {800, 1200}, .gravity = gravity});
  const Vec2 arm = 1000 * heading(-90 + half_angle);
  world.add_wall({.at = {400, 1100}, .shape = line({{-arm.x, arm.y}, {0, 0}, arm}, 2)});
  return world;
}

TEST(AWedge, HoldsADullBallWhereItsSidesAreADiameterApart) {
  for (const double half_angle : {20.0, 3.0, 0.5}) {
    for (const double speed : {0.0, 30'000.0}) {
      SCOPED_TRACE(trying(half_angle, speed));
      World world = wedge(half_angle, 1000);
      const BallId id =
          world.add_ball({.at = {400.5, 200}, .velocity = {0, speed}, .radius = 4, .bounce = 0});
      EXPECT_LE(peak(world, 4, wall_overlap), 0.05);
      const double width_there = (1100 - world.ball(id).at.y) * std::sin(radians(half_angle));
      EXPECT_NEAR(width_there, 5, 0.1);
      EXPECT_LE(fastest(world), 0.5);
    }
  }
}

TEST(AWedge, SendsAnElasticBallBackOutAtItsSpeed) {
  for (const double half_angle : {10.0, 2.0, 0.5}) {
    for (const double speed : {600.0, 60'000.0}) {
      SCOPED_TRACE(trying(half_angle, speed));
      World world = wedge(half_angle, 0);
      const BallId id = world.add_ball({.at = {401, 150}, .velocity = {0, speed}, .radius = 4});
      bool came_back = false;
      for (const Hit& hit : record(world, 3000 / speed)) {
        came_back |= hit.wall == world.edge(Side::top);
        ASSERT_LT(hit.at.y, 1100);
      }
      EXPECT_TRUE(came_back);
      EXPECT_NEAR(length(world.ball(id).velocity) / speed, 1, 1e-9);
    }
  }
}

TEST(AWedge, HoldsAHeapThatPressesIntoIt) {
  World world = wedge(8, 1000);
  add_rows(world, {.at = {370, 700}, .radius = 6, .bounce = 0.3}, 100, 5, 14);
  run(world, 10);
  EXPECT_LE(wall_overlap(world), 0.05);
  EXPECT_LE(overlap(world), 0.05);
  EXPECT_LE(rms_speed(world), 1);
  for (const Ball& ball : balls_of(world)) ASSERT_LT(ball.at.y, 1060);
}

TEST(Birth, OnOneSpotPartsBallsWithoutSpeed) {
  for (const int count : {2, 3, 17, 200}) {
    for (const double bounce : {1.0, 0.2}) {
      SCOPED_TRACE(trying(count, bounce));
      World world;
      add_rows(world, {.at = {400, 300}, .radius = 7, .bounce = bounce}, count, 1, 0);
      EXPECT_LE(peak(world, 2, fastest), 1);
      EXPECT_LE(overlap(world), 0.02);
      // They need the area of a disc of radius 7 sqrt(count).
      EXPECT_LE(from_centre(world), count == 2 ? 8 : 10 * std::sqrt(count));
    }
  }
}

TEST(Birth, OfAThousandByAnEdgeOrAWallFindsRoomAtOnce) {
  for (const Vec2 spot : {Vec2{0, 0}, Vec2{400, 440}, Vec2{795, 200}}) {
    for (const double scatter : {0.0, 1.0}) {
      SCOPED_TRACE(trying(spot.x, scatter));
      World world;
      world.add_wall({.at = {400, 470}, .shape = Box{{900, 2}}});
      world.add_ball({.at = {400, 550}});
      for (int i = 0; i < 1000; ++i)
        world.add_ball(
            {.at = spot + heading(47 * i) * (scatter * (i % 20)), .radius = 3.0 + i % 3});
      run(world, 0.25);
      expect_no_limit(world);
      EXPECT_LE(overlap(world), 0.1);
      EXPECT_LE(wall_overlap(world) + past_edge(world), 0.1);
      EXPECT_EQ(world.balls_near({400, 1e4}, 1e4 - 470).size(), 1U);  // beyond the wall
    }
  }
}

TEST(Birth, OfAScatteredCrowdOwesNothingToFarBalls) {
  for_seeds(20, [](std::uint64_t seed) {
    const auto first_place = [seed](int before, int after) {
      World world({.size = {4000, 600}});
      Random random(seed);
      const double scatter = random.between(5, 15);
      add_rows(world, {.at = {2000, 500}}, before, 50, 30);
      for (int i = 0; i < 100; ++i) {
        const Vec2 off{random.between(-scatter, scatter), random.between(-scatter, scatter)};
        world.add_ball({.at = Vec2{300, 300} + off, .radius = 3});
      }
      add_rows(world, {.at = {2000, 100}}, after, 50, 30);
      run(world, 0.05);
      return balls_of(world)[before].at;
    };
    for (const int before : {1, 37, 246})
      EXPECT_TRUE(near(first_place(before, 37), first_place(0, 0), 0));
  });
}

TEST(Birth, OfTwoCrowdsKeepsEachAtItsSpotAndOnItsSideOfAWall) {
  for (const double apart : {20.0, 500.0}) {
    World world;
    world.add_wall({.at = {400, 300}, .shape = Box{{2, 600}}});
    const auto left = add_rows(world, {.at = {400 - apart / 2, 300}, .radius = 4}, 300, 1, 0);
    const auto right = add_rows(world, {.at = {400 + apart / 2, 300}, .radius = 4}, 200, 1, 0);
    run(world, 0.25);
    for (const BallId id : left) ASSERT_LT(world.ball(id).at.x, apart < 100 ? 400 : 250);
    for (const BallId id : right) ASSERT_GT(world.ball(id).at.x, apart < 100 ? 400 : 550);
    EXPECT_LE(overlap(world), 0.1);
  }
}

TEST(Birth, OnOneSpotLeavesMovingBallsTheirEnergy) {
  World world;
  for (int i = 0; i < 40; ++i)
    world.add_ball({.at = {400, 300}, .velocity = 200 * heading(47 * i)});
  const double before = energy(world);
  run(world, 3);
  EXPECT_LE(overlap(world), 1e-3);
  EXPECT_NEAR(energy(world) / before, 1, 0.02);
}

TEST(Birth, InsideALargerBallACornerOrAWallEndsOutside) {
  Outline filled = polygon(5, 90);
  filled.filled = true;
  World world;
  world.add_ball({.at = {150, 150}, .radius = 100});
  world.add_wall({.at = {450, 150}, .shape = Box{{200, 120}}});
  world.add_wall({.at = {150, 450}, .shape = Circle{80}});
  world.add_wall({.at = {400, 450}, .shape = filled});
  world.add_wall({.at = {650, 450}, .shape = line({{-60, 0}, {60, 0}})});
  world.add_ball({.at = {150, 150}, .radius = 1});
  for (const WallId wall : world.walls()) world.add_ball({.at = world.wall(wall).at});
  add_rows(world, {.at = {800, 0}}, 12, 1, 0);
  world.add_ball({.at = {-500, 300}});
  EXPECT_LE(peak(world, 2, fastest), 1);
  EXPECT_LE(overlap(world), 0.02);
  EXPECT_LE(wall_overlap(world), 0.02);
  EXPECT_LE(past_edge(world), 0.1);
}

TEST(Birth, InsideAPlankThatALineCrossesEndsOutside) {
  for_seeds(200, [](std::uint64_t seed) {
    Random random(seed);
    World world;
    world.add_wall({.at = {400, 300}, .shape = Box{{180, 10}}});
    world.add_wall({.at = {400, 300}, .shape = line({{-80, 40}, {80, -40}}, 4)});
    world.add_ball({.at = {random.between(370, 430), random.between(295, 305)},
                    .radius = random.between(2, 5)});
    world.tick();
    EXPECT_LE(wall_overlap(world), 0.02);
  });
}

TEST(Birth, OfACrowdInASmallCagePushesNoneThroughIt) {
  World world;
  world.add_wall({.at = {400, 300}, .shape = Ring{70, 1}});
  add_rows(world, {.at = {430, 330}}, 45, 1, 0);
  EXPECT_LE(peak(world, 3, from_centre), 62);
  EXPECT_LE(overlap(world), 0.02);
}

/// Asks for `step` px more of radius on every tick.
void grow(World& world, BallId id, double step, double seconds) {
  peak(world, seconds, [&](const World&) {
    world.set_radius(id, world.ball(id).radius + step);
    return 0;
  });
}

TEST(Growth, EndsWhenTheBallFillsItsContainer) {
  const std::vector<std::pair<Shape, double>> cages_and_room{
      {Ring{122}, 120}, {polygon(3, 244), 120}, {polygon(6, 200), 171.2}, {Ring{900}, 300}};
  for (const auto& [cage, room] : cages_and_room) {
    for (const double step : {1.0, 60.0}) {
      for (const double gravity : {0.0, 1000.0}) {
        SCOPED_TRACE(trying(cage.index(), room, step, gravity));
        World world({.gravity = gravity});
        world.add_wall({.at = {400, 300}, .shape = cage});
        const BallId id = world.add_ball({.at = {420, 280}, .velocity = {300, 110}});
        grow(world, id, step, 4);
        EXPECT_NEAR(world.ball(id).radius, room, 0.5);
        EXPECT_LE(wall_overlap(world), 0.005);
        EXPECT_LE(past_edge(world), 0.5);
        // Its own speed, and what a fall of the whole height could add.
        EXPECT_LE(fastest(world), std::sqrt(320 * 320 + 2 * gravity * 600));
      }
    }
  }
}

TEST(Growth, AmongOthersStopsBeforeItCrushesThem) {
  World world({.size = {200, 200}});
  add_rows(world, {.at = {12, 188}, .radius = 10}, 24, 8, 22);
  const BallId id = world.add_ball({.at = {100, 60}});
  grow(world, id, 1, 3);
  run(world, 1);
  EXPECT_GT(world.ball(id).radius, 60);
  EXPECT_LE(overlap(world), 0.05);
  EXPECT_LE(past_edge(world), 0.5);
  EXPECT_LE(fastest(world), 1);
}

TEST(Overfull, ABoxKeepsEveryBallAndRecoversWhenGivenRoom) {
  for (const double bounce : {1.0, 0.3}) {
    for (const double gravity : {0.0, 1000.0}) {
      SCOPED_TRACE(trying(bounce, gravity));
      World world({.size = {100, 100}, .gravity = gravity});
      const BallDef ball{.at = {10, 90}, .velocity = {60, -80}, .radius = 10, .bounce = bounce};
      add_rows(world, ball, 64, 8, 11);  // twice the area of the box
      EXPECT_LE(peak(world, 2, past_edge), 0.5);
      EXPECT_LE(rms_speed(world), std::sqrt(100 * 100 + 2 * gravity * 80));
      world.set_size({500, 500});
      run(world, 3);
      EXPECT_LE(overlap(world), 0.02);
    }
  }
}

TEST(Overfull, BallsUnderGravityStopAndDoNotSinkIntoEachOther) {
  for (const Shape& shape : {Shape{Ring{90}}, Shape{polygon(3, 140, 4)}}) {
    for (const int count : {130, 200}) {
      SCOPED_TRACE(trying(shape.index(), count));
      World world({.gravity = 900});
      world.add_wall({{400, 300}, shape});
      add_rows(world, {.at = {400, 300}, .bounce = 0.3}, count, 1, 0);
      run(world, 1.5);
      const Vec2 centre = centre_of_mass(world);
      EXPECT_LE(peak(world, 1.5, rms_speed), 5);
      EXPECT_TRUE(near(centre_of_mass(world), centre, 0.5));
    }
  }
}

TEST(Overfull, ACageKeepsEveryBall) {
  World world({.gravity = 1000});
  world.add_wall({.at = {400, 300}, .shape = polygon(5, 60, 1), .spin = 45});
  add_rows(world, {.at = {400, 300}, .radius = 10, .bounce = 0.5}, 50, 1, 0);
  EXPECT_LE(peak(world, 3, from_centre), 50);
  EXPECT_LE(rms_speed(world), 500);
}

TEST(AShrinkingWorld, BringsEveryBallInWithoutAddedSpeed) {
  for (const int steps : {1, 100}) {
    for (const double speed : {0.0, 150.0}) {
      SCOPED_TRACE(trying(steps, speed));
      World world;
      add_rows(world, {.at = {40, 560}, .velocity = speed * heading(20)}, 120, 12, 55);
      for (int step = 1; step <= steps; ++step) {
        world.set_size(Vec2{800, 600} * (1 - 0.6 * step / steps));
        world.tick();
      }
      EXPECT_LE(peak(world, 2, past_edge), 0.5);
      EXPECT_LE(overlap(world), 0.02);
      EXPECT_NEAR(rms_speed(world), speed, 1 + 0.02 * speed);
    }
  }
}

TEST(AShrinkingWorld, SmallerThanItsBallKeepsTheBall) {
  World world({.gravity = 1000});
  const BallId id = world.add_ball({.at = {700, 500}, .velocity = {90, 0}, .radius = 40});
  world.set_size({50, 30});
  run(world, 1);
  EXPECT_TRUE(near(world.ball(id).at, {25, 15}, 30));
  world.set_size({300, 300});
  run(world, 1);
  EXPECT_LE(past_edge(world), 0.1);
}

TEST(AShrinkingRing, GathersItsBalls) {
  World world({.gravity = 600});
  const WallId ring = world.add_wall({.at = {400, 300}, .shape = Ring{280}});
  add_rows(world, {.at = {340, 340}, .velocity = {250, 40}}, 20, 5, 25);
  for (int radius = 280; radius >= 60; --radius) {
    world.set_shape(ring, Ring{1.0 * radius});
    world.tick();
    ASSERT_LE(from_centre(world), radius);
  }
}

TEST(Limits, HoldABallThatEveryBounceSpeedsUp) {
  World world;
  world.add_wall({.at = {400, 300}, .shape = polygon(3, 250), .spin = max_spin});
  const BallId id = world.add_ball({.at = {400, 300}});
  world.set_velocity(id, {3 * max_speed, 4 * max_speed});
  EXPECT_TRUE(near(world.ball(id).velocity, {0.6 * max_speed, 0.8 * max_speed}, 1e-3));
  EXPECT_LE(peak(world, 0.1, fastest), max_speed * (1 + 1e-9));
  EXPECT_LE(from_centre(world), 250);
  EXPECT_TRUE(world.limits_met().speed);
}

}  // namespace
}  // namespace carom::oracle
