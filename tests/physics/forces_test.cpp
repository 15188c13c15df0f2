// Gravity, drag, slowing and pull, against their closed forms.

#include <algorithm>
#include <numbers>

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

TEST(APile, ThatSlidesIsSlowedByItsDragAsOneBallIs) {
  for (const double drag : {0.3, 2.3, 6.0}) {
    World world({.size = {4000, 200}, .gravity = 1000});
    add_grains(world, {.at = {300, 194}, .radius = 5, .bounce = 0, .forces = {.drag = drag}}, 200,
               25);
    run(world, 0.3);
    for (const BallId id : world.balls()) world.set_velocity(id, {600, 0});
    const double first = momentum(world).x;
    run(world, 0.4);
    EXPECT_NEAR(std::log(first / momentum(world).x) / 0.4, drag, 0.011 * drag);
  }
}

TEST(Gravity, ActsAlongItsHeadingTimesEachBallsScale) {
  for (const double way : {0.0, 37.0, 180.0, 270.0}) {
    for (const double scale : {1.0, 0.0, -0.5, 2.5}) {
      World world({.gravity = 200, .gravity_heading = way});
      const BallId ball = world.add_ball({.at = {400, 300}, .forces = {.gravity_scale = scale}});
      run(world, 1);
      EXPECT_TRUE(near(world.ball(ball).at, Vec2{400, 300} + 100 * scale * heading(way)));
    }
  }
}

TEST(Gravity, BringsUnlikeBallsTogetherAtTheTrueTime) {
  World world({.gravity = 200});
  const BallId falling = world.add_ball({.at = {400, 100}, .radius = 10});
  const BallId floating = world.add_ball({.at = {400, 221}, .radius = 10, .forces = {0}});
  const std::vector<Hit> hits = record(world, 1.5);
  const double meeting = std::sqrt(1.01);
  const double left = 1.5 - meeting;
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_NEAR(hits[0].time, meeting, 1e-9);
  EXPECT_TRUE(near(world.ball(falling).at, {400, 201 + 100 * left * left}));
  EXPECT_TRUE(near(world.ball(floating).at, {400, 221 + 200 * meeting * left}));
}

TEST(Gravity, ThatTurnsWakesABallAtRest) {
  World world({.gravity = 200});
  const BallId ball = world.add_ball({.at = {400, 592}, .bounce = 0});
  run(world, 2);
  world.set_gravity_heading(180);
  run(world, 1);
  EXPECT_TRUE(near(world.ball(ball).at, {300, 592}));
}

TEST(Drag, SlowsABallAndItsSpinExponentially) {
  for (const double drag : {0.1, 2.0, 10.0}) {
    World world;
    const BallId ball = world.add_ball(
        {.at = {100, 300}, .velocity = {400, 0}, .spin = 720, .forces = {.drag = drag}});
    run(world, 1);
    const double kept = std::exp(-drag);
    EXPECT_TRUE(near(world.ball(ball).at, {100 + 400 * (1 - kept) / drag, 300}, 0.05)) << drag;
    EXPECT_TRUE(near(world.ball(ball).velocity, {400 * kept, 0}, 1e-4)) << drag;
    EXPECT_NEAR(world.ball(ball).spin, 720 * kept, 1e-4) << drag;
  }
}

TEST(Drag, HoldsAFallAtItsTerminalSpeed) {
  for (const double drag : {5.0, 50.0, 1000.0}) {
    World world({.size = {800, 2000}, .gravity = 1000});
    const BallId ball = world.add_ball({.at = {400, 20}, .forces = {.drag = drag}});
    run(world, 3);
    const double terminal = 1000 / drag;
    EXPECT_TRUE(near(world.ball(ball).at, {400, 20 + terminal * (3 - 1 / drag)}, 0.1)) << drag;
    EXPECT_TRUE(near(world.ball(ball).velocity, {0, terminal}, 1e-3)) << drag;
  }
}

TEST(Slowing, StopsABallDeadAtItsSpeedSquaredOverTwiceTheRate) {
  for (const double slowing : {100.0, 137.0, 90'000.0}) {
    World world;
    const BallId ball =
        world.add_ball({.at = {100, 100}, .velocity = {240, 180}, .forces = {.slowing = slowing}});
    run(world, 5);
    EXPECT_TRUE(near(world.ball(ball).at, Vec2{100, 100} + Vec2{240, 180} * (150 / slowing)));
    EXPECT_TRUE(near(world.ball(ball).velocity, {}, 0)) << slowing;
  }
}

TEST(Slowing, LeavesAShotItsRangeOverACushionAndThroughAnotherBall) {
  World world;
  const Forces cloth{.slowing = 100};
  const BallId cue = world.add_ball({.at = {108, 300}, .velocity = {-400, 0}, .forces = cloth});
  const BallId object = world.add_ball({.at = {324, 300}, .forces = cloth});
  run(world, 5);
  EXPECT_TRUE(near(world.ball(cue).at, {308, 300}));
  EXPECT_TRUE(near(world.ball(object).at, {724, 300}));
}

TEST(Slowing, HoldsABallAgainstALesserForceOnly) {
  for (const double gravity : {60.0, 160.0}) {
    World world({.gravity = gravity});
    const BallId ball = world.add_ball({.at = {400, 100}, .forces = {.slowing = 100}});
    run(world, 2);
    EXPECT_TRUE(near(world.ball(ball).at, {400, 100 + 2 * std::max(0.0, gravity - 100)}));
  }
}

constexpr double sun_strength = 1000 * 100 * 100;  // px³/s², of a pull of 1,000

World orbit(double speed) {
  World world({.size = {1600, 1600}});
  world.add_wall({.at = {800, 800}, .shape = Circle{30}, .pull = 1000});
  world.add_ball({.at = {1000, 800}, .velocity = {0, speed}, .mass = 1});
  return world;
}

double orbital_energy(const World& world) {
  return energy(world) - sun_strength / from_centre(world);
}

TEST(AnOrbit, KeepsItsEnergyForTenMinutesWithNoDrift) {
  for (const double speed : {std::sqrt(sun_strength / 200), 160.0, 270.0}) {
    World world = orbit(speed);
    const double bound = -orbital_energy(world);
    const Drift drift = drift_of(world, 600, orbital_energy);
    EXPECT_LE(drift.worst / bound, 1e-3) << speed;
    EXPECT_NEAR(drift.trend / bound, 0, 1e-5) << speed;
  }
}

TEST(AnOrbit, TakesKeplersTime) {
  const double period = 4;  // s
  const double axis = std::cbrt(sun_strength * std::pow(period / (2 * std::numbers::pi), 2));
  World world = orbit(std::sqrt(sun_strength * (2.0 / 200 - 1 / axis)));
  run(world, period / 2);
  EXPECT_TRUE(near(centre_of_mass(world), {1000 - 2 * axis, 800}, 0.2));
  run(world, period / 2);
  EXPECT_TRUE(near(centre_of_mass(world), {1000, 800}, 0.2));
  EXPECT_NEAR(world.energy().kinetic + world.energy().pull, orbital_energy(world), exact);
}

TEST(AnOrbit, OfTwoBallsRoundEachOtherKeepsTheirMomentumAndDistance) {
  World world;
  const double rate = std::sqrt(400 * 1e4 / std::pow(200, 3));  // radians/s
  const BallId heavy = world.add_ball(
      {.at = {350, 300}, .velocity = {0, -50 * rate}, .mass = 3, .forces = {.pull = 300}});
  const BallId light = world.add_ball(
      {.at = {550, 300}, .velocity = {0, 150 * rate}, .mass = 1, .forces = {.pull = 100}});
  const auto distance = [&](const World& now) {
    return length(now.ball(heavy).at - now.ball(light).at);
  };
  EXPECT_LE(drift_of(world, 60, distance).worst, 0.01);
  EXPECT_TRUE(near(centre_of_mass(world), {400, 300}));
}

TEST(Pullers, ActAsADirectSumSays) {
  for (const int count : {3, 40, 600}) {
    World world({.size = {4000, 4000}});
    Random random(count);
    for (const BallId id : add_rows(world, {.at = {500, 3500}, .radius = 2}, count, 25, 120)) {
      const Vec2 aside{random.between(-45, 45), random.between(-45, 45)};
      world.set_position(id, world.ball(id).at + aside);
      world.set_forces(id, {.pull = random.between(-20, 100)});
    }
    const std::vector<Ball> before = balls_of(world);
    world.tick();
    const std::vector<Ball> after = balls_of(world);
    double squared_error = 0;
    double squared_field = 0;
    for (int i = 0; i < count; ++i) {
      Vec2 field;
      for (int j = 0; j < count; ++j) {
        const Vec2 towards = before[j].at - before[i].at;
        if (j != i) field += towards * (before[j].forces.pull * 1e4 / std::pow(length(towards), 3));
      }
      const Vec2 error = after[i].velocity / tick_seconds - field;
      squared_error += dot(error, error);
      squared_field += dot(field, field);
    }
    EXPECT_LE(std::sqrt(squared_error / squared_field), count == 3 ? 1e-3 : 0.02) << count;
  }
}

TEST(Pullers, AreFeltOnlyByTheGroupsThatTheyPull) {
  World world;
  world.add_wall({.at = {400, 300}, .shape = Circle{10}, .group = 1, .pull = -100});
  world.set_pulls(1, 2, false);
  const BallId iron = world.add_ball({.at = {500, 300}});
  const BallId wood = world.add_ball({.at = {300, 300}, .group = 2});
  run(world, 1);
  const double distance = world.ball(iron).at.x - 400;
  EXPECT_NEAR(world.ball(iron).velocity.x, std::sqrt(2e6 * (1.0 / 100 - 1 / distance)), 0.01);
  EXPECT_GT(distance, 130);
  EXPECT_TRUE(near(world.ball(wood).at, {300, 300}, 0));
}

TEST(Pullers, OfOrdinaryStrengthGiveNoEnergyToABallAtOrThroughTheirCentre) {
  for (const double size : {30.0, 1.0}) {
    for (const double start : {0.0, 1e-3, 100.0}) {
      World world;
      world.add_wall({.at = {400, 300}, .shape = Circle{size}, .solid = false, .pull = 500});
      world.add_ball({.at = {400 + start, 300}});
      EXPECT_LE(peak(world, 30, from_centre), 1.001 * start) << size << " " << start;
    }
  }
}

TEST(Pullers, BornOnOneSpotStayFiniteAndBound) {
  World world({.edges = no_edges});
  for (int i = 0; i < 20; ++i) world.add_ball({.at = {400, 300}, .forces = {.pull = 100}});
  EXPECT_LE(peak(world, 3, from_centre), 100);
}

TEST(Pullers, ThatClumpTogetherKeepTheirMomentum) {
  for_seeds(8, [](std::uint64_t seed) {
    Random random(seed);
    World world({.size = {1000, 1000}, .edges = no_edges});
    for (int i = 0; i < 6; ++i) {
      world.add_ball({.at = {random.between(300, 700), random.between(300, 700)},
                      .bounce = 0.3,
                      .friction = 0.3,
                      .forces = {.pull = 1000}});
    }
    run(world, 3);
    EXPECT_TRUE(near(momentum(world) / (6 * 64), {}));
  });
}

TEST(Pullers, ThatAreManyAndLieInAClumpDoNotDriveOrSpinIt) {
  for (const Group second : {0, 1}) {
    World world({.edges = no_edges});
    BallDef ball{.at = {400, 300}, .radius = 8, .bounce = 0.5, .forces = {.pull = 100}};
    add_rows(world, ball, 50, 11, 17);
    ball.at.y += 17 * 3;
    ball.group = second;
    add_rows(world, ball, 30, 11, 17);
    run(world, 5);
    EXPECT_TRUE(near(momentum(world) / (80 * 64), {}, 0.05)) << second;
    EXPECT_LE(fastest(world), 2) << second;
  }
}

TEST(Pullers, ThatCircleEachOtherAreNotPushedByTheErrorOfAFarCrowd) {
  World world({.edges = no_edges});
  for (const double side : {-1.0, 1.0})
    world.add_ball({.at = {20 * side, 0}, .velocity = {0, 612 * side}, .forces = {.pull = 3000}});
  const Vec2 far{1e5, 0};
  add_grains(world, {.at = far, .radius = 4, .bounce = 0.2, .forces = {.pull = 50}}, 200, 17);
  run(world, 2);
  const std::vector<Ball> balls = balls_of(world);
  const double fall = 200 * 50 * 1e4 / dot(far, far) * 2 * 2 / 2;
  EXPECT_TRUE(near((balls[0].at + balls[1].at) / 2, {fall, 0}, 0.05 * fall));
}

TEST(Pullers, ThatLieInAClumpKeepItTurningAsItDoes) {
  for (const int count : {2, 3, 4, 5}) {
    for (const double friction : {0.0, 0.5}) {
      SCOPED_TRACE(trying(count, friction));
      World world({.edges = no_edges});
      Random random(count);
      for (int i = 0; i < count; ++i) {
        const Vec2 out = heading(360.0 * i / count);
        world.add_ball({.at = out * random.between(40, 80),
                        .velocity = perpendicular(out) * 10,
                        .radius = 15,
                        .bounce = 0.3,
                        .friction = friction,
                        .forces = {.pull = count > 3 ? 200.0 : 1000.0}});
      }
      run(world, 5);
      const double before = angular_momentum(world);
      run(world, 15);
      EXPECT_NEAR(angular_momentum(world) / before, 1, 0.02);
      for (const Ball& ball : balls_of(world)) EXPECT_EQ(ball.spin != 0, friction > 0);
    }
  }
}

TEST(Pullers, KeepTurningAsTheyAreLiftedOutOfEachOther) {
  World world({.edges = no_edges});
  for (const Vec2 at : {Vec2{10, 0}, {-10, 0}, {0, std::sqrt(300.0)}, {0, -std::sqrt(300.0)}}) {
    world.add_ball({.at = at,
                    .velocity = perpendicular(at) * 2,
                    .radius = 10,
                    .bounce = 0.2,
                    .forces = {.pull = 40}});
  }
  const double before = angular_momentum(world);
  run(world, 60);
  EXPECT_NEAR(angular_momentum(world) / before, 1, 0.01);
}

TEST(APlanet, KeepsAnElasticBallBouncingAsHighAsItBegan) {
  for (const auto& [radius, pull] : {std::pair{20.0, 100.0}, {30.0, 500.0}, {60.0, 2000.0}}) {
    for (const bool is_ball : {false, true}) {
      SCOPED_TRACE(trying(radius, pull, is_ball));
      World world({.edges = no_edges});
      if (is_ball) {
        world.add_ball({.at = {400, 300}, .radius = radius, .forces = {.pull = pull}});
      } else {
        world.add_wall({.at = {400, 300}, .shape = Circle{radius}, .pull = pull});
      }
      // Pulls in proportion to their masses are equal and opposite.
      world.add_ball(
          {.at = {400, 50}, .forces = {.pull = is_ball ? pull * 64 / (radius * radius) : 0}});
      const double before = world.energy().pull;
      EXPECT_GT(record(world, 60).size(), 5U);
      const auto height = [&](const World& now) { return before / now.energy().pull; };
      EXPECT_NEAR(peak(world, 12, height), 1, 0.02);
    }
  }
}

TEST(AMagnet, TakesNoEnergyFromAPendulumThatBouncesOnIt) {
  World world;
  world.add_wall({.at = {400, 270}, .shape = Circle{30}, .pull = 1000});
  world.add_tie({{.ball = world.add_ball({.at = {250, 100}})}, {.at = {400, 100}}});
  const double before = world.energy().pull;
  EXPECT_GT(record(world, 30).size(), 5U);
  EXPECT_NEAR(peak(world, 12, [&](const World& now) { return before / now.energy().pull; }), 1,
              0.02);
}

TEST(APlanet, GathersDullBallsAndLetsThemRest) {
  World world;
  world.add_wall({.at = {400, 300}, .shape = Circle{60}, .friction = 0.5, .pull = 1000});
  for (int i = 0; i < 30; ++i) {
    const Vec2 at = Vec2{400, 300} + (100.0 + 5 * i) * heading(137.5 * i);
    world.add_ball({.at = at, .radius = 8, .bounce = 0.2, .friction = 0.5});
  }
  run(world, 6);
  EXPECT_LE(from_centre(world), 60 + 5 * 8);
  EXPECT_LE(fastest(world), 30);
  EXPECT_LE(std::max(overlap(world), wall_overlap(world)), 0.05);
}

TEST(Drag, SlowsTheSpinOfABallThatRestsOrRolls) {
  World world({.gravity = 900});
  BallDef ball{.at = {20, 590}, .radius = 10, .spin = 360, .forces = {.drag = 1}};
  const BallId smooth = world.add_ball(ball);
  ball = {{100, 590}, {300, 0}, 10, {}, 1, 0.5, degrees(30), 0, false, ball.forces};
  const BallId rolling = world.add_ball(ball);
  run(world, 2);
  EXPECT_NEAR(world.ball(smooth).spin, 360 * std::exp(-2), exact);
  EXPECT_NEAR(world.ball(rolling).velocity.x, 300 * std::exp(-2), 0.3);
  EXPECT_NEAR(world.ball(rolling).at.x, 100 + 300 * (1 - std::exp(-2)), 1);
}

TEST(Slowing, StopsASpinToo) {
  World world;
  const BallId top =
      world.add_ball({.radius = 10, .spin = degrees(-20), .forces = {.slowing = 100}});
  run(world, 1);
  EXPECT_NEAR(world.ball(top).spin, degrees(-10), exact);
  run(world, 1.1);
  EXPECT_EQ(world.ball(top).spin, 0);
}

TEST(Slowing, StopsABallThatRollsAsSoonAsOneThatSlides) {
  World world({.gravity = 900});
  const BallId id = world.add_ball(
      {{100, 590}, {200, 0}, 10, {}, 1, 0.5, degrees(20), 0, false, {.slowing = 100}});
  run(world, 3);
  EXPECT_NEAR(world.ball(id).at.x, 100 + 200.0 * 200 / (2 * 100), 2);
  EXPECT_TRUE(near(world.ball(id).velocity, {}));
  EXPECT_NEAR(world.ball(id).spin, 0, exact);
}

TEST(AMagnet, UnderAFloorKeepsABallSwingingAsFarWhetherItSlidesOrRolls) {
  for (const auto& [bounce, friction] : {std::pair{1, 0}, {0, 0}, {1, 1}}) {
    SCOPED_TRACE(trying(bounce, friction));
    World world({.gravity = 900});
    world.add_wall({.at = {400, 315}, .shape = Box{{800, 10}}});
    world.add_wall({.at = {400, 360}, .shape = Circle{10}, .pull = 4000});
    const BallId id = world.add_ball({{500, 300}, {}, 10, {}, 1.0 * bounce, 1.0 * friction});
    run(world, 60);
    EXPECT_NEAR(peak(world, 3, [&](const World& now) { return now.ball(id).at.x; }), 500, 0.2);
  }
}

}  // namespace
}  // namespace carom::oracle
