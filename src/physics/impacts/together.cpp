// Impacts that have more than two parties.

#include <numeric>

#include "physics/impacts/resolver.hpp"

namespace carom::physics {

std::uint32_t Resolver::body_of_ball(const Model& model, const Courses& courses, std::uint32_t ball,
                                     double now) {
  if (ball == none) return 0;
  if (body_of_[ball] == 0)
    body_of_[ball] =
        system_.add_ball(model, ball, courses.motion(ball, now), courses.spin(ball, now), 0);
  return body_of_[ball];
}

std::uint32_t Resolver::body_of_wall(const Model& model, std::uint32_t slot, double now) {
  if (!model.walls[slot].movable()) return 0;
  std::uint32_t& body = body_of_[model.balls.size() + slot];
  if (body == 0) body = system_.add_wall(model, slot, model.walls[slot].progress(now), 0);
  return body;
}

/// Makes a constraint of each meeting, and then of all that holds their bodies: ties, stops, and
/// contacts that have come to rest in this instant. It stops at about `most` of those, and returns
/// the first body whose own it has then left out.
std::uint32_t Resolver::gather(const Model& model, const Islands& islands, const Courses& courses,
                               double now, std::size_t most) {
  auto& constraints = system_.constraints;
  std::size_t contacts = 0;
  const auto ball_in = [&](std::uint32_t slot) {
    return body_of_ball(model, courses, model.balls.index_of_slot[slot], now);
  };
  const auto add = [&](Constraint c) -> Constraint& {
    system_.linearise(model, c, {now, 0});
    return constraints.emplace_back(c);
  };
  const auto add_contact = [&](const Contact& contact) -> Constraint& {
    const std::uint32_t a = ball_in(contact.a);
    return add(system_.contact(
        model, contact, a,
        contact.on_wall() ? body_of_wall(model, contact.b, now) : ball_in(contact.b)));
  };
  for (const Meeting& meeting : meetings_) {
    if (meeting.event.kind == Event::Kind::stop) {
      add(system_.stop(model, body_of_wall(model, meeting.event.b, now), meeting.event.detail));
      continue;
    }
    add_contact(contact_of(model, meeting.event, meeting.approach));
  }

  std::uint32_t body = 1;
  for (; body < system_.bodies.size() && constraints.size() < meetings_.size() + most; ++body) {
    const auto [ball, wall, inverse_mass, radius] = system_.bodies[body];
    // Each is added from the first of its bodies.
    const auto is_first = [&](std::uint32_t a, std::uint32_t b) {
      return body == (a == 0 || b == 0 ? a + b : std::min(a, b));
    };
    const bool towed =
        ball != none ? courses.may_be_towed(ball) : courses.may_be_towed(model.walls[wall]);
    const auto add_tie = [&](std::uint32_t slot) {
      const TieDef& tie = model.ties[slot].def;
      if (tie.kind == TieDef::Kind::spring) return;
      const auto body_at = [&](const TieEnd& end) {
        return end.wall ? body_of_wall(model, end.wall.slot, now)
                        : body_of_ball(model, courses, model.free_ball(end), now);
      };
      const std::uint32_t from = body_at(tie.from);
      const std::uint32_t to = body_at(tie.to);
      if (from == to || !is_first(from, to)) return;
      Constraint& c = add(system_.tie(model, slot, from, to));
      const double pressing = model.pressing(system_.bodies[from].ball, system_.bodies[to].ball);
      const bool slack = c.kind == Constraint::Kind::string &&
                         (c.gap < -tie_slack * c.reach || c.opening < -quiet_speed(pressing));
      c.off = slack || (towed && std::abs(c.gap) > yielding_share * c.reach);
    };
    if (ball == none) {
      islands.each(islands.all[islands.island_of(model.walls[wall].body)], &Part::ties,
                   [&](std::uint32_t i) {
                     const TieDef& tie = model.ties[islands.ties[i]].def;
                     const WallId id = model.walls.slots().id(system_.bodies[body].wall);
                     if (tie.from.wall == id || tie.to.wall == id) add_tie(islands.ties[i]);
                   });
      for (const std::uint32_t end : {0U, 1U}) {
        const Constraint& c = add(system_.stop(model, body, end));
        if (c.gap > touching_share || c.opening > quiet_speed(0)) constraints.pop_back();
      }
      continue;
    }
    // The ties of a net give a little, so its next step passes the blow on.
    if (!islands.in_net(ball)) {
      for (const std::uint32_t slot : model.ties.of_ball(model.balls.slot[ball])) add_tie(slot);
    }
    courses.any_settled(ball, now, [&](std::uint32_t index) {
      if (contacts == most_in_small_island) return true;
      const Contact& contact = model.contacts[index];
      const Constraint& c = add_contact(contact);
      if (contact.on_wall() || is_first(c.a.body, c.b.body)) {
        ++contacts;
      } else {
        constraints.pop_back();
      }
      return false;
    });
  }
  return body;
}

void Resolver::converge(const Model& model, bool rubbing) {
  auto& constraints = system_.constraints;
  double mass = 0;
  for (const Body& body : std::span(system_.bodies).subspan(1)) mass += 1 / body.inverse_mass;
  const bool tied = std::any_of(constraints.begin(), constraints.end(),
                                [](const Constraint& c) { return c.is_tie(); });
  double firmer = 1;
  double last = never;
  const auto each = [&](auto visit) { std::for_each(listed_.begin(), listed_.end(), visit); };
  for (std::size_t sweep = 0; sweep < most_impact_sweeps(constraints.size()); ++sweep) {
    work += constraints.size();
    extrapolation_.before_sweep(system_, sweep, each);
    double changed = forest_.solve(system_, order_, mass * firmer, rubbing, solved_speed);
    for (Constraint& c : constraints) {
      changed = std::max(changed, system_.relax(c));
      if (rubbing) changed = std::max(changed, system_.relax_friction(c));
    }
    if (changed <= solved_speed) break;
    if (tied && changed > std::exchange(last, changed) / 2)
      firmer = std::min(10 * firmer, most_firming);
  }
  wedge_.clear();
  for (Constraint& c : constraints) wedge_.add(system_, c);
  for (std::uint32_t body = 1; body < system_.bodies.size() && wedge_.is_pushed(); ++body)
    wedge_.weigh(model, system_, body, {});
}

/// Converges with friction, which gives way where it would lock.
void Resolver::rub(const Model& model) {
  do {
    converge(model, true);
  } while ((wedge_.binds() || wedge_.is_locked()) && wedge_.slip(system_));
}

/// First all that closes is stopped, friction and all. Each bounce then adds its share of that
/// impulse, as in Poisson's rule: to ask for a share of the speed instead has no answer where there
/// is no room. Friction is then solved again with the bounces fixed, since at once the two can make
/// energy. A blow dies out within a few bends of a chain, so it is first tried on the near ties.
void Resolver::solve_together(Model& model, Islands& islands, Courses& courses, double now,
                              bool far) {
  system_.clear();
  body_of_.resize(model.balls.size() + model.walls.slots().capacity());
  double fastest = 0;
  bool dull = false;     // a landing
  bool quivers = false;  // too slowly to see, and with no travel since the last time
  for (const Meeting& meeting : meetings_) {
    const Approach& approach = meeting.approach;
    fastest = std::max(fastest, approach.closing);
    dull = dull || (meeting.rests && meeting.surface.bounce < 1);
    quivers = quivers || (meeting.cramped && approach.closing <= slowest_in_crowd(approach.small));
  }
  far = far || dull || quivers;
  const std::uint32_t frontier =
      gather(model, islands, courses, now, far ? most_ties_in_impact : near_ties_in_impact);
  auto& constraints = system_.constraints;
  const bool crowd =
      (dull || quivers) && constraints.size() > meetings_.size() + most_to_bounce_exactly;
  for (const Body& body : std::span(system_.bodies).subspan(1))
    body_of_[body.ball != none ? body.ball : model.balls.size() + body.wall] = 0;
  listed_.resize(constraints.size());
  std::iota(listed_.begin(), listed_.end(), 0U);
  order_.clear();
  forest_.span(system_, listed_, order_);

  converge(model, false);
  const auto is_struck = [&](const Aim& aim) {
    return length(aim.velocity - aim.start) > spent_share * fastest;
  };
  if (!far && std::any_of(system_.aims.begin() + frontier, system_.aims.end(), is_struck))
    return solve_together(model, islands, courses, now, true);
  if (wedge_.is_locked() && wedge_.stall(model, system_, now, walls)) {
    for (Meeting& meeting : meetings_) meeting.rests = true;
    return solve_together(model, islands, courses, now, far);
  }
  const bool rough = std::any_of(constraints.begin(), constraints.end(),
                                 [](const Constraint& c) { return c.surface.friction > 0; });
  const auto bounce_of = [](const Meeting& meeting) { return meeting.bouncing().bounce; };
  double liveliest = 0;
  for (const Meeting& meeting : meetings_) liveliest = std::max(liveliest, bounce_of(meeting));
  if (rough && liveliest > 0) rub(model);
  for (std::size_t i = 0; i < meetings_.size(); ++i) {
    if (bounce_of(meetings_[i]) == 0) continue;
    Constraint& c = constraints[i];
    system_.apply(c, c.surface.bounce * c.impulse, 0);
    c.least = c.most = c.impulse;
  }
  // What little a rod was opening is turned back with the bounces, which takes no energy.
  for (Constraint& c : constraints) c.bias += c.kind == Constraint::Kind::rod ? c.opening : 0;
  if (rough || liveliest > 0) rub(model);
  system_.forgo_gain();
  for (const Constraint& c : constraints) {
    if (c.is_tie()) model.ties[c.source].impulse += c.impulse;
  }
  courses.begin_impact(!model.pulls.empty());
  for (std::uint32_t body = 1; body < system_.bodies.size(); ++body) {
    const auto [ball, slot, inverse_mass, radius] = system_.bodies[body];
    const Aim& aim = system_.aims[body];
    const Vec2 velocity = aim.velocity;
    if (ball != none) {
      islands.wake(model, courses.body(ball), now);
      if (crowd) pack(model.balls, ball);
      if (crowd && quivers) model.balls.strain[ball].crowding = most_crowding;
      courses.turn(ball, now, velocity, to_degrees(aim.rim / radius));
      balls.push_back(ball);
      continue;
    }
    Wall& wall = model.walls[slot];
    const double most = wall.def.mount.moves == Freedom::turn ? max_spin : max_speed;
    const Progress progress{aim.middle.x, std::clamp(velocity.x, -most, most),
                            wall.progress(now).gain};
    islands.wake(model, wall.body, now);
    islands.kick(wall.body, {progress.rate, 0}, 0, now);
    wall.set_progress(now, progress);
    walls.push_back(slot);
  }
  courses.end_impact(liveliest);
}

}  // namespace carom::physics
