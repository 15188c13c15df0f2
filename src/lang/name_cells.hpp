#pragma once

// Cutting a list of names into rows and cells.

#include <string>
#include <string_view>
#include <vector>

namespace carom {

struct NameCell {
  std::string text;     // without its quotes, and the spaces and unseen marks round it
  bool quoted = false;  // so it is one name, as it stands
  std::string after{};  // what follows the closing quote, such as `*3`

  [[nodiscard]] bool filled() const { return !text.empty(); }
};
using NameRow = std::vector<NameCell>;

/// Cut at line ends, and at each of `separators` or its full-width form, but not within quotes. A
/// row may have empty cells; rows with nothing else are left out.
std::vector<NameRow> cut_into_cells(std::string_view text, std::string_view separators);

/// The names in `text` if it is Chinese names with spaces between, or else just `text`.
std::vector<std::string> split_chinese_names(std::string_view text);

}  // namespace carom
