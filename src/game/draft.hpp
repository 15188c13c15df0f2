#pragma once

// One thing's values, drawn from its declaration, its steps and the knobs that have been turned.

#include "game/state.hpp"

namespace carom::playing {

/// Which thing to make.
struct Order {
  std::size_t declaration = 0;
  std::optional<NameId> name{};  // absent: as the declaration says
  int item = -1;                 // the map's digit, from 0
  std::uint32_t index = 0;       // how many steps it takes
  std::optional<double> hue{};   // its place in a rainbow, in degrees
};

class Draft {
 public:
  Draft(State& state, const Order& order);

  [[nodiscard]] const Order& order() const { return order_; }
  [[nodiscard]] const Declaration& declaration() const { return declaration_; }
  [[nodiscard]] NameId name() const { return name_; }
  [[nodiscard]] Group group() const { return state_.plan->group_of(order_.declaration, name_); }

  /// `value` as a knob and the steps leave it, and in range.
  double tuned(Field field, double value);
  double number(Property property, const Number& written);
  /// These two leave `at` to the placement.
  BallDef ball();
  WallDef wall();
  Shape shape();
  /// Gives a thing that has joined `name()` its looks and its own variables.
  void dress(ThingId id);

 private:
  [[nodiscard]] const KnobValue* knob(Field field) const;
  [[nodiscard]] bool is_tuned(Property property) const;
  Vec2 velocity();
  Outline outline(ShapeKind kind);
  [[nodiscard]] std::int32_t label();

  State& state_;
  Order order_;
  const Declaration& declaration_;
  Random& random_;
  NameId name_;
};

/// What a declaration's steps add to a field of the thing at `index`.
double stepped(const Declaration& declaration, Field field, std::uint32_t index, Random& random);
/// The labels that a knob has given a name, if it has.
const std::vector<std::string>* knob_labels(const State& state, NameId name);
[[noreturn]] void refuse_ball(const State& state, const Declaration& declaration, double radius);

}  // namespace carom::playing
