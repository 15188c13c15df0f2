#include "physics/solver/system.hpp"

namespace carom::physics {
namespace {

/// Impulses that do not yet balance can aim a light wall anywhere, and a contact measured there
/// would fling it farther. This is the part of its rate that is left out of such a measure.
double wild_rate(const Aim& wall, Vec2 lever, double radius, Step step) {
  const double change = wall.velocity.x - wall.start.x;
  const double radii = std::abs(change) * length(lever) * step.seconds / (2 * radius);
  return radii > trusted_share ? change * (1 - trusted_share / radii) : 0;
}

}  // namespace

void System::clear() {
  aims.assign(1, {});
  bodies.assign(1, {});
  unheld.assign(1, {});
  constraints.clear();
  for (Posed& posed : posed_) posed.slot = none;
}

std::uint32_t System::add_ball(const Model& model, std::uint32_t ball, const Motion& motion,
                               double spin, double step) {
  const double rim = to_radians(spin) * model.balls.radius[ball];
  // Member by member: g++ would build each on the stack, and wait to copy it.
  Aim& aim = aims.emplace_back();
  aim.velocity = motion.velocity + motion.acceleration * step;
  aim.middle = motion.at + motion.velocity * (step / 2);
  aim.rim = aim.start_rim = rim;
  aim.start = {motion.velocity.x, motion.velocity.y};
  Speeds& u = unheld.emplace_back();
  u.velocity = {motion.velocity.x, motion.velocity.y};
  u.rim = rim;
  Body& body = bodies.emplace_back();
  body.ball = ball;
  body.inverse_mass = 1 / model.balls.mass[ball];
  body.radius = model.balls.radius[ball];
  return static_cast<std::uint32_t>(bodies.size() - 1);
}

std::uint32_t System::add_wall(const Model& model, std::uint32_t slot, const Progress& now,
                               double step) {
  aims.push_back({.velocity = {now.rate + now.gain * step, 0},
                  .middle = {now.at + now.rate * (step / 2), 0},
                  .start = {now.rate, 0}});
  unheld.push_back({{now.rate, 0}});
  bodies.push_back({.wall = slot, .inverse_mass = 1 / model.walls[slot].inertia()});
  return static_cast<std::uint32_t>(bodies.size() - 1);
}

Constraint System::contact(const Model& model, const Contact& contact, std::uint32_t a,
                           std::uint32_t b) const {
  const std::uint32_t ball = bodies[a].ball;
  const double radius = model.balls.radius[ball];
  Constraint c{.crowd = contact.crowd,
               .a = {.body = a, .inverse_mass = bodies[a].inverse_mass, .rim = -1},
               .b = {.body = b, .inverse_mass = bodies[b].inverse_mass},
               .reach = radius - contact.excess,
               .small = radius};
  if (contact.on_wall()) {
    c.kind = Constraint::Kind::wall;
    c.wall = contact.b;
    c.piece = contact.piece;
    c.surface = model.surface(ball, model.walls[contact.b]);
  } else {
    const double other = model.balls.radius[bodies[b].ball];
    // Friction acts at one point. Across a gap or an overlap it would be a couple, and what is
    // locked into a clump would turn it.
    const double distance = length(model.balls.at(ball) - model.balls.at(bodies[b].ball));
    c.a.rim = c.b.rim = contact.force > 0 ? -distance / (radius + other) : -1;
    c.pullers = model.balls.forces(ball).pull != 0 || model.balls.forces(bodies[b].ball).pull != 0;
    c.reach += other;
    c.small = std::min(radius, other);
    c.surface = model.surface(ball, bodies[b].ball);
  }
  return c;
}

Constraint System::tie(const Model& model, std::uint32_t slot, std::uint32_t from,
                       std::uint32_t to) const {
  const TieState& tie = model.ties[slot];
  const bool spring = tie.def.kind == TieDef::Kind::spring;
  const TieEnd& mooring = from == 0 ? tie.def.from : tie.def.to;
  const auto [least, most] = spring ? std::pair{-never, never} : tie.bounds();
  return {.kind = spring ? Constraint::Kind::spring
                         : (tie.pushes() ? Constraint::Kind::rod : Constraint::Kind::string),
          .source = slot,
          .wall = mooring.wall && (from == 0 || to == 0) ? mooring.wall.slot : none,
          .a = {from, bodies[from].inverse_mass},
          .b = {to, bodies[to].inverse_mass},
          .reach = *tie.def.length + tie.excess,
          .least = least,
          .most = most};
}

Constraint System::stop(const Model& model, std::uint32_t body, std::uint32_t end) const {
  const Travel limits = model.walls.limits(model.walls[bodies[body].wall]);
  return {.kind = Constraint::Kind::stop,
          .source = end,
          .a = {body, bodies[body].inverse_mass, {end == 0 ? 1.0 : -1.0, 0}},
          .reach = end == 0 ? limits.least : limits.most};
}

Pose System::pose_at_end(const Model& model, std::uint32_t slot, std::uint32_t body, Step step) {
  const Wall& wall = model.walls[slot];
  if (body == 0) {
    if (!wall.moves()) return {wall.course.at, wall.turn};
    const double time = step.start + step.seconds;
    Posed& posed = posed_[slot % posed_.size()];
    if (posed.slot != slot || posed.stamp != wall.stamp || posed.time != time) {
      posed = {slot, wall.stamp, time, wall.pose(time)};
    }
    return posed.pose;
  }
  const double at = aims[body].end(step.seconds).x;
  const double rate = aims[body].velocity.x;
  if (wall.def.mount.moves == Freedom::turn) {
    return {.at = wall.def.at, .turn = direction(at), .spin = to_radians(rate)};
  }
  const Vec2 axis = wall.lever({});
  return {wall.def.at + axis * (at - dot(axis, wall.def.at)), wall.turn, axis * rate};
}

System::Anchor System::anchor(const Wall& wall, const Pose& pose, std::uint32_t body,
                              Vec2 at) const {
  const Vec2 velocity = pose.velocity_at(at);
  if (body == 0) return {at, velocity, velocity};
  return {at, velocity, wall.lever(at - pose.at) * aims[body].start.x};
}

System::Anchor System::anchor(const Model& model, const TieEnd& end, std::uint32_t body,
                              Step step) {
  if (end.wall) {
    const Wall& wall = model.walls[end.wall.slot];
    const Pose pose = pose_at_end(model, end.wall.slot, body, step);
    return anchor(wall, pose, body, pose.at + rotate(end.at, pose.turn));
  }
  if (body == 0) return {model.place_of(end)};
  return {aims[body].end(step.seconds), aims[body].velocity, aims[body].start};
}

void System::orient(const Model& model, Constraint::Side& side, const Constraint& c, Vec2 direction,
                    Vec2 at) {
  if (side.body == 0) return;
  Vec2 normal = direction;
  Vec2 tangent = perpendicular(direction);
  if (const std::uint32_t slot = bodies[side.body].wall; slot != none) {
    const Vec2 lever = model.walls[slot].lever(at - model.walls[slot].def.at);
    normal = {dot(normal, lever), 0};
    tangent = {dot(tangent, lever), 0};
  }
  aims[side.body].velocity +=
      ((normal - side.normal) * c.impulse + (tangent - side.tangent) * c.rub) * side.inverse_mass;
  side.normal = normal;
  side.tangent = tangent;
}

void System::linearise(const Model& model, Constraint& c, Step step) {
  const Aim& first = aims[c.a.body];
  if (c.kind == Constraint::Kind::stop) {
    c.gap = c.a.normal.x * (first.end(step.seconds).x - c.reach);
    c.opening = c.a.normal.x * first.start.x;
    c.bias = 0;
    return;
  }
  Anchor a{first.end(step.seconds), first.velocity, first.start};
  Anchor b;
  Nearest nearest;
  Vec2 rubbed{};  // the velocity of a wall where the ball touches it, less that at its centre
  Vec2 swung{};
  double spin = 0;
  double wild = 0;
  if (c.kind == Constraint::Kind::wall) {
    const Wall& wall = model.walls[c.wall];
    if (c.on_free_wall()) {
      wild = wild_rate(aims[c.b.body], wall.lever(a.at - wall.def.at), c.small, step);
      aims[c.b.body].velocity.x -= wild;
    }
    const Pose pose = pose_at_end(model, c.wall, c.b.body, step);
    if (wall.geometry->pieces.size() > 1)
      c.piece = wall.geometry->follow(c.piece, pose.to_local(a.at));
    nearest = pose.nearest(wall.geometry->pieces[c.piece], a.at);
    b = anchor(wall, pose, c.b.body, a.at);
    spin = pose.spin;
    swung = swing(pose, a.start_velocity, step);
    rubbed = perpendicular(nearest.normal) * (-c.small * spin);
  } else {
    if (bodies[c.a.body].ball == none || bodies[c.b.body].ball == none) {
      a = anchor(model, model.ties[c.source].def.from, c.a.body, step);
      b = anchor(model, model.ties[c.source].def.to, c.b.body, step);
    } else {
      const Aim& second = aims[c.b.body];
      b = {second.end(step.seconds), second.velocity, second.start};
    }
    nearest = nearest_disc(a.at - b.at, 0);
  }
  const Vec2 velocity = a.velocity - b.velocity;
  const Vec2 start = a.start_velocity - b.start_velocity;
  c.normal = nearest.normal;
  c.gap = nearest.distance - c.reach;
  c.curvature = nearest.curvature;
  c.sliding = cross(c.normal, velocity);
  c.turning = c.curvature * c.sliding + spin;
  c.wall_speed = c.b.body == 0 ? dot(c.normal, b.velocity) : 0;
  if (c.a.body == 0) c.wall_speed = -dot(c.normal, a.velocity);
  c.wall_slide = c.b.body == 0 ? cross(c.normal, b.velocity + rubbed) : 0;

  Vec2 direction = c.normal;
  double opening = dot(c.normal, velocity);
  if (c.kind == Constraint::Kind::spring) {
    // The mean of its two offsets over the mean of their lengths: it then stores exactly its work.
    const TieDef& spring = model.ties[c.source].def;
    const Vec2 before = a.at - b.at - (velocity + start) * (step.seconds / 2);
    const double lengths = nearest.distance + length(before);
    direction = lengths > 0 ? (a.at - b.at + before) / lengths : Vec2{};
    const double elastic = *spring.stiffness * step.seconds / 2;
    c.softness = 2 / ((elastic + spring.damping) * step.seconds);
    opening = c.softness * ((elastic + spring.damping) * c.gap +
                            (elastic - spring.damping) * (length(before) - c.reach));
  } else {
    // Between pullers it lies along their mean offset, or the lag of their pull would spin them up.
    direction =
        line_of_action(nearest, c.pullers ? (start + velocity) / 2 : start, spin, step.seconds);
    // Over the joints of flat pieces that stand for a curve, only the two ends show the bend.
    if (c.curvature == 0 && spin == 0 && c.loaded && c.start_normal != c.normal &&
        dot(c.start_normal, c.normal) > facing_alike)
      direction = (c.start_normal + c.normal) / length(c.start_normal + c.normal);
    // A great impulse that turned with a light ball at once would throw it farther in each sweep.
    const double shake =
        c.impulse * (c.a.inverse_mass + c.b.inverse_mass) * std::abs(c.curvature) * step.seconds;
    if (c.is_contact() && shake > most_tension && c.a.normal != Vec2{}) {
      direction = c.a.normal + (direction - c.a.normal) * (most_tension / shake);
      direction = direction / length(direction);
    }
  }
  c.opening = dot(direction, start + swung);

  // The biases are what the bodies' own speeds leave out, so they are taken before those change.
  const Vec2 own_a = aims[c.a.body].velocity;
  const Vec2 own_b = aims[c.b.body].velocity;
  orient(model, c.a, c, direction, a.midway(step));
  orient(model, c.b, c, -direction,
         c.is_tie() ? b.midway(step) : a.midway(step) - direction * c.small);
  c.bias = opening - dot(c.a.normal, own_a) - dot(c.b.normal, own_b);
  c.slip_bias =
      cross(c.normal, velocity - rubbed) - dot(c.a.tangent, own_a) - dot(c.b.tangent, own_b);
  if (!c.on_free_wall()) return;
  aims[c.b.body].velocity.x += wild;
  c.gap += c.b.normal.x * (aims[c.b.body].velocity.x - own_b.x) * (step.seconds / 2);
}

double System::relax(Constraint& c, double kept) {
  const double inverse = c.inverse_mass() + c.softness;
  if (inverse == 0) return 0;
  const double wanted =
      c.off ? 0 : std::clamp((c.impulse - speed(c) / inverse) * kept, c.least, c.most);
  const double change = wanted - c.impulse;
  apply(c, change, 0);
  c.impulse = wanted;
  return std::abs(change) * inverse;
}

void System::bounce(const Constraint& c, double impulse, Step step) {
  const double most = c.surface.friction * impulse;
  const double rub = std::clamp(-slip_at_start(c) / c.inverse_mass_across(), -most, most);
  for (const Constraint::Side* side : {&c.a, &c.b}) {
    kick(side->body, (side->normal * impulse + side->tangent * rub) * side->inverse_mass,
         2 * side->rim * rub * side->inverse_mass, 0, step.seconds);
  }
}

// A share s of the impulses gains s × (s × given - taken), apart from the work of driven walls.
void System::forgo_gain() {
  double taken = 0;
  double given = 0;
  for (const Constraint& c : constraints) taken -= c.impulse * c.opening + c.rub * slip_at_start(c);
  for (std::size_t body = 1; body < bodies.size(); ++body) {
    const Aim& aim = aims[body];
    given += kinetic_energy(aim.velocity - aim.start, aim.rim - aim.start_rim) /
             bodies[body].inverse_mass;
  }
  if (given <= std::max(taken, 0.0) * (1 + rounding_share)) return;
  const double back = std::max(taken, 0.0) / given - 1;
  for (Constraint& c : constraints) apply(c, back * c.impulse, back * c.rub);
}

double System::relax_friction(Constraint& c) {
  if (c.surface.friction == 0 && c.rub == 0) return 0;
  const double inverse = c.inverse_mass_across();
  const double most = c.surface.friction * c.impulse;
  const double wanted = std::clamp(c.rub - slip(c) / inverse, -most, most);
  const double change = wanted - c.rub;
  apply(c, 0, change);
  c.rub = wanted;
  return std::abs(change) * inverse;
}

}  // namespace carom::physics
