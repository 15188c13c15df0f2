#include "physics/resting/pile_solver.hpp"

namespace carom::physics {
namespace {

constexpr int substeps = 16;
constexpr double substep = tick_seconds / substeps;
/// Px that a spring gives for each px/s² of force per mass.
constexpr double give = substep * substep * pile_leak / (pile_push * (1 - pile_leak));
/// The share of the overlap allowed that a ball should give under its load, at most.
constexpr double give_share = 0.22;
/// Springs push no harder for overlap beyond this many times that allowed: it is not of their
/// making.
constexpr double deepest_share = 1.25;
/// The friction of smooth balls in a pile that has all but stopped. With none at all, each slip
/// sets off another somewhere, and the pile twitches for many seconds.
constexpr float settling_grip = 0.01F;

PileVector pile_vector(Vec2 velocity, double rim) {
  return {static_cast<float>(velocity.x), static_cast<float>(velocity.y), static_cast<float>(rim)};
}

}  // namespace

void PileSolver::load_bodies(const Model& model, const Part& part, double most_load) {
  const Balls& balls = model.balls;
  std::uint32_t body = part.bodies.first;
  for (std::uint32_t i = part.balls.first; i < part.balls.last; ++i, ++body) {
    const std::uint32_t ball = balls_[i];
    const double load = std::min<double>(balls.details[ball].load, most_load);
    const double inverse =
        1 / std::max(balls.mass[ball],
                     load * give / (give_share * model.slack.pile_overlap(balls.radius[ball])));
    const double rim = rough_ ? to_radians(balls.spin[ball]) * balls.radius[ball] : 0;
    inverse_mass_[body] = static_cast<float>(inverse);
    velocity_[body] = aim_[body] = pile_vector(balls.velocity(ball), rim);
    aim_[body].y += static_cast<float>(model.gravity * substep * balls.mass[ball] * inverse);
    travel_[body] = {};
    load_[body] = 0;
  }
  for (; body < part.bodies.last; ++body) {
    aim_[body] = velocity_[body] = travel_[body] = {};
    inverse_mass_[body] = 0;
  }
}

void PileSolver::load_contacts(const Model& model, const Part& part) {
  PileBatch empty{};
  empty.a.fill(part.bodies.last - 1);
  empty.b = empty.a;
  std::fill(batches_.data() + part.batches.first, batches_.data() + part.batches.last, empty);
  if (rough_) {
    std::fill(grips_.data() + part.batches.first, grips_.data() + part.batches.last, PileGrip{});
  }
  const Balls& balls = model.balls;
  for (const PileLayout::Seat& seat : layout_.seats(part)) {
    const Contact& contact = contacts_[seat.contact];
    double small = balls.radius[contact.a];
    if (!contact.on_wall()) {
      small = std::min(small, balls.radius[contact.b]);
    } else if (const Wall& wall = model.walls[contact.b]; wall.moves()) {
      const Vec2 at = balls.at(contact.a) - contact.normal * small;
      aim_[seat.body_b] = velocity_[seat.body_b] = pile_vector(wall.pose(0).velocity_at(at), 0);
    }
    const float inverse_a = inverse_mass_[seat.body_a];
    const float inverse = inverse_a + inverse_mass_[seat.body_b];
    const float share_a = inverse_a / inverse;
    const Bond& bond = model.bonds[contact.bond];
    const float impulse = static_cast<float>(bond.normal_force * substep) * inverse;
    const float rub = rough_ ? static_cast<float>(bond.friction_force * substep) * inverse : 0;
    const auto normal_x = static_cast<float>(contact.normal.x);
    const auto normal_y = static_cast<float>(contact.normal.y);

    const std::size_t lane = seat.lane % PileBatch::width;
    PileBatch& batch = batches_[seat.lane / PileBatch::width];
    batch.a[lane] = seat.body_a;
    batch.b[lane] = seat.body_b;
    batch.normal_x[lane] = normal_x;
    batch.normal_y[lane] = normal_y;
    batch.share_a[lane] = share_a;
    batch.bias[lane] =
        static_cast<float>(std::max(contact.gap, -deepest_share * model.slack.pile_overlap(small)) *
                           (pile_push / substep));
    batch.impulse[lane] = impulse;
    const float lever = contact.settling ? 0 : 1;
    if (rough_) {
      PileGrip& grip = grips_[seat.lane / PileBatch::width];
      grip.friction[lane] = contact.settling ? settling_grip : static_cast<float>(contact.friction);
      grip.lever[lane] = lever;
      // As if stretched just enough to hold its force, so that a slope does not creep.
      grip.bias[lane] = rub * (1 + 2 * lever) * (-pile_leak / (1 - pile_leak));
      grip.impulse[lane] = rub;
    }

    const float push_x = normal_x * impulse - normal_y * rub;
    const float push_y = normal_y * impulse + normal_x * rub;
    PileVector& a = aim_[seat.body_a];
    a = {a.x + push_x * share_a, a.y + push_y * share_a, a.rim - 2 * lever * rub * share_a};
    const float share_b = 1 - share_a;
    PileVector& b = aim_[seat.body_b];
    b = {b.x - push_x * share_b, b.y - push_y * share_b, b.rim - 2 * lever * rub * share_b};
  }
}

void PileSolver::correct(const Part& part) {
  solve_batches(
      std::span(batches_).subspan(part.batches.first, part.batches.last - part.batches.first),
      rough_ ? grips_.data() + part.batches.first : nullptr, aim_.data());
}

void PileSolver::solve(const Model& model, std::span<const std::uint32_t> balls,
                       std::span<const Contact> contacts, const Workers& workers) {
  balls_ = balls;
  contacts_ = contacts;
  layout_.arrange(model.balls.size(), balls, contacts, workers);
  const auto parts = layout_.parts();
  const std::size_t strips = parts.size() - 1;
  const Part& seam = parts.back();
  rough_ = std::any_of(contacts.begin(), contacts.end(), [](const Contact& contact) {
    return contact.friction > 0 || contact.settling;
  });
  for (auto* column : {&aim_, &velocity_, &travel_}) column->resize(seam.bodies.last);
  for (auto* column : {&inverse_mass_, &load_}) column->resize(seam.bodies.last);
  batches_.resize(seam.batches.last);
  if (rough_) grips_.resize(seam.batches.last);

  // A load beyond the weight of everything comes of a blow or a squeeze, which inertia must not
  // blunt.
  double most_load = 0;
  for (const std::uint32_t ball : balls) most_load += model.balls.mass[ball];
  most_load *= 2 * std::abs(model.gravity);
  workers.run(strips, [&](std::size_t i) {
    load_bodies(model, parts[i], most_load);
    load_contacts(model, parts[i]);
  });
  load_bodies(model, seam, most_load);
  load_contacts(model, seam);

  const PileBodies bodies{aim_.data(), velocity_.data(), travel_.data()};
  for (int step = 0; step < substeps; ++step) {
    correct(seam);
    workers.run(strips, [&](std::size_t i) {
      correct(parts[i]);
      step_bodies(bodies, parts[i].bodies);
    });
  }
}

bool PileSolver::crushes(const Model& model) const {
  for (const Part& part : layout_.parts()) {
    for (const PileLayout::Seat& seat : layout_.seats(part)) {
      const Contact& contact = contacts_[seat.contact];
      if (!contact.on_wall()) continue;
      const PileVector& a = travel_[seat.body_a];
      const PileVector& b = travel_[seat.body_b];
      const double gap = contact.gap + dot(contact.normal, {a.x - b.x, a.y - b.y}) * substep;
      const double allowed = model.slack.pile_overlap(model.balls.radius[contact.a]);
      if (-gap > (model.walls[contact.b].moves() ? 2 : 4) * allowed) return true;
    }
  }
  return false;
}

void PileSolver::damp(const Model& model, std::span<const std::uint32_t> island_of,
                      std::span<Rebound> islands) {
  const auto each_body = [&](auto visit) {
    for (const Part& part : layout_.parts()) {
      for (std::uint32_t i = 0; i < part.balls.size(); ++i) {
        visit(balls_[part.balls.first + i], part.bodies.first + i);
      }
    }
  };
  const Balls& balls = model.balls;
  each_body([&](std::uint32_t ball, std::uint32_t body) {
    Rebound& island = islands[island_of[ball]];
    const PileVector& end = velocity_[body];
    const double mass = balls.mass[ball];
    const double inertia = 1 / inverse_mass_[body];
    const double load = balls.details[ball].load;
    const double rim = rough_ ? to_radians(balls.spin[ball]) * balls.radius[ball] : 0;
    island.mass += mass;
    island.inertia += inertia;
    island.gain += inertia * (kinetic_energy({end.x, end.y}, end.rim) -
                              kinetic_energy(balls.velocity(ball), rim)) -
                   mass * model.gravity * substep * travel_[body].y;
    island.fall += mass * end.y;
    island.squares += mass * end.y * end.y;
    island.strain += load * load * inverse_mass_[body] * (2 * give);
  });
  std::uint32_t last = none;
  float kept = 1;
  each_body([&](std::uint32_t ball, std::uint32_t body) {
    if (std::exchange(last, island_of[ball]) != island_of[ball]) {
      kept = static_cast<float>(islands[last].kept(model.gravity));
    }
    velocity_[body].y *= kept;
  });
}

void PileSolver::keep_forces(Model& model, const Part& part) {
  for (const PileLayout::Seat& seat : layout_.seats(part)) {
    const std::size_t batch = seat.lane / PileBatch::width;
    const std::size_t lane = seat.lane % PileBatch::width;
    const float to_force =
        static_cast<float>(1 / substep) / (inverse_mass_[seat.body_a] + inverse_mass_[seat.body_b]);
    const float force = batches_[batch].impulse[lane] * to_force;
    Bond& bond = model.bonds[contacts_[seat.contact].bond];
    bond.normal_force = force;
    bond.friction_force = rough_ ? grips_[batch].impulse[lane] * to_force : 0;
    load_[seat.body_a] = std::max(load_[seat.body_a], force);
    load_[seat.body_b] = std::max(load_[seat.body_b], force);
  }
}

void PileSolver::commit(Model& model, const Workers& workers, Flights& flights) {
  const auto parts = layout_.parts();
  keep_forces(model, parts.back());
  Balls& balls = model.balls;
  const std::uint32_t first_flight = flights.make_room(balls_.size());
  workers.run(parts.size() - 1, [&](std::size_t strip) {
    const Part& part = parts[strip];
    keep_forces(model, part);
    std::uint32_t body = part.bodies.first;
    for (std::uint32_t i = part.balls.first; i < part.balls.last; ++i, ++body) {
      const std::uint32_t ball = balls_[i];
      const PileVector& velocity = velocity_[body];
      // Quick to rise and slow to fall, so that a ball's inertia does not follow its shaking.
      float& load = balls.details[ball].load;
      load += (load_[body] - load) * (load_[body] > load ? 0.25F : 0.05F);
      flights.start(model, ball, first_flight + i);
      flights.plan(model, ball, Vec2{travel_[body].x, travel_[body].y} * substep,
                   {velocity.x, velocity.y},
                   rough_ ? to_degrees(velocity.rim / balls.radius[ball]) : balls.spin[ball]);
    }
  });
}

}  // namespace carom::physics
