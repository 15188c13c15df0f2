#pragma once

#include <cstdint>

#include "base/hash.hpp"

namespace carom {

/// A SplitMix64 stream. The standard distributions differ between libraries, so it has its own.
/// Never draw twice in one argument list: the order of evaluation differs between compilers.
class Random {
 public:
  /// Streams of one seed are independent of each other.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed + golden_step) + stream)) {}

  std::uint64_t bits() { return scramble(state_ += golden_step); }
  /// In [0, 1).
  double unit() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * unit(); }
  /// In [0, count), for a positive count.
  std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>(((bits() >> 32U) * count) >> 32U);
  }
  /// For hashing.
  [[nodiscard]] std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace carom
