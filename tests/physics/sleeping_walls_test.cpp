// Walls with a mass sleep with what lies on them, and wake as balls do.

#include "checks.hpp"

namespace carom::oracle {
namespace {

bool is_still(const World& world) { return world.energy().kinetic == 0; }

/// Three balls of mass 100 lie on a pan of 200, which hangs 50 px down on a spring.
class ASleepingPan : public testing::Test {
 protected:
  ASleepingPan() { run(world, 8); }

  /// Tries a change on a copy, and expects the pan to sleep again so much lower.
  void expect_drop(double drop, const std::function<void(World&)>& change) {
    World copy = world;
    change(copy);
    run(copy, 8);
    EXPECT_NEAR(copy.wall(pan).at.y, 350 + drop, 0.2) << "change " << ++changes;
    EXPECT_TRUE(is_still(copy)) << "change " << changes;
  }

  World world{{.gravity = 1000}};
  WallId pan = world.add_wall(
      {.at = {400, 300}, .shape = Box{{160, 12}}, .bounce = 0, .mount = {200, Freedom::y, {}, 12}});
  TieId spring =
      world.add_tie({{.wall = pan}, {.at = {400, 100}}, TieDef::Kind::spring, {}, 10'000});
  std::vector<BallId> balls = add_rows(world, {.at = {360, 280}, .radius = 10}, 3, 3, 40);
  int changes = 0;
};

TEST_F(ASleepingPan, FollowsEachChangeOfItsLoad) {
  expect_drop(0, [](World&) {});
  expect_drop(-10, [&](World& w) { w.remove(balls[0]); });
  expect_drop(-30, [&](World& w) {
    for (const BallId ball : balls) w.remove(ball);
  });
  expect_drop(10, [&](World& w) { w.set_mass(balls[1], 200); });
  expect_drop(10, [&](World& w) { w.add_ball({.at = {460, 100}, .radius = 10}); });
  expect_drop(10, [&](World& w) { w.set_mount(pan, {300, Freedom::y, {}, 12}); });
  expect_drop(-25, [&](World& w) { w.set_gravity(500); });
  expect_drop(244, [&](World& w) { w.remove(spring); });
}

TEST_F(ASleepingPan, WakesWithNoBallOnIt) {
  for (const BallId ball : balls) world.remove(ball);
  run(world, 8);
  expect_drop(-40, [&](World& w) { w.set_gravity(500); });
  expect_drop(244, [&](World& w) { w.remove(spring); });
  expect_drop(-20, [&](World& w) { w.add_ball({.at = {460, 100}, .radius = 10}); });
}

TEST_F(ASleepingPan, ThrowsUpItsBallsWhenItIsStruckFromBelow) {
  world.add_ball({.at = {400, 367}, .velocity = {0, -1000}, .radius = 10, .mass = 500});
  world.tick();
  for (const BallId ball : balls) EXPECT_NEAR(world.ball(ball).velocity.y, -500, 25);
}

// In about one of fifteen a loose ball rolls on, as it may with no such wall.
TEST(MostHeaps, SleepUnderALidAndOnASeesaw) {
  int awake = 0;
  for (const int count : {100, 150, 200, 250}) {
    for (const bool lid : {true, false}) {
      World world({.size = {300, 600}, .gravity = 900});
      add_grains(world, {.at = {8, 480}, .radius = 5, .bounce = 0.1, .friction = 0.4}, count, 25);
      world.add_wall({.at = {150, lid ? 200.0 : 520.0},
                      .shape = Box{{310, 10}},
                      .mount = {2000, lid ? Freedom::y : Freedom::turn, Travel{-5, 400}}});
      run(world, 20);
      awake += is_still(world) ? 0 : 1;
    }
  }
  EXPECT_LE(awake, 2);
}

TEST(AFineBalance, SleepsWhereItsLoadsAreEvenAndNotAtTheEndOfASwing) {
  for (const double drag : {0.3, 1.0}) {
    World world({.gravity = 900});
    const WallId beam = world.add_wall(
        {.at = {400, 200}, .shape = Box{{400, 10}}, .mount = {100, Freedom::turn, {}, drag}});
    for (const auto& [arm, mass] : {std::pair{-190.0, 100.0}, {190, 101}}) {
      const BallId load = world.add_ball(
          {.at = {400 + arm, 305}, .radius = 10, .mass = mass, .forces = {.drag = drag}});
      world.add_tie({{.wall = beam, .at = {arm, 5}}, {.ball = load}, TieDef::Kind::string});
    }
    run(world, 90);
    EXPECT_NEAR(world.wall(beam).angle, degrees(std::atan(190.0 / (5 * 201))), 0.05) << drag;
    EXPECT_TRUE(is_still(world)) << drag;
  }
}

TEST(AWheel, ThatTurnsSlowlyBesideASleepingBallNeverSleeps) {
  World world({.gravity = 900});
  const WallId wheel = world.add_wall(
      {.at = {400, 590}, .shape = Circle{10}, .spin = 0.5, .mount = {100, Freedom::turn}});
  world.add_ball({.at = {420, 590}, .radius = 10});
  run(world, 10);
  EXPECT_NEAR(world.wall(wheel).angle, 5, exact);
}

}  // namespace
}  // namespace carom::oracle
