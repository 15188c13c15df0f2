#include "scene/arithmetic.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double largest_decimal = 1e9;  // beyond it, rounding cannot be told from a fraction

// The logarithm of 2 in two parts, of which the first times any exponent is exact.
constexpr double log_2_high = 0x1.62e42p-1;
constexpr double log_2_low = 0x1.fdf473de6af28p-22;

}  // namespace

double decimal_sum(double a, double b) {
  const double sum = a + b;
  const double size = std::max(std::abs(a), std::abs(b));
  if (sum == std::floor(sum) || size > largest_decimal || size < 1e-12) return sum;
  double shift = 1;  // brings seven digits before the point
  while (size * shift < 1e6) shift *= 10;
  const double decimal = std::round(sum * shift) / shift;
  const double slack = std::min(rounding_share * size, 1e-3 * std::min(std::abs(a), std::abs(b)));
  return std::abs(sum - decimal) <= slack ? decimal + 0.0 : sum;
}

double nearly_whole(double value) {
  const double whole = std::round(value);
  const double slack = rounding_share * std::min(std::abs(value), largest_decimal);
  return std::abs(value - whole) <= slack ? whole : value;
}

double remainder_of(double a, double b) {
  const double times = nearly_whole(a / b);
  if (times == std::floor(times) && times != 0 && std::abs(a) < largest_decimal) return 0;
  const double rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/// By squares and square roots alone, since `std::pow` differs between C libraries.
double power(double base, double exponent) {
  exponent = std::clamp(exponent, -1e18, 1e18);
  double whole = std::floor(std::abs(exponent));
  double part = std::abs(exponent) - whole;
  double result = 1;
  for (double square = base; whole > 0; square *= square) {
    if (std::fmod(whole, 2) == 1) result *= square;
    whole = std::floor(whole / 2);
  }
  double root = base;
  for (int bit = 0; bit < 64 && part > 0; ++bit) {
    root = std::sqrt(root);
    part *= 2;
    if (part < 1) continue;
    result *= root;
    part -= 1;
  }
  return exponent < 0 ? 1 / result : result;
}

double exponential(double x) {
  x = std::clamp(x, -800.0, 800.0);
  const double doublings = std::round(x / log_2_high);
  const double rest = x - doublings * log_2_high - doublings * log_2_low;
  double series = 1;
  for (int term = 16; term > 0; --term) series = 1 + series * rest / term;
  return std::ldexp(series, static_cast<int>(doublings));
}

double logarithm(double x) {
  if (x <= 0) return -HUGE_VAL;
  int doublings = 0;
  double near_one = std::frexp(x, &doublings);
  if (near_one < 0.7) {
    near_one *= 2;
    --doublings;
  }
  // Twice the inverse hyperbolic tangent of `ratio`.
  const double ratio = (near_one - 1) / (near_one + 1);
  double series = 0;
  for (int odd = 25; odd > 0; odd -= 2) series = 1.0 / odd + series * ratio * ratio;
  return doublings * log_2_high + (doublings * log_2_low + 2 * ratio * series);
}

}  // namespace carom
