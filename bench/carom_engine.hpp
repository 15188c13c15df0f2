#pragma once

#include <string>
#include <string_view>

#include "engine.hpp"
#include "game/game.hpp"

namespace carom::bench {

/// The file of bench/scenes with this name.
std::string scene_path(std::string_view name);
std::shared_ptr<const Scene> read_scene(std::string_view name);

/// A scene run as `carom run` runs it, rules and all.
class CaromEngine final : public Engine {
 public:
  explicit CaromEngine(std::string_view scene, int threads = 1);

  void step() override;
  [[nodiscard]] State state() const override;
  [[nodiscard]] const Game& game() const { return game_; }

 private:
  Game game_;
};

}  // namespace carom::bench
