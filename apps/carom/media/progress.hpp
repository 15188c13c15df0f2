#pragma once

#include <chrono>
#include <string>

#include "scene/messages.hpp"

namespace carom {

/// A bar on standard error, with the time left. It shows only on a terminal, and only once the work
/// has taken a moment; it is gone when the work is done.
class Progress {
 public:
  explicit Progress(const Message& label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  /// Cheap enough to call at every step.
  void show(double done, double total);
  /// Makes way for other output, until the next `show`.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  bool terminal_;
  bool shown_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace carom
