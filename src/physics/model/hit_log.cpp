#include "physics/model/hit_log.hpp"

#include <tuple>

namespace carom::physics {

void HitLog::publish(const Slots<BallId>& balls) {
  overlaps_.end_tick();
  hits_.clear();
  const auto time_of = [this](std::uint32_t index) { return entries_[index].hit.time; };
  const auto older = [this](std::uint32_t a, std::uint32_t b) {
    const Overlaps::Key x = entries_[a].key();
    const Overlaps::Key y = entries_[b].key();
    return std::tie(x.first, x.second) < std::tie(y.first, y.second);
  };
  for (const TimeOrder::Rank& rank : order_.of(entries_.size(), time_of, older)) {
    Hit& hit = hits_.emplace_back(entries_[rank.index].hit);
    hit.ball = balls.id(hit.ball.slot);
    if (!hit.wall) hit.other = balls.id(hit.other.slot);
  }
  entries_.clear();
}

}  // namespace carom::physics
