// Events are parsed by portSMF. libsmf is no alternative: it aborts on damaged files, and misreads
// sound ones that hold a text of over 127 bytes.

#include "media/midi_events.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "scene/diagnostic.hpp"

// It needs <cstddef> first.
#include <mfmidi.h>

namespace carom {
namespace {

using namespace std::string_view_literals;

/// portSMF grows its buffer in small steps, so a huge event would take minutes.
constexpr std::size_t max_event_bytes = 256U << 10U;

std::size_t big_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (const char byte : bytes) value = value << 8U | static_cast<unsigned char>(byte);
  return value;
}

/// portSMF stops at a chunk that it does not know, which the standard says to skip, so it is given
/// each track as a file of its own.
class TrackReader final : Midifile_reader {
 public:
  explicit TrackReader(MidiEvents& events) : events_(events) {}
  TrackReader(const TrackReader&) = delete;
  TrackReader& operator=(const TrackReader&) = delete;
  ~TrackReader() { finalize(); }

  /// False if the track is damaged.
  bool read(std::string_view bytes, int track) {
    // A header, a track of no stated end, and a text: portSMF reads an empty event from its buffer,
    // which must therefore exist.
    constexpr auto opening = "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\x7f\xff\xff\xff\0\xff\1\1-"sv;
    lead_ = opening;
    bytes_ = bytes;
    place_ = 0;
    track_ = track;
    start_ = 0;
    status_ = 0;
    ended_ = false;
    // Many programs let running status outlast a text, which portSMF refuses. It then starts again
    // from the refused byte, with the status spelled out.
    for (std::size_t restart = 0;; restart = place_--) {
      lead_place_ = 0;
      midifile();
      if (ended_) return true;
      if (place_ <= restart || status_ == 0 || static_cast<signed char>(bytes[place_ - 1]) < 0) {
        return false;
      }
      start_ = time();
      lead_ = std::string(opening) + '\0' + static_cast<char>(status_);
    }
  }

 private:
  [[nodiscard]] std::int64_t time() const { return start_ + Mf_currtime; }

  int Mf_getc() override {
    if (midifile_error != 0) return EOF;  // it reads on a little after a fault
    if (lead_place_ < lead_.size()) return static_cast<unsigned char>(lead_[lead_place_++]);
    if (place_ < bytes_.size()) return static_cast<unsigned char>(bytes_[place_++]);
    ended_ = true;
    return EOF;
  }
  void* Mf_malloc(std::size_t size) override {
    if (size > max_event_bytes) throw BadInput("it holds an event of over 256 KB");
    return ::operator new(size);
  }
  void Mf_free(void* memory, std::size_t) override { ::operator delete(memory); }

  void Mf_on(int channel, int pitch, int velocity) override {
    status_ = NOTEON | channel;
    // Velocity 0 ends a note.
    if (velocity <= 0 || pitch > 127) return;
    events_.notes.push_back({time(), track_, channel, static_cast<std::uint8_t>(pitch)});
  }
  void Mf_tempo(int microseconds) override { events_.tempos.push_back({time(), microseconds}); }
  void Mf_eot() override { place_ = bytes_.size(); }
  void Mf_off(int channel, int, int) override { status_ = NOTEOFF | channel; }
  void Mf_pressure(int channel, int, int) override { status_ = PRESSURE | channel; }
  void Mf_controller(int channel, int, int) override { status_ = CONTROLLER | channel; }
  void Mf_pitchbend(int channel, int, int) override { status_ = PITCHBEND | channel; }
  void Mf_program(int channel, int) override { status_ = PROGRAM | channel; }
  void Mf_chanpressure(int channel, int) override { status_ = CHANPRESSURE | channel; }

  void Mf_error(char*) override {}
  void Mf_header(int, int, int) override {}
  void Mf_starttrack() override {}
  void Mf_endtrack() override {}
  void Mf_chanprefix(int) override {}
  void Mf_portprefix(int) override {}
  void Mf_sysex(int, unsigned char*) override {}
  void Mf_arbitrary(int, unsigned char*) override {}
  void Mf_metamisc(int, int, unsigned char*) override {}
  void Mf_seqnum(int) override {}
  void Mf_smpte(int, int, int, int, int) override {}
  void Mf_timesig(int, int, int, int) override {}
  void Mf_keysig(int, int) override {}
  void Mf_sqspecific(int, unsigned char*) override {}
  void Mf_text(int, int, unsigned char*) override {}

  MidiEvents& events_;
  std::string lead_;  // read before `bytes_`
  std::size_t lead_place_ = 0;
  std::string_view bytes_;
  std::size_t place_ = 0;
  int track_ = 0;
  std::int64_t start_ = 0;  // pulses before portSMF last started
  int status_ = 0;          // of the last message to a channel
  bool ended_ = false;
};

/// Takes the next chunk off `bytes`, and gives what it holds.
std::string_view take_chunk(std::string_view& bytes) {
  if (bytes.size() < 8 || big_endian(bytes.substr(4, 4)) > bytes.size() - 8) {
    throw BadInput("it is cut short; save or download it again");
  }
  const std::string_view body = bytes.substr(8, big_endian(bytes.substr(4, 4)));
  bytes.remove_prefix(8 + body.size());
  return body;
}

}  // namespace

MidiEvents read_midi_events(std::string_view bytes) {
  // Windows wraps a MIDI file in twenty bytes of RIFF.
  if (bytes.starts_with("RIFF") && bytes.size() > 20) bytes.remove_prefix(20);
  if (!bytes.starts_with("MThd")) throw BadInput("it is not a MIDI file");
  const std::string_view header = take_chunk(bytes);
  if (header.size() < 6 || big_endian(header.substr(4, 2)) == 0) {
    throw BadInput("its header is damaged");
  }
  if (big_endian(header.substr(0, 2)) > 1) {
    throw BadInput("only MIDI files of type 0 and 1 can be played; save it as one of those");
  }

  MidiEvents events{.division = static_cast<int>(big_endian(header.substr(4, 2)))};
  TrackReader reader(events);
  const auto tracks = static_cast<int>(big_endian(header.substr(2, 2)));
  for (int track = 1; track <= tracks;) {
    const bool known = bytes.starts_with("MTrk");
    const std::string_view body = take_chunk(bytes);
    if (!known) continue;
    if (!reader.read(body, track)) throw BadInput(fmt::format("its track {} is damaged", track));
    ++track;
  }
  return events;
}

}  // namespace carom
