// Keys, pointers and the computer.

#include <gtest/gtest.h>

#include "game/trial.hpp"

namespace carom {
namespace {

constexpr GameOptions by_itself{.autoplay = true};

TEST(Keys, APaddleMovesAtFullSpeedWhileItsKeyIsDown) {
  Trial trial(
      "paddles = [{ speed = 120 }, { name = 'two', control = 'wasd', moves = 'y', speed = 60 }]");
  trial.press(Key::right).press(Key::down).press(letter_key('w')).play(1);
  trial.release(Key::right).release(letter_key('w')).play(1);
  EXPECT_AT(trial.wall("paddle").at, 520, 300);
  EXPECT_AT(trial.wall("two").at, 400, 240);
}

TEST(Keys, OppositeKeysCancelAndADiagonalIsNoFaster) {
  Trial trial("paddles = [{ moves = 'xy', speed = 100, control = ['arrows', 'wasd'] }]");
  EXPECT_AT(trial.press(Key::left).press(letter_key('d')).play(1).wall("paddle").at, 400, 300);
  trial.release(Key::left).press(Key::down).play(1);
  EXPECT_AT(trial.wall("paddle").at, 400 + 100 / std::sqrt(2), 300 + 100 / std::sqrt(2));
}

TEST(Keys, APaddleStaysInsideEvenAsItGrows) {
  Trial trial("paddles = [{}]\nrules = [{ on = 'click', do = 'paddle.width = 300' }]");
  EXPECT_AT(trial.press(Key::left).play(2).wall("paddle").at, 50, 300);
  EXPECT_AT(trial.click({}).tick().wall("paddle").at, 150, 300);
}

TEST(Pointer, APaddleFollowsItNoFasterThanItsSpeed) {
  Trial trial("paddles = [{ control = 'pointer', speed = 100 }]");
  EXPECT_AT(trial.play(1).wall("paddle").at, 400, 300);
  EXPECT_AT(trial.point({555, 0}).play(1).wall("paddle").at, 500, 300);
  EXPECT_AT(trial.play(1).wall("paddle").at, 555, 300);
}

TEST(Pointer, TheDeviceUsedLastHasThePaddle) {
  Trial trial("paddles = [{ control = ['arrows', 'pointer'], speed = 100 }]");
  trial.point({450, 0}).play(1).press(Key::left).play(1).release(Key::left).play(1);
  EXPECT_AT(trial.wall("paddle").at, 350, 300);
  EXPECT_AT(trial.point({380, 0}).play(1).wall("paddle").at, 380, 300);
}

TEST(Pointer, EachPlayerHasTheirOwn) {
  Trial trial("paddles = [{ control = 'pointer' }, { control = 'pointer', player = 2 }]");
  trial.take({.kind = Input::Kind::point, .pointer = 1, .at = {100, 0}}).play(1);
  EXPECT_AT(trial.wall("paddle", 0).at, 400, 300);
  EXPECT_AT(trial.wall("paddle", 1).at, 100, 300);
}

TEST(Pointer, CarriesABallAndThrowsIt) {
  Trial trial("pointer = { grab = true }\nballs = [{}]");
  EXPECT_NEAR(trial.click({402, 300}).point({100, 100}).play(1).ball().at.x, 100, 0.01);
  for (int i = 1; i <= 60; ++i) trial.point({100 + 2.0 * i, 100}).tick();
  trial.take({.kind = Input::Kind::lift}).point({0, 500}).play(1);
  EXPECT_NEAR(trial.ball().velocity.x, 240, 1);
}

TEST(Pointer, StirsAndPushesOnlyWithinReach) {
  const std::string balls = "balls = [{ at = [400, 330] }, { at = [400, 500] }]\n";
  Trial stirred(balls + "pointer = { stir = 1, reach = 60 }");
  for (int i = 0; i < 20; ++i) stirred.point({380 + 2.0 * i, 300}).tick();
  EXPECT_GT(stirred.ball(0).velocity.x, 100);
  EXPECT_AT(stirred.ball(1).velocity, 0, 0);
  Trial pushed(balls + "pointer = { push = 600, reach = 60 }");
  EXPECT_AT(pushed.point({400, 300}).tick(9).ball(0).velocity, 0, 0);
  EXPECT_GT(pushed.click({400, 300}).tick(9).ball(0).velocity.y, 20);
  EXPECT_AT(pushed.ball(1).velocity, 0, 0);
}

TEST(Lab, ABallCanBeMovedAndFlungWithoutATick) {
  Trial trial("balls = [{}, { at = [9, 9] }]");
  trial.take({.kind = Input::Kind::move, .at = {50, 60}, .ball = 1});
  trial.take({.kind = Input::Kind::fling, .at = {7, 8}, .ball = 1});
  EXPECT_AT(trial.ball(1).at, 50, 60);
  EXPECT_AT(trial.ball(1).velocity, 7, 8);
}

TEST(Computer, GuardsAnySideByForeseeingTheBall) {
  // The ball crosses the track several times faster than the paddle can follow it.
  for (const std::string side :
       {"at = [300, 580] }]\nrules = [{ on = 'ball hits bottom'",
        "at = [300, 20] }]\nrules = [{ on = 'ball hits top'",
        "at = [20, 300], size = [15, 100], moves = 'y' }]\nrules = [{ on = 'ball hits left'",
        "at = [580, 300], size = [15, 100], moves = 'y' }]\nrules = [{ on = 'ball hits right'"}) {
    Trial trial(
        "world = { size = [600, 600] }\nballs = [{ velocity = [310, 290] }]\n"
        "paddles = [{ control = 'computer', speed = 250, " +
        side + ", do = 'lose: x' }]");
    EXPECT_EQ(trial.play(60).game.outcome(), Outcome::none) << side;
  }
}

TEST(Computer, JugglesUnderGravity) {
  Trial trial(R"(
    world = { gravity = 600 }
    balls = [{ at = [400, 100], velocity = [230, 0] }]
    paddles = [{ at = [400, 580] }]
    rules = [{ on = "ball hits bottom", do = "lose: x" }])",
              by_itself);
  EXPECT_EQ(trial.play(60).game.outcome(), Outcome::none);
}

TEST(Computer, ReactsLateAndNeverShakes) {
  Trial trial(R"(
    balls = [{ at = [100, 100], velocity = [0, 200] }]
    paddles = [{ at = [400, 580], control = "computer", reaction = 0.5, error = 10 }])");
  double x = trial.play(0.5).wall("paddle").at.x;
  EXPECT_EQ(x, 400);
  for (int i = 0; i < 180; ++i) {
    const double next = trial.tick().wall("paddle").at.x;
    ASSERT_LE(next, x);
    x = next;
  }
  EXPECT_NEAR(x, 100, 30);
}

TEST(Computer, GivesWayToAPlayerWhoTakesTheKeys) {
  Trial trial("paddles = [{ at = [100, 500], control = ['computer', 'arrows'] }]");
  EXPECT_AT(trial.play(1).wall("paddle").at, 400, 500);
  trial.press(Key::right).play(0.2).release(Key::right).play(1);
  EXPECT_AT(trial.wall("paddle").at, 500, 500);
}

TEST(Autoplay, AimsAtWhatThereIsToBreak) {
  Trial trial(R"(
    balls = [{ velocity = [0, 400] }]
    paddles = [{ at = [400, 580], steer = 60 }]
    walls = [{ at = [90, 80], size = [30, 30] }]
    rules = [{ on = "ball hits wall", do = "remove wall" }])",
              by_itself);
  EXPECT_EQ(trial.play(3).count("wall"), 0U);
}

TEST(Autoplay, CatchesGiftsAndDodgesDangers) {
  Trial trial(R"(
    game = { vars = { score = 0, lives = 1 } }
    balls = [{ name = "coin", count = 0, at = ["50..750", 20], velocity = [0, 300], through = ["rock"] },
             { name = "rock", count = 0, at = ["50..750", 20], velocity = [0, 250], radius = 20 }]
    paddles = [{ at = [400, 580], size = [60, 15] }]
    rules = [{ on = "every 2", do = "spawn coin" }, { on = "every 1.3", do = "spawn rock" },
             { on = "coin hits paddle", do = ["remove coin", "score += 1"] },
             { on = "rock hits paddle", do = "lives -= 1" }, { on = "lives <= 0", do = "lose: x" },
             { on = "coin hits bottom", do = "remove coin" }, { on = "rock hits bottom", do = "remove rock" }])",
              by_itself);
  EXPECT_EQ(trial.play(60).game.outcome(), Outcome::none);
  EXPECT_GE(trial.var("score"), 20);
}

}  // namespace
}  // namespace carom
