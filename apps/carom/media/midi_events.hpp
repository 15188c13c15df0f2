#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace carom {

/// What a tune needs of a MIDI file. Times are in the file's own pulses.
struct MidiEvents {
  struct Note {
    std::int64_t time = 0;
    int track = 0;
    int channel = 0;  // from 0
    std::uint8_t pitch = 0;
  };
  struct Tempo {
    std::int64_t time = 0;
    int microseconds_per_beat = 0;
  };

  int division = 0;  // as in the file's header
  std::vector<Note> notes;
  std::vector<Tempo> tempos;
};

/// Throws `BadInput`.
MidiEvents read_midi_events(std::string_view bytes);

}  // namespace carom
