#include "physics/broad/grid.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "physics/shapes/box_tree.hpp"

namespace carom::physics {
namespace {

constexpr std::size_t sample_size = 128;
constexpr std::size_t most_cells_per_ball = 4;
constexpr std::uint32_t coarseness = 4;

/// The reach up to which balls are filed in cells. A cell too large for most balls crowds them, and
/// one too small makes strays of them; this weighs the two over a sample.
float best_reach(std::span<float> sample) {
  std::sort(sample.begin(), sample.end());
  double inverse_squares = 0;  // over the balls that fit
  double squares = 0;          // over those that do not
  for (const double reach : sample) squares += reach * reach;
  double least_cost = never;
  float best = 1;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const double square = double{sample[i]} * sample[i];
    inverse_squares += 1 / square;
    squares -= square;
    const auto strays = static_cast<double>(sample.size() - 1 - i);
    const double cost = 0.1 * square * inverse_squares + 10 * strays + 0.5 * squares / square;
    if (cost <= least_cost) {
      least_cost = cost;
      best = sample[i];
    }
  }
  // Room for the balls that the sample missed, and for those that change course.
  return best * 1.125F;
}

}  // namespace

inline std::int64_t Grid::Axis::unwrapped(double place) const {
  const double cell = std::clamp((place - origin) * per_px, -1e18, 1e18);
  const auto whole = static_cast<std::int64_t>(cell);
  return whole - (cell < static_cast<double>(whole) ? 1 : 0);
}

inline std::uint32_t Grid::Axis::wrapped(std::int64_t cell) const {
  if (cell >= 0 && cell < cells) return static_cast<std::uint32_t>(cell);
  const std::int64_t rest = cell % cells;
  return static_cast<std::uint32_t>(rest < 0 ? rest + cells : rest);
}

inline Grid::CellRun Grid::Axis::covering(double place, double reach) const {
  const std::int64_t first = unwrapped(place - reach);
  const std::int64_t count = unwrapped(place + reach) - first + 1;
  return {wrapped(first), static_cast<std::uint32_t>(std::min<std::int64_t>(count, cells))};
}

bool Grid::build(const Sweeps& sweeps, std::span<const std::uint32_t> members,
                 const Workers& workers, std::vector<Pair>* pairs) {
  lay_out(sweeps, members);
  file(sweeps, members, workers);
  const bool complete = pairs == nullptr || find_pairs(workers, *pairs);

  strays_.clear();
  links_.clear();
  free_link_ = none;
  searches_ = 0;
  strays_.reserve(headroom(members.size(), 8));
  links_.reserve(headroom(members.size(), 2));
  first_link_.reserve(headroom(members.size(), 3));

  first_link_.assign(std::size_t{coarse_columns_.cells} * coarse_rows_.cells, none);
  std::size_t work = 0;
  for (const std::uint32_t ball : born_strays_) {
    if (work + links_.size() > most_search_work(members.size())) return false;
    found_.count = 0;
    if (pairs != nullptr) work += near(sweeps[ball], found_);
    for (const std::uint32_t other : found_.items()) pairs->push_back({other, ball});
    make_stray(ball, sweeps[ball]);
  }
  return complete;
}

void Grid::lay_out(const Sweeps& sweeps, std::span<const std::uint32_t> members) {
  std::array<float, sample_size> reaches{};
  const std::size_t count = std::min(sample_size, members.size());
  Bounds extent = count > 0 ? nowhere : Bounds{};
  for (std::size_t i = 0; i < count; ++i) {
    const Sweep sweep = sweeps[members[sampled(i, count, members.size())]];
    reaches[i] = sweep.reach;
    extent = merged(extent, around({sweep.x, sweep.y}, 0));
  }
  cell_ = 2.0 * best_reach({reaches.data(), count});

  const Vec2 margin = (extent.high - extent.low) * 0.03 + Vec2{2 * cell_, 2 * cell_};
  Vec2 cells = (extent.high - extent.low + margin * 2) / cell_;
  const auto most_cells =
      static_cast<double>(most_cells_per_ball * std::max<std::size_t>(members.size(), 4));
  const double shrink = std::min(1.0, std::sqrt(most_cells / (cells.x * cells.y)));
  cells.x = std::clamp(cells.x * shrink, 4.0, most_cells / 4);
  cells.y = std::clamp(cells.y * shrink, 4.0, most_cells / 4);
  static_assert(most_cells_per_ball * max_balls < 1U << 24U, "`locate_rows` counts in floats");
  columns_ = {{static_cast<float>(extent.low.x - margin.x), 1 / cell_,
               static_cast<std::uint32_t>(cells.x)}};
  rows_ = {{static_cast<float>(extent.low.y - margin.y), 1 / cell_,
            static_cast<std::uint32_t>(cells.y)}};
  const auto coarse = [](const Axis& axis) {
    return Axis{{axis.origin, axis.per_px / coarseness, axis.cells / coarseness + 1}};
  };
  coarse_columns_ = coarse(columns_);
  coarse_rows_ = coarse(rows_);
}

/// A counting sort by cell.
void Grid::file(const Sweeps& sweeps, std::span<const std::uint32_t> members,
                const Workers& workers) {
  const std::size_t cells = std::size_t{columns_.cells} * rows_.cells;
  const auto ball_count = static_cast<std::uint32_t>(sweeps.x.size());
  cell_start_.reserve(most_cells_per_ball * members.size() + 2);
  born_strays_.reserve(headroom(members.size(), 8));
  cell_start_.assign(cells + 2, 0);
  cell_of_.resize(ball_count);
  place_of_.resize(ball_count);
  std::fill(place_of_.begin(), place_of_.end(), none);
  born_strays_.clear();
  const auto fitting = static_cast<float>(cell_ / 2);
  const bool located = 8 * members.size() > ball_count;
  workers.run_over(located ? ball_count : 0, [&](std::size_t, Rows rows) {
    locate_rows(sweeps, rows, columns_, rows_, fitting, cell_of_.data());
  });
  for (const std::uint32_t ball : members) {
    std::uint32_t& cell = cell_of_[ball];
    if (!located) cell = none;
    if (cell == none) {
      const Sweep sweep = sweeps[ball];
      if (sweep.reach > fitting) {
        born_strays_.push_back(ball);
        continue;
      }
      cell = rows_.wrapped(rows_.unwrapped(sweep.y)) * columns_.cells +
             columns_.wrapped(columns_.unwrapped(sweep.x));
    }
    // For now, its place within its cell.
    place_of_[ball] = cell_start_[cell + 1]++;
  }
  std::partial_sum(cell_start_.begin(), cell_start_.end(), cell_start_.begin());

  filed_ = members.size() - born_strays_.size();
  for (auto* column : {&x_, &y_, &reach_}) column->resize(members.size() + FiledSweeps::padding);
  for (auto* column : {&ball_, &cell_at_}) column->resize(members.size() + FiledSweeps::padding);
  workers.run_over(members.size(), [&](std::size_t, Rows some) {
    for (const std::uint32_t ball : members.subspan(some.first, some.size())) {
      const std::uint32_t cell = cell_of_[ball];
      if (cell == none) continue;
      const std::uint32_t place = place_of_[ball] += cell_start_[cell];
      x_[place] = sweeps.x[ball];
      y_[place] = sweeps.y[ball];
      reach_[place] = sweeps.reach[ball];
      ball_[place] = ball;
      cell_at_[place] = cell;
    }
  });
  view_ = {x_.data(),       y_.data(),          reach_.data(),  ball_.data(),
           cell_at_.data(), cell_start_.data(), columns_.cells, rows_.cells};
}

bool Grid::find_pairs(const Workers& workers, std::vector<Pair>& pairs) {
  const auto count = static_cast<std::uint32_t>(filed_ + 1);
  view_.most_looks = std::max(32U, 64'000'000 / count);
  view_.most_pairs = std::min(count, std::max(12U, 400'000 / count));
  const std::size_t bands = std::min<std::size_t>(Workers::jobs_for(count), rows_.cells);
  if (bands_.size() < bands) bands_.resize(bands);
  workers.run(bands, [&](std::size_t i) {
    bands_[i].pairs.count = 0;
    bands_[i].pairs.tail(headroom(count / bands, 4) + 1024);
    bands_[i].complete = scan_pairs(view_, Rows::part(i, bands, rows_.cells), bands_[i].pairs);
  });
  bool complete = true;
  for (const Band& band : std::span(bands_).first(bands)) {
    pairs.insert(pairs.end(), band.pairs.items().begin(), band.pairs.items().end());
    complete = complete && band.complete;
  }
  return complete;
}

void Grid::move(std::uint32_t ball, const Sweep& sweep, RoomyList<std::uint32_t>& found) {
  const std::uint32_t place = place_of_[ball];
  if (place < filed_) {
    const std::uint32_t cell = cell_at_[place];
    const std::uint32_t row = cell / columns_.cells;
    const std::uint32_t column = cell % columns_.cells;
    // A search looks half a cell beyond its own sweep, so that is how far a ball may stick out.
    const double out = std::max(std::abs(sweep.x - columns_.origin - (column + 0.5) * cell_),
                                std::abs(sweep.y - rows_.origin - (row + 0.5) * cell_));
    if (out + sweep.reach < cell_) {
      x_[place] = sweep.x;
      y_[place] = sweep.y;
      reach_[place] = sweep.reach;
      if (column - 1 >= columns_.cells - 2 || row - 1 >= rows_.cells - 2) {
        near(sweep, found);
        return;
      }
      scan_about(view_, cell, sweep, found);
      ++searches_;
      look_at_strays(first_link_[row / coarseness * coarse_columns_.cells + column / coarseness],
                     sweep, found);
      return;
    }
  }
  make_stray(ball, sweep);
  near(sweep, found);
}

template <typename Visit>
void Grid::each_coarse_cell(const Sweep& sweep, Visit visit) {
  const CellRun across = coarse_columns_.covering(sweep.x, sweep.reach);
  const CellRun down = coarse_rows_.covering(sweep.y, sweep.reach);
  for (std::uint32_t j = 0, row = down.first; j < down.count; ++j, ++row) {
    if (row == coarse_rows_.cells) row = 0;
    for (std::uint32_t i = 0, column = across.first; i < across.count; ++i, ++column) {
      if (column == coarse_columns_.cells) column = 0;
      visit(first_link_[row * coarse_columns_.cells + column]);
    }
  }
}

void Grid::make_stray(std::uint32_t ball, const Sweep& sweep) {
  std::uint32_t& place = place_of_[ball];
  if (place < filed_) x_[place] = std::numeric_limits<float>::infinity();
  if (place < filed_ || place == none) {
    place = static_cast<std::uint32_t>(filed_ + strays_.size());
    strays_.push_back({.ball = ball});
  }
  const auto index = static_cast<std::uint32_t>(place - filed_);
  Stray& stray = strays_[index];
  if (stray.sweep.disc().contains(sweep.disc())) return;
  stray.sweep = sweep;
  ++stray.filings;
  // With room for a ball that stays in its cell, and looks in one coarse cell alone.
  const auto margin = static_cast<float>(0.51 * cell_);
  each_coarse_cell({sweep.x, sweep.y, sweep.reach + margin}, [&](std::uint32_t& first) {
    if (free_link_ == none) {
      free_link_ = static_cast<std::uint32_t>(links_.size());
      links_.emplace_back();
    }
    const std::uint32_t own = std::exchange(free_link_, links_[free_link_].next);
    links_[own] = {index, stray.filings, std::exchange(first, own)};
  });
}

std::size_t Grid::near(const Sweep& sweep, RoomyList<std::uint32_t>& found) {
  const CellRun across = columns_.covering(sweep.x, sweep.reach + cell_ / 2);
  const CellRun down = rows_.covering(sweep.y, sweep.reach + cell_ / 2);
  const std::uint32_t end = across.first + across.count;
  Rows* const runs = runs_.tail(std::size_t{2} * down.count);
  std::size_t count = 0;
  for (std::uint32_t j = 0, row = down.first; j < down.count; ++j, ++row) {
    if (row == rows_.cells) row = 0;
    const std::uint32_t* start = &cell_start_[std::size_t{row} * columns_.cells];
    runs[count++] = {start[across.first], start[std::min(end, columns_.cells)]};
    if (end > columns_.cells) runs[count++] = {start[0], start[end - columns_.cells]};
  }
  std::size_t looks = count + scan_runs(view_, {runs, count}, sweep, found) / 4;
  if (strays_.empty()) return looks;
  ++searches_;
  each_coarse_cell(sweep,
                   [&](std::uint32_t& first) { looks += look_at_strays(first, sweep, found); });
  return looks;
}

inline std::size_t Grid::look_at_strays(std::uint32_t& first, const Sweep& sweep,
                                        RoomyList<std::uint32_t>& found) {
  std::size_t looks = 0;
  for (std::uint32_t* at = &first; *at != none; ++looks) {
    StrayLink& link = links_[*at];
    Stray& stray = strays_[link.stray];
    if (link.filing != stray.filings) {
      *at = std::exchange(link.next, std::exchange(free_link_, *at));
      continue;
    }
    *found.tail(1) = stray.ball;
    found.count += static_cast<int>(sweep.overlaps(stray.sweep)) &
                   static_cast<int>(stray.seen_by != searches_);
    stray.seen_by = searches_;
    at = &link.next;
  }
  return looks;
}

}  // namespace carom::physics
