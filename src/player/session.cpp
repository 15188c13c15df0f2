#include "player/session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/lists.hpp"

namespace carom {
namespace {

/// Seconds of real time that one frame may spend on ticks.
constexpr double tick_budget = 1.0 / 40;
/// Sums of 1/60 s fall a hair short of whole ticks.
constexpr double tick_slack = 1e-6;
constexpr std::size_t max_waiting_cues = 1024;

GameOptions game_options(const PlayerOptions& options, const Session::Start& start) {
  const std::optional<Recording>& replay = options.replay;
  return {.seed = start.seed,
          .window = replay ? replay->window.value_or(GameOptions{}.window) : start.window,
          .autoplay = options.autoplay || (replay && replay->autoplay),
          .threads = options.threads};
}

}  // namespace

Session::Session(const std::shared_ptr<const Scene>& scene, const PlayerOptions& options,
                 Steering& steering, const Start& start)
    : options_(options),
      steering_(steering),
      timeline_(scene, game_options(options, start), options.replay,
                options.chrome == Chrome::full),
      presenter_(timeline_.game(), options.preferences.language),
      knobs_(scene->knobs.size()),
      window_(start.window),
      started_(!start.start_screen || scene->game.intro.empty()),
      fair_(!options.autoplay && !options.replay && options.settings.empty()),
      countdown_(options.chrome == Chrome::none || options.replay ? 0 : scene->game.countdown) {
  for (std::size_t i = 0; i < start.knobs.size(); ++i) {
    if (start.knobs[i]) turn_knob(i, *start.knobs[i]);
  }
}

Phase Session::phase() const {
  if (timeline_.over()) return Phase::ended;
  if (!started_) return Phase::start;
  if (paused_) return Phase::paused;
  return countdown_ > 0 ? Phase::countdown : Phase::playing;
}

std::optional<double> Session::score() const {
  const std::vector<Variable>& variables = game().scene().variables;
  const Variable* score = find_by(variables, &Variable::name, "score");
  if (score == nullptr) return std::nullopt;
  return game().variables()[score - variables.data()];
}

bool Session::untouched() const {
  const bool listens = steering_.needs().clicks || steering_.needs().is_game;
  return all_of(timeline_.recording().inputs, [&](const TimedInput& timed) {
    const Input::Kind kind = timed.input.kind;
    const bool of_pointer =
        kind == Input::Kind::point || kind == Input::Kind::click || kind == Input::Kind::lift;
    return of_pointer ? !listens : kind == Input::Kind::set && timed.tick == 0;
  });
}

KnobValue Session::knob(std::size_t index) const {
  return timeline_.over() && knobs_[index] ? *knobs_[index] : game().knob(index);
}

Recording Session::recording() const {
  Recording recording = timeline_.recording();
  recording.settings = options_.settings;
  return recording;
}

void Session::advance(double seconds, double speed) {
  follow_window(window_);
  if (timeline_.over()) {
    ended_for_ += seconds;
    presenter_.linger(seconds);
  } else if (running() && countdown_ > 0) {
    count_down(seconds);
  } else if (running()) {
    if (speed != 1) fair_ = false;
    run(seconds * speed);
  }
}

void Session::count_down(double seconds) {
  countdown_ -= seconds;
  const int count = static_cast<int>(std::clamp(std::ceil(countdown_), 0.0, 1e6));
  if (count != last_count_) {
    hear({.at = game().world().size() / 2, .sound = count > 0 ? Sound::tick : Sound::blip});
  }
  last_count_ = count;
  steering_.forget_taps();
}

void Session::run(double seconds) {
  between_ += seconds * ticks_per_second;
  const double began = options_.clock ? options_.clock() : 0;
  while (between_ >= 1 - tick_slack && !timeline_.over()) {
    tick();
    between_ -= 1;
    // Ticks that there was no time for are forgiven: owing them would make each frame longer.
    if (options_.clock && options_.clock() - began > tick_budget) break;
  }
  between_ = std::clamp(between_, 0.0, 1.0);
}

void Session::tick() {
  steering_.tell(timeline_);
  timeline_.tick();
  presenter_.observe(game());
  for (const Cue& cue : game().cues()) hear(cue);
}

void Session::hear(const Cue& cue) {
  if (cue.kind != Cue::Kind::sound || options_.preferences.muted) return;
  if (sounds_.cues.size() < max_waiting_cues) sounds_.cues.push_back(cue);
}

void Session::play() {
  if (running()) return;
  started_ = true;
  paused_ = false;
  steering_.forget_taps();
}

void Session::pause() {
  if (!running()) return;
  paused_ = true;
  sounds_.hush = true;
}

void Session::step(int ticks) {
  if (ticks > 0 && timeline_.over()) return;
  started_ = paused_ = true;
  fair_ = false;
  countdown_ = ended_for_ = 0;
  for (int i = 0; i < ticks && !timeline_.over(); ++i) tick();
  if (ticks >= 0) return;
  timeline_.go_back_to(std::max<std::int64_t>(0, game().ticks() + ticks));
  const TurnedKnobs then = timeline_.turned_knobs();
  for (std::size_t i = 0; i < knobs_.size(); ++i) {
    if (knobs_[i] && knobs_[i] != then[i]) turn_knob(i, *knobs_[i]);
  }
  presenter_.observe(game());
}

void Session::follow_window(Vec2 size) {
  window_ = size;
  if (game().scene().world.size || timeline_.held().window == size) return;
  timeline_.apply({.kind = Input::Kind::resize, .at = size});
}

void Session::turn_knob(std::size_t index, const KnobValue& value) {
  if (index >= knobs_.size() || timeline_.replaying()) return;
  knobs_[index] = value;
  if (timeline_.over()) return;
  // A choice is one of the ways the scene is meant to be played, from the start; a slider could be
  // any cheat.
  const Knob::Kind kind = game().scene().knobs[index].kind;
  if (kind == Knob::Kind::slider || (kind == Knob::Kind::choice && game().ticks() > 0))
    fair_ = false;
  timeline_.apply(
      {.kind = Input::Kind::set, .knob = static_cast<std::uint32_t>(index), .value = value});
}

void Session::move_ball(const Input& input) {
  fair_ = false;
  timeline_.apply(input);
}

Sounds Session::take_sounds() {
  sounds_.width = game().world().size().x;
  return std::exchange(sounds_, {});
}

}  // namespace carom
