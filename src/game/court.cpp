#include "game/court.hpp"

#include "base/trig.hpp"
#include "game/figure.hpp"

namespace carom::playing {
namespace {

/// How far a ray goes before it enters a rectangle, and whether by an upright side.
struct RayHit {
  double distance = 0;
  bool by_side = false;
};

std::optional<RayHit> cast_ray(Vec2 from, Vec2 course, Bounds box) {
  const auto span = [](double start, double rate, double low, double high) {
    if (rate == 0) rate = 1e-12;
    const double first = (low - start) / rate;
    const double second = (high - start) / rate;
    return Range{std::min(first, second), std::max(first, second)};
  };
  const Range x = span(from.x, course.x, box.low.x, box.high.x);
  const Range y = span(from.y, course.y, box.low.y, box.high.y);
  const double in = std::max(x.low, y.low);
  if (in <= 1e-6 || in > std::min(x.high, y.high)) return std::nullopt;
  return RayHit{in, x.low > y.low};
}

}  // namespace

Bounds placed_bounds(const WallDef& wall) {
  if (std::holds_alternative<Outline>(wall.shape)) {
    const Bounds bounds = bounds_of(wall.shape, wall.angle);
    return {wall.at + bounds.low, wall.at + bounds.high};
  }
  // Asked for in every tick, so the plain shapes are spared what `bounds_of` allocates.
  Vec2 size{extent_of(wall.shape, Property::width), extent_of(wall.shape, Property::height)};
  if (std::holds_alternative<Box>(wall.shape)) {
    const Vec2 turn = direction(wall.angle);
    const Vec2 share{std::abs(turn.x), std::abs(turn.y)};
    size = {dot(size, share), dot(size, {share.y, share.x})};
  }
  const double stroke = extent_of(wall.shape, Property::thickness);
  const Vec2 half = (size + Vec2{stroke, stroke}) / 2;
  return {wall.at - half, wall.at + half};
}

Court::Court(const Arena& arena, const Paddle& paddle, Moves moves)
    : arena_(arena), paddle_(paddle), upright_(moves == Moves::y), size_(way(arena.world.size())) {
  const WallDef& wall = arena.world.wall(paddle.id);
  own_ = bounds(wall);
  flipped_ = own_.low.y + own_.high.y >= size_.y;
  own_ = bounds(wall);
  for (const Paddle& other : arena.paddles) {
    const bool is_far = place(arena.world.wall(other.id).at).y > size_.y / 2;
    if (other.id != paddle.id && is_far && rival_ == nullptr) rival_ = &other;
  }
  for (std::size_t name = edge_count; name < arena.plan->names.size(); ++name) {
    const NamePlan& plan = arena.plan->names[name];
    has_targets_ |= plan.target && !plan.balls && arena.roster.count(static_cast<NameId>(name)) > 0;
  }
}

Vec2 Court::way(Vec2 in_world) const {
  const Vec2 turned = upright_ ? Vec2{in_world.y, in_world.x} : in_world;
  return {turned.x, flipped_ ? -turned.y : turned.y};
}

Vec2 Court::place(Vec2 in_world) const { return way(in_world) + Vec2{0, flipped_ ? size_.y : 0}; }

Bounds Court::bounds(const WallDef& wall) const {
  const Bounds in_world = placed_bounds(wall);
  const Vec2 a = place(in_world.low);
  const Vec2 b = place(in_world.high);
  return {{a.x, std::min(a.y, b.y)}, {b.x, std::max(a.y, b.y)}};
}

std::optional<Arrival> Court::arrival(BallId id) const {
  const Ball ball = arena_.world.ball(id);
  const Vec2 at = place(ball.at);
  if (at.y < own_.low.y) return std::nullopt;
  Foresight foresight(arena_, id);
  if (!foresight.is_parabola() && !ball.held) return arrival(id, foresight);
  const Vec2 velocity = way(ball.velocity);
  const Vec2 pull = way(foresight.gravity());
  const double gap = std::max(0.0, at.y - ball.radius - own_.high.y);
  const double closing = -velocity.y;
  const double square = closing * closing - 2 * pull.y * gap;
  double seconds = 0;
  if (closing > 1e-9 && square >= 0) {
    seconds = 2 * gap / (closing + std::sqrt(square));
  } else if (pull.y < -1e-9) {
    seconds = (std::sqrt(square) - closing) / -pull.y;
  } else if (std::abs(closing) <= 1e-9 && pull.y == 0) {
    // It is not coming yet: stay level with it.
    return Arrival{.ball = id, .seconds = 1e6, .x = at.x, .radius = ball.radius};
  } else if (closing < -1e-9 && rival_ == nullptr && !has_targets_) {
    seconds = (gap + 2 * (size_.y - ball.radius - at.y)) / -closing;  // by way of the far edge
  } else {
    return std::nullopt;
  }
  const double x = at.x + (velocity.x + pull.x * seconds / 2) * seconds;
  const std::int64_t held = arena_.roster.record({.ball = id}).release - arena_.ticks;
  return Arrival{
      .ball = id,
      .seconds = seconds + static_cast<double>(std::max<std::int64_t>(held, 0)) * tick_seconds,
      .x = fold(x, ball.radius, size_.x - ball.radius),
      .radius = ball.radius,
      .speed = length(ball.velocity)};
}

/// Follows a ball whose way no formula gives.
std::optional<Arrival> Court::arrival(BallId id, Foresight& foresight) const {
  constexpr double stride = 1.0 / 60;  // seconds
  constexpr int strides = 240;
  const Ball& ball = foresight.ball();
  const double face = own_.high.y + ball.radius;
  Vec2 before = place(ball.at);
  for (int i = 1; i <= strides; ++i) {
    const Vec2 at = place(foresight.at(i * stride));
    if (at.y <= face && at.y < before.y) {
      const double share = std::max(0.0, (before.y - face) / (before.y - at.y));
      return Arrival{id, (i - 1 + share) * stride, before.x + (at.x - before.x) * share,
                     ball.radius, length(at - before) / stride};
    }
    before = at;
  }
  return std::nullopt;
}

/// The speed that the rival will need to reach a ball sent on `course`.
double Court::against_rival(const Arrival& arrival, Vec2 course) const {
  const Bounds rival = bounds(arena_.world.wall(rival_->id));
  const double path = std::max(1.0, rival.low.y - own_.high.y - 2 * arrival.radius) / course.y;
  const double x = fold(arrival.x + course.x * path, arrival.radius, size_.x - arrival.radius);
  // While it waits, a sensible rival makes for the centre.
  const double now = (rival.low.x + rival.high.x) / 2;
  const double stroll = rival_->speed * arrival.seconds;
  const double then = now + std::max(-stroll, std::min(size_.x / 2 - now, stroll));
  return (std::abs(x - then) - (rival.high.x - rival.low.x) / 2 - arrival.radius) / path;
}

/// Lists what the ball can meet, edges included, grown by its radius.
void Court::gather(const Arrival& arrival, std::vector<Obstacle>& obstacles) const {
  constexpr std::size_t most = 1000;
  const double far = 4 * max_length;
  const Vec2 margin{arrival.radius, arrival.radius};
  obstacles = {{{{-far, -far}, {margin.x, far}}},
               {{{size_.x - margin.x, -far}, {far, far}}},
               {{{-far, size_.y - margin.y}, {far, far}}}};
  const Group group = arena_.world.ball(arrival.ball).group;
  for (std::size_t name = edge_count; name < arena_.plan->names.size(); ++name) {
    const NamePlan& plan = arena_.plan->names[name];
    if (plan.balls || plan.ties) continue;
    const auto see = [&](ThingId id) {
      const WallDef& wall = arena_.world.wall(id.wall);
      const bool passes = arena_.plan->passes(group, wall.group);
      if (wall.paddle || !wall.solid || (passes && !plan.target)) return;
      const Bounds box = bounds(wall);
      obstacles.push_back({{box.low - margin, box.high + margin}, plan.target});
    };
    arena_.roster.each(static_cast<NameId>(name), see, most - std::min(most, obstacles.size()));
  }
}

/// The length of the way to the first target that a ball sent on `course` meets.
std::optional<double> Court::to_target(const Arrival& arrival, Vec2 course,
                                       const std::vector<Obstacle>& obstacles) const {
  constexpr int most_bounces = 6;
  Vec2 at{arrival.x, own_.high.y + arrival.radius};
  double gone = 0;
  for (int bounce = 0; bounce < most_bounces; ++bounce) {
    const Obstacle* met = nullptr;
    RayHit first{.distance = 4 * max_length};
    for (const Obstacle& obstacle : obstacles) {
      const std::optional<RayHit> in = cast_ray(at, course, obstacle.bounds);
      if (!in || in->distance >= first.distance) continue;
      first = *in;
      met = &obstacle;
    }
    at += course * first.distance;
    gone += first.distance;
    if (met == nullptr || at.y < own_.high.y) break;
    if (met->target) return gone;
    (first.by_side ? course.x : course.y) *= -1;
  }
  return std::nullopt;
}

double Court::aim(const Arrival& arrival, double share, Random& random,
                  std::vector<Obstacle>& obstacles) const {
  const std::optional<double> steer = arena_.world.wall(paddle_.id).steer;
  if (!steer || (rival_ == nullptr && !has_targets_)) return 0;
  if (has_targets_) gather(arrival, obstacles);
  constexpr int choices = 24;
  // The choices shift from shot to shot, so that no rally repeats for ever.
  const double shift = random.unit();
  const double whim = random.between(-share, share);
  double best = 0;
  double best_worth = -max_number;
  for (int i = 0; i < choices; ++i) {
    const double part = share * (2 * (i + shift) / choices - 1);
    const double stand = arrival.x - part * half();
    const bool reachable = std::abs(stand - middle()) <= paddle_.speed * arrival.seconds;
    if (stand < half() || stand > size_.x - half() || !reachable) continue;
    const Vec2 course = direction(90 - part * *steer);
    double worth = rival_ != nullptr ? against_rival(arrival, course) : -std::abs(part - whim);
    if (const auto path = has_targets_ ? to_target(arrival, course, obstacles) : std::nullopt) {
      worth = 100 * max_length - *path;
    }
    if (worth <= best_worth) continue;
    best_worth = worth;
    best = part;
  }
  return best * half();
}

}  // namespace carom::playing
