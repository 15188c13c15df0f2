#include "present/measurements.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <set>
#include <utility>

#include "base/lists.hpp"
#include "base/trig.hpp"
#include "scene/csv.hpp"
#include "scene/messages.hpp"
#include "scene/units.hpp"

namespace carom {
namespace {

constexpr int ticks_per_sample = 4;

struct DataColumn {
  std::string name;
  Unit unit;
};

}  // namespace

double kinetic_energy(const Ball& ball) {
  const double rim_speed = to_radians(ball.spin) * ball.radius;
  return ball.mass * (dot(ball.velocity, ball.velocity) / 2 + rim_speed * rim_speed / 4);
}

Totals totals_of(const World& world) {
  const Energy energy = world.energy();
  Totals totals;
  totals.kinetic = energy.kinetic;
  totals.potential = energy.gravity + energy.springs + energy.pull;
  totals.momentum = world.momentum();
  for (const BallId id : world.balls()) {
    const Ball ball = world.ball(id);
    // The world counts a ball's height to its centre.
    totals.potential -=
        ball.mass * ball.forces.gravity_scale * std::abs(world.gravity()) * ball.radius;
    totals.centre += ball.at * ball.mass;
    totals.mass += ball.mass;
  }
  if (totals.mass > 0) totals.centre = totals.centre / totals.mass;
  return totals;
}

Sample measure(const Game& game, BallId chosen) {
  const World& world = game.world();
  Sample sample{game.time(), totals_of(world), {}, {}};
  for (const Plot& plot : game.scene().plots) {
    sample.plotted.push_back(plot.against ? game.value(plot.against->value) : 0);
    for (const PlotLine& line : plot.lines) sample.plotted.push_back(game.value(line.value));
  }
  const auto add = [&](BallId id, std::uint32_t place) {
    const Ball ball = world.ball(id);
    sample.balls.push_back({id, game.ball_things()[id.slot].name, place, ball.at, ball.velocity});
  };
  if (world.ball_count() > max_measured_balls) {
    if (world.contains(chosen)) add(chosen, game.ball_things()[chosen.slot].number);
    return sample;
  }
  for (const BallId id : world.balls()) {
    const NameId name = game.ball_things()[id.slot].name;
    const auto before =
        count_where(sample.balls, [&](const BallSample& each) { return each.name == name; });
    add(id, static_cast<std::uint32_t>(before) + 1);
  }
  return sample;
}

void Measurements::observe(const Game& game, BallId chosen, double seconds) {
  // None before the first tick, in which the scene's rules set things up as its knobs say.
  if (game.ticks() == 0 || game.ticks() % ticks_per_sample != 0) return;
  samples_.push_back(measure(game, chosen));
  while (samples_.front().time < game.time() - seconds) samples_.pop_front();
}

void Measurements::rewind(double time) {
  while (!samples_.empty() && samples_.back().time >= time) samples_.pop_back();
}

std::string Measurements::csv(const Game& game, Language language) const {
  const Scene& scene = game.scene();
  const auto unit = [&](Dimension dimension) { return unit_of(dimension, scene); };
  std::vector<DataColumn> columns{{tr(language, "Time"), unit(dimensions::time)},
                                  {tr(language, "Kinetic"), unit(dimensions::energy)},
                                  {tr(language, "Potential"), unit(dimensions::energy)},
                                  {tr(language, "Momentum") + " x", unit(dimensions::momentum)},
                                  {tr(language, "Momentum") + " y", unit(dimensions::momentum)}};
  std::vector<std::size_t> plotted;  // places in `Sample::plotted`
  std::size_t place = 0;
  for (const Plot& plot : scene.plots) {
    if (plot.against) {
      columns.push_back({game.words(plot.against->name, language), unit_of(*plot.against, scene)});
      plotted.push_back(place);
    }
    for (const PlotLine& line : plot.lines) {
      columns.push_back({game.words(line.name, language), unit_of(line, scene)});
      plotted.push_back(++place);
    }
    ++place;
  }
  std::set<std::pair<NameId, std::uint32_t>> balls;
  for (const Sample& sample : samples_) {
    for (const BallSample& ball : sample.balls) balls.emplace(ball.name, ball.place);
  }
  for (const auto& [name, number] : balls) {
    for (const char* part : {"x", "y", "vx", "vy"}) {
      columns.push_back({fmt::format("{} {} {}", scene.names[name], number, part),
                         unit(part[0] == 'v' ? dimensions::speed : dimensions::length)});
    }
  }

  std::string csv(csv_start);
  for (const DataColumn& column : columns) {
    csv += text_cell(column.unit.after(column.name)) + (&column == &columns.back() ? "\r\n" : ",");
  }
  for (const Sample& sample : samples_) {
    const Totals& all = sample.totals;
    auto column = columns.begin();
    const auto put = [&](const double* value) {
      if (value != nullptr) csv += fmt::format("{:.10g}", column->unit.from_scene(*value) + 0.0);
      csv += ++column == columns.end() ? "\r\n" : ",";
    };
    for (const double value :
         {sample.time, all.kinetic, all.potential, all.momentum.x, all.momentum.y}) {
      put(&value);
    }
    for (const std::size_t each : plotted) put(&sample.plotted[each]);
    for (const auto& key : balls) {
      const BallSample* ball = first_where(
          sample.balls, [&](const auto& it) { return std::pair(it.name, it.place) == key; });
      const bool there = ball != nullptr;
      const BallSample seen = there ? *ball : BallSample{};
      for (const double value : {seen.at.x, seen.at.y, seen.velocity.x, seen.velocity.y}) {
        put(there ? &value : nullptr);
      }
    }
  }
  return csv;
}

}  // namespace carom
