#pragma once

#include <cstdint>

#include "base/hash.hpp"

namespace carom::physics {

/// How near a ball, or a wall with a mass, is to sleep.
struct Calm {
  float energy = 0;            // of its motion, as it became calm
  std::uint16_t supports = 0;  // its loaded contacts in the last tick
  std::uint8_t ticks = 0;

  void hash(Hasher& hasher) const {
    hasher.add(double{energy});
    hasher.add(std::uint32_t{supports} << 8U | ticks);
  }
};

}  // namespace carom::physics
