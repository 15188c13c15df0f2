// The one sweep of a pile's step.

#include "physics/solver/landing.hpp"
#include "physics/solver/solver.hpp"

namespace carom::physics {

/// What `prepare` and a sweep do for a grain against a wall with no mass, with less to allow for.
[[gnu::always_inline]] inline void Solver::relax_on_wall(Model& model, Islands& islands,
                                                         const Island& island, Constraint& c,
                                                         const Pose& pose, Step step,
                                                         double kept) const {
  System& system = islands.system;
  Pile& pile = islands.piles[island.pile];
  const std::uint32_t grain = islands.residents[c.a.body].grain;
  const Aim aim = pile.aim(grain);
  if (!again_) c.loaded = c.impulse != 0;
  const Geometry& geometry = *model.walls[c.wall].geometry;
  const Vec2 at = aim.end(step.seconds);
  const Piece* piece = &geometry.pieces[c.piece];
  if (piece->has_neighbours())
    piece = &geometry.pieces[c.piece = geometry.follow(c.piece, pose.to_local(at))];
  const Nearest nearest = pose.nearest(*piece, at);
  const Vec2 carried = pose.velocity_at(at);
  const double own = dot(nearest.normal, aim.velocity - carried);
  c.normal = {nearest.normal.x, nearest.normal.y};  // g++ would copy the whole through memory
  c.gap = nearest.distance - c.reach;
  // Most that are apart will stay so, and need no more.
  if (c.impulse == 0 && !c.loaded && c.gap > 0 && own * step.seconds + approach_share * c.gap > 0)
    return;

  const double sliding = cross(c.normal, aim.velocity - carried);
  const Vec2 direction = line_of_action(nearest, aim.start - carried, pose.spin, step.seconds);
  c.curvature = nearest.curvature;
  c.turning = c.curvature * sliding + pose.spin;
  c.wall_speed = dot(c.normal, carried);
  c.wall_slide = cross(c.normal, carried) - c.small * pose.spin;
  c.opening = dot(direction, aim.start - carried + swing(pose, aim.start, step));
  const double inverse = c.a.inverse_mass;
  const Vec2 old = (c.a.normal * c.impulse + c.a.tangent * c.rub) * inverse;
  const double speed = own + c.impulse * inverse - dot(direction, old);
  if (c.off || (c.crowd && lands(c, speed, step))) {
    system.aims[c.a.body] = pile.aim(grain);
    prepare(model, system, island, c, step, true);
    system.relax(c);
    system.relax_friction(c);
    return pile.set_aim(grain, system.aims[c.a.body]);
  }
  c.a.normal = direction;
  c.a.tangent = perpendicular(direction);
  const double fresh = 1 - turning_leak(std::abs(pose.spin) * step.seconds);
  const double push =
      std::max(0.0, c.impulse * inverse - speed - allowance(c, speed, true, step)) * (kept * fresh);
  const double most = c.surface.friction * push;
  const double old_rub = c.rub * inverse;
  const double slip = sliding + c.small * pose.spin - aim.rim + old_rub - dot(c.a.tangent, old);
  const double rub = std::clamp((old_rub - slip * (1.0 / 3)) * fresh, -most, most);
  pile.push(grain, direction * push + c.a.tangent * rub - old, -2 * (rub - old_rub));
  const double mass = 1 / inverse;
  c.impulse = push * mass;
  c.rub = rub * mass;
}

Verdict Solver::sweep_pile(Model& model, Islands& islands, Island& island, Step step) {
  System& system = islands.system;
  Pile& pile = islands.piles[island.pile];
  // Shorter steps would make it stiffer, and so give energy to every contact that is sunk.
  const double firm = std::min(1.0, island.firmness / island.steps);
  const auto relax = [&](Lanes& lanes, double push) {
    return lanes.sweep(BatchSweep::Task::relax, pile.grains, step.seconds,
                       {push * firm * firm, fastest_push_rate(island.closing)});
  };
  Verdict verdict{.stretch = relax(pile.ties, push_share)};
  verdict.sinking = relax(pile.contacts, pile_push_share);
  // Or a wedge would sink anew each time that its island became a pile again.
  verdict.crushed = verdict.sinking + island.excess;
  for (const std::uint32_t place : pile.contacts.arrivals) {
    const Lane lane = pile.contacts[place];
    const Motion relative = pile.relative(lane, step.seconds);
    const Nearest nearest = nearest_disc(relative.at, lane[&Batch::reach]);
    const Landing landing{pile.aim(lane[&Batch::a]).middle, nearest.normal, nearest.distance,
                          -dot(nearest.normal, relative.velocity), 1 / lane[&Batch::per_small]};
    const double push =
        land(model, model.contacts[lane[&Grip::source]], landing, step.start, island.driven);
    if (push > 0) pile.bounce(system, lane, nearest.normal, push, step.seconds);
  }
  pile.lend(system, pile.shared);
  sweep(model, islands, island, step, true);
  pile.take_back(system, pile.shared);
  // Between two walls one sweep converges no better than between balls, and would ring ever harder.
  // Unless a wall drives the pile, only an impulse that far outweighs it shows that.
  double leaks_from = never;
  if (is_at_its_limit(island))
    leaks_from = island.driven ? 0 : crushing_impulse(model, island, step);
  Pose pose;
  std::uint32_t posed = none;
  for (const auto* list : {&pile.walls, &pile.edges}) {
    for (const std::uint32_t index : *list) {
      Constraint& c = system.constraints[index];
      if (c.wall != posed) pose = system.pose_at_end(model, posed = c.wall, 0, step);
      relax_on_wall(model, islands, island, c, pose, step,
                    c.impulse >= leaks_from ? 1 - crushed_leak_share : 1);
      if (c.off) continue;
      if (c.rub != 0 || c.wall_speed > 0)
        verdict.strongest = std::max(verdict.strongest, c.impulse);
      if (-c.gap > verdict.sinking * c.small) verdict.sinking = -c.gap / c.small;
      if (const double depth = c.small - c.reach - c.gap; depth > verdict.crushed * c.small)
        verdict.crushed = depth / c.small;
    }
  }
  return verdict;
}

}  // namespace carom::physics
