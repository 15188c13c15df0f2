#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "physics/kernels/kernels.hpp"

namespace carom::physics {

/// One of the constraints of a batch.
class Lane {
 public:
  Lane(Batch& batch, Grip& grip, std::uint32_t at) : batch_(batch), grip_(grip), at_(at) {}

  template <typename Value>
  Value& operator[](Batch::Column<Value> Batch::* field) const {
    return (batch_.*field)[at_];
  }
  template <typename Value>
  Value& operator[](Batch::Column<Value> Grip::* field) const {
    return (grip_.*field)[at_];
  }
  [[nodiscard]] Vec2 push() const { return {batch_.push_x[at_], batch_.push_y[at_]}; }

 private:
  Batch& batch_;
  Grip& grip_;
  std::uint32_t at_;
};

/// The contacts, or the rods and strings, between a pile's grains, laid out for vector
/// instructions. Those of one colour share no grain.
class Lanes {
 public:
  void clear(BatchSweep::Kind first_kind);
  /// Finds a lane for two grains, and returns its place.
  [[gnu::always_inline]] std::uint32_t add(std::uint32_t a, std::uint32_t b) {
    if (taken_.size() <= std::max(a, b)) taken_.resize(2 * std::size_t{std::max(a, b)} + 1);
    const std::uint64_t taken = taken_[a] | taken_[b];
    const auto colour = std::min<std::uint32_t>(std::countr_one(taken), most_colours - 1);
    taken_[a] |= std::uint64_t{1} << colour;
    taken_[b] |= std::uint64_t{1} << colour;
    if (colour >= colours_.size() || colours_[colour].is_full()) widen(colour);
    const std::uint32_t index = colours_[colour].count;
    colours_[colour].count += stride(colour);
    return index * most_colours + colour;
  }
  Lane operator[](std::uint32_t place) {
    Colour& colour = colours_[place % most_colours];
    const std::uint32_t index = place / most_colours;
    return {colour.batches[index / Batch::width], colour.grips[index / Batch::width],
            index % Batch::width};
  }
  /// Visits each lane, having called `fetch` with its source a little before.
  template <typename Visit, typename Fetch>
  void each(Visit visit, Fetch fetch) {
    for (std::uint32_t colour = 0; colour < colours_.size(); ++colour) {
      auto& [batches, grips, count] = colours_[colour];
      for (std::uint32_t i = 0; i < count; i += stride(colour)) {
        const std::size_t batch = i / Batch::width;
        fetch(grips[std::min(batch + 3, grips.size() - 1)].source[i % Batch::width]);
        visit(Lane(batches[batch], grips[batch], i % Batch::width));
      }
    }
  }
  template <typename Visit>
  void each(Visit visit) {
    each(visit, [](std::uint32_t) {});
  }
  [[nodiscard]] bool empty() const { return colours_.empty() || colours_[0].count == 0; }

  /// Leaves in `arrivals` the places that have just met.
  double sweep(BatchSweep::Task task, Grains& grains, double seconds, BatchSweep::Push push = {});
  /// Scales the impulses, for a step of another length.
  void scale(double factor);

  BatchSweep::Kind kind = BatchSweep::Kind::smooth;
  std::vector<std::uint32_t> arrivals;

 private:
  static constexpr std::uint32_t most_colours = 64;
  struct Colour {
    std::vector<Batch> batches;  // all that is not in use is zero
    std::vector<Grip> grips;
    std::uint32_t count = 0;  // of lanes

    [[nodiscard]] bool is_full() const { return count == batches.size() * Batch::width; }
    [[nodiscard]] std::uint32_t used() const { return (count + Batch::width - 1) / Batch::width; }
  };

  /// The last colour takes all that find no other, each in a batch to itself.
  static std::uint32_t stride(std::uint32_t colour) {
    return colour == most_colours - 1 ? Batch::width : 1;
  }
  void widen(std::uint32_t colour);

  std::vector<Colour> colours_;
  std::vector<std::uint64_t> taken_;  // by grain: a bit for each of its colours
};

}  // namespace carom::physics
