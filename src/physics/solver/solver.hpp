#pragma once

#include <cstdint>
#include <vector>

#include "physics/solver/extrapolation.hpp"
#include "physics/solver/forest.hpp"
#include "physics/solver/pace.hpp"
#include "physics/solver/wedge.hpp"

namespace carom::physics {

/// Takes an island's steps. Each gives every body a parabola on which its constraints hold.
class Solver {
 public:
  void begin_tick() { order_.clear(); }
  /// Solves the island's step from `now`.
  void step(Model& model, Islands& islands, Island& island, double now);

  /// The walls that the last step has stalled.
  std::vector<std::uint32_t> stalled;
  /// The balls whose contacts it has severed.
  std::vector<std::uint32_t> released;

 private:
  void prepare(Model& model, System& system, const Island& island, Constraint& c, Step step,
               bool first) const;
  double sweep(Model& model, Islands& islands, Island& island, Step step, bool first);
  bool converge(Model& model, Islands& islands, Island& island, Step step);
  Verdict sweep_pile(Model& model, Islands& islands, Island& island, Step step);
  void relax_on_wall(Model& model, Islands& islands, const Island& island, Constraint& c,
                     const Pose& pose, Step step, double kept) const;
  void span(Islands& islands, Island& island);
  void read_wedge(const Model& model, Islands& islands, const Island& island, Step step);
  bool is_overstressed(const Model& model, Islands& islands, const Island& island, Step step);
  bool stall(Model& model, Islands& islands, Island& island, Step step, const Verdict& verdict);

  Forest forest_;
  Extrapolation extrapolation_;
  Wedge wedge_;
  std::vector<std::uint32_t> order_, listed_;
  double tolerance_ = 0;  // px/s, of the present step
  bool again_ = false;    // the step is being taken again, from impulses that were only a try
};

}  // namespace carom::physics
