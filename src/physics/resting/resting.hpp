#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/resting/contacts.hpp"
#include "physics/resting/pile_solver.hpp"
#include "physics/resting/rigid_solver.hpp"

namespace carom::physics {

/// Plans the tick of every ball that rests on something: groups the contacts into islands, lets the
/// calm ones sleep, and gives each of the rest to the solver that suits its size.
class Resting {
 public:
  void plan(Model& model, const BroadPhase& broad, const Workers& workers, Flights& flights);

  /// The near pairs that do not rest together.
  [[nodiscard]] std::span<const Pair> loose() const { return finder_.loose; }
  /// The deepest at the start of the tick, as a share of the smaller radius.
  [[nodiscard]] double overlap() const { return finder_.overlap; }
  [[nodiscard]] std::size_t sleepers() const { return sleepers_.size(); }

 private:
  enum class Fate : std::uint8_t { falls, sleeps, rigid, pile };
  struct Island {
    std::uint32_t balls = 0, contacts = 0;          // how many
    std::uint32_t next_ball = 0, next_contact = 0;  // where they go in the sorted lists
    bool grounded = false;                          // it touches a wall, or was bonded before
    bool restless = false;
    bool driven = false;  // it touches a moving wall
    double stir = 0;      // negative once it has all but stopped
    Fate fate = Fate::falls;
  };
  /// Of one ball's contacts.
  struct Tally {
    std::uint32_t first_in = 0;  // those that name it first
    std::uint8_t contacts = 0;   // modulo 256
    bool grounded = false, driven = false, changed = false;
  };

  std::uint32_t root(std::uint32_t ball);
  void join_balls(const Model& model);
  void find_islands(Model& model);
  void decide_fates(Model& model);
  void renew_bonds(Model& model);
  bool solve(Model& model, const Workers& workers, bool may_stall, Flights& flights);

  ContactFinder finder_;
  RigidSolver rigid_;
  PileSolver pile_;
  Bonds old_bonds_;
  std::vector<Island> islands_;
  std::vector<Rebound> rebounds_;                  // by island
  std::vector<std::uint32_t> touched_;             // balls with a contact
  std::vector<std::uint32_t> parent_, island_of_;  // by ball
  std::vector<Tally> tallies_;                     // by ball
  std::vector<std::uint32_t> rigid_balls_, pile_balls_, sleepers_;
  std::vector<Contact> rigid_contacts_;
};

}  // namespace carom::physics
