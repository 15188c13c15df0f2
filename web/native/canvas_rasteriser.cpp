#include "canvas_rasteriser.hpp"

#include <cstddef>

// Defined in host.js. `canvas_end` fills the polygons added, then copies out straight alpha.
extern "C" {
double canvas_measure_text(const char* line, std::size_t length, double size, int weight);
void canvas_begin(int width, int height);
void canvas_draw_text(const char* line, std::size_t length, double size, int weight, double x,
                      double y, int color);
bool canvas_draw_picture(const char* name, std::size_t length);
void canvas_add_polygon(const carom::Vec2* points, std::size_t count);
void canvas_end(std::uint8_t* into);
}

namespace carom::web {
namespace {

void read_premultiplied(Bitmap& into) {
  std::vector<std::uint8_t>& pixels = into.pixels;
  canvas_end(pixels.data());
  for (std::size_t pixel = 0; pixel < pixels.size(); pixel += 4) {
    const unsigned alpha = pixels[pixel + 3];
    if (alpha == 255) continue;
    for (std::size_t part = pixel; part < pixel + 3; ++part) {
      pixels[part] = static_cast<std::uint8_t>((pixels[part] * alpha + 127) / 255);
    }
  }
}

class CanvasRasteriser final : public Rasteriser {
 public:
  double measure_text(std::string_view line, Font font) override {
    return canvas_measure_text(line.data(), line.size(), font.size, static_cast<int>(font.weight));
  }

  void draw_text(Bitmap& into, std::string_view line, Font font, Vec2 origin,
                 Color color) override {
    canvas_begin(into.width, into.height);
    canvas_draw_text(line.data(), line.size(), font.size, static_cast<int>(font.weight), origin.x,
                     origin.y, color.red << 16 | color.green << 8 | color.blue);
    read_premultiplied(into);
  }

  bool draw_picture(Bitmap& into, const Picture& picture) override {
    canvas_begin(into.width, into.height);
    const bool drawn = canvas_draw_picture(picture.name.data(), picture.name.size());
    read_premultiplied(into);
    return drawn;
  }

  void fill_polygons(Bitmap& into, std::span<const Polygon> polygons) override {
    canvas_begin(into.width, into.height);
    for (const Polygon& polygon : polygons) canvas_add_polygon(polygon.data(), polygon.size());
    read_premultiplied(into);
  }
};

}  // namespace

Rasteriser& canvas_rasteriser() {
  static CanvasRasteriser rasteriser;
  return rasteriser;
}

}  // namespace carom::web
