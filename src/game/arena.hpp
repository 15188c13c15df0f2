#pragma once

// The world, the things in it and the scene's numbers: all that rules read and change.

#include <carom/world.hpp>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/lists.hpp"
#include "base/random.hpp"
#include "game/glides.hpp"
#include "game/limits.hpp"
#include "game/plan.hpp"
#include "game/roster.hpp"

namespace carom::playing {

inline constexpr std::int64_t never = INT64_MAX;

/// The nearest size that a world can have.
Vec2 window_size(Vec2 asked);

/// What may be drawn and spent. Play and looks each have one, so that nothing seen or heard can
/// affect motion.
struct Budget {
  Random random;
  std::int64_t work = 0;  // steps left in this tick
};

/// A wall as the computer sees it when it aims.
struct Obstacle {
  Bounds bounds;
  bool target = false;
};

/// What the computer means to do about the ball that it is watching.
struct Intent {
  BallId ball{};
  std::int64_t wakes = 0;  // the tick at which it has reacted
  std::int64_t aimed = 0;  // the tick at which it chose `offset`
  double arrival = 0;      // px along its track, as foreseen then
  double offset = 0;       // px from the paddle's middle at which it wants the ball
  double misjudged = 0;    // px
  std::optional<double> goal{};
  std::optional<Vec2> spot{};         // where a paddle that is on no track is making for
  std::int64_t charges = 0;           // the tick until which it drives straight at the ball
  std::vector<Obstacle> obstacles{};  // scratch space
};

struct Paddle {
  enum class Driver : std::uint8_t { keys, pointer, computer };
  WallId id{};
  std::uint16_t declaration = 0;
  Driver driver = Driver::keys;  // the last of its controls to be used
  double speed = 0;
  double reaction = 0;
  double error = 0;
  double rest = 0;  // degrees: the angle that it was made with
  Intent intent{};
};

/// What the game keeps of ties beside the world.
struct Ties {
  std::size_t count = 0;
  std::vector<Tie> last;          // by slot: as it was made, or as it went
  std::vector<double> thickness;  // by slot
  /// By the serials of a ball or a wall at an end, and of the tie.
  std::map<std::pair<std::uint64_t, std::uint64_t>, TieId> by_holder;
  std::vector<TieId> broken;  // in the last tick; they can be read until the next
};

struct KnobState {
  KnobValue value;
  bool turned = false;
};

struct Arena {
  /// An empty world with the scene's edges and variables.
  Arena(std::shared_ptr<const Scene> played, std::shared_ptr<const Plan> planned,
        const GameOptions& options);

  void hash_into(Hasher& hasher) const;
  Budget& budget(bool for_looks) { return for_looks ? looks : play; }
  /// Gives both budgets a tick's worth of work.
  void refill_work();
  [[nodiscard]] double time() const { return static_cast<double>(ticks) / ticks_per_second; }
  [[nodiscard]] const Declaration& declaration_of(ThingId id) const {
    return scene->declarations[roster.thing(id).declaration];
  }
  /// Where in `paddles` a wall is; their number if it is no paddle.
  [[nodiscard]] std::size_t paddle_index(WallId id) const {
    std::size_t index = 0;
    while (index < paddles.size() && paddles[index].id != id) ++index;
    return index;
  }
  void meet(Limit limit) {
    if (!contains(limits, limit)) limits.push_back(limit);
  }

  std::shared_ptr<const Scene> scene;
  std::shared_ptr<const Plan> plan;
  bool loading = true;  // what is out of range is an error now, and is held in range later
  Budget play;
  Budget looks;
  World world;
  Roster roster;
  std::int64_t ticks = 0;
  std::vector<double> variables;
  std::vector<KnobState> knobs;
  double trail = 0;
  std::vector<Paddle> paddles;
  Glides glides;
  Ties ties;
  std::vector<BallId> held;
  std::int64_t next_release = never;
  std::vector<std::uint32_t> turns;  // for each declaration, how many it has made
  std::size_t ball_allowance = max_balls;
  std::size_t wall_count = 0;
  std::size_t pieces = 0;     // of all walls
  std::vector<Limit> limits;  // that have been met

  // Of use within a tick only.
  std::optional<double> covered;  // px² of the world under balls that crowd
  std::vector<ThingId> retired;
  std::vector<ThingId> born;  // since the running `spawn` began
};

}  // namespace carom::playing
