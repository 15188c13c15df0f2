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
  double area = 0;   // over pi, of the ground that they need
  double radii = 0;  // their sum
  double gap = 0;    // px from its last ball to the next
  Group group = 0;

  void follow(const Litter& before) {
    places.first = before.places.first;
    centres = merged(centres, before.centres);
    area += before.area;
    radii += before.radii;
  }

  [[nodiscard]] Vec2 spot() const { return (centres.low + centres.high) / 2; }
  [[nodiscard]] double scatter() const { return length(centres.high - centres.low) / 2; }
  /// Whether they are many, and need far more ground than they lie on. That is reckoned by their
  /// mean radius, or dust would be a heap beside one giant.
  [[nodiscard]] bool is_heaped() const {
    return places.size() >= smallest_crowd &&
           scatter() <= heaped_share * radii / std::sqrt(birth_density * places.size());
  }
  [[nodiscard]] double usual_radius() const {
    return std::sqrt(area * birth_density / places.size());
  }
};

double ground_of(double radius) { return radius * radius / birth_density; }

/// Whether a wall may stand between them.
bool is_parted(const Model& model, const Litter& litter) {
  const Disc disc{litter.spot(), litter.scatter()};
  bool parted = false;
  model.walls.near(disc.centre, disc.radius, [&](std::uint32_t slot) {
    const Wall& wall = model.walls[slot];
    parted = parted || (slot >= Walls::edge_count && model.blocks(wall, litter.group) &&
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
    if (depth_in_walls(model, {litter.group}, there) > clear_share * radius) break;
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
  const double farthest = *std::max_element(reaches.begin(), reaches.end());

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
    area = distance < farthest ? area + own : 0;
    angle += golden_angle - (angle + golden_angle >= 360 ? 360 : 0);
  }
}

/// The ball of a place, if it is still there and can be moved.
std::uint32_t ball_of(const Model& model, std::uint32_t place) {
  const Balls& balls = model.balls;
  if (place >= model.placed.size() || !balls.slots.contains(model.placed[place])) return none;
  const std::uint32_t ball = balls.index_of_slot[model.placed[place].slot];
  return balls.is(ball, Balls::held) ? none : ball;
}

/// The largest litters that are heaps. Neighbours in the list are joined across the shortest gaps
/// first, so that far balls have no say in where a heap begins or ends.
std::vector<Litter> find_heaps(const Model& model) {
  const Balls& balls = model.balls;
  std::vector<Litter> heaps;
  std::vector<Litter> open;  // each ends at a shorter gap than the one before it
  for (std::uint32_t place = 0; place < model.placed.size(); ++place) {
    const std::uint32_t ball = ball_of(model, place);
    if (ball == none) continue;
    const std::uint32_t next = ball_of(model, place + 1);
    const bool goes_on = next != none && model.collide(ball, next);
    Litter litter{{place, place + 1},
                  around(balls.at(ball), 0),
                  ground_of(balls.radius[ball]),
                  balls.radius[ball],
                  goes_on ? length(balls.at(next) - balls.at(ball)) : never,
                  balls.group[ball]};
    for (; !open.empty() && open.back().gap <= litter.gap; open.pop_back()) {
      litter.follow(open.back());
      if (!litter.is_heaped() || is_parted(model, litter)) continue;
      while (!heaps.empty() && heaps.back().places.first >= litter.places.first) heaps.pop_back();
      heaps.push_back(litter);
    }
    if (goes_on) open.push_back(litter);
  }
  return heaps;
}

}  // namespace

void spread_newborn(Model& model) {
  if (model.placed.size() < smallest_crowd) return;
  for (const Litter& heap : find_heaps(model)) spread(model, heap);
}

}  // namespace carom::physics
