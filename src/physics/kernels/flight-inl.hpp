// Passes over the balls' columns.
// doubles.cpp includes this once for each kind of processor.

#if defined(CAROM_FLIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_FLIGHT_INL
#undef CAROM_FLIGHT_INL
#else
#define CAROM_FLIGHT_INL
#endif

#include <hwy/highway.h>

#include "physics/kernels/kernels.hpp"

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
  Vec2 gravity, size;
  Bounds walls;
  float legs;  // times `ball_leg` that makes a ball fast
  bool pulled;

  template <typename Tag>
  HWY_INLINE void run(Tag d, std::uint32_t row) {
    const hn::Rebind<float, Tag> f;
    const auto half_tick = hn::Set(d, tick_seconds / 2);
    const auto half_x =
        (hn::LoadU(d, in.velocity_x + row) + hn::Set(d, gravity.x * tick_seconds / 2)) * half_tick;
    const auto half_y =
        (hn::LoadU(d, in.velocity_y + row) + hn::Set(d, gravity.y * tick_seconds / 2)) * half_tick;
    const auto centre_x = hn::DemoteTo(f, hn::LoadU(d, in.x + row) + half_x);
    const auto centre_y = hn::DemoteTo(f, hn::LoadU(d, in.y + row) + half_y);
    const auto radius = hn::DemoteTo(f, hn::LoadU(d, in.radius + row));
    const auto travel =
        hn::Sqrt(hn::DemoteTo(f, half_x * half_x + half_y * half_y)) +
        hn::Set(f, (std::abs(gravity.x) + std::abs(gravity.y)) * tick_seconds * tick_seconds / 8) +
        (pulled ? hn::LoadU(f, reach + row) : hn::Zero(f));

    const auto zero = hn::Zero(f);
    const auto resting =
        hn::ConvertTo(f, load_flags(d, in.flags + row, Balls::resting | Balls::packed)) > zero;
    const auto unusual =
        hn::ConvertTo(f, load_flags(d, in.flags + row,
                                    Balls::held | Balls::overlapping | Balls::forced)) > zero;
    const auto widening = hn::IfThenElse(resting, hn::Set(f, 1 + contact_margin_share),
                                         hn::Set(f, 1 + touching_share));
    const auto span = (radius * widening + travel) * hn::Set(f, Sweep::reach_factor) +
                      (hn::Abs(centre_x) + hn::Abs(centre_y)) * hn::Set(f, Sweep::place_error);
    hn::StoreU(centre_x, f, x + row);
    hn::StoreU(centre_y, f, y + row);
    hn::StoreU(span, f, reach + row);

    // Px by which the centre is inside a rectangle.
    const auto inside = [&](const Bounds& area) HWY_ATTR {
      return hn::Min(
          hn::Min(centre_x - hn::Set(f, area.low.x), hn::Set(f, area.high.x) - centre_x),
          hn::Min(centre_y - hn::Set(f, area.low.y), hn::Set(f, area.high.y) - centre_y));
    };
    const auto fast = travel + travel > radius * hn::Set(f, legs * (ball_leg(1) - ball_leg(0))) +
                                            hn::Set(f, ball_leg(0));
    const auto walled = hn::Or(inside({{}, size}) <= span, inside(walls) + span >= zero);
    const auto wanted = hn::Or(hn::Or(walled, fast), unusual);
    if (!hn::AllFalse(f, wanted)) list_lanes(f, wanted, row, listed);
  }
};

inline std::size_t sweep_lanes(const Model& model, Rows rows, bool alone, Sweeps& sweeps,
                               std::uint32_t* listed) {
  SweepPass pass{Falling(model.balls),
                 sweeps.x.data(),
                 sweeps.y.data(),
                 sweeps.reach.data(),
                 listed,
                 model.gravity,
                 model.walls.size(),
                 model.walls.extent(),
                 alone ? std::numeric_limits<float>::infinity() : 1,
                 !model.pulls.empty()};
  each_vector(rows, pass);
  return static_cast<std::size_t>(pass.listed - listed);
}

struct AdvancePass {
  Falling in;
  double *x, *y, *velocity_x, *velocity_y;
  Vec2 gravity;
  double seconds;
  bool too_fast = false;

  template <typename Tag>
  HWY_INLINE void run(Tag d, std::uint32_t row) {
    const auto still = load_flags(d, in.flags + row, Balls::held | Balls::asleep);
    const auto time =
        hn::IfThenZeroElse(hn::PromoteTo(d, still) > hn::Zero(d), hn::Set(d, seconds));
    const auto fall = [&](const double* from, double* to, double* velocity, double pull) HWY_ATTR {
      const auto now = hn::LoadU(d, velocity + row);
      const auto later = now + hn::Set(d, pull) * time;
      hn::StoreU(hn::LoadU(d, from + row) + (now + hn::Set(d, pull * (seconds / 2))) * time, d,
                 to + row);
      if (pull != 0) hn::StoreU(later, d, velocity + row);
      return later * later;
    };
    const auto squared =
        fall(in.x, x, velocity_x, gravity.x) + fall(in.y, y, velocity_y, gravity.y);
    too_fast |= !hn::AllFalse(d, squared > hn::Set(d, max_speed * max_speed));
  }
};

inline bool advance_lanes(Balls& balls, Rows rows, Vec2 gravity, double seconds) {
  AdvancePass pass{Falling(balls),
                   balls.previous_x.data(),
                   balls.previous_y.data(),
                   balls.velocity_x.data(),
                   balls.velocity_y.data(),
                   gravity,
                   seconds};
  each_vector(rows, pass);
  return pass.too_fast;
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
