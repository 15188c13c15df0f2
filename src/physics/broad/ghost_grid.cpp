#include "physics/broad/ghost_grid.hpp"

#include "physics/order.hpp"

namespace carom::physics {
namespace {

constexpr std::size_t fewest_ghosts = 64;  // in a group
/// Px beyond the others' sweeps within which ghosts are filed at first.
constexpr double ghost_margin = 32;

}  // namespace

// The largest groups go first. If the rest meet each other, each of those must then search twice,
// so there are none unless they outnumber them.
void GhostGrid::choose(const Model& model, std::span<Group> groups) {
  const std::vector<std::uint32_t>& counts = model.balls.count_in_group;
  put_in_order(groups, [&](Group a, Group b) { return counts[a] > counts[b]; });
  is_ghost_.assign(counts.size(), 0);
  std::int64_t majority = 0;
  others_meet_ = false;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Group own = groups[i];
    const auto meets_earlier = [&](bool ghosts) {
      return std::any_of(groups.data(), &groups[i], [&](Group other) {
        return (is_ghost_[other] != 0) == ghosts && model.groups.meet(own, other);
      });
    };
    const bool meets_itself = model.groups.meet(own, own);
    const bool ghost = counts[own] >= fewest_ghosts && !meets_itself && !meets_earlier(true);
    is_ghost_[own] = ghost ? 1 : 0;
    majority += (ghost ? 1 : -1) * std::int64_t{counts[own]};
    others_meet_ =
        others_meet_ || (!ghost && ((meets_itself && counts[own] > 1) || meets_earlier(false)));
  }
  const bool found = std::find(is_ghost_.begin(), is_ghost_.end(), 1) != is_ghost_.end();
  any_ = found && (majority > 0 || !others_meet_);
  others_meet_ = others_meet_ || !any_;
}

void GhostGrid::file(Model& model, const Sweeps& sweeps) {
  const Balls& balls = model.balls;
  filed_.clear();
  find_sweeps(sweeps, area_, filed_);
  std::erase_if(filed_, [&](std::uint32_t ball) {
    return !has(balls.group[ball]) || balls.is(ball, Balls::held);
  });
  if (!grid_.build(sweeps, filed_, Workers(1), nullptr)) model.limits.work = true;
  for (const auto& [ghost, sweep] : moves_) grid_.make_stray(ghost, sweep);
}

void GhostGrid::build(Model& model, const Sweeps& sweeps, std::span<const std::uint32_t> others,
                      std::vector<Pair>& pairs) {
  Bounds all = others.empty() ? Bounds{} : nowhere;
  for (const std::uint32_t ball : others)
    all = merged(all, around(sweeps[ball].disc().centre, sweeps[ball].reach));
  area_ = Sweep::of({(all.low + all.high) / 2, length(all.high - all.low) / 2 + ghost_margin});
  moves_.clear();
  file(model, sweeps);
  std::size_t work = 0;
  for (const std::uint32_t ball : others) {
    found_.count = 0;
    work += grid_.near(sweeps[ball], found_);
    for (const std::uint32_t ghost : found_.items()) pairs.push_back({ghost, ball});
    if (work <= most_search_work(model.balls.size())) continue;
    model.limits.work = true;
    return;
  }
}

void GhostGrid::move(std::uint32_t ghost, const Sweep& sweep) {
  moves_.emplace_back(ghost, sweep);
  if (area_.overlaps(sweep)) grid_.make_stray(ghost, sweep);
}

void GhostGrid::near(Model& model, const Sweeps& sweeps, const Sweep& sweep,
                     RoomyList<std::uint32_t>& found) {
  if (!area_.disc().contains(sweep.disc())) {
    area_.reach = std::numeric_limits<float>::infinity();
    file(model, sweeps);
  }
  grid_.near(sweep, found);
}

}  // namespace carom::physics
