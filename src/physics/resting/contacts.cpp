#include "physics/resting/contacts.hpp"

#include <tuple>

#include "physics/impacts/impacts.hpp"

namespace carom::physics {
namespace {

/// Ticks of overlap after which balls plainly have no room to part, and rest on each other instead.
constexpr int hopeless_ticks = 60;

/// Whether a bonded pair with some bounce is still at rest, as opposed to hopping.
bool stays_bonded(bool touching, double closing, double quiet) {
  return closing >= -quiet && (touching || closing <= quiet);
}

double quiet_speed(double gravity) { return 0.05 + 4 * hop_speed(std::abs(gravity)); }

}  // namespace

void ContactFinder::find(const Model& model, const BroadPhase& broad, const Workers& workers) {
  const std::span<const Pair> pairs = broad.pairs();
  const std::size_t jobs = Workers::jobs_for(pairs.size());
  if (shares_.size() < jobs) shares_.resize(jobs);
  workers.run_over(pairs.size(), [&](std::size_t job, Rows some) {
    // The first share is gathered in place.
    SortedPairs& share = job == 0 ? *this : shares_[job];
    share.contacts.clear();
    share.loose.clear();
    share.loose.reserve(
        headroom(broad.rained() ? 0 : model.balls.size(), 2 * (job == 0 ? 1 : jobs)));
    share.overlap = 0;
    for (const Pair pair : pairs.subspan(some.first, some.size())) {
      if (!share.add_pair(model, pair.a, pair.b)) share.loose.push_back(pair);
    }
  });
  for (const SortedPairs& share : std::span(shares_).subspan(1, jobs - 1)) {
    contacts.insert(contacts.end(), share.contacts.begin(), share.contacts.end());
    loose.insert(loose.end(), share.loose.begin(), share.loose.end());
    overlap = std::max(overlap, share.overlap);
  }
  for (const std::uint32_t ball : broad.near_walls()) add_walls(model, ball);
}

bool SortedPairs::add_pair(const Model& model, std::uint32_t a, std::uint32_t b) {
  const Balls& balls = model.balls;
  const double small = std::min(balls.radius[a], balls.radius[b]);
  const double contact = balls.radius[a] + balls.radius[b];
  const bool resting = balls.both(a, b, Balls::resting);
  const bool piled = resting && balls.either(a, b, Balls::piled);
  const double margin =
      small * (piled ? pile_margin_share : (resting ? parting_share : touching_share));
  const Vec2 offset = balls.at(a) - balls.at(b);
  if (dot(offset, offset) > (contact + margin) * (contact + margin)) return false;
  if (!model.collide(a, b)) return false;

  const Nearest nearest = nearest_disc(offset, contact);
  const double gap = nearest.distance;
  const double closing = -dot(nearest.normal, balls.velocity(a) - balls.velocity(b));
  const bool touching = gap <= touching_share * small;
  const Surface surface = model.surface(a, b);
  const bool dull = surface.bounce < 1;
  const bool either_rests = balls.either(a, b, Balls::resting);
  if (-gap > overlap * small) overlap = -gap / small;

  const std::uint32_t bond = resting ? model.bonds.find(model.bond_key(a, b)) : none;
  bool rests = false;
  if (bond != none) {
    rests = piled || stays_bonded(touching, closing, quiet_speed(model.gravity));
  } else if (gap < -tangled_share * small && dull && either_rests) {
    rests = true;
  } else if (piled && dull) {
    rests = closing <= model.slack.crowd_speed(small);
  } else if (touching && model.gravity != 0) {
    const double hop = either_rests ? hop_speed(std::abs(model.gravity * nearest.normal.y)) : 0;
    rests = std::abs(closing) <= still_speed + hop;
  }
  rests = rests || (touching && std::min(balls.details[a].crowded_ticks,
                                         balls.details[b].crowded_ticks) > hopeless_ticks);
  if (!rests) return false;
  // Field by field: g++ would build the whole on the stack, and wait to read it back.
  Contact& added = contacts.emplace_back();
  added.a = a;
  added.b = b;
  added.bond = bond;
  added.normal = nearest.normal;
  added.gap = gap;
  added.friction = surface.friction;
  return true;
}

void ContactFinder::add_walls(const Model& model, std::uint32_t ball) {
  const Vec2 at = model.balls.at(ball);
  const double share = model.balls.is(ball, Balls::resting) ? pile_margin_share : touching_share;
  const double reach = model.balls.radius[ball] * (1 + share);
  const std::size_t first = contacts.size();
  model.walls.near(at, reach, [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    if (!model.blocks(wall, ball)) return;
    const Pose pose = wall.pose(0);
    pieces_near(wall, pose, 0, at, reach,
                [&](std::uint32_t piece) { add_piece(model, ball, slot, pose, piece); });
  });
  if (contacts.size() < first + 2) return;

  // Into an order that the search does not decide.
  const auto own = contacts.begin() + static_cast<std::ptrdiff_t>(first);
  std::sort(own, contacts.end(), [](const Contact& x, const Contact& y) {
    return std::tie(x.b, x.piece) < std::tie(y.b, y.piece);
  });
}

void ContactFinder::add_piece(const Model& model, std::uint32_t ball, std::uint32_t slot,
                              const Pose& pose, std::uint32_t piece_index) {
  const Balls& balls = model.balls;
  const Wall& wall = model.walls[slot];
  const Piece& piece = wall.geometry->pieces[piece_index];
  const double radius = balls.radius[ball];
  const bool resting = balls.is(ball, Balls::resting);
  const bool piled = resting && balls.is(ball, Balls::piled);
  const Motion motion{balls.at(ball), balls.velocity(ball), {0, model.gravity}};
  const WallApproach approach(motion, pose, piece);
  const double gap = approach.nearest.distance - radius;
  if (gap > radius * (piled ? pile_margin_share : parting_share)) return;
  overlap = std::max(overlap, -gap / radius);
  if (wall.geometry->follow(piece_index, pose.to_local(motion.at)) != piece_index) return;

  const Vec2 normal = approach.nearest.normal;
  const double sliding = std::min(std::abs(approach.sliding),
                                  std::abs(cross(normal, motion.velocity - pose.velocity)));
  if (-approach.nearest.curvature * sliding * tick_seconds > fastest_resting_turn) return;

  const bool touching = gap <= touching_share * radius;
  const Surface surface = model.surface(ball, wall);
  const double closing = approach.closing;
  const double quiet = quiet_speed(model.gravity) + 4 * hop_speed(std::abs(approach.pressing));
  const std::uint32_t bond = resting ? model.bonds.find(model.bond_key(ball, slot, piece)) : none;
  bool rests = false;
  if (bond != none) {
    // A wall that has just been set going strikes what lies against it.
    rests =
        (piled || stays_bonded(touching, closing, quiet)) && (!wall.changed || closing <= quiet);
  } else if (piled && surface.bounce < 1) {
    rests = closing <= model.slack.crowd_speed(radius);
  } else if (touching && resting) {
    rests = std::abs(closing) <= still_speed + hop_speed(approach.pressing) + 0.02 * sliding;
  } else if (touching) {
    rests = std::abs(closing) <= still_speed &&
            (approach.pressing > 0 || (approach.pressing == 0 && model.gravity != 0));
  }
  if (rests) contacts.push_back({ball, slot, piece_index, bond, normal, gap, surface.friction});
}

}  // namespace carom::physics
