#pragma once

#include <string_view>

namespace carom {

/// Words for the reference and the editor's completion. The web module, which shows neither, is
/// compiled without them.
struct Doc : std::string_view {
#ifdef CAROM_WITHOUT_DOCS
  constexpr Doc(const char* /*words*/) {}
#else
  constexpr Doc(const char* words) : std::string_view(words) {}
#endif
};

}  // namespace carom
