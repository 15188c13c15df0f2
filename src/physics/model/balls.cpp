#include "physics/model/balls.hpp"

#include <cstring>

namespace carom::physics {
namespace {

template <typename Visit>
void each_column(Balls& balls, Visit visit) {
  for (auto* column : {&balls.x, &balls.y, &balls.previous_x, &balls.previous_y, &balls.velocity_x,
                       &balls.velocity_y, &balls.radius, &balls.mass, &balls.angle, &balls.spin}) {
    visit(*column);
  }
  visit(balls.slot);
  visit(balls.group);
  visit(balls.flags);
  visit(balls.details);
}

}  // namespace

void Balls::set_radius(std::uint32_t i, double value) {
  radius[i] = value;
  if (!details[i].own_mass) mass[i] = value * value;
}

void Balls::set_group(std::uint32_t i, Group value) {
  --count_in_group[group[i]];
  group[i] = value;
  if (value >= count_in_group.size()) count_in_group.resize(value + 1);
  ++count_in_group[value];
}

void Balls::set_held(std::uint32_t i, bool value) {
  if (is(i, held)) --held_count;
  if (value) ++held_count;
  set(i, held, value);
}

BallId Balls::add(const BallDef& definition) {
  const BallId handle = slots.take();
  const std::uint32_t i = size();
  each_column(*this, [](auto& column) { column.emplace_back(); });
  index_of_slot.resize(slots.capacity());
  index_of_slot[handle.slot] = i;
  slot[i] = handle.slot;
  x[i] = previous_x[i] = definition.at.x;
  y[i] = previous_y[i] = definition.at.y;
  set_velocity(i, definition.velocity);
  set_spin(i, definition.spin);
  details[i] = {.bounce = definition.bounce,
                .friction = definition.friction,
                .ungrown_radius = definition.radius,
                .own_mass = definition.mass.has_value()};
  any_friction = any_friction || definition.friction > 0;
  mass[i] = definition.mass.value_or(0);
  set_radius(i, definition.radius);
  if (count_in_group.empty()) count_in_group.resize(1);
  ++count_in_group[0];
  set_group(i, definition.group);
  set_held(i, definition.held);
  return handle;
}

void Balls::remove(std::uint32_t i) {
  --count_in_group[group[i]];
  set_held(i, false);
  slots.release(slot[i]);
  index_of_slot[slot.back()] = i;
  each_column(*this, [i](auto& column) {
    column[i] = column.back();
    column.pop_back();
  });
}

void Balls::trim() {
  each_column(*this, [](auto& column) { column.shrink_to_fit(); });
}

void Balls::reorder(std::span<const std::uint32_t> order, std::vector<std::byte>& spare) {
  spare.resize(order.size() * sizeof(BallDetails));
  each_column(*this, [&](auto& column) {
    const auto* rows = column.data();
    std::byte* out = spare.data();
    for (const std::uint32_t from : order) {
      std::memcpy(out, rows + from, sizeof *rows);
      out += sizeof *rows;
    }
    std::memcpy(column.data(), spare.data(), order.size() * sizeof *rows);
  });
  for (std::uint32_t i = 0; i < size(); ++i) index_of_slot[slot[i]] = i;
}

void Balls::hash(Hasher& hasher) const {
  slots.hash(hasher);
  for (std::uint32_t i = 0; i < size(); ++i) {
    const BallDetails& more = details[i];
    for (const double value :
         {x[i], y[i], velocity_x[i], velocity_y[i], radius[i], mass[i], angle[i], spin[i],
          more.bounce, more.friction, more.ungrown_radius, double{more.load}}) {
      hasher.add(value);
    }
    for (const std::uint32_t value : std::initializer_list<std::uint32_t>{
             slot[i], group[i], flags[i], more.calm_ticks, more.crowded_ticks, more.contacts,
             more.full_ticks, more.own_mass}) {
      hasher.add(value);
    }
  }
}

}  // namespace carom::physics
