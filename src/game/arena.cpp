#include "game/arena.hpp"

#include "game/draw.hpp"
#include "game/fields.hpp"

namespace carom::playing {
namespace {

WorldDef drawn_world(const WorldSpec& spec, const GameOptions& options, Random& random) {
  const auto edge = [&](Side side) {
    const auto index = static_cast<Group>(side);
    const EdgeSpec& own = spec.edges.at(index);
    return Edge{.open = own.open, .bounce = draw(own.bounce, random), .group = index};
  };
  const Edges edges{edge(Side::top), edge(Side::bottom), edge(Side::left), edge(Side::right)};
  return {.size = spec.size.value_or(window_size(options.window)),
          .gravity = draw(spec.numbers[Property::gravity], random),
          .edges = edges,
          .report_all = options.report_all_hits,
          .threads = options.threads,
          .seed = options.seed};
}

}  // namespace

Vec2 window_size(Vec2 asked) {
  const auto side = [](double px) { return px >= 1 ? std::min(px, max_length) : 1; };
  return {side(asked.x), side(asked.y)};
}

Arena::Arena(std::shared_ptr<const Scene> played, std::shared_ptr<const Plan> planned,
             const GameOptions& options)
    : scene(std::move(played)),
      plan(std::move(planned)),
      play{Random(options.seed, 0)},
      looks{Random(options.seed, 1)},
      world(drawn_world(scene->world, options, play.random)),
      roster(scene->names.size(), scene->thing_variables.size()),
      turns(scene->declarations.size()) {
  plan->prepare(world);
  for (const PropertySpec& spec : property_specs()) {
    const Number& written = scene->world.numbers[spec.property];
    if (written.empty() || spec.is(use::drafted)) continue;
    write(*this, {}, {spec.property}, draw(written, budget(spec.is(use::looks)).random));
  }
  for (NameId name = 0; name < edge_count; ++name) {
    const ThingId id{.wall = world.edge(static_cast<Side>(name))};
    roster.add(id, {.edge = true});
    // A scene's own things called `left` are what `left.y` and `left.count` mean.
    if (plan->names[name].declaration < 0 && !scene->world.edges.at(name).open) {
      roster.join(id, name);
    }
    roster.thing(id) = {.color = scene->world.ink, .name = name};
  }
  for (const Variable& variable : scene->variables) {
    variables.push_back(draw(variable.value, play.random));
  }
}

void Arena::refill_work() {
  play.work = looks.work = base_work + work_per_thing * static_cast<std::int64_t>(roster.total());
  covered.reset();
  born.clear();
}

void Arena::hash_into(Hasher& hasher) const {
  add_all(hasher, world.hash(), ticks, play.random.state(), ball_allowance);
  roster.hash_into(hasher);
  glides.hash_into(hasher);
  for (const double value : variables) hasher.add(value);
  for (const double thickness : ties.thickness) hasher.add(thickness);
  for (const std::uint32_t turn : turns) hasher.add(turn);
  for (const Paddle& paddle : paddles) {
    const Intent& intent = paddle.intent;
    add_all(hasher, paddle.driver, roster.serial({.ball = intent.ball}), intent.wakes, intent.aimed,
            intent.charges, intent.spot.value_or(Vec2{}));
    add_all(hasher, paddle.speed, paddle.reaction, paddle.error, intent.arrival, intent.offset,
            intent.misjudged, intent.goal.value_or(0));
  }
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    const Knob& knob = scene->knobs[i];
    const auto* value = std::get_if<double>(&knobs[i].value);
    if (value == nullptr || !knobs[i].turned || knob.target != Knob::Target::field ||
        spec_of(knob.field.property).is(use::looks)) {
      continue;
    }
    add_all(hasher, i, *value);
  }
}

}  // namespace carom::playing
