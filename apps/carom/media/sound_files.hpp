#pragma once

#include "scene/scene.hpp"
#include "sound/mixer.hpp"

namespace carom {

/// Decodes the MIDI file and the sample that the scene names, for `Mixer::load`. Throws `BadInput`
/// if either is damaged, or if the file has no such track.
SoundFiles decode_sound_files(const Scene& scene);

}  // namespace carom
