#pragma once

#include <memory>
#include <string_view>

#include "present/rasteriser.hpp"

namespace carom {

/// Text through Pango, polygons through Cairo, and pictures through stb_image.
std::unique_ptr<Rasteriser> make_native_rasteriser();

/// Throws `BadInput` unless `bytes` are a whole PNG or JPEG within `max_picture_side`.
void check_picture(std::string_view bytes);

}  // namespace carom
