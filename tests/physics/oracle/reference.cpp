#include "reference.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "geometry.hpp"
#include "measures.hpp"

namespace carom::oracle {
namespace {

struct Meeting {
  double wait = 0;
  Ball* ball = nullptr;
  Ball* other = nullptr;
  double Vec2::* axis = nullptr;  // of the edge, when there is no other ball
};

double wait_for(const Ball& a, const Ball& b) {
  const Vec2 apart = a.at - b.at;
  const Vec2 drift = a.velocity - b.velocity;
  const double closing = -dot(apart, drift);
  const double slack = dot(apart, apart) - (a.radius + b.radius) * (a.radius + b.radius);
  const double discriminant = closing * closing - dot(drift, drift) * slack;
  if (closing <= 0 || discriminant <= 0) return HUGE_VAL;
  return std::max(0.0, slack / (closing + std::sqrt(discriminant)));
}

Meeting next_meeting(std::vector<Ball>& balls, Vec2 size, double within) {
  Meeting next{.wait = within};
  for (Ball& ball : balls) {
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      const double speed = ball.velocity.*axis;
      const double turn_at = speed > 0 ? size.*axis - ball.radius : ball.radius;
      const double wait = speed == 0 ? HUGE_VAL : (turn_at - ball.at.*axis) / speed;
      if (wait < next.wait) next = {.wait = wait, .ball = &ball, .axis = axis};
    }
    for (Ball* other = balls.data(); other != &ball; ++other) {
      const double wait = wait_for(ball, *other);
      if (wait < next.wait) next = {.wait = wait, .ball = &ball, .other = other};
    }
  }
  return next;
}

void collide(Ball& a, Ball& b) {
  const Vec2 normal = (a.at - b.at) / length(a.at - b.at);
  const double closing = dot(b.velocity - a.velocity, normal);
  const double impulse = (1 + std::min(a.bounce, b.bounce)) * closing / (1 / a.mass + 1 / b.mass);
  a.velocity += normal * (impulse / a.mass);
  b.velocity -= normal * (impulse / b.mass);
}

struct Waypoint {
  double time = 0;
  Vec2 at{};
};

double deepest_on_leg(const WallDef& wall, Waypoint from, Waypoint to, double radius) {
  const double span = to.time - from.time;
  const double sweep = length(to.at - from.at) + top_speed(wall) * span;
  double deepest = 0;
  for (double share = 0; share < 1;) {
    const Vec2 at = from.at + (to.at - from.at) * share;
    const double distance = distance_to(advanced(wall, from.time + span * share), at);
    deepest = std::max(deepest, 1 - distance / radius);
    share += std::max(distance - radius, radius / 8) / sweep;
  }
  return deepest;
}

Shape random_cage(Random& random) {
  const double thickness = random.between(0.1, 2);
  if (random.below(3) == 0) return Ring{.radius = 200, .thickness = thickness};
  Outline cage = polygon(3 + static_cast<int>(random.below(10)), 200, thickness);
  if (random.below(2) == 0) {
    for (Vertex& vertex : cage.contours[0].vertices) vertex.bulge = random.between(-0.15, 0.4);
  }
  return cage;
}

bool encloses(WallDef cage, Vec2 point) {
  if (auto* outline = std::get_if<Outline>(&cage.shape)) {
    outline->filled = true;
    return distance_to(cage, point) < 0;
  }
  return length(point - cage.at) < std::get<Ring>(cage.shape).radius;
}

}  // namespace

int brute_force_tick(std::vector<Ball>& balls, Vec2 size) {
  double left = tick_seconds;
  for (int impacts = 0;; ++impacts) {
    const Meeting next = next_meeting(balls, size, left);
    for (Ball& ball : balls) ball.at += ball.velocity * next.wait;
    left -= next.wait;
    if (next.ball == nullptr) return impacts;
    if (next.other != nullptr) {
      collide(*next.ball, *next.other);
    } else {
      next.ball->velocity.*next.axis *= -next.ball->bounce;
    }
  }
}

std::optional<Impact> first_impact(const BallDef& ball, const WallDef& wall, double gravity,
                                   double seconds) {
  const double speed_limit = length(ball.velocity) + std::abs(gravity) * seconds + top_speed(wall);
  for (double time = 0; time < seconds;) {
    const WallDef then = advanced(wall, time);
    const Vec2 centre = ball.at + ball.velocity * time + Vec2{0, gravity * time * time / 2};
    const double gap = distance_to(then, centre) - ball.radius;
    if (gap < 1e-9) {
      const Vec2 normal = normal_of(then, centre);
      const Vec2 velocity = ball.velocity + Vec2{0, gravity * time};
      const double closing = dot(surface_velocity(then, centre) - velocity, normal);
      const double kick = (1 + std::min(ball.bounce, wall.bounce)) * closing;
      return Impact{time, centre, velocity + normal * kick, closing};
    }
    time += gap / speed_limit;
  }
  return std::nullopt;
}

double deepest_on_the_way(World& world) {
  std::vector<WallDef> walls;
  for (const WallId id : world.walls()) walls.push_back(world.wall(id));
  const std::vector<BallId> ids = world.balls();
  std::vector<Vec2> starts;
  starts.reserve(ids.size());
  for (const BallId id : ids) starts.push_back(world.ball(id).at);
  world.tick();

  // When a wall stalled is not known, so neither is where it was on the way.
  const std::vector<WallId> wall_ids = world.walls();
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const WallDef& got = world.wall(wall_ids[i]);
    const WallDef free = advanced(walls[i], tick_seconds);
    if (length(got.at - free.at) + std::abs(std::remainder(got.angle - free.angle, 360)) > 1e-6) {
      return wall_overlap(world);
    }
  }

  double deepest = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Ball ball = world.ball(ids[i]);
    Waypoint last{0, starts[i]};
    const auto go_to = [&](Waypoint next) {
      for (const WallDef& wall : walls) {
        deepest = std::max(deepest, deepest_on_leg(wall, last, next, ball.radius));
      }
      last = next;
    };
    for (const Hit& hit : world.hits()) {
      if (hit.ball == ids[i]) go_to({hit.time, hit.at + hit.normal * ball.radius});
      if (hit.other == ids[i]) go_to({hit.time, hit.at - hit.normal * ball.radius});
    }
    // A ball that slides round a hollow reports no hits, and did not take the straight way.
    const Vec2 way = ball.at - last.at;
    const bool slid =
        length(way) > 8 * ball.radius &&
        std::abs(cross(way, ball.velocity)) > 0.1 * length(way) * length(ball.velocity);
    if (slid) last = {tick_seconds, ball.at};
    go_to({tick_seconds, ball.at});
  }
  return deepest;
}

bool shot_is_stopped(std::uint64_t seed) {
  Random random(seed);
  World world({.size = {4000, 4000}, .gravity = 1000.0 * random.below(2), .threads = 1});
  WallDef cage{.at = {2000, 2000}, .shape = random_cage(random), .angle = random.between(0, 360)};
  if (random.below(2) == 0) cage.spin = random.between(-1440, 1440);
  if (random.below(2) == 0) cage.velocity = 500 * heading(random.between(0, 360));
  const WallId cage_id = world.add_wall(cage);

  const bool from_within = random.below(2) == 0;
  const Vec2 aim = heading(random.between(0, 360));
  const Vec2 aside = perpendicular(aim) * random.between(-30, 30);
  const BallId shot = world.add_ball({.at = cage.at + aside - aim * (from_within ? 0 : 290),
                                      .velocity = aim * std::pow(10, random.between(3, 6)),
                                      .radius = random.between(0.5, 10),
                                      .bounce = random.below(2) == 0 ? 1 : random.unit(),
                                      .friction = random.below(2) == 0 ? 0 : random.unit()});
  // A slow shot from without may miss a cage that moves away; one from within cannot, though
  // if it is thrown up in a rising cage it takes over a second to fall back to the floor.
  int ticks_since_hit = 0;
  for (int tick = 0; tick < (from_within ? 240 : 90) && ticks_since_hit < 3; ++tick) {
    world.tick();
    if (encloses(world.wall(cage_id), world.ball(shot).at) != from_within) return false;
    if (ticks_since_hit > 0 || !world.hits().empty()) ++ticks_since_hit;
  }
  return ticks_since_hit > 0 || !from_within;
}

}  // namespace carom::oracle
