#include "player/steering.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"

namespace carom {
namespace {

constexpr double stick_as_key = 0.4;      // how far a stick leans to press a key
constexpr double stick_dead_zone = 0.2;   // and to move the pointer
constexpr double cursor_crossings = 0.8;  // of the world's longer side, a second

std::size_t index_of(Key key) { return static_cast<std::size_t>(key); }

/// Presses the keys that lead along `way`, on each axis on which it is longer than `slack`.
void press_along(std::array<bool, key_count>& wanted, const Seat& seat, Vec2 way, double slack) {
  const bool across = seat.paddle->moves != Moves::y;
  const bool along = seat.paddle->moves != Moves::x;
  const std::array<bool, 4> pressed{across && way.x < -slack, across && way.x > slack,
                                    along && way.y < -slack, along && way.y > slack};
  for (std::size_t i = 0; i < pressed.size(); ++i) {
    if (pressed.at(i)) wanted.at(index_of(seat.keys->at(i))) = true;
  }
}

/// How far `point` is from the line that the seat's paddle moves on.
double distance_to_track(const Seat& seat, const Game& game, Vec2 point) {
  const std::optional<Vec2> paddle = place_of(seat, game);
  if (!paddle) return max_length;
  const Vec2 apart = point - *paddle;
  if (seat.paddle->moves == Moves::xy) return length(apart);
  return std::abs(seat.paddle->moves == Moves::x ? apart.y : apart.x);
}

/// Sixteenths of a pixel are finer than any hand, and keep a recording short.
Vec2 rounded(Vec2 at) {
  const auto round = [](double x) {
    return std::round(std::clamp(x, -max_length, max_length) * 16) / 16 + 0.0;
  };
  return {round(at.x), round(at.y)};
}

}  // namespace

const Seat* Steering::seat(std::size_t index) const {
  return index < needs_.seats.size() ? &needs_.seats[index] : nullptr;
}

void Steering::key(Key key, bool down) {
  if (!needs_.uses(key)) return;
  if (down && !held_.at(index_of(key))) tapped_.at(index_of(key)) = true;
  held_.at(index_of(key)) = down;
  for (std::size_t i = 0; down && i < needs_.seats.size(); ++i) {
    const bool its_own =
        needs_.seats.size() == 1 || (seat(i)->keys && contains(*seat(i)->keys, key));
    if (its_own) hands_.at(i).leads = false;
  }
}

void Steering::gamepad(std::size_t index, const Gamepad& state) {
  const bool changed = state.a != pads_.at(index).a;
  pads_.at(index) = state;
  if (!changed) return;
  if (needs_.uses(Key::space)) {
    key(Key::space, state.a);
  } else if (needs_.clicks) {
    Hand& hand = hands_.at(needs_.seats.size() == 2 ? index : 0);
    hand.down = state.a;
    hand.by_stick = true;
    if (state.a) hand.clicked = hand.at;
  }
}

std::optional<std::size_t> Steering::hand_of(const PointerEvent& event) const {
  for (std::size_t i = 0; i < hands_.size(); ++i) {
    const Hand& hand = hands_.at(i);
    if (hand.down && !hand.by_stick && hand.id == event.id && hand.touch == event.touch) return i;
  }
  return std::nullopt;
}

bool Steering::holds(const PointerEvent& event) const { return hand_of(event).has_value(); }

std::optional<std::size_t> Steering::hand_for(const PointerEvent& event, const Game& game) const {
  if (const auto held = hand_of(event)) return held;
  const bool pressing = event.kind == PointerEvent::Kind::down;
  if (!pressing && (event.touch || event.kind != PointerEvent::Kind::move)) return std::nullopt;
  if (!event.touch) return hands_[0].down ? std::nullopt : std::optional<std::size_t>(0);
  if (needs_.seats.size() == 2) {
    const bool second =
        distance_to_track(*seat(1), game, event.at) < distance_to_track(*seat(0), game, event.at);
    return second ? 1 : 0;
  }
  return needs_.seats.empty() && hands_[0].down ? 1 : 0;
}

void Steering::pointer(const PointerEvent& event, const Game& game) {
  const std::optional<std::size_t> index = hand_for(event, game);
  if (!index) return;
  Hand& hand = hands_.at(*index);
  if (event.kind != PointerEvent::Kind::cancel) {
    hand.moved = hand.moved || !hand.placed || hand.at != rounded(event.at);
    hand.at = rounded(event.at);
    hand.placed = hand.leads = true;
    hand.by_stick = false;
  }
  if (event.kind == PointerEvent::Kind::down) {
    hand.id = event.id;
    hand.touch = event.touch;
    hand.clicked = hand.at;
  }
  if (event.kind != PointerEvent::Kind::move) hand.down = event.kind == PointerEvent::Kind::down;
}

void Steering::forget_taps() {
  tapped_ = {};
  for (Hand& hand : hands_) hand.clicked.reset();
}

void Steering::release_all() {
  held_ = tapped_ = {};
  pads_ = {};
  hands_ = {};
}

void Steering::follow_stick(std::size_t index, const Game& game, Keys& wanted) {
  const Vec2 stick = pads_.at(index).stick;
  const std::size_t place = needs_.seats.size() == 2 ? index : 0;
  const Seat* own = seat(place);
  Hand& hand = hands_.at(place);
  const Vec2 size = game.world().size();
  if (hand.by_stick && !hand.placed) {
    hand.at = own != nullptr ? place_of(*own, game).value_or(size / 2) : size / 2;
    hand.placed = true;
    if (hand.clicked) hand.clicked = hand.at;
  }
  if (length(stick) < stick_dead_zone) return;

  if (own != nullptr && own->keys) {
    press_along(wanted, *own, stick, stick_as_key);
    hand.leads = false;
  } else if (own != nullptr || (needs_.clicks && !needs_.uses_arrows())) {
    const Vec2 from = hand.placed ? hand.at : size / 2;
    const Vec2 to = from + stick * (cursor_crossings * std::max(size.x, size.y) * tick_seconds);
    hand.at = rounded({std::clamp(to.x, 0.0, size.x), std::clamp(to.y, 0.0, size.y)});
    hand.placed = hand.moved = hand.by_stick = true;
  } else {
    const std::array<double, 4> lean{-stick.x, stick.x, -stick.y, stick.y};
    for (std::size_t way = 0; way < lean.size(); ++way) {
      if (needs_.keys.at(way) && lean.at(way) > stick_as_key) wanted.at(way) = true;
    }
  }
}

void Steering::follow_hand(std::size_t index, const Game& game, Keys& wanted) const {
  const Seat* own = seat(index);
  const Hand& hand = hands_.at(index);
  if (own == nullptr || own->follows_pointer || !hand.leads) return;
  const std::optional<Vec2> paddle = place_of(*own, game);
  if (!paddle) return;
  // Within one tick's travel it stops, or it would shake.
  const double speed = highest(own->paddle->numbers[Property::speed]);
  press_along(wanted, *own, hand.at - *paddle, speed * tick_seconds);
}

void Steering::tell_hand(std::size_t index, Timeline& timeline) {
  Hand& hand = hands_.at(index);
  const Seat* own = seat(index);
  const auto pointer = static_cast<std::uint8_t>(
      own != nullptr && own->follows_pointer ? own->paddle->player : index);
  const bool shared = index == 1 && pointer == 0;  // two sets of keys, but one pointer
  const bool was_down = timeline.held().down.at(pointer);
  const bool lifts = hand.clicked || (!hand.down && !(shared && hands_[0].down));

  if (hand.moved && !hand.clicked) {
    timeline.apply({.kind = Input::Kind::point, .pointer = pointer, .at = hand.at});
    hand.moved = false;
  }
  if (was_down && lifts) timeline.apply({.kind = Input::Kind::lift, .pointer = pointer});
  if (hand.clicked) {
    timeline.apply({.kind = Input::Kind::click, .pointer = pointer, .at = *hand.clicked});
    hand.moved = hand.at != *hand.clicked;
    hand.clicked.reset();
  }
}

void Steering::tell(Timeline& timeline) {
  Keys wanted = held_;
  for (std::size_t i = 0; i < gamepad_count; ++i) follow_stick(i, timeline.game(), wanted);
  for (std::size_t i = 0; i < hands_.size(); ++i) {
    if (!timeline.options().autoplay) follow_hand(i, timeline.game(), wanted);
    if (i == 0 || needs_.seats.size() != 1) tell_hand(i, timeline);
  }
  for (std::size_t i = 0; i < key_count; ++i) {
    const auto key = static_cast<Key>(i);
    const bool was = timeline.held().keys.at(i);
    const bool tapped = tapped_.at(i);
    if (was && (tapped || !wanted.at(i)))
      timeline.apply({.kind = Input::Kind::release, .key = key});
    if (tapped || (!was && wanted.at(i))) timeline.apply({.kind = Input::Kind::press, .key = key});
  }
  tapped_ = {};
}

std::optional<Vec2> Steering::cursor() const {
  if (!hands_[0].by_stick || !hands_[0].placed || !needs_.seats.empty()) return std::nullopt;
  return hands_[0].at;
}

}  // namespace carom
