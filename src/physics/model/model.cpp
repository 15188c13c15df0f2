#include "physics/model/model.hpp"

#include <cmath>

namespace carom::physics {

bool stops(const Wall& wall, const Pose& pose, const Disc& disc, Vec2 normal) {
  if (!wall.def.one_way) return true;
  if (!wall.is_solid_towards(unrotate(normal, pose.turn))) return false;
  bool within = wall.geometry->encloses(pose.to_local(disc.centre));
  pieces_near(wall, pose, 0, disc.centre, disc.radius, [&](std::uint32_t piece) {
    within |= pose.nearest(wall.geometry->pieces[piece], disc.centre).distance <
              (1 - one_way_share) * disc.radius;
  });
  return !within;
}

bool Model::stops(const Contacts& known, std::uint32_t slot, const Pose& pose, std::uint32_t ball,
                  Vec2 normal) const {
  const Wall& wall = walls[slot];
  if (!wall.def.one_way) return true;
  const bool lay_there = balls.is(ball, Balls::resting) && !balls.details[ball].thrown &&
                         known.find_on_walls(balls.slot[ball], [&](const Contact& contact) {
                           return contact.b == slot;
                         }) != none;
  return physics::stops(wall, pose, {balls.at(ball), lay_there ? 0 : balls.radius[ball]}, normal);
}

bool Model::replaces_contact(const TieDef& tie) const {
  if (!tie.from.ball || !tie.to.ball || tie.kind == TieDef::Kind::spring) return false;
  const std::uint32_t a = balls.index_of_slot[tie.from.ball.slot];
  const std::uint32_t b = balls.index_of_slot[tie.to.ball.slot];
  return groups.collide(balls.group[a], balls.group[b]) &&
         ((tie.kind == TieDef::Kind::rod && !tie.breaks) ||
          *tie.length <= (balls.radius[a] + balls.radius[b]) * (1 + parting_share));
}

bool Model::tied_fast(std::uint32_t a, std::uint32_t b) const {
  // A hub may have thousands of ties, so the shorter list is searched.
  if (ties.of_ball(balls.slot[a]).size() > ties.of_ball(balls.slot[b]).size()) std::swap(a, b);
  const auto& own = ties.of_ball(balls.slot[a]);
  return std::any_of(own.begin(), own.end(), [&](std::uint32_t slot) {
    const TieDef& tie = ties[slot].def;
    return (tie.from.ball == balls.id(b) || tie.to.ball == balls.id(b)) && replaces_contact(tie);
  });
}

std::uint32_t Model::find(const Contacts& known, std::uint32_t ball, std::uint32_t wall,
                          std::uint32_t piece, Vec2 local) const {
  const Geometry& geometry = *walls[wall].geometry;
  return known.find_on_walls(balls.slot[ball], [&](const Contact& contact) {
    return contact.b == wall && contact.piece < geometry.pieces.size() &&
           (contact.piece == piece ||
            geometry.follow(contact.piece, local) == geometry.follow(piece, local));
  });
}

Vec2 Model::place_of(const TieEnd& end) const {
  if (end.ball) return balls.at(balls.index_of_slot[end.ball.slot]);
  if (!end.wall) return end.at;
  const Wall& wall = walls[end.wall.slot];
  return wall.def.at + rotate(end.at, wall.turn);
}

Vec2 Model::held_at_limit(Vec2 velocity) {
  limits.speed = true;
  // Scaled down first, since the square may have overflowed.
  const Vec2 heading = velocity / std::max(std::abs(velocity.x), std::abs(velocity.y));
  return heading * (max_speed / length(heading));
}

void Model::limit_speeds() {
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball)
    balls.set_velocity(ball, limited(balls.velocity(ball)));
}

void Model::note_escape(std::uint32_t ball, std::uint32_t slot, double time) {
  if (!groups.has(balls.group[ball], walls[slot].def.group, Groups::escapes)) return;
  const auto [centre, radius] = walls[slot].circle();
  const Nearest nearest = nearest_disc(balls.at(ball) - centre, radius);
  if (nearest.distance < 0) return;
  log_wall(
      {.kind = Hit::Kind::escape, .time = time, .at = balls.at(ball), .normal = nearest.normal},
      ball, slot, false);
}

void Model::shift(std::uint32_t ball, Vec2 to, double time) {
  const Vec2 from = balls.at(ball);
  balls.set_at(ball, to);
  if (!watches_escapes) return;
  walls.near(from, length(to - from), [&](std::uint32_t slot) {
    if (walls[slot].circle().holds(from)) note_escape(ball, slot, time);
  });
}

void Model::note_placed(std::uint32_t ball) {
  if (!balls.is(ball, Balls::placed)) placed.push_back(balls.id(ball));
  balls.set(ball, Balls::placed, true);
  note_intruder(ball);
  wake(ball);
}

void Model::wake(std::uint32_t ball) {
  balls.details[ball].calm.ticks = 0;
  note_change();
}

void Model::wake_all() {
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) wake(ball);
  for (const std::uint32_t slot : walls.moving()) walls[slot].calm.ticks = 0;
  note_change();
}

void Model::set_gravity(double strength, double heading) {
  gravity_strength = strength;
  gravity_heading = heading;
  gravity = direction(heading) * strength + Vec2{};  // with no negative zero
  wake_all();
}

void Model::note_tie(const TieDef& tie) {
  note_change();
  for (const WallId id : {tie.from.wall, tie.to.wall}) {
    if (id) walls[id.slot].calm.ticks = 0;
  }
  for (const BallId id : {tie.from.ball, tie.to.ball}) {
    if (!id) continue;
    balls.set(balls.index_of_slot[id.slot], Balls::tied, !ties.of_ball(id.slot).empty());
    wake(balls.index_of_slot[id.slot]);
  }
}

void Model::remove_tie(std::uint32_t slot) {
  ties.remove(slot);
  note_tie(ties[slot].def);
}

std::uint64_t Model::hash() const {
  Hasher hasher;
  balls.hash(hasher);
  walls.hash(hasher);
  ties.hash(hasher);
  groups.hash(hasher);
  contacts.hash(hasher);
  hasher.add(gravity);
  hasher.add(seed);
  hasher.add(work_kept());
  for (const Growth& growth : growing) {
    hasher.add(growth.ball.slot);
    hasher.add(growth.radius);
    hasher.add(growth.idle_ticks);
  }
  return hasher.digest();
}

void Model::validate() const {
#ifndef NDEBUG
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    assert(balls.index_of_slot[balls.slot[ball]] == ball);
    assert(std::isfinite(balls.x[ball] + balls.y[ball] + balls.spin[ball]));
    assert(length(balls.velocity(ball)) <= max_speed * (1 + 1e-9));
    assert(balls.is(ball, Balls::tied) != ties.of_ball(balls.slot[ball]).empty());
    assert(!balls.is(ball, Balls::asleep) || balls.velocity(ball) == Vec2{});
  }
  for (const Contact& contact : contacts.all) {
    assert(contact.force >= 0 && contact.sunk >= 0 && contact.excess >= 0);
    assert(balls.slots.used(contact.a));
  }
  for (const std::uint32_t slot : walls.moving()) {
    assert(std::isfinite(walls[slot].def.at.x + walls[slot].def.at.y + walls[slot].def.angle));
  }
#endif
}

}  // namespace carom::physics
