#pragma once

#include <carom/world.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/model/overlaps.hpp"
#include "physics/model/slots.hpp"
#include "physics/order.hpp"

namespace carom::physics {

/// Gathers a tick's hits, but for the overlaps and escapes that are no news, and sorts them.
class HitLog {
 public:
  struct Entry {
    Hit hit;  // its balls have only their slots, until it is published
    /// Ages of the ball, and of the other ball or the wall.
    std::uint64_t first = 0, second = 0;
    /// Seen to begin, as opposed to found under way.
    bool begins = true;

    /// Tells apart the pairs, and what each can do.
    [[nodiscard]] Overlaps::Key key() const {
      return {first, (second << 3U) | (hit.wall ? 4U : 0U) | static_cast<unsigned>(hit.kind)};
    }
  };

  /// Returns the hit as it is kept, which may then be described further, or null if it is no news.
  Hit* add(const Entry& entry) {
    const bool passes = entry.hit.kind == Hit::Kind::overlap || entry.hit.kind == Hit::Kind::escape;
    if (passes && !overlaps_.is_news(entry.key(), entry.hit.time, entry.begins)) return nullptr;
    return &entries_.emplace_back(entry).hit;
  }
  /// Drops what has been added between ticks of a ball that is removed.
  void forget(std::uint32_t slot) {
    std::erase_if(entries_, [slot](const Entry& entry) { return entry.hit.ball.slot == slot; });
  }
  /// As if nothing had ever been added.
  void clear() {
    entries_.clear();
    overlaps_.clear();
  }
  /// What has been added since the last `publish`.
  std::vector<Entry>& pending() { return entries_; }
  [[nodiscard]] const std::vector<Entry>& pending() const { return entries_; }
  /// Turns that into `hits`, in order of time and then of age.
  void publish(const Slots<BallId>& balls);
  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }
  /// For a tick in which nothing moved.
  void publish_nothing() { hits_.clear(); }

 private:
  Overlaps overlaps_;
  std::vector<Entry> entries_;
  TimeOrder order_;
  std::vector<Hit> hits_;
};

}  // namespace carom::physics
