// Sliding, rolling, stacks, piles, and waking from sleep.

#include "checks.hpp"

namespace carom::oracle {
namespace {

TEST(OnTheFloor, ADullBallComesToRestAndKeepsGliding) {
  for (const double bounce : {0.0, 0.5, 0.93}) {
    for (const double radius : {0.5, 50.0}) {
      SCOPED_TRACE(trying(bounce, radius));
      World world({.gravity = 2400, .edges = {.bottom = {.bounce = bounce}}});
      const BallId id =
          world.add_ball({.at = {60, 300 - radius}, .velocity = {30, 0}, .radius = radius});
      run(world, 14.5);  // the bounces sum to 0.5 (1 + e) / (1 - e) s, at most 13.8
      EXPECT_TRUE(record(world, 1.5).empty());
      EXPECT_TRUE(near(world.ball(id).at, {540, 600 - radius}, 0.02));
      EXPECT_TRUE(near(world.ball(id).velocity, {30, 0}, 0.02));
    }
  }
}

TEST(OnTheFloor, AnElasticBallSlidesAtAnySpeedWithoutAHit) {
  for (const double speed : {0.2, 140.0, 9000.0}) {
    SCOPED_TRACE(trying(speed));
    World world({.size = {50'000, 300}, .gravity = 1500});
    const BallId id = world.add_ball({.at = {20, 292}, .velocity = {speed, 0}});
    EXPECT_LE(record(world, 5).size(), 1U);
    EXPECT_TRUE(near(world.ball(id).at, {20 + 5 * speed, 292}, 0.1));
  }
}

TEST(OnTheFloor, ABallCrossesTheSeamsOfBricksUnshaken) {
  for (const double bounce : {0.0, 1.0}) {
    for (const double speed : {25.0, 600.0}) {
      SCOPED_TRACE(trying(bounce, speed));
      World world({.gravity = 1000});
      for (int i = 0; i < 40; ++i)
        world.add_wall({.at = {10 + 20.0 * i, 410}, .shape = Box{{20, 20}}});
      const BallId id = world.add_ball({.at = {30, 392}, .velocity = {speed, 0}, .bounce = bounce});
      run(world, 1.2);
      EXPECT_TRUE(near(world.ball(id).at, {30 + 1.2 * speed, 392}, 0.1));
      EXPECT_TRUE(near(world.ball(id).velocity, {speed, 0}, 0.1));
    }
  }
}

TEST(OnTheFloor, AFastBallCrossesSeveralSeamsInATickFromTheFirst) {
  for (const double speed : {1000.0, 2000.0, 3000.0}) {
    SCOPED_TRACE(trying(speed));
    World world({.size = {2000, 600}, .gravity = 1000});
    for (int i = 0; i < 200; ++i)
      world.add_wall({.at = {5 + 10.0 * i, 410}, .shape = Box{{10, 20}}});
    const BallId id = world.add_ball({.at = {23, 392}, .velocity = {speed, 0}});
    EXPECT_TRUE(record(world, 0.5).empty());
    EXPECT_TRUE(near(world.ball(id).velocity, {speed, 0}, 0.1));
  }
}

TEST(OnTheFloor, ABallStrikesAKerbThatAbutsIt) {
  for (const double start : {240.0, 240.7, 241.3, 242.0}) {
    SCOPED_TRACE(trying(start));
    World world({.gravity = 1000});
    world.add_wall({{150, 310}, Box{{300, 20}}});
    world.add_wall({{450, 307.5}, Box{{300, 25}}});
    world.add_ball({.at = {start, 292}, .velocity = {1000, 0}});
    const double before = energy(world);
    EXPECT_EQ(record(world, 0.2).size(), 1U);
    EXPECT_NEAR(energy(world) / before, 1, 1e-6);
  }
}

TEST(OnARamp, ABallRunsOntoAnotherWallThatCarriesItOn) {
  for (const double radius : {100.0, 200.0, 400.0}) {
    for (const double speed : {600.0, 900.0, 1200.0}) {
      SCOPED_TRACE(trying(radius, speed));
      World world({.size = {3000, 1400}, .gravity = 1000});
      const Contour quarter{{{{-radius, -radius}, -std::tan(radians(90) / 4)}, {{0, 0}}}};
      world.add_wall({{500, 1300}, Outline{{quarter}, 4}});
      world.add_wall({{500, 1300}, line({{0, 0}, {2400, 0}})});
      const BallId id =
          world.add_ball({.at = {510 - radius, 1300 - radius}, .velocity = {0, speed}});
      EXPECT_TRUE(record(world, 1.2).empty());
      EXPECT_TRUE(
          near(world.ball(id).velocity, {std::sqrt(speed * speed + 2000 * (radius - 10)), 0}, 3));
    }
  }
}

TEST(InAnOval, ASmoothElasticBallLapsAtTheSameSpeed) {
  // Two long arcs and two tight ones, so that its curvature jumps four times a lap.
  const double wide = std::tan(radians(60) / 4);
  const double tight = std::tan(radians(120) / 4);
  const double y = 50 * std::sqrt(3.0) / 2;
  const Contour oval{{{{-125, -y}, wide}, {{125, -y}, tight}, {{125, y}, wide}, {{-125, y}, tight}},
                     true};
  for (const double speed : {300.0, 3000.0}) {
    World world;
    world.add_wall({{400, 300}, Outline{{oval}}});
    world.add_ball({.at = {540, 300}, .velocity = {0, speed}});
    run(world, 20);
    EXPECT_NEAR(rms_speed(world) / speed, 1, 1e-3) << speed;
  }
}

TEST(InAPolygonOfManySides, ADullBallLosesNoMoreThanItsCornersTake) {
  for (const int sides : {200, 360, 1000}) {
    World world({.edges = no_edges});
    world.add_wall({.shape = polygon(sides, 200)});
    world.add_ball({.at = {0, 189.97}, .velocity = {1500, 0}, .bounce = 0});
    run(world, 2);
    EXPECT_GE(fastest(world), 1500 / (1 + 2 * 1500 * std::numbers::pi / (sides * 190))) << sides;
  }
}

TEST(OnTheFloor, ASkidEndsInRollingWithTheSameAngularMomentum) {
  for (const double radius : {2.0, 40.0}) {
    for (const double rim_speed : {0.0, -900.0, 600.0}) {
      for (const double bounce : {0.0, 1.0}) {
        SCOPED_TRACE(trying(radius, rim_speed, bounce));
        World world({.gravity = 1000, .edges = {.bottom = {.friction = 0.5}}});
        const BallId id = world.add_ball({.at = {300, 600 - radius},
                                          .velocity = {240, 0},
                                          .radius = radius,
                                          .bounce = bounce,
                                          .spin = degrees(rim_speed / radius)});
        run(world, 1);
        const double rolling = (2 * 240 + rim_speed) / 3;
        const double skid_time = std::abs(240 - rolling) / 500;
        const double travelled = rolling + (240 - rolling) * skid_time / 2;
        EXPECT_TRUE(near(world.ball(id).at, {300 + travelled, 600 - radius}, 0.5));
        EXPECT_TRUE(near(world.ball(id).velocity, {rolling, 0}, 0.1));
        EXPECT_NEAR(radius * radians(world.ball(id).spin), rolling, 0.1);
      }
    }
  }
}

void expect_descent(const Shape& ramp, double slope, double friction, double bounce) {
  SCOPED_TRACE(trying(ramp.index(), slope, friction, bounce));
  World world({.size = {2000, 2000}, .gravity = 900});
  world.add_wall({.at = {1000, 1000}, .shape = ramp, .angle = slope, .friction = friction});
  const Vec2 down = heading(slope);
  const Vec2 start = Vec2{1000, 1000} - perpendicular(down) * 10;
  const BallId id = world.add_ball({.at = start, .bounce = bounce});
  run(world, 1);
  // Rolling takes a third of the pull along the slope, if friction can give that much.
  const double grip = std::min(900 * down.y / 3, friction * 900 * down.x);
  const double speed = 900 * down.y - grip;
  EXPECT_TRUE(near(world.ball(id).at, start + down * (speed / 2), 0.5));
  EXPECT_TRUE(near(world.ball(id).velocity, down * speed, 0.5));
  EXPECT_NEAR(8 * radians(world.ball(id).spin), 2 * grip, 0.5);
}

TEST(OnARamp, ABallSlidesSlipsOrRollsAsFrictionAllows) {
  for (const double slope : {0.2, 25.0, 70.0}) {
    for (const double friction : {0.0, 0.1, 1.0}) {
      expect_descent(line({{-900, 0}, {900, 0}}), slope, friction, 0);
      expect_descent(Box{{1800, 4}}, slope, friction, 1);
    }
  }
}

TEST(InABowl, ABallSwingsWithThePeriodOfAPendulum) {
  const std::vector<Shape> bowls{Ring{210}, bowl(210, 24)};
  for (const Shape& shape : bowls) {
    for (const double friction : {0.0, 1.0}) {
      SCOPED_TRACE(trying(shape.index(), friction));
      // A swing of 0.1 rad on an arm of 200 px takes 2 s under this gravity; rolling adds half the
      // inertia again.
      const double rate = std::numbers::pi * (1 + 0.1 * 0.1 / 16);
      World world({.gravity = 200 * rate * rate * (friction > 0 ? 1.5 : 1)});
      world.add_wall({.at = {400, 300}, .shape = shape});
      const Vec2 start = Vec2{400, 300} + 200 * heading(90 + degrees(0.1));
      const BallId id = world.add_ball({.at = start, .bounce = 0, .friction = friction});
      run(world, 4.5);
      EXPECT_TRUE(near(world.ball(id).at, {400, 500}, 0.5));
      run(world, 1.5);
      EXPECT_TRUE(near(world.ball(id).at, start, 0.5));
    }
  }
}

TEST(OnADome, ASmoothBallLeavesAThirdOfTheWayDown) {
  for (const double bounce : {0.0, 1.0}) {
    SCOPED_TRACE(trying(bounce));
    World world({.size = {2000, 3000}, .gravity = 1000});
    world.add_wall({.at = {500, 500}, .shape = Circle{142}});
    const BallId id = world.add_ball({.at = {500, 350}, .velocity = {10, 0}, .bounce = bounce});
    run(world, 2.5);
    const double cosine = (2 + 10 * 10 / (1000.0 * 150)) / 3;
    EXPECT_NEAR(world.ball(id).velocity.x, cosine * std::sqrt(1000 * 150 * cosine), 1);
  }
}

TEST(OnAMovingFloor, ABallIsLiftedAndDraggedToAThirdOfItsSpeed) {
  World world({.gravity = 1000});
  world.add_wall({.at = {300, 500}, .shape = Box{{600, 20}}, .velocity = {90, -60}});
  const BallId id =
      world.add_ball({.at = {400, 482}, .velocity = {0, -60}, .bounce = 0, .friction = 0.6});
  run(world, 2);
  EXPECT_NEAR(world.ball(id).at.y, 362, 0.1);
  EXPECT_TRUE(near(world.ball(id).velocity, {30, -60}, 0.1));
}

TEST(OnTwoSupports, ADullBallComesToAFullStop) {
  const std::vector<std::vector<WallDef>> nests{
      {{.at = {400, 300}, .shape = Ring{200, 4, {10}}, .angle = 90}},
      {{.at = {382, 500}, .shape = Circle{5}}, {.at = {419, 503}, .shape = Circle{5}}},
      {{.at = {335, 500}, .shape = Box{}}, {.at = {465, 500}, .shape = Box{}}},
      {{.at = {400, 520}, .shape = line({{-90, -120}, {0, 0}, {150, -70}})}}};
  for (const std::vector<WallDef>& nest : nests) {
    for (const auto& [bounce, friction] : {std::pair{0.0, 0.0}, {0.0, 0.2}, {0.3, 1.0}}) {
      SCOPED_TRACE(trying(&nest - nests.data(), bounce, friction));
      World world({.gravity = 1000});
      for (const WallDef& wall : nest) world.add_wall(wall);
      const BallId id =
          world.add_ball({.at = {400, 450}, .radius = 20, .bounce = bounce, .friction = friction});
      run(world, 8);
      EXPECT_LE(peak(world, 0.5, fastest), 0.01);
      EXPECT_LE(wall_overlap(world), 0.005);
      EXPECT_LT(world.ball(id).at.y, 500);
    }
  }
}

struct Layer {
  double radius;
  double mass;
};

void expect_standing(const std::vector<Layer>& layers, double drop, double bounce) {
  SCOPED_TRACE(trying(layers.size(), layers.back().radius, layers.back().mass, drop, bounce));
  World world({.size = {400, 1200}, .gravity = 1000});
  std::vector<Vec2> places;
  double top = 1200;
  for (const Layer layer : layers) {
    places.push_back({200, top - layer.radius});
    const Vec2 lift{0, &layer == &layers.back() ? drop : 0};
    world.add_ball(
        {.at = places.back() - lift, .radius = layer.radius, .mass = layer.mass, .bounce = bounce});
    top -= 2 * layer.radius;
  }
  run(world, 4);
  EXPECT_LE(peak(world, 0.5, rms_speed), 0.5);
  EXPECT_LE(overlap(world), 0.05);
  EXPECT_TRUE(near(balls_of(world).front().at, places.front(), 0.05 * layers.front().radius));
  EXPECT_TRUE(near(balls_of(world).back().at, places.back(), 0.25 * layers.size()));
}

TEST(AStack, CarriesAThousandTimesItsMass) {
  for (const double drop : {0.0, 15.0, 400.0}) {
    expect_standing({{12, 1}, {12, 1000}}, drop, 0);
    expect_standing({{12, 1}, {12, 1000}}, drop, 0.3);
    expect_standing({{2, 4}, {63, 4000}}, drop, 0);
    expect_standing({{9, 1}, {9, 1}, {9, 1}, {9, 1000}}, drop, 0);
    expect_standing({{9, 1000}, {9, 1}, {9, 1000}}, drop, 0);
  }
}

TEST(AStack, OfOneHeavyBallOnTwoLightOnesComesToRest) {
  for (const double mass : {1.0, 30.0, 1000.0}) {
    SCOPED_TRACE(trying(mass));
    World world({.size = {56, 300}, .gravity = 1000});
    add_rows(world, {.at = {10, 290}, .radius = 10, .mass = 1, .bounce = 0}, 2, 2, 36);
    const BallId id = world.add_ball({.at = {28, 200}, .radius = 20, .mass = mass, .bounce = 0});
    run(world, 4);
    EXPECT_LE(peak(world, 0.5, rms_speed), 0.5);
    EXPECT_TRUE(near(world.ball(id).at, {28, 266}, 0.25));
  }
}

TEST(AStack, StandsTallWhateverItsBounce) {
  for (const double bounce : {0.0, 0.8, 1.0}) {
    expect_standing(std::vector<Layer>(3, {10, 1}), 0, bounce);
    expect_standing(std::vector<Layer>(40, {10, 1}), 0, bounce);
  }
}

TEST(AStack, OfThreeStandsOnlyIfFrictionHoldsIt) {
  // The lower two roll away unless the balls' friction is above tan 15° = 0.27.
  for (const double friction : {0.15, 0.5}) {
    World world({.gravity = 1000});
    BallDef ball{.at = {380, 580}, .radius = 20, .bounce = 0, .friction = friction};
    add_rows(world, ball, 2, 2, 40);
    ball.at += 40 * heading(-60);
    const BallId top = world.add_ball(ball);
    run(world, 5);
    EXPECT_NEAR(world.ball(top).at.y, friction > 0.27 ? ball.at.y : 580, 0.5) << friction;
  }
}

World loose_pile(int count, int columns, double bounce, double friction) {
  World world({.size = {11.0 * columns + 4, 11.0 * (count + columns) / columns}, .gravity = 1000});
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    world.add_ball({.at = {7.5 + 11 * (i % columns), world.size().y - 6 - 11 * row},
                    .velocity = 15 * heading(137.5 * i),
                    .radius = 3 + std::fmod(0.755 * i, 2),
                    .bounce = bounce,
                    .friction = friction});
  }
  return world;
}

void expect_quiet(World& world) {
  EXPECT_LE(rms_speed(world), 1);
  EXPECT_LE(overlap(world), 0.05);
  EXPECT_LE(past_edge(world), 0.25);
}

// A wedge holds a ball if the angle of friction is over half its own, however hard it is driven in.
TEST(AHeavyWedge, HoldsALightBallOnlyIfFrictionCan) {
  for (const double mass : {1e2, 1e4, 1e6}) {
    for (const double friction : {0.24, 0.3}) {  // tan 15° is 0.268
      SCOPED_TRACE(trying(mass, friction));
      World world({.size = {100'000, 600}, .gravity = 900});
      const BallId ball = world.add_ball(
          {.at = {500, 560}, .radius = 40, .mass = 1, .bounce = 0, .friction = friction});
      world.add_wall(
          {.at = {478, 470}, .shape = Box{{100, 8}}, .angle = -30, .mount = {mass, Freedom::y}});
      EXPECT_LE(peak(world, 1, wall_overlap), 0.01);
      EXPECT_EQ(std::abs(world.ball(ball).at.x - 500) < 1, friction > 0.268);
    }
  }
}

TEST(AHeavyBall, SinksIntoNoneOfTheRoughOnesThatItLandsOn) {
  for (int drop = 0; drop < 60; ++drop) {
    SCOPED_TRACE(trying(drop));
    World world({.size = {200, 600}, .gravity = 900});
    BallDef ball{.at = {40, 590}, .radius = 10, .mass = 1, .bounce = 0.2};
    ball.friction = 0.4 + 0.2 * (drop % 4);
    add_rows(world, ball, 5, 5, 30);
    ball.at = {70.0 + drop, 300};
    ball.radius = 30;
    ball.mass = std::pow(10, 4 + drop % 3);
    world.add_ball(ball);
    EXPECT_LE(peak(world, 1.2, overlap), 0.02);
  }
}

TEST(APile, ComesToRestWithoutSinking) {
  for (const auto& [bounce, friction] : {std::pair{0.2, 0.4}, {0.0, 0.0}, {0.7, 0.1}}) {
    SCOPED_TRACE(trying(bounce, friction));
    World world = loose_pile(803, 20, bounce, friction);
    run(world, 12);
    expect_quiet(world);
  }
}

TEST(APile, HoweverDeepAndSmoothNeitherWobblesNorTwitches) {
  World world = loose_pile(1440, 9, 0.1, 0);
  run(world, 3);  // the last ball lands within 1.5 s
  EXPECT_LE(peak(world, 1, rms_speed), 5);
  run(world, 3);
  EXPECT_EQ(fastest(world), 0);
}

TEST(APile, IsNotFrozenWhileItSpringsBack) {
  World world({.size = {222, 900}, .gravity = 1000});
  add_grains(world, {.at = {6, 600}, .radius = 5, .bounce = 0.1}, 1000, 20);
  // Ticks in which balls have moved, and yet have no speed.
  int frozen = 0;
  for (int tick = 0; tick < 5 * ticks_per_second; ++tick) {
    world.tick();
    const BallColumns balls = world.ball_columns();
    int count = 0;
    for (std::size_t i = 0; i < balls.y.size(); ++i)
      count += balls.y[i] != balls.previous_y[i] && balls.velocity_x[i] == 0 ? 1 : 0;
    frozen += count > 500 ? 1 : 0;
  }
  EXPECT_LE(frozen, 1);  // as it falls asleep
}

TEST(APile, ThatABoulderCrushesAgainstAWallThrowsItBackWithNoNewEnergy) {
  for (const double speed : {200, 250, 300, 350, 400}) {
    World world({.size = {400, 200}, .gravity = 100});
    add_grains(world, {.at = {4, 196}, .radius = 3, .bounce = 0.1}, 120, 6);
    world.add_ball({{150, 159}, {-speed, 0}, 40, 3000, 0.1});
    const double at_first = energy(world);
    EXPECT_LE(worst_rise(world, 0.8, energy) / at_first, 0.005) << speed;
  }
}

TEST(APile, CrashesDownInRealTime) {
  for (const double bounce : {0.1, 0.8}) {
    World world = loose_pile(1200, 30, bounce, 0.3);
    world.set_gravity(5000);
    run(world, 1);
    EXPECT_FALSE(world.limits_met().work) << bounce;
    EXPECT_LE(overlap(world), 0.05);
  }
}

TEST(APile, OfAnyCountLeavesNoBallOutOfTheVectorLanes) {
  for (int count = 1; count <= 35; ++count) {
    SCOPED_TRACE(trying(count));
    World world = loose_pile(count, 3, 0, 0.5);
    const double before = energy(world);
    run(world, 3);
    EXPECT_LE(overlap(world), 0.05);
    EXPECT_LE(past_edge(world), 0.25);
    EXPECT_LT(energy(world), before);
  }
}

TEST(APile, OfGrainsCarriesABoulder) {
  World world({.size = {220, 400}, .gravity = 1000});
  add_rows(world, {.at = {3, 397}, .radius = 2, .bounce = 0.1, .friction = 0.4}, 400, 48, 4.5);
  world.add_ball({.at = {111, 250}, .radius = 60, .bounce = 0.1, .friction = 0.4});
  run(world, 8);
  expect_quiet(world);
}

TEST(APile, StopsAShotAndSettlesAgain) {
  World world = loose_pile(300, 20, 0.1, 0.3);
  run(world, 3);
  world.add_ball({.at = {100, 8}, .velocity = {9000, 100'000}, .radius = 4, .bounce = 0.1});
  const double before = energy(world);
  EXPECT_LE(peak(world, 0.5, past_edge), 0.25);
  EXPECT_LT(energy(world), before);
  run(world, 8);
  expect_quiet(world);
}

/// Three balls stand on a shelf, and have been still for long enough to sleep.
class ASleepingStack : public testing::Test {
 protected:
  ASleepingStack() { run(world, 5); }

  /// Tries a change on a copy, and expects the top ball to be so much lower `seconds` later.
  void expect_drop(double drop, double seconds, const std::function<void(World&)>& change) {
    World copy = world;
    change(copy);
    run(copy, seconds);
    EXPECT_NEAR(copy.ball(balls[2]).at.y, 240 + drop, 0.5) << "change " << ++changes;
  }

  World world{{.gravity = 1000}};
  WallId shelf = world.add_wall({.at = {400, 300}, .shape = Box{{200, 20}}, .group = 1});
  std::vector<BallId> balls =
      add_rows(world, {.at = {400, 280}, .radius = 10, .bounce = 0, .friction = 0.2}, 3, 1, 20);
  int changes = 0;
};

TEST_F(ASleepingStack, FallsFreelyOnceItsShelfIsGone) {
  expect_drop(0, 0.5, [](World&) {});
  expect_drop(125, 0.5, [&](World& w) { w.remove(shelf); });
  expect_drop(125, 0.5, [&](World& w) { w.set_solid(shelf, false); });
  expect_drop(125, 0.5, [&](World& w) { w.set_through(0, 1); });
  expect_drop(125, 0.5, [&](World& w) { w.set_position(shelf, {100, 100}); });
  expect_drop(125, 0.5, [&](World& w) { w.set_velocity(shelf, {0, 600}); });
  expect_drop(-125, 0.5, [&](World& w) { w.set_gravity(-1000); });
  expect_drop(125, 0.5, [&](World& w) {
    w.set_through(0, 2);
    w.set_group(shelf, 2);
  });
}

TEST_F(ASleepingStack, FollowsItsShelf) {
  expect_drop(2, 2, [&](World& w) { w.set_velocity(shelf, {0, 1}); });
  expect_drop(-2, 2, [&](World& w) { w.set_velocity(shelf, {0, -1}); });
  expect_drop(8, 1, [&](World& w) { w.set_shape(shelf, Box{{200, 4}}); });
  expect_drop(-5, 1, [&](World& w) { w.set_position(shelf, {400, 295}); });
}

TEST_F(ASleepingStack, DropsOntoWhatIsLeftUnderIt) {
  expect_drop(20, 1, [&](World& w) { w.remove(balls[0]); });
  expect_drop(20, 1, [&](World& w) { w.set_position(balls[1], {50, 50}); });
  expect_drop(20, 1, [&](World& w) { w.set_held(balls[0], true); });
  expect_drop(12, 1, [&](World& w) { w.set_radius(balls[0], 4); });
  expect_drop(-10, 1, [&](World& w) { w.set_radius(balls[0], 15); });
}

TEST_F(ASleepingStack, IsLiftedByANewPull) {
  const WallDef magnet{.at = {400, 200}, .shape = Circle{10}, .bounce = 0, .pull = 5000};
  expect_drop(-20, 0.5, [&](World& w) { w.add_wall(magnet); });
  const WallId off = world.add_wall({magnet.at, magnet.shape});
  run(world, 1);
  expect_drop(-20, 0.5, [&](World& w) { w.set_pull(off, magnet.pull); });
}

TEST_F(ASleepingStack, TakesTheMomentumOfABlow) {
  world.add_ball({.at = {370, 239.95}, .velocity = {1000, 0}, .radius = 10});
  run(world, 0.05);
  EXPECT_NEAR(world.ball(balls[2]).velocity.x, 500, 5);
}

TEST(ASleepingPile, FallsWhenTheFloorIsLowered) {
  World world = loose_pile(60, 10, 0, 0.3);
  run(world, 6);
  world.set_size(world.size() + Vec2{50, 1000});
  run(world, 0.5);
  EXPECT_NEAR(rms_speed(world), 500, 5);
}

}  // namespace
}  // namespace carom::oracle
