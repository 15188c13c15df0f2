#pragma once

#include <cstdint>
#include <vector>

#include "physics/broad/sweeps.hpp"

namespace carom::physics {

/// Something foreseen. It is void if a ball that it names has changed course since.
struct Event {
  enum class Kind : std::uint8_t {
    balls,          // `a` and `b` collide
    balls_overlap,  // they begin to pass through each other
    balls_resume,   // the search for their collision goes on
    wall,           // `a` hits a piece of wall `b`
    support,        // `a`, knocked off its course, still lies on a piece of wall `b`
    wall_overlap,
    escape,
    leg_end,  // `a` has flown as far as was searched
  };

  double time = 0;
  std::uint32_t a = 0, b = 0;
  std::uint32_t stamp = 0;   // of `a`
  std::uint32_t detail = 0;  // the stamp of ball `b`, or the piece of wall `b`
  Kind kind = Kind::balls;

  [[nodiscard]] bool of_two_balls() const { return kind <= Kind::balls_resume; }
};

/// Events in order of time. Most are known as the tick starts, so they are sorted once, which also
/// shows which balls to fetch from memory next. Only the rest go through a heap.
class EventQueue {
 public:
  /// What one thread has foreseen at the start of a tick.
  struct Batch {
    std::vector<Event> events;
    std::vector<Pair> passing;  // pairs that do not collide
  };

  void reset(std::size_t ball_count);
  void push(const Event& event);
  /// Sorts what has been pushed so far; to be called once, before the first `pop`.
  void start();
  [[nodiscard]] bool empty() const { return next_ == sorted_.size() && heap_.empty(); }
  [[nodiscard]] bool sorted_is_next() const;
  Event pop();
  /// An event that is at least `count` places from the front, or null.
  [[nodiscard]] const Event* ahead(std::size_t count) const {
    return next_ + count < sorted_.size() ? &sorted_[next_ + count] : nullptr;
  }

  std::vector<Batch> batches;

 private:
  std::vector<Event> sorted_, heap_;
  std::vector<std::uint32_t> bucket_start_;
  std::size_t next_ = 0;
  bool started_ = false;
};

}  // namespace carom::physics
