#include "physics/broad/rain.hpp"

#include <array>
#include <optional>
#include <utility>

#include "physics/impacts/impact_time.hpp"
#include "physics/prefetch.hpp"

namespace carom::physics {
namespace {

/// Without friction each axis is a problem of its own.
struct Axis {
  double at = 0, velocity = 0;
};

/// The ends of an axis for a ball's centre, and their bounces. Negative if not plain.
struct Ends {
  double low = 0, high = 0;
  double low_bounce = 0, high_bounce = 0;
};

inline std::optional<Axis> fly(Axis axis, double pull, const Ends& ends) {
  double left = tick_seconds;
  for (int bounces = 0; bounces < 8; ++bounces) {
    const double end = axis.at + (axis.velocity + pull * (left / 2)) * left;
    const double apex = std::abs(pull) * left * left / 2;
    const double to_low = end - (pull > 0 ? apex : 0) < ends.low
                              ? first_root(axis.at - ends.low, axis.velocity, pull)
                              : never;
    const double to_high = end + (pull < 0 ? apex : 0) > ends.high
                               ? first_root(ends.high - axis.at, -axis.velocity, -pull)
                               : never;
    const double seconds = std::min(to_low, to_high);
    if (seconds > left) return Axis{end, axis.velocity + pull * left};
    const bool low = to_low < to_high;
    const double bounce = low ? ends.low_bounce : ends.high_bounce;
    if (bounce < 0) break;
    axis = {low ? ends.low : ends.high, (axis.velocity + pull * seconds) * -bounce};
    left -= seconds;
    if (std::abs(axis.velocity) <= hop_speed(low ? -pull : pull)) return Axis{axis.at, 0};
  }
  return std::nullopt;
}

/// A ball's bounce off each edge, by side; negative if there is more to it than that.
using EdgeBounces = std::array<double, Walls::edge_count>;

EdgeBounces edge_bounces(const Model& model, std::uint32_t ball) {
  EdgeBounces bounces{};
  for (std::uint32_t side = 0; side < Walls::edge_count; ++side) {
    const Wall& edge = model.walls[side];
    const Surface surface = model.surface(ball, edge);
    const bool plain = !model.report_all && surface.friction == 0 &&
                       model.groups.between(model.balls.group[ball], edge.def.group) == 0;
    bounces[side] = plain ? surface.bounce : -1;
  }
  return bounces;
}

/// Returns false, having changed nothing, if the ball needs more than plain bounces.
bool bounce_off_edges(Model& model, std::uint32_t ball, const EdgeBounces& bounces) {
  Balls& balls = model.balls;
  if (balls.is(ball, Balls::held)) return false;
  const auto bounce = [&](Side side) { return bounces[static_cast<std::size_t>(side)]; };
  const Bounds& interior = model.walls.interior();
  const double radius = balls.radius[ball];
  const auto x = fly(
      {balls.x[ball], balls.velocity_x[ball]}, 0,
      {interior.low.x + radius, interior.high.x - radius, bounce(Side::left), bounce(Side::right)});
  const auto y = fly(
      {balls.y[ball], balls.velocity_y[ball]}, model.gravity,
      {interior.low.y + radius, interior.high.y - radius, bounce(Side::top), bounce(Side::bottom)});
  if (!x || !y || std::abs(x->velocity) + std::abs(y->velocity) > max_speed) return false;
  balls.previous_x[ball] = x->at;
  balls.previous_y[ball] = y->at;
  balls.set_velocity(ball, {x->velocity, y->velocity});
  return true;
}

}  // namespace

void play_rain(Model& model, Rows rows, std::vector<std::uint32_t>& left_over) {
  const Balls& balls = model.balls;
  const WallDef& floor = model.walls[static_cast<std::uint32_t>(Side::bottom)].def;
  bool glide = model.gravity > 0 && floor.friction == 0 && !balls.any_friction;
  for (std::size_t group = 0; group < balls.count_in_group.size(); ++group) {
    glide = glide && model.groups.collide(static_cast<Group>(group), floor.group);
  }
  const bool alike = !balls.mixed_surfaces && balls.count_in_group[balls.group[0]] == balls.size();
  EdgeBounces bounces = edge_bounces(model, 0);
  const auto bounce = [&](std::span<const std::uint32_t> near_edges) {
    for (const std::uint32_t ball : near_edges) {
      if (!alike) bounces = edge_bounces(model, ball);
      if (!bounce_off_edges(model, ball, bounces)) left_over.push_back(ball);
    }
  };
  // Each block's bounces wait for the next block, by when what they read has been fetched.
  std::array<std::array<std::uint32_t, rain_block + 1>, 2> lists{};
  std::span<const std::uint32_t> waiting;
  for (std::uint32_t first = rows.first; first < rows.last; first += rain_block) {
    const Rows block{first, std::min(first + rain_block, rows.last)};
    auto& listed = lists[first / rain_block % 2];
    const auto near_edges = std::span(listed).first(rain_rows(model, block, glide, listed.data()));
    if (!alike) {
      for (const std::uint32_t ball : near_edges) prefetch(balls.details[ball], balls.group[ball]);
    }
    bounce(std::exchange(waiting, near_edges));
  }
  bounce(waiting);
}

}  // namespace carom::physics
