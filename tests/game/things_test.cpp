// Laying things, knobs, limits and the report.

#include <gtest/gtest.h>

#include <set>

#include "game/limits.hpp"
#include "game/report.hpp"
#include "game/trial.hpp"

namespace carom {
namespace {

using Words = std::vector<std::string>;

/// The first complaint about a scene that loads but cannot be laid.
Diagnostic refusal(std::string_view text) {
  const auto scene = std::make_shared<const Scene>(load_scene(text));
  try {
    const Trial trial(scene);
  } catch (const BadInput& error) {
    return error.diagnostics().at(0);
  }
  return {};
}

double least_gap(const std::vector<Ball>& balls) {
  double least = max_length;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      least =
          std::min(least, length(balls[i].at - balls[j].at) - balls[i].radius - balls[j].radius);
    }
  }
  return least;
}

TEST(Laying, DefaultsAreTheFormats) {
  const Trial trial("balls = [{}]\nwalls = [{}, { shape = 'line', points = [[0, 0], [9, 9]] }]");
  EXPECT_AT(trial.ball().at, 400, 300);
  EXPECT_AT(trial.ball().velocity, 0, 0);
  EXPECT_EQ(trial.ball().radius, 8);
  EXPECT_EQ(trial.ball().mass, 64);
  EXPECT_AT(trial.wall().at, 400, 300);
  EXPECT_EQ(width_of(trial.wall()), 100);
  EXPECT_AT(trial.wall("wall", 1).at, 0, 0);
}

TEST(Laying, HeadingsRunClockwiseFromTheRight) {
  EXPECT_AT(Trial("balls = [{ speed = 50, heading = 90 }]").ball().velocity, 0, 50);
}

TEST(Laying, APolygonsFirstCornerLiesAtItsAngle) {
  const WallDef wall =
      Trial("walls = [{ shape = 'polygon', sides = 4, radius = 50, angle = 30 }]").wall();
  EXPECT_EQ(wall.angle, 30);
  EXPECT_AT(std::get<Outline>(wall.shape).contours.at(0).vertices.at(0).at, 50, 0);
}

TEST(Laying, RangesAndListsAreDrawnForEachThing) {
  const Trial trial(
      "balls = [{ count = 2000, radius = '2..20', mass = [1, 2], through = ['ball'] }]");
  double radii = 0;
  double masses = 0;
  for (const Ball& ball : trial.balls()) {
    ASSERT_TRUE(ball.radius >= 2 && ball.radius <= 20 && (ball.mass == 1 || ball.mass == 2));
    radii += ball.radius;
    masses += ball.mass;
  }
  // Five standard errors each.
  EXPECT_NEAR(radii / 2000, 11, 0.6);
  EXPECT_NEAR(masses / 2000, 1.5, 0.06);
}

TEST(Laying, StepsAddUp) {
  const Trial trial(R"(balls = [{ count = 3, at = [100, 100], radius = 5, speed = 0, heading = 0,
                                  step = { radius = 2, at = [50, 10], speed = 30 } }])");
  EXPECT_EQ(trial.ball(2).radius, 9);
  EXPECT_AT(trial.ball(2).at, 200, 120);
  EXPECT_AT(trial.ball(2).velocity, 60, 0);
}

TEST(Laying, AGridIsCentredAndItsNeighboursTouch) {
  const Trial trial(
      "walls = [{ grid = [3, 2], size = [40, 10], at = [200, 100], stagger = true }]");
  ASSERT_EQ(trial.count("wall"), 6U);
  EXPECT_AT(trial.wall("wall", 0).at, 160, 95);
  EXPECT_AT(trial.wall("wall", 2).at, 240, 95);
  EXPECT_AT(trial.wall("wall", 3).at, 180, 105);
  EXPECT_GE(least_gap(Trial("balls = [{ grid = [8, 8], radius = '3..9' }]").balls()), 0);
}

TEST(Laying, AMapsDigitTakesThatItemOfEveryList) {
  const Trial trial(R"(
    walls = [{ map = ["1.2", " #1"], cell = [20, 10], size = [[8, 8], [6, 6]], legend = { "#" = "steel" }, color = ["red", "blue"] },
             { name = "steel", count = 0 }])");
  ASSERT_EQ(trial.count("wall"), 3U);
  EXPECT_AT(trial.wall("wall", 1).at, 420, 295);
  EXPECT_EQ(width_of(trial.wall("wall", 1)), 6);
  EXPECT_EQ(trial.color("wall", 1), blue);
  EXPECT_EQ(trial.color("wall", 2), red);
  EXPECT_AT(trial.wall("steel").at, 400, 305);
}

TEST(Laying, TheLevelPicksTheMap) {
  Trial trial(R"(
    game = { vars = { level = 1 } }
    walls = [{ levels = ["1", "111"] }]
    rules = [{ on = "click", do = ["remove all wall", "level += 1", "spawn wall"] }])");
  EXPECT_EQ(trial.count("wall"), 1U);
  EXPECT_EQ(trial.click({}).tick().count("wall"), 3U);
  EXPECT_EQ(trial.click({}).tick().count("wall"), 1U);
}

TEST(Laying, ShufflingKeepsThePlacesAndChangesTheirOrder) {
  std::vector<double> places;
  for (const Ball& ball : Trial("balls = [{ grid = [20, 1], shuffle = true }]").balls()) {
    places.push_back(ball.at.x);
  }
  EXPECT_FALSE(std::is_sorted(places.begin(), places.end()));
  EXPECT_EQ(std::set<double>(places.begin(), places.end()).size(), 20U);
}

TEST(Laying, RandomPlacesAreInsideAndClearOfAllThatWouldBeHit) {
  const Trial trial(R"(
    balls = [{ count = 300, at = "random", radius = "4..14", delay = 1 }, { at = [150, 300], radius = 100 }]
    walls = [{ shape = "circle", radius = 100, at = [650, 300] }]
    paddles = [{ shape = "circle", radius = 100 }])");
  EXPECT_GE(least_gap(trial.balls()), 0);
  for (const Ball& ball : trial.balls()) {
    EXPECT_GE(std::min({ball.at.x, ball.at.y, 800 - ball.at.x, 600 - ball.at.y}), ball.radius);
    EXPECT_GE(length(ball.at - Vec2{650, 300}), 100 + ball.radius);
    EXPECT_GE(length(ball.at - Vec2{400, 300}), 100 + ball.radius);
  }
  EXPECT_TRUE(trial.game.limits_met().empty());
}

TEST(Laying, AFullWorldStillTakesEveryBallAndSaysSo) {
  const Trial trial("world = { size = [100, 100] }\nballs = [{ count = 1500, at = 'random' }]");
  EXPECT_EQ(trial.count("ball"), 1500U);
  EXPECT_TRUE(trial.met("no room"));
}

TEST(Laying, ARainbowSpreadsOverTheWholeGroup) {
  const Trial trial("balls = [{ color = 'rainbow' }, { count = 2, color = 'rainbow' }]");
  EXPECT_GT(trial.color("ball", 0).red, 200);
  EXPECT_GT(trial.color("ball", 1).green, 200);
  EXPECT_GT(trial.color("ball", 2).blue, 200);
}

TEST(Laying, ADelayHoldsABallStillForJustThatLong) {
  Trial trial("world = { gravity = 100 }\nballs = [{ velocity = [60, 0], delay = 0.5 }]");
  EXPECT_AT(trial.play(0.5).ball().at, 400, 300);
  EXPECT_AT(trial.play(1).ball().at, 460, 350);
}

TEST(Laying, ThroughBelongsToTheDeclarationAndEitherSidesWordIsEnough) {
  Trial trial(R"(
    balls = [{ at = [300, 100], velocity = [100, 0], through = ["wall"] },
             { at = [300, 200], velocity = [100, 0] },
             { name = "ghost", at = [300, 300], velocity = [100, 0] }]
    walls = [{ size = [10, 600], through = ["ghost"] }])");
  trial.play(2);
  EXPECT_EQ(trial.ball(0).velocity.x, 100);
  EXPECT_EQ(trial.ball(1).velocity.x, -100);
  EXPECT_EQ(trial.ball(2).velocity.x, 100);
}

TEST(Laying, WhatCannotBeLaidIsRefusedAtItsDeclaration) {
  EXPECT_EQ(refusal("[[balls]]\n[[balls]]\nradius = 301").line, 2U);
  EXPECT_EQ(refusal("[[balls]]\ncount = 0\nradius = '1..301'").line, 1U);
  EXPECT_EQ(refusal("\n[[balls]]\ncount = 9\nstep = { radius = -2 }").line, 2U);
  EXPECT_EQ(refusal("[[balls]]\ncount = 1500000\n[[balls]]\ncount = 1500000").line, 3U);
  EXPECT_EQ(refusal("[[paddles]]\ncount = 1000").line, 1U);
  EXPECT_EQ(refusal("world = { edges = 'open' }\nballs = [{ radius = 301 }]").line, 0U);
}

TEST(Window, OnlyAWorldThatFollowsItChangesSize) {
  const Input half{.kind = Input::Kind::resize, .at = {640, 360}};
  EXPECT_AT(Trial("balls = [{}]").take(half).game.world().size(), 800, 600);
  Trial trial("world = { size = 'window' }\npaddles = [{ at = [1200, 700] }]");
  EXPECT_AT(trial.game.world().size(), 1280, 720);
  EXPECT_AT(trial.take(half).wall("paddle").at, 590, 352.5);
}

constexpr std::string_view with_knobs = R"(
  game.vars = { pace = 1 }
  game.knobs = { "ball.count" = "1..50", "ball.radius" = "1..20", "ball.color" = "color", pace = ["slow", "fast"], "world.gravity" = "0..100", "world.edges.bottom" = "0..1", "spark.speed" = "0..90" }
  balls = [{ count = 5, at = "random", radius = 6 }, { name = "spark", count = 0, speed = 30 }])";

TEST(Knobs, StartAtWhatTheSceneSays) {
  const Trial trial(with_knobs);
  EXPECT_EQ(trial.knob("ball.count"), KnobValue(5.0));
  EXPECT_EQ(trial.knob("ball.radius"), KnobValue(6.0));
  EXPECT_NEAR(std::get<double>(trial.knob("spark.speed")), 30, 1e-9);
}

TEST(Knobs, AHeadingIsCountedAsItsKnobCountsIt) {
  const Trial trial(
      "game.knobs = { 'ball.heading' = '-90..0' }\nballs = [{ speed = 9, heading = -45 }]");
  EXPECT_NEAR(std::get<double>(trial.knob("ball.heading")), -45, 1e-9);
}

TEST(Knobs, HoldForThingsMadeLater) {
  Trial trial(with_knobs);
  trial.set("ball.radius", 3.0).set("ball.color", red).set("ball.count", 9.0).tick();
  ASSERT_EQ(trial.count("ball"), 9U);
  for (const std::size_t index : {0U, 8U}) {
    EXPECT_EQ(trial.ball(index).radius, 3);
    EXPECT_EQ(trial.color("ball", index), red);
  }
}

TEST(Knobs, ALowerCountKeepsTheOldest) {
  Trial trial(with_knobs);
  const Vec2 oldest = trial.ball().at;
  EXPECT_EQ(trial.set("ball.count", 1.0).count("ball"), 1U);
  EXPECT_EQ(trial.ball().at, oldest);
}

TEST(Knobs, AreHeldInRangeAndIgnoreNonsense) {
  Trial trial(with_knobs);
  trial.set("world.gravity", 1e9).set("pace", 7.0).set("world.edges.bottom", 0.5);
  trial.set("ball.count", std::nan("")).set("ball.radius", red).set("ball.color", 3.0);
  trial.take({.kind = Input::Kind::set, .knob = 99}).take({.kind = Input::Kind::move, .ball = 99});
  EXPECT_EQ(trial.game.world().gravity(), 100);
  EXPECT_EQ(trial.var("pace"), 2);
  EXPECT_EQ(trial.knob("world.edges.bottom"), KnobValue(0.5));
  EXPECT_EQ(trial.count("ball"), 5U);
}

TEST(Knobs, NewLabelsMakeOneThingEach) {
  Trial trial(
      "game.knobs = { 'ball.labels' = 'words' }\nballs = [{ labels = 'A, B', at = 'random' }]");
  EXPECT_EQ(trial.knob("ball.labels"), KnobValue(Words{"A", "B"}));
  ASSERT_EQ(trial.set("ball.labels", Words{"Ann", "{x}", "小明"}).count("ball"), 3U);
  EXPECT_EQ(trial.game.label(trial.all("ball")[1], Language::en), "{x}");
}

TEST(ARingThatPulsesAtEachHit, KeepsItsBallsHoweverManyPulsesEndAtOnce) {
  Trial trial(R"(
    world = { gravity = 900, edges = "open" }
    balls = [{ count = 100, radius = 6, speed = 200 }]
    walls = [{ name = "ring", shape = "ring", radius = 200 }]
    rules = [{ on = "ball hits ring", do = "ring.radius += 10 for 0.1" }])");
  for (const Ball& ball : trial.play(15).balls()) EXPECT_LT(length(ball.at - Vec2{400, 300}), 700);
}

TEST(ARingThatPulsesBothWaysAtOnce, KeepsItsBallsToo) {
  Trial trial(R"(
    world = { edges = "open" }
    balls = [{ count = 64, radius = 6, speed = 200 }]
    walls = [{ name = "ring", shape = "ring", radius = 200 }]
    rules = [{ on = "start", do = ["ring.radius += 80 for 2", "ring.radius -= 50 for 2"] }])");
  for (const Ball& ball : trial.play(3).balls()) EXPECT_LT(length(ball.at - Vec2{400, 300}), 200);
}

TEST(Limits, BallsThatDoubleStopWhenTheWorldIsFull) {
  Trial trial(R"(
    balls = [{ at = "random", radius = 12, through = ["ball"] }]
    rules = [{ on = "every 0.01", do = "spawn ball.count ball" }, { on = "ball hits ball", do = "flash ball" }])");
  EXPECT_LE(trial.play(0.25).count("ball"), playing::crowd_size + 1);
  EXPECT_TRUE(trial.met("no room"));
}

TEST(Limits, BallsThatSplitAreReckonedByTheSizeThatTheyThenHave) {
  Trial trial(R"(
    balls = [{ count = 4, at = "random", radius = 70 }]
    [[rules]]
    on = "every 0.05"
    each = "ball"
    if = "ball.radius > 4"
    do = ["ball.radius /= 1.414", "spawn ball at ball", "new.radius = ball.radius"])");
  EXPECT_EQ(trial.play(0.6).count("ball"), 2048U);
  EXPECT_FALSE(trial.met("no room"));
}

TEST(Limits, RulesAddOnlySoManyBalls) {
  Trial trial(R"(
    balls = [{ at = "random", through = ["ball"] }]
    rules = [{ on = "start", do = "spawn 1e30 ball" }])");
  EXPECT_EQ(trial.tick().count("ball"), playing::max_spawned_balls + 1);
  EXPECT_TRUE(trial.met("count limit"));
}

TEST(Limits, SpeedsAndNumbersThatRunAwayAreHeld) {
  Trial trial(R"(
    game = { vars = { n = 2 } }
    balls = [{ speed = 100 }]
    rules = [{ on = "every 0.001", do = ["ball.speed *= 1000", "n *= n"] }])");
  EXPECT_NEAR(length(trial.tick(5).ball().velocity), max_speed, 1);
  EXPECT_EQ(trial.var("n"), playing::max_number);
  EXPECT_TRUE(trial.met("speed limit"));
}

TEST(Limits, RuleWorkInATickIsBounded) {
  Trial trial(R"(
    game = { vars = { n = 0 } }
    walls = [{ grid = [40, 40], size = [2, 2], vars = { m = 0 } }]
    rules = [{ on = "every 0.000001", do = ["all wall.m += 1", "n += 1"] }])");
  EXPECT_LT(trial.tick().var("n") * 1600, playing::base_work);
  EXPECT_TRUE(trial.met("work limit"));
}

TEST(Limits, NoValueFromARuleBreaksTheWorld) {
  for (const std::string value : {"0", "-1", "1e300", "-1e300", "1 / 0", "sqrt(-1)"}) {
    for (const std::string field :
         {"ball.x",       "ball.vx",       "ball.speed",    "ball.heading", "ball.radius",
          "ball.mass",    "ball.bounce",   "ball.friction", "ball.spin",    "ball.delay",
          "wall.y",       "wall.speed",    "wall.vy",       "wall.radius",  "wall.thickness",
          "wall.angle",   "wall.spin",     "paddle.width",  "paddle.speed", "paddle.steer",
          "paddle.error", "world.gravity", "bottom.bounce"}) {
      std::string text = R"(
        balls = [{ speed = 100 }]
        walls = [{ shape = "polygon", sides = 5 }]
        paddles = [{ at = [400, 580], control = "computer" }]
        rules = [{ on = "start", do = ")";
      Trial trial(text.append(field).append(" = ").append(value).append("\" }]"));
      ASSERT_NO_THROW(trial.tick(3)) << field << " = " << value;
      EXPECT_TRUE(std::isfinite(length(trial.ball().at))) << field << " = " << value;
    }
  }
}

TEST(Report, ListsEverythingInOrderOfCreationWithEveryDigit) {
  Trial trial(R"(
    game = { vars = { score = 0.1 } }
    balls = [{ at = [100.125, 20], color = "gold", label = 'a "b"', vars = { hits = 3 } }]
    walls = [{ at = [1, 2], angle = 30, color = "red" }]
    paddles = [{ name = "you", color = "blue" }]
    rules = [{ on = "time >= 0.5", do = ["score *= 3", "rank ball", "win: Done\nwell"] }])");
  std::string report = report_json(trial.play(1).game, 0.25);
  report.erase(report.find(R"("hash":")") + 8, 16);
  EXPECT_EQ(
      report,
      R"({"time":0.5,"outcome":"win","message":"Done\u000awell",)"
      R"("vars":{"score":0.30000000000000004},"hash":"","step_ms":0.25,"ranking":["a \"b\""],)"
      R"("balls":[{"name":"ball","at":[100.125,20],"velocity":[0,0],"radius":8,"mass":64,)"
      R"("spin":0,"color":"#ffd700","label":"a \"b\"","vars":{"hits":3}}],)"
      R"("paddles":[{"name":"you","at":[400,300],"velocity":[0,0],"mass":0,"angle":0,"spin":0,)"
      R"("color":"#0000ff"}],)"
      R"("walls":[{"name":"wall","at":[1,2],"velocity":[0,0],"mass":0,"angle":30,"spin":0,)"
      R"("color":"#ff0000"}],"ties":[]})");
}

}  // namespace
}  // namespace carom
