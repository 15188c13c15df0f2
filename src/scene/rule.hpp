#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/lists.hpp"
#include "scene/expression.hpp"
#include "scene/input.hpp"

namespace carom {

struct Trigger {
  enum class Kind : std::uint8_t {
    hits,     ///< `first hits second`; `first` names balls
    touches,  ///< `first touches second`, likewise
    escapes,  ///< `first escapes second`
    /// `comparison` becomes true; it counts as false before the first tick. If it reads a field
    /// of a thing (other than `count`), `each` is set: it is watched for each thing named `first`.
    becomes,
    every,  ///< each `seconds`
    point,
    click,
    lift,
    key,
    release,
    start,
    breaks,  ///< a tie named `first`
  };

  Kind kind = Kind::start;
  NameId first = 0;
  NameId second = 0;
  Comparison comparison{};
  bool each = false;
  double seconds = 0;
  Key key = Key::space;

  [[nodiscard]] bool is_contact() const { return kind <= Kind::escapes; }
};

enum class Sound : std::uint8_t {
  next_note,
  note,
  pop,
  blip,
  tick,
  boom,
  chime,
  next_slice,
  // No rule plays these. They tell the time, for a song to keep to.
  song,  ///< a tick has passed
  coda,  ///< the game's last has
};

/// `within DISTANCE of CENTRE`: keeps the things whose centres are that near.
struct Reach {
  Expression distance;
  Subject centre;
};

struct Action {
  enum class Kind : std::uint8_t {
    set_variable,  ///< `variable` `op` `value`
    set_field,     ///< `field` of `subject`, or of the world, `op` `value`
    /// `subject.color = paint`, or `= source.color`. One action draws one random colour for all
    /// that it paints.
    set_color,
    /// `value` things (1 if it is empty) named `group`, from the first declaration of that name: at
    /// `source`, at the pointer, or else at the declaration's places in turn. A map is laid whole,
    /// and without a `value` so is a grid of walls.
    spawn,
    remove,  ///< `subject`
    turn,    ///< `subject` into `group`
    /// `subject` to `source`, to the pointer or to `point`, by ties named `group`.
    tie,
    cut,     ///< the ties of `subject`
    play,    ///< `sound`
    burst,   ///< `subject`
    flash,   ///< `subject`
    stamp,   ///< `subject`
    thread,  ///< `subject`
    shake,
    rank,  ///< `subject` takes the next place in the ranking, once, and sets no variable
    win,   ///< `text`
    lose,  ///< `text`
  };
  enum class Op : std::uint8_t { assign, add, subtract, multiply, divide };

  Kind kind = Kind::shake;
  Subject subject{};
  std::optional<Reach> reach{};  // narrows `subject`

  std::uint32_t variable = 0;  // indexes `Scene::variables`
  Field field{};
  Op op = Op::assign;
  Expression value{};
  Expression up_to{};  // empty when absent, as are the next three
  Expression down_to{};
  Expression lasting{};  // `for N`: seconds until the change wears off
  Expression after{};    // `after N: ACTION`: seconds until it is done

  Paint paint{};
  std::optional<Subject> source{};
  bool at_pointer = false;
  std::array<Expression, 2> point{};
  NameId group = 0;
  Sound sound = Sound::pop;
  int pitch = 60;  // a MIDI note number, for `Sound::note`
  Text text{};
};

struct Rule {
  Place place;  // of its trigger
  Trigger trigger;
  std::optional<NameId> each;  // the rest runs once for each member
  Condition condition;
  std::vector<Action> actions;

  [[nodiscard]] bool does(Action::Kind kind) const {
    return find_by(actions, &Action::kind, kind) != nullptr;
  }
};

void for_each_term(const Condition& condition, auto visit) {
  for (const Comparison& comparison : condition) {
    for (const Term& term : comparison.left) visit(term);
    for (const Term& term : comparison.right) visit(term);
  }
}

void for_each_term(const Rule& rule, auto visit) {
  for_each_term(Condition{rule.trigger.comparison}, visit);
  for_each_term(rule.condition, visit);
  for (const Action& action : rule.actions) {
    for (const Expression* each : {&action.value, &action.up_to, &action.down_to, &action.lasting,
                                   &action.after, &action.point.front(), &action.point.back()}) {
      for (const Term& term : *each) visit(term);
    }
    if (!action.reach) continue;
    for (const Term& term : action.reach->distance) visit(term);
  }
}

}  // namespace carom
