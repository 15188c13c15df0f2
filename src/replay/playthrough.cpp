#include "replay/playthrough.hpp"

#include <algorithm>
#include <utility>

#include "replay/glimpse.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// Empty if there is none.
std::string difference(const Glimpse& seen, const Glimpse& recorded) {
  if (seen.balls != recorded.balls) {
    return tr("the number of balls is {}, not {}", seen.balls, recorded.balls);
  }
  if (seen.places != recorded.places) return tr("things are in other places");
  if (seen.speeds != recorded.speeds) return tr("the balls have other speeds");
  if (seen.variables != recorded.variables) return tr("the variables or the outcome differ");
  return {};
}

std::string likely_cause(const Recording& recording, std::string_view text) {
  if (!recording.scene) return tr("the inputs may be meant for another scene or seed");
  const std::vector<std::string_view> now = lines_of(text);
  const std::vector<std::string_view> then = lines_of(*recording.scene);
  if (now == then) {
    return tr(
        "the scene is the same, so the recording was edited, or made by a Carom that simulates "
        "otherwise");
  }
  const auto first = std::mismatch(now.begin(), now.end(), then.begin(), then.end()).first;
  return tr(
      "the scene differs from the recorded one, first in line {}; give the recording in place of "
      "the scene to see that game",
      first - now.begin() + 1);
}

}  // namespace

Script script_of(std::shared_ptr<const Scene> scene, Recording recording,
                 const Overrides& overrides) {
  GameOptions options;
  options.seed =
      overrides.seed.value_or(recording.seed.value_or(scene->world.seed.value_or(options.seed)));
  options.window = recording.window.value_or(options.window);
  options.autoplay = recording.autoplay || overrides.autoplay;
  return {std::move(scene), options, std::move(recording.inputs), recording.end,
          std::move(recording.glimpses)};
}

PartingCause parting_cause(const Recording& recording, std::string_view scene_text,
                           const Overrides& overrides) {
  const bool other_game = (overrides.seed && overrides.seed != recording.seed) ||
                          overrides.settings || (overrides.autoplay && !recording.autoplay);
  // Without glimpses it can part only by naming no ball, which is a mistake whatever the options.
  if (other_game && !recording.glimpses.empty()) {
    return {true, tr("it plays on, since the options ask for another game")};
  }
  return {false, likely_cause(recording, scene_text)};
}

bool names_no_ball(const Input& input, const Game& game) {
  const bool takes_ball = input.kind == Input::Kind::move || input.kind == Input::Kind::fling;
  return takes_ball && input.ball >= game.world().ball_count();
}

Playthrough::Playthrough(const Script& script, const GameOptions& options)
    : script_(&script), game_(script.scene, options) {
  take_due_inputs();
  compare();
}

bool Playthrough::tick_towards(std::int64_t last) {
  if (ended() || game_.ticks() >= last) return false;
  if (script_->before_tick) script_->before_tick();
  game_.tick();
  take_due_inputs();
  compare();
  return true;
}

void Playthrough::take_due_inputs() {
  const std::vector<TimedInput>& inputs = script_->inputs;
  while (!ended() && inputs_taken_ < inputs.size() && inputs[inputs_taken_].tick <= game_.ticks()) {
    const Input& input = inputs[inputs_taken_++].input;
    if (names_no_ball(input, game_)) {
      part(tr("an input names ball {}, but the number of balls is {}", input.ball + 1,
              game_.world().ball_count()));
    }
    game_.apply(input);
  }
}

void Playthrough::compare() {
  const std::vector<Glimpse>& glimpses = script_->glimpses;
  while (!parted_ && glimpses_taken_ < glimpses.size()) {
    const Glimpse& recorded = glimpses[glimpses_taken_];
    if (recorded.tick > game_.ticks()) {
      if (ended()) part(tr("the game has ended, but the recorded one went on"));
      return;
    }
    ++glimpses_taken_;
    if (const std::string how = difference(glimpse_of(game_), recorded); !how.empty()) part(how);
  }
}

void Playthrough::part(const std::string& how) {
  if (std::exchange(parted_, true) || !script_->on_parting) return;
  script_->on_parting(
      tr("the replay parts from its recording at {} s: {}", seconds_at(game_.ticks()), how));
}

}  // namespace carom
