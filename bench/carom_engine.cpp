#include "carom_engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lang/lang.hpp"
#include "system.hpp"

namespace carom::bench {
namespace {

std::shared_ptr<const Scene> read_scene(std::string_view name, std::string_view addition) {
  std::string text = read_text(scene_path(name));
  if (!addition.empty()) {
    text += read_text(fmt::format("{}/bench/additions/{}.toml", CAROM_SOURCE_DIR, addition));
  }
  return std::make_shared<const Scene>(load_scene(text));
}

}  // namespace

std::string scene_path(std::string_view name) {
  return fmt::format("{}/bench/scenes/{}.toml", CAROM_SOURCE_DIR, name);
}

CaromEngine::CaromEngine(std::string_view scene, std::string_view addition, int threads)
    : game_(read_scene(scene, addition), {.threads = threads}) {}

void CaromEngine::step() {
  for (int left = ticks_per_second / steps_per_second; left > 0; --left) tick();
}

bool CaromEngine::awake() const {
  // By place, for a pile that is still settling may end a tick with no speed.
  const BallColumns balls = game_.world().ball_columns();
  std::size_t moved = 0;
  for (std::size_t i = 0; i < balls.y.size(); ++i)
    moved += balls.y[i] != balls.previous_y[i] ? 1 : 0;
  return game_.ticks() == 0 || 2 * moved > balls.y.size();
}

State CaromEngine::state() const {
  const World& world = game_.world();
  State state{world.size(), world.gravity()};
  const std::vector<BallId> ids = world.balls();
  for (const BallId id : ids) state.balls.push_back(world.ball(id));
  for (const WallId id : world.walls()) state.walls.push_back(world.wall(id));
  const auto place_of = [&](BallId id) -> std::size_t {
    return std::ranges::find(ids, id) - ids.begin();
  };
  for (const TieId id : world.ties()) {
    const Tie tie = world.tie(id);
    const TieDef& ends = tie.definition;
    Rod rod{place_of(ends.from.ball), std::nullopt, tie.to, *ends.length};
    if (ends.to.ball) rod.other = place_of(ends.to.ball);
    state.rods.push_back(rod);
  }
  return state;
}

}  // namespace carom::bench
