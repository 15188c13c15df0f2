#pragma once

#include <span>
#include <vector>

#include "physics/impacts/flights.hpp"
#include "physics/resting/contacts.hpp"

namespace carom::physics {

/// Moves a small island of resting balls through a tick, rigidly and in doubles.
///
/// It is the RATTLE scheme: half a tick of force that lands each ball on its true surface at the
/// end of the tick, then half a tick that leaves it moving along that surface. That is exact on a
/// ramp and keeps the energy of a ball that swings in a bowl. Each half is solved by Gauss-Seidel
/// sweeps with conjugate-gradient steps between them, which is what carries a mass ratio of 1,000.
class RigidSolver {
 public:
  /// Returns false, having planned nothing, if `may_refuse` and the walls would crush the island.
  bool solve(Model& model, std::span<const std::uint32_t> balls, std::span<const Contact> contacts,
             bool may_refuse, Flights& flights);

 private:
  struct Body {
    Vec2 velocity{};
    double rim_speed = 0;  // px/s, of its spin
    double inverse_mass = 0;
    Vec2 shift{};
    bool pushed = false;
  };
  /// One number along a contact's normal and one along its tangent.
  struct Parts {
    double normal = 0, tangent = 0;
  };
  struct Row {
    Body* a = nullptr;
    Body* b = nullptr;
    Vec2 normal{};
    double mass = 0;
    double friction = 0;
    Parts target;  // the least parting speed, and the speed of a wall's surface
    Parts impulse, step, heading;
    bool active = true;
  };

  void load(const Model& model, std::span<const std::uint32_t> balls,
            std::span<const Contact> contacts);
  [[nodiscard]] static Nearest at_end(const Model& model, const Contact& contact, const Row& row);
  double first_half(const Model& model, std::span<const Contact> contacts);
  void second_half(const Model& model, std::span<const Contact> contacts);
  double relax();
  double sweep();
  static void apply(const Row& row, Parts impulse);

  std::vector<Body> bodies_;  // the last stands for every wall
  std::vector<Row> rows_;
  std::vector<std::uint32_t> body_of_;  // by ball
  double largest_step_ = 0;             // px/s, in the last sweep
};

}  // namespace carom::physics
