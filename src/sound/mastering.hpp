#pragma once

// What the sum of the voices goes through. Both work in place, on stereo samples.

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace carom {

/// A little reverberation, as of a small hall: four echoes that feed each other.
class Room {
 public:
  /// Seconds after the last sound when nothing of it can be heard.
  static constexpr double tail_seconds = 1;

  explicit Room(int rate);
  void apply(std::span<float> samples);

 private:
  struct Echo {
    std::vector<float> line;
    std::size_t place = 0;
    float kept = 0;  // of each round trip
    float smoothed = 0;
  };

  std::array<Echo, 4> echoes_;
  float follow_;
};

/// Keeps samples within `ceiling`. It delays them by a millisecond, and uses that time to turn the
/// level down before a peak arrives, so that no wave is flattened.
class Limiter {
 public:
  /// Lossy codecs overshoot, so it leaves them room.
  static constexpr float ceiling = 0.75F;

  explicit Limiter(int rate);
  void apply(std::span<float> samples);

 private:
  struct Delayed {
    float left = 0;
    float right = 0;
    float gain = 1;
  };

  std::vector<Delayed> line_;
  std::size_t place_ = 0;
  double gain_sum_;
  float gain_ = 1;
  float recovery_;
};

}  // namespace carom
