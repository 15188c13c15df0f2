#include "physics/overlap/winch.hpp"

#include "physics/order.hpp"
#include "physics/overlap/clearance.hpp"

namespace carom::physics {
namespace {

/// A tie that draws a wall, or else a ball that presses into a piece of it.
struct Hitch {
  std::uint32_t wall = 0, tie = none, ball = none, piece = 0;
};

/// Of the px by which a wall's hitches are out, and of how fast that changes along its freedom.
struct Misfit {
  double squares = 0, slope = 0, stiffness = 0;
};

/// Px from a ball's centre to a wall.
double room_needed(const Model& model, std::uint32_t ball) {
  return model.balls.radius[ball] - allowed_in_walls(model, ball);
}

/// As it would be if the wall were `moved` by so many px or degrees.
Misfit misfit_of(const Model& model, std::span<const Hitch> hitches, double moved) {
  const Wall& wall = model.walls[hitches.front().wall];
  const Pose pose = wall.moved(moved);
  Misfit all;
  const auto add = [&](double out, Vec2 normal, Vec2 arm) {
    const double rate = out != 0 ? dot(normal, wall.lever(arm)) : 0;
    all = {all.squares + out * out, all.slope + out * rate, all.stiffness + rate * rate};
  };
  for (const auto [slot, index, ball, piece] : hitches) {
    if (ball != none) {
      const Vec2 at = model.balls.at(ball);
      const Nearest nearest = pose.nearest(wall.geometry->pieces[piece], at);
      add(positive_part(room_needed(model, ball) - nearest.distance), nearest.normal, at - pose.at);
      continue;
    }
    const TieState& tie = model.ties[index];
    const bool from = tie.def.from.wall == model.walls.slots().id(slot);
    const Vec2 arm = rotate((from ? tie.def.from : tie.def.to).at, pose.turn);
    const Nearest line =
        nearest_disc(pose.at + arm - model.place_of(from ? tie.def.to : tie.def.from), 0);
    add(tie.excess_at(line.distance), line.normal, arm);
  }
  return all;
}

/// The part of a `move` that presses a wall only a little into any ball, and no further into one
/// that has found no room.
double sparing(const Model& model, std::uint32_t slot, double move, double px) {
  const Wall& wall = model.walls[slot];
  const Balls& balls = model.balls;
  const Pose pose = wall.pose(0);
  double share = 1;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Vec2 at = balls.at(ball);
    const double radius = balls.radius[ball];
    if (!Walls::within_reach(wall, at, radius + px) || !model.blocks(wall, balls.group[ball]) ||
        balls.is(ball, Balls::held))
      continue;
    const bool stuck = balls.is_crushed(ball);
    pieces_near(wall, pose, 0, at, radius + px, [&](std::uint32_t piece) {
      const Nearest nearest = pose.nearest(wall.geometry->pieces[piece], at);
      const double closing = dot(nearest.normal, wall.lever(at - pose.at)) * move;
      const double room = nearest.distance - radius * (stuck ? 1 : 1 - winch_press_share);
      if (closing > touching_share * px &&
          model.stops(model.contacts, slot, pose, ball, nearest.normal))
        share = std::min(share, positive_part(room) / closing);
    });
  }
  return move * share;
}

/// Takes back the speed that a wall has just gained against balls that move it a `way`, 1 or -1.
/// Balls that are deep in each other bear nothing, so it would fall ever faster as it rose.
void bear(Wall& wall, double way) {
  const double back =
      way * positive_part(std::min(-way * wall.progress(0).rate, -way * wall.gained));
  wall.def.velocity += wall.lever({}) * back;
  if (wall.def.mount.moves == Freedom::turn) wall.def.spin += back;
}

bool winch(Model& model, std::span<const Hitch> hitches) {
  const std::uint32_t slot = hitches.front().wall;
  const Wall& wall = model.walls[slot];
  const Misfit now = misfit_of(model, hitches, 0);
  if (now.stiffness == 0) return false;
  const double px_per_unit = length(wall.lever({wall.geometry->outer_radius, 0}));
  const double most = winch_share * wall.stance.radius / px_per_unit;
  const double at = wall.progress(0).at;
  const Travel ends = model.walls.limits(wall);
  double move = std::clamp(-now.slope / now.stiffness, std::max(-most, ends.least - at),
                           std::min(most, ends.most - at));
  move = sparing(model, slot, move, std::abs(move) * px_per_unit);
  for (; std::abs(move) > touching_share * most; move /= 2) {
    if (misfit_of(model, hitches, move).squares >= (1 - least_winch_gain) * now.squares) continue;
    for (const Hitch& hitch : hitches) {
      if (hitch.ball != none) model.note_intruder(hitch.ball);
    }
    if (hitches.front().ball != none) bear(model.walls[slot], std::copysign(1, move));
    model.walls.put(slot, at + move);
    return true;
  }
  return false;
}

void add_presses(const Model& model, std::uint32_t ball, std::vector<Hitch>& hitches) {
  const Balls& balls = model.balls;
  const Vec2 at = balls.at(ball);
  model.walls.near(at, balls.radius[ball], [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    if (!wall.movable() || !model.blocks(wall, balls.group[ball]) || balls.is(ball, Balls::held))
      return;
    const Pose pose = wall.pose(0);
    const double reach = room_needed(model, ball) - resting_overlap_share / 2 * balls.radius[ball];
    pieces_near(wall, pose, 0, at, reach, [&](std::uint32_t piece) {
      const Vec2 normal = pose.nearest(wall.geometry->pieces[piece], at).normal;
      if (model.walls.leeway(wall, -dot(normal, wall.lever(at - pose.at))) > 0 &&
          model.stops(model.contacts, slot, pose, ball, normal))
        hitches.push_back({.wall = slot, .ball = ball, .piece = piece});
    });
  });
}

}  // namespace

bool winch_walls(Model& model, std::span<const std::uint32_t> unsettled) {
  std::vector<Hitch> all;
  for (const std::uint32_t ball : model.walls.moving().empty() ? unsettled.first(0) : unsettled)
    add_presses(model, ball, all);
  model.ties.slots().each([&](std::uint32_t tie) {
    const TieDef& def = model.ties[tie].def;
    for (const WallId id : {def.from.wall, def.to.wall}) {
      if (id && model.walls[id.slot].movable() && def.from.wall != def.to.wall)
        all.push_back({id.slot, tie});
    }
  });
  put_in_order(all, [&](Hitch a, Hitch b) {
    const auto age = [&](Hitch own) {
      const bool tied = own.tie != none;
      return std::tuple{model.walls.slots().serial(own.wall), tied,
                        tied ? model.ties.slots().serial(own.tie) : model.balls.age[own.ball],
                        own.piece};
    };
    return age(a) < age(b);
  });
  bool any = false;
  for (std::size_t first = 0, last = 1; first < all.size(); ++last) {
    if (last < all.size() && all[last].wall == all[first].wall) continue;
    any = winch(model, std::span(all).subspan(first, last - first)) || any;
    first = last;
  }
  model.walls.refresh();
  return any;
}

}  // namespace carom::physics
