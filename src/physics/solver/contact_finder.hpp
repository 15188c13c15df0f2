#pragma once

// The one place that says whether a pair is apart, an impact or resting.

#include <cstdint>
#include <vector>

#include "physics/broad/broad_phase.hpp"

namespace carom::physics {

/// How a ball lies and moves against another, or against a piece of wall, at one instant.
struct Approach {
  [[gnu::always_inline]] Approach(const Motion& relative, double radius_a, double radius_b)
      : small(std::min(radius_a, radius_b)) {
    const Nearest nearest = nearest_disc(relative.at, radius_a + radius_b);
    normal = {nearest.normal.x, nearest.normal.y};  // g++ would copy the whole through memory
    curvature = nearest.curvature;
    gap = nearest.distance;
    closing = -dot(normal, relative.velocity);
    sliding = cross(normal, relative.velocity);
    pressing = -dot(normal, relative.acceleration) - sliding * sliding * nearest.curvature;
  }
  Approach(const Motion& motion, double radius, const Pose& pose, const Piece& piece);

  Vec2 normal{};  // towards the ball
  double gap = 0;
  double small = 0;      // the smaller radius
  double curvature = 0;  // as `Nearest` has it
  double closing = 0;    // px/s
  double sliding = 0;    // px/s of its centre along the other
  double pressing = 0;   // px/s² at which it would sink in

  [[nodiscard]] bool touching() const { return gap <= touching_share * small; }
  [[nodiscard]] bool tangled() const { return gap < -tangled_share * small; }
};

/// To whichever of `piece` and its smooth neighbours the ball lies over.
inline Approach approach_over(const Motion& ball, double radius, const Wall& wall, const Pose& pose,
                              std::uint32_t piece) {
  return {ball, radius, pose, wall.piece_under(ball.at, pose, piece)};
}

/// Whether the solver takes a pair's meetings, bounces included. Of elastic balls it takes only
/// those too slow to bounce.
inline bool in_crowd(const Approach& approach, Surface surface, Crowding crowding) {
  if (surface.is_lossy())
    return crowding >= Crowding::packed && approach.closing <= fastest_in_crowd(approach.small);
  return crowding == Crowding::heaped && approach.closing <= slowest_in_crowd(approach.small);
}

/// Px/s² by which it is judged whether a bounce off a wall, of a ball `at` a place, ends in rest.
inline double pressing_on(const Wall& wall, Vec2 at, const Approach& approach, double bounce) {
  if (wall.changed && wall.driven()) return approach.pressing * jerk_pressings;
  if (!wall.movable() || bounce < 1) return approach.pressing;
  const double own = dot(approach.normal, wall.lever(at - wall.def.at)) * wall.progress(0).gain;
  return std::max(approach.pressing - positive_part(own), approach.pressing * sprung_share);
}

/// Whether a contact in no crowd outlasts a blow. `load` is its force over its mass.
inline bool outlasts_blow(const Approach& approach, double load) {
  return std::abs(approach.closing) <=
         slowest_bounce(std::max(approach.pressing, load), approach.small);
}

/// Sorts the pairs that are near each other as a tick begins into contacts and the rest.
class ContactFinder {
 public:
  /// Replaces the model's contacts of the last tick with those of this one.
  void find(Model& model, const BroadPhase& broad, const Workers& workers);

  /// The pairs that are no contacts.
  std::vector<Pair> loose;
  /// Balls that overlap something by more than is left alone; of two, the older.
  std::vector<std::uint32_t> overlapping;

 private:
  struct NearPair {
    Pair pair;
    const Contact* known = nullptr;  // of the last tick
  };
  struct Share {
    std::vector<NearPair> near;
    std::vector<Contact> contacts;
    std::vector<Pair> loose;
    std::vector<std::uint32_t> overlapping;
  };
  struct NearPiece {
    std::uint32_t wall = 0, piece = 0;
  };

  void note_pair(const Model& model, Pair pair, Share& share) const;
  static bool add_pair(const Model& model, const NearPair& near, Share& share);
  void add_walls(Model& model, std::uint32_t ball, const Disc& sweep, bool supported = false);
  void add_seams(const Model& model, std::uint32_t ball, NearPiece support, Vec2 up);

  Contacts old_;
  std::vector<Contact> on_walls_;  // of one ball
  std::vector<Share> shares_;
  std::vector<NearPiece> passed_;
};

}  // namespace carom::physics
