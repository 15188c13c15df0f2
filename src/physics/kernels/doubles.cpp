// The kernels that work in doubles.

#include "physics/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/kernels/doubles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "physics/kernels/flight-inl.hpp"

#if HWY_ONCE
namespace carom::physics {

HWY_EXPORT(sweep_lanes);
HWY_EXPORT(advance_lanes);
HWY_EXPORT(locate_lanes);

std::size_t sweep_rows(const Model& model, Rows rows, bool alone, Sweeps& sweeps,
                       std::uint32_t* listed) {
  return HWY_DYNAMIC_DISPATCH(sweep_lanes)(model, rows, alone, sweeps, listed);
}

bool advance_rows(Balls& balls, Rows rows, Vec2 gravity, double seconds) {
  return HWY_DYNAMIC_DISPATCH(advance_lanes)(balls, rows, gravity, seconds);
}

void locate_rows(const Sweeps& sweeps, Rows rows, const CellScale& across, const CellScale& down,
                 float fitting, std::uint32_t* cells) {
  HWY_DYNAMIC_DISPATCH(locate_lanes)(sweeps, rows, across, down, fitting, cells);
}

}  // namespace carom::physics
#endif
