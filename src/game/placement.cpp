#include "game/placement.hpp"

#include <numeric>

#include "base/lists.hpp"
#include "game/draw.hpp"
#include "game/fields.hpp"
#include "game/figure.hpp"
#include "game/things.hpp"
#include "game/ties.hpp"
#include "scene/messages.hpp"

namespace carom::playing {
namespace {

Vec2 declared_place(Arena& arena, const Declaration& declaration, int item = -1) {
  if (declaration.at.empty()) return arena.world.size() / 2;
  return draw(declaration.at, arena.play.random, item);
}

const Map* current_map(const Arena& arena, const Placement& placement) {
  if (placement.maps.empty()) return nullptr;
  const double level = arena.scene->level ? arena.variables[*arena.scene->level] : 1;
  const auto count = static_cast<double>(placement.maps.size());
  const double turn = std::fmod(std::round(level) - 1, count);
  return &placement.maps[static_cast<std::size_t>(turn < 0 ? turn + count : turn)];
}

/// The size of the largest thing that a declaration can make, so that neighbours never overlap.
Vec2 own_size(Arena& arena, std::size_t index) {
  const Declaration& declaration = arena.scene->declarations[index];
  Draft draft(arena, {.declaration = index, .item = 0});
  const double radius =
      draft.tuned({Property::radius}, highest(declaration.numbers[Property::radius]));
  if (declaration.kind == ThingKind::ball) return {2 * radius, 2 * radius};
  Shape shape = draft.shape();
  if (auto* box = std::get_if<Box>(&shape)) {
    for (const NumberPair& size : declaration.size) {
      box->size = {std::max(box->size.x, highest(size.x)), std::max(box->size.y, highest(size.y))};
    }
  } else if (!declaration.numbers[Property::radius].empty()) {
    set_extent(shape, Property::radius, radius);
  }
  const Number& angle = declaration.numbers[Property::angle];
  const Bounds bounds = bounds_of(shape, lowest(angle) == highest(angle) ? angle[0].low : 0);
  return bounds.high - bounds.low;
}

/// The places of one laying of a declaration.
class Placer {
 public:
  Placer(Arena& arena, std::size_t index)
      : arena_(arena),
        index_(index),
        declaration_(arena.scene->declarations[index]),
        map_(current_map(arena, declaration_.placement)),
        columns_(map_ != nullptr ? map_->columns : declaration_.placement.columns),
        rows_(map_ != nullptr ? map_->rows : declaration_.placement.rows) {
    if (columns_ == 0) return;
    const Pair& cell = declaration_.placement.cell;
    centre_ = declared_place(arena, declaration_);
    cell_ = cell.empty() ? own_size(arena, index) : draw(cell, arena.play.random);
  }

  [[nodiscard]] bool is_map() const { return map_ != nullptr; }
  /// 0 without a grid or a map.
  [[nodiscard]] std::uint64_t cells() const {
    return map_ != nullptr ? map_->cells.size() : std::uint64_t{columns_} * rows_;
  }

  /// Makes the things from 0 to `count`, which are the share from `hues.low` to `hues.high` of a
  /// rainbow.
  void lay(std::uint32_t count, Range hues = {0, 360}) {
    std::vector<std::uint32_t> places(declaration_.placement.shuffle ? count : 0);
    std::iota(places.begin(), places.end(), 0U);
    for (auto left = static_cast<std::uint32_t>(places.size()); left > 1; --left) {
      std::swap(places[left - 1], places[arena_.play.random.below(left)]);
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      Order order{.declaration = index_, .index = i};
      order.hue = hues.low + (hues.high - hues.low) * i / count;
      if (map_ != nullptr) {
        order.declaration = map_->cells[i].declaration;
        order.item = map_->cells[i].item;
      }
      if (!put(order, places.empty() ? i : places[i])) return;
    }
    arena_.turns[index_] = count;
  }

  /// Makes things at the next places, which begin again after `round` unless it is 0.
  void go_on(NameId name, std::size_t count, std::uint64_t round, std::optional<Vec2> at) {
    for (std::uint32_t& turn = arena_.turns[index_]; count > 0; --count, ++turn) {
      const auto place = round == 0 ? turn : static_cast<std::uint32_t>(turn % round);
      if (!put({index_, name, arena_.plan->names[name].item, place}, place, at)) return;
    }
  }

 private:
  /// Makes one thing at the `place`th place, or at `at`.
  bool put(const Order& order, std::uint32_t place, std::optional<Vec2> at = {}) {
    if (!arena_.loading && arena_.play.work < -grace_work) {
      arena_.meet(Limit::rule_work);
      return false;
    }
    Draft draft(arena_, order);
    if (!at && (columns_ > 0 || !declaration_.placement.anywhere)) {
      Draft stepper(arena_, {.declaration = index_, .name = draft.name(), .index = place});
      const Vec2 anchor = columns_ > 0 ? centre_ : declared_place(arena_, declaration_);
      const double x = stepper.tuned({Property::x}, anchor.x);
      at = Vec2{x, stepper.tuned({Property::y}, anchor.y)} + offset_of(place);
    }
    return make(arena_, draft, at, room_);
  }

  [[nodiscard]] Vec2 offset_of(std::uint32_t place) const {
    if (cells() == 0) return {};
    const auto cell = static_cast<std::uint32_t>(place % cells());
    const std::uint32_t column = map_ != nullptr ? map_->cells[cell].column : cell % columns_;
    const std::uint32_t row = map_ != nullptr ? map_->cells[cell].row : cell / columns_;
    const double shift = declaration_.placement.stagger && row % 2 == 1 ? 0.5 : 0;
    return {(column + shift - (columns_ - 1) / 2.0) * cell_.x, (row - (rows_ - 1) / 2.0) * cell_.y};
  }

  Arena& arena_;
  std::size_t index_;
  const Declaration& declaration_;
  const Map* map_;
  std::uint32_t columns_;
  std::uint32_t rows_;
  Vec2 centre_;
  Vec2 cell_;
  RoomFinder room_;
};

bool is_rainbow(const Declaration& declaration) {
  return find_by(declaration.color, &Paint::kind, Paint::Kind::rainbow) != nullptr;
}

/// How many things each declaration starts with; refused before any is made if they are too many.
std::vector<std::uint32_t> starting_counts(Arena& arena) {
  std::vector<std::uint32_t> counts;
  double balls = 0;
  double walls = 0;
  for (const Declaration& declaration : arena.scene->declarations) {
    const Placement& placement = declaration.placement;
    double count = std::round(draw(placement.count, arena.play.random));
    if (const Map* map = current_map(arena, placement); map != nullptr && count > 0) {
      count = static_cast<double>(map->cells.size());
    } else if (placement.columns > 0 && count > 0) {
      count = static_cast<double>(placement.columns) * placement.rows;
    }
    if (declaration.kind == ThingKind::tie) {
      counts.push_back(0);  // their ends decide
      continue;
    }
    const bool of_balls = declaration.kind == ThingKind::ball;
    double& total = of_balls ? balls : walls;
    total += count;
    if (const std::uint32_t most = of_balls ? max_balls : max_walls; total > most) {
      refuse(declaration, tr("this makes {} {} in all, past the limit of {}", total,
                             of_balls ? tr("balls") : tr("walls"), most));
    }
    if (const double radius = highest(declaration.numbers[Property::radius]);
        of_balls && radius > largest_radius(arena)) {
      refuse_ball(declaration, radius, arena.world.size());
    }
    counts.push_back(static_cast<std::uint32_t>(count));
  }
  return counts;
}

/// Moves the balls that were put at random from under those put later at places of their own.
void make_way(Arena& arena) {
  bool after_random = false;
  RoomFinder room;
  const auto is_random = [&](BallId id) {
    return arena.declaration_of({.ball = id}).placement.anywhere;
  };
  for (const BallId id : arena.world.balls()) {
    after_random |= is_random(id);
    if (!after_random || is_random(id)) continue;
    const Ball fixed = arena.world.ball(id);
    if (!arena.plan->groups[fixed.group].obstructed) continue;
    for (const BallId under : arena.world.balls_near(fixed.at, fixed.radius)) {
      if (--arena.play.work < -grace_work) return;
      const Ball ball = arena.world.ball(under);
      if (!is_random(under) || arena.plan->passes(ball.group, fixed.group)) continue;
      const Vec2 corner{ball.radius, ball.radius};
      arena.world.set_position(under, room.find(arena, {-corner, corner}, ball.group, true));
    }
  }
}

}  // namespace

void lay_scene(Arena& arena) {
  const auto& declarations = arena.scene->declarations;
  const std::vector<std::uint32_t> counts = starting_counts(arena);
  // A rainbow spreads over all the declarations of one name.
  std::vector<Range> rainbows(arena.scene->names.size());  // how many are laid, of how many
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    if (is_rainbow(declarations[i])) rainbows[declarations[i].name[0]].high += counts[i];
  }
  // Walls first, so that balls put at random are clear of them.
  for (const bool balls : {false, true}) {
    for (std::size_t i = 0; i < declarations.size(); ++i) {
      const Declaration& declaration = declarations[i];
      if (counts[i] == 0 || (declaration.kind == ThingKind::ball) != balls) continue;
      Range hues{0, 360};
      if (Range& rainbow = rainbows[declaration.name[0]]; is_rainbow(declaration)) {
        hues = {360 * rainbow.low / rainbow.high, 360 * (rainbow.low + counts[i]) / rainbow.high};
        rainbow.low += counts[i];
      }
      try {
        Placer(arena, i).lay(counts[i], hues);
      } catch (const Error& error) {
        refuse(declaration, error.what());
      }
    }
  }
  arena.play.work = 0;
  make_way(arena);
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    if (declarations[i].kind == ThingKind::tie && highest(declarations[i].placement.count) > 0)
      lay_ties(arena, i);
  }
}

void lay_again(Arena& arena, NameId name, std::size_t count) {
  const int index = arena.plan->names[name].declaration;
  if (index < 0) return;
  Placer placer(arena, static_cast<std::size_t>(index));
  const std::uint64_t wanted = placer.is_map() || placer.cells() > 0 ? placer.cells() : count;
  placer.lay(static_cast<std::uint32_t>(std::min<std::uint64_t>(wanted, max_balls)));
}

void extend(Arena& arena, NameId name, std::size_t count) {
  if (arena.plan->names[name].ties) return spawn_ties(arena, name, count);
  const int index = arena.plan->names[name].declaration;
  if (index >= 0) Placer(arena, static_cast<std::size_t>(index)).go_on(name, count, 0, {});
}

void spawn(Arena& arena, NameId name, std::optional<std::size_t> count, std::optional<Vec2> at) {
  if (arena.plan->names[name].declaration < 0 || count == 0U) return;
  if (arena.plan->names[name].ties) return spawn_ties(arena, name, count.value_or(SIZE_MAX));
  const auto index = static_cast<std::size_t>(arena.plan->names[name].declaration);
  Placer placer(arena, index);
  const bool grid_of_walls = placer.cells() > 0 && !arena.plan->names[name].balls;
  if (!at && (placer.is_map() || (grid_of_walls && !count))) {
    return placer.lay(static_cast<std::uint32_t>(placer.cells()));
  }
  // Steps begin again after the declared count; without one they go on.
  const Placement& placement = arena.scene->declarations[index].placement;
  const double declared = placement.steps.empty() ? 0 : std::round(highest(placement.count));
  const auto round = placer.cells() > 0 ? placer.cells() : static_cast<std::uint64_t>(declared);
  placer.go_on(name, count.value_or(1), round, at);
}

}  // namespace carom::playing
