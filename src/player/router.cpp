#include "player/router.hpp"

#include <utility>

#include "player/commands.hpp"
#include "player/toolbar.hpp"

namespace carom {
namespace {

Handled commanding(UiCommand command) { return {true, WidgetChange{id_of(command)}}; }

bool is_end(Card card) { return card == Card::end || card == Card::result; }

}  // namespace

Handled DeviceRouter::key(const KeyEvent& event, SceneRunner& runner, const Screen& screen) {
  const Session& session = runner.session();
  const bool is_scene_key = static_cast<std::size_t>(event.key) < key_count;
  const auto scene_key = static_cast<Key>(event.key);
  const bool steers = is_scene_key && runner.needs().uses(scene_key) && !runner.options().replay;
  const bool space = event.key == Keycap::space;
  if (!event.down) {
    if (steers) runner.steering().key(scene_key, false);
    return {steers};
  }

  device = Device::keys_or_mouse;

  // Paused with no card up, Space does what a toy says it does, and letters steer through steps.
  const bool stepping = session.phase() == Phase::paused && screen.has_panel();
  if (steers && stepping && space && !runner.at_stake()) runner.play();
  if (steers &&
      (session.running() || (stepping && !screen.lab.empty() && event.key >= Keycap::a))) {
    runner.steering().key(scene_key, true);
    return {true};
  }
  if (runner.options().chrome == Chrome::none && !runner.poster()) return {};

  if (is_end(screen.card) && steers && (event.repeat || !runner.end_seen())) return {true};
  // A stray Space neither starts a draw nor clears away its result.
  const bool on_primary = focus.id == id_of(UiCommand::play, Zone::card);
  const bool of_draw = runner.takes_names() && screen.card != Card::none;
  if (space && of_draw && screen.card != Card::pause && (on_primary || !focus.by_keys)) {
    return {true};
  }
  if (Handled handled = steers ? Handled{} : shortcut(event, runner, screen); handled.used) {
    return handled;
  }
  // Any key plays again, but for those that go to the other buttons, and the one that leaves.
  if (is_end(screen.card) && on_primary && runner.at_stake() && is_scene_key &&
      event.key != Keycap::up && event.key != Keycap::down &&
      (steers || command_for(event) != UiCommand::menu)) {
    if (!space && !runner.end_seen()) return {true};
    if (!event.repeat) runner.play();
    if (steers && !space) runner.steering().key(scene_key, true);
    return {true};
  }
  if (Handled handled = navigate(event, screen); handled.used) return handled;
  if (!space && event.key != Keycap::enter) return {steers};
  return event.repeat ? Handled{true} : commanding(UiCommand::play);
}

Handled DeviceRouter::navigate(const KeyEvent& event, const Screen& screen) {
  if (screen.card == Card::none && !screen.has_panel()) return {};
  // After a click on a slider, Space is still for pausing.
  const bool presses = event.key == Keycap::space || event.key == Keycap::enter;
  return presses && !focus.by_keys ? Handled{} : focus.key(event, screen.controls());
}

Handled DeviceRouter::shortcut(const KeyEvent& event, const SceneRunner& runner,
                               const Screen& screen) {
  const std::optional<UiCommand> command = command_for(event);
  if (!command || runner.options().chrome == Chrome::none || !offers(*command, runner)) return {};
  if (is_of_lab(*command)) {
    // A slip of the finger must not spoil a game.
    const bool steps = *command <= UiCommand::step_forward && !runner.at_stake();
    return steps || !screen.lab.empty() ? commanding(*command) : Handled{};
  }
  // Q, R and F lie beside WASD, so during a game they wait for a pause.
  const bool beside_wasd = command == UiCommand::menu || command == UiCommand::restart ||
                           event.key == letter_keycap('f');
  const bool on_wasd = runner.needs().uses(letter_key('w')) || runner.needs().uses(letter_key('a'));
  if (beside_wasd && on_wasd && runner.at_stake() && runner.session().running()) return {};
  if (command == UiCommand::knobs || command == UiCommand::lab) focus.by_keys = true;
  return event.repeat ? Handled{true} : commanding(*command);
}

Handled DeviceRouter::pointer(const PointerEvent& event, SceneRunner& runner, Card card) {
  const bool down = event.kind == PointerEvent::Kind::down;
  if (runner.steering().holds(event) && !down) return {point_at_scene(event, runner)};
  if (down) {
    focus.by_keys = false;
    device = event.touch ? Device::finger : Device::keys_or_mouse;
  }

  // Where a finger may as well be scrolling the page, only a tap is a press.
  const InputNeeds& needs = runner.needs();
  const bool taps = event.touch && (runner.poster() || (needs.clicks && !needs.follows_finger()));
  if (taps && event.kind != PointerEvent::Kind::up) {
    const bool stays = tap_ && length(event.at - tap_->at) <= tap_slop;
    if (down) tap_ = event;
    if (!down && (!stays || event.kind == PointerEvent::Kind::cancel)) tap_.reset();
    return {};
  }
  const std::optional<PointerEvent> tap = taps ? std::exchange(tap_, std::nullopt) : std::nullopt;

  if (!runner.session().running()) {
    const bool invites =
        runner.poster() || (card == Card::end && runner.at_stake() && runner.end_seen());
    return (down || tap) && invites ? commanding(UiCommand::play) : Handled{};
  }
  if (tap) point_at_scene(*tap, runner);
  return {point_at_scene(event, runner)};
}

bool DeviceRouter::point_at_scene(const PointerEvent& event, SceneRunner& runner) {
  if (runner.options().replay) return false;
  const View view = runner.view();
  PointerEvent in_world = event;
  in_world.at = view.to_world(event.at);
  // The letterbox steers a paddle, but a click there is not in the scene.
  const bool seated = !runner.needs().seats.empty();
  if (!seated && !runner.steering().holds(event) && !view.frame.contains(event.at)) return false;
  runner.steering().pointer(in_world, runner.game());
  return seated || runner.needs().clicks;
}

Handled DeviceRouter::gamepad(std::size_t index, const Gamepad& state, SceneRunner& runner,
                              const Screen& screen) {
  const PadKeys::Presses presses = pad_keys_.take(index, state);
  const bool screens = runner.options().chrome != Chrome::none || runner.poster();
  const bool steers = runner.session().running() && (runner.at_stake() || !screen.has_panel());
  // A button that was pressed for a screen stays up for the game until it is pressed again.
  Gamepad for_game = steers ? state : Gamepad{.stick = screen.has_panel() ? Vec2{} : state.stick};
  for_game.a = for_game.a && (presses.a || runner.steering().presses_a(index));
  runner.steering().gamepad(index, for_game);
  if (steers || !screens) pad_keys_.stop_repeating();
  if (!screens ||
      !(presses.arrow || presses.a || presses.b || presses.x || presses.y || presses.start)) {
    return {};
  }

  device = Device::gamepad;
  if (!steers || presses.start || presses.x || presses.y) focus.by_keys = true;
  if (presses.start) return commanding(UiCommand::play);
  if (presses.b) return commanding(UiCommand::back);
  if ((presses.x || presses.y) && !(steers && runner.at_stake())) {
    return commanding(presses.x ? UiCommand::lab : UiCommand::knobs);
  }
  if (steers || (screen.card == Card::end && !runner.end_seen())) return {true};
  if (presses.arrow) return {true, navigate({.key = *presses.arrow}, screen).change};
  const Handled pressed = navigate({.key = Keycap::enter}, screen);
  return pressed.used ? pressed : commanding(UiCommand::play);
}

void DeviceRouter::let_go() {
  pad_keys_.stop_repeating();
  tap_.reset();
}

}  // namespace carom
