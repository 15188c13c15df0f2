#pragma once

// What each host supplies: fonts, picture formats and polygon filling. Results are cached, and
// lines are broken, on this side of the interface.

#include <carom/vec2.hpp>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "scene/values.hpp"

namespace carom {

/// Premultiplied red, green, blue and alpha bytes; rows run from the top, with no padding.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels{};
};

/// The values are those of CSS.
enum class Weight : std::uint16_t { regular = 400, medium = 500, bold = 700 };

struct Font {
  double size = 16;  // px to the em
  Weight weight = Weight::regular;
};

/// A PNG or JPEG file. It does not own its name or its bytes.
struct Picture {
  std::string_view name;
  std::string_view bytes;
  std::uint64_t digest = 0;  // of the bytes: what caches know it by

  static Picture of(std::string_view name, std::string_view bytes);
};

using Polygon = std::vector<Vec2>;

/// Every `into` comes sized and wholly transparent. A `line` is plain UTF-8 with no line break.
class Rasteriser {
 public:
  Rasteriser() = default;
  Rasteriser(const Rasteriser&) = delete;
  Rasteriser& operator=(const Rasteriser&) = delete;
  virtual ~Rasteriser() = default;

  /// How far the line advances, in px. It must be in proportion to the size: no hinting.
  virtual double measure_text(std::string_view line, Font font) = 0;
  /// `origin` is the left end of the baseline. `color` is opaque; emoji keep their own.
  virtual void draw_text(Bitmap& into, std::string_view line, Font font, Vec2 origin,
                         Color color) = 0;
  /// Scaled to cover, and centred. False if it cannot be decoded, or not yet: it is then left out,
  /// and asked for again in the next frame.
  virtual bool draw_picture(Bitmap& into, const Picture& picture) = 0;
  /// In white, by non-zero winding, with smooth edges.
  virtual void fill_polygons(Bitmap& into, std::span<const Polygon> polygons) = 0;
};

}  // namespace carom
