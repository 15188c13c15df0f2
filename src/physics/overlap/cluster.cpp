// How the balls of one cluster are moved apart.

#include <numbers>
#include <optional>

#include "physics/forces/acceleration.hpp"
#include "physics/model/whole.hpp"
#include "physics/overlap/clearance.hpp"
#include "physics/overlap/separation.hpp"

namespace carom::physics {

void Separation::keep_off_walls(const Model& model, Member& each) {
  const Vec2 move = each.at - each.checked;
  if (move == Vec2{}) return;
  const double most = stride_share * each.radius;
  if (dot(move, move) > most * most) each.at = each.checked + move * (most / length(move));
  if (const Vec2 far = each.at - each.start; dot(far, far) > each.leash * each.leash)
    each.at = each.start + far * (each.leash / length(far));
  const Vec2 strayed = each.at - each.room.centre;
  if (dot(strayed, strayed) >= each.room.radius * each.room.radius) {
    const Disc disc{each.at, each.radius - allowed_in_walls(model, each.ball)};
    const Clearance found = slide_clear(model, {model.balls.group[each.ball], each.ball, each.give},
                                        disc, {each.at, longest_slide(length(move), each.radius)});
    each.at = found.clear ? found.at : each.checked;
    each.room = {found.at, positive_part(-found.depth)};
    // A ball that a wall backs leaves more of the moving to the others.
    if (each.at != disc.centre && dot(each.at - each.checked, move) < dot(move, move) / 4)
      each.lightness /= 2;
  }
  each.checked = each.at;
}

/// Takes the energy that the cluster's moves add from its motion along the forces, so that what
/// slides on the level goes on. One with no wall near keeps its momentum and angular momentum.
/// Returns false if there is too little, and then takes none unless it `must`.
bool Separation::pay(Model& model, bool must) {
  Balls& balls = model.balls;
  const auto force_on = [&](std::uint32_t ball) {
    return acceleration_of(model, ball, {}, 0, false).value;
  };
  double cost = 0;
  bool free = true;
  Whole before;
  Whole after;
  for (const std::uint32_t index : cluster_) {
    const std::uint32_t ball = members_[index].ball;
    cost -= balls.mass[ball] * dot(force_on(ball), members_[index].at - balls.at(ball));
    before.add(balls.mass[ball], balls.at(ball), balls.velocity(ball));
    after.add(balls.mass[ball], members_[index].at, {});
    free = free && members_[index].in_the_open;
  }
  if (cost <= 0) return true;
  const Pose whole = before.pose();
  const auto spare = [&](std::uint32_t ball) {
    if (free) return balls.velocity(ball) - whole.velocity_at(balls.at(ball));
    const Vec2 down = force_on(ball);
    return down == Vec2{} ? down : down * (dot(down, balls.velocity(ball)) / dot(down, down));
  };
  double energy = 0;
  for (const std::uint32_t index : cluster_)
    energy += balls.mass[members_[index].ball] * kinetic_energy(spare(members_[index].ball), 0);
  if (cost > energy && !must) return false;
  const Pose moved = after.pose_with(before);
  for (const std::uint32_t index : cluster_) {
    const Member& each = members_[index];
    const Vec2 own = spare(each.ball);
    const Vec2 rest = free ? moved.velocity_at(each.at) : balls.velocity(each.ball) - own;
    balls.set_velocity(each.ball, rest + own * speed_kept(energy, cost));
  }
  return true;
}

/// One pass over the links, which leaves alone an overlap of `allowed` radii. Returns whether all
/// were as good as solved.
bool Separation::project(std::span<const Link> links, double allowed) {
  bool solved = true;
  for (const Link& link : links) {
    Member& a = members_[link.a];
    Member& b = members_[link.b];
    Nearest nearest = nearest_disc(a.at - b.at, 0);
    const double least =
        link.least - (link.most == never ? allowed * std::min(a.radius, b.radius) : 0);
    const double move = std::clamp(nearest.distance, least, link.most) - nearest.distance;
    if (move == 0) continue;
    solved = solved && std::abs(move) <= link.slack;
    if (a.at == b.at)
      nearest.normal = direction(golden_angle * static_cast<double>(&link - links.data()));
    const double share_a = a.lightness / (a.lightness + b.lightness);
    a.at += nearest.normal * (move * share_a);
    b.at -= nearest.normal * (move * (1 - share_a));
  }
  return solved;
}

void Separation::start_over() {
  for (const std::uint32_t index : cluster_) {
    Member& each = members_[index];
    each.at = each.checked = each.start;
    // By area, not mass, which at 1,000 to 1 would take a thousand passes.
    each.lightness = 1 / (each.radius * each.radius);
  }
}

/// Leaves the cluster as it is, and takes back the fall of each ball that passes through others.
void Separation::stay(const Model& model) {
  start_over();
  for (const std::uint32_t index : cluster_) {
    Member& each = members_[index];
    if (each.depth <= tangled_share) continue;
    each.at = {model.balls.previous_x[each.ball], model.balls.previous_y[each.ball]};
    keep_off_walls(model, each);
  }
}

/// A row that is pressed together, along a wall or dead straight, would stay in line for ever. This
/// steps the older of each such pair aside.
void Separation::buckle(const Model& model, std::span<const Link> links) {
  const auto pressed = [&](const Link& link) -> std::optional<Nearest> {
    const Nearest nearest =
        nearest_disc(members_[link.a].start - members_[link.b].start, link.least);
    if (link.most != never || nearest.distance >= -link.slack) return std::nullopt;
    return nearest;
  };
  Vec2 line{};
  const bool straight = std::all_of(links.begin(), links.end(), [&](const Link& link) {
    const std::optional<Nearest> pair = pressed(link);
    return !pair ||
           std::abs(cross(std::exchange(line, pair->normal), pair->normal)) <= parallel_sine;
  });
  std::uint64_t count = 0;
  for (const Link& link : links) {
    Member& a = members_[link.a];
    const Member& b = members_[link.b];
    if ((a.in_the_open || b.in_the_open) && !straight) continue;
    const std::optional<Nearest> pair = pressed(link);
    if (!pair) continue;
    const double aside = buckling_step(-pair->distance, std::min(a.radius, b.radius));
    a.at = a.start + perpendicular(pair->normal) * (scramble(++count) % 2 == 0 ? aside : -aside);
    keep_off_walls(model, a);
  }
}

/// Moves the cluster's balls until no pair overlaps, or the passes run out. Passes alone spread a
/// move only slowly through a heap, so if it was stuck in the last tick they gather momentum. The
/// last quarter then leave `allowed` radii alone, and so spread any overlap that is deeper.
Separation::Overlap Separation::relax(const Model& model, std::span<const Link> links,
                                      const Cause& cause, double allowed) {
  const bool stuck = cause.was_stuck;
  const std::size_t passes =
      separation_passes(links.size(), stuck && cause.deepest <= tangled_share);
  const std::size_t eager = stuck ? passes - passes / 4 : 0;
  bool solved = false;
  for (std::size_t pass = 1; pass <= passes && !solved; ++pass) {
    solved = project(links, stuck && pass > eager + 1 ? allowed : 0);
    for (const std::uint32_t index : cluster_) {
      Member& each = members_[index];
      keep_off_walls(model, each);
      const Vec2 last = std::exchange(each.last, each.at);
      if (!solved && pass > 2 && pass < eager) each.at += (each.at - last) * separation_momentum;
      // Ever more evenly, or a small ball between large ones could never push them apart.
      if (pass % passes_to_even == 0) each.lightness = std::sqrt(each.lightness);
    }
  }
  return measure(links);
}

Separation::Overlap Separation::measure(std::span<const Link> links) const {
  Overlap all;
  for (const Link& link : links) {
    if (link.a == link.b) continue;
    const Member& a = members_[link.a];
    const Member& b = members_[link.b];
    if (link.most != never) {
      const double distance = length(a.at - b.at);
      const double out = std::max(distance - link.most, link.least - distance);
      const double share = positive_part(out - link.slack) / a.radius;
      all.of_ties += share * share;
      continue;
    }
    const double depth =
        positive_part(link.least - length(a.at - b.at)) / std::min(a.radius, b.radius);
    all.deepest = std::max(all.deepest, depth);
    all.squares += depth * depth;
  }
  return all;
}

/// Whether the cluster's balls cover their ground, and walls stand all round it, though those with
/// a mass `give` by so many radii.
bool Separation::is_overfull(const Model& model, double give) const {
  Bounds all = nowhere;
  double covered = 0;
  for (const std::uint32_t index : cluster_) {
    const Member& each = members_[index];
    all = merged(all, around(each.start, each.radius));
    covered += std::numbers::pi * each.radius * each.radius;
  }
  if (covered < overfull_share * (all.high.x - all.low.x) * (all.high.y - all.low.y)) return false;
  for (const Vec2 side : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    const double end = std::max(dot(side, all.low), dot(side, all.high));
    for (const std::uint32_t index : cluster_) {
      const Member& each = members_[index];
      if (end - dot(side, each.start) > (1 + stride_share) * each.radius) continue;
      const Disc beyond{each.start + side * each.radius, (1 - tangled_share) * each.radius};
      if (depth_in_walls(model, {model.balls.group[each.ball], each.ball, give * each.radius},
                         beyond) <= 0)
        return false;
    }
  }
  return true;
}

/// Lists the balls of a cluster's links, and sets how far each may be moved.
Separation::Cause Separation::list_cluster(const Model& model, std::span<const Link> links) {
  const Balls& balls = model.balls;
  cluster_.clear();
  Cause cause;
  for (const Link& link : links) {
    for (const std::uint32_t index : {link.a, link.b}) {
      const Member& each = members_[index];
      if (each.ball == none || std::exchange(roots_[index], none) == none) continue;
      cluster_.push_back(index);
      cause.deepest = std::max(cause.deepest, each.depth);
      cause.by_scene |= balls.is(each.ball, Balls::overlapping) || each.depth == never;
      cause.was_stuck |= balls.details[each.ball].overlap_ticks > 0;
    }
  }
  const bool tangled = cause.deepest > tangled_share;
  cause.overfull = tangled && is_overfull(model, 2);
  for (const std::uint32_t index : cluster_) {
    Member& each = members_[index];
    // A move beyond the room that the search left might end in a ball that has no link to it.
    const bool flies =
        (balls.flags[each.ball] & (Balls::overlapping | Balls::resting | Balls::packed)) == 0;
    each.leash = std::min(each.leash, (flies ? growth_share : overlap_margin_share) * each.radius);
    if (!tangled || (cause.overfull && balls.details[each.ball].overlap_ticks == ticks_to_untangle))
      continue;
    each.leash = never;
    cause.spreads = true;
  }
  return cause;
}

/// Lets the cluster's balls press into walls with a mass by a `share` of their radii. Returns
/// whether any is near one.
bool Separation::let_walls_give(const Model& model, double share) {
  bool any = false;
  for (const std::uint32_t index : cluster_) {
    Member& each = members_[index];
    each.give = share * each.radius;
    any = any || model.walls.has_movable_near({each.start, (1 + stride_share) * each.radius});
  }
  return any;
}

/// Finds the cluster's new places. Returns the most ticks that count against it for want of room:
/// none if it has found enough, and more the deeper it is left.
int Separation::find_room(const Model& model, std::span<const Link> links, const Cause& cause) {
  start_over();
  const Overlap before = measure(links);
  const double allowed = cause.spreads ? 0 : std::max(growth_share, spread_share * before.deepest);
  const auto attempt = [&] {
    start_over();
    const Overlap plain = relax(model, links, cause, allowed);
    if (!cause.was_stuck || plain.squares <= eased_share * before.squares) return plain;
    start_over();
    buckle(model, links);
    return relax(model, links, cause, allowed);
  };
  Overlap after = attempt();
  // Balls that are shut in can seem to have parted, by moving into others that they have no link
  // to.
  if (cause.by_scene && cause.was_stuck &&
      (after.squares > well_eased_share * before.squares || is_overfull(model, 0)) &&
      let_walls_give(model, lifting_share(cause.spreads ? before.deepest : 0)))
    after = attempt();
  // A tie that walls hold out would otherwise be worked farther out in each tick.
  if (before.of_ties > 0 && before.deepest <= tangled_share &&
      after.squares + after.of_ties > before.squares + before.of_ties) {
    start_over();
    after = before;
  }
  const double left = after.deepest;
  if (left <= resting_overlap_share && !cause.overfull) return 0;
  // With no room, the balls would shuffle for ever, and the overlap of large ones end in the small.
  // In an open heap it has to gather in chains before they give.
  const bool deeper = left > std::max(before.deepest, visible_share) && is_overfull(model, 0);
  const bool eased =
      deeper ? before.deepest > visible_share && after.squares <= well_eased_share * before.squares
             : after.squares <= eased_share * before.squares;
  if (!cause.spreads && !eased) stay(model);
  // One that spreads may have been moved into balls that it has no link to.
  if (left > tangled_share || cause.overfull) return ticks_to_untangle;
  const bool crushed = std::min(left, before.deepest) > no_room_share;
  return crushed ? ticks_to_halt_growth : 1;
}

void Separation::solve(Model& model, std::span<const Link> links) {
  Balls& balls = model.balls;
  const Cause cause = list_cluster(model, links);
  const int most_ticks = find_room(model, links, cause);
  const bool stuck = most_ticks > 0;
  const bool shows = cause.deepest > visible_share;
  if (!cause.by_scene && !pay(model, shows)) return;
  for (const std::uint32_t index : cluster_) {
    const Member& each = members_[index];
    const bool moved = length(each.at - balls.at(each.ball)) > slight_share * each.radius;
    if (moved) model.wake(each.ball);
    if (each.give > 0) model.note_intruder(each.ball);
    const bool hands_on =
        moved && (cause.deepest > handed_on_share || each.ring == separation_rings);
    if (cause.by_scene ? stuck || hands_on : stuck && shows) {
      const int ticks = std::min(balls.details[each.ball].overlap_ticks + 1, most_ticks);
      intruders_.push_back({each.ball, static_cast<std::uint8_t>(ticks)});
      if (ticks == ticks_to_untangle && each.depth > tangled_share)
        balls.set_velocity(each.ball, {});
    }
    model.shift(each.ball, each.at, tick_seconds);
  }
}

}  // namespace carom::physics
