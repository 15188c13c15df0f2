#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/broad/broad_phase.hpp"
#include "physics/model/model.hpp"

namespace carom::physics {

/// Finds how far each rod and string is out from causes other than the solver, and which walls they
/// moor, as a tick begins. Returns whether any is out by more than is left alone.
bool measure_ties(Model& model);

/// Marks the balls that the scene has put deep into others, as a tick begins.
void mark_tangles(Model& model, const BroadPhase& broad);

/// Undoes overlap from other causes than the solver, and such error, at the end of a tick. It moves
/// balls, and adds no speed. Balls that must be moved form clusters with their neighbours, and each
/// is solved by itself.
class Separation {
 public:
  /// Looks only at the `suspects`, the balls that the scene has put down and, if `slack_ties`, the
  /// ties. Returns whether it had anything to do.
  bool run(Model& model, const BroadPhase& broad, std::span<const std::uint32_t> suspects,
           bool slack_ties);

  /// The balls that the scene has put down, grown or had moved, as of the last `run`.
  std::vector<std::uint32_t> unsettled;

 private:
  struct Member {
    std::uint32_t ball = none;  // none for the fixed end of a tie
    Vec2 start{};       // where the tick left it, or the nearest place that is clear of the walls
    Vec2 at{}, last{};  // after this pass, and the one before
    Vec2 checked{};     // its last place that is known to be clear of the walls
    Disc room{};        // where its centre need not be checked
    double radius = 0;
    double lightness = 0;  // the lighter of two moves the more
    double leash = never;  // px that it may be moved
    double give = 0;       // as a `Mover` has it
    double depth = 0;      // of its worst overlap at first, as a share of a radius

    std::uint8_t ring = 0;    // 0 if it overlaps; otherwise its steps from one that does
    bool in_the_open = true;  // no wall is within a radius of it
  };
  /// Two members must be from `least` to `most` px apart, give or take `slack`.
  struct Link {
    std::uint32_t a = 0, b = 0;
    double least = 0, most = never, slack = 0;
    std::uint64_t cluster = 0, first = 0, second = 0;  // ages, to sort by
  };
  struct Overlap {
    double deepest = 0, squares = 0;  // of the shares of a radius
    double of_ties = 0;               // the squares of those by which they are out
  };

  /// How a cluster's overlap came about.
  struct Cause {
    double deepest = 0;      // of its members' depths
    bool by_scene = false;   // and not by the solver's error
    bool was_stuck = false;  // it found no room in the last tick
    bool overfull = false;   // it is tangled, and has no way out
    bool spreads = false;    // it is tangled, and some of it may be moved any distance
  };

  std::uint32_t member(const Model& model, std::uint32_t ball, int ring);
  [[nodiscard]] bool is_suspect(const Balls& balls, std::uint32_t ball) const {
    return suspect_[ball] != 0 || balls.is(ball, Balls::overlapping);
  }
  void gather(const Model& model, const BroadPhase& broad);
  void gather_ties(const Model& model, std::size_t first);
  void gather_from_walls(const Model& model);
  void solve(Model& model, std::span<const Link> links);
  [[nodiscard]] bool is_overfull(const Model& model, double give) const;
  Cause list_cluster(const Model& model, std::span<const Link> links);
  bool let_walls_give(const Model& model, double share);
  int find_room(const Model& model, std::span<const Link> links, const Cause& cause);
  void start_over();
  void stay(const Model& model);
  Overlap relax(const Model& model, std::span<const Link> links, const Cause& cause,
                double allowed);
  bool project(std::span<const Link> links, double allowed);
  void buckle(const Model& model, std::span<const Link> links);
  [[nodiscard]] Overlap measure(std::span<const Link> links) const;
  bool pay(Model& model, bool must);
  static void keep_off_walls(const Model& model, Member& member);

  std::vector<Member> members_;
  std::vector<Link> links_;
  std::vector<std::uint8_t> suspect_;     // by ball
  std::vector<std::uint32_t> member_of_;  // by ball
  std::vector<std::uint32_t> roots_;      // by member
  std::vector<std::uint32_t> cluster_;    // the members of the one being solved
  struct Intruder {
    std::uint32_t ball = 0;
    std::uint8_t ticks = 0;  // for which its cluster has found no room
  };
  std::vector<Intruder> intruders_;
};

}  // namespace carom::physics
