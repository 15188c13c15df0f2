#pragma once

// A scene and a game as JavaScript sees them; web/src/stage/types.ts has the same shapes.

#include "game/game.hpp"
#include "host.hpp"
#include "player/player.hpp"

namespace carom::web {

/// `SceneInfo`
void put_scene(Reply reply, const Scene& scene, Language language);
/// `Status`
void put_status(Reply reply, const Status& status);
/// `KnobInfo`
void put_knob(Reply reply, const Game& game, std::size_t index, Language language);

/// Equal for equal bytes, and almost never otherwise.
std::string digest_of(std::string_view bytes);

}  // namespace carom::web
