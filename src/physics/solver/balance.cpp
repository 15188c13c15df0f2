#include "physics/solver/balance.hpp"

namespace carom::physics {
namespace {

/// Px²/s²: the energy that a body has gained by rising in this tick, over its mass.
double lift(const Islands& islands, std::uint32_t body) {
  const Resident& resident = islands.residents[body];
  return std::max(0.0, dot(resident.external, resident.origin - islands.place_of(body)));
}

double lifted_energy(const Islands& islands, const Island& island) {
  double energy = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    energy += lift(islands, body) / islands.system.bodies[body].inverse_mass;
  });
  return energy;
}

/// Takes back as much of the rise of the bodies that have risen as holds `energy`.
void lower(Islands& islands, const Island& island, double energy) {
  const double held = lifted_energy(islands, island);
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Vec2 down = islands.residents[body].external;
    if (const double own = lift(islands, body); own > 0)
      islands.system.aims[body].middle +=
          down * (own / dot(down, down) * std::min(1.0, energy / held));
  });
}

}  // namespace

void balance(Islands& islands, Island& island, const Balls& balls, bool lossless) {
  System& system = islands.system;
  double motion = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Resident& resident = islands.residents[body];
    motion += islands.kinetic(body, system.aims[body].start, system.aims[body].start_rim);
    island.gain -= dot(resident.external, islands.place_of(body) - resident.origin) /
                   system.bodies[body].inverse_mass;
  });
  double gain = island.gain + motion;
  // A loss is real, but for a slight one where nothing could have taken it.
  if (-gain > (lossless ? slight_loss_share * motion : 0)) return;
  if (island.driven || std::abs(gain) <= rounding_share * motion) return;

  bool free = island.walls == 0;
  islands.each(island, &Part::constraints,
               [&](std::uint32_t index) { free = free && !system.constraints[index].grounded(); });
  // A pile's springs give back what they have been given, and that mostly lifts it. It keeps the
  // height: to pay for that with speed would make it quiver, and so drain a slow swing.
  if (island.is_pile() && !free) {
    gain -= lifted_energy(islands, island);
    if (gain <= 0) return;
  }
  Pose whole;
  if (free) {
    double inertia = 0;
    islands.each(island, &Part::bodies, [&](std::uint32_t body) {
      const double share = 1 / (system.bodies[body].inverse_mass * island.mass);
      whole.at += islands.place_of(body) * share;
      whole.velocity += system.aims[body].start * share;
    });
    islands.each(island, &Part::bodies, [&](std::uint32_t body) {
      const std::uint32_t ball = system.bodies[body].ball;
      const Vec2 arm = islands.place_of(body) - whole.at;
      inertia += balls.mass[ball] * (dot(arm, arm) + balls.radius[ball] * balls.radius[ball] / 2);
      whole.spin += balls.mass[ball] * (cross(arm, system.aims[body].start) +
                                        balls.radius[ball] * system.aims[body].start_rim / 2);
    });
    whole.spin /= inertia;
    motion -=
        (island.mass * dot(whole.velocity, whole.velocity) + inertia * whole.spin * whole.spin) / 2;
  }
  const double scale = speed_kept(motion, gain);
  if (gain > motion && !island.is_pile() && !free) lower(islands, island, gain - motion);
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    Aim& aim = system.aims[body];
    const Vec2 carried = whole.velocity_at(islands.place_of(body));
    const double rim = free ? whole.spin * balls.radius[system.bodies[body].ball] : 0;
    aim.kick((aim.start - carried) * (scale - 1), (aim.start_rim - rim) * (scale - 1), 0,
             islands.step_of(body).seconds);
  });
}

}  // namespace carom::physics
