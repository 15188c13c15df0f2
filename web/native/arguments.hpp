#pragma once

// The arguments that several calls share.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "sound/mixer.hpp"

namespace carom::web {

/// Hz. The same as `sampleRate` in web/src/stage/types.ts.
inline constexpr int sample_rate = 48000;

namespace argument {

/// From "text", "fileNames" and "fileBytes". A file that is not given is listed in "missing".
std::shared_ptr<const Scene> scene(const std::vector<std::string>& settings);
/// From "seed", in decimal digits.
std::optional<std::uint64_t> seed();
/// From "language".
Language language();
/// From "tune", one string of MIDI notes for each chord, and "sample".
SoundFiles sound_files();

}  // namespace argument
}  // namespace carom::web
