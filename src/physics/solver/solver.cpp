#include "physics/solver/solver.hpp"

namespace carom::physics {
namespace {

/// Px by which a rod or string is out, beyond its slack.
double overstretch(const Constraint& c) {
  const double slack = tie_slack * c.reach;
  return c.gap - std::clamp(c.gap, c.kind == Constraint::Kind::rod ? -slack : -never, slack);
}

/// The share of its impulse that a constraint keeps in the first sweep of a step.
double kept(const Island& island, const Constraint& c) {
  const bool leaks = c.is_tie() ? c.kind != Constraint::Kind::spring && overstretch(c) != 0
                                : island.is_pile() && c.kind == Constraint::Kind::balls;
  return leaks ? 1 - leak_share : 1;
}

/// A pair that was apart, and meets within a step, as that step starts.
struct Landing {
  Vec2 at{};  // of the first ball
  Vec2 normal{};
  double gap = 0, closing = 0, small = 0;
};

/// Reports a landing if it is news, and returns the px/s by which it bounces, which may be 0.
double land(Model& model, Contact& contact, const Landing& landing, double time) {
  const auto [at, normal, gap, closing, small] = landing;
  if (closing <= slowest_arrival_rate * small) return 0;
  Balls& balls = model.balls;
  const std::uint32_t a = balls.index_of_slot[contact.a];
  const std::uint32_t b = contact.on_wall() ? none : balls.index_of_slot[contact.b];
  if (b != none) {
    balls.note_meeting(a, true);
    balls.note_meeting(b, true);
  }
  if (!std::exchange(contact.touched, true) &&
      model.reports(balls.group[a],
                    b != none ? balls.group[b] : model.walls[contact.b].def.group)) {
    const Hit hit{
        .time = time, .at = at - normal * balls.radius[a], .normal = normal, .speed = closing};
    b != none ? model.log_balls(hit, a, b) : model.log_wall(hit, a, contact.b);
  }
  const double bounce =
      (b != none ? model.surface(a, b) : model.surface(a, model.walls[contact.b])).bounce;
  const bool rattles =
      balls.strain[a].rattle > most_rattle || (b != none && balls.strain[b].rattle > most_rattle);
  // One that has sunk in is being pressed, and a bounce in each step would never let it push back.
  const bool bounces =
      !rattles && gap > -parting_share * small && bounce * closing > slowest_in_crowd(small);
  return bounces ? (1 + bounce) * closing : 0;
}

/// Whether a contact of a crowd lands in a step, at whose end it would open at `speed`.
bool lands(const Constraint& c, double speed, Step step) {
  return !c.loaded &&
         speed * step.seconds + approach_share * (c.gap - speed * (step.seconds / 2)) < 0;
}

/// The px/s at which a constraint that would open at `speed` may close at the end of a step.
double allowance(const Constraint& c, double speed, bool in_pile, Step step) {
  const double sense = c.is_tie() ? -1 : 1;  // a string holds the other way
  // The gap that it would end with, but for its own speed at the end.
  const double gap = sense * (c.gap - speed * (step.seconds / 2));
  // However hard it is struck, a ball ends the step no deeper in a wall than this.
  if (c.kind == Constraint::Kind::wall && gap < -most_wall_share * c.small)
    return 2 * (gap + most_wall_share * c.small) / step.seconds;
  if (in_pile && c.is_contact() && gap < 0) return push_share * gap / step.seconds;
  if (c.kind == Constraint::Kind::rod) return 0;
  const double hover = c.is_tie() ? tie_slack * c.reach : hover_share * c.small;
  const bool rests = c.loaded && -sense * c.opening * step.seconds < approach_share / 4 * gap;
  // A contact that is in no crowd and unloaded may be a seam, which the ball must cross unslowed.
  const double share = c.crowd || c.loaded || c.is_tie() ? approach_share : 2;
  return sense * share * std::max(0.0, gap - (rests ? hover : 0)) / step.seconds;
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
    if (const double push = land(model, model.contacts[c.source], landing, step.start); push > 0) {
      system.bounce(c, push / c.inverse_mass(), step);
      system.linearise(model, c, step);
    }
  }
  c.bias += allowance(c, system.speed(c), island.is_pile(), step);
  if (!c.is_tie()) return;
  const auto [least, most] = model.ties[c.source].bounds();
  const double steady = most_tension * c.reach / (c.inverse_mass() * step.seconds);
  c.least = std::max(least, -steady);
  c.most = std::min(most, steady);
  c.bias += push_share * overstretch(c) / step.seconds;
}

/// Walls go last, and edges last of all, so that what a sweep leaves unsolved is between balls.
/// Returns the px/s changed.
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
  islands.each_general(island, [&](std::uint32_t index) {
    Constraint& c = system.constraints[index];
    prepare(model, system, island, c, step, first);
    if (!on_wall(c)) relax(c);
  });
  if (!island.spanned) span(islands, island);
  const auto order = std::span(order_).subspan(island.forest.first, island.forest.size());
  changed = std::max(changed, forest_.solve(system, order, island.mass));
  for (const bool edges : {false, true}) {
    islands.each_general(island, [&](std::uint32_t index) {
      Constraint& c = system.constraints[index];
      if (on_wall(c) && (c.wall < Walls::edge_count) == edges) relax(c);
    });
  }
  return changed;
}

void Solver::converge(Model& model, Islands& islands, Island& island, Step step) {
  for (std::uint32_t i = 0; i < most_sweeps(island.constraints(), island.steps); ++i) {
    if (sweep(model, islands, island, step, i == 0) <= solved_speed) break;
  }
  // The gaps were measured before the last sweep.
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    Constraint& c = islands.system.constraints[index];
    if (c.is_contact()) prepare(model, islands.system, island, c, step, false);
  });
}

/// What `prepare` and a sweep do for a grain against a wall with no mass, with less to allow for.
void Solver::relax_on_wall(Model& model, Islands& islands, const Island& island, Constraint& c,
                           Step step) const {
  System& system = islands.system;
  Pile& pile = islands.piles[island.pile];
  const std::uint32_t grain = islands.residents[c.a.body].grain;
  const Aim aim = pile.aim(grain);
  if (!again_) c.loaded = c.impulse != 0;
  const Vec2 direction = system.face_wall(model, c, aim, step);
  const double inverse = c.a.inverse_mass;
  const Vec2 old = (c.a.normal * c.impulse + c.a.tangent * c.rub) * inverse;
  const double own = dot(c.normal, aim.velocity) - c.wall_speed;
  const double speed = own + c.impulse * inverse - dot(direction, old);
  if (c.off || (c.crowd && lands(c, speed, step))) {
    system.aims[c.a.body] = aim;
    prepare(model, system, island, c, step, true);
    system.relax(c);
    system.relax_friction(c);
    return pile.set_aim(grain, system.aims[c.a.body]);
  }
  c.a.normal = direction;
  c.a.tangent = perpendicular(direction);
  const double push = std::max(0.0, c.impulse * inverse - speed - allowance(c, speed, true, step));
  const double most = c.surface.friction * push;
  const double old_rub = c.rub * inverse;
  const double slip =
      cross(c.normal, aim.velocity) - c.wall_slide - aim.rim + old_rub - dot(c.a.tangent, old);
  const double rub = std::clamp(old_rub - slip * (1.0 / 3), -most, most);
  pile.push(grain, direction * push + c.a.tangent * rub - old, -2 * (rub - old_rub));
  c.impulse = push / inverse;
  c.rub = rub / inverse;
}

Verdict Solver::sweep_pile(Model& model, Islands& islands, Island& island, Step step) {
  System& system = islands.system;
  Pile& pile = islands.piles[island.pile];
  // Shorter steps would make it stiffer, and so give energy to every contact that is sunk.
  const double firm = std::min(1.0, island.firmness / island.steps);
  const auto relax = [&](Lanes& lanes, double push) {
    return lanes.sweep(BatchSweep::Task::relax, pile.grains, step.seconds, push * firm * firm);
  };
  Verdict verdict{.stretch = relax(pile.ties, push_share)};
  verdict.crushed = verdict.sinking = relax(pile.contacts, pile_push_share);
  for (const std::uint32_t place : pile.contacts.arrivals) {
    const Lane lane = pile.contacts[place];
    const Motion relative = pile.relative(lane, step.seconds);
    const Nearest nearest = nearest_disc(relative.at, lane[&Batch::reach]);
    const Landing landing{pile.aim(lane[&Batch::a]).middle, nearest.normal, nearest.distance,
                          -dot(nearest.normal, relative.velocity), 1 / lane[&Batch::per_small]};
    const double push = land(model, model.contacts[lane[&Grip::source]], landing, step.start);
    if (push > 0) pile.bounce(lane, nearest.normal, push, step.seconds);
  }
  pile.lend(system, pile.shared);
  sweep(model, islands, island, step, true);
  pile.take_back(system, pile.shared);
  for (const auto* list : {&pile.walls, &pile.edges}) {
    for (const std::uint32_t index : *list) {
      Constraint& c = system.constraints[index];
      relax_on_wall(model, islands, island, c, step);
      if (c.off) continue;
      if (-c.gap > verdict.sinking * c.small) verdict.sinking = -c.gap / c.small;
      if (const double depth = c.small - c.reach - c.gap; depth > verdict.crushed * c.small)
        verdict.crushed = depth / c.small;
    }
  }
  return verdict;
}

void Solver::span(Islands& islands, Island& island) {
  listed_.clear();
  islands.each_general(island, [&](std::uint32_t index) {
    if (!island.is_pile() || islands.system.constraints[index].is_tie()) listed_.push_back(index);
  });
  island.forest.first = static_cast<std::uint32_t>(order_.size());
  if (listed_.size() > 1) forest_.span(islands.system, listed_, order_);
  island.forest.last = static_cast<std::uint32_t>(order_.size());
  island.spanned = true;
}

/// Stops each driven wall that wedges the island's balls, and returns whether there was one.
bool Solver::stall(Model& model, Islands& islands, Island& island, Step step, double crushed) {
  System& system = islands.system;
  const double limit = crush_share(island.contacts);
  const bool crushes = crushed > limit && is_at_its_limit(island);
  if (!crushes && island.is_pile()) return false;
  wedge_.clear();
  islands.each(island, &Part::constraints,
               [&](std::uint32_t index) { wedge_.add(system.constraints[index]); });
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    system.aims[body] = islands.aim(body);
    wedge_.weigh(system, body, islands.residents[body].external * step.seconds);
  });
  if (!(crushes ? wedge_.outweighs() : wedge_.is_locked())) return false;
  if (island.is_pile()) {
    Pile& pile = islands.piles[island.pile];
    for (Lanes* lanes : {&pile.contacts, &pile.ties}) {
      lanes->each([&](Lane lane) {
        const Vec2 normal = nearest_disc(pile.relative(lane, 0).at, 0).normal;
        wedge_.link(pile.body(lane[&Batch::a]), pile.body(lane[&Batch::b]),
                    std::abs(dot(normal, lane.push())) * pile.mass(lane));
      });
    }
  }
  return wedge_.stall(model, system, step.start, crushed > (island.is_pile() ? 2 : 1) * limit,
                      stalled);
}

void Solver::step(Model& model, Islands& islands, Island& island, double now) {
  stalled.clear();
  released.clear();
  if (island.is_pile()) islands.join_neighbours(model, island);
  look_ahead(model, islands, island, now, released);
  for (again_ = false;; again_ = true) {
    const Step step{now, tick_seconds / island.steps};
    islands.retime(model, island, step);
    Verdict verdict;
    if (island.is_pile()) {
      verdict = sweep_pile(model, islands, island, step);
    } else {
      converge(model, islands, island, step);
      if (!stays_on_its_sides(model, islands, island, released)) continue;
    }
    judge(model, islands, island, step, verdict);
    if (island.driven && stall(model, islands, island, step, verdict.crushed)) {
      // What was found against a wall that could not go on is no start for the next try.
      islands.each(island, &Part::constraints, [&](std::uint32_t index) {
        Constraint& c = islands.system.constraints[index];
        if (!island.is_pile()) islands.system.apply(c, -c.impulse, -c.rub);
      });
    } else if (accept(island, verdict)) {
      island.until =
          now + step.seconds > tick_seconds - instant_seconds ? tick_seconds : now + step.seconds;
      return;
    }
  }
}

}  // namespace carom::physics
