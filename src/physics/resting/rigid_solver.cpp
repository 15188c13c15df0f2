#include "physics/resting/rigid_solver.hpp"

namespace carom::physics {
namespace {

constexpr double half_tick = tick_seconds / 2;

}  // namespace

void RigidSolver::load(const Model& model, std::span<const std::uint32_t> balls,
                       std::span<const Contact> contacts) {
  system_.bodies.clear();
  body_of_.resize(model.balls.size());
  for (const std::uint32_t ball : balls) {
    body_of_[ball] = static_cast<std::uint32_t>(system_.bodies.size());
    system_.bodies.push_back({{model.balls.velocity(ball) + Vec2{0, model.gravity * half_tick},
                               to_radians(model.balls.spin[ball]) * model.balls.radius[ball]},
                              1 / model.balls.mass[ball]});
  }
  system_.bodies.emplace_back();
  system_.rows.clear();
  for (const Contact& contact : contacts) {
    Row row{.a = &system_.bodies[body_of_[contact.a]],
            .b = contact.on_wall() ? &system_.bodies.back() : &system_.bodies[body_of_[contact.b]],
            .normal = contact.normal,
            .friction = contact.friction};
    row.mass = 1 / (row.a->inverse_mass + row.b->inverse_mass);
    row.target.normal = -std::max(contact.gap, 0.0) * ticks_per_second;
    if (contact.on_wall() && model.walls[contact.b].moves()) {
      const Vec2 at = model.balls.at(contact.a) - row.normal * model.balls.radius[contact.a];
      const Vec2 surface = model.walls[contact.b].pose(0).velocity_at(at);
      row.target.normal += dot(row.normal, surface);
      row.target.tangent = cross(row.normal, surface);
    }
    const Bond& bond = model.bonds[contact.bond];
    row.impulse = {bond.normal_force * half_tick, bond.friction_force * half_tick};
    ContactSystem::apply(row, row.impulse);
    system_.rows.push_back(row);
  }
}

/// How a contact's surfaces will lie at the end of the tick, if the velocities stay as they are.
Nearest RigidSolver::at_end(const Model& model, const Contact& contact, const Row& row) {
  const Balls& balls = model.balls;
  const Vec2 at = balls.at(contact.a) + row.a->motion.velocity * tick_seconds;
  if (!contact.on_wall()) {
    return nearest_disc(at - balls.at(contact.b) - row.b->motion.velocity * tick_seconds,
                        balls.radius[contact.a] + balls.radius[contact.b]);
  }
  const Wall& wall = model.walls[contact.b];
  const Pose pose = wall.pose(tick_seconds);
  const std::uint32_t piece = wall.geometry->follow(contact.piece, pose.to_local(at));
  Nearest nearest = pose.nearest(wall.geometry->pieces[piece], at);
  nearest.distance -= balls.radius[contact.a];
  return nearest;
}

double RigidSolver::first_half(const Model& model, std::span<const Contact> contacts) {
  double unmet = system_.relax();
  for (int round = 0; round < (system_.rows.size() <= 4 ? 4 : 2); ++round) {
    double largest_change = 0;
    for (std::size_t i = 0; i < system_.rows.size(); ++i) {
      Row& row = system_.rows[i];
      const Nearest end = at_end(model, contacts[i], row);
      // Over a sharp bend the first normal is no guide; the impacts will see to it.
      const double alignment = dot(end.normal, row.normal);
      if (alignment < 0.9) continue;
      const double spare = end.distance - std::min(contacts[i].gap, 0.0);
      const double target = dot(row.normal, row.a->motion.velocity - row.b->motion.velocity) -
                            spare * ticks_per_second / alignment;
      if (row.impulse.normal > 0 || spare < 0) {
        largest_change = std::max(largest_change, std::abs(target - row.target.normal));
      }
      row.target.normal = target;
    }
    if (largest_change < 1e-5) break;
    unmet = system_.relax();
  }
  return unmet;
}

void RigidSolver::second_half(const Model& model, std::span<const Contact> contacts) {
  for (std::size_t i = 0; i < system_.rows.size(); ++i) {
    Row& row = system_.rows[i];
    const Contact& contact = contacts[i];
    const double radius = model.balls.radius[contact.a];
    const Nearest end = at_end(model, contact, row);
    if (row.impulse.normal > 0) row.a->pushed = row.b->pushed = true;
    row.active = dot(end.normal, row.normal) >= 0.9 &&
                 (row.impulse.normal > 0 || end.distance <= touching_share * radius);
    row.normal = end.normal;
    row.target = {};
    if (contact.on_wall() && model.walls[contact.b].moves()) {
      const Vec2 at = model.balls.at(contact.a) + row.a->motion.velocity * tick_seconds;
      const Vec2 surface =
          model.walls[contact.b].pose(tick_seconds).velocity_at(at - row.normal * radius);
      row.target = {dot(row.normal, surface), cross(row.normal, surface)};
    }
    const Bond& bond = model.bonds[contact.bond];
    row.impulse = row.active ? Parts{bond.normal_force * half_tick, bond.friction_force * half_tick}
                             : Parts{};
  }
  for (Body& body : std::span(system_.bodies).first(system_.bodies.size() - 1)) {
    body.shift = body.motion.velocity * tick_seconds;
    body.motion.velocity.y += model.gravity * half_tick;
  }
  for (const Row& row : system_.rows) ContactSystem::apply(row, row.impulse);
  system_.relax();
  for (const Row& row : system_.rows) {
    if (row.impulse.normal > 0) row.a->pushed = row.b->pushed = true;
  }
}

/// Still walls do no work, so any energy that an island has gained on them is the scheme's error.
void RigidSolver::shed_gain(const Model& model, std::span<const std::uint32_t> balls,
                            std::span<const Contact> contacts) {
  const auto moves = [&](const Contact& contact) {
    return contact.on_wall() && model.walls[contact.b].moves();
  };
  if (!contacts.back().on_wall() || std::any_of(contacts.begin(), contacts.end(), moves)) return;
  double gain = 0;
  double motion = 0;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const Body& body = system_.bodies[i];
    if (!body.pushed) continue;  // it falls freely, whatever is done here
    const std::uint32_t ball = balls[i];
    const double rim = to_radians(model.balls.spin[ball]) * model.balls.radius[ball];
    gain += (kinetic_energy(body.motion.velocity, body.motion.rim) -
             kinetic_energy(model.balls.velocity(ball), rim) - model.gravity * body.shift.y) *
            model.balls.mass[ball];
    motion += kinetic_energy(body.motion.velocity, 0) * model.balls.mass[ball];
  }
  if (gain <= 1e-13 * motion || motion == 0) return;
  const double scale = std::sqrt(std::max(0.0, 1 - gain / motion));
  for (Body& body : system_.bodies) body.motion.velocity = body.motion.velocity * scale;
}

bool RigidSolver::solve(Model& model, std::span<const std::uint32_t> balls,
                        std::span<const Contact> contacts, bool may_refuse, Flights& flights) {
  load(model, balls, contacts);
  const double unmet = first_half(model, contacts);
  if (may_refuse) {
    double fastest_wall = 0;
    double fastest_gain = 0;
    for (const Contact& contact : contacts) {
      if (!contact.on_wall()) continue;
      const Vec2 surface = model.walls[contact.b].pose(0).velocity_at(model.balls.at(contact.a));
      fastest_wall = std::max(fastest_wall, dot(contact.normal, surface));
    }
    for (std::size_t i = 0; i < balls.size(); ++i) {
      const double gain =
          length(system_.bodies[i].motion.velocity) - length(model.balls.velocity(balls[i]));
      fastest_gain = std::max(fastest_gain, gain - std::abs(model.gravity) * tick_seconds);
    }
    // Either no motion meets every contact, or only a pip's flight from between two fingers does.
    if (fastest_wall > 1e-6 && (unmet > 0.02 * fastest_wall || fastest_gain > 12 * fastest_wall)) {
      return false;
    }
  }
  second_half(model, contacts);
  shed_gain(model, balls, contacts);

  for (std::size_t i = 0; i < system_.rows.size(); ++i) {
    const Row& row = system_.rows[i];
    Bond& bond = model.bonds[contacts[i].bond];
    bond.normal_force = row.impulse.normal / half_tick;
    bond.friction_force = row.impulse.tangent / half_tick;
  }
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const Body& body = system_.bodies[i];
    if (!body.pushed) continue;
    flights.plan(model, balls[i], body.shift, model.limited(body.motion.velocity),
                 to_degrees(body.motion.rim / model.balls.radius[balls[i]]));
  }
  return true;
}

}  // namespace carom::physics
