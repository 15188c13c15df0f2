#include "player/toolbar.hpp"

#include <array>
#include <string>

#include "base/lists.hpp"
#include "present/plots.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

struct Tool {
  UiCommand command;
  Message label;
  Icon icon;
  char shortcut;  // as it is on a US keyboard
};

constexpr auto tools = std::to_array<Tool>({
    {UiCommand::menu, Message{"Menu"}, Icon::back, 'Q'},
    {UiCommand::knobs, Message{"Adjust"}, Icon::knobs, 'K'},
    {UiCommand::lab, Message{"Lab"}, Icon::lab, 'L'},
    {UiCommand::play, Message{"Play"}, Icon::play, 'P'},
    {UiCommand::fast_forward, Message{"Fast forward"}, Icon::fast_forward, 'X'},
    {UiCommand::restart, Message{"Restart"}, Icon::restart, 'R'},
    {UiCommand::mute, Message{"Mute"}, Icon::sound, 'M'},
    {UiCommand::full_screen, Message{"Full screen"}, Icon::full_screen, 'F'},
    // These are in the lab's panel.
    {UiCommand::second_back, Message{"Back a second"}, Icon::rewind, '<'},
    {UiCommand::step_back, Message{"Step back"}, Icon::step_back, ','},
    {UiCommand::step_forward, Message{"Step forward"}, Icon::step_forward, '.'},
});

std::optional<char> letter_of(const Tool& tool) {
  if (tool.shortcut < 'A' || tool.shortcut > 'Z') return std::nullopt;
  return to_lower(tool.shortcut);
}

}  // namespace

bool is_in_panel(const Knob& knob, const SceneRunner& runner) {
  return !knob_restarts(knob) || !runner.takes_names();
}

bool offers(UiCommand command, const SceneRunner& runner) {
  const PlayerOptions& options = runner.options();
  const std::vector<Knob>& knobs = runner.scene().knobs;
  const bool full = options.chrome == Chrome::full;
  switch (command) {
    case UiCommand::menu:
      return options.offers_menu;
    case UiCommand::full_screen:
      return options.offers_full_screen;
    case UiCommand::fast_forward:
      return runner.needs().ranks && !runner.at_stake();
    case UiCommand::knobs:
      return full && any_of(knobs, [&](const Knob& knob) { return is_in_panel(knob, runner); });
    default:
      return full || (command != UiCommand::lab && !is_of_lab(command));
  }
}

std::optional<UiCommand> command_for(const KeyEvent& event) {
  switch (event.key) {
    case Keycap::escape:
      return UiCommand::back;
    case Keycap::f11:
      return UiCommand::full_screen;
    case Keycap::comma:
      return event.shift ? UiCommand::second_back : UiCommand::step_back;
    case Keycap::period:
      return UiCommand::step_forward;
    case Keycap::minus:
      return UiCommand::slower;
    case Keycap::equal:
      return UiCommand::faster;
    default:
      break;
  }
  for (const Tool& tool : tools) {
    const std::optional<char> letter = letter_of(tool);
    if (letter && event.key == letter_keycap(*letter)) return tool.command;
  }
  return std::nullopt;
}

Widget tool_for(UiCommand command, Zone zone, const SceneRunner& runner) {
  const Tool& tool = *find_by(tools, &Tool::command, command);
  const Language language = runner.language();
  const bool opens =
      command == UiCommand::menu || command == UiCommand::knobs || command == UiCommand::lab;
  Widget widget{.id = id_of(command, zone),
                .kind = opens ? Widget::Kind::tab : Widget::Kind::tool,
                .label = tool.label(language),
                .icon = tool.icon};
  const std::optional<char> letter = letter_of(tool);
  if (!letter || !runner.needs().uses(letter_key(*letter))) widget.text.push_back(tool.shortcut);
  if (command == UiCommand::play && runner.session().running()) {
    widget.label = tr(language, "Pause");
    widget.icon = Icon::pause;
  } else if (command == UiCommand::mute && runner.options().preferences.muted) {
    widget.label = tr(language, "Unmute");
    widget.icon = Icon::muted;
  }
  return widget;
}

void describe_held_buttons(Screen& screen, const SceneRunner& runner, Device device) {
  const PlayerOptions& options = runner.options();
  const bool banner = options.chrome == Chrome::none && !runner.at_stake();
  if (device != Device::finger || options.replay || options.autoplay || banner) return;
  screen.held_buttons_below = !runner.scene().charts.empty() ||
                              has_plots(runner.game(), runner.session().presenter().options());
  if (screen.card != Card::none) return;
  for (const Button& button : runner.scene().buttons) {
    screen.held_buttons.push_back(
        {.id = id_of(UiCommand::scene_button, Zone::toolbar, static_cast<std::size_t>(button.key)),
         .label = runner.game().words(button.text, runner.language())});
  }
}

void describe_toolbar(Screen& screen, const SceneRunner& runner, bool fast) {
  const PlayerOptions& options = runner.options();
  const Language language = runner.language();
  screen.has_toolbar = options.chrome == Chrome::full;
  const bool floats = options.chrome == Chrome::screens && runner.session().running();
  for (const Tool& tool : tools) {
    const UiCommand command = tool.command;
    const bool needed =
        command == UiCommand::fast_forward || (command == UiCommand::play && runner.at_stake());
    if (is_of_lab(command) || !offers(command, runner)) continue;
    if (!screen.has_toolbar && !(floats && needed)) continue;
    const bool lit = (command == UiCommand::knobs && !screen.knobs.empty()) ||
                     (command == UiCommand::lab && !screen.lab.empty()) ||
                     (command == UiCommand::fast_forward && fast);
    screen.tools.push_back(tool_for(command, Zone::toolbar, runner));
    screen.tools.back().value = lit ? 1 : 0;
  }
  screen.about = runner.game().words(runner.scene().game.about, language);
  if (const auto best = runner.best()) screen.remark = tr(language, "Best {}", short_number(*best));
  if (runner.session().timeline().options().autoplay) screen.remark = tr(language, "Autoplay");
  if (options.replay) screen.remark = tr(language, "Replay");
}

}  // namespace carom
