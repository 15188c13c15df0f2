#include "physics/impacts/resolver.hpp"

#include <numeric>

#include "physics/impacts/bounce.hpp"

namespace carom::physics {
namespace {

void wake(Model& model, Islands& islands, std::uint32_t ball, double now) {
  if (!model.balls.is(ball, Balls::asleep)) return;
  islands.load(model, islands.all[islands.island_of(islands.body_of(ball))], now);
}

/// Has the solver take a ball's meetings from now on, without waiting for the next tick.
void pack(Balls& balls, std::uint32_t ball) {
  balls.note_meeting(ball, true);
  balls.set(ball, Balls::packed, true);
}

Contact contact_of(const Model& model, const Event& event, const Approach& approach) {
  const bool wall = event.kind == Event::Kind::wall;
  return {.a = model.balls.slot[event.a],
          .b = wall ? event.b : model.balls.slot[event.b],
          .piece = wall ? event.detail : none,
          .excess = static_cast<float>(std::max(0.0, -approach.gap))};
}

std::uint32_t find_contact(const Model& model, const Courses& courses, const Event& event,
                           double now) {
  if (courses.body(event.a) == 0) return none;
  if (event.kind == Event::Kind::balls) return model.find(model.contacts, event.a, event.b);
  const Vec2 local = model.walls[event.b].pose(now).to_local(courses.motion(event.a, now).at);
  return model.find(model.contacts, event.a, event.b, event.detail, local);
}

}  // namespace

/// Counts a hit against its balls' allowance of cramped ones, and sees whether it repeats their
/// last.
[[gnu::always_inline]] inline void Resolver::note_hit(Model& model, Courses& courses,
                                                      Meeting& meeting, double now) {
  Balls& all = model.balls;
  const Event& event = meeting.event;
  const bool on_wall = event.kind == Event::Kind::wall;
  const bool lossy = meeting.surface.bounce < 1;
  // In radii, since its last hit.
  const auto travel_of = [&](std::uint32_t ball, Vec2 velocity) {
    const Track& track = courses.track(ball);
    return (std::abs(velocity.x) + std::abs(velocity.y)) * (now - track.since) / track.radius +
           (courses.flight(ball).partners[0] == Flight::no_partner ? never : 0);
  };
  const double first = travel_of(event.a, meeting.courses[0].velocity);
  const double second = on_wall ? 0 : travel_of(event.b, meeting.courses[1].velocity);
  // Of the freer ball, for a large one may be struck by many others that have room.
  const double room = std::max(first, second);
  const auto count = [&](std::uint32_t ball, std::uint32_t partner,
                         double travel) __attribute__((always_inline)) {
    Flight& flight = courses.flight(ball);
    const bool at_once = now - courses.track(ball).since <= instant_seconds && travel != never;
    const auto repeats = [&] {
      return partner == flight.partners[0] || partner == flight.partners[1];
    };
    if (room < cramped_share) {
      const bool stuck =
          all.is(ball, Balls::overlapping) && all.details[ball].overlap_ticks >= ticks_to_jam;
      flight.rattle += repeats() && !at_once ? 1 : (stuck ? overlapping_rattle : jammed_rattle);
    }
    if (lossy && travel < lossy_cramped_share)
      flight.wear += static_cast<float>(1 - meeting.surface.bounce);
    if ((at_once || (lossy && travel < lossy_cramped_share)) && repeats()) meeting.news = false;
    if (!on_wall && meeting.surface.is_lossy() && (!at_once || all.is(partner, Balls::packed)))
      all.note_meeting(ball, all.is(partner, Balls::packed));
    if (partner == flight.partners[0]) return;
    flight.partners = {partner, flight.partners[0]};
    if (!on_wall || travel >= squeezed_share || !model.walls[event.b].driven()) return;
    const Vec2 advance = model.walls[event.b].pose(now).velocity_at(meeting.courses[0].at);
    if (dot(meeting.approach.normal, advance) > still_speed)
      flight.squeezes = std::min<int>(flight.squeezes + 1, most_squeezes);
  };
  count(event.a, on_wall ? ~event.b : event.b, first);
  if (!on_wall) count(event.b, event.a, second);
}

/// Decides whether a meeting ends in rest. All of the instant's hits have been counted, so their
/// order does not show.
[[gnu::always_inline]] inline void Resolver::judge(const Model& model, const Courses& courses,
                                                   Meeting& meeting) {
  const Event& event = meeting.event;
  const bool on_wall = event.kind == Event::Kind::wall;
  const auto weigh = [&](std::uint32_t ball) {
    const Flight& flight = *courses.find(ball);
    const float rattle =
        flight.rattle + (model.balls.any_strain ? model.balls.strain[ball].rattle : 0);
    meeting.jammed = meeting.jammed || rattle > most_rattle;
    meeting.dead = meeting.dead || meeting.jammed || flight.wear > most_wear ||
                   flight.squeezes == most_squeezes;
  };
  weigh(event.a);
  if (!on_wall) weigh(event.b);
  meeting.rests = meeting.dead || settles(meeting.approach, meeting.surface.bounce);
  if (meeting.dead && on_wall && meeting.surface.bounce == 1 && !model.walls[event.b].moves()) {
    pent_.push_back(
        {event.a, -meeting.approach.normal, meeting.approach.closing * meeting.approach.closing});
  }
}

/// Whether an impact has nothing to do with ties, masses of walls or what has just come to rest.
[[gnu::always_inline]] inline bool Resolver::is_alone(const Model& model, const Courses& courses,
                                                      const Event& event, double now) const {
  const auto free = [&](std::uint32_t ball) {
    return !model.balls.is(ball, Balls::tied) &&
           !courses.any_settled(ball, now, [](std::uint32_t) { return true; });
  };
  if (event.kind == Event::Kind::stop || !free(event.a)) return false;
  return event.kind == Event::Kind::balls ? free(event.b) : !model.walls[event.b].movable();
}

[[gnu::always_inline]] inline Resolver::Meeting Resolver::meeting_of_balls(const Model& model,
                                                                           const Courses& courses,
                                                                           const Event& event,
                                                                           double now) {
  const Motion first = courses.motion(event.a, now);
  const Motion second = courses.motion(event.b, now);
  return {event,
          {first.relative_to(second), courses.track(event.a).radius, courses.track(event.b).radius},
          model.surface(event.a, event.b),
          {first, second}};
}

[[gnu::always_inline]] inline void Resolver::report(Model& model, const Courses& courses,
                                                    const Meeting& meeting, double now) {
  const auto& [event, approach, surface, before, dead, jammed, rests, news] = meeting;
  const Balls& all = model.balls;
  const bool on_wall = event.kind == Event::Kind::wall;
  if (!model.reports(all.group[event.a],
                     on_wall ? model.walls[event.b].def.group : all.group[event.b]))
    return;
  const std::uint32_t index = find_contact(model, courses, event, now);
  const bool lay_there = index != none && model.contacts[index].force > 0;
  const bool felt =
      !rests || approach.closing > slowest_hit(slowest_bounce(approach.pressing, approach.small));
  if (!news || !felt || dead || lay_there) return;
  const Hit hit{.time = now,
                .at = courses.motion(event.a, now).at - approach.normal * all.radius[event.a],
                .normal = approach.normal,
                .speed = std::max(0.0, approach.closing)};
  on_wall ? model.log_wall(hit, event.a, event.b) : model.log_balls(hit, event.a, event.b);
}

bool Resolver::resolve_plain(Model& model, Islands& islands, Courses& courses, Event event,
                             double now) {
  assert(event.kind == Event::Kind::balls);
  event.kind = Event::Kind::balls;
  Meeting meeting = meeting_of_balls(model, courses, event, now);
  note_hit(model, courses, meeting, now);
  judge(model, courses, meeting);
  bounce_balls(model, courses, event.a, event.b, meeting.courses, meeting.approach,
               meeting.bouncing(), now);
  report(model, courses, meeting, now);
  if (!meeting.rests && !model.balls.either(event.a, event.b, Balls::packed)) return false;
  hand_over(model, islands, courses, Meeting(meeting), now);
  return true;
}

void Resolver::resolve(Model& model, Islands& islands, Courses& courses,
                       std::span<const Event> events, double now) {
  balls.clear();
  walls.clear();
  meetings_.clear();
  for (const Event& event : events) {
    if (event.kind == Event::Kind::stop) {
      meetings_.push_back({event, Approach({}, 0, 0), {0, 0}});
      continue;
    }
    wake(model, islands, event.a, now);
    if (event.kind == Event::Kind::balls) {
      wake(model, islands, event.b, now);
      meetings_.push_back(meeting_of_balls(model, courses, event, now));
    } else {
      const Motion course = courses.motion(event.a, now);
      const double radius = courses.track(event.a).radius;
      const Wall& wall = model.walls[event.b];
      const Approach approach(course, radius, wall.pose(now), wall.geometry->pieces[event.detail]);
      // Two pieces that end in one corner are met as one.
      const bool twin = std::any_of(meetings_.begin(), meetings_.end(), [&](const Meeting& other) {
        return other.event.kind == Event::Kind::wall && other.event.a == event.a &&
               other.event.b == event.b &&
               dot(other.approach.normal, approach.normal) >= smooth_joint;
      });
      if (twin) continue;
      meetings_.push_back({event, approach, model.surface(event.a, wall), {course}});
    }
    note_hit(model, courses, meetings_.back(), now);
  }
  for (Meeting& meeting : meetings_) {
    if (meeting.event.kind != Event::Kind::stop) judge(model, courses, meeting);
  }

  const Meeting& first = meetings_.front();
  const Motion& before = first.courses[0];
  if (meetings_.size() > 1 || !is_alone(model, courses, first.event, now)) {
    solve_together(model, islands, courses, now);
  } else {
    const auto [a, b] = std::pair{first.event.a, first.event.b};
    const Surface surface = first.bouncing();
    balls.push_back(a);
    if (first.event.kind == Event::Kind::balls) {
      balls.push_back(b);
      bounce_balls(model, courses, a, b, first.courses, first.approach, surface, now);
    } else {
      const Approach& approach = first.approach;
      const bool glides = first.rests && !first.dead && first.surface.bounce == 1 &&
                          -2 * approach.curvature * approach.sliding * approach.sliding >
                              std::abs(approach.pressing);
      bounce_off_wall(courses, a, model.walls[b].pose(now), approach, surface, glides, now);
    }
  }
  if (meetings_.size() == 1 && first.event.kind == Event::Kind::wall &&
      model.walls[first.event.b].def.steer && !first.rests) {
    const Wall& wall = model.walls[first.event.b];
    const Vec2 normal = first.approach.normal;
    if (const auto velocity =
            steered(wall, wall.pose(now), before.at - normal * first.approach.small, normal,
                    before.velocity)) {
      courses.turn(first.event.a, now, *velocity, courses.spin(first.event.a, now));
    }
  }
  for (const Meeting& meeting : meetings_) {
    const Event& event = meeting.event;
    if (event.kind == Event::Kind::stop) {
      islands.add_stop(model, model.walls[event.b].body, event.detail, now);
      continue;
    }
    report(model, courses, meeting, now);
    hand_over(model, islands, courses, meeting, now);
  }
}

/// Gives a pair to the solver if it rests or is in a crowd.
void Resolver::hand_over(Model& model, Islands& islands, Courses& courses, const Meeting& meeting,
                         double now) {
  const auto& [event, approach, surface, before, dead, jammed, rests, news] = meeting;
  const Balls& all = model.balls;
  const bool on_wall = event.kind == Event::Kind::wall;
  if (rests && !on_wall && surface.is_lossy()) {
    for (const std::uint32_t ball : {event.a, event.b}) {
      if (++courses.flight(ball).rests == most_rests) pack(model.balls, ball);
    }
  }
  const bool packed = on_wall ? all.is(event.a, Balls::packed) && !model.walls[event.b].def.steer &&
                                    !model.walls[event.b].def.one_way
                              : all.either(event.a, event.b, Balls::packed);
  const bool crowd = in_crowd(approach, surface, packed) || (jammed && !on_wall);
  if (!rests && !crowd) return;
  std::uint32_t index = find_contact(model, courses, event, now);
  if (index == none) index = model.contacts.add(contact_of(model, event, approach));
  for (const std::uint32_t ball : {event.a, on_wall ? none : event.b}) {
    if (ball == none) continue;
    if (courses.body(ball) == 0)
      islands.add_ball(model, ball, courses.motion(ball, now), courses.spin(ball, now), now);
    courses.track(ball).plain = false;
    if (rests) courses.settle(ball, index, now);
  }
  Contact& contact = model.contacts[index];
  contact.crowd = crowd;
  contact.touched = true;
  islands.add_contact(model, index, now);
}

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
/// contacts that have come to rest in this instant. Returns false if those were too many.
bool Resolver::gather(const Model& model, const Islands& islands, const Courses& courses,
                      double now) {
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
    Constraint& c = add_contact(contact_of(model, meeting.event, meeting.approach));
    if (!meeting.rests) c.bias += meeting.surface.bounce * std::min(0.0, c.opening);
  }

  for (std::uint32_t body = 1;
       body < system_.bodies.size() && constraints.size() < meetings_.size() + most_ties_in_impact;
       ++body) {
    const auto [ball, wall, inverse_mass, radius] = system_.bodies[body];
    // Each is added from the first of its bodies.
    const auto is_first = [&](std::uint32_t a, std::uint32_t b) {
      return body == (a == 0 || b == 0 ? a + b : std::min(a, b));
    };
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
      // What little a rod is opening is turned back, which takes no energy.
      if (tie.kind == TieDef::Kind::rod) c.bias += c.opening;
      c.off = tie.kind == TieDef::Kind::string &&
              (c.gap < -tie_slack * c.reach ||
               c.opening < -quiet_speed(std::abs(model.gravity_strength)));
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
      if (contacts == most_contacts_in_impact) return true;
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
  return contacts < most_contacts_in_impact;
}

void Resolver::solve_together(Model& model, Islands& islands, Courses& courses, double now) {
  system_.clear();
  body_of_.resize(model.balls.size() + model.walls.slots().capacity());
  const bool crowd = !gather(model, islands, courses, now);
  auto& constraints = system_.constraints;
  wedge_.clear();
  double mass = 0;
  for (std::uint32_t body = 1; body < system_.bodies.size(); ++body) {
    wedge_.weigh(system_, body, {});
    const auto [ball, wall, inverse_mass, radius] = system_.bodies[body];
    mass += 1 / inverse_mass;
    body_of_[ball != none ? ball : model.balls.size() + wall] = 0;
  }
  listed_.resize(constraints.size());
  std::iota(listed_.begin(), listed_.end(), 0U);
  order_.clear();
  forest_.span(system_, listed_, order_);

  // Friction comes second, with the bounces fixed. Solved at once the two can make energy.
  for (const bool rubbing : {false, true}) {
    for (std::size_t sweep = most_impact_sweeps(constraints.size()); sweep > 0; --sweep) {
      work += constraints.size();
      double changed = forest_.solve(system_, order_, mass);
      for (Constraint& c : constraints) {
        changed = std::max(changed, system_.relax(c));
        if (rubbing) changed = std::max(changed, system_.relax_friction(c));
      }
      if (changed <= solved_speed) break;
    }
    for (std::size_t i = 0; i < meetings_.size(); ++i) {
      if (!meetings_[i].rests && meetings_[i].event.kind != Event::Kind::stop)
        constraints[i].least = constraints[i].most = constraints[i].impulse;
    }
    if (std::none_of(constraints.begin(), constraints.end(),
                     [](const Constraint& c) { return c.surface.friction > 0; }))
      break;
  }

  for (const Constraint& c : constraints) wedge_.add(c);
  if (wedge_.is_locked() && wedge_.stall(model, system_, now, true, walls)) {
    for (Meeting& meeting : meetings_) meeting.rests = true;
    return solve_together(model, islands, courses, now);
  }
  system_.forgo_gain();
  for (const Constraint& c : constraints) {
    if (c.is_tie()) model.ties[c.source].impulse += c.impulse;
  }
  for (std::uint32_t body = 1; body < system_.bodies.size(); ++body) {
    const auto [ball, slot, inverse_mass, radius] = system_.bodies[body];
    const Aim& aim = system_.aims[body];
    const Vec2 velocity = aim.velocity;
    if (ball != none) {
      wake(model, islands, ball, now);
      if (crowd) pack(model.balls, ball);
      courses.turn(ball, now, velocity, to_degrees(aim.rim / radius));
      balls.push_back(ball);
      continue;
    }
    Wall& wall = model.walls[slot];
    const double most = wall.def.mount.moves == Freedom::turn ? max_spin : max_speed;
    const Progress progress{aim.middle.x, std::clamp(velocity.x, -most, most),
                            wall.progress(now).gain};
    islands.kick(wall.body, {progress.rate, 0}, 0, now);
    wall.set_progress(now, progress);
    walls.push_back(slot);
  }
}

void Resolver::release_pent(Model& model, const Courses& courses) const {
  Balls& all = model.balls;
  for (const auto& [ball, direction, squared] : pent_) {
    const auto [last, before] = courses.find(ball)->partners;
    if (last < Flight::no_partner || before < Flight::no_partner) continue;  // balls took part
    const double along = dot(all.velocity(ball), direction);
    all.set_velocity(ball, model.limited(all.velocity(ball) +
                                         direction * (std::sqrt(along * along + squared) - along)));
    all.set(ball, Balls::resting, false);
    all.details[ball].calm_ticks = 0;
  }
}

}  // namespace carom::physics
