#pragma once

#include <cstddef>

namespace carom::oracle {

/// Calls of `operator new` so far, on any thread. A program that uses this has it replaced.
std::size_t allocations();

}  // namespace carom::oracle
