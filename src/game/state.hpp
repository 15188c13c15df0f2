#pragma once

// All that a running game is, as plain values, so that a copy has the same future. Only what runs a
// rule's actions, which may do anything, is given the whole; the rest take the parts that they
// touch.

#include <array>
#include <string>
#include <vector>

#include "game/arena.hpp"
#include "game/changes.hpp"
#include "game/controls.hpp"
#include "game/rules.hpp"

namespace carom::playing {

using Words = std::array<std::string, language_count>;

/// How the game has gone.
struct Result {
  Outcome outcome = Outcome::none;
  Words last_words;
  std::vector<ThingId> ranked;
  std::vector<Words> ranking;
};

/// What the last tick left for a host to show and play.
struct Output {
  std::vector<NamedHit> hits;
  std::vector<Cue> cues;
  int notes_played = 0;
};

/// All that a rule's arithmetic can read.
struct Facts {
  const Arena& arena;
  const Controls& controls;
};

struct State {
  Arena arena;
  Controls controls;
  Changes changes{};
  Agenda agenda{};
  Result result{};
  Output output{};

  [[nodiscard]] Facts facts() const { return {arena, controls}; }
};

}  // namespace carom::playing
