#include "media/playthrough.hpp"

#include <cmath>

#include "media/interrupt.hpp"

namespace carom {

bool Playthrough::tick_towards(std::int64_t last) {
  if (ended() || game_.ticks() >= last) return false;
  stop_if_interrupted();
  while (!inputs_.empty() && inputs_.front().tick <= game_.ticks()) {
    game_.apply(inputs_.front().input);
    inputs_ = inputs_.subspan(1);
  }
  game_.tick();
  return true;
}

std::int64_t ticks_in(double seconds) { return std::llround(seconds * ticks_per_second); }

bool has_action(const Scene& scene, Action::Kind kind) {
  for (const Rule& rule : scene.rules) {
    for (const Action& action : rule.actions) {
      if (action.kind == kind) return true;
    }
  }
  return false;
}

bool can_end(const Scene& scene) {
  return has_action(scene, Action::Kind::win) || has_action(scene, Action::Kind::lose);
}

}  // namespace carom
