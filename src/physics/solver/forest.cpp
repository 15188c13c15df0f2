#include "physics/solver/forest.hpp"

#include "physics/order.hpp"
#include "physics/sets.hpp"

namespace carom::physics {
namespace {

/// How `push` along a side's normal and `rub` along its tangent act on its body.
std::array<double, 3> line(const Constraint::Side& side, double push, double rub) {
  return {side.normal.x * push + side.tangent.x * rub, side.normal.y * push + side.tangent.y * rub,
          side.rim * rub};
}

std::array<double, 3> along(const Constraint::Side& side) {
  return {side.normal.x, side.normal.y, 0};
}

std::array<double, 3> across(const Constraint::Side& side) {
  return {side.tangent.x, side.tangent.y, side.rim};
}

/// The share of a `change` that fits into `room`.
double fitting(double change, double room) {
  return change > 0 ? positive_part(room) / change : never;
}

}  // namespace

void Forest::span(const System& system, std::span<std::uint32_t> constraints,
                  std::vector<std::uint32_t>& order) {
  nodes_.resize(std::max(nodes_.size(), system.bodies.size()));
  roots_.resize(nodes_.size());
  const auto& all = system.constraints;
  for (const std::uint32_t index : constraints) {
    for (const std::uint32_t body : {all[index].a.body, all[index].b.body})
      nodes_[roots_[body] = body] = {};
  }
  put_in_order(constraints, [&](std::uint32_t x, std::uint32_t y) {
    return std::pair{-std::abs(all[x].impulse), x} < std::pair{-std::abs(all[y].impulse), y};
  });
  const auto root = [this](std::uint32_t body) { return root_of(roots_, body); };
  // The ground joins nothing, so a constraint to it is always a leaf.
  for (const std::uint32_t index : constraints) {
    const Constraint& c = all[index];
    if (c.grounded()) {
      order.push_back(index | (c.b.body == 0 ? parent_is_a : 0));
    } else if (root(c.a.body) != root(c.b.body)) {
      roots_[root(c.a.body)] = root(c.b.body);
      for (const std::uint32_t body : {c.a.body, c.b.body}) {
        ++nodes_[body].degree;
        nodes_[body].edges ^= index;
      }
    }
  }
  for (const std::uint32_t index : constraints) {
    for (std::uint32_t body : {all[index].a.body, all[index].b.body}) {
      while (nodes_[body].degree == 1) {
        const std::uint32_t edge = nodes_[body].edges;
        const bool child_is_b = all[edge].b.body == body;
        order.push_back(edge | (child_is_b ? parent_is_a : 0));
        nodes_[body].degree = 0;
        body = child_is_b ? all[edge].a.body : all[edge].b.body;
        --nodes_[body].degree;
        nodes_[body].edges ^= edge;
      }
    }
  }
}

/// Works out each pivot's change; only friction needs a third freedom. Returns false if sliding has
/// turned the system over, as in a wedge that locks, where a harder push only closes it faster.
template <std::size_t freedoms>
bool Forest::eliminate(const System& system, double softening) {
  const auto sum = [](const auto& term) {
    return freedoms == 2 ? term(0) + term(1) : term(0) + term(1) + term(2);
  };
  const auto each = [](const auto& term) {
    return Triple{term(0), term(1), freedoms == 2 ? 0 : term(2)};
  };
  const auto inner = [&](const Triple& x, const Triple& y) {
    return sum([&](int i) { return x[i] * y[i]; });
  };
  const auto plus = [&](const Triple& x, const Triple& y, double times) {
    return each([&](int i) { return x[i] + y[i] * times; });
  };
  const auto moved = [&](const Joint& node, const Triple& impulse) {
    return each([&](int i) { return inner(node.inverse_mass[i], impulse); });
  };
  const auto felt = [&](const Joint& node, const Triple& way) {
    return each(
        [&](int i) { return sum([&](int k) { return way[k] * node.inverse_mass[k][i]; }); });
  };
  for (const Pivot& pivot : pivots_) {
    for (const Constraint::Side* side : {pivot.child, pivot.parent}) {
      const double own = side->inverse_mass;
      nodes_[side->body].inverse_mass = {{{own, 0, 0}, {0, own, 0}, {0, 0, 2 * own}}};
      nodes_[side->body].change = nodes_[side->body].impulse = {};
    }
  }
  // From the leaves inward, each parent takes on the inertia and the wants of its child...
  bool upright = true;
  for (Pivot& pivot : pivots_) {
    const Constraint& c = *pivot.constraint;
    Joint& parent = nodes_[pivot.parent->body];
    const Joint& child = nodes_[pivot.child->body];
    const auto take_on = [&](const Row& row, const Triple& moves) {
      upright = upright != (row.inverse < 0);
      parent.change = plus(parent.change, moves, -row.speed * row.inverse);
      for (std::size_t i = 0; i < freedoms; ++i)
        parent.inverse_mass[i] = plus(parent.inverse_mass[i], row.feels, -moves[i] * row.inverse);
    };
    const Triple normal = along(*pivot.parent);
    const Triple child_normal = along(*pivot.child);
    const Triple moves = moved(parent, freedoms == 2 ? normal : line(*pivot.parent, 1, pivot.drag));
    const Triple child_moves =
        moved(child, freedoms == 2 ? child_normal : line(*pivot.child, 1, pivot.drag));
    Row& push = pivot.push;
    push.feels = freedoms == 2 ? moves : felt(parent, normal);
    push.speed = system.speed(c) + inner(normal, parent.change) + inner(child_normal, child.change);
    push.inverse = c.least == c.most
                       ? 0
                       : 1 / (inner(normal, moves) + inner(child_normal, child_moves) + c.softness +
                              softening);
    if (freedoms == 3 && pivot.sticks) {
      const Triple tangent = across(*pivot.parent);
      const Triple child_tangent = across(*pivot.child);
      const Triple turns = moved(parent, tangent);
      const Triple child_turns = moved(child, child_tangent);
      const double slips =
          (inner(tangent, moves) + inner(child_tangent, child_moves)) * push.inverse;
      pivot.coupling = inner(normal, turns) + inner(child_normal, child_turns);
      pivot.rub = {plus(felt(parent, tangent), push.feels, -slips),
                   system.slip(c) + inner(tangent, parent.change) +
                       inner(child_tangent, child.change) - slips * push.speed,
                   1 / (inner(tangent, turns) + inner(child_tangent, child_turns) -
                        slips * pivot.coupling + softening)};
      take_on(pivot.rub, plus(turns, moves, -pivot.coupling * push.inverse));
    }
    take_on(push, moves);
  }
  // ...and from the roots outward, each impulse follows from those already known.
  for (std::size_t i = pivots_.size(); i-- > 0;) {
    Pivot& pivot = pivots_[i];
    const auto change = [&](const Row& row, double more) {
      return -(row.speed + inner(row.feels, nodes_[pivot.parent->body].impulse) + more) *
             row.inverse;
    };
    const double rub = freedoms == 3 && pivot.sticks ? change(pivot.rub, 0) : 0;
    pivot.push.change = change(pivot.push, rub * pivot.coupling);
    pivot.rub.change = rub + pivot.drag * pivot.push.change;
    for (const Constraint::Side* side : {pivot.child, pivot.parent}) {
      Triple& impulse = nodes_[side->body].impulse;
      impulse = plus(impulse, line(*side, pivot.push.change, pivot.rub.change), 1);
    }
  }
  return upright;
}

/// Of a pivot's change if `sense` is 1, and of its opposite if -1.
void Forest::find_limits(const System& system, Pivot& pivot, double sense) const {
  const Constraint& c = *pivot.constraint;
  const double push = sense * pivot.push.change;
  pivot.holds = fitting(std::abs(push), push < 0 ? c.impulse - c.least : c.most - c.impulse);
  if (pivot.sticks) {
    const double rub = sense * pivot.rub.change;
    const double most = c.surface.friction * c.impulse;
    const double more = c.surface.friction * push;
    pivot.grips = std::min(fitting(rub - more, most - c.rub), fitting(-rub - more, most + c.rub));
  } else if (pivot.drag != 0) {
    double slip = 0;
    for (const Constraint::Side* side : {pivot.child, pivot.parent}) {
      const auto [x, y, round] = nodes_[side->body].impulse;
      slip += (dot(side->tangent, {x, y}) + 2 * side->rim * round) * side->inverse_mass;
    }
    pivot.grips = fitting(pivot.drag * sense * slip, -pivot.drag * system.slip(c));
  }
}

/// Makes a pivot of each constraint that a correction may reach, or of none if all are solved.
void Forest::choose(System& system, std::span<const std::uint32_t> order, bool rubbing,
                    double tolerance) {
  pivots_.clear();
  // Px/s at which one that is at a bound is content there; negative if it is not.
  const auto spare = [&](const Constraint& c) {
    const double speed = system.speed(c);
    if (c.off || c.least == c.most) return never;
    return c.impulse <= c.least ? speed : (c.impulse >= c.most ? -speed : -std::abs(speed));
  };
  const auto rubs = [&](const Constraint& c) {
    return rubbing && c.surface.friction > 0 && !c.off;
  };
  const auto drag = [&](const Constraint& c) {
    const double sliding = std::copysign(c.surface.friction, -system.slip(c));
    return c.rub / sliding >= c.impulse * (1 - touching_share) ? sliding : 0;
  };
  double worst = 0;
  for (const std::uint32_t entry : order) {
    const Constraint& c = system.constraints[entry & ~parent_is_a];
    worst = std::max(worst, -spare(c));
    if (rubs(c) && drag(c) == 0) worst = std::max(worst, std::abs(system.slip(c)));
  }
  if (worst <= tolerance / 2) return;
  for (const std::uint32_t entry : order) {
    Constraint& c = system.constraints[entry & ~parent_is_a];
    const bool only_rubs = rubs(c) && c.impulse > 0 && c.least == c.most;
    if (spare(c) > worst && !only_rubs) continue;
    const bool a = (entry & parent_is_a) != 0;
    const double own = rubs(c) ? drag(c) : 0;
    pivots_.push_back({&c, a ? &c.b : &c.a, a ? &c.a : &c.b, own, rubs(c) && own == 0});
  }
}

double Forest::solve(System& system, std::span<const std::uint32_t> order, double mass,
                     bool rubbing, double tolerance) {
  choose(system, order, rubbing, tolerance);
  if (pivots_.size() < 2) return 0;
  const bool rough = std::any_of(pivots_.begin(), pivots_.end(), [](const Pivot& pivot) {
    return pivot.sticks || pivot.drag != 0;
  });
  const double softening = regularisation / (mass * static_cast<double>(pivots_.size()));

  // Go as far as the first that lets go, slips or sticks; let it do so; and solve again. The way on
  // from a system that has turned over lies backwards, and may have no end. So none of it is taken,
  // but what would give way on it at once does.
  double changed = 0;
  for (int round = 0; round < most_pivot_rounds; ++round) {
    const bool upright = rough ? eliminate<3>(system, softening) : eliminate<2>(system, softening);
    double allowed = upright ? 1 : 0;
    for (Pivot& pivot : pivots_) {
      find_limits(system, pivot, upright ? 1 : -1);
      allowed = std::min({allowed, pivot.holds, pivot.grips});
    }
    for (const Pivot& pivot : pivots_) {
      Constraint& c = *pivot.constraint;
      const double wanted = std::clamp(c.impulse + pivot.push.change * allowed, c.least, c.most);
      const double rub = pivot.rub.change * allowed;
      if (wanted != c.impulse)
        changed = std::max(changed, std::abs((wanted - c.impulse) / pivot.push.inverse));
      if (pivot.sticks) changed = std::max(changed, std::abs(rub / pivot.rub.inverse));
      system.apply(c, wanted - c.impulse, rub);
      c.impulse = wanted;
    }
    if (allowed == 1) break;
    const double met = allowed + touching_share;
    std::size_t gave_way = std::erase_if(
        pivots_, [&](const Pivot& pivot) { return pivot.holds <= std::min(met, pivot.grips); });
    for (Pivot& pivot : pivots_) {
      if (pivot.grips > met) continue;
      ++gave_way;
      const Constraint& c = *pivot.constraint;
      pivot.sticks = !pivot.sticks;
      const double way = c.rub != 0 ? c.rub : (upright ? pivot.rub.change : -pivot.rub.change);
      pivot.drag = pivot.sticks ? 0 : std::copysign(c.surface.friction, way);
    }
    if (gave_way == 0) break;
  }
  return changed;
}

}  // namespace carom::physics
