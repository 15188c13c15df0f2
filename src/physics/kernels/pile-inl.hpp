// The inner loops of the pile solver.
// contact.cpp includes this once for each kind of processor.

#if defined(CAROM_PILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_PILE_INL
#undef CAROM_PILE_INL
#else
#define CAROM_PILE_INL
#endif

#include <hwy/highway.h>

#include "physics/kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using PileTag = hn::CappedTag<float, PileBatch::width>;
using PileLanes = hn::Vec<PileTag>;

/// One side of a vector of contacts.
struct Sides {
  PileLanes x, y, rim;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Sides gather(const PileVector* aim, const std::uint32_t* index) {
  const PileVector& body = aim[*index];
  return {hn::Set(PileTag(), body.x), hn::Set(PileTag(), body.y), hn::Set(PileTag(), body.rim)};
}

HWY_INLINE void scatter(const Sides& sides, PileVector* aim, const std::uint32_t* index) {
  aim[*index] = {hn::GetLane(sides.x), hn::GetLane(sides.y), hn::GetLane(sides.rim)};
}

#else

// Whole bodies are loaded and transposed, which is several times as fast as gather instructions.
// Shuffles work within blocks of four lanes, so a second block holds the body four places on.

template <typename Tag>
HWY_INLINE auto load_bodies(Tag d, const PileVector* aim, const std::uint32_t* index) {
  const hn::Full128<float> block;
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::Load(d, &aim[index[0]].x);
  } else {
    return hn::Combine(d, hn::Load(block, &aim[index[4]].x), hn::Load(block, &aim[index[0]].x));
  }
}

template <typename Tag>
HWY_INLINE void store_bodies(Tag d, hn::Vec<Tag> bodies, PileVector* aim,
                             const std::uint32_t* index) {
  const hn::Half<Tag> block;
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::Store(bodies, d, &aim[index[0]].x);
  } else {
    hn::Store(hn::LowerHalf(block, bodies), block, &aim[index[0]].x);
    hn::Store(hn::UpperHalf(block, bodies), block, &aim[index[4]].x);
  }
}

/// The first two lanes of each block of `a`, then of `b`; and the last two.
HWY_INLINE PileLanes lower_pairs(PileLanes a, PileLanes b) {
  const hn::Repartition<std::uint64_t, PileTag> pairs;
  return hn::BitCast(PileTag(),
                     hn::InterleaveLower(pairs, hn::BitCast(pairs, a), hn::BitCast(pairs, b)));
}

HWY_INLINE PileLanes upper_pairs(PileLanes a, PileLanes b) {
  const hn::Repartition<std::uint64_t, PileTag> pairs;
  return hn::BitCast(PileTag(),
                     hn::InterleaveUpper(pairs, hn::BitCast(pairs, a), hn::BitCast(pairs, b)));
}

HWY_INLINE Sides gather(const PileVector* aim, const std::uint32_t* index) {
  const PileTag d;
  const auto first = load_bodies(d, aim, index);
  const auto second = load_bodies(d, aim, index + 1);
  const auto third = load_bodies(d, aim, index + 2);
  const auto fourth = load_bodies(d, aim, index + 3);
  const auto front = hn::InterleaveLower(d, first, second);
  const auto back = hn::InterleaveLower(d, third, fourth);
  return {
      lower_pairs(front, back), upper_pairs(front, back),
      lower_pairs(hn::InterleaveUpper(d, first, second), hn::InterleaveUpper(d, third, fourth))};
}

HWY_INLINE void scatter(const Sides& sides, PileVector* aim, const std::uint32_t* index) {
  const PileTag d;
  const auto front = hn::InterleaveLower(d, sides.x, sides.y);
  const auto back = hn::InterleaveUpper(d, sides.x, sides.y);
  const auto front_rim = hn::InterleaveLower(d, sides.rim, hn::Zero(d));
  const auto back_rim = hn::InterleaveUpper(d, sides.rim, hn::Zero(d));
  store_bodies(d, lower_pairs(front, front_rim), aim, index);
  store_bodies(d, upper_pairs(front, front_rim), aim, index + 1);
  store_bodies(d, lower_pairs(back, back_rim), aim, index + 2);
  store_bodies(d, upper_pairs(back, back_rim), aim, index + 3);
}

#endif

/// By comparison, because processors differ over the maximum of two zeros of opposite sign.
HWY_INLINE PileLanes at_least(PileLanes value, PileLanes least) {
  return hn::IfThenElse(value > least, value, least);
}

template <bool Rough>
HWY_INLINE void solve_vector(PileBatch& batch, PileGrip* grip, std::size_t lane, PileVector* aim) {
  const PileTag d;
  const auto zero = hn::Zero(d);
  const auto keep = hn::Set(d, 1 - pile_leak);
  Sides a = gather(aim, &batch.a[lane]);
  Sides b = gather(aim, &batch.b[lane]);
  const auto normal_x = hn::Load(d, &batch.normal_x[lane]);
  const auto normal_y = hn::Load(d, &batch.normal_y[lane]);
  const auto share_a = hn::Load(d, &batch.share_a[lane]);
  const auto share_b = hn::Set(d, 1) - share_a;
  const auto dx = a.x - b.x;
  const auto dy = a.y - b.y;

  const auto old = hn::Load(d, &batch.impulse[lane]);
  const auto parting = normal_x * dx + normal_y * dy + hn::Load(d, &batch.bias[lane]);
  const auto impulse = at_least((old - parting) * keep, zero);
  hn::Store(impulse, d, &batch.impulse[lane]);
  auto push_x = normal_x * (impulse - old);
  auto push_y = normal_y * (impulse - old);

  if constexpr (Rough) {
    const auto old_rub = hn::Load(d, &grip->impulse[lane]);
    const auto lever = hn::Load(d, &grip->lever[lane]);
    const auto slip =
        normal_x * dy - normal_y * dx - (a.rim + b.rim) * lever + hn::Load(d, &grip->bias[lane]);
    const auto yield = hn::Set(d, 1) - lever * hn::Set(d, 2.0F / 3);
    const auto most = hn::Load(d, &grip->friction[lane]) * impulse;
    const auto wanted = at_least((old_rub - slip * yield) * keep, zero - most);
    const auto rub = hn::IfThenElse(wanted < most, wanted, most);
    hn::Store(rub, d, &grip->impulse[lane]);
    const auto change = rub - old_rub;
    push_x = push_x - normal_y * change;
    push_y = push_y + normal_x * change;
    const auto turn = (change + change) * lever;
    a.rim = a.rim - turn * share_a;
    b.rim = b.rim - turn * share_b;
  }
  scatter({a.x + push_x * share_a, a.y + push_y * share_a, Rough ? a.rim : zero}, aim,
          &batch.a[lane]);
  scatter({b.x - push_x * share_b, b.y - push_y * share_b, Rough ? b.rim : zero}, aim,
          &batch.b[lane]);
}

inline void solve_lanes(std::span<PileBatch> batches, PileGrip* grips, PileVector* aim) {
  for (std::size_t i = 0; i < batches.size(); ++i) {
    for (std::size_t lane = 0; lane < PileBatch::width; lane += hn::Lanes(PileTag())) {
      if (grips == nullptr) {
        solve_vector<false>(batches[i], nullptr, lane, aim);
      } else {
        solve_vector<true>(batches[i], grips + i, lane, aim);
      }
    }
  }
}

inline void step_lanes(const PileBodies& bodies, Rows rows) {
  const PileTag d;
  const auto push = hn::Set(d, pile_push);
  auto* aim = reinterpret_cast<float*>(bodies.aim);
  auto* velocity = reinterpret_cast<float*>(bodies.velocity);
  auto* travel = reinterpret_cast<float*>(bodies.travel);
  for (std::size_t i = std::size_t{4} * rows.first; i < std::size_t{4} * rows.last;
       i += hn::Lanes(d)) {
    const auto travelled = hn::LoadU(d, travel + i);
    const auto solved = hn::LoadU(d, aim + i) - travelled * push;
    const auto next_kick = solved - hn::LoadU(d, velocity + i);
    const auto next_travel = travelled + solved;
    hn::StoreU(solved, d, velocity + i);
    hn::StoreU(next_travel, d, travel + i);
    hn::StoreU(solved + next_kick + next_travel * push, d, aim + i);
  }
}

}  // namespace carom::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
