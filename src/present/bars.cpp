#include "present/bars.hpp"

#include <algorithm>
#include <vector>

#include "base/lists.hpp"

namespace carom {
namespace {

constexpr int max_bars = 2000;  // in one frame
constexpr Color empty_bar{0xff, 0x4d, 0x4d};
constexpr Color half_bar{0xff, 0xc9, 0x3c};
constexpr Color full_bar{0x4a, 0xde, 0x80};

/// False if it is out of sight. `body` is what the thing covers.
bool draw_bar(const DrawContext& context, const Rect& body, ThingId id, const Expression& bar) {
  const double width = std::clamp(0.9 * body.width, 16 * context.unit, 160 * context.unit);
  const double height = std::clamp(width / 9, 3 * context.unit, 9 * context.unit);
  const Rect whole{body.centre().x - width / 2, body.bottom() + height, width, height};
  if (whole.overlap(context.list.visible()).empty()) return false;
  const double share = std::clamp(context.game.value(bar, id), 0.0, 1.0);
  context.list.box(whole.inset(-height / 5), height,
                   {context.paper(0.7), context.ink(0.3), height / 8});
  const Color color = share < 0.5 ? blend(empty_bar, half_bar, 2 * share)
                                  : blend(half_bar, full_bar, 2 * share - 1);
  if (share > 0) context.list.box({whole.x, whole.y, width * share, height}, height / 2, {color});
  return true;
}

}  // namespace

void draw_bars(const DrawContext& context) {
  const Game& game = context.game;
  const std::vector<Declaration>& all = game.scene().declarations;
  if (all_of(all, [](const Declaration& each) { return each.bar.empty(); })) return;
  int drawn = 0;
  for (const WallId id : game.world().walls()) {
    const Expression& bar = all[game.wall_things()[id.slot].declaration].bar;
    if (bar.empty() || drawn == max_bars) continue;
    const WallDef& wall = game.world().wall(id);
    const Bounds bounds = bounds_of(wall.shape, wall.angle);
    const Vec2 at = wall.at - wall.velocity * ((1 - context.between) * tick_seconds);
    const Rect body = Rect::around(at + (bounds.low + bounds.high) / 2, bounds.high - bounds.low);
    if (draw_bar(context, body, {.wall = id}, bar)) ++drawn;
  }
  const BallColumns balls = game.world().ball_columns();
  const std::vector<std::uint32_t> indices = context.indices_by_slot();
  for (const BallId id : game.world().balls()) {
    const Expression& bar = all[game.ball_things()[id.slot].declaration].bar;
    if (bar.empty() || drawn == max_bars) continue;
    const std::size_t index = indices[id.slot];
    const Rect body = Rect::around(context.ball_at(balls, index), Vec2{2, 2} * balls.radius[index]);
    if (draw_bar(context, body, {.ball = id}, bar)) ++drawn;
  }
}

}  // namespace carom
