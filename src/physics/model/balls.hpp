#pragma once

#include <algorithm>
#include <array>
#include <carom/definitions.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/model/calm.hpp"
#include "physics/model/slots.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

struct Surface {
  double bounce = 1;
  double friction = 0;

  [[nodiscard]] bool is_lossy() const { return bounce < 1 || friction > 0; }
  friend bool operator==(const Surface&, const Surface&) = default;
};

/// Of two surfaces the duller decides.
inline Surface duller(Surface a, Surface b) {
  return {std::min(a.bounce, b.bounce), std::max(a.friction, b.friction)};
}

/// How hemmed in a ball has lately been; `tolerances.hpp` has the scales.
struct Strain {
  float crowding = 0;
  float rattle = 0;
  std::uint8_t meetings = 0;  // that add to its crowding, in this tick so far
  std::uint8_t bounces = 0;   // that the solver has given it, likewise
  bool joined = false;        // one of them was with a packed ball
  bool tangled = false;       // the scene has put it deep into another
};

enum class Crowding : std::uint8_t { loose, packed, heaped };

/// What is seldom read of a ball.
struct BallDetails {
  Surface surface;
  float effort = 0;    // the steps that its island wants in a tick
  float firmness = 0;  // of its pile, if it was in one
  Calm calm{};
  /// For which its cluster has found no room. It counts the higher, the deeper the overlap is.
  std::uint8_t overlap_ticks = 0;
  bool own_mass = false;  // otherwise it follows the radius
  bool thrown = false;    // since the solver last had it
};

/// The balls, a column for each quantity. A ball's index is its row, which changes as rows are
/// removed or sorted by place; its slot stays.
struct Balls {
  enum Flag : std::uint8_t {
    held = 1,
    resting = 2,  // it had contacts in the last tick
    packed = 4,   // it is in a lossy crowd, whose meetings are the solver's
    placed = 8,   // put down since the last tick, perhaps in a wall
    asleep = 16,
    overlapping = 32,  // the scene has put it, or may have put it, into other balls
    forced = 64,       // it has forces of its own
    tied = 128,
  };

  std::vector<double> x, y, previous_x, previous_y, velocity_x, velocity_y;
  std::vector<double> radius, mass, angle, spin;
  std::vector<std::uint32_t> slot;
  std::vector<std::uint64_t> age;  // greater for what was made later
  std::vector<Strain> strain;
  std::vector<Group> group;
  std::vector<std::uint8_t> flags;
  std::vector<BallDetails> details;

  Slots<BallId> slots;
  std::vector<std::uint32_t> index_of_slot;
  std::vector<std::uint32_t> count_in_group;
  std::vector<Forces> forces_of_slot;  // of those that are forced
  std::uint32_t held_count = 0, forced_count = 0;
  /// False until some ball has had a spin; until then no angle needs advancing.
  bool any_spin = false;
  bool any_strain = false;  // now
  /// Most worlds have one kind of surface, which then need not be fetched for each ball.
  bool mixed_surfaces = false;
  Surface common_surface;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(x.size()); }
  [[nodiscard]] Vec2 at(std::uint32_t i) const { return {x[i], y[i]}; }
  [[nodiscard]] Vec2 velocity(std::uint32_t i) const { return {velocity_x[i], velocity_y[i]}; }
  [[nodiscard]] Surface surface(std::uint32_t i) const {
    return mixed_surfaces ? details[i].surface : common_surface;
  }
  [[nodiscard]] Forces forces(std::uint32_t i) const {
    return is(i, forced) ? forces_of_slot[slot[i]] : Forces{};
  }
  /// Whether its acceleration depends on its velocity.
  [[nodiscard]] bool is_resisted(std::uint32_t i) const {
    return forces(i).drag != 0 || forces(i).slowing != 0;
  }
  [[nodiscard]] BallId id(std::uint32_t i) const { return slots.id(slot[i]); }
  [[nodiscard]] bool is(std::uint32_t i, Flag flag) const { return (flags[i] & flag) != 0; }
  [[nodiscard]] bool both(std::uint32_t a, std::uint32_t b, Flag flag) const {
    return (flags[a] & flags[b] & flag) != 0;
  }
  [[nodiscard]] bool either(std::uint32_t a, std::uint32_t b, Flag flag) const {
    return ((flags[a] | flags[b]) & flag) != 0;
  }

  /// The older of two first, with no branch to mispredict.
  [[nodiscard]] std::array<std::uint32_t, 2> by_age(std::uint32_t a, std::uint32_t b) const {
    const std::uint32_t swap = (a ^ b) & -static_cast<std::uint32_t>(age[a] > age[b]);
    return {a ^ swap, b ^ swap};
  }
  /// Whether two balls pass through each other while they are being parted.
  [[nodiscard]] bool both_tangled(std::uint32_t a, std::uint32_t b) const {
    return any_strain && strain[a].tangled && strain[b].tangled;
  }
  /// Whether it is in a crowd that has no room to bounce.
  [[nodiscard]] bool is_jammed(std::uint32_t i) const {
    return any_strain && strain[i].rattle == jam_rattle;
  }
  /// Whether its cluster overlaps deeply, and has found no room to part in.
  [[nodiscard]] bool is_crushed(std::uint32_t i) const {
    return details[i].overlap_ticks >= ticks_to_halt_growth;
  }
  [[nodiscard]] Crowding crowding(std::uint32_t i) const {
    if (!is(i, packed)) return Crowding::loose;
    return strain[i].crowding > heaped_crowding ? Crowding::heaped : Crowding::packed;
  }
  [[nodiscard]] Crowding crowding(std::uint32_t a, std::uint32_t b) const {
    return std::max(crowding(a), crowding(b));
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
    spin[i] = value + 0.0;  // never -0, which only some ticks would make +0
    any_spin = any_spin || value != 0;
  }
  void set(std::uint32_t i, Flag flag, bool on) {
    flags[i] = on ? flags[i] | flag : flags[i] & ~flag;
  }
  /// Counts meetings, or loaded contacts, towards a ball's crowding.
  void note_meeting(std::uint32_t i, bool joins, int count = 1) {
    strain[i].meetings = std::min<int>(strain[i].meetings + count, most_crowding);
    strain[i].joined = strain[i].joined || joins;
    any_strain = true;
  }
  /// Makes `packed` and `any_strain` agree with the strains.
  void note_strain();
  void set_surface(std::uint32_t i, Surface value);
  void set_radius(std::uint32_t i, double value);
  void set_group(std::uint32_t i, Group value);
  void set_held(std::uint32_t i, bool value);
  void set_forces(std::uint32_t i, const Forces& value);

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
