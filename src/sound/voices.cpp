#include "sound/voices.hpp"

#include <cmath>

#include "base/trig.hpp"

namespace carom {
namespace {

constexpr std::size_t max_voices = 48;
constexpr std::size_t max_leaving = 16;
constexpr float leave_seconds = 0.015F;

}  // namespace

void Voices::start(const Strike& strike) {
  if (make_room(strike.level)) voices_.push_back({strike});
}

bool Voices::make_room(float level) {
  if (voices_.size() >= max_voices + max_leaving) return false;
  std::size_t staying = 0;
  Voice* quietest = nullptr;
  double lowest = level;
  for (Voice& voice : voices_) {
    if (voice.leaving) continue;
    ++staying;
    const Wave& wave = *voice.strike.wave;
    const double left = voice.strike.level * std::exp(-voice.position / (wave.rate * wave.decay));
    if (left < lowest) {
      lowest = left;
      quietest = &voice;
    }
  }
  if (staying < max_voices) return true;
  if (quietest != nullptr) quietest->leaving = true;
  return quietest != nullptr;
}

void Voices::add_to(std::span<float> samples) {
  for (Voice& voice : voices_) add_voice(voice, samples);
  std::erase_if(voices_, [](const Voice& voice) { return voice.fade <= 0; });
}

void Voices::add_voice(Voice& voice, std::span<float> samples) const {
  const Strike& strike = voice.strike;
  const std::vector<float>& frames = strike.wave->frames;
  const double step = strike.transpose * strike.wave->rate / rate_;
  // Equal power on either side, so that a sound is as loud wherever it is.
  const Vec2 sides = direction(45 * (1 + strike.pan)) * strike.level;
  const auto left = static_cast<float>(sides.x);
  const auto right = static_cast<float>(sides.y);
  const double cutoff = 1500 * std::exp2(4.5 * strike.hardness);  // Hz
  const auto follow = static_cast<float>(1 - std::exp(-2 * pi * cutoff / rate_));
  const float fade_step = voice.leaving ? 1 / (leave_seconds * static_cast<float>(rate_)) : 0;

  for (std::size_t i = 0; i + 1 < samples.size() && voice.fade > 0; i += 2) {
    const auto frame = static_cast<std::size_t>(voice.position);
    if (frame + 1 >= frames.size()) {
      voice.fade = 0;
      return;
    }
    const auto between = static_cast<float>(voice.position - static_cast<double>(frame));
    const float value = frames[frame] + (frames[frame + 1] - frames[frame]) * between;
    voice.smoothed += (value - voice.smoothed) * follow;
    samples[i] += voice.smoothed * voice.fade * left;
    samples[i + 1] += voice.smoothed * voice.fade * right;
    voice.position += step;
    voice.fade -= fade_step;
  }
}

}  // namespace carom
