#include "physics/solver/landing.hpp"

namespace carom::physics {

double land(Model& model, Contact& contact, const Landing& landing, double time, bool driven) {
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
  // One that has sunk in is being pressed, and a bounce in each step would never let it push back.
  if (gap <= -parting_share * small || bounce * closing <= slowest_in_crowd(small)) return 0;
  if (driven) {
    std::uint8_t& first = balls.strain[a].bounces;
    std::uint8_t& second = balls.strain[b != none ? b : a].bounces;
    if (std::max(first, second) >= most_driven_bounces) return 0;
    ++first;
    if (b != none) ++second;
  }
  return (1 + bounce) * closing;
}

}  // namespace carom::physics
