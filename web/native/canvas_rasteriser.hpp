#pragma once

#include "present/rasteriser.hpp"

namespace carom::web {

/// The browser's own fonts, picture decoders and path filling, through a 2D canvas.
Rasteriser& canvas_rasteriser();

}  // namespace carom::web
