// What lets a scene be a game of aim and timing: held keys, `each`, `new`, totals and the aiming
// line.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "game/advice.hpp"
#include "game/trial.hpp"

namespace carom {
namespace {

double worked_out(const std::string& arithmetic, const std::string& things = "") {
  return Trial(fmt::format("game.vars.n = 0\nrules = [{{ on = 'start', do = 'n = {}' }}]\n{}",
                           arithmetic, things))
      .tick()
      .var("n");
}

TEST(Held, AKeyReadsOneUntilItsReleaseFires) {
  Trial trial(R"(game.vars = { held = 0, up = 0 }
rules = [{ on = "tick", do = "held += key.space" }, { on = "release space", do = "up += 1" }])");
  trial.release(Key::space).tick(5).press(Key::space).tick(90);
  EXPECT_EQ(trial.var("up"), 0);
  trial.release(Key::space).tick(5);
  EXPECT_EQ(trial.var("held"), 90);
  EXPECT_EQ(trial.var("up"), 1);
}

TEST(Held, ALiftIsAnsweredWhereItWasThoughThePointerMovesOn) {
  Trial trial(R"toml(balls = [{}]
game.vars.down = 0
rules = [{ on = "lift", do = ["ball.heading = direction(pointer, ball)", "ball.speed = 2 * distance(pointer, ball)"] },
         { on = "tick", do = "down += pointer.down" }])toml");
  trial.click({400, 300})
      .tick(3)
      .point({340, 380})
      .take({.kind = Input::Kind::lift})
      .point({0, 0})
      .tick();
  EXPECT_AT(trial.ball().velocity, 120, -160);
  EXPECT_EQ(trial.var("down"), 3);
}

TEST(Held, PointFiresOnceInATickInWhichThePointerMoved) {
  Trial trial("game.vars.n = 0\nrules = [{ on = 'point', do = 'n += pointer.x' }]");
  EXPECT_EQ(trial.tick().point({1, 0}).point({20, 0}).tick(5).click({300, 0}).tick(5).var("n"),
            320);
}

TEST(Each, AsksOfEveryMemberAndActsOnThatOne) {
  Trial trial(
      R"(balls = [{ at = [100, 100] }, { at = [100, 300], velocity = [200, 0] }, { at = [100, 500] },
         { name = "ghost", count = 0 }]
rules = [{ on = "time >= 1", each = "ball", if = "ball.speed < 1", do = ["remove ball", "after 0.1: spawn ghost at ball"] }])");
  ASSERT_EQ(trial.play(1.5).count("ball"), 1U);
  EXPECT_AT(trial.ball(0).at, 400, 300);
  EXPECT_AT(trial.ball(1).at, 100, 100);
  EXPECT_AT(trial.ball(2).at, 100, 500);
}

TEST(Each, LeavesOutWhatItMakesAndKeepsTheTriggersThings) {
  Trial trial(
      R"toml(balls = [{ at = [400, 580], velocity = [0, 600] }, { name = "mark", at = [100, 100], count = 2, step = { x = 100 } }]
rules = [{ on = "ball hits bottom", each = "mark", do = ["spawn mark", "new.x = mark.x + ball.x", "new.y = 200"] }])toml");
  ASSERT_EQ(trial.play(0.1).count("mark"), 4U);
  EXPECT_AT(trial.ball(3).at, 500, 200);
  EXPECT_AT(trial.ball(4).at, 600, 200);
}

TEST(Each, GoesOverTiesToo) {
  Trial trial(R"(balls = [{ count = 3, at = [100, 100], step = { x = 50 } }]
ties = [{ from = "ball", offset = [0, -50] }]
rules = [{ on = "start", each = "tie", if = "tie.number > 1", do = "remove tie" }])");
  EXPECT_EQ(trial.tick().count("tie"), 1U);
}

TEST(Touches, FiresOnceAsContactBeginsByAnyCause) {
  const auto touches = [](const std::string& pair, const std::string& action,
                          const std::string& second = "at = [130, 592]") {
    return Trial(fmt::format(R"(world.gravity = 500
game.vars.n = 0
balls = [{{ name = "a", at = [100, 592], bounce = 0 }}, {{ name = "b", {} }}]
rules = [{{ on = "{}", do = "n += 1" }}, {{ on = "time >= 1", do = "{}" }}])",
                             second, pair, action))
        .play(2)
        .var("n");
  };
  EXPECT_EQ(touches("a touches b", "shake"), 0);
  EXPECT_EQ(touches("bottom touches a", "shake"), 1);
  EXPECT_EQ(touches("a touches b", "a.vx = 100"), 1);
  EXPECT_EQ(touches("a touches b", "a.vx = 100", "at = [130, 592], through = 'a'"), 1);
  EXPECT_EQ(touches("a touches b", "a.radius = 40"), 1);
  EXPECT_EQ(touches("a touches b", "spawn b at a"), 1);
  EXPECT_EQ(touches("a touches a", "turn b into a", "at = [116, 592]"), 1);
}

TEST(Hits, FireAsABallReachesAnOpenEdgeOrDecoration) {
  Trial trial(R"(world.edges = "open"
game.vars = { line = 0, edge = 0 }
balls = [{ at = [100, 300], velocity = [600, 0], radius = 10 }]
walls = [{ size = [20, 600], solid = false }]
rules = [{ on = "ball hits wall", do = "line += time" }, { on = "ball hits right", do = "edge += time" }])");
  EXPECT_AT(trial.play(2).ball().velocity, 600, 0);
  EXPECT_NEAR(trial.var("line"), (390 - 110) / 600.0, 1.01 * tick_seconds);
  EXPECT_NEAR(trial.var("edge"), (800 - 110) / 600.0, 1.01 * tick_seconds);
}

TEST(New, IsAllThatTheLastSpawnMade) {
  Trial trial(R"(balls = [{ at = "random" }]
rules = [{ on = "start", do = ["spawn ball", "spawn 2 ball", "new.radius = 10 + new.number"] }])");
  std::vector<double> radii;
  for (const Ball& ball : trial.tick().balls()) radii.push_back(ball.radius);
  EXPECT_EQ(radii, (std::vector<double>{8, 8, 13, 14}));
}

TEST(New, AfterADelayIsStillThatOfItsOwnFiring) {
  Trial passing(R"(balls = [{ count = 0, at = "random" }]
rules = [{ on = "every 0.1", do = ["spawn ball", "after 0.35: remove new"] }])");
  EXPECT_EQ(passing.play(2.01).count("ball"), 4U);
  Trial late(R"(balls = [{ at = "random" }]
rules = [{ on = "start", do = ["after 1: spawn ball", "after 1: new.radius = 20"] }])");
  EXPECT_EQ(late.play(2).ball(1).radius, 20);
  EXPECT_EQ(late.ball(0).radius, 8);
}

TEST(Totals, GoOverAGroup) {
  const std::string balls = R"(balls = [{ at = [100, 100], velocity = [30, 40], mass = 2 },
  { at = [300, 300], velocity = [0, 120], mass = 1 }, { name = "none", count = 0 }, { name = "sun", at = [0, 500], delay = 9 }])";
  EXPECT_NEAR(worked_out("sum(all ball.mass * ball.speed ^ 2 / 2)", balls), 9700, 1e-9);
  EXPECT_EQ(worked_out("sum(ball.mass * all ball.mass)", balls), 5);
  EXPECT_EQ(worked_out("mean(all ball.mass)", balls), 1.5);
  EXPECT_EQ(worked_out("max(all ball.speed) - min(all ball.speed)", balls), 70);
  EXPECT_EQ(worked_out("max(all ball.mass - mean(all ball.mass))", balls), 0.5);
  EXPECT_NEAR(worked_out("min(distance(sun, all ball))", balls), std::hypot(300, 199), 1e-9);
  EXPECT_EQ(worked_out("sum(all (ball.mass - 4) ^ 2)", balls), 13);
  EXPECT_EQ(worked_out("max(all -ball.vy) + sum(all 0.5 * ball.mass)", balls), -38.5);
  EXPECT_EQ(worked_out("sum(all abs(key.left - ball.vx))", balls), 30);
  EXPECT_NEAR(worked_out("min(all distance(ball, sun))", balls), std::hypot(300, 199), 1e-9);
  EXPECT_EQ(worked_out("min(all none.x) + mean(all none.x) + max(all none.x)", balls), 0);
  EXPECT_EQ(worked_out("min(all ball.mass, 7)", balls), 2);  // of two numbers: the oldest's, and 7
}

TEST(Totals, AsATriggerFireOnceForTheWholeGroup) {
  Trial trial(R"toml(game.vars.n = 0
balls = [{ count = 5, at = "random" }]
rules = [{ on = "max(all ball.speed) < 1", do = "n += 1" }])toml");
  EXPECT_EQ(trial.play(1).var("n"), 1);
}

TEST(Functions, AgreeWithTheCLibrary) {
  for (const double x : {1e-9, 0.3, 0.7, 1.0, 2.5, 10.0, 44.0, 600.0}) {
    EXPECT_NEAR(worked_out(fmt::format("exp({})", x)) / std::exp(x), 1, 1e-15) << x;
    EXPECT_NEAR(worked_out(fmt::format("exp(-{})", x)) * std::exp(x), 1, 1e-15) << x;
    EXPECT_NEAR(worked_out(fmt::format("log({})", x)), std::log(x), 4e-15) << x;
    EXPECT_NEAR(worked_out(fmt::format("tan({})", x)), std::tan(x * M_PI / 180), 1e-13) << x;
  }
  EXPECT_EQ(worked_out("log(0) + log(-1) + tan(90) + exp(1000)"), 0);
  EXPECT_EQ(worked_out("ceil(2.1) + ceil(-2.1) + ceil(0.07 * 100)"), 3 - 2 + 7);
  EXPECT_EQ(worked_out("round(0.285 * 100) - round(-1.005 * 100) + round(0.4999)"), 29 + 101);
  EXPECT_EQ(worked_out("clamp(5, 1, 3) + clamp(-5, 1, 3) + clamp(2, 1, 3)"), 6);
}

TEST(Names, AScenesOwnWinOverLaterWords) {
  Trial trial(R"toml(game.vars = { distance = 3, new = 4, sum = 0, tick = 1, each = 2, log = 0 }
balls = [{ name = "key", at = [100, 100], vars = { item = 5, left = 7, mean = 9 }, label = "{mean}" }, { name = "lift", at = [100, 200] }]
rules = [{ on = "start", do = ["spawn lift", "sum = distance + new + tick + each + key.item + key.left", "log = distance(key, lift)"] }])toml");
  EXPECT_EQ(trial.tick().var("sum"), 22);
  EXPECT_EQ(trial.var("log"), 100);
  EXPECT_EQ(trial.game.label(trial.all("key")[0], Language::en), "9");
}

TEST(Item, PicksFromEveryListAndPicksAgainWhenItIsSet) {
  Trial trial(
      R"(balls = [{ item = 1, radius = [10, 20], color = ["red", "blue"], vars = { worth = [1, 5], hits = 3 } }]
game.vars.n = 0
rules = [{ on = "start", do = ["ball.hits = 2", "ball.item += 1", "n = ball.worth * ball.hits"] }])");
  EXPECT_EQ(trial.ball().radius, 10);
  EXPECT_EQ(trial.color("ball"), red);
  EXPECT_EQ(trial.tick().ball().radius, 20);
  EXPECT_EQ(trial.color("ball"), blue);
  EXPECT_EQ(trial.var("n"), 10);
}

TEST(Ranking, ByAFieldIsLiveAndBeginsWithThoseWhoHaveFinished) {
  Trial trial(R"(game.hud = "{ranking by ball.x:3}"
balls = [{ label = "a", at = [300, 100] }, { label = "b", at = [100, 200], velocity = [100, 0] },
         { label = "c", at = [200, 300] }, { label = "d", at = [50, 400] }]
rules = [{ on = "time >= 3", each = "ball", if = "ball.x < 60", do = "rank ball" }])");
  const auto shown = [&] { return trial.game.words(trial.game.scene().game.hud, Language::en); };
  EXPECT_EQ(shown(), "1. a\n2. c\n3. b");
  trial.play(2.5);
  EXPECT_EQ(shown(), "1. b\n2. a\n3. c");
  trial.play(1);
  EXPECT_EQ(shown(), "1. d\n2. b\n3. a");
}

TEST(Aim, FollowsTheFlightThatTheShotThenTakes) {
  Trial trial(R"(world.gravity = 500
balls = [{ count = 0, bounce = 0.8 }]
walls = [{ name = "gun", at = [100, 100], solid = false }, { shape = "circle", at = [330, 260], radius = 60 }]
aim = { at = "gun", heading = "20", speed = 400, bounces = 2, length = 5000, if = "ball.count == 0" }
rules = [{ on = "click", do = ["spawn ball at gun", "new.heading = 20", "new.speed = 400"] }])");
  const std::uint64_t before = trial.game.hash();
  const Flight flight = trial.game.aim().value();
  EXPECT_EQ(trial.game.hash(), before);
  ASSERT_EQ(flight.bounces.size(), 3U);
  EXPECT_NEAR(length(flight.bounces[0] - Vec2{330, 260}), 68, 1e-6);

  EXPECT_FALSE(trial.click({}).tick().game.aim());
  for (const Vec2 foreseen : flight.path) {
    if (std::find(flight.bounces.begin(), flight.bounces.end(), foreseen) != flight.bounces.end())
      continue;
    EXPECT_AT(trial.ball().at, foreseen.x, foreseen.y);
    trial.tick();
  }
}

TEST(Aim, TakesAHeldBallAndEndsAtItsLength) {
  const Trial trial(R"(balls = [{ at = [100, 100] }, { at = [100, 300], delay = 5 }]
aim = { if = "ball.delay > 0", heading = 0, speed = 300, length = 250 })");
  EXPECT_AT(trial.game.aim().value().path.back(), 350, 300);
}

TEST(Aim, ShowsTheWayThatAStruckBallIsPushed) {
  const Trial trial(R"(balls = [{ at = [100, 100], radius = 10 }, { at = [300, 112], radius = 10 }]
aim = { heading = 0, speed = 300 })");
  const Flight::Push push = trial.game.aim().value().push.value();
  EXPECT_AT(push.way, 0.8, 0.6);
  EXPECT_AT(push.from, 308, 118);
}

TEST(Paddles, StayInTheirArea) {
  Trial trial(
      "paddles = [{ moves = 'xy', control = 'pointer', at = [400, 500], area = [[700, 550], [100, "
      "320]] }]");
  EXPECT_AT(trial.point({0, 0}).play(2).wall("paddle").at, 100, 320);
  EXPECT_AT(trial.wall("paddle").velocity, 0, 0);
}

TEST(Computer, DoesNotPinABallInACorner) {
  for (const char* shape :
       {"shape = 'circle', radius = 30", "size = [100, 15]", "size = [40, 40]"}) {
    for (const char* ball :
         {"at = [20, 20], radius = 15", "at = [770, 560], radius = 8, bounce = 0.5",
          "at = [17, 583], radius = 15"}) {
      Trial trial(fmt::format(
          "balls = [{{ {} }}]\npaddles = [{{ moves = 'xy', control = 'computer', {} }}]", ball,
          shape));
      const Vec2 start = trial.ball().at;
      while (trial.game.time() < 20 && length(trial.ball().at - start) < 150) trial.tick();
      EXPECT_LT(trial.game.time(), 20) << shape << "; " << ball;
    }
  }
}

TEST(Demo, IsWhatAutoplayPlaysOverAndOver) {
  const char* scene =
      R"(game = { vars = { n = 0, drawn = "0..1" }, demo = "seed 7\n0.5 press space\n1 release space" }
rules = [{ on = "key space", do = "n += 1" }])";
  EXPECT_EQ(Trial(scene).play(5).var("n"), 0);
  EXPECT_EQ(Trial(scene, {.autoplay = true}).play(5).var("n"), 3);
  EXPECT_EQ(Trial(scene, {.autoplay = true}).var("drawn"), Trial(scene, {.seed = 7}).var("drawn"));
}

TEST(Buttons, AreByDefaultTheKeysThatSentencesUse) {
  const std::string rules =
      "game.vars.n = 0\nrules = [{ on = 'release right', do = 'n = key.left + key.q' }]\n";
  std::string texts;
  for (const Button& button : load_scene(rules).buttons)
    texts += button.text.fixed_words(Language::en);
  EXPECT_EQ(texts, "←Q→");
  EXPECT_TRUE(load_scene(rules + "buttons = []").buttons.empty());
  EXPECT_EQ(load_scene(rules + "buttons = [{ key = 'q', text = 'Fire' }]").buttons.size(), 1U);
}

std::string advice_for(const std::string& rule,
                       const std::string& balls = "count = 3, at = 'random'") {
  const Trial trial(fmt::format(R"(game.vars = {{ lives = 3, n = 0 }}
balls = [{{ {} }}, {{ name = "ghost", count = 0 }}]
walls = [{{ name = "ring", shape = "ring" }}]
rules = [{{ {} }}])",
                                balls, rule));
  std::string all;
  for (const Diagnostic& each : advice_on(trial.game))
    all += fmt::format("{}: {}", each.line, each.message);
  return all;
}

TEST(Advice, PointsOutARuleThatCanNeverFire) {
  const std::string never = "4: this rule can never fire: ";
  EXPECT_EQ(advice_for("on = 'ball hits ghost', do = 'shake'"),
            never + "nothing ever makes a \"ghost\"");
  EXPECT_EQ(advice_for("on = 'ball hits ball', do = 'shake'", ""),
            never + "there is never more than one \"ball\"");
  EXPECT_EQ(advice_for("on = 'ball escapes ring', do = 'shake'"),
            never + "\"ring\" has no gaps to escape by");
  for (const char* rule :
       {"on = 'lives == 0', do = 'n += 1'", "on = 'tick', if = 'ghost.count > 0', do = 'shake'",
        "on = 'lives == 0', do = 'lives += 1'", "on = 'time == 0', do = 'shake'",
        "on = 'ball.count > 3', do = 'shake'", "on = 'start', if = 'time > 5', do = 'shake'",
        "on = 'ball.speed < 0', do = 'shake'"}) {
    EXPECT_TRUE(advice_for(rule).starts_with(never + "a comparison")) << rule;
  }
  for (const char* rule : {"on = 'lives == 3', do = 'shake'", "on = 'ball hits ball', do = 'shake'",
                           "on = 'tick', if = 'lives > 0', do = 'lives -= 1'",
                           "on = 'ghost.count == 0', do = 'spawn ghost'"}) {
    EXPECT_EQ(advice_for(rule), "") << rule;
  }
}

/// Of a scene with these rules, whether each is said never to fire: `x` if so, and else a dot.
std::string dead_rules(const std::vector<std::pair<std::string, std::string>>& rules) {
  std::string scene =
      "game.vars = { a = 0, b = 0 }\nballs = [{}, { name = 'ghost', count = 0 }]\nrules = [\n";
  for (const auto& [on, action] : rules)
    scene += fmt::format("{{ on = '{}', do = '{}' }},\n", on, action);
  std::string marks(rules.size(), '.');
  for (const Diagnostic& each : advice_on(Trial(scene + "]").play(0.1).game))
    marks.at(each.line - 4) = 'x';
  return marks;
}

TEST(Advice, CountsOnlyOnWhatRulesThatCanFireDo) {
  EXPECT_EQ(dead_rules({{"ghost hits top", "spawn ghost"}}), "x");
  EXPECT_EQ(dead_rules({{"a == 1", "b += 1"}, {"b == 1", "a += 1"}}), "xx");
  EXPECT_EQ(dead_rules({{"ghost hits top", "win"}, {"a == 1", "spawn ghost"}, {"a == 0", "a = 1"}}),
            "...");
  std::vector<std::pair<std::string, std::string>> chain;
  for (int step = 40; step >= 0; --step)
    chain.emplace_back(fmt::format("a == {}", step), fmt::format("a = {}", step + 1));
  EXPECT_EQ(dead_rules(chain), std::string(chain.size(), '.'));
}

TEST(Advice, KnowsHowFarAValueCanGo) {
  EXPECT_EQ(dead_rules({{"click", "a = 1"}, {"a == 1", "win"}, {"a == 2", "win"}}), "..x");
  EXPECT_EQ(dead_rules({{"click", "a = 0.3"}, {"a == 0.1 * 3", "win"}}), "..");
  EXPECT_EQ(dead_rules({{"tick", "a += 1 up to 5"}, {"a >= 5", "win"}, {"a > 5", "win"}}), "..x");
  EXPECT_EQ(dead_rules({{"tick", "a -= b down to -2"}, {"a < -2", "win"}}), ".x");
  EXPECT_EQ(dead_rules({{"tick", "a += -1"}, {"a < -9", "win"}, {"a > 0", "win"}}), "..x");
  EXPECT_EQ(dead_rules({{"tick", "a += 1 up to -time"}, {"a < -9", "win"}}), "..");
  EXPECT_EQ(dead_rules({{"ball.bounce > 1", "win"}, {"ball.bounce < 1", "win"}}), "x.");
  EXPECT_EQ(dead_rules({{"ball.heading < 0", "win"}, {"ball.x < 0", "win"}}), "x.");
  EXPECT_EQ(dead_rules({{"ball.count == 0", "win"}}), "x");
  EXPECT_EQ(dead_rules({{"ball.count == 0", "win"}, {"click", "remove ball"}}), "..");
  EXPECT_EQ(dead_rules({{"ball.count == 0", "win"}, {"click", "turn ball into ghost"}}), "..");
}

TEST(Advice, OffersEachWhereOneIsAskedAndAllAreChanged) {
  const std::string rule = "on = 'every 1', if = 'ball.speed < 1', do = 'remove ball'";
  EXPECT_TRUE(advice_for(rule).ends_with("add each = \"ball\""));
  EXPECT_EQ(advice_for(rule, "count = 1"), "");
  EXPECT_EQ(advice_for(rule + ", each = 'ball'"), "");
  EXPECT_EQ(advice_for("on = 'every 1', if = 'ball.speed < 1', do = 'remove all ball'"), "");
}

}  // namespace
}  // namespace carom
