#include "game/game.hpp"

#include "game/controls.hpp"
#include "game/evaluate.hpp"
#include "game/fields.hpp"
#include "game/knobs.hpp"
#include "game/placement.hpp"
#include "game/rules.hpp"
#include "game/state.hpp"

namespace carom {
namespace {

using playing::State;

void resize(State& state, Vec2 window) {
  if (state.scene->world.size) return;
  state.world.set_size(playing::window_size(window));
  for (const playing::Paddle& paddle : state.paddles) playing::keep_inside(state, paddle.id);
}

void handle_ball(State& state, const Input& input) {
  if (input.ball >= state.world.ball_count()) return;
  const BallId id = state.world.balls()[input.ball];
  if (input.kind == Input::Kind::move) {
    state.world.set_position(id, playing::in_range(input.at));
  } else {
    state.world.set_velocity(id, playing::in_range(input.at));
  }
}

}  // namespace

Game::Game(std::shared_ptr<const Scene> scene, const GameOptions& options) {
  auto plan = std::make_shared<const playing::Plan>(*scene);
  state_ = std::make_unique<State>(std::move(scene), std::move(plan), options);
  playing::lay_scene(*state_);
  playing::read_knobs(*state_);
  state_->roster.trim();
  state_->loading = false;
  state_->ball_allowance =
      std::min<std::size_t>(state_->world.ball_count() + playing::max_spawned_balls, max_balls);
}

Game::Game(const Game& other) : state_(std::make_unique<State>(*other.state_)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(const Game& other) { return *this = Game(other); }
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

void Game::apply(const Input& input) {
  if (!std::isfinite(input.at.x) || !std::isfinite(input.at.y)) return;
  State& state = *state_;
  switch (input.kind) {
    case Input::Kind::press:
    case Input::Kind::release:
      return playing::take_key(state, input);
    case Input::Kind::point:
    case Input::Kind::click:
    case Input::Kind::lift:
      return playing::take_pointer(state, input);
    case Input::Kind::resize:
      return resize(state, input.at);
    case Input::Kind::set:
      playing::refill_work(state);
      return playing::turn_knob(state, input.knob, input.value);
    case Input::Kind::move:
    case Input::Kind::fling:
      return handle_ball(state, input);
  }
}

void Game::tick() {
  State& state = *state_;
  if (state.outcome != Outcome::none) {
    // So that a host that ticks on does not hear the last tick again.
    state.cues.clear();
    state.hits.clear();
    return;
  }
  playing::release_balls(state);
  playing::apply_pointer_forces(state);
  playing::drive_paddles(state);
  state.world.tick();
  ++state.ticks;
  const LimitsMet met = state.world.limits_met();
  if (met.speed) state.meet(playing::Limit::speed);
  if (met.work) state.meet(playing::Limit::motion_work);
  playing::run_rules(state);
}

const Scene& Game::scene() const { return *state_->scene; }
const World& Game::world() const { return state_->world; }
std::int64_t Game::ticks() const { return state_->ticks; }
double Game::time() const { return state_->time(); }
Outcome Game::outcome() const { return state_->outcome; }
std::uint64_t Game::hash() const { return state_->hash(); }
std::span<const double> Game::variables() const { return state_->variables; }
KnobValue Game::knob(std::size_t index) const { return playing::knob_value(*state_, index); }
double Game::trail() const { return state_->trail; }
std::span<const Thing> Game::ball_things() const { return state_->roster.ball_things(); }
std::span<const Thing> Game::wall_things() const { return state_->roster.wall_things(); }
std::span<const ThingId> Game::ranked() const { return state_->ranked; }
std::span<const Cue> Game::cues() const { return state_->cues; }
std::span<const NamedHit> Game::hits() const { return state_->hits; }

std::string Game::last_words(Language language) const {
  return state_->last_words.at(static_cast<std::size_t>(language));
}

std::vector<std::string> Game::limits_met(Language language) const {
  std::vector<std::string> sentences;
  sentences.reserve(state_->limits.size());
  for (const playing::Limit limit : state_->limits) sentences.push_back(describe(limit, language));
  return sentences;
}

std::vector<ThingId> Game::members(NameId name) const {
  std::vector<ThingId> things;
  if (name >= state_->scene->names.size()) return things;
  things.reserve(state_->roster.count(name));
  state_->roster.each(name, [&](ThingId id) {
    if (!state_->roster.record(id).edge) things.push_back(id);
  });
  return things;
}

std::vector<std::string> Game::ranking(Language language) const {
  std::vector<std::string> labels;
  labels.reserve(state_->ranking.size());
  for (const playing::Words& label : state_->ranking) {
    labels.push_back(label.at(static_cast<std::size_t>(language)));
  }
  return labels;
}

std::string Game::label(ThingId thing, Language language) const {
  return playing::label_of(*state_, thing, language);
}

double Game::variable(ThingId thing, std::uint16_t index) const {
  if (index >= state_->scene->thing_variables.size()) return 0;
  return playing::read(*state_, thing, {Property::variable, index});
}

double Game::value(const Expression& expression, ThingId subject) const {
  return playing::evaluate(*state_, {.first = subject, .acted_on = subject}, expression, nullptr);
}

bool Game::holds(const Condition& condition, ThingId subject) const {
  return playing::holds(*state_, {.first = subject, .acted_on = subject}, condition, nullptr);
}

std::string Game::words(const Text& text, Language language) const {
  return playing::words(*state_, {}, text, language);
}

}  // namespace carom
