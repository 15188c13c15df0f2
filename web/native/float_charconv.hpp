#pragma once

// Included before the sources of src/lang. Emscripten's <charconv> has nothing for floating point,
// and toml++ would then read numbers with a stream, which brings in 30 KB of locales.

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

#define TOML_INT_CHARCONV 1
#define TOML_FLOAT_CHARCONV 1

#if _LIBCPP_VERSION < 140000
namespace std {
// toml++ names them in code that is never linked.
to_chars_result to_chars(char*, char*, double, chars_format = {}, int = 0);
to_chars_result to_chars(char*, char*, float, chars_format = {}, int = 0);
}  // namespace std
#endif

#if _LIBCPP_VERSION < 200000
namespace std {
/// toml++ has checked that all of the text is a number.
inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  value = strtod(string(first, last).c_str(), nullptr);
  return {last, isinf(value) ? errc::result_out_of_range : errc{}};
}
}  // namespace std
#endif
