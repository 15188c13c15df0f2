#pragma once

// Who is in the game: what is known of each thing, and the members of each name.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/hash.hpp"
#include "game/game.hpp"

namespace carom::playing {

void add_all(Hasher& hasher, auto... values) { (hasher.add(values), ...); }

/// What the rules need of a thing, beside its `Thing`.
struct Record {
  std::uint64_t serial = 0;  // from 1, in order of creation
  std::int64_t born = 0;     // tick
  std::int64_t release = 0;  // the tick at which a held ball is let go
  std::uint32_t generation = 0;
  std::uint32_t index = 0;  // how many times its declaration's `step` was added
  std::int16_t item = -1;   // of every list, from 0; -1 if each was drawn
  bool gone = false;        // removed by a rule, and kept until its event is over
  bool ranked = false;
  bool edge = false;
};

class Roster {
 public:
  enum Sort : std::uint8_t { balls, walls, ties };
  struct Member {
    std::uint64_t serial = 0;
    std::uint32_t slot = 0;
    Sort sort = balls;
    bool present = true;
  };

  Roster(std::size_t names, std::size_t variables_each);

  /// Enters a new thing, which belongs to no name until it joins one.
  void add(ThingId id, Record record);
  /// Gives the thing this name, and its next number.
  void join(ThingId id, NameId name);
  void leave(ThingId id);
  void restart_numbers(NameId name) { names_[name].made = 0; }
  void forget(ThingId id) {
    keep_heading(id, std::nullopt);
    record(id).generation = 0;
  }

  /// Gives back the spare room that adding many things has left.
  void trim();

  /// Whether it can still be read, which a removed thing can until it is forgotten.
  [[nodiscard]] bool knows(ThingId id) const {
    const std::uint32_t generation = generation_of(id);
    return generation != 0 && slot_of(id) < table(id).records.size() &&
           record(id).generation == generation;
  }
  [[nodiscard]] bool is_living(ThingId id) const { return knows(id) && !record(id).gone; }
  /// An earlier event of this tick may have removed a thing, or turned it into something else.
  [[nodiscard]] bool is_member(ThingId id, NameId name) const {
    return is_living(id) && thing(id).name == name;
  }

  /// 0 for a thing that it does not know.
  [[nodiscard]] std::uint64_t serial(ThingId id) const { return knows(id) ? record(id).serial : 0; }
  /// The heading of a thing that is still, and so has no velocity to hold it.
  void keep_heading(ThingId id, std::optional<double> heading);
  [[nodiscard]] std::optional<double> kept_heading(ThingId id) const;
  Thing& thing(ThingId id) { return table(id).things[slot_of(id)]; }
  [[nodiscard]] const Thing& thing(ThingId id) const { return table(id).things[slot_of(id)]; }
  Record& record(ThingId id) { return table(id).records[slot_of(id)]; }
  [[nodiscard]] const Record& record(ThingId id) const { return table(id).records[slot_of(id)]; }
  double& variable(ThingId id, std::size_t index) {
    return table(id).variables[slot_of(id) * variables_each_ + index];
  }
  [[nodiscard]] double variable(ThingId id, std::size_t index) const {
    return table(id).variables[slot_of(id) * variables_each_ + index];
  }
  [[nodiscard]] std::span<const Thing> ball_things() const { return tables_[balls].things; }
  [[nodiscard]] std::span<const Thing> wall_things() const { return tables_[walls].things; }
  [[nodiscard]] std::span<const Thing> tie_things() const { return tables_[ties].things; }

  [[nodiscard]] std::size_t count(NameId name) const { return names_[name].living; }
  [[nodiscard]] std::size_t total() const { return total_; }
  /// How often a thing has left a name.
  [[nodiscard]] std::uint64_t departures() const { return departures_; }
  /// No thing if the name has no member.
  [[nodiscard]] ThingId oldest(NameId name) const;

  /// In order of creation.
  [[nodiscard]] std::vector<ThingId> all(NameId name) const;
  /// The same, among some that are no longer `present`.
  [[nodiscard]] std::span<const Member> listed(NameId name) const {
    return std::span(names_[name].list).subspan(names_[name].first);
  }
  [[nodiscard]] ThingId id_of(Member member) const {
    const std::uint32_t generation = tables_[member.sort].records[member.slot].generation;
    if (member.sort == balls) return {.ball = {member.slot, generation}};
    if (member.sort == walls) return {.wall = {member.slot, generation}};
    return {.tie = {member.slot, generation}};
  }
  /// Visits up to `most` members in order of creation. `visit` must not add or remove any.
  template <typename Visit>
  void each(NameId name, Visit visit, std::size_t most = SIZE_MAX) const {
    const Members& own = names_[name];
    for (std::size_t i = own.first; i < own.list.size() && most > 0; ++i) {
      if (!own.list[i].present) continue;
      --most;
      visit(id_of(own.list[i]));
    }
  }

  void hash_into(Hasher& hasher) const;

 private:
  struct Slots {
    std::vector<Thing> things;
    std::vector<Record> records;
    std::vector<double> variables;
  };
  /// Sorted by serial. One that leaves is only marked, and the marked are swept out in bulk.
  struct Members {
    std::vector<Member> list;
    std::size_t first = 0;  // none before this is present
    std::size_t living = 0;
    std::uint32_t made = 0;
  };

  static Sort sort_of(ThingId id) { return id.ball ? balls : id.tie ? ties : walls; }
  // Of the three handles, two are all zero.
  static std::size_t slot_of(ThingId id) { return id.ball.slot | id.wall.slot | id.tie.slot; }
  static std::uint32_t generation_of(ThingId id) {
    return id.ball.generation | id.wall.generation | id.tie.generation;
  }
  static std::size_t place_of(const Members& members, std::uint64_t serial);
  Slots& table(ThingId id) { return tables_[sort_of(id)]; }
  [[nodiscard]] const Slots& table(ThingId id) const { return tables_[sort_of(id)]; }

  std::array<Slots, 3> tables_;
  std::vector<Members> names_;
  std::map<std::uint64_t, double> headings_;  // by serial
  std::size_t variables_each_;
  std::size_t total_ = 0;
  std::uint64_t serials_ = 0, departures_ = 0;
};

}  // namespace carom::playing
