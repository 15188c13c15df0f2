#include "player/player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/lists.hpp"
#include "player/countdown.hpp"
#include "player/describe.hpp"
#include "player/theme.hpp"
#include "player/toolbar.hpp"

namespace carom {
namespace {

// Seconds.
constexpr double longest_frame = 0.25;
constexpr double long_pause = 1;   // a gap that was no frame at all: a sleep, or a hidden tab
constexpr double end_settles = 1;  // the end screen has come up and takes any key

constexpr double fast_speed = 4;
constexpr double room_for_a_panel = 900;  // px of width
constexpr double least_text = 12;         // px

}  // namespace

/// The parts of a player, and what each command has them do.
struct Player::Parts {
  Parts(std::shared_ptr<const Scene> scene, PlayerOptions options)
      : runner(std::move(scene), std::move(options)) {
    if (runner.options().touch) router.device = Device::finger;
  }

  [[nodiscard]] Screen describe() const {
    return describe_screen(runner, editor, lab, router, state);
  }

  /// Call after anything that may have changed what is shown.
  void settle() {
    stale = true;
    described.reset();
    runner.settle();
    if (std::exchange(games_seen, runner.games()) != runner.games()) {
      lab.forget_ball();
      state.fast = state.shows_last_result = false;
    }
    PresenterOptions& looks = runner.session().presenter().options();
    looks.language = runner.language();
    looks.waits = false;
    looks.reduced_motion = runner.options().preferences.reduced_motion;
    looks.least_text = runner.options().chrome == Chrome::none ? 0 : least_text;
    looks.keeps_data = runner.options().chrome == Chrome::full;
    lab.show_in(looks);
    const Card card = card_of(runner, lab, state);
    if (std::exchange(last_card, card) == card) return;
    router.let_go();
    if (last_card != Card::none) {
      router.focus.id = id_of(UiCommand::play, Zone::card);
    } else if (zone_of(router.focus.id) == Zone::card) {
      router.focus.id = 0;
    }
  }

  bool perform(const Handled& handled) {
    if (handled.change) perform(*handled.change);
    settle();
    return handled.used;
  }

  void perform(const WidgetChange& change) {
    const UiCommand command = command_of(change.id);
    if (!offers(command, runner)) return;
    const std::optional<Result>& result = runner.last_result();
    switch (command) {
      case UiCommand::play:
        return play_or_pause();
      case UiCommand::restart:
        return runner.restart(runner.takes_names());
      case UiCommand::back:
        return go_back();
      case UiCommand::menu:
        return requests.push_back({PlayerRequest::Kind::menu});
      case UiCommand::knobs:
        state.knobs_open = !state.knobs_open;
        return focus_on_panel(state.knobs_open, state.knobs_open ? describe().knobs.at(1).id : 0);
      case UiCommand::lab:
        lab.set_open(!lab.open());
        return focus_on_panel(lab.open(), id_of(UiCommand::play, Zone::panel));
      case UiCommand::mute: {
        Preferences preferences = runner.options().preferences;
        preferences.muted = !preferences.muted;
        hush = true;
        return runner.set_preferences(preferences);
      }
      case UiCommand::full_screen:
        return requests.push_back({PlayerRequest::Kind::full_screen});
      case UiCommand::fast_forward:
        state.fast = !state.fast;
        return;
      case UiCommand::scene_button:
        if (change.value != 0 && runner.session().phase() == Phase::paused) runner.play();
        return runner.steering().key(static_cast<Key>(index_of(change.id) % key_count),
                                     change.value != 0);
      case UiCommand::last_result:
        state.shows_last_result = result.has_value();
        return;
      case UiCommand::copy_result:
        if (!result) return;
        return requests.push_back(
            {PlayerRequest::Kind::copy, result_text(*result, runner.language())});
      case UiCommand::save_result:
        if (!result) return;
        return requests.push_back(
            {PlayerRequest::Kind::save, result_csv(*result, runner.language()), "result.csv"});
      case UiCommand::link_result:
        return requests.push_back({PlayerRequest::Kind::link});
      case UiCommand::knob:
      case UiCommand::name_reading:
        return turn(editor.take(change, runner.session()));
      case UiCommand::save_data:
        return requests.push_back({PlayerRequest::Kind::save,
                                   runner.session().presenter().csv(runner.game()), "lab.csv"});
      default:
        return lab.take(change, runner.session());
    }
  }

  void turn(const std::optional<KnobEditor::Turn>& turn) {
    if (turn) runner.turn_knob(turn->knob, turn->value);
  }

  void play_or_pause() {
    Session& session = runner.session();
    if (session.running()) return session.pause();
    if (std::exchange(state.shows_last_result, false)) return;
    if (session.phase() == Phase::ended && runner.takes_names()) return runner.restart(true);
    if (session.phase() != Phase::start || editor.lists_are_usable()) runner.play();
  }

  void go_back() {
    if (!runner.session().running() && (state.knobs_open || lab.open())) {
      state.knobs_open = false;
      lab.set_open(false);
    } else if (runner.session().running() || last_card == Card::pause || state.shows_last_result) {
      play_or_pause();
    } else {
      perform(WidgetChange{id_of(UiCommand::menu)});
    }
  }

  void focus_on_panel(bool open, WidgetId first) {
    settle();
    if (open && router.focus.by_keys) router.focus.id = first;
    if (!open) router.focus.id = last_card == Card::none ? 0 : id_of(UiCommand::play, Zone::card);
  }

  SceneRunner runner;
  KnobEditor editor;
  Lab lab;
  DeviceRouter router;
  ScreenState state;
  std::vector<PlayerRequest> requests;
  bool hush = false;
  bool stale = true;                // the picture has changed since it was drawn
  std::optional<Screen> described;  // until something changes
  Card last_card = Card::none;
  int games_seen = 0;
};

Player::Player(std::shared_ptr<const Scene> scene, PlayerOptions options)
    : parts_(std::make_unique<Parts>(std::move(scene), std::move(options))) {
  const SceneRunner& runner = parts_->runner;
  const std::vector<Knob>& knobs = runner.scene().knobs;
  const Knob* list = first_where(knobs, knob_restarts);
  if (const auto& names = runner.options().kept.names; names && list != nullptr) {
    const auto knob = static_cast<std::size_t>(list - knobs.data());
    parts_->turn(parts_->editor.type_names(runner.scene(), knob, *names));
  }
  // A scene that shows overlays or plots is a lesson, and its controls are half of it.
  const bool lesson = !runner.scene().overlays.empty() || !runner.scene().plots.empty();
  if (lesson && offers(UiCommand::lab, runner) && runner.options().size.x >= room_for_a_panel) {
    parts_->lab.set_open(true);
    parts_->state.knobs_open = offers(UiCommand::knobs, runner);
  }
  parts_->settle();
}

Player::~Player() = default;

void Player::advance(double seconds) {
  if (!(seconds >= 0) || !animating()) return;
  seconds = seconds > long_pause ? 2 * tick_seconds : std::min(seconds, longest_frame);
  if (const auto arrow = parts_->router.advance(seconds)) {
    parts_->perform(parts_->router.navigate({.key = *arrow, .repeat = true}, screen()));
  }
  parts_->lab.finish_drag(parts_->runner);
  // The game waits for its colours, but the page or the window does not.
  if (Presenter& presenter = parts_->runner.session().presenter(); presenter.looking_ahead()) {
    presenter.look_ahead();
  } else {
    parts_->runner.advance(seconds, parts_->lab.speed() * (parts_->state.fast ? fast_speed : 1));
  }
  parts_->settle();
}

bool Player::animating() const {
  const Session& session = parts_->runner.session();
  if (session.running() || parts_->router.repeating() || parts_->lab.drag_waits()) return true;
  if (session.presenter().looking_ahead()) return true;
  return session.phase() == Phase::ended &&
         (parts_->runner.options().chrome == Chrome::none || session.ended_for() < end_settles ||
          session.presenter().moving());
}

bool Player::needs_drawing() const { return parts_->stale; }

void Player::draw(DrawList& list) {
  parts_->stale = false;
  SceneRunner& runner = parts_->runner;
  const Vec2 size = runner.options().size;
  runner.session().presenter().draw(list, game(), {0, 0, size.x, size.y},
                                    runner.session().between());
  const View view = runner.view();
  parts_->lab.draw(list, game(), view);
  if (const auto cursor = runner.steering().cursor()) {
    list.disc(view.from_world(*cursor), 9,
              {.fill = theme::accent, .outline = theme::backdrop, .outline_width = 2.5});
  }
  if (runner.session().phase() == Phase::countdown) {
    draw_countdown(list, view.frame, runner.session().countdown(), preferences().reduced_motion);
  }
}

Sounds Player::take_sounds() {
  Sounds sounds = parts_->runner.session().take_sounds();
  sounds.hush = std::exchange(parts_->hush, false) || sounds.hush;
  if (preferences().muted) sounds.cues.clear();
  return sounds;
}

std::vector<PlayerRequest> Player::take_requests() { return std::exchange(parts_->requests, {}); }

Status Player::status() const {
  const SceneRunner& runner = parts_->runner;
  const Session& session = runner.session();
  const bool drags = runner.options().chrome != Chrome::none && runner.needs().drags;
  return {.phase = session.phase(),
          .outcome = game().outcome(),
          .score = session.score(),
          .best = runner.best(),
          .best_key = runner.best_key(),
          .merit = runner.merit(),
          .title = game().words(runner.scene().game.title, runner.language()),
          .message = runner.message(),
          .limits = game().limits_met(runner.language()),
          .seed = session.timeline().options().seed,
          .wants_touch = parts_->lab.open() || (session.running() && (runner.at_stake() || drags))};
}

const Screen& Player::screen() const {
  if (!parts_->described) parts_->described = parts_->describe();
  return *parts_->described;
}

Kept Player::kept() const { return {parts_->editor.typed_names(), parts_->runner.last_result()}; }
Vec2 Player::from_world(Vec2 point) const { return parts_->runner.view().from_world(point); }

void Player::resize(Vec2 size) {
  const bool visible = size.x >= 1 && size.y >= 1;
  if (!visible || size == parts_->runner.options().size) return;
  parts_->runner.resize(size, !parts_->state.knobs_open && !parts_->lab.open());
  parts_->settle();
}

bool Player::key(const KeyEvent& event) {
  const Handled handled = parts_->router.key(event, parts_->runner, screen());
  return event.down ? parts_->perform(handled) : handled.used;
}

bool Player::pointer(const PointerEvent& event) {
  if (!std::isfinite(event.at.x) || !std::isfinite(event.at.y)) return false;
  SceneRunner& runner = parts_->runner;
  const bool free = parts_->last_card == Card::none && !runner.steering().holds(event);
  if (parts_->lab.point_at_plots(event, runner)) parts_->settle();
  if (free && parts_->lab.pointer(event, runner)) return parts_->perform(Handled{true});
  const Handled handled = parts_->router.pointer(event, runner, parts_->last_card);
  // A mouse that only crosses a still picture changes nothing.
  return event.kind == PointerEvent::Kind::move ? handled.used : parts_->perform(handled);
}

void Player::gamepad(std::size_t index, const Gamepad& state) {
  if (index >= gamepad_count) return;
  const Handled handled = parts_->router.gamepad(index, state, parts_->runner, screen());
  if (handled.used) parts_->perform(handled);
}

void Player::change(const WidgetChange& change) {
  const SceneRunner& runner = parts_->runner;
  // A finger that was steering when the game ended must not press what comes up under it.
  const bool too_soon = parts_->last_card == Card::end && zone_of(change.id) == Zone::card &&
                        runner.at_stake() && !runner.end_seen();
  if (!too_soon && std::isfinite(change.value)) parts_->perform(Handled{true, change});
}

void Player::set_focus(WidgetId id, bool by_keys) {
  const bool to_card = id == 0 && parts_->last_card != Card::none;
  parts_->router.focus = {to_card ? id_of(UiCommand::play, Zone::card) : id, by_keys};
  parts_->settle();
}

void Player::lose_focus() {
  SceneRunner& runner = parts_->runner;
  runner.steering().release_all();
  parts_->router.let_go();
  parts_->lab.let_go();
  // Without screens, nothing would offer to go on.
  if (runner.at_stake() && runner.options().chrome != Chrome::none) runner.session().pause();
  parts_->settle();
}

void Player::play() {
  parts_->runner.play();
  parts_->settle();
}

void Player::pause() {
  parts_->runner.session().pause();
  parts_->settle();
}

void Player::restart() {
  parts_->runner.restart(false);
  parts_->settle();
}

void Player::load(std::shared_ptr<const Scene> scene) {
  parts_->runner.load(std::move(scene));
  parts_->editor = {};
  parts_->state.knobs_open = parts_->state.knobs_open && offers(UiCommand::knobs, parts_->runner);
  parts_->settle();
}

void Player::set_knob(std::size_t index, const KnobValue& value) {
  parts_->editor.forget(index);
  parts_->runner.turn_knob(index, value);
  parts_->settle();
}

KnobValue Player::knob(std::size_t index) const { return parts_->runner.session().knob(index); }

void Player::offer_merit(const std::string& best_key, std::optional<double> merit) {
  if (merit && parts_->runner.offer_merit(best_key, *merit)) parts_->settle();
}

void Player::set_lab(bool open) {
  if (open != parts_->lab.open()) change({id_of(UiCommand::lab)});
}

Preferences Player::preferences() const { return parts_->runner.options().preferences; }

void Player::set_preferences(Preferences preferences) {
  parts_->hush = parts_->hush || preferences.muted;
  parts_->runner.set_preferences(preferences);
  parts_->settle();
}

void Player::set_notice(std::string text) {
  parts_->state.notice = std::move(text);
  parts_->settle();
}

const Game& Player::game() const { return parts_->runner.game(); }
Recording Player::recording() const { return parts_->runner.session().recording(); }

std::optional<Recording> Player::take_abandoned_recording() {
  return parts_->runner.take_abandoned_recording();
}

}  // namespace carom
