#pragma once

#include <carom/shape.hpp>
#include <cstddef>
#include <string_view>
#include <vector>

namespace carom {

/// SVG path data as contours that keep within `tolerance` of its curves. It takes their segments
/// from `segments_left`. Throws `Mistake`.
std::vector<Contour> parse_path(std::string_view data, double tolerance,
                                std::size_t& segments_left);

}  // namespace carom
