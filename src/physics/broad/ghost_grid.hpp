#pragma once

#include <span>
#include <utility>
#include <vector>

#include "physics/broad/grid.hpp"

namespace carom::physics {

/// Finds ghosts, which are balls that pass through each other, for the others that meet them.
/// They may lie any number deep, so they are never paired among themselves. Only those round the
/// others are filed, until one of those goes farther.
class GhostGrid {
 public:
  /// Says which of the `groups` that meet any balls are ghosts in this tick, and reorders those.
  void choose(const Model& model, std::span<Group> groups);
  [[nodiscard]] bool any() const { return any_; }
  [[nodiscard]] bool has(Group group) const { return any_ && is_ghost_[group] != 0; }
  /// False if those that are no ghosts meet only ghosts, as a second team does.
  [[nodiscard]] bool others_meet() const { return others_meet_; }

  /// Appends to `pairs` each ghost with each of the `others` whose sweep overlaps its own.
  void build(Model& model, const Sweeps& sweeps, std::span<const std::uint32_t> others,
             std::vector<Pair>& pairs);
  /// Files a ghost under a new sweep.
  void move(std::uint32_t ghost, const Sweep& sweep);
  /// Appends to `found` each ghost whose sweep overlaps another ball's.
  void near(Model& model, const Sweeps& sweeps, const Sweep& sweep,
            RoomyList<std::uint32_t>& found);

 private:
  void file(Model& model, const Sweeps& sweeps);

  std::vector<std::uint8_t> is_ghost_;  // by group
  bool any_ = false, others_meet_ = true;
  Grid grid_;
  Sweep area_;  // in which they are filed
  std::vector<std::uint32_t> filed_;
  std::vector<std::pair<std::uint32_t, Sweep>> moves_;
  RoomyList<std::uint32_t> found_;
};

}  // namespace carom::physics
