#include "sound/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "sound/voices.hpp"

namespace carom {
namespace {

constexpr std::size_t max_cues_at_once = 12;  // the ear cannot tell more in one tick
constexpr std::size_t max_live_waiting = 256;
constexpr double max_live_wait_seconds = 0.05;
/// Twins closer than this are heard as one, and would only colour each other.
constexpr double merge_seconds = 0.002;
constexpr double hush_seconds = 0.012;

/// A recording at full scale just passes the limiter.
constexpr float song_level = 0.98F * Limiter::ceiling;
// Seconds that the song runs on after the last tick heard, and after the game's end.
constexpr double song_grace = 0.5;
constexpr double song_coda = 2.5;
/// Seconds by which a live song may be behind the game, or ahead of it, as a device's queue is.
constexpr Range song_leeway{-0.04, 0.08};
/// Seconds of game over which that is judged, since ticks and mixing both come in bursts.
constexpr double song_patience = 0.5;

bool keeps_time(const Cue& cue) { return cue.sound == Sound::song || cue.sound == Sound::coda; }

/// The hardest few of the sound cues, in their order.
std::vector<const Cue*> loudest_sounds(std::span<const Cue> cues) {
  std::vector<const Cue*> kept;
  const auto softer = [](const Cue* a, const Cue* b) { return force_of(*a) < force_of(*b); };
  double outdone = 0;  // no cue as soft as this can be kept any more
  for (const Cue& cue : cues) {
    if (cue.kind != Cue::Kind::sound || keeps_time(cue) || force_of(cue) <= outdone) continue;
    kept.push_back(&cue);
    if (kept.size() <= max_cues_at_once) continue;
    const auto softest = std::min_element(kept.begin(), kept.end(), softer);
    outdone = force_of(**softest);
    kept.erase(softest);
  }
  return kept;
}

/// As loud as the two together, and between them.
void merge(Strike& into, const Strike& twin) {
  const float own = into.level * into.level;
  const float other = twin.level * twin.level;
  into.pan = (into.pan * own + twin.pan * other) / (own + other);
  into.level = std::sqrt(own + other);
  into.hardness = std::max(into.hardness, twin.hardness);
}

}  // namespace

std::int64_t Mixer::frame_of(double game_time) {
  const std::int64_t frame = frames(game_time) + offset_;
  if (timing_ == Timing::exact) return std::max(frame, now_);
  if (frame >= now_ && frame <= now_ + frames(max_live_wait_seconds)) return frame;
  offset_ += now_ - frame;
  return now_;
}

void Mixer::schedule(std::int64_t frame, const Strike& strike) {
  const auto after = [this](std::int64_t last) {
    return std::partition_point(waiting_.begin(), waiting_.end(),
                                [last](const Scheduled& other) { return other.frame <= last; });
  };
  const auto far = after(frame + frames(merge_seconds));
  const auto twin =
      std::find_if(after(frame - frames(merge_seconds)), far, [&](const Scheduled& other) {
        return other.strike.wave == strike.wave && other.strike.transpose == strike.transpose;
      });
  if (twin != far) {
    merge(twin->strike, strike);
  } else if (timing_ == Timing::exact || waiting_.size() < max_live_waiting) {
    waiting_.insert(after(frame), {frame, strike});
  }
}

void Mixer::note_tick(const Cue& cue) {
  if (cue.time <= std::exchange(last_tick_time_, cue.time)) {  // a restart, or a step back
    song_.rewind();
    ticks_.reset();
  }
  if (slice_) return;
  const double first = ticks_ ? ticks_->first : std::max(0.0, cue.time - tick_seconds);
  ticks_ = {first, cue.time, cue.time + (cue.sound == Sound::coda ? song_coda : song_grace)};
}

void Mixer::keep_song_in_step() {
  const auto [first, last, until] = *std::exchange(ticks_, std::nullopt);
  const std::optional<double> place = song_.place();
  if (timing_ == Timing::exact) {
    if (!place) song_.jump(static_cast<double>(now_) / rate_);
  } else {
    song_lead_ +=
        (place.value_or(last) - last - song_lead_) * std::min(1.0, (last - first) / song_patience);
    if (!place || song_lead_ < song_leeway.low || song_lead_ > song_leeway.high) {
      // Not from `last` if the game has only just set off, or a first note would be missed.
      song_.jump(!place && last - first < -song_leeway.low ? first : last);
      song_lead_ = 0;
    }
  }
  song_.run_until(until);
}

void Mixer::start_due() {
  if (hushing_) return;
  if (ticks_) keep_song_in_step();
  auto next = waiting_.begin();
  for (; next != waiting_.end() && next->frame <= now_; ++next) {
    if (next->strike.wave) {
      voices_.start(next->strike);
    } else if (slice_) {
      song_.run_for(*slice_);
    }
  }
  waiting_.erase(waiting_.begin(), next);
  for (const MidiNote& note : song_.take_due_notes()) {
    Strike strike = band_.strike_of(note);
    strike.level *= volume_;
    voices_.start(strike);
  }
  if (!voices_.empty() || song_.sounding()) ringing_ = frames(Room::tail_seconds);
}

/// Never longer than a short block, so that `ringing_` is renewed in time.
std::int64_t Mixer::frames_until_change() const {
  auto count = static_cast<std::int64_t>(song_.frames_until_change(1024));
  if (ringing_ > 0) count = std::min(count, ringing_);
  if (!hushing_ && !waiting_.empty()) count = std::min(count, waiting_.front().frame - now_);
  return count;
}

void Mixer::sound(std::span<float> samples) {
  voices_.add_to(samples);
  room_.apply(samples);
  song_.add_to(samples, song_level * volume_);
  limiter_.apply(samples);
  const auto hush_frames = static_cast<float>(frames(hush_seconds));
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2, --ringing_) {
    const float fade = hushing_ ? static_cast<float>(ringing_) / hush_frames : 1;
    samples[i] *= fade;
    samples[i + 1] *= fade;
  }
  if (ringing_ > 0) return;
  voices_.clear();
  room_ = Room(rate_);
  limiter_ = Limiter(rate_);
  hushing_ = false;
}

void Mixer::load(const SoundSpec& spec, SoundFiles files) {
  hush();
  song_ = SongPlayer(std::move(files.song), rate_);
  slice_ = spec.sliced ? std::optional(spec.slice) : std::nullopt;
  band_ = Band(spec, std::move(files), rate_);
  volume_ = static_cast<float>(spec.volume);
}

void Mixer::hear(const Game& game) { hear(game.cues(), game.world().size().x); }

void Mixer::hear(std::span<const Cue> cues, double width) {
  if (volume_ < 1e-6F) return;
  for (const Cue& cue : cues) {
    if (cue.kind == Cue::Kind::sound && keeps_time(cue)) note_tick(cue);
  }
  for (const Cue* cue : loudest_sounds(cues)) {
    const std::int64_t frame = frame_of(cue->time);
    if (cue->sound == Sound::next_slice) {
      schedule(frame, {});
      continue;
    }
    for (Strike& strike : band_.strikes(*cue, width)) {
      strike.level *= volume_;
      schedule(frame, strike);
    }
  }
}

void Mixer::hush() {
  waiting_.clear();
  ticks_.reset();
  song_.stop();
  if (ringing_ == 0 || hushing_) return;
  hushing_ = true;
  ringing_ = frames(hush_seconds);
}

void Mixer::mix(std::span<float> samples) {
  std::fill(samples.begin(), samples.end(), 0.0F);
  while (samples.size() >= 2) {
    start_due();
    const std::size_t count =
        std::min(samples.size() / 2, static_cast<std::size_t>(frames_until_change()));
    if (ringing_ > 0) sound(samples.first(2 * count));
    now_ += static_cast<std::int64_t>(count);
    samples = samples.subspan(2 * count);
  }
}

bool Mixer::silent() const { return ringing_ == 0 && waiting_.empty() && !ticks_; }

}  // namespace carom
