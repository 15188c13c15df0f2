#include "base/trig.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace carom {
namespace {

/// Coefficients in x² of the Taylor series of cos x (`first_power` 0) or of sin x / x (1).
/// Nine terms leave under 3e-18 within an eighth of a turn.
constexpr std::array<double, 9> taylor_terms(int first_power) {
  std::array<double, 9> terms{};
  double signed_factorial = 1;
  int power = first_power;
  for (double& term : terms) {
    term = 1 / signed_factorial;
    signed_factorial *= -(power + 1) * (power + 2);
    power += 2;
  }
  return terms;
}

/// Coefficients in x² of atan x / x. Twelve terms leave under 1e-18 up to tan(π/16).
constexpr std::array<double, 12> arctangent_terms() {
  std::array<double, 12> terms{};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    terms[i] = (i % 2 == 0 ? 1.0 : -1.0) / static_cast<double>(2 * i + 1);
  }
  return terms;
}

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = terms.back();
  for (std::size_t i = Count - 1; i > 0; --i) sum = sum * x + terms[i - 1];
  return sum;
}

/// In degrees, for a slope from 0 to 1.
double arctangent(double slope) {
  static constexpr auto terms = arctangent_terms();
  if (slope == 1) return 45;
  // Halving the angle twice makes the series short.
  for (int i = 0; i < 2; ++i) slope /= 1 + std::sqrt(1 + slope * slope);
  return to_degrees(4 * slope * polynomial(terms, slope * slope));
}

}  // namespace

Vec2 direction(double degrees) {
  static constexpr auto cosine_terms = taylor_terms(0);
  static constexpr auto sine_terms = taylor_terms(1);
  // In degrees the reduction is exact, however many turns have been made.
  const double within_turn = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360.0);
  const double quarters = std::floor(within_turn / 90 + 0.5);
  const double x = to_radians(within_turn - quarters * 90);
  const double cosine = polynomial(cosine_terms, x * x);
  const double sine = x * polynomial(sine_terms, x * x);
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  // Subtracting from zero, unlike negating, never gives -0.
  if (quadrant == 1) return {0 - sine, cosine};
  if (quadrant == 2) return {-cosine, 0 - sine};
  if (quadrant == 3) return {sine, -cosine};
  return {cosine, sine};
}

double heading_of(Vec2 vector) {
  const double across = std::abs(vector.x);
  const double down = std::abs(vector.y);
  if (across == 0 && down == 0) return 0;
  double degrees = down <= across ? arctangent(down / across) : 90 - arctangent(across / down);
  if (vector.x < 0) degrees = 180 - degrees;
  return vector.y < 0 ? -degrees : degrees;
}

}  // namespace carom
