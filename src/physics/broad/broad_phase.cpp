#include "physics/broad/broad_phase.hpp"

#include <numeric>

#include "physics/forces/acceleration.hpp"

namespace carom::physics {
namespace {

/// Up to this many balls, trying every pair is quicker than a grid.
constexpr std::size_t few_balls = 12;
constexpr std::size_t fewest_to_sort = 1024;
constexpr std::uint32_t ticks_between_sorts = 64;

}  // namespace

void BroadPhase::assign_roles(const Model& model) {
  const std::vector<std::uint32_t>& counts = model.balls.count_in_group;
  groups_in_use_.clear();
  for (std::size_t group = 0; group < counts.size(); ++group) {
    if (counts[group] > 0) groups_in_use_.push_back(static_cast<Group>(group));
  }
  role_.assign(counts.size(), {});
  colliding_ = 0;
  for (const Group own : groups_in_use_) {
    for (const Group other : groups_in_use_) {
      if (other == own && counts[own] == 1) continue;
      role_[own].senses = role_[own].senses || model.groups.sense(own, other);
      role_[own].collides = role_[own].collides || model.groups.collide(own, other);
    }
    if (role_[own].collides) colliding_ += counts[own];
  }
  meeting_ = groups_in_use_;
  std::erase_if(meeting_, [this](Group own) { return !role_[own].meets(); });
  ghosts_.choose(model, meeting_);
}

void BroadPhase::look_closer(const Model& model, std::uint32_t ball, Chunk& chunk) {
  const Balls& balls = model.balls;
  if (balls.is(ball, Balls::held)) return;
  const double radius = balls.radius[ball];
  const Vec2 velocity = balls.velocity(ball);
  const bool own = balls.is(ball, Balls::forced);
  const Vec2 acceleration = acceleration_of(model, ball, velocity, tick_seconds, false).value;
  Disc disc = Motion{balls.at(ball), velocity, acceleration}.sweep(radius, tick_seconds);
  const double travel = 2 * (disc.radius - radius);
  const bool fast =
      meets_balls(balls, ball)
          ? travel > ball_leg(radius) || stream_.reaches({disc.centre, disc.radius + radius})
          : travel > wall_leg(radius);
  if (fast) {
    chunk.fast.push_back(ball);
    disc = {balls.at(ball), radius};
  }
  if (fast || own || balls.is(ball, Balls::overlapping)) {
    const double margin =
        balls.is(ball, Balls::overlapping) ? overlap_margin_share : contact_margin_share;
    sweeps_.set(ball, Sweep::of({disc.centre, disc.radius + margin * radius}));
  }
  const Disc swept = sweeps_[ball].disc();
  if (!wall_map_.is_clear(model.walls, swept)) {
    if (meets_walls(model, balls.group[ball], swept)) chunk.near_walls.push_back(ball);
  } else if (const std::uint32_t zone = wall_map_.zone_at(swept.centre); zone != none) {
    chunk.in_zones.push_back({ball, zone});
  }
}

void BroadPhase::survey(Model& model, Rows rows, Chunk& chunk) {
  for (auto* list : {&chunk.near_walls, &chunk.fast, &chunk.listed}) {
    list->clear();
    list->reserve(headroom(rows.size(), 4));
  }
  chunk.in_zones.clear();
  sweep_rows(model, wall_map_.rooms(), rows, meeting_.empty(), sweeps_, chunk.listed);
  for (const std::uint32_t ball : chunk.listed) look_closer(model, ball, chunk);
}

void BroadPhase::find(Model& model, const Workers& workers) {
  const Balls& balls = model.balls;
  assign_roles(model);
  stream_ = Stream(model);
  wall_map_.draw(model, groups_in_use_);
  sweeps_.resize(balls.size());
  const std::size_t jobs = Workers::jobs_for(balls.size());
  if (chunks_.size() < jobs) chunks_.resize(jobs);
  workers.run_over(balls.size(),
                   [&](std::size_t i, Rows rows) { survey(model, rows, chunks_[i]); });
  for (auto* list : {&near_walls_, &fast_}) {
    list->clear();
    list->reserve(headroom(balls.size(), 4));
  }
  in_zones_.clear();
  for (const Chunk& chunk : std::span(chunks_).first(jobs)) {
    in_zones_.insert(in_zones_.end(), chunk.in_zones.begin(), chunk.in_zones.end());
    near_walls_.insert(near_walls_.end(), chunk.near_walls.begin(), chunk.near_walls.end());
    fast_.insert(fast_.end(), chunk.fast.begin(), chunk.fast.end());
  }
  pair_up(model, workers);
}

void BroadPhase::list_members(const Balls& balls) {
  if (colliding_ == balls.size() && balls.held_count == 0 && !has_ghosts()) {
    // The list is still right if it ends in the last row, for it is in order and has no repeats.
    if (members_.size() != balls.size() ||
        (!members_.empty() && members_.back() != balls.size() - 1)) {
      members_.resize(balls.size());
      std::iota(members_.begin(), members_.end(), 0U);
    }
    return;
  }
  members_.clear();
  const auto end = balls.group.end();
  for (auto run = balls.group.begin(); run != end && !meeting_.empty();) {
    const Group group = *run;
    auto ball = static_cast<std::uint32_t>(run - balls.group.begin());
    run = std::find_if(run, end, [group](Group other) { return other != group; });
    if (ghosts_.has(group) || !role_[group].meets()) continue;
    for (; ball < run - balls.group.begin(); ++ball) {
      if (!balls.is(ball, Balls::held)) members_.push_back(ball);
    }
  }
}

void BroadPhase::pair_up(Model& model, const Workers& workers) {
  list_members(model.balls);
  pairs_.clear();
  pairs_.reserve(headroom(std::min(colliding_, members_.size()), 2));
  gridded_ = members_.size() > few_balls;
  if (gridded_ &&
      !grid_.build(sweeps_, members_, workers, ghosts_.others_meet() ? &pairs_ : nullptr))
    model.limits.work = true;
  for (std::size_t i = 0; i < members_.size() && !gridded_; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (sweeps_[members_[i]].overlaps(sweeps_[members_[j]])) {
        pairs_.push_back({members_[j], members_[i]});
      }
    }
  }
  pairs_of_members_ = pairs_.size();
  if (has_ghosts()) ghosts_.build(model, sweeps_, members_, pairs_);
}

void BroadPhase::move(Model& model, std::uint32_t ball, const Disc& disc,
                      RoomyList<std::uint32_t>& found) {
  const Sweep sweep = Sweep::of(disc);
  const bool ghost = ghosts_.has(model.balls.group[ball]);
  if (!gridded_) {
    std::copy(members_.begin(), members_.end(), found.tail(members_.size()));
    found.count += members_.size();
  } else if (ghost) {
    grid_.near(sweep, found);
  } else if (ghosts_.others_meet()) {
    grid_.move(ball, sweep, found);
  } else {
    grid_.make_stray(ball, sweep);
  }
  if (ghost) {
    ghosts_.move(ball, sweep);
  } else if (has_ghosts()) {
    ghosts_.near(model, sweeps_, sweep, found);
  }
}

void BroadPhase::add_near(const Model& model, std::uint32_t wall) {
  if (model.walls[wall].movable()) wall_map_.erase(model.walls);
  const Bounds area = model.walls[wall].swept_bounds();
  for (std::uint32_t ball = 0; ball < model.balls.size(); ++ball) {
    const Disc disc = sweeps_[ball].disc();
    if (model.balls.is(ball, Balls::held) || !intersect(area, around(disc.centre, disc.radius)))
      continue;
    near_walls_.push_back(ball);
  }
  std::sort(near_walls_.begin(), near_walls_.end());
  near_walls_.erase(std::unique(near_walls_.begin(), near_walls_.end()), near_walls_.end());
}

void BroadPhase::sort_rows(Model& model) {
  if (colliding_ < fewest_to_sort || !gridded_) return;
  if (model.ticks_to_sort-- > 0) return;
  model.ticks_to_sort = ticks_between_sorts - 1;
  order_.assign(grid_.order().begin(), grid_.order().end());
  spare_.assign(model.balls.size(), std::byte{0});
  for (const std::uint32_t ball : order_) spare_[ball] = std::byte{1};
  for (std::uint32_t ball = 0; ball < model.balls.size(); ++ball) {
    if (spare_[ball] == std::byte{0}) order_.push_back(ball);
  }
  model.balls.reorder(order_, spare_);
  model.pulls_known = false;
}

}  // namespace carom::physics
