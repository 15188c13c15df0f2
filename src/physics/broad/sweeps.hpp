#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "physics/model/motion.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

struct Pair {
  std::uint32_t a = 0, b = 0;
};

/// The `i`th of a sample of `count` places in a list. They are unevenly spaced, so as not to fall
/// in step with the rows of a lattice.
inline std::uint32_t sampled(std::size_t i, std::size_t count, std::size_t size) {
  return static_cast<std::uint32_t>(std::uint64_t{i} * size / count +
                                    (i * i * 7 + i) % (size / count));
}

/// A disc around all that a ball may cover in the rest of the tick, widened for its rounding.
struct Sweep {
  float x = 0, y = 0, reach = 0;

  static constexpr double place_error = 2.5e-7;
  static constexpr double reach_factor = 1.00001;

  static Sweep of(const Disc& disc) {
    const double error = place_error * rough_length(disc.centre);
    return {static_cast<float>(disc.centre.x), static_cast<float>(disc.centre.y),
            static_cast<float>(disc.radius * reach_factor + error)};
  }
  [[nodiscard]] Disc disc() const { return {{x, y}, reach}; }
  [[nodiscard]] bool overlaps(const Sweep& other) const {
    const float dx = other.x - x;
    const float dy = other.y - y;
    const float both = other.reach + reach;
    return dx * dx + dy * dy <= both * both;
  }
};

/// Each ball's sweep at the start of the tick.
struct Sweeps {
  std::vector<float> x, y, reach;

  void resize(std::size_t count) {
    for (auto* column : {&x, &y, &reach}) column->resize(count);
  }
  Sweep operator[](std::uint32_t ball) const { return {x[ball], y[ball], reach[ball]}; }
  void set(std::uint32_t ball, const Sweep& sweep) {
    x[ball] = sweep.x;
    y[ball] = sweep.y;
    reach[ball] = sweep.reach;
  }
};

}  // namespace carom::physics
