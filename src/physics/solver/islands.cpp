#include "physics/solver/islands.hpp"

#include "physics/forces/acceleration.hpp"

namespace carom::physics {
namespace {

/// Readies a constraint for a step `factor` times as long as one of which it has `done` a share.
void rescale(Model& model, System& system, Constraint& c, double done, double factor) {
  if (c.kind == Constraint::Kind::spring) {
    for (const Constraint::Side* side : {&c.a, &c.b})
      system.unheld[side->body].velocity += side->normal * (c.impulse * done * side->inverse_mass);
  }
  if (c.is_tie()) model.ties[c.source].impulse += c.impulse * done;
  c.impulse *= factor;
  c.rub *= factor;
}

}  // namespace

std::uint32_t Islands::body_of(const Model& model, const TieEnd& end) const {
  if (end.wall) return model.walls[end.wall.slot].own_body();
  return end.ball ? body_of_[model.balls.index_of_slot[end.ball.slot]] : 0;
}

/// Starts one that has a single, empty part, of the same number.
std::uint32_t Islands::start_island(double now) {
  const auto index = static_cast<std::uint32_t>(all.size());
  all.push_back({.joined = index, .first = index, .last = index});
  parts.push_back({.step = {now, tick_seconds}});
  return index;
}

void Islands::set_fence(std::uint32_t body, const Sweep& fence) {
  residents[body].fence = fence;
  if (residents[body].grain == 0 || system.bodies[body].ball == none) return;
  pile_of(body).set_fence(residents[body].grain,
                          {{fence.x, fence.y}, fence.reach - system.bodies[body].radius});
}

/// Whether a body's acceleration, apart from its constraints, holds for the rest of the tick.
bool Islands::is_steady(const Model& model, const Island& island, std::uint32_t ball) {
  if (ball == none) return false;
  const Forces forces = model.balls.forces(ball);
  return forces.slowing == 0 && forces.drag <= (island.is_pile() ? gentle_drag : 0);
}

/// Gives a body the acceleration that it has apart from its constraints, in place of the last.
void Islands::accelerate(const Model& model, Island& island, std::uint32_t body, Step step) {
  Aim& aim = system.aims[body];
  Resident& resident = residents[body];
  const auto [ball, wall, inverse_mass, radius] = system.bodies[body];
  const Vec2 at = aim.middle - aim.start * (step.seconds / 2);
  const bool forced = !is_steady(model, island, ball);
  const Vec2 pushed = forced ? aim.motion(step.seconds).acceleration - resident.external : Vec2{};
  const Vec2 external =
      ball != none ? acceleration_of(model, ball, aim.start, step.seconds, false, pushed).value
                   : Vec2{acceleration_of(model, model.walls[wall], {at.x, aim.start.x},
                                          step.seconds, pushed.x),
                          0};
  island.forced = island.forced || forced;
  island.gain -= dot(resident.external, at - resident.origin) / inverse_mass;
  aim.velocity += (external - resident.external) * step.seconds;
  system.unheld[body].velocity -= (external - resident.external) * step.start;
  resident.external = external;
  resident.origin = at;
}

/// Does so for each body of a part whose acceleration may have changed.
void Islands::accelerate(const Model& model, Island& island, const Part& part) {
  if (!island.forced) return;
  if (!island.is_pile()) {
    for (std::uint32_t body = part.bodies.first; body < part.bodies.last; ++body)
      accelerate(model, island, body, part.step);
    return;
  }
  Pile& pile = piles[island.pile];
  pile.lend(system, pile.forced);
  for (const std::uint32_t grain : pile.forced)
    accelerate(model, island, pile.body(grain), part.step);
  pile.take_back(system, pile.forced);
}

void Islands::retime(Model& model, Island& island, Step step) {
  for (std::uint32_t index = island.first; index != none; index = parts[index].next) {
    Part& part = parts[index];
    const Step last = std::exchange(part.step, step);
    const double seconds = step.start - last.start;
    const double done = seconds / last.seconds;
    const double factor = step.seconds / last.seconds;
    if (seconds != 0 || factor != 1) {
      if (island.is_pile()) {
        Pile& pile = piles[island.pile];
        move_grains_on(pile.grains, seconds, last.seconds, step.seconds);
        for (const std::uint32_t i : pile.others)
          rescale(model, system, system.constraints[i], done, factor);
        for (std::size_t i = 0; i < pile.walls.size() && island.driven; ++i)
          island.work += system.constraints[pile.walls[i]].work() * done;
        if (factor != 1) pile.scale(system, factor);
      } else {
        move_on(part, last);
        for (std::uint32_t i = part.constraints.first; i < part.constraints.last; ++i)
          rescale(model, system, system.constraints[i], done, factor);
      }
      accelerate(model, island, part);
    }
    if (island.is_pile()) return;  // its first part's step is that of them all
  }
}

/// Aims a part's bodies through its step, from their aims through the `last`.
void Islands::move_on(const Part& part, Step last) {
  const Step step = part.step;
  const bool whole = last.seconds == step.seconds && last.start + last.seconds == step.start;
  for (std::uint32_t body = part.bodies.first; body < part.bodies.last; ++body) {
    Aim& aim = system.aims[body];
    whole ? aim.repeat(step.seconds)
          : aim.move_on(step.start - last.start, last.seconds, step.seconds);
  }
}

// An impulse may be so great that to subtract it would leave a speed, so the bodies are aimed anew.
void Islands::unload(const Island& island) {
  each(island, &Part::constraints, [&](std::uint32_t index) {
    system.constraints[index].impulse = system.constraints[index].rub = 0;
  });
  each(island, &Part::bodies, [&](std::uint32_t body) {
    Aim& aim = system.aims[body];
    aim.velocity = aim.start + residents[body].external * step_of(body).seconds;
    aim.rim = aim.start_rim;
  });
}

void Islands::kick(std::uint32_t body, Vec2 velocity, double new_rim, double now) {
  const Step step = step_of(body);
  const Vec2 old = motion(body, now).velocity;
  const double old_rim = rim(body, now);
  Island& island = all[island_of(body)];
  island.gain -= kinetic(body, velocity, new_rim) - kinetic(body, old, old_rim);
  island.struck = true;
  system.aims[body] = aim(body);
  system.kick(body, velocity - old, new_rim - old_rim, now - step.start, step.seconds);
  if (residents[body].grain != 0) pile_of(body).set_aim(residents[body].grain, system.aims[body]);
}

}  // namespace carom::physics
