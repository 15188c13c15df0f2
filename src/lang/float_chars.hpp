#pragma once

// What toml++ needs of <charconv> and Emscripten 3.1.6 lacks. Without it toml++ reads numbers with
// a stream, which brings every facet of the locale into the module.

#include <charconv>

#if defined(__EMSCRIPTEN__) && _LIBCPP_VERSION < 14000

#include "scene/strings.hpp"

#define TOML_INT_CHARCONV 1
#define TOML_FLOAT_CHARCONV 1

namespace std {

/// Takes the whole text. Too large a number is invalid, as it is to the stream of other hosts.
inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  const optional<double> number = carom::parse_number({first, static_cast<size_t>(last - first)});
  if (!number) return {first, errc::invalid_argument};
  value = *number;
  return {last, errc{}};
}

/// Only declared: toml++ names it to write TOML, which nothing here does.
to_chars_result to_chars(char* first, char* last, double value, chars_format format = {},
                         int precision = 0);

}  // namespace std

#endif
