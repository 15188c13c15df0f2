#pragma once

// Where each ball is in the world's columns.

#include <cstdint>
#include <span>
#include <vector>

namespace carom::playing {

/// A cache, which checks itself since any change to the world may move rows.
class BallRows {
 public:
  /// The row of `slots` that holds `slot`, or else a row past the end: it may miss one that is
  /// there.
  std::size_t find(std::span<const std::uint32_t> slots, std::uint32_t slot) {
    const std::size_t row = slot < rows_.size() ? rows_[slot] : 0;
    if (row < slots.size() && slots[row] == slot) return row;
    if (++misses_ > slots.size() / rows_per_miss) list(slots);
    return slots.size();
  }

 private:
  static constexpr std::size_t rows_per_miss = 32;  // listed in the time that one miss loses

  void list(std::span<const std::uint32_t> slots) {
    misses_ = 0;
    for (std::uint32_t row = 0; row < slots.size(); ++row) {
      if (slots[row] >= rows_.size()) rows_.resize(slots[row] + 1);
      rows_[slots[row]] = row;
    }
  }

  std::vector<std::uint32_t> rows_;  // by slot
  std::size_t misses_ = 0;
};

}  // namespace carom::playing
