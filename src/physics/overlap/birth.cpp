#include "physics/overlap/birth.hpp"

#include <numbers>

#include "physics/overlap/clearance.hpp"
#include "physics/workers.hpp"

namespace carom::physics {
namespace {

/// Some of the balls that have just been put down, one after another.
struct Litter {
  Rows places{};  // among all those
  Bounds centres = nowhere;
  double area = 0;             // over pi, of the ground that they need
  std::uint32_t first = none;  // ball

  [[nodiscard]] Vec2 spot() const { return (centres.low + centres.high) / 2; }
  [[nodiscard]] double scatter() const { return length(centres.high - centres.low) / 2; }
  /// Whether so many `times` as many would need far more ground than they lie on.
  [[nodiscard]] bool is_heaped(double times) const {
    return scatter() <= heaped_share * std::sqrt(times * area);
  }
  [[nodiscard]] double usual_radius() const {
    return std::sqrt(area * birth_density / places.size());
  }
};

double ground_of(double radius) { return radius * radius / birth_density; }

/// Adds the ball of a place, if it collides with the rest and is `near` them or that is not asked.
bool add(const Model& model, Litter& litter, std::uint32_t place, bool near) {
  const Balls& balls = model.balls;
  if (place >= model.placed.size() || !balls.slots.contains(model.placed[place])) return false;
  const std::uint32_t ball = balls.index_of_slot[model.placed[place].slot];
  if (litter.first == none) litter.first = ball;
  if (balls.is(ball, Balls::held) || !model.collide(litter.first, ball) ||
      (near && !intersect(litter.centres, around(balls.at(ball), balls.radius[ball]))))
    return false;
  litter.centres = merged(litter.centres, around(balls.at(ball), 0));
  litter.area += ground_of(balls.radius[ball]);
  return true;
}

/// Whether a wall may stand between them.
bool is_parted(const Model& model, const Litter& litter) {
  const Disc disc{litter.spot(), litter.scatter()};
  bool parted = false;
  model.walls.near(disc.centre, disc.radius, [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    parted = parted ||
             (slot >= Walls::edge_count && model.blocks(wall, model.balls.group[litter.first]) &&
              wall.may_reach(disc, wall.pose(0), 0));
  });
  return parted;
}

/// How far a usual one can go from their spot before it meets a wall, up to `distance`.
double free_run(const Model& model, const Litter& litter, double degrees, double distance) {
  const Vec2 heading = direction(degrees);
  const double radius = litter.usual_radius();
  double gone = 0;
  while (gone < distance) {
    const double next = std::min(distance, gone + radius);
    const Disc there{litter.spot() + heading * next, radius};
    if (depth_in_walls(model, {model.balls.group[litter.first]}, there) > clear_share * radius)
      break;
    gone = next;
  }
  return gone;
}

/// Sets `reaches` to that for each of some equal sectors, none of them wider than its radius.
/// Returns the area of them all, over pi.
double look_round(const Model& model, const Litter& litter, double distance,
                  std::vector<double>& reaches) {
  const double count = std::ceil(2 * std::numbers::pi * distance / litter.usual_radius());
  double area = 0;
  double last = free_run(model, litter, 0, distance);
  reaches.clear();
  for (int i = 1; i <= count; ++i) {
    const double next = free_run(model, litter, 360.0 * i / count, distance);
    const double reach = reaches.emplace_back(std::min(std::exchange(last, next), next));
    area += reach * reach / count;
  }
  return area;
}

/// Places beyond the walls are passed over. Where there is too little room, all are squeezed.
void spread(Model& model, const Litter& litter) {
  std::vector<double> reaches;
  double size = std::sqrt(litter.area);
  double room = 0;
  for (int tries = 0; tries < most_birth_doublings && room < litter.area; ++tries)
    room = look_round(model, litter, size *= 2, reaches);

  double area = 0;
  double angle = 0;
  for (std::uint32_t place = litter.places.first; place < litter.places.last;) {
    const std::uint32_t ball = model.balls.index_of_slot[model.placed[place].slot];
    const double own = ground_of(model.balls.radius[ball]) * std::min(1.0, room / litter.area);
    const double distance = std::sqrt(area + own / 2);
    const double sector = angle / 360 * static_cast<double>(reaches.size());
    if (distance <= reaches[static_cast<std::size_t>(sector)]) {
      model.shift(ball, litter.spot() + direction(angle) * distance, 0);
      free_from_walls(model, ball);
      ++place;
    }
    area = distance < size ? area + own : 0;
    angle += golden_angle - (angle + golden_angle >= 360 ? 360 : 0);
  }
}

/// Spreads each heap that holds all of some `places`, or of half of them, and so on. Those before
/// `done` have been spread already. Wherever a heap lies in the list, a quarter of it is so found.
void spread_heaps(Model& model, Rows places, std::uint32_t& done) {
  places.first = std::max(places.first, done);
  if (places.last < places.first + smallest_crowd / 4) return;
  Litter litter{{places.first, places.first}};
  Rows& own = litter.places;
  const auto may_heap = [&] { return litter.is_heaped(4); };
  while (own.last < places.last && add(model, litter, own.last, false)) ++own.last;
  if (own.last == places.last) {
    while (may_heap() && own.first > done && add(model, litter, own.first - 1, true)) --own.first;
    while (may_heap() && add(model, litter, own.last, true)) ++own.last;
    if (own.size() >= smallest_crowd && litter.is_heaped(1)) {
      if (!is_parted(model, litter)) {
        done = own.last;
        return spread(model, litter);
      }
      if (own.size() > places.size()) return;  // its halves would only find it again
    }
  }
  const std::uint32_t middle = places.first + places.size() / 2;
  spread_heaps(model, {places.first, middle}, done);
  spread_heaps(model, {middle, places.last}, done);
}

}  // namespace

void spread_newborn(Model& model) {
  std::uint32_t done = 0;
  spread_heaps(model, {0, static_cast<std::uint32_t>(model.placed.size())}, done);
}

}  // namespace carom::physics
