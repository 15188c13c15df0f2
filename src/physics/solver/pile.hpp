#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/solver/lanes.hpp"
#include "physics/solver/system.hpp"

namespace carom::physics {

/// The bodies of a large island, as grains in floats, and the constraints between its balls, in
/// lanes. While it lasts, the system's aims of those bodies are only copies.
class Pile {
 public:
  void clear();
  /// Takes a body as the system aims it, and returns its grain, which is never 0.
  std::uint32_t add(const System& system, std::uint32_t body, double friction);
  /// Gives two grains a lane that holds them `reach` px apart, and returns its place. `small` is
  /// what its sinking is a share of, and `impulse` is for `BatchSweep::Task::start`.
  [[gnu::always_inline]] std::uint32_t add(Lanes& lanes, std::uint32_t source, Pair pair,
                                           float reach, float small, float limit,
                                           Vec2 impulse = {}) {
    const std::uint32_t place = lanes.add(pair.a, pair.b);
    const Lane lane = lanes[place];
    const Origin a = origins_[pair.a];
    const Origin b = origins_[pair.b];
    const float inverse = a.inverse_mass + b.inverse_mass;
    lane[&Grip::source] = source;
    lane[&Batch::a] = pair.a;
    lane[&Batch::b] = pair.b;
    lane[&Batch::offset_x] = static_cast<float>(a.base.x - b.base.x);
    lane[&Batch::offset_y] = static_cast<float>(a.base.y - b.base.y);
    lane[&Batch::reach] = reach;
    lane[&Batch::per_small] = 1 / small;
    lane[&Batch::share_a] = a.inverse_mass / inverse;
    lane[&Batch::share_b] = b.inverse_mass / inverse;
    lane[&Batch::push_x] = static_cast<float>(impulse.x) * inverse;
    lane[&Grip::rub] = limit > 0 ? static_cast<float>(impulse.y) * inverse : 0;
    lane[&Grip::limit] = limit;
    return place;
  }
  /// The same for a contact, with its last force for a step of `seconds`.
  [[gnu::always_inline]] void add(Contact& contact, std::uint32_t index, Pair pair,
                                  double seconds) {
    const Origin& a = origins_[pair.a];
    const Origin& b = origins_[pair.b];
    // The force of one that has not sunk was a blow, which a single sweep could not take back.
    const float has_sunk = one_if(contact.sunk > 0);
    const Vec2 impulse = Vec2{contact.force, contact.rub} * (has_sunk * seconds);
    contact.in_lane = true;
    // Rounding must not press together balls that only touch.
    const float small = std::min(a.radius, b.radius);
    const float play = (1 - has_sunk) * static_cast<float>(touching_share) * small;
    contact.place = add(contacts, index, pair, a.radius + b.radius - contact.excess - play, small,
                        std::max(a.friction, b.friction), impulse);
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(origins_.size()); }
  [[nodiscard]] std::uint32_t body(std::uint32_t grain) const { return origins_[grain].body; }
  [[nodiscard]] Aim aim(std::uint32_t grain) const {
    const Grains::End& end = grains.ends[grain];
    const Grains::Start& start = grains.starts[grain];
    return {{end.velocity_x, end.velocity_y},
            origins_[grain].base + Vec2{end.middle_x, end.middle_y},
            start.end_rim,
            start.rim,
            {start.velocity_x, start.velocity_y}};
  }
  void set_aim(std::uint32_t grain, const Aim& aim) {
    const Vec2 middle = aim.middle - origins_[grain].base;
    grains.ends[grain] = {static_cast<float>(aim.velocity.x), static_cast<float>(aim.velocity.y),
                          static_cast<float>(middle.x), static_cast<float>(middle.y)};
    grains.starts[grain] = {static_cast<float>(aim.start.x), static_cast<float>(aim.start.y),
                            static_cast<float>(aim.start_rim), static_cast<float>(aim.rim)};
  }
  /// Changes a grain's velocity and rim at the end of the step.
  void push(std::uint32_t grain, Vec2 change, double rim) {
    grains.ends[grain].velocity_x += static_cast<float>(change.x);
    grains.ends[grain].velocity_y += static_cast<float>(change.y);
    grains.starts[grain].end_rim += static_cast<float>(rim);
  }
  /// Lets a lane go, and sends its grains apart by `speed` px/s as a step of `seconds` starts.
  void bounce(System& system, Lane lane, Vec2 normal, double speed, double seconds);
  /// The mass that turns a lane's changes of velocity into impulses.
  [[nodiscard]] float mass(Lane lane) const {
    return lane[&Batch::share_a] / origins_[lane[&Batch::a]].inverse_mass;
  }
  /// How a lane's grains lie and move as a step of `seconds` starts.
  [[nodiscard]] Motion relative(Lane lane, double seconds) const {
    const Grains::End& a = grains.ends[lane[&Batch::a]];
    const Grains::End& b = grains.ends[lane[&Batch::b]];
    const Grains::Start& start_a = grains.starts[lane[&Batch::a]];
    const Grains::Start& start_b = grains.starts[lane[&Batch::b]];
    const Vec2 velocity{start_a.velocity_x - start_b.velocity_x,
                        start_a.velocity_y - start_b.velocity_y};
    const Vec2 middle{lane[&Batch::offset_x] + (a.middle_x - b.middle_x),
                      lane[&Batch::offset_y] + (a.middle_y - b.middle_y)};
    return {middle - velocity * (seconds / 2), velocity};
  }

  /// Scales the impulses of the lanes and the walls, for a step of another length.
  void scale(System& system, double factor);
  /// `room` is where the grain's centre may go.
  void set_fence(std::uint32_t grain, const Disc& room);
  /// The grains that end a step of `seconds` outside their fences.
  std::span<const std::uint32_t> strays(double seconds);
  /// Notes that a constraint of the system's own has a grain.
  void share(std::uint32_t grain);
  /// Copies the aims of some grains to the system, or back.
  void lend(System& system, std::span<const std::uint32_t> some) const;
  void take_back(const System& system, std::span<const std::uint32_t> some);

  Grains grains;
  Lanes contacts, ties;
  /// The system's constraints: with walls that have no mass, then with edges, and the rest.
  std::vector<std::uint32_t> walls, edges, others;
  /// The grains of the `others`, and those whose acceleration changes from step to step.
  std::vector<std::uint32_t> shared, forced;
  /// Bodies that have come near each other, and are to have a contact from the next step. The older
  /// ball's is in the high half.
  std::vector<std::uint64_t> neighbours;

 private:
  struct Origin {
    Vec2 base{};  // where it joined
    float inverse_mass = 0, radius = 0, friction = 0;
    std::uint32_t body = 0;
  };

  std::vector<Origin> origins_;  // by grain; the first stands in the lanes that are unused
  std::vector<bool> is_shared_;
  std::vector<std::uint32_t> strays_;
};

}  // namespace carom::physics
