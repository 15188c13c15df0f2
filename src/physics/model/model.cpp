#include "physics/model/model.hpp"

#include <cmath>

namespace carom::physics {

Vec2 Model::held_at_limit(Vec2 velocity) {
  limits.speed = true;
  // Scaled down first, since the square may have overflowed.
  const Vec2 heading = velocity / std::max(std::abs(velocity.x), std::abs(velocity.y));
  return heading * (max_speed / length(heading));
}

void Model::log_balls(Hit hit, std::uint32_t a, std::uint32_t b, bool begins) {
  const auto age = [this](std::uint32_t ball) { return balls.slots.serial(balls.slot[ball]); };
  if (age(a) > age(b)) {
    std::swap(a, b);
    hit.normal = -hit.normal;
  }
  hit.ball = balls.id(a);
  hit.other = balls.id(b);
  log.add({hit, age(a), age(b), begins});
}

void Model::log_wall(Hit hit, std::uint32_t ball, std::uint32_t wall, bool begins) {
  hit.ball = balls.id(ball);
  hit.wall = walls.slots().id(wall);
  log.add({hit, balls.slots.serial(hit.ball.slot), walls.slots().serial(wall), begins});
}

void Model::shift(std::uint32_t ball, Vec2 to, double time) {
  const Vec2 from = balls.at(ball);
  balls.set_at(ball, to);
  if (!watches_escapes) return;
  walls.near(from, length(to - from), [&](std::uint32_t slot) {
    const Wall& wall = walls[slot];
    const auto* ring = std::get_if<Ring>(&wall.def.shape);
    if (ring == nullptr) return;
    if ((groups.between(balls.group[ball], wall.def.group) & Groups::escapes) == 0) return;
    const Nearest after = nearest_disc(to - wall.def.at, ring->radius);
    if (length(from - wall.def.at) >= ring->radius || after.distance < 0) return;
    log_wall({.kind = Hit::Kind::escape, .time = time, .at = to, .normal = after.normal}, ball,
             slot, false);
  });
}

void Model::note_placed(std::uint32_t ball) {
  if (!balls.is(ball, Balls::placed)) placed.push_back(balls.id(ball));
  balls.set(ball, Balls::placed, true);
  wake(ball);
}

void Model::wake(std::uint32_t ball) {
  balls.details[ball].calm_ticks = 0;
  disturbed = true;
  dormant = false;
}

void Model::wake_all() {
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) wake(ball);
}

void Model::note_room() {
  for (const BallId id : full) {
    if (balls.slots.contains(id)) balls.details[balls.index_of_slot[id.slot]].full_ticks = 0;
  }
  full.clear();
  dormant = false;
}

std::uint64_t Model::hash() const {
  Hasher hasher;
  balls.hash(hasher);
  walls.hash(hasher);
  groups.hash(hasher);
  bonds.hash(hasher);
  hasher.add(gravity);
  hasher.add(std::uint32_t{disturbed ? 1U : 0U});
  for (const std::uint32_t count :
       {ticks_to_sort, ticks_to_tile, ticks_since_growth, work_credit.left, cramp_credit.left})
    hasher.add(count);
  return hasher.digest();
}

}  // namespace carom::physics
