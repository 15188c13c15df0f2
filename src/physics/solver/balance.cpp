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

/// What the constraints have done to a body's motion in this tick.
Speeds held(const Islands& islands, std::uint32_t body) {
  const Aim& aim = islands.system.aims[body];
  const Speeds& own = islands.system.unheld[body];
  const Vec2 fall = islands.residents[body].external * islands.step_of(body).start;
  return {aim.start - own.velocity - fall, aim.start_rim - own.rim};
}

/// A pile's springs throw back what they have stopped. This scales down what they have done in the
/// tick, which spares any motion that they allow and any momentum that they keep. It takes the
/// energy that balls of their mean bounce would not have given back, and returns it.
double damp(Islands& islands, const Island& island, const Balls& balls, double motion) {
  // Taking back a share s takes s × (along - s × own).
  double along = -island.work;
  double own = 0;
  double bounce = 0;
  double mass = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Aim& aim = islands.system.aims[body];
    const auto [velocity, rim] = held(islands, body);
    const auto [ball, wall, inverse_mass, radius] = islands.system.bodies[body];
    along += (dot(velocity, aim.start) + rim * aim.start_rim / 2) / inverse_mass;
    own += islands.kinetic(body, velocity, rim);
    if (ball == none) return;
    bounce += balls.mass[ball] * balls.surface(ball).bounce;
    mass += balls.mass[ball];
  });
  if (along <= 0) return 0;
  bounce /= mass;
  const double most = along * along / (4 * own);
  const double wanted = (1 - bounce * bounce) * (most - swerving_share * motion);
  if (wanted <= 0) return 0;
  const double share = std::min(1.0, along / (2 * own) * (1 - speed_kept(most, wanted)));
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const auto [velocity, rim] = held(islands, body);
    islands.system.aims[body].kick(velocity * -share, rim * -share, 0,
                                   islands.step_of(body).seconds);
  });
  return share * (along - share * own);
}

/// The motion of an island that touches no wall, as one rigid body.
Pose as_a_whole(const Islands& islands, const Island& island, const Balls& balls) {
  const System& system = islands.system;
  Pose whole;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const double share = 1 / (system.bodies[body].inverse_mass * island.mass);
    whole.at += islands.place_of(body) * share;
    whole.velocity += system.aims[body].start * share;
  });
  double inertia = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const std::uint32_t ball = system.bodies[body].ball;
    const Vec2 arm = islands.place_of(body) - whole.at;
    inertia += balls.mass[ball] * (dot(arm, arm) + balls.radius[ball] * balls.radius[ball] / 2);
    whole.spin += balls.mass[ball] * (cross(arm, system.aims[body].start) +
                                      balls.radius[ball] * system.aims[body].start_rim / 2);
  });
  whole.spin /= inertia;
  return whole;
}

/// The mean velocity of an island's balls across gravity, as when they ride in a wagon.
Vec2 level_drift(const Model& model, const Islands& islands, const Island& island) {
  Vec2 momentum{};
  double mass = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const std::uint32_t ball = islands.system.bodies[body].ball;
    if (ball == none) return;
    momentum += islands.system.aims[body].start * model.balls.mass[ball];
    mass += model.balls.mass[ball];
  });
  const Vec2 level = perpendicular(direction(model.gravity_heading));
  return mass > 0 && model.gravity != Vec2{} ? level * (dot(level, momentum) / mass) : Vec2{};
}

}  // namespace

void balance(const Model& model, Islands& islands, Island& island, bool lossless) {
  // The work of a wall that drives it through a tie is not counted.
  if (island.driven && (!island.is_pile() || island.ties > 0)) return;
  System& system = islands.system;
  double motion = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Resident& resident = islands.residents[body];
    motion += islands.kinetic(body, system.aims[body].start, system.aims[body].start_rim);
    island.gain -= dot(resident.external, islands.place_of(body) - resident.origin) /
                   system.bodies[body].inverse_mass;
  });
  double gain = island.gain + motion;
  if (island.is_pile()) {
    const double taken = damp(islands, island, model.balls, motion);
    if (island.driven) return;
    motion -= taken;
    // It keeps the height that its springs give back.
    gain -= taken + (gain > taken ? lifted_energy(islands, island) : 0);
  }
  // A loss is real, but for a slight one where nothing could have taken it.
  if (-gain > (lossless ? slight_loss_share * motion : 0)) return;
  if (std::abs(gain) <= rounding_share * motion) return;

  bool free = island.walls == 0;
  islands.each(island, &Part::constraints,
               [&](std::uint32_t index) { free = free && !system.constraints[index].grounded(); });
  Pose spared;
  if (free) {
    spared = as_a_whole(islands, island, model.balls);
  } else if (island.is_pile() || gain > slight_loss_share * motion) {
    spared.velocity = level_drift(model, islands, island);
  }
  const auto own_motion = [&](std::uint32_t body) -> Speeds {
    const Aim& aim = system.aims[body];
    const auto [ball, slot, inverse_mass, radius] = system.bodies[body];
    if (ball != none)
      return {aim.start - spared.velocity_at(islands.place_of(body)),
              aim.start_rim - spared.spin * radius};
    return {{aim.start.x - dot(model.walls[slot].lever({}), spared.velocity), 0}};
  };
  const auto own_energy = [&] {
    double energy = 0;
    islands.each(island, &Part::bodies, [&](std::uint32_t body) {
      const auto [velocity, rim] = own_motion(body);
      energy += islands.kinetic(body, velocity, rim);
    });
    return energy;
  };
  // A rigid island has no springs to have held the gain, so it pays in full.
  if (!free && !island.is_pile() && own_energy() < gain) spared = {};
  motion = own_energy();
  const double change = speed_kept(motion, gain) - 1;
  if (gain > motion && !island.is_pile() && !free) lower(islands, island, gain - motion);
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const auto [velocity, rim] = own_motion(body);
    system.aims[body].kick(velocity * change, rim * change, 0, islands.step_of(body).seconds);
  });
}

}  // namespace carom::physics
