#pragma once

#include <cstdint>

#include "present/draw_list.hpp"

namespace carom {

enum class Icon : std::uint8_t {
  none,
  back,
  play,
  pause,
  restart,
  step_back,
  step_forward,
  rewind,
  knobs,
  lab,
  sound,
  muted,
  full_screen,
  globe,
  motion,
};

/// About 20 units across.
void draw_icon(DrawList& list, Icon icon, Vec2 centre, Color color);

}  // namespace carom
