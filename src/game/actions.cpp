#include "game/actions.hpp"

#include "game/draw.hpp"
#include "game/evaluate.hpp"
#include "game/fields.hpp"
#include "game/figure.hpp"
#include "game/placement.hpp"
#include "game/things.hpp"
#include "game/ties.hpp"

namespace carom::playing {
namespace {

/// One action being done in answer to one event.
class ActionRunner {
 public:
  ActionRunner(State& state, Event& event, const Action& action)
      : state_(state),
        arena_(state.arena),
        event_(event),
        action_(action),
        budget_(state.arena.budget(is_for_looks(action))) {}

  void run() {
    budget_.work -= 2;
    event_.acted_on = {};
    event_.acts_on_made = false;
    switch (action_.kind) {
      case Kind::set_variable:
        return change({.variable = action_.variable});
      case Kind::set_field:
        if (spec_of(action_.field.property).fits(takes::world))
          return change({.field = action_.field});
        return run_on_things();
      case Kind::spawn:
        arena_.born.clear();
        run_spawn();
        event_.made = arena_.born;
        return;
      case Kind::tie:
        return run_tie();
      case Kind::play:
        return play();
      case Kind::shake:
        add_cue(Cue::Kind::shake);
        return;
      case Kind::win:
        return end(Outcome::win);
      case Kind::lose:
        return end(Outcome::lose);
      default:
        return run_on_things();
    }
  }

 private:
  using Kind = Action::Kind;

  double value(const Expression& expression) {
    return evaluate(state_.facts(), event_, expression, &budget_);
  }

  std::int64_t drawn_end() {
    if (action_.lasting.empty()) return never;
    return arena_.ticks + std::max<std::int64_t>(1, ticks_in(value(action_.lasting)));
  }

  void change(const Quantity& quantity) {
    Assignment how{.op = action_.op, .value = value(action_.value)};
    if (!action_.up_to.empty()) how.up_to = value(action_.up_to);
    if (!action_.down_to.empty()) how.down_to = value(action_.down_to);
    how.ends = drawn_end();
    state_.changes.apply(arena_, quantity, how);
  }

  /// Lists the things that a name means, since acting on them may change the group.
  void list(Subject subject) {
    auto& chosen = state_.agenda.chosen;
    chosen.clear();
    event_.acts_on_made = subject.scope == Subject::Scope::made;
    if (event_.acts_on_made) {
      chosen = event_.made;
    } else if (subject.scope != Subject::Scope::group) {
      chosen.push_back(resolve(arena_.roster, event_, subject));
    } else if (has_work()) {
      arena_.roster.each(subject.name, [&](ThingId id) { chosen.push_back(id); });
    }
    budget_.work -= static_cast<std::int64_t>(chosen.size());
  }

  /// The same of a group of balls, but only those that overlap a disc.
  void list_near(NameId name, Vec2 centre, double radius) {
    auto& chosen = state_.agenda.chosen;
    chosen.clear();
    if (!has_work()) return;
    const std::vector<BallId> near = arena_.world.balls_near(centre, std::max(radius, 0.0));
    for (const BallId ball : near) {
      if (arena_.roster.is_member({.ball = ball}, name)) chosen.push_back({.ball = ball});
    }
    budget_.work -= static_cast<std::int64_t>(std::min(near.size(), arena_.roster.count(name)));
  }

  /// Lists those of them that are within the action's reach.
  void choose(Subject subject) {
    if (!action_.reach) return list(subject);
    event_.acts_on_made = subject.scope == Subject::Scope::made;
    const std::optional<Vec2> centre = place_of(state_.facts(), event_, action_.reach->centre);
    const double distance = value(action_.reach->distance);
    // The world is quicker to ask, unless the group is only a small part of it.
    const bool crowd = subject.scope == Subject::Scope::group &&
                       arena_.roster.oldest(subject.name).ball &&
                       8 * arena_.roster.count(subject.name) > arena_.world.ball_count();
    if (crowd && centre && *centre == in_range(*centre) && distance <= max_length) {
      list_near(subject.name, *centre, distance);
    } else {
      list(subject);
    }
    std::erase_if(state_.agenda.chosen, [&](ThingId id) {
      return !centre || !arena_.roster.knows(id) ||
             length(place_of(arena_, id) - *centre) > distance;
    });
  }

  bool has_work() {
    if (budget_.work < -grace_work) arena_.meet(Limit::rule_work);
    return budget_.work >= -grace_work;
  }

  void run_spawn() {
    const auto count = [&]() -> std::optional<std::size_t> {
      if (action_.value.empty()) return std::nullopt;
      const double wanted = std::round(value(action_.value));
      return static_cast<std::size_t>(std::clamp(wanted, 0.0, max_balls + 1.0));
    };
    if (!action_.source) {
      std::optional<Vec2> at;
      if (action_.at_pointer) at = pointer_place(state_.facts(), event_);
      return spawn(arena_, action_.group, count(), at);
    }
    choose(*action_.source);
    for (const ThingId id : state_.agenda.chosen) {
      if (!has_work()) return;
      event_.acted_on = id;
      spawn(arena_, action_.group, count(), place_of(state_.facts(), event_, *action_.source));
    }
  }

  void run_tie() {
    std::vector<ThingId> to;
    if (action_.source) {
      list(*action_.source);
      to = state_.agenda.chosen;
    }
    choose(action_.subject);
    const std::vector<ThingId>& from = state_.agenda.chosen;
    if (!action_.source) {
      for (const ThingId id : from) {
        event_.acted_on = id;
        const Vec2 point = action_.at_pointer
                               ? pointer_place(state_.facts(), event_)
                               : Vec2{value(action_.point[0]), value(action_.point[1])};
        tie_to_point(arena_, action_.group, {&id, 1}, point);
      }
    } else if (from.size() == 1 && action_.source->all) {
      for (const ThingId id : to) tie_things(arena_, action_.group, from, {&id, 1});
    } else {
      tie_things(arena_, action_.group, from, to);
    }
  }

  void run_on_things() {
    choose(action_.subject);
    std::optional<Color> color;
    const bool is_rainbow = !action_.source && action_.paint.kind == Paint::Kind::rainbow;
    if (action_.kind == Kind::set_color && !is_rainbow) {
      color = chosen_color();
      if (!color) return;
    }
    for (std::size_t i = 0; i < state_.agenda.chosen.size() && has_work(); ++i) {
      const ThingId id = state_.agenda.chosen[i];
      if (!arena_.roster.knows(id)) continue;
      event_.acted_on = id;
      budget_.work -= 4;
      switch (action_.kind) {
        case Kind::set_field:
          change({id, action_.field});
          break;
        case Kind::set_color:
          paint(id, color ? *color : rainbow_color(i));
          break;
        case Kind::remove:
          (id == event_.first || id == event_.second || id == event_.member ? retire : remove)(
              arena_, id);
          break;
        case Kind::cut:
          (id.tie ? retire : cut)(arena_, id);
          break;
        case Kind::turn:
          turn(arena_, state_.changes, id, action_.group);
          break;
        case Kind::rank:
          rank(id);
          break;
        case Kind::stamp:
        case Kind::thread:
          mark(id);
          break;
        default:
          show(id);
      }
    }
  }

  std::optional<Color> chosen_color() {
    if (!action_.source) return draw(action_.paint, budget_.random, 0);
    const ThingId source = resolve(arena_.roster, event_, *action_.source);
    if (!arena_.roster.knows(source)) return std::nullopt;
    return color_at(arena_.roster.thing(source), arena_.time());
  }

  /// Over a group the hues are spread; one thing goes round them as time passes.
  Color rainbow_color(std::size_t index) {
    const auto count = static_cast<double>(state_.agenda.chosen.size());
    const double hue = count > 1 ? 360 * static_cast<double>(index) / count : 60 * arena_.time();
    return draw(action_.paint, budget_.random, hue);
  }

  void paint(ThingId id, Color color) {
    // Its drift is counted from the game's start, and must bring it to this colour now.
    color = turn_hue(color, -arena_.roster.thing(id).drift * arena_.time());
    state_.changes.apply(arena_, {id, {Property::color}},
                         {.value = to_number(color), .ends = drawn_end()});
  }

  [[nodiscard]] Words in_each_language(const auto& say) const {
    return {say(Language::en), say(Language::zh)};
  }

  void rank(ThingId id) {
    Record& record = arena_.roster.record(id);
    if (record.ranked) return;
    if (state_.result.ranked.size() >= max_ranked) return arena_.meet(Limit::ranking);
    record.ranked = true;
    state_.result.ranked.push_back(id);
    state_.result.ranking.push_back(in_each_language(
        [&](Language language) { return title_of(state_.facts(), id, language); }));
  }

  void end(Outcome outcome) {
    if (state_.result.outcome != Outcome::none) return;
    state_.result.outcome = outcome;
    state_.result.last_words = in_each_language([&](Language language) {
      return words(state_.facts(), state_.result, event_, action_.text, language);
    });
  }

  /// Nothing once a tick has more than could be seen or heard.
  Cue* add_cue(Cue::Kind kind) {
    if (state_.output.cues.size() >= max_cues) return nullptr;
    state_.output.cues.push_back(
        {.kind = kind, .time = event_.time, .at = event_.at, .speed = event_.speed});
    return &state_.output.cues.back();
  }

  void play() {
    Cue* cue = add_cue(Cue::Kind::sound);
    if (cue == nullptr) return;
    cue->sound = action_.sound;
    cue->pitch = action_.pitch;
    if (action_.sound != Sound::next_note) return;
    cue->pitch = state_.output.notes_played;
    state_.output.notes_played = (state_.output.notes_played + 1) % (1 << 30);
  }

  /// A stamp lies where the ball was as it hit, and a thread begins at the point of contact.
  void mark(ThingId id) {
    const bool stamp = action_.kind == Kind::stamp;
    Cue* cue = add_cue(stamp ? Cue::Kind::stamp : Cue::Kind::thread);
    if (cue == nullptr) return;
    const Ball ball = arena_.world.ball(id.ball);
    const bool hit = action_.after.empty() && event_.second != ThingId{} &&
                     (id == event_.first || id == event_.second);
    if (stamp || !hit) cue->at = ball.at - ball.velocity * (hit ? arena_.time() - event_.time : 0);
    cue->thing = id;
    cue->shape = Circle{ball.radius};
    cue->color = color_at(arena_.roster.thing(id), arena_.time());
    cue->outline = arena_.roster.thing(id).outline;
  }

  void show(ThingId id) {
    Cue* cue = add_cue(action_.kind == Kind::burst ? Cue::Kind::burst : Cue::Kind::flash);
    if (cue == nullptr) return;
    cue->color = arena_.roster.thing(id).color;
    cue->drift = arena_.roster.thing(id).drift;
    if (arena_.roster.record(id).edge) {
      cue->shape = Circle{6};
      return;
    }
    cue->at = place_of(arena_, id);
    if (id.tie) {
      const Tie tie = tie_of(arena_, id.tie);
      const Contour line{{{tie.from - cue->at}, {tie.to - cue->at}}};
      cue->shape =
          Outline{.contours = {line}, .thickness = read(arena_, id, {Property::thickness})};
      return;
    }
    cue->thing = id;
    cue->angle = id.ball ? arena_.world.ball(id.ball).angle : arena_.world.wall(id.wall).angle;
    cue->shape =
        id.ball ? Circle{arena_.world.ball(id.ball).radius} : arena_.world.wall(id.wall).shape;
    budget_.work -= static_cast<std::int64_t>(piece_count(cue->shape));
  }

  State& state_;
  Arena& arena_;
  Event& event_;
  const Action& action_;
  Budget& budget_;
};

}  // namespace

void act(State& state, Event& event, const Action& action) {
  ActionRunner(state, event, action).run();
}

}  // namespace carom::playing
