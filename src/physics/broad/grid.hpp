#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/kernels/kernels.hpp"
#include "physics/memory.hpp"
#include "physics/workers.hpp"

namespace carom::physics {

/// The balls that may be looked at, in finding the pairs of those that fit no cell among so many.
constexpr std::size_t most_search_work(std::size_t balls) { return 2'000'000 + 32 * balls; }

/// Finds the balls whose sweeps overlap. It is built afresh in each tick, so nothing done to the
/// world between ticks can make it stale.
///
/// The cells wrap round in both directions, which bounds their number whatever the extent of the
/// scene. A ball whose sweep fits a cell is filed under its centre. The others, the large and the
/// fast, are strays: they are listed in each coarse cell that they cover, and widen no search.
class Grid {
 public:
  /// Files `members`, and appends each pair of them whose sweeps overlap to `pairs`, if those are
  /// wanted. Returns false if so many lie on one spot that some were left out.
  bool build(const Sweeps& sweeps, std::span<const std::uint32_t> members, const Workers& workers,
             std::vector<Pair>* pairs);
  /// Appends to `found` each ball whose sweep overlaps one, once. Returns how many it looked at.
  std::size_t near(const Sweep& sweep, RoomyList<std::uint32_t>& found);
  /// Files a member under a new sweep, and does the same for that.
  void move(std::uint32_t ball, const Sweep& sweep, RoomyList<std::uint32_t>& found);
  /// Files any ball under a new sweep.
  void make_stray(std::uint32_t ball, const Sweep& sweep);

  /// Fetches what `move` will read first.
  void prefetch(std::uint32_t ball) const { physics::prefetch(place_of_[ball]); }

  /// The members but for the strays, cell by cell.
  [[nodiscard]] std::span<const std::uint32_t> order() const { return {ball_.data(), filed_}; }

 private:
  struct Stray {
    Sweep sweep;
    std::uint32_t ball = 0;
    std::uint32_t seen_by = 0;  // the last search that met it
    std::uint8_t filings = 0;   // so far, which may wrap round
  };
  struct StrayLink {
    std::uint32_t stray : 24 = 0;
    std::uint32_t filing : 8 = 0;  // the link is void after the stray's next
    std::uint32_t next = none;
  };
  /// Cells along one axis, from `first`, which may wrap round.
  struct CellRun {
    std::uint32_t first = 0, count = 0;
  };
  struct Axis : CellScale {
    [[nodiscard]] std::int64_t unwrapped(double place) const;
    [[nodiscard]] std::uint32_t wrapped(std::int64_t cell) const;
    [[nodiscard]] CellRun covering(double place, double reach) const;
  };

  void lay_out(const Sweeps& sweeps, std::span<const std::uint32_t> members);
  void file(const Sweeps& sweeps, std::span<const std::uint32_t> members, const Workers& workers);
  bool find_pairs(const Workers& workers, std::vector<Pair>& pairs);
  /// Returns how many it looked at.
  std::size_t look_at_strays(std::uint32_t& first, const Sweep& sweep,
                             RoomyList<std::uint32_t>& found);
  template <typename Visit>
  void each_coarse_cell(const Sweep& sweep, Visit visit);

  double cell_ = 1;  // px
  Axis columns_, rows_, coarse_columns_, coarse_rows_;

  std::size_t filed_ = 0;
  FiledSweeps view_;
  std::vector<float> x_, y_, reach_;  // cell by cell, and padded for the widest vector
  std::vector<std::uint32_t> ball_, cell_at_, cell_start_;
  std::vector<std::uint32_t> cell_of_;   // by ball
  std::vector<std::uint32_t> place_of_;  // by ball: its place in `ball_`, or `filed_` + its stray

  std::vector<std::uint32_t> born_strays_, first_link_;
  std::vector<Stray> strays_;
  std::vector<StrayLink> links_;
  std::uint32_t free_link_ = none;  // a list
  std::uint32_t searches_ = 0;

  struct Band {
    RoomyList<Pair> pairs;
    bool complete = true;
  };
  std::vector<Band> bands_;
  RoomyList<std::uint32_t> found_;
  RoomyList<Rows> runs_;
};

}  // namespace carom::physics
