#include "lang/table.hpp"

#include "base/lists.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

/// Points to the table that has `key`, if one has.
std::string where_it_belongs(std::string_view key) {
  for (const TableSpec& spec : table_specs()) {
    if (find_key(spec, key) != nullptr) return tr("; it belongs under {}", spec.heading());
  }
  return {};
}

/// Points to what was meant by a key that is not among `known`.
std::string hint_for(std::string_view key, const std::vector<std::string_view>& known) {
  const std::string elsewhere = where_it_belongs(key);
  return elsewhere.empty() || !known_synonym(key, known).empty() ? did_you_mean(key, known)
                                                                 : elsewhere;
}

}  // namespace

Table::Table(const Node& node, const TableSpec& spec, Faults& faults)
    : node_(node), spec_(spec), faults_(faults) {
  for (const Node& entry : node.items) {
    if (find_key(spec, entry.key) != nullptr) continue;
    std::vector<std::string_view> known;
    for (const KeySpec& key : spec.keys) {
      if ((key.takers & spec.takers) != 0) known.push_back(key.key);
    }
    const std::string hint = hint_for(entry.key, known);
    faults.add(entry.key_span,
               spec.repeated ? tr("{} have no key {}{}", spec.name, quote(entry.key), hint)
                             : tr("{} has no key {}{}", spec.heading(), quote(entry.key), hint));
  }
}

const Node* Table::find(std::string_view key) const {
  return find_key(spec_, key) != nullptr ? node_.find(key) : nullptr;
}

const Node* Table::require(std::string_view key) const {
  const Node* value = find(key);
  // A key that is only misspelt has been reported already.
  const bool misspelt = any_of(node_.items, [&](const Node& entry) {
    return find_key(spec_, entry.key) == nullptr && !did_you_mean(entry.key, {key}).empty();
  });
  if (value == nullptr && !misspelt) {
    faults_.add_absent(node_.span, tr("this {} needs the key {}", spec_.heading(), quote(key)));
  }
  return value;
}

std::vector<const Node*> Table::entries(std::string_view key) const {
  const Node* value = find(key);
  if (value == nullptr) return {};
  if (value->is(Node::Kind::table)) return mapped(value->items, [](const Node& it) { return &it; });
  values(key).refuse(*value, tr("a table, as in {{ a = 1 }}"));
  return {};
}

std::vector<const Node*> Table::choices(std::string_view key) const {
  const Node* value = find(key);
  return value != nullptr ? values(key).choices(*value) : std::vector<const Node*>{};
}

std::vector<const Node*> Table::items(std::string_view key) const {
  return find_key(spec_, key) != nullptr ? node_.items_under(key) : std::vector<const Node*>{};
}

const Node* Table::string(std::string_view key) const {
  const Node* value = find(key);
  return value != nullptr && values(key).is_string(*value) ? value : nullptr;
}

ValueReader Table::values(std::string_view key) const {
  const KeySpec* own = find_key(spec_, key);
  return {own != nullptr ? *own : *find_by(spec_.keys, &KeySpec::key, key), faults_};
}

void Table::exclude(std::string_view first, std::string_view second) const {
  if (find(first) != nullptr && find(second) != nullptr) {
    faults_.add(find(second)->key_span, tr("give either {} or {}, not both", first, second));
  }
}

void Table::read_properties(std::uint16_t takers, Numbers& target) const {
  for (const PropertySpec& spec : property_specs()) {
    if ((spec.key_takers() & takers) == 0) continue;
    if (spec.usual) target[spec.property] = {*spec.usual};
    read(spec.word, target[spec.property]);
  }
}

std::vector<Table> tables_of(const Node& root, std::string_view name, Faults& faults) {
  std::vector<Table> tables;
  const Node* value = root.find(name);
  if (value == nullptr) return tables;
  const TableSpec& spec = *find_table(name);
  for (const Node* item : spec.repeated ? items_or_self(*value) : std::vector<const Node*>{value}) {
    if (item->is(Node::Kind::table)) {
      tables.emplace_back(*item, spec, faults);
    } else {
      faults.add(value->key_span, tr("{} is a table, headed {}", name, spec.heading()));
    }
  }
  return tables;
}

void check_top_level(const Node& root, Faults& faults) {
  std::vector<std::string_view> known{"format"};
  for (const TableSpec& spec : table_specs()) known.push_back(spec.name);
  for (const Node& entry : root.items) {
    if (contains(known, entry.key)) continue;
    faults.add(entry.key_span, tr("a scene has no table or key {}{}", quote(entry.key),
                                  hint_for(entry.key, known)));
  }
}

}  // namespace carom
