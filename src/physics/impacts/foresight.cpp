#include "physics/impacts/foresight.hpp"

#include "physics/impacts/sensing.hpp"
#include "physics/impacts/sieve.hpp"

namespace carom::physics {
namespace {

/// Px that a pair may sink beyond touching before that is an impact. One that touches without
/// closing is given a hair, or it would meet again at once.
double sunk_level(const Approach& approach) {
  const bool idle = approach.touching() && approach.closing <= still_speed &&
                    -approach.closing <= idle_parting_speed;
  return std::min(approach.gap, 0.0) - (idle ? touching_share / 8 * approach.small : 0);
}

/// An upper bound on a ball's speed for `seconds`.
double top_speed(const Motion& course, double seconds) {
  return rough_length(course.velocity) + rough_length(course.acceleration) * seconds;
}

}  // namespace

/// The state of one ball's search among the walls.
struct Foresight::WallSearch {
  std::uint32_t ball = 0;
  Motion course;
  double now = 0, horizon = 0;
  bool struck = false;
  bool loose = false;      // it has seen something that is no contact
  double soonest = never;  // seconds to the first event
};

/// What a ball in flight is about to cover.
struct Foresight::Leg {
  std::uint32_t ball = 0;
  Motion course;
  Disc area;
};

[[gnu::always_inline]] inline Event Foresight::collision(std::uint32_t a, std::uint32_t b,
                                                         double now) const {
  const Course first = courses_.course(a);
  const Course second = courses_.course(b);
  const double since = std::max(first.since, second.since);
  const double horizon = std::min(first.until, second.until) - since + overrun_seconds;
  const Motion relative = first.at(since).relative_to(second.at(since));
  const double contact = courses_.track(a).radius + courses_.track(b).radius;
  if (horizon < 0 || !may_reach(relative, contact, horizon) || balls_.both_tangled(a, b))
    return {never};
  return arrival(a, b, relative, since, horizon, now);
}

/// Notes that a ball will now cover `area`, adds to `found` the others that may come into it, and
/// gives those.
inline std::span<const std::uint32_t> Foresight::move(std::uint32_t ball, const Disc& area) {
  const std::size_t before = watches_.found.count;
  broad_.move(model_, ball, area, watches_.found);
  const std::span<const std::uint32_t> added = watches_.found.items().subspan(before);
  for (std::size_t i = 0; i < added.size() && broad_.has_ghosts(); ++i) set_out(added[i]);
  return added;
}

/// Queues what one ball, or two, will meet of the others. Two go through each stage together, since
/// a processor loses most of its time as a stage ends.
template <std::size_t count>
void Foresight::look_about(const std::array<Leg, count>& legs, double now, double seconds,
                           bool struck) {
  RoomyList<std::uint32_t>& found = watches_.found;
  found.count = 0;
  std::size_t last_begins = 0;
  for (const Leg& leg : legs) {
    last_begins = found.count;
    const std::span<const std::uint32_t> added = move(leg.ball, leg.area);
    for (std::size_t i = 0; i < added.size() && balls_.is(leg.ball, Balls::overlapping); ++i)
      work += model_.groups.collide(balls_.group[leg.ball], balls_.group[added[i]]) ? 1 : 0;
  }
  const Sieve sieve(model_, courses_, now, seconds);
  Pair* const pairs = watches_.sifted.tail(found.count);
  std::size_t passed = 0;
  const std::span<const std::uint32_t> others = found.items();
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Leg& leg = legs[i < last_begins ? 0 : count - 1];
    const Pair near{leg.ball, others[i]};
    pairs[passed] = near;
    passed += sieve.passes(leg.course, near.a, near.b) & static_cast<std::size_t>(near.a != near.b);
  }
  for (const auto [ball, other] : std::span(pairs, passed)) {
    if (!both_fly(ball, other)) {
      meet(ball, other, now, struck);
    } else if (const Event event = collision(ball, other, now); event.time != never) {
      queue_.push(event);
    }
  }
}

/// For the rest of the tick.
[[gnu::always_inline]] inline Foresight::Leg Foresight::last_leg(std::uint32_t ball,
                                                                 const Motion& course,
                                                                 double now) const {
  return {ball, course,
          course.sweep(courses_.track(ball).radius * (1 + touching_share), tick_seconds - now)};
}

/// Whether that is short enough for one search, and known to meet no wall.
[[gnu::always_inline]] inline bool Foresight::is_open(const Leg& leg, double now) const {
  const double left = tick_seconds - now;
  return top_speed(leg.course, left) * left <= ball_leg(courses_.track(leg.ball).radius) &&
         broad_.wall_map().is_clear(model_.walls, leg.area);
}

/// Queues the moment at which a flying ball's `slowing` stops it, if that is in this tick.
inline void Foresight::halt(std::uint32_t ball) {
  if (!courses_.track(ball).forced) return;
  if (const double time = courses_.find(ball)->halts_at; time <= tick_seconds)
    queue_.push({time, ball, 0, courses_.stamp(ball), 0, Event::Kind::halt});
}

void Foresight::all(std::span<const Pair> loose, const Workers& workers) {
  watches_.all.clear();
  watches_.first.assign(islands_.parts.size(), none);
  const std::size_t jobs = Workers::jobs_for(loose.size());
  if (watches_.batches.size() < jobs) watches_.batches.resize(jobs);
  workers.run_over(loose.size(), [&](std::size_t job, Rows some) {
    Watches::Batch& batch = watches_.batches[job];
    batch.events.clear();
    batch.events.reserve(headroom(some.size(), 4));
    batch.others.reserve(headroom(some.size(), 1));
    batch.others.resize(some.size());
    std::size_t count = 0;
    if (some.size() == 0) return;
    const Sieve sieve(model_, courses_, 0, tick_seconds);
    for (const Pair pair : loose.subspan(some.first, some.size())) {
      batch.others[count] = pair;
      count += sieve.passes(courses_.plain_course(pair.a).motion, pair.a, pair.b);
    }
    batch.others.resize(count);
    std::erase_if(batch.others, [&](Pair pair) {
      if (!both_fly(pair.a, pair.b)) return false;
      if (const Event event = collision(pair.a, pair.b, 0); event.time != never)
        batch.events.push_back(event);
      return true;
    });
  });
  for (const Watches::Batch& batch : std::span(watches_.batches).first(jobs)) {
    for (const Event& event : batch.events) queue_.push(event);
    for (const auto [a, b] : batch.others) meet(a, b, 0, false);
  }
  for (const std::uint32_t ball : broad_.near_walls()) {
    const std::uint32_t body = courses_.body(ball);
    const Disc area = broad_.sweep(ball).disc();
    if (std::binary_search(broad_.fast().begin(), broad_.fast().end(), ball)) continue;
    if (walls(ball, 0, courses_.until(ball), area, false).second && body != 0)
      watch(body, ball, none);
  }
  for (const auto [ball, slot] : broad_.in_zones()) {
    const Group group = model_.walls[slot].def.group;
    if (!model_.groups.has(balls_.group[ball], group, Groups::watched | Groups::touches)) continue;
    if (Hit* hit = model_.log_wall({.kind = Hit::Kind::overlap}, ball, slot, false)) {
      set_out(ball);
      describe(*hit, model_, courses_, {0, ball, slot, 0, 0, Event::Kind::wall_overlap});
    }
  }
  for (const std::uint32_t ball : broad_.fast()) launch(ball, 0, false);
  for (const Flight& flight : courses_.flights()) halt(flight.ball);
}

void Foresight::launch_both(std::uint32_t a, std::uint32_t b, double now) {
  const std::array legs{last_leg(a, courses_.plain_course(a).at(now), now),
                        last_leg(b, courses_.plain_course(b).at(now), now)};
  if (!is_open(legs[0], now) || !is_open(legs[1], now)) {
    for (const std::uint32_t ball : {a, b}) launch(ball, now, true);
    return;
  }
  for (const std::uint32_t ball : {a, b}) {
    ++courses_.track(ball).search;
    halt(ball);
  }
  look_about(legs, now, tick_seconds - now, true);
}

void Foresight::launch(std::uint32_t ball, double now, bool struck) {
  Track& track = courses_.track(ball);
  ++track.search;
  const Motion course = courses_.motion(ball, now);
  const double radius = track.radius;
  const double left = tick_seconds - now;
  const std::uint32_t body = track.plain ? 0 : courses_.body(ball);
  if (body == 0) {
    halt(ball);
    const std::array whole{last_leg(ball, course, now)};
    if (is_open(whole[0], now)) {
      if (broad_.meets_balls(balls_, ball)) look_about(whole, now, left, struck);
      return;
    }
    const double speed = top_speed(course, left);
    const double leg = std::max(wall_leg(radius), far_leg_share * rough_length(course.at));
    const double horizon = speed * left > leg ? leg / speed : left;
    const Disc area =
        horizon == left ? whole[0].area : course.sweep(radius * (1 + touching_share), horizon);
    return search(ball, now, walls(ball, now, horizon, area, struck).first, 0, struck);
  }

  // A fence round where its velocity takes it, and all of its present step.
  const double step = std::max(0.0, courses_.until(ball) - now);
  const double ahead = std::clamp(fence_leg(radius) / (length(course.velocity) + still_speed), step,
                                  std::max(step, left));
  Disc fence = Motion{course.at, course.velocity}.sweep(radius * (1 + contact_margin_share), ahead);
  fence.radius += length(course.acceleration) * step * step / 2;
  islands_.set_fence(body, Sweep::of(fence));
  if (walls(ball, now, step, fence, struck).second) watch(body, ball, none);
  if (!broad_.meets_balls(balls_, ball)) return;
  const Disc area = broad_.stream().sweep({fence.centre}, fence.radius, now, left);
  // Its step cannot be searched in legs, so a very fast one comes upon all the balls about.
  const bool outruns_leg = fence.radius > ball_leg(radius);
  watches_.found.count = 0;
  for (const std::uint32_t other : move(ball, area)) {
    if (other == ball) continue;
    if (outruns_leg && model_.collide(ball, other)) work += work_of_event / 2;
    meet(ball, other, now, struck);
  }
}

void Foresight::search(std::uint32_t ball, double now, double seconds, std::uint32_t legs,
                       bool struck) {
  if (!broad_.meets_balls(balls_, ball)) return;
  const Motion course = courses_.motion(ball, now);
  const double radius = balls_.radius[ball];
  // The longer it has flown without a hit, the emptier its surroundings are likely to be.
  const double leg = std::min(ball_leg(radius) * (legs + 1), wall_leg(radius));
  const Stream& stream = broad_.stream();
  const double speed = top_speed(course.relative_to({{}, stream.velocity_at(course.at)}), seconds);
  if (struck && speed * (tick_seconds - now) > ball_leg(radius) && broad_.collides(balls_, ball))
    work += work_of_leg(broad_.colliding());
  if (speed * seconds > leg) {
    seconds = leg / speed;
    queue_.push({now + seconds, ball, legs + 1, courses_.stamp(ball), courses_.track(ball).search,
                 Event::Kind::search});
  }
  const Disc area = stream.sweep(course, radius * (1 + touching_share), now, seconds);
  look_about(std::array{Leg{ball, course, area}}, now, seconds, struck);
}

void Foresight::watch(std::uint32_t body, std::uint32_t ball, std::uint32_t other) {
  watches_.first.resize(islands_.parts.size(), none);
  std::uint32_t& first = watches_.first[islands_.residents[body].part];
  watches_.all.push_back({ball, other, courses_.track(ball).search, first});
  first = static_cast<std::uint32_t>(watches_.all.size() - 1);
}

/// False if two balls cannot touch in the next `seconds`, whichever way they go.
bool Foresight::are_close(std::uint32_t a, std::uint32_t b, double now, double seconds) const {
  Vec2 offset{};
  double reach = 0;
  for (const std::uint32_t ball : {a, b}) {
    reach += courses_.track(ball).radius;
    if (const std::uint32_t body = courses_.body(ball); body == 0) {
      const Motion course = courses_.motion(ball, now);
      offset = course.at - offset;
      reach += top_speed(course, seconds) * seconds;
    } else {
      const Aim aim = islands_.aim(body);
      offset = aim.middle - offset;
      reach += (rough_length(aim.start) + rough_length(aim.velocity)) *
               (islands_.step_of(body).seconds / 2);
    }
  }
  reach *= 1 + touching_share;
  return dot(offset, offset) <= reach * reach;
}

void Foresight::island(const Island& island, double now) {
  watches_.first.resize(islands_.parts.size(), none);
  const double step = island.until - now;
  if (island.is_pile()) {
    Pile& pile = islands_.piles[island.pile];
    for (const std::uint32_t grain : pile.strays(islands_.parts[island.first].step.seconds))
      launch(islands_.system.bodies[pile.body(grain)].ball, now, false);
  } else {
    islands_.each(island, &Part::bodies, [&](std::uint32_t body) {
      const auto [ball, wall, inverse_mass, radius] = islands_.system.bodies[body];
      const Vec2 end = islands_.system.aims[body].end(islands_.step_of(body).seconds);
      if (ball != none && !islands_.residents[body].fence.disc().contains({end, radius}))
        launch(ball, now, false);
    });
  }
  if (now == 0) return;  // `all` has seen to the rest
  for (std::uint32_t part = island.first; part != none; part = islands_.parts[part].next) {
    for (std::uint32_t* at = &watches_.first[part]; *at != none;) {
      Watches::Watch& watch = watches_.all[*at];
      bool keep = watch.search == courses_.track(watch.ball).search;
      if (keep && watch.other == none) {
        keep = walls(watch.ball, now, step,
                     islands_.residents[courses_.body(watch.ball)].fence.disc(), false)
                   .second;
      } else if (keep && are_close(watch.ball, watch.other, now, step)) {
        pair(watch.ball, watch.other, now);
      }
      if (keep) {
        at = &watch.next;
      } else {
        *at = watch.next;
      }
    }
  }
}

/// Whether a blow takes in a pair that is within a hair of meeting, since `ball` has lain still
/// until now and its place is no more exact than that. If it finds no way out, or `other` is so
/// much lighter that it will rattle, the gap counts after all. So it does for a pair that only
/// drifts together, which would take the blow as one body.
bool Foresight::meets_at_once(const Approach& approach, std::uint32_t ball, std::uint32_t other,
                              double now) const {
  const double speed = approach.closing + std::abs(approach.sliding);
  const double drifting = approach.touching() ? still_speed : slowest_arrival_rate * approach.small;
  if (approach.closing <= drifting || approach.tangled() || balls_.both_tangled(ball, other) ||
      speed * approach.gap > hover_share * approach.small * approach.closing)
    return false;
  const Flight* flight = courses_.find(ball);
  return length(balls_.velocity(ball)) <= slowest_arrival_rate * balls_.radius[ball] &&
         balls_.mass[ball] <= like_masses * balls_.mass[other] &&
         (flight == nullptr ||
          (now - flight->first_hit <= instant_seconds && flight->rattle <= most_rattle_at_once));
}

/// Px/s up to which a ball's island takes a meeting in a crowd.
double Foresight::fastest_for_solver(std::uint32_t ball, const Approach& approach) const {
  return islands_.all[islands_.island_of(courses_.body(ball))].bounces_exactly()
             ? slowest_in_crowd(approach.small)
             : fastest_in_crowd(approach.small);
}

/// Whether a contact outlasts a blow. One that has come to rest in this very instant does, if the
/// solver can take it.
bool Foresight::keeps(std::uint32_t index, const Approach& approach, double now) const {
  const Contact& contact = model_.contacts[index];
  const std::uint32_t ball = balls_.index_of_slot[contact.a];
  // Nothing may be driven into a wall for the rest of a step.
  const double left = courses_.until(ball) - now;
  if (contact.on_wall() &&
      approach.closing * left > std::max(approach.gap, 0.0) + parting_share * approach.small)
    return false;
  if (courses_.any_settled(ball, now, [&](std::uint32_t each) { return each == index; }))
    return approach.closing <= fastest_in_crowd(approach.small);
  if (contact.crowd) return approach.closing <= fastest_for_solver(ball, approach);
  double load = 0;
  if (!contact.in_lane) {
    const Constraint& c = islands_.system.constraints[contact.place];
    load = c.impulse * c.inverse_mass() / islands_.step_of(c.a.body).seconds;
  }
  return outlasts_blow(approach, load);
}

/// Has a pile's next step give a contact to two of its balls that are in a crowd, which costs far
/// less than watching them. Returns false if they must be watched.
bool Foresight::join_in_pile(std::uint32_t one, std::uint32_t other, double now) {
  const auto [a, b] = balls_.by_age(one, other);
  const std::uint32_t body_a = courses_.body(a);
  const std::uint32_t body_b = courses_.body(b);
  const Resident& first = islands_.residents[body_a];
  const Resident& second = islands_.residents[body_b];
  if (first.grain == 0 || first.part != second.part || second.grain == 0) return false;
  // What else the search finds depends on far things.
  if (!first.fence.overlaps(second.fence)) return true;
  const Approach approach(courses_.motion(a, now).relative_to(courses_.motion(b, now)),
                          balls_.radius[a], balls_.radius[b]);
  // Those that have joined it in this tick are packed too, though they are not yet marked so.
  const Crowding crowding = std::max(balls_.crowding(a, b), Crowding::packed);
  if (approach.touching() || !model_.collide(a, b) ||
      !in_crowd(approach, model_.surface(a, b), crowding))
    return false;
  islands_.pile_of(body_a).neighbours.push_back(std::uint64_t{body_a} << 32U | body_b);
  return true;
}

/// A ball has come upon another in its search.
void Foresight::meet(std::uint32_t a, std::uint32_t b, double now, bool struck) {
  const std::uint32_t body_a = courses_.body(a);
  const std::uint32_t body_b = courses_.body(b);
  if (body_a == 0 && body_b == 0) return pair(a, b, now);
  if (!model_.collide(a, b) && !model_.groups.sense(balls_.group[a], balls_.group[b])) return;
  const std::uint32_t index =
      body_a != 0 && body_b != 0 ? model_.find(model_.contacts, a, b) : none;
  const bool held = index != none && !model_.contacts[index].severed;
  if (held && !struck) return;
  if (struck && model_.collide(a, b)) {
    const Approach approach(courses_.motion(a, now).relative_to(courses_.motion(b, now)),
                            balls_.radius[a], balls_.radius[b]);
    if (held) {
      // What else the search finds depends on far things.
      if (!islands_.residents[body_a].fence.overlaps(islands_.residents[body_b].fence)) return;
      const bool in_reach =
          approach.closing > fastest_for_solver(a, approach) ||
          approach.gap <= parting_share * approach.small +
                              std::max(0.0, approach.closing) * (courses_.until(a) - now);
      if (!in_reach || keeps(index, approach, now)) return;
      islands_.sever(model_, index);
    }
    if (meets_at_once(approach, a, b, now) || meets_at_once(approach, b, a, now))
      queue_.push({now, a, b, courses_.stamp(a), courses_.stamp(b), Event::Kind::balls});
  }
  if (balls_.both_tangled(a, b) && model_.collide(a, b)) return;
  if (index != none || !join_in_pile(a, b, now)) {
    if (body_a != 0) watch(body_a, a, b);
    if (body_b != 0 && (body_a == 0 || islands_.island_of(body_a) != islands_.island_of(body_b)))
      watch(body_b, a, b);
  }
  pair(a, b, now);
}

void Foresight::pair(std::uint32_t a, std::uint32_t b, double now) {
  if (!model_.collide(a, b)) {
    if (!model_.groups.sense(balls_.group[a], balls_.group[b])) return;
    return sense_pair(model_, courses_, queue_, a, b, now);
  }
  const Event event = collision(a, b, now);
  if (event.time == never) return;
  const std::uint32_t index = courses_.body(a) != 0 ? model_.find(model_.contacts, a, b) : none;
  if (index == none || model_.contacts[index].severed) queue_.push(event);
}

/// Of two balls that may reach each other, and move by `relative` from `since`.
inline Event Foresight::arrival(std::uint32_t a, std::uint32_t b, const Motion& relative,
                                double since, double horizon, double now) const {
  double contact = courses_.track(a).radius + courses_.track(b).radius;
  const double close = contact * (1 + touching_share);
  if (dot(relative.at, relative.at) <= close * close) {
    const Approach approach(relative, balls_.radius[a], balls_.radius[b]);
    const bool rattles = std::max(courses_.rattle(a), courses_.rattle(b)) > most_rattle_at_once;
    contact += std::min(sunk_level(approach), rattles ? -play_share * approach.small : 0);
    if (approach.tangled() || !may_reach(relative, contact, horizon)) return {never};
  }
  Arrival arrival = time_to_disc(relative, contact, horizon);
  // A search that ran out of steps goes on from where it was.
  while (!arrival.touches && arrival.seconds != never) {
    const double gone = arrival.seconds;
    arrival = time_to_disc(relative.after(gone), contact, horizon - gone);
    arrival.touches = arrival.touches || gone + arrival.seconds == gone;
    arrival.seconds += gone;
  }
  return {std::max(now, since + arrival.seconds),
          a,
          b,
          courses_.stamp(a),
          courses_.stamp(b),
          Event::Kind::balls};
}

std::pair<double, bool> Foresight::walls(std::uint32_t ball, double now, double horizon,
                                         const Disc& area, bool struck) {
  WallSearch search{ball, courses_.motion(ball, now), now, horizon + overrun_seconds, struck};
  const Group group = balls_.group[ball];
  model_.walls.near(area.centre, area.radius, [&](std::uint32_t slot) {
    const Wall& wall = model_.walls[slot];
    const bool blocks = model_.blocks(wall, group);
    const bool escapes = model_.groups.has(group, wall.def.group, Groups::escapes) &&
                         may_escape(wall, {area.centre, area.radius - balls_.radius[ball] / 2});
    const bool sensed =
        !blocks && model_.groups.has(group, wall.def.group, Groups::watched | Groups::touches);
    if (escapes) sense_escape(model_, courses_, queue_, ball, slot, now, search.horizon);
    search.loose = search.loose || escapes;
    if (sensed && sense_wall(model_, courses_, queue_, ball, slot, now, search.horizon)) return;
    const bool supported = courses_.body(ball) != 0;
    if (!blocks && !(sensed && supported)) return;
    const Pose pose = wall.pose(now);
    // Of a pile, only the balls that are about to cross into a zone need be watched.
    pieces_near(wall, pose, supported ? tick_seconds - now : horizon, area.centre, area.radius,
                [&](std::uint32_t index) {
                  if (blocks) piece(search, slot, pose, index);
                  search.loose = search.loose || sensed;
                });
  });
  const bool short_leg = horizon < courses_.until(ball) - now;
  if (short_leg && search.soonest > horizon) {
    queue_.push({now + horizon, ball, 0, courses_.stamp(ball), courses_.track(ball).search,
                 Event::Kind::leg_end});
  }
  return {std::min(horizon, search.soonest), search.loose};
}

void Foresight::piece(WallSearch& search, std::uint32_t slot, const Pose& pose,
                      std::uint32_t index) {
  const std::uint32_t ball = search.ball;
  const Wall& wall = model_.walls[slot];
  const Piece& piece = wall.geometry->pieces[index];
  const double radius = balls_.radius[ball];
  const Motion& course = search.course;
  const bool supported = courses_.body(ball) != 0;
  const std::uint32_t contact =
      supported ? model_.find(model_.contacts, ball, slot, index, pose.to_local(course.at)) : none;
  if (contact != none && !model_.contacts[contact].severed) {
    if (!search.struck) return;
    if (keeps(contact, approach_over(course, radius, wall, pose, index), search.now)) return;
    islands_.sever(model_, contact);
  }
  search.loose = true;
  if (!supported) work += 8;
  const Approach approach(course, radius, pose, piece);
  const auto once_sunk = [&](double px) {
    return time_to_piece(course, wall, pose, piece, search.now, radius + px, search.horizon);
  };
  // One that the solver has let go as it slides round a hollow goes on by chords.
  const bool slides = contact != none && approach.curvature < 0 &&
                      approach.closing <= graze_slope * std::abs(approach.sliding);
  if (slides) work += work_of_chord;
  Arrival arrival =
      once_sunk(slides ? std::min(approach.gap, -hover_share / 2 * radius) - touching_share * radius
                       : sunk_level(approach));
  if (search.struck && supported && meets_at_once(approach, ball, ball, search.now)) arrival = {0};
  if (arrival.seconds > search.soonest + instant_seconds || arrival.seconds == never) return;
  if (arrival.touches && (supported || wall.def.one_way)) {
    const Motion then = course.after(arrival.seconds);
    const Pose pose_then = wall.pose(search.now + arrival.seconds);
    const Approach meeting(then, radius, pose_then, piece);
    if (!stops(wall, pose_then, {then.at, radius}, meeting.normal)) {
      // It is looked at again a little way in.
      const double speed = length(then.velocity - pose_then.velocity_at(then.at)) + still_speed;
      arrival = {arrival.seconds + std::min(one_way_share * radius / speed, tick_seconds / 4),
                 false};
    } else if (supported && meeting.closing < graze_slope * std::abs(meeting.sliding) &&
               meeting.pressing <= 0) {
      arrival = once_sunk(std::min(approach.gap, 0.0) - parting_share * radius);
    }
    if (arrival.seconds > search.horizon) return;
  }
  search.soonest = std::min(search.soonest, arrival.seconds);
  const double time = search.now + arrival.seconds;
  if (arrival.touches)
    return queue_.push({time, ball, slot, courses_.stamp(ball), index, Event::Kind::wall});
  queue_.push(
      {time, ball, 0, courses_.stamp(ball), courses_.track(ball).search, Event::Kind::leg_end});
}

void Foresight::stop(std::uint32_t slot, double now) {
  const Wall& wall = model_.walls[slot];
  if (!wall.moves() || !(wall.def.mount.travel || wall.movable())) return;
  const Progress progress = wall.progress(now);
  const Travel limits = model_.walls.limits(wall);
  for (const std::uint32_t end : {0U, 1U}) {
    const double sense = end == 0 ? 1 : -1;
    const double gap = sense * (progress.at - (end == 0 ? limits.least : limits.most));
    if (gap == never) continue;
    const double seconds = first_root(gap, sense * progress.rate, sense * progress.gain);
    if (now + seconds > tick_seconds + overrun_seconds) continue;
    if (wall.movable() && -sense * progress.after(seconds).rate <= quiet_speed(0) &&
        gap <= touching_share)
      continue;
    queue_.push({now + seconds, 0, slot, wall.stamp, end, Event::Kind::stop});
  }
}

}  // namespace carom::physics
