// The kernels that work in floats.

#include <bit>
#include <utility>

#include "physics/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/kernels/floats.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "physics/kernels/pile-inl.hpp"
#include "physics/kernels/scan-inl.hpp"

#if HWY_ONCE
namespace carom::physics {

HWY_EXPORT(scan_pair_lanes);
HWY_EXPORT(scan_run_lanes);
HWY_EXPORT(scan_about_lanes);
HWY_EXPORT(move_lanes_on);
HWY_EXPORT(find_stray_lanes);
HWY_EXPORT(sweep_batch_lanes);

void move_grains_on(Grains& grains, double seconds, double step, double next) {
  HWY_DYNAMIC_DISPATCH(move_lanes_on)(grains, seconds, step, next);
}

void find_strays(const Grains& grains, double seconds, std::vector<std::uint32_t>& strays) {
  HWY_DYNAMIC_DISPATCH(find_stray_lanes)(grains, seconds, strays);
}

float sweep_batches(const BatchSweep& sweep, Grains& grains, std::vector<std::uint32_t>& arrivals) {
  return HWY_DYNAMIC_DISPATCH(sweep_batch_lanes)(sweep, grains, arrivals);
}

void scan_about(const FiledSweeps& filed, std::uint32_t cell, const Sweep& sweep,
                RoomyList<std::uint32_t>& found) {
  HWY_DYNAMIC_DISPATCH(scan_about_lanes)(filed, cell, sweep, found);
}

bool scan_pairs(const FiledSweeps& filed, Rows cell_rows, RoomyList<Pair>& pairs) {
  return HWY_DYNAMIC_DISPATCH(scan_pair_lanes)(filed, cell_rows, pairs);
}

std::size_t scan_runs(const FiledSweeps& filed, std::span<const Rows> runs, const Sweep& sweep,
                      RoomyList<std::uint32_t>& found) {
  return HWY_DYNAMIC_DISPATCH(scan_run_lanes)(filed, runs, sweep, found);
}

}  // namespace carom::physics
#endif
