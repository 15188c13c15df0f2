#pragma once

#include <carom/vec2.hpp>
#include <vector>

namespace carom::physics {

/// Finds the impulses that keep a few rigid discs from closing on each other, with Coulomb
/// friction.
///
/// Gauss-Seidel sweeps decide which contacts push and which grip. Alone they would need thousands
/// of turns for a long row or a heavy ball on a light one, so conjugate gradients finish the job on
/// the contacts that they have chosen.
struct ContactSystem {
  struct Twist {
    Vec2 velocity{};
    double rim = 0;  // px/s, of its spin
  };
  struct Body {
    Twist motion;
    double inverse_mass = 0;
    Twist trial{};  // the change that the direction being tried would make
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
    Parts target{};  // the least parting speed, and the speed of a wall's surface
    Parts impulse{};
    Parts weight{};  // its effective masses, or 0 where the impulse is at a bound
    Parts heading{};
    bool active = true;
  };

  static void apply(const Row& row, Parts impulse, Twist Body::* to = &Body::motion);
  /// Returns the px/s by which the worst contact is still unmet.
  double relax();

  std::vector<Body> bodies;
  std::vector<Row> rows;

 private:
  double sweep();
  void descend();
};

}  // namespace carom::physics
