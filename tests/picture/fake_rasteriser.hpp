#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "present/rasteriser.hpp"

namespace carom {

/// Every code point is half an em wide. It notes what it is asked to draw, and draws nothing.
class FakeRasteriser final : public Rasteriser {
 public:
  double measure_text(std::string_view line, Font font) override {
    const auto begins_code_point = [](char byte) { return (byte & 0xc0) != 0x80; };
    return font.size / 2 *
           static_cast<double>(std::count_if(line.begin(), line.end(), begins_code_point));
  }
  void draw_text(Bitmap& /*into*/, std::string_view line, Font /*font*/, Vec2 /*origin*/,
                 Color /*color*/) override {
    lines.emplace_back(line);
  }
  bool draw_picture(Bitmap& /*into*/, const Picture& picture) override {
    pictures.emplace_back(picture.name);
    return pictures_ready;
  }
  void fill_polygons(Bitmap& /*into*/, std::span<const Polygon> /*polygons*/) override { ++fills; }

  /// A draw list asks once for each line, so use a new list to learn all that a frame says.
  std::vector<std::string> lines;
  std::vector<std::string> pictures;
  int fills = 0;
  bool pictures_ready = true;
};

}  // namespace carom
