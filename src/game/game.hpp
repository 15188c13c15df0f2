#pragma once

#include <carom/world.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/color.hpp"
#include "scene/input.hpp"
#include "scene/scene.hpp"

namespace carom {

struct GameOptions {
  std::uint64_t seed = 1;
  Vec2 window{1280, 720};  // px, for a world that follows the window
  bool autoplay = false;
  int threads = 0;
  bool report_all_hits = false;  // every bounce is in `Game::hits()`, not only what rules watch
};

/// A ball, a wall or a tie: one of the three is set.
struct ThingId {
  BallId ball{};
  WallId wall{};
  TieId tie{};

  friend bool operator==(ThingId, ThingId) = default;
};

/// What the game knows of a thing beside the simulation's state. Small: there may be millions.
struct Thing {
  Color color{};
  Color outline{0, 0, 0, 0};
  float glow = 0;                  // px
  float drift = 0;                 // degrees of hue a second, to be applied from the game's time
  std::uint32_t number = 0;        // from 1, among all that have been made under its name
  float stroke = 0;                // px
  std::int32_t label : 21 = -1;    // -1 for none; see `Game::label`
  std::int32_t picture : 11 = -1;  // a `FileId`, or -1
  std::uint16_t declaration = 0;
  NameId name = 0;
};

/// Something to hear or see that the last tick's rules asked for. It never affects motion.
struct Cue {
  enum class Kind : std::uint8_t { sound, burst, flash, shake, stamp, thread };

  Kind kind = Kind::sound;
  double time = 0;  // seconds since the game began: the instant of the impact, if there was one
  Vec2 at{};
  double speed = 0;  // px/s at which the two closed; 0 if no impact caused it
  Sound sound = Sound::pop;
  int pitch = 0;  // for `Sound::note`; for `Sound::next_note`, how many were played before it
  // Of a burst, a flash or a mark: the thing as it was, since it may be gone.
  ThingId thing{};
  Shape shape{};
  double angle = 0;
  Color color{};
  float drift = 0;
  Color outline{0, 0, 0, 0};
};

/// As a `Thing` or a `Cue` looks at that time, with its drift.
Color color_at(const auto& thing, double time) {
  return thing.drift == 0 ? thing.color : turn_hue(thing.color, thing.drift * time);
}

/// A hit of the last tick, with the names that its things had, since they may be gone.
struct NamedHit {
  Hit hit;
  NameId first_name = 0;
  NameId second_name = 0;
  std::uint32_t first_number = 0;
  std::uint32_t second_number = 0;  // 0 for an edge
};

/// Where the ball that `[aim]` names would go.
struct Flight {
  std::vector<Vec2> path{};     // of its centre
  std::vector<Vec2> bounces{};  // its centre at each
  double radius = 0;
  /// Of a ball that the first bounce is off: its rim's far side, and the way that it is pushed.
  struct Push {
    Vec2 from, way;
  };
  std::optional<Push> push{};
};

namespace playing {
struct State;
}

/// Whether a host should begin the game again once this knob is turned: new names are a new race.
inline bool knob_restarts(const Knob& knob) { return knob.kind == Knob::Kind::words; }

enum class Outcome : std::uint8_t { none, win, lose };

/// One run of a scene: its things, paddles, variables and rules. It knows no clock, device or
/// file, and no start screen or countdown. A copy has the same future as its original.
class Game {
 public:
  /// Throws `BadInput` if the scene's things cannot be laid.
  explicit Game(std::shared_ptr<const Scene> scene, const GameOptions& options = {});
  Game(const Game& other);
  Game(Game&& other) noexcept;
  Game& operator=(const Game& other);
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// Takes an input now, to count from the next tick. A knob, a resize, `move` and `fling` show
  /// at once, so they work while a host is paused. One that names nothing is ignored.
  /// Every `press` fires its rules, so a host must drop a keyboard's repeats.
  ///
  /// A knob on a field or a colour sets it on every living thing of that name and on those made
  /// later. One on `count` adds things or removes the newest. One on a variable or a choice sets
  /// the variable, and the scene's rules answer on the next tick. One on labels lays that group
  /// anew. To keep knobs across a restart, apply the same inputs before the first tick.
  void apply(const Input& input);
  /// Paddles, physics, then rules. Does nothing once there is an outcome.
  void tick();

  [[nodiscard]] const Scene& scene() const;
  [[nodiscard]] const World& world() const;
  [[nodiscard]] std::int64_t ticks() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] Outcome outcome() const;
  /// The words of the `win` or `lose` that ended it.
  [[nodiscard]] std::string last_words(Language language) const;
  /// Covers all that can affect the future, and nothing of the looks.
  [[nodiscard]] std::uint64_t hash() const;
  /// A sentence for each limit that the run has been held at, in the order met.
  [[nodiscard]] std::vector<std::string> limits_met(Language language = Language::en) const;

  /// In the order of `Scene::variables`.
  [[nodiscard]] std::span<const double> variables() const;
  /// Variables, counts and gravity as they are now; a field as the scene or the knob last set it.
  [[nodiscard]] KnobValue knob(std::size_t index) const;
  /// Seconds; a knob may have turned it.
  [[nodiscard]] double trail() const;

  /// Indexed by a handle's slot. Entries of slots that are not in use mean nothing.
  [[nodiscard]] std::span<const Thing> ball_things() const;
  [[nodiscard]] std::span<const Thing> wall_things() const;
  [[nodiscard]] std::span<const Thing> tie_things() const;
  /// The living things of one name, in order of creation. Edges are left out.
  [[nodiscard]] std::vector<ThingId> members(NameId name) const;
  /// Those that `rank` has placed, in order; they may be gone.
  [[nodiscard]] std::span<const ThingId> ranked() const;
  /// The labels that they had (or else their name and number), in the same order.
  [[nodiscard]] std::vector<std::string> ranking(Language language) const;
  [[nodiscard]] std::string label(ThingId thing, Language language) const;
  /// 0 for a thing that is gone, or that has no such field. A field of the world needs no thing.
  [[nodiscard]] double field(ThingId thing, Field field) const;

  /// Nothing while there is no aiming line.
  [[nodiscard]] std::optional<Flight> aim() const;

  [[nodiscard]] std::span<const Cue> cues() const;
  [[nodiscard]] std::span<const NamedHit> hits() const;

  /// `subject` is what `Subject::Scope::first` means. None of these draws a random number.
  [[nodiscard]] double value(const Expression& expression, ThingId subject = {}) const;
  [[nodiscard]] bool holds(const Condition& condition, ThingId subject = {}) const;
  [[nodiscard]] std::string words(const Text& text, Language language) const;

 private:
  std::unique_ptr<playing::State> state_;
};

}  // namespace carom
