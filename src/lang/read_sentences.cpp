// The tables that are made of sentences: rules, captions, charts and the aiming line.

#include "lang/readers.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

/// The string that a table must have under `key`.
const Node* required_string(const Table& table, std::string_view key) {
  return table.require(key) != nullptr ? table.string(key) : nullptr;
}

}  // namespace

void read_rule(const Table& table, Loader& loader) {
  loader.limit(loader.scene.rules.size() + 1, max_rules, tr("rules"), table.node().span);
  Rule& rule = loader.scene.rules.emplace_back();
  Context context;
  const Node* on = required_string(table, "on");
  if (on != nullptr) rule.place = {on->span.line, on->span.column};
  if (on == nullptr || !loader.attempt(*on, [&] {
        rule.trigger = parse_trigger(on->string, loader.symbols, context);
      })) {
    // The rest is still checked, with `other` let through.
    context.second = static_cast<NameId>(loader.scene.names.size() - 1);
  }
  if (const Node* each = table.find("each")) context.member = rule.each = loader.any_group(*each);
  context.may_draw = true;
  rule.condition = loader.condition(table, context);
  if (const Node* actions = table.require("do"))
    loader.limit(actions->items.size(), max_actions, tr("actions in a rule"), actions->span);
  for (const Node* sentence : table.items("do")) {
    if (!table.values("do").is_string(*sentence)) continue;
    const auto read_text = [&](std::string_view words) {
      return loader.text(*sentence, words, context);
    };
    loader.attempt(*sentence, [&] {
      rule.actions.push_back(parse_action(sentence->string, loader.symbols, context, read_text));
      if (rule.actions.back().sound == Sound::next_slice) {
        loader.scene.sound.sliced = true;
        if (!loader.scene.sound.song)
          throw Mistake(sentence->string,
                        tr("a slice is of a song; give [sound] one, as in song = \"tune.mp3\""));
      }
      if (rule.actions.back().kind == Action::Kind::spawn) context.made = rule.actions.back().group;
    });
  }
}

void read_aim(const Table& table, Loader& loader) {
  AimSpec& aim = loader.scene.aim.emplace();
  const Node usual{.kind = Node::Kind::string, .string = "ball", .span = table.node().span};
  const Node& ball = table.find("of") != nullptr ? *table.find("of") : usual;
  const std::optional<NameId> name = loader.group(ball);
  if (name && !loader.symbols.is_ball(*name))
    loader.faults.add(ball.span, tr("only a ball can be aimed"));
  aim.ball = name.value_or(0);
  if (const Node* at = table.find("at")) aim.at = loader.group(*at);
  Context context{.first = aim.at ? aim.at : name};
  aim.condition = loader.condition(table, context);
  aim.heading = loader.arithmetic(table, "heading", context);
  aim.speed = loader.arithmetic(table, "speed", context);
  table.read("bounces", aim.bounces);
  table.read("length", aim.length);
  aim.color = loader.scene.world.ink;
  table.read("color", aim.color);
}

void read_caption(const Table& table, Loader& loader) {
  loader.limit(loader.scene.captions.size() + 1, max_captions, tr("captions"), table.node().span);
  Caption& caption = loader.scene.captions.emplace_back();
  if (const Node* text = table.require("text")) caption.text = loader.text(*text);
  table.read("at", caption.at);
  table.read("size", caption.size);
  caption.color = loader.scene.world.ink;
  table.read("color", caption.color);
  table.read_word("align", caption.align);
  table.read("pop", caption.pop);
  Context context;
  caption.condition = loader.condition(table, context);
}

void read_chart(const Table& table, Loader& loader) {
  loader.limit(loader.scene.charts.size() + 1, max_captions, tr("charts"), table.node().span);
  Chart& chart = loader.scene.charts.emplace_back();
  Context context{.adopts_first = true};
  const Node* of = required_string(table, "of");
  if (const auto value = of != nullptr ? loader.arithmetic(*of, context) : std::nullopt) {
    chart.value = *value;
    chart.name = context.first.value_or(0);
    if (!context.first)
      loader.faults.add(of->span_of(of->string),
                        tr(R"(a chart counts a field of things, as in "ball.speed")"));
  }
  chart.condition = loader.condition(table, context);
  if (const Node* range = required_string(table, "range")) {
    chart.range = table.values("range").range(*range);
    if (chart.range.low == chart.range.high)
      table.values("range").refuse(*range, tr(R"(two ends, as in "0..600")"));
  }
  table.read("bins", chart.bins);
  table.read_word("curve", chart.curve);
  if (table.require("at") != nullptr) table.read("at", chart.at);
  chart.size = {300, 200};
  table.read("size", chart.size);
  chart.color = {0x4c, 0x9a, 0xff};
  table.read("color", chart.color);
  table.read("counts", chart.counts);
  table.read("unit", chart.unit);
  chart.title = loader.text(table, "title");
}

}  // namespace carom
