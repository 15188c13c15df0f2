#include "scene/color.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/lists.hpp"
#include "scene/color_functions.hpp"
#include "scene/css_colors.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

std::uint8_t to_byte(double share) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * 255));
}

std::optional<Color> parse_hex(std::string_view digits) {
  const std::size_t size = digits.size();
  if (size != 3 && size != 4 && size != 6 && size != 8) return std::nullopt;
  const std::size_t width = size <= 4 ? 1 : 2;
  constexpr std::string_view hex = "0123456789abcdef";
  if (digits.find_first_not_of(hex) != std::string_view::npos) return std::nullopt;
  std::array<std::uint8_t, 4> parts{0, 0, 0, 255};
  for (std::size_t i = 0; i * width < size; ++i) {
    parts[i] = static_cast<std::uint8_t>(hex.find(digits[i * width]) * 16 +
                                         hex.find(digits[i * width + width - 1]));
  }
  return Color{parts[0], parts[1], parts[2], parts[3]};
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
  const std::string lower = lower_case(trim(text));
  const std::string_view word = lower;
  if (word.starts_with('#')) return parse_hex(word.substr(1));
  if (word == "transparent") return Color{0, 0, 0, 0};
  if (word.ends_with(')')) return parse_color_function(word);
  const NamedColor* named = find_by(css_colors, &NamedColor::name, word);
  if (named == nullptr) return std::nullopt;
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(named->rgb >> shift); };
  return Color{byte(16), byte(8), byte(0)};
}

std::vector<std::string_view> color_names() {
  std::vector<std::string_view> names{"transparent"};
  for (const NamedColor& color : css_colors) names.push_back(color.name);
  return names;
}

std::string to_hex(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

Color from_hsl(double hue, double saturation, double lightness) {
  lightness = std::clamp(lightness, 0.0, 1.0);
  const double reach = std::clamp(saturation, 0.0, 1.0) * std::min(lightness, 1 - lightness);
  const auto channel = [&](double own_hue) {
    const double away = std::abs(std::remainder(hue - own_hue, 360.0));
    return to_byte(lightness + reach * std::clamp((90 - away) / 30, -1.0, 1.0));
  };
  return {channel(0), channel(120), channel(240)};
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
  if (degrees == 0) return color;
  const auto [hue, saturation, lightness] = to_hsl(color);
  Color turned = from_hsl(hue + degrees, saturation, lightness);
  turned.alpha = color.alpha;
  return turned;
}

bool is_light(Color color) {
  // Rec. 709 weights; squaring stands in for the sRGB curve.
  const double luminance = 0.2126 * color.red * color.red + 0.7152 * color.green * color.green +
                           0.0722 * color.blue * color.blue;
  return luminance > 0.3 * 255 * 255;
}

}  // namespace carom
