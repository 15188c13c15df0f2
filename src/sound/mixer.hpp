#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "game/game.hpp"
#include "scene/scene.hpp"
#include "sound/band.hpp"
#include "sound/mastering.hpp"
#include "sound/sound_files.hpp"

namespace carom {

enum class Timing : std::uint8_t {
  /// For a file: the first frame mixed is the game's time 0, and each sound starts within 2 ms of
  /// its impact. Mix only as far as the game has been heard.
  exact,
  /// For a device: sounds start at once, and those close together keep their spacing. The game may
  /// pause, restart or change speed at will.
  live,
};

/// Turns a game's cues into stereo samples that never clip. It knows no device and takes no lock:
/// a host that mixes on another thread holds its own lock round every call.
class Mixer {
 public:
  /// `rate` in Hz. It starts with the default `SoundSpec`.
  Mixer(int rate, Timing timing) : rate_(rate), timing_(timing) {}

  /// Takes another scene's instrument, tune, song and volume. What is sounding fades out.
  void load(const SoundSpec& spec, SoundFiles files = {});
  /// Takes the cues of the game's last tick. Call it once after each tick.
  void hear(const Game& game);
  /// The same for cues of the host's own, such as a countdown's, across a world `width` px wide.
  void hear(std::span<const Cue> cues, double width);
  /// Fades out what is sounding, for a pause or for mute.
  void hush();

  /// Overwrites `samples` with the next frames: left, right, left, right...
  void mix(std::span<float> samples);
  /// Whether `mix` would give only zeros, so that a live host may stop calling it.
  [[nodiscard]] bool silent() const;

 private:
  struct Scheduled {
    std::int64_t frame = 0;
    Strike strike;  // without a wave, it is the song's next slice
  };
  /// Of the game's time, the part that the song has yet to answer, and how far it may run.
  struct Ticks {
    double first = 0;
    double last = 0;
    double until = 0;
  };

  [[nodiscard]] std::int64_t frames(double seconds) const { return std::llround(seconds * rate_); }
  std::int64_t frame_of(double game_time);
  void schedule(std::int64_t frame, const Strike& strike);
  void note_tick(const Cue& cue);
  void keep_song_in_step();
  void start_due();
  [[nodiscard]] std::int64_t frames_until_change() const;
  void sound(std::span<float> samples);

  int rate_;
  Timing timing_;
  Band band_{{}, {}, rate_};
  SongPlayer song_{{}, rate_};
  std::optional<double> slice_;  // seconds; with it the song plays only on `Sound::next_slice`
  float volume_ = 1;
  Voices voices_{rate_};
  Room room_{rate_};
  Limiter limiter_{rate_};
  std::vector<Scheduled> waiting_;  // in order of time
  std::int64_t now_ = 0;            // frames mixed
  std::int64_t offset_ = 0;         // the frame of the game's time 0
  std::int64_t ringing_ = 0;        // frames until the room is silent
  bool hushing_ = false;            // what `ringing_` counts is then a fade
  std::optional<Ticks> ticks_;
  double last_tick_time_ = 0;
  double song_lead_ = 0;  // seconds ahead of the game, smoothed
};

}  // namespace carom
