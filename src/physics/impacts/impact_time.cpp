// Every search here advances by the first root of a parabola that lies below the true gap, so it
// cannot step over a contact, and it closes on one as fast as Newton's method.

#include "physics/impacts/impact_time.hpp"

#include <cmath>

namespace carom::physics {
namespace {

/// A gap at one instant, and how long it is sure to stay open.
struct Probe {
  double gap = 0;
  double rate = 0;
  double safe_seconds = 0;
  bool closes = false;  // then, to within the tolerance
};

template <typename ProbeAt>
[[gnu::always_inline]] inline Arrival search(ProbeAt probe_at, double tolerance, double horizon) {
  double seconds = 0;
  for (int step = 0; step < most_search_steps; ++step) {
    const Probe probe = probe_at(seconds);
    if (probe.gap <= tolerance && probe.rate <= 0) return {seconds};
    seconds += probe.safe_seconds;
    if (!(seconds <= horizon)) return {};
    if (probe.closes) return {seconds};
  }
  return {seconds, false};
}

/// A convex thing lies behind its tangent, so the time to reach that line is safe. `unknown` bounds
/// any acceleration that `motion` leaves out.
Probe probe_convex(const Nearest& nearest, const Motion& motion, double distance, double unknown) {
  const double gap = nearest.distance - distance;
  const double rate = dot(nearest.normal, motion.velocity);
  return {gap, rate, first_root(gap, rate, dot(nearest.normal, motion.acceleration) - unknown)};
}

/// From outside a circle, with the gap times its radius. Half the square of the distance is a
/// quartic, whose last term only adds.
[[gnu::always_inline]] inline Probe probe_disc(const Motion& motion, double radius,
                                               double tolerance, double seconds_left) {
  const auto [at, velocity, acceleration] = motion;
  const double room = (dot(at, at) - radius * radius) / 2;
  const double rate = dot(at, velocity);
  const double bend = dot(velocity, velocity) + dot(at, acceleration);
  const double cubic = dot(velocity, acceleration);
  const double quartic = dot(acceleration, acceleration);
  // Where its last two terms are slight, they only shift the root of the first three.
  if (const double squared = rate * rate - 2 * bend * room; rate < 0 && room > 0 && squared > 0) {
    const double closing = std::sqrt(squared);
    const double root = 2 * room / (closing - rate);
    const double shift = root * root * (root / closing) * (cubic / 2 + quartic / 8 * root);
    const double slope = root * root * (3 * std::abs(cubic) + quartic * root);  // twice theirs
    const bool closes = std::abs(shift) * (slope + std::abs(bend * shift)) <= tolerance;
    if (2 * slope < std::min(closing, -rate) && (closes || 4 * std::abs(shift) < root))
      return {room, rate, root + (closes ? shift : -2 * std::abs(shift)), closes};
  }
  return {room, rate, first_root(room, rate, bend + std::min(0.0, cubic) * seconds_left)};
}

/// From inside a circle. The square of the distance is smooth even at the centre.
Probe probe_hollow(const Motion& motion, double radius, double unknown, double seconds_left) {
  const double distance = length(motion.at);
  const double pull = length(motion.acceleration) + unknown;
  const double speed = length(motion.velocity) + pull * seconds_left;
  const double rate = -dot(motion.at, motion.velocity);
  const double room = (radius - distance) * (radius + distance) / 2;
  const double outward =
      std::min(radius * pull, dot(motion.at, motion.acceleration) + radius * unknown +
                                  speed * seconds_left * pull);
  return {radius - distance, rate, first_root(room, rate, -(speed * speed + outward))};
}

/// A point's motion as a wall sees it, along the wall's own axes.
struct WallView {
  Motion sliding;      // leaving out the wall's turning
  Motion turning;      // with it, but with no acceleration if it turns
  double unknown = 0;  // bounds that acceleration
};

WallView view_from(const Pose& pose, const Motion& motion, double seconds_left) {
  const Motion sliding{pose.to_local(motion.at),
                       unrotate(motion.velocity - pose.velocity, pose.turn),
                       unrotate(motion.acceleration - pose.acceleration, pose.turn)};
  if (pose.spin == 0 && pose.spin_gain == 0) return {sliding, sliding};
  const double gain = std::abs(pose.spin_gain);
  const double spin = std::abs(pose.spin) + gain * seconds_left;
  const double pull = length(sliding.acceleration);
  const double speed = length(sliding.velocity) + pull * seconds_left;
  const double reach = length(sliding.at) + speed * seconds_left;
  return {sliding,
          {sliding.at, sliding.velocity - perpendicular(sliding.at) * pose.spin},
          pull + 2 * spin * speed + (spin * spin + gain) * reach};
}

/// To the whole circle of an arc, from whichever side the point is on.
Probe probe_circle(const Piece& arc, const WallView& view, const Pose& pose, double distance,
                   double seconds_left) {
  const Motion relative =
      view.sliding.relative_to({arc.centre, perpendicular(arc.centre) * pose.spin});
  const double gain = std::abs(pose.spin_gain);
  const double spin = std::abs(pose.spin) + gain * seconds_left;
  const double unknown = spin == 0 ? 0 : (spin * spin + gain) * length(arc.centre);
  const double reach = distance + arc.half_thickness;
  if (dot(relative.at, relative.at) < arc.radius * arc.radius) {
    return probe_hollow(relative, arc.radius - reach, unknown, seconds_left);
  }
  return probe_convex(nearest_disc(relative.at, arc.radius), relative, reach, unknown);
}

Probe probe_arc(const Piece& arc, const WallView& view, const Pose& pose, double distance,
                double seconds_left) {
  const Probe circle = probe_circle(arc, view, pose, distance, seconds_left);
  const Vec2 offset = view.turning.at - arc.centre;
  if (arc.spans(offset)) return circle;

  Probe nearest{never, 0, never};
  double to_span = never;  // px before the point can be over the arc
  for (const Vec2 tip : {arc.from, arc.to}) {
    const Probe probe = probe_convex(nearest_disc(view.turning.at - tip, arc.half_thickness),
                                     view.turning, distance, view.unknown);
    // The farther tip is left to its own piece. With both, a ball seated on the two, that closes on
    // one and parts from the other, would hold the search still.
    if (probe.gap < nearest.gap) nearest = probe;
    const Vec2 ray = (tip - arc.centre) / arc.radius;
    to_span =
        std::min(to_span, dot(ray, offset) > 0 ? std::abs(cross(ray, offset)) : length(offset));
  }
  const double speed = length(view.turning.velocity) +
                       (length(view.turning.acceleration) + view.unknown) * seconds_left;
  if (speed == 0) return nearest;
  const double to_face =
      std::max(circle.gap > 0 ? circle.safe_seconds : 0, std::max(to_span, nearest.gap) / speed);
  nearest.safe_seconds = std::min(nearest.safe_seconds, to_face);
  return nearest;
}

}  // namespace

Arrival curved_time_to_disc(const Motion& relative, double distance, double horizon) {
  const double tolerance = gap_precision({}, distance) * distance;
  return search(
      [&](double seconds) {
        return probe_disc(relative.after(seconds), distance, tolerance, horizon - seconds);
      },
      tolerance, horizon);
}

Arrival time_to_leave_disc(const Motion& relative, double distance, double horizon) {
  return search(
      [&](double seconds) {
        return probe_hollow(relative.after(seconds), distance, 0, horizon - seconds);
      },
      gap_precision({}, distance), horizon);
}

Arrival time_to_piece(const Motion& motion, const Wall& wall, const Pose& pose, const Piece& piece,
                      double time, double distance, double horizon) {
  const bool moves = wall.moves();
  return search(
      [&](double seconds) {
        const Pose now =
            moves && seconds > 0 ? wall.pose(std::min(time + seconds, tick_seconds)) : pose;
        const WallView view = view_from(now, motion.after(seconds), horizon - seconds);
        if (piece.curved()) return probe_arc(piece, view, now, distance, horizon - seconds);
        // A disc that turns about its centre is as good as still.
        const bool round = piece.length == 0 && piece.from == Vec2{};
        return probe_convex(piece.nearest(view.sliding.at), round ? view.sliding : view.turning,
                            distance, round ? 0 : view.unknown);
      },
      gap_precision(motion.at, piece.radius + piece.length), horizon);
}

}  // namespace carom::physics
