#pragma once

// Where a declaration's things go: counts, grids and maps.

#include "game/state.hpp"

namespace carom::playing {

/// Lays every declaration. Throws `BadInput` for things past a limit or a ball that cannot fit.
void lay_scene(State& state);
/// Lays `count` things of a name's first declaration as the scene's start does.
void lay_again(State& state, NameId name, std::size_t count);
/// Makes `count` more things of a name, whose steps go on past the declared count.
void extend(State& state, NameId name, std::size_t count);
/// Makes `count` things of a name, at `at` or else at the declaration's places in turn. Without
/// `at`, a map is laid whole.
void spawn(State& state, NameId name, std::size_t count, std::optional<Vec2> at);

}  // namespace carom::playing
