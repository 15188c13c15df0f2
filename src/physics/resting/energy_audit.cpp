#include "physics/resting/energy_audit.hpp"

namespace carom::physics {

void audit_energy(const Model& model, Flights& flights, double seconds) {
  // Moving walls do work, and a pile's springs store it.
  if (model.bonds.empty() || model.walls.any_moving()) return;
  const Balls& balls = model.balls;
  const auto spoilt = [&](const Flight& flight) {
    return flight.hits > 0 && !flight.paused && balls.is(flight.ball, Balls::resting);
  };
  double gain = 0;
  double available = 0;
  for (const Flight& flight : flights.all()) {
    const std::uint32_t ball = flight.ball;
    if (balls.is(ball, Balls::piled)) return;
    const Motion end = flight.motion.after(seconds - flight.since);
    const double mass = balls.mass[ball];
    const double rim = to_radians(balls.radius[ball]);
    gain += mass * (kinetic_energy(end.velocity + flight.kept_velocity, flight.spin * rim) -
                    kinetic_energy(balls.velocity(ball), balls.spin[ball] * rim) -
                    model.gravity * (end.at.y - balls.y[ball]));
    if (spoilt(flight)) available += mass * kinetic_energy(end.velocity, 0);
  }
  if (available == 0 || gain <= 1e-12 * available || model.gravity == 0) return;
  const double cut = 1 - std::sqrt(std::max(0.0, 1 - gain / available));
  for (const Flight& flight : flights.all()) {
    if (!spoilt(flight)) continue;
    flights.of(model, flight.ball).kept_velocity -=
        flight.motion.after(seconds - flight.since).velocity * cut;
  }
}

}  // namespace carom::physics
