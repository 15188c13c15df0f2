#include "physics/stepper.hpp"

#include "physics/room/clearance.hpp"

namespace carom::physics {
namespace {

/// A ball that had no room to grow may find some once it has moved about for a while.
void age_growth(Model& model) {
  if (model.ticks_since_growth != none) ++model.ticks_since_growth;
  Balls& balls = model.balls;
  std::erase_if(model.full, [&](BallId id) {
    if (!balls.slots.contains(id)) return true;
    const std::uint32_t ball = balls.index_of_slot[id.slot];
    const double travel =
        length(balls.at(ball) - Vec2{balls.previous_x[ball], balls.previous_y[ball]});
    return travel > parting_share * balls.radius[ball] && --balls.details[ball].full_ticks == 0;
  });
}

}  // namespace

void Stepper::tick(Model& model) {
  if (model.dormant && !model.walls.any_moving() && model.walls.changed().empty()) {
    turn(model.balls, tick_seconds);
    return model.log.publish_nothing();
  }
  model.walls.refresh();
  free_disturbed_balls(model);
  if (!tiles_.play(model, workers_)) {
    stages_.play(model, workers_);
    stages_.sort_rows(model);
    if (!stages_.had_room()) model.ticks_to_tile = std::max(model.ticks_to_tile, 2U);
  }
  age_growth(model);
  model.log.publish();
}

}  // namespace carom::physics
