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
  Vec2 acceleration{};
  double spin = 0;   // degrees/s
  double angle = 0;  // as its track starts
  double first_hit = never, halts_at = never;
  std::uint32_t ball = 0;
  std::uint32_t settled = none;  // the last contact that it has come to rest in
  /// What it hit last, and before that: a ball's row, or the complement of a wall's slot.
  std::array<std::uint32_t, 2> partners{no_partner, no_partner};
  float rattle = 0, wear = 0;
  float paddle_speed = 0;  // px/s, of one that has squeezed it
  std::uint8_t squeezes = 0, rests = 0;
  std::uint16_t exchanges = 0;  // hits that were dull, or on something that it can move

  static constexpr std::uint32_t no_partner = max_balls;
};

/// What is read of a ball whenever another comes near it. One cache line.
struct alignas(64) Track {
  Vec2 at{}, velocity{};  // from `since`, unless the ball is in an island
  double since = 0;       // seconds into the tick
  double radius = 0;
  std::uint32_t flight = none;
  std::uint32_t stamp = 0;   // counts changes of course: an event foreseen before one is void
  std::uint32_t search = 0;  // counts searches for its neighbours, likewise
  /// It is in no island, and is not watched as it passes through others.
  bool plain = false;
  bool forced = false;  // it flies with forces of its own, and so has a flight from the start
};

/// The memory of `Courses`, which is kept so that a steady tick allocates none.
struct Flights {
  /// A contact that a ball has come to rest in.
  struct Settled {
    double time = 0;
    std::uint32_t contact = 0, next = none;
  };

  void reset(std::uint32_t ball_count) {
    settled.clear();
    for (const Flight& flight : all) {
      tracks[flight.ball].flight = none;
      tracks[flight.ball].forced = false;
    }
    all.clear();
    all.reserve(headroom(std::min(ball_count, 1U << 17U), 8));
    tracks.resize(ball_count);
    top_speed_squared = 0;
  }

  std::vector<Flight> all;
  std::vector<Settled> settled;
  std::vector<Track> tracks;     // by ball; only of those that can meet something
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
  /// Readies the track of a ball that has had no flight in this tick.
  [[gnu::always_inline]] void set_out(std::uint32_t ball, bool sensed) {
    Track& own = track(ball);
    own.at = balls_.at(ball);
    own.velocity = balls_.velocity(ball);
    own.since = 0;
    own.radius = balls_.radius[ball];
    own.plain = !sensed && body(ball) == 0;
  }
  [[nodiscard]] const Flight* find(std::uint32_t ball) const {
    const std::uint32_t index = track(ball).flight;
    return index == none ? nullptr : &flights_.all[index];
  }
  /// Starts a flight if the ball has none, which may move all the others.
  Flight& flight(std::uint32_t ball) {
    std::uint32_t& index = track(ball).flight;
    if (index == none) {
      index = static_cast<std::uint32_t>(flights_.all.size());
      Flight& added = flights_.all.emplace_back();
      added.ball = ball;
      added.acceleration = field_at(model_, ball);
      if (balls_.any_spin) added.spin = balls_.spin[ball];
      if (balls_.any_spin) added.angle = balls_.angle[ball];
    }
    return flights_.all[index];
  }
  [[nodiscard]] std::span<const Flight> flights() const { return flights_.all; }
  Track& track(std::uint32_t ball) { return flights_.tracks[ball]; }
  [[nodiscard]] const Track& track(std::uint32_t ball) const { return flights_.tracks[ball]; }
  [[nodiscard]] std::uint32_t stamp(std::uint32_t ball) const { return track(ball).stamp; }

  /// Of a ball that is in no island.
  [[nodiscard, gnu::always_inline]] Vec2 acceleration(std::uint32_t ball) const {
    if (!track(ball).forced) return field_at(model_, ball);
    const Flight& own = flights_.all[track(ball).flight];
    return {own.acceleration.x, own.acceleration.y};  // g++ would copy the whole through memory
  }
  [[nodiscard, gnu::always_inline]] Course plain_course(std::uint32_t ball) const {
    const Track& own = track(ball);
    return {{own.at, own.velocity, acceleration(ball)}, own.since, own.since};
  }
  [[nodiscard, gnu::always_inline]] Course course(std::uint32_t ball) const {
    return track(ball).plain ? plain_course(ball) : any_course(ball);
  }
  /// A ball's motion from `time` on.
  [[nodiscard, gnu::always_inline]] Motion motion(std::uint32_t ball, double time) const {
    return course(ball).at(time);
  }
  /// Degrees/s.
  [[nodiscard, gnu::always_inline]] double spin(std::uint32_t ball, double time) const {
    if (const std::uint32_t own = track(ball).plain ? 0 : body(ball))
      return to_degrees(islands_.rim(own, time) / balls_.radius[ball]);
    const Flight* flight = find(ball);
    return flight != nullptr ? flight->spin : (balls_.any_spin ? balls_.spin[ball] : 0);
  }
  /// The seconds into the tick at which its present parabola ends.
  [[nodiscard]] double until(std::uint32_t ball) const {
    const std::uint32_t own = body(ball);
    return own != 0 ? islands_.all[islands_.island_of(own)].until : tick_seconds;
  }

  /// With what this tick has added to it.
  [[nodiscard]] float rattle(std::uint32_t ball) const {
    const Flight* own = find(ball);
    return (own != nullptr ? own->rattle : 0) +
           (balls_.any_strain ? balls_.strain[ball].rattle : 0);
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

  /// Whether a tie, or such a contact, passes a blow to a ball on at once.
  [[nodiscard]] bool is_joined(std::uint32_t ball, double now) const {
    return balls_.is(ball, Balls::tied) ||
           any_settled(ball, now, [](std::uint32_t) { return true; });
  }

  /// Whether no contact or tie has joined it to anything but walls without a mass.
  [[nodiscard]] bool is_sole_body(std::uint32_t ball) const {
    if (body(ball) == 0) return true;
    const Island& island = islands_.all[islands_.island_of(body(ball))];
    return island.ties == 0 && island.mass == balls_.mass[ball];
  }
  /// Whether a driven wall may pull or push it through a tie.
  [[nodiscard]] bool may_be_towed(std::uint32_t ball) const {
    return balls_.is(ball, Balls::tied) && body(ball) != 0 &&
           islands_.all[islands_.island_of(body(ball))].driven;
  }
  /// The same of a wall with a mass, such as a crank's piston.
  [[nodiscard]] bool may_be_towed(const Wall& wall) const {
    if (!wall.movable()) return false;
    const Island& island = islands_.all[islands_.island_of(wall.body)];
    return island.driven && island.ties > 0;
  }

  /// Gives a ball another velocity and spin from `now`.
  [[gnu::always_inline]] void turn(std::uint32_t ball, double now, Vec2 velocity, double spin) {
    if (first_rebound_ != none) note_rebound(ball, now, velocity);
    Flight& own = flight(ball);
    Track& path = track(ball);
    const double seconds = now - path.since;
    path.since = now;
    ++path.stamp;
    velocity = model_.limited(velocity);
    flights_.top_speed_squared = std::max(flights_.top_speed_squared, dot(velocity, velocity));
    if (!path.plain && body(ball) != 0)
      return islands_.kick(body(ball), velocity, to_radians(spin) * path.radius, now);
    path.at = Motion{path.at, path.velocity, own.acceleration}.place(seconds);
    path.velocity = velocity;
    own.angle += own.spin * seconds;
    own.spin = spin;
    if (path.forced) accelerate(own, velocity, now);
  }

  /// Between these two, each `turn` is noted as a rebound of one impact, if that is `pulled`.
  void begin_impact(bool pulled) {
    if (pulled) first_rebound_ = static_cast<std::uint32_t>(model_.rebounds.size());
  }
  void end_impact(double bounce) {
    const std::uint32_t first = std::exchange(first_rebound_, none);
    if (first >= model_.rebounds.size()) return;
    model_.rebounds[first].parties = static_cast<std::uint32_t>(model_.rebounds.size() - first);
    model_.rebounds[first].bounce = bounce;
  }

 private:
  [[gnu::noinline]] void note_rebound(std::uint32_t ball, double now, Vec2 velocity) {
    model_.rebounds.push_back({now, velocity - motion(ball, now).velocity, ball});
  }
  [[gnu::noinline]] void accelerate(Flight& own, Vec2 velocity, double now) {
    const auto [value, halts_after] =
        acceleration_of(model_, own.ball, velocity, tick_seconds - now, true);
    own.acceleration = {value.x, value.y};  // as in `acceleration`
    own.halts_at = now + halts_after;
  }
  [[nodiscard, gnu::noinline]] Course any_course(std::uint32_t ball) const {
    if (const std::uint32_t own = body(ball)) {
      const Step step = islands_.step_of(own);
      return {islands_.aim(own).motion(step.seconds), step.start,
              std::max(track(ball).since, step.start), until(ball)};
    }
    return plain_course(ball);
  }

  Model& model_;
  const Balls& balls_;
  Islands& islands_;
  Flights& flights_;
  std::uint32_t first_rebound_ = none;
};

}  // namespace carom::physics
