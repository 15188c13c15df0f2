#pragma once

#include <cstdint>
#include <vector>

#include "physics/impacts/motion.hpp"
#include "physics/model/balls.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

/// Answers questions about where balls are between ticks. A few are answered by looking at every
/// ball; more pay for a hash of cells, one size of cell for each size of ball.
class BallIndex {
 public:
  /// To be called when any ball has moved, grown or gone. A ball that is added needs no call.
  void forget() {
    indexed_ = 0;
    questions_ = 0;
  }

  /// Calls `visit` with each ball that overlaps `disc`, perhaps twice, until it returns false.
  template <typename Visit>
  void overlapping(const Balls& balls, const Disc& disc, Visit&& visit) {
    const auto test = [&](std::uint32_t ball) {
      const Vec2 offset = balls.at(ball) - disc.centre;
      const double contact = balls.radius[ball] + disc.radius;
      return dot(offset, offset) >= contact * contact || visit(ball);
    };
    if (!find_buckets(balls, disc)) {
      for (std::uint32_t ball = 0; ball < balls.size() && test(ball); ++ball) {
      }
      return;
    }
    for (const std::uint32_t bucket : buckets_) {
      for (std::uint32_t ball = first_[bucket]; ball != none; ball = next_[ball]) {
        if (!test(ball)) return;
      }
    }
  }

 private:
  /// Returns false if it is quicker to look at every ball.
  bool find_buckets(const Balls& balls, const Disc& disc);
  void catch_up(const Balls& balls);
  [[nodiscard]] std::uint32_t bucket(int level, double column, double row) const;

  std::vector<std::uint32_t> first_, next_, buckets_;
  std::uint32_t indexed_ = 0;
  std::uint32_t questions_ = 0;
  std::uint32_t levels_ = 0;  // a bit for each size of cell in use
};

}  // namespace carom::physics
