#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/impacts/courses.hpp"
#include "physics/impacts/event_queue.hpp"
#include "physics/impacts/pent.hpp"
#include "physics/solver/extrapolation.hpp"
#include "physics/solver/forest.hpp"
#include "physics/solver/wedge.hpp"

namespace carom::physics {

/// Solves the impacts of one instant that share a ball or a wall with a mass. Only what is closing
/// takes part; what that sets closing is the next round (Smith and others, "Reflections on
/// Simultaneous Impact", 2012). So a break is symmetric, and a blow still runs down a cradle.
class Resolver {
 public:
  /// Changes the velocities, reports the hits and makes contacts of those that end in rest.
  void resolve(Model& model, Islands& islands, Courses& courses, std::span<const Event> events,
               double now);
  /// The same for an impact of two balls whose tracks are plain, which most are, but that it lists
  /// no `balls`. Returns false if it has left them plain.
  bool resolve_plain(Model& model, Islands& islands, Courses& courses, Event event, double now);
  void end_tick(Model& model, const Courses& courses) { pent_.release(model, courses); }

  /// What the last call has changed the course of.
  std::vector<std::uint32_t> balls, walls;
  std::size_t work = 0;

 private:
  struct Meeting {
    Event event;
    Approach approach;
    Surface surface;
    std::array<Motion, 2> courses{};  // of its balls, as they meet
    bool dead = false;                // a ball of it has had too many cramped hits
    bool jammed = false;              // for want of room, and not because they are dull
    bool cramped = false;             // neither ball has flown any way since its last hit
    bool rests = false;
    bool news = true;

    [[nodiscard]] Surface bouncing() const {
      return {rests ? 0 : surface.bounce, surface.friction};
    }
  };

  static void pack(Balls& all, std::uint32_t ball);
  static Contact contact_of(const Model& model, const Event& event, const Approach& approach);
  static Meeting meeting_of_balls(const Model& model, const Courses& courses, const Event& event,
                                  double now);
  static void note_hit(Model& model, Courses& courses, Meeting& meeting, double now);
  static void judge(const Model& model, const Courses& courses, Meeting& meeting);
  [[nodiscard]] bool is_alone(const Model& model, const Courses& courses, const Event& event,
                              double now) const;
  void solve_together(Model& model, Islands& islands, Courses& courses, double now, bool far);
  void steer(const Model& model, Courses& courses, const Meeting& meeting, double now) const;
  void converge(const Model& model, bool rubbing);
  void rub(const Model& model);
  std::uint32_t gather(const Model& model, const Islands& islands, const Courses& courses,
                       double now, std::size_t most);
  std::uint32_t body_of_ball(const Model& model, const Courses& courses, std::uint32_t ball,
                             double now);
  std::uint32_t body_of_wall(const Model& model, std::uint32_t slot, double now);
  static void report(Model& model, const Courses& courses, const Meeting& meeting, double now);
  static void note_rest(Balls& all, const Islands& islands, Courses& courses,
                        const Meeting& meeting);
  static void hand_over(Model& model, Islands& islands, Courses& courses, const Meeting& meeting,
                        double now);

  std::vector<Meeting> meetings_;
  Pent pent_;
  System system_;
  Forest forest_;
  Extrapolation extrapolation_;
  Wedge wedge_;
  std::vector<std::uint32_t> body_of_, listed_, order_;
};

}  // namespace carom::physics
