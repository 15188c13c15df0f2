#include "painter/form.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"

namespace carom {
namespace {

WidgetChange change_at(const Form::Placed& placed, Vec2 point) {
  const Widget& widget = placed.widget;
  if (widget.kind != Widget::Kind::slider && widget.kind != Widget::Kind::choice) {
    return {widget.id, 1 - widget.value};
  }
  return {widget.id, value_at(widget, placed.rect, (point - placed.offset) / placed.zoom)};
}

}  // namespace

Rect Form::Placed::on_screen(const Rect& part) const {
  return {offset.x + part.x * zoom, offset.y + part.y * zoom, part.width * zoom,
          part.height * zoom};
}

void Form::begin_frame(WidgetId focus, WidgetId edited) {
  placed_.clear();
  focus_ = focus;
  edited_ = edited;
}

void Form::set_frame(const Rect& clip, Vec2 offset, double zoom) {
  clip_ = clip;
  offset_ = offset;
  zoom_ = zoom;
}

void Form::draw(DrawList& list, const Widget& widget, const Rect& rect, bool centred) {
  const bool live = widget.takes_input();
  if (live) {
    Placed placed{widget, rect, offset_, zoom_, {}, {}};
    placed.live = placed.on_screen(live_part(widget, rect).inset(-2)).overlap(clip_);
    placed.box = placed.on_screen(box_part(widget, rect)).overlap(clip_);
    placed_.push_back(std::move(placed));
  }
  if (rect.overlap(list.visible()).empty()) return;
  draw_widget(list, widget, rect,
              {live && hover_ == widget.id, live && focus_ == widget.id,
               live && edited_ == widget.id, centred});
}

const Form::Placed* Form::find(WidgetId id) const {
  return first_where(placed_, [&](const Placed& placed) { return placed.widget.id == id; });
}

const Form::Placed* Form::box_at(Vec2 point) const {
  return first_where(placed_, [&](const Placed& placed) { return placed.box.contains(point); });
}

Handled Form::follow_press(const PointerEvent& event) {
  const Placed* placed = find(press_->id);
  // A finger slides a slider only once it has gone along it, for it may be scrolling the panel.
  const Vec2 way = event.at - press_->down.at;
  if (placed != nullptr && placed->widget.kind == Widget::Kind::slider &&
      std::abs(way.x) > std::max(tap_slop, std::abs(way.y))) {
    press_->slides = true;
  }
  const bool acts = placed != nullptr && (press_->slides ? event.kind == PointerEvent::Kind::move
                                                         : event.kind == PointerEvent::Kind::up &&
                                                               placed->live.contains(event.at));
  if (event.releases()) {
    press_.reset();
    if (event.touch) hover_ = 0;
  }
  return {true, acts ? std::optional(change_at(*placed, event.at)) : std::nullopt};
}

Handled Form::pointer(const PointerEvent& event) {
  const bool down = event.kind == PointerEvent::Kind::down;
  if (press_ && press_->down.id == event.id && !down) return follow_press(event);

  const Placed* under = nullptr;
  for (const Placed& placed : placed_) {
    const bool presses =
        placed.widget.kind != Widget::Kind::number && placed.widget.kind != Widget::Kind::field;
    if (presses && event.kind != PointerEvent::Kind::cancel && placed.live.contains(event.at)) {
      under = &placed;
    }
  }
  if (!event.touch || down) hover_ = under != nullptr ? under->widget.id : 0;
  if (under == nullptr || !down) return {under != nullptr};

  press_ =
      Press{under->widget.id, event, under->widget.kind == Widget::Kind::slider && !event.touch};
  return {true, press_->slides ? std::optional(change_at(*under, event.at)) : std::nullopt};
}

}  // namespace carom
