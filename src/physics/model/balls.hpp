#pragma once

#include <algorithm>
#include <carom/definitions.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/model/slots.hpp"

namespace carom::physics {

struct Surface {
  double bounce = 1;
  double friction = 0;

  friend bool operator==(const Surface&, const Surface&) = default;
};

/// Of two surfaces the duller decides.
inline Surface duller(Surface a, Surface b) {
  return {std::min(a.bounce, b.bounce), std::max(a.friction, b.friction)};
}

/// What is seldom read of a ball.
struct BallDetails {
  Surface surface;
  double ungrown_radius = 0;  // the least that it has had
  float load = 0;             // the force that it has lately borne in a pile
  std::uint8_t calm_ticks = 0;
  std::uint8_t crowded_ticks = 0;  // how long it has overlapped others
  std::uint8_t contacts = 0;       // in the last tick, modulo 256
  std::uint8_t full_ticks = 0;     // of moving, before it may try to grow again
  bool own_mass = false;           // otherwise it follows the radius
};

/// The balls, a column for each quantity. A ball's index is its row, which changes as rows are
/// removed or sorted by place; its slot stays.
struct Balls {
  enum Flag : std::uint8_t {
    held = 1,
    resting = 2,  // it has bonds, and nothing has happened to make them void
    piled = 4,    // it belongs to an island that the pile solver moves
    placed = 8,   // put down since the last tick, perhaps in a wall
    asleep = 16,
    crowded = 32,  // it overlapped another ball at the end of the last tick
  };

  std::vector<double> x, y, previous_x, previous_y, velocity_x, velocity_y;
  std::vector<double> radius, mass, angle, spin;
  std::vector<std::uint32_t> slot;
  std::vector<Group> group;
  std::vector<std::uint8_t> flags;
  std::vector<BallDetails> details;

  Slots<BallId> slots;
  std::vector<std::uint32_t> index_of_slot;
  std::vector<std::uint32_t> count_in_group;
  std::uint32_t held_count = 0;
  /// False until some ball has had a spin; until then no angle needs advancing.
  bool any_spin = false;
  bool any_friction = false;  // likewise
  /// Most worlds have one kind of surface, which then need not be fetched for each ball.
  bool mixed_surfaces = false;
  Surface common_surface;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(x.size()); }
  [[nodiscard]] Vec2 at(std::uint32_t i) const { return {x[i], y[i]}; }
  [[nodiscard]] Vec2 velocity(std::uint32_t i) const { return {velocity_x[i], velocity_y[i]}; }
  [[nodiscard]] Surface surface(std::uint32_t i) const {
    return mixed_surfaces ? details[i].surface : common_surface;
  }
  [[nodiscard]] BallId id(std::uint32_t i) const { return slots.id(slot[i]); }
  [[nodiscard]] bool is(std::uint32_t i, Flag flag) const { return (flags[i] & flag) != 0; }
  [[nodiscard]] bool both(std::uint32_t a, std::uint32_t b, Flag flag) const {
    return (flags[a] & flags[b] & flag) != 0;
  }
  [[nodiscard]] bool either(std::uint32_t a, std::uint32_t b, Flag flag) const {
    return ((flags[a] | flags[b]) & flag) != 0;
  }

  void set_at(std::uint32_t i, Vec2 place) {
    x[i] = place.x;
    y[i] = place.y;
  }
  void set_velocity(std::uint32_t i, Vec2 value) {
    velocity_x[i] = value.x;
    velocity_y[i] = value.y;
  }
  void set_spin(std::uint32_t i, double value) {
    spin[i] = value;
    any_spin = any_spin || value != 0;
  }
  void set(std::uint32_t i, Flag flag, bool on) {
    flags[i] = on ? flags[i] | flag : flags[i] & ~flag;
  }
  void set_surface(std::uint32_t i, Surface value);
  void set_radius(std::uint32_t i, double value);
  void set_group(std::uint32_t i, Group value);
  void set_held(std::uint32_t i, bool value);

  BallId add(const BallDef& definition);
  void remove(std::uint32_t i);
  /// Becomes some rows of `whole`, to be played for one tick. A ball's slot is its new row.
  void copy_rows(const Balls& whole, std::span<const std::uint32_t> rows);
  /// Gives back the spare room that adding many balls has left.
  void trim();
  /// Puts old row `order[i]` in row `i`. `spare` is working memory.
  void reorder(std::span<const std::uint32_t> order, std::vector<std::byte>& spare);
  void hash(Hasher& hasher) const;
};

}  // namespace carom::physics
