#pragma once

#include <span>
#include <vector>

#include "physics/impacts/flights.hpp"
#include "physics/resting/pile_layout.hpp"
#include "physics/resting/rebound.hpp"

namespace carom::physics {

/// Moves large islands through a tick: stiff damped springs, in floats, in many short substeps.
///
/// A spring can be no stiffer than its lighter ball can follow in a substep. So a ball that bears
/// hundreds of times its own weight is given more inertia while it does; its weight stays the same.
class PileSolver {
 public:
  /// `balls` are in order of row.
  void solve(const Model& model, std::span<const std::uint32_t> balls,
             std::span<const Contact> contacts, const Workers& workers);
  /// Whether the last solve would leave a ball sunk in a wall by far more than a spring's give.
  [[nodiscard]] bool crushes(const Model& model) const;
  /// Damps the rebound of each island in the last solve. `island_of` is by ball.
  void damp(const Model& model, std::span<const std::uint32_t> island_of,
            std::span<Rebound> islands);
  /// Plans the flights of the last solve, and keeps its forces.
  void commit(Model& model, const Workers& workers, Flights& flights);

 private:
  using Part = PileLayout::Part;

  void load_bodies(const Model& model, const Part& part, double most_load);
  void load_contacts(const Model& model, const Part& part);
  void correct(const Part& part);
  void keep_forces(Model& model, const Part& part);

  std::span<const std::uint32_t> balls_;
  std::span<const Contact> contacts_;
  PileLayout layout_;
  bool rough_ = false;
  std::vector<PileVector> aim_, velocity_, travel_;
  std::vector<float> inverse_mass_, load_;  // by body
  std::vector<PileBatch> batches_;
  std::vector<PileGrip> grips_;
};

}  // namespace carom::physics
