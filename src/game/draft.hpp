#pragma once

// One thing's values, drawn from its declaration, its steps and the knobs that have been turned.

#include "game/arena.hpp"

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
  Draft(Arena& arena, const Order& order);

  [[nodiscard]] const Order& order() const { return order_; }
  [[nodiscard]] const Declaration& declaration() const { return declaration_; }
  [[nodiscard]] NameId name() const { return name_; }
  [[nodiscard]] Group group() const { return arena_.plan->group_of(order_.declaration, name_); }

  /// `value` as a knob and the steps leave it, and in range.
  double tuned(Field field, double value);
  /// Drawn from what the declaration says, and then tuned.
  double number(Property property);
  /// Nothing if neither the declaration, a knob nor a step gives it.
  std::optional<double> optional_number(Property property);
  /// These two leave `at` to the placement.
  BallDef ball();
  WallDef wall();
  Shape shape();
  /// Gives a thing that has joined `name()` its looks and its own variables.
  void dress(ThingId id);
  /// Gives a thing the order's item of each key that is a list.
  void take_lists(ThingId id);
  /// Writes the keys that a definition does not hold.
  void finish(ThingId id);

 private:
  [[nodiscard]] const KnobValue* knob(Field field) const;
  [[nodiscard]] bool is_tuned(Property property) const;
  Vec2 velocity();
  Outline outline(ShapeKind kind);
  [[nodiscard]] std::int32_t label();

  Arena& arena_;
  Order order_;
  const Declaration& declaration_;
  Random& random_;
  NameId name_;
  std::optional<double> still_heading_;
};

/// What a declaration's steps add to a field of the thing at `index`.
double stepped(const Declaration& declaration, Field field, std::uint32_t index, Random& random);
/// The labels that a knob has given a name, if it has.
const std::vector<std::string>* knob_labels(const Arena& arena, NameId name);
[[noreturn]] void refuse_ball(const Declaration& declaration, double radius, Vec2 world);

}  // namespace carom::playing
