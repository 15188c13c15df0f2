#include "physics/solver/lanes.hpp"

namespace carom::physics {

void Lanes::clear(BatchSweep::Kind first_kind) {
  for (Colour& colour : colours_) {
    colour.batches.clear();
    colour.grips.clear();
    colour.count = 0;
  }
  taken_.clear();
  kind = first_kind;
}

void Lanes::add_batch(std::uint32_t colour) {
  if (colour >= colours_.size()) colours_.resize(colour + 1);
  colours_[colour].batches.emplace_back();
  colours_[colour].grips.emplace_back();
}

double Lanes::sweep(BatchSweep::Task task, Grains& grains, double seconds, double push) {
  arrivals.clear();
  float worst = 0;
  for (std::uint32_t colour = 0; colour < colours_.size() && colours_[colour].count > 0; ++colour) {
    auto& [batches, grips, count] = colours_[colour];
    const std::size_t apart = stride(colour) == 1 ? batches.size() : 1;  // that share no grain
    for (std::size_t first = 0; first < batches.size(); first += apart) {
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
    for (std::size_t i = 0; i < colour.batches.size(); ++i) {
      Batch& batch = colour.batches[i];
      for (auto* values : {&batch.push_x, &batch.push_y, &colour.grips[i].rub}) {
        for (float& value : *values) value *= static_cast<float>(factor);
      }
    }
  }
}

}  // namespace carom::physics
