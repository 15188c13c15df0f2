// Walls that move and turn, and paddles.

#include <algorithm>
#include <array>

#include "base/random.hpp"
#include "checks.hpp"
#include "oracle/reference.hpp"

namespace carom::oracle {
namespace {

void expect_reference_impact(const BallDef& ball, const WallDef& wall, double gravity) {
  const std::optional<Impact> wanted = first_impact(ball, wall, gravity, 2);
  ASSERT_TRUE(wanted);
  World world({.size = {4000, 4000}, .gravity = gravity});
  world.add_wall(wall);
  const BallId id = world.add_ball(ball);
  const double seconds = std::ceil(wanted->time * ticks_per_second) * tick_seconds;
  const std::vector<Hit> hits = record(world, seconds);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_NEAR(hits[0].time, wanted->time, 1e-7);
  const Vec2 fall{0, gravity * (seconds - wanted->time)};
  EXPECT_TRUE(near(world.ball(id).velocity, wanted->velocity + fall, 0.01));
}

TEST(TurningWalls, BatABallWithTheTipOfAGap) {
  for (const double gravity : {0.0, 30.0}) {
    for (const double way : {1, -1}) {
      SCOPED_TRACE(trying(gravity, way));
      const WallDef ring{
          .at = {2000, 2000}, .shape = Ring{150, 6, {60}}, .angle = -17 * way, .spin = 90 * way};
      expect_reference_impact({.at = {2000, 2000}, .velocity = {300, 0}}, ring, gravity);
    }
  }
}

TEST(TurningWalls, HoweverThinAndQuickDoNotMissAStillBall) {
  const std::vector<Shape> bars{Box{{500, 1}}, line({{0, 0}, {250, 0}}, 1)};
  for (const Shape& bar : bars) {
    for (const double spin : {200.0, 1500.0, 9000.0}) {
      SCOPED_TRACE(trying(bar.index(), spin));
      expect_reference_impact({.at = {1950, 2220}, .radius = 2},
                              {.at = {2000, 2000}, .shape = bar, .spin = spin}, 0);
    }
  }
}

TEST(TurningWalls, ThatAreRoundAndSmoothChangeNoEnergy) {
  World world({.gravity = 900});
  world.add_wall({.at = {400, 300}, .shape = Ring{270}, .spin = 500});
  world.add_wall({.at = {400, 300}, .shape = Circle{60}, .spin = -900});
  world.add_ball({.at = {280, 180}, .velocity = {330, -50}});
  const double before = energy(world);
  run(world, 60);
  EXPECT_NEAR(energy(world) / before, 1, 1e-9);
}

TEST(TurningWalls, KeepATumblingCrowdInside) {
  struct Drum {
    int sides;
    double spin;
    int balls;
    double bounce;
    double friction;
  };
  for (const Drum drum : {Drum{7, -80, 24, 0.7, 0.4}, Drum{3, 150, 12, 0, 0.8},
                          Drum{4, 40, 60, 0.3, 0}, Drum{6, 720, 20, 0.5, 0.2}}) {
    SCOPED_TRACE(trying(drum.sides));
    // Tumbling is chaotic, and about one run in five sinks by 2% to 3%.
    std::array<double, 5> deepest{};
    for (std::size_t run = 0; run < deepest.size(); ++run) {
      World world({.size = {700, 700}, .gravity = 1000 + 1e-3 * static_cast<double>(run)});
      world.add_wall({.at = {350, 350}, .shape = polygon(drum.sides, 280), .spin = drum.spin});
      const BallDef ball{
          .at = {350, 350}, .radius = 14, .bounce = drum.bounce, .friction = drum.friction};
      add_rows(world, ball, drum.balls, 1, 0);
      EXPECT_LE(peak(world, 2, from_centre), 266);
      EXPECT_LE(peak(world, 4, wall_overlap), 0.02);
      deepest.at(run) = peak(world, 4, overlap);
      EXPECT_LE(from_centre(world), 266);
    }
    std::sort(deepest.begin(), deepest.end());
    EXPECT_LE(deepest[2], 0.02);
  }
}

TEST(ADullHeapOnAMovingFloor, StopsARockDead) {
  for (const Vec2 velocity : {Vec2{1, 0}, Vec2{0, -100}}) {
    SCOPED_TRACE(trying(velocity.y));
    World world({.size = {120, 1000}, .gravity = 900});
    world.add_wall({.at = {60, 1000}, .shape = Box{{2000, 10}}, .velocity = velocity});
    add_grains(world, {.at = {12, 985}, .bounce = 0, .friction = 0.3}, 40, 6);
    const BallId rock =
        world.add_ball({.at = {60, 400}, .radius = 50, .mass = 76'800, .bounce = 0});
    const auto rising = [&](const World& now) { return velocity.y - now.ball(rock).velocity.y; };
    EXPECT_LE(peak(world, 1.6, rising), 0.15 * 900);  // of its speed as it lands
  }
}

TEST(MovingWalls, SqueezeARoughBallOutOfAWedge) {
  World world({.size = {3000, 600}, .gravity = 900});
  const BallId ball = world.add_ball({.at = {500, 560}, .radius = 40, .bounce = 0, .friction = 1});
  world.add_wall({.at = {485, 500}, .shape = Box{{200, 8}}, .angle = -20, .velocity = {0, 50}});
  run(world, 1);
  EXPECT_GT(world.ball(ball).at.x, 580);
  expect_no_limit(world);
}

TEST(MovingWalls, DriveABallThatASpringPressesOnThem) {
  World world({.size = {600, 600}});
  const BallId ball =
      world.add_ball({.at = {300, 190}, .radius = 10, .bounce = 0, .friction = 0.5});
  world.add_wall({.at = {300, 300}, .shape = Circle{100}, .spin = 90});
  world.add_tie({{.ball = ball}, {.at = {100, 190}}});
  world.add_tie({{.ball = ball}, {.at = {300, 300}}, TieDef::Kind::spring, 10, 1000});
  run(world, 1);
  EXPECT_NEAR(world.ball(ball).spin, -900, 1);
}

TEST(MovingWalls, OvertakeABallWithOneHit) {
  for (const bool paddle : {false, true}) {
    for (const double bounce : {1.0, 0.4, 0.0}) {
      for (const double speed : {300.0, 20'000.0}) {
        SCOPED_TRACE(trying(paddle, bounce, speed));
        World world({.size = {50'000, 400}});
        world.add_wall(
            {.at = {49, 200}, .shape = Box{{2, 90}}, .velocity = {speed, 0}, .paddle = paddle});
        const BallId id = world.add_ball({.at = {108, 210}, .velocity = {50, 0}, .bounce = bounce});
        EXPECT_EQ(record(world, 0.5).size(), 1U);
        const double parting = bounce * (speed - 50);
        const double gap = parting * (0.5 - 50 / (speed - 50));
        EXPECT_TRUE(near(world.ball(id).velocity, {speed + parting, 0}, 0.01));
        EXPECT_TRUE(near(world.ball(id).at, {58 + speed * 0.5 + gap, 210}, 0.01));
      }
    }
  }
}

TEST(MovingWalls, TakeSpeedFromABallThatCatchesThemUp) {
  World world;
  world.add_wall({.at = {300, 300}, .shape = Box{{10, 200}}, .velocity = {100, 0}});
  const BallId id = world.add_ball({.at = {187, 300}, .velocity = {200, 0}});
  run(world, 2);
  EXPECT_TRUE(near(world.ball(id).at, {387, 300}));
  EXPECT_TRUE(near(world.ball(id).velocity, {0, 0}));
}

TEST(MovingWalls, LetNoFastShotThrough) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) ASSERT_TRUE(shot_is_stopped(seed)) << seed;
}

TEST(MovingWalls, LetNoDullShotThroughAsItSlidesAlongThem) {
  // On a side that turns, and from the tip of an arc.
  for (const std::uint64_t seed : {5051, 7293, 20'393, 21'592, 432'312, 715'173})
    EXPECT_TRUE(shot_is_stopped(seed)) << seed;
}

// On request: test_physics --gtest_also_run_disabled_tests --gtest_filter='*Million*'
TEST(MovingWalls, DISABLED_LetNoneOfAMillionShotsThrough) {
  for (std::uint64_t seed = 0; seed < 1'000'000; ++seed) EXPECT_TRUE(shot_is_stopped(seed)) << seed;
}

TEST(Paddles, MoveWhileDrivenAndStopAtTheEdges) {
  World world;
  const WallId paddle = world.add_wall({.at = {200, 550}, .velocity = {310, 0}, .paddle = true});
  run(world, 0.5);
  world.set_velocity(paddle, {});
  run(world, 0.5);
  EXPECT_TRUE(near(world.wall(paddle).at, {355, 550}));
  world.set_velocity(paddle, {700, 700});
  run(world, 1);
  EXPECT_TRUE(near(world.wall(paddle).at, {750, 592.5}));
}

TEST(Paddles, StoppedByAnEdgeBounceLikeAStillWall) {
  World world;
  world.add_wall({.at = {750, 300}, .velocity = {500, 0}, .paddle = true});
  const BallId id = world.add_ball({.at = {592, 300}, .velocity = {200, 0}});
  run(world, 1);
  EXPECT_TRUE(near(world.ball(id).at, {592, 300}));
}

TEST(Paddles, SteerInProportionAlongTheirFace) {
  for (const double share : {0.0, 0.5, -0.9}) {
    World world;
    world.add_wall({.at = {400, 500}, .paddle = true, .steer = 60});
    const BallId id = world.add_ball({.at = {400 + 50 * share, 400}, .velocity = {0, 250}});
    run(world, 0.5);
    EXPECT_TRUE(near(world.ball(id).velocity, 250 * heading(-90 + 60 * share))) << share;
  }
}

void expect_stall(int balls, double bounce, double speed, double gravity) {
  SCOPED_TRACE(trying(balls, bounce, speed, gravity));
  World world({.gravity = gravity});
  const WallId paddle = world.add_wall(
      {.at = {300, 540}, .shape = Box{{16, 120}}, .velocity = {-speed, 0}, .paddle = true});
  add_rows(world, {.at = {40, 588}, .radius = 12, .bounce = bounce}, balls, balls, 30);
  EXPECT_LE(peak(world, 2, past_edge), 0.5);
  EXPECT_LE(peak(world, 0.5, wall_overlap), 0.04);
  EXPECT_LE(overlap(world), 0.04);
  EXPECT_NEAR(world.wall(paddle).at.x, 8 + 24 * balls, 0.5);
  const double stalled_at = world.wall(paddle).at.x;
  world.set_velocity(paddle, {100, 0});
  run(world, 0.5);
  EXPECT_NEAR(world.wall(paddle).at.x, stalled_at + 50, 0.01);
}

TEST(Paddles, StallRatherThanCrushBallsAgainstAnEdge) {
  for (const double bounce : {0.0, 0.6, 1.0}) {
    for (const double speed : {200.0, 3000.0}) {
      expect_stall(1, bounce, speed, 0);
      expect_stall(1, bounce, speed, 1000);
      expect_stall(4, bounce, speed, 0);
    }
  }
}

TEST(Paddles, StallAgainstABallHeldByAThinWallOrAnotherPaddle) {
  for (const double bounce : {0.0, 1.0}) {
    for (const double oncoming : {0.0, 350.0}) {
      SCOPED_TRACE(trying(bounce, oncoming));
      World world;
      const WallId upper = world.add_wall({.at = {400, 100},
                                           .shape = Box{{200, 2}},
                                           .velocity = {0, oncoming},
                                           .paddle = oncoming > 0});
      const WallId lower = world.add_wall(
          {.at = {400, 500}, .shape = Box{{200, 2}}, .velocity = {0, -600}, .paddle = true});
      const BallId id = world.add_ball({.at = {410, 250}, .radius = 9, .bounce = bounce});
      EXPECT_LE(peak(world, 1.5, wall_overlap), 0.05);
      EXPECT_NEAR(world.ball(id).at.y - world.wall(upper).at.y, 10, 0.5);
      EXPECT_NEAR(world.wall(lower).at.y - world.ball(id).at.y, 10, 0.5);
    }
  }
}

TEST(Paddles, SweepAHeapIntoACornerWithoutCrushingIt) {
  World world({.size = {400, 300}, .gravity = 1000});
  world.add_wall(
      {.at = {380, 150}, .shape = Box{{20, 300}}, .velocity = {-400, 0}, .paddle = true});
  add_rows(world, {.at = {15, 290}, .radius = 9, .bounce = 0.2, .friction = 0.2}, 70, 16, 19);
  EXPECT_LE(peak(world, 2, past_edge), 0.5);
  EXPECT_LE(overlap(world), 0.1);
  EXPECT_LE(wall_overlap(world), 0.1);
}

TEST(APinch, ByAWallThatCannotStallLeavesTheBallInTheWorld) {
  const std::vector<WallDef> jaws{
      {.at = {400, 500}, .shape = Box{{300, 8}}, .spin = 90},
      {.at = {400, 500}, .shape = Box{{300, 8}}, .spin = 1000},
      {.at = {400, 450}, .shape = polygon(4, 148), .spin = -120},
      {.at = {400, 500}, .shape = Box{{900, 20}}, .velocity = {0, 150}}};
  for (const WallDef& jaw : jaws) {
    for (const double bounce : {0.0, 1.0}) {
      SCOPED_TRACE(trying(&jaw - jaws.data(), bounce));
      World world({.gravity = 1000});
      world.add_wall(jaw);
      add_rows(world, {.at = {370, 588}, .radius = 12, .bounce = bounce, .friction = 0.5}, 2, 2,
               110);
      EXPECT_LE(peak(world, 3, past_edge), 0.5);
    }
  }
}

TEST(APinch, InsideACageLeavesTheBallInTheCage) {
  for (const double bounce : {0.0, 0.8, 1.0}) {
    SCOPED_TRACE(trying(bounce));
    World world({.gravity = 1000});
    world.add_wall({.at = {400, 300}, .shape = Ring{200, 2}});
    world.add_wall({.at = {400, 330}, .shape = Box{{320, 10}}, .spin = 120});
    add_rows(world, {.at = {370, 470}, .radius = 14, .bounce = bounce, .friction = 0.4}, 3, 3, 30);
    EXPECT_LE(peak(world, 5, from_centre), 199);
  }
}

TEST(AFastDrum, LetsLivelyBallsComeToRestInItsCorners) {
  const auto comes_to_rest = [](std::uint64_t seed) {
    World world({.edges = no_edges});
    world.add_wall({.shape = polygon(6, 200), .spin = Random(seed).between(340, 400)});
    add_grains(
        world,
        {.at = {-30, 60}, .velocity = {300, 0}, .radius = 12, .bounce = 0.9, .friction = 0.4}, 15,
        4);
    run(world, 20);
    for (const Hit& hit : record(world, 1)) EXPECT_LE(hit.speed, 2);  // of their 1,200 px/s
  };
  for_seeds(4, comes_to_rest);
  comes_to_rest(50);  // here their own slight blows could keep them pattering
}

TEST(AFastDrum, NeitherSinksNorShootsRoughBallsThatLockInItsSharpCorners) {
  for_seeds(2, [](std::uint64_t seed) {
    Outline star = polygon(12, 380);
    for (std::size_t i = 0; i < 12; i += 2) {
      Vec2& corner = star.contours[0].vertices[i].at;
      corner = corner * 0.58;
    }
    World world({.edges = no_edges});
    const double spin = Random(seed).between(300, 400);
    world.add_wall({.shape = star, .spin = spin});
    const BallDef ball{.at = {-105, 105}, .radius = 14, .bounce = 0.9, .friction = 1};
    for (const BallId id : add_rows(world, ball, 60, 8, 30))
      world.set_velocity(id, world.ball(id).at * 4);
    run(world, 2);
    const auto share_of_bounds = [&](const World& now) {
      return std::max(wall_overlap(now) / 0.1, fastest(now) / (2 * 380 * radians(spin)));
    };
    EXPECT_LE(peak(world, 6, share_of_bounds), 1);
  });
}

TEST(ASpinner, ThatMarblesJamAgainstAWallPressesThemNoDeeperAsOthersComeAndGo) {
  for_seeds(12, [](std::uint64_t seed) {
    World world({.size = {400, 600}, .gravity = 900});
    world.add_wall({.shape = line({{0, 200}, {330, 270}})});
    Outline cross = line({{-50, 0}, {50, 0}}, 6);
    cross.contours.push_back(line({{0, -50}, {0, 50}}).contours[0]);
    world.add_wall({.at = {345, 370}, .shape = cross, .spin = 120});
    add_rows(world, {.at = {Random(seed).between(52, 62), 130}, .radius = 11, .bounce = 0.5}, 60,
             12, 25);
    EXPECT_LE(peak(world, 3, overlap), 0.1);
  });
}

TEST(AWallThatSpeedsUp, DoesNotHitTheBallThatItPushesAgainInEachTick) {
  World world;
  const WallId wall = world.add_wall({.at = {400, 520}, .shape = Box{{300, 40}}});
  const BallId id = world.add_ball({.at = {400, 490}, .bounce = 0});
  std::size_t hits = 0;
  for (int tick = 1; tick <= 120; ++tick) {
    world.set_velocity(wall, {0, -1.0 * tick});
    hits += record(world, tick_seconds).size();
  }
  EXPECT_EQ(hits, 1U);
  EXPECT_NEAR(world.ball(id).velocity.y, -120, exact);
}

TEST(AWallThatSwings, ByLessThanGravityDoesNotThrowAnElasticBall) {
  for (const double rate : {3.0, 6.0, 12.0}) {  // radians/s
    for (const double radius : {3, 8, 20}) {
      SCOPED_TRACE(trying(rate, radius));
      World world({.gravity = 900});
      const WallId lift = world.add_wall({.at = {400, 300}, .shape = Box{{300, 20}}});
      const BallId id = world.add_ball({.at = {400, 289.98 - radius}, .radius = radius});
      double widest = 0;
      for (int tick = 1; tick <= 30 * ticks_per_second; ++tick) {
        world.set_velocity(lift, {0, 0.85 * 900 / rate * std::sin(rate * tick * tick_seconds)});
        run(world, tick_seconds);
        widest = std::max(widest, world.wall(lift).at.y - 10 - radius - world.ball(id).at.y);
      }
      EXPECT_LE(widest, 1);
    }
  }
}

TEST(BallsThatFallAlongAWall, WhichAllButStandsStillTakeLittleWork) {
  World world({.size = {800, 2000}, .gravity = 900});
  world.add_wall({.at = {390, 1000}, .shape = Box{{20, 2000}}, .spin = 1e-12});
  add_rows(world, {.at = {408 - 1e-6, 900}, .velocity = {2e-7, 0}}, 40, 1, 20);
  run(world, 0.1);
  expect_no_limit(world);
}

TEST(VeryRoughBalls, AreNotShotOutOfTheCornersOfATurningTriangle) {
  for_seeds(12, [](std::uint64_t seed) {
    World world({.gravity = 2000, .edges = no_edges});
    world.add_wall({.shape = polygon(3, 150), .spin = -180});
    scatter(world, {.radius = 11, .bounce = 0.3, .friction = 2}, 16, {{-50, -50}, {50, 50}}, seed);
    EXPECT_LE(peak(world, 8, fastest), 3000);  // its corners go at 470 px/s, and a fall gives 1,000
    expect_no_limit(world);
  });
}

}  // namespace
}  // namespace carom::oracle
