#include "physics/solver/pace.hpp"

namespace carom::physics {

namespace {

/// A wedge that holds a rod or a string pulls it out of length, as it would sink a contact.
void judge_tie(const Model& model, const System& system, const Island& island, const Constraint& c,
               Verdict& verdict) {
  const double radius = std::max(system.bodies[c.a.body].radius, system.bodies[c.b.body].radius);
  // Before a stall its excess may be a change of length, which is no wall's doing.
  const double out = c.gap + (island.pressed ? model.ties[c.source].excess : 0);
  const bool worsens = std::copysign(1, out) * system.speed(c) > still_speed;
  if (radius == 0 || !(worsens || island.is_pile())) return;
  if (island.is_pile()) verdict.sinking = std::max(verdict.sinking, std::abs(c.gap) / radius);
  verdict.crushed = std::max(verdict.crushed, std::abs(out) / radius);
}

}  // namespace

// A pile does not take on the steps of each ball that has joined it, here or in `join_pace`.
void begin_pace(const Model& model, const Islands& islands, Island& island) {
  const std::uint32_t size = island.constraints();
  const double deep = most_steps_when_deep(size);
  double efforts = 0;
  double firm = 0;  // balls that were in a pile
  islands.each(island, &Part::bodies, [&](std::uint32_t body) {
    const std::uint32_t ball = islands.system.bodies[body].ball;
    if (ball == none) return;
    const BallDetails& details = model.balls.details[ball];
    island.effort = std::max<double>(island.effort, details.effort);
    efforts += std::min<double>(details.effort, deep);
    island.needed_firmness += details.firmness;
    firm += details.firmness > 0 ? 1 : 0;
  });
  if (island.contacts >= fewest_for_pile)
    island.effort = efforts / (islands.parts[island.first].bodies.size() - island.walls);
  // What a small pile has only because it can afford it is not handed on to a large one.
  island.needed_firmness = island.is_pile() ? island.needed_firmness / std::max(firm, 1.0) : 0;
  if (island.is_pile())
    island.firmness = std::max(island.needed_firmness, fewest_steps_in_pile(size));
  const double wanted = std::ceil(std::max(island.effort, island.firmness) - effort_slack);
  island.first_steps = island.steps =
      static_cast<std::uint32_t>(std::clamp(wanted, 1.0, std::max<double>(most_steps(size), deep)));
  island.effort = effort_kept(island.effort, island.contacts, island.ties, island.driven);
}

void join_pace(Island& whole, const Island& other) {
  if (whole.is_pile() && !other.is_pile()) return;
  whole.closing = std::max(whole.closing, other.closing);
  whole.steps = std::max(whole.steps, other.steps);
  whole.first_steps = std::max(whole.first_steps, other.first_steps);
  whole.effort = std::max(whole.effort, other.effort);
}

void note_blow(const Model& model, Island& pile, const Contact& contact, const Approach& approach) {
  const auto mass_in = [&](std::uint32_t slot) {
    return model.balls.mass[model.balls.index_of_slot[slot]];
  };
  const double own = mass_in(contact.a);
  const double other =
      contact.on_wall() ? model.walls[contact.b].def.mount.mass.value_or(own) : mass_in(contact.b);
  const double uneven = (own - other) / (own + other);
  const double closing = positive_part(approach.closing) / approach.small *
                         std::max(1.0, uneven * uneven * uneven_blow);
  pile.closing = std::max(pile.closing, closing);
  const double wanted = closing * tick_seconds / approach_goal(pile.contacts);
  const auto steps = static_cast<std::uint32_t>(
      std::ceil(std::min<double>(wanted, most_steps(pile.constraints()))));
  pile.steps = std::max(pile.steps, steps);
  pile.first_steps = std::max(pile.first_steps, steps);
}

void look_ahead(Model& model, Islands& islands, Island& island, double now,
                std::vector<std::uint32_t>& released) {
  if (!island.is_small()) island.steps = std::max(island.steps, fewest_steps_when_large);
  // A pile's walls need it only as its tick begins: its steps are short, and its bodies slow.
  if (island.is_pile() && now > 0) return;
  const double goal = approach_goal(island.contacts);
  const std::uint32_t most = most_steps(island.constraints());
  const double shortest = tick_seconds / most;
  double rate = island.bounces_exactly() ? 0 : island.closing / goal;  // steps a second
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    Constraint& c = islands.system.constraints[index];
    // A step far too long for a spring could leave nothing to start again from.
    if (c.kind == Constraint::Kind::spring) {
      const double swing =
          std::sqrt(*model.ties[c.source].def.stiffness * (c.a.inverse_mass + c.b.inverse_mass));
      rate = std::max(rate, swing / (most_spring_turn * turn_lenience(island.constraints())));
    }
    if (c.off || !c.is_contact()) return;
    const Motion own = islands.motion(c.a.body, now);
    const Approach approach =
        c.kind == Constraint::Kind::wall
            ? approach_over(own, c.small, model.walls[c.wall], model.walls[c.wall].pose(now),
                            c.piece)
            : Approach(own.relative_to(islands.motion(c.b.body, now)), c.small, c.reach - c.small);
    const double turning = std::abs(approach.curvature * approach.sliding);
    // Px by which it would sink in a step, on a straight course.
    const auto sinks = [&](double seconds) {
      const double bend =
          approach.curvature < 0 && c.impulse == 0 ? turning * std::abs(approach.sliding) : 0;
      return (approach.closing + bend * seconds / 2) * seconds;
    };
    if (!island.is_pile()) c.start_normal = approach.normal;
    c.lay = approach.gap <= hover_share * c.small;
    // A crowd's contact lands up to a step before it touches.
    const double ahead = tick_seconds + (c.crowd ? tick_seconds / island.steps : 0);
    if (sinks(ahead) <= approach.gap && approach.gap > parting_share * c.small) return;
    if (sinks(shortest) > std::max(approach.gap, 0.0) + stride_share * c.small) {
      islands.sever(model, c.source);
      return released.push_back(islands.system.bodies[c.a.body].ball);
    }
    if (island.is_pile() && c.on_free_wall())
      note_blow(model, island, model.contacts[c.source], approach);
    rate = std::max({rate, approach.closing / (goal * c.small),
                     approach.curvature < 0 ? turning / most_contact_turn : 0});
  });
  island.steps =
      std::max(island.steps,
               static_cast<std::uint32_t>(std::ceil(std::min<double>(rate * tick_seconds, most))));
}

bool stays_on_its_sides(Model& model, Islands& islands, Island& island,
                        std::vector<std::uint32_t>& released) {
  const std::uint32_t most = most_steps(island.constraints());
  bool stays = true;
  islands.each(island, &Part::constraints, [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (c.off || c.kind != Constraint::Kind::wall || dot(c.normal, c.start_normal) >= 0) return;
    stays = false;
    if (island.steps < most) return;
    islands.sever(model, c.source);
    released.push_back(islands.system.bodies[c.a.body].ball);
  });
  if (!stays) island.steps = std::max(island.steps, std::min(2 * island.steps, most));
  return stays;
}

void judge(const Model& model, const Islands& islands, const Island& island, Step step,
           Verdict& verdict) {
  const double lenience = turn_lenience(island.constraints());
  double rate = 0;     // steps a second
  double squared = 0;  // the square of another such
  double jerk = 0;     // and one for this tick alone
  const auto look_at = [&](std::uint32_t index) {
    const Constraint& c = islands.system.constraints[index];
    if (c.off || c.kind == Constraint::Kind::stop) return;
    if (c.is_contact()) {
      const double sunk = -c.gap / c.small;
      verdict.sinking = std::max(verdict.sinking, sunk);
      // A step takes up a slow blow by letting the pair sink, and lifting it out again costs energy
      // that the island may not have. So one that is deep already may sink only slightly.
      if (model.contacts[c.source].excess > parting_share * c.small &&
          !model.balls.is(islands.system.bodies[c.a.body].ball, Balls::overlapping))
        jerk = std::max(jerk, sunk / (slight_share * step.seconds));
      if (island.is_pile() ||
          islands.system.speed(c) < -closing_share * std::abs(c.wall_speed) - still_speed) {
        verdict.crushed =
            std::max(verdict.crushed, sunk + model.contacts[c.source].excess / c.small);
      }
    }
    if (c.impulse == 0 || c.kind == Constraint::Kind::spring) return;
    if (c.is_tie()) {
      // One that a wall tows can be out by any length, with nothing wedged.
      if (island.driven && !island.towed) judge_tie(model, islands.system, island, c, verdict);
      // Stopping a tie's ends lets it out by half of what they would have covered. The rest of its
      // opening is only the turn of its line in half a step.
      const double snatch = std::abs(c.opening - c.sliding * c.turning * (step.seconds / 2));
      jerk = std::max(jerk, snatch / (tie_slack * lenience * c.reach));
    }

    const double turning = std::abs(c.turning) / lenience;
    rate = std::max(rate, c.is_tie() ? tie_steps_per_second(turning / most_tie_turn)
                                     : turning / most_contact_turn);
    squared = std::max(squared, std::abs(c.impulse) / step.seconds * c.inverse_mass() *
                                    std::abs(c.curvature) / tension_goal);
  };
  step.start == 0 ? islands.each(island, &Part::constraints, look_at)
                  : islands.each_general(island, look_at);
  if (island.walls > 0) {
    islands.each_wall(island, [&](std::uint32_t body) {
      const std::uint32_t wall = islands.system.bodies[body].wall;
      if (model.walls[wall].def.mount.moves != Freedom::turn ||
          model.walls[wall].geometry->centroid == Vec2{})
        return;
      rate = std::max(rate, std::abs(to_radians(islands.aim(body).velocity.x)) / most_tie_turn);
    });
  }
  verdict.steps = std::max(rate, std::sqrt(squared)) * tick_seconds;
  verdict.steps_now = island.is_pile() ? 0 : jerk * tick_seconds;
}

bool accept(Island& island, const Verdict& verdict) {
  const double most = most_steps(island.constraints());
  double wanted = std::min(most, std::max(verdict.steps, verdict.steps_now));
  double effort = std::min(most, verdict.steps);
  if (island.is_pile()) {
    const double crush = crush_share(island.contacts);
    const double over = verdict.sinking / (island.driven ? crush * hurry_share(island.constraints())
                                                         : std::max(crush, visible_share));
    const double deepest = most_steps_when_deep(island.constraints());
    const bool crashes = !island.driven && island.closing >= crash_rate;
    const double at_once =
        crashes ? most_steps_in_crash(island.constraints(), verdict.sinking) : deepest;
    // Its sinking is slow to answer, so its steps do not build on their own rise.
    if (over > 1 && verdict.sinking > island.sinking)
      wanted = std::max(wanted, std::min(at_once, island.first_steps * least_haste * over * over));
    effort = std::max(effort, std::min(deepest, island.steps * std::sqrt(over)));
  } else if (verdict.sinking >
             std::max(island.sinking, retake_goals * sinking_goal(island.contacts))) {
    wanted = std::max(wanted, std::min(most, 2.0 * island.steps));
  }
  const auto steps = static_cast<std::uint32_t>(std::ceil(wanted));
  const bool retake = steps > island.steps && !island.is_pile();
  island.steps = std::max(island.steps, steps);
  if (retake) return false;
  island.sinking = verdict.sinking;
  island.stretch = verdict.stretch;
  island.effort = std::max(island.effort, effort);
  return true;
}

void end_pace(Island& island, double load) {
  const double stiffness = pile_push_share / leak_share;
  const double wanted =
      std::max(tick_seconds * std::sqrt(load / (stiffness * sinking_goal(island.contacts))),
               island.firmness * std::sqrt(island.stretch / stretch_goal));
  // One that is settling stays as it is, for it would go on sinking and never sleep.
  const bool lively = island.closing > slowest_arrival_rate || island.driven || island.ties > 0;
  const double last = island.needed_firmness;
  const double kept = lively && wanted < firmness_band * last
                          ? firmness_kept(island.contacts, island.driven || island.ties > 0)
                          : 1;
  const double most = most_steps_when_deep(island.constraints());
  island.needed_firmness = std::max({1.0, kept * last, std::min(wanted, most)});
}

}  // namespace carom::physics
