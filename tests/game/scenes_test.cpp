// Plays the built-in scenes. CAROM_LONG=all, or a scene's name, adds an hour of play.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <tuple>

#include "game/advice.hpp"
#include "game/builtin_games.hpp"

namespace carom {
namespace {

/// Long enough for balls to land, pile up and be scored, and looked at all the way.
TEST(Scenes, EachPlaysSoundlyUnderAnyInput) {
  for (const BuiltinScene& scene : builtin_scenes()) {
    SCOPED_TRACE(scene.name);
    Trial trial(builtin(scene.name), {.autoplay = true});
    Monkey monkey(1);
    const std::uint64_t at_first = trial.game.world().hash();
    const int seconds = std::clamp(4000 / static_cast<int>(trial.balls().size() + 1), 4, 20);
    for (int turn = 0; turn < 4 * seconds && !HasFatalFailure(); ++turn) {
      if (turn % 8 == 0) monkey.act(trial);
      expect_sound(trial.play(0.25));
    }
    EXPECT_NE(trial.game.world().hash(), at_first);
  }
}

TEST(Scenes, NoneBeginsWithBallsInEachOther) {
  for (const BuiltinScene& scene : builtin_scenes()) {
    if (scene.name == "heptagon") continue;  // its balls burst from one spot
    if (scene.name == "marbles") continue;   // for fairness, no place depends on an earlier one
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      EXPECT_LT(Trial(builtin(scene.name), {.seed = seed}).worst_overlap(), 1e-6)
          << scene.name << ", seed " << seed;
    }
  }
}

TEST(Scenes, NoneHasARuleInDoubt) {
  for (const BuiltinScene& scene : builtin_scenes()) {
    for (const Diagnostic& advice : advice_on(Trial(builtin(scene.name)).game)) {
      ADD_FAILURE() << scene.name << ":" << advice.line << ": " << advice.message;
    }
  }
}

TEST(Scenes, EachSpeaksChinese) {
  const auto has_letters = [](const std::vector<TextPiece>& pieces) {
    return std::any_of(pieces.begin(), pieces.end(), [](const TextPiece& piece) {
      return piece.words.find_first_of("aeiou") != std::string::npos;
    });
  };
  for (const BuiltinScene& each : builtin_scenes()) {
    const auto scene = builtin(each.name);
    const GameSpec& game = scene->game;
    EXPECT_FALSE(game.title.empty() || game.about.empty()) << each.name;
    std::vector<Text> texts{game.title, game.about, game.intro, game.button, game.hud};
    const ControlsSpec& controls = scene->controls;
    texts.insert(texts.end(), {controls.keys, controls.pointer, controls.finger, controls.gamepad});
    for (const Button& button : scene->buttons) texts.push_back(button.text);
    for (const Caption& caption : scene->captions) texts.push_back(caption.text);
    for (const Chart& chart : scene->charts) texts.push_back(chart.title);
    for (const Knob& knob : scene->knobs) {
      texts.push_back(knob.label);
      texts.insert(texts.end(), knob.choices.begin(), knob.choices.end());
    }
    for (const Rule& rule : scene->rules) {
      for (const Action& action : rule.actions) texts.push_back(action.text);
    }
    for (const Text& text : texts) {
      EXPECT_FALSE(has_letters(text.in(Language::zh)))
          << each.name << ": " << text.in(Language::zh)[0].words;
    }
  }
}

TEST(Scenes, EachLastsAnHour) {
  const char* asked = std::getenv("CAROM_LONG");
  if (asked == nullptr) GTEST_SKIP() << "set CAROM_LONG=all";
  const BuiltinScene* only = find_builtin_scene(asked);
  for (const BuiltinScene& each : builtin_scenes()) {
    if (only != nullptr && only != &each) continue;
    SCOPED_TRACE(each.name);
    const auto scene = builtin(each.name);
    std::uint64_t seed = 1;
    Trial trial(scene, {.seed = seed, .autoplay = true});
    for (int second = 0; second < 3600 && !HasFatalFailure(); ++second) {
      expect_sound(trial.play(1));
      if (trial.game.outcome() == Outcome::none) continue;
      trial = Trial(scene, {.seed = ++seed, .autoplay = true});
    }
    std::printf("%s: an hour in %g games\n", std::string(each.name).c_str(), 1.0 * seed);
  }
}

TEST(Scenes, TheFirstReleasesRecordingsEndAsTheyDid) {
  const std::tuple<std::string, double, Outcome, double> endings[] = {
      {"breakout", 30.2, Outcome::none, 250},
      {"eater", 12.0333, Outcome::win, 25},
      {"paddle", 30.2, Outcome::none, 8},
      {"pong", 15.925, Outcome::lose, 70}};
  for (const auto& [name, seconds, outcome, score] : endings) {
    SCOPED_TRACE(name);
    std::stringstream text;
    text << std::ifstream(CAROM_SOURCE_DIR "/tests/fixtures/v1/" + name + "-3.txt").rdbuf();
    const auto scene = builtin(name);
    const Recording recording = parse_recording(text.str(), *scene);
    Trial trial(scene, {.seed = recording.seed.value()});
    for (const auto& [tick, input] : recording.inputs)
      trial.tick(tick - trial.game.ticks()).take(input);
    trial.tick(recording.end.value() - trial.game.ticks());
    EXPECT_NEAR(trial.game.time(), seconds, 1e-4);
    EXPECT_EQ(trial.game.outcome(), outcome);
    EXPECT_EQ(trial.var("score"), score);
  }
}

TEST(Paddle, AnIdlePlayerLosesAndAutoplaySurvives) {
  EXPECT_EQ(play_out(builtin("paddle"), 50, false, 120, expect_sound).lost, 1);
  EXPECT_EQ(play_out(builtin("paddle"), 10, true, 120, expect_sound).lost, 0);
}

TEST(Gravity, BallsComeToRestOnTheFloorOfAnyWindow) {
  for (const std::uint64_t seed : seeds(2)) {
    Trial trial(builtin("gravity"), {.seed = seed});
    trial.play(1).click({}).tick().take({.kind = Input::Kind::resize, .at = {640, 360}}).play(20);
    expect_sound(trial);
    EXPECT_EQ(trial.count("ball"), 200U);
    for (const Ball& ball : trial.balls()) {
      ASSERT_NEAR(ball.at.y + ball.radius, 360, 0.5);
      ASSERT_LT(length(ball.velocity), 1e-6);
    }
  }
}

TEST(Bounce, EveryBallKeepsItsSpeed) {
  for (const std::uint64_t seed : seeds(5)) {
    Trial trial(builtin("bounce"), {.seed = seed});
    expect_sound(trial.set("ball.speed", 300.0).play(30));
    for (const Ball& ball : trial.balls()) EXPECT_NEAR(length(ball.velocity), 300, 1e-6);
  }
}

TEST(Eater, AutoplayEatsEachBallOnce) {
  const auto check = [](const Trial& trial) { EXPECT_EQ(trial.var("score"), 25); };
  EXPECT_EQ(play_out(builtin("eater"), 20, true, 60, check).won, 1);
}

TEST(Pong, AnIdlePlayerLosesNearlyAlways) {
  EXPECT_GE(play_out(builtin("pong"), 100, false, 120, expect_sound).lost, 0.9);
}

TEST(Pong, AutoplayWinsAsOftenAsEachLevelIntends) {
  for (const auto& [level, share] : {std::pair{"easy", 0.95}, {"normal", 0.75}, {"hard", 0.4}}) {
    const Tally tally =
        play_out(builtin("pong", {std::string("difficulty=") + level}), 60, true, 300);
    EXPECT_NEAR(tally.won + tally.lost, 1, 1e-9) << level;
    const double standard_error = std::sqrt(share * (1 - share) / tally.games);
    EXPECT_NEAR(tally.won, share, 0.02 + 3.5 * standard_error) << level;
  }
}

TEST(Pong, TheServeComesSoonAndEachReturnScoresOnce) {
  const auto scene = builtin("pong");
  for (const std::uint64_t seed : seeds(30)) {
    Trial trial(scene, {.seed = seed});
    EXPECT_NEAR(length(trial.ball().velocity), 267, 1e-9);
    EXPECT_GT(std::abs(trial.ball().velocity.y), 180);
    // A player who chases the ball with the paddle's end, which is how balls get stuck.
    int approaches = 0;
    bool in_own_half = false;
    while (trial.game.outcome() == Outcome::none && trial.game.time() < 120) {
      const Vec2 at = trial.ball().at;
      approaches += at.y > 250 && !in_own_half ? 1 : 0;
      in_own_half = at.y > 250;
      trial.point({at.x + (at.y < 445 ? 40.0 + seed % 30 : 0), 0}).tick();
    }
    EXPECT_NE(trial.game.outcome(), Outcome::none) << seed;
    EXPECT_LE(trial.var("score"), 10 * approaches) << seed;
    EXPECT_GE(trial.var("score"), 10 * (approaches - 1)) << seed;
  }
}

TEST(Drawing, TheRainNeitherStopsNorPilesUp) {
  Trial trial(builtin("drawing"));
  expect_sound(trial.play(15));
  EXPECT_GT(trial.count("ball"), 40U);
  EXPECT_LT(trial.count("ball"), 250U);
  const std::size_t before = trial.count("ball");
  EXPECT_GT(trial.press(Key::space).tick().count("ball"), before + 30);
}

TEST(Breakout, AutoplayClearsItAndAnIdlePlayerDoesNot) {
  const auto scene = builtin("breakout");
  const Tally tally = play_out(scene, 10, true, 15 * 60, expect_sound);
  EXPECT_GE(tally.won, 0.9);
  const auto check = [](const Trial& trial) { EXPECT_EQ(trial.var("lives"), 0); };
  EXPECT_EQ(play_out(scene, 10, false, 600, check).lost, 1);
}

TEST(Duel, EndsWhenOneSideHasEleven) {
  const auto check = [](const Trial& trial) {
    EXPECT_EQ(std::max(trial.var("one"), trial.var("two")), 11);
    EXPECT_LT(std::min(trial.var("one"), trial.var("two")), 11);
  };
  EXPECT_EQ(play_out(builtin("duel"), 5, false, 600, check).won, 1);
  EXPECT_EQ(play_out(builtin("duel"), 2, true, 1800, check).won, 1);
}

/// The mean of `power`th powers of what `of` gives for each ball.
double moment(const Trial& trial, int power, double (*of)(const Ball&)) {
  const std::vector<Ball> balls = trial.balls();
  double sum = 0;
  for (const Ball& ball : balls) sum += std::pow(of(ball), power);
  return sum / static_cast<double>(balls.size());
}

TEST(Galton, TheBinsFillLikeABell) {
  Trial trial(builtin("galton", {"total=300"}));
  expect_sound(trial.play(25));
  ASSERT_EQ(trial.count("ball"), 300U);
  const auto aside = [](const Ball& ball) { return ball.at.x - 300; };
  const double variance = moment(trial, 2, aside);
  EXPECT_NEAR(moment(trial, 1, aside), 0, 4 * std::sqrt(variance / 300));
  EXPECT_NEAR(moment(trial, 4, aside) / (variance * variance), 3, 1);
}

TEST(Gas, SpeedsSettleOntoMaxwellsCurve) {
  Trial trial(builtin("gas"));
  const auto speed = [](const Ball& ball) { return length(ball.velocity); };
  EXPECT_NEAR(moment(trial, 1, speed), 150, 1e-6);
  trial.play(5);
  // In two dimensions the mean speed is √π / 2 of the root mean square.
  EXPECT_NEAR(std::sqrt(moment(trial, 2, speed)), 150, 1e-6);
  EXPECT_NEAR(moment(trial, 1, speed), 150 * 0.8862, 4);
}

TEST(Videos, RingsAndMelodyEnd) {
  EXPECT_EQ(play_out(builtin("rings"), 20, false, 600, expect_sound).won, 1);
  EXPECT_EQ(play_out(builtin("melody"), 5, false, 120, expect_sound).won, 1);
}

TEST(Videos, PongWarsTradesGroundAndLosesNone) {
  play_out(builtin("pong-wars"), 2, false, 60, [](const Trial& trial) {
    expect_sound(trial);
    EXPECT_EQ(trial.count("day") + trial.count("night"), 24U * 24);
    EXPECT_NEAR(static_cast<double>(trial.count("day")), 288, 200);
    for (const Ball& ball : trial.balls()) EXPECT_NEAR(length(ball.velocity), 640, 1e-6);
  });
}

TEST(Videos, TheHeptagonKeepsItsBalls) {
  for (const Ball& ball : Trial(builtin("heptagon")).play(20).balls()) {
    EXPECT_LT(length(ball.at - Vec2{400, 400}), 360 - ball.radius);
  }
}

TEST(Lab, CollideWaitsForBallsThatCloseSlowly) {
  Trial trial(builtin("collide"));
  trial.set("a.speed", 20.0).set("b.speed", 0.0).play(25);
  // 3 kg strikes 1 kg, which leaves half as fast again.
  EXPECT_NEAR(trial.ball(1).velocity.x, 30, 1e-6);
}

TEST(Lab, CollideRepeatsWithTheKnobs) {
  Trial trial(builtin("collide"));
  trial.set("b.mass", 3.0).set("a.bounce", 0.0).play(6 + 4);  // they meet at 2 s, and part for 4
  EXPECT_NEAR(trial.ball(0).velocity.x, (160 - 80) / 2.0, 0.01);
  EXPECT_NEAR(trial.ball(1).velocity.x, (160 - 80) / 2.0, 0.01);
}

TEST(Lab, CollisionsCountTheDigitsOfPi) {
  double digits = 1;
  for (const double clacks : {3, 31, 314, 3141}) {
    Trial trial(builtin("pi"));
    trial.set("digits", digits++).play(120);
    EXPECT_EQ(trial.game.outcome(), Outcome::win);
    EXPECT_EQ(trial.var("clacks"), clacks);
  }
}

}  // namespace
}  // namespace carom
