#pragma once

namespace carom::physics {

/// Starts bringing values into the cache.
template <typename... Values>
void prefetch(const Values&... values) {
  (__builtin_prefetch(&values), ...);
  // Without this g++ 12 finds that the caller does nothing, and drops the call.
  asm volatile("");
}

}  // namespace carom::physics
