#include "physics/solver/spring_back.hpp"

#include "physics/solver/pace.hpp"

namespace carom::physics {
namespace {

/// What the constraints have done to a body's motion in this tick.
Speeds held(const Islands& islands, std::uint32_t body) {
  const Aim& aim = islands.system.aims[body];
  return {aim.start - islands.unheld_velocity(body),
          aim.start_rim - islands.system.unheld[body].rim};
}

}  // namespace

void damp_spring_back(Model& model, Islands& islands, const Island& island) {
  const Balls& balls = model.balls;
  // The work of a wall that drives it through a tie is not counted.
  if (island.driven && island.ties > 0) return;
  // Taking back a share s takes s × (along - s × own).
  double along = -island.work;
  double own = 0;
  double motion = 0;
  double bounce = 0;
  double mass = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Aim& aim = islands.system.aims[body];
    const auto [velocity, rim] = held(islands, body);
    const auto [ball, wall, inverse_mass, radius] = islands.system.bodies[body];
    along += (dot(velocity, aim.start) + rim * aim.start_rim / 2) / inverse_mass;
    own += islands.kinetic(body, velocity, rim);
    motion += islands.kinetic(body, aim.start, aim.start_rim);
    if (ball == none) return;
    bounce += balls.mass[ball] * balls.surface(ball).bounce;
    mass += balls.mass[ball];
  });
  if (along <= 0) return;
  // What a wall has crushed into its springs is only a measure of their stiffness.
  bounce = is_crushed(island) ? 0 : bounce / mass;
  const double most = along * along / (4 * own);
  const double wanted = (1 - bounce * bounce) * (most - swerving_share * motion);
  if (wanted <= 0) return;
  const double share = std::min(1.0, along / (2 * own) * (1 - speed_kept(most, wanted)));
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const auto [velocity, rim] = held(islands, body);
    islands.system.aims[body].kick(velocity * -share, rim * -share, 0,
                                   islands.step_of(body).seconds);
  });
  islands.each(island, &Part::ties, [&](std::uint32_t i) {
    TieState& tie = model.ties[islands.ties[i]];
    if (tie.def.kind != TieDef::Kind::spring) tie.impulse *= 1 - share;
  });
}

}  // namespace carom::physics
