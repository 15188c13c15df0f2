#include "physics/impacts/impacts.hpp"

namespace carom::physics {
namespace {

/// A hit is cramped if the ball has flown less than this share of its radius since the last.
constexpr double cramped_share = 1e-3;
/// Cramped hits in one tick after which a ball bounces no more. Masses of a million to one need
/// 3,141. One between two walls counts for many, since no true bounce needs more than a few
/// hundred.
constexpr std::uint32_t most_cramped_hits = 20'000;
constexpr std::uint32_t most_cramped_hits_under_strain = 16;
constexpr std::uint32_t weight_of_rattle = 64;
/// Hits in one tick that show a ball to be hemmed in.
constexpr std::uint32_t chatter = 8;

Vec2 velocity_of(const Flight& flight) {
  return flight.paused ? flight.kept_velocity : flight.motion.velocity;
}

}  // namespace

/// Brings a flight up to the present. Returns about how far it has come since its last hit.
double Impacts::begin_hit(Flight& flight, bool on_wall) {
  const double seconds = now_ - flight.since;
  flight.motion = flight.motion.after(seconds);
  flight.angle += flight.spin * seconds;
  flight.since = now_;
  const Vec2 velocity = flight.motion.velocity;
  const double travel = (std::abs(velocity.x) + std::abs(velocity.y)) * seconds;
  if (travel < cramped_share * balls_.radius[flight.ball]) {
    flight.cramped_hits += on_wall && flight.off_wall ? weight_of_rattle : 1;
  }
  flight.off_wall = on_wall;
  ++flight.hits;
  ++flight.stamp;
  return travel;
}

/// A choked ball's hits are dead. One that is stuck even so waits for the next tick's solver.
Impacts::Cramp Impacts::cramp(const Flight& flight) {
  if (flight.cramped_hits <= most_cramped_hits_under_strain) return Cramp::free;
  const std::uint32_t most = strained() ? most_cramped_hits_under_strain : most_cramped_hits;
  if (flight.cramped_hits <= most) return Cramp::free;
  if (strained()) model_.limits.work = true;
  return flight.cramped_hits <= most + most / 4 ? Cramp::choked : Cramp::stuck;
}

void Impacts::end_hit(Flight& flight, Vec2 velocity, bool pause) {
  flight.motion.velocity = model_.limited(velocity);
  if (!pause) return;
  flight.paused = true;
  flight.kept_velocity = flight.motion.velocity;
  flight.motion = {flight.motion.at};
}

/// Whether a pair is dull and among others, where slow bounces would only go on for ever.
bool Impacts::in_crowd(std::uint32_t a, std::uint32_t b) const {
  const auto chatters = [this](std::uint32_t ball) {
    const Flight* flight = flights_.find(ball);
    return flight != nullptr && flight->hits > chatter;
  };
  return (balls_.either(a, b, Balls::piled) || chatters(a) || chatters(b)) &&
         model_.surface(a, b).bounce < 1;
}

void Impacts::bounce_balls(std::uint32_t a, std::uint32_t b) {
  flights_.of(model_, b);  // before any reference is taken
  Flight& first = flights_.of(model_, a);
  Flight& second = flights_.of(model_, b);
  begin_hit(first, false);
  begin_hit(second, false);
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
  const Cramp cramped = std::max(cramp(first), cramp(second));
  const bool resting = balls_.either(a, b, Balls::resting);
  double slowest = std::max(still_speed, hop_speed(pressing));
  if (in_crowd(a, b)) {
    slowest = std::max(slowest, crowd_speed(std::min(radius_a, radius_b)));
  } else if (resting && std::max(first.hits, second.hits) > chatter) {
    slowest = std::max(slowest, 4 * hop_speed(std::abs(model_.gravity * normal.y)));
  }
  const bool settles = cramped != Cramp::free || surface.bounce * closing <= slowest;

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

  const BondKey key = model_.bond_key(a, b);
  const std::uint32_t bond = balls_.both(a, b, Balls::resting) ? model_.bonds.find(key) : none;
  if (settles) {
    if (pressing > 0) {
      first.motion.acceleration += normal * (pressing * share_a);
      second.motion.acceleration -= normal * (pressing * share_b);
    }
    if (bond == none) model_.bonds.add(key);
    balls_.set(a, Balls::resting, true);
    balls_.set(b, Balls::resting, true);
  } else {
    if (bond != none) model_.bonds.sever(bond);
    for (Flight* flight : {&first, &second}) {
      flight->motion.acceleration = {0, model_.gravity};
      flight->unsupported = true;
    }
  }

  const bool lands = bond == none && cramped == Cramp::free &&
                     closing > std::max(100 * still_speed, hop_speed(pressing) / 2);
  if ((lands || !settles) && model_.reports(balls_.group[a], balls_.group[b])) {
    model_.log_balls({.time = now_,
                      .at = first.motion.at - normal * radius_a,
                      .normal = normal,
                      .speed = closing},
                     a, b);
  }
  const bool pause = cramped == Cramp::stuck || first.paused || second.paused;
  end_hit(first, velocity_of(first) + change * share_a, pause);
  end_hit(second, velocity_of(second) - change * share_b, pause);
  launch(a);
  launch(b);
}

}  // namespace carom::physics
