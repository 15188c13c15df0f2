#include "painter/painted_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/lists.hpp"
#include "lang/lang.hpp"
#include "player/commands.hpp"

namespace carom {
namespace {

constexpr Vec2 box_padding{8, 4};

PlayerOptions under_toolbar(PlayerOptions options) {
  if (options.chrome == Chrome::full)
    options.size.y = std::max(1.0, options.size.y - toolbar_height);
  return options;
}

const Widget* widget_in(const Screen& screen, auto member, auto value) {
  const std::vector<const Widget*> all = screen.controls();
  const auto* found = find_by(all, member, value);
  return found != nullptr ? *found : nullptr;
}

Rect inside_box(const Form::Placed& placed) {
  const Rect box = placed.on_screen(box_part(placed.widget, placed.rect));
  return {box.x + box_padding.x, box.y + box_padding.y, box.width - 2 * box_padding.x,
          box.height - 2 * box_padding.y};
}

}  // namespace

PaintedPlayer::PaintedPlayer(std::shared_ptr<const Scene> scene, const PlayerOptions& options)
    : player_(std::move(scene), under_toolbar(options)), size_(options.size) {}

Layout PaintedPlayer::arrange() {
  const Screen& screen = player_.screen();
  const bool still = screen.card != Card::none || !screen.badge.empty();
  const Layout layout(screen, size_, full_screen_, toolbar_wanted_ || still);
  if (typing_ && widget_in(screen, &Widget::id, typing_->id) == nullptr) typing_.reset();
  player_.resize(layout.scene.size());
  return layout;
}

void PaintedPlayer::resize(Vec2 size, bool full_screen) {
  const bool visible = size.x >= 1 && size.y >= 1;
  if (!visible || (size == size_ && full_screen == full_screen_)) return;
  size_ = size;
  if (std::exchange(full_screen_, full_screen) != full_screen) toolbar_wanted_ = false;
  stale_ = true;
  arrange();
}

Vec2 PaintedPlayer::from_world(Vec2 point) {
  const Vec2 corner = arrange().scene.corner();
  return corner + player_.from_world(point);
}

void PaintedPlayer::draw(DrawList& list) {
  stale_ = false;
  const Layout layout = arrange();
  {
    const auto scope = list.scope();
    list.clip(layout.scene);
    list.translate(layout.scene.corner());
    player_.draw(list);
  }
  const Screen& screen = player_.screen();
  if (std::exchange(last_card_, screen.card) != screen.card) card_body_ = {};
  form_.begin_frame(screen.focus, typing_ ? typing_->id : 0);
  card_ = paint_card(list, form_, screen, layout.scene, card_body_);
  const std::size_t on_card = form_.placed().size();
  paint_panel(list, form_, screen, layout.panel, panel_);
  const std::size_t scrolled = form_.placed().size();
  paint_held_buttons(list, form_, screen, layout.held_buttons);
  paint_toolbar(list, form_, screen, layout);
  if (const Form::Placed* edited = typing_ ? form_.find(typing_->id) : nullptr) {
    const auto scope = list.scope();
    list.clip(edited->box);
    typing_->editor.draw(list, inside_box(*edited));
  }
  paint_messages(list, form_, screen, layout, size_);
  reveal_ball();

  const Form::Placed* focused = form_.find(screen.focus);
  if (std::exchange(revealed_, screen.focus) == screen.focus || focused == nullptr) return;
  const auto place = static_cast<std::size_t>(focused - form_.placed().data());
  if (place >= scrolled || focused->widget.kind == Widget::Kind::primary) return;
  Scroller& scroller = place < on_card ? card_body_ : panel_;
  const double before = scroller.offset;
  scroller.reveal(focused->on_screen(focused->rect));
  stale_ = stale_ || scroller.offset != before;
}

void PaintedPlayer::reveal_ball() {
  const Form::Placed* plot = form_.find(id_of(UiCommand::ball_plot, Zone::panel));
  if (std::exchange(shows_ball_, plot != nullptr) || plot == nullptr) return;
  panel_.reveal(plot->on_screen(plot->rect));
  stale_ = true;
}

std::optional<Rect> PaintedPlayer::text_field() const {
  if (!typing_) return std::nullopt;
  const Form::Placed* placed = form_.find(typing_->id);
  return placed != nullptr ? placed->box : Rect{};
}

void PaintedPlayer::begin_typing(const Widget& widget) {
  const bool is_number = widget.kind != Widget::Kind::field;
  const std::string text = box_text(widget);
  typing_ = Typing{widget.id, is_number, TextEditor(text, is_number), text};
  if (is_number) typing_->editor.edit({EditEvent::Kind::select_all});
  stale_ = true;
}

void PaintedPlayer::send_typing(bool finished) {
  if (!typing_) return;
  stale_ = true;
  const std::string text = typing_->editor.text();
  const bool changed =
      (finished || !typing_->is_number) && std::exchange(typing_->sent, text) != text;
  if (changed && !typing_->is_number) player_.change({typing_->id, 0, text});
  if (const auto number = changed && typing_->is_number ? parse_typed_number(text) : std::nullopt) {
    player_.change({typing_->id, *number});
  }
  if (finished) typing_.reset();
}

void PaintedPlayer::type(std::string_view text, bool composing) {
  if (!typing_) return;
  if (composing) typing_->editor.compose(text);
  if (!composing) typing_->editor.insert(text);
  send_typing(false);
}

std::string PaintedPlayer::edit(EditEvent event) {
  if (!typing_) return {};
  std::string copied = event.kind >= EditEvent::Kind::copy ? typing_->editor.selection() : "";
  typing_->editor.edit(event);
  send_typing(false);
  return copied;
}

bool PaintedPlayer::drop(std::string_view text) {
  const Widget* field = widget_in(player_.screen(), &Widget::kind, Widget::Kind::field);
  if (field == nullptr) return false;
  // Through the editor, so that it can be undone.
  if (!typing_ || typing_->id != field->id) begin_typing(*field);
  typing_->editor.edit({EditEvent::Kind::select_all});
  type(text, false);
  return true;
}

bool PaintedPlayer::key(const KeyEvent& event) {
  arrange();
  const bool enter = event.key == Keycap::enter;
  if (typing_ && event.down) {
    if (typing_->editor.composing()) return true;
    if (enter && !typing_->is_number) type("\n", false);
    if (event.key == Keycap::escape && typing_->is_number) typing_.reset();
    if (event.key == Keycap::escape || event.key == Keycap::tab || (enter && typing_->is_number)) {
      send_typing(true);
      stale_ = true;
    }
    // A letter comes again as text, and an arrow as an `EditEvent`.
    if (event.key != Keycap::tab) return true;
  }
  const Screen& screen = player_.screen();
  const Widget* focused = widget_in(screen, &Widget::id, screen.focus);
  if (event.down && enter && focused != nullptr && !box_part(*focused, {0, 0, 200, 200}).empty()) {
    begin_typing(*focused);
    return true;
  }
  const bool used = player_.key(event);
  arrange();
  return used;
}

bool PaintedPlayer::point_at_text(const PointerEvent& event) {
  // A finger may be scrolling until it lifts.
  const bool presses = event.touch ? event.kind == PointerEvent::Kind::up && finger_ &&
                                         length(event.at - pressed_at_) <= tap_slop
                                   : event.kind == PointerEvent::Kind::down;
  const Form::Placed* placed = presses ? form_.box_at(event.at) : nullptr;
  if (presses && (placed == nullptr || !typing_ || typing_->id != placed->widget.id)) {
    send_typing(true);
    if (placed == nullptr) return false;
    player_.set_focus(placed->widget.id, false);
    begin_typing(placed->widget);
    if (typing_->is_number) return true;
  }
  if (!presses && !(typing_ && typing_->dragging)) return false;
  if (const Form::Placed* edited = form_.find(typing_->id)) {
    typing_->editor.press(event.at - inside_box(*edited).corner(), !presses);
  }
  typing_->dragging = !event.releases();
  return stale_ = true;
}

bool PaintedPlayer::hold_button(const PointerEvent& event) {
  const bool down = event.kind == PointerEvent::Kind::down;
  for (const Widget& button : player_.screen().held_buttons) {
    const Form::Placed* placed = form_.find(button.id);
    if (down && placed != nullptr && placed->live.contains(event.at)) held_[event.id] = button.id;
  }
  const auto held = held_.find(event.id);
  if (held == held_.end()) return false;
  if (down || event.releases()) player_.change({held->second, down ? 1. : 0.});
  if (event.releases()) held_.erase(held);
  return true;
}

Scroller* PaintedPlayer::scroller_at(Vec2 point) {
  if (panel_.place.contains(point)) return &panel_;
  return card_body_.place.contains(point) ? &card_body_ : nullptr;
}

bool PaintedPlayer::scroll_by_finger(const PointerEvent& event) {
  if (event.kind == PointerEvent::Kind::down && event.touch && scroller_at(event.at) != nullptr) {
    finger_ = event;
    pressed_at_ = event.at;
  }
  if (!finger_ || finger_->id != event.id || event.kind != PointerEvent::Kind::move) return false;
  const Vec2 way = event.at - pressed_at_;
  const bool begun = finger_->kind == PointerEvent::Kind::move;
  if (form_.sliding() || (!begun && std::abs(way.y) <= std::max(tap_slop, std::abs(way.x)))) {
    return false;
  }
  form_.cancel_press();
  if (Scroller* scroller = scroller_at(pressed_at_))
    scroller->scroll_by(finger_->at.y - event.at.y);
  finger_ = event;
  return stale_ = true;
}

bool PaintedPlayer::pointer(const PointerEvent& event) {
  const Layout layout = arrange();
  const bool down = event.kind == PointerEvent::Kind::down;
  PointerEvent in_area = event;
  in_area.at -= layout.scene.corner();
  if (in_scene_.contains(event.id) && !down) {
    if (event.releases()) in_scene_.erase(event.id);
    return player_.pointer(in_area);
  }
  const bool taken = hold_button(event) || scroll_by_finger(event) || point_at_text(event);
  if (event.releases()) finger_.reset();
  if (taken) return true;

  const WidgetId hover = form_.hover();
  const bool was_wanted = toolbar_wanted_;
  if (event.kind != PointerEvent::Kind::cancel && (down || !event.touch)) {
    toolbar_wanted_ = event.at.y < (layout.toolbar.empty() && !event.touch ? 8 : toolbar_height);
  }
  const Handled handled = form_.pointer(event);
  stale_ = stale_ || hover != form_.hover() || (full_screen_ && was_wanted != toolbar_wanted_);
  if (down && handled.used) player_.set_focus(form_.sliding() ? form_.pressed() : 0, false);
  if (handled.change) player_.change(*handled.change);
  arrange();
  if (handled.used || layout.panel.contains(event.at) || layout.toolbar.contains(event.at) ||
      (last_card_ == player_.screen().card && card_.contains(event.at))) {
    return true;
  }
  if (down) {
    send_typing(true);
    in_scene_.insert(event.id);
  }
  return player_.pointer(in_area);
}

bool PaintedPlayer::wheel(Vec2 at, double pixels) {
  Scroller* scroller = scroller_at(at);
  if (scroller == nullptr || scroller->range <= 0) return false;
  scroller->scroll_by(pixels);
  return stale_ = true;
}

void PaintedPlayer::lose_focus() {
  form_.cancel_press();
  finger_.reset();
  in_scene_.clear();
  held_.clear();
  player_.lose_focus();
}

}  // namespace carom
