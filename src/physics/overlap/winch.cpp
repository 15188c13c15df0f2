#include "physics/overlap/winch.hpp"

#include "physics/order.hpp"

namespace carom::physics {
namespace {

struct Hitch {
  std::uint32_t wall = 0, tie = 0;
};

/// Of the px by which a wall's ties are out, and of how fast that changes along its freedom.
struct Misfit {
  double squares = 0, slope = 0, stiffness = 0;
};

/// As it would be if the wall were `moved` by so many px or degrees.
Misfit misfit_of(const Model& model, std::span<const Hitch> hitches, double moved) {
  const Wall& wall = model.walls[hitches.front().wall];
  const bool turns = wall.def.mount.moves == Freedom::turn;
  const Vec2 centre = wall.def.at + wall.lever({}) * moved;
  const Vec2 turn = direction(wall.def.angle + (turns ? moved : 0));
  Misfit all;
  for (const auto [slot, index] : hitches) {
    const TieState& tie = model.ties[index];
    const bool from = tie.def.from.wall == model.walls.slots().id(slot);
    const Vec2 arm = rotate((from ? tie.def.from : tie.def.to).at, turn);
    const Nearest line =
        nearest_disc(centre + arm - model.place_of(from ? tie.def.to : tie.def.from), 0);
    const double out = tie.excess_at(line.distance);
    const double rate = out != 0 ? dot(line.normal, wall.lever(arm)) : 0;
    all = {all.squares + out * out, all.slope + out * rate, all.stiffness + rate * rate};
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
    model.walls.put(slot, at + move);
    return true;
  }
  return false;
}

}  // namespace

bool winch_walls(Model& model) {
  std::vector<Hitch> all;
  model.ties.slots().each([&](std::uint32_t tie) {
    const TieDef& def = model.ties[tie].def;
    for (const WallId id : {def.from.wall, def.to.wall}) {
      if (id && model.walls[id.slot].movable() && def.from.wall != def.to.wall)
        all.push_back({id.slot, tie});
    }
  });
  put_in_order(all, [&](Hitch a, Hitch b) {
    const auto age = [&](Hitch own) {
      return std::pair{model.walls.slots().serial(own.wall), model.ties.slots().serial(own.tie)};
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
