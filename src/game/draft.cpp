#include "game/draft.hpp"

#include <fmt/core.h>

#include "base/trig.hpp"
#include "game/draw.hpp"
#include "game/fields.hpp"
#include "game/figure.hpp"

namespace carom::playing {
namespace {

bool same(Field a, Field b) {
  return a.property == b.property && (a.property != Property::variable || a.variable == b.variable);
}

const KnobValue* turned_knob(const State& state, NameId name, Field field) {
  for (std::size_t i = 0; i < state.knobs.size(); ++i) {
    const Knob& knob = state.scene->knobs[i];
    if (state.knobs[i].turned && knob.target == Knob::Target::field && knob.name == name &&
        same(knob.field, field)) {
      return &state.knobs[i].value;
    }
  }
  return nullptr;
}

}  // namespace

double stepped(const Declaration& declaration, Field field, std::uint32_t index, Random& random) {
  double sum = 0;
  for (const Step& step : declaration.placement.steps) {
    if (same(step.field, field)) sum += index * draw(step.increment, random);
  }
  return sum;
}

const std::vector<std::string>* knob_labels(const State& state, NameId name) {
  return std::get_if<std::vector<std::string>>(turned_knob(state, name, {Property::labels}));
}

void refuse_ball(const State& state, const Declaration& declaration, double radius) {
  refuse(declaration, fmt::format("a ball of radius {} cannot fit in a world of {} by {}", radius,
                                  state.world.size().x, state.world.size().y));
}

Draft::Draft(State& state, const Order& order)
    : state_(state),
      order_(order),
      declaration_(state.scene->declarations[order.declaration]),
      random_(state.play.random),
      name_(order.name ? *order.name : pick(declaration_.name, random_, order.item)) {}

const KnobValue* Draft::knob(Field field) const { return turned_knob(state_, name_, field); }

bool Draft::is_tuned(Property property) const {
  const auto& steps = declaration_.placement.steps;
  return knob({property}) != nullptr ||
         std::any_of(steps.begin(), steps.end(),
                     [&](const Step& step) { return step.field.property == property; });
}

double Draft::tuned(Field field, double value) {
  if (const auto* turned = std::get_if<double>(knob(field))) value = *turned;
  Random& random = field.property == Property::glow ? state_.looks.random : random_;
  const double step = stepped(declaration_, field, order_.index, random);
  const double held = in_range(field.property, value + step);
  // Rounding may carry a step that ends at a bound just past it.
  if (step != 0 && state_.loading && std::abs(value + step - held) > 1e-9) {
    refuse(declaration_,
           fmt::format("\"step\" takes a value of thing {} to {}, past its limit of {}",
                       order_.index + 1, value + step, held));
  }
  return held;
}

double Draft::number(Property property, const Number& written) {
  return tuned({property}, draw(written, random_, order_.item));
}

Vec2 Draft::velocity() {
  Vec2 velocity = draw(declaration_.velocity, random_, order_.item);
  if (declaration_.velocity.empty() && declaration_.kind == ThingKind::ball) {
    const double speed = number(Property::speed, declaration_.speed);
    if (speed != 0) velocity = direction(number(Property::heading, declaration_.heading)) * speed;
  } else if (is_tuned(Property::speed) || is_tuned(Property::heading)) {
    const double speed = tuned({Property::speed}, length(velocity));
    velocity = direction(tuned({Property::heading}, heading_of(velocity))) * speed;
  }
  velocity.x = tuned({Property::vx}, velocity.x);
  velocity.y = tuned({Property::vy}, velocity.y);
  const double speed = length(velocity);
  if (speed <= max_speed) return velocity;
  state_.meet(Limit::speed);
  return velocity * (max_speed / speed * (1 - 1e-15));
}

BallDef Draft::ball() {
  BallDef ball{.radius = number(Property::radius, declaration_.radius), .group = group()};
  if (const double largest = largest_radius(state_); ball.radius > largest) {
    if (state_.loading) refuse_ball(state_, declaration_, ball.radius);
    ball.radius = largest;
  }
  ball.velocity = velocity();
  if (!declaration_.mass.empty()) {
    ball.mass = number(Property::mass, declaration_.mass);
  } else if (is_tuned(Property::mass)) {
    ball.mass = tuned({Property::mass}, ball.radius * ball.radius);
  }
  ball.bounce = number(Property::bounce, declaration_.bounce);
  ball.friction = number(Property::friction, declaration_.friction);
  ball.spin = number(Property::spin, declaration_.spin);
  return ball;
}

Outline Draft::outline(ShapeKind kind) {
  const int item = order_.item;
  Outline outline{.thickness = number(Property::thickness, declaration_.thickness)};
  outline.filled = kind != ShapeKind::line && pick(declaration_.fill, random_, item) != 0;
  Contour contour{.closed = kind == ShapeKind::polygon};
  if (kind == ShapeKind::polygon && !declaration_.sides.empty()) {
    const int sides = static_cast<int>(std::round(draw(declaration_.sides, random_, item)));
    const double radius = number(Property::radius, declaration_.radius);
    for (int i = 0; i < sides; ++i) {
      contour.vertices.push_back({direction(360.0 * i / sides) * radius});
    }
    outline.contours.push_back(std::move(contour));
    return outline;
  }
  if (kind == ShapeKind::path) {
    outline.contours = pick(declaration_.path, random_, item);
  } else {
    for (const NumberPair& point : declaration_.points) {
      contour.vertices.push_back({draw(point, random_, item)});
    }
    outline.contours.push_back(std::move(contour));
  }
  const double scale = draw(declaration_.scale, random_, item);
  stretch(outline, {scale, scale});
  return outline;
}

Shape Draft::shape() {
  const ShapeKind kind = pick(declaration_.shape, random_, order_.item);
  if (kind == ShapeKind::box) {
    const Vec2 size = draw(declaration_.size, random_, order_.item);
    const double width = tuned({Property::width}, size.x);
    return Box{{width, tuned({Property::height}, size.y)}};
  }
  if (kind == ShapeKind::circle) return Circle{number(Property::radius, declaration_.radius)};
  if (kind != ShapeKind::ring) return outline(kind);
  Ring ring{.radius = number(Property::radius, declaration_.radius)};
  ring.thickness = number(Property::thickness, declaration_.thickness);
  for (const Number& gap : declaration_.gaps) ring.gaps.push_back(draw(gap, random_, order_.item));
  return ring;
}

WallDef Draft::wall() {
  WallDef wall{
      .shape = shape(), .group = group(), .paddle = declaration_.kind == ThingKind::paddle};
  wall.angle = number(Property::angle, declaration_.angle);
  wall.spin = number(Property::spin, declaration_.spin);
  if (!wall.paddle) wall.velocity = velocity();
  wall.bounce = number(Property::bounce, declaration_.bounce);
  wall.friction = number(Property::friction, declaration_.friction);
  wall.solid = pick(declaration_.solid, random_, order_.item) != 0;
  if (!declaration_.steer.empty() || is_tuned(Property::steer)) {
    wall.steer = number(Property::steer, declaration_.steer);
  }
  return wall;
}

std::int32_t Draft::label() {
  const auto* typed = knob_labels(state_, name_);
  const std::size_t count = typed != nullptr ? typed->size() : declaration_.labels.size();
  if (count > 0) return static_cast<std::int32_t>(order_.index % count);
  if (declaration_.label.empty()) return -1;
  return static_cast<std::int32_t>(
      pick_index(declaration_.label.size(), state_.looks.random, order_.item));
}

void Draft::dress(ThingId id) {
  Random& looks = state_.looks.random;
  const int item = order_.item;
  Thing& thing = state_.roster.thing(id);
  thing.declaration = static_cast<std::uint16_t>(order_.declaration);
  const double hue = order_.hue.value_or(scattered_hue(thing.number));
  const auto* turned = std::get_if<Color>(knob({Property::color}));
  thing.color =
      turned != nullptr ? *turned : draw(pick(declaration_.color, looks, item), looks, hue);
  thing.outline = declaration_.outline.empty()
                      ? Color{0, 0, 0, 0}
                      : draw(pick(declaration_.outline, looks, item), looks, hue);
  thing.glow = static_cast<float>(tuned({Property::glow}, draw(declaration_.glow, looks, item)));
  thing.drift = static_cast<float>(draw(declaration_.drift, looks, item));
  thing.label = label();
  thing.picture = declaration_.picture.empty()
                      ? -1
                      : static_cast<std::int32_t>(pick(declaration_.picture, looks, item));
  for (const ThingVariable& own : declaration_.variables) {
    state_.roster.variable(id, own.variable) =
        tuned({Property::variable, own.variable}, draw(own.value, random_, item));
  }
}

}  // namespace carom::playing
