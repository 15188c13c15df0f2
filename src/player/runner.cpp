#include "player/runner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/lists.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

// Seconds.
constexpr double last_gasp = 0.5;  // after the end, in which a press was still meant for the game
constexpr double banner_rest = 2;  // before a scene without screens starts again
constexpr double limits_stay = 6;

/// A world that follows the window is never smaller, so that its balls fit; it is scaled down.
constexpr double least_window = 160;                  // px
constexpr std::uint32_t fresh_seeds = 1'000'000'000;  // few enough digits to type

Vec2 world_window(Vec2 size) {
  size = {std::max(1.0, size.x), std::max(1.0, size.y)};
  const double growth = std::max(1.0, least_window / std::min(size.x, size.y));
  return {std::round(size.x * growth), std::round(size.y * growth)};
}

bool is_watched(const PlayerOptions& options) {
  return options.chrome == Chrome::none || options.replay || options.autoplay;
}

}  // namespace

SceneRunner::SceneRunner(std::shared_ptr<const Scene> scene, PlayerOptions options)
    : scene_(std::move(scene)),
      options_(std::move(options)),
      seeds_(options_.entropy),
      window_(world_window(options_.size)),
      steering_(std::make_unique<Steering>(*scene_)),
      session_(std::make_unique<Session>(
          scene_, options_, *steering_,
          Session::Start{
              .seed = next_seed(), .window = window_, .start_screen = !is_watched(options_)})),
      poster_(options_.start_paused && session_->running()) {
  if (poster_) session_->pause();
}

std::uint64_t SceneRunner::next_seed() {
  if (options_.seed) return *options_.seed;
  if (options_.replay) return options_.replay->seed.value_or(scene_->world.seed.value_or(1));
  return scene_->world.seed.value_or(seeds_.below(fresh_seeds) + 1);
}

void SceneRunner::replace_session(std::unique_ptr<Session> next) {
  if (game().ticks() > 0) abandoned_ = session_->recording();
  if (next->game().scene().overlays == game().scene().overlays) {
    next->presenter().options() = session_->presenter().options();
  }
  session_ = std::move(next);
  ++games_;
  poster_ = scored_ = has_result_ = false;
  new_best_.reset();
  limits_seen_ = 0;
  failure_.clear();
}

void SceneRunner::begin(std::uint64_t seed, bool start_screen) {
  try {
    replace_session(std::make_unique<Session>(
        scene_, options_, *steering_,
        Session::Start{seed, window_, session_->turned_knobs(), start_screen}));
    steering_->forget_taps();
  } catch (const BadInput& error) {
    failure_ = error.what();
  }
}

void SceneRunner::restart(bool start_screen) { begin(next_seed(), start_screen); }

void SceneRunner::load(std::shared_ptr<const Scene> edited) {
  // The edit may have renumbered the knobs and balls that a replay names.
  std::optional<Recording> replay = std::exchange(options_.replay, std::nullopt);
  const std::uint64_t seed = session_->timeline().options().seed;
  const bool new_intro =
      edited->game.intro.fixed_words(language()) != scene_->game.intro.fixed_words(language());
  const Session::Start start{
      .seed = options_.seed.value_or(edited->world.seed.value_or(seed)),
      .window = window_,
      .start_screen = session_->phase() == Phase::start || (new_intro && !is_watched(options_))};
  auto next_steering = std::make_unique<Steering>(*edited);
  const bool was_poster = poster();
  try {
    replace_session(std::make_unique<Session>(edited, options_, *next_steering, start));
  } catch (const BadInput&) {
    options_.replay = std::move(replay);
    throw;
  }
  abandoned_.reset();
  steering_ = std::move(next_steering);
  scene_ = std::move(edited);
  poster_ = was_poster && session_->running();
  if (poster_) session_->pause();
}

void SceneRunner::play() {
  poster_ = false;
  if (session_->phase() == Phase::ended) return restart(false);
  // Each edit of the names drew new places. Laid afresh, the seed and the last list decide alone.
  if (session_->phase() == Phase::start && takes_names()) {
    begin(session_->timeline().options().seed, false);
  }
  session_->play();
}

void SceneRunner::turn_knob(std::size_t index, const KnobValue& value) {
  if (index >= scene_->knobs.size()) return;
  session_->turn_knob(index, value);
  if (knob_restarts(scene_->knobs[index]) && game().ticks() > 0) restart(false);
}

void SceneRunner::resize(Vec2 size, bool with_world) {
  options_.size = size;
  if (with_world) window_ = world_window(size);
}

void SceneRunner::advance(double seconds, double speed) {
  session_->advance(seconds, speed);
  limits_left_ -= seconds;
  if (options_.chrome == Chrome::none && session_->ended_for() > banner_rest) restart(false);
}

void SceneRunner::settle() {
  session_->follow_window(window_);
  const std::size_t limits = game().limits_met().size();
  if (limits > limits_seen_) limits_left_ = limits_stay;
  limits_seen_ = limits;

  if (game().outcome() == Outcome::none) {
    has_result_ = false;
    return;
  }
  if (!has_result_) {
    std::optional<Result> result = result_of(*session_, language());
    has_result_ = result.has_value();
    if (result) options_.kept.result = std::move(result);
  }
  if (std::exchange(scored_, true)) return;
  const std::optional<BestSpec>& spec = scene_->game.best;
  if (!spec || !session_->fair()) return;
  const double value = game().value(spec->value);
  const bool counts = spec->least ? game().outcome() == Outcome::win : value > 0;
  if (counts && offer_merit(best_key(), spec->least ? -value : value)) new_best_ = best_key();
}

std::string SceneRunner::best_key() const {
  std::string key = scene_->game.best && scene_->game.best->least ? "/least" : "";
  for (std::size_t index = 0; index < scene_->knobs.size(); ++index) {
    const Knob& knob = scene_->knobs[index];
    if (knob.kind != Knob::Kind::choice) continue;
    // As it was chosen, whatever the rules have made of its variable since.
    const std::optional<KnobValue>& turned = session_->turned_knobs()[index];
    const double* place = turned ? std::get_if<double>(&*turned) : nullptr;
    if (place == nullptr || *place == scene_->variables[knob.variable].value.at(0).low) continue;
    const double last = static_cast<double>(knob.choice_words.size());
    key += "/" + knob.choice_words[static_cast<std::size_t>(std::clamp(*place, 1.0, last)) - 1];
  }
  return key;
}

std::optional<double> SceneRunner::merit() const {
  const auto found = merits_.find(best_key());
  return found != merits_.end() && scene_->game.best ? std::optional(found->second) : std::nullopt;
}

std::optional<double> SceneRunner::best() const {
  const std::optional<double> stored = merit();
  return stored && scene_->game.best->least ? std::optional(0 - *stored) : stored;
}

bool SceneRunner::offer_merit(const std::string& key, double merit) {
  if (merits_.contains(key) && merits_[key] >= merit) return false;
  merits_[key] = merit;
  return true;
}

View SceneRunner::view() const {
  return session_->presenter().view(game(), {0, 0, options_.size.x, options_.size.y});
}

bool SceneRunner::poster() const {
  return poster_ && session_->phase() == Phase::paused && game().ticks() == 0;
}

bool SceneRunner::at_stake() const {
  return needs().is_game && !session_->timeline().options().autoplay && !options_.replay;
}

bool SceneRunner::takes_names() const {
  return !is_watched(options_) && !scene_->game.intro.empty() &&
         any_of(scene_->knobs, knob_restarts);
}

bool SceneRunner::end_seen() const { return session_->ended_for() >= last_gasp; }

std::string SceneRunner::message() const {
  switch (session_->phase()) {
    case Phase::start:
      return game().words(scene_->game.intro, language());
    case Phase::countdown:
      return short_number(std::ceil(session_->countdown()));
    case Phase::paused:
      return tr(language(), "Paused");
    case Phase::ended:
      return game().outcome() == Outcome::none ? tr(language(), "The recording ends here")
                                               : game().last_words(language());
    default:
      return {};
  }
}

std::string SceneRunner::fresh_limits() const {
  if (limits_left_ <= 0 && session_->running()) return {};
  return joined(game().limits_met(language()), "\n");
}

std::optional<Recording> SceneRunner::take_abandoned_recording() {
  return std::exchange(abandoned_, std::nullopt);
}

}  // namespace carom
