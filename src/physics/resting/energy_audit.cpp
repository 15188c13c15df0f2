#include "physics/resting/energy_audit.hpp"

namespace carom::physics {

void EnergyAudit::open(const Model& model, const Flights& flights, double seconds) {
  suspects_.clear();
  gain_ = turnover_ = 0;
  if (model.walls.any_moving() || (model.gravity == 0 && model.walls.only_edges())) return;
  const Balls& balls = model.balls;
  for (const Flight& flight : flights.all()) {
    const std::uint32_t ball = flight.ball;
    // A pile's springs store energy, and give it back.
    if (balls.is(ball, Balls::piled) && !balls.is(ball, Balls::asleep)) return suspects_.clear();
    const Motion end = flight.motion.after(seconds - flight.since);
    const double rim = to_radians(balls.radius[ball]);
    const double before = kinetic_energy(balls.velocity(ball), balls.spin[ball] * rim);
    const double after = kinetic_energy(end.velocity + flight.kept_velocity, flight.spin * rim);
    gain_ += balls.mass[ball] * (after - before - model.gravity * (end.at.y - balls.y[ball]));
    turnover_ += balls.mass[ball] * (before + std::abs(model.gravity * end.at.y));
    // A clump that floats free must keep its momentum.
    const bool borne = model.gravity != 0 && balls.is(ball, Balls::resting);
    if (borne || flight.brace.wall != none) suspects_.push_back({ball, balls.spin[ball]});
  }
}

void EnergyAudit::close(Model& model, double lifted) const {
  double owed = gain_ + lifted;
  if (suspects_.empty() || owed <= 1e-14 * turnover_) return;
  Balls& balls = model.balls;
  const auto speed = [&](const Suspect& it) { return kinetic_energy(balls.velocity(it.ball), 0); };
  const auto added_spin = [&](const Suspect& it) {
    const double rim = to_radians(balls.radius[it.ball]);
    return std::max(
        0.0, kinetic_energy({}, balls.spin[it.ball] * rim) - kinetic_energy({}, it.spin * rim));
  };
  const auto added_height = [&](const Suspect& it) {
    return std::max(0.0, model.gravity * (balls.previous_y[it.ball] - balls.y[it.ball]));
  };
  // The share of a store of energy that goes to pay what is still owed.
  const auto share_of = [&](auto store) {
    double total = 0;
    for (const Suspect& it : suspects_) total += balls.mass[it.ball] * store(it);
    const double paid = std::min(owed, total);
    owed -= paid;
    return paid > 0 ? paid / total : 0;
  };
  const double speed_kept = std::sqrt(1 - share_of(speed));
  const double spin_share = share_of(added_spin);
  const double height_share = share_of(added_height);

  for (const Suspect& it : suspects_) {
    const std::uint32_t ball = it.ball;
    balls.set_velocity(ball, balls.velocity(ball) * speed_kept);
    if (double& spin = balls.spin[ball]; spin_share > 0 && added_spin(it) > 0) {
      spin *= std::sqrt(1 - spin_share * (1 - it.spin * it.spin / (spin * spin)));
    }
    if (height_share > 0 && added_height(it) > 0) {
      const Vec2 back = Vec2{balls.previous_x[ball], balls.previous_y[ball]} - balls.at(ball);
      model.shift(ball, balls.at(ball) + back * height_share, tick_seconds);
    }
  }
}

}  // namespace carom::physics
