#include "lang/symbols.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace carom {

void NameTable::set(const std::string& name, std::uint32_t index) {
  indices_[name] = index;
  longest_ = std::max(longest_, name.size());
}

std::optional<std::uint32_t> NameTable::find(std::string_view name) const {
  const auto found = indices_.find(name);
  if (found == indices_.end()) return std::nullopt;
  return found->second;
}

std::vector<std::string_view> NameTable::names() const {
  return mapped(indices_, [](const auto& entry) { return std::string_view(entry.first); });
}

Symbols::Symbols(const Scene& scene) : takers(scene.names.size()), choices(scene.variables.size()) {
  for (std::uint32_t i = 0; i < scene.names.size(); ++i) groups.set(scene.names[i], i);
  for (std::uint32_t i = 0; i < scene.variables.size(); ++i)
    variables.set(scene.variables[i].name, i);
  for (std::uint32_t i = 0; i < scene.thing_variables.size(); ++i)
    thing_variables.set(scene.thing_variables[i], i);
  for (const Declaration& declaration : scene.declarations) {
    for (const NameId name : declaration.name) takers[name] |= declaration.takers();
  }
}

void Symbols::add_choices(const Knob& knob) {
  for (std::uint32_t i = 0; i < knob.choice_words.size(); ++i)
    choices[knob.variable].set(knob.choice_words[i], i + 1);
}

bool Symbols::is_tie(NameId name) const { return (takers[name] & takes::tie) != 0; }

bool Symbols::is_ball(NameId name) const { return (takers[name] & takes::ball) != 0; }

}  // namespace carom
