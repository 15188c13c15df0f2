#include "physics/touches.hpp"

#include <algorithm>

#include "physics/order.hpp"
#include "physics/solver/contact_finder.hpp"

namespace carom::physics {
namespace {

std::uint32_t both(Group a, Group b) { return a * max_groups + b; }

}  // namespace

bool Touches::was_touching(const Key& key) const {
  return std::binary_search(before_.begin(), before_.end(), key);
}

void Touches::look(Model& model, const BroadPhase& broad) {
  const Balls& balls = model.balls;
  // Whether it is news.
  const auto note = [this](const Key& key, const Approach& approach) {
    const bool known = was_touching(key);
    if (approach.gap > (known ? untouch_share : touch_share) * approach.small) return false;
    // What is about to hit will be reported as it does.
    if (!known && !approach.touching() && approach.closing * tick_seconds > approach.gap)
      return false;
    now_.push_back(key);
    return !known;
  };
  const auto hit = [&](std::uint32_t ball, const Approach& approach) {
    return Hit{.kind = Hit::Kind::touch,
               .at = balls.at(ball) - approach.normal * balls.radius[ball],
               .normal = approach.normal,
               .speed = std::max(0.0, approach.closing)};
  };
  for (auto [a, b] : broad.pairs()) {
    if (!model.groups.has(balls.group[a], balls.group[b], Groups::touches)) continue;
    if (balls.age[a] > balls.age[b]) std::swap(a, b);
    const Approach approach({balls.at(a) - balls.at(b), balls.velocity(a) - balls.velocity(b)},
                            balls.radius[a], balls.radius[b]);
    if (note({balls.age[a], balls.age[b], both(balls.group[a], balls.group[b])}, approach))
      model.log_balls(hit(a, approach), a, b);
  }
  for (const std::uint32_t ball : broad.near_walls()) {
    const Motion motion{balls.at(ball), balls.velocity(ball)};
    const double reach = balls.radius[ball] * (1 + untouch_share);
    model.walls.near(motion.at, reach, [&](std::uint32_t slot) {
      const Wall& wall = model.walls[slot];
      if (!model.groups.has(balls.group[ball], wall.def.group, Groups::touches)) return;
      const Pose pose = wall.pose(0);
      Approach nearest({}, balls.radius[ball], balls.radius[ball]);
      if (!wall.geometry->encloses(pose.to_local(motion.at))) nearest.gap = never;
      pieces_near(wall, pose, 0, motion.at, reach, [&](std::uint32_t piece) {
        const Approach approach(motion, balls.radius[ball], pose, wall.geometry->pieces[piece]);
        if (approach.gap < nearest.gap) nearest = approach;
      });
      const Key key{balls.age[ball], model.walls.slots().serial(slot),
                    both(balls.group[ball], wall.def.group), true};
      if (note(key, nearest)) model.log_wall(hit(ball, nearest), ball, slot);
    });
  }
}

void Touches::report(Model& model) {
  const Balls& balls = model.balls;
  put_in_order(now_);
  before_.swap(now_);
  now_.clear();
  const auto group_of = [&](BallId id) { return balls.group[balls.index_of_slot[id.slot]]; };
  std::vector<HitLog::Entry>& entries = model.log.pending();
  for (std::size_t i = 0, count = entries.size(), kept = 0; i <= count; ++i) {
    if (i == count) {
      entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(kept),
                    entries.begin() + static_cast<std::ptrdiff_t>(count));
      break;
    }
    HitLog::Entry entry = entries[i];
    const Hit::Kind kind = entry.hit.kind;
    const Group a = group_of(entry.hit.ball);
    const Group b =
        entry.hit.wall ? model.walls[entry.hit.wall.slot].def.group : group_of(entry.hit.other);
    const bool meeting = kind == Hit::Kind::bounce || kind == Hit::Kind::overlap;
    if (!meeting || model.groups.has(a, b, Groups::watched) ||
        (model.report_all && kind == Hit::Kind::bounce))
      entries[kept++] = entry;
    const Key key{entry.first, entry.second, both(a, b), static_cast<bool>(entry.hit.wall)};
    if (!meeting || !model.groups.has(a, b, Groups::touches) || was_touching(key)) continue;
    before_.insert(std::lower_bound(before_.begin(), before_.end(), key), key);
    entry.hit.kind = Hit::Kind::touch;
    entries.push_back(entry);
  }
}

}  // namespace carom::physics
