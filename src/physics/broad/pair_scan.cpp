#include "physics/broad/pair_scan.hpp"

namespace carom::physics {

ScanResult scan_pairs(const FiledSweeps& f, std::uint32_t first_row, std::uint32_t last_row,
                      std::vector<Pair>& pairs) {
  ScanResult result;
  for (std::uint32_t row = first_row; row < last_row; ++row) {
    const std::uint32_t* here = f.cell_start + row * f.columns;
    const std::uint32_t* below = f.cell_start + (row + 1) % f.rows * f.columns;
    for (std::uint32_t column = 0; column < f.columns; ++column) {
      for (std::uint32_t i = here[column]; i < here[column + 1]; ++i) {
        const std::size_t limit = result.count + f.most_pairs;
        if (pairs.size() < limit) pairs.resize(2 * limit);
        const Sweep own{f.x[i], f.y[i], f.reach[i]};
        const auto scan = [&](std::uint32_t from, std::uint32_t to) {
          for (std::uint32_t j = from; j < to; ++j) {
            if (result.count == limit || j - from == f.most_looks) {
              result.complete = false;
              return;
            }
            if (own.overlaps({f.x[j], f.y[j], f.reach[j]})) {
              pairs[result.count++] = {f.ball[i], f.ball[j]};
            }
          }
        };
        const std::uint32_t left = (column + f.columns - 1) % f.columns;
        const std::uint32_t right = (column + 1) % f.columns;
        scan(i + 1, here[column + 1]);
        scan(here[right], here[right + 1]);
        for (const std::uint32_t c : {left, column, right}) scan(below[c], below[c + 1]);
      }
    }
  }
  return result;
}

}  // namespace carom::physics
