#pragma once

#include <string>

#include "game/game.hpp"

namespace carom {

/// The object that `carom run --json` prints, without a last newline. `step_ms` is the host's own
/// measure of a tick; `language` is that of the message, the labels and the limits.
std::string report_json(const Game& game, double step_ms, Language language = Language::en);

}  // namespace carom
