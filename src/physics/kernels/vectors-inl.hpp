// What the kernels do with vectors.

namespace carom::physics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, Batch::width>;
using Floats = hn::Vec<FloatTag>;
inline constexpr std::uint32_t float_lanes = hn::MaxLanes(FloatTag());

/// The four numbers of each of a vector of records.
struct Four {
  Floats x, y, z, w;
};

template <typename Record>
HWY_INLINE auto* floats_of(Record& record) {
  static_assert(sizeof record == 4 * sizeof(float));
  return reinterpret_cast<std::conditional_t<std::is_const_v<Record>, const float, float>*>(
      &record);
}

HWY_INLINE Floats all(double value) { return hn::Set(FloatTag(), static_cast<float>(value)); }

/// By comparison, because processors differ over the maximum of two zeros of opposite sign.
HWY_INLINE Floats at_least(Floats value, Floats least) {
  return hn::IfThenElse(value > least, value, least);
}

#if HWY_TARGET == HWY_SCALAR

template <typename At>
HWY_INLINE Four gather(At at) {
  return {all(at(0)[0]), all(at(0)[1]), all(at(0)[2]), all(at(0)[3])};
}

template <typename At>
HWY_INLINE void scatter(const Four& four, At at) {
  float* to = at(0);
  for (const Floats value : {four.x, four.y, four.z, four.w}) *to++ = hn::GetLane(value);
}

template <typename At>
HWY_INLINE void scatter(Floats x, Floats y, At at) {
  at(0)[0] = hn::GetLane(x);
  at(0)[1] = hn::GetLane(y);
}

#else

/// Of each block of four lanes.
HWY_INLINE Four transposed(const Four& rows) {
  const FloatTag d;
  const hn::Repartition<std::uint64_t, FloatTag> pairs;
  const auto low = hn::BitCast(pairs, hn::InterleaveLower(d, rows.x, rows.y));
  const auto high = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.x, rows.y));
  const auto next_low = hn::BitCast(pairs, hn::InterleaveLower(d, rows.z, rows.w));
  const auto next_high = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.z, rows.w));
  return {hn::BitCast(d, hn::InterleaveLower(pairs, low, next_low)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, low, next_low)),
          hn::BitCast(d, hn::InterleaveLower(pairs, high, next_high)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, high, next_high))};
}

// Records are loaded whole and transposed, which is several times as fast as gather instructions.
template <typename At, typename Tag = FloatTag>
HWY_INLINE Four gather(At at, Tag d = {}) {
  const hn::Full128<float> block;
  const auto load = [&](int lane) HWY_ATTR {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
      return hn::Load(d, at(lane));
    } else {
      return hn::Combine(d, hn::Load(block, at(lane + 4)), hn::Load(block, at(lane)));
    }
  };
  return transposed({load(0), load(1), load(2), load(3)});
}

template <typename At, typename Tag = FloatTag>
HWY_INLINE void scatter(const Four& four, At at, Tag d = {}) {
  const hn::Full128<float> block;
  const auto store = [&](auto records, int lane) HWY_ATTR {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
      hn::Store(records, d, at(lane));
    } else {
      hn::Store(hn::LowerHalf(block, records), block, at(lane));
      hn::Store(hn::UpperHalf(block, records), block, at(lane + 4));
    }
  };
  const Four rows = transposed(four);
  store(rows.x, 0);
  store(rows.y, 1);
  store(rows.z, 2);
  store(rows.w, 3);
}

/// Only the first two numbers of each record.
template <typename At, typename Tag = FloatTag>
HWY_INLINE void scatter(Floats x, Floats y, At at, Tag d = {}) {
  const hn::Full64<float> two;
  const auto store = [&](hn::Vec128<float> block, int lane) HWY_ATTR {
    hn::StoreU(hn::LowerHalf(two, block), two, at(lane));
    hn::StoreU(hn::UpperHalf(two, block), two, at(lane + 1));
  };
  const auto store_all = [&](auto pairs, int lane) HWY_ATTR {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
      store(pairs, lane);
    } else {
      store(hn::LowerHalf(hn::Full128<float>(), pairs), lane);
      store(hn::UpperHalf(hn::Full128<float>(), pairs), lane + 4);
    }
  };
  store_all(hn::InterleaveLower(d, x, y), 0);
  store_all(hn::InterleaveUpper(d, x, y), 2);
}

#endif

/// Appends `first` plus the number of each lane that is set.
template <typename Tag, typename Mask>
HWY_INLINE void append_lanes(Tag tag, Mask mask, std::size_t first,
                             std::vector<std::uint32_t>& list) {
  if (HWY_LIKELY(hn::AllFalse(tag, mask))) return;
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, mask, bits.data());
  for (unsigned left = bits[0]; left != 0; left &= left - 1)
    list.push_back(static_cast<std::uint32_t>(first) + std::countr_zero(left));
}

}  // namespace carom::physics::HWY_NAMESPACE
