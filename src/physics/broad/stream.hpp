#pragma once

#include "physics/model/model.hpp"

namespace carom::physics {

/// Balls that have fallen far out of the world are very fast, but so are all those near them, for
/// their speed follows from their depth. So the search for them goes along with that stream: a
/// point is filed where the stream would have had it as the tick began. Elsewhere nothing changes.
class Stream {
 public:
  Stream() = default;
  explicit Stream(const Model& model) {
    const double gravity = length(model.gravity);
    // Most forces of their own would hold them back.
    if (gravity == 0 || 2 * model.balls.forced_count >= model.balls.size()) return;
    gravity_ = gravity;
    down_ = model.gravity / gravity;
    level_ = dot(down_, model.walls.size()) / 2;
    // So would a wall.
    const Bounds walled = merged(model.walls.extent(), {{}, model.walls.size()});
    first_depth_ =
        std::max(depth_of((walled.low + walled.high) / 2) + length(walled.high - walled.low),
                 slowest_stream * slowest_stream / (2 * gravity));
  }

  [[nodiscard]] bool reaches(const Disc& disc) const {
    return depth_of(disc.centre) + disc.radius >= first_depth_;
  }

  [[nodiscard]] Vec2 velocity_at(Vec2 point) const { return down_ * speed_at(depth_of(point)); }

  /// Where to file all that a disc covers in the `seconds` from `now`.
  [[nodiscard]] Disc sweep(const Motion& course, double radius, double now, double seconds) const {
    const Disc own = course.sweep(radius, seconds);
    if (!reaches(own)) return own;
    const double least = speed_at(depth_of(own.centre) - own.radius);
    const double most = speed_at(depth_of(own.centre) + own.radius);
    const Vec2 velocity = down_ * ((least + most) / 2);
    return course.relative_to({velocity * now, velocity})
        .sweep(radius + (most - least) * (tick_seconds / 2), seconds);
  }

 private:
  /// Px below the world's centre.
  [[nodiscard]] double depth_of(Vec2 point) const { return dot(down_, point) - level_; }
  [[nodiscard]] double speed_at(double depth) const {
    return depth < first_depth_ ? 0 : std::sqrt(2 * gravity_ * depth);
  }

  Vec2 down_{};
  double level_ = 0, first_depth_ = never;
  double gravity_ = 0;  // px/s² that speed it up
};

}  // namespace carom::physics
