#pragma once

#include <cstdint>
#include <vector>

#include "physics/model/balls.hpp"
#include "physics/model/motion.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

/// Answers questions about where balls are between ticks. A few are answered by looking at every
/// ball; more pay for a hash of cells, one size of cell for each size of ball.
class BallIndex {
 public:
  /// To be called when the balls have moved. A ball that is added needs no call.
  void forget() {
    indexed_ = 0;
    questions_ = 0;
  }

  /// To be called when one ball has moved or grown, or has gone and left its row to another. Old
  /// entries do no harm, until they outnumber the balls.
  void note_change(const Balls& balls, std::uint32_t ball) {
    indexed_ = entries_.size() > 4 * balls.size() ? 0 : std::min(indexed_, balls.size());
    if (ball < indexed_) file(balls, ball);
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
      for (std::uint32_t at = first_[bucket]; at != none; at = entries_[at].next) {
        if (entries_[at].ball < balls.size() && !test(entries_[at].ball)) return;
      }
    }
  }

 private:
  /// Returns false if it is quicker to look at every ball.
  bool find_buckets(const Balls& balls, const Disc& disc);
  void catch_up(const Balls& balls);
  [[nodiscard]] std::uint32_t bucket(int level, double column, double row) const;

  void file(const Balls& balls, std::uint32_t ball);

  struct Filed {
    std::uint32_t ball = 0, next = none;
  };
  std::vector<Filed> entries_;
  std::vector<std::uint32_t> first_, buckets_;
  std::uint32_t indexed_ = 0;
  std::uint32_t questions_ = 0;
  std::uint32_t levels_ = 0;  // a bit for each size of cell in use
};

}  // namespace carom::physics
