// Drops a ball, and prints when and how fast it meets the floor.

#include <carom/carom.hpp>
#include <cstdio>

int main() {
  carom::World world({.size = {800, 600}, .gravity = 1000});
  const auto ball = world.add_ball({.at = {400, 90}, .radius = 10, .bounce = 0.5});

  for (int tick = 0; tick < 2.6 * carom::ticks_per_second; ++tick) {
    world.tick();
    for (const carom::Hit& hit : world.hits()) {
      std::printf("%.3f s: %.1f px/s\n", tick * carom::tick_seconds + hit.time, hit.speed);
    }
  }

  world.remove(ball);
  try {
    world.set_velocity(ball, {0, -100});
  } catch (const carom::Error& error) {
    std::printf("refused: %s\n", error.what());
  }
}
