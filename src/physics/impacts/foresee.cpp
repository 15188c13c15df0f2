// What each ball will hit next. A pair that rests together touches all the time, so for such a pair
// the question is when it will have sunk by the slop instead.

#include <tuple>

#include "physics/impacts/impacts.hpp"

namespace carom::physics {
namespace {

/// Px/s of closing that a resting pair may owe to the solver's tolerance.
constexpr double resting_noise = 0.05;
/// A ball on a planned course is trusted to sink this far, as a share of its radius, into its wall.
constexpr double planned_slop_share = 0.1;
/// A resting ball that meets a wall at a slope below this is only crossing a seam.
constexpr double graze = 0.02;
/// An event that rounding puts just past the end of the tick still belongs to it.
constexpr double overrun = 1e-13;

}  // namespace

/// Searches the next leg of a ball's flight.
void Impacts::launch(std::uint32_t ball) {
  const Motion course = motion(ball);
  const double left = tick_seconds - now_;
  const double speed = std::abs(course.velocity.x) + std::abs(course.velocity.y) +
                       (std::abs(course.acceleration.x) + std::abs(course.acceleration.y)) * left;
  const double leg = broad_.leg_length(balls_, ball);
  const double seconds = foresee_walls(ball, course, speed * left > leg ? leg / speed : left);
  if (!broad_.meets_balls(balls_, ball)) return;
  for (const std::uint32_t other :
       broad_.move(ball, course.sweep(balls_.radius[ball], seconds), work_)) {
    if (other != ball) foresee_pair(ball, course, other);
  }
}

void Impacts::foresee_pair(std::uint32_t a, const Motion& motion_a, std::uint32_t b) {
  const Motion relative = motion_a.relative_to(motion(b));
  if (!model_.collide(a, b)) return sense_pair(a, b, relative);
  work_ += 2;
  const double contact = balls_.radius[a] + balls_.radius[b];
  const double close = contact + pile_margin_share * std::min(balls_.radius[a], balls_.radius[b]);
  const Arrival arrival = dot(relative.at, relative.at) > close * close
                              ? time_to_disc(relative, contact, tick_seconds - now_ + overrun)
                              : time_to_close_ball(a, b, relative);
  if (arrival.seconds == never) return;
  push({now_ + arrival.seconds, a, b, flights_.stamp(a), flights_.stamp(b),
        arrival.touches ? Event::Kind::balls : Event::Kind::balls_resume});
}

Arrival Impacts::time_to_close_ball(std::uint32_t a, std::uint32_t b, const Motion& relative) {
  const double contact = balls_.radius[a] + balls_.radius[b];
  const double small = std::min(balls_.radius[a], balls_.radius[b]);
  const Nearest nearest = nearest_disc(relative.at, contact);
  const double closing = -dot(nearest.normal, relative.velocity);
  const bool touching = nearest.distance <= touching_share * small;
  double level = std::min(nearest.distance, 0.0);

  if (balls_.both(a, b, Balls::resting) && model_.bonds.find(model_.bond_key(a, b)) != none) {
    const Flight* first = flights_.find(a);
    const Flight* second = flights_.find(b);
    if ((first == nullptr || first->hits == 0) && (second == nullptr || second->hits == 0))
      return {};
    const bool crowd = in_crowd(a, b);
    const double quiet =
        crowd ? crowd_speed(small)
              : resting_noise + hop_speed(std::abs(model_.gravity * nearest.normal.y));
    if (crowd ? closing <= quiet : touching && std::abs(closing) <= quiet) {
      level -= slop_share * small;
    }
  } else if (nearest.distance < -tangled_share * small) {
    return {};
  } else if (touching && std::abs(closing) <= still_speed) {
    level -= touching_share / 8 * small;
  }
  if (contact + level <= 0) return {};
  return time_to_disc(relative, contact + level, tick_seconds - now_ + overrun);
}

/// Queues the one event that ends a ball's leg, and returns the seconds until then.
double Impacts::foresee_walls(std::uint32_t ball, const Motion& course, double horizon) {
  const Disc disc = course.sweep(balls_.radius[ball] * (1 + touching_share), horizon);
  Event first{now_ + horizon, ball, 0, 0, 0, Event::Kind::leg_end};
  double seconds = horizon;
  model_.walls.near(disc.centre, disc.radius, [&](std::uint32_t slot) {
    const Wall& wall = model_.walls[slot];
    const std::uint8_t relations = model_.groups.between(balls_.group[ball], wall.def.group);
    work_ += 2;
    if ((relations & Groups::escapes) != 0) sense_escape(ball, course, slot, horizon + overrun);
    if (!wall.def.solid) return;
    if ((relations & Groups::through) != 0) {
      if ((relations & Groups::watched) != 0) sense_wall(ball, course, slot, horizon + overrun);
      return;
    }
    const Pose pose = wall.pose(now_);
    pieces_near(wall, pose, horizon, disc.centre, disc.radius, [&](std::uint32_t piece) {
      work_ += 8;
      const Arrival arrival =
          time_to_wall(ball, course, slot, pose, wall.geometry->pieces[piece], horizon + overrun);
      if (arrival.seconds == never) return;
      // Ties go by slot and piece, not by the order of the search, which depends on history.
      const bool found = first.kind == Event::Kind::wall || seconds < horizon;
      if (found &&
          std::tie(arrival.seconds, slot, piece) >= std::tie(seconds, first.b, first.detail)) {
        return;
      }
      seconds = arrival.seconds;
      first = {now_ + seconds, ball,
               slot,           0,
               piece,          arrival.touches ? Event::Kind::wall : Event::Kind::leg_end};
    });
  });
  if (first.kind == Event::Kind::wall || seconds < tick_seconds - now_) {
    first.stamp = flights_.stamp(ball);
    push(first);
  }
  return seconds;
}

Arrival Impacts::time_to_wall(std::uint32_t ball, const Motion& course, std::uint32_t slot,
                              const Pose& pose, const Piece& piece, double horizon) {
  const Wall& wall = model_.walls[slot];
  const double radius = balls_.radius[ball];
  const WallApproach approach(course, pose, piece);
  const double gap = approach.nearest.distance - radius;
  const bool touching = gap <= touching_share * radius;
  const double level = radius + std::min(gap, 0.0);
  const auto time_to = [&](double sunk_share) {
    return time_to_piece(course, wall, pose, piece, now_, level - sunk_share * radius, horizon);
  };
  const bool resting = balls_.is(ball, Balls::resting);

  if (resting && gap <= pile_margin_share * radius &&
      model_.bonds.find(model_.bond_key(ball, slot, piece)) != none) {
    const Flight* flight = flights_.find(ball);
    if (flight == nullptr || flight->hits == 0) return time_to(planned_slop_share);
    const double quiet = resting_noise + hop_speed(std::abs(approach.pressing));
    if (touching && std::abs(approach.closing) <= quiet) {
      const bool lands_again = flight->unsupported && approach.pressing > resting_noise;
      return lands_again ? Arrival{0} : time_to(slop_share);
    }
  }
  const bool slides = touching && std::abs(approach.closing) <= still_speed;
  const Arrival arrival = time_to(slides ? touching_share / 8 : 0);
  if (!resting || arrival.seconds == never) return arrival;
  const WallApproach then(course.after(arrival.seconds), wall.pose(now_ + arrival.seconds), piece);
  const bool grazes = then.closing < graze * std::abs(then.sliding) &&
                      std::abs(then.sliding * then.nearest.curvature) * tick_seconds <
                          (then.nearest.curvature < 0 ? fastest_resting_turn : never);
  const Flight* flight = flights_.find(ball);
  const bool supported = flight != nullptr && course.acceleration != Vec2{0, model_.gravity};
  return grazes && supported ? time_to(slop_share) : arrival;
}

}  // namespace carom::physics
