#include "player/lab.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "base/lists.hpp"
#include "player/commands.hpp"
#include "player/toolbar.hpp"
#include "present/axis.hpp"
#include "present/plots.hpp"
#include "scene/messages.hpp"
#include "scene/units.hpp"

namespace carom {
namespace {

constexpr std::array<double, 5> lab_speeds{1, 0.5, 0.25, 0.1, 0.02};
constexpr double ruler_reach = 16;     // px on the screen
constexpr double fastest_typed = 1e6;  // px/s

/// The numbers of a ball that can be typed, in the order of `BallAxis` after the time.
std::array<double, 4> numbers_of(const Ball& ball) {
  return {ball.at.x, ball.at.y, ball.velocity.x, ball.velocity.y};
}

Unit unit_of_number(std::size_t index, const Scene& scene) {
  return unit_of(index < 2 ? dimensions::length : dimensions::speed, scene);
}

WidgetId lab_id(UiCommand command, std::size_t index = 0) {
  return id_of(command, Zone::panel, index);
}

Widget lab_toggle(std::size_t index, std::string label, bool on) {
  return {.id = lab_id(UiCommand::overlay, index),
          .kind = Widget::Kind::toggle,
          .label = std::move(label),
          .value = on ? 1. : 0.};
}

}  // namespace

void Lab::set_open(bool open) {
  open_ = open;
  let_go();
  forget_ball();
}

double Lab::speed() const {
  if (dragger_.holding()) return 0;
  return open_ ? lab_speeds.at(slowness_) : 1;
}

void Lab::add_ball(Widgets& widgets, const SceneRunner& runner) const {
  const Game& game = runner.game();
  const Scene& scene = runner.scene();
  const Language language = runner.language();
  const Ball ball = game.world().ball(dragger_.chosen());
  widgets.push_back(
      {.kind = Widget::Kind::heading, .label = ball_name(game, dragger_.chosen(), language)});
  const std::array labels{"x →", "y ↓", "vx →", "vy ↓"};
  const Vec2 size = game.world().size();
  const std::array highs{size.x, size.y, fastest_typed, fastest_typed};
  for (std::size_t index = 0; index < labels.size(); ++index) {
    if (scene.lab_moves == (index % 2 == 0 ? Moves::y : Moves::x)) continue;
    const Unit unit = unit_of_number(index, scene);
    widgets.push_back({.id = lab_id(UiCommand::ball_number, index),
                       .kind = Widget::Kind::number,
                       .label = labels.at(index),
                       .value = unit.from_scene(numbers_of(ball).at(index)),
                       .low = index < 2 ? 0 : -unit.from_scene(highs.at(index)),
                       .high = unit.from_scene(highs.at(index)),
                       .step = round_step(unit.from_scene(10)),
                       .text = unit.symbol,
                       .disabled = runner.options().replay || runner.session().timeline().over()});
  }
  const auto read = [&](std::string label, double value, Dimension dimension) {
    const Unit unit = unit_of(dimension, scene);
    widgets.push_back({.kind = Widget::Kind::reading,
                       .label = std::move(label),
                       .text = figures(unit.from_scene(value)) + " " + unit.symbol});
  };
  const double speed = length(ball.velocity);
  read(tr(language, "Mass"), ball.mass, dimensions::mass);
  read(tr(language, "Momentum"), ball.mass * speed, dimensions::momentum);
  read(tr(language, "Kinetic"), kinetic_energy(ball), dimensions::energy);

  Widget choice{.id = lab_id(UiCommand::ball_plot),
                .kind = Widget::Kind::choice,
                .label = tr(language, "Plot"),
                .value = static_cast<double>(plotted_.value_or(BallAxis::time)),
                .items = {ball_axis_names.begin(), ball_axis_names.end()}};
  widgets.push_back(choice);
  widgets.back().items[0] = "–";
  if (!plotted_) return;
  choice.id = lab_id(UiCommand::ball_plot, 1);
  choice.label = tr(language, "Against");
  choice.value = static_cast<double>(against_);
  widgets.push_back(std::move(choice));
}

Widgets Lab::widgets(const SceneRunner& runner) const {
  const Language language = runner.language();
  const Game& game = runner.game();
  Widgets widgets{{.kind = Widget::Kind::heading, .label = tr(language, "Lab")}};
  for (const UiCommand command :
       {UiCommand::second_back, UiCommand::step_back, UiCommand::play, UiCommand::step_forward}) {
    widgets.push_back(tool_for(command, Zone::panel, runner));
  }
  widgets.push_back({.kind = Widget::Kind::reading,
                     .label = tr(language, "Time"),
                     .text = fmt::format("{:.3f} s", game.time())});
  Widget speed{.id = lab_id(UiCommand::speed),
               .kind = Widget::Kind::choice,
               .label = tr(language, "Playback speed"),
               .value = static_cast<double>(slowness_)};
  for (const double each : lab_speeds) speed.items.push_back(short_number(each) + "×");
  widgets.push_back(std::move(speed));
  if (game.world().contains(dragger_.chosen())) {
    add_ball(widgets, runner);
    widgets.push_back({.kind = Widget::Kind::heading, .label = tr(language, "Show")});
  }

  const PresenterOptions& looks = runner.session().presenter().options();
  for (std::size_t index = 0; index < overlay_count; ++index) {
    widgets.push_back(lab_toggle(index, overlay_name(static_cast<Overlay>(index), language),
                                 looks.overlays.at(index)));
  }
  for (std::size_t index = 0; index < runner.scene().plots.size(); ++index) {
    widgets.push_back(lab_toggle(overlay_count + index,
                                 game.words(runner.scene().plots[index].title, language),
                                 !looks.hidden_plots.contains(index)));
  }
  widgets.push_back({.id = lab_id(UiCommand::save_data), .label = tr(language, "Save CSV")});
  for (std::string note : {tr(language,
                              "Press a ball for its numbers. Drag it to move it, and its handle to "
                              "change its velocity."),
                           tr(language, "Seed {}", runner.session().timeline().options().seed)}) {
    widgets.push_back({.kind = Widget::Kind::note, .label = std::move(note)});
  }
  return widgets;
}

void Lab::take(const WidgetChange& change, Session& session) {
  const std::size_t index = index_of(change.id);
  const auto place = [&](std::size_t count) {
    return static_cast<std::size_t>(std::clamp(change.value, 0.0, static_cast<double>(count - 1)));
  };
  const World& world = session.game().world();
  PresenterOptions& looks = session.presenter().options();
  open_ = true;
  switch (command_of(change.id)) {
    case UiCommand::second_back:
      return session.step(-ticks_per_second);
    case UiCommand::step_back:
      return session.step(-1);
    case UiCommand::step_forward:
      return session.step(1);
    case UiCommand::slower:
      slowness_ = std::min(slowness_ + 1, lab_speeds.size() - 1);
      return;
    case UiCommand::faster:
      slowness_ -= slowness_ > 0 ? 1 : 0;
      return;
    case UiCommand::speed:
      slowness_ = place(lab_speeds.size());
      return;
    case UiCommand::overlay:
      if (index < overlay_count) {
        looks.overlays.at(index) = change.value != 0;
      } else if (change.value != 0) {
        looks.hidden_plots.erase(index - overlay_count);
      } else {
        looks.hidden_plots.insert(index - overlay_count);
      }
      return;
    case UiCommand::ball_plot: {
      const auto axis = static_cast<BallAxis>(place(ball_axis_names.size()));
      if (index == 1) against_ = axis;
      if (index == 0) plotted_ = axis == BallAxis::time ? std::nullopt : std::optional(axis);
      return;
    }
    case UiCommand::ball_number: {
      if (!world.contains(dragger_.chosen()) || index >= 4) return;
      std::array<double, 4> numbers = numbers_of(world.ball(dragger_.chosen()));
      numbers.at(index) =
          std::clamp(unit_of_number(index, session.game().scene()).to_scene(change.value),
                     -fastest_typed, fastest_typed);
      return session.move_ball(
          index < 2
              ? ball_input(Input::Kind::move, world, dragger_.chosen(), {numbers[0], numbers[1]})
              : ball_input(Input::Kind::fling, world, dragger_.chosen(), {numbers[2], numbers[3]}));
    }
    default:
      return;
  }
}

void Lab::show_in(PresenterOptions& looks) const {
  looks.measures = open_;
  looks.chosen = dragger_.chosen();
  looks.cursor = cursor_;
  looks.ball_plot = plotted_ ? std::optional(std::pair(*plotted_, against_)) : std::nullopt;
}

void Lab::draw(DrawList& list, const Game& game, const View& view) const {
  if (open_) dragger_.draw(list, game, view);
}

bool Lab::point_at_plots(const PointerEvent& event, const SceneRunner& runner) {
  const Vec2 size = runner.options().size;
  const PlotLayout layout({0, 0, size.x, size.y}, runner.game(),
                          runner.session().presenter().options());
  const bool over =
      event.kind != PointerEvent::Kind::cancel &&
      any_of(layout.panels, [&](const Rect& panel) { return panel.contains(event.at); });
  const std::optional<Vec2> cursor = over ? std::optional(event.at) : std::nullopt;
  return std::exchange(cursor_, cursor) != cursor;
}

bool Lab::move_ruler(const PointerEvent& event, SceneRunner& runner) {
  Presenter& presenter = runner.session().presenter();
  const View view = runner.view();
  const Vec2 point = view.to_world(event.at);
  std::array<Vec2, 2> ends = presenter.ruler(runner.game());
  if (event.kind == PointerEvent::Kind::down && presenter.options().shows(Overlay::ruler)) {
    const double reach = ruler_reach / view.scale;
    const bool by_middle = length((ends[0] + ends[1]) / 2 - point) <= 2 * reach;
    RulerGrip grip{event.id};
    if (length(ends[1] - point) <= reach) {
      grip.ends[1] = ends[1] - point;
    } else if (length(ends[0] - point) <= reach) {
      grip.ends[0] = ends[0] - point;
    } else if (by_middle) {
      grip.ends = {ends[0] - point, ends[1] - point};
    }
    if (grip.ends[0] || grip.ends[1]) ruler_ = grip;
  }
  if (!ruler_ || ruler_->pointer != event.id) return false;
  const Vec2 world = runner.game().world().size();
  for (std::size_t end = 0; end < ends.size() && event.kind == PointerEvent::Kind::move; ++end) {
    if (!ruler_->ends.at(end)) continue;
    const Vec2 to = point + *ruler_->ends.at(end);
    ends.at(end) = {std::clamp(to.x, 0.0, world.x), std::clamp(to.y, 0.0, world.y)};
  }
  presenter.options().ruler = ends;
  if (event.releases()) ruler_.reset();
  return true;
}

bool Lab::pointer(const PointerEvent& event, SceneRunner& runner) {
  if (dragger_.holds(event)) {
    // A press that only chooses a ball must not move it.
    if (pressed_at_ && length(event.at - *pressed_at_) > tap_slop / 2) pressed_at_.reset();
    if (event.kind == PointerEvent::Kind::move && !pressed_at_) drag_to_ = event.at;
    if (event.releases()) {
      finish_drag(runner);
      dragger_.let_go();
    }
    return true;
  }
  if (move_ruler(event, runner)) return true;
  const View view = runner.view();
  if (!open_ || event.kind != PointerEvent::Kind::down || !view.frame.contains(event.at)) {
    return false;
  }
  pressed_at_ = event.at;
  return dragger_.grab(event, runner.game(), view,
                       runner.session().presenter().options().shows(Overlay::velocity));
}

void Lab::finish_drag(SceneRunner& runner) {
  if (const auto to = std::exchange(drag_to_, std::nullopt)) {
    if (const auto input = dragger_.drag(*to, runner.game(), runner.view())) {
      runner.session().move_ball(*input);
    }
  }
}

void Lab::let_go() {
  dragger_.let_go();
  drag_to_.reset();
  ruler_.reset();
}

}  // namespace carom
