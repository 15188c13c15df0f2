#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/solver/system.hpp"

namespace carom::physics {

/// Solves the constraints of a spanning forest exactly, in linear time, friction included. Sweeps
/// alone would need thousands of rounds for a long chain, or for a heavy ball on a light one.
class Forest {
 public:
  /// Appends to `order` those of the constraints that make no loop, the most loaded first, in the
  /// order in which they are eliminated.
  void span(const System& system, std::span<std::uint32_t> constraints,
            std::vector<std::uint32_t>& order);
  /// `mass` is the island's. Friction is left alone unless `rubbing`, and so is all if it is right
  /// to `tolerance` px/s. Returns the px/s changed.
  double solve(System& system, std::span<const std::uint32_t> order, double mass, bool rubbing,
               double tolerance);

 private:
  /// The most significant bit of an entry of the order says that side `a` is the parent.
  static constexpr std::uint32_t parent_is_a = 1U << 31U;
  /// Along x, along y and round the rim.
  using Triple = std::array<double, 3>;
  struct Joint {
    std::uint32_t degree = 0, edges = 0;   // the last is the xor of its constraints
    std::array<Triple, 3> inverse_mass{};  // with all that hangs from it
    Triple change{}, impulse{};
  };
  /// One unknown: an impulse, with its friction if that slides, or else a friction that sticks.
  struct Row {
    Triple feels{};  // how much an impulse on the parent adds to its speed
    double speed = 0, inverse = 0, change = 0;
  };
  struct Pivot {
    Constraint* constraint = nullptr;
    const Constraint::Side *child = nullptr, *parent = nullptr;
    double drag = 0;  // its friction over its impulse, while it slides
    bool sticks = false;
    Row push{}, rub{};
    double coupling = 0;  // how much `rub` adds to the speed of `push`
    /// The shares of its change after which it would let go, and would start or stop sliding.
    double holds = never, grips = never;
  };

  void choose(System& system, std::span<const std::uint32_t> order, bool rubbing, double tolerance);
  template <std::size_t freedoms>
  bool eliminate(const System& system, double softening);
  void find_limits(const System& system, Pivot& pivot, double sense) const;

  std::vector<Joint> nodes_;  // by body
  std::vector<std::uint32_t> roots_;
  std::vector<Pivot> pivots_;
};

}  // namespace carom::physics
