#pragma once

// Which rules run in a tick, and in what order.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "game/arena.hpp"

namespace carom::playing {

/// What a rule is answering.
struct Event {
  ThingId first{};
  ThingId second{};
  ThingId acted_on{};  // the member that an action on a whole group has come to
  Vec2 at{};           // the point of contact, if there was one
  double time = 0;     // seconds since the game began
  double speed = 0;    // px/s at which the two closed
  std::optional<Vec2> click{};
  ThingId member{};             // that the rule's `each` has come to
  std::vector<ThingId> made{};  // by the rule's last `spawn`
  bool acts_on_made = false;    // `acted_on` is one of them
  // Where these were when an action began to wait, since they may be gone by its time.
  Vec2 first_at{};
  Vec2 second_at{};
  Vec2 member_at{};
};

/// An action that waits for its `after`.
struct Waiting {
  std::int64_t due = 0;
  std::uint16_t rule = 0;
  std::uint16_t action = 0;
  Event event;
};

/// By due tick, then as they came.
struct WaitingLine {
  [[nodiscard]] std::span<const Waiting> pending() const { return std::span(all).subspan(done); }

  std::vector<Waiting> all;
  std::size_t done = 0;  // at the front of `all`; they are dropped in bulk
};

/// A trigger other than a contact that has fired, and whose rule has yet to run.
struct Firing {
  std::uint16_t rule = 0;
  std::uint32_t times = 1;
  ThingId thing{};
  std::optional<Vec2> click{};
};

/// What the rules remember from tick to tick.
struct Agenda {
  void hash_into(Hasher& hasher, const Arena& arena) const;

  /// For each rule on a comparison, the serials of the things for which it held; 0 if on none.
  std::vector<std::vector<std::uint64_t>> holding;
  std::array<WaitingLine, 2> waiting;  // of play, and of looks

  /// For each rule, what its last delayed `spawn` made.
  std::vector<std::vector<ThingId>> made_late;

  // Of use within a tick only; kept so that a steady tick allocates nothing.
  std::vector<ThingId> chosen;
  std::vector<Roster::Member> members;
  std::vector<Firing> firings;
  std::vector<std::uint64_t> serials;
};

/// Answers the tick that the world has just made: `start`, then contacts in order, then actions
/// whose wait is over, then the other triggers in file order.
void run_rules(State& state);

}  // namespace carom::playing
