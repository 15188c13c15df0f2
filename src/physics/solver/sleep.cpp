#include "physics/solver/sleep.hpp"

namespace carom::physics {
namespace {

/// The contact by which all of an island stands on the top of one peg, if it does.
const Constraint* perch(const Islands& islands, const Island& island) {
  const Constraint* found = nullptr;
  int count = 0;
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (!c.grounded() || c.impulse == 0) return;
    // Two pieces that end in one point are one support.
    if (found == nullptr || dot(found->normal, c.normal) < smooth_joint ||
        found->a.body != c.a.body)
      ++count;
    found = &c;
  });
  return count == 1 && found->kind == Constraint::Kind::wall && found->curvature > 0 ? found
                                                                                     : nullptr;
}

}  // namespace

void count_calm(Model& model, const Islands& islands, const Island& island, bool calm) {
  Balls& balls = model.balls;
  const auto each_ball = [&](auto visit) {
    islands.each(island, &Part::bodies, [&](std::uint32_t body) {
      if (const std::uint32_t ball = islands.system.bodies[body].ball; ball != none)
        visit(ball, balls.details[ball]);
    });
  };
  int ticks = ticks_to_sleep - 1;
  double before = 0;
  double now = 0;
  bool still = true;
  each_ball([&](std::uint32_t ball, const BallDetails& details) {
    if (!calm) return;
    ticks = std::min<int>(ticks, details.calm_ticks);
    before += details.calm_energy;
    now += balls.mass[ball] * dot(balls.velocity(ball), balls.velocity(ball));
    still = still && length(balls.velocity(ball)) <=
                         (island.is_pile() ? still_pile_rate : still_rate) * balls.radius[ball];
  });
  ticks = calm ? ticks + 1 : 0;
  if (ticks == ticks_to_sleep && !still && now > calmed_share * before) ticks = 0;
  if (const Constraint* peg = ticks == ticks_to_sleep ? perch(islands, island) : nullptr) {
    const std::uint32_t ball = islands.system.bodies[peg->a.body].ball;
    Hasher side;
    side.add(model.seed);
    side.add(balls.at(ball));
    const double speed = tipping_rate * balls.radius[ball] * (side.digest() % 2 == 0 ? 1 : -1);
    balls.set_velocity(ball, balls.velocity(ball) + perpendicular(peg->normal) * speed);
    ticks = 0;
  }
  each_ball([&](std::uint32_t ball, BallDetails& details) {
    details.calm_ticks = static_cast<std::uint8_t>(ticks);
    if (ticks == 1)
      details.calm_energy =
          static_cast<float>(balls.mass[ball] * dot(balls.velocity(ball), balls.velocity(ball)));
    if (ticks < ticks_to_sleep) return;
    balls.set_velocity(ball, {});
    // A ball may spin on in its sleep, if nothing rubs on it.
    if (std::abs(to_radians(balls.spin[ball])) < calm_speed(1, never)) balls.spin[ball] = 0;
  });
}

}  // namespace carom::physics
