#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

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

}  // namespace carom::physics
