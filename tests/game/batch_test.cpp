// Rules that read many things take them in batches, which must give what one at a time gives.

#include <gtest/gtest.h>

#include "game/trial.hpp"

namespace carom {
namespace {

/// Several batches of balls, of which some go and others come in their slots.
Trial crowd_with(std::string rules, const std::string& unit) {
  for (std::size_t at = rules.find('@'); at != std::string::npos; at = rules.find('@'))
    rules.replace(at, 1, unit);
  return Trial(R"(
    game.vars = { a = 0, b = 0 }
    walls = [{ at = [400, 300], size = [20, 20] }]
    balls = [{ count = 300, at = "random", radius = "3..6", speed = "50..300", spin = "-9..9" },
             { name = "ghost", count = 0, radius = 3 }]
    rules = [{ on = "ball hits left", do = "remove ball" },
             { on = "ball hits right", do = "spawn 1 ball" },
             )" +
               rules + "]");
}

/// `@` stands for 1. Written with a distance, it makes things take turns.
void expect_as_singly(const std::string& rules) {
  SCOPED_TRACE(rules);
  Trial batched = crowd_with(rules, "1");
  Trial singly = crowd_with(rules, "(1 + distance(wall, wall))");
  for (int tick = 0; tick < 240; ++tick) {
    ASSERT_EQ(batched.tick().game.hash(), singly.tick().game.hash()) << "at tick " << tick;
  }
  EXPECT_NE(batched.var("a"), 0);
}

TEST(Batches, WatchedComparisonsFireForTheSameThingsInTheSameOrder) {
  for (const std::string test :
       {"ball.x > 400 * @", "ball.y <= wall.y * @", "ball.vx * ball.vy < @",
        "ball.speed >= 200 * @", "ball.mass + ball.radius + ball.spin > 20 * @",
        "ball.number == 70 * @", "ball.age != @", "ball.x / (a - a) < @",
        "abs(ball.x - 400) < ball.count * @"}) {
    expect_as_singly("{ on = '" + test + "', do = 'a = a / 2 + ball.number' }");
  }
}

TEST(Batches, AnExpressionMayBeDeeperThanABatchHolds) {
  std::string deep = "ball.x * @";
  for (int depth = 1; depth <= 14; ++depth) {
    deep.insert(0, "ball.radius + (").append(")");
    if (depth >= 9) expect_as_singly("{ on = '" + deep + " > 400', do = 'a += ball.number' }");
  }
}

TEST(Batches, TotalsAreTheSame) {
  for (const std::string total :
       {"sum(all ball.x * @)", "mean(all ball.speed * @)", "min(all ball.vy * @)",
        "max(all ball.number * @)", "sum(all wall.x * sum(all ball.y * wall.y * @))"}) {
    expect_as_singly("{ on = 'tick', do = 'a = " + total + "' }");
  }
}

TEST(Batches, EachMemberSeesWhatWasDoneForThoseBefore) {
  for (const std::string rest :
       {"if = 'ball.x > b * @', do = ['b = ball.x', 'a += ball.number']",
        "if = ['ball.x < 400 * @', 'ball.y < 0..50'], do = 'a += ball.number'",
        "if = ['ball.x < 700 * @', 'ball.y < 20'], do = ['a += 1', 'all ball.y += 0.01']",
        "if = 'ball.y < 8 * @', do = ['a += 1', 'remove all ball within 40 of ball', 'spawn 2 "
        "ball']",
        "if = 'ball.x > 780 * @', do = ['a += ball.number', 'turn all ghost into ball', "
        "'turn all ball into ghost within 90 of ball']"}) {
    expect_as_singly("{ on = 'tick', do = 'b = 0' }, { on = 'tick', each = 'ball', " + rest + " }");
  }
}

TEST(Batches, MembersThatFailAreChargedFor) {
  // Listing the members takes a fifth of the steps, and alone would fit in a tick.
  Trial trial(R"(
    game.vars = { a = 0 }
    balls = [{ count = 1000, at = "random", radius = 1 }]
    rules = [{ on = "every 0.00005", each = "ball", if = "ball.x > 5000", do = "a += 1" }])");
  EXPECT_TRUE(trial.tick().met("rules"));
}

TEST(Timers, ChangesWearOffOnTimeAmongOthersThatAreCancelledOrGone) {
  Trial trial(R"(
    game.vars = { a = 0, b = 0 }
    balls = [{ count = 1 }]
    rules = [{ on = "start", do = ["a += 1 for 1", "a += 2 for 1", "a += 4 for 3", "a += 8 for 5",
                                   "b += 1 for 3", "ball.radius += 1 for 5",
                                   "after 1.5: b = 7", "after 2: a += 16 for 2",
                                   "after 3.5: remove ball"] }])");
  trial.play(0.25);
  for (const double expected : {15, 12, 28, 24, 8, 0}) {
    EXPECT_EQ(trial.var("a"), expected);
    trial.play(1);
  }
  EXPECT_EQ(trial.var("b"), 7);
}

TEST(Timers, ActionsKeepTheirOrderInALongLine) {
  Trial trial(R"(
    game.vars = { a = 0, b = 0 }
    rules = [{ on = "tick", do = ["after 1: a += 1", "after 0.5: b = a"] }])");
  trial.tick(ticks_per_second);
  for (int done = 1; done <= 300; ++done) {
    ASSERT_EQ(trial.tick().var("a"), done);
    ASSERT_EQ(trial.var("b"), done);
  }
}

}  // namespace
}  // namespace carom
