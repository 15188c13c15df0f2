#pragma once

// Keeping one ball clear of the walls, between ticks. Nothing here changes a velocity.

#include <cstdint>
#include <span>

#include "physics/model/model.hpp"
#include "physics/model/motion.hpp"

namespace carom::physics {

/// Degrees. Steps of it spread any number of directions evenly.
inline constexpr double golden_angle = 137.50776405003785;

/// Whom a disc stands for: any ball of a group, or one that is to be moved or grown to fill it.
struct Mover {
  Group group = 0;
  std::uint32_t ball = none;
  double give = 0;  // px by which it may count on `winch_walls` to move a wall with a mass
};

/// Px of a ball's overlap with the walls that are the solver's own, or that are left alone.
double allowed_in_walls(const Model& model, std::uint32_t ball);

/// Px by which a disc sinks into the wall that it overlaps most; `never` inside a filled one.
double depth_in_walls(const Model& model, Mover mover, const Disc& disc);

/// Px: the span of the largest wall that a disc's centre would cross on its way to a place, but for
/// any that it lies in or that is `spared`; or 0.
double largest_crossed(const Model& model, Group group, const Disc& disc, Vec2 to,
                       std::span<const std::uint32_t> spared = {});

struct Clearance {
  Vec2 at{};
  double depth = 0;  // px in the walls; below 0, px that it can be moved without meeting any
  bool clear = false;
};

/// The place with the least overlap with the walls, and with `others`, that a disc can reach
/// without crossing one, and with its centre in `leash`.
Clearance slide_clear(const Model& model, Mover mover, Disc disc, const Disc& leash = {{}, never},
                      std::span<const Disc> others = {});

/// Moves a ball out of any wall that it has been put in, or that has been put on it. It starts
/// `from` where it is, unless that is given.
void free_from_walls(Model& model, std::uint32_t ball, std::optional<Vec2> from = {});

/// Does so for each ball that has been placed, or is near a wall that has changed, since last time.
void free_disturbed_balls(Model& model);

}  // namespace carom::physics
