#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "physics/tolerances.hpp"

namespace carom::physics {

/// Something foreseen. It is void if a ball that it names has changed course since.
struct Event {
  enum class Kind : std::uint8_t {
    balls,          // `a` and `b` collide
    wall,           // `a` hits a piece of wall `b`
    stop,           // wall `b` reaches an end of its travel
    balls_overlap,  // they begin to pass through each other
    wall_overlap,
    escape,
    leg_end,  // `a` has flown as far as the walls were searched for
    search,   // or the balls, for the `b`th time in a row
    halt,     // its `slowing` stops it
    step,     // island `a` takes its next step
  };

  double time = 0;
  std::uint32_t a = 0, b = 0;
  std::uint32_t stamp = 0;  // of `a`; for a stop, of its wall
  /// The stamp of ball `b`, the piece or the end of wall `b`, or the count of `a`'s searches. A
  /// step has 1 if it cuts the last one short.
  std::uint32_t detail = 0;
  Kind kind = Kind::balls;
  std::uint32_t next = none;  // in the queue's list; once taken from it, its group

  [[nodiscard]] bool is_impact() const { return kind <= Kind::stop; }
  [[nodiscard]] bool of_two_balls() const {
    return kind == Kind::balls || kind == Kind::balls_overlap;
  }
};

/// Events in order of time. They wait unsorted in a list for each slice of the tick, and only the
/// few that are soon due are in a heap.
class EventQueue {
 public:
  void reset(std::size_t ball_count);
  void push(const Event& event) {
    const double time = std::min(event.time, tick_seconds);
    const auto slice = static_cast<std::size_t>(time * slices_per_second_);
    // Member by member, for g++ would wait on a copy of the whole.
    const auto [early, a, b, stamp, detail, kind, next] = event;
    if (slice < slice_) return add_due({time, a, b, stamp, detail, kind, next});
    if (free_ == none) add_place();
    const std::uint32_t at = std::exchange(free_, waiting_[free_].next);
    waiting_[at] = {time, a, b, stamp, detail, kind, std::exchange(first_[slice], at)};
  }
  /// The first event, or null. Calls `soon` with each that it finds to be soon due, and drops that
  /// if it returns false.
  template <typename Soon>
  const Event* top(Soon soon) {
    if (heap_.empty()) {
      // Half of them are void, so they are sifted with no branch.
      std::size_t count = 0;
      while (slice_ < first_.size() && count < fewest_due) {
        for (std::uint32_t at = std::exchange(first_[slice_++], none); at != none;) {
          due_[count] = at;
          count += soon(waiting_[at]) ? 1 : 0;
          at = std::exchange(waiting_[at].next, std::exchange(free_, at));
        }
      }
      for (std::size_t i = 0; i < count; ++i) add_due(waiting_[due_[i]]);
    }
    return heap_.empty() ? nullptr : heap_.data();
  }
  /// Takes what `top` gave.
  Event pop();

 private:
  /// Enough that what they need has come from memory by their turn.
  static constexpr std::size_t fewest_due = 6;

  void add_place();
  void add_due(const Event& event);

  std::vector<Event> waiting_, heap_;
  std::vector<std::uint32_t> first_;  // by slice
  std::vector<std::uint32_t> due_;    // places in `waiting_`, with room for them all
  std::uint32_t free_ = none;         // a list of places in `waiting_`
  std::size_t slice_ = 0;             // the first that is not yet due
  double slices_per_second_ = 0;
};

}  // namespace carom::physics
