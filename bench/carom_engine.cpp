#include "carom_engine.hpp"

#include "lang/lang.hpp"
#include "system.hpp"

namespace carom::bench {

std::string scene_path(std::string_view name) {
  return CAROM_SOURCE_DIR "/bench/scenes/" + std::string(name) + ".toml";
}

std::shared_ptr<const Scene> read_scene(std::string_view name) {
  return std::make_shared<const Scene>(load_scene(read_text(scene_path(name))));
}

CaromEngine::CaromEngine(std::string_view scene, int threads)
    : game_(read_scene(scene), {.threads = threads}) {}

void CaromEngine::step() {
  for (int tick = 0; tick < ticks_per_second / steps_per_second; ++tick) game_.tick();
}

State CaromEngine::state() const {
  const World& world = game_.world();
  State state{world.size(), world.gravity()};
  for (const BallId id : world.balls()) state.balls.push_back(world.ball(id));
  return state;
}

}  // namespace carom::bench
