#include "physics/solver/pile.hpp"

namespace carom::physics {

void Pile::clear() {
  origins_.assign(1, {});
  grains.ends.clear();
  grains.starts.clear();
  grains.fences.clear();
  contacts.clear(BatchSweep::Kind::smooth);
  ties.clear(BatchSweep::Kind::ties);
  for (auto* list : {&walls, &edges, &others, &shared, &forced}) list->clear();
  neighbours.clear();
  is_shared_.clear();
}

std::uint32_t Pile::add(const System& system, std::uint32_t body, double friction) {
  const std::uint32_t grain = size();
  origins_.push_back(
      {system.aims[body].middle, static_cast<float>(system.bodies[body].inverse_mass),
       static_cast<float>(system.bodies[body].radius), static_cast<float>(friction), body});
  if (friction > 0) contacts.kind = BatchSweep::Kind::rough;
  if (grain >= grains.ends.size()) {
    const std::size_t padded = grains.ends.size() + Batch::width;
    grains.ends.resize(padded);
    grains.starts.resize(padded);
    grains.fences.resize(padded);
  }
  set_aim(grain, system.aims[body]);
  return grain;
}

void Pile::bounce(System& system, Lane lane, Vec2 normal, double speed, double seconds) {
  const Vec2 old{std::exchange(lane[&Batch::push_x], 0), std::exchange(lane[&Batch::push_y], 0)};
  const double turn = 2 * std::exchange(lane[&Grip::rub], 0);
  push(lane[&Batch::a], old * -lane[&Batch::share_a], turn * lane[&Batch::share_a]);
  push(lane[&Batch::b], old * lane[&Batch::share_b], turn * lane[&Batch::share_b]);
  const std::array pair{lane[&Batch::a], lane[&Batch::b]};
  lend(system, pair);
  const Aim& a = system.aims[body(pair[0])];
  const Aim& b = system.aims[body(pair[1])];
  const double slip = cross(normal, a.start - b.start) - a.start_rim - b.start_rim;
  const double rub = rub_against(slip, lane[&Grip::limit] * speed);
  const Vec2 change = normal * speed + perpendicular(normal) * rub;
  const double share_a = lane[&Batch::share_a];
  const double share_b = lane[&Batch::share_b];
  system.kick(body(pair[0]), change * share_a, -2 * rub * share_a, 0, seconds);
  system.kick(body(pair[1]), change * -share_b, -2 * rub * share_b, 0, seconds);
  take_back(system, pair);
}

void Pile::scale(System& system, double factor) {
  contacts.scale(factor);
  ties.scale(factor);
  for (const auto* list : {&walls, &edges}) {
    for (const std::uint32_t index : *list) {
      system.constraints[index].impulse *= factor;
      system.constraints[index].rub *= factor;
    }
  }
}

void Pile::set_fence(std::uint32_t grain, const Disc& room) {
  const Vec2 centre = room.centre - origins_[grain].base;
  grains.fences[grain] = {static_cast<float>(centre.x), static_cast<float>(centre.y),
                          static_cast<float>(room.radius)};
}

std::span<const std::uint32_t> Pile::strays(double seconds) {
  strays_.clear();
  find_strays(grains, seconds, strays_);
  return strays_;
}

void Pile::share(std::uint32_t grain) {
  is_shared_.resize(size());
  if (grain != 0 && !is_shared_[grain]) shared.push_back(grain);
  is_shared_[grain] = true;
}

void Pile::lend(System& system, std::span<const std::uint32_t> some) const {
  for (const std::uint32_t grain : some) system.aims[body(grain)] = aim(grain);
}

void Pile::take_back(const System& system, std::span<const std::uint32_t> some) {
  for (const std::uint32_t grain : some) set_aim(grain, system.aims[body(grain)]);
}

}  // namespace carom::physics
