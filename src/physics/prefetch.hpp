#pragma once

namespace carom::physics {

/// Starts bringing a value into the cache.
template <typename Value>
void prefetch(const Value& value) {
  __builtin_prefetch(&value);
  // Without this g++ 12 finds that the caller does nothing, and drops the call.
  asm volatile("");
}

}  // namespace carom::physics
