#include "physics/solver/landing.hpp"

namespace carom::physics {

double land(Model& model, Contact& contact, const Landing& landing, double time) {
  const auto [at, normal, gap, closing, small] = landing;
  if (closing <= slowest_arrival_rate * small) return 0;
  Balls& balls = model.balls;
  const std::uint32_t a = balls.index_of_slot[contact.a];
  const std::uint32_t b = contact.on_wall() ? none : balls.index_of_slot[contact.b];
  if (b != none) {
    balls.note_meeting(a, true);
    balls.note_meeting(b, true);
  }
  if (!std::exchange(contact.touched, true) &&
      model.reports(balls.group[a],
                    b != none ? balls.group[b] : model.walls[contact.b].def.group)) {
    const Hit hit{
        .time = time, .at = at - normal * balls.radius[a], .normal = normal, .speed = closing};
    b != none ? model.log_balls(hit, a, b) : model.log_wall(hit, a, contact.b);
  }
  const double bounce =
      (b != none ? model.surface(a, b) : model.surface(a, model.walls[contact.b])).bounce;
  const bool rattles =
      balls.strain[a].rattle > most_rattle || (b != none && balls.strain[b].rattle > most_rattle);
  // One that has sunk in is being pressed, and a bounce in each step would never let it push back.
  const bool bounces =
      !rattles && gap > -parting_share * small && bounce * closing > slowest_in_crowd(small);
  return bounces ? (1 + bounce) * closing : 0;
}

}  // namespace carom::physics
