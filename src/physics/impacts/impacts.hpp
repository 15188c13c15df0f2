#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/impacts/foresight.hpp"
#include "physics/impacts/resolver.hpp"
#include "physics/solver/solver.hpp"

namespace carom::physics {

/// The memory that playing a tick's events needs.
struct Workspace {
  Islands islands;
  Solver solver;
  Resolver resolver;
  Flights flights;
  EventQueue queue;
  Watches watches;
  std::vector<Event> instant, deferred;
  std::vector<std::uint32_t> near, parent, listed;
};

/// Plays a tick's impacts and its islands' steps, in order of time.
class Impacts {
 public:
  Impacts(Model& model, BroadPhase& broad, Workspace& space);

  /// `loose` are the near pairs that are no contacts. Returns the seconds played, which are less
  /// than a tick only if the work ran out.
  double run(std::span<const Pair> loose, const Workers& workers);
  [[nodiscard]] const Courses& courses() const { return courses_; }

 private:
  void set_out(const Workers& workers);
  void gather_round(std::uint32_t slot);
  bool follow(std::uint32_t slot);
  void start_islands();
  const Event* next();
  [[nodiscard]] bool is_valid(const Event& event) const;
  void play(const Event& event);
  void play_plain(const Event& event);
  void play_instant(const Event& first);
  void look_round(const Event& event);
  void play_together(std::span<const Event> events);
  void step(std::uint32_t index, bool cut_short);
  void restep(std::uint32_t body);
  void solve(std::uint32_t index);
  void redirect(std::uint32_t slot, std::uint32_t island, bool struck);

  Model& model_;
  BroadPhase& broad_;
  Workspace& space_;
  Islands& islands_;
  EventQueue& queue_;
  Courses courses_;
  Foresight foresight_;
  double now_ = 0;  // seconds into the tick
};

}  // namespace carom::physics
