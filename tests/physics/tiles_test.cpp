#include "physics/tiles/tiles.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "base/random.hpp"
#include "physics/forces/pull.hpp"
#include "physics/touches.hpp"

namespace carom::physics {
namespace {

/// A lattice of unlike balls among a few pegs, after one tick.
Model gas(double pitch, double gravity, double friction, int side = 160) {
  Model model({.size = {(side + 2) * pitch, (side + 2) * pitch}, .gravity = gravity});
  Random random(1);
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const Vec2 at = Vec2{i % side + 1.5, row + 1.5} * pitch;
    if (i % 211 == 0) {
      model.walls.add({.at = at, .shape = Circle{3}});
      continue;
    }
    const Vec2 velocity = direction(137.5 * i) * (150 + random.below(100));
    model.balls.add({.at = at,
                     .velocity = velocity,
                     .radius = 3.9 + 0.01 * random.below(10),
                     .friction = friction,
                     .spin = friction});
  }
  model.walls.refresh();
  Stages stages;
  stages.play(model, Workers(1));
  stages.sort_rows(model);
  model.log.publish(model.balls.slots);
  return model;
}

void expect_same_tick(const Model& tiled, const Model& whole) {
  for (const auto column : {&Balls::x, &Balls::y, &Balls::previous_x, &Balls::previous_y,
                            &Balls::velocity_x, &Balls::velocity_y, &Balls::angle, &Balls::spin}) {
    ASSERT_TRUE(tiled.balls.*column == whole.balls.*column);
  }
  ASSERT_EQ(tiled.log.hits().size(), whole.log.hits().size());
  for (std::size_t i = 0; i < whole.log.hits().size(); ++i) {
    const Hit& got = tiled.log.hits()[i];
    const Hit& wanted = whole.log.hits()[i];
    ASSERT_TRUE(got.ball == wanted.ball && got.other == wanted.other && got.wall == wanted.wall &&
                got.time == wanted.time && got.normal == wanted.normal);
  }
}

/// Plays a world both ways, and returns how many of the ticks the tiles took. `change` is made
/// after the first.
int ticks_tiled(Model whole, int ticks, const std::function<void(Walls&)>& change = {}) {
  const Workers workers(2);
  Stages stages;
  Tiles tiles;
  int taken = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    Model tiled = whole;
    const bool took = tiles.play(tiled, workers);
    EXPECT_TRUE(took || tiled.balls.x == whole.balls.x);
    stages.play(whole, workers);
    for (Model* model : {&tiled, &whole}) {
      PullField().correct(*model, workers, tick_seconds);
      if (model->watches_touches) sift_touches(*model);
      model->log.publish(model->balls.slots);
    }
    if (took) expect_same_tick(tiled, whole);
    taken += took ? 1 : 0;
    if (tick == 0 && change) change(whole.walls);
  }
  return taken;
}

TEST(Tiles, GiveTheBitsOfTheWholeWorld) {
  EXPECT_EQ(ticks_tiled(gas(15, 0, 0), 8), 8);
  EXPECT_EQ(ticks_tiled(gas(15, 300, 0.3), 4), 4);
}

TEST(Tiles, GiveTheBitsOfTheWholeWorldWhereFourMeet) {
  EXPECT_EQ(ticks_tiled(gas(15, 0, 0, 290), 5), 5);
}

TEST(Tiles, GiveTheBitsOfTheWholeWorldWithASpinner) {
  Model model = gas(15, 0, 0.3);
  // A peg's neighbours keep clear of its place, so there is room for a short bar.
  const Vec2 peg = model.walls[Walls::edge_count + 60].def.at;
  model.walls.remove(Walls::edge_count + 60);
  model.walls.add({.at = peg, .shape = Box{{16, 2}}, .spin = 2000, .friction = 0.3});
  model.walls.refresh();
  EXPECT_GE(ticks_tiled(model, 16), 15);
}

TEST(Tiles, GiveTheBitsOfTheWholeWorldWithForcesAndHeldBalls) {
  Model model = gas(15, 100, 0.3);
  for (std::uint32_t ball = 0; ball + 3 < model.balls.size(); ball += 97) {
    model.balls.set_forces(ball, {.gravity_scale = -20, .drag = 3});
    model.balls.set_forces(ball + 1, {.gravity_scale = 0, .slowing = 20'000});
    model.balls.set_held(ball + 2, true);
  }
  model.balls.set_forces(12'000, {.pull = 20});
  PullField().measure(model, Workers(1));
  EXPECT_EQ(ticks_tiled(model, 4), 4);
}

TEST(Tiles, GiveTheTouchesOfTheWholeWorld) {
  Model model = gas(15, 0, 0);
  model.groups.set(0, 0, Groups::touches, model.watches_touches = true);
  EXPECT_EQ(ticks_tiled(model, 4), 4);
}

TEST(Tiles, SeeThatWallsHaveGone) {
  const auto remove_pegs = [](Walls& walls) {
    for (const WallId id : walls.slots().all(Walls::edge_count)) walls.remove(id.slot);
  };
  EXPECT_EQ(ticks_tiled(gas(15, 0, 0), 8, remove_pegs), 8);
}

TEST(Tiles, SeeThatTheWorldHasGrown) {
  const auto grow = [](Walls& walls) { walls.set_size(walls.size() * 2); };
  EXPECT_EQ(ticks_tiled(gas(15, 0, 0), 16, grow), 16);
}

TEST(Tiles, GiveUpWhereHitsRunRightAcrossTheirRims) {
  EXPECT_EQ(ticks_tiled(gas(8.6, 0, 0), 1), 0);
}

}  // namespace
}  // namespace carom::physics
