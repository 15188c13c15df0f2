#include "physics/solver/lanes.hpp"

#include <cstring>

namespace carom::physics {

void Lanes::clear(BatchSweep::Kind first_kind) {
  for (Colour& colour : colours_) {
    std::memset(colour.batches.data(), 0, colour.used() * sizeof(Batch));
    std::memset(colour.grips.data(), 0, colour.used() * sizeof(Grip));
    colour.count = 0;
  }
  taken_.clear();
  kind = first_kind;
}

void Lanes::widen(std::uint32_t colour) {
  if (colour >= colours_.size()) colours_.resize(colour + 1);
  Colour& own = colours_[colour];
  own.batches.resize(2 * own.batches.size() + 1);
  own.grips.resize(own.batches.size());
}

double Lanes::sweep(BatchSweep::Task task, Grains& grains, double seconds, BatchSweep::Push push) {
  arrivals.clear();
  float worst = 0;
  for (std::uint32_t colour = 0; colour < colours_.size() && colours_[colour].count > 0; ++colour) {
    auto& [batches, grips, count] = colours_[colour];
    const std::size_t used = colours_[colour].used();
    const std::size_t apart = stride(colour) == 1 ? used : 1;  // that share no grain
    for (std::size_t first = 0; first < used; first += apart) {
      const std::size_t before = arrivals.size();
      const BatchSweep some{kind, task, {&batches[first], apart}, &grips[first], seconds, push};
      worst = std::max(worst, sweep_batches(some, grains, arrivals));
      for (std::uint32_t& lane : std::span(arrivals).subspan(before))
        lane = (static_cast<std::uint32_t>(first) * Batch::width + lane) * most_colours + colour;
    }
  }
  return worst;
}

void Lanes::scale(double factor) {
  for (Colour& colour : colours_) {
    for (std::size_t i = 0; i < colour.used(); ++i) {
      Batch& batch = colour.batches[i];
      for (auto* values : {&batch.push_x, &batch.push_y, &colour.grips[i].rub}) {
        for (float& value : *values) value *= static_cast<float>(factor);
      }
    }
  }
}

}  // namespace carom::physics
