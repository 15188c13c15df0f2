#include <gtest/gtest.h>

#include "game/trial.hpp"

namespace carom {
namespace {

/// A game with the variables `a` and `b`, both 0, and these rules and things.
Trial with(const std::string& rules, const std::string& things = "", std::uint64_t seed = 1) {
  return Trial("game = { vars = { a = 0, b = 0 } }\nrules = [" + rules + "]\n" + things,
               {.seed = seed});
}

double value_of(const std::string& expression) {
  return with("{ on = 'start', do = 'a = " + expression + "' }").tick().var("a");
}

/// It meets the right edge 0.92 s after the start.
constexpr const char* runner = "balls = [{ at = [700, 300], velocity = [100, 0] }]\n";
/// Both meet the one wall in the same tick, the newer first.
constexpr const char* two_at_a_wall = R"(
  balls = [{ at = [286.7, 280], velocity = [100, 0] }, { at = [286.8, 320], velocity = [100, 0] }]
  walls = [{ at = [300, 300], size = [10, 100] }, { name = "rubble", count = 0, color = "red" }])";

TEST(Triggers, StartFiresOnTheFirstTickOnly) {
  Trial trial = with("{ on = 'start', do = 'a += 1' }");
  EXPECT_EQ(trial.var("a"), 0);
  EXPECT_EQ(trial.tick().var("a"), 1);
  EXPECT_EQ(trial.play(1).var("a"), 1);
}

TEST(Triggers, EveryKeepsExactTime) {
  Trial trial = with("{ on = 'every 0.1', do = 'a += 1' }, { on = 'every 0.003', do = 'b += 1' }");
  EXPECT_EQ(trial.tick(11).var("a"), 0);
  EXPECT_EQ(trial.tick().var("a"), 1);
  EXPECT_EQ(trial.play(29.9).var("a"), 300);
  EXPECT_EQ(trial.var("b"), 10'000);
}

TEST(Triggers, KeysAndClicksFireOnThePress) {
  Trial trial = with("{ on = 'key q', do = 'a += 1' }, { on = 'click', do = 'b += pointer.x' }");
  trial.press(letter_key('q'))
      .press(Key::space)
      .click({5, 0})
      .click({70, 0})
      .point({900, 0})
      .play(1);
  EXPECT_EQ(trial.release(letter_key('q')).tick().var("a"), 1);
  EXPECT_EQ(trial.var("b"), 75);
}

TEST(Triggers, AComparisonFiresEachTimeThatItBecomesTrue) {
  Trial trial =
      with("{ on = 'every 0.1', do = 'a = (a + 1) % 4' }, { on = 'a < 2', do = 'b += 1' }");
  EXPECT_EQ(trial.tick().var("b"), 1);
  EXPECT_EQ(trial.play(1).var("b"), 3);
}

TEST(Triggers, AComparisonOnAFieldIsWatchedForEachThing) {
  Trial trial = with(
      "{ on = 'ball.x > 500', do = ['a = a * 10 + ball.number', 'remove ball'] },"
      "{ on = 'ball.x > 500', do = 'b += 1' }",
      "balls = [{ count = 3, at = [400, 100], velocity = [60, 0], step = { at = [20, 50] } }]");
  EXPECT_EQ(trial.play(2).var("a"), 321);
  EXPECT_EQ(trial.var("b"), 3);
}

TEST(Triggers, ARestingBallDoesNotHitAgain) {
  Trial trial = with("{ on = 'ball hits bottom', do = 'a += 1' }",
                     "world = { gravity = 1000 }\nballs = [{ bounce = 0 }]");
  EXPECT_EQ(trial.play(5).var("a"), 1);
}

TEST(Triggers, AnEscapeIsOutwardOnly) {
  Trial trial = with("{ on = 'ball escapes wall', do = 'a += 1' }", R"(
    balls = [{ at = [200, 300], velocity = [100, 0] }]
    walls = [{ shape = "ring", radius = 100, gaps = [40, 40] }])");
  EXPECT_EQ(trial.play(2.9).var("a"), 0);
  EXPECT_EQ(trial.play(0.2).var("a"), 1);
}

TEST(Triggers, OfTwoBallsOfOneNameTheOlderIsBallAndTheNewerOther) {
  Trial trial =
      with("{ on = 'ball hits ball', do = ['a += ball.radius', 'b += other.radius'] }",
           "balls = [{ radius = 5 }, { at = [300, 300], velocity = [100, 0], radius = 7 }]");
  EXPECT_EQ(trial.play(1).var("a"), 5);
  EXPECT_EQ(trial.var("b"), 7);
}

TEST(Triggers, TwoNamesMayComeInEitherOrder) {
  Trial trial = with(
      "{ on = 'cue hits ball', do = 'a += cue.radius' }, { on = 'ball hits cue', do = 'b += "
      "cue.radius' }",
      "balls = [{}, { name = 'cue', at = [300, 300], velocity = [100, 0], radius = 7 }]");
  EXPECT_EQ(trial.play(1).var("a"), 7);
  EXPECT_EQ(trial.var("b"), 7);
}

TEST(Order, ContactsGoByTimeEachThroughItsRulesInFileOrder) {
  Trial trial = with(
      "{ on = 'ball hits wall', do = 'a = a * 10 + ball.number' },"
      "{ on = 'ball hits wall', do = 'a = a * 10 + 9' }",
      two_at_a_wall);
  EXPECT_EQ(trial.tick().var("a"), 2919);
}

TEST(Order, AnEventFinishesButLaterOnesOfARemovedThingAreDropped) {
  Trial trial = with(
      "{ on = 'ball hits wall', do = ['remove wall', 'a += wall.x'] },"
      "{ on = 'ball hits wall', do = 'b += 1' }",
      two_at_a_wall);
  EXPECT_EQ(trial.tick().var("a"), 300);
  EXPECT_EQ(trial.var("b"), 1);
  EXPECT_TRUE(trial.game.world().walls().empty());
}

TEST(Order, ATurnedThingRaisesNoEventUnderEitherName) {
  Trial trial = with(
      "{ on = 'ball hits wall', do = ['turn wall into rubble', 'a += 1'] },"
      "{ on = 'ball hits rubble', do = 'b += 1' }",
      two_at_a_wall);
  EXPECT_EQ(trial.tick().var("a"), 1);
  EXPECT_EQ(trial.var("b"), 0);
  EXPECT_EQ(trial.color("rubble"), red);
  EXPECT_EQ(width_of(trial.wall("rubble")), 10);
}

TEST(Order, ActionsRaiseNoEventsInTheirOwnTick) {
  Trial trial =
      with("{ on = 'a == 0', do = ['a = 1', 'b += 1'] }, { on = 'a == 1', do = 'a = 0' }");
  EXPECT_EQ(trial.tick().var("a"), 1);
  EXPECT_EQ(trial.tick(9).var("b"), 5);
}

TEST(Order, AllConditionsMustHoldWhenTheRulesTurnComes) {
  Trial trial = with(
      "{ on = 'start', do = 'a = 2' }, { on = 'start', if = ['a > 1', 'a != 3'], do = 'b += 1' },"
      "{ on = 'start', if = ['a > 1', 'a < 2'], do = 'b += 10' }");
  EXPECT_EQ(trial.tick().var("b"), 1);
}

TEST(Order, TheFirstEndingStandsAndStopsTheClock) {
  Trial trial = with(
      "{ on = 'every 1.5', do = ['a = 2 / 3', 'lose: {a} {a:3} {-b} at {time}', 'win: no', 'b = "
      "1'] }");
  trial.play(2).game.tick();
  EXPECT_EQ(trial.game.outcome(), Outcome::lose);
  EXPECT_EQ(trial.game.last_words(Language::en), "0.67 0.667 0 at 1.5");
  EXPECT_EQ(trial.game.time(), 1.5);
  EXPECT_EQ(trial.var("b"), 1);
}

TEST(Arithmetic, FollowsSchoolRules) {
  EXPECT_EQ(value_of("2 + 3 * 4 ^ 2"), 50);
  EXPECT_EQ(value_of("-7 % 3"), 2);
  EXPECT_EQ(value_of("2 ^ -2"), 0.25);
  EXPECT_NEAR(value_of("27 ^ (1 / 3)"), 3, 1e-12);
  EXPECT_EQ(value_of("1e200 ^ 1"), 1e200);
  EXPECT_EQ(value_of("min(abs(-3), max(1, 2)) + floor(1.9) + round(1.5) + sign(-4) + sqrt(9)"), 7);
  EXPECT_EQ(value_of("sin(90) + cos(180) + world.width"), 800);
  EXPECT_EQ(value_of("1 / 0 + sqrt(-1)"), 0);
}

TEST(Arithmetic, TenTenthsMakeOne) {
  EXPECT_EQ(with("{ on = 'every 0.1', do = 'a += 0.1' }, { on = 'a == 1', do = 'b = 1' }")
                .play(2)
                .var("b"),
            1);
}

TEST(Actions, UpToAndDownToStopAtTheBound) {
  Trial trial = with("{ on = 'every 0.1', do = ['a += 3 up to 10', 'b -= 3 down to -7'] }");
  EXPECT_EQ(trial.play(1).var("a"), 10);
  EXPECT_EQ(trial.var("b"), -7);
}

TEST(Actions, ANameInTheTriggerIsOneThingAndAllIsTheGroup) {
  const std::string balls = "balls = [{}, { at = [700, 100], velocity = [100, 0] }]";
  Trial trial =
      with("{ on = 'ball hits right', do = ['ball.mass = 5', 'all ball.radius -= 1'] }", balls);
  EXPECT_EQ(trial.play(1).ball(0).mass, 49);
  EXPECT_EQ(trial.ball(1).mass, 5);
  EXPECT_EQ(trial.ball(1).radius, 7);
}

TEST(Actions, SpeedKeepsTheHeadingAndHeadingTheSpeed) {
  EXPECT_AT(with("{ on = 'ball hits right', do = 'ball.speed *= 3 up to 250' }", runner)
                .play(1)
                .ball()
                .velocity,
            -250, 0);
  EXPECT_AT(with("{ on = 'start', do = 'ball.heading += 90' }", runner).tick().ball().velocity, 0,
            100);
  EXPECT_AT(with("{ on = 'start', do = 'ball.speed = 9' }", "balls = [{ heading = 270 }]")
                .tick()
                .ball()
                .velocity,
            0, -9);
}

TEST(Actions, SpawnMakesOneFromTheDeclarationOrAtAPlace) {
  Trial trial = with(
      "{ on = 'click', do = ['spawn dot', 'spawn 2 dot at pointer', 'spawn dot at wall'] }", R"(
    balls = [{ name = "dot", count = 0, at = [9, 9], radius = "1..5", through = ["dot", "wall"] }]
    walls = [{ at = [200, 100] }])");
  ASSERT_EQ(trial.click({50, 60}).tick().count("dot"), 4U);
  EXPECT_AT(trial.ball(0).at, 9, 9);
  EXPECT_AT(trial.ball(2).at, 50, 60);
  EXPECT_AT(trial.ball(3).at, 200, 100);
  EXPECT_NE(trial.ball(1).radius, trial.ball(2).radius);
}

TEST(Actions, ARemovedThingStillGivesItsPlace) {
  Trial trial = with(
      "{ on = 'ball hits wall', do = ['remove wall', 'spawn rubble at wall', 'after 1: spawn "
      "rubble at wall'] }",
      two_at_a_wall);
  ASSERT_EQ(trial.tick(120).count("rubble"), 1U);
  EXPECT_AT(trial.tick().wall("rubble", 1).at, 300, 300);
}

TEST(Actions, TurnKeepsMotionAndOrderAndTakesLookAndRules) {
  Trial trial = with(
      "{ on = 'start', do = 'turn ball into big' }, { on = 'big hits right', do = 'a += 1' }", R"(
    balls = [{ at = [700, 100], velocity = [100, 0] }, { name = "big", radius = 20, color = "blue" }])");
  EXPECT_EQ(trial.play(1).count("ball"), 0U);
  EXPECT_EQ(trial.all("big").at(0).ball, trial.game.world().balls().at(0));
  EXPECT_EQ(trial.color("big"), blue);
  EXPECT_EQ(trial.var("a"), 1);
  EXPECT_AT(trial.ball().at, 760, 100);
}

TEST(Actions, AnEdgeIsAWallThatCanBeDulledOrRemoved) {
  EXPECT_AT(with("{ on = 'start', do = 'right.bounce = 0.5' }", runner).play(1).ball().velocity,
            -50, 0);
  EXPECT_AT(with("{ on = 'start', do = 'remove right' }", runner).play(2).ball().at, 900, 300);
}

TEST(Actions, WithinReachesOnlyWhatIsNear) {
  Trial trial = with(
      "{ on = 'start', do = ['all wall.hits -= 1 within 25 of ball'] }, { on = 'wall.hits == 0', "
      "do = 'remove wall' }",
      "balls = [{ through = ['wall'] }]\nwalls = [{ grid = [5, 5], size = [20, 20], vars = { hits "
      "= 1 } }]");
  EXPECT_EQ(trial.tick(2).count("wall"), 20U);
}

TEST(Actions, WithinFindsTheCentresOfItsOwnGroupInACrowdOnEveryHit) {
  Trial grid = with("{ on = 'start', do = ['remove all ball within 21 of mark'] }",
                    "balls = [{ grid = [9, 9], cell = [20, 20], radius = 9 }, { name = 'mark', "
                    "radius = 1, through = 'ball' }]");
  EXPECT_EQ(grid.tick().count("ball"), 81U - 5);
  EXPECT_EQ(grid.count("mark"), 1U);

  Trial crowd = with("{ on = 'ball hits ball', do = 'all ball.color = red within 20 of ball' }",
                     "balls = [{ count = 4000, at = 'random', radius = 3, speed = 300 }]");
  EXPECT_TRUE(crowd.tick(5).game.limits_met().empty());
}

TEST(Actions, RankPlacesEachThingOnce) {
  Trial trial = with(
      "{ on = 'ball hits right', do = ['rank ball', 'rank ball', 'a += 1'] }, { on = 'a == 2', do "
      "= 'win: {ranking}' }",
      "balls = [{ labels = 'Ann, Bo', at = [700, 100], velocity = [100, 0], step = { at = [9, 50] "
      "} }]");
  EXPECT_EQ(trial.play(2).game.last_words(Language::en), "1. Bo\n2. Ann");
}

TEST(Actions, ASoundIsCuedAtTheInstantOfImpact) {
  Trial trial = with(
      "{ on = 'ball hits right', do = ['play next note', 'play next note', 'burst ball', 'remove "
      "ball'] }",
      std::string(runner) + "sound = { notes = 'C4 D4' }");
  const auto cues = trial.tick(111).game.cues();
  ASSERT_EQ(cues.size(), 3U);
  EXPECT_NEAR(cues[0].time, 0.92, 1e-9);
  EXPECT_NEAR(cues[0].speed, 100, 1e-9);
  EXPECT_EQ(cues[1].pitch, 1);
  EXPECT_EQ(cues[2].kind, Cue::Kind::burst);
  EXPECT_TRUE(trial.tick().game.cues().empty());
}

TEST(Timed, ChangesThatOverlapOrAreCappedLeaveNothingBehind) {
  Trial trial =
      with("{ on = 'click', do = 'paddle.width *= 1.5 up to 200 for 2' }", "paddles = [{}]");
  EXPECT_EQ(width_of(trial.click({}).play(1).wall("paddle")), 150);
  EXPECT_EQ(width_of(trial.click({}).play(0.5).wall("paddle")), 200);
  EXPECT_EQ(width_of(trial.play(1).wall("paddle")), 150);
  EXPECT_EQ(width_of(trial.play(1).wall("paddle")), 100);
}

TEST(Timed, WhatIsChangedForGoodMeanwhileStays) {
  Trial trial = with(
      "{ on = 'start', do = ['a += 5 for 1', 'b += 5 for 1'] }, { on = 'click', do = ['a += 1', 'b "
      "= 3'] }");
  EXPECT_EQ(trial.play(0.5).click({}).tick().var("a"), 6);
  EXPECT_EQ(trial.play(1).var("a"), 1);
  EXPECT_EQ(trial.var("b"), 3);
}

TEST(Timed, SlowMotionEndsOnTheCourseThatTheBallHasThen) {
  EXPECT_AT(
      with("{ on = 'start', do = 'ball.speed *= 0.5 for 3' }", runner).play(4).ball().velocity,
      -100, 0);
  EXPECT_AT(with("{ on = 'start', do = 'ball.vx *= 0.5 for 3' }", runner).play(4).ball().velocity,
            -100, 0);
  EXPECT_AT(with("{ on = 'start', do = 'ball.speed = 0 for 3' }", runner).play(3.5).ball().velocity,
            100, 0);
}

TEST(Timed, AThingMayGoBeforeItsChangeWearsOff) {
  Trial trial = with(
      "{ on = 'start', do = ['ball.radius *= 2 for 1', 'after 1: a = 1'] }, { on = 'click', do = "
      "['remove ball', 'spawn ball', 'ball.radius = 3'] }",
      "balls = [{}]");
  EXPECT_EQ(trial.tick().click({}).play(2).ball().radius, 3);
  EXPECT_EQ(trial.var("a"), 1);
}

constexpr const char* busy_rules =
    "{ on = 'ball hits ball', do = ['ball.heading += -9..9', 'a += 1 for 0.3'] },"
    "{ on = 'ball hits top', do = ['remove ball', 'after 0.2: spawn ball'] }";

std::string busy_things(const std::string& looks) {
  return "paddles = [{ at = [400, 580], control = 'computer', error = 9, steer = 40 }]\n"
         "balls = [{ count = 40, at = 'random', radius = '9..20', speed = 300" +
         looks + " }]";
}

TEST(Streams, LooksAndSoundsChangeNothingNotEvenTheHash) {
  const std::string shows =
      ", { on = 'ball hits left', if = '0..1 < 0.5', do = ['ball.color = random for 1', "
      "'ball.glow = 0..9', 'burst ball', 'after 0..1: play pop'] }";
  Trial plain = with(busy_rules, busy_things(""));
  Trial gaudy = with(busy_rules,
                     busy_things(", color = ['random', 'red'], glow = '0..9', label = ['a', 'b']"));
  Trial showy = with(busy_rules + shows, busy_things(""));
  EXPECT_EQ(plain.play(3).game.hash(), gaudy.play(3).game.hash());
  EXPECT_EQ(plain.game.hash(), showy.play(3).game.hash());
}

TEST(Streams, ASeedDecidesARunAndACopyHasItsFuture) {
  Trial original = with(busy_rules, busy_things(""), 7);
  Trial copy = original.play(1);
  EXPECT_EQ(original.play(2).game.hash(), copy.play(2).game.hash());
  EXPECT_EQ(original.game.hash(), with(busy_rules, busy_things(""), 7).play(3).game.hash());
  EXPECT_NE(original.ball().at, with(busy_rules, busy_things(""), 8).play(3).ball().at);
}

TEST(Streams, TheHashCoversWhatHasYetToShow) {
  const auto after = [](const std::string& action) {
    return with("{ on = 'start', do = '" + action + "' }", "balls = [{ vars = { n = 0 } }]")
        .tick()
        .game.hash();
  };
  EXPECT_NE(after("a = 1"), after("a = 2"));
  EXPECT_NE(after("ball.n = 1"), after("ball.n = 2"));
  EXPECT_NE(after("ball.delay = 1"), after("ball.delay = 2"));
  EXPECT_NE(after("a = 1 for 1"), after("a = 1 for 2"));
  EXPECT_NE(after("after 1: a = 1"), after("after 2: a = 1"));
  EXPECT_NE(Trial("paddles = [{}]").game.hash(),
            Trial("paddles = [{}]").press(Key::left).game.hash());
}

}  // namespace
}  // namespace carom
