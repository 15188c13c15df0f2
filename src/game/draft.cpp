#include "game/draft.hpp"

#include "base/lists.hpp"
#include "base/trig.hpp"
#include "game/draw.hpp"
#include "game/fields.hpp"
#include "game/figure.hpp"
#include "scene/messages.hpp"

namespace carom::playing {
namespace {

const KnobValue* turned_knob(const Arena& arena, NameId name, Field field) {
  for (std::size_t i = 0; i < arena.knobs.size(); ++i) {
    const Knob& knob = arena.scene->knobs[i];
    if (arena.knobs[i].turned && knob.target == Knob::Target::field && knob.name == name &&
        knob.field == field) {
      return &arena.knobs[i].value;
    }
  }
  return nullptr;
}

}  // namespace

double stepped(const Declaration& declaration, Field field, std::uint32_t index, Random& random) {
  double sum = 0;
  for (const Step& step : declaration.placement.steps) {
    if (step.field == field) sum += index * draw(step.increment, random);
  }
  return sum;
}

const std::vector<std::string>* knob_labels(const Arena& arena, NameId name) {
  return std::get_if<std::vector<std::string>>(turned_knob(arena, name, {Property::labels}));
}

void refuse_ball(const Declaration& declaration, double radius, Vec2 world) {
  refuse(declaration,
         tr("a ball of radius {} cannot fit in a world of {} by {}", radius, world.x, world.y));
}

Draft::Draft(Arena& arena, const Order& order)
    : arena_(arena),
      order_(order),
      declaration_(arena.scene->declarations[order.declaration]),
      random_(arena.play.random),
      name_(order.name ? *order.name : pick(declaration_.name, random_, order.item)) {
  if (order_.item >= 0) return;
  order_.item = static_cast<int>(std::round(optional_number(Property::item).value_or(0))) - 1;
}

const KnobValue* Draft::knob(Field field) const { return turned_knob(arena_, name_, field); }

bool Draft::is_tuned(Property property) const {
  const auto steps_it = [&](const Step& step) { return step.field.property == property; };
  return knob({property}) != nullptr || any_of(declaration_.placement.steps, steps_it);
}

double Draft::tuned(Field field, double value) {
  if (const auto* turned = std::get_if<double>(knob(field))) value = *turned;
  Random& random = arena_.budget(spec_of(field.property).is(use::looks)).random;
  const double step = stepped(declaration_, field, order_.index, random);
  const double held = in_range(field.property, value + step);
  // Rounding may carry a step that ends at a bound just past it.
  if (step != 0 && arena_.loading && std::abs(value + step - held) > 1e-9) {
    refuse(declaration_, tr("\"step\" takes a value of thing {} to {}, past its limit of {}",
                            order_.index + 1, value + step, held));
  }
  return held;
}

double Draft::number(Property property) {
  Random& random = arena_.budget(spec_of(property).is(use::looks)).random;
  return tuned({property}, draw(declaration_.numbers[property], random, order_.item));
}

std::optional<double> Draft::optional_number(Property property) {
  if (declaration_.numbers[property].empty() && !is_tuned(property)) return std::nullopt;
  return number(property);
}

Vec2 Draft::velocity() {
  Vec2 velocity = draw(declaration_.velocity, random_, order_.item);
  if (declaration_.velocity.empty() && declaration_.kind == ThingKind::ball) {
    const double speed = number(Property::speed);
    const Number& heading = declaration_.numbers[Property::heading];
    if (speed != 0) {
      velocity = direction(number(Property::heading)) * speed;
    } else if (lowest(heading) == highest(heading) || knob({Property::heading}) != nullptr) {
      still_heading_ = number(Property::heading);  // a range is drawn when it sets off
    }
  } else if (is_tuned(Property::speed) || is_tuned(Property::heading)) {
    const double speed = tuned({Property::speed}, length(velocity));
    const double heading = tuned({Property::heading}, heading_of(velocity));
    velocity = direction(heading) * speed;
    if (speed == 0 && is_tuned(Property::heading)) still_heading_ = heading;
  }
  velocity.x = tuned({Property::vx}, velocity.x);
  velocity.y = tuned({Property::vy}, velocity.y);
  const double speed = length(velocity);
  if (speed <= max_speed) return velocity;
  arena_.meet(Limit::speed);
  return velocity * (max_speed / speed * (1 - 1e-15));
}

BallDef Draft::ball() {
  BallDef ball{.radius = number(Property::radius), .group = group()};
  if (const double largest = largest_radius(arena_); ball.radius > largest) {
    if (arena_.loading) refuse_ball(declaration_, ball.radius, arena_.world.size());
    ball.radius = largest;
  }
  ball.velocity = velocity();
  if (!declaration_.numbers[Property::mass].empty()) {
    ball.mass = number(Property::mass);
  } else if (is_tuned(Property::mass)) {
    ball.mass = tuned({Property::mass}, ball.radius * ball.radius);
  }
  ball.bounce = number(Property::bounce);
  ball.friction = number(Property::friction);
  ball.spin = number(Property::spin);
  return ball;
}

Outline Draft::outline(ShapeKind kind) {
  const int item = order_.item;
  Outline outline{.thickness = number(Property::thickness)};
  outline.filled = kind != ShapeKind::line && pick(declaration_.fill, random_, item) != 0;
  Contour contour{.closed = kind == ShapeKind::polygon};
  if (kind == ShapeKind::polygon && !declaration_.sides.empty()) {
    const int sides = static_cast<int>(std::round(draw(declaration_.sides, random_, item)));
    const double radius = number(Property::radius);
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
  if (kind == ShapeKind::circle) return Circle{number(Property::radius)};
  if (kind != ShapeKind::ring) return outline(kind);
  Ring ring{.radius = number(Property::radius)};
  ring.thickness = number(Property::thickness);
  for (const Number& gap : declaration_.gaps) ring.gaps.push_back(draw(gap, random_, order_.item));
  return ring;
}

WallDef Draft::wall() {
  WallDef wall{
      .shape = shape(), .group = group(), .paddle = declaration_.kind == ThingKind::paddle};
  wall.angle = number(Property::angle);
  wall.spin = number(Property::spin);
  if (!wall.paddle) wall.velocity = velocity();
  wall.bounce = number(Property::bounce);
  wall.friction = number(Property::friction);
  wall.solid = pick(declaration_.solid, random_, order_.item) != 0;
  wall.mount = {optional_number(Property::mass), declaration_.freedom, declaration_.travel};
  if (wall.paddle) wall.mount.mass.reset();
  if (wall.paddle) wall.steer = optional_number(Property::steer);
  return wall;
}

std::int32_t Draft::label() {
  const auto* typed = knob_labels(arena_, name_);
  const std::size_t count = typed != nullptr ? typed->size() : declaration_.labels.size();
  if (count > 0) return static_cast<std::int32_t>(order_.index % count);
  if (declaration_.label.empty()) return -1;
  return static_cast<std::int32_t>(
      pick_index(declaration_.label.size(), arena_.looks.random, order_.item));
}

void Draft::dress(ThingId id) {
  Random& looks = arena_.looks.random;
  const int item = order_.item;
  Thing& thing = arena_.roster.thing(id);
  thing.declaration = static_cast<std::uint16_t>(order_.declaration);
  arena_.roster.record(id).item = static_cast<std::int16_t>(item);
  thing.label = label();
  // A list of looks pairs with a list of labels as long, and pictures with `labels` of any length.
  const auto paired = [&](std::size_t size, bool any_length = false) {
    const std::size_t labels = declaration_.labels.size();
    const bool pairs = size == labels + declaration_.label.size() || (any_length && labels > 0);
    return item < 0 && pairs ? thing.label : item;
  };
  const auto paint = [&](const OneOf<Paint>& paints, double hue) {
    return draw(pick(paints, looks, paired(paints.size())), looks, hue);
  };
  const double hue = order_.hue.value_or(scattered_hue(thing.number));
  const auto* turned = std::get_if<Color>(knob({Property::color}));
  thing.color = turned != nullptr ? *turned : paint(declaration_.color, hue);
  thing.outline =
      declaration_.outline.empty() ? Color{0, 0, 0, 0} : paint(declaration_.outline, hue);
  thing.glow = static_cast<float>(number(Property::glow));
  thing.drift = static_cast<float>(draw(declaration_.drift, looks, item));
  const auto& pictures = declaration_.picture;
  thing.picture =
      pictures.empty()
          ? -1
          : static_cast<std::int32_t>(pick(pictures, looks, paired(pictures.size(), true)));
  for (const ThingVariable& own : declaration_.variables) {
    arena_.roster.variable(id, own.variable) =
        tuned({Property::variable, own.variable}, draw(own.value, random_, item));
  }
}

void Draft::take_lists(ThingId id) {
  Random& looks = arena_.looks.random;
  const int item = order_.item;
  Thing& thing = arena_.roster.thing(id);
  const auto paint = [&](const OneOf<Paint>& paints, Color& color) {
    if (paints.size() > 1)
      color = draw(pick(paints, looks, item), looks, scattered_hue(thing.number));
  };
  paint(declaration_.color, thing.color);
  paint(declaration_.outline, thing.outline);
  if (declaration_.label.size() > 1) thing.label = label();
  if (declaration_.picture.size() > 1)
    thing.picture = static_cast<std::int32_t>(pick(declaration_.picture, looks, item));
  for (const ThingVariable& own : declaration_.variables) {
    if (own.value.size() > 1)
      arena_.roster.variable(id, own.variable) = draw(own.value, random_, item);
  }
  if (id.wall && std::max({declaration_.shape.size(), declaration_.size.size(),
                           declaration_.path.size()}) > 1) {
    reshape(arena_, id.wall, shape());
  }
  for (const PropertySpec& spec : property_specs()) {
    if (declaration_.numbers[spec.property].size() < 2 || spec.property == Property::item) continue;
    write(arena_, id, {spec.property}, number(spec.property));
  }
}

void Draft::finish(ThingId id) {
  if (still_heading_) arena_.roster.keep_heading(id, still_heading_);
  for (const Property property : arena_.plan->late_keys[order_.declaration]) {
    if (const auto value = optional_number(property)) write(arena_, id, {property}, *value);
  }
}

}  // namespace carom::playing
