#include "present/balls.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "base/trig.hpp"

namespace carom {
namespace {

/// More balls than this are drawn as plain discs, in the simulation's own order.
constexpr std::size_t crowd = 10'000;
constexpr std::size_t max_labels = 2000;  // in one frame
constexpr double outline_width = 1.5;     // in the stage's units
constexpr double tag_size = 13;           // likewise

/// A label that is too long for its ball, and rides above it.
struct Tag {
  std::string words;
  Vec2 at;
};

class BallPainter {
 public:
  explicit BallPainter(const Stage& stage)
      : stage_(stage),
        list_(stage.list),
        balls_(stage.game.world().ball_columns()),
        things_(stage.game.ball_things()),
        visible_(stage.list.visible()) {}

  /// The columns' order changes from tick to tick, and overlapping balls would flicker.
  void draw_in_order_of_creation(const std::vector<std::uint32_t>& indices) {
    if (indices.empty()) return;
    std::vector<std::uint32_t> after_index(things_.size());  // by slot; 0 is not to be drawn
    for (const std::uint32_t index : indices) after_index[balls_.slot[index]] = index + 1;
    for (const BallId id : stage_.game.world().balls()) {
      if (after_index[id.slot] != 0) draw(id, after_index[id.slot] - 1);
    }
    list_.split();
    for (const Tag& tag : tags_) draw(tag);
  }

  /// Returns the indices of the balls that are more than a disc.
  std::vector<std::uint32_t> draw_crowd() {
    std::vector<std::uint32_t> adorned;
    const std::span<Disc> discs = list_.discs(balls_.slot.size(), outline_width * stage_.unit);
    const BallColumns balls = balls_;
    const Thing* things = things_.data();
    const double between = stage_.between;
    for (std::uint32_t index = 0; index < discs.size(); ++index) {
      const Thing& thing = things[balls.slot[index]];
      const double x = balls.previous_x[index];
      const double y = balls.previous_y[index];
      Disc disc{static_cast<float>(x + (balls.x[index] - x) * between),
                static_cast<float>(y + (balls.y[index] - y) * between),
                static_cast<float>(balls.radius[index]), thing.color, thing.outline};
      if (thing.glow > 0 || (thing.label & thing.picture) >= 0) [[unlikely]] {
        adorned.push_back(index);
        disc.radius = 0;
      } else if (thing.drift != 0) [[unlikely]] {
        disc.fill = color_at(thing, stage_.time);
      }
      discs[index] = disc;
    }
    return adorned;
  }

 private:
  void draw(BallId id, std::size_t index) {
    const Thing& thing = things_[id.slot];
    const Vec2 at = stage_.ball_at(balls_, index);
    const double radius = balls_.radius[index];
    const double tag_reach = thing.label < 0 ? 0 : 8 * tag_size * stage_.unit;
    if (!visible_.inset(-radius - thing.glow - tag_reach).contains(at)) return;

    const double angle =
        balls_.angle[index] - balls_.spin[index] * (1 - stage_.between) * tick_seconds;
    const Color color = color_at(thing, stage_.time);
    const Style style{color, thing.outline, std::min(outline_width * stage_.unit, radius / 3),
                      thing.glow};
    if (thing.picture >= 0) {
      // The disc shows through a picture's clear parts, but must not fringe its edge.
      list_.disc(at, radius - list_.pixel(), {.fill = color, .glow = thing.glow});
      list_.picture(stage_.pictures[static_cast<std::size_t>(thing.picture)],
                    Rect::around(at, {2 * radius, 2 * radius}), radius, angle);
      list_.disc(at, radius, {.outline = style.outline, .outline_width = style.outline_width});
    } else {
      list_.disc(at, radius, style);
    }
    const bool wears_label = thing.label >= 0 && draw_label(id, at, radius, angle, color);
    if (!wears_label && thing.picture < 0 && radius >= 5 * list_.pixel() &&
        (angle != 0 || balls_.spin[index] != 0)) {
      list_.disc(at + direction(angle) * (0.58 * radius), 0.17 * radius,
                 {.fill = with_opacity(ink_on(color), 0.35 * color.alpha / 255)});
    }
  }

  /// Whether it went on the ball itself.
  bool draw_label(BallId id, Vec2 at, double radius, double angle, Color color) {
    if (++labels_ > max_labels) return false;
    std::string words = stage_.game.label({.ball = id}, stage_.language);
    TextStyle style{.size = 1,
                    .weight = Weight::bold,
                    .color = color.alpha < 128 ? stage_.ink() : ink_on(color),
                    .align = Align::centre,
                    .anchor = Anchor::middle,
                    .line_height = 1,
                    .moving = true,
                    .angle = angle};
    const Vec2 ems = list_.measure(words, style);
    style.size = std::min(1.1 * radius, 1.7 * radius / length(ems));
    const bool is_short =
        ems.x <= 1.45 || words.find_first_not_of("0123456789") == std::string::npos;
    if (is_short || style.size >= 0.75 * tag_size * stage_.unit) {
      list_.text(words, at, style);
      return true;
    }
    tags_.push_back({std::move(words), {at.x, at.y - radius - 3 * stage_.unit}});
    return false;
  }

  void draw(const Tag& tag) {
    const double size = tag_size * stage_.unit;
    const TextStyle style{.size = size,
                          .weight = Weight::medium,
                          .color = stage_.ink(),
                          .align = Align::centre,
                          .anchor = Anchor::middle,
                          .max_width = 12 * size,
                          .max_lines = 1,
                          .moving = true};
    const Vec2 room = list_.measure(tag.words, style) + Vec2{0.7 * size, 0};
    const double half = std::min(room.x, visible_.width) / 2;
    const bool in_view = tag.at.x >= visible_.x && tag.at.x <= visible_.right();
    const Vec2 centre{in_view
                          ? std::min(std::max(tag.at.x, visible_.x + half), visible_.right() - half)
                          : tag.at.x,
                      tag.at.y - room.y / 2};
    list_.box(Rect::around(centre, room), room.y / 2, {.fill = stage_.paper(0.6)});
    list_.text(tag.words, centre, style);
  }

  const Stage& stage_;
  DrawList& list_;
  BallColumns balls_;
  std::span<const Thing> things_;
  Rect visible_;
  std::size_t labels_ = 0;
  std::vector<Tag> tags_;
};

}  // namespace

void draw_balls(const Stage& stage) {
  BallPainter painter(stage);
  const std::size_t count = stage.game.world().ball_count();
  std::vector<std::uint32_t> one_by_one;
  if (count > crowd) {
    one_by_one = painter.draw_crowd();
  } else {
    one_by_one.resize(count);
    std::iota(one_by_one.begin(), one_by_one.end(), 0);
  }
  painter.draw_in_order_of_creation(one_by_one);
}

}  // namespace carom
