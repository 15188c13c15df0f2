#include "physics/impacts/pent.hpp"

namespace carom::physics {

void Pent::note(const Model& model, const Courses& courses, const Event& event,
                const Approach& approach, bool dead, double now) {
  const Balls& balls = model.balls;
  const std::uint32_t ball = event.a;
  const Flight& flight = *courses.find(ball);
  if ((!dead && courses.rattle(ball) <= most_rattle_at_once) || model.walls[event.b].moves())
    return;
  const auto claim = [&](Vec2 at, Vec2 velocity, double spin) {
    claims_.push_back({ball, flight.exchanges, approach.normal, at,
                       kinetic_energy(velocity, to_radians(spin) * balls.radius[ball])});
  };
  // What it began the tick with owes nothing to the solver, which is rough in so little room.
  if (flight.exchanges == 0 && flight.squeezes == 0)
    return claim(balls.at(ball), balls.velocity(ball), balls.spin[ball]);
  // A wall that squeezes a ball would add to its speed in each tick, without moving. Only a
  // paddle's ball keeps any, so as not to die in a corner: what it had, or what one blow gives.
  if (flight.squeezes > 0 && flight.paddle_speed == 0) return;
  const double had = std::abs(dot(approach.normal, balls.velocity(ball)));
  const double most = flight.squeezes > 0 ? std::max(had, 2.0 * flight.paddle_speed) : never;
  const Motion motion = courses.motion(ball, now);
  claim(motion.at, motion.velocity + approach.normal * std::max(0.0, approach.closing - most),
        courses.spin(ball, now));
}

void Pent::release(Model& model, const Courses& courses) {
  Balls& balls = model.balls;
  for (const auto& [ball, exchanges, normal, at, energy] : claims_) {
    // It may have handed its energy on.
    if (exchanges != courses.find(ball)->exchanges || !courses.is_sole_body(ball)) continue;
    const Vec2 velocity = balls.velocity(ball);
    const Vec2 field = acceleration_of(model, ball, velocity, tick_seconds, false).value;
    const double lack = energy + dot(field, balls.at(ball) - at) -
                        kinetic_energy(velocity, to_radians(balls.spin[ball]) * balls.radius[ball]);
    if (lack <= 0) continue;
    const double closing = -dot(velocity, normal);
    const double faster = std::copysign(std::sqrt(closing * closing + 2 * lack), closing);
    balls.set_velocity(ball, model.limited(velocity - normal * (faster - closing)));
    model.note_thrown(ball);
  }
  claims_.clear();
}

}  // namespace carom::physics
