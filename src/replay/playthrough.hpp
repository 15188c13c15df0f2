#pragma once

// A game that is given its inputs by a script: the one replay of the window, the command line and
// the page.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/game.hpp"

namespace carom {

/// All that decides a game, and what a recording saw of it.
struct Script {
  std::shared_ptr<const Scene> scene;
  GameOptions options{};
  std::vector<TimedInput> inputs{};   // in order of time
  std::optional<std::int64_t> end{};  // the tick at which a recorded player stopped
  std::vector<Glimpse> glimpses{};    // likewise
  /// Told, in a sentence, when and how the game first parts from the script. It may throw.
  std::function<void(const std::string&)> on_parting{};
  /// Called before each tick. It may throw.
  std::function<void()> before_tick{};
};

/// What a user asks for beside a recording.
struct Overrides {
  std::optional<std::uint64_t> seed{};
  bool autoplay = false;
  bool settings = false;  // whether there are any
};

/// `overrides` have the last word, then the recording, then the scene, then `GameOptions`.
Script script_of(std::shared_ptr<const Scene> scene, Recording recording,
                 const Overrides& overrides = {});

/// What it would mean if a game parted from its recording.
struct PartingCause {
  bool on_purpose = false;  // so it is no error
  std::string words;
};
PartingCause parting_cause(const Recording& recording, std::string_view scene_text,
                           const Overrides& overrides);

/// An input counts from the moment that the game reaches its time: those of time 0 before any
/// tick, and those at the script's `end` too. None counts once the game has an outcome.
class Playthrough {
 public:
  /// `script` must outlive it. Inputs may be added to it meanwhile.
  explicit Playthrough(const Script& script) : Playthrough(script, script.options) {}
  Playthrough(const Script& script, const GameOptions& options);

  /// Ticks once, unless the game has ended or has had `last` ticks.
  bool tick_towards(std::int64_t last);
  /// Takes the inputs that have been added for the present tick.
  void take_due_inputs();

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] bool ended() const { return game_.outcome() != Outcome::none; }
  /// How many of the script's inputs lie behind it.
  [[nodiscard]] std::size_t inputs_taken() const { return inputs_taken_; }

 private:
  void compare();
  void part(const std::string& how);

  const Script* script_;
  Game game_;
  std::size_t inputs_taken_ = 0;
  std::size_t glimpses_taken_ = 0;
  bool parted_ = false;
};

/// Whether it is a `move` or a `fling` of a ball that the game lacks.
bool names_no_ball(const Input& input, const Game& game);

/// Longer than any game that is played to its end is expected to take.
inline constexpr double patience_seconds = 20 * 60;

}  // namespace carom
