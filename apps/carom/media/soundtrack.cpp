#include "media/soundtrack.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "files/files.hpp"
#include "media/interrupt.hpp"
#include "media/progress.hpp"
#include "media/sound_files.hpp"
#include "scene/messages.hpp"
#include "sound/mixer.hpp"

namespace carom {
namespace {

constexpr int rate = 48000;
constexpr std::int64_t block_frames = rate / 10;
constexpr std::int64_t fade_frames = rate / 50;  // a note cut off by the end would click

[[noreturn]] void cannot_write(SNDFILE* file) {
  const std::string report = sf_strerror(file);
  throw std::runtime_error(
      tr("cannot write the sound: {}", disk_fault_in(report).value_or(report)));
}

/// `left` counts the frames from the start of `samples` to the end of the file.
void fade_out(std::span<float> samples, std::int64_t left) {
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::int64_t after = left - 1 - static_cast<std::int64_t>(i / 2);
    if (after < fade_frames) samples[i] *= static_cast<float>(after) / fade_frames;
  }
}

}  // namespace

Game write_soundtrack(const Script& script, double seconds, const std::string& path) {
  Mixer mixer(rate, Timing::exact);
  mixer.load(script.scene->sound, decode_sound_files(*script.scene));
  // A silent game is played only if it could part from its recording.
  const bool plays = makes_sound(*script.scene) || script.on_parting;
  Playthrough play(script);

  SF_INFO info{.samplerate = rate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open(path.c_str(), SFM_WRITE, &info),
                                                   sf_close);
  if (!file) cannot_write(nullptr);

  Progress progress(Message("Mixing"));
  std::vector<float> samples;
  const std::int64_t total = std::llround(seconds * rate);
  for (std::int64_t done = 0; done < total; done += block_frames) {
    stop_if_interrupted();
    const std::int64_t last_tick = (done + block_frames) * ticks_per_second / rate;
    while (plays && play.tick_towards(last_tick)) mixer.hear(play.game());
    const std::int64_t frames = std::min(block_frames, total - done);
    samples.resize(static_cast<std::size_t>(2 * frames));
    mixer.mix(samples);
    fade_out(samples, total - done);
    if (sf_writef_float(file.get(), samples.data(), frames) != frames) cannot_write(file.get());
    progress.show(static_cast<double>(done), static_cast<double>(total));
  }
  if (sf_close(file.release()) != 0) cannot_write(nullptr);
  return play.game();
}

}  // namespace carom
