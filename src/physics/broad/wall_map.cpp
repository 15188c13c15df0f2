#include "physics/broad/wall_map.hpp"

#include <array>
#include <optional>

namespace carom::physics {
namespace {

constexpr std::size_t fewest_to_map = 512;
constexpr std::size_t balls_per_cell = 16;
constexpr std::size_t balls_per_piece = 32;
constexpr std::size_t map_sample = 32;

bool concerns(const Model& model, const Wall& wall, std::span<const Group> groups) {
  return std::any_of(groups.begin(), groups.end(), [&](Group group) {
    return model.blocks(wall, group) ||
           model.groups.has(group, wall.def.group,
                            Groups::watched | Groups::escapes | Groups::touches);
  });
}

/// What a disc has to do with the walls in this tick.
struct Surroundings {
  bool meets = false;
  std::uint32_t zone = none;  // that holds all of it, and is not counted as met
};

/// Only of the walls from slot `first` on.
Surroundings surroundings(const Model& model, std::span<const Group> groups, const Disc& disc,
                          std::uint32_t first) {
  const Disc touched{disc.centre, disc.radius * (1 + untouch_share)};
  Surroundings found;
  model.walls.near(disc.centre, disc.radius, [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    if (found.meets || slot < first || !concerns(model, wall, groups)) return;
    const Pose pose{wall.course.at, wall.turn};
    // A wall with a mass may yet change course, and a ring is left through its gaps.
    found.meets = slot < Walls::edge_count || wall.movable() || wall.circle().radius > 0 ||
                  wall.may_cross(touched, pose, tick_seconds);
    if (found.meets || !wall.geometry->encloses(pose.to_local(disc.centre))) return;
    found.meets = std::exchange(found.zone, slot) != none ||
                  std::any_of(groups.begin(), groups.end(),
                              [&](Group group) { return model.blocks(wall, group); });
  });
  return found;
}

/// Round the walls that concern some groups, unless they have too many pieces to map.
std::optional<Bounds> extent_to_map(const Model& model, std::span<const Group> groups) {
  Bounds extent = nowhere;
  std::size_t pieces = 0;
  for (std::uint32_t slot = Walls::edge_count; slot < model.walls.slots().capacity(); ++slot) {
    const Wall& wall = model.walls[slot];
    if (!model.walls.slots().used(slot) || !concerns(model, wall, groups)) continue;
    pieces += wall.geometry->pieces.size();
    if (pieces > model.balls.size() / balls_per_piece) return std::nullopt;
    extent = merged(extent, wall.swept_bounds());
  }
  return extent;
}

}  // namespace

bool meets_walls(const Model& model, Group group, const Disc& disc) {
  const auto [meets, zone] = surroundings(model, {&group, 1}, disc, 0);
  return meets || zone != none;
}

void WallMap::erase(const Walls& walls) {
  rooms_.across = rooms_.down = {};
  rooms_.reach.assign(1, 0);
  rooms_.extent = walls.extent();
}

void WallMap::draw(const Model& model, std::span<const Group> groups) {
  erase(model.walls);
  const Balls& balls = model.balls;
  const auto extent = balls.size() >= fewest_to_map ? extent_to_map(model, groups) : std::nullopt;
  if (!extent) return;
  const Bounds& walls = rooms_.extent = *extent;
  if (walls.low.x == never) return;

  std::array<float, map_sample> reaches{};
  Bounds crowd = nowhere;
  for (std::uint32_t i = 0; i < map_sample; ++i) {
    const std::uint32_t ball = sampled(i, map_sample, balls.size());
    const Motion motion{balls.at(ball), balls.velocity(ball), model.gravity};
    reaches[i] = static_cast<float>(motion.sweep(balls.radius[ball], tick_seconds).radius);
    crowd = merged(crowd, around(motion.at, 0));
  }
  // The largest and the fastest few are left to ask for themselves.
  std::sort(reaches.data(), reaches.data() + map_sample);
  room_ = 1.5F * reaches[map_sample * 7 / 8];

  const Vec2 missed = (crowd.high - crowd.low) / 8;  // by the sample
  const auto ends = [&](double Vec2::* axis) {
    return std::pair{std::max(crowd.low.*axis - missed.*axis, walls.low.*axis) - room_,
                     std::min(crowd.high.*axis + missed.*axis, walls.high.*axis) + room_};
  };
  const auto [left, right] = ends(&Vec2::x);
  const auto [top, bottom] = ends(&Vec2::y);
  const Vec2 size{right - left, bottom - top};
  if (size.x <= 0 || size.y <= 0) return;
  const double cells = static_cast<double>(balls.size()) / balls_per_cell;
  const double cell =
      std::max({std::sqrt(size.x * size.y / cells), (size.x + size.y) / cells, double{room_}});
  rooms_.across = {left - cell, 1 / cell, static_cast<std::uint32_t>(size.x / cell) + 3};
  rooms_.down = {top - cell, 1 / cell, static_cast<std::uint32_t>(size.y / cell) + 3};
  rooms_.reach.resize(std::size_t{rooms_.across.cells} * rooms_.down.cells);
  zones_.resize(rooms_.reach.size());
  draw_block(model, groups, {1, rooms_.across.cells - 1}, {1, rooms_.down.cells - 1});
}

void WallMap::draw_block(const Model& model, std::span<const Group> groups, Rows across,
                         Rows down) {
  const double cell = 1 / rooms_.across.per_px;
  const Vec2 half = Vec2{1.0 * across.size(), 1.0 * down.size()} * (cell / 2);
  const Vec2 centre =
      Vec2{rooms_.across.origin + across.first * cell, rooms_.down.origin + down.first * cell} +
      half;
  // A ball's cell is worked out in floats.
  const double error = cell / 64 + 4 * Sweep::place_error * rough_length(centre);
  const auto [meets, zone] =
      surroundings(model, groups, {centre, length(half) + error + room_}, Walls::edge_count);
  if (!meets) {
    for (std::size_t row = down.first; row < down.last; ++row) {
      const std::size_t first = row * rooms_.across.cells + across.first;
      std::fill_n(&rooms_.reach[first], across.size(), zone == none ? room_ : -room_);
      if (zone != none) std::fill_n(&zones_[first], across.size(), zone);
    }
    return;
  }
  Rows& longer = across.size() > down.size() ? across : down;
  const Rows whole = longer;
  if (whole.size() == 1) return;
  const std::uint32_t middle = whole.first + whole.size() / 2;
  for (const Rows part : {Rows{whole.first, middle}, Rows{middle, whole.last}}) {
    longer = part;
    draw_block(model, groups, across, down);
  }
}

}  // namespace carom::physics
