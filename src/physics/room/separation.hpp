#pragma once

#include <cstdint>
#include <vector>

#include "physics/broad/broad_phase.hpp"
#include "physics/model/model.hpp"

namespace carom::physics {

/// Undoes overlap at the end of a tick by moving balls, and never by adding to their speed.
class Separation {
 public:
  /// Returns whether any ball still overlaps another, or has moved.
  bool run(Model& model, const BroadPhase& broad, bool any_overlap);
  [[nodiscard]] bool any_crowded() const { return !crowded_.empty(); }
  /// The energy that the last run added by lifting balls.
  [[nodiscard]] double lifted() const { return lifted_; }

 private:
  struct Member {
    std::uint32_t ball = 0;
    Vec2 at{};
    Vec2 checked{};  // its last place that is known to be clear of the walls
    double radius = 0;
    double weight = 0;        // the heavier of two moves the less
    double overlap = 0;       // px, the worst with another ball in the last pass
    bool in_the_open = true;  // no wall is within a radius of it
  };
  struct Link {
    std::uint32_t a = 0, b = 0;  // members
    double distance = 0;         // the least that is allowed
  };

  void reseat(Model& model, std::uint32_t ball, Vec2 to);
  bool gather(const Model& model, const BroadPhase& broad);
  std::uint32_t member(const Model& model, std::uint32_t ball);
  bool push_apart();
  void keep_off_walls(const Model& model);
  void finish(Model& model);

  std::vector<Member> members_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> member_of_;  // by ball
  std::vector<BallId> crowded_;           // in the last tick
  std::vector<std::uint8_t> streaks_;     // of members
  double lifted_ = 0;
};

}  // namespace carom::physics
