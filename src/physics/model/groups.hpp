#pragma once

#include <algorithm>
#include <carom/definitions.hpp>
#include <cstdint>
#include <vector>

#include "base/hash.hpp"

namespace carom::physics {

/// What each group does about each other one.
class Groups {
 public:
  enum Relation : std::uint8_t {
    through = 1,
    watched = 2,
    escapes = 4,
    touches = 8,
    unpulled = 16,  // the second feels no pull from the first
  };

  [[nodiscard]] std::uint8_t between(Group a, Group b) const {
    return a < rows_.size() && b < rows_[a].size() ? rows_[a][b] : 0;
  }
  [[nodiscard]] bool has(Group a, Group b, int any_of) const {
    return (between(a, b) & any_of) != 0;
  }
  [[nodiscard]] bool collide(Group a, Group b) const { return (between(a, b) & through) == 0; }
  /// Whether they pass through each other, and that is to be reported.
  [[nodiscard]] bool sense(Group a, Group b) const {
    return !collide(a, b) && has(a, b, watched | touches);
  }

  [[nodiscard]] bool meet(Group a, Group b) const { return collide(a, b) || sense(a, b); }

  /// Sets or clears one relation of `a` to `b`.
  void set(Group a, Group b, Relation relation, bool on) {
    rows_.resize(std::max<std::size_t>(rows_.size(), a + 1));
    rows_[a].resize(std::max<std::size_t>(rows_[a].size(), b + 1));
    rows_[a][b] = on ? rows_[a][b] | relation : rows_[a][b] & ~relation;
  }

  /// Watching changes no motion, so it is left out.
  void hash(Hasher& hasher) const {
    for (std::size_t a = 0; a < rows_.size(); ++a) {
      for (std::size_t b = 0; b < rows_[a].size(); ++b) {
        const std::size_t acting = rows_[a][b] & (through | unpulled);
        if (acting != 0) hasher.add((acting * max_groups + a) * max_groups + b);
      }
    }
  }

 private:
  std::vector<std::vector<std::uint8_t>> rows_;
};

}  // namespace carom::physics
