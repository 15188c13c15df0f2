#pragma once

// Arithmetic as a person expects it, with the same bits on every host.

#include <algorithm>
#include <cmath>

namespace carom {

/// Of a number's size: what a few hundred steps may lose.
inline constexpr double rounding_share = 1e-13;
/// However large it is, so that whole numbers stay apart.
inline constexpr double most_rounding = rounding_share * 1e12;

/// `a + b`, but where that is a short decimal but for rounding, that decimal: so ten tenths use up
/// one exactly, however long the count goes on.
double decimal_sum(double a, double b);
/// Equal but for rounding: three times 0.1 is 0.3, whatever binary fractions say.
inline bool nearly_equal(double a, double b) {
  return std::abs(a - b) <= std::min(rounding_share * std::abs(a), most_rounding);
}
/// The whole number that `value` is but for rounding, or else `value`.
double nearly_whole(double value);
/// With the sign of `b`.
double remainder_of(double a, double b);
double power(double base, double exponent);
double exponential(double x);
/// Natural; not finite unless `x` is above 0.
double logarithm(double x);

}  // namespace carom
