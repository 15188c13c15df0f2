#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/broad/broad_phase.hpp"
#include "physics/impacts/flights.hpp"
#include "physics/impacts/impact_time.hpp"

namespace carom::physics {

/// Something foreseen. It is void if a ball that it names has changed course since.
struct Event {
  enum class Kind : std::uint8_t {
    balls,          // `a` and `b` collide
    balls_overlap,  // they begin to pass through each other
    balls_resume,   // the search for their collision goes on
    wall,           // `a` hits a piece of wall `b`
    wall_overlap,
    escape,
    leg_end,  // `a` has flown as far as was searched
  };

  double time = 0;
  std::uint32_t a = 0, b = 0;
  std::uint32_t stamp = 0;   // of `a`
  std::uint32_t detail = 0;  // the stamp of ball `b`, or the piece of wall `b`
  Kind kind = Kind::balls;
};

/// How a ball lies and moves against a piece of wall at one instant.
struct WallApproach {
  WallApproach(const Motion& motion, const Pose& pose, const Piece& piece);

  Nearest nearest;
  double closing = 0;   // px/s
  double sliding = 0;   // px/s of its centre along the wall
  double pressing = 0;  // px/s² at which it would sink in
};

/// Plays a tick's collisions, each at its own instant, in order of time.
class Impacts {
 public:
  Impacts(Model& model, BroadPhase& broad, Flights& flights, std::vector<Event>& queue);

  /// `loose` are the near pairs that the resting solver has not dealt with. Returns the seconds
  /// played, which are less than a tick only if the work ran out.
  double run(std::span<const Pair> loose);

 private:
  // impacts.cpp
  void push(const Event& event);
  void play(const Event& event);
  void stall(std::uint32_t wall);
  [[nodiscard]] bool strained() const { return 2 * work_ > most_work_; }
  [[nodiscard]] Motion motion(std::uint32_t ball) const {
    return flights_.motion(model_, ball, now_);
  }

  // foresee.cpp
  void launch(std::uint32_t ball);
  void foresee_pair(std::uint32_t a, const Motion& motion_a, std::uint32_t b);
  Arrival time_to_close_ball(std::uint32_t a, std::uint32_t b, const Motion& relative);
  double foresee_walls(std::uint32_t ball, const Motion& course, double horizon);
  Arrival time_to_wall(std::uint32_t ball, const Motion& course, std::uint32_t slot,
                       const Pose& pose, const Piece& piece, double horizon);

  // sensing.cpp
  void sense_pair(std::uint32_t a, std::uint32_t b, const Motion& relative);
  void sense_wall(std::uint32_t ball, const Motion& course, std::uint32_t slot, double horizon);
  void sense_escape(std::uint32_t ball, const Motion& course, std::uint32_t slot, double horizon);
  void report_overlap(std::uint32_t a, std::uint32_t b, bool begins);
  void report_wall_overlap(std::uint32_t ball, std::uint32_t slot, std::uint32_t piece,
                           bool begins);
  void report_escape(std::uint32_t ball, std::uint32_t slot);

  // ball_bounce.cpp
  enum class Cramp : std::uint8_t { free, choked, stuck };
  double begin_hit(Flight& flight, bool on_wall);
  Cramp cramp(const Flight& flight);
  void bounce_balls(std::uint32_t a, std::uint32_t b);
  [[nodiscard]] bool in_crowd(std::uint32_t a, std::uint32_t b) const;
  void end_hit(Flight& flight, Vec2 velocity, bool pause);

  // wall_bounce.cpp
  void bounce_off_wall(std::uint32_t ball, std::uint32_t slot, std::uint32_t piece_index);
  bool pinches(std::uint32_t ball, std::uint32_t slot, const Piece& piece, double travel);

  Model& model_;
  Balls& balls_;
  BroadPhase& broad_;
  Flights& flights_;
  std::vector<Event>& queue_;
  double now_ = 0;  // seconds into the tick
  /// In units of one ball looked at. Counted rather than timed, so that every host agrees.
  std::size_t work_ = 0;
  std::size_t most_work_;
};

}  // namespace carom::physics
