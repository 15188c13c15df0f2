#pragma once

#include <cstdint>

#include "player/player.hpp"
#include "sound/mixer.hpp"

namespace carom {

/// The sound device. Without one, it plays nothing and says nothing.
class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Opens the device, the first time that a scene has something to play.
  void load(const Scene& scene, SoundFiles files);
  void play(const Sounds& sounds);

 private:
  void open();

  Mixer mixer_;
  std::uint32_t device_ = 0;
  bool tried_ = false;
};

}  // namespace carom
