#pragma once

#include <gtest/gtest.h>

#include <carom/carom.hpp>
#include <cmath>
#include <iomanip>

#include "oracle/geometry.hpp"
#include "oracle/measures.hpp"

namespace carom::oracle {

inline constexpr double exact = 1e-6;  // px or px/s: what rounding may leave of an exact answer

inline constexpr Edges no_edges{{.open = true}, {.open = true}, {.open = true}, {.open = true}};

inline void expect_no_limit(const World& world) {
  EXPECT_FALSE(world.limits_met().work);
  EXPECT_FALSE(world.limits_met().stall);
  EXPECT_FALSE(world.limits_met().speed);
}

inline testing::AssertionResult near(Vec2 got, Vec2 wanted, double within = exact) {
  if (length(got - wanted) <= within) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << std::setprecision(10) << "(" << got.x << ", " << got.y << ") is not within " << within
         << " of (" << wanted.x << ", " << wanted.y << ")";
}

/// Names the values that a loop is trying, in the message of any failure within it.
template <typename... Values>
testing::Message trying(const Values&... values) {
  testing::Message message;
  message << "trying";
  ((message << ' ' << testing::PrintToString(values)), ...);
  return message;
}

/// With `--gtest_shuffle` it takes other seeds.
inline void for_seeds(int count, const std::function<void(std::uint64_t)>& property) {
  const int first = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  for (int seed = first * count; seed < (first + 1) * count; ++seed) {
    SCOPED_TRACE(trying("seed", seed));
    property(seed);
  }
}

}  // namespace carom::oracle
