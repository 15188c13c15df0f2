#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "base/random.hpp"
#include "base/trig.hpp"

namespace carom {
namespace {

TEST(Trig, AgreesWithTheCLibraryToTheLastDigits) {
  Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    const double degrees = random.between(-180, 180);
    const long double radians = degrees * std::acos(-1.0L) / 180;
    const Vec2 unit = direction(degrees);
    ASSERT_NEAR(unit.x, static_cast<double>(std::cos(radians)), 4e-16) << degrees;
    ASSERT_NEAR(unit.y, static_cast<double>(std::sin(radians)), 4e-16) << degrees;
    ASSERT_NEAR(heading_of(unit * 37), degrees, 1e-13);
  }
}

TEST(Trig, RightAnglesAreExactAfterAnyNumberOfTurns) {
  EXPECT_EQ(direction(90), (Vec2{0, 1}));
  EXPECT_EQ(direction(-90), (Vec2{0, -1}));
  EXPECT_EQ(direction(180 + 360e6), (Vec2{-1, 0}));
}

TEST(Random, FillsBucketsEvenly) {
  Random random(7);
  std::array<int, 10> buckets{};
  for (int i = 0; i < 100'000; ++i) ++buckets.at(random.below(10));
  for (const int count : buckets) EXPECT_NEAR(count, 10'000, 400);  // four standard deviations
}

TEST(Random, StreamsOfOneSeedDiffer) { EXPECT_NE(Random(1, 0).bits(), Random(1, 1).bits()); }

}  // namespace
}  // namespace carom
