#include "physics/room/separation.hpp"

#include "physics/room/clearance.hpp"

namespace carom::physics {
namespace {

/// The most that a ball moves in one pass, as a share of its radius: too little to cross a wall.
constexpr double stride_share = 0.5;
/// The overlap, as a share of the smaller radius, that counts as being crowded.
constexpr double crowded_share = 0.01;
/// Crowded ticks after which a ball that has grown gives the growth back.
constexpr int ticks_to_find_room = 12;
/// Overlap that lasts this long after the last growth is not put down to growth.
constexpr std::uint32_t ticks_to_blame_growth = 240;

double least_distance(const Model& model, std::uint32_t a, std::uint32_t b) {
  const Balls& balls = model.balls;
  const double contact = balls.radius[a] + balls.radius[b];
  if (!balls.both(a, b, Balls::piled)) return contact;
  return contact - model.slack.pile_overlap(std::min(balls.radius[a], balls.radius[b]));
}

/// A pile's springs need a little give at a wall as well.
double radius_at_walls(const Model& model, std::uint32_t ball) {
  const double radius = model.balls.radius[ball];
  return radius - (model.balls.is(ball, Balls::piled) ? model.slack.pile_overlap(radius) / 2 : 0);
}

}  // namespace

/// Moves a ball. If that only undoes a slight sinking, the speed that it gained by it goes too.
void Separation::reseat(Model& model, std::uint32_t ball, Vec2 to) {
  Balls& balls = model.balls;
  double lift = model.gravity * (balls.y[ball] - to.y);
  const double moved = length(to - balls.at(ball)) / balls.radius[ball];
  const double energy = kinetic_energy(balls.velocity(ball), 0);
  if (lift > 0 && energy > 0 && balls.is(ball, Balls::resting) && moved < pile_margin_share) {
    balls.set_velocity(ball, balls.velocity(ball) * std::sqrt(std::max(0.0, 1 - lift / energy)));
    lift = std::max(0.0, lift - energy);
  }
  lifted_ += lift * balls.mass[ball];
  model.shift(ball, to, tick_seconds);
}

std::uint32_t Separation::member(const Model& model, std::uint32_t ball) {
  if (member_of_[ball] != none) return member_of_[ball];
  const Vec2 at = model.balls.at(ball);
  const double radius = model.balls.radius[ball];
  // By area, not mass, which at 1,000 to 1 would take a thousand passes.
  members_.push_back(
      {.ball = ball, .at = at, .checked = at, .radius = radius, .weight = radius * radius});
  model.walls.near(at, 2 * radius, [this](std::uint32_t) { members_.back().in_the_open = false; });
  return member_of_[ball] = static_cast<std::uint32_t>(members_.size() - 1);
}

/// Finds the balls that overlap, and their neighbours. Returns whether there are any.
bool Separation::gather(const Model& model, const BroadPhase& broad) {
  const Balls& balls = model.balls;
  member_of_.resize(balls.size(), none);
  for (const auto [a, b] : broad.pairs()) {
    const Vec2 offset = balls.at(a) - balls.at(b);
    const double least =
        least_distance(model, a, b) - touching_share * std::min(balls.radius[a], balls.radius[b]);
    if (dot(offset, offset) >= least * least || !model.collide(a, b)) continue;
    member(model, a);
    member(model, b);
  }
  if (members_.empty()) return false;
  const std::size_t overlapping = members_.size();
  const bool everyone = broad.pairs().size() <= 256;
  for (const auto [a, b] : broad.pairs()) {
    if (!everyone && member_of_[a] >= overlapping && member_of_[b] >= overlapping) continue;
    if (!model.collide(a, b)) continue;
    const std::uint32_t first = member(model, a);
    links_.push_back({first, member(model, b), least_distance(model, a, b)});
  }
  return true;
}

/// One pass over the pairs. Returns whether any overlapped.
bool Separation::push_apart() {
  bool any = false;
  for (Member& each : members_) each.overlap = 0;
  for (const Link& link : links_) {
    Member& a = members_[link.a];
    Member& b = members_[link.b];
    const Vec2 offset = a.at - b.at;
    if (dot(offset, offset) >= link.distance * link.distance) continue;
    Nearest nearest = nearest_disc(offset, link.distance);

    if (offset == Vec2{}) nearest.normal = direction(golden_angle * (link.a + 3.0 * link.b));
    const double overlap = -nearest.distance;
    const double share_a = b.weight / (a.weight + b.weight);
    a.at += nearest.normal * (overlap * share_a);
    b.at -= nearest.normal * (overlap * (1 - share_a));
    const double share = overlap / std::min(a.radius, b.radius);
    any = any || share > touching_share / 4;
    if (share < crowded_share) continue;
    a.overlap = std::max(a.overlap, overlap);
    b.overlap = std::max(b.overlap, overlap);
  }
  return any;
}

void Separation::keep_off_walls(const Model& model) {
  for (Member& each : members_) {
    const Vec2 move = each.at - each.checked;
    if (move == Vec2{}) continue;
    const double most = stride_share * each.radius;
    if (dot(move, move) > most * most) each.at = each.checked + move * (most / length(move));
    const Vec2 strayed = each.at - model.balls.at(each.ball);
    if (each.in_the_open && dot(strayed, strayed) < each.radius * each.radius) {
      each.checked = each.at;
      continue;
    }
    const Disc disc{each.at, radius_at_walls(model, each.ball)};
    const Berth berth = slide_clear(model, model.balls.group[each.ball], disc);
    const Vec2 gained = berth.clear ? berth.at - each.checked : Vec2{};
    // A ball that a wall backs leaves more of the moving to the others.
    if (dot(gained, move) < dot(move, move) / 4) each.weight *= 2;
    if (berth.clear) each.checked = berth.at;
    each.at = each.checked;
  }
}

void Separation::finish(Model& model) {
  Balls& balls = model.balls;
  streaks_.clear();
  for (const Member& each : members_) streaks_.push_back(balls.details[each.ball].crowded_ticks);
  for (const BallId id : crowded_) {
    if (!balls.slots.contains(id)) continue;
    balls.details[balls.index_of_slot[id.slot]].crowded_ticks = 0;
    balls.set(balls.index_of_slot[id.slot], Balls::crowded, false);
  }
  crowded_.clear();
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Member& each = members_[i];
    BallDetails& details = balls.details[each.ball];
    member_of_[each.ball] = none;
    const double moved = length(each.at - balls.at(each.ball));
    if (moved > slight_share * each.radius) model.wake(each.ball);
    reseat(model, each.ball, each.at);
    if (each.overlap == 0 && moved < crowded_share * each.radius) continue;
    crowded_.push_back(balls.id(each.ball));
    balls.set(each.ball, Balls::crowded, true);
    details.crowded_ticks = each.overlap > 0 ? std::min(streaks_[i] + 1, 255) : 0;
    if (details.crowded_ticks <= ticks_to_find_room || each.radius <= details.ungrown_radius ||
        model.ticks_since_growth > ticks_to_blame_growth) {
      continue;
    }
    balls.set_radius(each.ball, std::max(details.ungrown_radius, each.radius - each.overlap / 8));
    if (details.full_ticks == 0) model.full.push_back(balls.id(each.ball));
    details.full_ticks = 60;
    model.wake(each.ball);
  }
}

bool Separation::run(Model& model, const BroadPhase& broad, bool any_overlap) {
  lifted_ = 0;
  if (!any_overlap && model.bonds.empty() && crowded_.empty()) return false;
  Balls& balls = model.balls;
  for (const std::uint32_t ball : broad.near_walls()) {
    if (!any_overlap && !balls.is(ball, Balls::resting)) continue;
    const Disc disc{balls.at(ball), radius_at_walls(model, ball)};
    const Vec2 to = slide_clear(model, balls.group[ball], disc).at;
    if (to != disc.centre) reseat(model, ball, to);
  }

  members_.clear();
  links_.clear();
  if (gather(model, broad)) {
    const bool hopeless = std::any_of(members_.begin(), members_.end(), [&](const Member& each) {
      return balls.details[each.ball].crowded_ticks == 255;
    });
    const std::size_t passes =
        std::clamp<std::size_t>((hopeless ? 8'000 : 100'000) / links_.size(), 1, 32);
    for (std::size_t pass = 0; pass < passes; ++pass) {
      const bool any = push_apart();
      keep_off_walls(model);
      if (!any) break;
    }
  }
  finish(model);
  return !crowded_.empty();
}

}  // namespace carom::physics
