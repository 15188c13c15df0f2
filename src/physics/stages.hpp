#pragma once

#include "physics/impacts/impacts.hpp"
#include "physics/overlap/separation.hpp"

namespace carom::physics {

/// Turns each ball by its spin.
void turn(Balls& balls, double seconds);
/// Slows each spin by its ball's drag and slowing, once all else has acted on it.
void slow_spins(Balls& balls, double seconds);

/// Moves a world's balls and walls through a tick, and keeps the working memory of each stage so
/// that a steady tick allocates none.
class Stages {
 public:
  /// Returns the seconds played, which are less than a tick only if the work ran out.
  double play(Model& model, const Workers& workers);
  void sort_rows(Model& model) { broad_.sort_rows(model); }
  /// After a tick that was played in tiles: gives back its memory, and sorts the rows if that is
  /// due.
  void stand_by(Model& model, const Workers& workers);

  /// Whether nothing rested or overlapped in the last tick.
  [[nodiscard]] bool all_flew() const {
    return space_.islands.all.empty() && finder_.overlapping.empty();
  }
  /// Px/s: the fastest that a ball left a hit in the last tick.
  [[nodiscard]] double fastest_rebound() const {
    return std::sqrt(space_.flights.top_speed_squared);
  }

 private:
  void advance(Model& model, const Courses& courses, const Workers& workers, double seconds);

  BroadPhase broad_;
  ContactFinder finder_;
  Workspace space_;
  Separation separation_;
};

}  // namespace carom::physics
