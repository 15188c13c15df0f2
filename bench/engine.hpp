#pragma once

#include <carom/world.hpp>
#include <memory>
#include <vector>

namespace carom::bench {

/// The peers' usual step, and two of Carom's ticks.
inline constexpr int steps_per_second = 60;

/// Smooth balls of one bounce in a closed box, in Carom's units.
struct State {
  Vec2 size;
  double gravity = 0;
  std::vector<Ball> balls;

  [[nodiscard]] double bounce() const { return balls.front().bounce; }
};

/// Anything that is timed step by step.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  virtual void step() = 0;
};

class Engine : public Runner {
 public:
  [[nodiscard]] virtual State state() const = 0;
};

std::unique_ptr<Engine> make_chipmunk(const State& start);

struct Box2dSettings {
  int substeps = 4;
  float contact_hertz = 30;
};
/// Defined only if CAROM_BOX2D_VERSION is.
std::unique_ptr<Engine> make_box2d(const State& start, Box2dSettings settings);

/// The least that any engine must do: read and write each position and velocity on each tick.
std::unique_ptr<Runner> make_plain_pass(const State& start);

}  // namespace carom::bench
