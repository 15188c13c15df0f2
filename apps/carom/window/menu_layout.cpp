#include "window/menu_layout.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"

namespace carom {
namespace {

constexpr double widest_page = 1680;
constexpr double least_card = 176;
constexpr int most_columns = 6;
constexpr double gap = 20;
constexpr double words_height = 84;

}  // namespace

MenuLayout::MenuLayout(std::span<const BuiltinScene> scenes, double width)
    : left(std::round(std::max(width < 600 ? 16.0 : 36.0, (width - widest_page) / 2))) {
  const double room = width - 2 * left + gap;
  const int columns = std::clamp(static_cast<int>(room / (least_card + gap)), 2, most_columns);
  const double pitch = room / columns;
  const Vec2 picture{std::floor(pitch - gap), std::floor((pitch - gap) * 0.625)};
  int column = 0;
  int row = 0;
  double y = 10 + heading_height;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    const bool starts = i == 0 || scenes[i].shelf != scenes[i - 1].shelf;
    const auto on_shelf = static_cast<int>(count_where(
        scenes, [&](const BuiltinScene& scene) { return scene.shelf == scenes[i].shelf; }));
    // A shelf's heading needs a row that has room for headings.
    const bool beside = i > 0 && column + on_shelf <= columns &&
                        places[i - static_cast<std::size_t>(column)].starts_shelf;
    if (i > 0 && (starts ? !beside : column == columns)) {
      column = 0;
      ++row;
      y += picture.y + words_height + (starts ? heading_height + 6 : 8);
    }
    const double x = std::round(left + pitch * column++);
    places.push_back({.picture = {x, y, picture.x, picture.y},
                      .card = {x, y, picture.x, picture.y + words_height},
                      .row = row,
                      .starts_shelf = starts});
  }
  height = y + picture.y + words_height + gap;
}

std::optional<std::size_t> MenuLayout::neighbour(std::size_t from, int rows) const {
  std::optional<std::size_t> nearest;
  const auto distance = [&](std::size_t i) {
    return std::abs(places[i].card.x - places[from].card.x);
  };
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i].row != places[from].row + rows) continue;
    if (!nearest || distance(i) < distance(*nearest)) nearest = i;
  }
  return nearest;
}

}  // namespace carom
