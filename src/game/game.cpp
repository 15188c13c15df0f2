#include "game/game.hpp"

#include "base/lists.hpp"
#include "game/aim.hpp"
#include "game/evaluate.hpp"
#include "game/fields.hpp"
#include "game/knobs.hpp"
#include "game/placement.hpp"
#include "game/state.hpp"
#include "game/ties.hpp"

namespace carom {
namespace {

using playing::Arena;
using playing::State;

void resize(Arena& arena, Vec2 window) {
  if (arena.scene->world.size) return;
  arena.world.set_size(playing::window_size(window));
  for (const playing::Paddle& paddle : arena.paddles) playing::keep_inside(arena, paddle.id);
}

void handle_ball(World& world, const Input& input) {
  if (input.ball >= world.ball_count()) return;
  const BallId id = world.balls()[input.ball];
  if (input.kind == Input::Kind::move) return world.set_position(id, playing::in_range(input.at));
  world.set_velocity(id, playing::in_range(input.at));
}

/// A demo begins again a second after its last input, so that a preview never stands idle.
void take_demo_inputs(Game& game) {
  const std::vector<TimedInput>& inputs = game.scene().game.demo.inputs;
  const std::int64_t tick = game.ticks() % (inputs.back().tick + ticks_per_second);
  auto next = std::partition_point(inputs.begin(), inputs.end(),
                                   [&](const TimedInput& each) { return each.tick < tick; });
  for (; next != inputs.end() && next->tick == tick; ++next) game.apply(next->input);
}

}  // namespace

Game::Game(std::shared_ptr<const Scene> scene, const GameOptions& options) {
  auto plan = std::make_shared<const playing::Plan>(*scene);
  const bool plays_demo = options.autoplay && !scene->game.demo.inputs.empty();
  GameOptions own = options;
  if (plays_demo) own.seed = scene->game.demo.seed.value_or(options.seed);
  state_ = std::make_unique<State>(
      State{Arena(std::move(scene), std::move(plan), own),
            {.autoplay = options.autoplay && !plays_demo, .plays_demo = plays_demo}});
  Arena& arena = state_->arena;
  playing::lay_scene(arena);
  playing::read_knobs(arena);
  arena.roster.trim();
  arena.loading = false;
  arena.ball_allowance =
      std::min<std::size_t>(arena.world.ball_count() + playing::max_spawned_balls, max_balls);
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
      return state.controls.take_key(input);
    case Input::Kind::point:
    case Input::Kind::click:
    case Input::Kind::lift:
      return state.controls.take_pointer(state.arena, input);
    case Input::Kind::resize:
      return resize(state.arena, input.at);
    case Input::Kind::set:
      state.arena.glides.take_off_speeds(state.arena);
      playing::turn_knob(state.arena, state.changes, state.result, input.knob, input.value);
      return state.arena.glides.add_speeds(state.arena);
    case Input::Kind::move:
    case Input::Kind::fling:
      return handle_ball(state.arena.world, input);
  }
}

void Game::tick() {
  State& state = *state_;
  if (state.result.outcome != Outcome::none) {
    // So that a host that ticks on does not hear the last tick again.
    state.output.cues.clear();
    state.output.hits.clear();
    return;
  }
  if (state.controls.plays_demo) take_demo_inputs(*this);
  playing::release_balls(state.arena);
  state.controls.apply_pointer_forces(state.arena);
  state.controls.drive_paddles(state.arena);
  state.arena.world.tick();
  state.arena.glides.arrive(state.arena);
  ++state.arena.ticks;
  const LimitsMet met = state.arena.world.limits_met();
  if (met.speed) state.arena.meet(playing::Limit::speed);
  if (met.work) state.arena.meet(playing::Limit::motion_work);
  if (met.stall) state.arena.meet(playing::Limit::stall);
  playing::note_broken_ties(state.arena);
  playing::run_rules(state);
  state.arena.glides.set_out(state.arena);
}

const Scene& Game::scene() const { return *state_->arena.scene; }
const World& Game::world() const { return state_->arena.world; }
std::int64_t Game::ticks() const { return state_->arena.ticks; }
double Game::time() const { return state_->arena.time(); }
Outcome Game::outcome() const { return state_->result.outcome; }
std::span<const double> Game::variables() const { return state_->arena.variables; }
KnobValue Game::knob(std::size_t index) const { return playing::knob_value(state_->arena, index); }
double Game::trail() const { return state_->arena.trail; }
std::span<const Thing> Game::ball_things() const { return state_->arena.roster.ball_things(); }
std::span<const Thing> Game::wall_things() const { return state_->arena.roster.wall_things(); }
std::span<const Thing> Game::tie_things() const { return state_->arena.roster.tie_things(); }
std::span<const ThingId> Game::ranked() const { return state_->result.ranked; }
std::span<const Cue> Game::cues() const { return state_->output.cues; }
std::optional<Flight> Game::aim() const {
  return outcome() == Outcome::none ? playing::aimed_flight(state_->facts()) : std::nullopt;
}
std::span<const NamedHit> Game::hits() const { return state_->output.hits; }

std::uint64_t Game::hash() const {
  const State& state = *state_;
  Hasher hasher;
  state.arena.hash_into(hasher);
  state.controls.hash_into(hasher, state.arena.roster);
  state.changes.hash_into(hasher);
  state.agenda.hash_into(hasher, state.arena);
  playing::add_all(hasher, state.controls.autoplay && !state.arena.paddles.empty(),
                   state.result.outcome);
  return hasher.digest();
}

std::string Game::last_words(Language language) const {
  return state_->result.last_words.at(static_cast<std::size_t>(language));
}

std::vector<std::string> Game::limits_met(Language language) const {
  return mapped(state_->arena.limits, [&](auto limit) { return describe(limit, language); });
}

std::vector<ThingId> Game::members(NameId name) const {
  const playing::Roster& roster = state_->arena.roster;
  if (name >= scene().names.size()) return {};
  std::vector<ThingId> things = roster.all(name);
  std::erase_if(things, [&](ThingId id) { return roster.record(id).edge; });
  return things;
}

std::vector<std::string> Game::ranking(Language language) const {
  const auto index = static_cast<std::size_t>(language);
  return mapped(state_->result.ranking, [&](const auto& label) { return label.at(index); });
}

std::string Game::label(ThingId thing, Language language) const {
  return playing::label_of(state_->facts(), thing, language);
}

double Game::field(ThingId thing, Field field) const {
  return playing::read(state_->arena, thing, field);
}

double Game::value(const Expression& expression, ThingId subject) const {
  return playing::evaluate(state_->facts(), {.first = subject, .acted_on = subject}, expression,
                           nullptr);
}

bool Game::holds(const Condition& condition, ThingId subject) const {
  return playing::holds(state_->facts(), {.first = subject, .acted_on = subject}, condition,
                        nullptr);
}

std::string Game::words(const Text& text, Language language) const {
  return playing::words(state_->facts(), state_->result, {}, text, language);
}

}  // namespace carom
