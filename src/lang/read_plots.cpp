#include <cstddef>

#include "lang/readers.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

constexpr std::size_t max_plots = 12;
constexpr std::size_t max_plot_lines = 4;

/// It is named as it is written, unless the scene translates that.
PlotLine plot_line(const Node& node, const ValueReader& values, Loader& loader) {
  PlotLine line;
  if (!values.is_string(node)) return line;
  line.name = loader.plain(node.string, node.span);
  Context context;
  line.value = loader.arithmetic(node, context).value_or(Expression{});
  return line;
}

}  // namespace

void read_plot(const Table& table, Loader& loader) {
  loader.limit(loader.scene.plots.size() + 1, max_plots, tr("plots"), table.node().span);
  Plot& plot = loader.scene.plots.emplace_back();
  const Node* of = table.require("of");
  for (const Node* node : table.items("of")) {
    loader.limit(plot.lines.size() + 1, max_plot_lines, tr("lines in a plot"), node->span);
    plot.lines.push_back(plot_line(*node, table.values("of"), loader));
    if (const Node* unit = table.string("unit")) plot.lines.back().unit = unit->string;
  }
  if (plot.lines.empty()) {
    if (of != nullptr) table.values("of").refuse(*of, tr("at least one value"));
    return;
  }
  if (const Node* against = table.find("against")) {
    plot.against = plot_line(*against, table.values("against"), loader);
  }
  const Node* title = table.find("title");
  plot.title = title != nullptr ? loader.text(*title) : plot.lines[0].name;
}

}  // namespace carom
