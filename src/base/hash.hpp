#pragma once

#include <carom/vec2.hpp>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace carom {

/// The SplitMix64 finaliser: a bijection in which every input bit reaches every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// 2^64 divided by the golden ratio.
inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15U;

/// A digest of a sequence of values that is the same on every host. Not for security.
class Hasher {
 public:
  template <typename Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void add(Whole value) {
    digest_ = scramble((digest_ ^ static_cast<std::uint64_t>(value)) + golden_step);
  }
  void add(double value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    add(bits);
  }
  void add(Vec2 value) {
    add(value.x);
    add(value.y);
  }
  [[nodiscard]] std::uint64_t digest() const { return digest_; }

 private:
  std::uint64_t digest_ = 0;
};

}  // namespace carom
