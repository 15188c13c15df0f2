// The lab and the knobs.

#include <vector>

#include "player/rig.hpp"
#include "player/timeline.hpp"

namespace carom {
namespace {

using Kind = PointerEvent::Kind;

constexpr std::string_view crowd = R"(
[world]
gravity = 500
[[balls]]
count = 12
at = "random"
radius = 25
speed = 300
[[paddles]]
at = [400, 580]
)";
constexpr std::string_view one_ball =
    "[[balls]]\nat = [200, 300]\nradius = 20\nvelocity = [0, 0]\n";
constexpr std::string_view with_knobs = R"(
[game]
knobs = { "ball.count" = "1..101", "world.gravity" = "0..1.0", "ball.color" = "color", "racer.labels" = "words" }
[[balls]]
at = "random"
color = "white"
[[balls]]
name = "racer"
at = "random"
labels = "Ann, Bo"
)";

TEST(Lab, StepsBackThroughTheVeryStatesThatWerePlayed) {
  Rig rig(crowd);
  rig.tap('l');
  std::vector<std::uint64_t> hashes;
  std::vector<Vec2> places;
  for (int tick = 0; tick < 300; ++tick) {
    places.push_back(rig.ball().at);
    hashes.push_back(rig.player.game().hash());
    rig.tap(Keycap::period);
  }
  EXPECT_EQ(rig.phase(), Phase::paused);
  for (; !hashes.empty(); hashes.pop_back(), places.pop_back()) {
    rig.tap(Keycap::comma);
    ASSERT_EQ(rig.player.game().hash(), hashes.back()) << rig.ticks();
    ASSERT_EQ(rig.ball().at, places.back());
  }
  rig.tap(Keycap::comma);
  EXPECT_EQ(rig.ticks(), 0);
}

TEST(Lab, GoesBackToAnyTickOfALongRun) {
  Timeline timeline(scene_of("[[balls]]\nspeed = 333\n"), {}, std::nullopt, true);
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < 60 * ticks_per_second; ++tick) {
    hashes.push_back(timeline.game().hash());
    timeline.tick();
  }
  for (const std::size_t tick : {7199U, 7080U, 5001U, 5000U, 121U, 0U}) {
    timeline.go_back_to(static_cast<std::int64_t>(tick));
    EXPECT_EQ(timeline.game().hash(), hashes[tick]) << tick;
  }
}

TEST(Lab, ForgetsTheFutureThatWasSteppedOutOf) {
  Rig rig(crowd);
  rig.hold(Keycap::left);
  rig.wait(0.5);
  rig.release(Keycap::left);
  rig.wait(0.75);
  rig.click("Lab");
  rig.click("Back a second");
  EXPECT_EQ(rig.ticks(), 30);
  const double x = rig.paddle().x;
  rig.tap('p');
  rig.wait(1);
  EXPECT_EQ(rig.paddle().x, x) << "a key that was down then is not down now";
  rig.expect_recording_repeats_it();
}

TEST(Lab, StepsBackOutOfTheEnd) {
  Rig rig(short_game);
  rig.player.play();
  rig.wait(6);
  rig.tap('l');
  rig.click("Step back");
  EXPECT_EQ(rig.phase(), Phase::paused);
  rig.click("Step forward");
  EXPECT_EQ(rig.player.status().outcome, Outcome::lose);
}

TEST(Lab, SlowsTimeOnlyWhileItIsOpen) {
  Rig rig(crowd);
  rig.tap('l');
  rig.tap(Keycap::minus);
  rig.tap(Keycap::minus);
  EXPECT_TRUE(rig.says("0.25×"));
  rig.wait(1);
  EXPECT_EQ(rig.ticks(), 30);
  rig.tap('l');
  rig.wait(1);
  EXPECT_EQ(rig.ticks(), 150);
}

TEST(Lab, DragsABallAndThenItsVelocity) {
  Rig rig(one_ball);
  rig.tap('l');
  const auto on_screen = [&](double x, double y) { return rig.player.from_world({x, y}); };
  rig.mouse(Kind::down, on_screen(205, 300));
  rig.mouse(Kind::move, on_screen(405, 100));
  rig.wait(0.5);
  EXPECT_EQ(rig.ticks(), 0) << "time waits for the hand";
  EXPECT_LT(length(rig.ball().at - Vec2{400, 100}), 1e-9);
  rig.mouse(Kind::up, on_screen(405, 100));

  // The handle of a ball at rest lies just to its right; its arrow spans a quarter of a second.
  rig.drag(on_screen(420, 100) + Vec2{18, 0}, on_screen(400, 150));
  EXPECT_EQ(rig.ball().velocity, (Vec2{0, 200}));
  rig.wait(1);
  EXPECT_NEAR(rig.ball().at.y, 300, 1e-6);
  rig.drag(on_screen(400, 300), on_screen(-500, 300));
  EXPECT_EQ(rig.ball().at.x, 20);
  rig.expect_recording_repeats_it();
}

TEST(Lab, SwitchesOverlaysAndKeepsThemOverARestart) {
  Rig rig(crowd);
  rig.tap('l');
  while (!rig.player.status().focus.starts_with("Energy")) ASSERT_TRUE(rig.tap(Keycap::tab));
  EXPECT_EQ(rig.player.status().focus, "Energy: off");
  rig.tap(Keycap::enter);
  rig.player.restart();
  EXPECT_EQ(rig.player.status().focus, "Energy: on");
  rig.tap('l');
  rig.wait(0.5);
  EXPECT_TRUE(rig.says("Energy"));
}

TEST(Knobs, SlideByPointerAndByKeysInRoundSteps) {
  Rig rig(with_knobs);
  rig.tap('k');
  for (int i = 0; i < 4; ++i) rig.tap(Keycap::right);
  EXPECT_EQ(rig.world().ball_count(), 5U + 2);
  const Rect slider = rig.spot("Ball count");
  rig.click(slider.centre());
  EXPECT_EQ(rig.knob(0), 51);
  rig.drag(slider.centre(), {5000, 0});
  EXPECT_EQ(rig.knob(0), 101);
  rig.tap(Keycap::down);
  for (int i = 0; i < 7; ++i) rig.tap(Keycap::right);
  EXPECT_EQ(rig.world().gravity(), 0.07);
  rig.wait(0.1);
  rig.expect_recording_repeats_it();
}

TEST(Knobs, LastOverARestartButNotOverAStepBackToBeforeThem) {
  Rig rig(with_knobs);
  rig.player.set_knob(0, 9.0);
  rig.wait(0.5);
  rig.player.set_knob(0, 30.0);
  rig.wait(0.1);
  rig.tap(Keycap::comma, true);
  rig.player.restart();
  EXPECT_EQ(rig.knob(0), 9);
  rig.expect_recording_repeats_it();
}

TEST(Knobs, PickAColourAndKeepItsHueThroughBlack) {
  Rig rig(with_knobs);
  rig.click("Adjust");
  const auto color = [&] { return std::get<Color>(rig.player.game().knob(2)); };
  rig.click(rig.spot("Ball color").centre());
  const Rect saturation = rig.spot("Saturation");
  rig.drag(saturation.centre(), {5000, 0});
  EXPECT_EQ(color().green, 255);
  const Rect lightness = rig.spot("Lightness");
  rig.drag(lightness.centre(), {0, 0});
  EXPECT_EQ(color(), (Color{0, 0, 0}));
  rig.click(lightness.centre());
  EXPECT_EQ(color(), (Color{0, 255, 255}));
}

TEST(Knobs, TakeATypedListOfNames) {
  Rig rig(with_knobs);
  const auto names = [&] { return std::get<std::vector<std::string>>(rig.player.game().knob(3)); };
  rig.wait(0.5);
  rig.click("Adjust");
  rig.click("Racer labels");
  EXPECT_TRUE(rig.player.status().typing);
  EXPECT_FALSE(rig.tap('r')) << "a letter is text, not a shortcut";
  rig.player.type("Zoë\r\nRaj\r\n");
  rig.player.compose("xiao");
  EXPECT_TRUE(rig.says("xiao"));
  rig.player.type("小明了");
  rig.tap(Keycap::backspace);
  rig.tap(Keycap::enter);
  EXPECT_EQ(names(), (std::vector<std::string>{"Zoë", "Raj", "小明"}));
  EXPECT_EQ(rig.ticks(), 0) << "new names start a new race";

  rig.click("Racer labels");
  rig.player.type("Nobody");
  rig.tap(Keycap::escape);
  EXPECT_FALSE(rig.player.status().typing);
  EXPECT_EQ(names().size(), 3U);
  rig.click("Racer labels");
  rig.tap(Keycap::right);
  rig.player.type(", Di");
  rig.click({100, 300});
  EXPECT_EQ(names().size(), 4U);
  rig.expect_recording_repeats_it();
}

TEST(Panel, ScrollsByWheelFingerAndFocus) {
  Rig rig(with_knobs, {.size = {800, 300}});
  rig.click("Adjust");
  rig.click("Lab");
  EXPECT_TRUE(rig.spot("Speeds").empty());
  EXPECT_FALSE(rig.player.wheel({100, 200}, 5000));
  EXPECT_TRUE(rig.player.wheel({700, 200}, 5000));
  const Vec2 speeds = rig.spot("Speeds").centre();
  rig.player.pointer({Kind::down, speeds, 1, true});
  rig.player.pointer({Kind::move, speeds + Vec2{0, 30}, 1, true});
  EXPECT_NEAR(rig.spot("Speeds").centre().y, speeds.y + 30, 1e-9);
  rig.player.pointer({Kind::up, speeds + Vec2{0, 30}, 1, true});
  rig.tap(Keycap::down);
  rig.draw();
  EXPECT_FALSE(rig.spot("Ball count").empty());
  while (!rig.player.status().focus.starts_with("Speeds")) ASSERT_TRUE(rig.tap(Keycap::tab));
  EXPECT_EQ(rig.player.status().focus, "Speeds: off") << "the drag was not a press";
}

}  // namespace
}  // namespace carom
