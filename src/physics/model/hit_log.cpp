#include "physics/model/hit_log.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "physics/order.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

/// Puts the entries nearly in order, by a counting sort. Those of tiles come tile by tile.
void HitLog::rank_by_slice() {
  const auto count = static_cast<std::uint32_t>(entries_.size());
  const auto slice_of = [count](double time) {
    return static_cast<std::uint32_t>(std::clamp(time * ticks_per_second, 0.0, 1.0) * count);
  };
  starts_.assign(count + 2, 0);
  for (const Entry& entry : entries_) ++starts_[slice_of(entry.hit.time) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  order_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i)
    order_[starts_[slice_of(entries_[i].hit.time)]++] = {entries_[i].hit.time, i};
}

void HitLog::publish(const Slots<BallId>& balls) {
  overlaps_.end_tick();
  rank_by_slice();
  put_in_order(order_, [this](const Rank& a, const Rank& b) {
    if (a.time != b.time) return a.time < b.time;
    const Overlaps::Key x = entries_[a.entry].key();
    const Overlaps::Key y = entries_[b.entry].key();
    return std::tie(x.first, x.second, a.entry) < std::tie(y.first, y.second, b.entry);
  });
  hits_.clear();
  for (const Rank& rank : order_) {
    Hit& hit = hits_.emplace_back(entries_[rank.entry].hit);
    hit.ball = balls.id(hit.ball.slot);
    if (!hit.wall) hit.other = balls.id(hit.other.slot);
  }
  entries_.clear();
}

}  // namespace carom::physics
