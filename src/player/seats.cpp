#include "player/seats.hpp"

#include <utility>

#include "base/lists.hpp"

namespace carom {
namespace {

void add_paddle(InputNeeds& needs, const Declaration& paddle) {
  Seat seat{.paddle = &paddle};
  for (const Control control : paddle.controls) {
    if (control == Control::pointer) seat.follows_pointer = true;
    if (control != Control::arrows && control != Control::wasd) continue;
    const KeySet& keys = control == Control::arrows ? arrow_keys : wasd_keys;
    if (!seat.keys) seat.keys = keys;
    for (std::size_t way = 0; way < keys.size(); ++way) {
      const Moves barred = way < 2 ? Moves::y : Moves::x;
      if (paddle.moves != barred) needs.keys.at(static_cast<std::size_t>(keys.at(way))) = true;
    }
  }
  if (!seat.keys && !seat.follows_pointer) return;

  // Paddles that answer the same keys and pointer are one person's.
  if (needs.seats.empty()) {
    needs.seats.push_back(seat);
  } else if (needs.seats.size() == 1) {
    const Seat first = needs.seats[0];
    const bool own_keys = seat.keys && first.keys && (*seat.keys)[0] != (*first.keys)[0];
    if (paddle.player == first.paddle->player && !own_keys) return;
    needs.seats.push_back(seat);
    if (paddle.player < first.paddle->player) std::swap(needs.seats[0], needs.seats[1]);
  }
}

bool follows_press(const Rule& rule) {
  const auto reads_press = [](const Expression& terms) {
    return find_by(terms, &Term::op, Term::Op::pointer_down) != nullptr;
  };
  return rule.trigger.kind == Trigger::Kind::point || rule.trigger.kind == Trigger::Kind::lift ||
         reads_press(rule.trigger.comparison.left) ||
         any_of(rule.condition, [&](const Comparison& each) { return reads_press(each.left); }) ||
         any_of(rule.actions, [&](const Action& each) { return reads_press(each.value); });
}

}  // namespace

InputNeeds needs_of(const Scene& scene) {
  InputNeeds needs;
  for (const Declaration& declaration : scene.declarations) {
    if (declaration.kind == ThingKind::paddle) add_paddle(needs, declaration);
  }
  needs.clicks = needs.drags =
      scene.pointer.grab || scene.pointer.stir != 0 || scene.pointer.push != 0;
  needs.clicks |= scene.clicks_used;
  for (std::size_t key = 0; key < key_count; ++key) needs.keys.at(key) |= scene.keys_used.at(key);
  needs.drags |= any_of(scene.rules, follows_press);
  needs.ranks = scene.does(Action::Kind::rank);
  const bool listens = needs.clicks || contains(scene.keys_used, true);
  needs.is_game = !needs.seats.empty() || (listens && can_end(scene));
  return needs;
}

std::optional<Vec2> place_of(const Seat& seat, const Game& game) {
  const auto declaration = seat.paddle - game.scene().declarations.data();
  for (const NameId name : seat.paddle->name) {
    for (const ThingId thing : game.members(name)) {
      if (thing.wall && game.wall_things()[thing.wall.slot].declaration == declaration) {
        return game.world().wall(thing.wall).at;
      }
    }
  }
  return std::nullopt;
}

}  // namespace carom
