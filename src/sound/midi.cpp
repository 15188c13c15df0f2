#include "sound/midi.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <string>

#include "base/lists.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

constexpr std::uint8_t drum_channel = 9;
/// A hand never strikes a chord's notes quite together.
constexpr double chord_seconds = 0.03;

/// What a track says that bears on when notes start.
struct MidiEvent {
  enum class Kind : std::uint8_t { note, tempo, metre };

  std::int64_t pulse = 0;
  Kind kind = Kind::note;
  double value = 0;  // seconds to the quarter note, or quarter notes to the bar
  MidiNote note{};
};

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes) value = value << 8U | static_cast<unsigned char>(byte);
  return value;
}

std::uint32_t little_endian(std::string_view bytes) {
  return big_endian(std::string(bytes.rbegin(), bytes.rend()));
}

/// The MIDI file inside an RMID one, or else the bytes as they are.
std::string_view unwrapped(std::string_view bytes) {
  if (!bytes.starts_with("RIFF") || bytes.size() < 12 || bytes.substr(8, 4) != "RMID") return bytes;
  for (bytes.remove_prefix(12); bytes.size() >= 8;) {
    if (bytes.starts_with("data")) return bytes.substr(8);
    const std::uint64_t size = little_endian(bytes.substr(4, 4));
    bytes.remove_prefix(std::min<std::uint64_t>(bytes.size(), 8 + size + size % 2));
  }
  return {};
}

/// Takes the next chunk off `bytes`, and gives what it holds.
std::string_view take_chunk(std::string_view& bytes) {
  if (bytes.size() < 8 || big_endian(bytes.substr(4, 4)) > bytes.size() - 8) {
    throw BadInput(tr("it is cut short; save or download it again"));
  }
  const std::string_view body = bytes.substr(8, big_endian(bytes.substr(4, 4)));
  bytes.remove_prefix(8 + body.size());
  return body;
}

class TrackReader {
 public:
  TrackReader(std::string_view bytes, int track) : bytes_(bytes), track_(track) {}

  /// Adds its events, and returns the pulse at which it ends.
  std::int64_t read(std::vector<MidiEvent>& events) {
    while (!bytes_.empty()) {
      pulse_ += number();
      if (bytes_.empty()) damaged();
      const auto lead = static_cast<std::uint8_t>(bytes_.front());
      if (lead >= 0x80) bytes_.remove_prefix(1);
      if (lead == 0xff) {
        read_meta(events);
      } else if (lead == 0xf0 || lead == 0xf7) {
        take(number());
      } else {
        // A message may leave out its status. Many programs let that outlast a text too.
        if (lead >= 0x80) status_ = lead;
        read_message(events);
      }
    }
    return pulse_;
  }

 private:
  [[noreturn]] void damaged() const { throw BadInput(tr("its track {} is damaged", track_)); }

  std::string_view take(std::size_t count) {
    if (count > bytes_.size()) damaged();
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }
  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

  /// Seven bits to a byte, in four bytes at most.
  std::uint32_t number() {
    std::uint32_t value = 0;
    for (int count = 0; count < 4; ++count) {
      const std::uint8_t part = byte();
      value = value << 7U | (part & 0x7fU);
      if (part < 0x80) return value;
    }
    damaged();
  }

  void read_meta(std::vector<MidiEvent>& events) {
    constexpr std::uint8_t end_of_track = 0x2f;
    constexpr std::uint8_t set_tempo = 0x51;
    constexpr std::uint8_t time_signature = 0x58;
    const std::uint8_t type = byte();
    if (type == end_of_track) {
      bytes_ = {};
      return;
    }
    const std::string_view data = take(number());
    if (type == set_tempo && data.size() >= 3) {
      events.push_back({pulse_, MidiEvent::Kind::tempo, big_endian(data.substr(0, 3)) / 1e6});
    } else if (type == time_signature && data.size() >= 2) {
      const std::uint32_t beats = big_endian(data.substr(0, 1));
      const std::uint32_t halvings = big_endian(data.substr(1, 1));
      if (beats == 0 || halvings > 7) return;
      events.push_back({pulse_, MidiEvent::Kind::metre, 4.0 * beats / (1U << halvings)});
    }
  }

  void read_message(std::vector<MidiEvent>& events) {
    constexpr unsigned note_on = 0x90;
    constexpr unsigned program = 0xc0;
    constexpr unsigned pressure = 0xd0;
    if (status_ < 0x80 || status_ >= 0xf0) damaged();
    const unsigned kind = status_ & 0xf0U;
    const std::uint8_t first = byte();
    const std::uint8_t second = kind == program || kind == pressure ? 0 : byte();
    // Velocity 0 ends a note.
    if (kind != note_on || second == 0 || first > 127) return;
    events.push_back({.pulse = pulse_,
                      .note = {.track = track_,
                               .channel = static_cast<std::uint8_t>(status_ & 0x0fU),
                               .pitch = first,
                               .velocity = std::min<std::uint8_t>(second, 127)}});
  }

  std::string_view bytes_;
  int track_;
  std::int64_t pulse_ = 0;
  std::uint8_t status_ = 0;
};

/// Gives each note its second and its bar. `division` is as in the file's header.
std::vector<MidiNote> timed_notes(std::vector<MidiEvent>& events, std::uint32_t division) {
  std::stable_sort(events.begin(), events.end(),
                   [](const MidiEvent& a, const MidiEvent& b) { return a.pulse < b.pulse; });
  // With its top bit set, it is minus the film frames a second, then the pulses a frame. Such a
  // file has no tempo, so its bars are counted at the usual one.
  const bool filmed = division >= 0x8000;
  const std::uint32_t frames = 256 - division / 256;
  const double frame_rate = frames == 29 ? 30'000 / 1001.0 : frames;
  double quarter_seconds = 0.5;
  const double quarter_pulses =
      filmed ? frame_rate * std::max(1U, division % 256) * quarter_seconds : division;

  std::vector<MidiNote> notes;
  double bar_quarters = 4;
  std::int64_t pulse = 0;
  double seconds = 0;
  double bars = 0;
  constexpr double rounding = 1e-6;  // of a bar
  for (const MidiEvent& event : events) {
    const double quarters = static_cast<double>(event.pulse - pulse) / quarter_pulses;
    pulse = event.pulse;
    seconds += quarters * quarter_seconds;
    bars += quarters / bar_quarters;
    if (event.kind == MidiEvent::Kind::note) {
      notes.push_back(event.note);
      notes.back().seconds = seconds;
      notes.back().bar = 1 + static_cast<std::int64_t>(bars + rounding);
    } else if (event.kind == MidiEvent::Kind::metre && event.value != bar_quarters) {
      bar_quarters = event.value;
      bars = std::ceil(bars - rounding);
    } else if (event.kind == MidiEvent::Kind::tempo && !filmed) {
      quarter_seconds = event.value;
    }
  }
  return notes;
}

std::vector<MidiNote> all_notes(std::string_view bytes) {
  if (!is_midi(bytes)) throw BadInput(tr("it is not a MIDI file"));
  bytes = unwrapped(bytes);
  const std::string_view header = take_chunk(bytes);
  if (header.size() < 6 || big_endian(header.substr(0, 2)) > 2 ||
      big_endian(header.substr(4, 2)) == 0) {
    throw BadInput(tr("its header is damaged"));
  }
  const bool in_turn = big_endian(header.substr(0, 2)) == 2;
  const auto tracks = static_cast<int>(big_endian(header.substr(2, 2)));

  std::vector<MidiEvent> events;
  std::int64_t start = 0;
  for (int track = 1; track <= tracks;) {
    const bool known = bytes.starts_with("MTrk");
    const std::string_view body = take_chunk(bytes);
    if (!known) continue;
    const std::size_t first = events.size();
    // Each track of type 2 is a piece of its own, which starts at the usual tempo.
    if (in_turn) events.push_back({0, MidiEvent::Kind::tempo, 0.5});
    const std::int64_t length = TrackReader(body, track++).read(events);
    for (std::size_t index = first; index < events.size(); ++index) events[index].pulse += start;
    if (in_turn) start += length;
  }
  return timed_notes(events, big_endian(header.substr(4, 2)));
}

void keep_track(std::vector<MidiNote>& notes, int track) {
  const bool one_track =
      all_of(notes, [&](const MidiNote& note) { return note.track == notes.front().track; });
  const auto part_of = [=](const MidiNote& note) { return one_track ? note.channel : note.track; };
  std::set<int> parts;
  for (const MidiNote& note : notes) parts.insert(part_of(note));
  if (track < 1 || static_cast<std::size_t>(track) > parts.size()) {
    throw BadInput(tr("it has no track {}, only {} with notes", track, parts.size()));
  }
  const int kept = *std::next(parts.begin(), track - 1);
  std::erase_if(notes, [&](const MidiNote& note) { return part_of(note) != kept; });
}

}  // namespace

bool is_midi(std::string_view bytes) { return unwrapped(bytes).starts_with("MThd"); }

std::vector<MidiNote> read_midi(std::string_view bytes, std::optional<int> track) {
  std::vector<MidiNote> notes = all_notes(bytes);
  if (notes.empty()) throw BadInput(tr("it has no notes"));
  if (track) keep_track(notes, *track);
  const auto is_drum = [](const MidiNote& note) { return note.channel == drum_channel; };
  if (!all_of(notes, is_drum)) std::erase_if(notes, is_drum);
  return notes;
}

std::vector<Chord> tune_of(const std::vector<MidiNote>& notes) {
  std::vector<Chord> tune;
  double chord_start = 0;
  for (const MidiNote& note : notes) {
    if (tune.empty() || note.seconds - chord_start > chord_seconds) {
      tune.emplace_back();
      chord_start = note.seconds;
    }
    Chord& chord = tune.back();
    const auto place = std::lower_bound(chord.begin(), chord.end(), note.pitch);
    if (place == chord.end() || *place != note.pitch) chord.insert(place, note.pitch);
  }
  return tune;
}

}  // namespace carom
