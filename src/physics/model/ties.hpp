#pragma once

#include <carom/definitions.hpp>
#include <vector>

#include "physics/model/slots.hpp"
#include "physics/tolerances.hpp"

namespace carom::physics {

struct TieState {
  TieDef def;               // with its length and stiffness
  double force = 0;         // in its last step, pushing; the next solve starts from it
  double stretch = 0;       // px that the solver has let it be out, and takes up again
  double excess = 0;        // px that it is out from any other cause, which only moving undoes
  double impulse = 0;       // in this tick, pushing
  bool is_contact = false;  // it alone keeps its balls apart, and does so even as it breaks

  /// Whether it acts as a rod, as does a string that holds its balls against each other.
  [[nodiscard]] bool pushes() const { return def.kind == TieDef::Kind::rod || is_contact; }
  /// As a tick ends with its ends `distance` px apart.
  void remember(double last_force, double distance) {
    force = last_force;
    stretch = distance - (*def.length + excess);
    if (def.kind == TieDef::Kind::string && !pushes()) stretch = std::max(0.0, stretch);
  }
  /// Its `excess` with its ends `distance` px apart. Any within its slack is the solver's to take
  /// up.
  [[nodiscard]] double excess_at(double distance) const {
    if (def.kind == TieDef::Kind::spring) return 0;
    const double out = distance - *def.length - stretch;
    return (pushes() ? std::abs(out) : out) > tie_slack * *def.length ? out : 0;
  }
  /// What it holds with its ends `distance` px apart. Only a spring holds any.
  [[nodiscard]] double energy(double distance) const {
    const double out = distance - *def.length;
    return def.kind == TieDef::Kind::spring ? *def.stiffness * out * out / 2 : 0;
  }
  /// The most impulse that it bears in a tick.
  [[nodiscard]] double strength() const { return def.breaks.value_or(never) * tick_seconds; }
  /// The least and the most that a rod or string may yet add to `impulse`: just enough to break it,
  /// so that a frail one stops nothing.
  [[nodiscard]] std::pair<double, double> bounds() const {
    const double most = strength() * (1 + touching_share);
    const double push = is_contact ? never : std::max(0.0, most - impulse);
    const bool has_broken = std::abs(impulse) > strength() * (1 - touching_share);
    return {has_broken ? 0 : -most - impulse, pushes() ? push : 0};
  }
};

/// The ties by slot, and those of each ball.
class Ties {
 public:
  TieId add(const TieDef& definition) {
    const TieId id = slots_.take();
    ties_.resize(slots_.capacity());
    ties_[id.slot] = {definition};
    attach(id.slot);
    return id;
  }
  void remove(std::uint32_t slot) {
    detach(slot);
    slots_.release(slot);
  }
  void change(std::uint32_t slot, const TieDef& definition) {
    detach(slot);
    ties_[slot].def = definition;
    attach(slot);
  }

  /// The slots of the ties of the ball in a slot.
  [[nodiscard]] const std::vector<std::uint32_t>& of_ball(std::uint32_t slot) const {
    return slot < of_ball_.size() ? of_ball_[slot] : no_ties_;
  }
  [[nodiscard]] bool empty() const { return slots_.count() == 0; }
  [[nodiscard]] const Slots<TieId>& slots() const { return slots_; }
  TieState& operator[](std::uint32_t slot) { return ties_[slot]; }
  const TieState& operator[](std::uint32_t slot) const { return ties_[slot]; }

  void hash(Hasher& hasher) const {
    slots_.hash(hasher);
    for (const TieId id : slots_.all()) {
      const auto& [def, force, stretch, excess, impulse, is_contact] = ties_[id.slot];
      for (const TieEnd& end : {def.from, def.to}) {
        for (const auto part :
             {end.ball.slot, end.ball.generation, end.wall.slot, end.wall.generation}) {
          hasher.add(part);
        }
        hasher.add(end.at);
      }
      hasher.add(def.kind);
      for (const double value :
           {*def.length, *def.stiffness, def.damping, def.breaks.value_or(-1), force, stretch}) {
        hasher.add(value);
      }
    }
  }

 private:
  void attach(std::uint32_t slot) {
    for (const BallId ball : {ties_[slot].def.from.ball, ties_[slot].def.to.ball}) {
      if (!ball) continue;
      if (ball.slot >= of_ball_.size()) of_ball_.resize(ball.slot + 1);
      of_ball_[ball.slot].push_back(slot);
    }
  }
  void detach(std::uint32_t slot) {
    for (const BallId ball : {ties_[slot].def.from.ball, ties_[slot].def.to.ball}) {
      if (ball) std::erase(of_ball_[ball.slot], slot);
    }
  }

  std::vector<TieState> ties_;
  Slots<TieId> slots_;
  std::vector<std::vector<std::uint32_t>> of_ball_;
  std::vector<std::uint32_t> no_ties_;
};

}  // namespace carom::physics
