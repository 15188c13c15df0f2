#pragma once

#include <cstdint>
#include <vector>

#include "physics/broad/sweeps.hpp"

namespace carom::physics {

/// Sweeps sorted by cell, row after row. The arrays are readable `padding` places past their end.
struct FiledSweeps {
  static constexpr std::size_t padding = 16;

  const float* x = nullptr;
  const float* y = nullptr;
  const float* reach = nullptr;
  const std::uint32_t* ball = nullptr;
  const std::uint32_t* cell_start = nullptr;
  std::uint32_t columns = 0, rows = 0;
  /// The most that one ball may look at in a run of cells, and the most pairs that it may add.
  std::uint32_t most_looks = 0, most_pairs = 0;
};

struct ScanResult {
  std::size_t count = 0;
  bool complete = true;
};

/// Writes the overlapping pairs that begin in some rows to the front of `pairs`, which it enlarges.
ScanResult scan_pairs(const FiledSweeps& filed, std::uint32_t first_row, std::uint32_t last_row,
                      std::vector<Pair>& pairs);

}  // namespace carom::physics
