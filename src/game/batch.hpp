#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "game/roster.hpp"

namespace carom::playing {

/// Members that are read together, so that an expression is interpreted once for them all.
using Batch = std::span<const Roster::Member>;
inline constexpr std::size_t batch_size = 64;  // at most: a bit of a word for each
using BatchValues = std::array<double, batch_size>;

inline double finite_or_0(double value) { return std::isfinite(value) ? value : 0; }

/// `count` is from 1 to `batch_size`.
inline std::uint64_t first_bits(std::size_t count) { return UINT64_MAX >> (batch_size - count); }
inline bool has_bit(std::uint64_t bits, std::size_t place) { return (bits >> place & 1U) != 0; }

/// The batch that begins at `first`.
inline Batch batch_at(Batch members, std::size_t first, std::size_t most = batch_size) {
  return members.subspan(first, std::min(most, members.size() - first));
}

}  // namespace carom::playing
