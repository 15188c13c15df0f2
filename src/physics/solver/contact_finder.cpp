#include "physics/solver/contact_finder.hpp"

#include "physics/forces/acceleration.hpp"

namespace carom::physics {
namespace {

/// Whether a pair that is in no crowd rests. `known` is its contact of the last tick, if any. One
/// that has been `thrown` together since then strikes.
bool rests(const Approach& approach, const Contact* known, double pressing, bool thrown) {
  if (known == nullptr) return approach.touching() && std::abs(approach.closing) <= still_speed;
  const double quiet = quiet_speed(pressing);
  // A pile's contact pushes for as long as it is sunk.
  const double parting = known->sunk > 0 ? positive_part(-approach.gap) * ticks_per_second : 0;
  return approach.gap <= parting_share * approach.small && approach.closing >= -quiet - parting &&
         ((known->force > 0 && !thrown) || approach.closing <= quiet);
}

/// Whether a ball is fast, and nothing has held it. Two such that touch need no contact, and as a
/// pile they would need one with all that lies along their way.
bool flies(const Balls& balls, std::uint32_t ball) {
  return (balls.flags[ball] & (Balls::tied | Balls::forced)) == 0 &&
         balls.details[ball].calm.supports == 0 &&
         length(balls.velocity(ball)) > flying_rate * balls.radius[ball];
}

/// Carries on from the last tick. Overlap that has appeared since is none of the solver's making.
[[gnu::always_inline]] inline void fill(Contact& contact, const Approach& approach,
                                        const Contact* known) {
  static constexpr Contact fresh;
  const Contact& last = known != nullptr ? *known : fresh;
  contact.force = last.force;
  contact.rub = last.rub;
  contact.sunk = last.sunk;
  contact.excess = static_cast<float>(positive_part(-approach.gap - last.sunk));
  contact.fast = contact.crowd && approach.closing > slowest_in_crowd(approach.small);
  static constexpr std::array touching{touching_share, new_hit_share};
  contact.touched = approach.gap <= touching[last.touched ? 1 : 0] * approach.small;
}

const Contact* live(const Contacts& contacts, std::uint32_t index) {
  return index == none || contacts[index].severed ? nullptr : &contacts[index];
}

}  // namespace

Approach::Approach(const Motion& motion, double radius, const Pose& pose, const Piece& piece)
    : small(radius) {
  const Nearest nearest = pose.nearest(piece, motion.at);
  const Vec2 arm = motion.at - pose.at;
  const Vec2 velocity = motion.velocity - pose.velocity_at(motion.at);
  // As the wall sees it: with the Coriolis, centrifugal and Euler parts.
  const Vec2 acceleration = motion.acceleration - pose.acceleration -
                            perpendicular(velocity) * (2 * pose.spin) +
                            arm * (pose.spin * pose.spin) - perpendicular(arm) * pose.spin_gain;
  normal = nearest.normal;
  curvature = nearest.curvature;
  gap = nearest.distance - radius;
  closing = -dot(normal, velocity);
  sliding = cross(normal, velocity);
  pressing = -dot(normal, acceleration) - nearest.curvature * sliding * sliding;
}

void ContactFinder::find(Model& model, const BroadPhase& broad, const Workers& workers) {
  std::swap(old_, model.contacts);
  model.contacts.clear();
  const std::span<const Pair> pairs = broad.pairs();
  const std::size_t jobs = Workers::jobs_for(pairs.size());
  if (shares_.size() < jobs) shares_.resize(jobs);
  workers.run_over(pairs.size(), [&](std::size_t job, Rows some) {
    Share& share = shares_[job];
    share.contacts.clear();
    share.loose.clear();
    share.loose.reserve(headroom(some.size(), 1));
    share.overlapping.clear();
    // In two stages, or each search of the old contacts would hold up a square root.
    constexpr std::uint32_t block = 256;
    for (std::uint32_t first = some.first; first < some.last; first += block) {
      share.near.clear();
      for (const Pair pair : pairs.subspan(first, std::min(block, some.last - first)))
        note_pair(model, pair, share);
      for (const NearPair& near : share.near) {
        if (!add_pair(model, near, share)) share.loose.push_back(near.pair);
      }
    }
  });
  loose.clear();
  loose.reserve(headroom(pairs.size(), 1));
  overlapping.clear();
  for (const Share& share : std::span(shares_).first(jobs)) {
    for (const Contact& contact : share.contacts) model.contacts.add(contact);
    loose.insert(loose.end(), share.loose.begin(), share.loose.end());
    overlapping.insert(overlapping.end(), share.overlapping.begin(), share.overlapping.end());
  }
  for (const std::uint32_t ball : broad.near_walls()) {
    add_walls(model, ball, broad.sweep(ball).disc());
  }
  if (old_.empty() && model.ties.empty() && !model.any_asleep) return;
  for (std::uint8_t& flags : model.balls.flags) flags &= ~(Balls::resting | Balls::asleep);
}

[[gnu::always_inline]] inline void ContactFinder::note_pair(const Model& model, Pair pair,
                                                            Share& share) const {
  const Balls& balls = model.balls;
  const auto [a, b] = pair;
  const Vec2 offset = balls.at(a) - balls.at(b);
  const double near = (balls.radius[a] + balls.radius[b]) * (1 + parting_share);
  if ((!balls.either(a, b, Balls::packed) && dot(offset, offset) > near * near) ||
      !model.collide(a, b))
    return share.loose.push_back(pair);
  NearPair& added = share.near.emplace_back();
  added.pair = pair;
  if (balls.both(a, b, Balls::resting)) added.known = live(old_, model.find(old_, a, b));
}

[[gnu::always_inline]] inline bool ContactFinder::add_pair(const Model& model, const NearPair& near,
                                                           Share& share) {
  const Balls& balls = model.balls;
  const Contact* known = near.known;
  const auto [a, b] = balls.by_age(near.pair.a, near.pair.b);
  const Approach approach({balls.at(a) - balls.at(b), balls.velocity(a) - balls.velocity(b)},
                          balls.radius[a], balls.radius[b]);
  const bool crowd = in_crowd(approach, model.surface(a, b), balls.crowding(a, b));
  const auto thrown = [&](std::uint32_t ball) { return balls.details[ball].thrown; };
  const bool passes = known == nullptr && (approach.tangled() || balls.both_tangled(a, b));
  const bool contact =
      !passes && (crowd || (!(flies(balls, a) && flies(balls, b)) &&
                            rests(approach, known, model.pressing(a, b), thrown(a) || thrown(b))));
  if (!contact) {
    if (approach.gap < -slight_share * approach.small) share.overlapping.push_back(a);
    return false;
  }
  Contact& added = share.contacts.emplace_back();
  added.a = balls.slot[a];
  added.b = balls.slot[b];
  added.crowd = crowd;
  fill(added, approach, known);
  if (added.excess > resting_overlap_share * approach.small && !balls.both(a, b, Balls::asleep))
    share.overlapping.push_back(a);
  return true;
}

/// One that turns out to be `supported` is looked at again, as far as the tick will take it.
void ContactFinder::add_walls(Model& model, std::uint32_t ball, const Disc& sweep, bool supported) {
  const Balls& balls = model.balls;
  const double radius = balls.radius[ball];
  const bool resting = balls.is(ball, Balls::resting);
  const bool packed = balls.is(ball, Balls::packed);
  const Motion motion{
      balls.at(ball), balls.velocity(ball),
      acceleration_of(model, ball, balls.velocity(ball), tick_seconds, false).value};
  // Only a ball that has contacts can use any that it does not yet touch.
  Disc area{motion.at, radius * (1 + touching_share)};
  supported = supported || resting || packed;
  if (supported) area = motion.sweep(radius * (1 + parting_share), tick_seconds);
  if (packed) area = sweep;
  on_walls_.clear();
  passed_.clear();
  model.walls.near(area.centre, area.radius, [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    if (!model.blocks(wall, balls.group[ball])) return;
    const Pose pose = wall.pose(0);
    const Vec2 local = pose.to_local(motion.at);
    pieces_near(wall, pose, tick_seconds, area.centre, area.radius, [&](std::uint32_t piece) {
      if (wall.geometry->follow(piece, local) != piece) return;
      const Approach approach(motion, radius, pose, wall.geometry->pieces[piece]);
      const Contact* known =
          resting ? live(old_, model.find(old_, ball, slot, piece, local)) : nullptr;
      if (!model.stops(old_, slot, pose, ball, approach.normal)) return;
      const double pressing = std::abs(model.gravity_strength) + std::abs(approach.pressing);
      const bool thrown = balls.details[ball].thrown;
      // A wall that stalled tries again. That is no blow to bounce from, and as it may stall at
      // once, it has not yet left what it bore.
      const bool tries = wall.has_stalled() && known != nullptr && !thrown &&
                         (approach.closing > 0 || known->force > 0) &&
                         approach.gap <= parting_share * radius;
      const bool crowd = in_crowd(approach, model.surface(ball, wall), balls.crowding(ball)) &&
                         !tries && !wall.def.steer &&
                         (!wall.def.one_way || approach.gap <= parting_share * radius);
      if (!crowd && !tries && !rests(approach, known, pressing, thrown || wall.changed)) {
        if (approach.gap < -slight_share * radius) overlapping.push_back(ball);
        return passed_.push_back({slot, piece});
      }
      on_walls_.push_back({.a = balls.slot[ball], .b = slot, .piece = piece, .crowd = crowd});
      fill(on_walls_.back(), approach, known);
      if (on_walls_.back().excess > resting_overlap_share * radius &&
          !balls.is(ball, Balls::asleep))
        overlapping.push_back(ball);
    });
  });
  if (!on_walls_.empty() && !supported) return add_walls(model, ball, sweep, true);
  for (std::size_t i = 0, last = on_walls_.size(); i < last && !passed_.empty(); ++i) {
    const Wall& wall = model.walls[on_walls_[i].b];
    const Vec2 up =
        wall.pose(0).nearest(wall.geometry->pieces[on_walls_[i].piece], motion.at).normal;
    std::size_t next = on_walls_.size();
    add_seams(model, ball, {on_walls_[i].b, on_walls_[i].piece}, up);
    for (; next < on_walls_.size(); ++next)
      add_seams(model, ball, {on_walls_[next].b, on_walls_[next].piece}, up);
  }
  // By age, for the order in which walls are found depends on far ones.
  const auto older = [&](const Contact& a, const Contact& b) {
    const Slots<WallId>& walls = model.walls.slots();
    return std::pair{walls.serial(a.b), a.piece} < std::pair{walls.serial(b.b), b.piece};
  };
  for (; !on_walls_.empty(); on_walls_.pop_back()) {
    Contact& oldest = *std::min_element(on_walls_.begin(), on_walls_.end(), older);
    model.contacts.add(std::exchange(oldest, on_walls_.back()));
  }
}

/// Gives a ball that is held `up` a contact with each piece that carries on the surface of its
/// `support`, from a joint that this tick may take it over. Without one it would drop between them,
/// or strike the second as far below the top as it has sunk.
void ContactFinder::add_seams(const Model& model, std::uint32_t ball, NearPiece support, Vec2 up) {
  const double radius = model.balls.radius[ball];
  const Vec2 at = model.balls.at(ball);
  const auto nearest = [&](NearPiece near, Vec2 point) {
    const Wall& wall = model.walls[near.wall];
    const Pose pose = wall.pose(0);
    return pose.nearest(wall.piece_under(point, pose, near.piece), point);
  };
  const auto is_flush = [&](NearPiece own, NearPiece other) {
    const Wall& wall = model.walls[own.wall];
    const Piece& piece = wall.geometry->pieces[own.piece];
    if (piece.kind == Piece::Kind::plane || piece.kind == Piece::Kind::circle) return false;
    const Pose pose = wall.pose(0);
    const double travel = length(model.balls.velocity(ball) - pose.velocity_at(at)) * tick_seconds;
    const std::array ends{piece.from, piece.to};
    return std::any_of(ends.begin(), ends.end(), [&](Vec2 end) {
      const Vec2 side =
          rotate(piece.curved() ? (end - piece.centre) / piece.radius : perpendicular(piece.along),
                 pose.turn);
      const Vec2 normal = dot(side, up) < 0 ? -side : side;
      const Vec2 over = pose.at + rotate(end, pose.turn) + normal * (piece.half_thickness + radius);
      const Nearest next = nearest(other, over);
      return dot(normal, up) >= facing_alike && length(over - at) <= travel + radius &&
             std::abs(next.distance - radius) <= parting_share * radius &&
             dot(next.normal, normal) >= smooth_joint;
    });
  };
  std::erase_if(passed_, [&](NearPiece passed) {
    if (!is_flush(support, passed) && !is_flush(passed, support)) return false;
    on_walls_.push_back(
        {.a = model.balls.slot[ball], .b = passed.wall, .piece = passed.piece, .touched = true});
    return true;
  });
}

}  // namespace carom::physics
