#pragma once

#include <cstdint>
#include <vector>

#include "physics/solver/contact_finder.hpp"
#include "physics/solver/pile.hpp"

namespace carom::physics {

/// Bodies and constraints that were put into an island together. Islands that meet in mid-tick are
/// joined by chaining their parts, which moves nothing in memory.
struct Part {
  Rows bodies{}, contacts{}, ties{};
  Rows constraints{};          // empty while it sleeps
  Step step{0, tick_seconds};  // of its bodies' aims
  std::uint32_t next = none;
};

/// Balls and walls with a mass that contacts and ties join. It is the only unit of decision: its
/// effort, its energy and its sleep come from its own state.
struct Island {
  std::uint32_t joined = 0;           // itself, or the island that it has become part of
  std::uint32_t first = 0, last = 0;  // parts
  std::uint32_t contacts = 0, ties = 0, walls = 0;
  std::uint32_t pile = none;      // if it is large, and takes one sweep to a step
  std::uint32_t steps = 1;        // in a tick
  std::uint32_t first_steps = 1;  // as the tick began
  std::uint32_t solves = 0;       // in this tick so far, with the steps that impacts have cut short
  std::uint32_t stamp = 0;        // voids a step that was queued before it changed
  Rows forest{};
  double until = tick_seconds;  // the end of its present step
  double mass = 0;              // of its balls and walls
  double effort = 0;            // the steps that it will want in the next tick
  double firmness = 0;          // a pile is as stiff as it would be with so many steps
  double needed_firmness = 0;   // for its load, which a small one may be firmer than
  double sinking = 0;           // the deepest in its last step, as a share of a radius
  double excess = 0;            // the same of a driven pile's other overlap, under load
  double stretch = 0;           // the most in its last step, as a share of a tie's length
  double closing = 0;           // the fastest blow in a pile in this tick, in radii a second
  double gain = 0;              // of energy, once what its bodies end the tick with is added
  double work = 0;              // that driven walls have done on a pile by holding it
  bool asleep = false;
  bool driven = false;            // a wall may do work on it
  bool towed = false;             // such a wall is tied to it
  bool turned = false;            // such a wall spins
  bool pressed = false;           // such a wall has stalled, and tries again
  bool meets_still_wall = false;  // against which that might press it
  bool struck = false;            // in an impact of this tick
  bool rebounds = false;          // from a wall, likewise
  bool forced = false;            // some body's acceleration changes from step to step
  bool gives = false;             // its solve has run away, so its contacts' forces are held
  bool spanned = false;           // its forest is up to date

  /// Of each wall that it touches or is tied to.
  void note_wall(const Wall& wall) {
    (wall.driven() ? driven : meets_still_wall) = true;
    turned = turned || (wall.driven() && wall.def.spin != 0);
    pressed = pressed || wall.has_stalled();
    asleep = asleep && !wall.changed && !wall.moves();
  }

  [[nodiscard]] bool is_pile() const { return pile != none; }
  [[nodiscard]] std::uint32_t constraints() const { return contacts + ties; }
  [[nodiscard]] bool is_small() const { return constraints() <= most_in_small_island; }
  /// Whether it leaves all that would bounce to the impacts, which know no order. One that a wall
  /// drives does not, for a press would strike it deeper in each tick.
  [[nodiscard]] bool bounces_exactly() const {
    return constraints() <= most_to_bounce_exactly && !driven;
  }
};

/// What the solver keeps beside each body.
struct Resident {
  std::uint32_t part = 0;
  std::uint32_t grain = 0;  // in the pile of that part, if it has one
  Sweep fence;              // what was searched for its neighbours
  Vec2 external{};          // its acceleration from all but its constraints
  Vec2 origin{};            // from where the work of that is yet to be counted
};

/// The islands of one tick, and which bodies and constraints are whose.
class Islands {
 public:
  /// A contact, and the bodies of its balls. The second is 0 for a wall.
  struct ContactEnds {
    std::uint32_t contact = 0, a = 0, b = 0;
  };

  /// Forms them from the model's contacts and ties.
  void form(Model& model, const BroadPhase& broad);
  /// Makes the constraints of an island that has none yet.
  void load(Model& model, Island& island, double now);
  /// Does so for a body's island if it sleeps.
  void wake(Model& model, std::uint32_t body, double now) {
    if (body != 0 && all[island_of(body)].asleep) load(model, all[island_of(body)], now);
  }
  /// Starts an island of one ball, which moves by `motion` from `now`.
  void add_ball(Model& model, std::uint32_t ball, const Motion& motion, double spin, double now);
  /// Has the solver take a contact whose balls are in islands, and makes those one. Returns it.
  std::uint32_t add_contact(Model& model, std::uint32_t contact, double now);
  /// Gives a contact to each pair of a pile's `neighbours`.
  void join_neighbours(Model& model, Island& island);
  void add_stop(Model& model, std::uint32_t body, std::uint32_t end, double now);
  void sever(Model& model, std::uint32_t contact);
  /// Severs the `fast` contacts of an island that has just been loaded, and appends their balls.
  void sever_fast(Model& model, const Island& island, std::vector<std::uint32_t>& released);
  /// Moves an island's bodies on to `step.start`, and aims them through that step.
  void retime(Model& model, Island& island, Step step);
  /// Takes back the impulses of one that is no pile. What was found against a wall that could not
  /// go on is no start for the next try.
  void unload(const Island& island);
  /// Changes a body's velocity at `now`, from outside its island.
  void kick(std::uint32_t body, Vec2 velocity, double rim, double now);

  [[nodiscard]] std::uint32_t body_of(std::uint32_t ball) const { return body_of_[ball]; }
  [[nodiscard]] std::uint32_t body_of(const Model& model, const TieEnd& end) const;
  [[nodiscard]] std::uint32_t island_of(std::uint32_t body) const {
    std::uint32_t island = residents[body].part;  // each part began as an island
    while (all[island].joined != island) island = all[island].joined;
    return island;
  }
  [[nodiscard]] const Pile& pile_of(std::uint32_t body) const {
    return piles[all[residents[body].part].pile];
  }
  Pile& pile_of(std::uint32_t body) { return piles[all[residents[body].part].pile]; }
  [[nodiscard]] bool in_net(std::uint32_t ball) const {
    return residents[body_of_[ball]].grain != 0 && !pile_of(body_of_[ball]).ties.empty();
  }
  [[nodiscard]] Step step_of(std::uint32_t body) const { return parts[residents[body].part].step; }
  [[nodiscard]] Aim aim(std::uint32_t body) const {
    const std::uint32_t grain = residents[body].grain;
    return grain == 0 ? system.aims[body] : pile_of(body).aim(grain);
  }
  [[nodiscard]] Motion motion(std::uint32_t body, double time) const {
    const Step step = step_of(body);
    return aim(body).motion(step.seconds).after(time - step.start);
  }
  [[nodiscard]] double rim(std::uint32_t body, double time) const {
    const Step step = step_of(body);
    const Aim own = aim(body);
    return own.start_rim + (own.rim - own.start_rim) * ((time - step.start) / step.seconds);
  }
  /// As its step starts, by the system's own aim.
  [[nodiscard]] Vec2 place_of(std::uint32_t body) const {
    return system.aims[body].middle - system.aims[body].start * (step_of(body).seconds / 2);
  }
  /// What a body's velocity would be as its step starts, had no constraint held it in this tick.
  [[nodiscard]] Vec2 unheld_velocity(std::uint32_t body) const {
    return system.unheld[body].velocity + residents[body].external * step_of(body).start;
  }
  void set_fence(std::uint32_t body, const Sweep& fence);
  /// Of a body's motion, and of its spin.
  [[nodiscard]] double kinetic(std::uint32_t body, Vec2 velocity, double rim) const {
    return kinetic_energy(velocity, rim) / system.bodies[body].inverse_mass;
  }

  /// Calls `visit` with each index in one of the ranges of an island's parts.
  template <typename Visit>
  void each(const Island& island, Rows Part::* range, Visit visit) const {
    for (std::uint32_t part = island.first; part != none; part = parts[part].next) {
      const Rows rows = parts[part].*range;
      for (std::uint32_t i = rows.first; i < rows.last; ++i) visit(i);
    }
  }

  /// Calls `visit` with the body of each of an island's walls, which come last in their parts.
  template <typename Visit>
  void each_wall(const Island& island, Visit visit) const {
    for (std::uint32_t part = island.first, left = island.walls; left > 0;
         part = parts[part].next) {
      const Rows rows = parts[part].bodies;
      for (std::uint32_t end = rows.last; end > rows.first && system.bodies[end - 1].ball == none;
           --end, --left)
        visit(end - 1);
    }
  }
  /// Calls `visit` with each constraint that a step solves as any island's, in doubles.
  template <typename Visit>
  void each_general(const Island& island, Visit visit) const {
    if (!island.is_pile()) return each(island, &Part::constraints, visit);
    for (const std::uint32_t index : piles[island.pile].others) visit(index);
  }

  System system;
  std::vector<Island> all;
  std::vector<Part> parts;
  std::vector<Pile> piles;              // some are only kept for their memory
  std::vector<Resident> residents;      // by body
  std::vector<std::uint16_t> supports;  // by body: its loaded contacts
  std::vector<std::uint32_t> ties;      // slots, by part

 private:
  void list_nodes(const Model& model);
  void sort_contacts(const Model& model);
  std::uint32_t start_island(double now);
  std::uint32_t merge(Model& model, std::uint32_t a, std::uint32_t b);
  void adopt(Model& model, Island& whole, const Island& other);
  void add_constraint(const Model& model, Island& island, Constraint constraint, Step step);
  [[nodiscard]] Pair grains_of(std::uint32_t a, std::uint32_t b) const {
    return {residents[a].grain, residents[b].grain};
  }
  [[nodiscard]] bool is_net(const Model& model, const Island& island) const;
  [[nodiscard]] bool is_heap(const Model& model, const Island& island) const;
  void load_lanes(Model& model, Island& island, bool net);
  [[nodiscard]] bool goes_in_net(const Model& model, std::uint32_t slot) const;
  static bool is_steady(const Model& model, const Island& island, std::uint32_t ball);
  void accelerate(const Model& model, Island& island, std::uint32_t body, Step step);
  void accelerate(const Model& model, Island& island, const Part& part);
  void move_on(const Part& part, Step last);
  std::uint32_t append(Model& model, const Constraint& constraint, double now);

  std::vector<std::uint32_t> body_of_;  // by ball; 0 if it has none
  /// The nodes of the graph are the balls by slot, then the walls by slot.
  std::vector<std::uint32_t> parent_, nodes_, of_node_, counts_, others_;
  std::vector<ContactEnds> contacts_, unsorted_;  // the first by part
  std::uint32_t piles_in_use_ = 0;
};

}  // namespace carom::physics
