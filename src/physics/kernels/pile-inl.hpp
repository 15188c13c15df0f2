// The passes of a pile's step.

namespace carom::physics::HWY_NAMESPACE {

inline void move_lanes_on(Grains& grains, double seconds, double step, double next) {
  const Floats left = all(1 - seconds / step);
  const Floats ratio = all(next / step);
  const Floats travel = all(seconds + (next - step) / 2);
  const Floats bend = all(seconds / step * (step - seconds) / 2);
  Grains::End* const ends = grains.ends.data();
  Grains::Start* const starts = grains.starts.data();
  for (std::size_t i = 0, count = grains.ends.size(); i < count; i += float_lanes) {
    const auto end_of = [=](int lane) { return floats_of(ends[i + lane]); };
    const auto start_of = [=](int lane) { return floats_of(starts[i + lane]); };
    const Four end = gather(end_of);
    const Four start = gather(start_of);
    const Floats change_x = end.x - start.x;
    const Floats change_y = end.y - start.y;
    const Floats change_rim = start.w - start.z;
    const Floats x = end.x - change_x * left;
    const Floats y = end.y - change_y * left;
    const Floats rim = start.w - change_rim * left;
    scatter({x + change_x * ratio, y + change_y * ratio, end.z + (x * travel + change_x * bend),
             end.w + (y * travel + change_y * bend)},
            end_of);
    scatter({x, y, rim, rim + change_rim * ratio}, start_of);
  }
}

inline void find_stray_lanes(const Grains& grains, double seconds,
                             std::vector<std::uint32_t>& strays) {
  const Floats half_step = all(seconds / 2);
  const Grains::End* const ends = grains.ends.data();
  const Grains::Fence* const fences = grains.fences.data();
  for (std::size_t i = 0, count = grains.ends.size(); i < count; i += float_lanes) {
    const Four end = gather([=](int lane) { return floats_of(ends[i + lane]); });
    const Four fence = gather([=](int lane) { return floats_of(fences[i + lane]); });
    const Floats x = end.z + end.x * half_step - fence.x;
    const Floats y = end.w + end.y * half_step - fence.y;
    append_lanes(FloatTag(), x * x + y * y > fence.z * hn::Abs(fence.z), i, strays);
  }
}

/// One vector's worth of a batch.
struct Slice {
  Batch& batch;
  Grip& grip;
  std::size_t at;

  HWY_INLINE Floats operator[](Batch::Column<float> Batch::* field) const {
    return hn::Load(FloatTag(), &(batch.*field)[at]);
  }
  HWY_INLINE Floats operator[](Batch::Column<float> Grip::* field) const {
    return hn::Load(FloatTag(), &(grip.*field)[at]);
  }
  HWY_INLINE void set(Batch::Column<float>& field, Floats value) const {
    hn::Store(value, FloatTag(), &field[at]);
  }
  /// Where the records of its first or its second grains are.
  template <typename Record>
  HWY_INLINE auto of(Record* records, Batch::Column<std::uint32_t> Batch::* side) const {
    return
        [records, index = &(batch.*side)[at]](int lane) { return floats_of(records[index[lane]]); };
  }
};

/// What one stage of a sweep hands to the next.
struct Handover {
  // g++ compiles an implicit one for the plain processor, which on Arm cannot make vectors.
  Handover() {}  // NOLINT(modernize-use-equals-default)

  Floats a_x, a_y, b_x, b_y, rim_a, rim_b;  // the velocities at the end of the step
  Floats offset_x, offset_y, distance, curvature;
  Floats dx, dy;  // the relative velocity as the step starts
  Floats change_x, change_y, change_rub;
};

template <BatchSweep::Kind Kind, BatchSweep::Task Task>
struct PileSweep {
  static constexpr bool rough = Kind == BatchSweep::Kind::rough;

  HWY_INLINE void measure(Slice slice, Handover& out) const {
    const Four a = gather(slice.of(ends, &Batch::a));
    const Four b = gather(slice.of(ends, &Batch::b));
    Floats x = slice[&Batch::offset_x] + (a.z - b.z);
    Floats y = slice[&Batch::offset_y] + (a.w - b.w);
    if constexpr (rough || Task != BatchSweep::Task::relax) {
      const Four start_a = gather(slice.of(starts, &Batch::a));
      const Four start_b = gather(slice.of(starts, &Batch::b));
      out.rim_a = start_a.w;
      out.rim_b = start_b.w;
      if constexpr (Task != BatchSweep::Task::relax) {
        x = x - (out.dx = start_a.x - start_b.x) * half_step;
        y = y - (out.dy = start_a.y - start_b.y) * half_step;
      }
    }
    out.a_x = a.x;
    out.a_y = a.y;
    out.b_x = b.x;
    out.b_y = b.y;
    out.offset_x = x;
    out.offset_y = y;
    // Balls on one spot get no normal, and so no impulse.
    out.distance = x * x + y * y + all(1e-20);
  }

  /// What `System::linearise` and `System::relax` do for a contact or tie between balls.
  HWY_INLINE void relax(Slice slice, Handover& own, std::size_t first) {
    const Floats zero = all(0);
    const Floats normal_x = own.offset_x * own.curvature;
    const Floats normal_y = own.offset_y * own.curvature;
    const Floats gap = own.distance - slice[&Batch::reach];
    const Floats dx = own.a_x - own.b_x;
    const Floats dy = own.a_y - own.b_y;
    const Floats sliding = normal_x * dy - normal_y * dx;
    const Floats parting = normal_x * dx + normal_y * dy;
    const Floats old = normal_x * slice[&Batch::push_x] + normal_y * slice[&Batch::push_y];
    const Floats depth = (zero - gap) * slice[&Batch::per_small];
    const auto wanted_if = [&](auto apart) HWY_ATTR {
      Floats share = push;
      if constexpr (Kind != BatchSweep::Kind::ties) {
        const Floats harder = share + (depth - all(hard_share)) * all(hardening);
        share = at_least(hn::IfThenElse(harder < all(approach_share), harder, all(approach_share)),
                         share);
      }
      const Floats room = gap * per_step * hn::IfThenElse(apart, all(approach_share), share);
      const Floats bending = sliding * (sliding * (own.curvature * half_step));
      return (old - parting - (room + bending)) *
             (all(1 - leak_share) - (share - push) * all(leak_per_push));
    };
    Floats impulse;
    if constexpr (Kind == BatchSweep::Kind::ties) {
      const Floats most = slice[&Grip::limit];
      impulse = zero - at_least(zero - wanted_if(hn::And(gap < zero, most == zero)), zero - most);
      worst = at_least(hn::IfThenZeroElse(impulse == zero, hn::Abs(depth)), worst);
    } else {
      const Floats most = old - parting + slice[&Batch::reach] * push_rate;
      const Floats wanted = wanted_if(gap > zero);
      impulse = at_least(hn::IfThenElse(wanted < most, wanted, most), zero);
      worst = at_least(depth, worst);
      append_lanes(FloatTag(),
                   hn::And(hn::And(old == zero, impulse > zero),
                           parting * slice[&Batch::per_small] < all(-slowest_arrival_rate)),
                   first, arrivals);
    }
    Floats push_x = normal_x * impulse;
    Floats push_y = normal_y * impulse;
    if constexpr (rough) {
      const Floats most = slice[&Grip::limit] * impulse;
      const Floats wanted = at_least(
          slice[&Grip::rub] - (sliding - own.rim_a - own.rim_b) * all(1.0 / 3), zero - most);
      const Floats rub = hn::IfThenElse(wanted < most, wanted, most);
      own.change_rub = rub - slice[&Grip::rub];
      slice.set(slice.grip.rub, rub);
      push_x = push_x - normal_y * rub;
      push_y = push_y + normal_x * rub;
    }
    own.change_x = push_x - slice[&Batch::push_x];
    own.change_y = push_y - slice[&Batch::push_y];
    slice.set(slice.batch.push_x, push_x);
    slice.set(slice.batch.push_y, push_y);
  }

  HWY_INLINE void start(Slice slice, Handover& own) {
    const Floats normal_x = own.offset_x * own.curvature;
    const Floats normal_y = own.offset_y * own.curvature;
    const Floats closing = all(0) - (normal_x * own.dx + normal_y * own.dy);
    // A contact lands up to two steps before it touches.
    const auto meets =
        closing * (all(tick_seconds) + half_step * all(4)) > own.distance - slice[&Batch::reach];
    // What `note_blow` does for one contact.
    const Floats uneven = slice[&Batch::share_a] - slice[&Batch::share_b];
    const Floats blow = closing * at_least(uneven * uneven * all(uneven_blow), all(1));
    worst = at_least(hn::IfThenElseZero(meets, blow * slice[&Batch::per_small]), worst);
    own.change_rub = slice[&Grip::rub];
    own.change_x = normal_x * slice[&Batch::push_x] - normal_y * own.change_rub;
    own.change_y = normal_y * slice[&Batch::push_x] + normal_x * own.change_rub;
    slice.set(slice.batch.push_x, own.change_x);
    slice.set(slice.batch.push_y, own.change_y);
  }

  HWY_INLINE void finish(Slice slice, const Handover& own) const {
    const Floats along =
        own.offset_x * slice[&Batch::push_x] + own.offset_y * slice[&Batch::push_y];
    slice.set(slice.batch.push_x, along * own.curvature);
    slice.set(slice.batch.push_y, own.distance);
  }

  HWY_INLINE void apply(Slice slice, const Handover& own) const {
    const Floats share_a = slice[&Batch::share_a];
    const Floats share_b = slice[&Batch::share_b];
    scatter(own.a_x + own.change_x * share_a, own.a_y + own.change_y * share_a,
            slice.of(ends, &Batch::a));
    scatter(own.b_x - own.change_x * share_b, own.b_y - own.change_y * share_b,
            slice.of(ends, &Batch::b));
    if constexpr (rough) {
      const Floats turn = own.change_rub * all(2);
      alignas(32) std::array<Batch::Column<float>, 2> rims;
      hn::Store(own.rim_a - turn * share_a, FloatTag(), rims[0].data());
      hn::Store(own.rim_b - turn * share_b, FloatTag(), rims[1].data());
      HWY_UNROLL(8)
      for (std::uint32_t lane = 0; lane < float_lanes; ++lane) {
        starts[slice.batch.a[slice.at + lane]].end_rim = rims[0][lane];
        starts[slice.batch.b[slice.at + lane]].end_rim = rims[1][lane];
      }
    }
  }

  // A few batches go through each stage together. Taken whole, one batch is so long a chain of
  // steps that wait for each other that the processor cannot start on the next.
  HWY_INLINE float run(const BatchSweep& sweep) {
    constexpr std::size_t together = 16;
    constexpr std::size_t slices = Batch::width / float_lanes;
    std::array<Handover, together> handed;
    Batch* const batches = sweep.batches.data();
    Grip* const grips = sweep.grips;
    const auto slice = [=](std::size_t i) {
      return Slice{batches[i / slices], grips[i / slices], i % slices * float_lanes};
    };
    const std::size_t count = sweep.batches.size() * slices;
    for (std::size_t first = 0; first < count; first += together) {
      const std::size_t some = std::min(together, count - first);
      for (std::size_t i = 0; i < some; ++i) measure(slice(first + i), handed[i]);
      for (std::size_t i = 0; i < some; ++i) {
        handed[i].distance = hn::Sqrt(handed[i].distance);
        handed[i].curvature = all(1) / handed[i].distance;
      }
      for (std::size_t i = 0; i < some; ++i) {
        // A large pile outgrows the cache, and the stages hide their order from the processor.
        const Batch& next = slice(std::min(first + i + together, count - 1)).batch;
        prefetch(next.a, next.offset_x, next.reach, next.share_a, next.push_x);
        if constexpr (Task == BatchSweep::Task::start) start(slice(first + i), handed[i]);
        if constexpr (Task == BatchSweep::Task::finish) finish(slice(first + i), handed[i]);
        if constexpr (Task == BatchSweep::Task::relax)
          relax(slice(first + i), handed[i], (first + i) * float_lanes);
      }
      for (std::size_t i = 0; i < some && Task != BatchSweep::Task::finish; ++i)
        apply(slice(first + i), handed[i]);
    }
    return hn::GetLane(hn::MaxOfLanes(FloatTag(), worst));
  }

  Floats half_step, per_step, push, push_rate, worst;
  Grains::End* ends;
  Grains::Start* starts;
  std::vector<std::uint32_t>& arrivals;
};

template <BatchSweep::Kind Kind, BatchSweep::Task Task>
HWY_NOINLINE float sweep_as(const BatchSweep& sweep, Grains& grains,
                            std::vector<std::uint32_t>& arrivals) {
  return PileSweep<Kind, Task>{all(sweep.seconds / 2),
                               all(1 / sweep.seconds),
                               all(sweep.push.share),
                               all(sweep.push.rate),
                               all(0),
                               grains.ends.data(),
                               grains.starts.data(),
                               arrivals}
      .run(sweep);
}

inline float sweep_batch_lanes(const BatchSweep& sweep, Grains& grains,
                               std::vector<std::uint32_t>& arrivals) {
  using enum BatchSweep::Kind;
  using enum BatchSweep::Task;
  auto* own = sweep.kind == rough ? sweep_as<rough, relax> : sweep_as<smooth, relax>;
  if (sweep.kind == ties) own = sweep_as<ties, relax>;
  if (sweep.task == start) own = sweep_as<rough, start>;
  if (sweep.task == finish) own = sweep_as<smooth, finish>;
  return own(sweep, grains, arrivals);
}

}  // namespace carom::physics::HWY_NAMESPACE
