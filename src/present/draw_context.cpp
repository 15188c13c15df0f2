#include "present/draw_context.hpp"

#include <algorithm>

namespace carom {

std::vector<std::uint32_t> DrawContext::indices_by_slot() const {
  const BallColumns balls = game.world().ball_columns();
  std::vector<std::uint32_t> indices(game.ball_things().size());
  for (std::uint32_t index = 0; index < balls.slot.size(); ++index)
    indices[balls.slot[index]] = index;
  return indices;
}

void draw_tag(const DrawContext& context, std::string_view words, Vec2 centre, Color color,
              const Rect& bounds) {
  const TextStyle style{.size = context.text_size(12),
                        .weight = Weight::medium,
                        .color = color,
                        .align = Align::centre,
                        .anchor = Anchor::middle,
                        .moving = true};
  const Vec2 size = context.list.measure(words, style) + Vec2{0.8, 0.1} * style.size;
  centre = {std::max(bounds.x + size.x / 2, std::min(centre.x, bounds.right() - size.x / 2)),
            std::max(bounds.y + size.y / 2, std::min(centre.y, bounds.bottom() - size.y / 2))};
  context.list.box(Rect::around(centre, size), size.y / 2, {.fill = context.paper(0.92)});
  context.list.text(words, centre, style);
}

}  // namespace carom
