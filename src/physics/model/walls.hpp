#pragma once

#include <carom/definitions.hpp>
#include <memory>
#include <vector>

#include "base/trig.hpp"
#include "physics/model/slots.hpp"
#include "physics/shapes/geometry.hpp"

namespace carom::physics {

/// Where a wall is at one instant, and how it moves then.
struct Pose {
  Vec2 at{};
  Vec2 turn{1, 0};
  Vec2 velocity{};
  double spin = 0;  // radians/s

  [[nodiscard]] Vec2 to_local(Vec2 point) const { return unrotate(point - at, turn); }
  [[nodiscard]] Vec2 velocity_at(Vec2 point) const {
    return velocity + perpendicular(point - at) * spin;
  }
  /// How a point of the world lies to a piece of the wall.
  [[nodiscard]] Nearest nearest(const Piece& piece, Vec2 point) const {
    Nearest found = piece.nearest(to_local(point));
    found.normal = rotate(found.normal, turn);
    return found;
  }
};

struct Wall {
  WallDef def;
  std::shared_ptr<const Geometry> geometry;
  /// In this tick: `def`'s motion, but for the edges of the world and stalling.
  Vec2 velocity{};
  double spin = 0;                 // degrees/s
  double stops_at = tick_seconds;  // seconds into the tick
  Vec2 turn{1, 0};                 // the direction of `def.angle`, kept only while it does not spin
  bool changed = false;            // since the last tick
  bool displaced = false;          // changed so that it may now cover a ball
  bool loose = false;              // not in the tree of settled walls, or wrongly so

  [[nodiscard]] bool moves(double time = 0) const {
    return time < stops_at && (spin != 0 || velocity != Vec2{});
  }
  [[nodiscard]] Vec2 place(double time) const {
    return def.at + velocity * std::min(time, stops_at);
  }
  [[nodiscard]] Pose pose(double time) const;
  /// Around all that it covers in this tick.
  [[nodiscard]] Bounds swept_bounds() const;
};

/// The walls by slot, the four edges first, and the means to find those near a place.
class Walls {
 public:
  static constexpr std::uint32_t edge_count = 4;

  Walls(const Edges& edges, Vec2 size);

  WallId add(const WallDef& definition);
  void remove(std::uint32_t slot);
  /// `presence` is a change in what it blocks; `place`, in its shape too.
  enum class Change : std::uint8_t { surface, presence, motion, place };
  /// To be called after any change to a wall.
  void note_change(std::uint32_t slot, Change change);
  /// Also to be called once an edge has been opened or closed.
  void set_size(Vec2 size);

  /// Moves the walls by `seconds` of their motion.
  void end_tick(double seconds);
  /// Brings the search trees up to date, as `near` needs.
  void refresh();

  Wall& operator[](std::uint32_t slot) { return walls_[slot]; }
  const Wall& operator[](std::uint32_t slot) const { return walls_[slot]; }
  [[nodiscard]] const Slots<WallId>& slots() const { return slots_; }
  [[nodiscard]] Vec2 size() const { return size_; }
  /// The space that the edges enclose, endless on an open side.
  [[nodiscard]] const Bounds& interior() const { return interior_; }
  [[nodiscard]] bool only_edges() const { return slots_.count() == edge_count; }
  [[nodiscard]] bool any_moving() const { return !moving_.empty(); }
  [[nodiscard]] const std::vector<std::uint32_t>& changed() const { return changed_; }
  void hash(Hasher& hasher) const;

  /// Visits the slot of each closed edge and each wall that may come into a disc in this tick.
  template <typename Visit>
  void near(Vec2 centre, double radius, Visit&& visit) const {
    const Bounds area = around(centre, radius);
    if (area.low.y <= interior_.low.y) visit(0U);
    if (area.high.y >= interior_.high.y) visit(1U);
    if (area.low.x <= interior_.low.x) visit(2U);
    if (area.high.x >= interior_.high.x) visit(3U);
    for (const BoxTree* tree : {&settled_, &loose_tree_}) {
      tree->query(area, [&](std::uint32_t slot) {
        if (slots_.used(slot) && walls_[slot].loose == (tree == &loose_tree_) &&
            within_reach(walls_[slot], centre, radius)) {
          visit(slot);
        }
      });
    }
  }

 private:
  /// False if the disc lies wholly within the wall's hollow, or beyond its farthest point.
  static bool within_reach(const Wall& wall, Vec2 centre, double radius) {
    const double drift = (std::abs(wall.velocity.x) + std::abs(wall.velocity.y)) * tick_seconds;
    const double inner = wall.geometry->inner_radius - radius - drift;
    const double outer = wall.geometry->outer_radius + radius + drift;
    const double squared = dot(centre - wall.def.at, centre - wall.def.at);
    return squared <= outer * outer && (inner <= 0 || squared >= inner * inner);
  }
  void keep_inside(Wall& wall) const;

  std::vector<Wall> walls_;
  Slots<WallId> slots_;
  Vec2 size_;
  Bounds interior_;
  std::vector<std::uint32_t> moving_, changed_;
  /// Walls that stay put, or turn on the spot, are in one tree that is seldom rebuilt. The rest,
  /// and those lately changed, are in a small one that is rebuilt often.
  BoxTree settled_, loose_tree_;
  std::vector<std::uint32_t> loose_;
  bool loose_stale_ = false;
  std::size_t rebuild_work_ = 0;  // spent on the small tree since the large one was built
};

/// Visits the index of each piece of `wall` that may come into a disc within `seconds`.
template <typename Visit>
void pieces_near(const Wall& wall, const Pose& pose, double seconds, Vec2 centre, double radius,
                 Visit&& visit) {
  const Geometry& geometry = *wall.geometry;
  if (geometry.pieces.size() == 1) return visit(0U);
  const Vec2 local = pose.to_local(centre);
  if (seconds > 0 && wall.moves()) {
    radius += length(pose.velocity) * seconds;
    radius += std::min(2.0, std::abs(pose.spin) * seconds) * length(local);
  }
  geometry.tree.query(around(local, radius), visit);
}

}  // namespace carom::physics
