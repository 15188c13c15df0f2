#pragma once

#include <span>

#include "game/game.hpp"

namespace carom {

/// A great many balls as plain discs. The game's own arrays go to the GPU as they are, which costs
/// less than packing them would; so the game must not change until the frame has been drawn.
struct Crowd {
  BallColumns balls;
  std::span<const Thing> things;
  double between = 1;
  double time = 0;  // for colours that drift
  double outline_width = 0;
  // The draw list fills in its own state.
  Vec2 offset{};
  double scale = 1;
  double opacity = 1;
};

}  // namespace carom
