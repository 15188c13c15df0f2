#pragma once

// Included before the sources of src/physics. Highway's WebAssembly target has arithmetic on
// doubles only from version 1.0.5; this is as much of it as the kernels use.

#include <hwy/highway.h>

// There is one target, and <hwy/foreach_target.h> would have its operations defined again.
#define HIGHWAY_HWY_FOREACH_TARGET_H_

#if HWY_MAJOR * 10000 + HWY_MINOR * 100 + HWY_PATCH < 10005

namespace hwy::N_WASM {

template <size_t N>
using Doubles = Vec128<double, N>;

#define CAROM_DOUBLES_UNARY(name, instruction) \
  template <size_t N>                          \
  HWY_API Doubles<N> name(Doubles<N> a) {      \
    return {wasm_f64x2_##instruction(a.raw)};  \
  }

#define CAROM_DOUBLES_BINARY(Result, name, instruction)        \
  template <size_t N>                                          \
  HWY_API Result<double, N> name(Doubles<N> a, Doubles<N> b) { \
    return {wasm_f64x2_##instruction(a.raw, b.raw)};           \
  }

CAROM_DOUBLES_UNARY(Abs, abs)
CAROM_DOUBLES_UNARY(Floor, floor)
CAROM_DOUBLES_UNARY(Sqrt, sqrt)
CAROM_DOUBLES_BINARY(Vec128, operator+, add)
CAROM_DOUBLES_BINARY(Vec128, operator-, sub)
CAROM_DOUBLES_BINARY(Vec128, operator*, mul)
CAROM_DOUBLES_BINARY(Vec128, operator/, div)
CAROM_DOUBLES_BINARY(Vec128, Min, pmin)
CAROM_DOUBLES_BINARY(Vec128, Max, pmax)
CAROM_DOUBLES_BINARY(Mask128, operator<, lt)
CAROM_DOUBLES_BINARY(Mask128, operator<=, le)
CAROM_DOUBLES_BINARY(Mask128, operator>, gt)
CAROM_DOUBLES_BINARY(Mask128, operator>=, ge)

template <size_t N>
HWY_API Doubles<N> Zero(Simd<double, N, 0>) {
  return {wasm_f64x2_splat(0)};
}

template <size_t N>
HWY_API Doubles<N> Set(Simd<double, N, 0>, double value) {
  return {wasm_f64x2_splat(value)};
}

template <size_t N>
HWY_API Doubles<N> PromoteTo(Simd<double, N, 0>, Vec128<float, N> floats) {
  return {wasm_f64x2_promote_low_f32x4(floats.raw)};
}

template <size_t N>
HWY_API Vec128<float, N> DemoteTo(Simd<float, N, 0>, Doubles<N> doubles) {
  return {wasm_f32x4_demote_f64x2_zero(doubles.raw)};
}

}  // namespace hwy::N_WASM

#endif
