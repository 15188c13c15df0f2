// What each ball will hit next. A pair that rests together touches all the time, so for such a pair
// the question is when it will have sunk by the slop instead.

#include <tuple>

#include "physics/impacts/impacts.hpp"

namespace carom::physics {
namespace {

/// Px/s of closing that a resting pair may owe to the solver's tolerance.
constexpr double resting_noise = 0.05;
/// No slop lets a ball sink further into a wall than this share of its radius.
constexpr double deepest_in_wall_share = 0.08;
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
  if (const Event event = collision(a, b, relative); event.time != never) queue_.push(event);
}

Event Impacts::collision(std::uint32_t a, std::uint32_t b, const Motion& relative) const {
  const double horizon = tick_seconds - now_ + overrun;
  const double contact = balls_.radius[a] + balls_.radius[b];
  if (!may_reach(relative, contact, horizon)) return {never};
  const double close = contact + pile_margin_share * std::min(balls_.radius[a], balls_.radius[b]);
  const Arrival arrival = dot(relative.at, relative.at) > close * close
                              ? time_to_disc(relative, contact, horizon)
                              : time_to_close_ball(a, b, relative);
  return {now_ + arrival.seconds,
          a,
          b,
          flights_.stamp(a),
          flights_.stamp(b),
          arrival.touches ? Event::Kind::balls : Event::Kind::balls_resume};
}

Arrival Impacts::time_to_close_ball(std::uint32_t a, std::uint32_t b,
                                    const Motion& relative) const {
  const double contact = balls_.radius[a] + balls_.radius[b];
  const double small = std::min(balls_.radius[a], balls_.radius[b]);
  const Nearest nearest = nearest_disc(relative.at, contact);
  const double closing = -dot(nearest.normal, relative.velocity);
  const bool touching = nearest.distance <= touching_share * small;
  double level = std::min(nearest.distance, 0.0);

  const double horizon = tick_seconds - now_ + overrun;
  const auto bonded = [&] {
    return balls_.both(a, b, Balls::resting) && model_.bonds.find(model_.bond_key(a, b)) != none;
  };
  const auto undisturbed = [&] { return flights_.hits(a) == 0 && flights_.hits(b) == 0; };

  if (balls_.both(a, b, Balls::piled) && model_.surface(a, b).bounce < 1) {
    // By far the commonest case when something lands on a pile, where the tangent is near enough.
    const double pressing = -dot(nearest.normal, relative.acceleration);
    const double crowd = model_.slack.crowd_speed(small);
    const double mean_closing = closing + std::max(0.0, pressing) * horizon / 2;
    // Late in the tick a brisker pair may be left to the solver too, if there is room for it.
    const double room = nearest.distance + model_.slack.pile_overlap(small);
    if (mean_closing <= crowd || (mean_closing <= 4 * crowd && mean_closing * horizon <= room))
      return {};
    if (undisturbed() && bonded()) return {};
    const double slop = closing <= crowd ? model_.slack.slop(small) : 0;
    const double seconds = first_root(nearest.distance - level + slop, -closing, -pressing);
    return seconds <= horizon ? Arrival{seconds} : Arrival{};
  }
  if (bonded()) {
    if (undisturbed()) return {};
    const double crowd = crowd_speed(a, b, model_.surface(a, b).bounce);
    const double quiet = resting_noise + hop_speed(std::abs(model_.gravity * nearest.normal.y));
    if (crowd > 0 ? closing <= crowd : touching && std::abs(closing) <= quiet) {
      level -= model_.slack.slop(small);
    }
  } else if (nearest.distance < -tangled_share * small) {
    return {};
  } else if (touching && std::abs(closing) <= still_speed) {
    level -= touching_share / 8 * small;
  }
  if (contact + level <= 0 || !may_reach(relative, contact + level, horizon)) return {};
  return time_to_disc(relative, contact + level, horizon);
}

/// Queues the one event that ends a ball's leg, and returns the seconds until then.
double Impacts::foresee_walls(std::uint32_t ball, const Motion& course, double horizon) {
  const Disc disc = course.sweep(balls_.radius[ball] * (1 + touching_share), horizon);
  Event first{now_ + horizon, ball, 0, 0, 0, Event::Kind::leg_end};
  double seconds = horizon;
  bool found = false;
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
      const Meeting meeting =
          meet_wall(ball, course, slot, pose, wall.geometry->pieces[piece], horizon + overrun);
      if (meeting.seconds == never) return;
      // Ties go by slot and piece, not by the order of the search, which depends on history.
      if (found &&
          std::tie(meeting.seconds, slot, piece) >= std::tie(seconds, first.b, first.detail)) {
        return;
      }
      found = true;
      seconds = meeting.seconds;
      first = {now_ + seconds, ball, slot, 0, piece, meeting.kind};
    });
  });
  if (found || seconds < tick_seconds - now_) {
    first.stamp = flights_.stamp(ball);
    queue_.push(first);
  }
  return seconds;
}

Impacts::Meeting Impacts::meet_wall(std::uint32_t ball, const Motion& course, std::uint32_t slot,
                                    const Pose& pose, const Piece& piece, double horizon) {
  const Wall& wall = model_.walls[slot];
  const double radius = balls_.radius[ball];
  const WallApproach approach(course, pose, piece);
  const double gap = approach.nearest.distance - radius;
  const bool touching = gap <= touching_share * radius;
  const auto once_sunk = [&](double px) {
    const Arrival arrival =
        time_to_piece(course, wall, pose, piece, now_, radius + std::min(gap, 0.0) - px, horizon);
    return Meeting{arrival.seconds, arrival.touches ? Event::Kind::wall : Event::Kind::leg_end};
  };
  const double least_slop = touching_share / 8 * radius;
  const double slop =
      std::clamp(deepest_in_wall_share * radius + gap, least_slop, slop_share * radius);
  const bool resting = balls_.is(ball, Balls::resting);
  const Flight* flight = resting ? flights_.find(ball) : nullptr;

  if (resting && gap <= pile_margin_share * radius &&
      model_.bonds.find(model_.bond_key(ball, slot, piece)) != none) {
    if (flight == nullptr || flight->hits == 0) return once_sunk(slop);
    if (touching &&
        std::abs(approach.closing) <= resting_noise + slowest_bounce(approach.pressing, radius)) {
      const bool lands_again = flight->unsupported && approach.pressing > resting_noise;
      return lands_again ? Meeting{0, Event::Kind::support} : once_sunk(slop);
    }
  }
  const Meeting meeting =
      once_sunk(touching && std::abs(approach.closing) <= still_speed ? least_slop : 0);
  const bool supported = flight != nullptr && course.acceleration != Vec2{0, model_.gravity};
  if (!supported || meeting.seconds == never) return meeting;
  const WallApproach then(course.after(meeting.seconds), wall.pose(now_ + meeting.seconds), piece);
  const double sliding = std::abs(then.sliding);
  const bool grazes = then.closing < graze * sliding &&
                      -then.nearest.curvature * sliding * tick_seconds < fastest_resting_turn;
  return grazes ? once_sunk(slop) : meeting;
}

}  // namespace carom::physics
