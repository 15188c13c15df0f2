#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "physics/tolerances.hpp"

namespace carom::physics {

/// Sorts by a total order. These lists are short or nearly in order, so it tries insertion first.
/// The rest is a heap sort, since each use of `std::sort` adds a kilobyte to the web's download.
template <typename List, typename Less = std::less<>>
void put_in_order(List&& list, Less less = {}) {
  std::size_t swaps_left = 2 * list.size() + 32;
  for (std::size_t next = 1; next < list.size(); ++next) {
    for (std::size_t at = next; at > 0 && less(list[at], list[at - 1]); --at) {
      std::swap(list[at], list[at - 1]);
      if (--swaps_left > 0) continue;
      std::make_heap(list.begin(), list.end(), less);
      return std::sort_heap(list.begin(), list.end(), less);
    }
  }
}

/// Ranks things that happen in a tick. They may come tile by tile, so a counting sort by slices of
/// the tick goes first.
class TimeOrder {
 public:
  struct Rank {
    double time = 0;
    std::uint32_t index = 0;
  };

  /// Of the indices below `count`. Those of one time go by `less`, and then by index.
  template <typename Time, typename Less>
  std::span<const Rank> of(std::size_t count, Time time_of, Less less) {
    const auto slice_of = [&](std::uint32_t index) {
      const double share = std::clamp(time_of(index) * ticks_per_second, 0.0, 1.0);
      return static_cast<std::uint32_t>(share * static_cast<double>(count));
    };
    starts_.assign(count + 2, 0);
    for (std::uint32_t i = 0; i < count; ++i) ++starts_[slice_of(i) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    ranks_.resize(count);
    for (std::uint32_t i = 0; i < count; ++i) ranks_[starts_[slice_of(i)]++] = {time_of(i), i};
    put_in_order(ranks_, [&](const Rank& a, const Rank& b) {
      if (a.time != b.time) return a.time < b.time;
      return a.index < b.index ? !less(b.index, a.index) : less(a.index, b.index);
    });
    return ranks_;
  }

 private:
  std::vector<Rank> ranks_;
  std::vector<std::uint32_t> starts_;  // of each slice, in `ranks_`
};

}  // namespace carom::physics
