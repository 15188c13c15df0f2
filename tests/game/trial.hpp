#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "game/game.hpp"
#include "game/plan.hpp"
#include "lang/lang.hpp"

namespace carom {

/// A game under test, with its things and variables at hand by name.
class Trial {
 public:
  explicit Trial(std::shared_ptr<const Scene> scene, GameOptions options = {})
      : game(std::move(scene), single_threaded(options)) {}
  explicit Trial(std::string_view text, const GameOptions& options = {})
      : Trial(std::make_shared<const Scene>(load_scene(text)), options) {}

  Trial& tick(std::int64_t count = 1) {
    for (; count > 0 && game.outcome() == Outcome::none; --count) game.tick();
    return *this;
  }
  Trial& play(double seconds) { return tick(std::llround(seconds * ticks_per_second)); }

  Trial& press(Key key) { return take({.kind = Input::Kind::press, .key = key}); }
  Trial& release(Key key) { return take({.kind = Input::Kind::release, .key = key}); }
  Trial& point(Vec2 at) { return take({.kind = Input::Kind::point, .at = at}); }
  Trial& click(Vec2 at) { return take({.kind = Input::Kind::click, .at = at}); }
  Trial& set(std::string_view path, const KnobValue& value) {
    return take({.kind = Input::Kind::set, .knob = knob_index(path), .value = value});
  }
  Trial& take(const Input& input) {
    game.apply(input);
    return *this;
  }

  [[nodiscard]] double var(std::string_view name) const {
    return game.variables()[find(game.scene().variables, [&](auto& v) { return v.name == name; })];
  }
  [[nodiscard]] KnobValue knob(std::string_view path) const { return game.knob(knob_index(path)); }
  [[nodiscard]] std::vector<ThingId> all(std::string_view name) const {
    return game.members(
        static_cast<NameId>(find(game.scene().names, [&](auto& each) { return each == name; })));
  }
  [[nodiscard]] std::size_t count(std::string_view name) const { return all(name).size(); }
  [[nodiscard]] Ball ball(std::size_t index = 0) const {
    return game.world().ball(game.world().balls().at(index));
  }
  [[nodiscard]] std::vector<Ball> balls() const {
    std::vector<Ball> each;
    for (const BallId id : game.world().balls()) each.push_back(game.world().ball(id));
    return each;
  }
  /// Px by which any two balls overlap that do not pass through each other.
  [[nodiscard]] double worst_overlap() const {
    const playing::Plan plan(game.scene());
    double worst = 0;
    for (const BallId id : game.world().balls()) {
      const Ball ball = game.world().ball(id);
      for (const BallId near : game.world().balls_near(ball.at, ball.radius)) {
        const Ball other = game.world().ball(near);
        if (near == id || plan.passes(ball.group, other.group)) continue;
        worst = std::max(worst, ball.radius + other.radius - length(ball.at - other.at));
      }
    }
    return worst;
  }
  [[nodiscard]] WallDef wall(std::string_view name = "wall", std::size_t index = 0) const {
    return game.world().wall(all(name).at(index).wall);
  }
  [[nodiscard]] Color color(std::string_view name, std::size_t index = 0) const {
    const ThingId id = all(name).at(index);
    return (id.ball ? game.ball_things()[id.ball.slot] : game.wall_things()[id.wall.slot]).color;
  }
  /// Whether one of the limits that it has met speaks of `word`.
  [[nodiscard]] bool met(std::string_view word) const {
    const std::vector<std::string> limits = game.limits_met();
    return std::any_of(limits.begin(), limits.end(),
                       [&](auto& limit) { return limit.find(word) != std::string::npos; });
  }

  Game game;

 private:
  static GameOptions single_threaded(GameOptions options) {
    options.threads = 1;
    return options;
  }
  static std::size_t find(const auto& items, auto matches) {
    const auto found = std::find_if(items.begin(), items.end(), matches);
    if (found == items.end()) throw std::out_of_range("the scene has no such name");
    return static_cast<std::size_t>(found - items.begin());
  }
  [[nodiscard]] std::uint32_t knob_index(std::string_view path) const {
    return static_cast<std::uint32_t>(
        find(game.scene().knobs, [&](auto& knob) { return knob.path == path; }));
  }
};

inline constexpr Color red{255, 0, 0};
inline constexpr Color blue{0, 0, 255};

inline double width_of(const WallDef& wall) { return std::get<Box>(wall.shape).size.x; }

}  // namespace carom

#define EXPECT_AT(place, across, down)          \
  do {                                          \
    const carom::Vec2 checked_place = (place);  \
    EXPECT_NEAR(checked_place.x, across, 1e-6); \
    EXPECT_NEAR(checked_place.y, down, 1e-6);   \
  } while (false)
