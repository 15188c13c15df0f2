#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/broad/broad_phase.hpp"
#include "physics/impacts/blow.hpp"
#include "physics/impacts/event_queue.hpp"
#include "physics/impacts/flights.hpp"
#include "physics/impacts/impact_time.hpp"

namespace carom::physics {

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
  Impacts(Model& model, BroadPhase& broad, Flights& flights, EventQueue& queue, Blow& blow);

  /// `loose` are the near pairs that the resting solver has not dealt with. Returns the seconds
  /// played, which are less than a tick only if the work ran out.
  double run(std::span<const Pair> loose, const Workers& workers);

 private:
  // impacts.cpp
  void foresee_all(std::span<const Pair> loose, const Workers& workers);
  void prefetch() const;
  void play(const Event& event);
  void stall(std::uint32_t wall);

  [[nodiscard]] Motion motion(std::uint32_t ball) const {
    return flights_.motion(model_, ball, now_);
  }

  // foresee.cpp
  void launch(std::uint32_t ball);
  void foresee_pair(std::uint32_t a, const Motion& motion_a, std::uint32_t b);
  [[nodiscard]] Event collision(std::uint32_t a, std::uint32_t b, const Motion& relative) const;
  [[nodiscard]] Arrival time_to_close_ball(std::uint32_t a, std::uint32_t b,
                                           const Motion& relative) const;
  double foresee_walls(std::uint32_t ball, const Motion& course, double horizon);
  /// Something that a piece of wall will do to a ball, and in how many seconds.
  struct Meeting {
    double seconds = never;
    Event::Kind kind = Event::Kind::wall;
  };
  Meeting meet_wall(std::uint32_t ball, const Motion& course, std::uint32_t slot, const Pose& pose,
                    const Piece& piece, double horizon);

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
  double catch_up(Flight& flight) const;
  double begin_hit(Flight& flight);
  Cramp cramp(const Flight& flight, double bounce);
  void bounce_balls(std::uint32_t a, std::uint32_t b);
  [[nodiscard]] bool hemmed_in(std::uint32_t ball) const;
  [[nodiscard]] double crowd_speed(std::uint32_t a, std::uint32_t b, double bounce) const;
  void end_hit(Flight& flight, Vec2 velocity, bool pause);

  // blow.cpp
  std::uint32_t body_of(std::uint32_t ball);
  void strike(std::uint32_t body);
  [[nodiscard]] bool is_firm(const Blow::Body& under, const Blow::Link& link, double closing) const;
  bool engage(std::size_t index);
  bool relax_blow(int sweep);
  void spread_blow(std::uint32_t a, std::uint32_t b);

  // wall_bounce.cpp
  void bounce_off_wall(std::uint32_t ball, std::uint32_t slot, std::uint32_t piece_index);
  void support(std::uint32_t ball, std::uint32_t slot, std::uint32_t piece_index);
  bool pinches(std::uint32_t ball, std::uint32_t slot, const Piece& piece, double travel);

  Model& model_;
  Balls& balls_;
  BroadPhase& broad_;
  Flights& flights_;
  EventQueue& queue_;
  Blow& blow_;
  double now_ = 0;  // seconds into the tick
  /// In units of one ball looked at. Counted rather than timed, so that every host agrees.
  std::size_t work_ = 0;
  std::size_t most_work_ = 0;
};

}  // namespace carom::physics
