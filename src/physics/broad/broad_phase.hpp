#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "physics/broad/ghost_grid.hpp"
#include "physics/broad/stream.hpp"
#include "physics/broad/wall_map.hpp"
#include "physics/model/model.hpp"

namespace carom::physics {

/// Who may meet whom in this tick.
class BroadPhase {
 public:
  /// Sorts the balls' rows by place every so often, so that neighbours are near in memory.
  void sort_rows(Model& model);
  void find(Model& model, const Workers& workers);

  /// Notes that a ball will now cover `disc`, as the `stream` has it, and appends the other balls
  /// that may come into it.
  void move(Model& model, std::uint32_t ball, const Disc& disc, RoomyList<std::uint32_t>& found);
  /// Adds to `near_walls` the balls that a wall may now reach.
  void add_near(const Model& model, std::uint32_t wall);
  /// What a ball was expected to cover as the tick began.
  [[nodiscard]] Sweep sweep(std::uint32_t ball) const { return sweeps_[ball]; }
  [[nodiscard]] bool collides(const Balls& balls, std::uint32_t ball) const {
    return role_[balls.group[ball]].collides;
  }
  /// How many do.
  [[nodiscard]] std::size_t colliding() const { return colliding_; }
  [[nodiscard]] bool senses(const Balls& balls, std::uint32_t ball) const {
    return role_[balls.group[ball]].senses;
  }
  /// Whether a ball collides with others, or is watched as it passes through them.
  [[nodiscard]] bool meets_balls(const Balls& balls, std::uint32_t ball) const {
    return role_[balls.group[ball]].meets();
  }
  /// Fetches what `move` will read first.
  void prefetch(std::uint32_t ball) const {
    if (gridded_) grid_.prefetch(ball);
  }

  [[nodiscard]] const Stream& stream() const { return stream_; }
  [[nodiscard]] const WallMap& wall_map() const { return wall_map_; }
  [[nodiscard]] bool has_ghosts() const { return ghosts_.any(); }
  /// The balls that collide with others, or sense them, but for the ghosts.
  [[nodiscard]] const std::vector<std::uint32_t>& members() const { return members_; }
  /// Balls whose sweeps overlap.
  [[nodiscard]] const std::vector<Pair>& pairs() const { return pairs_; }
  /// Those of them whose first is a ghost.
  [[nodiscard]] std::span<const Pair> pairs_with_ghosts() const {
    return std::span(pairs_).subspan(pairs_of_members_);
  }
  /// Balls whose sweeps may meet a wall.
  [[nodiscard]] const std::vector<std::uint32_t>& near_walls() const { return near_walls_; }
  /// Other balls, each with the slot of a zone that holds all of its sweep.
  [[nodiscard]] const std::vector<Pair>& in_zones() const { return in_zones_; }
  /// Balls too fast for one sweep, or in the stream. Theirs covers only where they start.
  [[nodiscard]] const std::vector<std::uint32_t>& fast() const { return fast_; }

 private:
  /// What a group's balls do about others.
  struct Role {
    bool senses = false, collides = false;

    [[nodiscard]] bool meets() const { return senses || collides; }
  };
  struct Chunk {
    std::vector<std::uint32_t> near_walls, fast, listed;
    std::vector<Pair> in_zones;
  };

  void assign_roles(const Model& model);
  void list_members(const Balls& balls);
  void survey(Model& model, Rows rows, Chunk& chunk);
  void look_closer(const Model& model, std::uint32_t ball, Chunk& chunk);
  void pair_up(Model& model, const Workers& workers);

  std::vector<Role> role_;                      // by group
  std::vector<Group> groups_in_use_, meeting_;  // the second are those that meet any balls
  std::size_t colliding_ = 0, pairs_of_members_ = 0;
  bool gridded_ = false;

  Sweeps sweeps_;
  Stream stream_;
  WallMap wall_map_;
  Grid grid_;
  GhostGrid ghosts_;
  std::vector<Chunk> chunks_;
  std::vector<std::uint32_t> members_, near_walls_, fast_, order_;
  std::vector<Pair> pairs_, in_zones_;
  std::vector<std::byte> spare_;
};

}  // namespace carom::physics
