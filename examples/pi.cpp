// A heavy ball pushes a light one against a wall. Their collisions count the digits of pi.

#include <carom/carom.hpp>
#include <cstddef>
#include <cstdio>

namespace {

std::size_t collisions(double mass_ratio) {
  carom::World world({.size = {600, 100}, .edges = {.right = {.open = true}}});
  world.add_ball({.at = {100, 50}, .radius = 10, .mass = 1});
  world.add_ball({.at = {200, 50}, .velocity = {-50, 0}, .radius = 10, .mass = mass_ratio});
  std::size_t count = 0;
  for (int tick = 0; tick < 60 * carom::ticks_per_second; ++tick) {
    world.tick();
    count += world.hits().size();
  }
  return count;
}

}  // namespace

int main() {
  for (const double mass_ratio : {1.0, 1e2, 1e4, 1e6}) {
    std::printf("%.0f to 1: %zu\n", mass_ratio, collisions(mass_ratio));
  }
}
