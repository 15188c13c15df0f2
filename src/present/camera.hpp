#pragma once

#include "game/game.hpp"

namespace carom {

/// The world's size, or the smaller one of the scene's camera.
Vec2 view_size(const Game& game);

/// Glides after the leader, on a critically damped spring, and stays within the world.
class Camera {
 public:
  /// Straight to the leader.
  void jump(const Game& game);
  /// By one tick.
  void follow(const Game& game);
  /// The top left of the view, in the world.
  [[nodiscard]] Vec2 corner(const Game& game, double between) const;

 private:
  Vec2 before_;
  Vec2 now_;
  Vec2 velocity_;
  Vec2 goal_;
};

}  // namespace carom
