#pragma once

#include <cstdint>
#include <vector>

#include "physics/model/model.hpp"
#include "physics/order.hpp"
#include "physics/workers.hpp"

namespace carom::physics {

/// The field of the things that pull. Far pullers are taken together (Barnes and Hut), so the cost
/// grows as n log n.
class PullField {
 public:
  /// Has the model hold the pull on each ball where it now is.
  void measure(Model& model, const Workers& workers);
  /// After a tick of `seconds` under the pulls of its start, gives each ball the difference that
  /// makes the step velocity Verlet's, which is symplectic.
  void correct(Model& model, const Workers& workers, double seconds);
  /// The energy of all the balls in the field.
  static double energy(const Model& model);

 private:
  struct Puller {
    Vec2 at{};
    double strength = 0;  // px³/s²
    double size = 0;      // px of it that no ball which it blocks can enter; 0 if it is hollow
    double core = 0;      // px within which its pull is bounded, for a ball that can get inside
    std::uint32_t ball = none;
    std::uint32_t order = 0;  // settles ties in sorting
    Group group = 0;
    double rough = 0;  // the sum of the squares of the pulls of cells on it
  };
  /// Pullers of one group and sign that are near each other. Stored depth first.
  struct Cell {
    Vec2 at{};
    double strength = 0;
    double far = 0;  // px beyond which it acts as one
    Rows pullers{};
    std::uint32_t after = 0;  // the first cell that is not below this one
  };

  /// Whether it feels the pull of a group that it pulls.
  static bool is_mutual(const Model& model, const Puller& puller, Group group) {
    return puller.ball != none && !model.groups.has(group, puller.group, Groups::unpulled);
  }

  void gather(const Model& model);
  void split(Rows pullers);
  /// Calls `visit(cell, blocked)` with the top of each tree that balls of a group feel, and whether
  /// they collide with its pullers.
  template <typename Visit>
  void each_tree(const Model& model, Group group, Visit visit) const;
  /// Calls `visit(offset, strength, core, puller)` for each puller under a cell, or cell of them,
  /// as a ball feels it. Only a cell has no core.
  template <typename Visit>
  void each_felt(std::uint32_t index, std::uint32_t ball, Vec2 at, bool blocked, Visit visit) const;
  /// Returns what that adds to a puller's `rough`.
  double add_pull(Model& model, std::uint32_t index, std::uint32_t ball, bool blocked) const;
  void add_pull(Model& model, std::uint32_t index, Rows rows, bool blocked) const;
  void measure_leaf(Model& model, const Cell& leaf, bool mutual);
  void cancel_thrust(Model& model) const;
  void bear_corrections(Model& model, double seconds);
  void turn_corrections(Model& model);

  std::vector<Puller> pullers_;
  std::vector<Cell> cells_;
  std::vector<Vec2> before_;
  std::vector<Vec2> turned_;  // by ball: px/s that impacts add to its correction; 0 between ticks
  std::vector<std::uint32_t> impacts_;  // the first rebound of each
  TimeOrder order_;
};

}  // namespace carom::physics
