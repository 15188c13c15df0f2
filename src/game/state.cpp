#include "game/state.hpp"

#include "game/draw.hpp"
#include "game/things.hpp"

namespace carom::playing {
namespace {

std::array<double, edge_count> drawn_bounces(const WorldSpec& spec, Random& random) {
  std::array<double, edge_count> bounces{};
  for (std::size_t i = 0; i < edge_count; ++i)
    bounces.at(i) = draw(spec.edges.at(i).bounce, random);
  return bounces;
}

WorldDef drawn_world(State& state, const GameOptions& options) {
  const WorldSpec& spec = state.scene->world;
  const auto edge = [&](Side side) {
    const auto index = static_cast<Group>(side);
    return Edge{
        .open = spec.edges.at(index).open, .bounce = state.edge_bounces.at(index), .group = index};
  };
  return {.size = spec.size.value_or(window_size(options.window)),
          .gravity = draw(spec.gravity, state.play.random),
          .edges = {edge(Side::top), edge(Side::bottom), edge(Side::left), edge(Side::right)},
          .report_all = options.report_all_hits,
          .threads = options.threads};
}

void add(Hasher& hasher, const State& state, ThingId id) {
  hasher.add(state.roster.knows(id) ? state.roster.record(id).serial : 0);
}

void add_timers(Hasher& hasher, const State& state) {
  for (const Waiting& waiting : state.play.waiting) {
    const Event& event = waiting.event;
    hasher.add(waiting.due);
    hasher.add(waiting.rule);
    hasher.add(waiting.action);
    for (const ThingId id : {event.first, event.second}) add(hasher, state, id);
    for (const Vec2 at :
         {event.at, event.first_at, event.second_at, event.click.value_or(Vec2{})}) {
      hasher.add(at);
    }
  }
  for (const auto& [key, effect] : state.play.effects) {
    hasher.add(key);
    hasher.add(Vec2{effect.base, effect.written});
    hasher.add(effect.course);
    for (const Change& how : effect.changes) {
      hasher.add(how.op);
      hasher.add(how.value);
      hasher.add(Vec2{how.up_to.value_or(max_number), how.down_to.value_or(-max_number)});
      hasher.add(how.ends);
    }
  }
}

void add_controls(Hasher& hasher, const State& state) {
  for (const bool down : state.keys) hasher.add(down);
  for (const Pointer& pointer : state.pointers) {
    hasher.add(pointer.seen);
    hasher.add(pointer.down);
    hasher.add(pointer.at);
    hasher.add(pointer.wake);
    add(hasher, state, {.ball = pointer.carried});
  }
  hasher.add(state.last_pointer);
  for (const Input& press : state.presses) {
    hasher.add(press.kind);
    hasher.add(press.key);
    hasher.add(press.at);
  }
  for (const Paddle& paddle : state.paddles) {
    const Intent& intent = paddle.intent;
    hasher.add(state.autoplay);
    hasher.add(paddle.driver);
    add(hasher, state, {.ball = intent.ball});
    hasher.add(intent.wakes);
    hasher.add(intent.aimed);
    for (const double value : {paddle.speed, paddle.reaction, paddle.error, intent.arrival,
                               intent.offset, intent.misjudged, intent.goal.value_or(0)}) {
      hasher.add(value);
    }
  }
}

void add_knobs(Hasher& hasher, const State& state) {
  for (std::size_t i = 0; i < state.knobs.size(); ++i) {
    const Knob& knob = state.scene->knobs[i];
    const auto* value = std::get_if<double>(&state.knobs[i].value);
    const bool shapes_things =
        knob.target == Knob::Target::field && knob.field.property != Property::glow;
    if (value == nullptr || !shapes_things || !state.knobs[i].turned) continue;
    hasher.add(i);
    hasher.add(*value);
  }
}

}  // namespace

Vec2 window_size(Vec2 asked) {
  const auto side = [](double px) { return px >= 1 ? std::min(px, max_length) : 1; };
  return {side(asked.x), side(asked.y)};
}

State::State(std::shared_ptr<const Scene> played, std::shared_ptr<const Plan> planned,
             const GameOptions& options)
    : scene(std::move(played)),
      plan(std::move(planned)),
      autoplay(options.autoplay),
      play{Random(options.seed, 0)},
      looks{Random(options.seed, 1)},
      edge_bounces(drawn_bounces(scene->world, play.random)),
      world(drawn_world(*this, options)),
      roster(scene->names.size(), scene->thing_variables.size()),
      trail(scene->world.trail),
      turns(scene->declarations.size()),
      holding(scene->rules.size()) {
  plan->prepare(world);
  add_edges(*this);
  for (const Variable& variable : scene->variables) {
    variables.push_back(draw(variable.value, play.random));
  }
}

std::uint64_t State::hash() const {
  Hasher hasher;
  hasher.add(world.hash());
  hasher.add(ticks);
  hasher.add(outcome);
  hasher.add(play.random.state());
  hasher.add(ball_allowance);
  roster.hash_into(hasher);
  for (const double value : variables) hasher.add(value);
  for (const std::uint32_t turn : turns) hasher.add(turn);
  for (std::size_t rule = 0; rule < holding.size(); ++rule) {
    if (plan->looks_only[rule] != 0) continue;
    hasher.add(holding[rule].size());
    for (const std::uint64_t serial : holding[rule]) hasher.add(serial);
  }
  add_timers(hasher, *this);
  add_controls(hasher, *this);
  add_knobs(hasher, *this);
  return hasher.digest();
}

}  // namespace carom::playing
