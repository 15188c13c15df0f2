#include "game/aim.hpp"

#include "game/evaluate.hpp"
#include "game/fields.hpp"
#include "game/placement.hpp"

namespace carom::playing {
namespace {

constexpr std::size_t most_flight_ticks = 3 * ticks_per_second;
constexpr std::size_t flight_work = 100'000;  // balls times ticks: it is flown for every frame

Flight fly(World& world, BallId id, const AimSpec& aim, std::size_t ticks) {
  Flight flight{.path = {world.ball(id).at}, .radius = world.ball(id).radius};
  double left = aim.length;
  const auto reach = [&](Vec2 to) {
    const Vec2 from = flight.path.back();
    const double way = length(to - from);
    flight.path.push_back(way > left ? from + (to - from) * (left / way) : to);
    left -= way;
    return left > 0;
  };
  for (; ticks > 0; --ticks) {
    world.tick();
    for (const Hit& hit : world.hits()) {
      if (hit.kind != Hit::Kind::bounce || (hit.ball != id && hit.other != id)) continue;
      if (!reach(hit.at + hit.normal * (hit.ball == id ? flight.radius : -flight.radius)))
        return flight;
      if (flight.bounces.empty() && hit.other) {
        const Vec2 way = hit.ball == id ? -hit.normal : hit.normal;
        const double radius = world.ball(hit.ball == id ? hit.other : hit.ball).radius;
        flight.push = {hit.at + way * (2 * radius), way};
      }
      flight.bounces.push_back(flight.path.back());
      if (static_cast<int>(flight.bounces.size()) > aim.bounces) return flight;
    }
    const Ball ball = world.ball(id);
    if (!reach(ball.at) || ball.velocity == Vec2{}) break;
  }
  return flight;
}

}  // namespace

std::optional<Flight> aimed_flight(Facts facts) {
  const std::optional<AimSpec>& aim = facts.arena.scene->aim;
  const std::size_t ticks =
      std::min(most_flight_ticks, flight_work / (facts.arena.world.ball_count() + 1));
  if (!aim || ticks < 10) return std::nullopt;
  Event event;
  facts.arena.roster.each(aim->at.value_or(aim->ball), [&](ThingId id) {
    if (event.first == ThingId{} && holds(facts, {.first = id}, aim->condition, nullptr))
      event.first = id;
  });
  if (event.first == ThingId{}) return std::nullopt;

  Arena trial = facts.arena;
  ThingId ball = event.first;
  if (aim->at) {
    trial.refill_work();
    spawn(trial, aim->ball, 1, place_of(trial, event.first));
    if (trial.born.empty()) return std::nullopt;
    ball = trial.born.front();
  }
  write(trial, ball, {Property::delay}, 0);
  for (const auto& [property, value] :
       {std::pair{Property::heading, &aim->heading}, {Property::speed, &aim->speed}}) {
    if (!value->empty()) write(trial, ball, {property}, evaluate(facts, event, *value, nullptr));
  }
  const Group own = trial.world.ball(ball.ball).group;
  for (std::size_t other = 0; other < trial.plan->groups.size(); ++other) {
    trial.world.watch_hits(own, static_cast<Group>(other));
  }
  return fly(trial.world, ball.ball, *aim, ticks);
}

}  // namespace carom::playing
