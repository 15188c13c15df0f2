// What grows, is born or is jacked up under a wall with a mass moves that wall to make room.

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

double any_overlap(const World& world) { return std::max(overlap(world), wall_overlap(world)); }

/// A jar 200 px wide, whose lid has come to rest on its balls.
struct Jar {
  explicit Jar(int count, const Mount& mount = {1000, Freedom::y}) {
    const int rows = (count + 8) / 9;
    add_rows(world, {.at = {12, 590}, .radius = 10, .bounce = 0.3}, count, 9, 21.7);
    lid = world.add_wall(
        {.at = {100, 595 - 21.7 * rows}, .shape = Box{{220, 10}}, .bounce = 0, .mount = mount});
    run(world, 3);
  }

  /// Has every ball gain so many px in each tick. Returns the worst overlap.
  double grow(double step, int ticks) {
    double worst = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      for (const BallId ball : world.balls())
        world.set_radius(ball, world.ball(ball).radius + step);
      world.tick();
      worst = std::max(worst, any_overlap(world));
    }
    return worst;
  }
  [[nodiscard]] double radius() const { return balls_of(world).front().radius; }
  [[nodiscard]] double headroom() const { return 595 - world.wall(lid).at.y; }

  World world{{.size = {200, 600}, .gravity = 900}};
  WallId lid;
};

TEST(ALid, OfAnyMassRisesOnABallThatGrowsAndIsNotThrown) {
  for (const double mass : {10.0, 1000.0, 100'000.0}) {
    SCOPED_TRACE(trying("mass", mass));
    Jar jar(1, {mass, Freedom::y});
    EXPECT_LE(jar.grow(0.2, 100), 0.01);
    EXPECT_NEAR(jar.radius(), 30, exact);
    EXPECT_NEAR(jar.headroom(), 60, 0.2);
    EXPECT_LE(peak(jar.world, 1, [&](const World&) { return jar.headroom(); }), 60.01);
  }
}

TEST(ALid, RisesOnAHeapThatGrowsAndThenRests) {
  Jar jar(54);
  EXPECT_LE(jar.grow(0.01, 300), 0.07);
  for (const Ball& ball : balls_of(jar.world)) EXPECT_NEAR(ball.radius, 13, 0.1);
  run(jar.world, 10);
  EXPECT_LE(any_overlap(jar.world), 0.02);
  EXPECT_NEAR(jar.world.wall(jar.lid).velocity.y, 0, 0.01);
}

TEST(ALid, RisesOverBallsThatAreBornUnderIt) {
  Jar jar(9);
  Random random(1);
  for (int born = 0; born < 30; ++born) {
    jar.world.add_ball({.at = {random.between(20, 180), 590}, .radius = 10, .bounce = 0.3});
    run(jar.world, 0.25);
    ASSERT_LE(any_overlap(jar.world), 0.06) << born;
  }
  for (const Ball& ball : balls_of(jar.world)) EXPECT_GT(ball.at.y, jar.world.wall(jar.lid).at.y);
}

TEST(ALid, RisesOverAHeapThatMultipliesAtOnce) {
  for (const auto& [mass, copies] : {std::pair{1e3, 1}, {1e3, 3}, {1e6, 3}}) {
    SCOPED_TRACE(trying("mass", mass, "copies", copies));
    Jar jar(54, {mass, Freedom::y});
    for (const Ball& ball : balls_of(jar.world))
      add_rows(jar.world, {.at = ball.at, .radius = 10, .bounce = 0.3}, copies, 1, 0);
    run(jar.world, 4);
    EXPECT_LE(any_overlap(jar.world), 0.06);
    const double lid = jar.world.wall(jar.lid).at.y;
    for (const Ball& ball : balls_of(jar.world)) EXPECT_GT(ball.at.y, lid);
  }
}

TEST(ALid, RisesWithALoadOnIt) {
  Jar jar(27);
  const std::vector<BallId> under = jar.world.balls();
  add_rows(jar.world, {.at = {12, 575 - jar.headroom()}, .radius = 10, .bounce = 0.3}, 27, 9, 21.7);
  run(jar.world, 2);
  for (int tick = 1; tick <= 600; ++tick) {
    for (const BallId ball : under) jar.world.set_radius(ball, std::min(16.0, 10 + 0.02 * tick));
    jar.world.tick();
  }
  for (const BallId ball : under) EXPECT_EQ(jar.world.ball(ball).radius, 16);
}

TEST(ALid, RisesWithAJackThatGrowsUnderItsBalls) {
  for (const int count : {1, 27}) {
    SCOPED_TRACE(trying("balls", count));
    Jar jar(count);
    const double before = jar.headroom();
    const WallId jack = jar.world.add_wall({.at = {100, 610}, .shape = Box{{220, 20}}});
    for (int tick = 1; tick <= 300; ++tick) {
      jar.world.set_shape(jack, Box{{220, 20 + 0.4 * tick}});
      jar.world.tick();
      ASSERT_LE(any_overlap(jar.world), 0.06) << tick;
    }
    EXPECT_NEAR(jar.headroom() - before, 60, 1);
  }
}

TEST(ALid, RisesNoFartherThanItsTravelOrItsTieAllows) {
  Jar stopped(1, {1000, Freedom::y, Travel{-20, 20}});
  EXPECT_LE(stopped.grow(0.1, 200), 0.03);
  EXPECT_NEAR(stopped.radius(), 41.7 / 2, 0.02);
  EXPECT_LE(stopped.headroom(), 41.7 + exact);

  for (const auto& [kind, slack] : {std::pair{TieDef::Kind::rod, 0.0}, {TieDef::Kind::string, 4}}) {
    SCOPED_TRACE(trying("slack", slack));
    Jar jar(27);
    const double before = jar.headroom();
    jar.world.add_tie({{.wall = jar.lid}, {.at = {100, 700}}, kind, 105 + before + slack});
    EXPECT_LE(jar.grow(0.02, 300), 0.07);
    EXPECT_NEAR(jar.headroom() - before, slack, 0.2);
  }
}

TEST(ACageWithAMass, LetsABallGrowNoLargerThanItsRoom) {
  for (const Shape& shape : {Shape{Ring{50}}, Shape{polygon(4, 50 * std::numbers::sqrt2)}}) {
    for (const Freedom freedom : {Freedom::x, Freedom::turn}) {
      World world({.gravity = 0});
      world.add_wall({.at = {400, 300}, .shape = shape, .mount = {1000, freedom}});
      const BallId ball = world.add_ball({.at = {410, 305}, .radius = 10});
      for (int tick = 0; tick < 300; ++tick) {
        world.set_radius(ball, world.ball(ball).radius + 0.2);
        world.tick();
      }
      EXPECT_GE(world.ball(ball).radius, 47);
      EXPECT_LE(wall_overlap(world), 0.003);
    }
  }
}

TEST(AHeavyDrum, SpinsOnWhileItsBallsGrow) {
  World world({.gravity = 900});
  const WallId drum = world.add_wall(
      {.at = {400, 300}, .shape = polygon(6, 150), .spin = 60, .mount = {1e6, Freedom::turn}});
  add_rows(world, {.at = {380, 250}, .radius = 8, .bounce = 0.5}, 5, 5, 22);
  for (int tick = 0; tick < 1800; ++tick) {
    const double spin = world.wall(drum).spin;
    world.tick();
    ASSERT_NEAR(world.wall(drum).spin, spin, 1) << tick;
    for (const BallId ball : world.balls())
      world.set_radius(ball, std::min(52.0, world.ball(ball).radius + 0.03));
  }
}

TEST(APan, IsNotJackedDownByAColumnThatCanBuckle) {
  World world({.gravity = 900});
  const WallId pan = world.add_wall(
      {.at = {400, 400}, .shape = Box{{300, 10}}, .mount = {10'000, Freedom::y, {}, 3}});
  world.add_tie({{.wall = pan}, {.at = {400, 200}}, TieDef::Kind::spring, {}, 2e6});
  for (int born = 0; born < 40; ++born) {
    world.add_ball({.at = {400, 250}, .radius = 8, .bounce = 0.3});
    ASSERT_LE(peak(world, 0.2, [&](const World& w) { return w.wall(pan).at.y; }), 410) << born;
  }
}

TEST(APan, IsNotPushedDownByABallThatHasRoomToGrow) {
  World world({.gravity = 900});
  const WallId pan = world.add_wall(
      {.at = {400, 300}, .shape = Box{{160, 10}}, .bounce = 0, .mount = {200, Freedom::y, {}, 12}});
  world.add_tie({{.wall = pan}, {.at = {400, 100}}, TieDef::Kind::spring, {}, 10'000});
  const BallId ball = world.add_ball({.at = {400, 285}, .radius = 10, .mass = 100});
  run(world, 8);
  const double hung = world.wall(pan).at.y;
  for (int tick = 0; tick < 100; ++tick) {
    world.set_radius(ball, world.ball(ball).radius + 0.2);
    world.tick();
    ASSERT_NEAR(world.wall(pan).at.y, hung, 0.05);
  }
  EXPECT_NEAR(world.ball(ball).radius, 30, exact);
}

}  // namespace
}  // namespace carom::oracle
