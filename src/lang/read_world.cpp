// The tables that a scene has one of.

#include "base/lists.hpp"
#include "lang/readers.hpp"
#include "scene/color.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

void read_edges(const Node& node, const ValueReader& values, Loader& loader) {
  const auto edge_of = [&](const Node& value) {
    return values.is_stand_in(value) ? EdgeSpec{.open = true}
                                     : EdgeSpec{.bounce = values.ranged(value)};
  };
  auto& edges = loader.scene.world.edges;
  if (!node.is(Node::Kind::table)) {
    edges.fill(edge_of(node));
    return;
  }
  const std::vector<std::string_view> sides(edge_names.begin(), edge_names.end());
  for (const Node& entry : node.items) {
    if (const std::size_t side = place_in(sides, entry.key); side < sides.size()) {
      edges.at(side) = edge_of(entry);
    } else {
      loader.faults.add(entry.key_span, tr("an edge is {}, not {}{}", alternatives(sides),
                                           quote(entry.key), did_you_mean(entry.key, sides)));
    }
  }
}

bool names_file(const Node& node) {
  return node.string.find('.') != std::string::npos && node.string.find('(') == std::string::npos;
}

}  // namespace

void read_world(const Table& table, Loader& loader) {
  WorldSpec& world = loader.scene.world;
  if (const Node* size = table.find("size");
      size != nullptr && table.values("size").is_stand_in(*size)) {
    world.size.reset();
  } else {
    table.read("size", world.size);
  }
  table.read_properties(takes::world, world.numbers);
  // As a list it would leave half of all runs without gravity, which is never what [0, g] means.
  if (const Number& pull = world.numbers[Property::gravity];
      pull.size() == 2 && pull[0].low == 0 && pull[0].high == 0) {
    loader.faults.add(
        table.find("gravity")->span,
        tr("gravity is one number, downward, and not a pair; for a list to pick from at "
           "random, put the 0 last"));
  }
  if (const Node* edges = table.find("edges")) read_edges(*edges, table.values("edges"), loader);
  world.picture = loader.file(table, "picture", FileKind::picture);
  if (const Node* background = table.find("background");
      background != nullptr && names_file(*background)) {
    world.picture = loader.file(*background, FileKind::picture);
  } else {
    table.read("background", world.background);
  }
  if (is_light(world.background)) world.ink = {0x1c, 0x1e, 0x26};
  table.read("ink", world.ink);
  table.read("border", world.border);
  world.border_color = world.ink;
  table.read("border_color", world.border_color);
  if (const Node* seed = table.find("seed")) {
    const double rounded = table.values("seed").whole(*seed);
    world.seed = seed->integer ? static_cast<std::uint64_t>(*seed->integer)
                               : static_cast<std::uint64_t>(rounded);
  }
}

void read_game(const Table& table, Loader& loader) {
  GameSpec& game = loader.scene.game;
  game.title = loader.text(table, "title");
  game.about = loader.text(table, "about");
  game.intro = loader.text(table, "intro");
  game.button = loader.text(table, "button");
  game.hud = loader.text(table, "hud");
  table.read("countdown", game.countdown);
}

void read_sound(const Table& table, Loader& loader) {
  SoundSpec& sound = loader.scene.sound;
  for (const Node* notes : table.items("notes")) {
    if (!table.values("notes").is_string(*notes)) continue;
    loader.attempt(*notes, [&] {
      for (Chord& chord : parse_notes(notes->string)) sound.notes.push_back(std::move(chord));
    });
  }
  sound.midi = loader.file(table, "midi", FileKind::midi);
  sound.sample = loader.file(table, "sample", FileKind::sample);
  table.read("track", sound.track);
  table.read_word("instrument", sound.instrument);
  table.read("volume", sound.volume);
  sound.song = loader.file(table, "song", FileKind::sample);
  table.read("slice", sound.slice);
}

void read_ending(const Table& table, Loader& loader) {
  EndingSpec& ending = loader.scene.ending;
  table.read("at", ending.at);
  table.read("size", ending.size);
  table.read("color", ending.color);
  table.read("background", ending.background);
  table.read("veil", ending.veil);
}

void read_camera(const Table& table, Loader& loader) {
  CameraSpec& camera = loader.scene.camera.emplace();
  if (table.require("size") != nullptr) table.read("size", camera.size);
  const Node usual{.kind = Node::Kind::string, .string = "ball", .span = table.node().span};
  const Node* follow = table.find("follow");
  camera.follow = loader.group(follow != nullptr ? *follow : usual).value_or(0);
  table.read_word("toward", camera.toward);
  table.read("map", camera.map);
}

void read_pointer(const Table& table, Loader& loader) {
  PointerSpec& pointer = loader.scene.pointer;
  table.read("grab", pointer.grab);
  table.read("stir", pointer.stir);
  table.read("push", pointer.push);
  table.read("reach", pointer.reach);
}

void read_lab(const Table& table, Loader& loader) {
  table.read("metre", loader.scene.metre);
  table.read_word("moves", loader.scene.lab_moves);
  for (const Node* word : table.items("show")) {
    loader.scene.overlays.push_back(static_cast<Overlay>(table.values("show").word(*word)));
  }
}

}  // namespace carom
