// The one sweep of a pile's step.

#include "physics/solver/landing.hpp"
#include "physics/solver/solver.hpp"

namespace carom::physics {

/// What `prepare` and a sweep do for a grain against a wall with no mass, with less to allow for.
void Solver::relax_on_wall(Model& model, Islands& islands, const Island& island, Constraint& c,
                           Step step) const {
  System& system = islands.system;
  Pile& pile = islands.piles[island.pile];
  const std::uint32_t grain = islands.residents[c.a.body].grain;
  const Aim aim = pile.aim(grain);
  if (!again_) c.loaded = c.impulse != 0;
  const Vec2 direction = system.face_wall(model, c, aim, step);
  const double inverse = c.a.inverse_mass;
  const Vec2 old = (c.a.normal * c.impulse + c.a.tangent * c.rub) * inverse;
  const double own = dot(c.normal, aim.velocity) - c.wall_speed;
  const double speed = own + c.impulse * inverse - dot(direction, old);
  if (c.off || (c.crowd && lands(c, speed, step))) {
    system.aims[c.a.body] = aim;
    prepare(model, system, island, c, step, true);
    system.relax(c);
    system.relax_friction(c);
    return pile.set_aim(grain, system.aims[c.a.body]);
  }
  c.a.normal = direction;
  c.a.tangent = perpendicular(direction);
  const double push = std::max(0.0, c.impulse * inverse - speed - allowance(c, speed, true, step));
  const double most = c.surface.friction * push;
  const double old_rub = c.rub * inverse;
  const double slip =
      cross(c.normal, aim.velocity) - c.wall_slide - aim.rim + old_rub - dot(c.a.tangent, old);
  const double rub = std::clamp(old_rub - slip * (1.0 / 3), -most, most);
  pile.push(grain, direction * push + c.a.tangent * rub - old, -2 * (rub - old_rub));
  c.impulse = push / inverse;
  c.rub = rub / inverse;
}

Verdict Solver::sweep_pile(Model& model, Islands& islands, Island& island, Step step) {
  System& system = islands.system;
  Pile& pile = islands.piles[island.pile];
  // Shorter steps would make it stiffer, and so give energy to every contact that is sunk.
  const double firm = std::min(1.0, island.firmness / island.steps);
  const auto relax = [&](Lanes& lanes, double push) {
    return lanes.sweep(BatchSweep::Task::relax, pile.grains, step.seconds, push * firm * firm);
  };
  Verdict verdict{.stretch = relax(pile.ties, push_share)};
  verdict.crushed = verdict.sinking = relax(pile.contacts, pile_push_share);
  for (const std::uint32_t place : pile.contacts.arrivals) {
    const Lane lane = pile.contacts[place];
    const Motion relative = pile.relative(lane, step.seconds);
    const Nearest nearest = nearest_disc(relative.at, lane[&Batch::reach]);
    const Landing landing{pile.aim(lane[&Batch::a]).middle, nearest.normal, nearest.distance,
                          -dot(nearest.normal, relative.velocity), 1 / lane[&Batch::per_small]};
    const double push = land(model, model.contacts[lane[&Grip::source]], landing, step.start);
    if (push > 0) pile.bounce(lane, nearest.normal, push, step.seconds);
  }
  pile.lend(system, pile.shared);
  sweep(model, islands, island, step, true);
  pile.take_back(system, pile.shared);
  for (const auto* list : {&pile.walls, &pile.edges}) {
    for (const std::uint32_t index : *list) {
      Constraint& c = system.constraints[index];
      relax_on_wall(model, islands, island, c, step);
      if (c.off) continue;
      if (-c.gap > verdict.sinking * c.small) verdict.sinking = -c.gap / c.small;
      if (const double depth = c.small - c.reach - c.gap; depth > verdict.crushed * c.small)
        verdict.crushed = depth / c.small;
    }
  }
  return verdict;
}

}  // namespace carom::physics
