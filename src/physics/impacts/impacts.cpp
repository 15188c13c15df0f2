#include "physics/impacts/impacts.hpp"

#include "physics/impacts/grouping.hpp"
#include "physics/impacts/sensing.hpp"
#include "physics/order.hpp"

namespace carom::physics {
Impacts::Impacts(Model& model, BroadPhase& broad, Workspace& space)
    : model_(model),
      broad_(broad),
      space_(space),
      islands_(space.islands),
      queue_(space.queue),
      courses_(model, space.islands, space.flights),
      foresight_(model, broad, space.islands, courses_, space.queue, space.watches) {}

/// Readies the track of each ball that can meet anything, or does not simply fall.
void Impacts::set_out(const Workers& workers) {
  const Balls& balls = model_.balls;
  const auto set_out = [this](std::uint32_t ball) { foresight_.set_out(ball); };
  if (2 * broad_.members().size() > balls.size()) {
    workers.run_over(balls.size(), [&](std::size_t, Rows rows) {
      for (std::uint32_t ball = rows.first; ball < rows.last; ++ball) set_out(ball);
    });
  } else {
    for (const auto* list : {&broad_.members(), &broad_.near_walls(), &broad_.fast()})
      std::for_each(list->begin(), list->end(), set_out);
    for (const Body& body : islands_.system.bodies) {
      if (body.ball != none) set_out(body.ball);
    }
    for (const Pair pair : broad_.pairs_with_ghosts()) set_out(pair.a);
  }
  for (std::uint32_t ball = 0; ball < balls.size() && balls.forced_count > 0; ++ball) {
    if (!balls.is(ball, Balls::forced) || balls.is(ball, Balls::held) || courses_.body(ball) != 0)
      continue;
    set_out(ball);
    courses_.track(ball).forced = true;
    courses_.turn(ball, 0, balls.velocity(ball), balls.spin[ball]);
  }
}

/// Lists every ball that is round a wall as near it.
void Impacts::gather_round(std::uint32_t slot) {
  broad_.add_near(model_, slot);
  for (const std::uint32_t ball : broad_.near_walls()) foresight_.set_out(ball);
}

/// Lets a wall with a mass be found wherever it now goes. Returns whether that is farther than
/// before.
bool Impacts::follow(std::uint32_t slot) {
  if (!model_.walls.follow(slot, now_)) return false;
  if (model_.walls[slot].def.mount.moves != Freedom::turn) gather_round(slot);
  return true;
}

/// Gives every island its first step. A wall that stalls in one holds still for them all.
void Impacts::start_islands() {
  std::vector<std::uint32_t>& released = space_.near;
  released.clear();
  for (Island& island : islands_.all) {
    if (island.asleep) continue;
    islands_.load(model_, island, 0);
    if (island.bounces_exactly()) islands_.sever_fast(model_, island, released);
  }
  for (bool again = false, stalled = true; stalled; again = true) {
    stalled = false;
    for (std::uint32_t index = 0; index < islands_.all.size(); ++index) {
      const Island& island = islands_.all[index];
      if (island.asleep || (again && !island.driven)) continue;
      solve(index);
      released.insert(released.end(), space_.solver.released.begin(), space_.solver.released.end());
      stalled = stalled || !space_.solver.stalled.empty();
    }
  }
  for (const std::uint32_t slot : model_.walls.moving()) {
    follow(slot);
    foresight_.stop(slot, 0);
  }
}

double Impacts::run(std::span<const Pair> loose, const Workers& workers) {
  const Balls& balls = model_.balls;
  const std::uint32_t allowance = work_of_tick(balls.size());
  model_.work_left = model_.work_kept() + allowance;
  const std::size_t most_work = std::min(model_.work_left, work_burst * allowance);
  space_.flights.reset(balls.size());
  space_.solver.begin_tick();
  space_.resolver.work = 0;
  queue_.reset(balls.size());

  set_out(workers);
  start_islands();
  foresight_.all(loose, workers);
  for (const std::uint32_t ball : space_.near) foresight_.launch(ball, 0, false);
  for (const Island& island : islands_.all) {
    if (!island.asleep) foresight_.island(island, 0);
  }

  const auto work = [this] { return foresight_.work + space_.resolver.work; };
  while (work() <= most_work && next() != nullptr) {
    const Event event = queue_.pop();
    if (is_valid(event)) play(event);
  }
  model_.work_left -= static_cast<std::uint32_t>(std::min<std::size_t>(work(), model_.work_left));
  if (work() <= most_work) return tick_seconds;
  // Everything stops here for the rest of the tick: slow motion loses nothing.
  model_.limits.work = true;
  return now_;
}

/// Events come from all over the world, so what they will read is fetched ahead.
const Event* Impacts::next() {
  return queue_.top([this](const Event& event) {
    if (event.kind != Event::Kind::balls) return true;
    for (const std::uint32_t ball : {event.a, event.b}) {
      prefetch(model_.balls.mass[ball], model_.balls.age[ball], model_.balls.slot[ball]);
      broad_.prefetch(ball);
    }
    return ((courses_.stamp(event.a) ^ event.stamp) | (courses_.stamp(event.b) ^ event.detail)) ==
           0;
  });
}

bool Impacts::is_valid(const Event& event) const {
  if (event.kind == Event::Kind::step) return islands_.all[event.a].stamp == event.stamp;
  if (event.kind == Event::Kind::stop) return model_.walls[event.b].stamp == event.stamp;
  const Track& track = courses_.track(event.a);
  if (track.stamp != event.stamp) return false;
  if (event.kind == Event::Kind::search || event.kind == Event::Kind::leg_end)
    return track.search == event.detail;
  return !event.of_two_balls() || courses_.stamp(event.b) == event.detail;
}

void Impacts::play(const Event& event) {
  switch (event.kind) {
    case Event::Kind::balls:
    case Event::Kind::wall:
    case Event::Kind::stop:
      return play_instant(event);
    case Event::Kind::balls_overlap:
    case Event::Kind::wall_overlap:
    case Event::Kind::escape:
      return report(model_, courses_, event);
    case Event::Kind::search:
      if (broad_.collides(model_.balls, event.a)) foresight_.work += work_of_event / 2;
      return foresight_.search(event.a, event.time, tick_seconds - event.time, event.b, false);
    case Event::Kind::step:
      now_ = event.time;
      return step(event.a, event.detail != 0);
    case Event::Kind::halt:
      courses_.turn(event.a, event.time, {}, courses_.spin(event.a, event.time));
      [[fallthrough]];
    case Event::Kind::leg_end:
      now_ = event.time;
      foresight_.work += work_of_event;
      return foresight_.launch(event.a, now_, false);
  }
}

[[gnu::always_inline]] inline void Impacts::play_plain(const Event& event) {
  now_ = event.time;
  foresight_.work += work_of_event;
  if (!space_.resolver.resolve_plain(model_, islands_, courses_, event, now_))
    return foresight_.launch_both(event.a, event.b, now_);
  for (const std::uint32_t ball : {event.a, event.b}) restep(courses_.body(ball));
  for (const std::uint32_t ball : {event.a, event.b}) foresight_.launch(ball, now_, true);
}

/// Takes all the impacts of an instant, and plays together those that are connected.
void Impacts::play_instant(const Event& first) {
  const auto more = [&] {
    const Event* top = next();
    return top != nullptr && top->time <= first.time + instant_seconds / 2;
  };
  const Event own = older_first(model_.balls, first);
  if (own.kind == Event::Kind::balls && courses_.track(own.a).plain &&
      courses_.track(own.b).plain && !more())
    return play_plain(own);
  std::vector<Event>& events = space_.instant;
  events.assign(1, own);
  space_.deferred.clear();
  const auto take_rest = [&] {
    while (more()) {
      const Event event = older_first(model_.balls, queue_.pop());
      if (is_valid(event)) (event.is_impact() ? events : space_.deferred).push_back(event);
    }
  };
  take_rest();
  // In order of age, since each search moves a fence that the next may read.
  if (events.size() > 1) group_impacts(model_, islands_, courses_, events, space_.parent);
  for (const Event& event : events) look_round(event);
  take_rest();
  for (const Event& event : space_.deferred) queue_.push(event);
  if (events.size() == 1) return play_together(events);

  group_impacts(model_, islands_, courses_, events, space_.parent);
  for (auto begin = events.begin(); begin != events.end();) {
    const auto end = std::find_if(begin, events.end(),
                                  [&](const Event& event) { return event.next != begin->next; });
    // An earlier group may have stalled a wall.
    const auto valid =
        std::remove_if(begin, end, [this](const Event& event) { return !is_valid(event); });
    if (valid != begin) play_together({&*begin, static_cast<std::size_t>(valid - begin)});
    begin = end;
  }
}

/// What rests lies only within a hair of its true place, so a blow that should reach two balls at
/// once reaches one first. This queues the others for the same instant.
void Impacts::look_round(const Event& event) {
  if (event.kind != Event::Kind::balls || courses_.body(event.a) + courses_.body(event.b) == 0)
    return;
  for (const std::uint32_t ball : {event.a, event.b}) {
    const bool has_looked = event.time - courses_.track(ball).since <= instant_seconds;
    if (!has_looked && !model_.balls.is(ball, Balls::asleep))
      foresight_.launch(ball, event.time, true);
  }
}

void Impacts::play_together(std::span<const Event> events) {
  now_ = never;
  for (const Event& event : events) now_ = std::min(now_, event.time);
  foresight_.work += work_of_event * events.size();
  if (const Event& event = events[0];
      event.kind == Event::Kind::stop && !model_.walls[event.b].movable()) {
    Wall& wall = model_.walls[event.b];
    const Travel limits = model_.walls.limits(wall);
    wall.set_progress(now_, {event.detail == 0 ? limits.least : limits.most});
    return redirect(event.b, none, true);
  }
  Resolver& resolver = space_.resolver;
  resolver.resolve(model_, islands_, courses_, events, now_);
  for (const std::uint32_t ball : resolver.balls) restep(courses_.body(ball));
  for (const std::uint32_t slot : resolver.walls) {
    if (model_.walls[slot].movable()) restep(model_.walls[slot].body);
  }
  for (const std::uint32_t ball : resolver.balls) foresight_.launch(ball, now_, true);
  for (const std::uint32_t slot : resolver.walls) redirect(slot, none, true);
}

/// Has a body's island take its next step as soon as this instant's impacts are over, unless it is
/// large and will soon do so anyway. A body's rods and strings cannot wait: one that a blow has let
/// out would snatch a straight chain.
void Impacts::restep(std::uint32_t body) {
  if (body == 0) return;
  const std::uint32_t index = islands_.island_of(body);
  Island& island = islands_.all[index];
  const double time = now_ + instant_seconds;
  const std::uint32_t steps = island.is_pile() ? island.steps : fewest_steps_when_large;
  const bool soon = island.until - now_ <= tick_seconds / steps + instant_seconds;
  const auto is_tied_rigidly = [&] {
    const std::uint32_t ball = islands_.system.bodies[body].ball;
    if (ball == none) return island.ties > 0;
    const auto& ties = model_.ties.of_ball(model_.balls.slot[ball]);
    return std::any_of(ties.begin(), ties.end(), [&](std::uint32_t slot) {
      return model_.ties[slot].def.kind != TieDef::Kind::spring;
    });
  };
  if (time >= island.until ||
      (soon && !island.is_small() && (island.is_pile() || !is_tied_rigidly())))
    return;
  island.until = time;
  queue_.push({time, index, 0, ++island.stamp, 1, Event::Kind::step});
}

/// Solves an island's step, sets its walls on their courses and queues the next.
void Impacts::solve(std::uint32_t index) {
  Island& island = islands_.all[index];
  space_.solver.step(model_, islands_, island, now_);
  ++island.stamp;
  if (island.until < tick_seconds)
    queue_.push({island.until, index, 0, island.stamp, 0, Event::Kind::step});
  space_.listed.clear();
  islands_.each_wall(island, [&](std::uint32_t body) {
    const std::uint32_t slot = islands_.system.bodies[body].wall;
    const Motion motion = islands_.motion(body, now_);
    const Progress progress{motion.at.x, motion.velocity.x, motion.acceleration.x};
    if (progress == model_.walls[slot].progress(now_)) return;
    model_.walls[slot].set_progress(now_, progress);
    space_.listed.push_back(slot);
  });
}

void Impacts::step(std::uint32_t index, bool cut_short) {
  if (cut_short) {
    islands_.each(islands_.all[index], &Part::bodies, [&](std::uint32_t body) {
      const std::uint32_t ball = islands_.system.bodies[body].ball;
      if (ball != none) ++courses_.track(ball).stamp;
    });
    foresight_.work += 4 * islands_.all[index].constraints();
  }
  solve(index);
  for (const std::uint32_t ball : space_.solver.released) foresight_.launch(ball, now_, false);
  foresight_.island(islands_.all[index], now_);
  for (const std::uint32_t slot : space_.listed) redirect(slot, index, false);
  for (const std::uint32_t slot : space_.solver.stalled) redirect(slot, index, true);
}

/// A wall has changed course, which voids what was foreseen for the balls near it. Those of
/// `island` have been seen to.
void Impacts::redirect(std::uint32_t slot, std::uint32_t island, bool struck) {
  if (follow(slot)) island = none;
  foresight_.stop(slot, now_);
  const Wall& wall = model_.walls[slot];
  if (!wall.movable())
    gather_round(slot);  // an island may have brought others since the tick began
  const Bounds area = wall.swept_bounds();
  const Pose pose = wall.pose(now_);
  // A tray's bounds hold all that is in it. A ring that slides is left through its gaps too.
  const bool by_pieces =
      wall.movable() && (wall.def.mount.moves == Freedom::turn || wall.circle().radius == 0);
  std::vector<std::uint32_t>& near = space_.near;
  near.clear();
  const auto consider = [&](std::uint32_t ball) {
    const std::uint32_t body = courses_.body(ball);
    if (body != 0 && islands_.island_of(body) == island) return;
    const Disc disc = body != 0 ? islands_.residents[body].fence.disc()
                                : courses_.motion(ball, now_)
                                      .sweep(model_.balls.radius[ball] * (1 + touching_share),
                                             tick_seconds - now_);
    if (intersect(area, around(disc.centre, disc.radius)) &&
        Walls::within_reach(wall, disc.centre, disc.radius) &&
        (!by_pieces ||
         wall.may_reach({disc.centre, disc.radius + wall.drift}, pose, tick_seconds - now_)))
      near.push_back(ball);
  };
  // A scene may have many such walls, so most balls are ruled out by where they were to go.
  for (const std::uint32_t ball : broad_.near_walls()) {
    const std::uint32_t body = courses_.body(ball);
    const Disc disc = (body != 0 ? islands_.residents[body].fence : broad_.sweep(ball)).disc();
    if (intersect(area, around(disc.centre, disc.radius))) consider(ball);
  }
  for (const std::uint32_t ball : broad_.fast()) consider(ball);
  for (const Flight& flight : courses_.flights()) consider(flight.ball);
  put_in_order(near, [&](auto a, auto b) { return model_.balls.age[a] < model_.balls.age[b]; });
  near.erase(std::unique(near.begin(), near.end()), near.end());
  foresight_.work += 8 * near.size();
  for (const std::uint32_t ball : near) ++courses_.track(ball).stamp;
  for (const std::uint32_t ball : near) {
    const bool awake = !model_.balls.is(ball, Balls::asleep);
    if (struck && awake && model_.blocks(wall, model_.balls.group[ball]))
      restep(courses_.body(ball));
    foresight_.launch(ball, now_, struck && awake);
  }
}

}  // namespace carom::physics
