#include "physics/model/hit_log.hpp"

#include <algorithm>
#include <tuple>

#include "physics/order.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

void HitLog::publish(const Slots<BallId>& balls) {
  hits_.clear();
  if (entries_.empty() && known_.empty()) return;
  order_.clear();
  passing_.clear();
  for (std::uint32_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    const std::uint64_t second =
        (entry.second << 3U) | (entry.hit.wall ? 4U : 0U) | static_cast<unsigned>(entry.hit.kind);
    (entry.hit.kind == Hit::Kind::bounce || entry.hit.kind == Hit::Kind::touch ? order_ : passing_)
        .push_back({entry.hit.time, entry.first, second, i});
  }
  drop_repeats();
  const auto earlier = [](const Rank& a, const Rank& b) {
    return std::tie(a.time, a.first, a.second, a.entry) <
           std::tie(b.time, b.first, b.second, b.entry);
  };
  put_in_order(order_, earlier);
  for (const Rank& key : order_) {
    Hit& hit = hits_.emplace_back(entries_[key.entry].hit);
    hit.ball = balls.id(hit.ball.slot);
    if (!hit.wall) hit.other = balls.id(hit.other.slot);
  }
  entries_.clear();
}

void HitLog::drop_repeats() {
  const auto pair_of = [](const Rank& key) { return std::tie(key.first, key.second); };
  std::sort(passing_.begin(), passing_.end(), [](const Rank& a, const Rank& b) {
    return std::tie(a.first, a.second, a.time, a.entry) <
           std::tie(b.first, b.second, b.time, b.entry);
  });
  std::size_t known = 0;
  for (std::size_t i = 0; i < passing_.size(); ++i) {
    const Rank& key = passing_[i];
    while (known < known_.size() && pair_of(known_[known]) < pair_of(key)) ++known;
    const bool seen = i > 0 && pair_of(passing_[i - 1]) == pair_of(key);
    const bool seen_last_tick = known < known_.size() && pair_of(known_[known]) == pair_of(key);
    const double last_time = seen ? passing_[i - 1].time : 0;
    const bool begins = entries_[key.entry].begins && key.time > last_time + sensed_twice_seconds;
    if (begins || (!seen && !seen_last_tick)) order_.push_back(key);
  }
  known_.swap(passing_);
}

}  // namespace carom::physics
