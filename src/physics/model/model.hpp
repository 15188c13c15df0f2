#pragma once

#include <carom/world.hpp>
#include <vector>

#include "physics/model/balls.hpp"
#include "physics/model/bonds.hpp"
#include "physics/model/groups.hpp"
#include "physics/model/hit_log.hpp"
#include "physics/model/walls.hpp"

namespace carom::physics {

/// An allowance that is topped up in each tick. So a burst of work is done in full, and a scene
/// that asks for too much for ever stays quick.
struct Credit {
  std::uint32_t left = none;

  void top_up(std::uint32_t each_tick, std::uint32_t most) {
    left = std::min(left, most - each_tick) + each_tick;
  }
  void spend(std::size_t amount) {
    left -= static_cast<std::uint32_t>(std::min<std::size_t>(amount, left));
  }
};

/// All that a world keeps from one tick to the next.
struct Model {
  explicit Model(const WorldDef& definition)
      : walls(definition.edges, definition.size),
        gravity(definition.gravity),
        report_all(definition.report_all) {}

  [[nodiscard]] bool blocks(const Wall& wall, std::uint32_t ball) const {
    return wall.def.solid && groups.collide(balls.group[ball], wall.def.group);
  }
  [[nodiscard]] bool collide(std::uint32_t a, std::uint32_t b) const {
    return groups.collide(balls.group[a], balls.group[b]);
  }
  [[nodiscard]] bool reports(Group a, Group b) const {
    return report_all || (groups.between(a, b) & Groups::watched) != 0;
  }
  [[nodiscard]] Surface surface(std::uint32_t a, std::uint32_t b) const {
    return duller(balls.surface(a), balls.surface(b));
  }
  [[nodiscard]] Surface surface(std::uint32_t ball, const Wall& wall) const {
    return duller(balls.surface(ball), {wall.def.bounce, wall.def.friction});
  }
  [[nodiscard]] BondKey bond_key(std::uint32_t a, std::uint32_t b) const {
    return BondKey::of_balls(balls.slot[a], balls.slot[b]);
  }
  [[nodiscard]] BondKey bond_key(std::uint32_t ball, std::uint32_t wall, const Piece& piece) const {
    return {balls.slot[ball], wall, piece.run};
  }

  /// `velocity`, held at the speed limit.
  Vec2 limited(Vec2 velocity) {
    const bool allowed = dot(velocity, velocity) <= max_speed * max_speed * (1 + 1e-12);
    return allowed ? velocity : held_at_limit(velocity);
  }
  Vec2 held_at_limit(Vec2 velocity);
  /// Log a hit, whose normal points at ball `a` or `ball`, and fill in who took part.
  void log_balls(Hit hit, std::uint32_t a, std::uint32_t b, bool begins = true);
  void log_wall(Hit hit, std::uint32_t ball, std::uint32_t wall, bool begins = true);
  /// Puts a ball elsewhere at the same velocity, noting any watched ring that it leaves.
  void shift(std::uint32_t ball, Vec2 to, double time);
  /// Has the next tick see that a ball is clear of the walls.
  void note_placed(std::uint32_t ball);
  void wake(std::uint32_t ball);
  void wake_all();
  /// To be called when there may be more room: lets every ball try to grow again.
  void note_room();
  [[nodiscard]] std::uint64_t hash() const;

  Balls balls;
  Walls walls;
  Groups groups;
  Bonds bonds;
  HitLog log;
  std::vector<BallId> placed;
  std::vector<BallId> full;  // those that have run out of room to grow
  double gravity = 0;
  bool report_all = true;
  bool watches_escapes = false;

  LimitsMet limits;
  Slack slack;
  /// What the impacts may still spend: in all, and on hits with next to no travel between them.
  Credit work_credit, cramp_credit;
  std::uint32_t ticks_to_sort = 0;
  std::uint32_t ticks_to_tile = 0;
  std::uint32_t ticks_since_growth = none;
  /// The world has been changed from outside, and the overlap that this made is not yet undone.
  bool disturbed = false;
  /// Every ball sleeps and nothing has been changed, so a tick has nothing to do.
  bool dormant = false;
};

}  // namespace carom::physics
