#include "physics/order.hpp"
#include "physics/sets.hpp"
#include "physics/solver/system.hpp"

namespace carom::physics {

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

double Forest::eliminate(const System& system, double softening) {
  for (const Pivot& pivot : pivots_) {
    for (const Constraint::Side* side : {pivot.child, pivot.parent}) {
      Joint& node = nodes_[side->body];
      node.xx = node.yy = side->inverse_mass;
      node.xy = 0;
      node.change = node.impulse = {};
    }
  }
  const auto response = [this](const Constraint::Side& side) {
    const Joint& node = nodes_[side.body];
    return Vec2{node.xx * side.normal.x + node.xy * side.normal.y,
                node.xy * side.normal.x + node.yy * side.normal.y};
  };
  // From the leaves inward, each parent takes on the inertia and the wants of its child...
  for (Pivot& pivot : pivots_) {
    Joint& parent = nodes_[pivot.parent->body];
    const Vec2 own = pivot.response = response(*pivot.parent);
    pivot.inverse =
        1 / (dot(pivot.parent->normal, own) + dot(pivot.child->normal, response(*pivot.child)) +
             pivot.constraint->softness + softening);
    pivot.speed = system.speed(*pivot.constraint) + dot(pivot.parent->normal, parent.change) +
                  dot(pivot.child->normal, nodes_[pivot.child->body].change);
    parent.change -= own * (pivot.speed * pivot.inverse);
    parent.xx -= own.x * own.x * pivot.inverse;
    parent.xy -= own.x * own.y * pivot.inverse;
    parent.yy -= own.y * own.y * pivot.inverse;
  }
  // ...and from the roots outward, each impulse follows from those already known.
  double allowed = 1;
  for (std::size_t i = pivots_.size(); i-- > 0;) {
    Pivot& pivot = pivots_[i];
    Joint& parent = nodes_[pivot.parent->body];
    pivot.change = -(pivot.speed + dot(pivot.response, parent.impulse)) * pivot.inverse;
    parent.impulse += pivot.parent->normal * pivot.change;
    nodes_[pivot.child->body].impulse += pivot.child->normal * pivot.change;
    const Constraint& c = *pivot.constraint;
    const double room = (pivot.change < 0 ? c.least : c.most) - c.impulse;
    if (std::abs(pivot.change) > std::abs(room)) allowed = std::min(allowed, room / pivot.change);
  }
  return std::max(allowed, 0.0);
}

double Forest::solve(System& system, std::span<const std::uint32_t> order, double mass) {
  pivots_.clear();
  // Px/s at which one that is at a bound is content there; negative if it is not.
  const auto spare = [&](const Constraint& c) {
    const double speed = system.speed(c);
    if (c.off) return never;
    return c.impulse <= c.least ? speed : (c.impulse >= c.most ? -speed : -std::abs(speed));
  };
  double worst = 0;
  for (const std::uint32_t entry : order)
    worst = std::max(worst, -spare(system.constraints[entry & ~parent_is_a]));
  if (worst <= solved_speed / 2) return 0;
  for (const std::uint32_t entry : order) {
    Constraint& c = system.constraints[entry & ~parent_is_a];
    if (c.least == c.most || spare(c) > worst) continue;  // no correction will reach it
    const bool a = (entry & parent_is_a) != 0;
    pivots_.push_back({&c, a ? &c.b : &c.a, a ? &c.a : &c.b});
  }
  if (pivots_.size() < 2) return 0;

  // Go as far as the first bound; leave there those that have met theirs; and solve the rest again.
  double changed = 0;
  const double softening = regularisation / (mass * static_cast<double>(pivots_.size()));
  for (int round = 0; round < most_pivot_rounds; ++round) {
    const double allowed = eliminate(system, softening);
    for (const Pivot& pivot : pivots_) {
      Constraint& c = *pivot.constraint;
      const double wanted = std::clamp(c.impulse + pivot.change * allowed, c.least, c.most);
      changed = std::max(changed, std::abs(wanted - c.impulse) / pivot.inverse);
      system.apply(c, wanted - c.impulse, 0);
      c.impulse = wanted;
    }
    if (allowed == 1) break;
    std::erase_if(pivots_, [](const Pivot& pivot) {
      const Constraint& c = *pivot.constraint;
      const double room = (pivot.change < 0 ? c.least : c.most) - c.impulse;
      return std::abs(room) < touching_share * std::abs(pivot.change);
    });
  }
  return changed;
}

}  // namespace carom::physics
