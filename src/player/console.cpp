#include "player/console.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/diagnostic.hpp"

namespace carom {
namespace {

// Seconds.
constexpr double longest_frame = 0.25;
constexpr double long_pause = 1;   // a gap that was no frame at all: a sleep, or a hidden tab
constexpr double end_settles = 1;  // the end screen has come up and takes any key
constexpr double banner_rest = 2;  // before a scene without screens starts again
constexpr double limits_stay = 6;

/// A world that follows the window is never smaller, so that its balls fit; it is scaled down.
constexpr double least_window = 160;                  // px
constexpr std::uint32_t fresh_seeds = 1'000'000'000;  // few enough digits to type

std::string reading_of(const Widget& widget, Language language) {
  std::string value;
  if (widget.kind == Widget::Kind::slider) {
    value = widget.text.empty() ? short_number(std::round(widget.value * 100)) + "%" : widget.text;
  } else if (widget.kind == Widget::Kind::field) {
    value = widget.text;
  } else if (widget.kind == Widget::Kind::toggle) {
    value = (widget.value != 0 ? words::on : words::off)(language);
  } else if (widget.value >= 0 && widget.value < static_cast<double>(widget.choices.size())) {
    value = widget.choices[static_cast<std::size_t>(widget.value)];
  }
  return value.empty() ? widget.label : widget.label + ": " + value;
}

}  // namespace

Console::Console(std::shared_ptr<const Scene> played, PlayerOptions given)
    : scene(std::move(played)),
      options(std::move(given)),
      seeds(options.entropy),
      steering(std::make_unique<Steering>(*scene)) {
  const bool watched = options.chrome == Chrome::none || options.replay || options.autoplay;
  session = std::make_unique<Session>(
      scene, options, *steering,
      Session::Start{
          .seed = next_seed(*scene), .window = world_window(), .start_screen = !watched});
  poster = options.start_paused && session->running();
  if (poster) session->pause();
  // A scene that shows overlays is a lesson, and its controls are half of it.
  if (options.chrome == Chrome::full && !scene->overlays.empty() && options.size.x >= 900) {
    lab_open = true;
    knobs_open = !scene->knobs.empty();
  }
  settle();
}

std::uint64_t Console::next_seed(const Scene& next) {
  if (options.seed) return *options.seed;
  if (options.replay) return options.replay->seed.value_or(next.world.seed.value_or(1));
  return next.world.seed.value_or(seeds.below(fresh_seeds) + 1);
}

Vec2 Console::world_window() const {
  const double bar = options.chrome == Chrome::full && !full_screen ? toolbar_height : 0;
  const Vec2 size{std::max(1.0, options.size.x), std::max(1.0, options.size.y - bar)};
  const double growth = std::max(1.0, least_window / std::min(size.x, size.y));
  return {std::round(size.x * growth), std::round(size.y * growth)};
}

void Console::begin(std::unique_ptr<Session> next) {
  if (game().ticks() > 0) abandoned = session->recording();
  session = std::move(next);
  dragger = {};
  knob_editor.cancel();
  poster = scored = new_best = false;
  limits_seen = 0;
  complaint.clear();
}

void Console::restart() {
  try {
    auto next = std::make_unique<Session>(
        scene, options, *steering,
        Session::Start{
            .seed = next_seed(*scene), .window = world_window(), .knobs = session->turned_knobs()});
    next->presenter().options() = session->presenter().options();
    begin(std::move(next));
    steering->forget_taps();
  } catch (const BadInput& error) {
    complaint = error.what();
  }
}

void Console::load(std::shared_ptr<const Scene> edited) {
  // The edit may have renumbered the knobs and balls that a replay names.
  std::optional<Recording> replay = std::exchange(options.replay, std::nullopt);
  const std::uint64_t seed = session->timeline().options().seed;
  auto next_steering = std::make_unique<Steering>(*edited);
  std::unique_ptr<Session> next;
  try {
    next = std::make_unique<Session>(
        edited, options, *next_steering,
        Session::Start{.seed = options.seed.value_or(edited->world.seed.value_or(seed)),
                       .window = world_window(),
                       .start_screen = session->phase() == Phase::start});
  } catch (const BadInput&) {
    options.replay = std::move(replay);
    throw;
  }
  if (edited->overlays == scene->overlays) {
    next->presenter().options() = session->presenter().options();
  }
  const bool was_poster = poster;
  begin(std::move(next));
  abandoned.reset();
  steering = std::move(next_steering);
  scene = std::move(edited);
  knobs_open = knobs_open && !scene->knobs.empty();
  poster = was_poster && session->running();
  if (poster) session->pause();
}

void Console::play() {
  poster = false;
  if (session->phase() == Phase::ended) {
    restart();
  } else {
    session->play();
  }
}

bool Console::at_stake() const {
  return steering->needs().is_game && !session->timeline().options().autoplay && !options.replay;
}

Card Console::card() const {
  if (poster) return Card::poster;
  if (options.chrome == Chrome::none) return Card::none;
  switch (session->phase()) {
    case Phase::start:
      return Card::start;
    case Phase::paused:
      return panel_open() ? Card::none : Card::pause;
    case Phase::ended:
      return lab_open ? Card::none : Card::end;
    default:
      return Card::none;
  }
}

bool Console::animating() const {
  if (session->running() || pad_keys.repeating() || drag_to) return true;
  return session->phase() == Phase::ended &&
         (options.chrome == Chrome::none || session->ended_for() < end_settles ||
          session->presenter().moving());
}

void Console::advance(double seconds) {
  if (!(seconds >= 0) || !animating()) return;
  seconds = seconds > long_pause ? 2 * tick_seconds : std::min(seconds, longest_frame);
  if (const auto arrow = pad_keys.advance(seconds)) navigate({.key = *arrow, .repeat = true});
  finish_drag();
  const double pace = lab_open ? lab_speeds.at(speed) : 1;
  session->advance(seconds, dragger.holding() ? 0 : pace);
  limits_left -= seconds;
  if (options.chrome == Chrome::none && session->ended_for() > banner_rest) restart();
  settle();
}

void Console::settle() {
  stale = true;
  session->follow_window(world_window());
  PresenterOptions& looks = session->presenter().options();
  looks.language = language();
  looks.reduced_motion = options.preferences.reduced_motion;
  if (session->phase() != Phase::paused) poster = false;

  if (card() != last_card) {
    last_card = card();
    if (last_card != Card::none) {
      form.focus_on(id_of(Zone::card, Command::play));
    } else if (form.focus() && form.focus()->zone == static_cast<int>(Zone::card)) {
      form.focus_on(std::nullopt);
    }
    pad_keys.stop_repeating();
  }

  const std::size_t limits = game().limits_met().size();
  if (limits > limits_seen) limits_left = limits_stay;
  limits_seen = limits;

  if (game().outcome() != Outcome::none && !std::exchange(scored, true)) {
    const std::optional<double> score = session->score();
    new_best = session->fair() && score && *score > options.best.value_or(0);
    if (new_best) options.best = score;
  }
}

std::string Console::title() const { return game().words(scene->game.title, language()); }

std::string Console::message() const {
  switch (session->phase()) {
    case Phase::start:
      return game().words(scene->game.intro, language());
    case Phase::countdown:
      return short_number(std::ceil(session->countdown()));
    case Phase::paused:
      return words::paused(language());
    case Phase::ended:
      return game().outcome() == Outcome::none ? words::replay_over(language())
                                               : game().last_words(language());
    default:
      return {};
  }
}

Status Console::status() const {
  const PointerSpec& hand = scene->pointer;
  const bool drags =
      options.chrome != Chrome::none && (hand.grab || hand.stir != 0 || hand.push != 0);
  Status status{.phase = session->phase(),
                .outcome = game().outcome(),
                .score = session->score(),
                .best = options.best,
                .title = title(),
                .hud = game().words(scene->game.hud, language()),
                .message = message(),
                .limits = game().limits_met(language()),
                .seed = session->timeline().options().seed,
                .wants_touch = panel_open() || (session->running() && (at_stake() || drags)),
                .typing = knob_editor.typing(),
                .over_control = form.hover().has_value()};
  if (form.focus()) {
    for (const Widget& widget : widgets()) {
      if (widget.id == form.focus()) status.focus = reading_of(widget, language());
    }
  }
  return status;
}

}  // namespace carom
