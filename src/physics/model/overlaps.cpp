#include "physics/model/overlaps.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

Overlaps::Known& Overlaps::place_of(Key key) {
  for (std::uint64_t at = scramble(key.first * golden_step + key.second);; ++at) {
    Known& known = table_[at & (table_.size() - 1)];
    if (known.key.first == 0 || known.key == key) return known;
  }
}

void Overlaps::make_room() {
  spare_.resize(used_ + 1);
  const std::size_t before = std::exchange(used_, 0);
  for (const Known& known : table_) {
    spare_[used_] = known;
    used_ += lasts(known) ? 1 : 0;  // with no branch to mispredict
  }
  spare_.resize(used_);
  // Where many pairs come and go, it would soon be full again.
  std::size_t size = 64;
  while (size < 3 * used_ + std::min(before - used_, 2 * used_)) size *= 2;
  table_.assign(size, {});
  for (const Known& known : spare_) place_of(known.key) = known;
}

bool Overlaps::is_news(Key key, double time, bool begins) {
  if (2 * used_ >= table_.size()) make_room();
  Known& known = place_of(key);
  used_ += known.key.first == 0 ? 1 : 0;
  const double last_time = known.tick == tick_ ? known.time : 0;
  const bool news = !lasts(known) || (begins && time > last_time + sensed_twice_seconds);
  known = {key, std::max(time, last_time), tick_};
  return news;
}

}  // namespace carom::physics
