// How an island that is awake gets its constraints.

#include "physics/solver/islands.hpp"
#include "physics/solver/pace.hpp"

namespace carom::physics {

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

/// Whether an island's rods and strings make too many loops for sweeps to converge.
bool Islands::is_net(const Model& model, const Island& island) const {
  std::uint32_t rigid_ties = 0;
  std::uint32_t knots = island.walls;
  each(island, &Part::ties, [&](std::uint32_t i) {
    rigid_ties += model.ties[ties[i]].def.kind != TieDef::Kind::spring;
  });
  each(island, &Part::bodies, [&](std::uint32_t body) {
    const std::uint32_t ball = system.bodies[body].ball;
    knots += ball != none && model.balls.is(ball, Balls::tied);
  });
  return rigid_ties >= knots + fewest_for_pile;
}

/// Whether an island has too many contacts between its balls, or loops of them, for sweeps to
/// converge. A row has no loop, and is solved directly at any length.
bool Islands::is_heap(const Model& model, const Island& island) const {
  const Part& part = parts[island.first];
  std::uint32_t between_balls = 0;
  std::uint32_t in_crowd = 0;
  std::uint32_t touching = 0;
  bool was_pile = false;  // and stays one, for its springs would have to take up the load anew
  for (const ContactEnds& ends :
       std::span(contacts_).subspan(part.contacts.first, part.contacts.size())) {
    if (ends.b == 0) continue;
    was_pile = was_pile || model.balls.details[system.bodies[ends.a].ball].firmness > 0;
    if (++between_balls >= fewest_to_stay_pile && was_pile) return true;
    const Contact& contact = model.contacts[ends.contact];
    in_crowd += contact.crowd ? 1 : 0;
    touching += contact.touched ? 1 : 0;
  }
  const std::uint32_t in_row = part.bodies.size() - 1;
  const bool is_row =
      island.ties + island.walls == 0 && (between_balls == in_row || touching == in_row);
  if (between_balls >= fewest_for_pile) return !is_row;

  // Fewer must be a crowd of like balls that lies on a wall, so that a rack, a clump and a few
  // balls under a great weight stay rigid.
  if (between_balls == island.contacts || in_crowd == 0) return false;
  double least = never;
  double most = 0;
  bool stands = false;
  float effort = 0;
  each(island, &Part::bodies, [&](std::uint32_t body) {
    const auto [ball, wall, inverse_mass, radius] = system.bodies[body];
    least = std::min(least, inverse_mass);
    most = std::max(most, inverse_mass);
    stands = stands || length(system.aims[body].start) < slowest_arrival_rate * radius;
    if (ball != none) effort = std::max(effort, model.balls.details[ball].effort);
  });
  const bool looped = in_crowd > in_row &&
                      between_balls + contacts_per_loop * (in_crowd - in_row) >= fewest_for_pile;
  const bool column =
      in_crowd >= fewest_for_column && stands && (was_pile || effort >= fewest_steps_when_large);
  return most <= like_masses * least && (looped || column);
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
    if (b == 0) return;
    Contact& contact = model.contacts[index];
    const double small = std::min(system.bodies[a].radius, system.bodies[b].radius);
    // What it brings from a rigid island bears its load, or each change of model would sink it.
    if (model.balls.details[system.bodies[a].ball].firmness == 0 && contact.excess > 0 &&
        contact.force > 0) {
      contact.sunk =
          std::min(contact.excess, static_cast<float>(sinking_goal(island.contacts) * small));
      contact.excess -= contact.sunk;
    }
    if (island.driven)
      island.excess = std::max(island.excess, one_if(contact.force > 0) * contact.excess / small);
    pile.add(contact, index, {a - before, b - before}, seconds);
  });
  each(island, &Part::ties, [&](std::uint32_t i) {
    if (!net || !goes_in_net(model, ties[i])) return;
    const TieState& tie = model.ties[ties[i]];
    pile.add(pile.ties, ties[i],
             grains_of(body_of(model, tie.def.from), body_of(model, tie.def.to)),
             static_cast<float>(*tie.def.length + tie.excess), static_cast<float>(*tie.def.length),
             tie.pushes() ? std::numeric_limits<float>::max() : 0, {tie.force * seconds, 0});
  });
  island.closing = pile.contacts.sweep(BatchSweep::Task::start, pile.grains, seconds);
  pile.ties.sweep(BatchSweep::Task::start, pile.grains, seconds);
}

void Islands::load(Model& model, Island& island, double now) {
  Part& part = parts[island.first];
  assert(part.next == none);
  island.asleep = false;
  const bool net = island.ties >= fewest_for_pile && is_net(model, island);
  if (net || is_heap(model, island)) {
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
    TieState& tie = model.ties[ties[i]];
    tie.impulse += tie.force * now;  // borne in its sleep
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
      if (c.a.normal.x * (at - c.reach) > touching_share) continue;
      add_constraint(model, island, c, step);
      // It starts from the force that it bore, or that of the others would spin a light wall round.
      system.relax(system.constraints.back());
    }
  }
  part.constraints.last = static_cast<std::uint32_t>(system.constraints.size());
  if (island.is_pile()) {
    adopt(model, island, island);
    load_lanes(model, island, net);
  }
  accelerate(model, island, part);
}

}  // namespace carom::physics
