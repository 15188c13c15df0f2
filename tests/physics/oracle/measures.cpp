#include "measures.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "geometry.hpp"

namespace carom::oracle {
namespace {

long ticks_in(double seconds) { return std::lround(seconds * ticks_per_second); }

/// Unlike std::max, it keeps a NaN, so that no bound is met by one.
double worse(double a, double b) { return std::isnan(b) || b > a ? b : a; }

template <typename OfBall>
double worst(const World& world, OfBall of_ball) {
  double found = 0;
  for (const Ball& ball : balls_of(world)) found = worse(found, of_ball(ball));
  return found;
}

template <typename OfBall>
auto total(const World& world, OfBall of_ball) {
  decltype(of_ball(Ball{})) sum{};
  for (const Ball& ball : balls_of(world)) sum += of_ball(ball);
  return sum;
}

}  // namespace

void run(World& world, double seconds) {
  for (long left = ticks_in(seconds); left > 0; --left) world.tick();
}

std::vector<Hit> record(World& world, double seconds) {
  std::vector<Hit> hits;
  for (long tick = 0; tick < ticks_in(seconds); ++tick) {
    world.tick();
    for (Hit hit : world.hits()) {
      hit.time += static_cast<double>(tick) * tick_seconds;
      hits.push_back(hit);
    }
  }
  return hits;
}

double peak(World& world, double seconds, const Measure& measure) {
  double found = -HUGE_VAL;
  for (long left = ticks_in(seconds); left > 0; --left) {
    world.tick();
    found = worse(found, measure(world));
  }
  return found;
}

Drift drift_of(World& world, double seconds, const Measure& measure) {
  const double at_first = measure(world);
  const long ticks = ticks_in(seconds);
  const long tenth = ticks / 10;
  Drift drift;
  for (long tick = 0; tick < ticks; ++tick) {
    world.tick();
    const double change = measure(world) - at_first;
    drift.worst = worse(drift.worst, std::abs(change));
    if (tick < tenth) drift.trend -= change / static_cast<double>(tenth);
    if (tick >= ticks - tenth) drift.trend += change / static_cast<double>(tenth);
  }
  return drift;
}

double worst_rise(World& world, double seconds, const Measure& measure) {
  double least = measure(world);
  return peak(world, seconds, [&](const World& now) {
    const double value = measure(now);
    least = std::min(least, value);
    return value - least;
  });
}

std::vector<Ball> balls_of(const World& world) {
  std::vector<Ball> balls;
  for (const BallId id : world.balls()) balls.push_back(world.ball(id));
  return balls;
}

std::vector<BallId> add_rows(World& world, BallDef ball, int count, int columns, double pitch) {
  const Vec2 first = ball.at;
  std::vector<BallId> added;
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    ball.at = first + Vec2{pitch * (i % columns), -pitch * row};
    added.push_back(world.add_ball(ball));
  }
  return added;
}

void add_grains(World& world, BallDef ball, int count, int columns) {
  Random random(1);
  for (const BallId id : add_rows(world, ball, count, columns, 2.2 * ball.radius)) {
    world.set_radius(id, ball.radius * random.between(0.8, 1));
    world.set_velocity(id, 10 * heading(random.between(0, 360)));
  }
}

void add_dumbbell(World& world, Vec2 left, double speed) {
  BallDef ball{.at = left, .velocity = {speed, 0}, .radius = 8, .bounce = 0.3, .friction = 0.4};
  const BallId first = world.add_ball(ball);
  ball.at.x += 24;
  world.add_tie({.from = {.ball = first}, .to = {.ball = world.add_ball(ball)}});
}

void scatter(World& world, BallDef ball, int count, Bounds area, std::uint64_t seed) {
  Random random(seed);
  while (static_cast<int>(world.ball_count()) < count) {
    ball.at = {random.between(area.low.x, area.high.x), random.between(area.low.y, area.high.y)};
    ball.velocity = length(ball.velocity) * heading(random.between(0, 360));
    if (world.is_clear(ball.at, ball.radius, 0)) world.add_ball(ball);
  }
}

double energy(const World& world) {
  const auto of_height = [&](Vec2 at) { return world.gravity() * (world.size().y - at.y); };
  double sum = total(world, [&](const Ball& ball) {
    const double rim_speed = ball.radius * radians(ball.spin);
    return ball.mass * (dot(ball.velocity, ball.velocity) / 2 + rim_speed * rim_speed / 4 +
                        ball.forces.gravity_scale * of_height(ball.at));
  });
  for (const WallId id : world.walls()) {
    const WallDef& wall = world.wall(id);
    if (!wall.mount.mass) continue;
    const double rim_speed = length(std::get<Box>(wall.shape).size) * radians(wall.spin);
    sum += *wall.mount.mass * (dot(wall.velocity, wall.velocity) / 2 + rim_speed * rim_speed / 24 +
                               (wall.mount.moves == Freedom::y ? of_height(wall.at) : 0));
  }
  for (const TieId id : world.ties()) {
    const Tie tie = world.tie(id);
    if (tie.definition.kind != TieDef::Kind::spring) continue;
    const double extension = length(tie.to - tie.from) - *tie.definition.length;
    sum += *tie.definition.stiffness * extension * extension / 2;
  }
  return sum;
}

Vec2 momentum(const World& world) {
  return total(world, [](const Ball& ball) { return ball.mass * ball.velocity; });
}

double angular_momentum(const World& world) {
  return total(world, [](const Ball& ball) {
    const double of_spin = ball.radius * ball.radius / 2 * radians(ball.spin);
    return ball.mass * (cross(ball.at, ball.velocity) + of_spin);
  });
}

double rms_speed(const World& world) {
  const double squares =
      total(world, [](const Ball& ball) { return dot(ball.velocity, ball.velocity); });
  return std::sqrt(squares / static_cast<double>(world.ball_count()));
}

double fastest(const World& world) {
  return worst(world, [](const Ball& ball) { return length(ball.velocity); });
}

double overlap(const World& world) {
  if (!all_finite(world)) return NAN;
  std::vector<Ball> balls = balls_of(world);
  const auto left = [](const Ball& ball) { return ball.at.x - ball.radius; };
  std::sort(balls.begin(), balls.end(),
            [&](const Ball& a, const Ball& b) { return left(a) < left(b); });
  double deepest = 0;
  for (auto a = balls.begin(); a != balls.end(); ++a) {
    for (auto b = a + 1; b != balls.end() && left(*b) < a->at.x + a->radius; ++b) {
      const double depth = a->radius + b->radius - length(a->at - b->at);
      deepest = std::max(deepest, depth / std::min(a->radius, b->radius));
    }
  }
  return deepest;
}

double wall_overlap(const World& world) {
  const std::vector<WallId> walls = world.walls();
  return worst(world, [&](const Ball& ball) {
    double deepest = 0;
    for (const WallId wall : walls) {
      deepest = worse(deepest, 1 - distance_to(world.wall(wall), ball.at) / ball.radius);
    }
    return deepest;
  });
}

double past_edge(const World& world) {
  return worst(world, [&](const Ball& ball) {
    const Vec2 rest = world.size() - ball.at;
    return ball.radius - std::min({ball.at.x, ball.at.y, rest.x, rest.y});
  });
}

double from_centre(const World& world) {
  return worst(world, [&](const Ball& ball) { return length(ball.at - world.size() / 2); });
}

double stretch(const World& world) {
  double most = 0;
  for (const TieId id : world.ties()) {
    const Tie tie = world.tie(id);
    const double share = length(tie.to - tie.from) / *tie.definition.length - 1;
    if (tie.definition.kind == TieDef::Kind::rod) most = worse(most, std::abs(share));
    if (tie.definition.kind == TieDef::Kind::string) most = worse(most, share);
  }
  return most;
}

Vec2 centre_of_mass(const World& world) {
  return total(world, [](const Ball& ball) { return ball.mass * ball.at; }) /
         total(world, [](const Ball& ball) { return ball.mass; });
}

bool all_finite(const World& world) {
  return std::isfinite(total(world, [](const Ball& ball) {
    return length(ball.at) + length(ball.velocity) + ball.spin + ball.angle + ball.radius;
  }));
}

}  // namespace carom::oracle
