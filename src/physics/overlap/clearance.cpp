#include "physics/overlap/clearance.hpp"

#include <optional>
#include <tuple>

#include "physics/impacts/impact_time.hpp"
#include "physics/overlap/birth.hpp"
#include "physics/overlap/jumps.hpp"

namespace carom::physics {
namespace {

struct Intrusion {
  Vec2 normal{};
  double depth = -never;
};

/// A wall with a mass, once it has gone up to `give` px the way that a disc presses it.
Pose yielded(const Model& model, const Wall& wall, const Disc& disc, double give) {
  const Pose pose = wall.pose(0);
  const Vec2 lever = wall.lever(disc.centre - pose.at);
  double way = 0;
  pieces_near(wall, pose, 0, disc.centre, disc.radius, [&](std::uint32_t piece) {
    const Nearest nearest = pose.nearest(wall.geometry->pieces[piece], disc.centre);
    way -= dot(nearest.normal, lever) * (disc.radius - nearest.distance);
  });
  const double leeway = model.walls.leeway(wall, way);
  return leeway > 0 ? wall.moved(std::copysign(std::min(leeway, give / length(lever)), way)) : pose;
}

/// The two walls that a disc overlaps most, or comes nearest to overlapping, that face different
/// ways. It looks a stride beyond the disc. The choice does not depend on the order of the search.
std::pair<Intrusion, Intrusion> worst_intrusions(const Model& model, Mover mover, const Disc& disc,
                                                 std::span<const Disc> others = {}) {
  const double reach = disc.radius * (1 + stride_share);
  std::size_t count = others.size();
  const auto deepest = [&](const Intrusion* unlike) {
    Intrusion worst{.depth = disc.radius - reach};
    const auto consider = [&](const Nearest& nearest) {
      const Intrusion found{nearest.normal, disc.radius - nearest.distance};
      if (nearest.distance >= reach) return;
      ++count;
      if (unlike != nullptr && dot(unlike->normal, found.normal) > facing_alike) return;
      if (std::tie(found.depth, found.normal.x, found.normal.y) >
          std::tie(worst.depth, worst.normal.x, worst.normal.y)) {
        worst = found;
      }
    };
    for (const Disc& other : others) {
      const Vec2 offset = disc.centre - other.centre;
      const double near = other.radius + disc.radius - worst.depth;
      if (dot(offset, offset) <= near * near) consider(nearest_disc(offset, other.radius));
    }
    model.walls.near(disc.centre, reach, [&](std::uint32_t slot) {
      const Wall& wall = model.walls[slot];
      if (!model.blocks(wall, mover.group)) return;
      const Pose pose =
          mover.give > 0 && wall.movable() ? yielded(model, wall, disc, mover.give) : wall.pose(0);
      pieces_near(wall, pose, 0, disc.centre, reach, [&](std::uint32_t piece) {
        const Nearest nearest = pose.nearest(wall.geometry->pieces[piece], disc.centre);
        if (mover.ball != none ? model.stops(model.contacts, slot, pose, mover.ball, nearest.normal)
                               : stops(wall, pose, disc, nearest.normal))
          consider(nearest);
      });
    });
    return worst;
  };
  const Intrusion first = deepest(nullptr);
  return {first,
          count > 1 && first.depth > clear_share * disc.radius ? deepest(&first) : Intrusion{}};
}

/// The least move that clears both, if they were flat.
Vec2 way_out(const Intrusion& first, const Intrusion& second) {
  const Vec2 straight = first.normal * first.depth;
  const double left = second.depth - dot(straight, second.normal);
  if (left <= 0) return straight;
  const double opening = cross(first.normal, second.normal);
  if (std::abs(opening) < parallel_sine) return first.normal * ((first.depth - second.depth) / 2);
  return straight + perpendicular(first.normal) * (left / opening);
}

/// The slot of a filled wall that `point` lies in, or none.
std::uint32_t enclosing_wall(const Model& model, Group group, Vec2 point) {
  std::uint32_t found = none;
  model.walls.near(point, 0, [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    if (model.blocks(wall, group) && !wall.def.one_way &&
        wall.geometry->encloses(wall.pose(0).to_local(point))) {
      found = std::min(found, slot);
    }
  });
  return found;
}

Vec2 within_edges(const Model& model, Group group, const Disc& disc) {
  Bounds interior = model.walls.interior();
  const auto passes = [&](Side side) {
    return !model.groups.collide(group, model.walls[static_cast<std::uint32_t>(side)].def.group);
  };
  if (passes(Side::left)) interior.low.x = -never;
  if (passes(Side::right)) interior.high.x = never;
  if (passes(Side::top)) interior.low.y = -never;
  if (passes(Side::bottom)) interior.high.y = never;
  Vec2 at = disc.centre;
  for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
    const double low = interior.low.*axis + disc.radius;
    const double high = interior.high.*axis - disc.radius;
    at.*axis = low <= high ? std::clamp(at.*axis, low, high) : (low + high) / 2;
  }
  return at;
}

/// Just outside the nearest side of the filled wall that a disc's centre lies in.
Vec2 beside_wall(const Wall& wall, const Disc& disc) {
  const Pose pose = wall.pose(0);
  Vec2 best = disc.centre;
  double least = never;
  for (const Piece& piece : wall.geometry->pieces) {
    const Nearest nearest = pose.nearest(piece, disc.centre);
    const double way = nearest.distance + 2 * piece.half_thickness + disc.radius;
    if (way >= least) continue;
    least = way;
    best = disc.centre - nearest.normal * way;
  }
  return best;
}

/// Px across the smallest container that holds a disc, if any does. A thin outline that it lies
/// across is none.
double container_span(const Model& model, Group group, const Disc& disc) {
  double span = never;
  model.walls.near(disc.centre, length(model.walls.size()), [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    const Pose pose = wall.pose(0);
    if (model.blocks(wall, group) && wall.holds(pose.to_local(disc.centre)) &&
        !wall.may_reach({disc.centre, stride_share * disc.radius}, pose, 0))
      span = std::min(span, wall.geometry->span());
  });
  return span;
}

/// A clear place on widening circles about a disc that is buried, or nothing. If it must be beyond
/// other walls it is beyond the smallest, and never beyond its container.
std::optional<Vec2> search_outward(const Model& model, Group group, const Disc& disc) {
  std::optional<Vec2> best;
  double least = container_span(model, group, disc);
  const double farthest = std::min(least, length(model.walls.size()));
  double distance = disc.radius;
  for (int circle = 0; circle < search_circles && distance < farthest; ++circle) {
    const int directions = search_directions(distance / disc.radius);
    for (int i = 0; i < directions; ++i) {
      const Vec2 offset = direction(270 + 360.0 * i / directions) * distance;
      const Vec2 at = within_edges(model, group, {disc.centre + offset, disc.radius});
      const Clearance found = slide_clear(model, {group}, {at, disc.radius});
      if (!found.clear || enclosing_wall(model, group, found.at) != none) continue;
      const double crossed = largest_crossed(model, group, disc, found.at);
      if (crossed == 0) return found.at;
      if (crossed < least) best = found.at;
      least = std::min(least, crossed);
    }
    distance *= search_widening;
  }
  return best;
}

/// Frees the balls that a wall has been put on, or has stepped over, since the last tick.
void free_from_changed_walls(Model& model) {
  const Walls& walls = model.walls;
  Bounds area = nowhere;
  Disc hollow{{}, never};  // that none of them comes into, as when rings shrink
  for (const std::uint32_t slot : walls.changed()) {
    const Wall& wall = walls[slot];
    if (!wall.displaced || !wall.def.solid) continue;
    if (area.low.x == never) hollow.centre = wall.def.at;
    area = merged(area, wall.swept_bounds());
    hollow.radius =
        std::min(hollow.radius, wall.geometry->inner_radius - length(wall.def.at - hollow.centre));
  }
  const Balls& balls = model.balls;
  for (std::uint32_t ball = 0; ball < balls.size() && area.low.x != never; ++ball) {
    const Vec2 at = balls.at(ball);
    const double reach = balls.radius[ball] + walls.longest_step();
    if (hollow.contains({at, reach}) || balls.is(ball, Balls::held) ||
        !intersect(area, around(at, reach)))
      continue;
    const Disc disc{taken_along(model, ball), balls.radius[ball]};
    bool met = disc.centre != at;
    walls.near(at, disc.radius, [&](std::uint32_t slot) {
      const Wall& wall = walls[slot];
      met = met || (wall.displaced && model.blocks(wall, balls.group[ball]) &&
                    wall.may_reach(disc, wall.pose(0), 0));
    });
    if (met) free_from_walls(model, ball, disc.centre);
  }
}

}  // namespace

double allowed_in_walls(const Model& model, std::uint32_t ball) {
  double allowed = 0;
  std::ignore = model.contacts.find_on_walls(model.balls.slot[ball], [&](const Contact& contact) {
    if (!contact.severed) {
      allowed =
          std::max(allowed, contact.sunk + resting_overlap_share / 2 * model.balls.radius[ball]);
    }
    return false;
  });
  return allowed;
}

double depth_in_walls(const Model& model, Mover mover, const Disc& disc) {
  if (enclosing_wall(model, mover.group, disc.centre) != none) return never;
  return worst_intrusions(model, mover, disc).first.depth;
}

double largest_crossed(const Model& model, Group group, const Disc& disc, Vec2 to,
                       std::span<const std::uint32_t> spared) {
  const double hair = on_wall_share * disc.radius;
  const Motion way{disc.centre, (to - disc.centre) / instant_seconds};
  const Disc area = way.sweep(hair, instant_seconds);
  double largest = 0;
  model.walls.near(area.centre, area.radius, [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    const Pose pose = wall.pose(0);
    const double size = wall.geometry->span();
    if (size <= largest || !model.blocks(wall, group) || wall.def.one_way ||
        std::find(spared.begin(), spared.end(), slot) != spared.end() ||
        wall.geometry->encloses(pose.to_local(disc.centre)))
      return;
    pieces_near(wall, pose, 0, area.centre, area.radius, [&](std::uint32_t index) {
      const Piece& piece = wall.geometry->pieces[index];
      if (pose.nearest(piece, disc.centre).distance > hair &&
          time_to_piece(way, wall, pose, piece, 0, hair, instant_seconds).seconds != never)
        largest = size;
    });
  });
  return largest;
}

Clearance slide_clear(const Model& model, Mover mover, Disc disc, const Disc& leash,
                      std::span<const Disc> others) {
  Clearance best{disc.centre, never};
  int setbacks = 0;
  for (int step = 0; step < most_slides && setbacks < most_setbacks(!others.empty()); ++step) {
    const auto [first, second] = worst_intrusions(model, mover, disc, others);
    if (first.depth <= clear_share * disc.radius) return {disc.centre, first.depth, true};
    if (first.depth > (1 - least_slide_gain) * best.depth) ++setbacks;
    if (first.depth < best.depth) best = {disc.centre, first.depth};
    // Where there is no room, a whole step only leads as deep into the other side.
    Vec2 move = way_out(first, second) * (setbacks < 2 ? 1 : 0.5);
    // No wall is nearer to the centre than the deepest, so a move that short crosses none.
    const double safe = disc.radius - first.depth;
    if (safe <= on_wall_share * disc.radius) {
      move = first.normal * (stride_share / 2 * disc.radius - safe);
    } else if (length(move) > safe_share * safe) {
      move = move * (safe_share * safe / length(move));
    }
    disc.centre += move;
    if (!leash.holds(disc.centre)) break;
  }
  // With no room between a wall and an edge, it is the wall that the ball overlaps.
  best.at = within_edges(model, mover.group, {best.at, disc.radius});
  return best;
}

void free_from_walls(Model& model, std::uint32_t ball, std::optional<Vec2> from) {
  const Balls& balls = model.balls;
  const Group group = balls.group[ball];
  Disc disc{from.value_or(balls.at(ball)), balls.radius[ball]};
  disc.centre = within_edges(model, group, disc);

  Vec2 to = disc.centre;
  if (!model.walls.only_edges()) {
    const std::uint32_t slot = enclosing_wall(model, group, disc.centre);
    const Vec2 start = slot == none ? disc.centre : beside_wall(model.walls[slot], disc);
    const Clearance found = slide_clear(model, {group, ball}, {start, disc.radius});
    const bool buried =
        (slot != none && !found.clear) || found.depth >= safe_share * disc.radius ||
        (found.at == disc.centre ? slot != none  // an edge may have turned it back
                                 : enclosing_wall(model, group, found.at) != none ||
                                       largest_crossed(model, group, disc, found.at) > 0);
    to = buried ? search_outward(model, group, disc).value_or(disc.centre) : found.at;
  }
  if (to == balls.at(ball)) return;
  model.shift(ball, to, 0);
  model.wake(ball);
  model.note_intruder(ball);
}

void free_disturbed_balls(Model& model) {
  Balls& balls = model.balls;
  free_from_changed_walls(model);
  for (const BallId id : model.placed) {
    if (!balls.slots.contains(id)) continue;
    const std::uint32_t ball = balls.index_of_slot[id.slot];
    balls.set(ball, Balls::placed, false);
    if (!balls.is(ball, Balls::held)) free_from_walls(model, ball);
  }
  spread_newborn(model);
  if (model.placed.size() > 1024 && model.placed.size() == balls.size()) {
    balls.trim();
    model.placed = std::vector<BallId>();
  }
  model.placed.clear();
}

}  // namespace carom::physics
