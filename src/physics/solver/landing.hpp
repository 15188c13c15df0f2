#pragma once

// How fast the solver lets a constraint close, and what it does as a crowd's contact closes.

#include "physics/solver/system.hpp"

namespace carom::physics {

/// A pair that was apart, and meets within a step, as that step starts.
struct Landing {
  Vec2 at{};  // of the first ball
  Vec2 normal{};
  double gap = 0, closing = 0, small = 0;
};

/// Reports a landing if it is news, and returns the px/s by which it bounces, which may be 0.
double land(Model& model, Contact& contact, const Landing& landing, double time, bool driven);

/// Whether a contact of a crowd lands in a step, at whose end it would open at `speed`.
inline bool lands(const Constraint& c, double speed, Step step) {
  return !c.loaded &&
         speed * step.seconds + approach_share * (c.gap - speed * (step.seconds / 2)) < 0;
}

/// The px/s at which a constraint that would open at `speed` may close at the end of a step.
[[gnu::always_inline]] inline double allowance(const Constraint& c, double speed, bool in_pile,
                                               Step step) {
  const double sense = c.is_tie() ? -1 : 1;  // a string holds the other way
  // The gap that it would end with, but for its own speed at the end.
  const double gap = sense * (c.gap - speed * (step.seconds / 2));
  // However hard it is struck, a ball ends the step no deeper in a wall than this.
  if (c.kind == Constraint::Kind::wall && gap < -most_wall_share * c.small)
    return 2 * (gap + most_wall_share * c.small) / step.seconds;
  if (in_pile && c.is_contact() && gap < 0) return push_share * gap / step.seconds;
  if (c.kind == Constraint::Kind::rod) return 0;
  const double hover = c.is_tie() ? tie_slack * c.reach : hover_share * c.small;
  const bool rests = c.loaded && -sense * c.opening * step.seconds < approach_share / 4 * gap;
  // A contact that is in no crowd and unloaded may be a seam, which the ball must cross unslowed.
  const double share = c.crowd || c.loaded || c.is_tie() ? approach_share : 2;
  return sense * share * std::max(0.0, gap - (rests ? hover : 0)) / step.seconds;
}

}  // namespace carom::physics
