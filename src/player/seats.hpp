#pragma once

// What a scene asks of the people who play it.

#include <array>
#include <optional>
#include <vector>

#include "game/game.hpp"

namespace carom {

/// The paddle that one person steers, with one gamepad or one finger.
struct Seat {
  const Declaration* paddle = nullptr;
  std::optional<KeySet> keys;
  bool follows_pointer = false;
};

struct InputNeeds {
  std::array<bool, key_count> keys{};
  std::vector<Seat> seats;  // none, one or two
  bool clicks = false;      // a rule answers clicks, or the pointer moves balls
  /// Someone can lose by looking away. Any other scene is a toy.
  bool is_game = false;
  bool drags = false;  // it matters where a pointer goes while it is down
  bool ranks = false;  // it is a race

  [[nodiscard]] bool uses_arrows() const {
    return uses(Key::left) || uses(Key::right) || uses(Key::up) || uses(Key::down);
  }
  [[nodiscard]] bool follows_finger() const { return is_game || drags; }
  [[nodiscard]] bool uses(Key key) const { return keys.at(static_cast<std::size_t>(key)); }
};

/// The result points into `scene`.
InputNeeds needs_of(const Scene& scene);

/// Where the seat's paddle is, if it exists now.
std::optional<Vec2> place_of(const Seat& seat, const Game& game);

}  // namespace carom
