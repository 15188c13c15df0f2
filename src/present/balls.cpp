#include "present/balls.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "base/lists.hpp"
#include "base/trig.hpp"
#include "present/camera.hpp"
#include "present/crowd.hpp"

namespace carom {
namespace {

/// More balls than this are drawn as plain discs, in the simulation's own order.
constexpr std::size_t crowd = 10'000;
constexpr std::size_t max_labels = 2000;  // in one frame
constexpr double least_worn_size = 11;    // in the context's `unit`s
constexpr double tag_size = 13;           // likewise

constexpr std::size_t few_balls_to_tag = 8;

constexpr TextStyle worn_style{.size = 1,
                               .weight = Weight::bold,
                               .align = Align::centre,
                               .anchor = Anchor::middle,
                               .line_height = 1,
                               .moving = true};

struct Label {
  std::uint32_t slot = 0;
  std::string words;
  double size = 0;  // at which it fits on its ball
};

/// Whether a ball of the scene could ever have a glow, a label or a picture.
bool may_adorn_balls(const Scene& scene) {
  const auto wears = [](const Declaration& each) {
    return each.kind == ThingKind::ball &&
           (!each.label.empty() || !each.labels.empty() || !each.picture.empty());
  };
  return may_give_balls(scene, Property::glow) || any_of(scene.declarations, wears) ||
         find_by(scene.knobs, &Knob::kind, Knob::Kind::words) != nullptr;
}

class BallPainter {
 public:
  explicit BallPainter(const DrawContext& context)
      : context_(context),
        list_(context.list),
        balls_(context.game.world().ball_columns()),
        things_(context.ball_things),
        visible_(context.list.visible()),
        tagged_(context.game.scene().declarations.size()) {}

  /// The columns' order changes from tick to tick, and overlapping balls would flicker.
  void draw_in_order_of_creation(const std::vector<std::uint32_t>& indices) {
    if (indices.empty()) return;
    std::vector<std::uint32_t> after_index(things_.size());  // by slot; 0 is not to be drawn
    for (const std::uint32_t index : indices) after_index[balls_.slot[index]] = index + 1;
    std::vector<BallId> ids = context_.game.world().balls();
    std::erase_if(ids, [&](BallId id) { return after_index[id.slot] == 0; });
    std::vector<Label> labels;
    for (const BallId id : ids) {
      if (things_[id.slot].label >= 0 && labels.size() < max_labels) {
        labels.push_back(fit_label(id, after_index[id.slot] - 1));
      }
    }
    auto next = labels.begin();
    for (const BallId id : ids) {
      const Label* label = next != labels.end() && next->slot == id.slot ? &*next++ : nullptr;
      draw(after_index[id.slot] - 1, label != nullptr && !is_tag(*label) ? label : nullptr);
    }
    list_.split();
    std::erase_if(labels, [&](const Label& label) { return !is_tag(label); });
    // Where tags would cover each other, the ball that leads keeps its own.
    const auto lead = [&, forward = forward_of(context_.game.scene())](const Label& label) {
      return dot(context_.ball_at(balls_, after_index[label.slot] - 1), forward);
    };
    std::stable_sort(labels.begin(), labels.end(),
                     [&](const Label& a, const Label& b) { return lead(a) > lead(b); });
    for (const Label& label : labels) draw_name_tag(label, after_index[label.slot] - 1);
  }

  /// The indices of the balls that are more than a disc.
  [[nodiscard]] std::vector<std::uint32_t> adorned() const {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < balls_.slot.size(); ++index) {
      const Thing& thing = things_[balls_.slot[index]];
      if (thing.glow > 0 || thing.label >= 0 || thing.picture >= 0) indices.push_back(index);
    }
    return indices;
  }

 private:
  void draw(std::size_t index, const Label* label) {
    const Thing& thing = things_[balls_.slot[index]];
    const Vec2 at = context_.ball_at(balls_, index);
    const double radius = balls_.radius[index];
    if (!visible_.inset(-radius - thing.glow).contains(at)) return;

    const double angle =
        balls_.angle[index] - balls_.spin[index] * (1 - context_.between) * tick_seconds;
    const Color color = color_at(thing, context_.time);
    const Style style{color, thing.outline,
                      std::min(ball_outline_width * context_.unit, radius / 3), thing.glow};
    if (thing.picture >= 0) {
      // The disc shows through a picture's clear parts, but must not fringe its edge.
      list_.disc(at, radius - list_.pixel(), {.fill = color, .glow = thing.glow});
      list_.round_picture(context_.pictures[static_cast<std::size_t>(thing.picture)], at, radius,
                          angle);
      list_.disc(at, radius, {.outline = style.outline, .outline_width = style.outline_width});
    } else {
      list_.disc(at, radius, style);
    }
    if (label != nullptr) {
      TextStyle worn = worn_style;
      worn.size = label->size;
      worn.color = color.alpha < 128 ? context_.ink() : ink_on(color);
      worn.angle = angle;
      list_.text(label->words, at, worn);
    } else if (thing.picture < 0 && radius >= 5 * list_.pixel() &&
               (angle != 0 || balls_.spin[index] != 0)) {
      list_.disc(at + direction(angle) * (0.58 * radius), 0.17 * radius,
                 {.fill = with_opacity(ink_on(color), 0.35 * color.alpha / 255)});
    }
  }

  Label fit_label(BallId id, std::size_t index) {
    Label label{id.slot, context_.game.label({.ball = id}, context_.language)};
    const Vec2 ems = list_.measure(label.words, worn_style);
    label.size = balls_.radius[index] * std::min(1.1, 1.7 / length(ems));
    const bool is_short =
        ems.x <= 1.5 || label.words.find_first_not_of("0123456789") == std::string::npos;
    // A number that is too small to read is let be where many balls have one.
    const bool alone = context_.game.world().ball_count() <= few_balls_to_tag;
    if (alone && label.size < context_.least_text) tagged_[things_[id.slot].declaration] = true;
    if (!is_short && label.size < context_.text_size(least_worn_size)) {
      tagged_[things_[id.slot].declaration] = true;
    }
    return label;
  }

  /// If one label is too long for its ball, all of that declaration ride above theirs.
  [[nodiscard]] bool is_tag(const Label& label) const {
    return tagged_[things_[label.slot].declaration];
  }

  void draw_name_tag(const Label& label, std::size_t index) {
    const Vec2 at = context_.ball_at(balls_, index);
    const double radius = balls_.radius[index];
    if (label.words.empty() || !visible_.inset(-radius).contains(at)) return;
    const double size = context_.text_size(tag_size);
    const TextStyle style{.size = size,
                          .weight = Weight::medium,
                          .color = context_.ink(),
                          .align = Align::centre,
                          .anchor = Anchor::middle,
                          .max_width = std::max(size, visible_.width - size),
                          .max_lines = 1,
                          .moving = true};
    const Vec2 room = list_.measure(label.words, style) + Vec2{0.7 * size, 0};
    const double half = std::min(room.x, visible_.width) / 2;
    const Vec2 centre{std::min(std::max(at.x, visible_.x + half), visible_.right() - half),
                      at.y - radius - 2 * context_.unit - room.y / 2};
    const Rect letters = Rect::around(centre, room).inset(0.2 * size);
    const auto covers = [&](const Rect& other) { return !other.overlap(letters).empty(); };
    if (any_of(tags_, covers)) return;
    tags_.push_back(letters);
    list_.box(Rect::around(centre, room), room.y / 2, {.fill = context_.paper(0.6)});
    list_.text(label.words, centre, style);
  }

  const DrawContext& context_;
  DrawList& list_;
  BallColumns balls_;
  std::span<const Thing> things_;
  Rect visible_;
  std::vector<bool> tagged_;  // by declaration
  std::vector<Rect> tags_;    // drawn so far
};

}  // namespace

bool may_give_balls(const Scene& scene, Property property) {
  const auto sets = [=](const auto& change) { return change.field.property == property; };
  const auto gives = [&](const Declaration& each) {
    return each.kind == ThingKind::ball &&
           (highest(each.numbers[property]) > 0 || any_of(each.placement.steps, sets));
  };
  return any_of(scene.declarations, gives) || scene.any_action(sets) || any_of(scene.knobs, sets);
}

void draw_balls(const DrawContext& context) {
  BallPainter painter(context);
  const std::size_t count = context.game.world().ball_count();
  std::vector<std::uint32_t> one_by_one;
  if (count > crowd) {
    context.list.crowd({context.game.world().ball_columns(), context.ball_things, context.between,
                        context.time, ball_outline_width * context.unit});
    if (may_adorn_balls(context.game.scene())) one_by_one = painter.adorned();
  } else {
    one_by_one.resize(count);
    std::iota(one_by_one.begin(), one_by_one.end(), 0);
  }
  painter.draw_in_order_of_creation(one_by_one);
}

}  // namespace carom
