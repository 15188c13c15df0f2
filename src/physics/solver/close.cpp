#include "physics/solver/close.hpp"

#include "physics/solver/balance.hpp"
#include "physics/solver/pace.hpp"
#include "physics/solver/sleep.hpp"
#include "physics/solver/spring_back.hpp"

namespace carom::physics {
namespace {

/// All that has borne on an island in this tick: its weight, and what has changed its speeds. A
/// greater force within it is only locked in, as between the sides of a bin.
double outside_force(const Balls& balls, const Islands& islands, const Island& island) {
  if (island.driven || island.walls + island.ties > 0) return never;
  double force = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const std::uint32_t ball = islands.system.bodies[body].ball;
    const Vec2 change = islands.system.aims[body].start - balls.velocity(ball);
    force += balls.mass[ball] *
             (length(islands.residents[body].external) + length(change) * ticks_per_second);
  });
  return force;
}

/// Keeps the force of each of a pile's lanes for the next tick, and counts the supports of each
/// body. Returns the greatest load that has lasted the tick, as `end_pace` takes it.
double remember_lanes(Model& model, Islands& islands, const Island& island, Step step) {
  Pile& pile = islands.piles[island.pile];
  // To grow firmer against a force that is locked in would only raise it, again and again.
  const auto most = static_cast<float>(outside_force(model.balls, islands, island));
  float lasting = 0;
  for (Lanes* lanes : {&pile.contacts, &pile.ties})
    lanes->sweep(BatchSweep::Task::finish, pile.grains, step.seconds);
  pile.contacts.each(
      [&](Lane lane) {
        Contact& contact = model.contacts[lane[&Grip::source]];
        const float mass = pile.mass(lane);
        const double per_push = contact.severed ? 0 : mass * (1 / step.seconds);
        const float force = positive_part(static_cast<float>(lane[&Batch::push_x] * per_push));
        lasting = std::max(lasting,
                           std::min({force, contact.force, most}) * lane[&Batch::per_small] / mass);
        contact.force = force;
        contact.rub = static_cast<float>(lane[&Grip::rub] * per_push);
        contact.sunk = positive_part(lane[&Batch::reach] - lane[&Batch::push_y]);
        for (const auto end : {&Batch::a, &Batch::b})
          islands.supports[pile.body(lane[end])] += contact.force > 0 ? 1 : 0;
      },
      [&](std::uint32_t source) { prefetch(model.contacts[source]); });
  pile.ties.each([&](Lane lane) {
    TieState& tie = model.ties[lane[&Grip::source]];
    tie.remember(lane[&Batch::push_x] * pile.mass(lane) / step.seconds, lane[&Batch::push_y]);
    tie.impulse += tie.force * step.start;
  });
  return lasting;
}

/// The same for the other contacts, once the balls have their places.
void remember_contacts(Model& model, Islands& islands, const Island& island, Step step) {
  Balls& balls = model.balls;
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (!c.is_contact()) return;
    Contact& contact = model.contacts[c.source];
    const std::uint32_t a = islands.system.bodies[c.a.body].ball;
    const std::uint32_t b = islands.system.bodies[c.b.body].ball;
    if (b == none) contact.piece = c.piece;
    contact.sunk = 0;
    // Moving balls apart moves no wall, so what a lid or a press sinks adds up, and shortens steps.
    // A pressed ball is still lifted out of the walls, or it would stay past an edge.
    if (island.is_pile() || island.walls > 0 || (island.pressed && b != none)) {
      const auto to_wall = [&](const Wall& wall) {
        return wall.pose(step.start).nearest(wall.geometry->pieces[c.piece], balls.at(a)).distance;
      };
      const double distance =
          b == none ? to_wall(model.walls[c.wall]) : length(balls.at(a) - balls.at(b));
      const double most = island.is_pile() ? never : crush_share(island.contacts) * c.small;
      contact.sunk = static_cast<float>(std::clamp(c.reach - distance, 0.0, most));
    }
    contact.force = c.off ? 0 : static_cast<float>(std::max(0.0, c.impulse) / step.seconds);
    contact.rub = c.off ? 0 : static_cast<float>(c.rub / step.seconds);
    if (contact.force == 0) return;
    for (const std::uint32_t body : {c.a.body, c.b.body}) ++islands.supports[body];
    if (b == none) return;
    balls.note_meeting(a, false);
    balls.note_meeting(b, false);
  });
}

/// Does so for the other ties, and adds the energy that the springs hold to the island's gain.
void remember_ties(Model& model, const Islands& islands, Island& island, Step step) {
  const auto end_of = [&](const TieEnd& end, std::uint32_t body) {
    if (!end.wall) return body == 0 ? model.place_of(end) : islands.place_of(body);
    const Pose pose = model.walls[end.wall.slot].pose(step.start);
    return pose.at + rotate(end.at, pose.turn);
  };
  islands.each_general(island, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (!c.is_tie()) return;
    TieState& tie = model.ties[c.source];
    const double distance = length(end_of(tie.def.from, c.a.body) - end_of(tie.def.to, c.b.body));
    tie.remember(c.impulse / step.seconds, distance);
    island.gain += tie.energy(distance);
  });
}

/// Whether a constraint has taken no energy in this tick: it is a rod that holds, a string that has
/// stayed taut, a spring with no damping, or a smooth, elastic contact.
bool is_lossless(const Model& model, const Constraint& c) {
  if (!c.is_tie()) return c.is_contact() && !c.crowd && !c.surface.is_lossy();
  const TieState& tie = model.ties[c.source];
  if (c.kind == Constraint::Kind::spring) return tie.def.damping == 0;
  if (c.kind == Constraint::Kind::rod) return std::abs(c.gap) <= yielding_share * c.reach;
  return std::abs(c.gap) <= 2 * tie_slack * c.reach && tie.force != 0 && c.impulse != 0;
}

bool is_lossless(const Model& model, const Islands& islands, const Island& island) {
  bool all = true;
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    all = all && is_lossless(model, islands.system.constraints[index]);
  });
  return all;
}

}  // namespace

void close_island(Model& model, Islands& islands, Island& island, double seconds) {
  Balls& balls = model.balls;
  System& system = islands.system;
  const Step step{seconds, tick_seconds / island.steps};
  islands.retime(model, island, step);
  islands.supports.resize(system.bodies.size());
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    system.aims[body] = islands.aim(body);
    islands.supports[body] = 0;
  });
  if (island.is_pile()) {
    end_pace(island, remember_lanes(model, islands, island, step));
    damp_spring_back(model, islands, island);
  }
  const bool lossless = !island.is_pile() && is_lossless(model, islands, island);
  if (island.ties > 0) remember_ties(model, islands, island, step);
  if (!island.driven) balance(model, islands, island, lossless);

  const bool calm = is_calm(model, islands, island);
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Aim& aim = system.aims[body];
    const std::uint32_t ball = system.bodies[body].ball;
    const Vec2 at = islands.place_of(body);
    if (ball == none) {
      Wall& wall = model.walls[system.bodies[body].wall];
      const Travel limits = model.walls.limits(wall);
      return wall.set_progress(seconds, {std::clamp(at.x, limits.least, limits.most), aim.start.x});
    }
    const double radius = balls.radius[ball];
    balls.set_at(ball, at);
    balls.set_velocity(
        ball, rough_length(aim.start) < vanishing_speed ? Vec2{} : model.limited(aim.start));
    const double rim_change = aim.start_rim - to_radians(balls.spin[ball]) * radius;
    if (rim_change != 0) {
      balls.angle[ball] += to_degrees(rim_change / radius) * (seconds / 2);
      balls.set_spin(ball, to_degrees(aim.start_rim / radius));
    }
    balls.set(ball, Balls::resting, true);
    balls.details[ball].thrown = false;
    balls.details[ball].effort = static_cast<float>(island.effort);
    balls.details[ball].firmness = static_cast<float>(island.needed_firmness);
    if (island.is_pile()) balls.note_meeting(ball, false, islands.supports[body]);
  });
  remember_contacts(model, islands, island, step);
  count_calm(model, islands, island, calm);
}

}  // namespace carom::physics
