// Passes over the balls' columns.
// flight.cpp includes this once for each kind of processor.

#if defined(CAROM_FLIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_FLIGHT_INL
#undef CAROM_FLIGHT_INL
#else
#define CAROM_FLIGHT_INL
#endif

#include <hwy/highway.h>

#include "physics/kernels/kernels.hpp"
#include "physics/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `pass.run(tag, row)` for whole vectors of rows, then for single ones.
template <typename Pass>
HWY_INLINE void each_vector(Rows rows, Pass& pass) {
  const hn::CappedTag<double, 4> wide;
  const auto width = static_cast<std::uint32_t>(hn::Lanes(wide));
  std::uint32_t row = rows.first;
  for (; row + width <= rows.last; row += width) pass.run(wide, row);
  for (; row < rows.last; ++row) pass.run(hn::CappedTag<double, 1>(), row);
}

/// The rows' flags that are among `wanted`, as 32-bit numbers.
template <typename Tag>
HWY_INLINE auto load_flags(Tag /*tag*/, const std::uint8_t* flags, int wanted) {
  const hn::Rebind<std::int32_t, Tag> whole;
  const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), flags);
  return hn::And(hn::PromoteTo(whole, bytes), hn::Set(whole, wanted));
}

/// Appends the rows whose lanes are set, without a branch to mispredict.
template <typename Tag, typename Mask>
HWY_INLINE void list_lanes(Tag tag, Mask mask, std::uint32_t row, std::uint32_t*& listed) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, mask, bits.data());
  for (std::uint32_t lane = 0; lane < hn::Lanes(tag); ++lane) {
    *listed = row + lane;
    listed += (bits[0] >> lane) & 1U;
  }
}

/// The columns that a pass reads, as pointers that the compiler can keep in registers.
struct Falling {
  explicit Falling(const Balls& balls)
      : x(balls.x.data()),
        y(balls.y.data()),
        velocity_x(balls.velocity_x.data()),
        velocity_y(balls.velocity_y.data()),
        radius(balls.radius.data()),
        flags(balls.flags.data()) {}

  const double *x, *y, *velocity_x, *velocity_y, *radius;
  const std::uint8_t* flags;
};

struct SweepPass {
  Falling in;
  float *x, *y, *reach;
  std::uint32_t* listed;
  double gravity;
  float longest, left, top, right, bottom;

  template <typename Tag>
  HWY_INLINE void run(Tag d, std::uint32_t row) {
    const hn::Rebind<float, Tag> f;
    const auto half_tick = hn::Set(d, tick_seconds / 2);
    const auto half_x = hn::LoadU(d, in.velocity_x + row) * half_tick;
    const auto half_y =
        (hn::LoadU(d, in.velocity_y + row) + hn::Set(d, gravity * tick_seconds / 2)) * half_tick;
    const auto centre_x = hn::DemoteTo(f, hn::LoadU(d, in.x + row) + half_x);
    const auto centre_y = hn::DemoteTo(f, hn::LoadU(d, in.y + row) + half_y);
    const auto radius = hn::DemoteTo(f, hn::LoadU(d, in.radius + row));
    const auto travel = hn::Sqrt(hn::DemoteTo(f, half_x * half_x + half_y * half_y)) +
                        hn::Set(f, std::abs(gravity) * tick_seconds * tick_seconds / 8);

    const auto zero = hn::Zero(f);
    const auto resting = hn::ConvertTo(f, load_flags(d, in.flags + row, Balls::resting)) > zero;
    const auto unusual =
        hn::ConvertTo(f, load_flags(d, in.flags + row, Balls::held | Balls::crowded)) > zero;
    const auto widening =
        hn::IfThenElse(resting, hn::Set(f, 1 + pile_margin_share), hn::Set(f, 1 + touching_share));
    const auto size = (radius * widening + travel) * hn::Set(f, Sweep::reach_factor) +
                      (hn::Abs(centre_x) + hn::Abs(centre_y)) * hn::Set(f, Sweep::place_error);
    hn::StoreU(centre_x, f, x + row);
    hn::StoreU(centre_y, f, y + row);
    hn::StoreU(size, f, reach + row);

    const auto to_edge =
        hn::Min(hn::Min(centre_x - hn::Set(f, left), hn::Set(f, right) - centre_x),
                hn::Min(centre_y - hn::Set(f, top), hn::Set(f, bottom) - centre_y));
    const auto fast = travel > radius * hn::Set(f, 3) + hn::Set(f, longest / 2);
    const auto wanted = hn::Or(hn::Or(to_edge <= size, fast), unusual);
    if (!hn::AllFalse(f, wanted)) list_lanes(f, wanted, row, listed);
  }
};

inline std::size_t sweep_lanes(const Model& model, Rows rows, double longest, Sweeps& sweeps,
                               std::uint32_t* listed) {
  const Bounds& interior = model.walls.interior();
  SweepPass pass{Falling(model.balls),
                 sweeps.x.data(),
                 sweeps.y.data(),
                 sweeps.reach.data(),
                 listed,
                 model.gravity,
                 static_cast<float>(longest),
                 static_cast<float>(interior.low.x),
                 static_cast<float>(interior.low.y),
                 static_cast<float>(interior.high.x),
                 static_cast<float>(interior.high.y)};
  each_vector(rows, pass);
  return static_cast<std::size_t>(pass.listed - listed);
}

struct AdvancePass {
  Falling in;
  double *x, *y, *velocity_y;
  double gravity, seconds;
  bool too_fast = false;

  template <typename Tag>
  HWY_INLINE void run(Tag d, std::uint32_t row) {
    const auto held = hn::PromoteTo(d, load_flags(d, in.flags + row, Balls::held)) > hn::Zero(d);
    const auto time = hn::IfThenZeroElse(held, hn::Set(d, seconds));
    const auto across = hn::LoadU(d, in.velocity_x + row);
    const auto down = hn::LoadU(d, in.velocity_y + row);
    const auto later = down + hn::Set(d, gravity) * time;
    hn::StoreU(hn::LoadU(d, in.x + row) + across * time, d, x + row);
    hn::StoreU(hn::LoadU(d, in.y + row) + (down + hn::Set(d, gravity * (seconds / 2))) * time, d,
               y + row);
    hn::StoreU(later, d, velocity_y + row);
    too_fast |=
        !hn::AllFalse(d, across * across + later * later > hn::Set(d, max_speed * max_speed));
  }
};

inline bool advance_lanes(Balls& balls, Rows rows, double gravity, double seconds) {
  AdvancePass pass{Falling(balls),
                   balls.previous_x.data(),
                   balls.previous_y.data(),
                   balls.velocity_y.data(),
                   gravity,
                   seconds};
  each_vector(rows, pass);
  return pass.too_fast;
}

struct RainPass {
  Falling in;
  double *x, *y, *velocity_y;
  std::uint32_t* marks;    // for each vector with lanes to list: its row, then four bits for those
  double gain, mean_gain;  // px/s that gravity adds in a tick, and on average over it
  Bounds clear;            // where a rim may end without having met an edge on the way
  double floor;
  double glide_speed;  // negative if none may glide

  template <typename Tag>
  HWY_INLINE void run(Tag d, std::uint32_t row) {
    const auto tick = hn::Set(d, tick_seconds);
    const auto radius = hn::LoadU(d, in.radius + row);
    const auto start_y = hn::LoadU(d, in.y + row);
    const auto across = hn::LoadU(d, in.velocity_x + row);
    const auto down = hn::LoadU(d, in.velocity_y + row);
    const auto glides =
        hn::And(hn::Abs(down) <= hn::Set(d, glide_speed),
                hn::Set(d, floor) - start_y <= radius * hn::Set(d, 1 + touching_share));
    const auto later = hn::IfThenZeroElse(glides, down + hn::Set(d, gain));
    const auto mean = hn::IfThenZeroElse(glides, down + hn::Set(d, mean_gain));
    const auto end_x = hn::LoadU(d, in.x + row) + across * tick;
    const auto end_y = start_y + mean * tick;

    const auto to_side = hn::Min(end_x - hn::Set(d, clear.low.x), hn::Set(d, clear.high.x) - end_x);
    const auto to_end = hn::Min(end_y - hn::Set(d, clear.low.y), hn::Set(d, clear.high.y) - end_y);
    const auto held = hn::PromoteTo(d, load_flags(d, in.flags + row, Balls::held)) > hn::Zero(d);
    const auto wanted =
        hn::Or(hn::Or(to_side < radius, hn::AndNot(glides, to_end < radius)),
               hn::Or(held, hn::Abs(across) + hn::Abs(later) > hn::Set(d, max_speed)));
    hn::StoreU(end_x, d, x + row);
    hn::StoreU(end_y, d, y + row);
    hn::StoreU(hn::IfThenElse(wanted, down, later), d, velocity_y + row);
    // One vector in ten has a bounce, which is too many to branch on.
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, wanted, bits.data());
    *marks = (row << 4U) | bits[0];
    marks += bits[0] != 0 ? 1 : 0;
  }
};

inline std::size_t rain_lanes(Model& model, Rows rows, bool glide, std::uint32_t* listed) {
  Balls& balls = model.balls;
  const Bounds& interior = model.walls.interior();
  // A parabola's apex stands above both its ends by no more than this.
  const Vec2 apex{0, std::abs(model.gravity) * tick_seconds * tick_seconds / 2};
  std::array<std::uint32_t, rain_block + 1> marks;
  RainPass pass{Falling(balls),
                balls.previous_x.data(),
                balls.previous_y.data(),
                balls.velocity_y.data(),
                marks.data(),
                model.gravity * tick_seconds,
                model.gravity * (tick_seconds / 2),
                {interior.low + apex, interior.high - apex},
                interior.high.y,
                glide ? still_speed : -1};
  const std::uint32_t last_row = balls.size() - 1;
  for (std::uint32_t row = rows.first; row < rows.last; row += 8) {
    // Seven streams, broken off for the bounces, are more than the processor follows by itself.
    const std::uint32_t ahead = std::min(row + 192, last_row);
    prefetch(pass.in.x[ahead], pass.in.y[ahead], pass.in.velocity_x[ahead],
             pass.in.velocity_y[ahead], pass.in.radius[ahead], pass.x[ahead], pass.y[ahead]);
    each_vector({row, std::min(row + 8, rows.last)}, pass);
  }
  std::size_t count = 0;
  for (const std::uint32_t* mark = marks.data(); mark != pass.marks; ++mark) {
    for (std::uint32_t lane = 0; lane < 4; ++lane) {
      listed[count] = (*mark >> 4U) + lane;
      count += (*mark >> lane) & 1U;
    }
  }
  return count;
}

struct LocatePass {
  const float *x, *y, *reach;
  std::uint32_t* cells;
  CellScale across, down;
  double fitting;

  template <typename Tag>
  HWY_INLINE void run(Tag d, std::uint32_t row) {
    const hn::Rebind<float, Tag> f;
    const hn::Rebind<std::int32_t, Tag> whole;
    const auto column =
        hn::Floor((hn::PromoteTo(d, hn::LoadU(f, x + row)) - hn::Set(d, across.origin)) *
                  hn::Set(d, across.per_px));
    const auto line =
        hn::Floor((hn::PromoteTo(d, hn::LoadU(f, y + row)) - hn::Set(d, down.origin)) *
                  hn::Set(d, down.per_px));
    const auto columns = hn::Set(d, across.cells);
    const auto plain =
        hn::And(hn::And(hn::Min(column, line) >= hn::Zero(d),
                        hn::PromoteTo(d, hn::LoadU(f, reach + row)) <= hn::Set(d, fitting)),
                hn::And(column < columns, line < hn::Set(d, down.cells)));
    const auto cell =
        hn::DemoteTo(whole, hn::IfThenElse(plain, line * columns + column, hn::Set(d, -1)));
    const hn::Rebind<std::uint32_t, Tag> natural;
    hn::StoreU(hn::BitCast(natural, cell), natural, cells + row);
  }
};

inline void locate_lanes(const Sweeps& sweeps, Rows rows, const CellScale& across,
                         const CellScale& down, float fitting, std::uint32_t* cells) {
  LocatePass pass{sweeps.x.data(), sweeps.y.data(), sweeps.reach.data(), cells, across, down,
                  fitting};
  each_vector(rows, pass);
}

}  // namespace carom::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
