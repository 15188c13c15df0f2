#pragma once

// What a draw list hands to the renderer. Lengths are in the target's own pixels.

#include <array>
#include <cstdint>
#include <span>

#include "present/rasteriser.hpp"
#include "scene/values.hpp"

namespace carom {

/// One quad, whose pixels are shaded by their distance from a figure.
struct Instance {
  enum class Kind : std::uint8_t {
    box,     ///< rounded, so also a disc or a capsule
    sprite,  ///< a box that shows part of a texture: `extra` is its left, top, right and bottom
    /// A sector of an arc of radius `half_width` that spans `half_height` radians either side of
    /// `turn`: `extra` is the sector's first and last angle, then how far its outer corners must be
    /// stretched for the side between them to clear the arc.
    arc,
    /// A capsule, cut at each end by a plane whose outward normal is in `extra`, so that the
    /// pieces of a translucent line do not overlap. A zero normal cuts nothing.
    piece,
    /// What a disc uncovers as it moves along `turn`: `extra` is its first and last radius, then
    /// its first and last opacity.
    trail,
  };

  float x = 0;
  float y = 0;
  float turn_x = 1;
  float turn_y = 0;
  float half_width = 0;
  float half_height = 0;
  float rounding = 0;  // the radius of a corner, or half of a stroke's thickness
  float outline_width = 0;
  float glow = 0;
  std::array<float, 4> extra{};
  Color fill{};
  Color outline{};
  Kind kind = Kind::box;
};

constexpr std::uint8_t figure_bit(Instance::Kind kind) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind));
}

struct Crowd;

struct PixelRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// One draw call.
struct Batch {
  enum class Kind : std::uint8_t {
    instances,
    crowd,  ///< the one at `first`
    clear,  ///< `clip` becomes `color`
  };

  Kind kind = Kind::instances;
  PixelRect clip{};
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint8_t figures = 0;  // a bit for each `Instance::Kind` in it
  std::uint32_t page = 0;    // the texture of its sprites, or 0
  Color color{};
};

/// A step in keeping the renderer's textures equal to the atlas.
struct PageChange {
  enum class Kind : std::uint8_t { create, write, destroy };

  Kind kind = Kind::write;
  std::uint32_t page = 0;
  int x = 0;
  int y = 0;
  Bitmap bitmap{};  // of `create`, only its size
};

struct Frame {
  int width = 0;
  int height = 0;
  std::span<const Batch> batches;
  std::span<const Instance> instances;
  const Crowd* crowds = nullptr;
};

}  // namespace carom
