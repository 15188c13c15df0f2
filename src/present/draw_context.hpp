#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "game/game.hpp"
#include "present/draw_list.hpp"
#include "present/shades.hpp"

namespace carom {

/// What every part of one frame of a game is drawn with.
struct DrawContext {
  DrawList& list;
  const Game& game;
  Language language;
  std::span<const Picture> pictures;  // indexed by `FileId`
  Vec2 view;                          // the size of what is seen, in the world's pixels
  double between;                     // from 0, a tick ago, to 1, now
  double time;                        // of the instant shown
  /// The size of a pixel of writing and instruments, which grow with the view.
  double unit;
  double least_text = 0;  // smaller writing is enlarged to this size
  std::span<const Thing> ball_things = game.ball_things();  // in the colours that they show

  /// For writing that is `units` high if that can be read.
  [[nodiscard]] double text_size(double units) const { return std::max(units * unit, least_text); }
  [[nodiscard]] Color ink(double opacity = 1) const {
    return with_opacity(game.scene().world.ink, opacity);
  }
  /// The background, to put behind writing.
  [[nodiscard]] Color paper(double opacity) const {
    return with_opacity(game.scene().world.background, opacity);
  }
  /// For each ball's slot, its index in the world's `BallColumns`.
  [[nodiscard]] std::vector<std::uint32_t> indices_by_slot() const;
  [[nodiscard]] Vec2 ball_at(const BallColumns& balls, std::size_t index) const {
    const Vec2 before{balls.previous_x[index], balls.previous_y[index]};
    return before + (Vec2{balls.x[index], balls.y[index]} - before) * between;
  }
};

/// A few words on a pill about `centre`, kept within `bounds`.
void draw_tag(const DrawContext& context, std::string_view words, Vec2 centre, Color color,
              const Rect& bounds);

}  // namespace carom
