
#include <algorithm>

#include "base/lists.hpp"
#include "lang/path_data.hpp"
#include "lang/readers.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

constexpr double curve_tolerance = 0.02;  // px
constexpr std::size_t most_gaps = 360;

/// Reports the keys that belong to other shapes than the thing's.
void check_keys_fit(const Table& table, std::uint16_t takers, Faults& faults) {
  const std::vector<std::string_view> shapes = taker_words(takes::wall);
  // A misspelt shape has been reported, and says nothing of which keys fit.
  for (const Node* shape : table.items("shape")) {
    if (!contains(shapes, lower_case(trim(shape->string)))) return;
  }
  for (const Node& entry : table.node().items) {
    const KeySpec* spec = find_key(table.spec(), entry.key);
    if (spec == nullptr || (spec->takers & takers) != 0) continue;
    faults.add_absent(entry.key_span,
                      tr("a {} has no {}; that goes with shape = {}", taker_words(takers).front(),
                         entry.key, alternatives(taker_words(spec->takers & takes::wall))));
  }
}

void read_gaps(const Table& table, Declaration& ring, Loader& loader) {
  for (const Node* gap : table.items("gaps")) {
    loader.limit(ring.gaps.size() + 1, most_gaps, tr("gaps in a ring"), gap->span);
    ring.gaps.push_back(table.values("gaps").ranged(*gap));
  }
  for (std::size_t i = 0; i < ring.gaps.size(); ++i) {
    const double taken =
        (highest(ring.gaps[i]) + highest(ring.gaps[(i + 1) % ring.gaps.size()])) / 2;
    const double spacing = 360.0 / static_cast<double>(ring.gaps.size());
    if (taken > spacing) {
      loader.faults.add(table.find("gaps")->span,
                        tr("these gaps overlap: their centres are {:.4g} degrees apart", spacing));
      return;
    }
  }
}

void read_points(const Table& table, Declaration& thing, std::size_t fewest, Loader& loader) {
  const Node* points = table.require("points");
  if (points == nullptr) return;
  if (!points->is(Node::Kind::list) || points->items.size() < fewest) {
    table.values("points").refuse(
        *points, tr("at least {} pairs, as in [[0, 0], [90, 0], [0, 50]]", fewest));
    return;
  }
  if (points->items.size() > loader.segments_left)
    loader.limit(max_segments + 1, max_segments, tr("path segments"), points->span);
  loader.segments_left -= points->items.size();
  for (const Node& point : points->items)
    thing.points.push_back(table.values("points").one_pair(point));
}

void read_paths(const Table& table, Declaration& thing, Loader& loader) {
  if (table.require("path") == nullptr) return;
  const double tolerance = curve_tolerance / std::max(highest(thing.scale), 1e-3);
  for (const Node* path : table.choices("path")) {
    if (!table.values("path").is_string(*path)) continue;
    loader.attempt(*path, [&] {
      thing.path.push_back(parse_path(path->string, tolerance, loader.segments_left));
    });
  }
}

void read_flags(const Table& table, std::string_view key, OneOf<std::uint8_t>& target) {
  if (table.find(key) != nullptr) target.clear();
  for (const Node* flag : table.choices(key))
    target.push_back(table.values(key).flag(*flag) ? 1 : 0);
}

}  // namespace

void read_shape(const Table& table, Declaration& thing, Loader& loader) {
  const std::uint16_t takers = thing.takers();
  const auto may_be = [&](std::uint16_t shapes) { return (takers & shapes) != 0; };
  check_keys_fit(table, takers, loader.faults);
  table.read("size", thing.size);
  table.read("sides", thing.sides);
  table.read("scale", thing.scale);
  read_flags(table, "fill", thing.fill);
  read_flags(table, "solid", thing.solid);
  read_gaps(table, thing, loader);

  table.exclude("sides", "points");
  const bool regular = may_be(takes::polygon) && !thing.sides.empty();
  const bool by_points = may_be(takes::line) || (may_be(takes::polygon) && !regular);
  if (by_points && !may_be(takes::line) && table.find("points") == nullptr) {
    loader.faults.add_absent(table.node().span,
                             tr("a polygon needs points, or sides and a radius"));
  } else if (by_points) {
    read_points(table, thing, may_be(takes::polygon) ? 3 : 2, loader);
    if (!may_be(takes::circle | takes::ring) && may_be(takes::polygon))
      table.exclude("points", "radius");
  }
  if (may_be(takes::path)) read_paths(table, thing, loader);

  if (by_points || may_be(takes::path)) thing.at = {{{{0, 0}}, {{0, 0}}}};
  Number& radius = thing.numbers[Property::radius];
  if (radius.empty() && may_be(takes::circle)) radius = {{50, 50}};
  if (radius.empty() && (may_be(takes::ring) || regular)) radius = {{100, 100}};
}

}  // namespace carom
