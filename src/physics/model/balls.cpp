#include "physics/model/balls.hpp"

#include <cstring>
#include <numeric>

#include "physics/memory.hpp"

namespace carom::physics {
namespace {

template <typename Visit>
void each_column(Balls& balls, Visit visit) {
  for (auto* column : {&balls.x, &balls.y, &balls.previous_x, &balls.previous_y, &balls.velocity_x,
                       &balls.velocity_y, &balls.radius, &balls.mass, &balls.angle, &balls.spin}) {
    visit(*column);
  }
  visit(balls.slot);
  visit(balls.age);
  visit(balls.strain);
  visit(balls.group);
  visit(balls.flags);
  visit(balls.details);
}

}  // namespace

void Balls::set_surface(std::uint32_t i, Surface value) {
  details[i].surface = value;
  if (size() == 1) common_surface = value;
  mixed_surfaces = size() > 1 && (mixed_surfaces || value != common_surface);
}

void Balls::note_strain() {
  any_strain = false;
  for (std::uint32_t i = 0; i < size(); ++i) {
    set(i, packed, strain[i].crowding > packed_crowding);
    any_strain = any_strain || strain[i].crowding > 0 || strain[i].rattle > 0;
  }
}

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

void Balls::set_forces(std::uint32_t i, const Forces& value) {
  if (is(i, forced)) --forced_count;
  set(i, forced, value != Forces{});
  if (!is(i, forced)) return;
  ++forced_count;
  forces_of_slot.resize(slots.capacity());
  forces_of_slot[slot[i]] = value;
}

BallId Balls::add(const BallDef& definition) {
  const BallId handle = slots.take();
  const std::uint32_t i = size();
  each_column(*this, [](auto& column) { column.emplace_back(); });
  index_of_slot.resize(slots.capacity());
  index_of_slot[handle.slot] = i;
  slot[i] = handle.slot;
  age[i] = slots.serial(handle.slot);
  x[i] = previous_x[i] = definition.at.x;
  y[i] = previous_y[i] = definition.at.y;
  set_velocity(i, definition.velocity);
  set_spin(i, definition.spin);
  details[i] = {.own_mass = definition.mass.has_value()};
  set_surface(i, {definition.bounce, definition.friction});
  mass[i] = definition.mass.value_or(0);
  set_radius(i, definition.radius);
  if (count_in_group.empty()) count_in_group.resize(1);
  ++count_in_group[0];
  set_group(i, definition.group);
  set_held(i, definition.held);
  set_forces(i, definition.forces);
  return handle;
}

void Balls::remove(std::uint32_t i) {
  --count_in_group[group[i]];
  set_held(i, false);
  set_forces(i, {});
  slots.release(slot[i]);
  index_of_slot[slot.back()] = i;
  each_column(*this, [i](auto& column) {
    column[i] = column.back();
    column.pop_back();
  });
}

void Balls::copy_rows(const Balls& whole, std::span<const std::uint32_t> rows) {
  each_column(*this, [&](auto& column) { column.resize(rows.size()); });
  const auto copy = [&](auto column) {
    auto* to = (this->*column).data();
    const auto* from = (whole.*column).data();
    // The rows come in runs that are too short for the processor to fetch ahead by itself.
    constexpr std::size_t ahead = 256;
    constexpr std::size_t in_line = std::min<std::size_t>(8, 64 / sizeof *from);
    std::size_t i = 0;
    for (; i + ahead < rows.size(); i += in_line) {
      prefetch(from[rows[i + ahead]]);
      for (std::size_t j = 0; j < in_line; ++j) to[i + j] = from[rows[i + j]];
    }
    for (; i < rows.size(); ++i) to[i] = from[rows[i]];
  };
  for (const auto column : {&Balls::x, &Balls::y, &Balls::velocity_x, &Balls::velocity_y,
                            &Balls::radius, &Balls::mass}) {
    copy(column);
  }
  for (const auto column : {&Balls::angle, &Balls::spin}) {
    if (whole.any_spin) copy(column);
  }
  copy(&Balls::age);
  if (whole.any_strain || any_strain) copy(&Balls::strain);
  copy(&Balls::group);
  copy(&Balls::flags);
  if (whole.mixed_surfaces) copy(&Balls::details);  // the rest is of contacts
  while (slots.capacity() < rows.size()) index_of_slot.push_back(slots.take().slot);
  std::copy_n(index_of_slot.begin(), rows.size(), slot.begin());
  // A group that has balls only elsewhere is harmless, and is cheaper to allow for than to count.
  count_in_group = whole.count_in_group;
  for (std::uint32_t& count : count_in_group) count = std::min(count, size());
  held_count = forced_count = 0;
  for (std::uint32_t i = 0; i < size() && whole.held_count + whole.forced_count > 0; ++i) {
    held_count += is(i, held) ? 1 : 0;
    if (!is(i, forced)) continue;
    set(i, forced, false);
    set_forces(i, whole.forces(rows[i]));
  }
  any_spin = whole.any_spin;
  any_strain = whole.any_strain;
  mixed_surfaces = whole.mixed_surfaces;
  common_surface = whole.common_surface;
}

void Balls::trim() {
  each_column(*this, [](auto& column) { column.shrink_to_fit(); });
  index_of_slot.shrink_to_fit();
  slots.trim();
}

void Balls::reorder(std::span<const std::uint32_t> order, std::vector<std::byte>& spare) {
  spare.resize(order.size() * sizeof(double));
  each_column(*this, [&](auto& column) {
    // A wide column goes a word at a time, so that the spare can be narrow.
    constexpr std::size_t width = sizeof column[0];
    constexpr std::size_t word = std::gcd(width, sizeof(double));
    auto* const bytes = reinterpret_cast<std::byte*>(column.data());
    for (std::byte* part = bytes; part < bytes + width; part += word) {
      for (std::size_t i = 0; i < order.size(); ++i) {
        std::memcpy(&spare[i * word], part + order[i] * width, word);
      }
      for (std::size_t i = 0; i < order.size(); ++i) {
        std::memcpy(part + i * width, &spare[i * word], word);
      }
    }
  });
  for (std::uint32_t i = 0; i < size(); ++i) index_of_slot[slot[i]] = i;
}

void Balls::hash(Hasher& hasher) const {
  slots.hash(hasher);
  // By slot, for the order of the rows changes no result.
  for (std::uint32_t own = 0; own < slots.capacity(); ++own) {
    if (!slots.used(own)) continue;
    const std::uint32_t i = index_of_slot[own];
    const BallDetails& more = details[i];
    for (const double value : std::initializer_list<double>{
             x[i], y[i], velocity_x[i], velocity_y[i], radius[i], mass[i], angle[i], spin[i],
             more.surface.bounce, more.surface.friction, more.effort, more.firmness,
             strain[i].crowding, strain[i].rattle}) {
      hasher.add(value);
    }
    for (const std::uint32_t value :
         std::initializer_list<std::uint32_t>{group[i], flags[i], more.overlap_ticks, more.own_mass,
                                              is(i, resting) && more.thrown}) {
      hasher.add(value);
    }
    more.calm.hash(hasher);
    if (!is(i, forced)) continue;
    const auto [gravity_scale, drag, slowing, pull] = forces(i);
    for (const double value : {gravity_scale, drag, slowing, pull}) hasher.add(value);
  }
}

}  // namespace carom::physics
