// The first things that people build with many balls, each with the answer that mechanics gives.

#include <algorithm>
#include <array>
#include <numbers>

#include "base/random.hpp"
#include "checks.hpp"
#include "oracle/allocations.hpp"

namespace carom::oracle {
namespace {

void expect_turned(const World& world, WallId wall, double angle) {
  EXPECT_NEAR(std::remainder(world.wall(wall).angle - angle, 360), 0, exact);
}

TEST(APlatform, LiftsTwoHundredBallsAThousandPixels) {
  World world({.size = {300, 3000}, .gravity = 900});
  add_grains(world, {.at = {25, 2930}, .radius = 6, .bounce = 0.3, .friction = 0.3}, 200, 20);
  const WallId lift = world.add_wall({{150, 2950}, Box{{400, 20}}, 0, 0, {0, -200}});
  run(world, 5);
  EXPECT_TRUE(near(world.wall(lift).at, {150, 1950}));
  for (const Ball& ball : balls_of(world)) EXPECT_LT(ball.at.y, 1940);
  expect_no_limit(world);
}

TEST(APlatform, LetsADeepPileComeToRestOnItAndThenAllocatesNothing) {
  World world({.size = {160, 1600}, .gravity = 1000, .report_all = false});
  add_rows(world, {.at = {8, 1400}, .radius = 4, .bounce = 0.1}, 1200, 15, 10.1);
  for (const BallId id : world.balls()) world.set_radius(id, 3 + std::fmod(0.618 * id.slot, 2));
  world.add_wall({{80, 1550}, Box{{400, 20}}, 0, 0, {0, -1}});
  run(world, 8);  // one such pile in seven still stirs after 5 s
  EXPECT_LE(peak(world, 0.5, rms_speed), 3);
  const std::size_t before = allocations();
  run(world, 0.5);
  EXPECT_EQ(allocations(), before);
  EXPECT_GT(rms_speed(world), 0.5);  // it is awake, and rides up
}

TEST(APlatform, ThatShakesAPileNeverStalls) {
  for (const std::uint64_t seed : {1, 2, 7}) {
    SCOPED_TRACE(trying(seed));
    Random random(seed);
    World world({.size = {155, 800}, .gravity = 900});
    const BallDef ball{.at = {11, 645}, .radius = 4, .bounce = 0.5, .friction = 0.2};
    for (const BallId id : add_rows(world, ball, 300, 12, 12.1)) {
      world.set_radius(id, random.between(4, 6));
      world.set_velocity(id, {random.between(-4, 4), 0});
    }
    const WallId floor = world.add_wall({{150, 700}, Box{{600, 20}}});
    for (int tick = 0; tick < 3 * ticks_per_second; ++tick) {
      world.set_velocity(floor, {0, 300 * heading(23.0 * tick).y});
      world.tick();
    }
    expect_no_limit(world);
  }
}

TEST(ALargeBall, AmongManySmallOnesKeepsTheirEnergy) {
  World world({.size = {600, 600}});
  const BallId large = world.add_ball({.at = {300, 300}, .radius = 150});
  for (int i = 0; i < 70 * 70; ++i) {
    const int row = i / 70;
    const Vec2 at = Vec2{i % 70 + 0.8, row + 0.8} * 8.5;
    if (world.is_clear(at, 3, 0)) world.add_ball({at, 400 * heading(137.5 * i), 3});
  }
  const double at_first = energy(world);
  run(world, 1);
  EXPECT_NEAR(energy(world) / at_first, 1, 1e-9);
  EXPECT_GT(length(world.ball(large).velocity), 0);
}

TEST(ABallInACorner, DoesNotSinkAsItChattersAgainstTheEdge) {
  World world({.size = {600, 500}, .gravity = 3000});
  world.add_wall({.at = {600, 400}, .shape = Box{{400, 10}}, .angle = 13.5, .bounce = 0});
  world.add_ball({.at = {597.9, 392.2}, .radius = 1.87, .friction = 0.05});
  EXPECT_LE(peak(world, 4, wall_overlap), 0.02);
}

TEST(ADrum, ThatIsSquareKeepsTurningUnderFiveHundredBalls) {
  World world({.gravity = 900, .edges = no_edges});
  add_grains(world, {.at = {268, 405}, .radius = 5, .bounce = 0.3}, 500, 25);
  const WallId drum = world.add_wall({{400, 300}, polygon(4, 280), 0, 60});
  EXPECT_LE(peak(world, 5, from_centre), 280);
  expect_turned(world, drum, 300);
  expect_no_limit(world);
}

TEST(ADrum, AndItsVanesTurnTogether) {
  World world({.size = {800, 800}, .gravity = 900, .edges = no_edges});
  add_grains(world, {.at = {242, 525}, .radius = 6, .bounce = 0.3, .friction = 0.3}, 500, 25);
  std::vector<WallId> parts{world.add_wall({{400, 400}, Ring{.radius = 300}, 0, 45})};
  for (int i = 1; i <= 4; ++i) {
    parts.push_back(world.add_wall({{400, 400}, line({{230, 0}, {300, 0}}), 90.0 * i, 45}));
  }
  EXPECT_LE(peak(world, 3, from_centre), 295);
  for (int i = 0; i <= 4; ++i) expect_turned(world, parts[i], 135 + 90 * i);
  expect_no_limit(world);
}

TEST(ADrum, OfFiveHundredLivelyBallsMeetsNoLimit) {
  World world({.size = {800, 800}, .gravity = 900, .edges = no_edges});
  add_grains(world, {.at = {215, 546}, .radius = 7, .friction = 0.1}, 500, 25);
  world.add_wall({{400, 400}, Ring{.radius = 300}, 0, 60});
  EXPECT_LE(peak(world, 10, from_centre), 295);
  expect_no_limit(world);
}

TEST(GrowingBalls, FillTheirRingAndNoMore) {
  World world({.size = {800, 800}, .gravity = 900});
  const WallId ring = world.add_wall({.at = {400, 400}, .shape = Ring{.radius = 350}});
  for (const BallId id : add_rows(world, {.at = {300, 450}, .radius = 10}, 50, 10, 22)) {
    world.set_velocity(id, 500 * heading(137.5 * id.slot));
  }
  for (int tick = 0; tick < 12 * ticks_per_second; ++tick) {
    for (const Hit& hit : record(world, tick_seconds)) {
      if (hit.wall == ring) world.set_radius(hit.ball, world.ball(hit.ball).radius + 2);
    }
  }
  double filled = 0;
  for (const Ball& ball : balls_of(world)) filled += ball.radius * ball.radius / (348 * 348);
  EXPECT_GT(filled, 0.6);
  EXPECT_LT(filled, 0.92);
  EXPECT_LE(overlap(world), 0.1);
  EXPECT_LE(rms_speed(world), 5000);
  EXPECT_LE(from_centre(world), 348);
}

TEST(ARow, ThatMakesRoomForABallDoesNotPassItsOverlapOn) {
  World world({.size = {2000, 100}, .gravity = 900});
  const auto row = add_rows(world, {.at = {28, 90}, .radius = 10, .bounce = 0}, 12, 12, 20);
  run(world, 0.1);
  world.add_ball({.at = {10, 90}, .radius = 10, .bounce = 0});
  const auto deepest_beyond = [&](const World& now) {
    double deepest = 0;
    for (std::size_t i = 4; i < row.size(); ++i)
      deepest = std::max(deepest, 2 - length(now.ball(row[i]).at - now.ball(row[i - 1]).at) / 10);
    return deepest;
  };
  EXPECT_LE(peak(world, 0.5, deepest_beyond), 0.05);
  EXPECT_LE(overlap(world), 0.01);
}

TEST(AJam, OfThreeBallsGainsNoEnergy) {
  World world({.size = {800, 800}});
  world.add_wall({.at = {400, 400}, .shape = Ring{.radius = 350}});
  world.add_ball({{209.111, 418.821}, {29, 296}, 156.186});
  world.add_ball({{436.961, 209.624}, {-295, -57}, 154.070});
  world.add_ball({{520.331, 525.403}, {194, -186}, 174.203});
  const double at_first = energy(world);
  EXPECT_LE(peak(world, 20, energy) / at_first, 1.000001);
}

TEST(AJam, OfBallsThatAllButFitIsNotLiftedForNothingInEachTick) {
  for_seeds(12, [](std::uint64_t seed) {
    World world({.size = {800, 800}, .gravity = 900});
    world.add_wall({.at = {400, 400}, .shape = Ring{.radius = 350}});
    Random random(seed);
    for (const double angle : {17, 137, 257}) {
      world.add_ball({Vec2{400, 400} + 186.5 * heading(angle), 30 * heading(random.between(0, 360)),
                      random.between(161.43, 161.75)});
    }
    const double at_first = energy(world);
    EXPECT_LE(peak(world, 5, energy) / at_first, 1.002);
  });
}

TEST(RoughBalls, ThatGrowUntilTheyFillATurningRingTurnWithItUnlessAPegHoldsThem) {
  for (const bool peg : {false, true}) {
    SCOPED_TRACE(peg);
    World world({.size = {800, 800}});
    world.add_wall({.at = {400, 400}, .shape = Ring{.radius = 200}, .spin = 45});
    if (peg) world.add_wall({.at = {400, 540}, .shape = Circle{20}});
    add_grains(world, {.at = {310, 460}, .radius = 5, .bounce = 0.5, .friction = 1}, 150, 15);
    for (int spurt = 0; spurt < 80; ++spurt) {
      for (const BallId id : world.balls()) world.set_radius(id, world.ball(id).radius + 5);
      ASSERT_LE(peak(world, 0.1, overlap), 0.1);
    }
    if (peg) continue;
    for (const Ball& ball : balls_of(world))
      ASSERT_TRUE(near(ball.velocity, perpendicular(ball.at - Vec2{400, 400}) * radians(45), 8));
  }
}

TEST(ARowOnAGentleSlope, SlidesWhetherItHas32BallsOr33) {
  for (const int count : {32, 33}) {
    World world({.size = {4000, 700}, .gravity = 10, .edges = no_edges});
    world.add_wall({.at = {0, 300}, .shape = Box{{8000, 10}}, .angle = 2});
    for (int i = 0; i < count; ++i) {
      world.add_ball({.at = Vec2{0, 300} + turned({10.0 * i, -10}, 2), .radius = 5, .bounce = 0.3});
    }
    run(world, 10);
    EXPECT_NEAR(rms_speed(world), 100 * std::sin(radians(2)), 1e-3) << count;
  }
}

/// Lays balls that touch each other along a circle of `track` px, downward from `first` degrees.
void add_arc(World& world, BallDef ball, int count, double track, double first) {
  const Vec2 centre = ball.at;
  for (int i = 0; i < count; ++i) {
    ball.at = centre + track * heading(first + 2 * i * degrees(std::asin(ball.radius / track)));
    world.add_ball(ball);
  }
}

TEST(ARowInABowl, KeepsSwingingWhetherItHas32BallsOr34) {
  for (const int count : {32, 34}) {
    World world({.size = {800, 650}, .gravity = 900, .edges = no_edges});
    world.add_wall({.at = {400, 350}, .shape = Ring{300, 0}});
    add_arc(world, {.at = {400, 350}, .radius = 5}, count, 295, 30);
    const double at_first = energy(world);
    EXPECT_LE(peak(world, 20, energy) / at_first, 1.001) << count;
    EXPECT_GE(energy(world) / at_first, 0.98) << count;
  }
}

TEST(ARowInABowl, IsNotSlowedByBallsAsleepFarAway) {
  World alone({.size = {4000, 800}, .gravity = 1000});
  alone.add_wall({.at = {400, 400}, .shape = Ring{.radius = 302}});
  add_arc(alone, {.at = {400, 400}, .radius = 20, .bounce = 0}, 6, 280, 40);
  World beside = alone;
  add_rows(beside, {.at = {1000, 796}, .radius = 4, .bounce = 0}, 300, 300, 9);
  const double at_first = energy(alone);
  run(alone, 5);
  run(beside, 5);
  EXPECT_NEAR(energy(alone) / at_first, 1, 1e-3);
  for (const BallId id : alone.balls()) {
    EXPECT_TRUE(near(beside.ball(id).at, alone.ball(id).at));
    EXPECT_TRUE(near(beside.ball(id).velocity, alone.ball(id).velocity));
  }
}

TEST(BallsThatPassThroughEachOther, MoveTheSameWhetherOrNotTheirHitsAreReported) {
  const auto fallen = [](bool report_all) {
    World world({.gravity = 900, .report_all = report_all});
    world.set_through(0, 0);
    Random random(1);
    for (int i = 0; i < 3000; ++i) {
      const Vec2 at{random.between(3, 797), random.between(3, 597)};
      world.add_ball({.at = at, .velocity = 100 * heading(137.5 * i), .radius = 3, .bounce = 0.9});
    }
    run(world, 5);
    return world;
  };
  EXPECT_EQ(fallen(true).hash(), fallen(false).hash());
}

TEST(ABallThatStrikesTwoAtOnce, SplitsThemEvenly) {
  World world;
  const BallId striker = world.add_ball({{300, 300}, {500, 0}, 10});
  const BallId upper = world.add_ball({{420, 290}, {}, 10});
  const BallId lower = world.add_ball({{420, 310}, {}, 10});
  run(world, 0.4);
  EXPECT_TRUE(near(world.ball(striker).velocity, {-100, 0}));
  EXPECT_TRUE(near(world.ball(upper).velocity, {300, -100 * std::numbers::sqrt3}));
  EXPECT_TRUE(near(world.ball(lower).velocity, {300, 100 * std::numbers::sqrt3}));
}

TEST(ALanding, OnABallThatRestsIsOneHit) {
  World world({.gravity = 1000});
  world.add_ball({.at = {400, 580}, .radius = 20, .bounce = 0.1});
  const BallId falling = world.add_ball({.at = {400, 280}, .radius = 20, .bounce = 0.1});
  EXPECT_EQ(std::ranges::count(record(world, 0.725), falling, &Hit::other), 1);
}

TEST(ALanding, OnTheVeryTopOfAPegEndsOnTheFloor) {
  World world({.gravity = 800});
  world.add_wall({.at = {400, 300}, .shape = Circle{5}});
  const BallId ball = world.add_ball({.at = {400, 50}, .bounce = 0.5});
  run(world, 20);
  EXPECT_NEAR(world.ball(ball).at.y, 592, 0.01);
}

TEST(AHeapThatIsDropped, HasAHitForEachBallThatReachesTheFloor) {
  for_seeds(12, [](std::uint64_t seed) {
    Random random(seed);
    World world({.size = {200, 900}, .gravity = 600});
    const WallId shelf = world.add_wall({.at = {100, 600}, .shape = Box{{200, 10}}});
    const int count = std::array{5, 20, 60, 200}[seed % 4];
    const BallDef ball{.at = {12, 580},
                       .radius = 10,
                       .bounce = random.between(0, 0.8),
                       .friction = seed % 3 == 0 ? 0.3 : 0};
    for (const BallId id : add_rows(world, ball, count, 9, 21))
      world.set_velocity(id, {random.between(-50, 50), 0});
    run(world, 3);
    world.remove(shelf);
    for (int tick = 0; tick < 1200; ++tick) {
      for (const Hit& hit : record(world, tick_seconds)) {
        if (hit.wall == world.edge(Side::bottom) && world.contains(hit.ball))
          world.remove(hit.ball);
      }
    }
    EXPECT_EQ(world.ball_count(), 0U);
  });
}

TEST(VeryRoughBalls, AreNotThrownIntoEachOtherAsTheyLockIntoACorner) {
  for_seeds(60, [](std::uint64_t seed) {
    World world({.gravity = 2000, .edges = no_edges});
    world.add_wall({.shape = polygon(4, 250), .angle = 7.0 * static_cast<double>(seed)});
    scatter(world, {.velocity = {400, 0}, .radius = 8, .bounce = 0, .friction = 5},
            12 + static_cast<int>(seed % 30), {{-85, -85}, {85, 85}}, seed);
    EXPECT_LE(peak(world, 2, overlap), 0.1);
  });
}

}  // namespace
}  // namespace carom::oracle
