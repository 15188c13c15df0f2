#include "present/plots.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "base/lists.hpp"
#include "present/axis.hpp"
#include "present/charts.hpp"
#include "present/graph.hpp"
#include "present/overlays.hpp"
#include "scene/messages.hpp"
#include "scene/units.hpp"

namespace carom {
namespace {

// Seconds that a plot shows: against time, and against another value.
constexpr double plot_seconds = 10;
constexpr double trace_seconds = 30;

// In the layout's `unit`s.
constexpr Vec2 ample_panel{360, 200};
constexpr Vec2 least_panel{190, 120};
constexpr double panel_gap = 8;

constexpr std::array line_colors{plot_orange, plot_blue, Color{0x3f, 0xb9, 0x8a},
                                 Color{0xd9, 0x6f, 0xc2}};

struct Panel {
  enum class Kind : std::uint8_t { ball, overlay, plot };
  Kind kind;
  std::size_t index = 0;  // an `Overlay`, or in `Scene::plots`
};

std::vector<Panel> panels_of(const Game& game, const PresenterOptions& options) {
  std::vector<Panel> panels;
  if (options.ball_plot && game.world().contains(options.chosen)) {
    panels.push_back({Panel::Kind::ball});
  }
  for (const Overlay overlay :
       {Overlay::diagram, Overlay::speeds, Overlay::energy, Overlay::momentum}) {
    if (options.shows(overlay)) {
      panels.push_back({Panel::Kind::overlay, static_cast<std::size_t>(overlay)});
    }
  }
  for (std::size_t index = 0; index < game.scene().plots.size(); ++index) {
    if (!options.hidden_plots.contains(index)) panels.push_back({Panel::Kind::plot, index});
  }
  return panels;
}

/// One way to part an area.
struct Arrangement {
  double merit = -1;
  Rect game{};
  Rect panels{};
  std::size_t columns = 1;
  Vec2 cell{};
};

Arrangement arrange(const Rect& area, Vec2 view, std::size_t count, bool beside,
                    std::size_t columns, double unit) {
  const auto scale_in = [&](Vec2 room) { return std::min(room.x / view.x, room.y / view.y); };
  const Vec2 onward = beside ? Vec2{1, 0} : Vec2{0, 1};
  const double extent = dot(area.size(), onward);
  const std::size_t rows = (count + columns - 1) / columns;
  const Vec2 grid{static_cast<double>(columns), static_cast<double>(rows)};
  // The panels take what the game leaves free, and more while they are short of room.
  const double free = extent - dot(view, onward) * scale_in(area.size());
  const double wanted = dot(grid, onward) * dot(ample_panel, onward) * unit;
  const double taken = std::max(free, std::min(1.25 * wanted, (beside ? 0.44 : 0.5) * extent));
  const Vec2 room = beside ? Vec2{taken, area.height} : Vec2{area.width, taken};
  Vec2 cell{room.x / grid.x, room.y / grid.y};
  cell = {std::min(cell.x, 3.5 * cell.y), std::min(cell.y, 0.85 * cell.x)};

  const double scale = scale_in(area.size() - onward * taken);
  const Vec2 block{cell.x * grid.x, cell.y * grid.y};
  const Vec2 game = view * scale;
  const auto share = [&](Vec2 of) { return Vec2{cell.x / (of.x * unit), cell.y / (of.y * unit)}; };
  const Vec2 ample = share(ample_panel);
  const Vec2 least = share(least_panel);
  return {std::sqrt(scale) * std::min(1.0, ample.x) * std::min(1.0, ample.y) *
              (std::min(least.x, least.y) < 1 ? 1e-3 : 1),
          Rect::around(area.centre() - onward * (dot(block, onward) / 2), game),
          Rect::around(area.centre() + onward * (dot(game, onward) / 2), block), columns, cell};
}

/// Returns the room within it.
Rect draw_panel(const DrawContext& context, const Rect& rect, const std::string& title) {
  const double unit = context.unit;
  const Color paper =
      blend(ink_on(context.ink()), context.paper(1), context.paper(1).alpha / 255.0);
  context.list.box(
      rect, 8 * unit,
      {with_opacity(blend(paper, context.ink(), 0.05), 0.96), context.ink(0.14), unit});
  const Rect inside = rect.inset(9 * unit);
  context.list.text(title, inside.corner() - Vec2{0, 3 * unit},
                    {.size = 13 * unit,
                     .weight = Weight::bold,
                     .color = context.ink(),
                     .max_width = inside.width,
                     .max_lines = 1});
  return {inside.x, inside.y + 16 * unit, inside.width, inside.height - 14 * unit};
}

class PanelPainter {
 public:
  PanelPainter(const DrawContext& context, const Measurements& measurements,
               const PresenterOptions& options)
      : context_(context),
        options_(options),
        samples_(measurements.samples()),
        now_(measure(context.game, options.chosen)) {}

  void draw(Panel panel, const Rect& rect) const {
    if (panel.kind == Panel::Kind::ball) return draw_ball(rect);
    if (panel.kind == Panel::Kind::plot) return draw_plot(panel.index, rect);
    const auto overlay = static_cast<Overlay>(panel.index);
    const Unit unit = unit_of(overlay == Overlay::energy   ? dimensions::energy
                              : overlay == Overlay::speeds ? dimensions::speed
                                                           : dimensions::momentum,
                              scene_);
    const std::string name = overlay_name(overlay, language_);
    if (overlay == Overlay::diagram) return draw_diagram(unit, draw_panel(context_, rect, name));
    const Rect room = draw_panel(context_, rect, unit.after(name));
    if (overlay == Overlay::speeds) return draw_speeds(unit, room);
    Graph graph = against_time();
    graph.from_zero = true;
    const auto add = [&](std::string label, Color color, auto value) {
      add_line(graph, std::move(label), color, [&](const Sample& sample) {
        return std::optional(Vec2{sample.time, unit.from_scene(value(sample.totals))});
      });
    };
    if (overlay == Overlay::energy) {
      add(tr(language_, "Total"), blend(context_.paper(1), context_.ink(), 0.7),
          [](const Totals& all) { return all.kinetic + all.potential; });
      if (now_.totals.potential != 0 || context_.game.world().gravity() != 0) {
        add(tr(language_, "Potential"), plot_blue, [](const Totals& all) { return all.potential; });
      }
      add(tr(language_, "Kinetic"), plot_orange, [](const Totals& all) { return all.kinetic; });
    } else {
      add(tr(language_, "Downward"), plot_blue, [](const Totals& all) { return all.momentum.y; });
      add(tr(language_, "Rightward"), plot_orange,
          [](const Totals& all) { return all.momentum.x; });
    }
    draw_graph(context_, graph, room, options_.cursor);
  }

 private:
  [[nodiscard]] Graph against_time() const {
    const double first = std::max(0.0, now_.time - plot_seconds);
    return {.x_name = "t (s)", .x_range = Range{first, first + plot_seconds}};
  }

  void add_line(Graph& graph, std::string name, Color color, auto point_of) const {
    Graph::Line line{std::move(name), color};
    const double since = graph.x_range ? graph.x_range->low : now_.time - trace_seconds;
    const auto add = [&](const Sample& sample) {
      if (const std::optional<Vec2> point = point_of(sample)) line.points.push_back(*point);
    };
    std::for_each(std::partition_point(samples_.begin(), samples_.end(),
                                       [&](const Sample& sample) { return sample.time < since; }),
                  samples_.end(), add);
    add(now_);
    graph.lines.push_back(std::move(line));
  }

  void draw_plot(std::size_t index, const Rect& rect) const {
    const Game& game = context_.game;
    std::size_t first = 0;  // in `Sample::plotted`
    for (std::size_t before = 0; before < index; ++before) {
      first += 1 + scene_.plots[before].lines.size();
    }
    const Plot& plot = scene_.plots[index];
    const Unit across = plot.against ? unit_of(*plot.against, scene_) : Unit{};
    Graph graph = plot.against
                      ? Graph{.x_name = across.after(game.words(plot.against->name, language_))}
                      : against_time();
    const Unit shared = unit_of(plot.lines[0], scene_);
    const bool one_unit = all_of(plot.lines, [&](const auto& line) {
      return unit_of(line, scene_).symbol == shared.symbol;
    });
    for (std::size_t line = 0; line < plot.lines.size(); ++line) {
      const Unit unit = unit_of(plot.lines[line], scene_);
      const std::string name = game.words(plot.lines[line].name, language_);
      add_line(graph, one_unit ? name : unit.after(name), line_colors.at(line % line_colors.size()),
               [&](const Sample& sample) {
                 return std::optional(
                     Vec2{plot.against ? across.from_scene(sample.plotted[first]) : sample.time,
                          unit.from_scene(sample.plotted[first + 1 + line])});
               });
    }
    const std::string title = game.words(plot.title, language_);
    draw_graph(context_, graph, draw_panel(context_, rect, one_unit ? shared.after(title) : title),
               options_.cursor);
  }

  void draw_ball(const Rect& rect) const {
    const auto [up, across] = *options_.ball_plot;
    const auto unit = [&](BallAxis axis) {
      if (axis == BallAxis::time) return unit_of(dimensions::time, scene_);
      return unit_of(axis < BallAxis::vx ? dimensions::length : dimensions::speed, scene_);
    };
    const auto name = [](BallAxis axis) {
      return std::string(ball_axis_names.at(static_cast<std::size_t>(axis)));
    };
    const std::array units{unit(across), unit(up)};
    Graph graph =
        across == BallAxis::time ? against_time() : Graph{.x_name = units[0].after(name(across))};
    const std::array<std::size_t, 2> parts{static_cast<std::size_t>(across),
                                           static_cast<std::size_t>(up)};
    add_line(graph, name(up), plot_orange, [&](const Sample& sample) -> std::optional<Vec2> {
      for (const BallSample& ball : sample.balls) {
        if (ball.id != options_.chosen) continue;
        const std::array all{sample.time, ball.at.x, ball.at.y, ball.velocity.x, ball.velocity.y};
        return Vec2{units[0].from_scene(all.at(parts[0])), units[1].from_scene(all.at(parts[1]))};
      }
      return std::nullopt;
    });
    const std::string title = ball_name(context_.game, options_.chosen, language_);
    draw_graph(context_, graph, draw_panel(context_, rect, units[1].after(title + ": " + name(up))),
               options_.cursor);
  }

  void draw_speeds(const Unit& unit, const Rect& room) const {
    const BallColumns balls = context_.game.world().ball_columns();
    std::vector<double> speeds;
    double squares = 0;
    for (std::size_t index = 0; index < balls.slot.size(); ++index) {
      speeds.push_back(unit.from_scene(length({balls.velocity_x[index], balls.velocity_y[index]})));
      squares += speeds.back() * speeds.back();
    }
    // The axis takes round values, so that it holds still while the balls trade speed.
    const double typical = std::sqrt(squares / std::max<std::size_t>(1, speeds.size()));
    constexpr std::size_t enough_for_a_curve = 30;
    const Vec2 axis{12 * context_.unit, 16 * context_.unit};
    const Chart chart{
        .range = {0, round_step(std::max(unit.from_scene(10), 2.6 * typical))},
        .bins = 25,
        .curve = speeds.size() >= enough_for_a_curve ? Chart::Curve::maxwell : Chart::Curve::none,
        .at = room.centre() - Vec2{0, axis.y / 2},
        .size = room.size() - axis,
        .color = plot_blue};
    const Histogram histogram(context_, chart, speeds);
    histogram.draw_bars(context_);
    histogram.draw_marks(context_);
  }

  /// Each ball's momentum, tip to tail, and their sum. Along one line, each has a row of its own.
  void draw_diagram(const Unit& unit, const Rect& room) const {
    const Game& game = context_.game;
    const double size = context_.unit;
    const Vec2 sum = now_.totals.momentum;
    context_.list.text(tr(language_, "Total ({}, {}) {}", figures(unit.from_scene(sum.x)),
                          figures(unit.from_scene(sum.y)), unit.symbol),
                       room.corner(),
                       {.size = 12 * size, .color = context_.ink(), .max_width = room.width});
    // The momenta cannot reach further than this, which an elastic collision leaves as it is.
    double reach = std::sqrt(2 * now_.totals.mass * now_.totals.kinetic);
    for (auto sample = samples_.rbegin();
         sample != samples_.rend() && sample->time > now_.time - plot_seconds; ++sample) {
      reach = std::max(reach, std::sqrt(2 * sample->totals.mass * sample->totals.kinetic));
    }
    if (reach == 0) return;
    const Rect area = Rect{room.x, room.y + 18 * size, room.width, room.height - 18 * size};
    const bool level =
        all_of(now_.balls, [](const BallSample& ball) { return ball.velocity.y == 0; }) &&
        sum.y == 0;
    const double scale = 0.95 * (level ? area.width : std::min(area.width, area.height)) / reach;
    const auto rows = static_cast<double>(now_.balls.size());
    const Vec2 row{0, level ? std::min(26 * size, area.height / (rows + 1)) : 0};
    const Vec2 origin = area.centre() - sum * (scale / 2) - row * (rows / 2);
    draw_arrow(context_.list, origin + row * rows, sum * scale, 4 * size, context_.ink(0.75));
    Vec2 tail = origin;
    for (const BallSample& ball : now_.balls) {
      const Vec2 arrow = ball.velocity * (game.world().ball(ball.id).mass * scale);
      draw_arrow(context_.list, tail, arrow, 2.5 * size,
                 color_at(game.ball_things()[ball.id.slot], context_.time));
      tail += arrow + row;
    }
  }

  const DrawContext& context_;
  const PresenterOptions& options_;
  const std::deque<Sample>& samples_;
  const Scene& scene_ = context_.game.scene();
  Language language_ = context_.language;
  Sample now_;
};

}  // namespace

PlotLayout::PlotLayout(const Rect& area, const Game& shown, const PresenterOptions& options)
    : game(area),
      unit(std::max(options.least_text / 12, std::sqrt(area.width * area.height) / 900)) {
  const std::size_t wanted = panels_of(shown, options).size();
  if (wanted == 0 || area.empty()) return;
  Arrangement best;
  std::size_t count = wanted + 1;
  while (count > 1 && std::min(best.cell.x / least_panel.x, best.cell.y / least_panel.y) < unit) {
    --count;
    best = {};
    for (std::size_t columns = 1; columns <= count; ++columns) {
      for (const bool beside : {true, false}) {
        const Arrangement tried = arrange(area, view_size(shown), count, beside, columns, unit);
        if (tried.merit > best.merit) best = tried;
      }
    }
  }
  game = best.game;
  left_out = wanted - count;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t row = index / best.columns;
    panels.push_back(Rect{best.panels.x + best.cell.x * static_cast<double>(index % best.columns),
                          best.panels.y + best.cell.y * static_cast<double>(row), best.cell.x,
                          best.cell.y}
                         .inset(panel_gap * unit / 2));
  }
}

bool has_plots(const Game& game, const PresenterOptions& options) {
  return !panels_of(game, options).empty();
}

void draw_plots(DrawContext context, const PlotLayout& layout, const Measurements& measurements,
                const PresenterOptions& options) {
  if (layout.panels.empty()) return;
  context.unit = layout.unit;
  context.least_text = 0;
  const std::vector<Panel> panels = panels_of(context.game, options);
  const PanelPainter painter(context, measurements, options);
  for (std::size_t index = 0; index < layout.panels.size(); ++index) {
    const auto scope = context.list.scope();
    context.list.clip(layout.panels[index].inset(-1));
    painter.draw(panels[index], layout.panels[index]);
  }
  if (layout.left_out == 0) return;
  const Rect& last = layout.panels.back();
  draw_tag(context, tr(context.language, "No room for {} more", layout.left_out),
           {last.right(), last.y + 2 * layout.unit}, context.ink(0.8), last);
}

}  // namespace carom
