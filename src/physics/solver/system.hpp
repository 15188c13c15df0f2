#pragma once

// Bodies, and the constraints between them. An island's step and an impact are both solved with
// these; an impact is a step that takes no time.

#include <cstdint>
#include <span>
#include <vector>

#include "physics/model/model.hpp"
#include "physics/solver/aim.hpp"

namespace carom::physics {

/// A ball, or a wall with a mass. Body 0 is the ground: all that nothing moves.
struct Body {
  std::uint32_t ball = none, wall = none;
  double inverse_mass = 0;
  double radius = 0;  // of a ball
};

struct Speeds {
  Vec2 velocity{};
  double rim = 0;  // px/s of its spin
};

/// The time that a solve covers.
struct Step {
  double start = 0;  // seconds into the tick
  double seconds = 0;
};

/// A contact, a tie or the stop of a wall's travel: one impulse along a line, and its friction.
struct Constraint {
  enum class Kind : std::uint8_t { balls, wall, stop, rod, string, spring };
  /// How the speed of one body enters the constraint's, and so how an impulse moves that body.
  struct Side {
    std::uint32_t body = 0;
    double inverse_mass = 0;
    Vec2 normal{}, tangent{};
    double rim = 0;
  };

  Kind kind = Kind::balls;
  bool off = false;
  bool crowd = false;                    // as its contact is
  bool pullers = false;                  // either of its two balls pulls
  bool loaded = false;                   // as the step began
  bool lay = false;                      // with no room to close, as the step began
  std::uint32_t source = none;           // the contact, the tie's slot, or which end of the travel
  std::uint32_t wall = none, piece = 0;  // of a tie, a wall with no mass that it ends on
  Side a, b;
  double reach = 0;  // px at which it holds: between centres, from the wall, or the tie's length
  double small = 0;  // px: the smaller radius
  Surface surface{0, 0};

  Vec2 start_normal{};  // of a rigid island's contact, as the step began

  // At the end of the step, as last linearised.
  Vec2 normal{};  // towards the first body
  double gap = 0, curvature = 0, sliding = 0;
  double turning = 0;     // radians/s of the normal
  double wall_speed = 0;  // px/s of a driven wall, along the normal
  double wall_slide = 0;  // and along the tangent
  double opening = 0;     // px/s at which it opens at the start of the step

  /// The solver brings `speed` to zero with an impulse between the two bounds.
  double bias = 0, slip_bias = 0, softness = 0;
  double least = 0, most = never;
  double impulse = 0, rub = 0;

  [[nodiscard]] bool is_contact() const { return kind <= Kind::wall; }
  [[nodiscard]] bool is_tie() const { return kind >= Kind::rod; }
  [[nodiscard]] bool on_free_wall() const { return kind == Kind::wall && b.body != 0; }
  [[nodiscard]] bool grounded() const { return a.body == 0 || b.body == 0; }
  /// That a driven wall does through a contact in the step.
  [[nodiscard]] double work() const { return impulse * wall_speed + rub * wall_slide; }
  [[nodiscard]] double inverse_mass() const {
    return a.inverse_mass * dot(a.normal, a.normal) + b.inverse_mass * dot(b.normal, b.normal);
  }
  /// The same against friction.
  [[nodiscard]] double inverse_mass_across() const {
    return a.inverse_mass * (dot(a.tangent, a.tangent) + 2 * a.rim * a.rim) +
           b.inverse_mass * (dot(b.tangent, b.tangent) + 2 * b.rim * b.rim);
  }
};

/// The normal that a pair would have half a step before the end, had it come there at its velocity
/// of the `start`. That direction is exactly square to its mean velocity whenever it holds at both
/// ends of the step, so a constraint that holds does no work.
[[gnu::always_inline]] inline Vec2 line_of_action(const Nearest& end, Vec2 start, double spin,
                                                  double seconds) {
  if (end.curvature == 0 && spin == 0) return end.normal;
  Vec2 turned = (start * end.curvature + perpendicular(end.normal) * spin) * (seconds / 2);
  if (dot(turned, turned) > 0.25) turned = turned * (0.5 / length(turned));
  return (end.normal - turned) / length(end.normal - turned);
}

/// How much the velocity of a turning wall changes over a step, under a ball that has `velocity`.
inline Vec2 swing(const Pose& pose, Vec2 velocity, Step step) {
  return perpendicular(velocity - pose.velocity) * (pose.spin * step.seconds);
}

class System {
 public:
  System() { clear(); }
  void clear();

  /// Adds a body that moves by `motion` from the start of a step.
  std::uint32_t add_ball(const Model& model, std::uint32_t ball, const Motion& motion, double spin,
                         double step);
  std::uint32_t add_wall(const Model& model, std::uint32_t slot, const Progress& now, double step);
  /// Constraints between the bodies given, which are 0 for what nothing moves.
  [[nodiscard]] Constraint contact(const Model& model, const Contact& contact, std::uint32_t a,
                                   std::uint32_t b) const;
  [[nodiscard]] Constraint tie(const Model& model, std::uint32_t slot, std::uint32_t from,
                               std::uint32_t to) const;
  /// `end` is 0 for the least of a wall's travel, and 1 for the most.
  [[nodiscard]] Constraint stop(const Model& model, std::uint32_t body, std::uint32_t end) const;

  /// Measures a constraint as the bodies' aims would leave it, and turns its impulse to match.
  /// `speed` is then the rate at which it opens at the end of the step.
  void linearise(const Model& model, Constraint& constraint, Step step);

  /// Of a wall at the end of a step. `body` is 0 unless it has a mass.
  [[nodiscard]] Pose pose_at_end(const Model& model, std::uint32_t slot, std::uint32_t body,
                                 Step step);

  [[nodiscard]] double speed(const Constraint& c) const {
    return dot(c.a.normal, aims[c.a.body].velocity) + dot(c.b.normal, aims[c.b.body].velocity) +
           c.bias + c.softness * c.impulse;
  }
  /// Px/s at which a contact's surfaces slide over each other at the end of the step.
  [[nodiscard]] double slip(const Constraint& c) const {
    return slip_by(c, &Aim::velocity, &Aim::rim);
  }
  /// Adds to a constraint's impulses.
  void apply(Constraint& c, double impulse, double rub) {
    c.impulse += impulse;
    c.rub += rub;
    push(c.a, impulse, rub);
    push(c.b, impulse, rub);
  }
  /// One step of Gauss and Seidel, keeping a share of the impulse. Returns the px/s that it
  /// changed.
  double relax(Constraint& c, double kept = 1);
  double relax_friction(Constraint& c);
  /// Changes a body's velocity `seconds` into a step, by a blow or a bounce.
  void kick(std::uint32_t body, Vec2 change, double rim_change, double seconds, double step) {
    aims[body].kick(change, rim_change, seconds, step);
    unheld[body].velocity += change;
    unheld[body].rim += rim_change;
  }
  /// Changes the velocities as a step starts by an impulse, with the friction that goes with it.
  void bounce(const Constraint& c, double impulse, Step step);
  /// After an impact: scales its impulses down as far as it takes for them to have made no energy.
  /// Only a solve that has not converged, or has closed what was opening, needs that.
  void forgo_gain();

  std::vector<Aim> aims;
  std::vector<Body> bodies;
  /// By body: its speeds had no constraint held it, though blows and springs still acted. They are
  /// taken back to the tick's start at its present acceleration.
  std::vector<Speeds> unheld;
  std::vector<Constraint> constraints;

 private:
  /// A point of a body or of the ground, at the end of a step.
  struct Anchor {
    Vec2 at{}, velocity{}, start_velocity{};

    /// Where an impulse that is spread over the step acts: about there it turns nothing.
    [[nodiscard]] Vec2 midway(Step step) const { return at - start_velocity * (step.seconds / 2); }
  };

  void push(const Constraint::Side& side, double impulse, double rub) {
    Aim& aim = aims[side.body];
    aim.velocity += (side.normal * impulse + side.tangent * rub) * side.inverse_mass;
    aim.rim += 2 * side.rim * rub * side.inverse_mass;
  }
  [[nodiscard]] Anchor anchor(const Wall& wall, const Pose& pose, std::uint32_t body,
                              Vec2 at) const;
  [[nodiscard]] Anchor anchor(const Model& model, const TieEnd& end, std::uint32_t body, Step step);
  [[nodiscard]] double slip_at_start(const Constraint& c) const {
    return slip_by(c, &Aim::start, &Aim::start_rim);
  }
  [[nodiscard]] double slip_by(const Constraint& c, Vec2 Aim::* velocity, double Aim::* rim) const {
    double sum = c.slip_bias;
    for (const Constraint::Side* side : {&c.a, &c.b})
      sum += dot(side->tangent, aims[side->body].*velocity) + side->rim * aims[side->body].*rim;
    return sum;
  }
  /// Turns a side, and its impulse, to push in a direction. On a wall it pushes `at` a point.
  void orient(const Model& model, Constraint::Side& side, const Constraint& c, Vec2 direction,
              Vec2 at);

  /// The last poses that were worked out for driven walls, each in the place that its slot picks.
  struct Posed {
    std::uint32_t slot = none, stamp = 0;
    double time = 0;
    Pose pose;
  };
  std::array<Posed, 16> posed_;
};

}  // namespace carom::physics
