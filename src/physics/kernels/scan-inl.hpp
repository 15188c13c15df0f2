// Searches among sweeps that are sorted by cell.
// kernels.cpp includes this once for each kind of processor.

#if defined(CAROM_SCAN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SCAN_INL
#undef CAROM_SCAN_INL
#else
#define CAROM_SCAN_INL
#endif

#include <hwy/highway.h>

#include "physics/kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Writes the balls at up to a vector of places whose sweeps overlap `own`. Returns how many.
template <typename Write>
HWY_INLINE std::uint32_t scan_vector(const FiledSweeps& filed, const Sweep& own,
                                     std::uint32_t first, std::uint32_t count, Write write) {
  const hn::CappedTag<float, FiledSweeps::padding> d;
  const hn::RebindToUnsigned<decltype(d)> natural;
  const auto dx = hn::LoadU(d, filed.x + first) - hn::Set(d, own.x);
  const auto dy = hn::LoadU(d, filed.y + first) - hn::Set(d, own.y);
  const auto both = hn::LoadU(d, filed.reach + first) + hn::Set(d, own.reach);
  const auto overlap = hn::And(dx * dx + dy * dy <= both * both, hn::FirstN(d, count));
  write(natural,
        hn::Compress(hn::LoadU(natural, filed.ball + first), hn::RebindMask(natural, overlap)));
  return static_cast<std::uint32_t>(hn::CountTrue(d, overlap));
}

inline constexpr std::uint32_t scan_width =
    hn::MaxLanes(hn::CappedTag<float, FiledSweeps::padding>());

struct WriteBalls {
  std::uint32_t* to;

  template <typename Tag, typename Vector>
  HWY_INLINE void operator()(Tag tag, Vector balls) const {
    hn::StoreU(balls, tag, to);
  }
};

struct WritePairs {
  Pair* to;
  std::uint32_t own;

  template <typename Tag, typename Vector>
  HWY_INLINE void operator()(Tag tag, Vector balls) const {
    hn::StoreInterleaved2(hn::Set(tag, own), balls, tag, reinterpret_cast<std::uint32_t*>(to));
  }
};

inline std::size_t scan_run_lanes(const FiledSweeps& shared, std::span<const Rows> runs,
                                  const Sweep& sweep, RoomyList<std::uint32_t>& found) {
  const FiledSweeps filed = shared;
  const Sweep own = sweep;
  std::size_t looks = 0;
  for (const Rows run : runs) {
    looks += run.size();
    std::uint32_t* to = found.tail(run.last - run.first + scan_width);
    std::uint32_t count = 0;
    std::uint32_t place = run.first;
    do {
      count += scan_vector(filed, own, place, run.last - place, WriteBalls{to + count});
      place += scan_width;
    } while (place < run.last);
    found.count += count;
  }
  return looks;
}

/// The pairs of one ball, run by run, up to its limits.
struct PairScan {
  Sweep own;
  std::uint32_t ball;
  Pair* to;
  std::uint32_t count = 0;

  /// Returns false if it left any out.
  HWY_INLINE bool add(const FiledSweeps& filed, std::uint32_t first, std::uint32_t last) {
    const std::uint32_t end = std::min(last, first + filed.most_looks);
    do {
      count += scan_vector(filed, own, first, end - first, WritePairs{to + count, ball});
      first += scan_width;
    } while (first < end && count <= filed.most_pairs);
    if (count <= filed.most_pairs) return end == last;
    count = filed.most_pairs;
    return false;
  }
};

inline bool scan_pair_lanes(const FiledSweeps& shared, Rows cell_rows, RoomyList<Pair>& pairs) {
  const FiledSweeps filed = shared;
  const std::uint32_t columns = filed.columns;
  bool complete = true;
  for (std::uint32_t row = cell_rows.first; row < cell_rows.last; ++row) {
    const std::uint32_t* here = filed.cell_start + std::size_t{row} * columns;
    const std::uint32_t* below = row + 1 == filed.rows ? filed.cell_start : here + columns;
    for (std::uint32_t place = here[0], end = here[columns]; place < end; ++place) {
      const std::uint32_t column = filed.cell[place] - row * columns;
      PairScan scan{{filed.x[place], filed.y[place], filed.reach[place]},
                    filed.ball[place],
                    pairs.tail(filed.most_pairs + scan_width)};
      if (column > 0 && column + 1 < columns) {
        complete &= scan.add(filed, place + 1, here[column + 2]);
        complete &= scan.add(filed, below[column - 1], below[column + 2]);
      } else {
        const std::uint32_t right = (column + 1) % columns;
        complete &= scan.add(filed, place + 1, here[column + 1]);
        complete &= scan.add(filed, here[right], here[right + 1]);
        for (const std::uint32_t under : {(column + columns - 1) % columns, column, right}) {
          complete &= scan.add(filed, below[under], below[under + 1]);
        }
      }
      pairs.count += scan.count;
    }
  }
  return complete;
}

}  // namespace carom::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
