#pragma once

// Ctrl-C as an exception, so that half-written files are removed on the way out.

#include <exception>

namespace carom {

class Interrupted : public std::exception {
 public:
  explicit Interrupted(int signal) : signal_(signal) {}
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
  [[nodiscard]] int signal() const { return signal_; }

 private:
  int signal_;
};

/// From now on a signal to stop only makes `stop_if_interrupted` throw, and a write to a closed
/// pipe or past a quota fails instead of ending the program.
void defer_interrupts();
/// Whether such a signal has come.
bool is_interrupted();

/// Throws `Interrupted`. Any thread may call it.
void stop_if_interrupted();

}  // namespace carom
