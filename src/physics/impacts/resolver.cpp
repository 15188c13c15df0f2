#include "physics/impacts/resolver.hpp"

#include "physics/impacts/bounce.hpp"
#include "physics/solver/pace.hpp"

namespace carom::physics {
namespace {

std::uint32_t find_contact(const Model& model, const Courses& courses, const Event& event,
                           double now) {
  if (courses.body(event.a) == 0) return none;
  if (event.kind == Event::Kind::balls) return model.find(model.contacts, event.a, event.b);
  const Vec2 local = model.walls[event.b].pose(now).to_local(courses.motion(event.a, now).at);
  return model.find(model.contacts, event.a, event.b, event.detail, local);
}

}  // namespace

/// Has the solver take a ball's meetings from now on, without waiting for the next tick.
void Resolver::pack(Balls& all, std::uint32_t ball) {
  all.note_meeting(ball, true);
  all.set(ball, Balls::packed, true);
}

Contact Resolver::contact_of(const Model& model, const Event& event, const Approach& approach) {
  const bool wall = event.kind == Event::Kind::wall;
  return {.a = model.balls.slot[event.a],
          .b = wall ? event.b : model.balls.slot[event.b],
          .piece = wall ? event.detail : none,
          .excess = static_cast<float>(std::max(0.0, -approach.gap))};
}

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
    return rough_length(velocity) * (now - track.since) / track.radius +
           (courses.flight(ball).partners[0] == Flight::no_partner ? never : 0);
  };
  const double first = travel_of(event.a, meeting.courses[0].velocity);
  const double second = on_wall ? 0 : travel_of(event.b, meeting.courses[1].velocity);
  // Of the freer ball, for a large one may be struck by many others that have room.
  meeting.cramped = std::max(first, second) < cramped_share;
  const auto count = [&](std::uint32_t ball, std::uint32_t partner,
                         double travel) __attribute__((always_inline)) {
    Flight& flight = courses.flight(ball);
    flight.first_hit = std::min(flight.first_hit, now);
    const bool at_once = now - courses.track(ball).since <= instant_seconds && travel != never;
    const auto repeats = [&] {
      return partner == flight.partners[0] || partner == flight.partners[1];
    };
    const auto is_immovable = [&](std::uint32_t other) {
      return other > Flight::no_partner && !model.walls[~other].movable();
    };
    if (meeting.cramped) {
      const bool pointless = at_once || (is_immovable(partner) && is_immovable(flight.partners[0]));
      flight.rattle += repeats() && !pointless ? 1 : crowded_rattle;
    }
    if (lossy || !is_immovable(partner)) ++flight.exchanges;
    if (lossy && travel < lossy_cramped_share)
      flight.wear += static_cast<float>(1 - meeting.surface.bounce);
    if ((at_once || (lossy && travel < lossy_cramped_share)) && repeats()) meeting.news = false;
    // Drag would cool a bed of elastic balls through ever more hits, too slow to see.
    const bool fades = all.forced_count > 0 && all.is_resisted(ball) &&
                       meeting.approach.closing <= slowest_in_crowd(meeting.approach.small);
    if (!on_wall && (meeting.surface.is_lossy() || fades) &&
        (!at_once || all.is(partner, Balls::packed)))
      all.note_meeting(ball, all.is(partner, Balls::packed));
    if (partner == flight.partners[0]) return;
    flight.partners = {partner, flight.partners[0]};
    if (!on_wall || travel >= squeezed_share) return;
    const Wall& wall = model.walls[event.b];
    const double advance =
        wall.driven() || courses.may_be_towed(wall)
            ? dot(meeting.approach.normal, wall.pose(now).velocity_at(meeting.courses[0].at))
            : 0;
    if (advance <= still_speed && !courses.may_be_towed(ball)) return;
    flight.squeezes = std::min<int>(flight.squeezes + 1, most_squeezes);
    if (wall.def.paddle) flight.paddle_speed = static_cast<float>(positive_part(advance));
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
    const float rattle = courses.rattle(ball);
    meeting.jammed = meeting.jammed || (rattle > most_rattle && (on_wall || meeting.cramped));
    meeting.dead = meeting.dead || meeting.jammed || flight.wear > most_wear ||
                   flight.squeezes == most_squeezes;
  };
  weigh(event.a);
  if (!on_wall) weigh(event.b);
  const double bounce = meeting.surface.bounce;
  const double pressing =
      on_wall ? pressing_on(model.walls[event.b], meeting.courses[0].at, meeting.approach, bounce)
              : meeting.approach.pressing;
  meeting.rests = meeting.dead || bounce * meeting.approach.closing <=
                                      slowest_bounce(pressing, meeting.approach.small);
}

/// Whether an impact has nothing to do with ties, masses of walls or what has just come to rest.
[[gnu::always_inline]] inline bool Resolver::is_alone(const Model& model, const Courses& courses,
                                                      const Event& event, double now) const {
  if (event.kind == Event::Kind::stop || courses.is_joined(event.a, now)) return false;
  return event.kind == Event::Kind::balls ? !courses.is_joined(event.b, now)
                                          : !model.walls[event.b].movable();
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
  const auto& [event, approach, surface, before, dead, jammed, cramped, rests, news] = meeting;
  const Balls& all = model.balls;
  const bool on_wall = event.kind == Event::Kind::wall;
  if (!model.reports(all.group[event.a],
                     on_wall ? model.walls[event.b].def.group : all.group[event.b]))
    return;
  const std::uint32_t index = find_contact(model, courses, event, now);
  // A wall that speeds up under a ball strikes it as the tick begins, and may only push it on.
  const bool pushed_on = rests && on_wall && now <= instant_seconds &&
                         model.walls[event.b].changed && !model.walls[event.b].displaced;
  const bool lay_there = pushed_on || (index != none && model.contacts[index].force > 0);
  const bool felt =
      !rests || approach.closing > slowest_hit(slowest_bounce(approach.pressing, approach.small));
  // A collapse goes on for ever, but the first meeting of two things in it is still a hit.
  const bool met_before = jammed || (index != none && model.contacts[index].touched);
  if (!news || !felt || (dead && met_before) || lay_there) return;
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

/// Sends a ball off a steering wall, if that is all that it meets.
void Resolver::steer(const Model& model, Courses& courses, const Meeting& meeting,
                     double now) const {
  const Event& event = meeting.event;
  if (event.kind != Event::Kind::wall || !model.walls[event.b].def.steer || meeting.rests) return;
  const auto has_its_ball = [&](const Meeting& other) {
    return &other != &meeting && other.event.kind != Event::Kind::stop &&
           (other.event.a == event.a || (other.event.of_two_balls() && other.event.b == event.a));
  };
  if (std::any_of(meetings_.begin(), meetings_.end(), has_its_ball)) return;
  const Wall& wall = model.walls[event.b];
  const Motion& before = meeting.courses[0];
  const Vec2 normal = meeting.approach.normal;
  const Vec2 at = before.at - normal * meeting.approach.small;
  if (const auto velocity = steered(wall, wall.pose(now), at, normal, before.velocity))
    courses.turn(event.a, now, *velocity, courses.spin(event.a, now));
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
    islands.wake(model, courses.body(event.a), now);
    if (event.kind == Event::Kind::balls) {
      islands.wake(model, courses.body(event.b), now);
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
    if (meeting.event.kind == Event::Kind::wall && meeting.rests && meeting.surface.bounce == 1)
      pent_.note(model, courses, meeting.event, meeting.approach, meeting.dead, now);
  }

  const Meeting& first = meetings_.front();
  const auto [a, b] = std::pair{first.event.a, first.event.b};
  if (meetings_.size() > 1 || !is_alone(model, courses, first.event, now)) {
    solve_together(model, islands, courses, now, false);
  } else if (first.event.kind == Event::Kind::balls) {
    balls = {a, b};
    bounce_balls(model, courses, a, b, first.courses, first.approach, first.bouncing(), now);
  } else {
    balls = {a};
    const Approach& approach = first.approach;
    const bool glides =
        first.rests && !first.dead && first.surface.bounce == 1 &&
        -2 * approach.curvature * approach.sliding * approach.sliding > std::abs(approach.pressing);
    bounce_off_wall(model, courses, a, model.walls[b].pose(now), approach, first.bouncing(), glides,
                    now);
  }
  for (const Meeting& meeting : meetings_) steer(model, courses, meeting, now);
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

/// Counts towards a crowd that two balls have come to rest against each other.
void Resolver::note_rest(Balls& all, const Islands& islands, Courses& courses,
                         const Meeting& meeting) {
  const auto is_confined = [&](std::uint32_t ball) {
    if (all.is_jammed(ball) || all.details[ball].overlap_ticks > 0) return true;
    if (courses.body(ball) == 0) return false;
    const Island& island = islands.all[islands.island_of(courses.body(ball))];
    return island.driven && island.meets_still_wall;
  };
  const bool jams = std::max(courses.rattle(meeting.event.a), courses.rattle(meeting.event.b)) >
                        most_rattle_at_once &&
                    meeting.cramped &&
                    (is_confined(meeting.event.a) || is_confined(meeting.event.b));
  for (const std::uint32_t ball : {meeting.event.a, meeting.event.b}) {
    if (jams) all.strain[ball].rattle = jam_rattle;
    if (!jams && !meeting.surface.is_lossy()) {
      all.note_meeting(ball, false);  // it is the only loss that elastic balls have
    } else if (jams || ++courses.flight(ball).rests == most_rests) {
      pack(all, ball);
    }
  }
}

/// Gives a pair to the solver if it rests or is in a crowd.
void Resolver::hand_over(Model& model, Islands& islands, Courses& courses, const Meeting& meeting,
                         double now) {
  const auto& [event, approach, surface, before, dead, jammed, cramped, rests, news] = meeting;
  const Balls& all = model.balls;
  const bool on_wall = event.kind == Event::Kind::wall;
  if (on_wall && courses.body(event.a) != 0)
    islands.all[islands.island_of(courses.body(event.a))].rebounds = true;
  if (rests && !on_wall) note_rest(model.balls, islands, courses, meeting);
  const bool needs_impacts =
      on_wall && (model.walls[event.b].def.steer || model.walls[event.b].def.one_way);
  const bool crowd =
      (jammed && !on_wall) ||
      (!needs_impacts &&
       in_crowd(approach, surface, all.crowding(event.a, on_wall ? event.a : event.b)));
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
  Island& island = islands.all[islands.add_contact(model, index, now)];
  if (island.is_pile()) note_blow(model, island, model.contacts[index], approach);
}

}  // namespace carom::physics
