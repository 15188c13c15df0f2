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

/// Enough for a true bounce out of a wedge of half a degree.
constexpr std::uint16_t most_rattles = 384;

/// Counts a cramped hit that comes straight from a facing wall. Returns whether there have been so
/// many that the ball plainly has no room; that takes only a few in a channel or a tight hollow.
bool rattles(Flight& flight, const Nearest& nearest, double travel, double radius) {
  if (!flight.off_wall || travel >= cramped_share * radius) return false;
  const double opposed = -dot(nearest.normal, {flight.brace.normal_x, flight.brace.normal_y});
  const bool no_room = opposed > 1 - 1e-6 || nearest.curvature * radius * cramped_share < -1;
  if (!no_room && opposed <= 0) return false;
  flight.rattles += no_room ? most_rattles / 4 : 1;
  return flight.rattles > most_rattles;
}

/// Gives a ball the wall's support for the `seconds` that are left of the tick.
void lay_on_wall(Flight& flight, const WallApproach& approach, const Pose& pose, double seconds) {
  const Vec2 normal = approach.nearest.normal;
  // Along the normal of half way through, so that a curved wall does no work.
  const double turn = (approach.nearest.curvature * approach.sliding + pose.spin) * seconds / 2;
  flight.motion.acceleration += (normal + perpendicular(normal) * std::clamp(turn, -0.2, 0.2)) *
                                std::max(0.0, approach.pressing);
  flight.unsupported = false;
}

}  // namespace

void Impacts::support(std::uint32_t ball, std::uint32_t slot, std::uint32_t piece_index) {
  Flight& flight = flights_.of(model_, ball);
  catch_up(flight);
  const Pose pose = model_.walls[slot].pose(now_);
  const WallApproach approach(flight.motion, pose,
                              model_.walls[slot].geometry->pieces[piece_index]);
  flight.motion.velocity += approach.nearest.normal * std::max(0.0, approach.closing);
  lay_on_wall(flight, approach, pose, tick_seconds - now_);
  launch(ball);
}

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
  const double travel = begin_hit(flights_.of(model_, ball));
  const bool pinched = pinches(ball, slot, piece, travel);
  if (pinched) stall(slot);
  Flight& flight = flights_.of(model_, ball);
  Motion& course = flight.motion;
  course.velocity += flight.kept_velocity;

  const Pose pose = wall.pose(now_);
  const WallApproach approach(course, pose, piece);
  const Vec2 normal = approach.nearest.normal;
  const Vec2 tangent = perpendicular(normal);
  const Vec2 at = course.at - normal * radius;
  const double closing = std::max(0.0, approach.closing);
  const double curvature = approach.nearest.curvature;
  const double sliding = cross(normal, course.velocity - pose.velocity);
  const bool wedged = rattles(flight, approach.nearest, travel, radius);
  flight.off_wall = true;
  flight.brace = {slot, static_cast<float>(normal.x), static_cast<float>(normal.y)};

  const Surface surface = model_.surface(ball, wall);
  if (wedged && !pinched && surface.bounce == 1) {
    // It keeps the speed that it has no room to use: across a channel, or in a hollow all of it.
    const bool hollow = curvature * radius < -1;
    end_hit(flight, course.velocity, hollow || flight.paused || flight.rattles > 2 * most_rattles);
    if (!flight.paused) {
      flight.kept_velocity = normal * -closing;
      course.velocity -= flight.kept_velocity;
      lay_on_wall(flight, approach, pose, tick_seconds - now_);
    }
    return launch(ball);
  }
  const Cramp cramped =
      wedged && flight.rattles > 2 * most_rattles ? Cramp::stuck : cramp(flight, surface.bounce);
  const bool dead = pinched || wedged || cramped != Cramp::free;
  const bool whirls =
      -curvature * std::abs(approach.sliding) * tick_seconds > fastest_resting_turn &&
      -curvature * std::abs(sliding) * tick_seconds > fastest_resting_turn;
  const double slowest = slowest_bounce(approach.pressing, radius);
  const double crowd = crowd_speed(ball, ball, surface.bounce);
  const bool settles = dead || (!whirls && surface.bounce * closing <= std::max(slowest, crowd));
  const BondKey key = model_.bond_key(ball, slot, piece);
  const std::uint32_t bond = balls_.is(ball, Balls::resting) ? model_.bonds.find(key) : none;
  bool reported = !settles || (bond == none && !wedged && cramped == Cramp::free &&
                               closing > std::max(100 * still_speed, slowest / 2));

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
    lay_on_wall(flight, approach, pose, left);
    if (bond == none) {
      model_.bonds.add(key);
      // Friction for the rest of the tick, which no solver will see.
      push += std::max(0.0, approach.pressing) * left;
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
