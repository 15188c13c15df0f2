#include "physics/impacts/impacts.hpp"

#include <algorithm>

namespace carom::physics {
namespace {

constexpr std::size_t work_of_event = 32;
constexpr std::size_t balls_in_cache = 2048;

}  // namespace

WallApproach::WallApproach(const Motion& motion, const Pose& pose, const Piece& piece)
    : nearest(pose.nearest(piece, motion.at)) {
  const Vec2 velocity = motion.velocity - pose.velocity_at(motion.at);
  // As the wall sees it: with the Coriolis and centrifugal parts.
  const Vec2 acceleration = motion.acceleration - perpendicular(velocity) * (2 * pose.spin) +
                            (motion.at - pose.at) * (pose.spin * pose.spin);
  closing = -dot(nearest.normal, velocity);
  sliding = cross(nearest.normal, velocity);
  pressing = -dot(nearest.normal, acceleration) - nearest.curvature * sliding * sliding;
}

Impacts::Impacts(Model& model, BroadPhase& broad, Flights& flights, EventQueue& queue, Blow& blow)
    : model_(model),
      balls_(model.balls),
      broad_(broad),
      flights_(flights),
      queue_(queue),
      blow_(blow) {
  const std::uint32_t count = balls_.size();
  const std::uint32_t work = 1'000'000 + std::min(100 * count, 2'000'000 + 16 * count);
  model.work_credit.top_up(work, 48 * work);
  model.cramp_credit.top_up(500 + count / 2, 88'000 + 8 * count);
  most_work_ = std::min(model.work_credit.left, 4 * work);
}

void Impacts::foresee_all(std::span<const Pair> loose, const Workers& workers) {
  const std::size_t jobs = Workers::jobs_for(loose.size());
  if (queue_.batches.size() < jobs) queue_.batches.resize(jobs);
  workers.run_over(loose.size(), [&](std::size_t job, Rows some) {
    EventQueue::Batch& batch = queue_.batches[job];
    batch.events.clear();
    batch.events.reserve(headroom(some.size(), 1));
    batch.passing.clear();
    for (const auto [a, b] : loose.subspan(some.first, some.size())) {
      if (!model_.collide(a, b)) {
        batch.passing.push_back({a, b});
      } else if (const Event event = collision(a, b, motion(a).relative_to(motion(b)));
                 event.time != never) {
        batch.events.push_back(event);
      }
    }
  });
  for (const EventQueue::Batch& batch : std::span(queue_.batches).first(jobs)) {
    for (const Event& event : batch.events) queue_.push(event);
    for (const auto [a, b] : batch.passing) foresee_pair(a, motion(a), b);
  }
  for (const std::uint32_t ball : broad_.near_walls()) {
    if (work_ > most_work_) break;
    const Motion course = motion(ball);
    if (broad_.foresaw(ball, course.sweep(balls_.radius[ball], tick_seconds))) {
      foresee_walls(ball, course, tick_seconds);
    }
  }
  for (const std::uint32_t ball : broad_.fast()) {
    if (work_ > most_work_) break;
    if (flights_.find(ball) == nullptr) launch(ball);
  }
  for (const Flight& flight : flights_.all()) {
    if (work_ > most_work_) break;
    const Disc disc = flight.motion.sweep(balls_.radius[flight.ball], tick_seconds);
    if (!broad_.foresaw(flight.ball, disc)) launch(flight.ball);
  }
}

/// Events come from all over the world, so without this most of their time is spent waiting.
void Impacts::prefetch() const {
  const Event* late = queue_.ahead(4);
  if (late == nullptr || !late->of_two_balls() || balls_.size() < balls_in_cache) return;
  for (const std::uint32_t ball : {late->a, late->b}) {
    physics::prefetch(balls_.x[ball], balls_.y[ball], balls_.velocity_x[ball],
                      balls_.velocity_y[ball], balls_.radius[ball], balls_.mass[ball],
                      balls_.group[ball], balls_.flags[ball]);
    if (balls_.mixed_surfaces) physics::prefetch(balls_.details[ball]);
    flights_.prefetch(ball);
  }
  broad_.prefetch({late->a, late->b}, queue_.ahead(2)->a, queue_.ahead(1)->a);
}

double Impacts::run(std::span<const Pair> loose, const Workers& workers) {
  queue_.reset(broad_.rained() ? 0 : balls_.size());
  foresee_all(loose, workers);
  queue_.start();
  while (work_ <= most_work_ && !queue_.empty()) {
    if (queue_.sorted_is_next()) prefetch();
    play(queue_.pop());
  }
  model_.work_credit.spend(work_);
  if (work_ <= most_work_) return tick_seconds;
  // Everything stops here for the rest of the tick: slow motion loses nothing.
  model_.limits.work = true;
  return now_;
}

void Impacts::play(const Event& event) {
  using Kind = Event::Kind;
  if (flights_.stamp(event.a) != event.stamp) return;
  if (event.of_two_balls() && flights_.stamp(event.b) != event.detail) return;
  now_ = event.time;
  work_ += work_of_event;
  switch (event.kind) {
    case Kind::balls:
      return bounce_balls(event.a, event.b);
    case Kind::balls_overlap:
      return report_overlap(event.a, event.b, true);
    case Kind::balls_resume:
      return foresee_pair(event.a, motion(event.a), event.b);
    case Kind::wall:
      return bounce_off_wall(event.a, event.b, event.detail);
    case Kind::support:
      return support(event.a, event.b, event.detail);
    case Kind::wall_overlap:
      return report_wall_overlap(event.a, event.b, event.detail, true);
    case Kind::escape:
      return report_escape(event.a, event.b);
    case Kind::leg_end:
      return launch(event.a);
  }
}

/// Stops a wall for the rest of the tick, which voids what was foreseen for the balls near it.
void Impacts::stall(std::uint32_t wall) {
  model_.walls[wall].stops_at = std::min(now_, tick_seconds * (1 - 1e-12));
  const Bounds area = model_.walls[wall].swept_bounds();
  for (const auto* list : {&broad_.near_walls(), &broad_.fast()}) {
    for (const std::uint32_t ball : *list) flights_.of(model_, ball);
  }
  work_ += flights_.all().size();
  for (const Flight& flight : flights_.all()) {
    const Disc disc = motion(flight.ball).sweep(balls_.radius[flight.ball], tick_seconds - now_);
    if (!intersect(area, around(disc.centre, disc.radius))) continue;
    ++flights_.of(model_, flight.ball).stamp;
    launch(flight.ball);
  }
}

}  // namespace carom::physics
