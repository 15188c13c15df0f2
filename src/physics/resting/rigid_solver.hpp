#pragma once

#include <span>
#include <vector>

#include "physics/impacts/flights.hpp"
#include "physics/resting/contact_system.hpp"
#include "physics/resting/contacts.hpp"

namespace carom::physics {

/// Moves a small island of resting balls through a tick, rigidly and in doubles.
///
/// It is the RATTLE scheme: half a tick of force that lands each ball on its true surface at the
/// end of the tick, then half a tick that leaves it moving along that surface. That is exact on a
/// ramp and keeps the energy of a ball that swings in a bowl.
class RigidSolver {
 public:
  /// Returns false, having planned nothing, if `may_refuse` and the walls would crush the island.
  bool solve(Model& model, std::span<const std::uint32_t> balls, std::span<const Contact> contacts,
             bool may_refuse, Flights& flights);

 private:
  using Body = ContactSystem::Body;
  using Parts = ContactSystem::Parts;
  using Row = ContactSystem::Row;

  void load(const Model& model, std::span<const std::uint32_t> balls,
            std::span<const Contact> contacts);
  [[nodiscard]] static Nearest at_end(const Model& model, const Contact& contact, const Row& row);
  double first_half(const Model& model, std::span<const Contact> contacts);
  void second_half(const Model& model, std::span<const Contact> contacts);
  void shed_gain(const Model& model, std::span<const std::uint32_t> balls,
                 std::span<const Contact> contacts);

  ContactSystem system_;                // its last body stands for every wall
  std::vector<std::uint32_t> body_of_;  // by ball
};

}  // namespace carom::physics
