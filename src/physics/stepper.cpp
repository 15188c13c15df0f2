#include "physics/stepper.hpp"

#include "physics/impacts/sensing.hpp"
#include "physics/overlap/clearance.hpp"
#include "physics/overlap/growth.hpp"
#include "physics/touches.hpp"

namespace carom::physics {
namespace {

void break_ties(Model& model) {
  model.ties.slots().each([&](std::uint32_t slot) {
    if (std::abs(model.ties[slot].impulse) <= model.ties[slot].strength()) return;
    model.broken.push_back(model.ties.slots().id(slot));
    model.remove_tie(slot);
  });
}

}  // namespace

void Stepper::tick(Model& model, BallIndex& index) {
  ++model.ticks;
  model.broken.clear();
  if (model.dormant && model.walls.changed().empty()) {
    turn(model.balls, tick_seconds);
    slow_spins(model.balls, tick_seconds);
    return model.log.publish_nothing();
  }
  model.walls.refresh();
  index.forget();
  free_disturbed_balls(model);
  sense_stepped_rings(model);
  resume_growth(model, index);
  index.forget();
  if (!model.pulls_known || !model.walls.changed().empty()) pull_.measure(model, workers_);
  // On one thread tiles gain too little for the web to download them.
  if (Workers::can_share && tiles_.play(model, workers_)) {
    pull_.correct(model, workers_, tick_seconds);
    stages_.stand_by(model, workers_);
  } else {
    const double seconds = stages_.play(model, workers_);
    pull_.correct(model, workers_, seconds);
    break_ties(model);
    stages_.sort_rows(model);
    if (!stages_.all_flew()) model.ticks_to_tile = std::max(model.ticks_to_tile, 2U);
  }
  if (model.watches_touches) sift_touches(model);
  model.log.publish(model.balls.slots);
  model.validate();
}

}  // namespace carom::physics
