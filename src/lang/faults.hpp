#pragma once

#include <string>
#include <vector>

#include "lang/node.hpp"
#include "scene/diagnostic.hpp"

namespace carom {

/// Gathers what is wrong with one file, so that all of it is told at once.
class Faults {
 public:
  explicit Faults(std::vector<std::string> settings = {}) : settings_(std::move(settings)) {}

  /// Throws `BadInput` once there are more than anyone would read.
  void add(const Span& span, const std::string& message);
  /// For something that is absent, which may only be because a line was skipped.
  void add_absent(const Span& span, const std::string& message);
  void note_skipped_line() { skipped_line_ = true; }

  /// Throws `BadInput` with the faults in file order, if there are any.
  void throw_if_any();
  /// For a fault past which nothing more can be read.
  [[noreturn]] void stop(const Span& span, const std::string& message);

 private:
  [[noreturn]] void throw_all();

  std::vector<std::string> settings_;
  std::vector<Diagnostic> diagnostics_;
  bool skipped_line_ = false;
};

}  // namespace carom
