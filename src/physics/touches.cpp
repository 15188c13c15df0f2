#include "physics/touches.hpp"

#include <algorithm>

#include "physics/solver/contact_finder.hpp"

namespace carom::physics {
namespace {

bool has_parted(const Approach& approach) { return approach.gap > untouch_share * approach.small; }

/// What is about to hit will be reported as it does.
bool has_arrived(const Approach& approach) {
  return approach.gap <= touch_share * approach.small &&
         (approach.touching() || approach.closing * tick_seconds <= approach.gap);
}

Hit touch_of(const Balls& balls, std::uint32_t ball, const Approach& approach) {
  return {.kind = Hit::Kind::touch,
          .at = balls.at(ball) - approach.normal * balls.radius[ball],
          .normal = approach.normal,
          .speed = std::max(0.0, approach.closing)};
}

std::pair<Group, Group> groups_of(const Model& model, const Hit& hit) {
  const auto of = [&](BallId id) { return model.balls.group[model.balls.index_of_slot[id.slot]]; };
  return {of(hit.ball), hit.wall ? model.walls[hit.wall.slot].def.group : of(hit.other)};
}

/// A thing that changes its group touches anew.
Overlaps::Key key_of(const HitLog::Entry& entry, std::pair<Group, Group> groups) {
  return {entry.first * max_groups + groups.first,
          (entry.second * max_groups + groups.second) * 2 + (entry.hit.wall ? 1 : 0)};
}

void log_ball_contact(Model& model, Pair near) {
  const Balls& balls = model.balls;
  if (!model.groups.has(balls.group[near.a], balls.group[near.b], Groups::touches)) return;
  const auto [a, b] = balls.by_age(near.a, near.b);
  const Approach approach({balls.at(a) - balls.at(b), balls.velocity(a) - balls.velocity(b)},
                          balls.radius[a], balls.radius[b]);
  model.log_balls(touch_of(balls, a, approach), a, b, has_arrived(approach));
}

void log_wall_contact(Model& model, std::uint32_t ball, std::uint32_t slot) {
  const Balls& balls = model.balls;
  const Wall& wall = model.walls[slot];
  if (!model.groups.has(balls.group[ball], wall.def.group, Groups::touches)) return;
  const Motion motion{balls.at(ball), balls.velocity(ball)};
  const double radius = balls.radius[ball];
  const Pose pose = wall.pose(0);
  Approach nearest({}, radius, radius);
  if (!wall.geometry->encloses(pose.to_local(motion.at))) nearest.gap = never;
  pieces_near(wall, pose, 0, motion.at, radius * (1 + untouch_share), [&](std::uint32_t piece) {
    const Approach approach(motion, radius, pose, wall.geometry->pieces[piece]);
    if (approach.gap < nearest.gap) nearest = approach;
  });
  if (!has_parted(nearest))
    model.log_wall(touch_of(balls, ball, nearest), ball, slot, has_arrived(nearest));
}

}  // namespace

void log_contacts(Model& model, const BroadPhase& broad) {
  const Balls& balls = model.balls;
  // In two stages, or each pair that is near would be a branch mispredicted.
  std::array<Pair, 64> near;
  for (std::span<const Pair> left = broad.pairs(); !left.empty();) {
    std::size_t count = 0;
    std::size_t seen = 0;
    for (; seen < left.size() && count < near.size(); ++seen) {
      const auto [a, b] = near[count] = left[seen];
      const Vec2 offset = balls.at(a) - balls.at(b);
      const double reach = balls.radius[a] + balls.radius[b] +
                           untouch_share * std::min(balls.radius[a], balls.radius[b]);
      count += dot(offset, offset) <= reach * reach ? 1 : 0;
    }
    for (const Pair pair : std::span(near).first(count)) log_ball_contact(model, pair);
    left = left.subspan(seen);
  }
  for (const std::uint32_t ball : broad.near_walls()) {
    model.walls.near(balls.at(ball), balls.radius[ball] * (1 + untouch_share),
                     [&](std::uint32_t slot) { log_wall_contact(model, ball, slot); });
  }
  for (const auto [ball, slot] : broad.in_zones()) log_wall_contact(model, ball, slot);
}

void sift_touches(Model& model) {
  Overlaps& touching = model.touches;
  std::vector<HitLog::Entry>& entries = model.log.pending();
  std::erase_if(entries, [&](const HitLog::Entry& entry) {
    if (entry.hit.kind != Hit::Kind::touch) return false;
    const Overlaps::Key key = key_of(entry, groups_of(model, entry.hit));
    return (!entry.begins && !touching.knows(key)) || !touching.is_news(key, 0, false);
  });
  touching.forget_unnoted();  // they have parted, so their hits are news

  for (std::size_t i = 0, count = entries.size(); i < count; ++i) {
    const Hit::Kind kind = entries[i].hit.kind;
    if (kind != Hit::Kind::bounce && kind != Hit::Kind::overlap) continue;
    const auto [a, b] = groups_of(model, entries[i].hit);
    const bool wanted =
        model.groups.has(a, b, Groups::watched) || (model.report_all && kind == Hit::Kind::bounce);
    if (model.groups.has(a, b, Groups::touches) &&
        touching.is_news(key_of(entries[i], {a, b}), 0, false)) {
      (wanted ? entries.emplace_back(entries[i]) : entries[i]).hit.kind = Hit::Kind::touch;
    } else if (!wanted) {
      entries[i].first = 0;  // which is no age
    }
  }
  std::erase_if(entries, [](const HitLog::Entry& entry) { return entry.first == 0; });
  touching.end_tick();
}

}  // namespace carom::physics
