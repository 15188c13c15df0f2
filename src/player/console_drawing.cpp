#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "player/console.hpp"
#include "player/theme.hpp"

namespace carom {
namespace {

constexpr double panel_width = 288;
constexpr double wide_enough = 700;  // for the panel to lie beside the scene
constexpr double margin = 18;
constexpr double gap = 12;
constexpr double card_width = 360;
constexpr double card_padding = 28;
constexpr double tool_size = 36;

bool is_button(const Widget& widget) { return widget.kind <= Widget::Kind::button; }

Command command_of(const Widget& widget) { return static_cast<Command>(widget.id.command); }

/// One frame of a console.
class Painter {
 public:
  Painter(Console& console, DrawList& list) : console_(console), list_(list) {}

  void paint() {
    form_.begin_frame();
    form_.set_frame(whole_);
    scene();
    const Card card = console_.card();
    if (card == Card::poster) poster();
    if (card != Card::none && card != Card::poster) this->card(card);
    if (session_.phase() == Phase::countdown) countdown();
    if (!places_.panel.empty()) panel();
    toolbar();
    messages();
    tooltip();
  }

 private:
  void scene() {
    const View view = console_.view();
    session_.presenter().draw(list_, game_, places_.stage, session_.between());
    if (console_.lab_open) console_.dragger.draw(list_, game_, view);
    if (const auto cursor = console_.steering->cursor()) {
      list_.disc(view.from_world(*cursor), 9,
                 {.fill = theme::accent, .outline = theme::backdrop, .outline_width = 2.5});
    }
  }

  void poster() {
    const Widget button = console_.widgets_of(Zone::card).front();
    form_.draw(list_, button,
               Rect::around(places_.stage.centre(), {width_of(button, list_) + 16, 48}));
  }

  void countdown() {
    // It swells as it comes, and sits above the middle, where a ball is usually served.
    const double age = std::ceil(session_.countdown()) - session_.countdown();
    const double arrival = still_ ? 0 : std::pow(1 - std::min(1.0, age * 4), 2);
    const Rect frame = console_.view().frame;
    const double radius = std::clamp(std::min(frame.width, frame.height) * 0.1, 20.0, 64.0);
    const Vec2 centre{frame.centre().x, frame.y + frame.height * 0.33};
    list_.disc(centre, radius * (1 + 0.18 * arrival),
               {.fill = theme::surface, .outline = theme::line});
    list_.arc(centre, radius * 0.86, radius * 0.07, -90, still_ ? 360 : 360 * (1 - age),
              {.fill = theme::accent});
    list_.text(console_.message(), centre,
               {.size = std::round(radius),
                .weight = Weight::bold,
                .color = theme::ink,
                .align = Align::centre,
                .anchor = Anchor::middle});
  }

  /// A paragraph of a card.
  struct Line {
    std::string text;
    double size;
    Color color;
    Weight weight = Weight::regular;
    double before = 8;

    [[nodiscard]] TextStyle style(double width) const {
      return {.size = size,
              .weight = weight,
              .color = color,
              .align = Align::centre,
              .max_width = width,
              .line_height = 1.4};
    }
  };

  [[nodiscard]] std::vector<Line> lines_of(Card card) const {
    std::string head = console_.message();
    std::string rest;
    const std::size_t split = head.find('\n');
    if (split != std::string::npos) {
      rest = head.substr(split + 1);
      head.resize(split);
    }
    std::vector<Line> lines;
    const std::string title = console_.title();
    const bool headline =
        list_.measure(head, {.size = 30}).x < 1.8 * (card_width - 2 * card_padding);
    if (card == Card::start && !title.empty() && (split == std::string::npos || !headline)) {
      lines.push_back({title, 30, theme::ink, Weight::bold});
      lines.push_back({console_.message(), 16, theme::muted});
    } else {
      if (card == Card::start && !title.empty())
        lines.push_back({title, 14, theme::accent, Weight::bold});
      lines.push_back({head, headline ? 30. : 20., theme::ink, Weight::bold, 2});
      if (!rest.empty()) lines.push_back({rest, 16, card == Card::end ? theme::ink : theme::muted});
    }
    if (card != Card::pause && console_.options.best) {
      const bool fresh = card == Card::end && console_.new_best;
      lines.push_back({best_text(fresh), 14, fresh ? theme::accent : theme::muted,
                       fresh ? Weight::bold : Weight::regular});
    }
    lines.front().before = 0;
    return lines;
  }

  [[nodiscard]] std::string best_text(bool fresh) const {
    return (fresh ? words::new_best : words::best)(language_) + " " +
           short_number(*console_.options.best);
  }

  void card(Card card) {
    const Rect stage = places_.stage;
    const double width = card_width - 2 * card_padding;
    const std::vector<Line> lines = lines_of(card);
    const std::vector<Widget> widgets = console_.widgets_of(Zone::card);
    const auto space_before = [&](std::size_t i) {
      return i == 0 ? 22 : (is_button(widgets[i - 1]) ? 10 : 18);
    };
    double height = 2 * card_padding;
    for (const Line& line : lines)
      height += line.before + list_.measure(line.text, line.style(width)).y;
    for (std::size_t i = 0; i < widgets.size(); ++i) {
      height += space_before(i) + height_of(widgets[i], width);
    }

    const double arrival =
        card == Card::end && !still_ ? std::min(1.0, session_.ended_for() / 0.3) : 1;
    const double zoom = std::clamp(
        std::min((stage.width - 16) / card_width, (stage.height - 16) / height), 0.2, 1.0);
    const Vec2 corner{std::round(stage.centre().x - card_width * zoom / 2),
                      std::round(stage.centre().y - height * zoom / 2)};
    const auto scope = list_.scope();
    list_.clip(stage);
    list_.fade(arrival);
    list_.fill(console_.view().frame, theme::veil);
    list_.translate(corner);
    list_.scale(zoom);
    form_.set_frame(stage, corner, zoom);
    list_.shadow({0, 10, card_width, height}, 20, 36, theme::shade);
    list_.box({0, 0, card_width, height}, 20, {.fill = theme::surface, .outline = theme::line});

    double y = card_padding;
    for (const Line& line : lines) {
      y += line.before;
      y += list_.text(line.text, {card_width / 2, y}, line.style(width)).height;
    }
    for (std::size_t i = 0; i < widgets.size(); ++i) {
      const Rect rect{card_padding, y + space_before(i), width, height_of(widgets[i], width)};
      form_.draw(list_, widgets[i], rect);
      y = rect.bottom();
    }
    form_.set_frame(whole_);
  }

  void panel() {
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
      list_.box(Rect{panel.right() - 9, panel.y + console_.scroll * share, 10, panel.height * share}
                    .inset(3),
                2, {.fill = theme::hovered});
    }
    keep_focus_in(panel);
  }

  void keep_focus_in(const Rect& panel) {
    const double before = console_.scroll;
    double shift = 0;
    for (const Form::Placed& placed : form_.placed()) {
      const auto zone = static_cast<Zone>(placed.widget.id.zone);
      if (!console_.reveal_focus || placed.widget.id != form_.focus() || zone == Zone::card)
        continue;
      shift = std::min(0.0, placed.rect.y - panel.y - 56) +
              std::max(0.0, placed.rect.bottom() + margin - panel.bottom());
    }
    console_.reveal_focus = false;
    console_.scroll_panel(shift);
    if (console_.scroll != before) console_.stale = true;
  }

  /// Draws from the top of `row`, which it moves down.
  void section(Zone zone, Rect& row) {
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
      row.y = rect.bottom() + (widgets[i].kind == Widget::Kind::toggle ? 4 : gap);
    }
    if (lab) {
      const std::string seed =
          fmt::format("{} {}", words::seed(language_), session_.timeline().options().seed);
      row.y +=
          8 +
          list_
              .text(
                  words::lab_hint(language_) + "\n" + seed, {row.x, row.y + 8},
                  {.size = 13, .color = theme::muted, .max_width = row.width, .line_height = 1.45})
              .height;
    }
    row.y += margin - (lab ? 0 : 6);
  }

  void toolbar() {
    const std::vector<Widget> tools = console_.widgets_of(Zone::toolbar);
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
    for (auto tool = tools.rbegin(); tool != tools.rend(); ++tool) {
      const Command command = command_of(*tool);
      const bool named =
          command == Command::menu || command == Command::knobs || command == Command::lab;
      const double width = named && bar.width >= wide_enough ? width_of(*tool, list_) : tool_size;
      if (command == Command::menu) {
        form_.draw(list_, *tool, {6, top, width, tool_size});
        left = width + 18;
      } else {
        right -= width + (named ? 6 : 2);
        form_.draw(list_, *tool, {right, top, width, tool_size});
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
    style = {.size = 14, .color = theme::muted, .anchor = Anchor::middle};
    if (list_.measure(aside, style).x < right - left)
      list_.text(aside, {left, bar.centre().y + 1}, style);
  }

  void messages() {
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

  void tooltip() {
    const auto id = form_.by_keys() ? form_.focus() : form_.hover();
    for (const Form::Placed& placed : form_.placed()) {
      const Widget& widget = placed.widget;
      if (widget.id != id || widget.kind != Widget::Kind::tool || placed.live.empty()) continue;
      draw_pill(list_, widget.text.empty() ? widget.label : widget.label + "   " + widget.text,
                {placed.rect.centre().x, placed.rect.bottom() + 26}, whole_, theme::ink);
    }
  }

  Console& console_;
  DrawList& list_;
  Form& form_ = console_.form;
  Session& session_ = *console_.session;
  const Game& game_ = console_.game();
  Layout places_ = console_.layout();
  Rect whole_{0, 0, console_.options.size.x, console_.options.size.y};
  Language language_ = console_.language();
  bool still_ = console_.options.preferences.reduced_motion;
};

}  // namespace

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
