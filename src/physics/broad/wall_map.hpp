#pragma once

#include <span>

#include "physics/kernels/kernels.hpp"

namespace carom::physics {

/// Whether a wall that blocks a group, or is watched by it, may come into a disc in this tick.
bool meets_walls(const Model& model, Group group, const Disc& disc);

/// Where no wall comes in this tick. The rectangle round a slanting wall, or round a frame, may
/// hold the whole scene, and to ask of the walls for each ball would then cost more than all else.
class WallMap {
 public:
  /// For balls of some groups. It is left blank where there are too few to repay it.
  void draw(const Model& model, std::span<const Group> groups);
  void erase(const Walls& walls);

  /// Whether a disc is known to be clear of the walls and the edges. It may lie deep in a zone.
  [[nodiscard]] bool is_clear(const Walls& walls, const Disc& disc) const {
    const Bounds area = around(disc.centre, disc.radius);
    return area.low.x > 0 && area.low.y > 0 && area.high.x < walls.size().x &&
           area.high.y < walls.size().y &&
           (!intersect(area, rooms_.extent) ||
            disc.radius <= std::abs(rooms_.reach[rooms_.cell_of(disc.centre)]));
  }
  /// The slot of that zone, or none.
  [[nodiscard]] std::uint32_t zone_at(Vec2 centre) const {
    const std::uint32_t cell = rooms_.cell_of(centre);
    return rooms_.reach[cell] < 0 ? zones_[cell] : none;
  }
  [[nodiscard]] const Rooms& rooms() const { return rooms_; }

 private:
  void draw_block(const Model& model, std::span<const Group> groups, Rows across, Rows down);

  Rooms rooms_;
  std::vector<std::uint32_t> zones_;  // by cell, of those whose reach is negative
  float room_ = 0;                    // px, of each cell that has any
};

}  // namespace carom::physics
