#pragma once

// What a number measures, and how it is shown: in the scene's pixels, or in SI given `lab.metre`.

#include <string>

#include "scene/scene.hpp"

namespace carom {

/// Plain numbers and variables measure nothing; a sum measures what its first such term does.
Dimension dimension_of(const Expression& expression);
Dimension dimension_of(const Knob& knob);

struct Unit {
  double size = 1;  // in the scene's own units
  std::string symbol{};

  [[nodiscard]] double from_scene(double value) const { return value / size; }
  [[nodiscard]] double to_scene(double value) const { return value * size; }
  /// As in "Energy (J)".
  [[nodiscard]] std::string after(const std::string& name) const {
    return symbol.empty() ? name : name + " (" + symbol + ")";
  }
};

/// Without a metre, what has mass in it has no symbol.
Unit unit_of(Dimension dimension, const Scene& scene);
Unit unit_of(const PlotLine& line, const Scene& scene);

}  // namespace carom
