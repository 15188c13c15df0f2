#pragma once

#include <array>
#include <memory>
#include <vector>

#include "game/game.hpp"
#include "sound/sound_files.hpp"
#include "sound/voices.hpp"

namespace carom {

/// A scene's tune and instrument: it knows what each cue sounds like.
class Band {
 public:
  Band(const SoundSpec& spec, SoundFiles files, int rate);

  /// One strike for an effect or a note, several for a chord. `width` is the world's, in px.
  std::vector<Strike> strikes(const Cue& cue, double width);
  /// For a note of the song.
  Strike strike_of(const MidiNote& played);

 private:
  Strike note(int pitch, Strike strike);

  int rate_;
  Instrument instrument_;
  std::vector<Chord> tune_;
  std::shared_ptr<const Wave> sample_;
  // Each is made when it is first played.
  std::array<std::shared_ptr<const Wave>, 128> notes_;
  std::array<std::shared_ptr<const Wave>, static_cast<std::size_t>(Sound::chime) + 1> effects_;
};

/// Px/s: an ordinary bounce, which also stands for a cue that no impact caused.
inline constexpr double usual_impact = 600;

/// The speed that decides how loud a cue is.
inline double force_of(const Cue& cue) { return cue.speed > 0 ? cue.speed : usual_impact; }

}  // namespace carom
