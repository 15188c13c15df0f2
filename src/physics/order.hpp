#pragma once

#include <algorithm>
#include <functional>

namespace carom::physics {

/// Sorts by a total order. It is a heap sort, since each use of `std::sort` adds a kilobyte to the
/// download of the web's build, and these lists are short or seldom out of order.
template <typename List, typename Less = std::less<>>
void put_in_order(List&& list, Less less = {}) {
  if (std::is_sorted(list.begin(), list.end(), less)) return;
  std::make_heap(list.begin(), list.end(), less);
  std::sort_heap(list.begin(), list.end(), less);
}

}  // namespace carom::physics
