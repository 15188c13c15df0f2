#include "media/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace carom {
namespace {

std::atomic<int> received = 0;

}  // namespace

void defer_interrupts() {
  // Without SA_RESTART, so that a wait for ffmpeg ends at once.
  struct sigaction action{};
  action.sa_handler = [](int signal) { received = signal; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!under_nohup) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool is_interrupted() { return received != 0; }

void stop_if_interrupted() {
  if (is_interrupted()) throw Interrupted(received);
}

}  // namespace carom
