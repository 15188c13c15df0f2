#pragma once

#include <memory>

#include "present/rasteriser.hpp"

namespace carom {

/// Text through Pango, polygons through Cairo, and pictures through stb_image.
std::unique_ptr<Rasteriser> make_native_rasteriser();

}  // namespace carom
