#include <optional>

#include "physics/impacts/impacts.hpp"

namespace carom::physics {
namespace {

/// The velocity with which a ball leaves a long face of a steering wall; none off its ends.
std::optional<Vec2> steered(const Wall& wall, const Pose& pose, Vec2 at, Vec2 normal,
                            Vec2 velocity) {
  const Bounds& bounds = wall.geometry->bounds;
  const Vec2 size = bounds.high - bounds.low;
  const Vec2 local_axis = size.x >= size.y ? Vec2{1, 0} : Vec2{0, 1};
  const Vec2 axis = rotate(local_axis, pose.turn);
  if (std::abs(dot(axis, normal)) > 0.1) return std::nullopt;
  const double offset = dot(pose.to_local(at) - (bounds.low + bounds.high) / 2, local_axis);
  const Vec2 exit =
      direction(*wall.def.steer * std::clamp(2 * offset / dot(size, local_axis), -1.0, 1.0));
  const Vec2 along = perpendicular(normal) * (cross(normal, axis) > 0 ? 1 : -1);
  const Vec2 result = (normal * exit.x + along * exit.y) * length(velocity);
  // A wall that is advancing must not catch the ball again at once.
  const double advance = dot(normal, pose.velocity_at(at));
  return result + normal * std::max(0.0, 1.25 * advance - dot(normal, result));
}

/// The slope of the chords by which a ball too fast to rest on a hollow wall follows it, so that it
/// strays by no more than the parting distance.
double glide_slope(double radius, double curvature) {
  return std::clamp(std::sqrt(2 * parting_share * radius * -curvature), 1e-4, 0.2);
}

}  // namespace

/// Whether a moving wall is driving a ball against another wall, at first hand or through others.
bool Impacts::pinches(std::uint32_t ball, std::uint32_t slot, const Piece& piece, double travel) {
  const Wall& wall = model_.walls[slot];
  if (!wall.moves(now_)) return false;
  Flight& flight = flights_.of(model_, ball);
  const Pose pose = wall.pose(now_);
  const WallApproach approach(flight.motion, pose, piece);
  const Vec2 normal = approach.nearest.normal;
  const double advance = dot(normal, pose.velocity_at(flight.motion.at));
  if (advance <= 1e-6) return false;
  if (flight.paused) return true;
  const Brace& brace = flight.brace;
  if (brace.wall == none || brace.wall == slot || approach.closing < advance / 2) return false;
  const double opposed = -dot(normal, {brace.normal_x, brace.normal_y});
  // A ball squirts out of a wedge wider than about 11° after a few hits, unless it grips.
  if (opposed > 0.98 && travel < balls_.radius[flight.ball] / 2) return true;
  return opposed > 0 && ++flight.braced_pushes > 48;
}

void Impacts::bounce_off_wall(std::uint32_t ball, std::uint32_t slot, std::uint32_t piece_index) {
  const Wall& wall = model_.walls[slot];
  const Piece& piece = wall.geometry->pieces[piece_index];
  const double radius = balls_.radius[ball];
  const bool pinched = pinches(ball, slot, piece, begin_hit(flights_.of(model_, ball), true));
  if (pinched) stall(slot);
  Flight& flight = flights_.of(model_, ball);
  Motion& course = flight.motion;
  if (flight.paused) course.velocity = flight.kept_velocity;

  const Pose pose = wall.pose(now_);
  const WallApproach approach(course, pose, piece);
  const Vec2 normal = approach.nearest.normal;
  const Vec2 tangent = perpendicular(normal);
  const Vec2 at = course.at - normal * radius;
  const double closing = std::max(0.0, approach.closing);
  const double curvature = approach.nearest.curvature;
  const double sliding = cross(normal, course.velocity - pose.velocity);
  flight.brace = {slot, static_cast<float>(normal.x), static_cast<float>(normal.y)};

  const Surface surface = model_.surface(ball, wall);
  const Cramp cramped = cramp(flight);
  const bool dead = pinched || cramped != Cramp::free;
  const bool whirls =
      -curvature * std::abs(approach.sliding) * tick_seconds > fastest_resting_turn &&
      -curvature * std::abs(sliding) * tick_seconds > fastest_resting_turn;
  const bool settles = dead || (!whirls && surface.bounce * closing <=
                                               std::max(still_speed, hop_speed(approach.pressing)));
  const BondKey key = model_.bond_key(ball, slot, piece);
  const std::uint32_t bond = balls_.is(ball, Balls::resting) ? model_.bonds.find(key) : none;
  bool reported =
      !settles || (bond == none && cramped == Cramp::free &&
                   closing > std::max(100 * still_speed, hop_speed(approach.pressing) / 2));

  double push = settles ? closing : (1 + surface.bounce) * closing;
  Vec2 velocity = course.velocity + normal * push;
  if (whirls && dead) {
    velocity -= tangent * sliding;
  } else if (whirls) {
    const double slope = glide_slope(radius, curvature);
    const double least = slope * std::abs(sliding);
    reported = closing > 1.5 * least;
    if (surface.bounce * closing < least) {
      // Turned, not pushed: gliding costs no speed, and a true landing no more than its bounce.
      const double kept = reported ? surface.bounce * closing : closing;
      const double along = std::sqrt((sliding * sliding + kept * kept) / (1 + slope * slope));
      push = closing + along * slope;
      velocity =
          course.velocity + normal * push + tangent * (std::copysign(along, sliding) - sliding);
    }
  }

  const double left = tick_seconds - now_;
  if (settles) {
    const double support = std::max(0.0, approach.pressing);
    // The normal of half way through what is left, along which the wall does no work.
    const double veer =
        std::clamp((curvature * approach.sliding + pose.spin) * left / 2, -0.2, 0.2);
    course.acceleration += (normal + tangent * veer) * support;
    flight.unsupported = false;
    if (bond == none) {
      model_.bonds.add(key);
      push += support * left;
    }
    balls_.set(ball, Balls::resting, true);
  } else {
    if (bond != none) model_.bonds.sever(bond);
    course.acceleration = {0, model_.gravity};
    flight.unsupported = true;
  }
  if (surface.friction > 0) {
    const double slip =
        dot(tangent, velocity - pose.velocity_at(at)) - to_radians(flight.spin) * radius;
    const double rub = std::clamp(-slip / 3, -surface.friction * push, surface.friction * push);
    velocity += tangent * rub;
    flight.spin -= to_degrees(2 * rub / radius);
  }
  if (wall.def.steer && !settles) {
    velocity = steered(wall, pose, at, normal, course.velocity).value_or(velocity);
  }

  if (reported && model_.reports(balls_.group[ball], wall.def.group)) {
    model_.log_wall({.time = now_, .at = at, .normal = normal, .speed = closing}, ball, slot);
  }
  end_hit(flight, velocity, flight.paused || cramped == Cramp::stuck);
  ++flight.stamp;
  launch(ball);
}

}  // namespace carom::physics
