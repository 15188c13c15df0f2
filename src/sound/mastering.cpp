#include "sound/mastering.hpp"

#include <algorithm>
#include <cmath>

#include "base/trig.hpp"

namespace carom {
namespace {

/// In no simple ratio, or the room would ring at one note.
constexpr std::array<double, 4> echo_seconds{0.0231, 0.0313, 0.0379, 0.0473};
constexpr double room_decay_seconds = 0.12;  // to 1/e
constexpr double room_cutoff = 3500;         // Hz
constexpr float room_level = 0.09F;

constexpr double foresight_seconds = 0.001;
constexpr double recovery_seconds = 0.35;  // for the limiter's gain to grow e times

}  // namespace

Room::Room(int rate) : follow_(static_cast<float>(1 - std::exp(-2 * pi * room_cutoff / rate))) {
  for (std::size_t i = 0; i < echoes_.size(); ++i) {
    echoes_[i].line.resize(1 + static_cast<std::size_t>(echo_seconds[i] * rate));
    echoes_[i].kept = static_cast<float>(std::exp(-echo_seconds[i] / room_decay_seconds));
  }
}

void Room::apply(std::span<float> samples) {
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    float sum = 0;
    for (Echo& echo : echoes_) {
      echo.smoothed += (echo.line[echo.place] * echo.kept - echo.smoothed) * follow_;
      sum += echo.smoothed;
    }
    // Each takes itself less half the sum: a reflection, which mixes them and adds no energy.
    // The tiny offset keeps a dying echo out of denormal numbers, which are slow.
    for (std::size_t k = 0; k < echoes_.size(); ++k) {
      Echo& echo = echoes_[k];
      echo.line[echo.place] = samples[i + k % 2] + echo.smoothed - sum / 2 + 1e-20F;
      if (++echo.place == echo.line.size()) echo.place = 0;
    }
    samples[i] += room_level * (echoes_[0].smoothed - echoes_[2].smoothed);
    samples[i + 1] += room_level * (echoes_[1].smoothed - echoes_[3].smoothed);
  }
}

Limiter::Limiter(int rate)
    : line_(1 + static_cast<std::size_t>(foresight_seconds * rate)),
      gain_sum_(static_cast<double>(line_.size())),
      recovery_(static_cast<float>(std::exp(1 / (recovery_seconds * rate)))) {}

void Limiter::apply(std::span<float> samples) {
  // The gain recovers by under 1% while a peak is in the line, so it aims that much lower.
  constexpr float aim = 0.99F * ceiling;
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    const float peak = std::max({aim, std::abs(samples[i]), std::abs(samples[i + 1])});
    gain_ = std::min(gain_ * recovery_, aim / peak);
    gain_sum_ += static_cast<double>(gain_) - line_[place_].gain;
    line_[place_] = {samples[i], samples[i + 1], gain_};
    if (++place_ == line_.size()) place_ = 0;
    // The mean of the gains chosen since the oldest frame came in: smooth, and low enough for it.
    const auto gain = static_cast<float>(gain_sum_ / static_cast<double>(line_.size()));
    samples[i] = line_[place_].left * gain;
    samples[i + 1] = line_[place_].right * gain;
  }
}

}  // namespace carom
