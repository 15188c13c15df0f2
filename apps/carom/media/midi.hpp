#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace carom {

/// The notes of a Standard MIDI File in order; those that start together make a chord.
///
/// `track` counts from 1 among the tracks that have notes, or among the channels if only one track
/// has. Without it all are played. Drums are left out unless there is nothing else. Throws
/// `BadInput`.
std::vector<Chord> read_midi(std::string_view bytes, std::optional<int> track);

}  // namespace carom
