#pragma once

// The loops that run in vector lanes. Each lane does what a scalar loop would, in the same order
// and with no fused multiply-add, so the width of the vectors never shows in a result.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/broad/sweeps.hpp"
#include "physics/model/model.hpp"
#include "physics/workers.hpp"

namespace carom::physics {

/// Writes the rows' sweeps as if each fell freely. Lists those that need a closer look: the held,
/// those that travel more than six radii and `longest` px, and those near an edge. Returns how
/// many.
std::size_t sweep_rows(const Model& model, Rows rows, double longest, Sweeps& sweeps,
                       std::uint32_t* listed);

/// Lets the rows fall freely, writing their new places into `previous_x` and `previous_y`.
/// Returns whether any has passed the speed limit.
bool advance_rows(Balls& balls, Rows rows, double gravity, double seconds);

/// Few enough rows to be still in the cache when their bounces are played.
inline constexpr std::uint32_t rain_block = 512;

/// The same for a block and a whole tick, but that balls glide along the floor if `glide`, and that
/// those which may meet an edge or a limit are listed and left alone. Returns how many those are.
std::size_t rain_rows(Model& model, Rows rows, bool glide, std::uint32_t* listed);

/// Cells of a grid along one axis, before they wrap round.
struct CellScale {
  double origin = 0;
  double per_px = 1;
  std::uint32_t cells = 1;
};

/// Writes each row's cell; or none if its sweep is wider than `fitting`, or its cell needs
/// wrapping.
void locate_rows(const Sweeps& sweeps, Rows rows, const CellScale& across, const CellScale& down,
                 float fitting, std::uint32_t* cells);

/// Sweeps sorted by cell, row after row. The arrays are readable `padding` places past their end.
struct FiledSweeps {
  static constexpr std::uint32_t padding = 8;

  const float* x = nullptr;
  const float* y = nullptr;
  const float* reach = nullptr;
  const std::uint32_t* ball = nullptr;
  const std::uint32_t* cell = nullptr;
  const std::uint32_t* cell_start = nullptr;
  std::uint32_t columns = 0, rows = 0;
  /// The most that one ball may look at in a run of cells, and the most pairs that it may add.
  std::uint32_t most_looks = 0, most_pairs = 0;
};

/// A list whose room outlasts its items, so that vectors may be written past its end.
template <typename Item>
struct RoomyList {
  std::vector<Item> room;
  std::size_t count = 0;

  /// Where the next `more` items go.
  Item* tail(std::size_t more) {
    if (room.size() < count + more) room.resize(2 * (count + more) + 64);
    return room.data() + count;
  }
  [[nodiscard]] std::span<const Item> items() const { return {room.data(), count}; }
};

/// Appends the overlapping pairs that begin in some rows of cells. Returns false if it left any
/// out.
bool scan_pairs(const FiledSweeps& filed, Rows cell_rows, RoomyList<Pair>& pairs);

/// Appends the ball of each filed sweep in the runs of places that overlaps `sweep`.
/// Returns how many it looked at.
std::size_t scan_runs(const FiledSweeps& filed, std::span<const Rows> runs, const Sweep& sweep,
                      RoomyList<std::uint32_t>& found);

/// A velocity, or a change of one, in a pile: along x and y, of the rim, and an unused fourth.
struct alignas(16) PileVector {
  float x = 0, y = 0, rim = 0, unused = 0;
};

/// Eight contacts, no two of which share a ball. Impulses are changes of relative velocity.
struct alignas(32) PileBatch {
  static constexpr std::size_t width = 8;
  template <typename Value>
  using Lanes = std::array<Value, width>;

  Lanes<std::uint32_t> a, b;
  Lanes<float> normal_x, normal_y, share_a, bias, impulse;
};

/// The friction of a batch. `lever` is 1, or 0 for a grip that turns neither ball.
struct alignas(32) PileGrip {
  PileBatch::Lanes<float> friction, lever, bias, impulse;
};

/// How a pile's springs behave, for each substep: the share of an overlap that is pushed out, and
/// the share of an impulse that is forgotten. Their ratio is the stiffness; the pile shakes unless
/// it is below 1.
inline constexpr float pile_push = 0.025F;
inline constexpr float pile_leak = 0.05F;

/// The columns of a pile's bodies. `aim` is the velocity plus `pile_push` times the travel, which
/// is all that a contact needs to know of a body.
struct PileBodies {
  PileVector* aim = nullptr;
  PileVector* velocity = nullptr;
  PileVector* travel = nullptr;  // the sum of its velocities over the substeps so far
};

/// Corrects each contact's impulse once. `grips` is null for a pile without friction.
void solve_batches(std::span<PileBatch> batches, PileGrip* grips, PileVector* aim);

/// Ends a substep for an even number of bodies, and begins the next by repeating its change of
/// velocity: that applies gravity and the last impulses without visiting the contacts.
void step_bodies(const PileBodies& bodies, Rows rows);

}  // namespace carom::physics
