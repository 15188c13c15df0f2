#pragma once

#include <array>
#include <carom/definitions.hpp>
#include <memory>
#include <vector>

#include "base/trig.hpp"
#include "physics/model/calm.hpp"
#include "physics/model/motion.hpp"
#include "physics/model/slots.hpp"
#include "physics/shapes/geometry.hpp"

namespace carom::physics {

/// Where a wall is at one instant, and how it moves then.
struct Pose {
  Vec2 at{};
  Vec2 turn{1, 0};
  Vec2 velocity{};
  double spin = 0;  // radians/s
  Vec2 acceleration{};
  double spin_gain = 0;  // radians/s²

  [[nodiscard]] Vec2 to_local(Vec2 point) const { return unrotate(point - at, turn); }
  [[nodiscard]] Vec2 velocity_at(Vec2 point) const {
    return velocity + perpendicular(point - at) * spin;
  }
  /// How a point of the world lies to a piece of the wall.
  [[nodiscard]] Nearest nearest(const Piece& piece, Vec2 point) const {
    const Nearest found = piece.nearest(to_local(point));
    return {rotate(found.normal, turn), found.distance, found.curvature};
  }
};

/// A coordinate that changes at a steady acceleration.
struct Progress {
  double at = 0, rate = 0, gain = 0;

  [[nodiscard]] Progress after(double seconds) const {
    return {at + (rate + gain * (seconds / 2)) * seconds, rate + gain * seconds, gain};
  }
  friend bool operator==(const Progress&, const Progress&) = default;
};

/// Where and how large a wall is between ticks.
struct Stance {
  Vec2 at{};
  double angle = 0;   // 0 for a ring, which moves no ball by turning
  Vec2 size{};        // of the middle line of its strokes
  double radius = 0;  // of a ring; otherwise half way across
  double arm = 0;     // px from `at` to the farthest point that turns

  /// Degrees, by the shorter way.
  [[nodiscard]] double turn_to(const Stance& other) const {
    return std::remainder(other.angle - angle, 360);
  }
  /// Px that any point goes in that turn, at most.
  [[nodiscard]] double arc_to(const Stance& other) const {
    return to_radians(std::abs(turn_to(other))) * std::max(arm, other.arm);
  }
};

struct Wall {
  WallDef def;  // as the tick began
  std::shared_ptr<const Geometry> geometry;
  /// Its course from `since` seconds into the tick: `def`'s, but for its limits, stalling and mass.
  Motion course{};
  Progress turning{};  // degrees
  double since = 0;
  Vec2 turn{1, 0};            // the direction of `turning.at`
  double drift = 0;           // px from `def.at` that it will not pass in this tick
  double top_spin = 0;        // degrees/s that none of its courses in this tick passes
  double home = 0;            // the coordinate of its freedom from which its travel is measured
  double gained = 0;          // of its rate along its freedom, in the last tick
  bool changed = false;       // since the last tick
  bool displaced = false;     // changed so that it may now cover a ball
  bool laid_anew = false;     // by a change that was too great for a step
  bool stalls = false;        // in this tick
  bool loose = false;         // not in the tree of settled walls, or wrongly so
  std::uint32_t body = none;  // in this tick's solver, if it has a mass
  std::uint32_t stamp = 0;    // counts changes of course
  std::uint32_t stalled_ticks = 0;  // on end, up to the last, since it was changed
  std::array<bool, 2> moored{};     // a tie that is fixed keeps it from going back, and on
  Calm calm{};
  Stance stance{}, last_stance{};  // now, and as the last tick ended

  [[nodiscard]] bool has_stalled() const { return stalled_ticks > 0; }
  [[nodiscard]] bool movable() const { return def.mount.mass.has_value(); }
  /// Whether it has been moved, turned or resized since the last tick, but each time only a little.
  [[nodiscard]] bool stepped() const { return displaced && !laid_anew; }
  /// Px that any point of it has so gone, at most.
  [[nodiscard]] double step() const;
  /// In this tick's solver, where 0 is all that nothing moves.
  [[nodiscard]] std::uint32_t own_body() const { return movable() ? body : 0; }
  [[nodiscard]] bool turns() const { return turning.rate != 0 || turning.gain != 0; }
  [[nodiscard]] bool moves() const {
    return turns() || course.velocity != Vec2{} || course.acceleration != Vec2{};
  }
  /// Whether it moves as it is told, and so may do work.
  [[nodiscard]] bool driven() const { return !movable() && moves(); }
  [[nodiscard]] Vec2 place(double time) const { return course.place(time - since); }
  [[nodiscard]] Pose pose(double time) const;
  /// Whether a point of its own frame is in the hollow of a ring or a closed outline.
  [[nodiscard]] bool holds(Vec2 local) const {
    return length(local) < circle().radius || (!geometry->filled && geometry->winds_round(local));
  }
  /// Whether a face with a normal of its own frame stops balls, as all but a one-way wall's do.
  [[nodiscard]] bool is_solid_towards(Vec2 normal) const {
    return !def.one_way || dot(normal, direction(*def.one_way)) > graze_slope;
  }
  /// What a ball escapes from, as the tick begins. Only a ring's has a radius.
  [[nodiscard]] Disc circle() const {
    const auto* ring = std::get_if<Ring>(&def.shape);
    return {def.at, ring != nullptr ? ring->radius : 0};
  }
  /// Whichever of a piece and its smooth neighbours a point of the world lies over.
  [[nodiscard]] const Piece& piece_under(Vec2 point, const Pose& now, std::uint32_t piece) const {
    return geometry->pieces[geometry->follow(piece, now.to_local(point))];
  }
  /// Around all that it covers in this tick.
  [[nodiscard]] Bounds swept_bounds() const;
  /// Whether its outline may come into a disc within `seconds`, on any course that it has had in
  /// this tick.
  [[nodiscard]] bool may_cross(const Disc& disc, const Pose& now, double seconds) const;
  /// Whether it may do that, or is filled and holds the disc's centre.
  [[nodiscard]] bool may_reach(const Disc& disc, const Pose& now, double seconds) const {
    return may_cross(disc, now, seconds) || geometry->encloses(now.to_local(disc.centre));
  }

  /// Its motion along its freedom, in degrees or px.
  [[nodiscard]] Progress progress(double time) const;
  void set_progress(double time, const Progress& progress);
  /// The velocity of a point of it for each degree or px a second along its freedom.
  [[nodiscard]] Vec2 lever(Vec2 from_place) const;
  /// Where it would lie, between ticks, so many degrees or px along its freedom.
  [[nodiscard]] Pose moved(double by) const {
    return {def.at + lever({}) * by,
            direction(def.angle + (def.mount.moves == Freedom::turn ? by : 0))};
  }
  /// Against that motion.
  [[nodiscard]] double inertia() const;
  /// Holds it where it is for the rest of the tick.
  void halt(double time);
  void stall(double time) {
    halt(time);
    stalls = true;
  }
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
  /// Moves a wall between ticks to a coordinate of its freedom that is within its `limits`.
  void put(std::uint32_t slot, double place);
  /// Also to be called once an edge has been opened or closed.
  void set_size(Vec2 size);

  /// The ends of a wall's travel, as coordinates of its freedom.
  [[nodiscard]] Travel limits(const Wall& wall) const;
  /// The px or degrees that balls could move a wall between ticks, the `way` of that sign.
  [[nodiscard]] double leeway(const Wall& wall, double way) const;
  /// Lets `near` and `pieces_near` find a wall with a mass wherever its course now takes it.
  /// Returns whether that is farther than before.
  bool follow(std::uint32_t slot, double time);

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
  /// Around all that the walls, edges aside, cover in this tick.
  [[nodiscard]] const Bounds& extent() const { return extent_; }
  [[nodiscard]] bool only_edges() const { return slots_.count() == edge_count; }
  /// Those that are told to move, or have a mass, oldest first.
  [[nodiscard]] const std::vector<std::uint32_t>& moving() const { return moving_; }
  [[nodiscard]] const std::vector<std::uint32_t>& changed() const { return changed_; }
  /// No wall's `step` is longer.
  [[nodiscard]] double longest_step() const { return longest_step_; }
  void hash(Hasher& hasher) const;

  /// Visits the slot of each edge and each wall that may come into a disc in this tick.
  template <typename Visit>
  void near(Vec2 centre, double radius, Visit&& visit) const {
    const Bounds area = around(centre, radius);
    if (area.low.y <= 0) visit(0U);
    if (area.high.y >= size_.y) visit(1U);
    if (area.low.x <= 0) visit(2U);
    if (area.high.x >= size_.x) visit(3U);
    for (const BoxTree* tree : {&settled_, &loose_tree_}) {
      tree->query(area, [&](std::uint32_t slot) {
        if (slots_.used(slot) && walls_[slot].loose == (tree == &loose_tree_) &&
            within_reach(walls_[slot], centre, radius)) {
          visit(slot);
        }
      });
    }
  }

  [[nodiscard]] bool has_movable_near(const Disc& disc) const {
    bool any = false;
    near(disc.centre, disc.radius,
         [&](std::uint32_t slot) { any = any || walls_[slot].movable(); });
    return any;
  }

  /// False if the disc lies wholly within the wall's hollow, or beyond its farthest point.
  static bool within_reach(const Wall& wall, Vec2 centre, double radius) {
    const double drift = wall.drift;
    const double inner = wall.geometry->inner_radius - radius - drift;
    const double outer = wall.geometry->outer_radius + radius + drift;
    const double squared = dot(centre - wall.def.at, centre - wall.def.at);
    return squared <= outer * outer && (inner <= 0 || squared >= inner * inner);
  }

 private:
  void set_out(Wall& wall) const;
  void keep_inside(Wall& wall) const;

  std::vector<Wall> walls_;
  Slots<WallId> slots_;
  Vec2 size_;
  Bounds interior_, extent_ = nowhere;
  std::vector<std::uint32_t> moving_, changed_;
  double longest_step_ = 0;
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
  const Vec2 local = pose.to_local(centre);
  if (seconds > 0 && wall.movable()) {
    // It may change course again and again before anything is looked for anew.
    radius += 2 * wall.drift + std::min(2.0, to_radians(wall.top_spin) * seconds) * length(local);
  } else if (seconds > 0 && wall.moves()) {
    radius += length(pose.velocity) * seconds;
    radius += std::min(2.0, std::abs(pose.spin) * seconds) * length(local);
  }
  // The rectangle round a slanting piece may hold half the scene.
  const auto visit_if_near = [&](std::uint32_t piece) {
    if (geometry.pieces[piece].nearest(local).distance <= radius) visit(piece);
  };
  if (geometry.pieces.size() == 1) return visit_if_near(0U);
  geometry.tree.query(around(local, radius), visit_if_near);
}

}  // namespace carom::physics
