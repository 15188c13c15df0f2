#pragma once

// Single sounds, made once and then played many times.

#include <span>
#include <vector>

#include "scene/scene.hpp"

namespace carom {

/// Mono, with a peak of at most 1. It starts and ends at zero, so it cannot click.
struct Wave {
  std::vector<float> frames;
  double rate = 0;   // Hz
  double decay = 0;  // seconds, roughly, in which it falls to 1/e
};

/// `pitch` is a MIDI note number.
Wave note_wave(Instrument instrument, int pitch, int rate);
/// For any sound but a note.
Wave effect_wave(Sound sound, int rate);
/// Without its leading silence, so that it is heard at the impact.
Wave sample_wave(std::span<const float> frames, double rate);

}  // namespace carom
