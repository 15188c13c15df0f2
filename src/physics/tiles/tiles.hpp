#pragma once

#include <vector>

#include "physics/stages.hpp"
#include "physics/tiles/tiling.hpp"

namespace carom::physics {

/// Plays a tick of a large gas as many small worlds, each within one core's cache.
///
/// Impacts must be played in order of time, which no two threads can share. But in one tick they
/// reach only a little way. So a tile is played with a rim of its neighbours' balls. If it agrees
/// to the bit with those neighbours on every ball that its own could have met, their answers join
/// into the exact one. If not, nothing is kept, and the world is played whole.
class Tiles {
 public:
  /// Returns false, having moved nothing, if the tick must be played whole.
  bool play(Model& model, const Workers& workers);

 private:
  /// What a tile made of a ball in its rim.
  struct Guess {
    std::uint32_t ball = 0;
    double distance = 0;  // px from the tile at the start
    Vec2 at{}, velocity{};
  };
  struct Outcome {
    double fastest_rebound = 0;
    std::uint32_t work = 0;
    std::vector<Guess> guesses;
    std::vector<std::pair<std::uint32_t, Strain>> strains;  // with their rows, if it has any
    std::vector<Rebound> rebounds;
    std::vector<HitLog::Entry> hits;
  };
  /// Where one thread plays one tile after another. It carries nothing from one to the next.
  struct Desk {
    /// Copies all of the world that this tick's tiles share.
    void set_out(const Model& whole);

    Model model{WorldDef{}};
    Stages stages;
    std::vector<std::uint32_t> rows;  // of the whole world, by the tile's own
    std::uint32_t own = 0;            // how many of them come before those of its rim
  };

  bool attempt(Model& model, const Workers& workers);
  bool play_tile(Model& whole, std::size_t tile, Desk& desk);
  void keep(Balls& whole, std::size_t tile, const Desk& desk);
  [[nodiscard]] bool agree(const Balls& balls) const;
  void commit(Model& model);

  Tiling tiling_;
  std::vector<Desk> desks_;
  std::vector<Outcome> outcomes_;
  /// At the end of the tick. The places wait in `previous_x` and `previous_y`.
  std::vector<double> velocity_x_, velocity_y_, angle_, spin_;
};

}  // namespace carom::physics
