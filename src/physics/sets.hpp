#pragma once

#include <cstdint>

namespace carom::physics {

/// Of disjoint sets, in which `parents[node]` is the node itself at a root. Halves the path.
template <typename Parents>
std::uint32_t root_of(Parents& parents, std::uint32_t node) {
  while (parents[node] != node) node = parents[node] = parents[parents[node]];
  return node;
}

}  // namespace carom::physics
