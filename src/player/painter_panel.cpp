#include <fmt/core.h>

#include <algorithm>

#include "player/painter.hpp"
#include "player/theme.hpp"

namespace carom {
namespace {

constexpr double margin = 18;
constexpr double row_gap = 12;

}  // namespace

void Painter::panel() {
  const Rect panel = places_.panel;
  list_.fill(panel, theme::surface);
  list_.fill(
      panel.x > 0 ? Rect{panel.x, panel.y, 1, panel.height} : Rect{0, panel.y, panel.width, 1},
      theme::line);
  const auto scope = list_.scope();
  list_.clip(panel);
  form_.set_frame(panel);
  Rect row{panel.x + margin, panel.y + margin - console_.scroll, panel.width - 2 * margin, 0};
  if (console_.knobs_open) section(Zone::knobs, row);
  if (console_.lab_open) section(Zone::lab, row);
  form_.set_frame(whole_);

  const double content = row.y + console_.scroll - panel.y;
  console_.scroll_range = std::max(0.0, content - panel.height);
  if (console_.scroll_range > 0) {
    const double share = panel.height / content;
    list_.box(
        Rect{panel.right() - 9, panel.y + console_.scroll * share, 10, panel.height * share}.inset(
            3),
        2, {.fill = theme::hovered});
  }
  keep_focus_in(panel);
}

void Painter::keep_focus_in(const Rect& panel) {
  const double before = console_.scroll;
  double shift = 0;
  for (const Form::Placed& placed : form_.placed()) {
    const auto zone = static_cast<Zone>(placed.widget.id.zone);
    if (!console_.reveal_focus || placed.widget.id != form_.focus() || zone == Zone::card) continue;
    shift = std::min(0.0, placed.rect.y - panel.y - 56) +
            std::max(0.0, placed.rect.bottom() + margin - panel.bottom());
  }
  console_.reveal_focus = false;
  console_.scroll_panel(shift);
  if (console_.scroll != before) console_.stale = true;
}

void Painter::section(Zone zone, Rect& row) {
  const bool lab = zone == Zone::lab;
  list_.text((lab ? words::lab : words::knobs)(language_), row.corner(),
             {.size = 16, .weight = Weight::bold, .color = theme::ink});
  if (lab) {
    list_.text(fmt::format("{:.3f} {}", game_.time(), words::seconds(language_)),
               {row.right(), row.y + 2},
               {.size = 14, .color = theme::muted, .align = Align::right});
  }
  row.y += 34;
  const std::vector<Widget> widgets = console_.widgets_of(zone);
  constexpr std::size_t transport = 4;  // the lab's first widgets, side by side
  for (std::size_t i = 0; i < widgets.size(); ++i) {
    Rect rect{row.x, row.y, row.width, height_of(widgets[i], row.width)};
    if (lab && i < transport) {
      rect = Rect::around(
          {row.x + row.width / transport * (static_cast<double>(i) + 0.5), rect.centre().y},
          {tool_size + 12, tool_size});
      if (i == 0)
        list_.box({row.x, row.y - 3, row.width, tool_size + 6}, 11, {.fill = theme::backdrop});
    }
    form_.draw(list_, widgets[i], rect);
    if (lab && i + 1 < transport) continue;
    row.y = rect.bottom() + (widgets[i].kind == Widget::Kind::toggle ? 4 : row_gap);
  }
  if (lab) {
    const std::string seed =
        fmt::format("{} {}", words::seed(language_), session_.timeline().options().seed);
    row.y +=
        8 +
        list_
            .text(words::lab_hint(language_) + "\n" + seed, {row.x, row.y + 8},
                  {.size = 13, .color = theme::muted, .max_width = row.width, .line_height = 1.45})
            .height;
  }
  row.y += margin - (lab ? 0 : 6);
}

}  // namespace carom
