#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "present/rasteriser.hpp"

namespace carom {

/// From premultiplied alpha to straight, as files and encoders take it.
void unpremultiply(std::span<std::uint8_t> pixels);

/// The bytes of a PNG file.
std::string encode_png(const Bitmap& bitmap);

}  // namespace carom
