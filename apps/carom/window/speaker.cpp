#include "window/speaker.hpp"

#include <SDL.h>

#include <utility>

#include "window/quiet_start.hpp"

namespace carom {
namespace {

constexpr int rate = 48000;            // Hz; SDL converts if the device has another
constexpr Uint16 buffer_frames = 512;  // 11 ms

void fill(void* mixer, Uint8* bytes, int count) {
  static_cast<Mixer*>(mixer)->mix(
      {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(count) / sizeof(float)});
}

/// Keeps the device's thread out of the mixer.
class DeviceLock {
 public:
  explicit DeviceLock(SDL_AudioDeviceID device) : device_(device) { SDL_LockAudioDevice(device_); }
  DeviceLock(const DeviceLock&) = delete;
  DeviceLock& operator=(const DeviceLock&) = delete;
  ~DeviceLock() { SDL_UnlockAudioDevice(device_); }

 private:
  SDL_AudioDeviceID device_;
};

}  // namespace

Speaker::Speaker() : mixer_(rate, Timing::live) {}

Speaker::~Speaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
}

void Speaker::open() {
  const QuietStart quiet;
  if (std::exchange(tried_, true) || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  SDL_AudioSpec wanted{};
  wanted.freq = rate;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = buffer_frames;
  wanted.callback = fill;
  wanted.userdata = &mixer_;
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

void Speaker::load(const Scene& scene, SoundFiles files) {
  if (makes_sound(scene) || scene.game.countdown > 0) open();
  if (device_ == 0) return;
  const DeviceLock lock(device_);
  mixer_.load(scene.sound, std::move(files));
}

void Speaker::play(const Sounds& sounds) {
  if (device_ == 0 || (!sounds.hush && sounds.cues.empty())) return;
  const DeviceLock lock(device_);
  if (sounds.hush) mixer_.hush();
  mixer_.hear(sounds.cues, sounds.width);
}

}  // namespace carom
