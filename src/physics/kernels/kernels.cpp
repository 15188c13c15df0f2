#include "physics/kernels/kernels.hpp"

#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "physics/kernels/flight-inl.hpp"
#include "physics/kernels/pile-inl.hpp"
#include "physics/kernels/scan-inl.hpp"

#if HWY_ONCE
namespace carom::physics {

HWY_EXPORT(sweep_lanes);
HWY_EXPORT(advance_lanes);
HWY_EXPORT(rain_lanes);
HWY_EXPORT(locate_lanes);
HWY_EXPORT(scan_pair_lanes);
HWY_EXPORT(scan_run_lanes);
HWY_EXPORT(solve_lanes);
HWY_EXPORT(step_lanes);

std::size_t sweep_rows(const Model& model, Rows rows, double longest, Sweeps& sweeps,
                       std::uint32_t* listed) {
  return HWY_DYNAMIC_DISPATCH(sweep_lanes)(model, rows, longest, sweeps, listed);
}

bool advance_rows(Balls& balls, Rows rows, double gravity, double seconds) {
  return HWY_DYNAMIC_DISPATCH(advance_lanes)(balls, rows, gravity, seconds);
}

std::size_t rain_rows(Model& model, Rows rows, bool glide, std::uint32_t* listed) {
  return HWY_DYNAMIC_DISPATCH(rain_lanes)(model, rows, glide, listed);
}

void locate_rows(const Sweeps& sweeps, Rows rows, const CellScale& across, const CellScale& down,
                 float fitting, std::uint32_t* cells) {
  HWY_DYNAMIC_DISPATCH(locate_lanes)(sweeps, rows, across, down, fitting, cells);
}

bool scan_pairs(const FiledSweeps& filed, Rows cell_rows, RoomyList<Pair>& pairs) {
  return HWY_DYNAMIC_DISPATCH(scan_pair_lanes)(filed, cell_rows, pairs);
}

std::size_t scan_runs(const FiledSweeps& filed, std::span<const Rows> runs, const Sweep& sweep,
                      RoomyList<std::uint32_t>& found) {
  return HWY_DYNAMIC_DISPATCH(scan_run_lanes)(filed, runs, sweep, found);
}

void solve_batches(std::span<PileBatch> batches, PileGrip* grips, PileVector* aim) {
  HWY_DYNAMIC_DISPATCH(solve_lanes)(batches, grips, aim);
}

void step_bodies(const PileBodies& bodies, Rows rows) {
  HWY_DYNAMIC_DISPATCH(step_lanes)(bodies, rows);
}

}  // namespace carom::physics
#endif
