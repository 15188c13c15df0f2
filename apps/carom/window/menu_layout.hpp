#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "present/rect.hpp"
#include "scene/builtin.hpp"

namespace carom {

/// Where the menu's cards lie on a page that scrolls. Each shelf starts a row, unless it fits
/// beside the last one.
struct MenuLayout {
  struct Tile {
    Rect picture;
    Rect card;  // the picture and the words under it
    int row = 0;
    bool starts_shelf = false;
  };

  MenuLayout(std::span<const BuiltinScene> scenes, double width);

  /// The card nearest to `from` in the row `rows` further down, if there is such a row.
  [[nodiscard]] std::optional<std::size_t> neighbour(std::size_t from, int rows) const;

  static constexpr double heading_height = 36;  // above a card that starts a shelf

  std::vector<Tile> places;
  double left = 0;  // the margin on either side
  double height = 0;
};

}  // namespace carom
