// Drawing lots with the marble race.

#include <string>
#include <vector>

#include "player/rig.hpp"

namespace carom {
namespace {

using Names = std::vector<std::string>;

/// The built-in race, without its fall: each marble is ranked where the seed has laid it.
constexpr std::string_view quick_draw = R"(
game = { intro = "Names, please", knobs = { "ball.labels" = "words up to 50" } }
balls = [{ labels = "Ann, Bo", at = "random", radius = 2, velocity = [0, 900] }]
walls = [{ name = "line", at = [400, 595], size = [800, 2], through = ["ball"] }]
rules = [
  { on = "ball hits line", do = ["rank ball", "remove ball"] },
  { on = "ball.count == 0", do = "win: Drawn\n{ranking}" },
]
)";

void run_draw(Rig& rig) {
  rig.click("Play");
  while (rig.player.animating()) rig.wait(0.25);
  ASSERT_EQ(rig.player.screen().card, Card::result);
}

TEST(Draw, ShowsTheNamesThatWereReadAndOffersTheOtherReading) {
  Rig rig(quick_draw);
  ASSERT_TRUE(rig.painted.drop("Smith, John\r\nDoe, Jane*2\r\n"));
  rig.tap(Keycap::escape);
  EXPECT_TRUE(rig.says("\nNames read: 3\n") && rig.says("\nSmith, John\n"));
  EXPECT_EQ(rig.world().ball_count(), 3U);
  const Widget choice = rig.placed("Read it as").widget;
  rig.player.change({choice.id, 1});
  EXPECT_EQ(std::get<Names>(rig.player.knob(0)), (Names{"Smith", "John", "Doe", "Jane", "Jane"}));
  EXPECT_EQ(rig.player.kept().names, (TypedNames{"Smith, John\nDoe, Jane*2\n", 1}));
}

void expect_refused(Rig& rig, const std::string& list, const std::string& why) {
  rig.painted.drop(list);
  rig.tap(Keycap::escape);
  EXPECT_TRUE(rig.says(why));
  rig.player.set_focus(0, false);
  rig.tap(Keycap::enter);
  EXPECT_EQ(rig.phase(), Phase::start);
}

TEST(Draw, DoesNotStartWithoutNames) {
  Rig rig(quick_draw);
  expect_refused(rig, " , ", "There are no names.");
}

TEST(Draw, SaysBeforeTheStartThatThereAreTooManyNames) {
  Rig rig(quick_draw);
  expect_refused(rig, "Ann*50, Bo", "a list may have 50 at most.");
  rig.painted.drop("Ann*49, Bo");
  rig.tap(Keycap::escape);
  EXPECT_TRUE(rig.says("\nNames read: 50\n"));
}

TEST(Draw, IsRepeatedByItsSeedAndKnobsHoweverTheListWasTyped) {
  Rig rig(quick_draw, {.size = rig_size, .entropy = 5});
  for (const char* draft : {"A", "A, B", "A; B*3; C, D; E; F; G"}) rig.painted.drop(draft);
  run_draw(rig);
  const Result result = rig.player.kept().result.value();
  ASSERT_TRUE(result.repeatable);
  ASSERT_EQ(result.names.size(), 8U);

  Rig again(quick_draw, {.size = {400, 900}, .seed = std::stoull(result.seed)});
  again.player.set_knob(0, parse_knob_value(result.knobs.at(0).value, again.scene->knobs[0]));
  run_draw(again);
  EXPECT_EQ(again.player.kept().result, result);
}

TEST(Draw, SaysWhenAHandHasBeenInIt) {
  Rig rig(quick_draw, {.size = rig_size, .offers_link = true});
  rig.click("Play");
  rig.tap('l');
  rig.drag(rig.painted.from_world(rig.ball().at), rig.painted.from_world({400, 500}));
  rig.tap('l');
  rig.wait(2);
  EXPECT_TRUE(rig.says("This run was changed"));
  EXPECT_FALSE(rig.says("Copy link"));
}

TEST(Draw, KeepsItsListAndResultThroughAStraySpaceAndForALaterPlayer) {
  Rig rig(quick_draw);
  rig.painted.drop("Cy\nDi\nEd");
  run_draw(rig);
  rig.tap(Keycap::space);
  EXPECT_EQ(rig.player.screen().card, Card::result);

  Rig later(quick_draw, {.size = rig_size, .kept = rig.player.kept()});
  later.tap(Keycap::space);
  EXPECT_EQ(later.phase(), Phase::start);
  EXPECT_EQ(std::get<Names>(later.player.knob(0)), (Names{"Cy", "Di", "Ed"}));
  later.click("Last result");
  EXPECT_EQ(later.player.screen().card_body, rig.player.screen().card_body);
  later.click("Back");
  EXPECT_EQ(later.player.screen().card, Card::start);
}

TEST(Draw, IsCopiedAndSavedWithNamesThatStayText) {
  Rig rig(quick_draw, {.size = rig_size, .seed = 7});
  rig.painted.drop("\"=1+1, \"\"Al\"\"\"");
  run_draw(rig);
  rig.click("Copy");
  rig.click("Save CSV");
  const std::vector<PlayerRequest> requests = rig.player.take_requests();
  EXPECT_EQ(requests.at(0).text, "Drawn\n1. =1+1, \"Al\"\nSeed 7\n");
  EXPECT_EQ(requests.at(1).text, "\xEF\xBB\xBFPlace,Name\r\n1,\"'=1+1, \"\"Al\"\"\"\r\n");
}

TEST(Draw, ShowsEveryLongNameInFull) {
  std::string list;
  const auto name = [](int index) {
    return "Alexandra Konstantinopoulou the " + std::to_string(index);
  };
  for (int index = 1; index <= 45; ++index) list += name(index) + "\n";
  Rig rig(quick_draw, {.size = {1280, 720}});
  rig.painted.drop(list);
  run_draw(rig);
  std::string said = rig.draw();
  while (said.size() < 20'000 && rig.painted.wheel({640, 300}, 200)) said += rig.draw();
  for (int index = 1; index <= 45; ++index) {
    EXPECT_NE(said.find("\n" + name(index) + "\n"), std::string::npos) << index;
  }
}

TEST(Draw, ANameThatWouldCoverTheLeadersIsLeftOff) {
  Rig rig(R"(
camera = { size = [800, 600] }
balls = [{ at = [400, 300], radius = 4, label = "Second" }, { at = [410, 305], radius = 4, label = "Leader" },
         { at = [100, 100], radius = 4, label = "Apart" }]
)");
  EXPECT_TRUE(rig.says("Leader") && rig.says("Apart"));
  EXPECT_FALSE(rig.says("Second"));
}

TEST(Draw, GoesFourTimesAsFastWhenAsked) {
  Rig rig(builtin_text("marbles"));
  rig.click("Play");
  rig.click("Fast forward");
  rig.wait(0.5);
  EXPECT_EQ(rig.ticks(), 240);
  rig.tap('x');
  rig.wait(0.5);
  EXPECT_EQ(rig.ticks(), 300);
}

}  // namespace
}  // namespace carom
