#include "physics/impacts/impacts.hpp"

#include <algorithm>
#include <tuple>

namespace carom::physics {
namespace {

constexpr std::size_t work_of_event = 32;

struct Later {
  bool operator()(const Event& x, const Event& y) const {
    if (x.time != y.time) return x.time > y.time;
    return std::tie(x.a, x.b, x.kind, x.detail, x.stamp) >
           std::tie(y.a, y.b, y.kind, y.detail, y.stamp);
  }
};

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

Impacts::Impacts(Model& model, BroadPhase& broad, Flights& flights, std::vector<Event>& queue)
    : model_(model),
      balls_(model.balls),
      broad_(broad),
      flights_(flights),
      queue_(queue),
      most_work_(6'000'000 + std::size_t{200} * model.balls.size()) {}

double Impacts::run(std::span<const Pair> loose) {
  queue_.clear();
  for (const auto [a, b] : loose) foresee_pair(a, motion(a), b);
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

  while (work_ <= most_work_) {
    if (queue_.empty()) return tick_seconds;
    std::pop_heap(queue_.begin(), queue_.end(), Later{});
    const Event event = queue_.back();
    queue_.pop_back();
    play(event);
  }
  // Everything stops here for the rest of the tick: slow motion loses nothing.
  model_.limits.work = true;
  return now_;
}

void Impacts::push(const Event& event) {
  queue_.push_back(event);
  queue_.back().time = std::min(event.time, tick_seconds);
  std::push_heap(queue_.begin(), queue_.end(), Later{});
}

void Impacts::play(const Event& event) {
  using Kind = Event::Kind;
  if (flights_.stamp(event.a) != event.stamp) return;
  if (event.kind <= Kind::balls_resume && flights_.stamp(event.b) != event.detail) return;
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
