#include "physics/impacts/event_queue.hpp"

#include <algorithm>
#include <tuple>

#include "physics/memory.hpp"

namespace carom::physics {
namespace {

/// A total order, so that no library's way with ties can show.
struct Later {
  [[gnu::always_inline]] bool operator()(const Event& x, const Event& y) const {
    if (x.time != y.time) [[likely]]
      return x.time > y.time;
    return std::tie(x.kind, x.a, x.b, x.detail, x.stamp) >
           std::tie(y.kind, y.a, y.b, y.detail, y.stamp);
  }
};

}  // namespace

void EventQueue::reset(std::size_t ball_count) {
  waiting_.clear();
  heap_.clear();
  waiting_.reserve(headroom(std::min<std::size_t>(ball_count, 1U << 17U), 8));
  heap_.reserve(headroom(0, 1));
  first_.assign(std::min<std::size_t>(ball_count / 8, 2048) + 1, none);
  slices_per_second_ = static_cast<double>(first_.size() - 1) * ticks_per_second;
  free_ = none;
  slice_ = 0;
}

void EventQueue::add_place() {
  free_ = static_cast<std::uint32_t>(waiting_.size());
  waiting_.emplace_back();
  due_.resize(waiting_.capacity());
}

void EventQueue::add_due(const Event& event) {
  heap_.push_back(event);
  std::push_heap(heap_.begin(), heap_.end(), Later{});
}

Event EventQueue::pop() {
  std::pop_heap(heap_.begin(), heap_.end(), Later{});
  const Event event = heap_.back();
  heap_.pop_back();
  return event;
}

}  // namespace carom::physics
