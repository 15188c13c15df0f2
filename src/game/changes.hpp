#pragma once

// Changing a number, for good or for a time. When a change wears off, the number becomes what it
// would have been without it, whatever else has been done to it meanwhile.

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "game/arena.hpp"

namespace carom::playing {

/// A number that rules can change: a field of a thing or of the world, or else a variable.
struct Quantity {
  ThingId thing{};
  Field field{Property::variable};
  std::optional<std::uint32_t> variable{};  // indexes `Scene::variables`
};

struct Assignment {
  Action::Op op = Action::Op::assign;
  double value = 0;
  std::optional<double> up_to{};
  std::optional<double> down_to{};
  std::int64_t ends = never;  // tick
};

class Changes {
 public:
  /// A plain `=` for good also ends the quantity's timed changes.
  void apply(Arena& arena, const Quantity& quantity, const Assignment& how);
  /// Drops a quantity's timed changes, and leaves it as it is.
  void cancel(const Roster& roster, const Quantity& quantity);
  void wear_off(Arena& arena);
  void hash_into(Hasher& hasher) const;

 private:
  /// The changes to one quantity that have yet to wear off.
  struct Pending {
    Quantity quantity;
    double base = 0;      // what it would be without them
    bool absent = false;  // or that it would be absent
    double written = 0;   // what the last change left, to tell what motion has done since
    Vec2 course{};        // the thing's velocity before them, in case they stop it
    std::vector<Assignment> timed{};
  };
  struct Ledger {
    std::map<std::uint64_t, Pending> pending;
    std::size_t count = 0;  // of timed changes
    std::int64_t next_end = never;
  };

  Ledger& ledger_of(const Quantity& quantity);
  static void catch_up(Arena& arena, Pending& pending);
  static void rebuild(Arena& arena, Pending& pending, std::size_t ended);

  std::array<Ledger, 2> ledgers_;  // of play, and of looks
};

double value_of(const Arena& arena, const Quantity& quantity);

}  // namespace carom::playing
