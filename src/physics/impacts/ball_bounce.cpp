#include "physics/impacts/impacts.hpp"

namespace carom::physics {
namespace {

/// Cramped hits in one tick after which a ball bounces no more. Elastic masses of a million to one
/// need 3,141, whereas what dull ones are closing in on, the resting solver finds at once.
constexpr std::uint32_t most_cramped_hits = 40'000;
constexpr std::uint32_t most_dull_cramped_hits = 2'000;
constexpr std::uint32_t most_cramped_hits_under_strain = 16;
/// Hits in one tick that show a ball to be hemmed in.
constexpr std::uint32_t chatter = 8;
/// Hits in one tick, times the share of speed that each takes, after which a ball in a pile has
/// next to no bounce left to play out.
constexpr double most_wear = 1.5;

Vec2 velocity_of(const Flight& flight) { return flight.motion.velocity + flight.kept_velocity; }

}  // namespace

/// Brings a flight up to the present, to change its course. Returns about how far it has come.
double Impacts::catch_up(Flight& flight) const {
  const double seconds = now_ - flight.since;
  flight.motion = flight.motion.after(seconds);
  flight.angle += flight.spin * seconds;
  flight.since = now_;
  ++flight.stamp;
  return (std::abs(flight.motion.velocity.x) + std::abs(flight.motion.velocity.y)) * seconds;
}

double Impacts::begin_hit(Flight& flight) {
  const double travel = catch_up(flight);
  if (flight.hits++ > 0 && travel < cramped_share * balls_.radius[flight.ball])
    ++flight.cramped_hits;
  return travel;
}

/// A choked ball's hits are dead. One that is stuck even so waits for the next tick's solver.
Impacts::Cramp Impacts::cramp(const Flight& flight, double bounce) {
  if (flight.cramped_hits <= most_cramped_hits_under_strain) return Cramp::free;
  std::uint32_t most = bounce < 1 ? most_dull_cramped_hits : most_cramped_hits;
  // Dull balls that have room soon calm down by themselves. Others may go on for ever.
  const bool endless = bounce == 1 || balls_.is(flight.ball, Balls::crowded);
  if (endless) model_.cramp_credit.spend(1);
  const bool strained = 4 * work_ > 3 * most_work_ || (endless && model_.cramp_credit.left == 0);
  if (strained) most = most_cramped_hits_under_strain;
  if (flight.cramped_hits <= most) return Cramp::free;
  if (bounce == 1 || 4 * work_ > 3 * most_work_) model_.limits.work = true;
  return flight.cramped_hits <= most + most_cramped_hits_under_strain ? Cramp::choked
                                                                      : Cramp::stuck;
}

void Impacts::end_hit(Flight& flight, Vec2 velocity, bool pause) {
  flight.motion.velocity = model_.limited(velocity);
  flight.kept_velocity = {};
  flights_.top_speed_squared = std::max(flights_.top_speed_squared, dot(velocity, velocity));
  if (!pause) return;
  flight.paused = true;
  flight.kept_velocity = flight.motion.velocity;
  flight.motion = {flight.motion.at};
}

bool Impacts::hemmed_in(std::uint32_t ball) const {
  if (balls_.is(ball, Balls::piled)) return true;
  const Flight* flight = flights_.find(ball);
  return flight != nullptr && flight->hits > chatter;
}

/// Px/s below which a pair among others does not bounce, for that would only go on for ever; or 0.
/// `a` and `b` are the same for a ball and a wall.
double Impacts::crowd_speed(std::uint32_t a, std::uint32_t b, double bounce) const {
  if (!hemmed_in(a) && !hemmed_in(b)) return 0;
  const double dull = model_.slack.crowd_speed(std::min(balls_.radius[a], balls_.radius[b]));
  if (bounce < 1) return dull;
  // Elastic balls only if their weight presses them together: at most what it adds in two ticks.
  return balls_.either(a, b, Balls::resting)
             ? std::min(dull, 2 * std::abs(model_.gravity) * tick_seconds)
             : 0;
}

void Impacts::bounce_balls(std::uint32_t a, std::uint32_t b) {
  flights_.of(model_, b);  // before any reference is taken
  Flight& first = flights_.of(model_, a);
  Flight& second = flights_.of(model_, b);
  begin_hit(first);
  begin_hit(second);
  first.off_wall = second.off_wall = false;
  std::swap(first.brace, second.brace);

  const double radius_a = balls_.radius[a];
  const double radius_b = balls_.radius[b];
  const Nearest nearest = nearest_disc(first.motion.at - second.motion.at, 0);
  const Vec2 normal = nearest.normal;
  const Vec2 relative = velocity_of(first) - velocity_of(second);
  const double closing = std::max(0.0, -dot(normal, relative));
  const double sliding = cross(normal, relative);
  const double pressing = -dot(normal, first.motion.acceleration - second.motion.acceleration) -
                          sliding * sliding * nearest.curvature;

  const Surface surface = model_.surface(a, b);
  const Cramp cramped = std::max(cramp(first, surface.bounce), cramp(second, surface.bounce));
  const bool pause = cramped == Cramp::stuck || first.paused || second.paused;
  const double slowest = slowest_bounce(pressing, std::min(radius_a, radius_b));
  const bool worn = balls_.both(a, b, Balls::piled) &&
                    std::max(first.hits, second.hits) * (1 - surface.bounce) > most_wear;
  const bool settles =
      worn || cramped != Cramp::free || (pause && surface.bounce < 1) ||
      surface.bounce * closing <= std::max(slowest, crowd_speed(a, b, surface.bounce));

  // Changes in the pair's relative velocity, which the two share by mass.
  const double push = settles ? closing : (1 + surface.bounce) * closing;
  const double share_a = balls_.mass[b] / (balls_.mass[a] + balls_.mass[b]);
  const double share_b = balls_.mass[a] / (balls_.mass[a] + balls_.mass[b]);
  Vec2 change = normal * push;
  if (surface.friction > 0) {
    const double slip = sliding - to_radians(first.spin * radius_a + second.spin * radius_b);
    const double rub = std::clamp(-slip / 3, -surface.friction * push, surface.friction * push);
    change += perpendicular(normal) * rub;
    first.spin -= to_degrees(2 * rub * share_a / radius_a);
    second.spin -= to_degrees(2 * rub * share_b / radius_b);
  }

  const std::uint32_t bond =
      balls_.both(a, b, Balls::resting) ? model_.bonds.find(model_.bond_key(a, b)) : none;
  if (settles) {
    if (pressing > 0) {
      first.motion.acceleration += normal * (pressing * share_a);
      second.motion.acceleration -= normal * (pressing * share_b);
    }
    if (bond == none) model_.bonds.add(model_.bond_key(a, b));
    balls_.set(a, Balls::resting, true);
    balls_.set(b, Balls::resting, true);
  } else {
    if (bond != none) model_.bonds.sever(bond);
    for (Flight* flight : {&first, &second}) {
      flight->motion.acceleration = {0, model_.gravity};
      flight->unsupported = true;
    }
  }

  const bool lands =
      bond == none && cramped == Cramp::free && closing > std::max(100 * still_speed, slowest / 2);
  if ((lands || !settles) && model_.reports(balls_.group[a], balls_.group[b])) {
    model_.log_balls({.time = now_,
                      .at = first.motion.at - normal * radius_a,
                      .normal = normal,
                      .speed = closing},
                     a, b);
  }
  end_hit(first, velocity_of(first) + change * share_a, pause);
  end_hit(second, velocity_of(second) - change * share_b, pause);
  if (settles && !pause && surface.bounce < 1 && balls_.either(a, b, Balls::piled)) {
    return spread_blow(a, b);
  }
  launch(a);
  launch(b);
}

}  // namespace carom::physics
