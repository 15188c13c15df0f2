// Variables, and the knobs that turn them and other values.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/lists.hpp"
#include "lang/names.hpp"
#include "lang/readers.hpp"
#include "lang/typing.hpp"
#include "scene/color.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

using Target = Knob::Target;

struct Label {
  std::string english;
  std::string chinese;
};

std::string chinese_for(std::string_view name, const Loader& loader) {
  static constexpr std::array usual{
      Message("tie"),    Message("ball"), Message("wall"),  Message("paddle"),     Message("top"),
      Message("bottom"), Message("left"), Message("right"), Message("difficulty"),
  };
  const std::string_view translated = loader.translate(name, Language::zh);
  for (const Message& word : usual) {
    if (word(Language::en) == translated) return word(Language::zh);
  }
  return std::string(translated);
}

/// Points `knob` at what its path names, and gives a label and the bounds that apply.
KeySpec aim(Knob& knob, Label& label, Loader& loader) {
  Scanner scanner(knob.path);
  Context context;
  ExpressionParser parser(scanner, loader.symbols, context);
  KeySpec bounds = *find_key(*find_table("game"), "vars");
  if (const auto variable = loader.symbols.variables.find(knob.path)) {
    knob.variable = *variable;
    label = {knob.path, chinese_for(knob.path, loader)};
    return bounds;
  }
  if (scanner.take("world.edges.")) {
    knob.target = Target::edge;
    knob.name = parser.group();
    knob.field = {Property::bounce};
    if (knob.name >= edge_names.size()) scanner.fail(tr("an edge is top, bottom, left or right"));
  } else if (const auto owner = parser.take_owner()) {
    knob.name = owner->name;
    knob.field = parser.field(knob.name, ExpressionParser::Use::knob);
    const bool of_edge = loader.symbols.takers[knob.name] == 0;
    knob.target = of_edge && knob.field.property != Property::color ? Target::edge : Target::field;
  } else if (const auto field = parser.take_world_field(ExpressionParser::Use::knob)) {
    knob.target = Target::world;
    knob.field = *field;
  } else {
    parser.fail_unknown({"world"});
  }
  const PropertySpec& spec = spec_of(knob.field.property);
  label = {std::string(spec.word), std::string(translation(spec.word, Language::zh))};
  if (spec.property == Property::variable) {
    const std::string& own = loader.scene.thing_variables[knob.field.variable];
    label = {own, chinese_for(own, loader)};
  } else {
    bounds = {.key = spec.word, .low = spec.range.low, .high = spec.range.high};
  }
  if (knob.target != Target::world) {
    const std::string& name = loader.scene.names[knob.name];
    label = {fmt::format("{} {}", name == "bottom" ? "floor" : name, label.english),
             fmt::format("{}{}", chinese_for(name, loader), label.chinese)};
  }
  scanner.expect_end();
  return bounds;
}

Text label_text(const Knob& knob, Label label, const Loader& loader) {
  std::replace(label.english.begin(), label.english.end(), '_', ' ');
  label.english[0] = to_upper(label.english[0]);
  Text text;
  for (const Language language : {Language::en, Language::zh}) {
    const std::string_view own = loader.translate(knob.path, language);
    const std::string& usual = language == Language::en ? label.english : label.chinese;
    text.pieces.at(static_cast<std::size_t>(language)) = {
        {.words = own != knob.path ? std::string(own) : usual}};
  }
  return text;
}

void read_choices(const Node& node, Knob& knob, Loader& loader) {
  knob.kind = Knob::Kind::choice;
  knob.range = {1, static_cast<double>(node.items.size())};
  knob.whole = true;
  loader.limit(node.items.size(), max_captions, tr("choices"), node.span);
  for (const Node& choice : node.items) {
    if (choice.string.empty())
      loader.faults.add(choice.span,
                        tr(R"(a choice is a word in quotes; a slider is written "1..500")"));
    loader.limit(choice.string.size(), max_name_bytes, tr("bytes in a name"), choice.span);
    knob.choice_words.push_back(choice.string);
    knob.choices.push_back(loader.plain(choice.string, choice.span));
  }
  loader.symbols.add_choices(knob);
}

void read_kind(const Node& node, const KeySpec& bounds, Knob& knob, Loader& loader) {
  const Property property = knob.target == Target::field ? knob.field.property : Property::x;
  if (property == Property::color || property == Property::labels) {
    knob.kind = property == Property::color ? Knob::Kind::color : Knob::Kind::words;
    const std::string_view wanted = property == Property::color ? "color" : "words";
    constexpr std::string_view limited = "words up to ";
    if (property == Property::labels && node.string.starts_with(limited)) {
      const double most = parse_typed_number(node.string.substr(limited.size())).value_or(0);
      if (most >= 1 && most <= max_labels) {
        knob.most_names = static_cast<std::size_t>(most);
      } else {
        loader.faults.add(node.span,
                          tr(R"("words up to" takes a number from 1 to {})", max_labels));
      }
    } else if (node.string != wanted) {
      loader.faults.add(node.span,
                        tr("this knob is written {} = {}", quote(knob.path), quote(wanted)));
    }
    return;
  }
  if (knob.target == Target::variable && node.is(Node::Kind::list) && !node.items.empty()) {
    read_choices(node, knob, loader);
    return;
  }
  const auto ends = parse_range(node.string);
  if (!ends || ends->low == ends->high) {
    loader.faults.add(node.span, tr(R"(this knob takes a range, as in "1..500")"));
    return;
  }
  knob.range = ValueReader(bounds, loader.faults).range(node);
  // A variable's slider moves in whole steps unless an end is written with a fraction.
  const bool written_whole =
      std::count(node.string.begin(), node.string.end(), '.') == 2 && ends->high - ends->low > 1;
  knob.whole = property == Property::count || (knob.target == Target::variable && written_whole);
}

/// `path` grows through the tables that a key with dots and no quotes makes.
void read_knob(const Node& node, const std::string& path, Loader& loader) {
  if (node.is(Node::Kind::table)) {
    for (const Node& entry : node.items) read_knob(entry, path + "." + entry.key, loader);
    return;
  }
  loader.limit(loader.scene.knobs.size() + 1, max_captions, tr("knobs"), node.key_span);
  Knob knob{.path = path};
  Label label;
  try {
    read_kind(node, aim(knob, label, loader), knob, loader);
  } catch (const Mistake& mistake) {
    loader.faults.add_absent(node.key_span, mistake.what());
    return;
  }
  knob.label = label_text(knob, label, loader);
  loader.scene.knobs.push_back(std::move(knob));
}

/// A variable that has a choice knob may be given one of its words.
Number first_value(const Node& variable, const Table& game, Faults& faults) {
  const Node* knobs = game.find("knobs");
  const Node* choices = knobs != nullptr ? knobs->find(variable.key) : nullptr;
  if (choices == nullptr || !choices->is(Node::Kind::list) || choices->items.empty())
    return game.values("vars").ranged(variable);
  Knob knob{.path = variable.key,
            .kind = Knob::Kind::choice,
            .range = {1, static_cast<double>(choices->items.size())}};
  for (const Node& choice : choices->items) knob.choice_words.push_back(choice.string);
  try {
    const std::string written =
        variable.is(Node::Kind::number) ? fmt::format("{}", variable.number) : variable.string;
    const double place = std::get<double>(parse_knob_value(written, knob));
    return {{place, place}};
  } catch (const BadInput& error) {
    faults.add(variable.span, error.what());
    return {};
  }
}

}  // namespace

void read_variables(const Table& game, Loader& loader) {
  for (const Node* entry : game.entries("vars")) {
    loader.limit(loader.scene.variables.size() + 1, max_variables, tr("variables"),
                 entry->key_span);
    loader.limit(entry->key.size(), max_name_bytes, tr("bytes in a name"), entry->key_span);
    if (entry->key.empty() || is_digit(entry->key[0]))
      loader.faults.add(entry->key_span, tr("a variable's name begins with a letter"));
    if (entry->key == "time")
      loader.faults.add(entry->key_span,
                        tr(R"("time" is the game's own clock; give this variable another name)"));
    loader.scene.variables.push_back({entry->key, first_value(*entry, game, loader.faults)});
  }
}

void read_knobs(const Table& game, Loader& loader) {
  for (const Node* entry : game.entries("knobs")) read_knob(*entry, entry->key, loader);
}

std::optional<double> parse_typed_number(std::string_view text) {
  return parse_number(plain_text(text));
}

std::string format_knob_value(const KnobValue& value) {
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* color = std::get_if<Color>(&value)) {
    return to_hex(*color) + (color->alpha == 255 ? "" : fmt::format("{:02x}", color->alpha));
  }
  return write_names(std::get<std::vector<std::string>>(value));
}

KnobValue parse_knob_value(std::string_view text, const Knob& knob) {
  text = trim(text);
  if (knob.kind == Knob::Kind::words) {
    std::vector<std::string> labels = read_names(text).front().names;
    if (const auto problem = problem_with(labels, knob.most_names, message_language()))
      throw BadInput(*problem);
    return labels;
  }
  if (knob.kind == Knob::Kind::color) {
    const auto paint = parse_paint(text);
    if (!paint || paint->kind != Paint::Kind::fixed) throw BadInput(not_a_color(text));
    return paint->color;
  }
  const std::vector<std::string_view> words(knob.choice_words.begin(), knob.choice_words.end());
  if (contains(words, text)) return static_cast<double>(place_in(words, text) + 1);
  const auto number = parse_typed_number(text);
  if (number && *number >= knob.range.low && *number <= knob.range.high &&
      (words.empty() || *number == std::floor(*number)))
    return *number;
  const std::string wanted = words.empty()
                                 ? tr("a number from {} to {}", knob.range.low, knob.range.high)
                                 : alternatives(words);
  throw BadInput(
      tr("{} takes {}, not {}{}", knob.path, wanted, quote(text), did_you_mean(text, words)));
}

}  // namespace carom
