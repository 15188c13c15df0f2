// How a scene is played: the words for each device, the touch buttons, the result to beat and a
// demo.

#include <algorithm>
#include <array>
#include <string>

#include "base/lists.hpp"
#include "lang/readers.hpp"
#include "scene/builtin.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

Text name_of_key(Key key) {
  constexpr std::array<std::string_view, 4> arrows{"←", "→", "↑", "↓"};
  const auto index = static_cast<std::size_t>(key);
  Text text;
  for (const Language language : {Language::en, Language::zh}) {
    std::string words = tr(language, "Space");
    if (index < arrows.size()) words = arrows.at(index);
    if (key >= Key::a) words = to_upper(key_word(key)[0]);
    text.pieces.at(static_cast<std::size_t>(language)) = {{.words = words}};
  }
  return text;
}

void note_inputs_used(Scene& scene) {
  const auto see = [&](const Term& term) {
    if (term.op == Term::Op::key) scene.keys_used.at(term.index) = true;
    scene.clicks_used |= term.op == Term::Op::pointer_down;
  };
  for (const Rule& rule : scene.rules) {
    const Trigger::Kind kind = rule.trigger.kind;
    if (kind == Trigger::Kind::key || kind == Trigger::Kind::release) {
      scene.keys_used.at(static_cast<std::size_t>(rule.trigger.key)) = true;
    }
    scene.clicks_used |= kind == Trigger::Kind::click || kind == Trigger::Kind::lift;
    for_each_term(rule, see);
  }
  for (const Caption& caption : scene.captions) for_each_term(caption.condition, see);
  if (scene.aim) for_each_term(scene.aim->condition, see);
}

}  // namespace

void read_controls(const Table& table, Loader& loader) {
  loader.scene.controls = {loader.text(table, "keys"), loader.text(table, "pointer"),
                           loader.text(table, "finger"), loader.text(table, "gamepad")};
}

void read_buttons(Loader& loader) {
  Scene& scene = loader.scene;
  note_inputs_used(scene);
  for (const Table& table : tables_of(loader.root, "buttons", loader.faults)) {
    loader.limit(scene.buttons.size() + 1, key_count, tr("buttons"), table.node().span);
    const Node* written = table.require("key");
    if (written == nullptr || !table.values("key").is_string(*written)) continue;
    const std::optional<Key> key = parse_key(written->string);
    if (!key) {
      loader.faults.add(written->span, not_a_key(written->string));
      continue;
    }
    const Node* text = table.find("text");
    scene.buttons.push_back({*key, text != nullptr ? loader.text(*text) : name_of_key(*key)});
  }
  if (loader.root.find("buttons") != nullptr) return;
  // Left and right go to the ends of the row, under the thumbs.
  for (std::size_t index = 0; index < key_count; ++index) {
    const auto key = static_cast<Key>(index);
    if (scene.keys_used.at(index)) scene.buttons.push_back({key, name_of_key(key)});
  }
  std::stable_partition(scene.buttons.begin(), scene.buttons.end(),
                        [](const Button& button) { return button.key != Key::right; });
}

void read_best(const Table& game, Loader& loader) {
  std::optional<BestSpec>& best = loader.scene.game.best;
  if (const auto score = loader.symbols.variables.find("score")) {
    best = BestSpec{{{.op = Term::Op::variable, .index = *score}}};
  }
  const Node* node = game.string("best");
  if (node == nullptr) return;
  loader.attempt(*node, [&] {
    Scanner scanner(node->string);
    const bool least = scanner.take("least");
    if (!least && !scanner.take("most")) {
      scanner.fail(tr(R"(best is written "most score" or "least time")"));
    }
    Context context;
    best = BestSpec{ExpressionParser(scanner, loader.symbols, context).expression(), least};
    scanner.expect_end();
  });
}

void read_demo(const Table& game, Loader& loader) {
  const Node* node = game.string("demo");
  if (node == nullptr) return;
  const BuiltinFile* builtin = find_by(builtin_files(), &BuiltinFile::name, node->string);
  const std::string_view lines = builtin != nullptr ? builtin->bytes : node->string;
  try {
    loader.scene.game.demo = parse_recording(lines, loader.scene);
  } catch (const BadInput& error) {
    loader.faults.add(node->span,
                      tr("in line {} of the demo: {}", error.diagnostics()[0].line, error.what()));
  }
}

}  // namespace carom
