// Ties as things: how a scene lays them, what rules do to them, and what is refused.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "../lang/faults.hpp"
#include "game/advice.hpp"
#include "game/report.hpp"
#include "game/trial.hpp"

namespace carom {
namespace {

const std::string three_beads =
    "balls = [{ name = 'bead', count = 3, at = [100, 100], step = { x = 50 } }]\n";

Tie nth_tie(const Trial& trial, std::size_t index = 0) {
  return trial.game.world().tie(trial.game.world().ties().at(index));
}

std::vector<double> lengths(const Trial& trial) {
  std::vector<double> each;
  for (const TieId id : trial.game.world().ties())
    each.push_back(trial.game.field({.tie = id}, {Property::length}));
  return each;
}

TEST(Ties, AreLaidToAPointAGroupAnEdgeOrAlongAChain) {
  const std::string hooks =
      R"(walls = [{ name = "hook", count = 3, at = [100, 60], step = { at = [50, -10] }, solid = false },
{ name = "post", at = [300, 100], size = [2, 2] }]
)";
  const std::vector<std::pair<std::string, std::vector<double>>> cases{
      {"from = 'bead', to = [0, 100]", {100, 150, 200}},
      {"from = 'bead', offset = [30, 40]", {50, 50, 50}},
      {"from = 'bead', to = 'hook'", {40, 50, 60}},
      {"from = 'bead', to = 'post'", {200, 150, 100}},
      {"from = 'post', to = 'bead', from_at = [10, 0]", {210}},
      {"from = 'bead', to = 'bottom'", {500, 500, 500}},
      {"from = 'bead', to = 'next'", {50, 50}},
      {"from = ['left', 'bead', 'post'], to = 'next'", {100, 50, 50, 100}},
      {"from = 'bead', to = 'top', length = 120, step = { length = 5 }", {120, 125, 130}},
      {"from = 'bead', to = 'top', count = 0", {}},
      {"kind = 'spring'", {}},
  };
  const std::string opening = three_beads + hooks + "ties = [{";
  for (const auto& [keys, wanted] : cases)
    EXPECT_EQ(lengths(Trial(opening + keys + "}]")), wanted) << keys;
}

TEST(Ties, BetweenNeighboursWeaveAGridIntoACloth) {
  Trial trial(R"(balls = [{ grid = [3, 2], cell = [20, 30], radius = 2 }]
ties = [{ from = "ball", to = "neighbours" }]
rules = [{ on = "ball.number <= 3", do = "tie ball to top" }])");
  EXPECT_EQ(lengths(trial.tick()),
            (std::vector<double>{20, 30, 20, 30, 30, 20, 20, 285, 285, 285}));
}

TEST(Ties, ARuleMakesAPlainRodOrOneOfADeclaredKindAndNeverTheSameTwice) {
  Trial trial(R"(balls = [{ name = "a", at = [100, 100] }, { name = "b", at = [200, 100] }]
ties = [{ from = "a", to = "left", kind = "string" }, { name = "band", kind = "spring", stiffness = 7 }]
rules = [{ on = "every 0.1", do = ["tie a to b", "tie b to a", "tie b to [200, 50 + 10] as band", "tie a to a"] },
         { on = "click", do = "after 0.1: tie a to pointer as band" }])");
  EXPECT_EQ(lengths(trial.click({100, 130}).play(1)), (std::vector<double>{100, 100, 40, 30}));
  EXPECT_EQ(nth_tie(trial, 1).definition.kind, TieDef::Kind::rod);
  EXPECT_EQ(nth_tie(trial, 2).definition.stiffness, 7);
  EXPECT_EQ(trial.count("band"), 2);
}

TEST(Ties, JoinABallToAnEdgeOnceWhereverItThenIs) {
  Trial trial(R"(
    balls = [{ at = [400, 300], velocity = [100, 0] }]
    rules = [{ on = "every 0.1", do = ["tie ball to bottom", "tie ball to top"] }]
    ties = [{ name = "tie", kind = "spring" }])");
  EXPECT_EQ(trial.play(1).count("tie"), 2U);
}

TEST(Ties, ThatTangleAnElasticHeapLetItSettleWithinTheLimit) {
  Trial trial(R"(
    world = { gravity = 900 }
    balls = [{ count = 200, at = "random" }]
    rules = [{ on = "ball hits ball", do = ["tie ball to other", "after 1: cut ball"] }])");
  EXPECT_TRUE(trial.play(6).game.limits_met().empty());
}

TEST(Ties, GoByCutByRemoveOrWithAnEndAndComeBackBySpawn) {
  Trial trial(
      three_beads +
      R"(ties = [{ from = "bead", to = "next" }, { name = "rope", from = "bead", offset = [0, -50] }]
rules = [{ on = "key c", do = "cut all bead within 1 of bead" }, { on = "key r", do = "remove all rope" },
         { on = "key s", do = ["spawn tie", "spawn rope"] }, { on = "key e", do = "remove all bead within 60 of bead" }])");
  const auto after = [&](char letter) {
    trial.press(letter_key(letter)).tick();
    EXPECT_EQ(trial.game.world().ties().size(), trial.count("tie") + trial.count("rope"));
    return std::vector{trial.count("tie"), trial.count("rope")};
  };
  using Counts = std::vector<std::size_t>;
  EXPECT_EQ(after('c'), (Counts{1, 2}));
  EXPECT_EQ(after('r'), (Counts{1, 0}));
  EXPECT_EQ(after('s'), (Counts{2, 3}));
  EXPECT_EQ(after('s'), (Counts{2, 3}));
  EXPECT_EQ(after('e'), (Counts{0, 1}));
}

TEST(Ties, BreakPastTheirForceAndSaySo) {
  Trial trial(R"(world.gravity = 100
game.vars = { snapped = 0, which = 0 }
balls = [{ count = 3, at = [100, 100], mass = 1, step = { x = 50, mass = 1 } }]
ties = [{ from = "ball", offset = [0, -50], breaks = 150 }]
rules = [{ on = "tie breaks", do = ["snapped += 1", "which += tie.number", "burst tie", "remove tie"] }])");
  EXPECT_EQ(trial.play(1).var("snapped"), 2);
  EXPECT_EQ(trial.var("which"), 2 + 3);
  EXPECT_EQ(trial.count("tie"), 1);
  EXPECT_AT(trial.ball(0).at, 100, 100);
  EXPECT_GT(trial.ball(1).at.y, 145);
}

TEST(Ties, ThatNeverBreakAreNotBrokenByBeingMadeStronger) {
  for (const char* change : {"*= 2", "+= 1", "*= 2 for 0.1"}) {
    Trial trial(fmt::format(R"(world.gravity = 100
balls = [{{}}]
ties = [{{ from = "ball", to = "top" }}]
rules = [{{ on = "start", do = "tie.breaks {}" }}, {{ on = "tie.tension > tie.breaks / 2", do = "remove tie" }}])",
                            change));
    EXPECT_EQ(trial.play(1).count("tie"), 1) << change;
  }
}

TEST(Ties, ThatNeverBreakPutARuleOnBreakingInDoubt) {
  const std::string rule = "rules = [{ on = 'tie breaks', do = 'shake' }]\n";
  EXPECT_EQ(
      advice_on(Trial(three_beads + rule + "ties = [{ from = 'bead', to = 'top' }]").game).size(),
      1);
  EXPECT_EQ(
      advice_on(
          Trial(three_beads + rule + "ties = [{ from = 'bead', to = 'top', breaks = 9 }]").game)
          .size(),
      0);
}

TEST(Ties, TurnIntoOtherTies) {
  Trial trial(
      three_beads +
      R"(ties = [{ from = "bead", to = "top" }, { name = "band", kind = "spring", stiffness = 9, color = "red" }]
rules = [{ on = "tie.number == 2", do = "turn tie into band" }])");
  EXPECT_EQ(nth_tie(trial.tick(), 1).definition.kind, TieDef::Kind::spring);
  EXPECT_EQ(nth_tie(trial, 1).definition.stiffness, 9);
  EXPECT_EQ(trial.game.tie_things()[trial.all("band").at(0).tie.slot].color, red);
}

TEST(Ties, FollowAKnobThatAddsToTheirGroup) {
  Trial trial(three_beads +
              "ties = [{ from = 'bead', to = 'next' }]\ngame.knobs = { 'bead.count' = '1..9' }");
  EXPECT_EQ(trial.set("bead.count", 6.0).count("tie"), 5);
  EXPECT_EQ(trial.set("bead.count", 2.0).count("tie"), 1);
}

TEST(Ties, AreInTheReport) {
  const Trial trial(three_beads +
                    "ties = [{ from = 'bead', to = [100, 0], kind = 'string', color = 'red' }]");
  EXPECT_TRUE(says(
      report_json(trial.game, 0, Language::en),
      R"("ties":[{"name":"tie","kind":"string","from":[100,100],"to":[100,0],"length":100,"tension":0,"color":"#ff0000"})"));
}

TEST(Ties, AScenesOwnNamesWinOverTheirWords) {
  Trial trial(R"(game.vars = { cut = 0, tie = 0 }
balls = [{ name = "next", at = [100, 100], vars = { drag = 4, length = 2 }, velocity = [60, 0] }, { at = [100, 300] }]
ties = [{ name = "rope", from = "ball", to = "next", kind = "string", length = 500 }]
rules = [{ on = "start", do = ["cut = next.drag", "tie += next.length up to 9"] }])");
  EXPECT_EQ(trial.play(1).var("cut"), 4);
  EXPECT_EQ(trial.var("tie"), 2);
  EXPECT_EQ(trial.count("rope"), 1);
  EXPECT_AT(trial.ball().velocity, 60, 0);
}

TEST(Ties, ThatCannotBeAreRefusedAtLoadWithTheCause) {
  const std::string tied = "ties = [{ from = 'bead', to = 'top' }]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"ties = [{ from = 'bead', to = [150, 100] }]", "tie 2 would have no length"},
      {"ties = [{ from = 'bead', to = 'top', length = 0 }]", "no length"},
      {"ties = [{ from = 'bead', to = 'bead' }]", "to = \"next\""},
      {"walls = [{ count = 2 }]\nties = [{ from = 'bead', to = 'wall' }]",
       "from has 3 things and to has 2"},
      {"ties = [{ from = 'bead' }]", "needs its other end"},
      {"ties = [{ to = [1, 2] }]", "needs the key \"from\""},
      {"ties = [{ from = [1, 2], to = 'bead' }]", "a fixed point goes under to"},
      {"ties = [{ from = 'beed', to = 'top' }]", "did you mean \"bead\"?"},
      {"ties = [{ from = 'bead', to = 'nxet' }]", "did you mean \"next\"?"},
      {"ties = [{ from = 'bead', to = 'neighbours' }]", "laid by grid"},
      {"ties = [{ from = 'bead', to = 'top', offset = [0, 5] }]", "either to or offset"},
      {"ties = [{ from = 'bead', to = 'top', stiffness = 5 }]", "kind = \"spring\""},
      {"ties = [{ from = 'bead', to = 'top', kind = 'rope' }]", "did you mean \"string\"?"},
      {"ties = [{ from = 'bead', to = 'top', count = 2 }]", "from decides"},
      {"ties = [{ name = 'bead' }]", "already names"},
      {tied + "camera = { size = [9, 9], follow = 'tie' }", "meets nothing"},
      {tied + "rules = [{ on = 'bead hits tie', do = 'shake' }]", "meets nothing"},
      {tied + "rules = [{ on = 'start', do = 'tie bead to tie' }]", "meets nothing"},
      {tied + "rules = [{ on = 'start', do = 'turn bead into tie' }]", "only into"},
      {tied + "rules = [{ on = 'start', do = 'spawn tie at bead' }]", "tie A to B as tie"},
      {"rules = [{ on = 'bead breaks', do = 'shake' }]", "only a tie breaks"},
      {"rules = [{ on = 'start', do = 'tie bead to top as bead' }]", "[[ties]]"},
      {"walls = [{ mass = 5, velocity = [9, 0] }]", "moves in one way only"},
      {"walls = [{ mass = 5, moves = 'xy' }]", "moves takes"},
      {"walls = [{ travel = [10, 45] }]", "0 lies between"},
      {"walls = [{ pull = 5, pulls = 'wall' }]", "only balls feel"},
      {"paddles = [{ mass = 5 }]", "has no mass"},
      {"paddles = [{ moves = 'xy', travel = [0, 9] }]", "is two"},
  };
  for (const auto& each : cases)
    EXPECT_TRUE(says(faults_from([&] { Trial{three_beads + each.first}; }), each.second))
        << each.first;
}

}  // namespace
}  // namespace carom
