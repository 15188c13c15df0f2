#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "lang/readers.hpp"
#include "lang/toml.hpp"
#include "lang/typing.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// Pairs of keys that say the same thing in two ways: a setting of one drops the other.
constexpr std::array<std::array<std::string_view, 2>, 5> rivals{{
    {"velocity", "speed"},
    {"velocity", "heading"},
    {"label", "labels"},
    {"to", "offset"},
    {"notes", "midi"},
}};

void mark(Node& node, const Span& span) {
  node.span = node.key_span = span;
  for (Node& item : node.items) mark(item, span);
}

/// What a person types: TOML, or a pair without its brackets, or words without their quotes.
Node value_of(std::string_view typed, const KeySpec* key) {
  const ValueType type = key != nullptr ? key->type : ValueType::ranged;
  const bool takes_words = type == ValueType::string || type == ValueType::strings;
  const std::string plain = takes_words ? std::string(typed) : plain_text(typed);
  auto value = plain.find(" #") == std::string::npos ? parse_toml_value(plain) : std::nullopt;
  if (!value && (type == ValueType::point || type == ValueType::pair || type == ValueType::place) &&
      plain.find(',') != std::string::npos)
    value = parse_toml_value("[" + plain + "]");
  if (value && (!takes_words || value->is(Node::Kind::string) || value->is(Node::Kind::list)))
    return *value;
  return {.kind = Node::Kind::string, .string = plain};
}

/// The table under `key`, which is made if it is absent.
Node& table_in(Node& parent, std::string_view key, const Span& span) {
  Node* found = parent.find(key);
  if (found == nullptr)
    return parent.items.emplace_back(Node{.span = span, .key = std::string(key), .key_span = span});
  if (found->is(Node::Kind::table)) return *found;
  // One value for all the edges becomes one for each.
  Node table{.span = span, .key = found->key, .key_span = span};
  for (const std::string_view side : edge_names) {
    if (key == "edges") table.items.emplace_back(*found).key = side;
  }
  return *found = std::move(table);
}

/// Sets `path`, with dots, in a table of the kind `spec`.
void put(Node& table, const TableSpec& spec, std::string_view path, std::string_view typed,
         const Span& span) {
  const std::vector<std::string_view> keys = split(path, '.');
  Node* parent = &table;
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) parent = &table_in(*parent, keys[i], span);
  Node value = value_of(typed, keys.size() == 1 ? find_key(spec, path) : nullptr);
  mark(value, span);
  value.key = keys.back();
  for (const auto& [one, other] : rivals) {
    if (path != one && path != other) continue;
    const std::string_view rival = path == one ? other : one;
    std::erase_if(table.items, [&](const Node& entry) { return entry.key == rival; });
  }
  Node* old = parent->find(keys.back());
  (old != nullptr ? *old : parent->items.emplace_back()) = std::move(value);
}

class Setter {
 public:
  Setter(Node& root, std::string_view path, std::string_view typed, const Span& span)
      : root_(root), path_(path), typed_(typed), span_(span) {}

  /// Whether the path names something. If not, `known` has what it might have begun with.
  bool apply() { return variable() || things() || single_table() || edge(); }

  std::vector<std::string_view> known;

 private:
  /// The rest of the path, if it begins with `name` and a dot.
  std::optional<std::string_view> after(std::string_view name) {
    known.push_back(name);
    if (path_.size() <= name.size() || !path_.starts_with(name) || path_[name.size()] != '.')
      return std::nullopt;
    return path_.substr(name.size() + 1);
  }

  bool variable() {
    Node* game = root_.find("game");
    Node* variables = game != nullptr ? game->find("vars") : nullptr;
    if (variables == nullptr) return false;
    const std::string_view name = path_.starts_with("vars.") ? path_.substr(5) : path_;
    for (const Node& entry : variables->items) known.emplace_back(entry.key);
    if (variables->find(name) == nullptr) return false;
    put(*variables, *find_table("text"), name, typed_, span_);
    return true;
  }

  bool thing(Node& table, std::string_view plural) {
    if (!table.is(Node::Kind::table)) return false;
    auto rest = after(plural);
    if (table.find("name") == nullptr && !rest) rest = after(plural.substr(0, plural.size() - 1));
    for (const Node* name : table.items_under("name")) {
      if (!rest) rest = after(name->string);
    }
    if (!rest) return false;
    const Node* variables = table.find("vars");
    const bool own = variables != nullptr && variables->find(*rest) != nullptr;
    put(table, *find_table(plural), own ? fmt::format("vars.{}", *rest) : std::string(*rest),
        typed_, span_);
    return true;
  }

  bool things() {
    bool found = false;
    for (const std::string_view plural : thing_tables) {
      Node* tables = root_.find(plural);
      if (tables == nullptr) continue;
      if (!tables->is(Node::Kind::list)) {
        found = thing(*tables, plural) || found;
        continue;
      }
      for (Node& table : tables->items) found = thing(table, plural) || found;
    }
    return found;
  }

  bool single_table() {
    for (const TableSpec& spec : table_specs()) {
      if (const auto rest = spec.repeated ? std::nullopt : after(spec.name)) {
        put(table_in(root_, spec.name, span_), spec, *rest, typed_, span_);
        return true;
      }
    }
    return false;
  }

  bool edge() {
    for (const std::string_view side : edge_names) {
      if (after(side) == "bounce") {
        put(table_in(root_, "world", span_), *find_table("world"), fmt::format("edges.{}", side),
            typed_, span_);
        return true;
      }
    }
    return false;
  }

  Node& root_;
  std::string_view path_;
  std::string_view typed_;
  Span span_;
};

}  // namespace

void apply_settings(Node& root, const std::vector<std::string>& settings, Faults& faults) {
  if (settings.size() > max_settings)
    faults.stop({}, tr("--set is past the limit of {} settings", max_settings));
  for (std::size_t index = 0; index < settings.size(); ++index) {
    const Span span{.setting = static_cast<int>(index)};
    const std::string_view setting = settings[index];
    if (!is_utf8(setting)) {
      faults.add({}, tr("a --set is not UTF-8 text; set the terminal's encoding to UTF-8"));
      continue;
    }
    const std::size_t equals = std::min(setting.find('='), setting.find("＝"));
    const std::string plain_path = plain_text(setting.substr(0, equals));
    const std::string_view path = trim(plain_path);
    if (equals == std::string_view::npos || split(path, '.').size() > max_nesting) {
      faults.add(span, tr("a setting is written KEY=VALUE, as in ball.count=50"));
      continue;
    }
    Setter setter(root, path,
                  trim(setting.substr(equals + plain_character(setting.substr(equals)).bytes)),
                  span);
    if (setter.apply()) continue;
    const std::string_view head = path.substr(0, path.find('.'));
    const std::string hint = did_you_mean(head, setter.known);
    faults.add_absent(
        span, tr("{} names no variable, or key of a thing or a table{}", quote(path),
                 hint.empty() ? tr("; write one such as ball.count or world.gravity") : hint));
  }
}

}  // namespace carom
