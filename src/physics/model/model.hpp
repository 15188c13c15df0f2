#pragma once

#include <carom/world.hpp>
#include <cassert>
#include <vector>

#include "physics/model/balls.hpp"
#include "physics/model/contacts.hpp"
#include "physics/model/groups.hpp"
#include "physics/model/hit_log.hpp"
#include "physics/model/ties.hpp"
#include "physics/model/walls.hpp"

namespace carom::physics {

/// A ball that has been told to grow, and waits for its neighbours to make room.
struct Growth {
  BallId ball{};
  std::uint64_t age = 0;
  double radius = 0;
  std::uint8_t idle_ticks = 0;
};

/// A change of a ball's velocity while anything pulls. Those of one impact lie together.
struct Rebound {
  double time = 0;
  Vec2 change{};
  std::uint32_t ball = 0;
  std::uint32_t parties = 0;  // on the first of an impact; otherwise 0
  double bounce = 0;          // likewise
};

/// All that a world keeps from one tick to the next.
struct Model {
  explicit Model(const WorldDef& definition)
      : walls(definition.edges, definition.size),
        seed(definition.seed),
        report_all(definition.report_all) {
    set_gravity(definition.gravity, definition.gravity_heading);
  }

  [[nodiscard]] bool blocks(const Wall& wall, Group group) const {
    return wall.def.solid && groups.collide(group, wall.def.group);
  }
  [[nodiscard]] bool collide(std::uint32_t a, std::uint32_t b) const {
    return groups.collide(balls.group[a], balls.group[b]) &&
           !(balls.both(a, b, Balls::tied) && tied_fast(a, b));
  }
  /// Whether a wall that blocks a ball keeps it from being moved or grown into it, against
  /// `normal`. A one-way wall does so unless the ball, where it now is, is on its way through,
  /// which one that lies on it by a `known` contact never is.
  [[nodiscard]] bool stops(const Contacts& known, std::uint32_t wall, const Pose& pose,
                           std::uint32_t ball, Vec2 normal) const;
  /// Whether a tie stands in for the collisions of its two balls: it is a rod that cannot break, or
  /// too short for them to be apart.
  [[nodiscard]] bool replaces_contact(const TieDef& tie) const;
  /// Whether such a tie joins two balls.
  [[nodiscard]] bool tied_fast(std::uint32_t a, std::uint32_t b) const;
  /// Whether balls of a group collide with any that there are.
  [[nodiscard]] bool meets_any(Group group) const {
    for (std::size_t other = 0; other < balls.count_in_group.size(); ++other) {
      if (balls.count_in_group[other] > 0 && groups.collide(group, static_cast<Group>(other)))
        return true;
    }
    return false;
  }
  [[nodiscard]] bool reports(Group a, Group b) const {
    return report_all || groups.has(a, b, Groups::watched | Groups::touches);
  }
  /// In a jam nothing bounces, so the solver can take it as it does a dull crowd.
  [[nodiscard]] Surface surface(std::uint32_t a, std::uint32_t b) const {
    const Surface own = duller(balls.surface(a), balls.surface(b));
    return {balls.is_jammed(a) && balls.is_jammed(b) ? 0 : own.bounce, own.friction};
  }
  [[nodiscard]] Surface surface(std::uint32_t ball, const Wall& wall) const {
    return duller(balls.surface(ball),
                  {balls.is_jammed(ball) ? 0 : wall.def.bounce, wall.def.friction});
  }
  /// Px/s² with which gravity and pull may press two balls together or apart. Either may be none.
  [[nodiscard]] double pressing(std::uint32_t a, std::uint32_t b) const {
    const auto pull = [this](std::uint32_t ball) {
      return ball < pulls.size() ? length(pulls[ball]) : 0;
    };
    return std::abs(gravity_strength) + pull(a) + pull(b);
  }
  /// The index among `known` of the contact of two balls, or none.
  [[nodiscard]] std::uint32_t find(const Contacts& known, std::uint32_t a, std::uint32_t b) const {
    const auto [older, newer] = balls.by_age(a, b);
    return known.find(balls.slot[older], balls.slot[newer]);
  }
  /// The same of a ball and a piece of wall, or its smooth neighbour that `local` lies over.
  [[nodiscard]] std::uint32_t find(const Contacts& known, std::uint32_t ball, std::uint32_t wall,
                                   std::uint32_t piece, Vec2 local) const;
  /// Where the end of a tie is between ticks.
  [[nodiscard]] Vec2 place_of(const TieEnd& end) const;
  /// The row of the ball at the end of a tie, if there is one and it is free to move; or none.
  [[nodiscard]] std::uint32_t free_ball(const TieEnd& end) const {
    const std::uint32_t ball = end.ball ? balls.index_of_slot[end.ball.slot] : none;
    return ball != none && balls.is(ball, Balls::held) ? none : ball;
  }

  /// `velocity`, held at the speed limit.
  Vec2 limited(Vec2 velocity) {
    const bool allowed = dot(velocity, velocity) <= max_speed * max_speed * (1 + 1e-12);
    return allowed ? velocity : held_at_limit(velocity);
  }
  Vec2 held_at_limit(Vec2 velocity);
  void limit_speeds();
  /// Add a hit to the log, with who took part. Its normal points at `older` or at `ball`.
  Hit* log_balls(Hit hit, std::uint32_t older, std::uint32_t newer, bool begins = true) {
    assert(balls.age[older] < balls.age[newer]);
    hit.ball.slot = balls.slot[older];
    hit.other.slot = balls.slot[newer];
    return log.add({hit, balls.age[older], balls.age[newer], begins});
  }
  Hit* log_wall(Hit hit, std::uint32_t ball, std::uint32_t wall, bool begins = true) {
    hit.ball.slot = balls.slot[ball];
    hit.wall = walls.slots().id(wall);
    return log.add({hit, balls.age[ball], walls.slots().serial(wall), begins});
  }
  /// Logs the escape of a ball that was within a ring, if that is watched and it is no longer.
  void note_escape(std::uint32_t ball, std::uint32_t slot, double time);
  /// Puts a ball elsewhere at the same velocity, noting any watched ring that it leaves.
  void shift(std::uint32_t ball, Vec2 to, double time);
  /// Has the next tick see that a ball is clear of the walls.
  void note_placed(std::uint32_t ball);
  /// Notes that any overlap of a ball is the scene's doing, and none of the solver's.
  void note_intruder(std::uint32_t ball) {
    balls.set(ball, Balls::overlapping, any_overlapping = true);
  }
  /// Notes that a ball's motion is none of the solver's making, so it may strike what it lay on.
  void note_thrown(std::uint32_t ball) {
    balls.details[ball].thrown = true;
    wake(ball);
  }
  /// To be called after any change from outside a tick.
  void note_change() { dormant = pulls_known = false; }
  void wake(std::uint32_t ball);
  void wake_all();
  void set_gravity(double strength, double heading);
  /// Wakes the ends of a tie, as must be done before and after any change to it.
  void note_tie(const TieDef& tie);
  void remove_tie(std::uint32_t slot);
  /// What of `work_left` the next tick will have.
  [[nodiscard]] std::uint32_t work_kept() const {
    return std::min(work_left, (work_saved - 1) * work_of_tick(balls.size()));
  }
  [[nodiscard]] std::uint64_t hash() const;
  /// Asserts what must hold between ticks.
  void validate() const;

  Balls balls;
  Walls walls;
  Ties ties;
  Groups groups;
  Contacts contacts;
  HitLog log;
  Overlaps touches;  // the pairs that are watched for that
  std::vector<BallId> placed;
  std::vector<Growth> growing;  // by the age of the ball
  std::vector<TieId> broken;    // in the last tick
  /// By row: the px/s² that pullers give each ball where it is. Empty if nothing pulls.
  std::vector<Vec2> pulls;
  std::vector<Rebound> rebounds;  // of this tick
  bool pulls_known = false;
  Vec2 gravity{};
  double gravity_strength = 0, gravity_heading = 90;
  std::uint64_t seed = 0;
  /// So far. With the seed it picks the side to which a ball tips. The hash leaves it out, so that
  /// a world at rest keeps its own.
  std::uint64_t ticks = 0;
  bool report_all = true;
  bool watches_escapes = false, watches_touches = false;

  LimitsMet limits;
  /// What the impacts may still spend. It is topped up in each tick, so a burst of work is done in
  /// full, and a scene that asks for too much for ever stays quick.
  std::uint32_t work_left = none;
  /// These two choose how a tick is played, and change no result.
  std::uint32_t ticks_to_sort = 0, ticks_to_tile = 0;
  bool any_asleep = false, any_overlapping = false;
  /// All that can move sleeps and nothing has been changed, so a tick has nothing to do.
  bool dormant = false;
};

/// Whether a wall stops a disc that touches it with `normal`. Only a one-way wall may not.
bool stops(const Wall& wall, const Pose& pose, const Disc& disc, Vec2 normal);

}  // namespace carom::physics
