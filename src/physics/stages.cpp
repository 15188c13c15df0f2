#include "physics/stages.hpp"

#include <atomic>

#include "physics/overlap/winch.hpp"
#include "physics/solver/close.hpp"
#include "physics/touches.hpp"

namespace carom::physics {
namespace {

/// Brings each ball's crowding and rattle up to date, and with them whether it is packed.
void age_strain(Balls& balls, std::span<const Flight> flights) {
  for (const Flight& flight : flights) {
    if (flight.rattle == 0 || flight.rattle + balls.strain[flight.ball].rattle <= rattle_relief)
      continue;
    balls.strain[flight.ball].rattle += flight.rattle;
    balls.any_strain = true;
  }
  if (!balls.any_strain) return;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    Strain& strain = balls.strain[ball];
    strain.tangled = false;
    if (!balls.is(ball, Balls::asleep)) {
      float crowding =
          strain.crowding + crowding_rate * (static_cast<float>(strain.meetings) - strain.crowding);
      if (strain.joined) crowding = std::max(crowding, joined_crowding);
      const bool stays_jammed = balls.is_jammed(ball) && balls.is(ball, Balls::packed);
      strain = {
          crowding < least_crowding ? 0 : crowding,
          stays_jammed ? jam_rattle : std::clamp(strain.rattle - rattle_relief, 0.0F, top_rattle)};
    }
  }
  balls.note_strain();
}

}  // namespace

void slow_spins(Balls& balls, double seconds) {
  for (std::uint32_t ball = 0; ball < balls.size() && balls.forced_count > 0 && balls.any_spin;
       ++ball) {
    if (!balls.is(ball, Balls::forced) || balls.is(ball, Balls::held)) continue;
    const Forces forces = balls.forces(ball);
    double& spin = balls.spin[ball];
    spin *= 1 - forces.drag * seconds * mean_drag(forces.drag * seconds);
    const double most = to_degrees(forces.slowing * seconds / balls.radius[ball]);
    spin -= std::clamp(spin, -most, most);
  }
}

void turn(Balls& balls, double seconds) {
  for (std::uint32_t ball = 0; ball < balls.size() && balls.any_spin; ++ball) {
    if (!balls.is(ball, Balls::held)) balls.angle[ball] += balls.spin[ball] * seconds;
  }
}

double Stages::play(Model& model, const Workers& workers) {
  Balls& balls = model.balls;
  Islands& islands = space_.islands;
  broad_.find(model, workers);
  if (model.watches_touches) log_contacts(model, broad_);
  mark_tangles(model, broad_);
  finder_.find(model, broad_, workers);
  const bool slack_ties = measure_ties(model);
  islands.form(model, broad_);

  Impacts impacts(model, broad_, space_);
  const double seconds = impacts.run(finder_.loose, workers);
  advance(model, impacts.courses(), workers, seconds);
  std::size_t sleepers = 0;

  for (std::uint32_t index = 0; index < islands.all.size(); ++index) {
    Island& island = islands.all[index];
    if (island.joined != index) continue;
    if (!island.asleep) close_island(model, islands, island, seconds);
    if (!island.is_pile() && island.sinking > resting_overlap_share) {
      islands.each(island, &Part::bodies, [&](std::uint32_t body) {
        if (const std::uint32_t ball = islands.system.bodies[body].ball; ball != none)
          finder_.overlapping.push_back(ball);
      });
    }
    sleepers += island.asleep ? islands.parts[index].bodies.size() : 0;
  }
  slow_spins(balls, seconds);
  space_.resolver.end_tick(model, impacts.courses());
  age_strain(balls, space_.flights.all);
  model.walls.end_tick(seconds);
  model.walls.refresh();

  model.any_asleep = sleepers > 0;
  model.dormant = sleepers == balls.size() + model.walls.moving().size() && model.growing.empty();
  if (separation_.run(model, broad_, finder_.overlapping, slack_ties)) model.dormant = false;
  if ((slack_ties || !separation_.unsettled.empty()) && winch_walls(model, separation_.unsettled))
    model.note_change();
  return seconds;
}

void Stages::stand_by(Model& model, const Workers& workers) {
  if (!space_.flights.tracks.empty()) {
    space_ = {};
    finder_ = {};
  }
  if (model.ticks_to_sort > 0) {
    --model.ticks_to_sort;
    return;
  }
  broad_.find(model, workers);
  broad_.sort_rows(model);
}

void Stages::advance(Model& model, const Courses& courses, const Workers& workers, double seconds) {
  Balls& balls = model.balls;
  std::atomic<bool> too_fast = false;
  workers.run_over(balls.size(), [&](std::size_t, Rows rows) {
    if (advance_rows(model, rows, seconds)) too_fast = true;
  });
  balls.x.swap(balls.previous_x);
  balls.y.swap(balls.previous_y);
  for (const Flight& flight : courses.flights()) {
    if (courses.body(flight.ball) != 0) continue;
    const Motion end = courses.motion(flight.ball, seconds);
    balls.set_at(flight.ball, end.at);
    balls.set_velocity(flight.ball, end.velocity);
    if (dot(end.velocity, end.velocity) > max_speed * max_speed) too_fast = true;
    if (!balls.any_spin && flight.spin == 0) continue;
    // As if it had spun so for the whole tick, which `turn` will add.
    balls.set_spin(flight.ball, flight.spin);
    balls.angle[flight.ball] = flight.angle - flight.spin * courses.track(flight.ball).since;
  }
  turn(balls, seconds);
  if (too_fast) model.limit_speeds();
}

}  // namespace carom::physics
