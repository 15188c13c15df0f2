#pragma once

#include <carom/shape.hpp>
#include <carom/vec2.hpp>
#include <cstdint>
#include <optional>
#include <stdexcept>

namespace carom {

inline constexpr int ticks_per_second = 120;
inline constexpr double tick_seconds = 1.0 / ticks_per_second;

/// What a world holds at most. The same on every host, so that a run means the same everywhere.
inline constexpr std::uint32_t max_balls = 2'000'000;
inline constexpr std::uint32_t max_walls = 200'000;
inline constexpr std::uint32_t max_groups = 1024;
inline constexpr double max_speed = 10'000'000;   // px/s
inline constexpr double max_spin = 1'000'000;     // degrees/s, of a wall
inline constexpr double max_length = 10'000'000;  // px: any size, and any place given
inline constexpr double min_radius = 0.01;        // px

/// A bad definition or a stale handle. The world is unchanged when it is thrown.
class Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Names one thing for as long as it exists. A default handle names nothing.
template <typename Kind>
struct Handle {
  /// Small and dense, reused after a removal: an index for data kept beside the world.
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  friend bool operator==(Handle, Handle) = default;
};
using BallId = Handle<struct BallKind>;
using WallId = Handle<struct WallKind>;

/// Things that pass through, or are watched against, the same others. Below `max_groups`.
using Group = std::uint16_t;

enum class Side : std::uint8_t { top, bottom, left, right };

struct Edge {
  bool open = false;
  double bounce = 1;
  double friction = 0;
  Group group = 0;
};

struct Edges {
  Edge top{};
  Edge bottom{};
  Edge left{};
  Edge right{};
};

struct WorldDef {
  Vec2 size{800, 600};
  double gravity = 0;  // px/s², downward
  Edges edges{};
  /// Report every bounce in `hits()`. When false, only those of watched groups.
  bool report_all = true;
  /// 0 is one for each core. The result is the same for any number.
  int threads = 0;
};

struct BallDef {
  Vec2 at{};
  Vec2 velocity{};
  double radius = 8;
  std::optional<double> mass{};  // radius² when absent, and then it follows the radius
  double bounce = 1;
  double friction = 0;
  double spin = 0;  // degrees/s, clockwise
  Group group = 0;
  /// A held ball stays where it is and meets nothing; it keeps its velocity for its release.
  bool held = false;
};

struct WallDef {
  Vec2 at{};
  Shape shape = Box{};
  double angle = 0;  // degrees, clockwise
  double spin = 0;   // degrees/s
  Vec2 velocity{};
  double bounce = 1;
  double friction = 0;
  Group group = 0;
  /// When false the wall moves and turns, but meets nothing.
  bool solid = true;
  /// Stays inside the world, and stalls rather than crush a ball.
  bool paddle = false;
  /// Degrees from the normal at which a ball leaves the tip of a long face, in proportion along
  /// it, at the speed it came with. Absent is a mirror bounce.
  std::optional<double> steer{};
};

}  // namespace carom
