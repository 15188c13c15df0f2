#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/forces/acceleration.hpp"
#include "physics/memory.hpp"
#include "physics/solver/islands.hpp"

namespace carom::physics {

/// What has happened to a ball in this tick. Most balls of a gas have none, and fall freely.
struct Flight {
  Motion motion;     // from `since`, unless the ball is in an island
  double since = 0;  // seconds into the tick
  double spin = 0;   // degrees/s
  double angle = 0;  // at `since`
  double halts_at = never;
  std::uint32_t ball = 0;
  std::uint32_t settled = none;  // the last contact that it has come to rest in
  /// What it hit last, and before that: a ball's row, or the complement of a wall's slot.
  std::array<std::uint32_t, 2> partners{no_partner, no_partner};
  float rattle = 0, wear = 0;
  std::uint8_t squeezes = 0;

  static constexpr std::uint32_t no_partner = max_balls;
};

/// The memory of `Courses`, which is kept so that a steady tick allocates none.
struct Flights {
  struct Entry {
    std::uint32_t flight = none;
    std::uint32_t stamp = 0;   // counts changes of course: an event foreseen before one is void
    std::uint32_t search = 0;  // counts searches for its neighbours, likewise
  };

  /// A contact that a ball has come to rest in.
  struct Settled {
    double time = 0;
    std::uint32_t contact = 0, next = none;
  };

  void reset(std::uint32_t ball_count) {
    settled.clear();
    for (const Flight& flight : all) entries[flight.ball].flight = none;
    all.clear();
    all.reserve(headroom(std::min(ball_count, 1U << 17U), 4));
    entries.resize(ball_count);
    top_speed_squared = 0;
  }

  std::vector<Flight> all;
  std::vector<Settled> settled;
  std::vector<Entry> entries;    // by ball
  double top_speed_squared = 0;  // with which any has left a hit
};

/// A ball's present parabola. Times are seconds into the tick.
struct Course {
  Motion motion;  // from `origin`
  double origin = 0;
  double since = 0, until = tick_seconds;  // between which it holds

  [[nodiscard]] Motion at(double time) const { return motion.after(time - origin); }
};

/// Where each ball is going in this tick. Each follows a parabola: of its own, or of its island's
/// present step.
class Courses {
 public:
  Courses(Model& model, Islands& islands, Flights& flights)
      : model_(model), balls_(model.balls), islands_(islands), flights_(flights) {}

  /// 0 for a ball that is in no island.
  [[nodiscard]] std::uint32_t body(std::uint32_t ball) const {
    return islands_.all.empty() ? 0 : islands_.body_of(ball);
  }
  [[nodiscard]] const Flight* find(std::uint32_t ball) const {
    const std::uint32_t index = flights_.entries[ball].flight;
    return index == none ? nullptr : &flights_.all[index];
  }
  /// Starts a flight if the ball has none, which may move all the others.
  Flight& flight(std::uint32_t ball) {
    std::uint32_t& index = flights_.entries[ball].flight;
    if (index == none) {
      index = static_cast<std::uint32_t>(flights_.all.size());
      flights_.all.push_back({.motion = falling(ball),
                              .spin = balls_.any_spin ? balls_.spin[ball] : 0,
                              .angle = balls_.any_spin ? balls_.angle[ball] : 0,
                              .ball = ball});
    }
    return flights_.all[index];
  }
  [[nodiscard]] std::span<const Flight> flights() const { return flights_.all; }
  Flights::Entry& entry(std::uint32_t ball) { return flights_.entries[ball]; }
  [[nodiscard]] std::uint32_t stamp(std::uint32_t ball) const {
    return flights_.entries[ball].stamp;
  }

  [[nodiscard, gnu::always_inline]] Course course(std::uint32_t ball) const {
    const Flight* flight = find(ball);
    const double since = flight != nullptr ? flight->since : 0;
    const std::uint32_t own = body(ball);
    if (own == 0) return {flight != nullptr ? flight->motion : falling(ball), since, since};
    const Step step = islands_.step_of(own);
    return {islands_.aim(own).motion(step.seconds), step.start, std::max(since, step.start),
            until(ball)};
  }
  /// A ball's motion from `time` on.
  [[nodiscard, gnu::always_inline]] Motion motion(std::uint32_t ball, double time) const {
    return course(ball).at(time);
  }
  /// Degrees/s.
  [[nodiscard]] double spin(std::uint32_t ball, double time) const {
    if (const std::uint32_t own = body(ball))
      return to_degrees(islands_.rim(own, time) / balls_.radius[ball]);
    const Flight* flight = find(ball);
    return flight != nullptr ? flight->spin : (balls_.any_spin ? balls_.spin[ball] : 0);
  }
  /// The seconds into the tick at which its present parabola ends.
  [[nodiscard]] double until(std::uint32_t ball) const {
    const std::uint32_t own = body(ball);
    return own != 0 ? islands_.all[islands_.island_of(own)].until : tick_seconds;
  }

  void settle(std::uint32_t ball, std::uint32_t contact, double now) {
    const auto index = static_cast<std::uint32_t>(flights_.settled.size());
    flights_.settled.push_back({now, contact, std::exchange(flight(ball).settled, index)});
  }
  /// Whether `test` holds of any contact that a ball has come to rest in during this instant.
  template <typename Test>
  bool any_settled(std::uint32_t ball, double now, Test test) const {
    const Flight* own = find(ball);
    for (std::uint32_t at = own != nullptr ? own->settled : none;
         at != none && now - flights_.settled[at].time <= instant_seconds;
         at = flights_.settled[at].next) {
      if (test(flights_.settled[at].contact)) return true;
    }
    return false;
  }

  /// Gives a ball another velocity and spin from `now`.
  void turn(std::uint32_t ball, double now, Vec2 velocity, double spin) {
    Flight& own = flight(ball);
    const double seconds = now - own.since;
    own.since = now;
    ++entry(ball).stamp;
    velocity = model_.limited(velocity);
    flights_.top_speed_squared = std::max(flights_.top_speed_squared, dot(velocity, velocity));
    if (body(ball) != 0) {
      return islands_.kick(body(ball), velocity, to_radians(spin) * balls_.radius[ball], now);
    }
    const Acceleration acceleration =
        acceleration_of(model_, ball, velocity, tick_seconds - now, true);
    own.motion = {own.motion.place(seconds), velocity, acceleration.value};
    own.halts_at = now + acceleration.halts_after;
    own.angle += own.spin * seconds;
    own.spin = spin;
  }

 private:
  [[nodiscard]] Motion falling(std::uint32_t ball) const {
    return {balls_.at(ball), balls_.velocity(ball), model_.gravity};
  }

  Model& model_;
  const Balls& balls_;
  Islands& islands_;
  Flights& flights_;
};

}  // namespace carom::physics
