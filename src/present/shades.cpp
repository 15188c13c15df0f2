#include "present/shades.hpp"

#include "scene/color.hpp"

namespace carom {

Color blend(Color from, Color to, double share) {
  const auto part = [share](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lrint(a + (b - a) * share));
  };
  return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue),
          part(from.alpha, to.alpha)};
}

Color turn_hue(Color color, double degrees) {
  const double high = std::max({color.red, color.green, color.blue});
  const double low = std::min({color.red, color.green, color.blue});
  const double chroma = high - low;
  if (chroma == 0) return color;
  double sixths = 4 + (color.red - color.green) / chroma;
  if (high == color.red) {
    sixths = (color.green - color.blue) / chroma;
  } else if (high == color.green) {
    sixths = 2 + (color.blue - color.red) / chroma;
  }
  Color turned = from_hsl(60 * sixths + degrees, chroma / (255 - std::abs(high + low - 255)),
                          (high + low) / 510);
  turned.alpha = color.alpha;
  return turned;
}

Color ink_on(Color color) { return is_light(color) ? near_black : white; }

}  // namespace carom
