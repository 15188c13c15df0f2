#include "sound/mixer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "base/random.hpp"

namespace carom {
namespace {

constexpr int rate = 48000;
constexpr double width = 800;
constexpr double two_pi = 2 * std::numbers::pi;

using Samples = std::vector<float>;

Cue sound(Sound kind, double time = 0, int pitch = 0, double speed = 600, double x = width / 2) {
  return {.time = time, .at = {x, 0}, .speed = speed, .sound = kind, .pitch = pitch};
}

void hear(Mixer& mixer, const std::vector<Cue>& cues) { mixer.hear(cues, width); }

Samples mix(Mixer& mixer, double seconds, int hertz = rate) {
  Samples samples(2 * std::lround(seconds * hertz));
  mixer.mix(samples);
  return samples;
}

Samples play(const std::vector<Cue>& cues, double seconds, const SoundSpec& spec = {},
             const SoundFiles& files = {}) {
  Mixer mixer(rate, Timing::exact);
  mixer.load(spec, files);
  hear(mixer, cues);
  return mix(mixer, seconds);
}

/// Seconds until it is first louder than `level`.
double onset(const Samples& samples, float level = 0.01F, int hertz = rate) {
  const auto first = std::ranges::find_if(samples, [&](float x) { return std::abs(x) > level; });
  return static_cast<double>(first - samples.begin()) / 2 / hertz;
}

float peak(const Samples& samples, std::size_t first = 0, std::size_t step = 1) {
  float most = 0;
  for (std::size_t i = first; i < samples.size(); i += step) {
    most = std::max(most, std::abs(samples[i]));
  }
  return most;
}

/// A click is a corner in the wave: its slope changes much from one frame to the next.
float sharpest_corner(const Samples& samples) {
  float most = 0;
  for (std::size_t i = 4; i < samples.size(); ++i) {
    most = std::max(most, std::abs(samples[i] - 2 * samples[i - 2] + samples[i - 4]));
  }
  return most;
}

double hertz_of(int pitch) { return 440 * std::exp2((pitch - 69) / 12.0); }

/// How much of one note the left side holds.
double strength(const Samples& samples, int pitch) {
  const std::complex<double> turn = std::polar(1.0, two_pi * hertz_of(pitch) / rate);
  std::complex<double> sum;
  for (std::size_t i = 0; i < samples.size(); i += 2) sum = sum * turn + double{samples[i]};
  return std::abs(sum);
}

/// Within the octave round `near`.
int strongest_pitch(const Samples& samples, int near) {
  std::vector<double> strengths;
  for (int pitch = near - 6; pitch <= near + 6; ++pitch) {
    strengths.push_back(strength(samples, pitch));
  }
  return near - 6 + static_cast<int>(std::ranges::max_element(strengths) - strengths.begin());
}

/// A4 at 22050 Hz, after a silence, and cut off at full strength.
SoundFiles tone(double silence, double seconds) {
  SoundFiles files{.sample_rate = 22050};
  files.sample.resize(std::lround(silence * files.sample_rate));
  for (int i = 0; i < seconds * files.sample_rate; ++i) {
    files.sample.push_back(
        static_cast<float>(0.3 * std::cos(two_pi * 440 * i / files.sample_rate)));
  }
  return files;
}

TEST(Mixer, EverySoundStartsAtItsImpactAtAnyRate) {
  for (const int hertz : {22050, 44100, 96000}) {
    for (const Sound kind : {Sound::next_note, Sound::note, Sound::pop, Sound::blip, Sound::tick,
                             Sound::boom, Sound::chime}) {
      Mixer mixer(hertz, Timing::exact);
      hear(mixer, {sound(kind, 0.0437, 60)});
      const Samples samples = mix(mixer, 0.06, hertz);
      EXPECT_GE(onset(samples, 0, hertz), 0.0437);
      EXPECT_LE(onset(samples, 0.01F, hertz), 0.0437 + 0.002) << static_cast<int>(kind);
    }
  }
}

TEST(Mixer, ItDoesNotDriftInTenMinutes) {
  Mixer mixer(rate, Timing::exact);
  Samples second(2 * rate);
  for (int i = 0; i < 600; ++i) mixer.mix(second);
  hear(mixer, {sound(Sound::tick, 600.25)});
  EXPECT_NEAR(onset(mix(mixer, 0.3)), 0.251, 0.001);
}

TEST(Mixer, TheSizeOfTheBlocksChangesNothing) {
  const std::vector<Cue> cues{sound(Sound::pop, 0.01), sound(Sound::note, 0.033, 64)};
  Mixer mixer(rate, Timing::exact);
  hear(mixer, cues);
  Samples pieces(2 * 37 * 120);
  for (std::size_t i = 0; i < pieces.size(); i += 74) mixer.mix(std::span(pieces).subspan(i, 74));
  EXPECT_EQ(pieces, play(cues, 37.0 * 120 / rate));
}

TEST(Mixer, AHarderImpactIsLouder) {
  float before = 0;
  for (const double speed : {10, 100, 400, 2000}) {
    const float now = peak(play({sound(Sound::note, 0, 60, speed)}, 0.05));
    EXPECT_GT(now, 1.2 * before) << speed;
    before = now;
  }
}

TEST(Mixer, ASoundComesFromItsSideOfTheWorld) {
  const auto left_over_right = [](double x) {
    const Samples samples = play({sound(Sound::pop, 0, 0, 600, x)}, 0.05);
    return peak(samples, 0, 2) / peak(samples, 1, 2);
  };
  EXPECT_GT(left_over_right(0), 3);
  EXPECT_GT(left_over_right(width / 4), 1.3);
  EXPECT_NEAR(left_over_right(width / 2), 1, 0.02);
  EXPECT_LT(left_over_right(width), 1.0 / 3);
  EXPECT_EQ(left_over_right(-1e9), left_over_right(0));
}

TEST(Mixer, EveryInstrumentIsInTuneAndHasItsOwnVoice) {
  std::vector<Samples> voices;
  for (const Instrument instrument : {Instrument::marimba, Instrument::piano, Instrument::bell,
                                      Instrument::pluck, Instrument::chip}) {
    for (const int pitch : {48, 69, 91}) {
      const Samples samples = play({sound(Sound::note, 0, pitch)}, 0.2, {.instrument = instrument});
      EXPECT_EQ(strongest_pitch(samples, pitch), pitch) << static_cast<int>(instrument);
      EXPECT_GT(peak(samples), 0.1);
      EXPECT_EQ(std::ranges::count(voices, samples), 0);
      voices.push_back(samples);
    }
  }
}

TEST(Mixer, TheNotesAtBothEndsOfTheScaleAreSafeAtALowRate) {
  Mixer mixer(8000, Timing::exact);
  mixer.load({.instrument = Instrument::chip});
  hear(mixer, {sound(Sound::note, 0, 0), sound(Sound::note, 0, 127), sound(Sound::boom)});
  for (const float sample : mix(mixer, 0.2, 8000)) ASSERT_LT(std::abs(sample), 1);
}

TEST(Mixer, TheTuneLoopsAndAChordSoundsAllItsNotes) {
  const SoundSpec spec{.notes = {{62}, {60, 64, 67}}};
  EXPECT_EQ(strongest_pitch(play({sound(Sound::next_note, 0, 4)}, 0.2, spec), 64), 62);
  const Samples chord = play({sound(Sound::next_note, 0, 1)}, 0.2, spec);
  for (const int pitch : {60, 64, 67}) EXPECT_GT(strength(chord, pitch), 4 * strength(chord, 62));
}

TEST(Mixer, AMidiFileTakesThePlaceOfTheNotes) {
  const Samples samples = play({sound(Sound::next_note)}, 0.2, {.notes = {{62}}}, {.tune = {{65}}});
  EXPECT_EQ(strongest_pitch(samples, 64), 65);
}

TEST(Mixer, WithoutATuneItStillPlaysAMelody) {
  EXPECT_NE(strongest_pitch(play({sound(Sound::next_note, 0, 0)}, 0.2), 64),
            strongest_pitch(play({sound(Sound::next_note, 0, 1)}, 0.2), 64));
}

TEST(Mixer, ASampleIsHeardAsItIsForMiddleCAndTransposedForOtherNotes) {
  const SoundFiles files = tone(0.3, 0.2);
  const Samples plain = play({sound(Sound::next_note, 0, 5)}, 0.3, {}, files);
  EXPECT_EQ(strongest_pitch(plain, 69), 69);
  EXPECT_LT(onset(plain), 0.002);
  EXPECT_LT(sharpest_corner(plain), 0.05);
  EXPECT_EQ(strongest_pitch(play({sound(Sound::note, 0, 64)}, 0.2, {}, files), 69), 73);
}

TEST(Mixer, ASampleOfSilenceOrNonsenseGivesSilence) {
  for (const float value : {0.0F, NAN, INFINITY}) {
    const Samples samples =
        play({sound(Sound::next_note)}, 0.05, {}, {.sample = Samples(9, value)});
    for (const float sample : samples) ASSERT_LT(std::abs(sample), 1e-6);
  }
}

TEST(Mixer, VolumeScalesIt) {
  const auto peak_at = [](double volume) {
    return peak(play({sound(Sound::pop)}, 0.05, {.volume = volume}));
  };
  EXPECT_NEAR(peak_at(0.5), peak_at(1) / 2, 1e-4);
  EXPECT_EQ(peak_at(0), 0);
}

TEST(Mixer, HundredsAtOnceNeitherClipNorClick) {
  // Pure tones below 440 Hz bend by under 0.003 a frame, so any cut or clipped wave stands out.
  Mixer mixer(rate, Timing::exact);
  SoundFiles files = tone(0, 2);
  for (std::size_t i = 0; i < 200; ++i) files.sample[i] *= static_cast<float>(i) / 200;
  mixer.load({}, files);
  Random random(1);
  for (int tick = 0; tick < 60; ++tick) {
    std::vector<Cue> cues(300);
    for (Cue& cue : cues) {
      cue = sound(Sound::note, (tick + random.unit()) / 120);
      cue.pitch = 40 + static_cast<int>(random.below(20));
      cue.speed = random.between(10, 3000);
      cue.at.x = random.between(0, width);
    }
    hear(mixer, cues);
  }
  const Samples samples = mix(mixer, 0.6);
  EXPECT_GT(peak(samples), 0.5);
  EXPECT_LT(peak(samples), 0.8);
  EXPECT_LT(sharpest_corner(samples), 0.02);
}

TEST(Mixer, AHardImpactIsNotLostAmongSoftOnes) {
  std::vector<Cue> cues(500, sound(Sound::note, 0, 60, 1));
  cues[250] = sound(Sound::note, 0, 65, 2000);
  EXPECT_EQ(strongest_pitch(play(cues, 0.2), 62), 65);
}

TEST(Mixer, OnlySoundCuesAreHeard) {
  EXPECT_EQ(peak(play({{.kind = Cue::Kind::burst}, {.kind = Cue::Kind::shake}}, 0.05)), 0);
}

TEST(Mixer, ItFallsSilentByItself) {
  Mixer mixer(rate, Timing::live);
  EXPECT_TRUE(mixer.silent());
  hear(mixer, {sound(Sound::pop)});
  EXPECT_FALSE(mixer.silent());
  mix(mixer, 2);
  EXPECT_TRUE(mixer.silent());
  EXPECT_EQ(peak(mix(mixer, 0.1)), 0);
}

TEST(Mixer, HushFadesOutAtOnceAndLaterSoundsStillPlay) {
  Mixer mixer(rate, Timing::live);
  mixer.load({}, tone(0, 1));
  hear(mixer, {sound(Sound::next_note)});
  mix(mixer, 0.05);
  Samples samples = mix(mixer, 0.0504);
  mixer.hush();
  for (const float sample : mix(mixer, 0.03)) samples.push_back(sample);
  EXPECT_LT(sharpest_corner(samples), 0.01);
  EXPECT_TRUE(mixer.silent());

  hear(mixer, {sound(Sound::pop, 1)});
  EXPECT_GT(peak(mix(mixer, 0.03)), 0.1);
}

TEST(Mixer, LiveSoundsStartAtOnceWhateverTheGamesClockDoes) {
  Mixer mixer(rate, Timing::live);
  for (const double time : {500.0, 0.0, 0.1, 90.0}) {
    hear(mixer, {sound(Sound::tick, time)});
    EXPECT_LT(onset(mix(mixer, 0.5)), 0.002) << time;
  }
}

TEST(Mixer, LiveSoundsOfOneFrameKeepTheirSpacing) {
  Mixer mixer(rate, Timing::live);
  hear(mixer, {sound(Sound::tick, 7, 0, 1)});
  hear(mixer, {sound(Sound::tick, 7.012, 0, 2000)});
  EXPECT_NEAR(onset(mix(mixer, 0.05), 0.05F), 0.013, 0.001);
}

}  // namespace
}  // namespace carom
