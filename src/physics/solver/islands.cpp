#include "physics/solver/islands.hpp"

#include "physics/forces/acceleration.hpp"
#include "physics/solver/pace.hpp"

namespace carom::physics {
namespace {

/// Readies a constraint for a step `factor` times as long as one of which it has `done` a share.
void rescale(Model& model, Constraint& c, double done, double factor) {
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

/// Puts into the pile of `whole` all of `other`, whose aims are for the same step.
void Islands::adopt(Model& model, const Island& whole, const Island& other) {
  Pile& pile = piles[whole.pile];
  each(other, &Part::bodies, [&](std::uint32_t body) {
    Resident& resident = residents[body];
    if (resident.grain != 0) system.aims[body] = aim(body);
    resident.part = whole.first;
    const std::uint32_t ball = system.bodies[body].ball;
    resident.grain = pile.add(system, body, ball == none ? 0 : model.balls.surface(ball).friction);
    set_fence(body, resident.fence);
    if (ball == none || model.balls.is(ball, Balls::forced)) pile.forced.push_back(resident.grain);
  });
  each(other, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = system.constraints[index];
    if (c.kind == Constraint::Kind::wall && c.b.body == 0)
      return (c.wall < Walls::edge_count ? pile.edges : pile.walls).push_back(index);
    pile.others.push_back(index);
    for (const std::uint32_t body : {c.a.body, c.b.body}) pile.share(residents[body].grain);
  });
  if (!other.is_pile() || other.pile == whole.pile) return;
  Pile& old = piles[other.pile];
  pile.neighbours.insert(pile.neighbours.end(), old.neighbours.begin(), old.neighbours.end());
  for (const auto lanes : {&Pile::contacts, &Pile::ties}) {
    (old.*lanes).each([&](Lane lane) {
      const std::uint32_t source = lane[&Grip::source];
      const std::uint32_t place = pile.add(
          pile.*lanes, source, grains_of(old.body(lane[&Batch::a]), old.body(lane[&Batch::b])),
          lane[&Batch::reach], 1 / lane[&Batch::per_small], lane[&Grip::limit]);
      if (lanes == &Pile::contacts) model.contacts[source].place = place;
      for (const auto push : {&Batch::push_x, &Batch::push_y})
        (pile.*lanes)[place][push] = lane[push];
      (pile.*lanes)[place][&Grip::rub] = lane[&Grip::rub];
    });
  }
}

std::uint32_t Islands::merge(Model& model, std::uint32_t a, std::uint32_t b) {
  if (a == b) return a;
  const auto rank = [](const Island& one) { return std::pair{one.is_pile(), one.constraints()}; };
  if (rank(all[a]) < rank(all[b])) std::swap(a, b);
  Island& whole = all[a];
  Island& other = all[b];
  if (whole.is_pile()) {
    retime(model, other, parts[whole.first].step);
    adopt(model, whole, other);
  }
  join_pace(whole, other);
  parts[std::exchange(whole.last, other.last)].next = other.first;
  other.joined = a;
  ++other.stamp;
  whole.contacts += other.contacts;
  whole.ties += other.ties;
  whole.walls += other.walls;
  whole.mass += other.mass;
  whole.gain += other.gain;
  whole.owed += whole.is_pile() ? 0 : other.owed;
  whole.driven = whole.driven || other.driven;
  whole.forced = whole.forced || other.forced;
  whole.spanned = whole.spanned && whole.is_pile() && other.ties == 0;
  return a;
}

/// Gives a body the acceleration that it has apart from its constraints, in place of the last.
void Islands::accelerate(const Model& model, Island& island, std::uint32_t body, Step step) {
  Aim& aim = system.aims[body];
  Resident& resident = residents[body];
  const auto [ball, wall, inverse_mass, radius] = system.bodies[body];
  const Vec2 at = aim.middle - aim.start * (step.seconds / 2);
  const bool forced = ball == none || model.balls.is(ball, Balls::forced);
  const Vec2 pushed = forced ? aim.motion(step.seconds).acceleration - resident.external : Vec2{};
  const Vec2 external =
      ball != none ? acceleration_of(model, ball, aim.start, step.seconds, false, pushed).value
                   : Vec2{acceleration_of(model, model.walls[wall], {at.x, aim.start.x},
                                          step.seconds, pushed.x),
                          0};
  island.forced = island.forced || forced;
  island.gain -= dot(resident.external, at - resident.origin) / inverse_mass;
  aim.velocity += (external - resident.external) * step.seconds;
  resident.external = external;
  resident.origin = at;
}

void Islands::add_constraint(const Model& model, Island& island, Constraint constraint, Step step) {
  // Its impulse is applied as it is first turned to face the right way.
  for (const Constraint::Side& side : {constraint.a, constraint.b}) {
    system.aims[side.body].rim += 2 * side.rim * constraint.rub * side.inverse_mass;
  }
  system.constraints.push_back(constraint);
  if (constraint.impulse != 0) system.linearise(model, system.constraints.back(), {step.start, 0});
  island.spanned = false;
}

/// Whether a tie is a rod or string between two balls that move.
bool Islands::goes_in_net(const Model& model, std::uint32_t slot) const {
  const TieDef& tie = model.ties[slot].def;
  return tie.kind != TieDef::Kind::spring && model.free_ball(tie.from) != none &&
         model.free_ball(tie.to) != none;
}

/// Gives lanes to the contacts between a pile's balls, and to its ties if they are a `net`, and
/// applies their last forces.
void Islands::load_lanes(Model& model, Island& island, bool net) {
  Pile& pile = piles[island.pile];
  const double seconds = parts[island.first].step.seconds;
  const std::uint32_t before =
      parts[island.first].bodies.first - 1;  // the grains are in their order
  each(island, &Part::contacts, [&](std::uint32_t i) {
    prefetch(
        model.contacts[contacts_[std::min<std::size_t>(i + 16, contacts_.size() - 1)].contact]);
    const auto [index, a, b] = contacts_[i];
    if (b != 0) pile.add(model.contacts[index], index, {a - before, b - before}, seconds);
  });
  each(island, &Part::ties, [&](std::uint32_t i) {
    if (!net || !goes_in_net(model, ties[i])) return;
    const TieState& tie = model.ties[ties[i]];
    pile.add(pile.ties, ties[i],
             grains_of(body_of(model, tie.def.from), body_of(model, tie.def.to)),
             static_cast<float>(*tie.def.length + tie.excess), static_cast<float>(*tie.def.length),
             tie.def.kind == TieDef::Kind::rod ? std::numeric_limits<float>::max() : 0,
             {tie.force * seconds, 0});
  });
  island.closing = pile.contacts.sweep(BatchSweep::Task::start, pile.grains, seconds);
  pile.ties.sweep(BatchSweep::Task::start, pile.grains, seconds);
}

void Islands::load(Model& model, Island& island, double now) {
  Part& part = parts[island.first];
  assert(part.next == none);
  island.asleep = false;
  std::uint32_t between_balls = 0;
  std::uint32_t rigid_ties = 0;
  each(island, &Part::contacts, [&](std::uint32_t i) { between_balls += contacts_[i].b != 0; });
  each(island, &Part::ties, [&](std::uint32_t i) {
    rigid_ties += model.ties[ties[i]].def.kind != TieDef::Kind::spring;
  });
  const bool net = rigid_ties >= part.bodies.size() + fewest_for_pile;
  if (net || between_balls >= fewest_for_pile) {
    island.pile = piles_in_use_++;
    if (piles.size() < piles_in_use_) piles.emplace_back();
    piles[island.pile].clear();
  }
  begin_pace(model, *this, island);

  const Step step = part.step = {now, tick_seconds / island.steps};
  each(island, &Part::bodies, [&](std::uint32_t body) {
    Aim& aim = system.aims[body];
    const auto [ball, wall, inverse_mass, radius] = system.bodies[body];
    const Vec2 at = ball != none ? model.balls.at(ball) : Vec2{model.walls[wall].progress(0).at, 0};
    aim.middle = at + aim.start * (step.seconds / 2);
    island.gain -= kinetic(body, aim.start, aim.start_rim);
    accelerate(model, island, body, step);
    if (ball != none) model.balls.set(ball, Balls::asleep, false);
  });

  part.constraints.first = static_cast<std::uint32_t>(system.constraints.size());
  each(island, &Part::ties, [&](std::uint32_t i) {
    if (net && goes_in_net(model, ties[i])) return;
    const TieState& tie = model.ties[ties[i]];
    Constraint c =
        system.tie(model, ties[i], body_of(model, tie.def.from), body_of(model, tie.def.to));
    c.impulse = std::min(tie.force * step.seconds, c.most);
    add_constraint(model, island, c, step);
    island.gain -= tie.energy(length(model.place_of(tie.def.from) - model.place_of(tie.def.to)));
  });
  each(island, &Part::contacts, [&](std::uint32_t i) {
    const auto [index, a, b] = contacts_[i];
    if (b != 0 && island.is_pile()) return;
    Contact& contact = model.contacts[index];
    Constraint c =
        system.contact(model, contact, a, b != 0 ? b : model.walls[contact.b].own_body());
    c.source = index;
    c.impulse = contact.force * step.seconds;
    c.rub = c.surface.friction > 0 ? contact.rub * step.seconds : 0;
    contact.place = static_cast<std::uint32_t>(system.constraints.size());
    add_constraint(model, island, c, step);
  });
  for (std::uint32_t body = part.bodies.last - island.walls; body < part.bodies.last; ++body) {
    for (const std::uint32_t end : {0U, 1U}) {
      const Constraint c = system.stop(model, body, end);
      const double at = system.aims[body].motion(step.seconds).at.x;
      if (c.a.normal.x * (at - c.reach) <= touching_share) add_constraint(model, island, c, step);
    }
  }
  part.constraints.last = static_cast<std::uint32_t>(system.constraints.size());
  if (island.is_pile()) {
    adopt(model, island, island);
    load_lanes(model, island, net);
  }
  accelerate(model, island, part);
}

void Islands::add_ball(Model& model, std::uint32_t ball, const Motion& motion, double spin,
                       double now) {
  const std::uint32_t index = start_island(now);
  const std::uint32_t body = body_of_[ball] =
      system.add_ball(model, ball, {motion.at, motion.velocity}, spin, tick_seconds);
  residents.push_back({index});
  parts[index].bodies = {body, body + 1};
  all[index].mass = model.balls.mass[ball];
  all[index].gain = -kinetic(body, motion.velocity, system.aims[body].rim);
  accelerate(model, all[index], body, parts[index].step);
}

std::uint32_t Islands::add_contact(Model& model, std::uint32_t index, double now) {
  Contact& contact = model.contacts[index];
  const std::uint32_t a = body_of_[model.balls.index_of_slot[contact.a]];
  const std::uint32_t b = contact.on_wall() ? model.walls[contact.b].own_body()
                                            : body_of_[model.balls.index_of_slot[contact.b]];
  Constraint c = system.contact(model, contact, a, b);
  c.source = index;
  contact.severed = false;
  const std::uint32_t island = merge(model, island_of(a), island_of(b == 0 ? a : b));
  if (contact.in_lane) {
    pile_of(a).contacts[contact.place][&Batch::reach] = static_cast<float>(c.reach);
  } else if (contact.place != none) {
    system.constraints[contact.place].off = false;
    system.constraints[contact.place].crowd = c.crowd;
    system.constraints[contact.place].reach = c.reach;
  } else {
    if (all[island].is_pile() && !contact.on_wall()) {
      pile_of(a).add(contact, index, grains_of(a, b), 0);
    } else {
      contact.place = append(model, c, now);
    }
    ++all[island].contacts;
    all[island].driven =
        all[island].driven || (contact.on_wall() && model.walls[contact.b].driven());
  }
  return island;
}

// In order of body, for the order in which a search comes upon them depends on far things.
void Islands::join_neighbours(Model& model, Island& island) {
  Pile& pile = piles[island.pile];
  std::sort(pile.neighbours.begin(), pile.neighbours.end());
  for (const std::uint64_t both : pile.neighbours) {
    const auto body_a = static_cast<std::uint32_t>(both >> 32U);
    const auto body_b = static_cast<std::uint32_t>(both);
    const std::uint32_t a = system.bodies[body_a].ball;
    const std::uint32_t b = system.bodies[body_b].ball;
    if (model.find(model.contacts, a, b) != none) continue;
    const std::uint32_t index =
        model.contacts.add({.a = model.balls.slot[a], .b = model.balls.slot[b], .crowd = true});
    pile.add(model.contacts[index], index, grains_of(body_a, body_b), 0);
    ++island.contacts;
  }
  pile.neighbours.clear();
}

/// Gives a constraint to the island of its first body, as a part of its own. Returns its index.
std::uint32_t Islands::append(Model& model, const Constraint& constraint, double now) {
  const std::uint32_t own = start_island(now);
  const auto index = static_cast<std::uint32_t>(system.constraints.size());
  parts[own].constraints = {index, index + 1};
  system.constraints.push_back(constraint);
  merge(model, island_of(constraint.a.body), own);
  return index;
}

void Islands::add_stop(Model& model, std::uint32_t body, std::uint32_t end, double now) {
  append(model, system.stop(model, body, end), now);
}

void Islands::sever(Model& model, std::uint32_t index) {
  Contact& contact = model.contacts[index];
  contact.severed = true;
  if (contact.in_lane) {
    Pile& pile = pile_of(body_of_[model.balls.index_of_slot[contact.a]]);
    pile.contacts[contact.place][&Batch::reach] = -max_length;
  } else {
    system.constraints[contact.place].off = true;
  }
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
          rescale(model, system.constraints[i], done, factor);
        if (factor != 1) pile.scale(system, factor);
      } else {
        move_on(island, part, last);
        for (std::uint32_t i = part.constraints.first; i < part.constraints.last; ++i)
          rescale(model, system.constraints[i], done, factor);
      }
      accelerate(model, island, part);
    }
    if (island.is_pile()) return;  // its first part's step is that of them all
  }
}

/// Aims a part's bodies through its step, from their aims through the `last`.
void Islands::move_on(Island& island, const Part& part, Step last) {
  const Step step = part.step;
  const bool whole = last.seconds == step.seconds && last.start + last.seconds == step.start;
  const double done = (step.start - last.start) / last.seconds;
  for (std::uint32_t body = part.bodies.first; body < part.bodies.last; ++body) {
    Aim& aim = system.aims[body];
    if (whole) {
      aim.repeat(step.seconds);
      continue;
    }
    // In mid-step a body's velocity lies on the chord of its turn, and so is a little too low.
    const Vec2 change = aim.velocity - aim.start;
    island.owed += dot(change - residents[body].external * last.seconds, change) * done *
                   (1 - done) / (2 * system.bodies[body].inverse_mass);
    aim.move_on(step.start - last.start, last.seconds, step.seconds);
  }
}

void Islands::kick(std::uint32_t body, Vec2 velocity, double new_rim, double now) {
  const Step step = step_of(body);
  const Vec2 old = motion(body, now).velocity;
  const double old_rim = rim(body, now);
  all[island_of(body)].gain -= kinetic(body, velocity, new_rim) - kinetic(body, old, old_rim);
  Aim& own = system.aims[body] = aim(body);
  own.kick(velocity - old, new_rim - old_rim, now - step.start, step.seconds);
  if (residents[body].grain != 0) pile_of(body).set_aim(residents[body].grain, own);
}

}  // namespace carom::physics
