#pragma once

#include <cstdint>
#include <vector>

#include "physics/kernels/kernels.hpp"

namespace carom::physics {

/// Cuts the plane into rectangles that hold about as many balls each, and lists the balls that lie
/// in each or in the rim round it.
class Tiling {
 public:
  /// Returns false if the tiles would be mostly rim.
  bool cut(const Model& model, const Workers& workers);

  [[nodiscard]] std::size_t count() const { return (across_.size() - 1) * (down_.size() - 1); }
  /// The outermost sides are endless.
  [[nodiscard]] Bounds bounds(std::size_t tile) const;
  /// Sets `rows` to the balls of a tile and then of its rim, and returns how many are its own.
  std::uint32_t list(std::size_t tile, std::vector<std::uint32_t>& rows) const;

  /// Px from its start that a ball can touch, if no hit leaves one faster than `rebound` px/s.
  [[nodiscard]] double reach(double rebound) const;
  [[nodiscard]] double rim() const { return rim_; }

 private:
  /// A share of the balls, which one job sorts into the tiles.
  struct Share {
    double top_speed_squared = 0, largest = 0;
    double field = 0;  // px/s² that nothing speeds a ball up by more than
    std::vector<RoomyList<std::uint32_t>> own, rim;  // rows, by tile
  };

  void measure(const Model& model, const Workers& workers);
  bool draw_lines(const Balls& balls, std::size_t threads);
  void sort_into_tiles(const Balls& balls, Rows rows, Share& share) const;

  std::vector<double> across_, down_;  // the lines, from -never to never
  std::vector<Share> shares_;
  double fastest_ = 0, largest_ = 0, field_ = 0, rim_ = 0;
};

}  // namespace carom::physics
