#include "physics/model/overlaps.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/random.hpp"

namespace carom::physics {
namespace {

TEST(AnOverlap, IsNewsUnlessItWasNotedInThisTickOrTheLast) {
  Overlaps overlaps;
  Random random(3);
  std::set<std::pair<std::uint64_t, std::uint64_t>> before;
  std::set<std::pair<std::uint64_t, std::uint64_t>> now;
  for (int tick = 0; tick < 60; ++tick) {
    // The number swings widely, so the table grows and shrinks.
    for (int i = 0, count = tick % 20 < 10 ? 3000 : 40; i < count; ++i) {
      const std::pair<std::uint64_t, std::uint64_t> pair{1 + tick + random.below(60),
                                                         random.below(60)};
      const bool fresh = now.insert(pair).second && !before.contains(pair);
      ASSERT_EQ(overlaps.is_news({pair.first, pair.second}, 0, false), fresh);
    }
    overlaps.end_tick();
    before = std::exchange(now, {});
  }
}

TEST(AnOverlap, ThatIsSeenToBeginAgainIsNewsUnlessItIsTheSameInstant) {
  Overlaps overlaps;
  EXPECT_TRUE(overlaps.is_news({1, 2}, 0.001, true));
  EXPECT_FALSE(overlaps.is_news({1, 2}, 0.001 + 1e-9, true));
  EXPECT_TRUE(overlaps.is_news({1, 2}, 0.004, true));
  overlaps.end_tick();
  EXPECT_TRUE(overlaps.is_news({1, 2}, 0.002, true));
  overlaps.clear();
  EXPECT_TRUE(overlaps.is_news({1, 2}, 0.002, false));
}

}  // namespace
}  // namespace carom::physics
