#include "physics/stepper.hpp"

#include "physics/room/clearance.hpp"

namespace carom::physics {
namespace {

/// Writes the end of a ball's flight into its row, and counts how long it has been calm.
void land(Model& model, const Flight& flight, double seconds) {
  Balls& balls = model.balls;
  const std::uint32_t ball = flight.ball;
  const Motion end = flight.motion.after(seconds - flight.since);
  const Vec2 velocity = flight.paused ? flight.kept_velocity : end.velocity;
  balls.set_at(ball, end.at);
  balls.set_velocity(ball, model.limited(velocity));
  const double spin_change = balls.any_spin ? flight.spin - balls.spin[ball] : flight.spin;
  if (balls.any_spin || flight.spin != 0) {
    balls.set_spin(ball, flight.spin);
    balls.angle[ball] = flight.angle + flight.spin * (seconds - flight.since);
  }
  if (!balls.is(ball, Balls::resting)) return;

  const double radius = balls.radius[ball];
  const double calm = radius * (balls.is(ball, Balls::piled) ? 0.1 : 1e-5);  // px/s
  std::uint8_t& ticks = balls.details[ball].calm_ticks;
  const bool still = flight.planned && flight.hits == 0 && dot(velocity, velocity) < calm * calm &&
                     std::abs(to_radians(spin_change)) * radius < calm;
  ticks = still ? std::min<int>(ticks + 1, ticks_to_sleep) : 0;
}

/// Accepts each ball's growth once it has found room among the others.
void prove_growth(Model& model) {
  Balls& balls = model.balls;
  std::erase_if(model.grown, [&](BallId id) {
    if (!balls.slots.contains(id)) return true;
    const std::uint32_t ball = balls.index_of_slot[id.slot];
    if (balls.details[ball].crowded_ticks > 0 &&
        balls.radius[ball] > balls.details[ball].proven_radius) {
      return false;
    }
    balls.details[ball].proven_radius = balls.radius[ball];
    return true;
  });
}

}  // namespace

void Stepper::tick(Model& model) {
  if (model.dormant && !model.walls.any_moving() && model.walls.changed().empty()) {
    return model.log.publish_nothing();
  }
  model.walls.refresh();
  free_disturbed_balls(model);
  flights_.reset(model.balls.size());
  broad_.find(model, workers_);
  resting_.plan(model, broad_, workers_, flights_);
  const double seconds = Impacts(model, broad_, flights_, queue_).run(resting_.loose());
  advance(model, seconds);
  model.walls.end_tick(seconds);
  model.walls.refresh();

  const Balls& balls = model.balls;
  model.dormant =
      resting_.sleepers() == balls.size() && !model.walls.any_moving() &&
      std::all_of(balls.spin.begin(), balls.spin.end(), [](double s) { return s == 0; });
  if (separation_.run(model, broad_, resting_.found_overlap())) model.dormant = false;
  prove_growth(model);
  model.log.publish();
  broad_.sort_rows(model);
}

void Stepper::advance(Model& model, double seconds) {
  Balls& balls = model.balls;
  balls.previous_x = balls.x;
  balls.previous_y = balls.y;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    if (balls.is(ball, Balls::held)) continue;
    const Motion end =
        Motion{balls.at(ball), balls.velocity(ball), {0, model.gravity}}.after(seconds);
    balls.set_at(ball, end.at);
    balls.set_velocity(ball, model.limited(end.velocity));
    if (balls.any_spin) balls.angle[ball] += balls.spin[ball] * seconds;
  }
  for (const Flight& flight : flights_.all()) land(model, flight, seconds);
}

}  // namespace carom::physics
