#pragma once

#include <span>
#include <string>

#include "present/stage.hpp"

namespace carom {

/// Three figures and a prefix, as in "12.5k".
std::string brief(double value);

/// The bars and the curve of `chart`, for `values`, filling `rect`.
void draw_histogram(const Stage& stage, const Chart& chart, std::span<const double> values,
                    const Rect& rect);

/// The scene's own.
void draw_charts(const Stage& stage);

}  // namespace carom
