#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/broad/broad_phase.hpp"
#include "physics/model/model.hpp"

namespace carom::physics {

/// A pair that rests together at the start of a tick.
struct Contact {
  std::uint32_t a = 0;         // a ball
  std::uint32_t b = 0;         // a ball, or a wall's slot
  std::uint32_t piece = none;  // of that wall; none if `b` is a ball
  std::uint32_t bond = none;   // in the last tick's bonds, and then in this tick's
  Vec2 normal{};               // towards `a`
  double gap = 0;
  double friction = 0;
  bool settling = false;  // smooth, and in a pile that has all but stopped

  [[nodiscard]] bool on_wall() const { return piece != none; }
};

/// Near pairs, sorted into those that rest together and those that are left to the impacts.
struct alignas(64) SortedPairs {
  /// Returns false, having added nothing, if the two do not rest together.
  bool add_pair(const Model& model, std::uint32_t a, std::uint32_t b);

  std::vector<Contact> contacts;  // between balls first, then on walls
  std::vector<Pair> loose;
  /// The deepest, as a share of the smaller radius.
  double overlap = 0;
};

class ContactFinder : public SortedPairs {
 public:
  void find(const Model& model, const BroadPhase& broad, const Workers& workers);

 private:
  void add_walls(const Model& model, std::uint32_t ball);
  void add_piece(const Model& model, std::uint32_t ball, std::uint32_t slot, const Pose& pose,
                 std::uint32_t piece_index);

  std::vector<SortedPairs> shares_;
};

}  // namespace carom::physics
