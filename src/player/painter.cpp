#include "player/painter.hpp"

#include <algorithm>
#include <cmath>

#include "player/theme.hpp"

namespace carom {
namespace {

constexpr double panel_width = 288;
constexpr double wide_enough = 700;  // for the panel to lie beside the scene

}  // namespace

void Painter::paint() {
  form_.begin_frame();
  form_.set_frame(whole_);
  scene();
  const Card card = console_.card();
  if (card == Card::poster) poster();
  if (card == Card::end && game_.outcome() != Outcome::none) {
    end_card();
  } else if (card != Card::none && card != Card::poster) {
    this->card(card);
  }
  if (session_.phase() == Phase::countdown) countdown();
  if (!places_.panel.empty()) panel();
  toolbar();
  messages();
  tooltip();
}

void Painter::scene() {
  const View view = console_.view();
  session_.presenter().draw(list_, game_, places_.stage, session_.between());
  if (console_.lab_open) console_.dragger.draw(list_, game_, view);
  if (const auto cursor = console_.steering->cursor()) {
    list_.disc(view.from_world(*cursor), 9,
               {.fill = theme::accent, .outline = theme::backdrop, .outline_width = 2.5});
  }
}

void Painter::toolbar() {
  std::vector<Widget> tools = console_.widgets_of(Zone::toolbar);
  const Rect bar = places_.toolbar;
  if (console_.options.chrome != Chrome::full) {
    if (tools.empty()) return;
    const Rect rect{whole_.right() - tool_size - 8, 8, tool_size, tool_size};
    list_.box(rect, 9, {.fill = theme::shade});
    form_.draw(list_, tools.front(), rect);
  }
  if (bar.empty()) return;
  list_.fill(bar, theme::surface);
  list_.fill({0, bar.bottom() - 1, bar.width, 1}, theme::line);
  const double top = (bar.height - tool_size) / 2;
  double left = 16;
  double right = bar.right() - 6;
  std::reverse(tools.begin(), tools.end());
  for (const Widget& tool : tools) {
    const auto command = static_cast<Command>(tool.id.command);
    const bool named =
        command == Command::menu || command == Command::knobs || command == Command::lab;
    const double width = named && bar.width >= wide_enough ? width_of(tool, list_) : tool_size;
    if (command == Command::menu) {
      form_.draw(list_, tool, {6, top, width, tool_size});
      left = width + 18;
    } else {
      right -= width + (named ? 6 : 2);
      form_.draw(list_, tool, {right, top, width, tool_size});
    }
  }
  if (right - left < 60) return;
  TextStyle style{.size = 16,
                  .weight = Weight::bold,
                  .color = theme::ink,
                  .anchor = Anchor::middle,
                  .max_width = right - left - 8,
                  .max_lines = 1};
  left = list_.text(console_.title(), {left, bar.centre().y}, style).right() + 14;

  std::string aside;
  if (console_.options.best) aside = best_text(false);
  if (session_.timeline().options().autoplay) aside = words::autoplay(language_);
  if (console_.options.replay) aside = words::replay(language_);
  // Each is left out unless all of it fits.
  const auto remark = [&](const std::string& text, Color color) {
    style = {.size = 14, .color = color, .anchor = Anchor::middle};
    const Vec2 size = list_.measure(text, style);
    if (text.empty() || size.x > right - left - 8 || size.y > bar.height) return;
    left = list_.text(text, {left, bar.centre().y + 1}, style).right() + 14;
  };
  remark(aside, theme::accent);
  remark(game_.words(game_.scene().game.about, language_), theme::muted);
}

void Painter::messages() {
  const Rect stage = places_.stage;
  const bool screens = console_.options.chrome != Chrome::none;
  if (screens && console_.card() == Card::none && !session_.running()) {
    std::string text = console_.message();
    std::replace(text.begin(), text.end(), '\n', ' ');
    draw_pill(list_, text, {stage.centre().x, std::max(stage.y, places_.toolbar.height) + 26},
              stage, theme::accent);
  }
  if (!console_.complaint.empty() || !console_.notice.empty()) {
    draw_notice(list_, console_.complaint.empty() ? console_.notice : console_.complaint, stage,
                theme::alarm);
  } else if (console_.knob_editor.typing()) {
    draw_notice(list_, words::names_hint(language_), stage, theme::accent);
  } else if (screens && console_.limits_seen > 0 &&
             (console_.limits_left > 0 || !session_.running())) {
    std::string text;
    for (const std::string& limit : game_.limits_met(language_)) {
      text.append(text.empty() ? "" : "\n").append(limit);
    }
    draw_notice(list_, text, stage, theme::accent);
  }
}

void Painter::tooltip() {
  std::optional<WidgetId> id = form_.hover();
  if (!id && form_.by_keys() && form_.focus() &&
      form_.focus()->zone == static_cast<int>(Zone::toolbar))
    id = form_.focus();
  for (const Form::Placed& placed : form_.placed()) {
    const Widget& widget = placed.widget;
    if (widget.id != id || widget.kind != Widget::Kind::tool || placed.live.empty()) continue;
    // In the lab, what lies below is the next control.
    const double offset = widget.id.zone == static_cast<int>(Zone::lab) ? -40 : 44;
    draw_pill(list_, widget.text.empty() ? widget.label : widget.label + "   " + widget.text,
              placed.rect.centre() + Vec2{0, offset}, whole_, theme::ink);
  }
}

Layout Console::layout() const {
  const Vec2 size = options.size;
  Layout places{.stage = {0, 0, size.x, size.y}};
  if (options.chrome != Chrome::full) return places;
  if (!full_screen || toolbar_wanted || panel_open() || !session->running()) {
    places.toolbar = {0, 0, size.x, toolbar_height};
  }
  if (!full_screen || panel_open()) {
    places.stage = {0, toolbar_height, size.x, std::max(1.0, size.y - toolbar_height)};
  }
  if (!panel_open()) return places;
  Rect& stage = places.stage;
  if (size.x >= wide_enough || (size.x > size.y && size.x > 1.8 * panel_width)) {
    stage.width -= panel_width;
    places.panel = {stage.right(), stage.y, panel_width, stage.height};
  } else {
    const double height = std::floor(stage.height * 0.42);
    stage.height -= height;
    places.panel = {0, stage.bottom(), size.x, height};
  }
  return places;
}

View Console::view() const { return session->presenter().view(game(), layout().stage); }

void Console::draw(DrawList& list) {
  stale = false;
  Painter(*this, list).paint();
}

}  // namespace carom
