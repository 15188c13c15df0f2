#pragma once

// Included before the sources of the layers that sort. libc++'s `sort` adds 800 bytes to the packed
// module for each comparison; this one, which is preferred for being constrained, is Shell's. The
// simulation sorts mostly short lists and never with ties, so the order is the same.

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace std {

template <typename Iterator, typename Less>
  requires true
void sort(Iterator first, Iterator last, Less less) {
  const auto count = last - first;
  decltype(last - first) gap = 1;
  while (gap < count / 9) gap = 3 * gap + 1;  // Knuth's gaps
  for (; gap > 0; gap /= 3) {
    for (auto next = gap; next < count; ++next) {
      auto item = std::move(first[next]);
      auto place = next;
      for (; place >= gap && less(item, first[place - gap]); place -= gap) {
        first[place] = std::move(first[place - gap]);
      }
      first[place] = std::move(item);
    }
  }
}

template <typename Iterator>
  requires true
void sort(Iterator first, Iterator last) {
  std::sort(first, last, less<>());
}

}  // namespace std
