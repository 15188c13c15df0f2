// Ties, and how walls are mounted: the keys by which one thing holds or moves another.

#include <algorithm>

#include "base/lists.hpp"
#include "lang/readers.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

bool may_be_other_than_zero(const Number& number) {
  return any_of(number, [](Range range) { return range != Range{}; });
}

/// Whether the first declaration of any of these names is no grid.
bool lacks_grid(const std::vector<NameId>& names, const Scene& scene) {
  return any_of(names, [&](NameId name) {
    return !any_of(scene.declarations, [&](const Declaration& each) {
      return each.placement.columns > 0 && contains(each.name, name);
    });
  });
}

void read_far_end(const Table& table, const Node& to, TieSpec& tie, Loader& loader) {
  if (!to.is(Node::Kind::string)) {
    tie.to = TieSpec::To::point;
    tie.point = table.values("to").pair(to);
    return;
  }
  const std::string_view written = trim(to.string);
  const std::string word = loader.symbols.groups.find(written) ? "" : lower_case(written);
  if (word == "next") {
    tie.to = TieSpec::To::next;
  } else if (word == "neighbours" || word == "neighbors") {
    tie.to = TieSpec::To::neighbours;
    if (lacks_grid(tie.from, loader.scene))
      loader.faults.add(
          to.span,
          tr("only things that are laid by grid have neighbours; a row is chained by \"next\""));
  } else if (const std::string hint = did_you_mean(word, {"next", "neighbours"}); !hint.empty()) {
    loader.faults.add_absent(to.span, tr("nothing is named {}{}", quote(written), hint));
  } else {
    tie.to = TieSpec::To::group;
    tie.group = loader.group(to).value_or(0);
  }
}

/// The way in which a wall that does not say so is free: the one in which it is set going.
Freedom usual_freedom(const Table& table, const Declaration& wall) {
  if (table.find("mass") != nullptr || may_be_other_than_zero(wall.numbers[Property::spin]))
    return Freedom::turn;
  for (const NumberPair& velocity : wall.velocity) {
    if (may_be_other_than_zero(velocity.x)) return Freedom::x;
    if (may_be_other_than_zero(velocity.y)) return Freedom::y;
  }
  return Freedom::turn;
}

/// A wall with a mass cannot start with a motion that it is not free to make.
void check_motion_fits(const Table& table, const Declaration& wall, Faults& faults) {
  const bool strays = any_of(wall.velocity, [&](const NumberPair& velocity) {
    return (wall.freedom != Freedom::x && may_be_other_than_zero(velocity.x)) ||
           (wall.freedom != Freedom::y && may_be_other_than_zero(velocity.y));
  });
  const bool spins =
      wall.freedom != Freedom::turn && may_be_other_than_zero(wall.numbers[Property::spin]);
  if (!strays && !spins) return;
  faults.add(
      table.find(strays ? "velocity" : "spin")->span,
      tr(R"(a wall with a mass moves in one way only, which moves = "turn", "x" or "y" chooses)"));
}

}  // namespace

void read_tie(const Table& table, Declaration& thing, Loader& loader) {
  TieSpec& tie = thing.tie;
  if (table.find("thickness") == nullptr)
    thing.numbers[Property::thickness] = {usual_tie_thickness};
  table.read_word("kind", tie.kind);
  for (const std::string_view key : {"stiffness", "damping"}) {
    if (const Node* node = table.find(key); node != nullptr && tie.kind != TieDef::Kind::spring)
      loader.faults.add(node->key_span, tr(R"(only a tie with kind = "spring" has {})", key));
  }
  if (const Node* count = table.find("count"); count != nullptr && count->number != 0)
    loader.faults.add(count->span, tr("from decides how many ties there are; only count = 0, which "
                                      "keeps them for spawn, may be given"));
  table.read("from_at", tie.from_at);
  table.read("to_at", tie.to_at);

  table.exclude("to", "offset");
  const Node* to = table.find("to");
  if (table.find("from") == nullptr && to == nullptr && table.find("offset") == nullptr) return;
  if (const Node* from = table.require("from");
      from != nullptr && !from->items.empty() && from->items[0].is(Node::Kind::number)) {
    loader.faults.add(from->span,
                      tr("from takes the name of a group; a fixed point goes under to"));
    return;
  }
  for (const Node* name : table.choices("from")) {
    if (const auto group = loader.group(*name)) tie.from.push_back(*group);
  }
  if (table.find("offset") != nullptr) {
    tie.to = TieSpec::To::offset;
    table.read("offset", tie.point);
  } else if (to != nullptr) {
    read_far_end(table, *to, tie, loader);
  } else {
    loader.faults.add_absent(
        table.node().span,
        tr(R"(a tie needs its other end: to = [x, y], a group or "next", or offset = [x, y])"));
  }
}

void read_mount(const Table& table, Declaration& wall, Faults& faults) {
  const bool paddle = wall.kind == ThingKind::paddle;
  wall.freedom = paddle ? Freedom::x : usual_freedom(table, wall);
  if (const Node* moves = table.find("moves")) {
    const std::string_view word =
        split(find_key(table.spec(), "moves")->words, ' ').at(table.values("moves").word(*moves));
    wall.freedom = word == "turn" ? Freedom::turn : word == "y" ? Freedom::y : Freedom::x;
    wall.moves = word == "xy" ? Moves::xy : word == "y" ? Moves::y : Moves::x;
  }
  if (const Node* mass = table.find("mass"); mass != nullptr && !paddle)
    check_motion_fits(table, wall, faults);

  const Node* travel = table.find("travel");
  if (travel == nullptr) return;
  const Vec2 ends = table.values("travel").point(*travel);
  wall.travel = Travel{std::min(ends.x, 0.0), std::max(ends.y, 0.0)};
  if (ends.x > 0 || ends.y < 0) {
    faults.add(travel->span, tr("travel counts from where the wall starts, so 0 lies "
                                "between its ends, as in [-10, 45]"));
  } else if (wall.moves == Moves::xy) {
    faults.add(travel->span, tr(R"(travel limits one way of moving, and "xy" is two)"));
  }
}

void read_pulls(const Table& table, Declaration& thing, Loader& loader) {
  if (table.find("pulls") == nullptr) return;
  std::vector<NameId>& names = thing.pulls.emplace();
  for (const Node* node : table.items("pulls")) {
    const auto name = loader.group(*node);
    if (!name) continue;
    if (!loader.symbols.is_ball(*name))
      loader.faults.add(node->span,
                        tr("only balls feel a pull, and {} names none", quote(node->string)));
    names.push_back(*name);
  }
  std::sort(names.begin(), names.end());
}

bool needs_plain_tie(const Loader& loader) {
  const Symbols& symbols = loader.symbols;
  const auto name = symbols.groups.find("tie");
  if (name && !symbols.is_tie(static_cast<NameId>(*name))) return false;
  for (const Node* rule : loader.root.items_under("rules")) {
    for (const Node* action : rule->items_under("do")) {
      Scanner scanner(action->string);
      while (scanner.sees("after") && !scanner.at_end()) {
        while (!scanner.at_end() && !scanner.take(":")) scanner.take_word();
      }
      if (scanner.take("tie") && (scanner.take_name(symbols.groups) || scanner.sees("all") ||
                                  scanner.sees("other") || scanner.sees("new"))) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace carom
