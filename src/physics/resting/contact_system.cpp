#include "physics/resting/contact_system.hpp"

#include <algorithm>

namespace carom::physics {
namespace {

using Parts = ContactSystem::Parts;
using Row = ContactSystem::Row;

constexpr double solved_speed = 1e-7;  // px/s
constexpr int most_rounds = 6;
constexpr int sweeps_in_round = 3;
/// A direction whose impulses nearly cancel on every body only builds up stress, as in a jam.
constexpr double least_response = 1e-8;

/// How fast a contact parts and slips beyond its targets.
Parts error_of(const Row& row) {
  const Vec2 relative = row.a->motion.velocity - row.b->motion.velocity;
  return {dot(row.normal, relative) - row.target.normal,
          cross(row.normal, relative) - row.a->motion.rim - row.b->motion.rim - row.target.tangent};
}

/// How far along its heading a contact can go before it would pull, or grip beyond its friction.
double room_of(const Row& row, double step) {
  if (row.impulse.normal + step * row.heading.normal < 0) {
    step = -row.impulse.normal / row.heading.normal;
  }
  if (row.weight.tangent == 0) return step;
  for (const double side : {-1.0, 1.0}) {
    const double spare = row.friction * row.impulse.normal - side * row.impulse.tangent;
    const double rate = row.friction * row.heading.normal - side * row.heading.tangent;
    if (rate < 0 && spare + step * rate < 0) step = std::max(0.0, -spare / rate);
  }
  return step;
}

}  // namespace

void ContactSystem::apply(const Row& row, Parts impulse, Twist Body::* to) {
  const Vec2 total = row.normal * impulse.normal + perpendicular(row.normal) * impulse.tangent;
  Twist& a = row.a->*to;
  Twist& b = row.b->*to;
  a.velocity += total * row.a->inverse_mass;
  b.velocity -= total * row.b->inverse_mass;
  a.rim -= 2 * impulse.tangent * row.a->inverse_mass;
  b.rim -= 2 * impulse.tangent * row.b->inverse_mass;
}

/// Returns the largest correction that it made, in px/s.
double ContactSystem::sweep() {
  double largest = 0;
  for (Row& row : rows) {
    if (!row.active) continue;
    const Parts error = error_of(row);
    const double normal = std::max(0.0, row.impulse.normal - row.mass * error.normal);
    const double grip = row.friction * normal;
    const double tangent =
        std::clamp(row.impulse.tangent - row.mass * error.tangent * (1.0 / 3), -grip, grip);
    const Parts step{normal - row.impulse.normal, tangent - row.impulse.tangent};
    row.impulse = {normal, tangent};
    apply(row, step);
    largest = std::max(largest, (std::abs(step.normal) + std::abs(step.tangent)) *
                                    (row.a->inverse_mass + row.b->inverse_mass));
  }
  return largest;
}

/// Conjugate gradients on the impulses that are clear of their bounds, until one reaches its own.
void ContactSystem::descend() {
  for (Row& row : rows) {
    const bool pushes = row.active && row.impulse.normal > 0;
    const bool grips = pushes && std::abs(row.impulse.tangent) < row.friction * row.impulse.normal;
    row.weight = {pushes ? row.mass : 0, grips ? row.mass * (1.0 / 3) : 0};
    row.heading = {};
  }
  double last_size = 0;
  for (std::size_t turn = 0; turn < 2 * rows.size() + 4; ++turn) {
    double size = 0;
    double worst = 0;
    for (const Row& row : rows) {
      const Parts error = error_of(row);
      size += row.weight.normal * error.normal * error.normal +
              row.weight.tangent * error.tangent * error.tangent;
      if (row.weight.normal > 0) worst = std::max(worst, std::abs(error.normal));
      if (row.weight.tangent > 0) worst = std::max(worst, std::abs(error.tangent));
    }
    if (worst < solved_speed / 4) return;
    const double carry = turn == 0 ? 0 : size / last_size;
    last_size = size;

    for (Body& body : bodies) body.trial = {};
    double spread = 0;
    for (Row& row : rows) {
      const Parts error = error_of(row);
      row.heading = {carry * row.heading.normal - row.weight.normal * error.normal,
                     carry * row.heading.tangent - row.weight.tangent * error.tangent};
      spread +=
          (row.heading.normal * row.heading.normal + row.heading.tangent * row.heading.tangent) *
          (row.a->inverse_mass + row.b->inverse_mass);
      apply(row, row.heading, &Body::trial);
    }
    double response = 0;
    for (const Body& body : bodies) {
      if (body.inverse_mass == 0) continue;
      const Twist& trial = body.trial;
      response +=
          (dot(trial.velocity, trial.velocity) + trial.rim * trial.rim / 2) / body.inverse_mass;
    }
    if (!(response > least_response * spread)) return;

    const double whole = size / response;
    double step = whole;
    for (const Row& row : rows) step = room_of(row, step);
    for (Row& row : rows) {
      row.impulse = {row.impulse.normal + step * row.heading.normal,
                     row.impulse.tangent + step * row.heading.tangent};
    }
    for (Body& body : bodies) {
      body.motion = {body.motion.velocity + body.trial.velocity * step,
                     body.motion.rim + body.trial.rim * step};
    }
    if (step < whole) return;
  }
}

double ContactSystem::relax() {
  for (int round = 0;; ++round) {
    double unmet = 0;
    for (int i = 0; i < sweeps_in_round; ++i) {
      unmet = sweep();
      if (rows.size() == 1) return 0;
      if (unmet < solved_speed) return unmet;
    }
    if (round == most_rounds) return unmet;
    descend();
  }
}

}  // namespace carom::physics
