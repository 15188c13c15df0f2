#include "physics/broad/broad_phase.hpp"

namespace carom::physics {
namespace {

/// Up to this many balls, trying every pair is quicker than a grid.
constexpr std::size_t few_balls = 12;
constexpr std::size_t fewest_to_sort = 1024;
constexpr std::uint32_t ticks_between_sorts = 64;
constexpr std::uint32_t balls_in_chunk = 8192;

/// Whether a ball that covers `disc` can have anything to do with a wall.
bool meets_walls(const Model& model, std::uint32_t ball, const Disc& disc) {
  bool meets = false;
  model.walls.near(disc.centre, disc.radius, [&](std::uint32_t slot) {
    meets = meets || model.groups.between(model.balls.group[ball], model.walls[slot].def.group) !=
                         Groups::through;
  });
  return meets;
}

}  // namespace

void BroadPhase::assign_roles(const Model& model) {
  const std::vector<std::uint32_t>& counts = model.balls.count_in_group;
  groups_in_use_.clear();
  for (std::size_t group = 0; group < counts.size(); ++group) {
    if (counts[group] > 0) groups_in_use_.push_back(static_cast<Group>(group));
  }
  role_.assign(counts.size(), Role::alone);
  colliding_ = 0;
  for (const Group own : groups_in_use_) {
    for (const Group other : groups_in_use_) {
      if (other == own && counts[own] == 1) continue;
      if (model.groups.sense(own, other)) role_[own] = Role::senses;
      if (model.groups.collide(own, other)) {
        role_[own] = Role::collides;
        colliding_ += counts[own];
        break;
      }
    }
  }
}

void BroadPhase::survey(const Model& model, std::uint32_t first, std::uint32_t last, Chunk& chunk) {
  const Balls& balls = model.balls;
  chunk.near_walls.clear();
  chunk.fast.clear();
  for (std::uint32_t ball = first; ball < last; ++ball) {
    if (balls.is(ball, Balls::held)) continue;
    const double radius = balls.radius[ball];
    const Motion motion{balls.at(ball), balls.velocity(ball), {0, model.gravity}};
    Disc disc = motion.sweep(radius, tick_seconds);
    if (2 * (disc.radius - radius) > 6 * radius + longest_sweep_) {
      chunk.fast.push_back(ball);
      disc = {motion.at, radius};
    }
    double margin = touching_share;
    if (balls.is(ball, Balls::resting)) margin = pile_margin_share;
    if (balls.is(ball, Balls::crowded)) margin = 0.5;
    disc.radius += margin * radius;
    sweeps_.set(ball, Sweep::of(disc));
    if (meets_walls(model, ball, disc)) chunk.near_walls.push_back(ball);
  }
}

void BroadPhase::find(Model& model, const Workers& workers) {
  const Balls& balls = model.balls;
  assign_roles(model);
  // In a sparse scene a long sweep still meets few others.
  const Vec2 size = model.walls.size();
  longest_sweep_ =
      std::min(200.0, std::sqrt(size.x * size.y / static_cast<double>(colliding_ + 1)));
  sweeps_.resize(balls.size());
  const std::size_t chunks = (balls.size() + balls_in_chunk - 1) / balls_in_chunk;
  if (chunks_.size() < chunks) chunks_.resize(chunks);
  workers.run(chunks, [&](std::size_t i) {
    const auto first = static_cast<std::uint32_t>(i * balls_in_chunk);
    survey(model, first, std::min(first + balls_in_chunk, balls.size()), chunks_[i]);
  });
  near_walls_.clear();
  fast_.clear();
  for (std::size_t i = 0; i < chunks; ++i) {
    near_walls_.insert(near_walls_.end(), chunks_[i].near_walls.begin(),
                       chunks_[i].near_walls.end());
    fast_.insert(fast_.end(), chunks_[i].fast.begin(), chunks_[i].fast.end());
  }

  members_.clear();
  pairs_.clear();
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    if (meets_balls(balls, ball) && !balls.is(ball, Balls::held)) members_.push_back(ball);
  }
  gridded_ = members_.size() > few_balls;
  if (gridded_) {
    if (!grid_.build(sweeps_, members_, workers, pairs_)) model.limits.work = true;
    return;
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (sweeps_[members_[i]].overlaps(sweeps_[members_[j]])) {
        pairs_.push_back({members_[j], members_[i]});
      }
    }
  }
}

std::span<const std::uint32_t> BroadPhase::move(std::uint32_t ball, const Disc& disc,
                                                std::size_t& work) {
  if (!gridded_) return members_;
  const Sweep sweep = Sweep::of(disc);
  grid_.move(sweeps_, ball, sweep);
  work += grid_.near(sweep, found_);
  return found_;
}

double BroadPhase::leg_length(const Balls& balls, std::uint32_t ball) const {
  const double radius = balls.radius[ball];
  if (gridded_ && colliding_ > few_balls && role_[balls.group[ball]] == Role::collides) {
    return 2 * radius + 3 * grid_.cell_size();
  }
  return 16 * radius + 256;
}

void BroadPhase::sort_rows(Model& model) {
  if (colliding_ < fewest_to_sort || !gridded_) return;
  if (model.ticks_since_sort++ % ticks_between_sorts != 0) return;
  model.ticks_since_sort = 1;
  const std::uint32_t count = model.balls.size();
  members_.assign(grid_.order().begin(), grid_.order().end());
  found_.assign(count, 0);
  for (const std::uint32_t ball : members_) found_[ball] = 1;
  for (std::uint32_t ball = 0; ball < count; ++ball) {
    if (found_[ball] == 0) members_.push_back(ball);
  }
  model.balls.reorder(members_, spare_);
}

}  // namespace carom::physics
