// How islands grow, merge and lose contacts in mid-tick.

#include "physics/solver/islands.hpp"
#include "physics/solver/pace.hpp"

namespace carom::physics {

/// Puts into the pile of `whole` all of `other`, whose aims are for the same step.
void Islands::adopt(Model& model, Island& whole, const Island& other) {
  Pile& pile = piles[whole.pile];
  each(other, &Part::bodies, [&](std::uint32_t body) {
    Resident& resident = residents[body];
    if (resident.grain != 0) system.aims[body] = aim(body);
    resident.part = whole.first;
    const std::uint32_t ball = system.bodies[body].ball;
    resident.grain = pile.add(system, body, ball == none ? 0 : model.balls.surface(ball).friction);
    set_fence(body, resident.fence);
    if (!is_steady(model, whole, ball)) pile.forced.push_back(resident.grain);
  });
  each(other, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = system.constraints[index];
    if (c.kind == Constraint::Kind::wall && c.b.body == 0)
      return (c.wall < Walls::edge_count ? pile.edges : pile.walls).push_back(index);
    pile.others.push_back(index);
    whole.spanned = whole.spanned && c.kind == Constraint::Kind::balls;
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
    // It may be on the point of wedging, with more force than single sweeps could take back.
    if (other.driven && !other.is_pile()) unload(other);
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
  whole.work += other.work;
  whole.driven = whole.driven || other.driven;
  whole.pressed = whole.pressed || other.pressed;
  whole.towed = whole.towed || other.towed;
  whole.turned = whole.turned || other.turned;
  whole.meets_still_wall = whole.meets_still_wall || other.meets_still_wall;
  whole.struck = whole.struck || other.struck;
  whole.rebounds = whole.rebounds || other.rebounds;
  whole.forced = whole.forced || other.forced;
  whole.spanned = whole.spanned && whole.is_pile();
  return a;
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
    if (contact.on_wall()) all[island].note_wall(model.walls[contact.b]);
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
  bool known = false;
  each_general(all[island_of(body)], [&](std::uint32_t index) {
    const Constraint& c = system.constraints[index];
    known = known || (c.kind == Constraint::Kind::stop && c.a.body == body && c.source == end);
  });
  if (!known) append(model, system.stop(model, body, end), now);
}

void Islands::sever_fast(Model& model, const Island& island, std::vector<std::uint32_t>& released) {
  each(island, &Part::contacts, [&](std::uint32_t i) {
    if (!model.contacts[contacts_[i].contact].fast) return;
    sever(model, contacts_[i].contact);
    released.push_back(system.bodies[contacts_[i].a].ball);
  });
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

}  // namespace carom::physics
