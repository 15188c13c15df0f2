#include "random_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "geometry.hpp"

namespace carom::oracle {
namespace {

constexpr Vec2 world_size{600, 500};

/// To a hundredth, so that a failing scene is easy to read.
double tidy(double value) { return std::round(value * 100) / 100; }
double draw(Random& random, double low, double high) { return tidy(random.between(low, high)); }
Vec2 draw(Random& random, Vec2 low, Vec2 high) {
  return {draw(random, low.x, high.x), draw(random, low.y, high.y)};
}
/// Every order of magnitude is as likely.
double draw_scale(Random& random, double low, double high) {
  return tidy(low * std::pow(high / low, random.unit()));
}
/// From 0 to 1, with the two ends as likely as all between.
double draw_share(Random& random) { return std::clamp(draw(random, -0.5, 1.5), 0.0, 1.0); }

Outline random_outline(Random& random) {
  const bool closed = random.below(2) == 0;
  const int corners = (closed ? 3 : 2) + static_cast<int>(random.below(5));
  Contour contour{.closed = closed};
  for (int i = 0; i < corners; ++i) {
    const Vec2 at = heading(360.0 * i / corners) * random.between(40, 160);
    const double bulge = random.below(2) == 0 ? 0 : draw(random, -0.3, 0.6);
    contour.vertices.push_back({{tidy(at.x), tidy(at.y)}, bulge});
  }
  return {{contour}, draw(random, 0.5, 10), closed && random.below(2) == 0};
}

Shape random_shape(Random& random) {
  switch (random.below(5)) {
    case 0:
      return Box{{draw(random, 20, 300), draw_scale(random, 0.5, 100)}};
    case 1:
      return Circle{draw_scale(random, 1, 100)};
    case 2: {
      Ring ring{draw(random, 40, 220), draw(random, 0.5, 10)};
      ring.gaps.resize(random.below(4));
      for (double& gap : ring.gaps) gap = draw(random, 5, 100);
      return ring;
    }
    default:
      return random_outline(random);
  }
}

template <typename Definition>
void draw_surface(Definition& thing, Random& random, const Variety& variety) {
  if (variety.dull) thing.bounce = draw_share(random);
  if (variety.rough) thing.friction = draw_share(random);
}

WallDef random_wall(Random random, const Variety& variety) {
  WallDef wall{draw(random, {}, world_size), random_shape(random), draw(random, 0, 360)};
  draw_surface(wall, random, variety);
  if (variety.moving && random.below(3) > 0) wall.spin = draw(random, -400, 400);
  if (variety.moving && random.below(2) > 0) wall.velocity = draw(random, {-200, -200}, {200, 200});
  return wall;
}

BallDef random_ball(Random random, const Variety& variety) {
  const double radius = draw_scale(random, 0.5, 50);
  const double speed = draw_scale(random, 1, variety.speed / std::numbers::sqrt2);
  const Vec2 margin{radius + 1, radius + 1};
  BallDef ball{.at = draw(random, margin, world_size - margin),
               .velocity = draw(random, {-speed, -speed}, {speed, speed}),
               .radius = radius};
  if (variety.mass_ratio > 1) ball.mass = draw_scale(random, 1, variety.mass_ratio);
  draw_surface(ball, random, variety);
  if (variety.rough) ball.spin = draw(random, -720, 720);
  return ball;
}

bool has_room(const RandomScene& scene, const BallDef& ball) {
  const auto in_wall = [&](const WallDef& wall) {
    return distance_to(wall, ball.at) <= ball.radius;
  };
  const auto in_ball = [&](const BallDef& other) {
    return length(other.at - ball.at) <= other.radius + ball.radius;
  };
  return std::none_of(scene.walls.begin(), scene.walls.end(), in_wall) &&
         std::none_of(scene.balls.begin(), scene.balls.end(), in_ball);
}

void meddle_with(World& world, BallId id, const BallDef& other, std::uint32_t how) {
  switch (how % 7) {
    case 0:
      return world.remove(id);
    case 1:
      return world.set_position(id, other.at);
    case 2:
      return world.set_velocity(id, other.velocity);
    case 3:
      return world.set_radius(id, other.radius);
    case 4:
      return world.set_mass(id, other.mass.value_or(1));
    case 5:
      return world.set_bounce(id, other.bounce);
    default:
      return world.set_friction(id, other.friction);
  }
}

void meddle_with(World& world, WallId id, const WallDef& other, std::uint32_t how) {
  switch (how % 6) {
    case 0:
      return world.remove(id);
    case 1:
      return world.set_position(id, other.at);
    case 2:
      return world.set_angle(id, other.angle);
    case 3:
      return world.set_spin(id, other.spin);
    case 4:
      return world.set_shape(id, other.shape);
    default:
      return world.set_solid(id, !world.wall(id).solid);
  }
}

std::string source(Vec2 v) { return fmt::format("{{{}, {}}}", v.x, v.y); }
std::string source(const Box& box) { return fmt::format("Box{{{}}}", source(box.size)); }
std::string source(const Circle& circle) { return fmt::format("Circle{{{}}}", circle.radius); }

std::string source(const Ring& ring) {
  std::string gaps;
  for (const double gap : ring.gaps) gaps += fmt::format("{}, ", gap);
  return fmt::format("Ring{{{}, {}, {{{}}}}}", ring.radius, ring.thickness, gaps);
}

std::string source(const Outline& outline) {
  const Contour& contour = outline.contours.front();
  std::string vertices;
  for (const Vertex& vertex : contour.vertices) {
    vertices += fmt::format("{{{}, {}}}, ", source(vertex.at), vertex.bulge);
  }
  return fmt::format("Outline{{{{Contour{{{{{}}}, {}}}}}, {}, {}}}", vertices, contour.closed,
                     outline.thickness, outline.filled);
}

}  // namespace

RandomScene random_scene(const Variety& variety, std::uint32_t world_seed,
                         const std::vector<std::uint32_t>& wall_seeds,
                         const std::vector<std::uint32_t>& ball_seeds) {
  Random random(world_seed);
  const Edge edge{.open = variety.open};
  RandomScene scene{.world = {.size = world_size, .edges = {edge, edge, edge, edge}, .threads = 1}};
  if (variety.gravity && random.below(4) > 0) scene.world.gravity = draw_scale(random, 100, 4000);
  for (const std::uint32_t seed : wall_seeds) {
    scene.walls.push_back(random_wall(Random(seed, 1), variety));
  }
  for (const std::uint32_t seed : ball_seeds) {
    const BallDef ball = random_ball(Random(seed, 2), variety);
    if (variety.crowded || has_room(scene, ball)) scene.balls.push_back(ball);
  }
  return scene;
}

World build(const RandomScene& scene) {
  World world(scene.world);
  for (const WallDef& wall : scene.walls) world.add_wall(wall);
  for (const BallDef& ball : scene.balls) world.add_ball(ball);
  return world;
}

void meddle(World& world, const Variety& variety, std::uint64_t seed) {
  Random random(seed);
  const BallDef ball = random_ball(Random(seed, 1), variety);
  const WallDef wall = random_wall(Random(seed, 2), variety);
  const std::vector<BallId> balls = world.balls();
  const std::vector<WallId> walls = world.walls();
  const std::uint32_t what = random.below(10);
  const std::uint32_t which = random.below(1000);
  const std::uint32_t how = random.below(42);
  if (what < 4 && !balls.empty()) return meddle_with(world, balls[which % balls.size()], ball, how);
  if (what < 7 && !walls.empty()) return meddle_with(world, walls[which % walls.size()], wall, how);
  if (what == 7) return world.set_size(draw(random, world_size / 2, world_size * 1.5));
  if (what == 8) world.add_wall(wall);
  world.add_ball(ball);
}

std::string to_source(const RandomScene& scene) {
  std::string text = fmt::format("World world({{{}, {}}});{}\n", source(scene.world.size),
                                 scene.world.gravity, scene.world.edges.top.open ? " // open" : "");
  for (const WallDef& wall : scene.walls) {
    text += fmt::format("world.add_wall({{{}, {}, {}, {}, {}, {}, {}}});\n", source(wall.at),
                        std::visit([](const auto& shape) { return source(shape); }, wall.shape),
                        wall.angle, wall.spin, source(wall.velocity), wall.bounce, wall.friction);
  }
  for (const BallDef& ball : scene.balls) {
    text += fmt::format("world.add_ball({{{}, {}, {}, {}, {}, {}, {}}});\n", source(ball.at),
                        source(ball.velocity), ball.radius,
                        ball.mass.value_or(ball.radius * ball.radius), ball.bounce, ball.friction,
                        ball.spin);
  }
  return text;
}

}  // namespace carom::oracle
