#include "physics/solver/solver.hpp"

#include "physics/solver/landing.hpp"

namespace carom::physics {
namespace {

/// Px by which a rod or string is out, beyond its slack.
double overstretch(const Constraint& c) {
  const double slack = tie_slack * c.reach;
  return c.gap - std::clamp(c.gap, c.kind == Constraint::Kind::rod ? -slack : -never, slack);
}

/// The share of its impulse that a constraint keeps in the first sweep of a step.
double kept(const Island& island, const Constraint& c) {
  return island.is_pile() && c.kind == Constraint::Kind::balls ? 1 - leak_share : 1;
}

/// Ends at once the slow parting that a blow has left between a ball and a wall that moves. Ended
/// over a whole step, the force between them would do work as they part: enough, in a light pan or
/// a fast drum, to keep its balls pattering for ever.
void rejoin(const Model& model, System& system, const Constraint& c, Step step) {
  const Wall& wall = model.walls[c.wall];
  if (!wall.movable() && !wall.driven()) return;
  Aim& ball = system.aims[c.a.body];
  Aim& own = system.aims[c.b.body];
  const Vec2 at = ball.motion(step.seconds).at;
  const double lever = wall.movable() ? dot(c.start_normal, wall.lever(at - wall.def.at)) : 0;
  const Vec2 driven = wall.driven() ? wall.pose(step.start).velocity_at(at) : Vec2{};
  const double parting = dot(c.start_normal, ball.start - driven) - lever * own.start.x;
  if (parting <= still_speed) return;
  const double impulse = parting / (c.a.inverse_mass + lever * lever * c.b.inverse_mass);
  ball.kick(c.start_normal * (-impulse * c.a.inverse_mass), 0, 0, step.seconds);
  own.kick({lever * impulse * c.b.inverse_mass, 0}, 0, 0, step.seconds);
}

/// Takes at once the blows that contacts with walls have outlasted. A smooth ball that one has sent
/// slowly into a still wall is stopped: over a whole step it would sink, and lose far more energy
/// than the blow had.
void take_blows(const Model& model, Islands& islands, const Island& island, Step step) {
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (!c.lay || c.impulse == 0 || c.off) return;
    if (c.kind == Constraint::Kind::wall && island.struck) rejoin(model, islands.system, c, step);
    if (island.driven || c.crowd || !c.grounded() || c.surface.friction > 0) return;
    Aim& aim = islands.system.aims[c.a.body];
    const double blow = -dot(c.start_normal, aim.start);
    if (blow > still_speed) aim.kick(c.start_normal * blow, 0, 0, step.seconds);
  });
}

/// Whether a solve has given an island far more energy than any wall could have. Where jammed balls
/// come into line, as a toggle does, no force would be enough, and the sweeps run away.
bool has_run_away(const Islands& islands, const Island& island, Step step) {
  double wall_speed = 0;
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    wall_speed = std::max(wall_speed, std::abs(c.wall_speed) + std::abs(c.wall_slide));
  });
  double most = island.mass * kinetic_energy({wall_speed, 0}, 0);
  double energy = 0;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const Aim& aim = islands.system.aims[body];
    most += islands.kinetic(body, aim.start + islands.residents[body].external * step.seconds,
                            aim.start_rim);
    energy += islands.kinetic(body, aim.velocity, aim.rim);
  });
  return energy > most_squirt * most_squirt * most;
}

/// Keeps a force that is only locked in from growing as it turns. In a drum's corner, contacts that
/// turned one by one as they were relaxed would wedge ever harder, so all turn first. Ties leak
/// instead, for a taut chain that turned twice in a step would shake.
void turn_loads(const Model& model, Islands& islands, const Island& island, Step step) {
  islands.each_general(island, [&](std::uint32_t index) {
    Constraint& c = islands.system.constraints[index];
    if (c.impulse == 0 || c.kind == Constraint::Kind::spring) return;
    if (c.is_tie()) {
      islands.system.apply(c, -c.impulse * turning_leak(std::abs(c.turning) * step.seconds), 0);
    } else if (island.turned) {
      islands.system.linearise(model, c, step);
    }
  });
}

/// Px/s to which a step is solved, once its island has been spanned and linearised.
double tolerance_of(const Islands& islands, const Island& island) {
  const bool looped = island.forest.size() < island.constraints();
  if (!looped || !island.driven || island.ties > 0 || island.is_pile()) return solved_speed;
  double sliding = 0;
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (c.impulse > 0 && c.surface.is_lossy()) sliding = std::max(sliding, std::abs(c.sliding));
  });
  return std::max(solved_speed, solved_share * sliding);
}

/// How deeply a pile was crushed as the last tick ended.
Verdict as_it_lies(const Model& model, Islands& islands, const Island& island) {
  double sunk = 0;
  islands.piles[island.pile].contacts.each([&](Lane lane) {
    sunk =
        std::max<double>(sunk, model.contacts[lane[&Grip::source]].sunk * lane[&Batch::per_small]);
  });
  return {.crushed = sunk + island.excess};
}

}  // namespace

/// Linearises a constraint, and says how fast it may close.
void Solver::prepare(Model& model, System& system, const Island& island, Constraint& c, Step step,
                     bool first) const {
  if (first && !again_) c.loaded = c.impulse != 0;
  system.linearise(model, c, step);
  if (c.kind == Constraint::Kind::spring || c.off) return;
  if (first && c.crowd && lands(c, system.speed(c), step)) {
    const Landing landing{system.aims[c.a.body].middle, c.normal, c.gap - c.opening * step.seconds,
                          -c.opening, c.small};
    const double push = land(model, model.contacts[c.source], landing, step.start, island.driven);
    // A wall that gives more than the ball would only rattle between it and what bears the wall.
    const bool gives =
        c.on_free_wall() && c.b.inverse_mass * dot(c.b.normal, c.b.normal) > c.a.inverse_mass;
    if (push > 0 && !gives) {
      system.bounce(c, push / c.inverse_mass(), step);
      system.linearise(model, c, step);
    }
  }
  c.bias += allowance(c, system.speed(c), island.is_pile(), step);
  if (island.gives && c.is_contact())
    c.most = most_tension / (c.inverse_mass() * std::abs(c.curvature) * step.seconds);
  if (!c.is_tie()) return;
  const auto [least, most] = model.ties[c.source].bounds();
  // A longer one is steady under more, so a chain that must give does so evenly.
  const double steady =
      most_tension * (c.reach + positive_part(c.gap)) / (c.inverse_mass() * step.seconds);
  c.least = std::max(least, -steady);
  c.most = std::min(most, steady);
  // Where a tie is held out of length no force would be enough, and all that built up would be let
  // loose at once. So it is taken up as by a spring, and not at all against a wall that has
  // stalled.
  const double out = overstretch(c);
  const double give = take_up_give / (island.mass * step.seconds);  // px for each unit of impulse
  const bool takes_up = out * (out + c.impulse * give) > 0 && !island.pressed;
  c.softness = takes_up ? take_up_rate * give : 0;
  if (takes_up) c.bias += take_up_rate * out;
}

/// Walls go last, and edges and stops last of all, so that what a sweep leaves unsolved is between
/// balls. Returns the px/s changed.
double Solver::sweep(Model& model, Islands& islands, Island& island, Step step, bool first) {
  System& system = islands.system;
  double changed = 0;
  const auto relax = [&](Constraint& c) {
    changed = std::max(changed, system.relax(c, first ? kept(island, c) : 1));
    changed = std::max(changed, system.relax_friction(c));
  };
  const auto on_wall = [](const Constraint& c) {
    return c.kind == Constraint::Kind::wall || c.kind == Constraint::Kind::stop;
  };
  if (first && (island.turned || island.ties > 1)) turn_loads(model, islands, island, step);
  islands.each_general(island, [&](std::uint32_t index) {
    Constraint& c = system.constraints[index];
    prepare(model, system, island, c, step, first);
    if (!on_wall(c)) relax(c);
  });
  if (!island.spanned) span(islands, island);
  if (first) tolerance_ = tolerance_of(islands, island);
  const auto order = std::span(order_).subspan(island.forest.first, island.forest.size());
  changed = std::max(changed, forest_.solve(system, order, island.mass, true, tolerance_));
  for (const bool last : {false, true}) {
    islands.each_general(island, [&](std::uint32_t index) {
      Constraint& c = system.constraints[index];
      const bool is_limit = c.kind == Constraint::Kind::stop || c.wall < Walls::edge_count;
      if (on_wall(c) && is_limit == last) relax(c);
    });
  }
  return changed;
}

/// Returns whether it has.
bool Solver::converge(Model& model, Islands& islands, Island& island, Step step) {
  ++island.solves;
  const std::size_t most = most_sweeps(island.constraints(), std::max(island.steps, island.solves));
  for (std::size_t i = 0; i < most; ++i) {
    extrapolation_.before_sweep(
        islands.system, i, [&](auto visit) { islands.each(island, &Part::constraints, visit); });
    const double changed = sweep(model, islands, island, step, i == 0);
    if (changed <= tolerance_) return true;
    if (changed < diverged_speed) continue;
    islands.unload(island);  // and what then sinks asks for shorter steps
    break;
  }
  // The gaps were measured before the last sweep, which has changed them.
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    Constraint& c = islands.system.constraints[index];
    if (!c.is_contact()) return;
    if (!c.on_free_wall()) return prepare(model, islands.system, island, c, step, false);
    // To turn its impulse too would upset a light wall, with no sweep left to right it.
    Constraint unloaded = c;
    unloaded.impulse = unloaded.rub = 0;
    islands.system.linearise(model, unloaded, step);
    c.gap = unloaded.gap;
  });
  return false;
}

/// Between a pile's balls a contact is a spring, and is left to its sweep.
void Solver::span(Islands& islands, Island& island) {
  listed_.clear();
  islands.each_general(island, [&](std::uint32_t index) {
    if (!island.is_pile() || islands.system.constraints[index].kind != Constraint::Kind::balls)
      listed_.push_back(index);
  });
  island.forest.first = static_cast<std::uint32_t>(order_.size());
  if (listed_.size() > 1) forest_.span(islands.system, listed_, order_);
  island.forest.last = static_cast<std::uint32_t>(order_.size());
  island.spanned = true;
}

void Solver::read_wedge(const Model& model, Islands& islands, const Island& island, Step step) {
  System& system = islands.system;
  wedge_.clear();
  islands.each(island, &Part::constraints,
               [&](std::uint32_t index) { wedge_.add(system, system.constraints[index]); });
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    system.aims[body] = islands.aim(body);
    wedge_.weigh(model, system, body, islands.residents[body].external * step.seconds);
  });
}

/// After `stall`, which has read the wedge of an island that is driven.
bool Solver::is_overstressed(const Model& model, Islands& islands, const Island& island,
                             Step step) {
  if (!island.driven) read_wedge(model, islands, island, step);
  return wedge_.is_overstressed(model, islands.system, step.start);
}

/// Stops each driven wall that wedges the island's balls, or lets them slip. Returns whether it
/// did.
bool Solver::stall(Model& model, Islands& islands, Island& island, Step step,
                   const Verdict& verdict) {
  System& system = islands.system;
  const double crushing = verdict.crushed / stall_share(island.contacts);
  const bool crushes = crushing > 1 && is_at_its_limit(island);
  if (island.is_pile() && !crushes && verdict.strongest <= crushing_impulse(model, island, step))
    return false;
  read_wedge(model, islands, island, step);
  // One sweep shows a pile's lock too late: by then it would shoot a pinched ball out.
  const bool wedged = crushes ? wedge_.outweighs(crushing)
                              : (island.is_pile() ? wedge_.pinches() : wedge_.is_locked());
  if (!wedged && !wedge_.binds()) return false;
  if (wedge_.moves_as_one(model, system, step.start)) return false;
  // A pile is too slow to show at once whether slipping would free it.
  if (!island.is_pile())
    return wedge_.slip(system) || (wedged && wedge_.stall(model, system, step.start, stalled));
  if (wedged) {
    Pile& pile = islands.piles[island.pile];
    for (Lanes* lanes : {&pile.contacts, &pile.ties}) {
      lanes->each([&](Lane lane) {
        const Vec2 normal = nearest_disc(pile.relative(lane, 0).at, 0).normal;
        wedge_.link(pile.body(lane[&Batch::a]), pile.body(lane[&Batch::b]),
                    std::abs(dot(normal, lane.push())) * pile.mass(lane));
      });
    }
    if (wedge_.stall(model, system, step.start, stalled)) return true;
  }
  if (!wedge_.slip(system)) return false;
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    islands.pile_of(body).set_aim(islands.residents[body].grain, system.aims[body]);
  });
  return true;
}

void Solver::step(Model& model, Islands& islands, Island& island, double now) {
  stalled.clear();
  released.clear();
  if (island.is_pile()) islands.join_neighbours(model, island);
  if (now == 0 && island.pressed) {
    islands.each(island, &Part::constraints, [&](std::uint32_t index) {
      keep_stalled(model, islands.system, islands.system.constraints[index], stalled);
    });
  }
  look_ahead(model, islands, island, now, released);
  bool afresh = false;  // the step has been solved again from no force at all
  for (again_ = false;; again_ = true) {
    const Step step{now, tick_seconds / island.steps};
    islands.retime(model, island, step);
    Verdict verdict;
    bool unconverged = false;
    if (island.is_pile()) {
      // Its sweep cannot be taken back, so a wall that tried again in each tick would hammer it.
      if (now == 0 && !again_ && is_crushed(island))
        stall(model, islands, island, step, as_it_lies(model, islands, island));
      verdict = sweep_pile(model, islands, island, step);
    } else {
      if (!again_) take_blows(model, islands, island, step);
      unconverged = !converge(model, islands, island, step);
      if (!stays_on_its_sides(model, islands, island, released)) continue;
    }
    judge(model, islands, island, step, verdict);
    if (island.driven && stall(model, islands, island, step, verdict)) {
      if (!island.is_pile()) islands.unload(island);
    } else if (unconverged && !afresh &&
               (has_run_away(islands, island, step) ||
                is_overstressed(model, islands, island, step))) {
      afresh = island.gives = true;
      islands.unload(island);
    } else if (accept(island, verdict)) {
      island.until =
          now + step.seconds > tick_seconds - instant_seconds ? tick_seconds : now + step.seconds;
      return;
    }
  }
}

}  // namespace carom::physics
