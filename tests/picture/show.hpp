#pragma once

#include <cmath>
#include <memory>
#include <string_view>

#include "lang/lang.hpp"
#include "present/presenter.hpp"

namespace carom {

/// A game with its presenter, which sees every tick.
struct Show {
  explicit Show(std::string_view text, const LoadOptions& options = {})
      : game(std::make_shared<const Scene>(load_scene(text, options))), presenter(game) {}

  void run(double seconds) {
    for (long left = std::lround(seconds * ticks_per_second); left > 0; --left) {
      game.tick();
      presenter.observe(game);
    }
  }
  [[nodiscard]] Rect whole() const {
    const Vec2 size = view_size(game);
    return {0, 0, size.x, size.y};
  }

  Game game;
  Presenter presenter;
};

}  // namespace carom
