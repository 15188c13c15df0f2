#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/impacts/courses.hpp"
#include "physics/impacts/event_queue.hpp"
#include "physics/impacts/impact_time.hpp"

namespace carom::physics {

/// An island's balls change course at each step, so what is near them, and is no contact, must be
/// looked at again each time.
struct Watches {
  struct Watch {
    std::uint32_t ball = 0;
    std::uint32_t other = 0;   // a ball, or none for the walls
    std::uint32_t search = 0;  // of `ball`, whose next voids this
    std::uint32_t next = none;
  };

  /// What one thread has foreseen at the start of a tick.
  struct Batch {
    std::vector<Event> events;
    std::vector<Pair> others;  // pairs that need more than an event
  };

  std::vector<Batch> batches;
  std::vector<Watch> all;
  std::vector<std::uint32_t> first;  // by part
  RoomyList<std::uint32_t> found;    // by the present search
  RoomyList<Pair> sifted;            // those of them that may be met
};

/// Queues what each ball will meet next. A meeting of two balls is worked out from the last change
/// of either's course, so its bits do not depend on when, or how often, the search comes upon it.
class Foresight {
 public:
  Foresight(Model& model, BroadPhase& broad, Islands& islands, Courses& courses, EventQueue& queue,
            Watches& watches)
      : model_(model),
        balls_(model.balls),
        broad_(broad),
        islands_(islands),
        courses_(courses),
        queue_(queue),
        watches_(watches) {}

  /// Readies the track of a ball, unless it has had a flight in this tick.
  [[gnu::always_inline]] void set_out(std::uint32_t ball) {
    if (courses_.find(ball) == nullptr) courses_.set_out(ball, broad_.senses(balls_, ball));
  }
  /// As a tick begins. `loose` are the near pairs that are no contacts.
  void all(std::span<const Pair> loose, const Workers& workers);
  /// After a change of course. If the ball was `struck`, the contacts that do not outlast that are
  /// severed, and it meets at once what rests within a hair of it.
  void launch(std::uint32_t ball, double now, bool struck);
  /// The same for two balls that have struck each other, and whose tracks are plain.
  void launch_both(std::uint32_t a, std::uint32_t b, double now);
  /// Finds the balls that one in flight may meet in its next leg, or in `seconds` if that is less.
  void search(std::uint32_t ball, double now, double seconds, std::uint32_t legs, bool struck);
  /// After an island's step.
  void island(const Island& island, double now);
  /// When a wall will reach an end of its travel.
  void stop(std::uint32_t slot, double now);

  /// In units of about one ball looked at. What is only reported is not counted, since it must
  /// change no motion.
  std::size_t work = 0;

 private:
  struct WallSearch;
  struct Leg;

  [[nodiscard]] bool are_close(std::uint32_t a, std::uint32_t b, double now, double seconds) const;
  [[nodiscard]] Event collision(std::uint32_t a, std::uint32_t b, double now) const;
  [[nodiscard]] Event arrival(std::uint32_t a, std::uint32_t b, const Motion& relative,
                              double since, double horizon, double now) const;
  /// Whether two balls collide, and neither is in an island.
  [[nodiscard]] bool both_fly(std::uint32_t a, std::uint32_t b) const {
    return courses_.body(a) == 0 && courses_.body(b) == 0 && model_.collide(a, b);
  }
  [[nodiscard]] Leg last_leg(std::uint32_t ball, const Motion& course, double now) const;
  [[nodiscard]] bool is_open(const Leg& leg, double now) const;
  void halt(std::uint32_t ball);
  std::span<const std::uint32_t> move(std::uint32_t ball, const Disc& area);
  template <std::size_t count>
  void look_about(const std::array<Leg, count>& legs, double now, double seconds, bool struck);
  void meet(std::uint32_t a, std::uint32_t b, double now, bool struck);
  void pair(std::uint32_t a, std::uint32_t b, double now);
  bool join_in_pile(std::uint32_t one, std::uint32_t other, double now);
  void watch(std::uint32_t body, std::uint32_t ball, std::uint32_t other);
  [[nodiscard]] bool meets_at_once(const Approach& approach, std::uint32_t ball,
                                   std::uint32_t other, double now) const;
  [[nodiscard]] double fastest_for_solver(std::uint32_t ball, const Approach& approach) const;
  [[nodiscard]] bool keeps(std::uint32_t contact, const Approach& approach, double now) const;
  /// Returns the seconds until the ball's leg ends, and whether anything in `area` is no contact.
  std::pair<double, bool> walls(std::uint32_t ball, double now, double horizon, const Disc& area,
                                bool struck);
  void piece(WallSearch& search, std::uint32_t slot, const Pose& pose, std::uint32_t index);

  Model& model_;
  const Balls& balls_;
  BroadPhase& broad_;
  Islands& islands_;
  Courses& courses_;
  EventQueue& queue_;
  Watches& watches_;
};

}  // namespace carom::physics
