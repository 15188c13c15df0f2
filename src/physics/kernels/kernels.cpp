// Chooses each kernel's version for the processor.

#include "physics/kernels/kernels.hpp"

#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "physics/memory.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// These have no guards, for Highway includes this file once for each kind of processor.
HWY_BEFORE_NAMESPACE();
// clang-format off
#include "physics/kernels/vectors-inl.hpp"
#include "physics/kernels/flight-inl.hpp"
#include "physics/kernels/pile-inl.hpp"
#include "physics/kernels/scan-inl.hpp"
// clang-format on
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::physics {

HWY_EXPORT(sweep_lanes);
HWY_EXPORT(advance_lanes);
HWY_EXPORT(pull_lanes);
HWY_EXPORT(correct_lanes);
HWY_EXPORT(find_sweep_lanes);
HWY_EXPORT(locate_lanes);
HWY_EXPORT(scan_pair_lanes);
HWY_EXPORT(scan_run_lanes);
HWY_EXPORT(scan_about_lanes);
HWY_EXPORT(move_lanes_on);
HWY_EXPORT(find_stray_lanes);
HWY_EXPORT(sweep_batch_lanes);

void sweep_rows(const Model& model, const Rooms& rooms, Rows rows, bool alone, Sweeps& sweeps,
                std::vector<std::uint32_t>& listed) {
  HWY_DYNAMIC_DISPATCH(sweep_lanes)(model, rooms, rows, alone, sweeps, listed);
}

bool advance_rows(Model& model, Rows rows, double seconds) {
  const Vec2* pulls = model.pulls.empty() ? nullptr : model.pulls.data();
  return HWY_DYNAMIC_DISPATCH(advance_lanes)(model.balls, rows, model.gravity, pulls, seconds);
}

void pull_rows(Model& model, Rows rows, Vec2 at, double strength, double core) {
  HWY_DYNAMIC_DISPATCH(pull_lanes)(model, rows, at, strength, core);
}

bool correct_rows(Model& model, const Vec2* before, double seconds) {
  return HWY_DYNAMIC_DISPATCH(correct_lanes)(model, before, seconds);
}

void find_sweeps(const Sweeps& sweeps, const Sweep& area, std::vector<std::uint32_t>& found) {
  HWY_DYNAMIC_DISPATCH(find_sweep_lanes)(sweeps, area, found);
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

void scan_about(const FiledSweeps& filed, std::uint32_t cell, const Sweep& sweep,
                RoomyList<std::uint32_t>& found) {
  HWY_DYNAMIC_DISPATCH(scan_about_lanes)(filed, cell, sweep, found);
}

void move_grains_on(Grains& grains, double seconds, double step, double next) {
  HWY_DYNAMIC_DISPATCH(move_lanes_on)(grains, seconds, step, next);
}

void find_strays(const Grains& grains, double seconds, std::vector<std::uint32_t>& strays) {
  HWY_DYNAMIC_DISPATCH(find_stray_lanes)(grains, seconds, strays);
}

float sweep_batches(const BatchSweep& sweep, Grains& grains, std::vector<std::uint32_t>& arrivals) {
  return HWY_DYNAMIC_DISPATCH(sweep_batch_lanes)(sweep, grains, arrivals);
}

}  // namespace carom::physics
#endif
