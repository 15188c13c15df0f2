#include "physics/stages.hpp"

#include <atomic>

namespace carom::physics {
namespace {

/// Writes the end of a ball's flight into its row, and counts how long it has been calm.
/// Returns whether it has passed the speed limit.
bool land(Model& model, const Flight& flight, double seconds) {
  Balls& balls = model.balls;
  const std::uint32_t ball = flight.ball;
  const Motion end = flight.motion.after(seconds - flight.since);
  const Vec2 velocity = end.velocity + flight.kept_velocity;
  balls.set_at(ball, end.at);
  balls.set_velocity(ball, velocity);
  const bool too_fast = dot(velocity, velocity) > max_speed * max_speed;
  const double spin_change = balls.any_spin ? flight.spin - balls.spin[ball] : 0;
  if (balls.any_spin) {
    balls.spin[ball] = flight.spin;
    balls.angle[ball] = flight.angle + flight.spin * (seconds - flight.since);
  }
  if (!balls.is(ball, Balls::resting)) return too_fast;

  const double radius = balls.radius[ball];
  const double calm =
      balls.is(ball, Balls::piled) ? model.slack.calm_speed(radius) : 1e-5 * radius;  // px/s
  std::uint8_t& ticks = balls.details[ball].calm_ticks;
  const bool still = flight.planned && flight.hits == 0 && dot(velocity, velocity) < calm * calm &&
                     std::abs(to_radians(spin_change)) * radius < calm;
  ticks = still ? std::min<int>(ticks + 1, ticks_to_sleep) : 0;
  return too_fast;
}

}  // namespace

void turn(Balls& balls, double seconds) {
  for (std::uint32_t ball = 0; ball < balls.size() && balls.any_spin; ++ball) {
    if (!balls.is(ball, Balls::held)) balls.angle[ball] += balls.spin[ball] * seconds;
  }
}

void Stages::play(Model& model, const Workers& workers) {
  broad_.find(model, workers);
  flights_.reset(model.balls.size(), broad_.rained() ? 0 : model.balls.size());
  resting_.plan(model, broad_, workers, flights_);
  const double seconds =
      Impacts(model, broad_, flights_, queue_, blow_).run(resting_.loose(), workers);
  audit_.open(model, flights_, seconds);
  advance(model, workers, seconds);
  const bool disturbed = model.disturbed || !model.walls.changed().empty();
  model.walls.end_tick(seconds);
  model.walls.refresh();

  model.dormant = resting_.sleepers() == model.balls.size() && !model.walls.any_moving();
  if (separation_.run(model, broad_, resting_.overlap() > touching_share)) model.dormant = false;
  // Overlap that the scene has made, or that can be seen, is undone even if that takes energy.
  model.disturbed = resting_.overlap() > (disturbed ? slight_share : 2 * slop_share);
  audit_.close(model, model.disturbed ? 0 : separation_.lifted());
}

void Stages::advance(Model& model, const Workers& workers, double seconds) {
  Balls& balls = model.balls;
  std::atomic<bool> too_fast = false;
  const auto fall = [&](std::size_t, Rows rows) {
    if (advance_rows(balls, rows, model.gravity, seconds)) too_fast = true;
  };
  if (broad_.rained()) {
    for (const std::uint32_t ball : broad_.left_over()) fall(0, {ball, ball + 1});
  } else {
    workers.run_over(balls.size(), fall);
  }
  balls.x.swap(balls.previous_x);
  balls.y.swap(balls.previous_y);
  turn(balls, seconds);
  const auto flights = flights_.all();
  if (!balls.any_spin) {
    balls.any_spin =
        std::any_of(flights.begin(), flights.end(), [](const Flight& f) { return f.spin != 0; });
  }
  workers.run_over(flights.size(), [&](std::size_t, Rows some) {
    for (const Flight& flight : flights.subspan(some.first, some.size())) {
      if (land(model, flight, seconds)) too_fast = true;
    }
  });
  if (!too_fast) return;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    balls.set_velocity(ball, model.limited(balls.velocity(ball)));
  }
}

}  // namespace carom::physics
