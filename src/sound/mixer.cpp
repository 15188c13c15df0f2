#include "sound/mixer.hpp"

#include <algorithm>
#include <cmath>

#include "sound/band.hpp"
#include "sound/mastering.hpp"
#include "sound/voices.hpp"

namespace carom {
namespace {

constexpr std::size_t max_cues_at_once = 12;  // the ear cannot tell more in one tick
constexpr std::size_t max_live_waiting = 256;
constexpr double max_live_wait_seconds = 0.05;
/// Twins closer than this are heard as one, and would only colour each other.
constexpr double merge_seconds = 0.002;
constexpr double hush_seconds = 0.012;

struct Waiting {
  std::int64_t frame = 0;
  Strike strike;
};

/// The hardest few of the sound cues, in their order.
std::vector<const Cue*> loudest_sounds(std::span<const Cue> cues) {
  std::vector<const Cue*> kept;
  const auto softer = [](const Cue* a, const Cue* b) { return force_of(*a) < force_of(*b); };
  double outdone = 0;  // no cue as soft as this can be kept any more
  for (const Cue& cue : cues) {
    if (cue.kind != Cue::Kind::sound || force_of(cue) <= outdone) continue;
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

struct Mixer::State {
  State(int hertz, Timing kind)
      : rate(hertz), timing(kind), band({}, {}, rate), voices(rate), room(rate), limiter(rate) {}

  [[nodiscard]] std::int64_t frames(double seconds) const { return std::llround(seconds * rate); }
  std::int64_t frame_of(double game_time);
  void schedule(std::int64_t frame, const Strike& strike);
  void start_due();
  [[nodiscard]] std::int64_t frames_until_change() const;
  void sound(std::span<float> samples);

  int rate;
  Timing timing;
  Band band;
  float volume = 1;
  Voices voices;
  Room room;
  Limiter limiter;

  std::vector<Waiting> waiting;  // in order of time
  std::int64_t now = 0;          // frames mixed
  std::int64_t offset = 0;       // the frame of the game's time 0
  std::int64_t ringing = 0;      // frames until the room is silent
  bool hushing = false;          // what `ringing` counts is then a fade
};

std::int64_t Mixer::State::frame_of(double game_time) {
  const std::int64_t frame = frames(game_time) + offset;
  if (timing == Timing::exact) return std::max(frame, now);
  if (frame >= now && frame <= now + frames(max_live_wait_seconds)) return frame;
  offset += now - frame;
  return now;
}

void Mixer::State::schedule(std::int64_t frame, const Strike& strike) {
  const auto after = [this](std::int64_t last) {
    return std::partition_point(waiting.begin(), waiting.end(),
                                [last](const Waiting& other) { return other.frame <= last; });
  };
  const auto far = after(frame + frames(merge_seconds));
  const auto twin =
      std::find_if(after(frame - frames(merge_seconds)), far, [&](const Waiting& other) {
        return other.strike.wave == strike.wave && other.strike.transpose == strike.transpose;
      });
  if (twin != far) {
    merge(twin->strike, strike);
  } else if (timing == Timing::exact || waiting.size() < max_live_waiting) {
    waiting.insert(after(frame), {frame, strike});
  }
}

void Mixer::State::start_due() {
  if (hushing) return;
  auto next = waiting.begin();
  for (; next != waiting.end() && next->frame <= now; ++next) voices.start(next->strike);
  waiting.erase(waiting.begin(), next);
  if (!voices.empty()) ringing = frames(Room::tail_seconds);
}

/// Never longer than a short block, so that `ringing` is renewed in time.
std::int64_t Mixer::State::frames_until_change() const {
  std::int64_t count = 1024;
  if (ringing > 0) count = std::min(count, ringing);
  if (!hushing && !waiting.empty()) count = std::min(count, waiting.front().frame - now);
  return count;
}

void Mixer::State::sound(std::span<float> samples) {
  voices.add_to(samples);
  room.apply(samples);
  limiter.apply(samples);
  const auto hush_frames = static_cast<float>(frames(hush_seconds));
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2, --ringing) {
    const float fade = hushing ? static_cast<float>(ringing) / hush_frames : 1;
    samples[i] *= fade;
    samples[i + 1] *= fade;
  }
  if (ringing > 0) return;
  voices.clear();
  room = Room(rate);
  limiter = Limiter(rate);
  hushing = false;
}

Mixer::Mixer(int rate, Timing timing) : state_(std::make_unique<State>(rate, timing)) {}
Mixer::Mixer(Mixer&& other) noexcept = default;
Mixer& Mixer::operator=(Mixer&& other) noexcept = default;
Mixer::~Mixer() = default;

void Mixer::load(const SoundSpec& spec, SoundFiles files) {
  hush();
  state_->band = Band(spec, std::move(files), state_->rate);
  state_->volume = static_cast<float>(spec.volume);
}

void Mixer::hear(const Game& game) { hear(game.cues(), game.world().size().x); }

void Mixer::hear(std::span<const Cue> cues, double width) {
  if (state_->volume < 1e-6F) return;
  for (const Cue* cue : loudest_sounds(cues)) {
    const std::int64_t frame = state_->frame_of(cue->time);
    for (Strike& strike : state_->band.strikes(*cue, width)) {
      strike.level *= state_->volume;
      state_->schedule(frame, strike);
    }
  }
}

void Mixer::hush() {
  State& state = *state_;
  state.waiting.clear();
  if (state.ringing == 0 || state.hushing) return;
  state.hushing = true;
  state.ringing = state.frames(hush_seconds);
}

void Mixer::mix(std::span<float> samples) {
  State& state = *state_;
  std::fill(samples.begin(), samples.end(), 0.0F);
  while (samples.size() >= 2) {
    state.start_due();
    const std::size_t frames =
        std::min(samples.size() / 2, static_cast<std::size_t>(state.frames_until_change()));
    if (state.ringing > 0) state.sound(samples.first(2 * frames));
    state.now += static_cast<std::int64_t>(frames);
    samples = samples.subspan(2 * frames);
  }
}

bool Mixer::silent() const { return state_->ringing == 0 && state_->waiting.empty(); }

}  // namespace carom
