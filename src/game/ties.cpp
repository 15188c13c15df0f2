#include "game/ties.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/trig.hpp"
#include "game/draft.hpp"
#include "game/draw.hpp"
#include "game/fields.hpp"
#include "scene/messages.hpp"

namespace carom::playing {
namespace {

constexpr std::int64_t tying_work = 32;

ThingId holder_of(const TieEnd& end) { return {end.ball, end.wall}; }

Vec2 place_of_end(const World& world, const TieEnd& end) {
  if (end.ball) return world.ball(end.ball).at;
  if (!end.wall) return end.at;
  const WallDef& wall = world.wall(end.wall);
  return wall.at + rotate(end.at, direction(wall.angle));
}

/// An edge stands for itself even when it is open.
std::vector<ThingId> ends_named(const Arena& arena, std::span<const NameId> names) {
  std::vector<ThingId> ends;
  for (const NameId name : names) {
    if (arena.plan->names[name].declaration < 0) {
      ends.push_back({.wall = arena.world.edge(static_cast<Side>(name))});
    } else {
      arena.roster.each(name, [&](ThingId id) { ends.push_back(id); });
    }
  }
  return ends;
}

/// Makes one batch of ties from one declaration.
class TieMaker {
 public:
  TieMaker(Arena& arena, std::size_t index, std::optional<NameId> name, std::size_t most = SIZE_MAX)
      : arena_(arena),
        index_(index),
        declaration_(arena.scene->declarations[index]),
        spec_(declaration_.tie),
        name_(name),
        left_(most) {}

  void lay() {
    const std::vector<ThingId> from = ends_named(arena_, spec_.from);
    if (arena_.loading) rainbow_ = from.size();
    switch (spec_.to) {
      case TieSpec::To::group:
        return pair(from, ends_named(arena_, {&spec_.group, 1}));
      case TieSpec::To::next:
        for (std::size_t i = 1; i < from.size(); ++i) join(from[i - 1], from[i]);
        return;
      case TieSpec::To::neighbours:
        return weave(from);
      case TieSpec::To::point:
      case TieSpec::To::offset:
        for (const ThingId id : from) {
          const Vec2 written = draw(spec_.point, arena_.play.random);
          const bool relative = spec_.to == TieSpec::To::offset;
          pin(id,
              relative ? place_of_end(arena_.world, end_at(id, spec_.from_at)) + written : written);
        }
    }
  }

  void pair(std::span<const ThingId> from, std::span<const ThingId> to) {
    if (from.empty() || (to.empty() && !arena_.loading)) return;
    const bool fans = to.size() == 1;
    if (arena_.loading && !fans && from.size() > to.size()) {
      refuse(declaration_,
             tr("these ties join the nth thing to the nth, or all to an only one, but from has {} "
                "things and to has {}",
                from.size(), to.size()));
    }
    const std::size_t count = fans ? from.size() : std::min(from.size(), to.size());
    for (std::size_t i = 0; i < count; ++i) join(from[i], to[fans ? 0 : i]);
  }

  void pin(ThingId from, Vec2 point) {
    if (!arena_.roster.is_living(from)) return;
    const TieEnd end = end_at(from, spec_.from_at);
    make(off_edge(end, point), {.at = in_range(point)});
  }

 private:
  [[nodiscard]] static TieEnd end_at(ThingId id, Vec2 on_wall) {
    return {id.ball, id.wall, id.wall ? on_wall : Vec2{}};
  }

  /// An end at an edge of the world is the fixed point of it that is nearest to `other`.
  [[nodiscard]] TieEnd off_edge(const TieEnd& end, Vec2 other) const {
    if (!is_edge(holder_of(end))) return end;
    const Vec2 middle = place_of(arena_, holder_of(end));
    const auto side = static_cast<Side>(arena_.roster.thing(holder_of(end)).name);
    const bool level = side == Side::top || side == Side::bottom;
    return {.at = in_range(level ? Vec2{other.x, middle.y} : Vec2{middle.x, other.y})};
  }

  [[nodiscard]] bool is_edge(ThingId id) const { return id.wall && arena_.roster.record(id).edge; }

  void join(ThingId from, ThingId to) {
    if (from == to && arena_.loading) {
      refuse(declaration_,
             tr("a thing cannot be tied to itself; to chain a group, write to = \"next\""));
    }
    if (from == to || !arena_.roster.is_living(from) || !arena_.roster.is_living(to)) return;
    const TieEnd first = end_at(from, spec_.from_at);
    const TieEnd second = end_at(to, spec_.to_at);
    const auto place = [&](const TieEnd& end) {
      return is_edge(holder_of(end)) ? place_of(arena_, holder_of(end))
                                     : place_of_end(arena_.world, end);
    };
    make(off_edge(first, place(second)), off_edge(second, place(first)),
         is_edge(from) ? from : (is_edge(to) ? to : ThingId{}));
  }

  /// Ties each thing of a grid to the next in its row and in its column.
  void weave(std::span<const ThingId> from) {
    std::map<std::pair<std::uint16_t, std::uint32_t>, ThingId> cells;  // by declaration and place
    for (const ThingId id : from) {
      if (!is_edge(id))
        cells[{arena_.roster.thing(id).declaration, arena_.roster.record(id).index}] = id;
    }
    for (const auto& [cell, id] : cells) {
      const std::uint32_t columns = arena_.declaration_of(id).placement.columns;
      if (columns == 0) continue;
      const auto right = cells.find({cell.first, cell.second + 1});
      const auto below = cells.find({cell.first, cell.second + columns});
      if (right != cells.end() && (cell.second + 1) % columns != 0) join(id, right->second);
      if (below != cells.end()) join(id, below->second);
    }
  }

  /// Whether a tie of this name joins the two already. To a thing, one fixed point of a
  /// declaration is as good as another, since `offset` would give a new one wherever it has swung.
  /// So is any point of the `edge` that the fixed one is on, if it stands for one.
  bool stands(NameId name, const TieEnd& from, const TieEnd& to, ThingId edge) {
    const bool swapped = holder_of(from) == ThingId{};
    const ThingId near = holder_of(swapped ? to : from);
    const TieEnd& far = swapped ? from : to;
    for (const TieId id : ties_at(arena_, near)) {
      --arena_.play.work;
      const TieDef& old = arena_.ties.last[id.slot].definition;
      const TieEnd& end = holder_of(old.from) == near ? old.to : old.from;
      const Thing& thing = arena_.roster.thing({.tie = id});
      if (holder_of(end) != holder_of(far)) continue;
      const Vec2 same = edge.wall ? off_edge({.wall = edge.wall}, end.at).at : far.at;
      if (name_ ? thing.name == name && end.at == same : thing.declaration == index_) return true;
    }
    return false;
  }

  bool admit() {
    if (!arena_.loading && arena_.play.work < -grace_work) {
      arena_.meet(Limit::rule_work);
    } else if (arena_.ties.count < max_ties) {
      return left_ > 0;
    } else if (arena_.loading) {
      refuse(declaration_, tr("this is past the limit of {} ties", max_ties));
    } else {
      arena_.meet(Limit::ties);
    }
    return false;
  }

  void make(const TieEnd& from, const TieEnd& to, ThingId edge = {}) {
    arena_.play.work -= tying_work;
    if (!admit() || (!arena_.loading && stands(name_.value_or(0), from, to, edge))) return;
    std::uint32_t& turn = arena_.turns[index_];
    Order order{.declaration = index_, .name = name_, .index = turn};
    if (rainbow_ > 0) order.hue = 360.0 * turn / static_cast<double>(rainbow_);
    Draft draft(arena_, order);
    const double distance =
        length(place_of_end(arena_.world, to) - place_of_end(arena_.world, from));
    const bool given = !declaration_.numbers[Property::length].empty();
    TieDef tie{.from = from, .to = to, .kind = spec_.kind};
    tie.length = given ? draft.number(Property::length) : draft.tuned({Property::length}, distance);
    if (tie.kind != TieDef::Kind::spring && *tie.length < min_radius) {
      if (!arena_.loading) return;
      refuse(
          declaration_,
          tr("tie {} would have no length; part its ends, or give it a length above 0", turn + 1));
    }
    tie.stiffness = draft.optional_number(Property::stiffness);
    tie.damping = draft.number(Property::damping);
    tie.breaks = draft.optional_number(Property::breaks);
    enter(draft, arena_.world.add_tie(tie));
    ++turn;
    --left_;
  }

  void enter(Draft& draft, TieId tie) {
    const ThingId id{.tie = tie};
    Ties& ties = arena_.ties;
    arena_.roster.add(id, {.born = arena_.ticks, .index = draft.order().index});
    arena_.roster.join(id, draft.name());
    draft.dress(id);
    ties.last.resize(arena_.roster.tie_things().size());
    ties.thickness.resize(ties.last.size());
    ties.last[tie.slot] = arena_.world.tie(tie);
    ties.thickness[tie.slot] = draft.number(Property::thickness);
    ++ties.count;
    if (!arena_.loading) arena_.born.push_back(id);
    const TieDef& definition = ties.last[tie.slot].definition;
    for (const TieEnd& end : {definition.from, definition.to}) {
      const std::uint64_t holder = arena_.roster.serial(holder_of(end));
      if (holder != 0) ties.by_holder[{holder, arena_.roster.serial(id)}] = tie;
    }
  }

  Arena& arena_;
  std::size_t index_;
  const Declaration& declaration_;
  const TieSpec& spec_;
  std::optional<NameId> name_;  // of a rule's ties; absent for those that the declaration describes
  std::size_t left_;
  std::size_t rainbow_ = 0;  // how many ties go once round the hues
};

/// The table of this name that has no ends, which is there to say what a rule's ties are like.
TieMaker maker_for_rule(Arena& arena, NameId name) {
  const auto& declarations = arena.scene->declarations;
  auto index = static_cast<std::size_t>(arena.plan->names[name].declaration);
  for (std::size_t i = declarations.size(); i-- > 0;) {
    if (declarations[i].kind != ThingKind::tie) break;
    if (contains(declarations[i].name, name) && declarations[i].tie.from.empty()) index = i;
  }
  return {arena, index, name};
}

}  // namespace

void lay_ties(Arena& arena, std::size_t declaration, std::size_t most) {
  arena.turns[declaration] = 0;
  TieMaker(arena, declaration, std::nullopt, most).lay();
}

void spawn_ties(Arena& arena, NameId name, std::size_t most) {
  const std::size_t before = arena.ties.count;
  for (std::size_t i = 0; i < arena.scene->declarations.size(); ++i) {
    if (contains(arena.scene->declarations[i].name, name))
      lay_ties(arena, i, most - (arena.ties.count - before));
  }
}

void retie(Arena& arena, NameId group) {
  for (std::size_t i = 0; i < arena.scene->declarations.size(); ++i) {
    const Declaration& declaration = arena.scene->declarations[i];
    const TieSpec& spec = declaration.tie;
    const bool names_it =
        contains(spec.from, group) || (spec.to == TieSpec::To::group && spec.group == group);
    if (names_it && highest(declaration.placement.count) > 0) lay_ties(arena, i);
  }
}

void tie_things(Arena& arena, NameId name, std::span<const ThingId> from,
                std::span<const ThingId> to) {
  maker_for_rule(arena, name).pair(from, to);
}

void tie_to_point(Arena& arena, NameId name, std::span<const ThingId> from, Vec2 point) {
  TieMaker maker = maker_for_rule(arena, name);
  for (const ThingId id : from) maker.pin(id, point);
}

std::vector<TieId> ties_at(const Arena& arena, ThingId end) {
  std::vector<TieId> ties;
  const std::uint64_t serial = arena.roster.serial(end);
  const auto& all = arena.ties.by_holder;
  for (auto each = all.lower_bound({serial, 0}); each != all.end() && each->first.first == serial;
       ++each) {
    ties.push_back(each->second);
  }
  return ties;
}

Tie tie_of(const Arena& arena, TieId id) {
  return arena.world.contains(id) ? arena.world.tie(id) : arena.ties.last[id.slot];
}

void set_tie(Arena& arena, TieId id, TieDef tie) {
  if (tie.kind != TieDef::Kind::spring) tie.length = std::max(tie.length.value_or(0), min_radius);
  arena.world.set_tie(id, tie);
  arena.ties.last[id.slot] = arena.world.tie(id);
}

void untie(Arena& arena, TieId id) {
  Tie& last = arena.ties.last[id.slot];
  if (arena.world.contains(id)) {
    last = arena.world.tie(id);
    arena.world.remove(id);
  } else {
    last.from = place_of_end(arena.world, last.definition.from);
    last.to = place_of_end(arena.world, last.definition.to);
    last.tension = last.definition.breaks.value_or(0);
  }
  for (const TieEnd& end : {last.definition.from, last.definition.to}) {
    arena.ties.by_holder.erase(
        {arena.roster.serial(holder_of(end)), arena.roster.serial({.tie = id})});
  }
  --arena.ties.count;
}

void note_broken_ties(Arena& arena) {
  std::vector<TieId>& broken = arena.ties.broken;
  for (const TieId id : broken) {
    if (arena.roster.knows({.tie = id})) arena.roster.forget({.tie = id});
  }
  broken.assign(arena.world.broken_ties().begin(), arena.world.broken_ties().end());
  for (const TieId id : broken) {
    untie(arena, id);
    arena.roster.leave({.tie = id});
    arena.roster.record({.tie = id}).gone = true;
  }
}

}  // namespace carom::playing
