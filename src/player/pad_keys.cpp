#include "player/pad_keys.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double first_repeat = 0.4;  // seconds
constexpr double next_repeat = 0.09;

/// A stick must lean further to press than to stay pressed, so that it does not chatter.
std::optional<Keycap> arrow_of(Vec2 stick, bool pressed) {
  if (std::max(std::abs(stick.x), std::abs(stick.y)) < (pressed ? 0.4 : 0.6)) return std::nullopt;
  if (std::abs(stick.x) > std::abs(stick.y)) return stick.x < 0 ? Keycap::left : Keycap::right;
  return stick.y < 0 ? Keycap::up : Keycap::down;
}

}  // namespace

PadKeys::Presses PadKeys::take(std::size_t index, const Gamepad& state) {
  Gamepad& last = last_.at(index);
  Presses presses{.a = state.a && !last.a,
                  .b = state.b && !last.b,
                  .x = state.x && !last.x,
                  .y = state.y && !last.y,
                  .start = state.start && !last.start};
  last = state;
  const std::optional<Keycap> arrow = arrow_of(state.stick, arrows_.at(index).has_value());
  if (arrow != arrows_.at(index)) {
    presses.arrow = repeating_ = arrows_.at(index) = arrow;
    until_repeat_ = first_repeat;
  }
  return presses;
}

std::optional<Keycap> PadKeys::advance(double seconds) {
  if (!repeating_) return std::nullopt;
  until_repeat_ -= seconds;
  if (until_repeat_ > 0) return std::nullopt;
  until_repeat_ = next_repeat;
  return repeating_;
}

}  // namespace carom
