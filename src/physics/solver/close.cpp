#include "physics/solver/close.hpp"

#include "physics/solver/pace.hpp"

namespace carom::physics {
namespace {

Vec2 place_of(const Islands& islands, std::uint32_t body) {
  const Aim& aim = islands.system.aims[body];
  return aim.middle - aim.start * (islands.step_of(body).seconds / 2);
}

/// Keeps the force of each of a pile's lanes for the next tick, and counts the supports of each
/// body. Returns the greatest load that has lasted the tick, as `end_pace` takes it.
double remember_lanes(Model& model, Islands& islands, Pile& pile, Step step) {
  float lasting = 0;
  for (Lanes* lanes : {&pile.contacts, &pile.ties})
    lanes->sweep(BatchSweep::Task::finish, pile.grains, step.seconds);
  pile.contacts.each(
      [&](Lane lane) {
        Contact& contact = model.contacts[lane[&Grip::source]];
        const float mass = pile.mass(lane);
        const double per_push = contact.severed ? 0 : mass * (1 / step.seconds);
        const float force = positive_part(static_cast<float>(lane[&Batch::push_x] * per_push));
        lasting =
            std::max(lasting, std::min(force, contact.force) * lane[&Batch::per_small] / mass);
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
void remember_contacts(Model& model, const Islands& islands, const Island& island, Step step) {
  Balls& balls = model.balls;
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (!c.is_contact()) return;
    Contact& contact = model.contacts[c.source];
    const std::uint32_t a = islands.system.bodies[c.a.body].ball;
    const std::uint32_t b = islands.system.bodies[c.b.body].ball;
    if (b == none) contact.piece = c.piece;
    contact.sunk = 0;
    if (island.is_pile()) {
      const auto to_wall = [&](const Wall& wall) {
        return wall.pose(step.start).nearest(wall.geometry->pieces[c.piece], balls.at(a)).distance;
      };
      const double distance =
          b == none ? to_wall(model.walls[c.wall]) : length(balls.at(a) - balls.at(b));
      contact.sunk = static_cast<float>(std::max(0.0, c.reach - distance));
    }
    contact.force = c.off ? 0 : static_cast<float>(std::max(0.0, c.impulse) / step.seconds);
    contact.rub = c.off ? 0 : static_cast<float>(c.rub / step.seconds);
    if (contact.force == 0) return;
    ++balls.details[a].supports;
    if (b == none) return;
    ++balls.details[b].supports;
    balls.note_meeting(a, false);
    balls.note_meeting(b, false);
  });
}

/// Does so for the other ties, and adds the energy that the springs hold to the island's gain.
/// Returns whether only rods, taut strings and springs with no damping join it, which take none.
bool remember_ties(Model& model, const Islands& islands, Island& island, Step step) {
  bool lossless = !island.is_pile();
  const auto end_of = [&](const TieEnd& end, std::uint32_t body) {
    if (!end.wall) return body == 0 ? model.place_of(end) : place_of(islands, body);
    const Pose pose = model.walls[end.wall.slot].pose(step.start);
    return pose.at + rotate(end.at, pose.turn);
  };
  islands.each_general(island, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    lossless = lossless && c.is_tie();
    if (!c.is_tie()) return;
    TieState& tie = model.ties[c.source];
    if (c.kind == Constraint::Kind::string) lossless = lossless && tie.force != 0 && c.impulse != 0;
    lossless = lossless &&
               (c.kind == Constraint::Kind::spring ? tie.def.damping == 0
                                                   : std::abs(c.gap) <= 2 * tie_slack * c.reach);
    const double distance = length(end_of(tie.def.from, c.a.body) - end_of(tie.def.to, c.b.body));
    tie.remember(c.impulse / step.seconds, distance);
    island.gain += tie.energy(distance);
  });
  return lossless;
}

/// Px²/s²: the energy that a body has gained by rising in this tick, over its mass.
double lift(const Islands& islands, std::uint32_t body) {
  const Resident& resident = islands.residents[body];
  return std::max(0.0, dot(resident.external, resident.origin - place_of(islands, body)));
}

double lifted_energy(const Islands& islands, const Island& island) {
  double energy = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    energy += lift(islands, body) / islands.system.bodies[body].inverse_mass;
  });
  return energy;
}

/// Takes back as much of the rise of the bodies that have risen as holds `energy`.
void lower(Islands& islands, const Island& island, double energy) {
  const double held = lifted_energy(islands, island);
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Vec2 down = islands.residents[body].external;
    if (const double own = lift(islands, body); own > 0)
      islands.system.aims[body].middle +=
          down * (own / dot(down, down) * std::min(1.0, energy / held));
  });
}

/// Takes up to `energy` from the upward motion of the bodies, and returns how much that was.
double slow_rising(Islands& islands, const Island& island, double energy) {
  const auto rising = [&](std::uint32_t body) {
    const Vec2 down = islands.residents[body].external;
    const double along = dot(down, islands.system.aims[body].start);
    return along < 0 ? down * (along / dot(down, down)) : Vec2{};
  };
  double held = 0;
  islands.each(island, &Part::bodies,
               [&](std::uint32_t body) { held += islands.kinetic(body, rising(body), 0); });
  const double change = speed_kept(held, energy) - 1;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    islands.system.aims[body].kick(rising(body) * change, 0, 0, islands.step_of(body).seconds);
  });
  return std::min(held, energy);
}

/// Constraints do no work unless a wall drives them, so any gain is the solver's error. It is taken
/// from the island's motion, but for what carries the momentum of one that touches no wall, and
/// failing that from its height.
void balance(Islands& islands, Island& island, const Balls& balls, bool lossless) {
  System& system = islands.system;
  double motion = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Resident& resident = islands.residents[body];
    motion += islands.kinetic(body, system.aims[body].start, system.aims[body].start_rim);
    island.gain -= dot(resident.external, place_of(islands, body) - resident.origin) /
                   system.bodies[body].inverse_mass;
  });
  double gain = island.gain + motion;
  // A loss is real, but for what is owed, and for a slight one where nothing could have taken it.
  const bool slight = lossless && -gain <= slight_loss_share * motion;
  if (gain < 0 && !slight)
    gain = std::max(gain,
                    -std::clamp(island.owed, 0.0, most_contact_turn * most_contact_turn * motion));
  if (island.driven || std::abs(gain) <= rounding_share * motion) return;

  bool free = island.walls == 0;
  islands.each(island, &Part::constraints,
               [&](std::uint32_t index) { free = free && !system.constraints[index].grounded(); });
  // A pile's springs give back what a crash has put into them, and that mostly lifts it. It keeps
  // the height and loses the speed, so that what rolls or slides on it goes on.
  if (island.is_pile() && !free && gain > 0) {
    const double taken = slow_rising(islands, island, gain);
    motion -= taken;
    gain -= taken + lifted_energy(islands, island);
    if (gain <= 0) return;
  }
  Pose whole;
  if (free) {
    double inertia = 0;
    islands.each(island, &Part::bodies, [&](std::uint32_t body) {
      const double share = 1 / (system.bodies[body].inverse_mass * island.mass);
      whole.at += place_of(islands, body) * share;
      whole.velocity += system.aims[body].start * share;
    });
    islands.each(island, &Part::bodies, [&](std::uint32_t body) {
      const std::uint32_t ball = system.bodies[body].ball;
      const Vec2 arm = place_of(islands, body) - whole.at;
      inertia += balls.mass[ball] * (dot(arm, arm) + balls.radius[ball] * balls.radius[ball] / 2);
      whole.spin += balls.mass[ball] * (cross(arm, system.aims[body].start) +
                                        balls.radius[ball] * system.aims[body].start_rim / 2);
    });
    whole.spin /= inertia;
    motion -=
        (island.mass * dot(whole.velocity, whole.velocity) + inertia * whole.spin * whole.spin) / 2;
  }
  const double scale = speed_kept(motion, gain);
  if (gain > motion && !island.is_pile() && !free) lower(islands, island, gain - motion);
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    Aim& aim = system.aims[body];
    const Vec2 carried = whole.velocity_at(place_of(islands, body));
    const double rim = free ? whole.spin * balls.radius[system.bodies[body].ball] : 0;
    aim.kick((aim.start - carried) * (scale - 1), (aim.start_rim - rim) * (scale - 1), 0,
             islands.step_of(body).seconds);
  });
}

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
  if (island.is_pile())
    end_pace(island, remember_lanes(model, islands, islands.piles[island.pile], step));
  balance(islands, island, balls, island.ties > 0 && remember_ties(model, islands, island, step));

  bool calm = island.walls == 0 && !island.driven;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Aim& aim = system.aims[body];
    const std::uint32_t ball = system.bodies[body].ball;
    const Vec2 at = place_of(islands, body);
    if (ball == none) {
      Wall& wall = model.walls[system.bodies[body].wall];
      const Travel limits = model.walls.limits(wall);
      return wall.set_progress(seconds, {std::clamp(at.x, limits.least, limits.most), aim.start.x});
    }
    const double radius = balls.radius[ball];
    balls.set_at(ball, at);
    balls.set_velocity(ball, model.limited(aim.start));
    const double rim_change = aim.start_rim - to_radians(balls.spin[ball]) * radius;
    if (rim_change != 0) {
      balls.angle[ball] += to_degrees(rim_change / radius) * (seconds / 2);
      balls.set_spin(ball, to_degrees(aim.start_rim / radius));
    }
    balls.set(ball, Balls::resting, true);
    balls.details[ball].effort = static_cast<float>(island.effort);
    balls.details[ball].firmness = static_cast<float>(island.needed_firmness);
    balls.details[ball].supports = islands.supports[body];
    if (island.is_pile()) balls.note_meeting(ball, false, islands.supports[body]);
    if (!calm) return;
    const double slow =
        std::max(still_rate * radius, calm_speed(radius, length(islands.residents[body].external)));
    calm = dot(aim.start, aim.start) <= slow * slow && std::abs(rim_change) <= slow &&
           (model.pulls.empty() || model.pulls[ball] == Vec2{});
  });
  remember_contacts(model, islands, island, step);
  count_calm(model, islands, island, calm);
}

}  // namespace carom::physics
