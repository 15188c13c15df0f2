
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/lists.hpp"
#include "lang/readers.hpp"
#include "lang/typing.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// A character of a map, and the declaration that it stands for.
using Legend = std::map<std::string_view, std::uint32_t>;

Legend read_legend(const Table& table, Loader& loader) {
  Legend legend;
  const std::vector<Declaration>& declarations = loader.scene.declarations;
  loader.limit(table.entries("legend").size(), max_groups, tr("entries in a legend"),
               table.node().span);
  for (const Node* entry : table.entries("legend")) {
    if (count_code_points(entry->key) != 1 || entry->key == "." || entry->key == " ") {
      loader.faults.add(
          entry->key_span,
          tr("a legend's key is one character of the map, other than a dot or a space"));
    }
    const auto name = loader.group(*entry);
    const Declaration* found =
        first_where(declarations, [&](const auto& other) { return contains(other.name, name); });
    if (name && found == nullptr)
      loader.faults.add(entry->span, tr("an edge of the world cannot be laid on a map"));
    legend[entry->key] =
        found == nullptr ? 0 : static_cast<std::uint32_t>(found - declarations.data());
  }
  return legend;
}

struct Row {
  const Node* node = nullptr;
  std::string_view cells;  // a part of its string
};

/// Without the blank lines and the spaces that lie round the map as a whole.
std::vector<Row> rows_of(const Node& map, const ValueReader& values) {
  std::vector<Row> rows;
  std::size_t indent = std::string_view::npos;
  for (const Node* node : items_or_self(map)) {
    if (!values.is_string(*node)) continue;
    for (std::string_view line : split(node->string, '\n')) {
      while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
      if (!line.empty()) indent = std::min(indent, line.find_first_not_of(" \t"));
      if (!line.empty() || !rows.empty()) rows.push_back({node, line});
    }
  }
  while (!rows.empty() && rows.back().cells.empty()) rows.pop_back();
  for (Row& row : rows) row.cells.remove_prefix(std::min(indent, row.cells.size()));
  return rows;
}

Map read_map(const Node& node, const ValueReader& values, const Legend& legend, std::uint32_t own,
             Faults& faults) {
  Map map;
  for (Row row : rows_of(node, values)) {
    for (std::uint32_t column = 0; !row.cells.empty(); ++column) {
      const auto [character, bytes] = plain_character(row.cells);
      const std::string_view written = row.cells.substr(0, bytes);
      row.cells.remove_prefix(bytes);
      map.columns = std::max(map.columns, column + 1);
      if (const auto entry = legend.find(written); entry != legend.end()) {
        map.cells.push_back({column, map.rows, entry->second});
      } else if (character == '.' || character == ' ' || character == '0') {
        continue;
      } else if (is_digit(character)) {
        map.cells.push_back({column, map.rows, own, character - '1'});
      } else if (legend.empty() && character != '\t') {
        map.cells.push_back({column, map.rows, own});
      } else {
        faults.add(row.node->span_of(written),
                   character == '\t' ? tr("a tab has no fixed width in a map; use dots or spaces")
                                     : tr("{} is not in the map's legend", quote(written)));
        break;
      }
    }
    ++map.rows;
  }
  if (map.columns == 0) values.refuse(node, tr("rows of characters"));
  return map;
}

void read_maps(const Table& table, std::size_t index, Loader& loader) {
  Placement& placement = loader.scene.declarations[index].placement;
  const Legend legend = read_legend(table, loader);
  const auto own = static_cast<std::uint32_t>(index);
  if (const Node* map = table.find("map"))
    placement.maps = {read_map(*map, table.values("map"), legend, own, loader.faults)};
  for (const Node* level : table.choices("levels")) {
    placement.maps.push_back(read_map(*level, table.values("levels"), legend, own, loader.faults));
    loader.scene.level = loader.symbols.variables.find("level");
    if (!loader.scene.level) {
      loader.faults.add_absent(
          table.find("levels")->key_span,
          tr("levels need a variable to pick one: add level = 1 to vars in [game]"));
    }
  }
}

void read_step(const Node& entry, const ValueReader& values, Declaration& thing, Loader& loader) {
  struct PairKey {
    std::string_view key;
    Property across;
    Property down;
  };
  static constexpr std::array<PairKey, 3> pairs{{{"at", Property::x, Property::y},
                                                 {"velocity", Property::vx, Property::vy},
                                                 {"size", Property::width, Property::height}}};
  std::vector<Step>& steps = thing.placement.steps;
  std::vector<std::string_view> known;
  for (const PairKey& pair : pairs) {
    if (thing.kind == ThingKind::tie) break;
    if (pair.key == "size" && (thing.takers() & takes::box) == 0) continue;
    known.push_back(pair.key);
    if (pair.key != entry.key) continue;
    NumberPair increment = values.one_pair(entry);
    steps.push_back({{pair.across}, std::move(increment.x)});
    steps.push_back({{pair.down}, std::move(increment.y)});
    return;
  }
  if (const auto variable = loader.symbols.thing_variables.find(entry.key)) {
    steps.push_back(
        {{Property::variable, static_cast<std::uint16_t>(*variable)}, values.ranged(entry)});
    return;
  }
  for (const PropertySpec& field : property_specs()) {
    if (!field.is(use::writable) || field.property == Property::color ||
        !field.fits(thing.takers()))
      continue;
    known.push_back(field.word);
    if (field.word != entry.key) continue;
    steps.push_back({{field.property}, values.ranged(entry)});
    return;
  }
  loader.faults.add(entry.key_span, tr("this thing has no {} to step{}", quote(entry.key),
                                       did_you_mean(entry.key, known)));
}

void read_count(const Table& table, Declaration& thing, Faults& faults) {
  Placement& placement = thing.placement;
  const Node* count = table.find("count");
  const bool laid_out = placement.columns > 0 || !placement.maps.empty();
  if (count == nullptr) {
    const auto labels = static_cast<double>(thing.labels.size());
    if (labels > 0 && !laid_out) placement.count = {{labels, labels}};
    return;
  }
  table.read("count", placement.count);
  for (const Range& range : placement.count) {
    if (range.low != std::floor(range.low) || range.high != std::floor(range.high)) {
      table.values("count").refuse(*count, tr("a whole number"));
    } else if (laid_out && range.high > 1) {
      faults.add(
          count->key_span,
          tr("a grid or a map decides how many there are; only count = 0, which keeps it for "
             "spawn, goes with one"));
    }
  }
}

}  // namespace

void read_placement(const Table& table, std::size_t index, Loader& loader) {
  Declaration& thing = loader.scene.declarations[index];
  Placement& placement = thing.placement;
  if (const Node* at = table.find("at"); at != nullptr && table.values("at").is_stand_in(*at)) {
    placement.anywhere = true;
  } else {
    table.read("at", thing.at);
  }
  table.exclude("grid", "map");
  table.exclude("grid", "levels");
  table.exclude("map", "levels");
  if (const Node* grid = table.find("grid")) {
    const Vec2 cells = table.values("grid").point(*grid);
    if (cells.x != std::floor(cells.x) || cells.y != std::floor(cells.y))
      loader.faults.add(grid->span, tr("grid takes whole numbers"));
    placement.columns = static_cast<std::uint32_t>(cells.x);
    placement.rows = static_cast<std::uint32_t>(cells.y);
    const std::size_t most = thing.kind == ThingKind::ball ? max_balls : max_walls;
    loader.limit(static_cast<std::size_t>(std::min(cells.x * cells.y, 1e9)), most,
                 thing.kind == ThingKind::ball ? tr("balls") : tr("walls"), grid->span);
  }
  read_maps(table, index, loader);
  read_count(table, thing, loader.faults);
  for (const Node* entry : table.entries("step"))
    read_step(*entry, table.values("step"), thing, loader);
  table.read("cell", placement.cell);
  table.read("stagger", placement.stagger);
  table.read("shuffle", placement.shuffle);
}

}  // namespace carom
