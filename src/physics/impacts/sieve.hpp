#pragma once

#include "physics/impacts/courses.hpp"

namespace carom::physics {

/// Rules out nearly all the pairs of plain balls that will not meet in the next `seconds`, with no
/// branch to mispredict.
class Sieve {
 public:
  Sieve(const Model& model, const Courses& courses, double now, double seconds)
      : courses_(courses),
        tracks_(&courses.track(0)),
        gravity_(both(model.gravity)),
        pulls_(model.pulls.empty() ? nullptr : model.pulls.data()),
        now_(now),
        left_(seconds + instant_seconds) {}

  /// 1 or 0, for a ball that moves by `own` from now.
  [[gnu::always_inline]] std::size_t passes(const Motion& own, std::uint32_t ball,
                                            std::uint32_t other) const {
    const Track& first = tracks_[ball];
    const Track& second = tracks_[other];
    const double seconds = now_ - second.since;
    const bool curved = pulls_ != nullptr || first.forced || second.forced;
    Both field = gravity_;
    if (pulls_ != nullptr) field += both(pulls_[other]);
    if (second.forced) field = both(courses_.acceleration(other));
    const Both gain = field * (seconds / 2);
    const Both mean = both(second.velocity) + gain;
    const Both offset = both(second.at) + mean * seconds - both(own.at);
    const Both velocity = both(own.velocity) - mean - gain;
    const double inward = sum(offset * velocity);
    double contact = (first.radius + second.radius) * (1 + touching_share);
    double drawn = 0;  // what their accelerations may add to `inward`
    if (curved) {
      const Both bend = (both(own.acceleration) - field) * (left_ / 2);
      contact += rough_length({bend[0], bend[1]}) * left_;
      drawn = positive_part(sum(offset * bend));
    }
    // On straight courses they overlap at the end, or at their nearest before it.
    const double room = sum(offset * offset) - contact * contact;
    const double squared = sum(velocity * velocity);
    const std::size_t meets =
        bit(room <= (2 * inward - squared * left_) * left_) |
        (bit(inward <= squared * left_) & bit(room * squared <= inward * inward));
    return (bit(inward + drawn > -still_speed) & meets) | (bit(first.plain & second.plain) ^ 1U);
  }

 private:
  /// A Vec2 in one register.
  using Both [[gnu::vector_size(sizeof(Vec2))]] = double;
  static Both both(const Vec2& value) { return Both{value.x, value.y}; }
  static double sum(Both value) { return value[0] + value[1]; }
  static std::size_t bit(int value) { return static_cast<std::size_t>(value); }

  const Courses& courses_;
  const Track* tracks_;
  Both gravity_;
  const Vec2* pulls_;
  double now_, left_;
};

}  // namespace carom::physics
