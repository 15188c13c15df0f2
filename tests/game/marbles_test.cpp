// The marble race, as a draw that people rely on.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <set>
#include <string>
#include <vector>

#include "game/trial.hpp"
#include "scene/builtin.hpp"

namespace carom {
namespace {

/// The names are 1, 2, 3 and so on.
std::shared_ptr<const Scene> marble_race(int names, std::vector<std::string> settings) {
  std::string list = "marble.labels=1";
  for (int name = 2; name <= names; ++name) list += "," + std::to_string(name);
  settings.push_back(list);
  const auto scenes = builtin_scenes();
  const auto race = std::find_if(scenes.begin(), scenes.end(),
                                 [](const BuiltinScene& scene) { return scene.name == "marbles"; });
  return std::make_shared<const Scene>(load_scene(race->text, {.settings = settings}));
}

std::vector<std::string> ranking_of(const std::shared_ptr<const Scene>& race, std::uint64_t seed,
                                    double seconds = 75) {
  Trial trial(race, {.seed = seed, .threads = 1});
  EXPECT_EQ(trial.play(seconds).game.outcome(), Outcome::win) << seed;
  return trial.game.ranking(Language::en);
}

void expect_all_ranked_before_the_course_falls_away(int names, int course) {
  const auto ranking = ranking_of(marble_race(names, {"course=" + std::to_string(course)}), 1, 59);
  EXPECT_EQ(std::set(ranking.begin(), ranking.end()).size(), static_cast<std::size_t>(names));
}

TEST(Marbles, ACrowdIsRankedOnEachCourse) {
  for (const auto& [course, names] : {std::pair{1, 120}, {2, 350}, {3, 120}}) {
    expect_all_ranked_before_the_course_falls_away(names, course);
  }
}

TEST(MarblesAtFullSize, AThousandAreRanked) {
  expect_all_ranked_before_the_course_falls_away(1000, 1);
}

TEST(Marbles, MoreThanAThousandAreRefusedAtOnce) {
  Trial trial(marble_race(1001, {}));
  EXPECT_EQ(trial.tick().game.outcome(), Outcome::lose);
  EXPECT_NE(trial.game.last_words(Language::en).find("1001"), std::string::npos);
}

TEST(Marbles, TheFirstNWinOrTheLastDoes) {
  const std::vector<std::string> all = ranking_of(marble_race(8, {}), 3);
  ASSERT_EQ(all.size(), 8U);
  EXPECT_EQ(ranking_of(marble_race(8, {"goal=2", "winners=3"}), 3),
            std::vector(all.begin(), all.begin() + 3));
  EXPECT_EQ(ranking_of(marble_race(8, {"goal=2", "winners=50"}), 3), all);
  EXPECT_EQ(ranking_of(marble_race(8, {"goal=3"}), 3), std::vector{all.back()});
  EXPECT_EQ(ranking_of(marble_race(1, {"goal=3"}), 3), std::vector<std::string>{"1"});
}

TEST(Marbles, NoPlaceInTheListIsFavoured) {
  constexpr int names = 6;
  constexpr int races = 120;
  std::array<double, names> wins{};
  std::array<double, names> places{};
  for (int course = 1; course <= 3; ++course) {
    const auto race = marble_race(names, {"course=" + std::to_string(course)});
    for (int seed = course; seed <= races; seed += 3) {
      const std::vector<std::string> ranking = ranking_of(race, static_cast<std::uint64_t>(seed));
      ASSERT_EQ(ranking.size(), wins.size());
      ++wins.at(std::stoul(ranking[0]) - 1);
      for (std::size_t place = 0; place < names; ++place) {
        places.at(std::stoul(ranking[place]) - 1) += static_cast<double>(place + 1);
      }
    }
  }
  // Pearson's statistic of the wins, and Friedman's of all places. Each has 5 degrees of freedom.
  double pearson = 0;
  double friedman = 0;
  for (std::size_t name = 0; name < names; ++name) {
    const double excess = wins.at(name) - 1.0 * races / names;
    const double lead = places.at(name) - races * (names + 1) / 2.0;
    pearson += excess * excess * names / races;
    friedman += 12 * lead * lead / (races * names * (names + 1));
  }
  std::printf("Pearson %.1f, Friedman %.1f\n", pearson, friedman);
  EXPECT_LT(pearson, 25.7);  // chance passes this once in 10,000
  EXPECT_LT(friedman, 25.7);
}

}  // namespace
}  // namespace carom
