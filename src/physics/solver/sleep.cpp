#include "physics/solver/sleep.hpp"

namespace carom::physics {
namespace {

/// The contact by which all of an island stands on the very top of one peg, and does not leave it.
const Constraint* perch(const Model& model, const Islands& islands, const Island& island) {
  const Constraint* found = nullptr;
  int count = 0;
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (c.impulse == 0 || (c.kind != Constraint::Kind::wall && !(c.is_tie() && c.grounded())))
      return;
    // Two pieces that end in one point are one support.
    if (found == nullptr || dot(found->normal, c.normal) < smooth_joint ||
        found->a.body != c.a.body)
      ++count;
    found = &c;
  });
  if (count != 1 || found->kind != Constraint::Kind::wall || found->curvature <= 0) return nullptr;
  const Vec2 down =
      model.gravity * model.balls.forces(islands.system.bodies[found->a.body].ball).gravity_scale;
  const bool on_top =
      std::abs(cross(found->normal, down)) < -parallel_sine * dot(found->normal, down);
  const bool stays = std::abs(found->turning) <= perched_rate * found->small * found->curvature;
  return on_top && stays ? found : nullptr;
}

Calm& calm_of(Model& model, const Body& body) {
  return body.ball != none ? model.balls.details[body.ball].calm : model.walls[body.wall].calm;
}

bool is_pulled(const Model& model, std::uint32_t ball) {
  return ball != none && !model.pulls.empty() && model.pulls[ball] != Vec2{};
}

/// The px/s of a ball's centre, or of a wall's farthest point, and the px that they are a rate of.
struct Stir {
  double speed = 0, size = 0;
};

Stir stir_of(const Model& model, const System& system, std::uint32_t body) {
  const auto [ball, slot, inverse_mass, radius] = system.bodies[body];
  const double rate = length(system.aims[body].start);
  if (ball != none) return {rate, radius};
  const double size = model.walls[slot].geometry->outer_radius;
  return {rate * length(model.walls[slot].lever({size, 0})), size};
}

/// Starts the ball that stands on a peg off it, to a side that the seed picks anew each time.
void tip(Model& model, std::uint32_t ball, Vec2 up) {
  Balls& balls = model.balls;
  Hasher side;
  side.add(model.seed);
  side.add(model.ticks);
  side.add(balls.at(ball));
  const double speed = tipping_rate * balls.radius[ball] * (side.digest() % 2 == 0 ? 1 : -1);
  balls.set_velocity(ball, balls.velocity(ball) + perpendicular(up) * speed);
}

void halt(Model& model, const Body& body, double time) {
  if (body.ball == none) return model.walls[body.wall].halt(time);
  model.balls.set_velocity(body.ball, {});
  // A ball may spin on in its sleep, if nothing rubs on it.
  double& spin = model.balls.spin[body.ball];
  if (std::abs(to_radians(spin)) < calm_speed(1, never)) spin = 0;
}

}  // namespace

void decide_sleep(Model& model, const Islands& islands, Island& island) {
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    Calm& calm = calm_of(model, islands.system.bodies[body]);
    if (calm.ticks == ticks_to_sleep && (calm.supports != islands.supports[body] ||
                                         is_pulled(model, islands.system.bodies[body].ball)))
      calm.ticks = 0;
    island.asleep = island.asleep && calm.ticks == ticks_to_sleep;
  });
  if (!island.asleep) return;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    if (const std::uint32_t ball = islands.system.bodies[body].ball; ball != none)
      model.balls.flags[ball] |= Balls::asleep | Balls::resting;
  });
}

bool is_calm(const Model& model, const Islands& islands, const Island& island) {
  bool calm = !island.driven;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    if (!calm) return;
    const std::uint32_t ball = islands.system.bodies[body].ball;
    const auto [speed, size] = stir_of(model, islands.system, body);
    const Vec2 pressing = ball != none ? islands.residents[body].external : model.gravity;
    const std::uint32_t wall = islands.system.bodies[body].wall;
    const bool turns = ball == none && model.walls[wall].def.mount.moves == Freedom::turn;
    const double slow = std::max(still_rate * size,
                                 calm_speed(size, length(pressing) * (turns ? balance_share : 1)));
    calm = speed <= slow;
    if (!calm || ball == none) return;
    const double rim = to_radians(model.balls.spin[ball]) * size;
    calm = std::abs(islands.system.aims[body].start_rim - rim) <= slow && !is_pulled(model, ball);
  });
  return calm;
}

void count_calm(Model& model, const Islands& islands, const Island& island, bool calm) {
  const System& system = islands.system;
  const auto energy = [&](std::uint32_t body) {
    return islands.kinetic(body, system.aims[body].start, 0);
  };
  int ticks = 0;
  if (calm) {
    ticks = ticks_to_sleep;
    double before = 0;
    double now = 0;
    bool still = true;
    islands.each(island, &Part::bodies, [&](std::uint32_t body) {
      const Calm& own = calm_of(model, system.bodies[body]);
      const auto [speed, size] = stir_of(model, system, body);
      ticks = std::min(ticks, own.ticks + 1);
      before += own.energy;
      now += energy(body);
      still = still && speed <= (island.is_pile() ? still_pile_rate : still_rate) * size;
    });
    if (ticks == ticks_to_sleep && !still && now > calmed_share * before) ticks = 0;
  }
  if (const Constraint* peg = perch(model, islands, island)) {
    tip(model, system.bodies[peg->a.body].ball, peg->normal);
    ticks = 0;
  }
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    Calm& own = calm_of(model, system.bodies[body]);
    own.supports = islands.supports[body];
    own.ticks = static_cast<std::uint8_t>(ticks);
    if (ticks == 1) own.energy = static_cast<float>(energy(body));
    if (ticks == ticks_to_sleep) halt(model, system.bodies[body], islands.step_of(body).start);
  });
}

}  // namespace carom::physics
