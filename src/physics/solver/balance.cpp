#include "physics/solver/balance.hpp"

#include "physics/model/whole.hpp"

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

/// Takes back as much of the rise of the bodies that have risen as holds `energy`. Returns
/// what that could not pay.
double lower(Islands& islands, const Island& island, double energy) {
  const double held = lifted_energy(islands, island);
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Vec2 down = islands.residents[body].external;
    if (const double own = lift(islands, body); own > 0)
      islands.system.aims[body].middle +=
          down * (own / dot(down, down) * std::min(1.0, energy / held));
  });
  return energy - held;
}

/// Whether friction has a hold on a ball's spin. If not, no error has come from it or gone into it.
bool is_rubbed(const Model& model, const Islands& islands, std::uint32_t body) {
  const double rim = islands.system.unheld[body].rim;
  return model.balls.surface(islands.system.bodies[body].ball).friction > 0 ||
         static_cast<float>(islands.system.aims[body].start_rim) != static_cast<float>(rim);
}

/// The motion of an island that touches no wall, as one rigid body.
Pose as_a_whole(const Islands& islands, const Island& island, const Model& model) {
  Whole whole;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const std::uint32_t ball = islands.system.bodies[body].ball;
    const Aim& aim = islands.system.aims[body];
    whole.add(model.balls.mass[ball], islands.place_of(body), aim.start);
    if (is_rubbed(model, islands, body))
      whole.add_spin(model.balls.mass[ball], model.balls.radius[ball], aim.start_rim);
  });
  return whole.pose();
}

/// A level motion of a whole island.
struct Drift {
  Vec2 velocity{};
  double gain = 0;  // of its energy, that constraints have made in this tick
};

/// The mean velocity along `level` of all in an island that can move that way.
Drift drift_along(Vec2 level, const Model& model, const Islands& islands, const Island& island) {
  double momentum = 0;
  double unheld = 0;
  double mass = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const auto [ball, slot, inverse_mass, radius] = islands.system.bodies[body];
    const Vec2 way = ball != none ? level : Vec2{dot(model.walls[slot].lever({}), level), 0};
    momentum += dot(way, islands.system.aims[body].start) / inverse_mass;
    unheld += dot(way, islands.unheld_velocity(body)) / inverse_mass;
    mass += dot(way, way) / inverse_mass;
  });
  if (mass == 0) return {};
  return {level * (momentum / mass), (momentum * momentum - unheld * unheld) / (2 * mass)};
}

/// Across gravity, as in a wagon. Where there is none, every way is level.
Drift level_drift(const Model& model, const Islands& islands, const Island& island) {
  if (model.gravity != Vec2{})
    return drift_along(perpendicular(direction(model.gravity_heading)), model, islands, island);
  const Drift x = drift_along({1, 0}, model, islands, island);
  const Drift y = drift_along({0, 1}, model, islands, island);
  return {x.velocity + y.velocity, x.gain + y.gain};
}

/// A body's speeds beside a motion that is `spared`.
Speeds beside(const Pose& spared, const Model& model, const Islands& islands, std::uint32_t body) {
  const Aim& aim = islands.system.aims[body];
  const auto [ball, slot, inverse_mass, radius] = islands.system.bodies[body];
  if (ball == none) return {{aim.start.x - dot(model.walls[slot].lever({}), spared.velocity), 0}};
  return {aim.start - spared.velocity_at(islands.place_of(body)),
          is_rubbed(model, islands, body) ? aim.start_rim - spared.spin * radius : 0};
}

/// Takes `gain` from the motion beside one that is `spared`. Returns what that could not pay.
double slow(const Model& model, Islands& islands, const Island& island, double gain,
            const Pose& spared) {
  double energy = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const auto [velocity, rim] = beside(spared, model, islands, body);
    energy += islands.kinetic(body, velocity, rim);
  });
  // To give much back to a slight motion would only magnify its rounding.
  const double change = speed_kept(energy, std::max(gain, -energy)) - 1;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const auto [velocity, rim] = beside(spared, model, islands, body);
    islands.system.aims[body].kick(velocity * change, rim * change, 0,
                                   islands.step_of(body).seconds);
  });
  return gain - energy;
}

}  // namespace

void balance(const Model& model, Islands& islands, const Island& island, bool lossless) {
  const System& system = islands.system;
  double motion = 0;
  double gain = island.gain;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Resident& resident = islands.residents[body];
    motion += islands.kinetic(body, system.aims[body].start, system.aims[body].start_rim);
    gain -= dot(resident.external, islands.place_of(body) - resident.origin) /
            system.bodies[body].inverse_mass;
  });
  gain += motion;
  // A pile keeps the height that its springs give back.
  if (island.is_pile() && gain > 0) gain -= lifted_energy(islands, island);
  // A loss is real, but for a slight one where nothing could have taken it.
  const std::uint32_t cut_short = std::max(island.solves, island.steps) - island.steps;
  if (-gain > (lossless ? slight_loss_share * (1 + cut_short) * motion : 0)) return;
  if (std::abs(gain) <= rounding_share * motion) return;

  // A pile's springs can push off a wall through impacts alone.
  bool free = island.walls == 0 && !(island.is_pile() && island.rebounds);
  islands.each(island, &Part::constraints,
               [&](std::uint32_t index) { free = free && !system.constraints[index].grounded(); });
  Pose spared;
  Drift drift;
  if (free) {
    spared = as_a_whole(islands, island, model);
    // A tie that turns is a little slow in mid-step, so a blow then costs it some of its turning.
    if (lossless && island.struck && island.ties > 0) spared.spin = 0;
  } else if (island.is_pile() || gain > slight_loss_share * motion) {
    drift = level_drift(model, islands, island);
    spared.velocity = drift.velocity;
  }
  gain = slow(model, islands, island, gain, spared);
  if (gain <= 0 || free) return;
  // A rigid island has no springs to have held the gain, so it pays in full. A pile gives up only
  // the drift that its springs have just given it.
  gain = island.is_pile() ? std::min(gain, drift.gain) : lower(islands, island, gain);
  if (gain > 0) slow(model, islands, island, gain, {});
}

}  // namespace carom::physics
