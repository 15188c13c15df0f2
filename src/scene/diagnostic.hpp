#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// One thing wrong with a text. Line 0 means the text as a whole.
struct Diagnostic {
  std::uint32_t line = 0;    // from 1
  std::uint32_t column = 0;  // from 1, in code points
  std::uint32_t length = 1;  // in code points; 0 when the line is not text that can be shown
  std::string message;
};

/// Everything that is wrong with a scene, an input file or a setting.
class BadInput : public std::runtime_error {
 public:
  explicit BadInput(std::vector<Diagnostic> diagnostics);
  explicit BadInput(const std::string& message);
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// `FILE:LINE:COLUMN: what is wrong` for each, with the line of `text` shown and underlined.
std::string describe(const BadInput& error, std::string_view file, std::string_view text);

/// The one of `known` that other engines call `word`, or nothing.
std::string_view known_synonym(std::string_view word, const std::vector<std::string_view>& known);
/// `; did you mean "radius"?` for the nearest of `known`, or nothing if none is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& known);

}  // namespace carom
