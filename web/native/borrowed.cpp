// Functions of the C library that JavaScript has anyway, and whose tables would be 15 KB of the
// module. `strtod` rounds correctly in both. The others differ in their last bits, which only looks
// and sounds can notice: the simulation has its own mathematics.

#include <cstring>

// Defined in host.js.
extern "C" double host_parse_float(const char* text, std::size_t length);
extern "C" double host_exp(double x);
extern "C" double host_log10(double x);
extern "C" double host_pow(double x, double y);

extern "C" {

/// Of decimal text that is all a number. The linker sends calls of `strtod` here.
double __wrap_strtod(const char* text, char** end) {
  const std::size_t length = std::strlen(text);
  if (end != nullptr) *end = const_cast<char*>(text) + length;
  return host_parse_float(text, length);
}

double exp(double x) { return host_exp(x); }
double exp2(double x) { return host_pow(2, x); }
double log10(double x) { return host_log10(x); }
double pow(double x, double y) { return host_pow(x, y); }
}
