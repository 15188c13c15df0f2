#include "media/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "scene/messages.hpp"

namespace carom {
namespace {

constexpr std::chrono::milliseconds redraw_interval(100);
constexpr std::size_t bar_width = 20;
constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

Progress::Progress(const Message& label) : label_(label()), terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::show(double done, double total) {
  if (!terminal_ || done <= 0) return;
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < redraw_interval) return;
  drawn_ = now;
  shown_ = true;
  const double share = std::min(1.0, done / total);
  const double spent = std::chrono::duration<double>(now - start_).count();
  const long left = std::lround(std::ceil(spent * (1 - share) / share));
  const std::string bar(static_cast<std::size_t>(share * bar_width), '#');
  const std::string line =
      fmt::format("{}{} [{:-<{}}] {:3.0f}%  {}", erase_line, label_, bar, bar_width,
                  std::floor(100 * share), tr("{}:{:02} left", left / 60, left % 60));
  std::fputs(line.c_str(), stderr);
}

void Progress::erase() {
  if (shown_) std::fputs(erase_line, stderr);
  shown_ = false;
}

}  // namespace carom
