#include "lang/json_schema.hpp"

#include <fmt/core.h>

#include <vector>

#include "base/lists.hpp"
#include "scene/color.hpp"
#include "scene/messages.hpp"
#include "scene/schema.hpp"
#include "scene/strings.hpp"
#include "scene/vocabulary.hpp"

namespace carom {
namespace {

std::string items(const std::vector<std::string>& parts) { return joined(parts, ","); }

std::string json_strings(const std::vector<std::string_view>& words) {
  return "[" + items(mapped(words, json_string)) + "]";
}

std::string either(const std::vector<std::string>& schemas) {
  return R"({"anyOf":[)" + items(schemas) + "]}";
}
std::string list_of(const std::string& item) { return R"({"type":"array","items":)" + item + "}"; }
std::string one_or_list(const std::string& item) { return either({item, list_of(item)}); }
std::string pair_of(const std::string& item) {
  return R"({"type":"array","minItems":2,"maxItems":2,"items":)" + item + "}";
}
std::string matching(const std::string& pattern) {
  return fmt::format(R"({{"type":"string","pattern":{}}})",
                     json_string("^\\s*(" + pattern + ")\\s*$"));
}
/// Editors offer the words as they are listed, but they are read in any letter case, and "centre"
/// in either spelling.
std::string one_of(std::string_view words) {
  std::string pattern;
  for (const char c : std::string(words) + (words.find("centre") == words.npos ? "" : " center")) {
    pattern += c == ' ' ? "|" : std::string{'[', c, to_upper(c), ']'};
  }
  return either({R"({"enum":)" + json_strings(split(words, ' ')) + "}", matching(pattern)});
}
std::string object_of(const std::vector<std::string>& properties) {
  return R"({"type":"object","additionalProperties":false,"properties":{)" + items(properties) +
         "}}";
}

std::string value_schema(const KeySpec& key) {
  std::string string = either({R"({"type":"string"})", R"({"type":"number"})"});
  std::string flag = R"({"type":"boolean"})";
  const std::string digits = R"([-+.\deE]+)";
  std::string range = matching(digits + R"((\s*\.\.\s*)" + digits + ")?");
  const std::string bounded =
      fmt::format(R"({{"type":"number","minimum":{},"maximum":{}}})", key.low, key.high);
  std::string number = either({bounded, matching(digits)});
  std::string ranged = one_or_list(either({bounded, range}));
  std::string color = R"({"$ref":"#/definitions/color"})";
  switch (key.type) {
    case ValueType::number:
    case ValueType::whole:
      return number;
    case ValueType::ranged:
      return ranged;
    case ValueType::numbers:
      return one_or_list(ranged);
    case ValueType::range:
      return range;
    case ValueType::point:
      return pair_of(number);
    case ValueType::pair:
      return one_or_list(pair_of(ranged));
    case ValueType::place:
      return either({one_or_list(pair_of(ranged)), string});
    case ValueType::points:
      return list_of(pair_of(ranged));
    case ValueType::flag:
      return flag;
    case ValueType::flags:
      return one_or_list(flag);
    case ValueType::color:
      return color;
    case ValueType::paint:
      return one_or_list(either({color, one_of("random rainbow"), flag}));
    case ValueType::word:
      return one_of(key.words);
    case ValueType::words:
      return one_or_list(one_of(key.words));
    case ValueType::string:
      return string;
    case ValueType::strings:
      return one_or_list(R"({"type":["string","number"]})");
    case ValueType::maps:
      return one_or_list(one_or_list(string));
    case ValueType::table:
      return R"({"type":"object"})";
    case ValueType::edges:
      break;
  }
  const auto side = [&](std::string_view name) {
    return json_string(name) + ":" + either({ranged, one_of(key.words)});
  };
  return either({ranged, object_of(mapped(edge_names, side))});
}

/// `"name":schema`, with `doc` put into the schema.
std::string property(std::string_view name, std::string_view doc, const std::string& schema) {
  return fmt::format(R"({}:{{"description":{},{})", json_string(name), json_string(doc),
                     schema.substr(1));
}

/// The shapes that take the key, if only some do.
std::vector<std::string_view> shapes_of(const KeySpec& key, const TableSpec& table) {
  const std::uint16_t shapes = key.takers & table.takers & takes::wall;
  return taker_words(shapes == takes::wall ? 0 : shapes);
}

std::string table_schema(const TableSpec& table) {
  if (table.keys.empty()) {
    const std::string texts = R"({"type":"object","additionalProperties":{"type":"string"}})";
    return object_of({R"("en":)" + texts, R"("zh":)" + texts});
  }
  std::vector<std::string> properties;
  for (const KeySpec& key : table.keys) {
    if (find_key(table, key.key) != &key) continue;
    std::string schema = value_schema(key);
    const bool is_word = key.type == ValueType::word || key.type == ValueType::words;
    if (!is_word && !key.words.empty()) schema = either({schema, one_of(key.words)});
    if (key.type == ValueType::color)
      schema = either({schema});  // beside $ref, a description is ignored
    if (!key.fallback.empty())
      schema = fmt::format(R"({{"default":{},{})", key.fallback, schema.substr(1));
    std::string doc(translated_description(key.doc));
    if (const auto shapes = shapes_of(key, table); !shapes.empty()) {
      schema = fmt::format(R"({{"x-shapes":{},{})", json_strings(shapes), schema.substr(1));
      doc += tr(" For the shape {}.", alternatives(shapes));
    }
    properties.push_back(property(key.key, doc, schema));
  }
  if (!table.repeated) return object_of(properties);
  // A lone table, as in [balls], is read as a list of one.
  return fmt::format(R"({{"type":["array","object"],"items":{},"if":{{"type":"object"}},)"
                     R"("then":{{"$ref":"#/properties/{}/items"}}}})",
                     object_of(properties), table.name);
}

std::string word_entry(std::string_view word, std::string_view form, std::string_view doc) {
  return fmt::format(R"({{"word":{},"form":{},"doc":{}}})", json_string(word), json_string(form),
                     json_string(translated_description(doc)));
}

std::string vocabulary() {
  const auto entry_of = [](const SentenceWord& it) { return word_entry(it.word, it.form, it.doc); };
  std::vector<std::string> fields;
  std::vector<std::string> functions;
  std::vector<std::string> sounds;
  for (const PropertySpec& spec : property_specs()) {
    const bool of_world = spec.fits(takes::world);
    const std::string word = fmt::format("{}{}", of_world ? "world." : "", spec.word);
    (of_world ? functions : fields)
        .push_back(fmt::format(R"({{"takers":{},"readable":{},"writable":{},{})",
                               json_strings(taker_words(spec.takers)), spec.is(use::readable),
                               spec.is(use::writable), word_entry(word, word, spec.doc).substr(1)));
  }
  for (const TermWord& word : term_words())
    functions.push_back(word_entry(word.word, word.word, word.doc));
  for (const std::string_view word : split(sound_words, ' '))
    sounds.push_back(word_entry(word, fmt::format("play {}", word), tr("A sound.")));
  return fmt::format(
      R"({{"triggers":[{}],"actions":[{}],"fields":[{}],"functions":[{}],"sounds":[{}],"colors":{}}})",
      items(mapped(trigger_words(), entry_of)), items(mapped(action_words(), entry_of)),
      items(fields), items(functions), items(sounds), json_strings(color_names()));
}

}  // namespace

std::string json_schema() {
  std::vector<std::string> properties{property("format", tr("The version of the scene format."),
                                               fmt::format(R"({{"const":{}}})", format_version))};
  for (const TableSpec& table : table_specs())
    properties.push_back(
        property(table.name, translated_description(table.doc), table_schema(table)));
  const std::string color =
      either({R"({"enum":)" + json_strings(color_names()) + "}", R"({"type":"string"})"});
  return fmt::format(
      R"({{"$schema":"http://json-schema.org/draft-07/schema#","title":"Carom scene",)"
      R"("definitions":{{"color":{}}},"x-carom":{},{})",
      color, vocabulary(), object_of(properties).substr(1));
}

}  // namespace carom
