#include "media/midi.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "media/midi_events.hpp"
#include "scene/diagnostic.hpp"

namespace carom {
namespace {

using Note = MidiEvents::Note;

constexpr int drum_channel = 9;
/// A hand never strikes a chord's notes quite together.
constexpr double chord_seconds = 0.03;

/// Turns pulses into seconds, for times that never go back.
class Clock {
 public:
  explicit Clock(const MidiEvents& events) : events_(events) {}

  double seconds_at(std::int64_t time) {
    // With its top bit set, the division is minus the frames a second, then the pulses a frame.
    if (events_.division >= 0x8000) {
      const int pulses = (256 - events_.division / 256) * std::max(1, events_.division % 256);
      return static_cast<double>(time) / pulses;
    }
    for (; next_ < events_.tempos.size() && events_.tempos[next_].time <= time; ++next_) {
      advance(events_.tempos[next_].time);
      microseconds_per_beat_ = events_.tempos[next_].microseconds_per_beat;
    }
    advance(time);
    return seconds_;
  }

 private:
  void advance(std::int64_t time) {
    const double beats =
        (static_cast<double>(time) - static_cast<double>(time_)) / events_.division;
    seconds_ += beats * microseconds_per_beat_ / 1e6;
    time_ = time;
  }

  const MidiEvents& events_;
  std::size_t next_ = 0;
  std::int64_t time_ = 0;
  double seconds_ = 0;
  double microseconds_per_beat_ = 500'000;
};

std::vector<int> distinct(const std::vector<Note>& notes, int Note::* part) {
  std::set<int> found;
  for (const Note& note : notes) found.insert(note.*part);
  return {found.begin(), found.end()};
}

void keep_track(std::vector<Note>& notes, int track) {
  int Note::* const part = distinct(notes, &Note::track).size() > 1 ? &Note::track : &Note::channel;
  const std::vector<int> parts = distinct(notes, part);
  if (track < 1 || static_cast<std::size_t>(track) > parts.size()) {
    throw BadInput(fmt::format("it has no track {}, only {} with notes", track, parts.size()));
  }
  std::erase_if(notes, [&](const Note& note) { return note.*part != parts[track - 1]; });
}

}  // namespace

std::vector<Chord> read_midi(std::string_view bytes, std::optional<int> track) {
  MidiEvents events = read_midi_events(bytes);
  std::vector<Note>& notes = events.notes;
  if (notes.empty()) throw BadInput("it has no notes");
  if (track) keep_track(notes, *track);
  const auto is_drum = [](const Note& note) { return note.channel == drum_channel; };
  if (!std::all_of(notes.begin(), notes.end(), is_drum)) std::erase_if(notes, is_drum);

  const auto earlier = [](const auto& a, const auto& b) { return a.time < b.time; };
  std::stable_sort(notes.begin(), notes.end(), earlier);
  std::stable_sort(events.tempos.begin(), events.tempos.end(), earlier);

  std::vector<Chord> tune;
  Clock clock(events);
  double chord_start = 0;
  for (const Note& note : notes) {
    const double start = clock.seconds_at(note.time);
    if (tune.empty() || start - chord_start > chord_seconds) {
      tune.emplace_back();
      chord_start = start;
    }
    Chord& chord = tune.back();
    const auto place = std::lower_bound(chord.begin(), chord.end(), note.pitch);
    if (place == chord.end() || *place != note.pitch) chord.insert(place, note.pitch);
  }
  return tune;
}

}  // namespace carom
