// Ordinary machines, each held to what anyone who watched it would expect.

#include <algorithm>
#include <functional>

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

constexpr BallDef sand{.radius = 4, .bounce = 0.2, .friction = 0.3};

void pour(World& world, BallDef ball, Vec2 at, int count, int columns) {
  ball.at = at;
  add_grains(world, ball, count, columns);
}

long count_of(const World& world, const std::function<bool(Vec2)>& is_there) {
  return std::ranges::count_if(balls_of(world), is_there, &Ball::at);
}

/// Runs, and expects nothing to be crushed, flung faster than `speed` or held at a limit.
void expect_sound(World& world, double seconds, double speed) {
  for (int look = 0; look < 10 * seconds; ++look) {
    run(world, 0.1);
    ASSERT_LE(overlap(world), 0.1) << look / 10.0 << " s";
    ASSERT_LE(wall_overlap(world), 0.1) << look / 10.0 << " s";
    ASSERT_LE(fastest(world), speed) << look / 10.0 << " s";
  }
  expect_no_limit(world);
}

TEST(AnHourglass, RunsEmpty) {
  World world({.size = {200, 500}, .gravity = 900});
  for (const double side : {-1, 1}) {
    world.add_wall({.at = {100, 300}, .shape = line({{110 * side, -110}, {22 * side, 0}})});
  }
  pour(world, sand, {12, 180}, 300, 20);
  expect_sound(world, 4, 1000);
  EXPECT_EQ(count_of(world, [](Vec2 at) { return at.y < 300; }), 0);
}

TEST(ALineThroughSinkingSand, IsToldOfEachGrainInTheTickThatItArrives) {
  World world({.size = {200, 500}, .gravity = 900, .report_all = false});
  for (const double side : {-1, 1}) {
    world.add_wall({.at = {100, 300}, .shape = line({{110 * side, -110}, {22 * side, 0}})});
  }
  const WallId finish = world.add_wall(
      {.at = {100, 260}, .shape = line({{-100, -10}, {100, 10}}), .group = 1, .solid = false});
  world.watch_hits(0, 1);
  pour(world, sand, {12, 180}, 300, 20);
  std::vector<bool> told(300);
  for (int tick = 0; tick < 4 * ticks_per_second; ++tick) {
    world.tick();
    for (const Hit& hit : world.hits()) told[hit.ball.slot] = true;
    for (const BallId id : world.balls()) {
      const double gap = distance_to(world.wall(finish), world.ball(id).at) - world.ball(id).radius;
      ASSERT_TRUE(told[id.slot] || gap > -0.1) << tick;
    }
  }
  EXPECT_EQ(std::ranges::count(told, true), 300);
}

TEST(AConveyor, BringsWhatRollsOnItToAThirdOfItsSpeed) {
  World world({.size = {3000, 300}, .gravity = 900});
  world.add_wall({.at = {0, 250}, .shape = Box{{6000, 20}}, .velocity = {150, 0}, .friction = 1});
  add_rows(world, {.at = {100, 220}, .bounce = 0.3, .friction = 0.5}, 40, 40, 20);
  expect_sound(world, 2, 200);
  for (const Ball& ball : balls_of(world)) EXPECT_TRUE(near(ball.velocity, {50, 0}, 0.01));
}

TEST(AGaltonBoard, LetsEveryBallDownAndFavoursNeitherSide) {
  World world({.size = {600, 700}, .gravity = 900});
  for (int row = 0; row < 8; ++row) {
    for (int i = -6; i <= 6 - row % 2; ++i) {
      world.add_wall({{300.0 + 40 * i + 20 * (row % 2), 350.0 + 30 * row}, Circle{4}});
    }
  }
  pour(world, {.radius = 4, .bounce = 0.4}, {300 - 2.5 * 8.8, 300}, 180, 6);
  expect_sound(world, 5, 1150);
  EXPECT_EQ(count_of(world, [](Vec2 at) { return at.y < 600; }), 0);
  EXPECT_NEAR(count_of(world, [](Vec2 at) { return at.x < 300; }), 90, 25);
}

TEST(NarrowBins, WithThinWallsFillUpAndFallAsleep) {
  constexpr int bins = 12;
  Random random(0);
  World world({.size = {12.5 * bins, 900}, .gravity = 900});
  for (int i = 1; i < bins; ++i) world.add_wall({{12.5 * i, 600}, Box{{2, 600}}});
  for (int i = 0; i < 33 * bins; ++i) {
    world.add_ball({.at = {12.5 * (7 * i % bins + 0.5), 100},
                    .velocity = {random.between(-20, 20), 300},
                    .radius = 5,
                    .bounce = 0.5});
    world.tick();
  }
  expect_sound(world, 8, 1300);
  EXPECT_EQ(fastest(world), 0);
}

TEST(ASeesaw, TipsUnderAHeapAndSpillsIt) {
  World world({.size = {500, 400}, .gravity = 900});
  const WallId plank = world.add_wall(
      {.at = {250, 250}, .shape = Box{{300, 10}}, .mount = {2000, Freedom::turn, {{-20, 20}}, 1}});
  pour(world, sand, {300, 230}, 150, 10);
  const double at_first = energy(world);
  expect_sound(world, 4, 800);
  EXPECT_NEAR(world.wall(plank).angle, 20, 1);
  EXPECT_EQ(count_of(world, [](Vec2 at) { return at.y < 320; }), 0);
  EXPECT_LT(energy(world), at_first / 4);
}

TEST(ARopeBridge, BearsBallsThatFallOnIt) {
  World world({.size = {420, 600}, .gravity = 900});
  const auto planks = add_rows(world, {.at = {10, 300}, .radius = 4, .bounce = 0.1}, 41, 41, 10);
  TieEnd last{.at = {0, 300}};
  for (const BallId id : planks) {
    world.add_tie({last, {.ball = id}, TieDef::Kind::string, 10.5});
    last = {.ball = id};
  }
  world.add_tie({last, {.at = {420, 300}}, TieDef::Kind::string, 10.5});
  pour(world, {.radius = 14, .bounce = 0.2, .friction = 0.3}, {130, 250}, 18, 6);
  const double at_first = energy(world);
  expect_sound(world, 4, 1500);
  EXPECT_EQ(count_of(world, [](Vec2 at) { return at.y > 410; }), 0);
  EXPECT_LE(stretch(world), 0.01);
  EXPECT_LT(energy(world), at_first);
}

TEST(Balloons, GatherUnderTheCeilingAsStonesSinkThroughThem) {
  // Too wide for a row of them to be wedged from side to side, which the stones could hold down.
  World world({.size = {1000, 400}, .gravity = 900});
  pour(world, {.radius = 12, .mass = 10, .bounce = 0.5, .forces = {-0.5, 2}}, {20, 380}, 40, 10);
  pour(world, {.radius = 5, .mass = 100, .bounce = 0.2}, {50, 100}, 20, 20);
  expect_sound(world, 5, 2000);
  for (const Ball& ball : balls_of(world)) EXPECT_NEAR(ball.at.y, ball.mass < 50 ? 50 : 390, 60);
}

TEST(Balloons, OnStringsLiftALighterBasket) {
  World world({.size = {600, 3000}, .gravity = 900});
  const BallId basket = world.add_ball({.at = {300, 2900}, .mass = 40, .forces = {.drag = 2}});
  const BallDef balloon{
      .at = {200, 2800}, .radius = 15, .mass = 10, .bounce = 0.5, .forces = {-1, 2}};
  for (const BallId id : add_rows(world, balloon, 6, 6, 40)) {
    world.add_tie({{.ball = id}, {.ball = basket}, TieDef::Kind::string});
  }
  expect_sound(world, 5, 500);
  EXPECT_NEAR(momentum(world).y / 100, -900 * 0.2 / 2, 0.1);
  EXPECT_LE(stretch(world), 1e-3);
}

TEST(APit, IsStirredByABladeThatNeverStalls) {
  World world({.size = {260, 500}, .gravity = 900});
  const WallId blade = world.add_wall({.at = {130, 380}, .shape = Box{{110, 8}}, .spin = 120});
  pour(world, {.radius = 5, .bounce = 0.3, .friction = 0.3}, {8, 340}, 400, 23);
  expect_sound(world, 4, 1200);
  EXPECT_NEAR(std::remainder(world.wall(blade).angle - 480, 360), 0, exact);
}

TEST(AWaterWheel, TurnsTheWayThatItIsFed) {
  World world({.size = {500, 900}, .gravity = 900});
  Outline spokes = line({{-100, 0}, {100, 0}});
  spokes.contours.push_back(line({{0, -100}, {0, 100}}).contours[0]);
  const WallId wheel =
      world.add_wall({.at = {250, 650}, .shape = spokes, .mount = {.mass = 3000, .drag = 1}});
  pour(world, sand, {305, 540}, 200, 4);
  expect_sound(world, 2, 2000);
  EXPECT_GT(world.wall(wheel).spin, 30);
}

TEST(AWreckingBall, ScattersAHeapAndGainsNothing) {
  World world({.size = {700, 400}, .gravity = 900});
  TieEnd last{.at = {350, 60}};
  for (int i = 1; i <= 10; ++i) {
    const BallId link = world.add_ball({.at = {350.0 - 30 * i, 60}, .radius = i < 10 ? 4 : 25.0});
    world.add_tie({last, {.ball = link}});
    last = {.ball = link};
  }
  pour(world, sand, {330, 394}, 150, 10);
  const double at_first = energy(world);
  World watched = world;
  EXPECT_LE(peak(watched, 3, energy) / at_first, 1.001);
  expect_sound(world, 3, 2500);
  EXPECT_LE(stretch(world), 0.01);
}

TEST(AShakenTray, KeepsItsBallsAndItsBeat) {
  World world({.gravity = 900});
  const WallId tray =
      world.add_wall({{400, 400}, line({{-80, -350}, {-80, 0}, {80, 0}, {80, -350}})});
  pour(world, sand, {330, 390}, 200, 16);
  for (int stroke = 0; stroke < 24; ++stroke) {
    world.set_velocity(tray, (stroke % 2 == 0 ? 1 : -1) * Vec2{100, -150});
    expect_sound(world, 0.1, 1000);
  }
  EXPECT_TRUE(near(world.wall(tray).at, {400, 400}));
  EXPECT_EQ(count_of(world, [](Vec2 at) { return at.y > 400 || std::abs(at.x - 400) > 80; }), 0);
}

TEST(ASoftBody, LandsAndKeepsItsShape) {
  World world({.gravity = 900});
  const BallId hub = world.add_ball({.at = {400, 400}, .mass = 10});
  std::vector<BallId> rim;
  for (int i = 0; i < 16; ++i) {
    const Vec2 at = Vec2{400, 400} + 60 * heading(22.5 * i + 5);
    rim.push_back(world.add_ball({.at = at, .mass = 10, .bounce = 0.2, .friction = 0.5}));
    world.add_tie({{.ball = hub}, {.ball = rim.back()}, TieDef::Kind::spring, {}, 20'000, 100});
  }
  for (int i = 0; i < 16; ++i) world.add_tie({{.ball = rim[i]}, {.ball = rim[(i + 1) % 16]}});
  const double at_first = energy(world);
  EXPECT_LE(peak(world, 4, energy) / at_first, 1.001);
  EXPECT_NEAR(world.ball(hub).at.y, 600 - 68, 12);
  EXPECT_LE(stretch(world), 0.01);
}

TEST(ACrank, DrivesAPistonThroughItsRod) {
  World world;
  const WallId crank = world.add_wall({.at = {200, 300}, .shape = Circle{20}, .spin = 180});
  const WallId piston =
      world.add_wall({.at = {450, 300}, .shape = Box{{20, 60}}, .mount = {100, Freedom::x}});
  world.add_tie({{.wall = crank, .at = {50, 0}}, {.wall = piston}});
  for (int step = 1; step <= 30; ++step) {
    run(world, 0.1);
    const Vec2 pin = 50 * heading(18 * step);
    ASSERT_NEAR(world.wall(piston).at.x, 200 + pin.x + std::sqrt(200 * 200 - pin.y * pin.y), 0.2);
  }
}

TEST(ALoop, IsLoopedFromTwoAndAHalfRadiiUp) {
  for (const double height : {2.4, 2.6}) {
    World world({.gravity = 900});
    world.add_wall({.at = {400, 300}, .shape = Ring{208, 0}});
    const double speed = std::sqrt(2 * 900 * 200 * height);
    const BallId ball = world.add_ball({.at = {400, 500}, .velocity = {speed, 0}, .bounce = 0});
    const auto inward = [&](const World& now) {
      return 200 - length(now.ball(ball).at - Vec2{400, 300});
    };
    EXPECT_EQ(peak(world, 1.5, inward) > 0.5, height < 2.5) << height;
  }
}

TEST(AHeavyLid, RestsOnAHeapWithoutCrushingIt) {
  World world({.size = {150, 400}, .gravity = 900});
  pour(world, sand, {8, 394}, 240, 16);
  const WallId lid = world.add_wall(
      {.at = {75, 200}, .shape = Box{{200, 10}}, .bounce = 0.2, .mount = {20'000, Freedom::y}});
  expect_sound(world, 4, 1000);
  EXPECT_NEAR(world.wall(lid).at.y, 395 - 240 * 41 / (150 * 0.8), 8);
  EXPECT_LE(fastest(world), 1);
}

}  // namespace
}  // namespace carom::oracle
