#include "physics/resting/rigid_solver.hpp"

namespace carom::physics {
namespace {

constexpr double half_tick = tick_seconds / 2;
constexpr double tolerance = 1e-7;  // px/s
constexpr int most_sweeps = 96;

}  // namespace

void RigidSolver::apply(const Row& row, Parts impulse) {
  const Vec2 total = row.normal * impulse.normal + perpendicular(row.normal) * impulse.tangent;
  row.a->velocity += total * row.a->inverse_mass;
  row.b->velocity -= total * row.b->inverse_mass;
  row.a->rim_speed -= 2 * impulse.tangent * row.a->inverse_mass;
  row.b->rim_speed -= 2 * impulse.tangent * row.b->inverse_mass;
}

/// Returns the size of the corrections that it made, weighted by mass.
double RigidSolver::sweep() {
  double size = 0;
  largest_step_ = 0;
  for (Row& row : rows_) {
    if (!row.active) continue;
    const Vec2 relative = row.a->velocity - row.b->velocity;
    const double parting = dot(row.normal, relative) - row.target.normal;
    const double slip =
        cross(row.normal, relative) - row.a->rim_speed - row.b->rim_speed - row.target.tangent;
    const double normal = std::max(0.0, row.impulse.normal - row.mass * parting);
    const double grip = row.friction * normal;
    const double tangent = std::clamp(row.impulse.tangent - row.mass * slip / 3, -grip, grip);
    row.step = {normal - row.impulse.normal, tangent - row.impulse.tangent};
    row.impulse = {normal, tangent};
    apply(row, row.step);
    const double square =
        (row.step.normal * row.step.normal + 3 * row.step.tangent * row.step.tangent) / row.mass;
    size += square;
    largest_step_ = std::max(largest_step_, square / row.mass);
  }
  largest_step_ = std::sqrt(largest_step_);
  return size;
}

/// Returns the px/s by which the worst contact is still unmet.
double RigidSolver::relax() {
  double last_size = 0;
  for (int sweeps = 1;; ++sweeps) {
    const double size = sweep();
    if (rows_.size() == 1) return 0;
    if (largest_step_ < tolerance || sweeps == most_sweeps) return largest_step_;
    const double carry = size < last_size ? size / last_size : 0;
    last_size = size;
    for (Row& row : rows_) {
      if (!row.active) continue;
      // A contact that has let go must not be carried into pulling.
      const Parts extra = row.impulse.normal > 0
                              ? Parts{carry * row.heading.normal, carry * row.heading.tangent}
                              : Parts{};
      apply(row, extra);
      row.impulse = {row.impulse.normal + extra.normal, row.impulse.tangent + extra.tangent};
      row.heading = {extra.normal + row.step.normal, extra.tangent + row.step.tangent};
    }
  }
}

void RigidSolver::load(const Model& model, std::span<const std::uint32_t> balls,
                       std::span<const Contact> contacts) {
  bodies_.clear();
  body_of_.resize(model.balls.size());
  for (const std::uint32_t ball : balls) {
    body_of_[ball] = static_cast<std::uint32_t>(bodies_.size());
    bodies_.push_back({model.balls.velocity(ball) + Vec2{0, model.gravity * half_tick},
                       to_radians(model.balls.spin[ball]) * model.balls.radius[ball],
                       1 / model.balls.mass[ball]});
  }
  bodies_.emplace_back();
  rows_.clear();
  for (const Contact& contact : contacts) {
    Row row{.a = &bodies_[body_of_[contact.a]],
            .b = contact.on_wall() ? &bodies_.back() : &bodies_[body_of_[contact.b]],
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
    apply(row, row.impulse);
    rows_.push_back(row);
  }
}

/// How a contact's surfaces will lie at the end of the tick, if the velocities stay as they are.
Nearest RigidSolver::at_end(const Model& model, const Contact& contact, const Row& row) {
  const Balls& balls = model.balls;
  const Vec2 at = balls.at(contact.a) + row.a->velocity * tick_seconds;
  if (!contact.on_wall()) {
    return nearest_disc(at - balls.at(contact.b) - row.b->velocity * tick_seconds,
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
  double unmet = relax();
  for (int round = 0; round < 4; ++round) {
    double largest_change = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      Row& row = rows_[i];
      const Nearest end = at_end(model, contacts[i], row);
      // Over a sharp bend the first normal is no guide; the impacts will see to it.
      const double alignment = dot(end.normal, row.normal);
      if (alignment < 0.9) continue;
      const double spare = end.distance - std::min(contacts[i].gap, 0.0);
      const double target =
          dot(row.normal, row.a->velocity - row.b->velocity) - spare * ticks_per_second / alignment;
      if (row.impulse.normal > 0 || spare < 0) {
        largest_change = std::max(largest_change, std::abs(target - row.target.normal));
      }
      row.target.normal = target;
    }
    if (largest_change < 1e-5) break;
    unmet = relax();
  }
  return unmet;
}

void RigidSolver::second_half(const Model& model, std::span<const Contact> contacts) {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Row& row = rows_[i];
    const Contact& contact = contacts[i];
    const double radius = model.balls.radius[contact.a];
    const Nearest end = at_end(model, contact, row);
    if (row.impulse.normal > 0) row.a->pushed = row.b->pushed = true;
    row.active = dot(end.normal, row.normal) >= 0.9 &&
                 (row.impulse.normal > 0 || end.distance <= touching_share * radius);
    row.normal = end.normal;
    row.target = {};
    if (contact.on_wall() && model.walls[contact.b].moves()) {
      const Vec2 at = model.balls.at(contact.a) + row.a->velocity * tick_seconds;
      const Vec2 surface =
          model.walls[contact.b].pose(tick_seconds).velocity_at(at - row.normal * radius);
      row.target = {dot(row.normal, surface), cross(row.normal, surface)};
    }
    const Bond& bond = model.bonds[contact.bond];
    row.impulse = row.active ? Parts{bond.normal_force * half_tick, bond.friction_force * half_tick}
                             : Parts{};
  }
  for (Body& body : std::span(bodies_).first(bodies_.size() - 1)) {
    body.shift = body.velocity * tick_seconds;
    body.velocity.y += model.gravity * half_tick;
  }
  for (const Row& row : rows_) apply(row, row.impulse);
  relax();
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
      const double gain = length(bodies_[i].velocity) - length(model.balls.velocity(balls[i]));
      fastest_gain = std::max(fastest_gain, gain - std::abs(model.gravity) * tick_seconds);
    }
    // Either no motion meets every contact, or only a pip's flight from between two fingers does.
    if (fastest_wall > 1e-6 && (unmet > 0.02 * fastest_wall || fastest_gain > 12 * fastest_wall)) {
      return false;
    }
  }
  second_half(model, contacts);

  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Row& row = rows_[i];
    if (row.impulse.normal > 0) row.a->pushed = row.b->pushed = true;
    Bond& bond = model.bonds[contacts[i].bond];
    bond.normal_force = row.impulse.normal / half_tick;
    bond.friction_force = row.impulse.tangent / half_tick;
  }
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const Body& body = bodies_[i];
    if (!body.pushed) continue;
    flights.plan(model, balls[i], body.shift, model.limited(body.velocity),
                 to_degrees(body.rim_speed / model.balls.radius[balls[i]]));
  }
  return true;
}

}  // namespace carom::physics
