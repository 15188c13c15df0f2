// How the balls that overlap are gathered into clusters.

#include "physics/overlap/separation.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "physics/overlap/clearance.hpp"
#include "physics/sets.hpp"
#include "physics/solver/contact_finder.hpp"

namespace carom::physics {

namespace {

/// Notes which ways a taut rod or string, from `far`, keeps the wall at its `end` from going.
void moor(Model& model, const TieState& tie, const TieEnd& end, const TieEnd& far) {
  if (!end.wall || end.wall == far.wall || model.free_ball(far) != none ||
      tie.def.kind == TieDef::Kind::spring)
    return;
  Wall& wall = model.walls[end.wall.slot];
  const Nearest line = nearest_disc(model.place_of(end) - model.place_of(far), 0);
  if (!tie.pushes() && line.distance < (1 - tie_slack) * *tie.def.length) return;
  const double lengthens = dot(line.normal, wall.lever(model.place_of(end) - wall.def.at));
  wall.moored[0] |= tie.pushes() || lengthens < 0;
  wall.moored[1] |= tie.pushes() || lengthens > 0;
}

}  // namespace

bool measure_ties(Model& model) {
  bool any = false;
  for (const std::uint32_t slot : model.walls.moving()) model.walls[slot].moored = {};
  for (std::uint32_t slot = 0; slot < model.ties.slots().capacity(); ++slot) {
    TieState& tie = model.ties[slot];
    if (!model.ties.slots().used(slot)) continue;
    tie.impulse = 0;
    tie.is_contact = model.replaces_contact(tie.def);
    tie.excess = tie.excess_at(length(model.place_of(tie.def.from) - model.place_of(tie.def.to)));
    any = any || tie.excess != 0;
    moor(model, tie, tie.def.from, tie.def.to);
    moor(model, tie, tie.def.to, tie.def.from);
  }
  return any;
}

void mark_tangles(Model& model, const BroadPhase& broad) {
  Balls& balls = model.balls;
  if (!model.any_overlapping) return;
  for (const auto [a, b] : broad.pairs()) {
    if (!balls.either(a, b, Balls::overlapping) || !model.collide(a, b)) continue;
    if (!Approach({balls.at(a) - balls.at(b)}, balls.radius[a], balls.radius[b]).tangled())
      continue;
    balls.strain[a].tangled = balls.strain[b].tangled = balls.any_strain = true;
  }
}

std::uint32_t Separation::member(const Model& model, std::uint32_t ball, int ring) {
  if (member_of_[ball] != none) return member_of_[ball];
  const Vec2 at = model.balls.at(ball);
  const double radius = model.balls.radius[ball];
  const bool open = depth_in_walls(model, {model.balls.group[ball], ball}, {at, 2 * radius}) < 0;
  const auto index = static_cast<std::uint32_t>(members_.size());
  members_.push_back({.ball = ball, .start = at, .radius = radius});
  members_.back().ring = static_cast<std::uint8_t>(ring);
  members_.back().in_the_open = open;
  members_.back().room = {at, open ? radius : 0};
  return member_of_[ball] = index;
}

/// Links the balls that overlap or whose ties are out, and a few rings of their neighbours. The
/// last ring is leashed, so as not to be moved far into those beyond it.
void Separation::gather(const Model& model, const BroadPhase& broad) {
  const Balls& balls = model.balls;
  const auto link = [&](std::uint32_t a, std::uint32_t b) {
    const std::uint32_t index = model.find(model.contacts, a, b);
    const bool rests = index != none && !model.contacts[index].severed;
    const double slack =
        (rests ? resting_overlap_share : slight_share) * std::min(balls.radius[a], balls.radius[b]);
    return Link{.least = balls.radius[a] + balls.radius[b] -
                         (rests ? model.contacts[index].sunk + slack / 2 : 0),
                .slack = rests ? slack / 2 : slack};
  };
  for (const auto [a, b] : broad.pairs()) {
    if (!is_suspect(balls, a) && !is_suspect(balls, b)) continue;
    const Vec2 offset = balls.at(a) - balls.at(b);
    const double contact = balls.radius[a] + balls.radius[b];
    if (dot(offset, offset) >= contact * contact || !model.collide(a, b) ||
        balls.both(a, b, Balls::asleep))
      continue;
    if (const Link own = link(a, b); length(offset) >= own.least - own.slack) continue;
    for (const std::uint32_t ball : {a, b}) {
      double& depth = members_[member(model, ball, 0)].depth;
      depth =
          std::max(depth, (contact - length(offset)) / std::min(balls.radius[a], balls.radius[b]));
    }
  }
  gather_from_walls(model);
  model.ties.slots().each([&](std::uint32_t slot) {
    const TieState& tie = model.ties[slot];
    for (const TieEnd& end : {tie.def.from, tie.def.to}) {
      if (tie.excess != 0 && model.free_ball(end) != none)
        members_[member(model, model.free_ball(end), 0)].depth = never;
    }
  });
  gather_ties(model, 0);
  if (members_.empty()) return;
  const std::size_t first_neighbour = members_.size();
  const auto ring_of = [&](std::uint32_t ball) {
    return member_of_[ball] == none ? separation_rings + 1 : members_[member_of_[ball]].ring;
  };
  // Or a jam in one bin would halt growth in the next, and the load on a lid would hold it down.
  const auto are_neighbours = [&](std::uint32_t a, std::uint32_t b) {
    if (!model.collide(a, b)) return false;
    const double contact = balls.radius[a] + balls.radius[b];
    const auto [older, newer] = balls.by_age(a, b);
    return length(balls.at(a) - balls.at(b)) <= contact ||
           largest_crossed(model, balls.group[older], {balls.at(older), balls.radius[older]},
                           balls.at(newer)) <= 2 * contact;
  };
  for (int ring = 1; ring <= separation_rings; ++ring) {
    for (const auto [a, b] : broad.pairs()) {
      if (std::min(ring_of(a), ring_of(b)) != ring - 1 || !are_neighbours(a, b)) continue;
      member(model, a, ring);
      member(model, b, ring);
    }
  }
  // Or each move would put the next tie out, and undoing that would put this one out by more.
  gather_ties(model, first_neighbour);
  for (const auto [a, b] : broad.pairs()) {
    const std::uint32_t first = std::min(member_of_[a], member_of_[b]);
    if (first == none || !are_neighbours(a, b)) continue;
    if (std::max(member_of_[a], member_of_[b]) == none) {
      const Approach outside({balls.at(a) - balls.at(b)}, balls.radius[a], balls.radius[b]);
      double& leash = members_[first].leash;
      leash = std::min(leash, positive_part(outside.gap) + growth_share * outside.small);
      continue;
    }
    const auto [older, newer] = balls.by_age(a, b);
    Link& added = links_.emplace_back(link(older, newer));
    std::tie(added.a, added.b) = std::pair{member_of_[older], member_of_[newer]};
    std::tie(added.first, added.second) = std::pair{balls.age[older], balls.age[newer]};
  }
}

/// Takes each ball that is in a wall out of it, and links it to itself so that it has a cluster.
void Separation::gather_from_walls(const Model& model) {
  const Balls& balls = model.balls;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    if (!is_suspect(balls, ball) || (balls.flags[ball] & (Balls::asleep | Balls::held)) != 0)
      continue;
    const double allowed = allowed_in_walls(model, ball);
    const Disc disc{balls.at(ball), balls.radius[ball] - allowed};
    const double depth = depth_in_walls(model, {balls.group[ball], ball}, disc);
    if (depth <= (allowed > 0 ? resting_overlap_share / 2 : slight_share) * disc.radius ||
        depth == never)
      continue;
    const Disc leash{disc.centre, longest_slide(depth, disc.radius)};
    const Vec2 clear = slide_clear(model, {balls.group[ball], ball}, disc, leash).at;
    if (clear == disc.centre) continue;
    const std::uint32_t index = member(model, ball, 0);
    Member& own = members_[index];
    own.start = clear;
    own.depth = std::max(own.depth, (depth + allowed) / own.radius);
    links_.push_back({.a = index, .b = index, .first = balls.age[ball], .second = balls.age[ball]});
  }
}

/// Links the ends of the rods and strings of each member from the `first`, and of all that are tied
/// to those.
void Separation::gather_ties(const Model& model, std::size_t first) {
  for (std::size_t i = first; i < members_.size() && !model.ties.empty(); ++i) {
    const std::uint32_t ball = members_[i].ball;
    if (ball == none) continue;
    for (const std::uint32_t slot : model.ties.of_ball(model.balls.slot[ball])) {
      const TieState& tie = model.ties[slot];
      const bool is_from = tie.def.from.ball == model.balls.id(ball);
      const TieEnd& end = is_from ? tie.def.to : tie.def.from;
      const std::uint32_t other = model.free_ball(end);
      if (tie.def.kind == TieDef::Kind::spring) continue;
      auto far = static_cast<std::uint32_t>(members_.size());
      if (other != none) {
        far = member(model, other, members_[i].ring);
        if (!is_from) continue;
      } else {
        members_.push_back({.at = model.place_of(end)});
      }
      const double size = *tie.def.length + tie.stretch;
      // One on a wall with a mass is solved first, so that it is left what the balls cannot undo.
      const bool winched = end.wall && model.walls[end.wall.slot].movable();
      links_.push_back({static_cast<std::uint32_t>(i), far, tie.pushes() ? size : 0, size,
                        tie_slack * size, 0, 0,
                        model.ties.slots().serial(slot) + (winched ? 0 : 1ULL << 63U)});
    }
  }
}

bool Separation::run(Model& model, const BroadPhase& broad, std::span<const std::uint32_t> suspects,
                     bool slack_ties) {
  Balls& balls = model.balls;
  unsettled.clear();
  if (suspects.empty() && !slack_ties && !model.any_overlapping) return false;
  suspect_.resize(balls.size());
  for (const std::uint32_t ball : suspects) suspect_[ball] = 1;
  member_of_.resize(balls.size(), none);
  members_.clear();
  links_.clear();
  intruders_.clear();
  gather(model, broad);
  for (const std::uint32_t ball : suspects) suspect_[ball] = 0;
  const auto age = [&](std::uint32_t member) {
    return members_[member].ball == none ? ~std::uint64_t{0} : balls.age[members_[member].ball];
  };
  roots_.resize(members_.size());
  std::iota(roots_.begin(), roots_.end(), 0U);
  const auto root = [this](std::uint32_t member) { return root_of(roots_, member); };
  for (const Link& link : links_) {
    const std::uint32_t a = root(link.a);
    const std::uint32_t b = root(link.b);
    roots_[age(a) < age(b) ? b : a] = age(a) < age(b) ? a : b;
  }
  for (Link& link : links_) link.cluster = age(root(link.a));
  std::sort(links_.begin(), links_.end(), [](const Link& x, const Link& y) {
    return std::tie(x.cluster, x.first, x.second) < std::tie(y.cluster, y.first, y.second);
  });
  for (std::size_t first = 0, last = 1; first < links_.size(); ++last) {
    if (last < links_.size() && links_[last].cluster == links_[first].cluster) continue;
    solve(model, std::span(links_).subspan(first, last - first));
    first = last;
  }

  for (const Member& each : members_) {
    if (each.ball != none) member_of_[each.ball] = none;
  }
  for (std::uint32_t ball = 0; ball < balls.size() && model.any_overlapping; ++ball) {
    if (!balls.is(ball, Balls::overlapping)) continue;
    unsettled.push_back(ball);
    balls.details[ball].overlap_ticks = 0;
    balls.set(ball, Balls::overlapping, false);
  }
  model.any_overlapping = false;
  for (const auto [ball, ticks] : intruders_) {
    balls.details[ball].overlap_ticks = ticks;
    model.note_intruder(ball);
  }
  return !members_.empty();
}

}  // namespace carom::physics
