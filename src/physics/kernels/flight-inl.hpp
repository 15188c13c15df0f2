// Passes over the balls' columns.

namespace carom::physics::HWY_NAMESPACE {

/// Calls `run(tag, row)` for whole vectors of rows, then for single ones. Four doubles fill one.
template <std::size_t most_lanes = 4, typename Run>
HWY_INLINE void each_vector(Rows rows, Run run) {
  const hn::CappedTag<float, most_lanes> wide;
  const auto width = static_cast<std::uint32_t>(hn::Lanes(wide));
  std::uint32_t row = rows.first;
  for (; row + width <= rows.last; row += width) run(wide, row);
  for (; row < rows.last; ++row) run(hn::CappedTag<float, 1>(), row);
}

/// As many doubles as a tag has floats. They are the compiler's own vectors, for Highway 1.0.3 has
/// no doubles in WebAssembly.
template <typename Tag>
struct Wide {
  static constexpr std::size_t lanes = hn::MaxLanes(Tag());
  // NOLINTBEGIN(modernize-use-using): g++ drops these attributes from an alias
  typedef double Doubles
      __attribute__((vector_size(lanes * sizeof(double)), aligned(8), may_alias));
  typedef float Narrow __attribute__((vector_size(lanes * sizeof(float))));
  // NOLINTEND(modernize-use-using)

  static HWY_INLINE const Doubles& at(const double* from) {
    return *reinterpret_cast<const Doubles*>(from);
  }
  static HWY_INLINE Doubles& at(double* to) { return *reinterpret_cast<Doubles*>(to); }
  /// All at once: a vector that is filled lane by lane goes through memory.
  static HWY_INLINE void load(const Vec2* from, double Vec2::* axis, Doubles& to) {
    [&]<std::size_t... lane>(std::index_sequence<lane...>)
        HWY_ATTR { to = Doubles{from[lane].*axis...}; }(std::make_index_sequence<lanes>());
  }

  static HWY_INLINE void take_root(Doubles& value) {
    auto* const own = reinterpret_cast<double*>(&value);
#if HWY_HAVE_FLOAT64
    const hn::CappedTag<double, lanes> d;
    for (std::size_t i = 0; i < lanes; i += hn::Lanes(d))
      hn::StoreU(hn::Sqrt(hn::LoadU(d, own + i)), d, own + i);
#else
    for (std::size_t i = 0; i < lanes; ++i) own[i] = std::sqrt(own[i]);
#endif
  }

  static HWY_INLINE hn::Vec<Tag> narrow(const Doubles& value) {
    Narrow floats;
    convert<Doubles, Narrow>(&value, &floats);
    return hn::LoadU(Tag(), reinterpret_cast<const float*>(&floats));
  }
  static HWY_INLINE void widen(hn::Vec<Tag> value, Doubles& to) {
    Narrow floats;
    hn::StoreU(value, Tag(), reinterpret_cast<float*>(&floats));
    convert<Narrow, Doubles>(&floats, &to);
  }
  /// Through bytes, since a template's argument loses its alignment.
  template <typename From, typename To>
  static HWY_INLINE void convert(const void* from, void* to) {
    From value;
    std::memcpy(&value, from, sizeof value);
    const To converted = __builtin_convertvector(value, To);
    std::memcpy(to, &converted, sizeof converted);
  }
};

/// Whether the rows have any of the `wanted` flags.
template <typename Tag>
HWY_INLINE auto has_flags(Tag tag, const std::uint8_t* flags, int wanted) {
  const hn::Rebind<std::int32_t, Tag> whole;
  const auto own = hn::PromoteTo(whole, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), flags));
  return hn::RebindMask(tag, hn::And(own, hn::Set(whole, wanted)) > hn::Zero(whole));
}

/// Sets the lanes of the rows that move to `seconds`, and the rest to 0.
template <typename Tag>
HWY_INLINE void time_moving(Tag f, const std::uint8_t* flags, double seconds,
                            typename Wide<Tag>::Doubles& time) {
  Wide<Tag>::widen(
      hn::IfThenZeroElse(has_flags(f, flags, Balls::held | Balls::asleep), hn::Set(f, 1)), time);
  time *= seconds;
}

template <typename Tag>
HWY_INLINE bool may_be_too_fast(Tag f, const typename Wide<Tag>::Doubles& squared) {
  return !hn::AllFalse(
      f, Wide<Tag>::narrow(squared) >= hn::Set(f, static_cast<float>(max_speed * max_speed)));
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

/// The reach of each lane's cell.
class RoomLanes {
 public:
  explicit RoomLanes(const Rooms& rooms)
      : across_(rooms.across), down_(rooms.down), reach_(rooms.reach.data()) {}

  template <typename Tag>
  HWY_INLINE hn::Vec<Tag> at(Tag f, hn::Vec<Tag> x, hn::Vec<Tag> y) const {
    const auto cell = [f](hn::Vec<Tag> place, const Axis& axis) HWY_ATTR {
      const auto beyond = (place - hn::Set(f, axis.origin)) * hn::Set(f, axis.per_px);
      return hn::Min(hn::Max(hn::Floor(beyond), hn::Zero(f)), hn::Set(f, axis.last));
    };
    const hn::RebindToSigned<Tag> whole;
    const auto own = cell(y, down_) * hn::Set(f, across_.last + 1) + cell(x, across_);
    return hn::GatherIndex(f, reach_, hn::ConvertTo(whole, own));
  }

 private:
  struct Axis {
    explicit Axis(const CellScale& scale)
        : origin(static_cast<float>(scale.origin)),
          per_px(static_cast<float>(scale.per_px)),
          last(static_cast<float>(scale.cells - 1)) {}
    float origin, per_px, last;
  };

  Axis across_, down_;
  const float* reach_;
};

inline void sweep_lanes(const Model& model, const Rooms& rooms, Rows rows, bool alone,
                        Sweeps& sweeps, std::vector<std::uint32_t>& listed) {
  const Falling in(model.balls);
  const std::array out{sweeps.x.data(), sweeps.y.data(), sweeps.reach.data()};
  const Vec2 fall = model.gravity * (tick_seconds / 2);
  const Bounds world{{}, model.walls.size()};
  const Bounds walls = rooms.extent;
  const Vec2* const pulls = model.pulls.empty() ? nullptr : model.pulls.data();
  const double leg_per_radius = alone ? never : ball_leg(1) - ball_leg(0);
  const RoomLanes room(rooms);
  each_vector(rows, [=, &listed](auto f, std::uint32_t row) HWY_ATTR {
    using D = Wide<decltype(f)>;
    const auto set = [f](double value) HWY_ATTR { return hn::Set(f, static_cast<float>(value)); };
    const auto half_x = (D::at(in.velocity_x + row) + fall.x) * (tick_seconds / 2);
    const auto half_y = (D::at(in.velocity_y + row) + fall.y) * (tick_seconds / 2);
    const auto x = D::narrow(D::at(in.x + row) + half_x);
    const auto y = D::narrow(D::at(in.y + row) + half_y);
    const auto radius = D::narrow(D::at(in.radius + row));
    auto travel = hn::Sqrt(D::narrow(half_x * half_x + half_y * half_y)) +
                  set(rough_length(fall) * tick_seconds / 4);
    if (pulls != nullptr) {
      typename D::Doubles across;
      typename D::Doubles down;
      D::load(pulls + row, &Vec2::x, across);
      D::load(pulls + row, &Vec2::y, down);
      travel = travel + (hn::Abs(D::narrow(across)) + hn::Abs(D::narrow(down))) *
                            set(tick_seconds * tick_seconds / 2);
    }
    const auto widening =
        hn::IfThenElse(has_flags(f, in.flags + row, Balls::resting | Balls::packed),
                       set(1 + contact_margin_share), set(1 + touching_share));
    const auto reach = (radius * widening + travel) * set(Sweep::reach_factor) +
                       (hn::Abs(x) + hn::Abs(y)) * set(Sweep::place_error);
    hn::StoreU(x, f, out[0] + row);
    hn::StoreU(y, f, out[1] + row);
    hn::StoreU(reach, f, out[2] + row);

    // Whether the centre is inside a rectangle by more than `px`.
    const auto inside = [&](const Bounds& area, auto px) HWY_ATTR {
      return hn::And(hn::And(x - px > set(area.low.x), x + px < set(area.high.x)),
                     hn::And(y - px > set(area.low.y), y + px < set(area.high.y)));
    };
    const auto fast = travel + travel > radius * set(leg_per_radius) + set(ball_leg(0));
    auto walled = inside(walls, set(0) - reach);
    if (!hn::AllFalse(f, walled)) walled = hn::And(walled, reach > room.at(f, x, y));
    walled = hn::Or(walled, hn::Not(inside(world, reach)));
    const auto unusual =
        has_flags(f, in.flags + row, Balls::held | Balls::overlapping | Balls::forced);
    append_lanes(f, hn::Or(hn::Or(walled, fast), unusual), row, listed);
  });
}

inline bool advance_lanes(Balls& balls, Rows rows, Vec2 gravity, const Vec2* pulls,
                          double seconds) {
  const Falling in(balls);
  const std::array out{balls.previous_x.data(), balls.previous_y.data(), balls.velocity_x.data(),
                       balls.velocity_y.data()};
  bool too_fast = false;
  each_vector(rows, [=, &too_fast](auto f, std::uint32_t row) HWY_ATTR {
    using D = Wide<decltype(f)>;
    typename D::Doubles time;
    time_moving(f, in.flags + row, seconds, time);
    typename D::Doubles squared{};
    const auto fall = [&](const double* from, double* to, double* velocity,
                          double Vec2::* axis) HWY_ATTR {
      typename D::Doubles field{};
      if (pulls != nullptr) D::load(pulls + row, axis, field);
      field += gravity.*axis;
      const auto later = D::at(velocity + row) + field * time;
      D::at(to + row) = D::at(from + row) + (D::at(velocity + row) + field * (seconds / 2)) * time;
      if (gravity.*axis != 0 || pulls != nullptr) D::at(velocity + row) = later;
      squared += later * later;
    };
    fall(in.x, out[0], out[2], &Vec2::x);
    fall(in.y, out[1], out[3], &Vec2::y);
    too_fast |= may_be_too_fast(f, squared);
  });
  return too_fast;
}

inline void pull_lanes(Model& model, Rows rows, Vec2 at, double strength, double core) {
  const Falling in(model.balls);
  Vec2* const pulls = model.pulls.data();
  each_vector(rows, [=](auto f, std::uint32_t row) HWY_ATTR {
    using D = Wide<decltype(f)>;
    auto x = at.x - D::at(in.x + row);
    auto y = at.y - D::at(in.y + row);
    const auto own = x * x + y * y;
    const auto least = decltype(own){} + core * core;
    const auto squared = own < least ? least : own;
    typename D::Doubles distance = squared;
    D::take_root(distance);
    const auto share = strength / (squared * distance);
    x *= share;
    y *= share;
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < D::lanes; ++lane) pulls[row + lane] += Vec2{x[lane], y[lane]};
  });
}

inline bool correct_lanes(Model& model, const Vec2* before, double seconds) {
  Balls& balls = model.balls;
  const std::array out{balls.velocity_x.data(), balls.velocity_y.data()};
  const std::uint8_t* const flags = balls.flags.data();
  const Vec2* const pulls = model.pulls.data();
  bool too_fast = false;
  each_vector({0, balls.size()}, [=, &too_fast](auto f, std::uint32_t row) HWY_ATTR {
    using D = Wide<decltype(f)>;
    typename D::Doubles time;
    time_moving(f, flags + row, seconds / 2, time);
    typename D::Doubles squared{};
    const auto correct = [&](double* velocity, double Vec2::* axis) HWY_ATTR {
      typename D::Doubles now;
      typename D::Doubles then;
      D::load(pulls + row, axis, now);
      D::load(before + row, axis, then);
      const auto later = D::at(velocity + row) += (now - then) * time;
      squared += later * later;
    };
    correct(out[0], &Vec2::x);
    correct(out[1], &Vec2::y);
    too_fast |= may_be_too_fast(f, squared);
  });
  return too_fast;
}

inline void find_sweep_lanes(const Sweeps& sweeps, const Sweep& area,
                             std::vector<std::uint32_t>& found) {
  const std::array in{sweeps.x.data(), sweeps.y.data(), sweeps.reach.data()};
  const Rows rows{0, static_cast<std::uint32_t>(sweeps.x.size())};
  each_vector<float_lanes>(rows, [=, &found](auto f, std::uint32_t row) HWY_ATTR {
    const auto dx = hn::LoadU(f, in[0] + row) - hn::Set(f, area.x);
    const auto dy = hn::LoadU(f, in[1] + row) - hn::Set(f, area.y);
    const auto both = hn::LoadU(f, in[2] + row) + hn::Set(f, area.reach);
    append_lanes(f, dx * dx + dy * dy <= both * both, row, found);
  });
}

inline void locate_lanes(const Sweeps& sweeps, Rows rows, const CellScale& across,
                         const CellScale& down, float fitting, std::uint32_t* cells) {
  const std::array in{sweeps.x.data(), sweeps.y.data(), sweeps.reach.data()};
  each_vector<float_lanes>(rows, [=](auto f, std::uint32_t row) HWY_ATTR {
    const auto set = [f](double value) HWY_ATTR { return hn::Set(f, static_cast<float>(value)); };
    auto plain = hn::LoadU(f, in[2] + row) <= set(fitting);
    const auto along = [&](const float* places, const CellScale& axis) HWY_ATTR {
      constexpr double error = 0x1p-21;  // over that of three roundings
      const auto offset = hn::LoadU(f, places + row) - set(axis.origin);
      const auto cell = hn::Floor(offset * set(axis.per_px * (1 - error)));
      plain = hn::And(hn::And(plain, offset * set(axis.per_px * (1 + error)) < cell + set(1)),
                      hn::And(offset > set(0), cell < set(axis.cells)));
      return cell;
    };
    const auto cell = along(in[0], across) + along(in[1], down) * set(across.cells);
    const hn::RebindToSigned<decltype(f)> whole;
    hn::StoreU(hn::ConvertTo(whole, hn::IfThenElse(plain, cell, set(-1))), whole,
               reinterpret_cast<std::int32_t*>(cells + row));
  });
}

}  // namespace carom::physics::HWY_NAMESPACE
