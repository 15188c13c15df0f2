#pragma once

// The one place that says how many steps an island takes.

#include "physics/solver/islands.hpp"

namespace carom::physics {

/// What a solved step shows of its own length. The first two are shares of a radius.
struct Verdict {
  double sinking = 0;    // the deepest that this tick has made
  double crushed = 0;    // the deepest overlap of any cause that is getting deeper
  double strongest = 0;  // impulse of a pile's walls
  double stretch = 0;    // the most of a net's ties, as a share of their length
  double steps = 1;      // that the island should take in a tick
  double steps_now = 0;  // and in this one, for a jerk
};

/// As an island is loaded: from what its balls needed in their last tick.
void begin_pace(const Model& model, const Islands& islands, Island& island);
void join_pace(Island& whole, const Island& other);
/// Shortens a pile's steps for a blow that its lanes did not show as the tick began.
void note_blow(const Model& model, Island& pile, const Contact& contact, const Approach& approach);
/// Chooses steps short enough for each spring, and for each contact to be found again where they
/// end. One that even the shortest would overshoot goes back to the impacts, and its ball is
/// appended to `released`. The blow of a wall with a mass on a pile is noted.
void look_ahead(Model& model, Islands& islands, Island& island, double now,
                std::vector<std::uint32_t>& released);
/// A contact is measured where a step ends, and a long one can end on the far side of a wall. If so
/// this shortens the steps, or gives the contact back to the impacts, and returns false.
bool stays_on_its_sides(Model& model, Islands& islands, Island& island,
                        std::vector<std::uint32_t>& released);
/// Adds to a verdict what the island's constraints show.
void judge(const Model& model, const Islands& islands, const Island& island, Step step,
           Verdict& verdict);
/// Acts on a verdict. Returns false if the step must be taken again in shorter ones.
bool accept(Island& island, const Verdict& verdict);
/// Whether shorter steps can do no more for an island against being crushed.
inline bool is_at_its_limit(const Island& island) {
  return !island.is_pile() || island.excess > stall_share(island.contacts) ||
         island.steps >= most_steps_when_deep(island.constraints());
}
/// Whether a driven wall has brought a pile to that.
inline bool is_crushed(const Island& pile) { return pile.driven && is_at_its_limit(pile); }
/// An impulse in a step that a pile's weight cannot explain.
inline double crushing_impulse(const Model& model, const Island& pile, Step step) {
  const double pressing = std::max(std::abs(model.gravity_strength), least_pressing);
  return crushing_weights * (pile.mass * pressing * step.seconds);
}

/// Sets a pile's firmness for the next tick. `load` is the most that a contact has borne at both
/// ends of this one: its force over its mass, in radii/s².
void end_pace(Island& island, double load);

}  // namespace carom::physics
