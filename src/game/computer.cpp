#include "game/computer.hpp"

#include <utility>

#include "base/trig.hpp"
#include "game/court.hpp"
#include "game/fields.hpp"

namespace carom::playing {
namespace {

/// Visits the balls that a paddle has this interest in: the oldest few hundred, to bound the work.
template <typename Visit>
void each_ball(const Arena& arena, const Paddle& paddle, Interest::Kind kind, Visit visit) {
  std::size_t left = 4096 / (arena.paddles.size() + 7);
  const NameId name = arena.roster.thing({.wall = paddle.id}).name;
  for (const Interest& interest : arena.plan->names[name].interests) {
    if (interest.kind != kind) continue;
    arena.roster.each(interest.name, [&](ThingId id) { visit(id.ball); }, left);
    left -= std::min(left, arena.roster.count(interest.name));
  }
}

/// The first ball to arrive that the paddle can get to; failing that, the nearest miss.
std::optional<Arrival> next_arrival(const Arena& arena, const Paddle& paddle, const Court& court,
                                    Interest::Kind kind) {
  std::optional<Arrival> best;
  double least = 0;
  each_ball(arena, paddle, kind, [&](BallId id) {
    const std::optional<Arrival> arrival = court.arrival(id);
    if (!arrival) return;
    const double short_by = std::abs(arrival->x - court.middle()) - court.half() - arrival->radius -
                            paddle.speed * arrival->seconds;
    const double cost = short_by > 0 ? 1e12 + short_by : arrival->seconds;
    if (best && cost >= least) return;
    best = arrival;
    least = cost;
  });
  return best;
}

/// Whether there is time to fetch a gift and still meet the ball.
bool can_fetch(const Paddle& paddle, const Court& court, const Arrival& gift, const Arrival& ball) {
  constexpr double spare = 0.15;  // seconds
  const bool in_reach =
      std::abs(gift.x - court.middle()) - court.half() <= paddle.speed * gift.seconds;
  return in_reach &&
         std::abs(ball.x - gift.x) < paddle.speed * (ball.seconds - gift.seconds - spare);
}

/// About normal, with a standard deviation of 1.
double bell(Random& random) {
  double sum = -3;
  for (int i = 0; i < 3; ++i) sum += 2 * random.unit();
  return sum;
}

/// Notes a new ball or a new course, and chooses how to meet it.
void attend(std::int64_t now, Random& random, Paddle& paddle, const Court& court,
            const Arrival& arrival, Skill skill, bool aims) {
  Intent& intent = paddle.intent;
  const bool is_new = arrival.ball != intent.ball;
  const bool has_swerved = std::abs(arrival.x - intent.arrival) > 2 && now >= intent.aimed + 6;
  if (!is_new && !has_swerved) return;
  if (skill == Skill::human && (is_new || std::abs(arrival.x - intent.arrival) > court.half())) {
    intent.wakes = now + ticks_in(paddle.reaction);
    intent.misjudged = paddle.error > 0 ? paddle.error * bell(random) : 0;
  }
  // One who errs keeps clear of the tips.
  const double caution = skill == Skill::human ? paddle.error / std::max(court.half(), 1.0) : 0;
  const double share = std::max(0.3, 0.9 - caution);
  intent.offset = aims ? court.aim(arrival, share, random, intent.obstacles) : 0;
  intent.ball = arrival.ball;
  intent.arrival = arrival.x;
  intent.aimed = now;
}

Vec2 defend(const Arena& arena, Random& random, Paddle& paddle, Moves moves, Skill skill) {
  const Court court(arena, paddle, moves);
  const std::optional<Arrival> ball = next_arrival(arena, paddle, court, Interest::Kind::rally);
  const std::optional<Arrival> gift = next_arrival(arena, paddle, court, Interest::Kind::gift);
  const bool fetches = gift && (!ball || can_fetch(paddle, court, *gift, *ball));
  Intent& intent = paddle.intent;
  if (const std::optional<Arrival>& arrival = fetches ? gift : ball) {
    attend(arena.ticks, random, paddle, court, *arrival, skill, !fetches);
    if (arena.ticks >= intent.wakes) intent.goal = arrival->x + intent.misjudged - intent.offset;
  } else {
    intent.ball = {};
    intent.goal = court.width() / 2;
  }
  if (!intent.goal) return {};
  const double goal = std::max(court.half(), std::min(*intent.goal, court.width() - court.half()));
  const double way = goal - court.middle();
  if (std::abs(way) < 1e-6) return {};
  // A person slows down on coming near; the best player stops dead.
  const double eagerness = skill == Skill::human && paddle.reaction > 0 ? 20 : ticks_per_second;
  return at_most(court.velocity(way * eagerness), paddle.speed);
}

/// A ball, and where it will be when a paddle gets to it.
struct Meeting {
  BallId ball;
  Vec2 at;
};

/// The ball of this kind that can be met soonest by a paddle now at `middle`.
std::optional<Meeting> soonest_meeting(const Arena& arena, const Paddle& paddle, Vec2 middle,
                                       Interest::Kind kind) {
  constexpr double stride = 1.0 / 30;  // seconds
  constexpr int strides = 60;
  std::optional<Meeting> meeting;
  double soonest = 0;
  each_ball(arena, paddle, kind, [&](BallId id) {
    Foresight foresight(arena, id);
    for (int i = 1; i <= strides && (!meeting || i * stride < soonest); ++i) {
      const Vec2 at = foresight.at(i * stride);
      const double needed = length(at - middle) / std::max(paddle.speed, 1e-9);
      if (needed > i * stride && i < strides) continue;
      if (meeting && needed >= soonest) return;
      soonest = std::max(needed, i * stride);
      meeting = {id, at};
      return;
    }
  });
  return meeting;
}

/// Px between a ball and a paddle, which counts as its upright bounds unless it is round.
double gap_between(const WallDef& wall, const Ball& ball) {
  const Bounds own = placed_bounds(wall);
  const bool round =
      std::holds_alternative<Circle>(wall.shape) || std::holds_alternative<Ring>(wall.shape);
  return (round ? length(ball.at - wall.at) - (own.high.x - wall.at.x)
                : length(ball.at - nearest_in(own, ball.at))) -
         ball.radius;
}

/// Where a paddle that is confined to its own end should go: to strike the ball towards the far
/// end from behind, or back to guard its own.
Vec2 guard_end(const Arena& arena, Paddle& paddle, Bounds area, const Meeting& meeting,
               bool may_strike) {
  const WallDef& wall = arena.world.wall(paddle.id);
  const Ball ball = arena.world.ball(meeting.ball);
  const Vec2 centre = arena.world.size() / 2;
  const Vec2 off = centre - (area.low + area.high) / 2;
  const Vec2 forward =
      unit_along(std::abs(off.x) > std::abs(off.y) ? Vec2{off.x, 0} : Vec2{0, off.y});
  const Vec2 across = perpendicular(forward);
  const Vec2 to_far_end = forward * std::abs(dot(centre, forward));
  const double reach = placed_bounds(wall).high.x - wall.at.x + ball.radius;
  const Vec2 slip = across * paddle.intent.misjudged;

  const bool in_reach = length(meeting.at - nearest_in(area, meeting.at)) < reach;
  const bool rushes_in = dot(ball.velocity, forward) < -paddle.speed;
  if (!may_strike || !in_reach || rushes_in) {
    const Vec2 own_end = centre - to_far_end;
    return own_end + unit_along(Foresight(arena, meeting.ball).at(0.15) - own_end) * (2 * reach) +
           slip;
  }
  // Straight for the middle of the far end, or off a side: at its mirror image.
  const double offset = paddle.intent.offset;
  const double half_width = std::abs(dot(centre, across)) - ball.radius;
  const double aside = half_width * (std::abs(offset) < 0.5 ? 0.7 * offset : 2.4 * offset);
  const Vec2 shot = unit_along(centre + to_far_end + across * aside - meeting.at);
  const Vec2 approach = meeting.at - wall.at;
  Vec2 behind = meeting.at - shot * (1.5 * reach);
  // It goes round, so as not to knock the ball backwards.
  if (dot(approach, forward) < 0)
    behind += across * std::copysign(1.3 * reach, -dot(approach, across));
  if (dot(unit_along(approach), shot) > 0.9 || length(nearest_in(area, behind) - wall.at) < 4) {
    paddle.intent.charges = arena.ticks + ticks_in(0.3);
  }
  return arena.ticks < paddle.intent.charges ? meeting.at + slip / 2 : behind;
}

/// Catches gifts; or strikes a ball and backs off, since to press on would pin it in a corner.
Vec2 hunt(const Arena& arena, Random& random, Paddle& paddle, Skill skill) {
  constexpr double backing_off = 0.35;  // seconds
  const WallDef& wall = arena.world.wall(paddle.id);
  const Bounds own = placed_bounds(wall);
  const Vec2 middle = (own.low + own.high) / 2;
  const Vec2 centre = arena.world.size() / 2;
  const auto towards = [&](Vec2 spot) {
    return at_most((spot - middle) * ticks_per_second, paddle.speed);
  };
  if (const auto gift = soonest_meeting(arena, paddle, middle, Interest::Kind::gift))
    return towards(gift->at);
  const auto& area = arena.scene->declarations[paddle.declaration].area;
  const auto meeting = soonest_meeting(arena, paddle, middle, Interest::Kind::rally);
  if (!meeting) return towards(area ? (area->low + area->high) / 2 : centre);

  Intent& intent = paddle.intent;
  const Ball ball = arena.world.ball(meeting->ball);
  const bool strikes =
      arena.ticks >= intent.wakes && gap_between(wall, ball) < 1 + paddle.speed * tick_seconds / 2;
  if (strikes) {
    intent.wakes = arena.ticks + ticks_in(backing_off);
    intent.offset = random.between(-1, 1);
    intent.misjudged = skill == Skill::human ? paddle.error * bell(random) : 0;
    intent.charges = 0;
    return towards(std::exchange(intent.spot, std::nullopt).value_or(ball.at));
  }
  const bool may_strike = arena.ticks >= intent.wakes;
  const double heed = skill == Skill::human ? paddle.reaction / 2 : 0;  // seconds between looks
  if (intent.spot && arena.ticks < intent.aimed + ticks_in(heed)) return towards(*intent.spot);
  intent.aimed = arena.ticks;
  if (area && (area->low + area->high) / 2 != centre) {
    intent.spot = nearest_in(*area, guard_end(arena, paddle, *area, *meeting, may_strike));
  } else {
    // Each run-up is from another side, so that one of them finds a way out for the ball.
    const Vec2 away = rotate(unit_along(centre - ball.at), direction(45 * intent.offset));
    intent.spot = may_strike ? meeting->at : middle + away * paddle.speed;
  }
  return towards(*intent.spot);
}

/// The least gap, in px, that dangerous balls will leave a paddle that keeps this velocity.
double clearance(const Arena& arena, const Paddle& paddle, Vec2 velocity) {
  constexpr double stride = 1.0 / 30;  // seconds
  constexpr int strides = 18;
  const Bounds own = placed_bounds(arena.world.wall(paddle.id));
  const Vec2 half = (own.high - own.low) / 2;
  const Vec2 size = arena.world.size();
  double least = max_length;
  each_ball(arena, paddle, Interest::Kind::danger, [&](BallId id) {
    Foresight foresight(arena, id);
    for (int i = 1; i <= strides; ++i) {
      const Vec2 free = own.low + half + velocity * (i * stride);
      const Vec2 at{std::max(half.x, std::min(free.x, size.x - half.x)),
                    std::max(half.y, std::min(free.y, size.y - half.y))};
      const Vec2 apart = foresight.at(i * stride) - at;
      const double gap = std::max(std::abs(apart.x) - half.x, std::abs(apart.y) - half.y);
      least = std::min(least,
                       gap - foresight.ball().radius + i);  // a later danger can still be escaped
    }
  });
  return least;
}

/// `wanted` if that is safe, and else the safest way.
Vec2 dodge(const Arena& arena, const Paddle& paddle, Moves moves, Vec2 wanted) {
  constexpr double safe = 40;  // px
  double most = clearance(arena, paddle, wanted);
  for (int way = 0; way <= 8 && most < safe; ++way) {
    const Vec2 velocity =
        way == 8 ? Vec2{} : along_track(direction(45.0 * way), moves) * paddle.speed;
    const double gap = clearance(arena, paddle, velocity);
    if (gap <= most) continue;
    most = gap;
    wanted = velocity;
  }
  return wanted;
}

}  // namespace

double computer_spin(const Arena& arena, const Paddle& paddle) {
  constexpr double warning = 0.05;  // seconds
  constexpr double strike = 20;     // degrees that it swings to meet a ball
  const WallDef& wall = arena.world.wall(paddle.id);
  const Bounds own = bounds_of(wall.shape);
  const Vec2 middle = (own.low + own.high) / 2;
  const double reach = std::max(length(own.low), length(own.high));
  double spin = 0;
  each_ball(arena, paddle, Interest::Kind::rally, [&](BallId id) {
    Foresight foresight(arena, id);
    const Vec2 at = unrotate(foresight.at(warning) - wall.at, direction(wall.angle));
    // A flipper has one arm, and a bar has one on each side.
    const Vec2 arm =
        length(middle) > reach / 8 ? unit_along(middle) : Vec2{std::copysign(1.0, at.x), 0};
    const double out = dot(arm, at);
    const double margin = foresight.ball().radius + out * to_radians(strike);
    if (spin != 0 || out < reach / 3 || out > reach || length(at - nearest_in(own, at)) > margin)
      return;
    const Vec2 now = unrotate(foresight.ball().at - wall.at, direction(wall.angle));
    spin = std::copysign(paddle.speed, cross(arm, now));
  });
  return spin != 0 ? spin : spin_towards(wall, paddle.rest, paddle.speed);
}

Vec2 computer_velocity(const Arena& arena, Random& random, Paddle& paddle, Skill skill) {
  const Moves moves = arena.scene->declarations[paddle.declaration].moves;
  const Vec2 wanted = moves == Moves::xy ? hunt(arena, random, paddle, skill)
                                         : defend(arena, random, paddle, moves, skill);
  return dodge(arena, paddle, moves, wanted);
}

}  // namespace carom::playing
