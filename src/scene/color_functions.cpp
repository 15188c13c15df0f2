#include "scene/color_functions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/lists.hpp"
#include "base/trig.hpp"
#include "scene/color.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

using Channels = std::array<double, 3>;

constexpr double cubed(double x) { return x * x * x; }

std::uint8_t rounded_byte(double level) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(level, 0.0, 255.0)));
}

/// sRGB's curve has the power 12/5. Comparing whole powers keeps the C library's `pow` out of it.
std::uint8_t encoded_byte(double light) {
  if (light <= 0.0031308) return rounded_byte(12.92 * 255 * light);
  const double fifth_power = cubed(light) * light * light;
  std::uint8_t level = 0;
  for (; level < 255; ++level) {
    const double root = ((level + 0.5) / 255 + 0.055) / 1.055;
    if (cubed(root * root * root * root) > fifth_power) break;
  }
  return level;
}

/// `rows` turn `from` into linear red, green and blue.
Color from_linear(const std::array<Channels, 3>& rows, const Channels& from) {
  const auto channel = [&](const Channels& row) {
    return encoded_byte(row[0] * from[0] + row[1] * from[1] + row[2] * from[2]);
  };
  return {channel(rows[0]), channel(rows[1]), channel(rows[2])};
}

Color from_rgb(Channels rgb) {
  return {rounded_byte(rgb[0]), rounded_byte(rgb[1]), rounded_byte(rgb[2])};
}

Color from_hsl_percent(Channels hsl) { return from_hsl(hsl[0], hsl[1] / 100, hsl[2] / 100); }

Color from_hwb(Channels hwb) {
  const double white = std::max(hwb[1], 0.0);
  const double black = std::max(hwb[2], 0.0);
  const double whole = std::max(white + black, 100.0);
  const double lightness = (whole + white - black) / (2 * whole);
  const double reach = std::min(lightness, 1 - lightness);
  const double saturation = reach > 0 ? (whole - white - black) / (2 * whole) / reach : 0;
  return from_hsl(hwb[0], saturation, lightness);
}

Color from_lab(Channels lab) {
  const auto light = [](double f) { return f > 6.0 / 29 ? cubed(f) : (116 * f - 16) * 27 / 24389; };
  const double y = (std::clamp(lab[0], 0.0, 100.0) + 16) / 116;
  return from_linear(
      {{{3.1341360, -1.6173863, -0.4906619},  // from XYZ under the white D50
        {-0.9787955, 1.9162546, 0.0334427},
        {0.0719554, -0.2289768, 1.4053861}}},
      {0.9642957 * light(y + lab[1] / 500), light(y), 0.8251046 * light(y - lab[2] / 200)});
}

Color from_oklab(Channels lab) {
  const double lightness = std::clamp(lab[0], 0.0, 1.0);
  const auto cone = [&](double a, double b) { return cubed(lightness + a * lab[1] + b * lab[2]); };
  return from_linear(
      {{{4.0767417, -3.3077116, 0.2309699},
        {-1.2684380, 2.6097574, -0.3413194},
        {-0.0041961, -0.7034186, 1.7076147}}},
      {cone(0.3963378, 0.2158038), cone(-0.1055613, -0.0638542), cone(-0.0894842, -1.2914855)});
}

Channels from_polar(Channels lch) {
  const Vec2 ab = direction(lch[2]) * std::max(lch[1], 0.0);
  return {lch[0], ab.x, ab.y};
}

constexpr double an_angle = 0;
/// Keeps cubes and sums finite. Every colour is clipped long before.
constexpr double largest_channel = 1e9;

struct ColorFunction {
  std::string_view name;
  Channels full;  // what 100% of each is
  Color (*convert)(Channels);
};

constexpr std::array<ColorFunction, 9> color_functions{{
    {"rgb", {255, 255, 255}, from_rgb},
    {"rgba", {255, 255, 255}, from_rgb},
    {"hsl", {an_angle, 100, 100}, from_hsl_percent},
    {"hsla", {an_angle, 100, 100}, from_hsl_percent},
    {"hwb", {an_angle, 100, 100}, from_hwb},
    {"lab", {100, 125, 125}, from_lab},
    {"lch", {100, 150, an_angle}, [](Channels lch) { return from_lab(from_polar(lch)); }},
    {"oklab", {1, 0.4, 0.4}, from_oklab},
    {"oklch", {1, 0.4, an_angle}, [](Channels lch) { return from_oklab(from_polar(lch)); }},
}};

/// An angle comes in degrees.
std::optional<double> take_channel(std::string_view& text, double full) {
  if (take_prefix(text, "none")) return 0;
  const std::optional<double> written = take_number(text);
  if (!written || !std::isfinite(*written)) return std::nullopt;
  const double number = std::clamp(*written, -largest_channel, largest_channel);
  if (take_prefix(text, "%")) return number * (full == an_angle ? 1 : full) / 100;
  constexpr std::array<std::pair<std::string_view, double>, 4> degrees_in{
      {{"deg", 1}, {"turn", 360}, {"grad", 0.9}, {"rad", to_degrees(1)}}};
  for (const auto& [unit, degrees] : degrees_in) {
    if (full == an_angle && take_prefix(text, unit)) return number * degrees;
  }
  return number;
}

}  // namespace

std::optional<Color> parse_color_function(std::string_view text) {
  const std::size_t opening = text.find('(');
  const auto* function = find_by(color_functions, &ColorFunction::name, text.substr(0, opening));
  if (function == nullptr || !text.ends_with(')')) return std::nullopt;

  std::string_view rest = trim(text.substr(opening + 1, text.size() - opening - 2));
  std::array<double, 4> parts{0, 0, 0, 1};
  std::size_t count = 0;
  for (; !rest.empty(); ++count) {
    const std::optional<double> part = take_channel(rest, count < 3 ? function->full[count] : 1);
    if (!part || count == parts.size()) return std::nullopt;
    parts[count] = *part;
    rest.remove_prefix(std::min(rest.find_first_not_of(",/ "), rest.size()));
  }
  if (count < 3) return std::nullopt;
  Color color = function->convert({parts[0], parts[1], parts[2]});
  color.alpha = rounded_byte(255 * parts[3]);
  return color;
}

}  // namespace carom
