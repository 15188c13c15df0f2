#include "physics/resting/resting.hpp"

#include <utility>

namespace carom::physics {
namespace {

/// How many times the calm speed a pile's balls may move, on the whole, as it settles.
constexpr double settling_speeds = 8;

bool pushes(const Model& model, const Contact& contact) {
  const Wall& wall = model.walls[contact.b];
  return wall.moves() &&
         dot(contact.normal, wall.pose(0).velocity_at(model.balls.at(contact.a))) > 1e-6;
}

/// Whether a moving wall pushes on the contacts and some other wall is there to push against.
bool may_pinch(const Model& model, std::span<const Contact> contacts) {
  if (contacts.empty() || !model.walls.any_moving()) return false;
  bool pushed = false;
  bool two_walls = false;
  // Those on walls come last.
  for (auto contact = contacts.rbegin(); contact != contacts.rend() && contact->on_wall();
       ++contact) {
    pushed = pushed || pushes(model, *contact);
    two_walls = two_walls || contact->b != contacts.back().b;
  }
  return pushed && two_walls;
}

/// Whether a wall pushes on a ball of a pile that has for a while had no room.
bool jams(const Model& model, std::span<const Contact> contacts) {
  return std::any_of(contacts.begin(), contacts.end(), [&](const Contact& contact) {
    return contact.on_wall() && model.balls.details[contact.a].crowded_ticks >= 2 &&
           pushes(model, contact);
  });
}

/// Stops, for this tick, each moving wall that pushes on one of the contacts.
void stall_walls(Model& model, std::span<const Contact> contacts) {
  for (const Contact& contact : contacts) {
    if (contact.on_wall() && pushes(model, contact)) model.walls[contact.b].stops_at = 0;
  }
}

}  // namespace

void Resting::plan(Model& model, const BroadPhase& broad, const Workers& workers,
                   Flights& flights) {
  sleepers_.clear();
  finder_.find(model, broad, workers);
  if (finder_.contacts.empty() && model.bonds.empty()) return;
  join_balls(model);
  find_islands(model);
  decide_fates(model);
  renew_bonds(model);
  // Once a wall has stalled, the islands that were solved with it moving must be solved again.
  for (int attempt = 0; !solve(model, workers, attempt < 3, flights); ++attempt) {
    flights.reset(model.balls.size(), 0);
  }
  for (const std::uint32_t ball : sleepers_) {
    // A ball may spin on in its sleep, if nothing rubs on it.
    const double spin = model.balls.spin[ball];
    flights.plan(model, ball, {}, {},
                 std::abs(to_radians(spin)) < 0.1 && model.balls.is(ball, Balls::piled) ? 0 : spin);
  }
}

std::uint32_t Resting::root(std::uint32_t ball) {
  while (parent_[ball] != ball) ball = parent_[ball] = parent_[parent_[ball]];
  return ball;
}

/// Joins the balls that touch, and tallies the contacts of each.
void Resting::join_balls(const Model& model) {
  parent_.resize(model.balls.size(), none);
  tallies_.resize(model.balls.size());
  const auto touch = [this](std::uint32_t ball) {
    if (parent_[ball] == none) {
      parent_[ball] = ball;
      tallies_[ball] = {};
    }
    ++tallies_[ball].contacts;
    return root(ball);
  };
  for (const Contact& contact : finder_.contacts) {
    const std::uint32_t first = touch(contact.a);
    Tally& tally = tallies_[contact.a];
    ++tally.first_in;
    tally.grounded |= contact.on_wall() || contact.bond != none;
    if (contact.on_wall()) {
      tally.driven |= model.walls[contact.b].moves();
      tally.changed |= model.walls[contact.b].changed;
      continue;
    }
    const std::uint32_t second = touch(contact.b);
    parent_[std::max(first, second)] = std::min(first, second);
  }
}

void Resting::find_islands(Model& model) {
  Balls& balls = model.balls;
  island_of_.resize(balls.size());
  islands_.clear();
  touched_.clear();
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const std::uint32_t parent = std::exchange(parent_[ball], none);
    if (parent == none) continue;
    touched_.push_back(ball);
    // A parent is an earlier row, so its island is known.
    island_of_[ball] =
        parent == ball ? static_cast<std::uint32_t>(islands_.size()) : island_of_[parent];
    Island& island = parent == ball ? islands_.emplace_back() : islands_[island_of_[ball]];
    const Tally& tally = tallies_[ball];
    BallDetails& details = balls.details[ball];
    // A sleeper that has gained or lost a contact has had its support changed.
    if (balls.is(ball, Balls::asleep) && details.contacts != tally.contacts) details.calm_ticks = 0;
    details.contacts = tally.contacts;
    const double slow = settling_speeds * model.slack.calm_speed(balls.radius[ball]);
    island.stir += dot(balls.velocity(ball), balls.velocity(ball)) - slow * slow;
    ++island.balls;
    island.contacts += tally.first_in;
    island.grounded |= tally.grounded;
    island.driven |= tally.driven;
    island.restless |= tally.driven || tally.changed || details.calm_ticks < ticks_to_sleep;
  }
}

void Resting::decide_fates(Model& model) {
  // The rigid solver costs tens of times as much for a contact, so a busy scene uses it less.
  const std::uint32_t most_rigid = finder_.contacts.size() <= 256 ? 64 : 8;
  std::uint32_t rigid_balls = 0;
  std::uint32_t rigid_contacts = 0;
  for (Island& island : islands_) {
    if (!island.grounded) continue;
    island.fate = island.contacts > most_rigid ? Fate::pile : Fate::rigid;
    if (!island.restless) island.fate = Fate::sleeps;
    if (island.fate != Fate::rigid) continue;
    island.next_ball = std::exchange(rigid_balls, rigid_balls + island.balls);
    island.next_contact = std::exchange(rigid_contacts, rigid_contacts + island.contacts);
  }
  rigid_balls_.resize(rigid_balls);
  rigid_contacts_.resize(rigid_contacts);
  pile_balls_.clear();

  Balls& balls = model.balls;
  for (std::uint8_t& flags : balls.flags) flags &= ~(Balls::resting | Balls::piled | Balls::asleep);
  for (const std::uint32_t ball : touched_) {
    Island& island = islands_[island_of_[ball]];
    balls.set(ball, Balls::resting, island.grounded);
    balls.set(ball, Balls::piled, island.grounded && island.contacts > most_rigid);
    if (island.fate == Fate::rigid) rigid_balls_[island.next_ball++] = ball;
    if (island.fate == Fate::pile) pile_balls_.push_back(ball);
    if (island.fate != Fate::sleeps) continue;
    balls.set(ball, Balls::asleep, true);
    sleepers_.push_back(ball);
  }
}

/// Makes this tick's bonds, and leaves in the finder only the contacts of piles.
void Resting::renew_bonds(Model& model) {
  std::swap(old_bonds_, model.bonds);
  model.bonds.clear();
  std::size_t kept = 0;
  for (const Contact& contact : finder_.contacts) {
    Island& island = islands_[island_of_[contact.a]];
    if (island.fate == Fate::falls) {
      finder_.loose.push_back({contact.a, contact.b});
      continue;
    }
    const BondKey key = contact.on_wall()
                            ? model.bond_key(contact.a, contact.b,
                                             model.walls[contact.b].geometry->pieces[contact.piece])
                            : model.bond_key(contact.a, contact.b);
    const Bond old = contact.bond == none ? Bond{} : old_bonds_[contact.bond];
    const std::uint32_t bond = model.bonds.add(key, old.normal_force, old.friction_force);
    if (island.fate == Fate::sleeps) continue;
    Contact& moved = island.fate == Fate::rigid ? rigid_contacts_[island.next_contact++]
                                                : finder_.contacts[kept++];
    moved = contact;
    moved.bond = bond;
    moved.settling = island.stir < 0 && !island.driven && model.gravity != 0 &&
                     contact.friction == 0 && !contact.on_wall();
  }
  finder_.contacts.resize(kept);
}

/// Returns false if it had to stall a wall.
bool Resting::solve(Model& model, const Workers& workers, bool may_stall, Flights& flights) {
  bool solved = true;
  for (const Island& island : islands_) {
    if (island.fate != Fate::rigid) continue;
    const auto balls =
        std::span(rigid_balls_).subspan(island.next_ball - island.balls, island.balls);
    const auto contacts =
        std::span(rigid_contacts_).subspan(island.next_contact - island.contacts, island.contacts);
    if (rigid_.solve(model, balls, contacts, may_stall && may_pinch(model, contacts), flights))
      continue;
    stall_walls(model, contacts);
    solved = false;
  }
  if (!solved || pile_balls_.empty()) return solved;

  const std::vector<Contact>& contacts = finder_.contacts;
  pile_.solve(model, pile_balls_, contacts, workers);
  if (may_stall && may_pinch(model, contacts) && (jams(model, contacts) || pile_.crushes(model))) {
    stall_walls(model, contacts);
    return false;
  }
  rebounds_.clear();
  for (const Island& island : islands_) rebounds_.push_back({.driven = island.driven});
  pile_.damp(model, island_of_, rebounds_);
  pile_.commit(model, workers, flights);
  return true;
}

}  // namespace carom::physics
