#pragma once

// What the player's own widgets do, and how their ids say so.

#include <cstddef>
#include <cstdint>

#include "player/screen.hpp"

namespace carom {

enum class UiCommand : std::uint8_t {
  play = 1,  ///< or pause, while it runs
  restart,
  back,  ///< pauses, closes the panel, resumes or leaves: the first that applies
  menu,
  knobs,
  lab,
  mute,
  full_screen,
  fast_forward,
  scene_button,
  // Of a ranking.
  last_result,
  copy_result,
  save_result,
  link_result,
  // The knob editor's.
  knob,
  name_reading,
  // The lab's, which come last.
  second_back,
  step_back,
  step_forward,
  slower,
  faster,
  speed,
  overlay,
  ball_number,
  ball_plot,
  save_data,
};

constexpr bool is_of_lab(UiCommand command) { return command >= UiCommand::second_back; }

/// One command may have a widget in each.
enum class Zone : std::uint8_t { toolbar, card, panel };

/// `index` tells apart the widgets of one command, and is below 65,536.
constexpr WidgetId id_of(UiCommand command, Zone zone = Zone::toolbar, std::size_t index = 0) {
  return static_cast<WidgetId>(command) << 24U | static_cast<WidgetId>(zone) << 16U |
         static_cast<WidgetId>(index);
}
constexpr UiCommand command_of(WidgetId id) { return static_cast<UiCommand>(id >> 24U); }
constexpr Zone zone_of(WidgetId id) { return static_cast<Zone>(id >> 16U & 0xffU); }
constexpr std::size_t index_of(WidgetId id) { return id & 0xffffU; }

}  // namespace carom
