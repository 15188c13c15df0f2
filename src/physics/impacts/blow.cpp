// Projected Gauss-Seidel over a set of contacts that grows as the blow reaches them. No step adds
// energy, and only the ground takes momentum.

#include <tuple>

#include "physics/impacts/impacts.hpp"

namespace carom::physics {
namespace {

/// Past these, what is left of a blow goes on as impacts.
constexpr std::size_t most_bodies = 512;
constexpr int most_sweeps = 48;
/// A ball is firm against a blow whose impulse is less than its load gives in this many seconds.
constexpr double firm_seconds = 0.1;

/// Pushing too hard passes a blow along in fewer sweeps, above all between unlike masses.
double over_relaxation(int sweep) { return sweep < 10 ? 1.25 : 1.8; }

}  // namespace

std::uint32_t Impacts::body_of(std::uint32_t ball) {
  std::uint32_t& body = blow_.body_of[ball];
  if (body != none) return body;
  const Motion course = motion(ball);
  body = static_cast<std::uint32_t>(blow_.bodies.size());
  blow_.bodies.push_back({course.at, course.velocity, balls_.mass[ball], ball});
  return body;
}

/// Links a body to the dull balls of the pile, and the still walls, that it lies against.
void Impacts::strike(std::uint32_t body) {
  blow_.bodies[body].struck = true;
  const Blow::Body own = blow_.bodies[body];
  const double radius = balls_.radius[own.ball];
  const double reach = radius * (1 + pile_margin_share);
  const auto link = [&](std::uint32_t to, Vec2 normal, double gap, double small,
                        std::uint32_t wall) {
    if (gap > pile_margin_share * small) return;
    blow_.links.push_back({.a = body,
                           .b = to,
                           .normal = normal,
                           .allowed = std::max(0.0, gap) * ticks_per_second,
                           .tolerated = model_.slack.crowd_speed(small),
                           .wall = wall});
  };
  for (const std::uint32_t other : broad_.near(Sweep::of({own.at, reach}), work_)) {
    const Flight* flight = flights_.find(other);
    if (!balls_.is(other, Balls::piled) || !model_.collide(own.ball, other) ||
        model_.surface(own.ball, other).bounce == 1 ||
        (flight != nullptr && (flight->paused || flight->kept_velocity != Vec2{}))) {
      continue;
    }
    const std::uint32_t to = body_of(other);
    if (blow_.bodies[to].struck) continue;
    const Nearest nearest =
        nearest_disc(own.at - blow_.bodies[to].at, radius + balls_.radius[other]);
    link(to, nearest.normal, nearest.distance, std::min(radius, balls_.radius[other]), none);
  }
  const auto first = static_cast<std::ptrdiff_t>(blow_.links.size());
  model_.walls.near(own.at, reach, [&](std::uint32_t slot) {
    const Wall& wall = model_.walls[slot];
    if (!model_.blocks(wall, own.ball) || wall.moves(now_)) return;
    const Pose pose = wall.pose(now_);
    pieces_near(wall, pose, 0, own.at, reach, [&](std::uint32_t piece) {
      const Nearest nearest = pose.nearest(wall.geometry->pieces[piece], own.at);
      link(Blow::ground, nearest.normal, nearest.distance - radius, radius, slot);
      work_ += 8;
    });
  });
  // Into an order that the search does not decide.
  std::sort(blow_.links.begin() + first, blow_.links.end(),
            [](const Blow::Link& x, const Blow::Link& y) {
              return std::tie(x.wall, x.normal.x, x.normal.y, x.allowed) <
                     std::tie(y.wall, y.normal.x, y.normal.y, y.allowed);
            });
}

/// Whether a ball that is buried in a pile would pass a blow on to the ground without moving. To
/// find that out contact by contact would take hundreds of them.
bool Impacts::is_firm(const Blow::Body& under, const Blow::Link& link, double closing) const {
  const Flight* support = flights_.find(under.ball);
  if (support == nullptr || !support->planned || support->unsupported) return false;
  const double load = balls_.details[under.ball].load;
  return model_.gravity != 0 && load >= 1.5 * under.mass * std::abs(model_.gravity) &&
         blow_.bodies[link.a].mass * closing <= load * firm_seconds &&
         dot(link.normal, under.velocity) <= link.tolerated / 4;
}

/// Brings a link into play, if its pair closes too fast.
bool Impacts::engage(std::size_t index) {
  Blow::Link& link = blow_.links[index];
  const Blow::Body& a = blow_.bodies[link.a];
  const Blow::Body& b = blow_.bodies[link.b];
  const double closing = -dot(link.normal, a.velocity - b.velocity);
  if (closing <= link.allowed + link.tolerated) return false;
  if (!b.struck && is_firm(b, link, closing)) {
    link.allowed += std::max(0.0, -dot(link.normal, b.velocity));
    link.b = Blow::ground;
  }
  const bool known = blow_.bodies[link.b].struck;
  if (!known && blow_.bodies.size() > most_bodies) return false;
  link.share_a = link.b == Blow::ground ? 1 : b.mass / (a.mass + b.mass);
  if (link.wall != none) {
    blow_.brace = {link.wall, static_cast<float>(link.normal.x), static_cast<float>(link.normal.y)};
  }
  if (!known) strike(link.b);
  return true;
}

/// Returns whether any link was still far from met.
bool Impacts::relax_blow(int sweep) {
  bool unmet = false;
  for (std::size_t i = 0; i < blow_.links.size(); ++i) {
    if (blow_.links[i].share_a < 0 && !engage(i)) continue;
    Blow::Link& link = blow_.links[i];
    Vec2& a = blow_.bodies[link.a].velocity;
    Vec2& b = blow_.bodies[link.b].velocity;
    const double excess = -dot(link.normal, a - b) - link.allowed;
    const double change = std::max(-link.push, over_relaxation(sweep) * excess);
    link.push += change;
    a += link.normal * (change * link.share_a);
    b -= link.normal * (change * (1 - link.share_a));
    unmet = unmet || std::abs(change) > link.tolerated / 2;
  }
  work_ += blow_.links.size() / 4;
  return unmet;
}

/// Ends a dead hit between two balls, of which at least one is in a pile.
void Impacts::spread_blow(std::uint32_t a, std::uint32_t b) {
  blow_.body_of.resize(balls_.size(), none);
  blow_.bodies.assign(1, {.struck = true});
  blow_.links.clear();
  blow_.brace = {};
  for (const std::uint32_t ball : {a, b}) balls_.set(ball, Balls::piled, true);
  for (const std::uint32_t ball : {a, b}) strike(body_of(ball));
  for (int sweep = 0; sweep < most_sweeps && relax_blow(sweep);) ++sweep;

  const auto bodies = std::span(blow_.bodies).subspan(1);
  for (const Blow::Body& body : bodies) {
    blow_.body_of[body.ball] = none;
    if (!body.struck) continue;
    Flight& flight = flights_.of(model_, body.ball);
    if (body.ball != a && body.ball != b) begin_hit(flight);
    flight.off_wall = false;
    if (blow_.brace.wall != none) flight.brace = blow_.brace;
    end_hit(flight, body.velocity, false);
    work_ += 16;
  }
  for (const Blow::Body& body : bodies) {
    if (body.struck) launch(body.ball);
  }
}

}  // namespace carom::physics
