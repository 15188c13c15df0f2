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

Hsl to_hsl(Color color) {
  const double high = std::max({color.red, color.green, color.blue});
  const double low = std::min({color.red, color.green, color.blue});
  const double chroma = high - low;
  const double lightness = (high + low) / 510;
  if (chroma == 0) return {0, 0, lightness};
  double sixths = 4 + (color.red - color.green) / chroma;
  if (high == color.red) {
    sixths = (color.green - color.blue) / chroma + (color.green < color.blue ? 6 : 0);
  } else if (high == color.green) {
    sixths = 2 + (color.blue - color.red) / chroma;
  }
  return {60 * sixths, chroma / (255 - std::abs(high + low - 255)), lightness};
}

Color turn_hue(Color color, double degrees) {
  const auto [hue, saturation, lightness] = to_hsl(color);
  Color turned = from_hsl(hue + degrees, saturation, lightness);
  turned.alpha = color.alpha;
  return turned;
}

Color ink_on(Color color) { return is_light(color) ? near_black : white; }

}  // namespace carom
