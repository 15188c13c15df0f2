#pragma once

#include <carom/definitions.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace carom {

/// A ball as it is now.
struct Ball {
  Vec2 at{};
  Vec2 velocity{};
  double radius = 0;
  double mass = 0;
  double bounce = 0;
  double friction = 0;
  double angle = 0;  // degrees turned
  double spin = 0;   // degrees/s, clockwise
  Group group = 0;
  bool held = false;
  bool own_mass = false;  // else its mass follows its radius
  Forces forces{};
};

/// A tie as it is now.
struct Tie {
  TieDef definition{};  // with its length and stiffness filled in
  Vec2 from{}, to{};    // where its ends are
  double tension = 0;   // its mean force in the last tick; below 0 it pushed
};

/// In the world's units of mass, px and seconds.
struct Energy {
  double kinetic = 0;  // of balls and of walls with a mass, spin included
  double gravity = 0;  // from the lowest corner of the world
  double springs = 0;
  double pull = 0;  // 0 far from every puller; two balls that pull each other count once
};

/// Something that happened to a ball during the last tick.
struct Hit {
  enum class Kind : std::uint8_t {
    bounce,   ///< it bounced, or landed; not again while it rests there
    overlap,  ///< it began to overlap a watched thing that it passes through, or an open edge
    escape,   ///< its centre crossed a watched ring outward
    touch,    ///< it came to be in contact, by any cause, with a thing watched for that
  };

  Kind kind = Kind::bounce;
  double time = 0;   // seconds into the tick
  BallId ball{};     // of two balls, the older
  BallId other{};    // the newer ball, or none
  WallId wall{};     // the wall or edge, or none
  Vec2 at{};         // the point of contact
  Vec2 normal{};     // unit, towards `ball`
  double speed = 0;  // px/s at which the two closed
};

/// Every ball's state, a column each, in an order that may change with any change to the world.
struct BallColumns {
  std::span<const std::uint32_t> slot;
  std::span<const double> x, y;
  std::span<const double> previous_x, previous_y;  // a tick ago, to draw between ticks
  std::span<const double> velocity_x, velocity_y;
  std::span<const double> radius, mass, angle, spin;
  std::span<const std::uint32_t> row_of_slot;  // where the ball of a slot is in those
};

/// The limits that a world has been held at since it was made.
struct LimitsMet {
  bool speed = false;
  bool work = false;
  /// A wall that is no paddle has stalled, since balls wedged it against another.
  bool stall = false;
};

/// Discs and walls, stepped exactly. It knows no clock, and the same calls give the same bits on
/// every build and thread count. A copy is independent and has the same future as its original.
/// Any number of threads may call its const functions at once.
class World {
 public:
  explicit World(const WorldDef& definition = {});
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Advances by `tick_seconds`.
  void tick();
  /// What happened in the last tick, in order of time and then of creation.
  [[nodiscard]] std::span<const Hit> hits() const;
  /// Covers all that can affect the future.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] LimitsMet limits_met() const;
  [[nodiscard]] Energy energy() const;
  /// Of the balls, and of walls with a mass that slide.
  [[nodiscard]] Vec2 momentum() const;

  [[nodiscard]] Vec2 size() const;
  [[nodiscard]] double gravity() const;
  [[nodiscard]] double gravity_heading() const;
  /// Balls that a smaller world leaves outside are brought in, without added speed.
  void set_size(Vec2 size);
  void set_gravity(double gravity);
  void set_gravity_heading(double degrees);
  /// An edge has a handle, for hits and for `set_bounce` and `set_friction`; it is not in
  /// `walls()`.
  [[nodiscard]] WallId edge(Side side) const;

  /// Whether things of two groups pass through each other.
  void set_through(Group a, Group b, bool through = true);
  /// Whether the pull of things of one group acts on balls of another, as at first it does.
  void set_pulls(Group pullers, Group balls, bool pulls);
  /// Reports the bounces between two groups, or their overlaps if they pass through each other or
  /// the wall is not solid.
  void watch_hits(Group a, Group b);
  /// Reports when things of two groups come to be in contact: by an impact, a birth, growth or a
  /// change of group.
  void watch_touches(Group a, Group b);
  /// Reports balls of one group that leave rings of another.
  void watch_escapes(Group balls, Group rings);

  /// Overlap with what is already there is undone over the next ticks, without added speed.
  BallId add_ball(const BallDef& definition);
  void remove(BallId id);
  [[nodiscard]] bool contains(BallId id) const;
  [[nodiscard]] Ball ball(BallId id) const;
  [[nodiscard]] std::size_t ball_count() const;
  /// In order of creation.
  [[nodiscard]] std::vector<BallId> balls() const;
  [[nodiscard]] BallColumns ball_columns() const;
  void set_position(BallId id, Vec2 at);
  /// Held at `max_speed`.
  void set_velocity(BallId id, Vec2 velocity);
  /// The ball grows as far as there is room, and no further. Where it must first push other balls
  /// aside, that takes the next few ticks.
  void set_radius(BallId id, double radius);
  /// Absent, it follows the radius again.
  void set_mass(BallId id, std::optional<double> mass);
  void set_spin(BallId id, double spin);
  void set_bounce(BallId id, double bounce);
  void set_friction(BallId id, double friction);
  void set_group(BallId id, Group group);
  void set_held(BallId id, bool held);
  void set_forces(BallId id, const Forces& forces);

  WallId add_wall(const WallDef& definition);
  /// Removing an edge opens it; its handle stays good.
  void remove(WallId id);
  [[nodiscard]] bool contains(WallId id) const;
  /// The wall as it is now. The reference lasts until the world next changes.
  [[nodiscard]] const WallDef& wall(WallId id) const;
  /// In order of creation.
  [[nodiscard]] std::vector<WallId> walls() const;
  void set_position(WallId id, Vec2 at);
  void set_velocity(WallId id, Vec2 velocity);
  void set_angle(WallId id, double degrees);
  void set_spin(WallId id, double spin);
  void set_shape(WallId id, const Shape& shape);
  void set_bounce(WallId id, double bounce);
  void set_friction(WallId id, double friction);
  void set_steer(WallId id, std::optional<double> steer);
  void set_group(WallId id, Group group);
  void set_solid(WallId id, bool solid);
  void set_mount(WallId id, const Mount& mount);
  void set_one_way(WallId id, std::optional<double> degrees);
  void set_pull(WallId id, double pull);

  /// A rod or string whose ends are not at its length brings them there without added speed.
  TieId add_tie(const TieDef& definition);
  void remove(TieId id);
  [[nodiscard]] bool contains(TieId id) const;
  [[nodiscard]] Tie tie(TieId id) const;
  /// In order of creation.
  [[nodiscard]] std::vector<TieId> ties() const;
  /// Changes any part of a tie, its ends too.
  void set_tie(TieId id, const TieDef& definition);
  /// The ties that broke in the last tick, and are gone, in order of creation.
  [[nodiscard]] std::span<const TieId> broken_ties() const;

  /// Whether a ball of `group` could be put here without overlapping what it would collide with.
  /// Quick enough to ask once or more for each ball added.
  [[nodiscard]] bool is_clear(Vec2 at, double radius, Group group) const;
  /// The balls that overlap a disc, in order of creation.
  [[nodiscard]] std::vector<BallId> balls_near(Vec2 at, double radius) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom
