#pragma once

#include <cstdint>
#include <vector>

#include "base/hash.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

/// Names a pair that may rest together: two balls by slot, or a ball and a smooth run of a wall.
struct BondKey {
  std::uint32_t owner = 0;  // a ball's slot; of two, the lower
  std::uint32_t partner = 0;
  std::uint32_t run = none;  // none when the partner is a ball

  static BondKey of_balls(std::uint32_t a, std::uint32_t b) {
    return {std::min(a, b), std::max(a, b)};
  }
};

/// A pair at rest together, with the forces between them, from which the next solve starts.
struct Bond {
  BondKey key;
  std::uint32_t next = none;  // of the same owner
  double normal_force = 0;
  double friction_force = 0;
};

/// The resting pairs of one tick.
class Bonds {
 public:
  [[nodiscard]] bool empty() const { return bonds_.empty(); }

  /// The bond's index, or none.
  [[nodiscard]] std::uint32_t find(const BondKey& key) const {
    std::uint32_t at = key.owner < first_.size() ? first_[key.owner] : none;
    while (at != none && (bonds_[at].key.partner != key.partner || bonds_[at].key.run != key.run)) {
      at = bonds_[at].next;
    }
    return at;
  }
  Bond& operator[](std::uint32_t index) { return bonds_[index]; }
  const Bond& operator[](std::uint32_t index) const { return bonds_[index]; }

  std::uint32_t add(const BondKey& key, double normal_force = 0, double friction_force = 0) {
    if (key.owner >= first_.size()) first_.resize(key.owner + 1, none);
    bonds_.push_back({key, first_[key.owner], normal_force, friction_force});
    return first_[key.owner] = static_cast<std::uint32_t>(bonds_.size() - 1);
  }
  void sever(std::uint32_t index) { bonds_[index].key.partner = none; }
  void clear() {
    if (16 * bonds_.size() > first_.size()) {
      std::fill(first_.begin(), first_.end(), none);
    } else {
      for (const Bond& bond : bonds_) first_[bond.key.owner] = none;
    }
    bonds_.clear();
  }

  void hash(Hasher& hasher) const {
    for (const Bond& bond : bonds_) {
      for (const auto part : {bond.key.owner, bond.key.partner, bond.key.run}) hasher.add(part);
      hasher.add(Vec2{bond.normal_force, bond.friction_force});
    }
  }

 private:
  std::vector<Bond> bonds_;
  std::vector<std::uint32_t> first_;  // by the owner's slot
};

}  // namespace carom::physics
