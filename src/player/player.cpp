#include "player/player.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "player/console.hpp"

namespace carom {

std::string_view phase_name(Phase phase) {
  static constexpr std::array<std::string_view, 5> names{"start", "countdown", "playing", "paused",
                                                         "ended"};
  return names.at(static_cast<std::size_t>(phase));
}

struct Player::State : Console {
  using Console::Console;
};

Player::Player(std::shared_ptr<const Scene> scene, PlayerOptions options)
    : state_(std::make_unique<State>(std::move(scene), std::move(options))) {}

Player::~Player() = default;

void Player::advance(double seconds) { state_->advance(seconds); }
bool Player::animating() const { return state_->animating(); }
bool Player::needs_drawing() const { return state_->stale; }
void Player::draw(DrawList& list) { state_->draw(list); }
Status Player::status() const { return state_->status(); }
std::vector<Request> Player::take_requests() { return std::exchange(state_->requests, {}); }
Vec2 Player::from_world(Vec2 point) const { return state_->view().from_world(point); }

Sounds Player::take_sounds() {
  Sounds sounds = state_->session->take_sounds();
  sounds.hush = std::exchange(state_->hush, false) || sounds.hush;
  if (state_->options.preferences.muted) sounds.cues.clear();
  return sounds;
}

std::vector<Spot> Player::spots() const {
  std::vector<Spot> spots;
  for (const Form::Placed& placed : state_->form.placed()) {
    spots.push_back({placed.widget.label, placed.live, placed.widget.id == state_->form.focus()});
  }
  return spots;
}

void Player::resize(Vec2 size) {
  const bool real = size.x >= 1 && size.y >= 1;
  if (!real || size == state_->options.size) return;
  state_->options.size = size;
  state_->settle();
}

bool Player::key(const KeyEvent& event) {
  const bool used = state_->key(event);
  if (event.down) state_->settle();
  return used;
}

bool Player::pointer(const PointerEvent& event) {
  if (!std::isfinite(event.at.x) || !std::isfinite(event.at.y)) return false;
  const auto hover = state_->form.hover();
  const bool used = state_->pointer(event);
  // A mouse that only crosses a still picture changes nothing.
  const bool idle = event.kind == PointerEvent::Kind::move && hover == state_->form.hover() &&
                    !state_->form.pressing() && !state_->scrolling;
  if (!idle) state_->settle();
  return used;
}

bool Player::wheel(Vec2 at, double pixels) {
  if (!state_->layout().panel.contains(at) || state_->scroll_range <= 0) return false;
  state_->scroll_panel(pixels);
  state_->settle();
  return true;
}

void Player::gamepad(std::size_t index, const Gamepad& state) {
  if (index < gamepad_count) state_->gamepad(index, state);
}

void Player::type(std::string_view text) {
  state_->knob_editor.type(text);
  state_->settle();
}

void Player::compose(std::string_view text) {
  state_->knob_editor.compose(text);
  state_->settle();
}

void Player::lose_focus() {
  state_->steering->release_all();
  state_->pad_keys.stop_repeating();
  state_->form.cancel_press();
  state_->dragger.let_go();
  state_->scrolling.reset();
  // Without screens, nothing would offer to go on.
  if (state_->at_stake() && state_->options.chrome != Chrome::none) state_->session->pause();
  state_->settle();
}

void Player::play() {
  state_->play();
  state_->settle();
}

void Player::pause() {
  state_->session->pause();
  state_->settle();
}

void Player::restart() {
  state_->restart();
  state_->settle();
}

void Player::load(std::shared_ptr<const Scene> scene) {
  state_->load(std::move(scene));
  state_->settle();
}

void Player::set_knob(std::size_t index, const KnobValue& value) {
  if (index >= state_->scene->knobs.size()) return;
  state_->session->turn_knob(index, value);
  if (knob_restarts(state_->scene->knobs[index]) && game().ticks() > 0) state_->restart();
  state_->settle();
}

void Player::set_lab(bool open) {
  if (open != state_->lab_open) state_->perform(Command::lab);
  state_->settle();
}

void Player::set_full_screen(bool full) {
  state_->full_screen = full;
  state_->toolbar_wanted = false;
  state_->settle();
}

Preferences Player::preferences() const { return state_->options.preferences; }

void Player::set_preferences(Preferences preferences) {
  state_->hush = state_->hush || preferences.muted;
  state_->options.preferences = preferences;
  state_->settle();
}

void Player::set_notice(std::string text) {
  state_->notice = std::move(text);
  state_->settle();
}

const Game& Player::game() const { return state_->game(); }
Recording Player::recording() const { return state_->session->recording(); }

std::optional<Recording> Player::take_abandoned_recording() {
  return std::exchange(state_->abandoned, std::nullopt);
}

}  // namespace carom
