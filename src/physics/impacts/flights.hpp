#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "physics/impacts/motion.hpp"
#include "physics/model/model.hpp"
#include "physics/prefetch.hpp"

namespace carom::physics {

/// The last wall whose push has reached a ball in this tick, at first hand or through other balls.
struct Brace {
  std::uint32_t wall = none;
  float normal_x = 0, normal_y = 0;
};

/// The course of a ball that does anything but fall freely for the whole tick.
struct Flight {
  Motion motion;         // from `since`
  double since = 0;      // seconds into the tick
  double spin = 0;       // degrees/s
  double angle = 0;      // at `since`
  Vec2 kept_velocity{};  // what it has but has no room to use in this tick
  Brace brace{};
  std::uint32_t ball = 0;
  std::uint32_t stamp = 0;  // counts changes of course: an event foreseen before one is void
  std::uint32_t hits = 0;
  std::uint32_t cramped_hits = 0;  // those that came with next to no travel since the last
  std::uint16_t braced_pushes = 0;
  std::uint16_t rattles = 0;  // cramped hits that went from wall to wall
  bool planned = false;       // still on the course that the resting solver gave it
  bool paused = false;        // stopped for the rest of the tick
  bool unsupported = false;   // knocked off such a course, and not yet back on its wall
  bool off_wall = false;      // its last hit was on a wall
};

/// The flights of one tick. Most balls of a gas have none, and are read from their columns.
class Flights {
 public:
  /// `busy` is how many of the balls may well need a flight.
  void reset(std::uint32_t ball_count, std::size_t busy) {
    flights_.reserve(headroom(busy, 4));
    for (const Flight& flight : all()) index_[flight.ball] = none;
    count_ = 0;
    top_speed_squared = 0;
    index_.resize(ball_count, none);
  }

  [[nodiscard]] const Flight* find(std::uint32_t ball) const {
    return index_[ball] == none ? nullptr : &flights_[index_[ball]];
  }
  /// Starts a flight if the ball has none, which may move all the others.
  Flight& of(const Model& model, std::uint32_t ball) {
    if (index_[ball] == none) start(model, ball, make_room(1));
    return flights_[index_[ball]];
  }
  /// Returns the first of `count` new places, which threads may `start` flights in.
  std::uint32_t make_room(std::size_t count) {
    if (flights_.size() < count_ + count) flights_.resize(count_ + count);
    return static_cast<std::uint32_t>(std::exchange(count_, count_ + count));
  }
  void start(const Model& model, std::uint32_t ball, std::uint32_t place) {
    const Balls& balls = model.balls;
    index_[ball] = place;
    flights_[place] = {.motion = falling(model, ball),
                       .spin = balls.any_spin ? balls.spin[ball] : 0,
                       .angle = balls.any_spin ? balls.angle[ball] : 0,
                       .ball = ball};
  }
  [[nodiscard]] std::uint32_t hits(std::uint32_t ball) const {
    return index_[ball] == none ? 0 : flights_[index_[ball]].hits;
  }
  void prefetch(std::uint32_t ball) const { physics::prefetch(index_[ball]); }
  [[nodiscard]] std::uint32_t stamp(std::uint32_t ball) const {
    return index_[ball] == none ? 0 : flights_[index_[ball]].stamp;
  }
  /// A ball's motion from `time` on.
  [[nodiscard]] Motion motion(const Model& model, std::uint32_t ball, double time) const {
    const Flight* flight = find(ball);
    if (flight != nullptr) return flight->motion.after(time - flight->since);
    return falling(model, ball).after(time);
  }

  /// Sets the course that moves a ball by `shift` in the tick and leaves it with `velocity`.
  void plan(const Model& model, std::uint32_t ball, Vec2 shift, Vec2 velocity, double spin) {
    Flight& flight = of(model, ball);
    flight.motion.velocity = shift * (2.0 * ticks_per_second) - velocity;
    flight.motion.acceleration = (velocity - flight.motion.velocity) * ticks_per_second;
    flight.angle = model.balls.angle[ball] + (model.balls.spin[ball] - spin) * (tick_seconds / 2);
    flight.spin = spin;
    flight.planned = true;
  }

  [[nodiscard]] std::span<const Flight> all() const { return {flights_.data(), count_}; }

  double top_speed_squared = 0;  // with which any has left a hit

 private:
  static Motion falling(const Model& model, std::uint32_t ball) {
    return {model.balls.at(ball), model.balls.velocity(ball), {0, model.gravity}};
  }

  std::vector<Flight> flights_;
  std::size_t count_ = 0;             // in use
  std::vector<std::uint32_t> index_;  // by ball
};

}  // namespace carom::physics
