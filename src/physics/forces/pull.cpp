#include "physics/forces/pull.hpp"

#include <tuple>

#include "physics/kernels/kernels.hpp"
#include "physics/order.hpp"

namespace carom::physics {
namespace {

constexpr double reference_distance = 100;  // px, at which a pull is given
constexpr std::uint32_t pullers_in_leaf = 8;

inline bool pulls(const Balls& balls, std::uint32_t ball) {
  return balls.is(ball, Balls::forced) && balls.forces(ball).pull != 0 &&
         !balls.is(ball, Balls::held);
}

inline Vec2 pull_towards(Vec2 offset, double strength, double core) {
  const double squared = std::max(dot(offset, offset), core * core);
  return offset * (strength / (squared * std::sqrt(squared)));
}

/// Px within which a pull must fall off as in a uniform sphere, for a tick to follow a ball there.
double core_for(double strength) {
  const double cube =
      std::abs(strength) * tick_seconds * tick_seconds / (most_pull_turn * most_pull_turn);
  // Newton's method, from above: the C library's cbrt differs between hosts.
  double root = std::max(1.0, std::sqrt(cube));
  for (int step = 0; step < 16; ++step) root = (2 * root + cube / (root * root)) / 3;
  return root;
}

}  // namespace

void PullField::gather(const Model& model) {
  pullers_.clear();
  cells_.clear();
  const auto add = [this](Vec2 at, double pull, double size, Group group, std::uint32_t ball) {
    const double strength = pull * reference_distance * reference_distance;
    const bool alike = !pullers_.empty() && pullers_.back().strength == strength;
    const double core = alike ? pullers_.back().core : core_for(strength);
    pullers_.push_back(
        {at, strength, size, core, ball, static_cast<std::uint32_t>(pullers_.size()), group});
  };
  const Balls& balls = model.balls;
  for (std::uint32_t slot = 0; slot < balls.slots.capacity() && balls.forced_count > 0; ++slot) {
    if (!balls.slots.used(slot)) continue;
    const std::uint32_t ball = balls.index_of_slot[slot];
    if (pulls(balls, ball))
      add(balls.at(ball), balls.forces(ball).pull, balls.radius[ball], balls.group[ball], ball);
  }
  for (std::uint32_t slot = 0; slot < model.walls.slots().capacity(); ++slot) {
    const Wall& wall = model.walls[slot];
    if (wall.def.pull == 0) continue;
    const bool solid = wall.def.solid && !wall.def.one_way;
    add(wall.def.at, wall.def.pull, solid ? wall.geometry->solid_radius() : 0, wall.def.group,
        none);
  }

  const auto kind = [](const Puller& puller) {
    return std::tuple{puller.group, puller.strength > 0, puller.ball == none};
  };
  put_in_order(pullers_, [&](const Puller& a, const Puller& b) {
    return std::pair{kind(a), a.order} < std::pair{kind(b), b.order};
  });
  for (std::uint32_t first = 0, last = 1; first < pullers_.size(); ++last) {
    if (last < pullers_.size() && kind(pullers_[last]) == kind(pullers_[first])) continue;
    split({first, last});
    first = last;
  }
}

void PullField::split(Rows pullers) {
  Puller* const first = pullers_.data() + pullers.first;
  Puller* const last = pullers_.data() + pullers.last;
  Bounds bounds{first->at, first->at};
  for (const Puller* each = first; each < last; ++each)
    bounds = merged(bounds, {each->at, each->at});
  const Vec2 size = bounds.high - bounds.low;
  const double Vec2::* axis = size.x >= size.y ? &Vec2::x : &Vec2::y;
  const auto before = [axis](const Puller& a, const Puller& b) {
    return std::tie(a.at.*axis, a.order) < std::tie(b.at.*axis, b.order);
  };
  const std::size_t index = cells_.size();
  cells_.emplace_back();
  if (pullers.size() > pullers_in_leaf) {
    const std::uint32_t middle = pullers.first + pullers.size() / 2;
    std::nth_element(first, pullers_.data() + middle, last, before);
    split({pullers.first, middle});
    split({middle, pullers.last});
  } else {
    put_in_order(std::span(first, last),
                 before);  // so that no library's way of partitioning shows in a sum
  }

  Cell cell{.pullers = pullers, .after = static_cast<std::uint32_t>(cells_.size())};
  double core = 0;
  for (const Puller* each = first; each < last; ++each) {
    cell.at += each->at * each->strength;
    cell.strength += each->strength;
    core = std::max({core, each->core, each->size});
  }
  cell.at = cell.at / cell.strength;
  const double far = std::max(length(size) / opening_share, length(size) + core);
  cell.far = pullers_.size() <= most_exact_pullers ? never : far;
  cells_[index] = cell;
}

template <typename Visit>
void PullField::each_tree(const Model& model, Group group, Visit visit) const {
  for (std::uint32_t index = 0; index < cells_.size(); index = cells_[index].after) {
    const Group pulling = pullers_[cells_[index].pullers.first].group;
    if (!model.groups.has(pulling, group, Groups::unpulled))
      visit(index, model.groups.collide(pulling, group));
  }
}

template <typename Visit>
void PullField::each_felt(std::uint32_t index, std::uint32_t ball, Vec2 at, bool blocked,
                          Visit visit) const {
  for (const std::uint32_t end = cells_[index].after; index < end;) {
    const Cell& cell = cells_[index];
    const Vec2 offset = cell.at - at;
    if (dot(offset, offset) > cell.far * cell.far) {
      visit(offset, cell.strength, 0.0, pullers_[cell.pullers.first]);
      index = cell.after;
    } else if (cell.after == ++index) {
      for (std::uint32_t i = cell.pullers.first; i < cell.pullers.last; ++i) {
        const Puller& puller = pullers_[i];
        if (puller.ball == ball) continue;
        const bool kept_out = blocked && puller.size > 0;
        visit(puller.at - at, puller.strength,
              kept_out ? puller.size : std::max(puller.size, puller.core), puller);
      }
    }
  }
}

inline double PullField::add_pull(Model& model, std::uint32_t index, std::uint32_t ball,
                                  bool blocked) const {
  Vec2 sum = model.pulls[ball];
  double rough = 0;
  each_felt(index, ball, model.balls.at(ball), blocked,
            [&](Vec2 offset, double strength, double core, const Puller&) {
              const Vec2 pull = pull_towards(offset, strength, core);
              sum += pull;
              if (core == 0) rough += dot(pull, pull);
            });
  model.pulls[ball] = sum;
  return rough;
}

/// Does so for some rows, of which none pulls.
void PullField::add_pull(Model& model, std::uint32_t index, Rows rows, bool blocked) const {
  if (cells_[index].far != never) {
    for (std::uint32_t ball = rows.first; ball < rows.last; ++ball)
      add_pull(model, index, ball, blocked);
    return;
  }
  // Each ball feels the same pullers, so they are looked up once.
  each_felt(index, max_balls, {}, blocked,
            [&](Vec2 at, double strength, double core, const Puller&) {
              pull_rows(model, rows, at, strength, core);
            });
}

/// Adds the pull of the trees that the leaf's own balls pull back, if `mutual`, or else of the
/// rest. What is far from all its balls is summed once, as a field and its gradient.
void PullField::measure_leaf(Model& model, const Cell& leaf, bool mutual) {
  const auto own = std::span(pullers_).subspan(leaf.pullers.first, leaf.pullers.size());
  double radius = 0;
  for (const Puller& puller : own) radius = std::max(radius, length(puller.at - leaf.at));
  Vec2 field{};
  Vec2 per_x{};
  Vec2 per_y{};
  double rough = 0;
  each_tree(model, own.front().group, [&](std::uint32_t index, bool blocked) {
    if (is_mutual(model, pullers_[cells_[index].pullers.first], own.front().group) != mutual)
      return;
    for (const std::uint32_t end = cells_[index].after; index < end;) {
      const Cell& cell = cells_[index];
      const Vec2 offset = cell.at - leaf.at;
      const double distance = length(offset);
      if (distance > std::max(cell.far + radius, radius / sharing_share)) {
        const double pull = cell.strength / (distance * distance * distance);
        const Vec2 tide = offset * (3 * pull / (distance * distance));
        field += offset * pull;
        rough += (pull * distance) * (pull * distance);
        per_x += tide * offset.x - Vec2{pull, 0};
        per_y += tide * offset.y - Vec2{0, pull};
      } else if (cell.far > radius / sharing_share && cell.after > index + 1) {
        ++index;
        continue;
      } else {
        for (Puller& puller : own) puller.rough += add_pull(model, index, puller.ball, blocked);
      }
      index = cell.after;
    }
  });
  for (Puller& puller : own) {
    puller.rough += rough;
    const Vec2 offset = puller.at - leaf.at;
    model.pulls[puller.ball] += field + per_x * offset.x + per_y * offset.y;
  }
}

/// Mutual pulls, each times its ball's own strength, have no sum and no moment. The error of taking
/// pullers together has both, and would speed a clump up for ever. Each gives it back by how much
/// of its own pull is rough, so that a far satellite or a close pair keeps its orbit.
void PullField::cancel_thrust(Model& model) const {
  const auto each_pulled = [&](auto visit) {
    for (const Puller& puller : pullers_) {
      if (puller.ball != none) visit(puller, model.pulls[puller.ball]);
    }
  };
  double weights = 0;
  Vec2 centre{};
  Vec2 force{};
  each_pulled([&](const Puller& puller, Vec2 pull) {
    const double weight = std::abs(puller.strength) * puller.rough;
    weights += weight;
    centre += puller.at * weight;
    force += pull * puller.strength;
  });
  if (weights == 0) return;
  centre = centre / weights;
  double inertia = 0;
  double torque = 0;
  each_pulled([&](const Puller& puller, Vec2 pull) {
    const Vec2 arm = puller.at - centre;
    inertia += std::abs(puller.strength) * puller.rough * dot(arm, arm);
    torque += cross(arm, pull) * puller.strength;
  });
  const Pose error{
      .at = centre, .velocity = force / weights, .spin = inertia > 0 ? torque / inertia : 0};
  each_pulled([&](const Puller& puller, Vec2& pull) {
    pull -= error.velocity_at(puller.at) * std::copysign(puller.rough, puller.strength);
  });
}

void PullField::measure(Model& model, const Workers& workers) {
  model.pulls_known = true;
  gather(model);
  const Balls& balls = model.balls;
  model.pulls.assign(pullers_.empty() ? 0 : balls.size(), {});
  if (pullers_.empty()) return;
  const std::size_t jobs =
      Workers::jobs_for(balls.size() * std::min<std::size_t>(pullers_.size(), 32));
  const auto measure_leaves = [&](std::size_t job, bool mutual) {
    const Rows cells = Rows::part(job, jobs, cells_.size());
    for (std::uint32_t index = cells.first; index < cells.last; ++index) {
      const Cell& cell = cells_[index];
      if (cell.after == index + 1 && pullers_[cell.pullers.first].ball != none)
        measure_leaf(model, cell, mutual);
    }
  };
  workers.run(jobs, [&](std::size_t job) { measure_leaves(job, true); });
  if (pullers_.size() > most_exact_pullers) cancel_thrust(model);
  workers.run(jobs, [&](std::size_t job) {
    measure_leaves(job, false);
    const Rows rows = Rows::part(job, jobs, balls.size());
    for (Rows alike{rows.first, rows.first}; alike.first < rows.last; alike.first = alike.last) {
      if (pulls(balls, alike.last++)) continue;
      const Group group = balls.group[alike.first];
      while (alike.last < rows.last && balls.group[alike.last] == group &&
             !pulls(balls, alike.last))
        ++alike.last;
      each_tree(model, group,
                [&](std::uint32_t index, bool blocked) { add_pull(model, index, alike, blocked); });
    }
  });
}

/// What the balls had gained of their corrections by the time of an impact took part in it, as
/// their velocities did. Given whole afterwards, it would add or take energy at every bounce.
void PullField::turn_corrections(Model& model) {
  Balls& balls = model.balls;
  const std::span<const Rebound> all = model.rebounds;
  impacts_.clear();
  for (std::uint32_t first = 0; first < all.size(); first += all[first].parties)
    impacts_.push_back(first);
  const auto time_of = [&](std::uint32_t impact) { return all[impacts_[impact]].time; };
  const auto older = [&](std::uint32_t x, std::uint32_t y) {
    return balls.age[all[impacts_[x]].ball] < balls.age[all[impacts_[y]].ball];
  };
  turned_.resize(balls.size());
  for (const TimeOrder::Rank& rank : order_.of(impacts_.size(), time_of, older)) {
    const Rebound& first = all[impacts_[rank.index]];
    const std::span<const Rebound> parties(&first, first.parties);
    double along = 0;
    double squared = 0;
    for (const auto& [time, change, ball, count, bounce] : parties) {
      const Vec2 gained = (model.pulls[ball] - before_[ball]) * (time / 2) + turned_[ball];
      along += balls.mass[ball] * dot(change, gained);
      squared += balls.mass[ball] * dot(change, change);
    }
    if (squared == 0) continue;
    const double share = -(1 + first.bounce) * along / squared;
    for (const Rebound& party : parties) turned_[party.ball] += party.change * share;
  }
  for (const Rebound& party : all) {
    const Vec2 change = std::exchange(turned_[party.ball], {});
    balls.set_velocity(party.ball, balls.velocity(party.ball) + change);
  }
  model.rebounds.clear();
}

/// A wall bears at once its share of the correction of a ball that lies on it, and one that rolls
/// spins up with the rest. Left to the next step, that would sink or skid it, and cost energy.
void PullField::bear_corrections(Model& model, double seconds) {
  Balls& balls = model.balls;
  for (const Contact& contact : model.contacts.all) {
    if (!contact.on_wall() || contact.force == 0 || model.walls[contact.b].movable()) continue;
    const Wall& wall = model.walls[contact.b];
    const std::uint32_t ball = balls.index_of_slot[contact.a];
    const Vec2 up =
        wall.pose(0).nearest(wall.geometry->pieces[contact.piece], balls.at(ball)).normal;
    const Vec2 change = model.pulls[ball] - before_[ball];
    before_[ball] += up * dot(up, change);
    const double grip = model.surface(ball, wall).friction * contact.force;
    if (std::abs(contact.rub) >= (1 - touching_share) * grip) continue;
    const double rubbed = cross(up, change) / 3;
    before_[ball] += perpendicular(up) * rubbed;
    balls.set_spin(ball, balls.spin[ball] + to_degrees(rubbed * seconds / balls.radius[ball]));
  }
}

void PullField::correct(Model& model, const Workers& workers, double seconds) {
  if (model.pulls.empty()) return;
  before_.swap(model.pulls);
  measure(model, workers);
  bear_corrections(model, seconds);
  turn_corrections(model);
  if (correct_rows(model, before_.data(), seconds)) model.limit_speeds();
}

double PullField::energy(const Model& model) {
  PullField field;
  field.gather(model);
  const Balls& balls = model.balls;
  double energy = 0;
  for (const BallId id : field.pullers_.empty() ? std::vector<BallId>() : balls.slots.all()) {
    const std::uint32_t ball = balls.index_of_slot[id.slot];
    if (balls.is(ball, Balls::held)) continue;

    const auto add = [&](Vec2 offset, double strength, double core, const Puller& by) {
      const double distance = length(offset);
      const double depth =
          distance >= core ? 1 / distance : (3 - dot(offset, offset) / (core * core)) / (2 * core);
      const bool mutual = pulls(balls, ball) && is_mutual(model, by, balls.group[ball]);
      energy -= balls.mass[ball] * strength * depth * (mutual ? 0.5 : 1);
    };
    field.each_tree(model, balls.group[ball], [&](std::uint32_t index, bool blocked) {
      field.each_felt(index, ball, balls.at(ball), blocked, add);
    });
  }
  return energy;
}

}  // namespace carom::physics
