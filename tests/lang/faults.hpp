#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <string_view>

#include "lang/lang.hpp"

namespace carom {

/// `LINE:COLUMN: message` for each fault that `read` throws; empty if it throws none.
inline std::string faults_from(const std::function<void()>& read) {
  std::string lines;
  try {
    read();
  } catch (const BadInput& error) {
    for (const Diagnostic& fault : error.diagnostics()) {
      lines += std::to_string(fault.line) + ":" + std::to_string(fault.column) + ": " +
               fault.message + "\n";
    }
  }
  return lines;
}

inline std::string faults_of(std::string_view scene, const LoadOptions& options = {}) {
  return faults_from([&] { load_scene(scene, options); });
}

inline testing::AssertionResult says(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\"" << part << "\" is not in:\n" << text;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace carom
