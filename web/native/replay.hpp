#pragma once

#include <memory>
#include <utility>

#include "game/game.hpp"

namespace carom::web {

/// A game that takes its seed, window and inputs from a recording.
class Replay {
 public:
  Replay(const std::shared_ptr<const Scene>& scene, Recording recording)
      : recording_(std::move(recording)),
        game_(scene, {.seed = recording_.seed.value_or(scene->world.seed.value_or(1)),
                      .window = recording_.window.value_or(GameOptions().window),
                      .autoplay = recording_.autoplay}) {}

  /// Those that are due before the next tick.
  void apply_inputs() {
    const std::vector<TimedInput>& inputs = recording_.inputs;
    while (next_input_ < inputs.size() && inputs[next_input_].tick <= game_.ticks()) {
      game_.apply(inputs[next_input_++].input);
    }
  }
  void tick() {
    apply_inputs();
    game_.tick();
  }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] bool ended() const { return game_.outcome() != Outcome::none; }

 private:
  Recording recording_;
  Game game_;
  std::size_t next_input_ = 0;
};

}  // namespace carom::web
