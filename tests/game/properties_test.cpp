// Every row of the table of properties, on every kind of thing that has it.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "game/report.hpp"
#include "game/trial.hpp"
#include "scene/schema.hpp"

namespace carom {
namespace {

/// A scene's one thing of some kind. `{}` takes further keys.
struct Specimen {
  std::uint16_t takers = 0;
  std::string_view name;
  std::string_view table;
};

constexpr Specimen specimens[] = {
    {takes::ball, "it", "[[balls]]\nname = 'it'\n"},
    {takes::box, "it", "[[walls]]\nname = 'it'\n"},
    {takes::circle, "it", "[[walls]]\nname = 'it'\nshape = 'circle'\n"},
    {takes::ring, "it", "[[walls]]\nname = 'it'\nshape = 'ring'\n"},
    {takes::line, "it", "[[walls]]\nname = 'it'\nshape = 'line'\npoints = [[0, 0], [9, 9]]\n"},
    {takes::polygon, "it", "[[walls]]\nname = 'it'\nshape = 'polygon'\nsides = 4\n"},
    {takes::path, "it", "[[walls]]\nname = 'it'\npath = 'M0 0 H9'\n"},
    {takes::paddle | takes::box, "it", "[[paddles]]\nname = 'it'\n"},
    {takes::tie, "it",
     "[[balls]]\n[[ties]]\nname = 'it'\nfrom = 'ball'\nto = 'top'\nkind = 'spring'\n"},
    {takes::edge, "bottom", ""},
    {takes::world, "world", "[world]\n"},
};

struct Case {
  const PropertySpec& spec;
  const Specimen& specimen;

  /// In range, no default, and a place at which a paddle is inside the world.
  [[nodiscard]] double value() const { return std::min(75.0, spec.range.high / 2); }
  [[nodiscard]] std::string path() const { return fmt::format("{}.{}", specimen.name, spec.word); }
  [[nodiscard]] std::string with_rule(const std::string& action) const {
    return fmt::format("{}[[rules]]\non = 'start'\ndo = '{}'\n", specimen.table, action);
  }
  [[nodiscard]] double read(const Trial& trial) const {
    ThingId id;
    if (specimen.takers == takes::edge) id.wall = trial.game.world().edge(Side::bottom);
    if (specimen.name == "it") id = trial.all("it").at(0);
    return trial.game.field(id, {spec.property});
  }
};

/// Checks each property that has one of these uses, colour aside, which is no number.
void for_each_case(std::uint16_t uses, void (*check)(const Case&)) {
  for (const PropertySpec& spec : property_specs()) {
    if (!spec.is(uses) || spec.property == Property::color) continue;
    int kinds = 0;
    for (const Specimen& specimen : specimens) {
      const bool steered_mass =
          spec.property == Property::mass && (specimen.takers & takes::paddle) != 0;
      if (!spec.fits(specimen.takers) || steered_mass) continue;
      SCOPED_TRACE(fmt::format("{} of {}", spec.word, taker_words(specimen.takers).back()));
      check({spec, specimen});
      ++kinds;
    }
    EXPECT_GT(kinds, 0) << spec.word << " needs a specimen";
  }
}

TEST(Properties, WhatARuleSetsIsReadBack) {
  for_each_case(use::writable, [](const Case& each) {
    Trial trial(each.with_rule(fmt::format("{} = {}", each.path(), each.value())));
    EXPECT_NE(each.read(trial), each.value());
    EXPECT_NEAR(each.read(trial.tick()), each.value(), 1e-9);
  });
}

TEST(Properties, WhatAKeySaysIsReadBack) {
  for_each_case(use::key, [](const Case& each) {
    if ((each.spec.key_takers() & each.specimen.takers & ~takes::edge) == 0) return;
    const Trial trial(fmt::format("{}{} = {}", each.specimen.table, each.spec.word, each.value()));
    EXPECT_NEAR(each.read(trial), each.value(), 1e-9);
  });
}

TEST(Properties, WhatAKnobTurnsIsReadBack) {
  for_each_case(use::writable, [](const Case& each) {
    Trial trial(fmt::format("game.knobs = {{ '{}' = '{}..{}' }}\n{}", each.path(), each.value() / 2,
                            each.value(), each.specimen.table));
    EXPECT_NEAR(each.read(trial.set(each.path(), each.value())), each.value(), 1e-9);
  });
}

TEST(Properties, ATimedChangeLastsItsTimeAndLeavesTheFieldAsItWas) {
  for_each_case(use::writable, [](const Case& each) {
    Trial trial(each.with_rule(fmt::format("{} = {} for 0.05", each.path(), each.value())));
    const double before = each.read(trial);
    EXPECT_NEAR(each.read(trial.tick()), each.value(), 1e-9);
    if (!each.spec.is(use::moving)) {
      EXPECT_NEAR(each.read(trial.tick(5)), each.value(), 1e-9);
    }
    EXPECT_NEAR(each.read(trial.tick(6)), before, 1e-9);
  });
}

TEST(Properties, ARuleCannotTakeOneOutOfRange) {
  for_each_case(use::writable, [](const Case& each) {
    for (const char* value : {"1e200", "-1e200", "0"}) {
      Trial trial(each.with_rule(fmt::format("{} = {}", each.path(), value)));
      const double read = each.read(trial.tick());
      EXPECT_LE(read, each.spec.range.high * (1 + 1e-9));
      EXPECT_GE(read, std::min(each.spec.range.low, 0.0));
      EXPECT_NO_THROW(trial.tick(3));
    }
  });
}

/// A default that the reference states, and the loader does not use, would mislead every reader.
TEST(Schema, WritingAKeysDefaultChangesNothing) {
  const auto played = [](const std::string& text) {
    Trial trial(text);
    return report_json(trial.play(2).game, 0) + fmt::format("{}", trial.game.trail());
  };
  const std::string thrown = "[[balls]]\nname = 'thrown'\nat = [380, 100]\nvelocity = [10, 400]\n";
  int checked = 0;
  for (const Specimen& specimen : specimens) {
    if (specimen.takers == takes::edge) continue;
    const std::string_view heading = specimen.table.substr(0, specimen.table.find(']'));
    const std::string scene = thrown + std::string(specimen.table);
    const TableSpec& table = *find_table(heading.substr(heading.rfind('[') + 1));
    for (const KeySpec& key : table.keys) {
      if (find_key(table, key.key) != &key) continue;  // a paddle's own hides a wall's
      const bool fits = specimen.takers == takes::world || (key.takers & specimen.takers) != 0;
      if (key.fallback.empty() || !fits || key.key == "shape") continue;
      EXPECT_EQ(played(fmt::format("{}{} = {}", scene, key.key, key.fallback)), played(scene))
          << key.key;
      ++checked;
    }
  }
  EXPECT_GT(checked, 100);
}

TEST(Timed, AnAbsentValueIsGivenBack) {
  Trial ball(R"(balls = [{}]
rules = [{ on = "start", do = ["ball.mass *= 2 for 0.1", "ball.mass *= 3 for 0.3", "after 0.05: ball.radius = 10",
                               "after 0.5: ball.radius = 20"] }])");
  EXPECT_EQ(ball.play(0.2).ball().mass, 3 * 10 * 10);
  EXPECT_EQ(ball.play(1).ball().mass, 20 * 20);

  Trial paddle("paddles = [{}]\nrules = [{ on = 'start', do = 'paddle.steer = 60 for 0.1' }]");
  EXPECT_EQ(paddle.tick().wall("paddle").steer, 60);
  EXPECT_EQ(paddle.play(1).wall("paddle").steer, std::nullopt);
}

TEST(Timed, AWallThatIsStoppedGoesOnAsItWent) {
  Trial trial(
      "walls = [{ velocity = [30, 40] }]\nrules = [{ on = 'start', do = 'wall.speed = 0 for 1' }]");
  EXPECT_AT(trial.play(0.5).wall().velocity, 0, 0);
  EXPECT_AT(trial.play(1).wall().velocity, 30, 40);
}

TEST(Headings, AStillThingKeepsTheOneThatItIsGiven) {
  Trial trial(
      R"(balls = [{ at = [100, 100] }, { at = [300, 100], heading = 60, count = 2, step = { x = 100, heading = 90 } }]
walls = [{ at = [400, 500] }]
rules = [{ on = "start", do = ["all ball.heading += 30", "all ball.speed = 100", "wall.heading = 180", "wall.speed = 5"] }])");
  trial.tick();
  EXPECT_AT(trial.ball(0).velocity, 50 * std::sqrt(3), 50);
  EXPECT_AT(trial.ball(1).velocity, 0, 100);
  EXPECT_AT(trial.ball(2).velocity, -100, 0);
  EXPECT_AT(trial.wall().velocity, -5, 0);
}

TEST(Headings, AStillWallKeepsThatOfAStepOrAKnob) {
  const std::string go = "rules = [{ on = 'time >= 0.1', do = 'all wall.speed = 5' }]\n";
  Trial stepped(go + "walls = [{ count = 2, step = { x = 200, heading = 90 } }]");
  EXPECT_AT(stepped.play(0.2).game.world().wall(stepped.all("wall")[1].wall).velocity, 0, 5);
  Trial spawned(R"(game.knobs = { "wall.heading" = "0..360" }
walls = [{ count = 0 }]
rules = [{ on = "time >= 0.1", do = ["spawn wall", "new.speed = 5"] }])");
  EXPECT_AT(spawned.set("wall.heading", 180.0).play(0.2).wall().velocity, -5, 0);
}

TEST(Headings, AStoppedBallReadsTheOneOnWhichItWillSetOff) {
  Trial trial(R"(balls = [{ heading = 60, speed = 100 }]
rules = [{ on = "start", do = ["ball.speed = 0", "ball.heading += 30", "ball.speed = 100"] }])");
  EXPECT_AT(trial.tick().ball().velocity, 0, 100);
}

TEST(Arithmetic, DecimalStepsUseUpAWholeExactly) {
  for (const auto& [whole, step, steps] : {std::tuple{"1", "0.1", 10},
                                           {"0.3", "0.1", 3},
                                           {"100", "0.07 + 0.03", 1000},
                                           {"1", "1 / 3", 3},
                                           {"2", "1 / 120", 240},
                                           {"7", "0.001", 7000}}) {
    Trial trial(
        fmt::format("game.vars = {{ fuel = {} }}\nrules = [{{ on = 'every 0.001', if = 'fuel != "
                    "0', do = 'fuel -= {}' }}]",
                    whole, step));
    EXPECT_EQ(trial.tick(steps / 8 + 5).var("fuel"), 0) << step;
  }
  Trial trial(R"toml(game.vars = { a = 0, b = 1, c = 0 }
rules = [{ on = "start", do = ["a = floor(0.29 * 100)", "b = 0.3 % 0.1", "c = 1e14 + 1 - 1e14"] }])toml");
  EXPECT_EQ(trial.tick().var("a"), 29);
  EXPECT_EQ(trial.var("b"), 0);
  EXPECT_EQ(trial.var("c"), 1);
}

TEST(Looks, ACopiedColourIsTheOneThatShows) {
  Trial trial(R"(balls = [{ name = "a", color = "red", drift = 120 }, { name = "b", at = [50, 50] }]
rules = [{ on = "every 2", do = "b.color = a.color" }])");
  EXPECT_EQ(trial.play(2).color("b"), blue);
}

TEST(Looks, ListsPairWithLabels) {
  const Trial trial(
      R"(balls = [{ at = "random", labels = "a, b, c, d", picture = ["face.png", "dusk.jpg"],
                                  color = ["red", "blue", "blue", "red"] }])");
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_EQ(trial.game.ball_things()[trial.all("ball")[i].ball.slot].picture,
              static_cast<int>(i % 2));
    EXPECT_EQ(trial.color("ball", i), i % 3 == 0 ? red : blue);
  }
}

TEST(Actions, ABareSpawnLaysAGridOfWallsWhole) {
  for (const auto& [spawn, bricks] : {std::pair{"spawn brick", 10U}, {"spawn 3 brick", 3U}}) {
    Trial trial(
        fmt::format("walls = [{{ name = 'brick', grid = [5, 2], count = 0 }}]\nrules = [{{ on = "
                    "'start', do = '{}' }}]",
                    spawn));
    EXPECT_EQ(trial.tick().count("brick"), bricks);
  }
}

}  // namespace
}  // namespace carom
