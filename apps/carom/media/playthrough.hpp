#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "game/game.hpp"

namespace carom {

/// All that decides a game that nobody plays live.
struct Script {
  std::shared_ptr<const Scene> scene;
  GameOptions options{};
  std::vector<TimedInput> inputs{};   // in order of time
  std::optional<std::int64_t> end{};  // the tick at which a recorded player stopped
};

/// A game that takes its inputs from a script, which must outlive it.
class Playthrough {
 public:
  explicit Playthrough(const Script& script) : Playthrough(script, script.options) {}
  Playthrough(const Script& script, const GameOptions& options)
      : inputs_(script.inputs), game_(script.scene, options) {}

  /// Ticks once, unless the game has ended or has had `last` ticks. Throws `Interrupted`.
  bool tick_towards(std::int64_t last);
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] bool ended() const { return game_.outcome() != Outcome::none; }

 private:
  std::span<const TimedInput> inputs_;  // those still to come
  Game game_;
};

/// Longer than any game that is played to its end is expected to take.
inline constexpr double patience_seconds = 20 * 60;

/// The nearest whole number of ticks.
std::int64_t ticks_in(double seconds);
/// Whether any rule of the scene has an action of this kind.
bool has_action(const Scene& scene, Action::Kind kind);
bool can_end(const Scene& scene);

}  // namespace carom
