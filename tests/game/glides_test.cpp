// Walls that `tick` rules move step by step.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <numbers>

#include "game/trial.hpp"

namespace carom {
namespace {

/// A dull ball lies on a wide floor, whose top is at y = 490.
Trial on_a_floor(std::string_view rules, std::string_view more = "") {
  return Trial(fmt::format(R"(
world = {{ gravity = 900 }}
balls = [{{ at = [400, 480], radius = 10, bounce = 0, friction = 0.5 }}]
walls = [{{ at = [400, 500], size = [3000, 20] {} }}]
rules = [{}]
)",
                           more, rules));
}

double rules_read(const Trial& trial, Property property) {
  return trial.game.field(trial.all("wall")[0], {property});
}

TEST(AWallThatATickRuleMoves, LiftsAHeapWithoutCrushingIt) {
  Trial trial(R"(
world = { size = [200, 1500], gravity = 900 }
balls = [{ at = [100, 1300], grid = [10, 20], cell = [17, 17], radius = "6..8", bounce = 0.2 }]
walls = [{ at = [100, 1490], size = [220, 4] }]
rules = [{ on = "tick", if = "time > 2", do = "wall.y -= 6" }]
)");
  trial.play(2).tick(10);  // by then the overlap of the first step, a jump, is undone
  for (int tick = 10; tick < 120; ++tick) EXPECT_LE(trial.tick().worst_overlap(), 1.2) << tick;
  EXPECT_EQ(rules_read(trial, Property::y), 1490 - 6 * 120);
  for (const Ball& ball : trial.balls()) EXPECT_LT(ball.at.y, trial.wall().at.y);
}

TEST(AWallThatATickRuleMoves, DragsABallAsOneWithThatVelocityDoes) {
  Trial stepped = on_a_floor("{ on = 'tick', do = 'wall.x += 2.5' }");
  EXPECT_NEAR(stepped.play(1).ball().velocity.x, 100, 1e-3);
  Trial both = on_a_floor("{ on = 'tick', do = 'wall.x += 2' }", ", velocity = [60, 0]");
  EXPECT_NEAR(both.play(1).ball().velocity.x, 100, 1e-3);
  EXPECT_NEAR(rules_read(both, Property::x), 700, 1e-9);
}

TEST(AWallThatATickRuleMoves, StopsWhereTheRuleLeavesItWithItsOwnVelocity) {
  Trial trial = on_a_floor("{ on = 'tick', if = 'wall.x < 430', do = 'wall.x += 0.1' }",
                           ", velocity = [0, -12]");
  const WallDef wall = trial.play(4).wall();
  EXPECT_EQ(wall.at.x, 430);
  EXPECT_NEAR(wall.at.y, 452, 1e-9);
  EXPECT_EQ(wall.velocity, (Vec2{0, -12}));
}

TEST(AWallThatATickRuleMoves, StallsAgainstABallAtTheCeiling) {
  Trial trial = on_a_floor("{ on = 'tick', do = 'wall.y -= 3' }");
  EXPECT_NEAR(trial.play(3).wall().at.y, 30, 0.5);
  EXPECT_NEAR(trial.ball().at.y, 10, 0.1);
}

TEST(AWallThatATickRuleMoves, WaitsWhileItIsStalledUntilItsGoalComesBack) {
  Trial trial(R"(
world = { gravity = 900, size = [300, 600] }
balls = [{ at = [150, 585], radius = 15, bounce = 0 }]
walls = [{ at = [150, 300], size = [300, 80] }]
rules = [{ on = "tick", do = 'wall.y = 430 - 130 * cos(time * 360)' }]
)");
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick)
    ASSERT_LE(trial.tick().wall().at.y, 530.5) << tick;
  EXPECT_NEAR(trial.wall().at.y, 300, 1);
  EXPECT_NEAR(trial.ball().at.y, 585, 0.5);
}

TEST(AWallThatATickRuleTurns, StrikesABallAndTurnsOnPastAWholeTurn) {
  Trial trial(R"(
balls = [{ at = [500, 312], radius = 10, delay = 0.98 }]
walls = [{ at = [400, 300], shape = "line", points = [[0, 0], [200, 0]] }]
rules = [{ on = "tick", do = "wall.angle = (wall.angle + 3) % 360" }]
)");
  trial.tick();
  for (int tick = 1; tick < 125; ++tick) EXPECT_NEAR(trial.tick().wall().spin, 360, 1e-6) << tick;
  EXPECT_NEAR(trial.ball().velocity.y, 2 * 100 * 2 * std::numbers::pi, 1e-3);
}

TEST(APivotThatATickRuleMoves, SwingsAPendulumAsOneWithThatVelocityDoes) {
  const auto bob_after = [](std::string_view rule) {
    Trial trial(fmt::format(R"(
world = {{ gravity = 900 }}
balls = [{{ at = [200, 300] }}]
walls = [{{ at = [200, 100], shape = "circle", radius = 5, solid = false }}]
ties = [{{ from = "ball", to = "wall" }}]
rules = [{{ on = "tick", do = "{}" }}]
)",
                            rule));
    return trial.play(2).ball().at;
  };
  EXPECT_LE(length(bob_after("wall.x += 1") - bob_after("wall.vx = 120")), 3);
}

TEST(AWallThatIsPutSomewhere, JumpsAndGivesNoSpeed) {
  for (const char* rule : {"{ on = 'every 0.01', do = 'wall.y -= 1' }",
                           "{ on = 'tick', if = 'time > 0.5', do = 'wall.y = 495' }",
                           "{ on = 'tick', do = 'wall.x = 1000 - wall.x' }",
                           "{ on = 'tick', do = 'wall.x = 830 - wall.x' }"}) {
    Trial trial = on_a_floor(rule);
    for (int tick = 0; tick < 120; ++tick)
      EXPECT_LE(length(trial.tick().ball().velocity), 1e-6) << rule << " at " << tick;
  }
}

// A ball falls at 270 px/s when the floor is put back.
TEST(AWallThatGlides, StrikesNothingHardAsItIsRaisedOrPutBack) {
  for (const char* rules : {
           "{ on = 'tick', do = ['wall.x += 0.5', 'wall.y = 500 - 20 * floor(time)'] }",
           "{ on = 'tick', do = 'wall.y = 500 - (30 * time) % 40' }",
           "{ on = 'tick', do = 'wall.y -= 0.5 for 0.25' }",
       }) {
    Trial trial = on_a_floor(rules);
    for (int tick = 0; tick < 360; ++tick)
      ASSERT_LE(length(trial.tick().ball().velocity), 300) << rules << " at " << tick;
  }
}

TEST(AWallThatFollowsAFormula, WaitsWhileItIsBlockedAndThenCatchesUpGently) {
  Trial trial(R"(
balls = [{ at = [400, 590], radius = 10 }]
walls = [{ at = [400, 500], size = [100, 20] }]
rules = [{ on = "tick", do = "wall.y = 500 + 60 * time" }, { on = "time > 3", do = "remove ball" }]
)");
  EXPECT_NEAR(trial.play(3).wall().at.y, 570, 0.1);
  EXPECT_NEAR(trial.play(0.5).wall().velocity.y, 120, 1e-6);
  EXPECT_NEAR(trial.play(2).wall().at.y, 500 + 60 * 5.5, 0.6);
}

TEST(AWallThatAKeyMoves, StaysWithinItsTravelHoweverOftenThatIsPressed) {
  Trial trial = on_a_floor("{ on = 'tick', do = 'wall.x += 3 * key.right' }",
                           ", moves = 'x', travel = [-50, 50]");
  for (int press = 0; press < 10; ++press)
    trial.press(Key::right).play(0.06).release(Key::right).play(0.1);
  EXPECT_NEAR(trial.wall().at.x, 450, 1e-6);
}

TEST(AWallThatFollowsThePointer, StrikesABallHoweverOftenThePointerIsHeardFrom) {
  for (const int ticks : {1, 2, 3}) {
    Trial trial(R"(
balls = [{ at = [400, 300] }]
walls = [{ at = [200, 300], size = [20, 100] }]
rules = [{ on = "point", do = "way = pointer.x" }, { on = "tick", do = "wall.x = way" }]
game = { vars = { way = 200 } }
)");
    for (int tick = 0; tick < 54; tick += ticks) trial.point({200.0 + 4 * tick, 300}).tick(ticks);
    EXPECT_GE(trial.ball().velocity.x, 960) << ticks;
  }
}

TEST(AKnob, ChangesOnlyTheOwnSpeedOfAWallThatGlides) {
  Trial trial(R"(
walls = [{ at = [400, 100], velocity = [10, 0] }]
rules = [{ on = "tick", if = "time < 1", do = "wall.y += 1" }]
game = { knobs = { "wall.speed" = "0..100" } }
)");
  EXPECT_AT(trial.play(0.5).set("wall.speed", 20.0).play(1).wall().velocity, 20, 0);
}

TEST(ARingThatIsNotSolid, IsEscapedByABallThatItGlidesAwayFrom) {
  Trial trial(R"(
game = { vars = { escapes = 0 } }
balls = [{}]
walls = [{ shape = "ring", radius = 100, solid = false }]
rules = [{ on = "tick", do = "wall.x += 1.5" }, { on = "ball escapes wall", do = "escapes += 1" }]
)");
  EXPECT_EQ(trial.play(1).var("escapes"), 1);
}

TEST(AMovingWall, ThatATickRulePutsBackIsAConveyor) {
  Trial trial = on_a_floor("{ on = 'tick', do = 'wall.x = 400' }", ", velocity = [300, 0]");
  EXPECT_NEAR(trial.play(1).ball().velocity.x, 100, 1e-3);
  EXPECT_EQ(trial.wall().at.x, 400);
}

TEST(AWallThatIsRemovedAsItGlides, HandsNoSpeedToTheNext) {
  Trial trial = on_a_floor(
      "{ on = 'tick', if = 'time <= 0.5', do = 'wall.x += 2' },"
      "{ on = 'every 0.5', if = 'time < 0.6', do = ['remove wall', 'after 0.01: spawn wall'] }");
  const WallDef wall = trial.play(1).wall();
  EXPECT_EQ(wall.at, (Vec2{400, 500}));
  EXPECT_EQ(wall.velocity, Vec2{});
}

}  // namespace
}  // namespace carom
