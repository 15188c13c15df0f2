#include "game/changes.hpp"

#include <utility>

#include "base/lists.hpp"
#include "game/fields.hpp"
#include "scene/arithmetic.hpp"

namespace carom::playing {
namespace {

bool is_of_looks(const Quantity& quantity) {
  return spec_of(quantity.field.property).is(use::looks);
}

bool is_gone(const Roster& roster, const Quantity& quantity) {
  return quantity.thing != ThingId{} && !roster.knows(quantity.thing);
}

/// Orders quantities by their things' creation, so that they wear off in one order everywhere.
std::uint64_t key_of(const Roster& roster, const Quantity& quantity) {
  return (roster.serial(quantity.thing) << 16U) +
         static_cast<std::uint64_t>(quantity.field.property) +
         quantity.variable.value_or(quantity.field.variable);
}

void put(Arena& arena, const Quantity& quantity, double value) {
  if (quantity.field.property == Property::variable && std::abs(value) == max_number) {
    arena.meet(Limit::number);
  }
  if (!quantity.variable) return write(arena, quantity.thing, quantity.field, value);
  arena.variables[*quantity.variable] = value;
}

double changed(double value, const Assignment& how) {
  using enum Action::Op;
  if (how.op == assign) value = how.value;
  if (how.op == add) value = decimal_sum(value, how.value);
  if (how.op == subtract) value = decimal_sum(value, -how.value);
  if (how.op == multiply) value *= how.value;
  if (how.op == divide) value = how.value == 0 ? 0 : value / how.value;
  if (how.up_to) value = std::min(value, *how.up_to);
  if (how.down_to) value = std::max(value, *how.down_to);
  return std::clamp(value, -max_number, max_number) + 0.0;  // + 0.0 turns -0 into 0
}

}  // namespace

double value_of(const Arena& arena, const Quantity& quantity) {
  return quantity.variable ? arena.variables[*quantity.variable]
                           : read(arena, quantity.thing, quantity.field);
}

Changes::Ledger& Changes::ledger_of(const Quantity& quantity) {
  return ledgers_.at(is_of_looks(quantity) ? 1 : 0);
}

/// Carries what motion has done since the last change over to the base.
void Changes::catch_up(Arena& arena, Pending& pending) {
  if (!spec_of(pending.quantity.field.property).is(use::moving)) return;
  const double now = value_of(arena, pending.quantity);
  if (now == pending.written) return;
  arena.play.work -= static_cast<std::int64_t>(pending.timed.size());
  bool scaled = std::abs(pending.written) > 1e-9;
  for (const Assignment& how : pending.timed) {
    if (how.op == Action::Op::assign) return;
    scaled &= how.op == Action::Op::multiply || how.op == Action::Op::divide;
  }
  const double base =
      scaled ? pending.base * (now / pending.written) : pending.base + now - pending.written;
  pending.base = std::clamp(base, -max_number, max_number);
}

/// Sets what the timed changes make of the base, now that so many have `ended`.
void Changes::rebuild(Arena& arena, Pending& pending, std::size_t ended) {
  const auto& [thing, field, variable] = pending.quantity;
  if (pending.absent) {
    make_absent(arena, thing, field);
    if (pending.timed.empty()) return;
    pending.base = read(arena, thing, field);
  }
  double value = pending.base;
  for (const Assignment& how : pending.timed) value = changed(value, how);
  if (pending.course != Vec2{} && velocity_of(arena, thing) == Vec2{} &&
      !arena.roster.kept_heading(thing)) {
    write(arena, thing, {Property::vx}, pending.course.x);
    write(arena, thing, {Property::vy}, pending.course.y);
  }
  // A wall goes back in as many steps as it came, for one leap might leave its balls behind.
  constexpr std::size_t most_steps = 32;
  for (std::size_t left = thing.wall ? std::min(ended, most_steps) : 1; left > 1; --left) {
    const double now = value_of(arena, pending.quantity);
    put(arena, pending.quantity, now + (value - now) / static_cast<double>(left));
  }
  put(arena, pending.quantity, value);
  pending.written = value_of(arena, pending.quantity);
}

void Changes::apply(Arena& arena, const Quantity& quantity, const Assignment& how) {
  if (is_gone(arena.roster, quantity)) return;
  Ledger& ledger = ledger_of(quantity);
  const bool timed = how.ends != never;
  if (timed && ledger.count >= max_timers) return arena.meet(Limit::timers);
  if (!timed && how.op == Action::Op::assign) cancel(arena.roster, quantity);
  const double now = value_of(arena, quantity);
  const std::uint64_t key = key_of(arena.roster, quantity);
  auto found = ledger.pending.find(key);
  if (found == ledger.pending.end()) {
    if (!timed) return put(arena, quantity, changed(now, how));
    const bool of_speed = quantity.field.property == Property::speed;
    const Pending first{quantity, now, is_absent(arena, quantity.thing, quantity.field), now,
                        of_speed ? velocity_of(arena, quantity.thing) : Vec2{}};
    found = ledger.pending.emplace(key, first).first;
  }
  Pending& pending = found->second;
  catch_up(arena, pending);
  if (timed) {
    pending.timed.push_back(how);
    ++ledger.count;
    ledger.next_end = std::min(ledger.next_end, how.ends);
    arena.budget(is_of_looks(quantity)).work -= 16;
  } else {
    if (std::exchange(pending.absent, false)) {
      make_absent(arena, quantity.thing, quantity.field);
      pending.base = value_of(arena, quantity);
    }
    pending.base = changed(pending.base, how);
  }
  put(arena, quantity, changed(now, how));
  pending.written = value_of(arena, quantity);
}

void Changes::cancel(const Roster& roster, const Quantity& quantity) {
  Ledger& ledger = ledger_of(quantity);
  const auto found = ledger.pending.find(key_of(roster, quantity));
  if (found == ledger.pending.end()) return;
  ledger.count -= found->second.timed.size();
  ledger.pending.erase(found);
}

void Changes::wear_off(Arena& arena) {
  const auto is_over = [&](const Assignment& how) { return how.ends <= arena.ticks; };
  for (Ledger& ledger : ledgers_) {
    if (arena.ticks < ledger.next_end) continue;
    ledger.next_end = never;
    for (auto entry = ledger.pending.begin(); entry != ledger.pending.end();) {
      Pending& pending = entry->second;
      auto& timed = pending.timed;
      if (is_gone(arena.roster, pending.quantity)) {
        ledger.count -= timed.size();
        timed.clear();
      } else if (any_of(timed, is_over)) {
        catch_up(arena, pending);
        const std::size_t ended = std::erase_if(timed, is_over);
        ledger.count -= ended;
        rebuild(arena, pending, ended);
      }
      for (const Assignment& how : timed) ledger.next_end = std::min(ledger.next_end, how.ends);
      entry = timed.empty() ? ledger.pending.erase(entry) : std::next(entry);
    }
  }
}

void Changes::hash_into(Hasher& hasher) const {
  for (const auto& [key, pending] : ledgers_[0].pending) {
    add_all(hasher, key, pending.absent, Vec2{pending.base, pending.written}, pending.course);
    for (const Assignment& how : pending.timed) {
      add_all(hasher, how.op, how.value,
              Vec2{how.up_to.value_or(max_number), how.down_to.value_or(-max_number)}, how.ends);
    }
  }
}

}  // namespace carom::playing
