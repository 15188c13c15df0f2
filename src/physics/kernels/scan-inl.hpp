// Searches among sweeps that are sorted by cell.

namespace carom::physics::HWY_NAMESPACE {

/// A bit for each of the `padding` places from `first`, up to `last`, whose sweep overlaps `own`.
HWY_INLINE std::uint8_t overlap_bits(const FiledSweeps& filed, const Sweep& own,
                                     std::uint32_t first, std::uint32_t last) {
  const FloatTag d;
  std::uint32_t found = 0;
  for (std::uint32_t lane = 0; lane < FiledSweeps::padding; lane += float_lanes) {
    const auto dx = hn::LoadU(d, filed.x + first + lane) - hn::Set(d, own.x);
    const auto dy = hn::LoadU(d, filed.y + first + lane) - hn::Set(d, own.y);
    const auto both = hn::LoadU(d, filed.reach + first + lane) + hn::Set(d, own.reach);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, dx * dx + dy * dy <= both * both, bits.data());
    found |= std::uint32_t{bits[0]} << lane;
  }
  return found & ((1U << std::min(last - first, FiledSweeps::padding)) - 1);
}

/// The places of each byte's bits, lowest first.
inline constexpr auto places_of_bits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> all{};
  for (unsigned bits = 0; bits < all.size(); ++bits) {
    for (unsigned left = bits, i = 0; left != 0; left &= left - 1)
      all[bits][i++] = static_cast<std::uint8_t>(std::countr_zero(left));
  }
  return all;
}();

/// Appends the ball at each place from `first` that has one of `padding` bits, alone or as the
/// second of a pair with `own`. It writes up to `padding` items past the end that it returns, since
/// a loop over the bits would end unforeseeably.
template <typename Item>
HWY_INLINE Item* append_balls(const FiledSweeps& filed, std::uint32_t first, std::uint8_t bits,
                              Item* to, std::uint32_t own = 0) {
  constexpr bool paired = std::is_same_v<Item, Pair>;
  const std::uint8_t* const places = places_of_bits[bits].data();
  const int count = std::popcount(bits);
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0.3 shuffles one byte at a time in WebAssembly, and under g++ its CompressStore is
  // slower than the loop.
  const hn::RebindToUnsigned<FloatTag> whole;
  const auto order = hn::PromoteTo(whole, hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), places));
  const auto balls =
      hn::TableLookupLanes(hn::LoadU(whole, filed.ball + first), hn::IndicesFromVec(whole, order));
  if constexpr (paired) {
    hn::StoreInterleaved2(hn::Set(whole, own), balls, whole, &to->a);
  } else {
    hn::StoreU(balls, whole, to);
  }
#else
  const auto put = [&](int i) {
    if constexpr (paired) {
      to[i] = {own, filed.ball[first + places[i]]};
    } else {
      to[i] = filed.ball[first + places[i]];
    }
  };
  put(0);
  put(1);
  put(2);
  for (int i = 3; i < count; ++i) put(i);
#endif
  return to + count;
}

inline std::size_t scan_run_lanes(const FiledSweeps& shared, std::span<const Rows> runs,
                                  const Sweep& sweep, RoomyList<std::uint32_t>& found) {
  const FiledSweeps filed = shared;
  const Sweep own = sweep;
  std::size_t looks = 0;
  for (const Rows run : runs) looks += run.size();
  std::uint32_t* const start = found.tail(looks + FiledSweeps::padding);
  std::uint32_t* to = start;
  for (const Rows run : runs) {
    std::uint32_t place = run.first;
    do {
      to = append_balls(filed, place, overlap_bits(filed, own, place, run.last), to);
      place += FiledSweeps::padding;
    } while (place < run.last);
  }
  found.count += static_cast<std::size_t>(to - start);
  return looks;
}

inline void scan_about_lanes(const FiledSweeps& filed, std::uint32_t cell, const Sweep& sweep,
                             RoomyList<std::uint32_t>& found) {
  constexpr std::uint32_t width = FiledSweeps::padding;
  const std::uint32_t* const here = filed.cell_start + cell - 1;
  const std::uint32_t* const above = here - filed.columns;
  const std::uint32_t* const below = here + filed.columns;
  const std::array<Rows, 3> runs{{{above[0], above[3]}, {here[0], here[3]}, {below[0], below[3]}}};
  if (HWY_UNLIKELY(std::max({runs[0].size(), runs[1].size(), runs[2].size()}) > width)) {
    scan_run_lanes(filed, runs, sweep, found);
    return;
  }
  const Sweep own = sweep;
  std::uint32_t* const start = found.tail(runs.size() * width);
  std::uint32_t* to = start;
  HWY_UNROLL(3)
  for (const Rows run : runs)
    to = append_balls(filed, run.first, overlap_bits(filed, own, run.first, run.last), to);
  found.count += static_cast<std::size_t>(to - start);
}

/// Appends the pairs of the ball at `place` with those in some runs of any length. Returns false if
/// it met a limit.
inline bool pair_with_runs(const FiledSweeps& filed, std::uint32_t place,
                           std::span<const Rows> runs, RoomyList<Pair>& pairs) {
  const Sweep own{filed.x[place], filed.y[place], filed.reach[place]};
  const std::size_t limit = pairs.count + filed.most_pairs;
  pairs.tail(filed.most_pairs + FiledSweeps::padding);
  for (const Rows run : runs) {
    for (std::uint32_t first = run.first; first < run.last; first += FiledSweeps::padding) {
      if (first - run.first >= filed.most_looks) return false;
      Pair* const end = append_balls(filed, first, overlap_bits(filed, own, first, run.last),
                                     &pairs.room[pairs.count], filed.ball[place]);
      const auto count = static_cast<std::size_t>(end - pairs.room.data());
      pairs.count = std::min(count, limit);
      if (count > limit) return false;
    }
  }
  return true;
}

/// What one ball overlaps in its own row of cells and in the next.
struct Sighting {
  std::uint32_t place = 0, below = 0;
  std::uint8_t beside_bits = 0, below_bits = 0;
};

HWY_INLINE void pair_sightings(const FiledSweeps& filed, std::span<const Sighting> sightings,
                               RoomyList<Pair>& pairs) {
  Pair* const start = pairs.tail(sightings.size() * 2 * FiledSweeps::padding);
  Pair* to = start;
  for (const Sighting sighting : sightings) {
    const std::uint32_t own = filed.ball[sighting.place];
    to = append_balls(filed, sighting.place + 1, sighting.beside_bits, to, own);
    to = append_balls(filed, sighting.below, sighting.below_bits, to, own);
  }
  pairs.count += static_cast<std::size_t>(to - start);
}

inline bool scan_pair_lanes(const FiledSweeps& shared, Rows cell_rows, RoomyList<Pair>& pairs) {
  const FiledSweeps filed = shared;
  const std::uint32_t columns = filed.columns;
  bool complete = true;
  // Most balls of a gas overlap nothing. Noting the others first spares a branch for each ball.
  std::array<Sighting, 64> sightings;
  std::size_t count = 0;
  for (std::uint32_t row = cell_rows.first; row < cell_rows.last; ++row) {
    const std::uint32_t* here = filed.cell_start + std::size_t{row} * columns;
    const std::uint32_t* next = row + 1 == filed.rows ? filed.cell_start : here + columns;
    for (std::uint32_t place = here[0], end = here[columns]; place < end; ++place) {
      const std::uint32_t column = filed.cell[place] - row * columns;
      if (HWY_UNLIKELY(column == 0 || column + 1 == columns)) {
        const std::uint32_t left = (column + columns - 1) % columns;
        const std::uint32_t right = (column + 1) % columns;
        const std::array<Rows, 5> runs{{{place + 1, here[column + 1]},
                                        {here[right], here[right + 1]},
                                        {next[left], next[left + 1]},
                                        {next[column], next[column + 1]},
                                        {next[right], next[right + 1]}}};
        complete &= pair_with_runs(shared, place, runs, pairs);
        continue;
      }
      const Rows beside{place + 1, here[column + 2]};
      const Rows below{next[column - 1], next[column + 2]};
      if (HWY_UNLIKELY(std::max(beside.size(), below.size()) > FiledSweeps::padding)) {
        complete &= pair_with_runs(shared, place, std::array{beside, below}, pairs);
        continue;
      }
      const Sweep own{filed.x[place], filed.y[place], filed.reach[place]};
      const std::uint8_t beside_bits = overlap_bits(filed, own, beside.first, beside.last);
      const std::uint8_t below_bits = overlap_bits(filed, own, below.first, below.last);
      sightings[count] = {place, below.first, beside_bits, below_bits};
      count += (beside_bits | below_bits) != 0 ? 1 : 0;
      if (count == sightings.size())
        pair_sightings(filed, {sightings.data(), std::exchange(count, 0)}, pairs);
    }
  }
  pair_sightings(filed, {sightings.data(), count}, pairs);
  return complete;
}

}  // namespace carom::physics::HWY_NAMESPACE
