#include "present/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/trig.hpp"

namespace carom {
namespace {

constexpr int curve_steps = 96;

std::vector<double> count_bins(const Chart& chart, std::span<const double> values) {
  std::vector<double> counts(static_cast<std::size_t>(chart.bins));
  for (const double value : values) {
    const double share = (value - chart.range.low) / (chart.range.high - chart.range.low);
    if (share >= 0 && share <= 1) {
      ++counts[std::min(counts.size() - 1, static_cast<std::size_t>(share * chart.bins))];
    }
  }
  return counts;
}

/// The count that the fitted law expects of a bin, at even steps over the range; or nothing.
std::vector<double> fit_curve(const Chart& chart, std::span<const double> values) {
  if (chart.curve == Chart::Curve::none || values.size() < 2) return {};
  const auto count = static_cast<double>(values.size());
  const bool bell = chart.curve == Chart::Curve::bell;
  double mean = 0;
  if (bell) {
    for (const double value : values) mean += value / count;
  }
  // In two dimensions, half the mean square speed is the variance of each part of the velocity.
  double variance = 0;
  for (const double value : values)
    variance += (value - mean) * (value - mean) / (bell ? count : 2 * count);
  const double span = chart.range.high - chart.range.low;
  const double bin = span / chart.bins;
  if (variance < bin * bin / 12) return {};

  std::vector<double> curve;
  for (int step = 0; step <= curve_steps; ++step) {
    const double x = chart.range.low + span * step / curve_steps - mean;
    const double factor = bell ? 1 / std::sqrt(2 * pi * variance) : std::max(0.0, x) / variance;
    curve.push_back(count * bin * factor * std::exp(-x * x / (2 * variance)));
  }
  return curve;
}

double highest(const std::vector<double>& values) {
  return values.empty() ? 0 : *std::max_element(values.begin(), values.end());
}

void draw_axis(const Stage& stage, const Chart& chart, const Rect& rect) {
  stage.list.capsule({rect.x, rect.bottom()}, {rect.right(), rect.bottom()}, stage.unit,
                     {.fill = stage.ink(0.35)});
  for (const Align align : {Align::left, Align::centre, Align::right}) {
    const double share = static_cast<int>(align) / 2.0;
    stage.list.text(brief(chart.range.low + (chart.range.high - chart.range.low) * share),
                    {rect.x + rect.width * share, rect.bottom() + 3 * stage.unit},
                    {.size = 11 * stage.unit, .color = stage.ink(0.6), .align = align});
  }
}

}  // namespace

std::string brief(double value) {
  constexpr std::string_view prefixes = "kMGTPE";
  std::size_t thousands = 0;
  for (; std::abs(value) >= 999.5 && thousands < prefixes.size(); ++thousands) value /= 1000;
  if (std::abs(value) < 0.0005) return "0";
  return fmt::format("{:.3g}{}", value, thousands == 0 ? "" : prefixes.substr(thousands - 1, 1));
}

void draw_histogram(const Stage& stage, const Chart& chart, std::span<const double> values,
                    const Rect& rect) {
  DrawList& list = stage.list;
  const std::vector<double> counts = count_bins(chart, values);
  const std::vector<double> curve = fit_curve(chart, values);
  const double pitch = rect.width / chart.bins;
  const double count_size = chart.counts ? std::min(14 * stage.unit, 0.42 * pitch) : 0;
  // The curve is steadier than the bars, so it sets the scale for as long as they fit.
  const double tallest = std::max({1.0, highest(counts), 1.4 * highest(curve)});
  const double unit = chart.unit.value_or((rect.height - 1.5 * count_size) / tallest);
  const auto top_of = [&](double count) {
    return rect.bottom() - std::min(rect.height, count * unit);
  };

  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    const double top = top_of(counts[bin]);
    list.box({rect.x + pitch * (bin + 0.07), top, 0.86 * pitch, rect.bottom() - top}, 0.12 * pitch,
             {.fill = chart.color});
  }
  std::vector<Vec2> points;
  for (std::size_t step = 0; step < curve.size(); ++step) {
    points.push_back({rect.x + rect.width * step / curve_steps, top_of(curve[step])});
  }
  list.polyline(points, 2 * stage.unit, stage.ink());
  if (!chart.counts) {
    draw_axis(stage, chart, rect);
    return;
  }
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    list.text(fmt::format("{}", counts[bin]), {rect.x + pitch * (bin + 0.5), rect.y},
              {.size = count_size,
               .weight = Weight::medium,
               .color = stage.ink(counts[bin] == 0 ? 0.35 : 0.9),
               .align = Align::centre});
  }
}

void draw_charts(const Stage& stage) {
  const Game& game = stage.game;
  std::vector<double> values;
  for (const Chart& chart : game.scene().charts) {
    values.clear();
    for (const ThingId thing : game.members(chart.name)) {
      if (game.holds(chart.condition, thing)) values.push_back(game.value(chart.value, thing));
    }
    const Rect rect = Rect::around(chart.at, chart.size);
    draw_histogram(stage, chart, values, rect);
    stage.list.text(game.words(chart.title, stage.language), {rect.right(), rect.y},
                    {.size = 15 * stage.unit,
                     .weight = Weight::medium,
                     .color = stage.ink(0.8),
                     .align = Align::right,
                     .anchor = chart.counts ? Anchor::bottom : Anchor::top,
                     .max_width = rect.width});
  }
}

}  // namespace carom
