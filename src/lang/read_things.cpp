#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "lang/names.hpp"
#include "lang/readers.hpp"
#include "scene/color.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

NameId declare_name(const std::string& name, const Span& span, ThingKind kind, Loader& loader) {
  const std::uint16_t sort = kind == ThingKind::ball  ? takes::ball
                             : kind == ThingKind::tie ? takes::tie
                                                      : takes::wall;
  Symbols& symbols = loader.symbols;
  if (name.empty()) loader.faults.add(span, tr("a name cannot be empty"));
  loader.limit(name.size(), max_name_bytes, tr("bytes in a name"), span);
  auto id = symbols.groups.find(name);
  // A wall joins the edge whose name it takes, and any other thing hides it.
  if (!id || (sort != takes::wall && *id < edge_names.size())) {
    loader.limit(loader.scene.names.size() + 1, max_groups, tr("names"), span);
    id = static_cast<std::uint32_t>(loader.scene.names.size());
    loader.scene.names.push_back(name);
    symbols.groups.set(name, *id);
    symbols.takers.push_back(sort);
  }
  if (const std::uint16_t taken = symbols.takers[*id]; taken != 0 && taken != sort) {
    loader.faults.add(
        span, tr("{} already names another kind of thing; give this another name", quote(name)));
  }
  return static_cast<NameId>(*id);
}

void declare_variables(const Table& table, Declaration& thing, Loader& loader) {
  std::vector<std::string>& names = loader.scene.thing_variables;
  // Properties that came after the first release give way to a scene's own names.
  const auto fields = property_specs().first(static_cast<std::size_t>(Property::gravity));
  for (const Node* entry : table.entries("vars")) {
    if (entry->key == "label" || find_by(fields, &PropertySpec::word, entry->key) != nullptr) {
      loader.faults.add(
          entry->key_span,
          tr("{} is a field already; give this variable another name", quote(entry->key)));
    }
    loader.limit(entry->key.size(), max_name_bytes, tr("bytes in a name"), entry->key_span);
    const auto index = place_in(names, entry->key);
    if (index == names.size()) names.push_back(entry->key);
    loader.limit(names.size(), max_thing_variables, tr("variables on things"), entry->key_span);
    thing.variables.push_back(
        {static_cast<std::uint16_t>(index), table.values("vars").ranged(*entry)});
  }
}

Color usual_color(ThingKind kind, const WorldSpec& world) {
  if (kind == ThingKind::ball || kind == ThingKind::paddle) return world.ink;
  return is_light(world.background) ? Color{0x6b, 0x72, 0x86} : Color{0x8e, 0x97, 0xb0};
}

void read_labels(const Table& table, Declaration& thing, Loader& loader) {
  table.exclude("label", "labels");
  const Context own{.first = thing.name.front(), .bare_fields = true};
  for (const Node* label : table.choices("label")) thing.label.push_back(loader.text(*label, own));
  const Node* labels = table.find("labels");
  if (labels == nullptr) return;
  const auto add = [&](std::string_view words, const Span& span) {
    loader.limit(thing.labels.size() + 1, max_labels, tr("labels in a list"), span);
    thing.labels.push_back(loader.plain(words, span));
  };
  if (labels->is(Node::Kind::string)) {
    const std::vector<NameReading> readings = read_names(labels->string);
    for (const std::string& label : readings[0].names) add(label, labels->span);
  } else {
    for (const Node* label : items_or_self(*labels)) {
      if (label->is(Node::Kind::number)) {
        add(fmt::format("{}", label->number), label->span);
      } else if (table.values("labels").is_string(*label)) {
        add(label->string, label->span);
      }
    }
  }
  if (thing.labels.empty()) table.values("labels").refuse(*labels, tr("at least one label"));
}

void read_looks(const Table& table, Declaration& thing, Loader& loader) {
  const WorldSpec& world = loader.scene.world;
  for (const Node* color : table.choices("color"))
    thing.color.push_back(table.values("color").paint(*color));
  if (thing.color.empty()) thing.color = {{.color = usual_color(thing.kind, world)}};
  for (const Node* outline : table.choices("outline")) {
    thing.outline.push_back(outline->is(Node::Kind::flag)
                                ? Paint{.color = outline->flag ? world.ink : Color{0, 0, 0, 0}}
                                : table.values("outline").paint(*outline));
  }
  table.read("drift", thing.drift);
  for (const Node* picture : table.choices("picture"))
    thing.picture.push_back(loader.file(*picture, FileKind::picture));
  thing.reveal = loader.file(table, "reveal", FileKind::picture);
  Context own{.first = thing.name.front(), .bare_fields = true};
  thing.bar = loader.arithmetic(table, "bar", own);
  read_labels(table, thing, loader);
}

void read_ball(const Table& table, Declaration& ball) {
  table.exclude("velocity", "speed");
  table.exclude("velocity", "heading");
  if (table.find("radius") == nullptr) ball.numbers[Property::radius] = {{8, 8}};
}

void read_paddle(const Table& table, Declaration& paddle, Faults& faults) {
  if (table.find("speed") == nullptr) paddle.numbers[Property::speed] = {{500, 500}};
  if (table.find("control") != nullptr) paddle.controls.clear();
  for (const Node* control : table.items("control")) {
    paddle.controls.push_back(static_cast<Control>(table.values("control").word(*control)));
  }
  if (const Node* mass = table.find("mass"))
    faults.add(mass->key_span,
               tr("a paddle goes where it is steered, so it has no mass; a wall may have one"));
  if (const Node* area = table.find("area")) {
    if (area->is(Node::Kind::list) && area->items.size() == 2) {
      const Vec2 a = table.values("area").point(area->items[0]);
      const Vec2 b = table.values("area").point(area->items[1]);
      paddle.area = {{std::min(a.x, b.x), std::min(a.y, b.y)},
                     {std::max(a.x, b.x), std::max(a.y, b.y)}};
    } else {
      table.values("area").refuse(*area, tr("two corners, as in [[0, 300], [800, 600]]"));
    }
  }
  int player = 1;
  table.read("player", player);
  paddle.player = static_cast<std::uint8_t>(player - 1);
}

}  // namespace

void declare_thing(const Table& table, Loader& loader) {
  Declaration& thing = loader.scene.declarations.emplace_back();
  const Span& span = table.node().span;
  const std::string_view plural = table.spec().name;
  thing.kind = static_cast<ThingKind>(place_in(thing_tables, plural));
  thing.place = {span.line, span.column};

  for (const Node* name : table.choices("name")) {
    if (table.values("name").is_string(*name)) {
      thing.name.push_back(
          declare_name(std::string(trim(name->string)), name->span, thing.kind, loader));
    }
  }
  if (thing.name.empty())
    thing.name = {
        declare_name(std::string(plural.substr(0, plural.size() - 1)), span, thing.kind, loader)};

  if (const auto shapes = table.choices("shape"); !shapes.empty()) {
    thing.shape.clear();
    for (const Node* shape : shapes)
      thing.shape.push_back(static_cast<ShapeKind>(table.values("shape").word(*shape)));
  } else if (table.find("path") != nullptr) {
    thing.shape = {ShapeKind::path};
  }
  declare_variables(table, thing, loader);
}

void read_thing(const Table& table, std::size_t index, Loader& loader) {
  Declaration& thing = loader.scene.declarations[index];
  table.read_properties(thing.takers(), thing.numbers);
  table.read("velocity", thing.velocity);
  for (const Node* name : table.items("through")) {
    const auto group = loader.group(*name);
    const auto place = std::lower_bound(thing.through.begin(), thing.through.end(), group);
    if (group && !contains(thing.through, *group)) thing.through.insert(place, *group);
  }
  read_pulls(table, thing, loader);
  read_looks(table, thing, loader);
  if (thing.kind == ThingKind::ball) {
    read_ball(table, thing);
  } else if (thing.kind == ThingKind::tie) {
    read_tie(table, thing, loader);
  } else {
    read_shape(table, thing, loader);
    read_mount(table, thing, loader.faults);
  }
  if (thing.kind == ThingKind::paddle) read_paddle(table, thing, loader.faults);
  read_placement(table, index, loader);
}

}  // namespace carom
