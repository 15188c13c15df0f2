#include "game/roster.hpp"

#include <algorithm>

namespace carom::playing {

Roster::Roster(std::size_t names, std::size_t variables_each)
    : names_(names), variables_each_(variables_each) {}

void Roster::add(ThingId id, Record record) {
  Slots& own = table(id);
  const std::size_t slot = slot_of(id);
  if (slot >= own.things.size()) {
    own.things.resize(slot + 1);
    own.records.resize(slot + 1);
    own.variables.resize((slot + 1) * variables_each_);
  }
  record.serial = ++serials_;
  record.generation = generation_of(id);
  own.records[slot] = record;
  own.things[slot] = {};
  std::fill_n(own.variables.data() + slot * variables_each_, variables_each_, 0.0);
}

void Roster::trim() {
  tables_[balls].things.shrink_to_fit();
  tables_[balls].records.shrink_to_fit();
  for (Members& members : names_) members.list.shrink_to_fit();
}

std::size_t Roster::place_of(const Members& members, std::uint64_t serial) {
  const auto& list = members.list;
  if (list.empty() || list.back().serial < serial) return list.size();
  const auto older = [&](const Member& member) { return member.serial < serial; };
  return static_cast<std::size_t>(std::partition_point(list.begin(), list.end(), older) -
                                  list.begin());
}

void Roster::join(ThingId id, NameId name) {
  Members& members = names_[name];
  const Member member{.serial = record(id).serial,
                      .slot = static_cast<std::uint32_t>(slot_of(id)),
                      .sort = sort_of(id)};
  const std::size_t place = place_of(members, member.serial);
  if (place < members.list.size() && !members.list[place].present) {
    members.list[place] = member;
  } else {
    members.list.insert(members.list.begin() + static_cast<std::ptrdiff_t>(place), member);
  }
  members.first = std::min(members.first, place);
  ++members.living;
  ++total_;
  thing(id).name = name;
  thing(id).number = ++members.made;
}

void Roster::leave(ThingId id) {
  ++departures_;
  Members& members = names_[thing(id).name];
  auto& list = members.list;
  const std::size_t place = place_of(members, record(id).serial);
  if (place == list.size() || list[place].serial != record(id).serial) return;
  list[place].present = false;
  --members.living;
  --total_;
  if (list.size() > 2 * members.living + 16) {
    std::erase_if(list, [](const Member& member) { return !member.present; });
    members.first = 0;
  }
  while (members.first < list.size() && !list[members.first].present) ++members.first;
}

ThingId Roster::oldest(NameId name) const {
  ThingId found;
  each(name, [&](ThingId id) { found = id; }, 1);
  return found;
}

std::vector<ThingId> Roster::all(NameId name) const {
  std::vector<ThingId> found;
  found.reserve(count(name));
  each(name, [&](ThingId id) { found.push_back(id); });
  return found;
}

void Roster::keep_heading(ThingId id, std::optional<double> heading) {
  headings_.erase(serial(id));
  if (heading) headings_.emplace(serial(id), *heading);
}

std::optional<double> Roster::kept_heading(ThingId id) const {
  const auto found = headings_.find(serial(id));
  return found == headings_.end() ? std::nullopt : std::optional(found->second);
}

void Roster::hash_into(Hasher& hasher) const {
  for (const auto& [owner, heading] : headings_) {
    add_all(hasher, owner, heading);
  }
  for (std::size_t name = 0; name < names_.size(); ++name) {
    hasher.add(names_[name].made);
    each(static_cast<NameId>(name), [&](ThingId id) {
      const Record& own = record(id);
      add_all(hasher, own.serial, own.born, own.release, own.index, own.item, own.ranked,
              thing(id).number, thing(id).declaration);
      for (std::size_t i = 0; i < variables_each_; ++i) hasher.add(variable(id, i));
    });
  }
}

}  // namespace carom::playing
