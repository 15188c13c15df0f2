#pragma once

// Where each ball is in the world's columns.

#include <cstdint>
#include <span>
#include <vector>

namespace carom::playing {

/// A cache: any change to the world may move rows.
class BallRows {
 public:
  /// By slot. A row is right only if the column of slots agrees.
  [[nodiscard]] std::span<const std::uint32_t> guesses() const { return rows_; }

  /// Lists them again once wrong guesses have cost as much as that does.
  void note_miss(std::span<const std::uint32_t> slots) {
    if (++misses_ <= slots.size() / rows_per_miss) return;
    misses_ = 0;
    for (std::uint32_t row = 0; row < slots.size(); ++row) {
      if (slots[row] >= rows_.size()) rows_.resize(slots[row] + 1);
      rows_[slots[row]] = row;
    }
  }

 private:
  static constexpr std::size_t rows_per_miss = 32;  // listed in the time that one miss loses

  std::vector<std::uint32_t> rows_;  // by slot
  std::size_t misses_ = 0;
};

}  // namespace carom::playing
