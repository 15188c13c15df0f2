#pragma once

// All that a running game is, as plain values, so that a copy has the same future.

#include <algorithm>
#include <array>
#include <carom/world.hpp>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "game/game.hpp"
#include "game/limits.hpp"
#include "game/plan.hpp"
#include "game/roster.hpp"

namespace carom::playing {

inline constexpr std::int64_t never = INT64_MAX;

/// The nearest whole number of ticks, from 0 to far beyond any run.
inline std::int64_t ticks_in(double seconds) {
  return static_cast<std::int64_t>(std::round(std::clamp(seconds, 0.0, 1e12) * ticks_per_second));
}

/// The nearest size that a world can have.
Vec2 window_size(Vec2 asked);

using Words = std::array<std::string, language_count>;

/// What a rule is answering.
struct Event {
  ThingId first{};
  ThingId second{};
  ThingId acted_on{};  // the member that an action on a whole group has come to
  Vec2 at{};           // the point of contact, if there was one
  double time = 0;     // seconds since the game began
  double speed = 0;    // px/s at which the two closed
  std::optional<Vec2> click{};
  // Where the two were when an action began to wait, since they may be gone by its time.
  Vec2 first_at{};
  Vec2 second_at{};
};

/// An action that waits for its `after`.
struct Waiting {
  std::int64_t due = 0;
  std::uint16_t rule = 0;
  std::uint16_t action = 0;
  Event event;
};

/// A number that rules can change.
struct Quantity {
  enum class Kind : std::uint8_t { variable, gravity, field };
  Kind kind = Kind::variable;
  std::uint32_t variable = 0;
  ThingId thing{};
  Field field{};
};

struct Change {
  Action::Op op = Action::Op::assign;
  double value = 0;
  std::optional<double> up_to{};
  std::optional<double> down_to{};
  std::int64_t ends = never;  // tick
};

/// The changes to one quantity that have yet to wear off.
struct Effect {
  Quantity quantity;
  double base = 0;     // what it would be without them
  double written = 0;  // what the last change left, to tell what motion has done since
  Vec2 course{};       // a ball's velocity before them, in case they stop it
  std::vector<Change> changes{};
};

/// Play and looks each have one, so that nothing seen or heard can affect motion.
struct Lane {
  Random random;
  std::int64_t work = 0;           // steps left in this tick
  std::vector<Waiting> waiting{};  // by due tick, then as they came
  std::map<std::uint64_t, Effect> effects{};
  std::size_t changes = 0;  // in all effects
  std::int64_t next_end = never;
};

struct Pointer {
  bool seen = false;
  bool down = false;
  Vec2 at{};
  Vec2 wake{};  // trails `at`, and so gives its speed
  BallId carried{};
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
};

struct Paddle {
  enum class Driver : std::uint8_t { keys, pointer, computer };
  WallId id{};
  std::uint16_t declaration = 0;
  Driver driver = Driver::keys;  // the last of its controls to be used
  double speed = 0;
  double reaction = 0;
  double error = 0;
  Intent intent{};
};

struct KnobState {
  KnobValue value;
  bool turned = false;
};

/// A trigger other than a contact that has fired, and whose rule has yet to run.
struct Firing {
  std::uint16_t rule = 0;
  std::uint32_t times = 1;
  ThingId thing{};
  std::optional<Vec2> click{};
};

/// A wall as the computer sees it when it aims.
struct Obstacle {
  Bounds bounds;
  bool target = false;
};

struct State {
  /// An empty world with the scene's edges and variables.
  State(std::shared_ptr<const Scene> played, std::shared_ptr<const Plan> planned,
        const GameOptions& options);

  [[nodiscard]] std::uint64_t hash() const;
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
    if (std::find(limits.begin(), limits.end(), limit) == limits.end()) limits.push_back(limit);
  }

  std::shared_ptr<const Scene> scene;
  std::shared_ptr<const Plan> plan;
  bool autoplay;
  bool loading = true;  // what is out of range is an error now, and is held in range later
  Lane play;
  Lane looks;
  std::array<double, edge_count> edge_bounces{};
  World world;
  Roster roster;
  std::int64_t ticks = 0;
  std::vector<double> variables;
  std::vector<KnobState> knobs;
  double trail;

  std::vector<Paddle> paddles;
  std::vector<BallId> held;
  std::int64_t next_release = never;
  std::vector<std::uint32_t> turns;  // for each declaration, how many it has made
  std::size_t ball_allowance = max_balls;
  std::size_t wall_count = 0;
  std::size_t pieces = 0;  // of all walls
  /// For each rule on a comparison, the serials of the things for which it held; 0 if on none.
  std::vector<std::vector<std::uint64_t>> holding;

  std::array<bool, key_count> keys{};
  std::array<Pointer, pointer_count> pointers{};
  std::uint8_t last_pointer = 0;
  std::vector<Input> presses;  // keys and clicks since the last tick

  Outcome outcome = Outcome::none;
  Words last_words;
  std::vector<ThingId> ranked;
  std::vector<Words> ranking;
  std::vector<Limit> limits;
  int notes_played = 0;
  std::vector<Cue> cues;
  std::vector<NamedHit> hits;

  // Of use within a tick only; kept so that a steady tick allocates nothing.
  std::optional<double> covered;  // px² of the world under balls that crowd
  std::vector<ThingId> retired;
  std::vector<ThingId> chosen;
  std::vector<Firing> firings;
  std::vector<std::uint64_t> serials;
  std::vector<Obstacle> obstacles;
};

}  // namespace carom::playing
