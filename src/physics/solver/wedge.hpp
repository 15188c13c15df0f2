#pragma once

#include <cstdint>
#include <vector>

#include "physics/solver/system.hpp"

namespace carom::physics {

/// As a tick begins. A wall that has stalled seldom tries again against a ball that is still
/// crushed, for each try hammers that deeper. If a contact shows such a wall, this halts it and
/// appends it to `walls`.
void keep_stalled(Model& model, const System& system, const Constraint& c,
                  std::vector<std::uint32_t>& walls);

/// Reads from a solve's impulses whether a driven wall has wedged balls against another wall.
class Wedge {
 public:
  void clear();
  void add(const System& system, Constraint& constraint);
  void link(std::uint32_t a, std::uint32_t b, double impulse) { links_.push_back({a, b, impulse}); }
  /// Counts a body, to which gravity and the like add `falling` px/s in the step. It comes after
  /// every `add`.
  void weigh(const Model& model, const System& system, std::uint32_t body, Vec2 falling);

  /// If not, nothing can be wedged.
  [[nodiscard]] bool is_pushed() const { return push() > 0; }
  /// Whether driven walls push with much more than it takes to bear the bodies and to speed them
  /// up. It takes the less, the more times over its limit their `crushing` is.
  [[nodiscard]] bool outweighs(double crushing = 1) const {
    return push() * crushing * crushing > crushing_push();
  }
  /// Whether one contact alone does, as when friction locks a ball into a corner.
  [[nodiscard]] bool binds() const { return strongest_ > crushing_push(); }
  /// Whether they push harder than any way out, or the bodies' inertia, could explain; or shoot a
  /// body out faster than a way out would.
  [[nodiscard]] bool is_locked() const {
    return push() > most_squirt * (most_squirt * mass_ * speed_ + momentum_ + weight_) ||
           (outweighs() && squirt_ > most_squirt * speed_);
  }
  /// Whether a wall that binds has caught one ball against another wall, with no way out.
  [[nodiscard]] bool pinches() const;
  /// Whether all that bears the bodies is walls that move as one, which can lock nothing.
  [[nodiscard]] bool moves_as_one(const Model& model, const System& system, double time) const;
  /// Whether such walls bear a force that nothing explains. Friction can lock any into a corner,
  /// and sweeps that do not converge raise it until they throw the balls out.
  [[nodiscard]] bool is_overstressed(const Model& model, const System& system, double time) const {
    return hardest_ > most_squirt * crushing_push() && moves_as_one(model, system, time);
  }

  /// Halts each driven wall that pushes a chain of strong impulses against walls that it is closing
  /// on, and appends it to `walls`. Returns whether there were any.
  bool stall(Model& model, const System& system, double time, std::vector<std::uint32_t>& walls);
  /// Lets the friction of the loaded contacts with walls give way for the rest of the tick.
  /// Returns whether there was any.
  bool slip(System& system);

 private:
  struct Push {
    std::uint32_t a = 0, b = 0;
    double impulse = 0;
  };

  /// Ties count only for as much as walls bear, since a taut one crushes nothing.
  [[nodiscard]] double push() const { return push_ + std::min(tow_, on_walls_); }
  [[nodiscard]] double crushing_push() const {
    return crushing_weights * std::max(weight_, borne_);
  }
  /// The least impulse of a link in a chain.
  [[nodiscard]] double strong() const {
    return chain_share * (tow_ > push_ ? hardest_ : strongest_);
  }

  std::vector<Push> links_;
  std::vector<Constraint*> ends_;  // of chains: all that is on a wall or a fixed point
  std::vector<std::uint32_t> parent_;
  double push_ = 0, strongest_ = 0, speed_ = 0;  // of the walls
  double tow_ = 0;                               // that they give through ties
  double on_walls_ = 0, hardest_ = 0;            // of the contacts with any wall
  double mass_ = 0, momentum_ = 0, borne_ = 0;
  double squirt_ = 0;  // px/s of the fastest body that is being sped up
  double weight_ = 0;  // with what springs press
};

}  // namespace carom::physics
