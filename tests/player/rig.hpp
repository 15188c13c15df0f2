#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include "lang/lang.hpp"
#include "picture/fake_rasteriser.hpp"
#include "player/player.hpp"
#include "present/draw_list.hpp"

namespace carom {

/// A world of 800 by 600 fills the stage of this size exactly.
inline constexpr Vec2 rig_size{800, 600 + toolbar_height};

/// A game that is lost after two seconds, with a point for each press of Space.
inline constexpr std::string_view short_game = R"(
[game]
title = "Quick"
intro = "Get set\nPress Space"
countdown = 3
vars = { score = 0, pace = 2, bonus = 1 }
hud = "Score {score}"
knobs = { pace = ["slow", "usual", "fast"], bonus = "1..100" }

[[balls]]
speed = 200

[[paddles]]
at = [400, 580]
speed = 600

[[rules]]
on = "key space"
do = ["score += bonus", "play pop"]

[[rules]]
on = "time >= 2"
do = "lose: Too slow\nScore {score}"

[text.zh]
"Quick" = "快"
"Get set\nPress Space" = "预备\n按空格"
)";

inline std::shared_ptr<const Scene> scene_of(std::string_view text) {
  return std::make_shared<const Scene>(load_scene(text));
}

/// A player, and a person's hands.
class Rig {
 public:
  explicit Rig(std::string_view text, PlayerOptions options = {.size = rig_size})
      : scene(scene_of(text)), player(scene, std::move(options)) {}

  void wait(double seconds, double rate = 60) {
    for (long frame = std::lround(seconds * rate); frame > 0; --frame) player.advance(1 / rate);
  }
  bool hold(Keycap key) { return player.key({.key = key}); }
  void release(Keycap key) { player.key({.key = key, .down = false}); }
  bool tap(Keycap key, bool shift = false) {
    const bool used = player.key({.key = key, .shift = shift});
    release(key);
    return used;
  }
  bool tap(char letter) { return tap(letter_keycap(letter)); }
  void mouse(PointerEvent::Kind kind, Vec2 at) { player.pointer({kind, at}); }
  void finger(PointerEvent::Kind kind, int id, Vec2 in_world) {
    player.pointer({kind, player.from_world(in_world), id, true});
  }
  void click(Vec2 at) {
    mouse(PointerEvent::Kind::down, at);
    mouse(PointerEvent::Kind::up, at);
  }
  void click(std::string_view label) { click(spot(label).centre()); }
  void drag(Vec2 from, Vec2 to) {
    mouse(PointerEvent::Kind::down, from);
    mouse(PointerEvent::Kind::move, to);
    mouse(PointerEvent::Kind::up, to);
  }
  void press_pad(const Gamepad& state) {
    player.gamepad(0, state);
    player.gamepad(0, {});
  }

  /// All that a frame says, a line of text to a line.
  std::string draw() {
    FakeRasteriser rasteriser;
    DrawList list(rasteriser);
    list.begin(2000, 2000);
    player.draw(list);
    std::string said = "\n";
    for (const std::string& line : rasteriser.lines) said += line + "\n";
    return said;
  }
  bool says(std::string_view words) { return draw().find(words) != std::string::npos; }
  /// The first control of that name.
  Rect spot(std::string_view label) {
    draw();
    for (const Spot& each : player.spots()) {
      if (each.label == label) return each.rect;
    }
    ADD_FAILURE() << "nothing is called " << label << " in" << draw();
    return {};
  }

  [[nodiscard]] Phase phase() const { return player.status().phase; }
  [[nodiscard]] std::int64_t ticks() const { return player.game().ticks(); }
  [[nodiscard]] const World& world() const { return player.game().world(); }
  [[nodiscard]] Ball ball() const { return world().ball(world().balls().at(0)); }
  [[nodiscard]] Vec2 paddle(std::size_t index = 0) const {
    return world().wall(world().walls().at(index)).at;
  }
  [[nodiscard]] double knob(std::size_t index) const {
    return std::get<double>(player.game().knob(index));
  }

  /// Writes the game down, reads it back, and runs it on a bare `Game`.
  void expect_recording_repeats_it() const {
    const std::string text = format_recording(player.recording(), *scene);
    const Recording recording = parse_recording(text, *scene);
    Game game(scene, {.seed = *recording.seed, .window = *recording.window});
    for (const TimedInput& timed : recording.inputs) {
      while (game.ticks() < timed.tick && game.outcome() == Outcome::none) game.tick();
      game.apply(timed.input);
    }
    while (game.ticks() < *recording.end && game.outcome() == Outcome::none) game.tick();
    EXPECT_EQ(game.ticks(), ticks());
    EXPECT_EQ(game.hash(), player.game().hash()) << text.substr(0, 2000);
  }

  std::shared_ptr<const Scene> scene;
  Player player;
};

}  // namespace carom
