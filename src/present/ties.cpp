#include "present/ties.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/trig.hpp"

namespace carom {
namespace {

/// Past so many ties, coils and sags are drawn with fewer points.
constexpr std::size_t many_ties = 500;

struct ShownEnd {
  Vec2 at;
  double radius = 0;  // of the ball that covers it
};

class TiePainter {
 public:
  TiePainter(const DrawContext& context, const Walls& walls, bool plainly)
      : context_(context), world_(context.game.world()), walls_(walls), plainly_(plainly) {}

  void draw(TieId id) {
    const Tie tie = world_.tie(id);
    const TieDef& definition = tie.definition;
    const Thing& thing = context_.game.tie_things()[id.slot];
    const double thickness = context_.game.field({.tie = id}, {Property::thickness});
    if (thickness == 0) return;
    const Color color = color_at(thing, context_.time);
    const ShownEnd from = shown(definition.from, tie.from);
    const ShownEnd to = shown(definition.to, tie.to);
    const double rest = definition.length.value_or(0);
    points_.clear();
    if (definition.kind == TieDef::Kind::spring) {
      coil(from, to, rest, thickness);
    } else if (definition.kind == TieDef::Kind::string) {
      // From the true distance: between ticks, the ends of one that is taut cut a corner.
      sag(from.at, to.at, rest - length(tie.to - tie.from));
    }
    const Style style{.fill = color, .glow = thing.glow};
    if (points_.empty()) {
      context_.list.capsule(from.at, to.at, thickness, style);
    } else {
      context_.list.polyline(points_, thickness, color);
    }
    if (!definition.from.ball) context_.list.disc(from.at, 1.5 + thickness, {.fill = color});
    if (!definition.to.ball) context_.list.disc(to.at, 1.5 + thickness, {.fill = color});
  }

 private:
  [[nodiscard]] ShownEnd shown(const TieEnd& end, Vec2 now) const {
    if (end.ball) {
      const std::size_t row = rows_[end.ball.slot];
      return {context_.ball_at(balls_, row), balls_.radius[row]};
    }
    const auto pose = end.wall ? walls_.pose(world_, end.wall, context_.between) : std::nullopt;
    return {pose ? pose->at + rotate(end.at, direction(pose->angle)) : now};
  }

  /// A helix seen a little from one end, whose turns stay as many as it stretches.
  void coil(const ShownEnd& from, const ShownEnd& to, double rest, double thickness) {
    const double distance = length(to.at - from.at);
    const double span = distance - from.radius - to.radius;
    if (span <= 0) return;
    const Vec2 along = (to.at - from.at) / distance;
    const Vec2 across = perpendicular(along);
    const double at_rest = std::max(rest - from.radius - to.radius, 0.0);
    const double radius =
        std::min(4 + 2.5 * thickness, 2 + thickness + std::max(at_rest, span) / 8);
    const double lead = std::min(radius, span / 8);
    const int turns = static_cast<int>(std::clamp(at_rest / (4 + 4 * thickness), 4.0, 24.0));
    const int steps = plainly_ ? 4 : 16;  // in a turn
    const int count = turns * steps + steps / 2;
    const Vec2 start = from.at + along * (from.radius + lead);
    const double lean = std::min(0.35 * radius, span / 8);
    const double body = span - 2 * lead - 2 * lean;
    points_.push_back(from.at);
    for (int i = 0; i <= count; ++i) {
      const Vec2 turn = direction(360.0 * i / steps);
      points_.push_back(start + along * (body * i / count + lean * (1 - turn.x)) +
                        across * (radius * turn.y));
    }
    points_.push_back(to.at);
  }

  /// A curve about `slack` px longer than its chord: across gravity it dips, and along it, it
  /// snakes.
  void sag(Vec2 from, Vec2 to, double slack) {
    if (slack < 0.05) return;
    const double chord = length(to - from);
    const Vec2 down = direction(world_.gravity_heading()) * (world_.gravity() < 0 ? -1 : 1);
    const Vec2 along = chord > 0 ? (to - from) / chord : perpendicular(down);
    const double depth = std::sqrt(3 * chord * slack / 8 + slack * slack / 4);
    const double steepness = std::pow(dot(along, down), 4);
    const Vec2 dip = down * (4 * depth * (1 - steepness));
    const Vec2 snake = perpendicular(along) * (depth / 2 * steepness);
    const int count = plainly_ ? 4 : 24;
    for (int i = 0; i <= count; ++i) {
      const double share = static_cast<double>(i) / count;
      points_.push_back(from + (to - from) * share + dip * (share * (1 - share)) +
                        snake * direction(360 * share).y);
    }
  }

  const DrawContext& context_;
  const World& world_;
  const Walls& walls_;
  bool plainly_;
  BallColumns balls_ = world_.ball_columns();
  std::vector<std::uint32_t> rows_ = context_.indices_by_slot();
  std::vector<Vec2> points_;
};

}  // namespace

void draw_ties(const DrawContext& context, const Walls& walls) {
  const std::vector<TieId> ties = context.game.world().ties();
  if (ties.empty()) return;
  TiePainter painter(context, walls, ties.size() > many_ties);
  for (const TieId id : ties) painter.draw(id);
}

}  // namespace carom
