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

/// Cells of a grid along one axis.
struct CellScale {
  double origin = 0;
  double per_px = 1;
  std::uint32_t cells = 1;
};

/// By cell, row after row: the reach up to which a sweep that is centred there meets no wall but an
/// edge; or its opposite, if it lies wholly in a zone. The outermost have none, and stand for all
/// that lies beyond them.
struct Rooms {
  CellScale across, down;
  std::vector<float> reach{0};
  Bounds extent = nowhere;  // beyond which there is no such wall

  [[nodiscard]] std::uint32_t cell_of(Vec2 point) const {
    const auto cell = [](double place, const CellScale& axis) {
      return static_cast<std::uint32_t>(
          std::clamp((place - axis.origin) * axis.per_px, 0.0, axis.cells - 1.0));
    };
    return cell(point.y, down) * across.cells + cell(point.x, across);
  }
};

/// Writes the rows' sweeps as if each fell freely, with room for its pull. Lists those that need a
/// closer look: the held, the overlapping, the forced, those near a wall or an edge, and the fast
/// unless every ball is `alone`.
void sweep_rows(const Model& model, const Rooms& rooms, Rows rows, bool alone, Sweeps& sweeps,
                std::vector<std::uint32_t>& listed);

/// Lets the rows fall freely, and be pulled, writing their new places into `previous_x` and
/// `previous_y`. Returns whether any may have passed the speed limit.
bool advance_rows(Model& model, Rows rows, double seconds);

/// Adds to the rows' pulls that of one puller, which falls off within `core` px.
void pull_rows(Model& model, Rows rows, Vec2 at, double strength, double core);

/// Gives each ball that moves what the change of its pull from `before` adds over half of
/// `seconds`. Returns whether any may have passed the speed limit.
bool correct_rows(Model& model, const Vec2* before, double seconds);

/// Appends each row whose sweep overlaps `area`.
void find_sweeps(const Sweeps& sweeps, const Sweep& area, std::vector<std::uint32_t>& found);

/// Writes each row's cell; or none if its sweep is wider than `fitting`, or its cell needs wrapping
/// or is in doubt. The origins and the number of cells must be exact in floats.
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

/// The same for a cell and the eight round it, none of which may wrap.
void scan_about(const FiledSweeps& filed, std::uint32_t cell, const Sweep& sweep,
                RoomyList<std::uint32_t>& found);

/// The aims of a pile's bodies, in floats. Each list is padded to whole batches.
struct Grains {
  struct alignas(16) End {
    float velocity_x = 0, velocity_y = 0;
    float middle_x = 0, middle_y = 0;  // from where it joined the pile, which keeps them exact
  };
  struct alignas(16) Start {
    float velocity_x = 0, velocity_y = 0, rim = 0, end_rim = 0;
  };
  /// Where its centre may go before its neighbours must be searched for again.
  struct alignas(16) Fence {
    float x = 0, y = 0, room = std::numeric_limits<float>::max();
  };

  std::vector<End> ends;
  std::vector<Start> starts;
  std::vector<Fence> fences;
};

/// `Aim::move_on` for each grain.
void move_grains_on(Grains& grains, double seconds, double step, double next);

/// Appends each grain that ends a step of `seconds` outside its fence.
void find_strays(const Grains& grains, double seconds, std::vector<std::uint32_t>& strays);

/// Eight contacts, or eight ties, between grains, no two of which share one. Impulses are changes
/// of relative velocity.
struct alignas(64) Batch {
  static constexpr std::uint32_t width = 8;
  template <typename Value>
  using Column = std::array<Value, width>;

  Column<std::uint32_t> a, b;
  Column<float> offset_x, offset_y;  // between where the two joined the pile
  Column<float> reach;               // px between the centres as they touch
  Column<float> per_small;           // 1 / the smaller radius, or the tie's length
  Column<float> share_a, share_b;    // of a change, that fall to each
  Column<float> push_x, push_y;
};

/// What a sweep of smooth contacts does without.
struct alignas(32) Grip {
  Batch::Column<float> limit;  // a contact's friction, or the most that a tie may push
  Batch::Column<float> rub;
  Batch::Column<std::uint32_t> source;  // the contact, or the tie's slot
};

struct BatchSweep {
  enum class Kind : std::uint8_t { smooth, rough, ties };
  enum class Task : std::uint8_t {
    /// Turns the impulse along the normal, which waits in `push_x`, into a push, and applies it.
    /// Gives the fastest blow of a pair that meets in this tick, in radii a second.
    start,
    /// Corrects each impulse once. Gives the deepest that a contact will have sunk, as a share of
    /// its smaller radius, or the most that a tie is out, as a share of its length.
    relax,
    /// Leaves the impulse along the normal in `push_x`, and the px between the centres in `push_y`.
    finish,
  };
  /// How a pair that has sunk is pushed apart.
  struct Push {
    double share = 0;  // of its sinking, in the step
    double rate = 0;   // at most, as `fastest_push_rate` has it
  };

  Kind kind = Kind::smooth;
  Task task = Task::relax;
  std::span<Batch> batches;
  Grip* grips = nullptr;
  double seconds = 0;  // of the step
  Push push;
};

/// No two of the batches may share a grain. Appends to `arrivals` the lane of each contact that has
/// just begun to push.
float sweep_batches(const BatchSweep& sweep, Grains& grains, std::vector<std::uint32_t>& arrivals);

}  // namespace carom::physics
