#include <gtest/gtest.h>

#include <string>

#include "game/trial.hpp"
#include "scene/builtin.hpp"

namespace carom {
namespace {

Trial battle_of(std::size_t names, std::uint64_t seed = 1) {
  std::string list = "ball.labels=1";
  for (std::size_t name = 2; name <= names; ++name) list += "," + std::to_string(name);
  return Trial(std::make_shared<const Scene>(
                   load_scene(find_builtin_scene("battle")->text, {.settings = {list}})),
               {.seed = seed});
}

TEST(Battle, BeginsWithItsBallsApartAndInTheRing) {
  for (const std::size_t names : {2, 6, 40, 100}) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      SCOPED_TRACE(testing::Message() << names << " names, seed " << seed);
      const Trial trial = battle_of(names, seed);
      EXPECT_LT(trial.worst_overlap(), 1e-6);
      for (const Ball& ball : trial.balls())
        EXPECT_LT(length(ball.at - trial.wall("ring").at) + ball.radius, 494 + 1e-6);
    }
  }
}

TEST(Battle, HasABallForEachNameAndLeavesOneInTheRing) {
  for (const std::size_t names : {2, 6, 40}) {
    Trial trial = battle_of(names);
    EXPECT_EQ(trial.count("ball"), names);
    EXPECT_EQ(trial.play(120).game.outcome(), Outcome::win);
    ASSERT_EQ(trial.count("ball"), 1U);
    EXPECT_LT(length(trial.ball().at - trial.wall("ring").at), 500);
  }
}

}  // namespace
}  // namespace carom
