#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "player/theme.hpp"
#include "scene/messages.hpp"
#include "window/menu.hpp"

namespace carom {
namespace {

constexpr double corner = 10;

constexpr Message motto{"An arcade of bouncing balls"};
constexpr std::array<std::pair<std::string_view, Message>, 5> shelves{{
    {"classics", Message{"Classics"}},
    {"arcade", Message{"Arcade"}},
    {"toys", Message{"Toys"}},
    {"videos", Message{"For videos"}},
    {"lab", Message{"Physics lab"}},
}};

std::string shelf_name(std::string_view shelf, Language language) {
  for (const auto& [name, phrase] : shelves) {
    if (name == shelf) return phrase(language);
  }
  return std::string(shelf);
}

/// A ball that has just bounced, in a square 40 across.
void draw_logo(DrawList& list, Vec2 centre) {
  const auto scope = list.scope();
  list.translate(centre);
  list.box(Rect::around({}, {40, 40}), 11, {.fill = theme::accent});
  const std::array<Vec2, 3> path{{{-12, -3}, {-4, 11}, {2, 0.5}}};
  list.polyline(path, 2.6, theme::on_accent);
  list.disc({6.5, -7}, 6, {.fill = theme::on_accent});
}

}  // namespace

void Menu::draw(DrawList& list) {
  stale_ = false;
  const Rect page{0, header_height, size_.x, size_.y - header_height};
  {
    const auto scope = list.scope();
    list.clip(page);
    list.translate({0, header_height - std::round(scroll_)});
    for (std::size_t card = 0; card < previews_.size(); ++card) draw_card(list, card);
  }
  if (layout_.height > page.height) {
    const double share = page.height / layout_.height;
    list.box(Rect{page.right() - 12, page.y + scroll_ * share, 12, page.height * share}.inset(4), 2,
             {.fill = theme::hovered});
  }
  draw_header(list);
  if (!notice_.empty()) draw_notice(list, notice_, page, theme::alarm);
}

void Menu::draw_header(DrawList& list) {
  const double middle = header_height / 2;
  const Rect whole{0, 0, size_.x, size_.y};
  list.fill({0, 0, size_.x, header_height}, theme::surface);
  list.fill({0, header_height - 1, size_.x, 1}, theme::line);
  form_.begin_frame(focus_.shown());
  form_.set_frame(whole);

  const Widgets tools = settings();
  const bool named = size_.x >= 760;
  double right = size_.x - layout_.left + 8;
  for (auto tool = tools.rbegin(); tool != tools.rend(); ++tool) {
    const bool icon_only = !named || tool == tools.rbegin();
    const double width = icon_only ? 36 : width_of(*tool, list);
    right -= width + (named ? 4 : 0);
    form_.draw(list, *tool, {right, middle - 18, width, 36});
    if (icon_only && tool->id == (focus_.by_keys ? focus_.id : form_.hover())) {
      draw_pill(list, tool->label, {right + width / 2, middle + 44}, whole, theme::ink);
    }
  }

  draw_logo(list, {layout_.left + 20, middle});
  const Rect name = list.text(
      "Carom", {layout_.left + 52, middle},
      {.size = 26, .weight = Weight::bold, .color = theme::ink, .anchor = Anchor::middle});
  const TextStyle style{.size = 14, .color = theme::muted, .anchor = Anchor::middle};
  const std::string line = motto(preferences_.language);
  if (name.right() + 28 + list.measure(line, style).x < right) {
    list.text(line, {name.right() + 16, middle + 4}, style);
  }
}

void Menu::draw_card(DrawList& list, std::size_t card) {
  const MenuLayout::Tile& place = layout_.places[card];
  Preview& preview = previews_[card];
  const Language language = preferences_.language;
  const Rect& picture = place.picture;
  if (place.starts_shelf) {
    list.text(
        shelf_name(preview.builtin().shelf, language), {picture.x, picture.y - 20},
        {.size = 14, .weight = Weight::bold, .color = theme::accent, .anchor = Anchor::middle});
  }
  if (!in_view(card)) return;

  preview.draw(list, picture);
  // The page's own colour, over the corners, rounds them.
  list.box(picture.inset(-6), corner + 6, {.outline = theme::backdrop, .outline_width = 6});
  const bool chosen = card == chosen_ && focus_.id == 0;
  list.box(picture, corner, {.outline = {255, 255, 255, 36}});
  if (chosen)
    list.box(picture.inset(-5), corner + 5, {.outline = theme::accent, .outline_width = 3});

  double title_width = picture.width;
  if (const auto best = preview.best(store_)) {
    const Rect taken = list.text(
        tr(language, "Best {}", short_number(*best)), {picture.right(), picture.bottom() + 20},
        {.size = 12, .color = theme::accent, .align = Align::right, .anchor = Anchor::middle});
    title_width = std::max(20.0, title_width - taken.width - 8);
  }
  list.text(preview.title(language), {picture.x, picture.bottom() + 19},
            {.size = 15,
             .weight = Weight::bold,
             .color = theme::ink,
             .anchor = Anchor::middle,
             .max_width = title_width,
             .max_lines = 1});
  list.text(preview.about(language), {picture.x, picture.bottom() + 31},
            {.size = 12.5,
             .color = chosen ? theme::ink : theme::muted,
             .max_width = picture.width,
             .max_lines = 3,
             .line_height = 1.35});
}

}  // namespace carom
