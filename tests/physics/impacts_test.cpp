// Flight, and impacts between balls and with still walls.

#include "checks.hpp"

namespace carom::oracle {
namespace {

/// Where a point that would have gone to `free` is, after mirror bounces between two bounds.
double folded(double free, double low, double high) {
  return low + std::abs(std::remainder(free - low, 2 * (high - low)));
}

TEST(Flight, FollowsTheParabola) {
  for (const double gravity : {0.0, 700.0, -90.0}) {
    World world({.size = {900, 2000}, .gravity = gravity});
    const BallId id = world.add_ball({.at = {50, 900}, .velocity = {130, -420}, .spin = 45});
    run(world, 1.5);
    EXPECT_TRUE(near(world.ball(id).at, {245, 270 + gravity * 1.125}));
    EXPECT_TRUE(near(world.ball(id).velocity, {130, -420 + gravity * 1.5}));
    EXPECT_NEAR(world.ball(id).angle, 67.5, 1e-3);
  }
}

TEST(Edges, TurnABallAtItsRimAtAnySpeed) {
  for (const double speed : {777.0, 61'234.0, 1e6}) {
    for (const double radius : {0.3, 7.0, 120.0}) {
      SCOPED_TRACE(trying(speed, radius));
      World world({.size = {640, 480}});
      const Vec2 velocity = speed * heading(33);
      const BallId id = world.add_ball({.at = {301, 207}, .velocity = velocity, .radius = radius});
      run(world, 1);
      const Vec2 wanted{folded(301 + velocity.x, radius, 640 - radius),
                        folded(207 + velocity.y, radius, 480 - radius)};
      EXPECT_TRUE(near(world.ball(id).at, wanted, 1e-4));
    }
  }
}

TEST(Edges, ReturnTheSlowestGrazeWithItsBounce) {
  for (const double bounce : {1.0, 0.5}) {
    for (const double drift : {3.0, 0.01}) {
      SCOPED_TRACE(trying(bounce, drift));
      World world;
      const BallId id = world.add_ball(
          {.at = {30, 6 + drift}, .velocity = {240, -drift}, .radius = 6, .bounce = bounce});
      EXPECT_EQ(record(world, 2).size(), 1U);
      EXPECT_TRUE(near(world.ball(id).at, {510, 6 + bounce * drift}));
    }
  }
}

TEST(Edges, SendACornerShotStraightBack) {
  World world({.size = {500, 400}});
  const BallId id = world.add_ball({.at = {125, 85}, .velocity = {-120, -80}, .radius = 5});
  EXPECT_EQ(record(world, 2).size(), 2U);
  EXPECT_TRUE(near(world.ball(id).at, {125, 85}));
  EXPECT_TRUE(near(world.ball(id).velocity, {120, 80}));
}

TEST(Edges, LetABallOutWhenOpen) {
  World world({.gravity = 500, .edges = {.bottom = {.open = true}}});
  const BallId id = world.add_ball({.at = {70, 500}});
  EXPECT_TRUE(record(world, 10).empty());
  EXPECT_TRUE(near(world.ball(id).at, {70, 25'500}));
}

TEST(Edges, ReturnAnElasticBallToAnyHeight) {
  for (const double fall_time : {0.75, 0.05, 0.0125}) {  // 225 px down to a sixteenth of one
    SCOPED_TRACE(trying(fall_time));
    World world({.gravity = 800});
    const Vec2 top{200, 595 - 400 * fall_time * fall_time};
    const BallId id = world.add_ball({.at = top, .radius = 5});
    EXPECT_EQ(record(world, 240 * fall_time).size(), 120U);
    EXPECT_TRUE(near(world.ball(id).at, top, 1e-4));
  }
}

TEST(Edges, TakeTheSameShareOfEachBounce) {
  World world({.gravity = 1000, .edges = {.bottom = {.bounce = 0.7}}});
  world.add_ball({.at = {200, 270}, .radius = 10});  // it lands after 0.8 s
  const std::vector<Hit> hits = record(world, 6);
  ASSERT_GE(hits.size(), 8U);
  double time = 0.8;
  double speed = 800;
  for (std::size_t i = 0; i < 8; ++i) {
    EXPECT_NEAR(hits[i].time, time, exact);
    EXPECT_NEAR(hits[i].speed, speed, exact);
    speed *= 0.7;
    time += 2 * speed / 1000;
  }
}

struct Pair {
  double radius;  // of the second ball; the first has radius 1 and mass 1
  double mass;
  double bounce;
};

void expect_textbook_impact(Pair pair, double speed, double offset, double gravity) {
  SCOPED_TRACE(trying(pair.radius, pair.mass, pair.bounce, speed, offset, gravity));
  constexpr double contact_time = 0.0521;
  const Vec2 normal = heading(offset);
  const Vec2 velocity{speed, 0};
  const Vec2 target{20'000, 20'000};
  const Vec2 start = target - normal * (1 + pair.radius) - velocity * contact_time;
  World world({.size = {40'000, 40'000}, .gravity = gravity});
  const BallId a = world.add_ball({.at = start, .velocity = velocity, .radius = 1});
  const BallId b = world.add_ball(
      {.at = target, .radius = pair.radius, .mass = pair.mass, .bounce = pair.bounce});
  EXPECT_EQ(record(world, 0.1).size(), 1U);

  const Vec2 gained = normal * ((1 + pair.bounce) * dot(velocity, normal) / (1 + pair.mass));
  const Vec2 fall{0, gravity * 0.1};
  const double within = 1e-5 * speed;
  EXPECT_TRUE(near(world.ball(a).velocity, fall + velocity - gained * pair.mass, within));
  EXPECT_TRUE(near(world.ball(b).velocity, fall + gained, within));
  EXPECT_TRUE(near(world.ball(b).at, target + fall * 0.05 + gained * (0.1 - contact_time), within));
}

TEST(TwoBalls, PartAsMomentumAndTheDullerBounceDictate) {
  const std::vector<Pair> pairs{{1, 1, 1},     {1, 1, 0.6},   {2, 5, 1},    {3, 0.25, 0.3},
                                {100, 1e4, 1}, {1, 1e6, 0.9}, {8, 1e-6, 1}, {1, 2, 0}};
  for (const Pair pair : pairs) {
    for (const double speed : {10.0, 260.0, 80'000.0}) {
      expect_textbook_impact(pair, speed, 0, 0);
      expect_textbook_impact(pair, speed, -52, 0);
      expect_textbook_impact(pair, speed, 85, 900);
    }
  }
}

TEST(TwoBalls, CannotSwapSidesWithinATick) {
  World world({.size = {9000, 100}});
  const BallId a = world.add_ball({.at = {4000, 50}, .velocity = {240'000, 0}, .radius = 1});
  const BallId b = world.add_ball({.at = {5002, 50}, .velocity = {-240'000, 0}, .radius = 1});
  world.tick();
  EXPECT_TRUE(near(world.ball(a).at, {3000, 50}));
  EXPECT_TRUE(near(world.ball(b).at, {6002, 50}));
}

TEST(TwoBalls, CountTheDigitsOfPiThoughTheLightOneHasLainStillBesideTheEdge) {
  World world({.gravity = 900});
  world.add_ball({.at = {789, 590}, .radius = 10, .mass = 1});
  run(world, 1);
  const BallId heavy =
      world.add_ball({.at = {768.9, 590}, .velocity = {300, 0}, .radius = 10, .mass = 1e6});
  EXPECT_EQ(record(world, 0.5).size(), 3141U);
  EXPECT_NEAR(world.ball(heavy).velocity.x, -300, 0.01);
}

TEST(TwoBalls, CountTheDigitsOfPiAgainstAnEdge) {
  for (const auto& [mass, digits] : {std::pair{1.0, 3U}, {1e2, 31U}, {1e4, 314U}, {1e6, 3141U}}) {
    for (const double gravity : {0.0, 1000.0}) {
      SCOPED_TRACE(trying(mass, gravity));
      World world({.size = {20'000, 100}, .gravity = gravity});
      world.add_ball({.at = {60, 85}, .radius = 15, .mass = 1});
      world.add_ball({.at = {150, 85}, .velocity = {-120, 0}, .radius = 15, .mass = mass});
      std::size_t clacks = 0;
      for (const Hit& hit : record(world, 20)) clacks += hit.wall != world.edge(Side::bottom);
      EXPECT_EQ(clacks, digits);
    }
  }
}

void expect_cradle(int length, int thrown, double angle, double gravity) {
  SCOPED_TRACE(trying(length, thrown, angle, gravity));
  World world({.size = {2000, 2000}, .gravity = gravity});
  const Vec2 along = heading(angle);
  const Vec2 first{300, gravity > 0 ? 1993.0 : 300.0};
  for (int i = 0; i < length; ++i) {
    world.add_ball({.at = first + along * (14 * i - (i < thrown ? 33 : 0)),
                    .velocity = along * (i < thrown ? 170 : 0),
                    .radius = 7});
  }
  run(world, 1);
  const std::vector<Ball> balls = balls_of(world);
  for (int i = 0; i < length; ++i) {
    ASSERT_TRUE(near(balls[i].velocity, along * (i < length - thrown ? 0 : 170), 0.01)) << i;
  }
}

TEST(ARowOfBalls, ThrowsOffAsManyAsStruckIt) {
  for (const int length : {4, 9, 60}) {
    for (const int thrown : {1, 2, 3}) {
      expect_cradle(length, thrown, 0, 0);
      expect_cradle(length, thrown, 90, 0);
      expect_cradle(length, thrown, 0, 1000);
    }
  }
  expect_cradle(5, 1, 31, 0);
}

TEST(ARowOfBalls, OfClayMovesOffAsOne) {
  for (const int resting : {1, 4, 25}) {
    for (const double mass : {1.0, 12.0}) {
      SCOPED_TRACE(trying(resting, mass));
      World world({.size = {3000, 200}});
      world.add_ball({.at = {50, 100}, .velocity = {500, 0}, .mass = mass, .bounce = 0});
      add_rows(world, {.at = {200, 100}, .mass = 1, .bounce = 0}, resting, resting, 16);
      run(world, 2);
      for (const Ball& ball : balls_of(world)) {
        ASSERT_TRUE(near(ball.velocity, {500 * mass / (mass + resting), 0}, 0.5));
      }
      EXPECT_LE(overlap(world), 0.02);
    }
  }
}

TEST(StillWalls, HoweverThinStopAnyShot) {
  const std::vector<Shape> shapes{Box{{0.2, 700}}, line({{0, -350}, {0, 350}}, 0.2)};
  for (const Shape& shape : shapes) {
    for (const double speed : {900.0, 45'678.0, 1e6}) {
      SCOPED_TRACE(trying(shape.index(), speed));
      World world;
      world.add_wall({.at = {400.1, 300}, .shape = shape});
      const BallId id = world.add_ball({.at = {123, 77}, .velocity = {speed, 0}, .radius = 2});
      run(world, 1);
      EXPECT_TRUE(near(world.ball(id).at, {folded(123 + speed, 2, 398), 77}, 1e-4));
    }
  }
}

TEST(StillWalls, ThatMeetFlushAreOneFlatWall) {
  const std::vector<Shape> bricks{Box{{80, 12}}, line({{-40, 0}, {40, 0}}, 12)};
  for (const Shape& brick : bricks) {
    for (const double beside : {0.0, 1e-9, -1e-6, 1e-3, -0.4}) {
      for (const double bounce : {1.0, 0.5}) {
        SCOPED_TRACE(trying(brick.index(), beside, bounce));
        World world;
        for (const double x : {360, 440}) world.add_wall({.at = {x, 94}, .shape = brick});
        const BallId id =
            world.add_ball({.at = {250 + beside, 198}, .velocity = {150, -90}, .bounce = bounce});
        run(world, 2);
        EXPECT_TRUE(near(world.ball(id).at, {550 + beside, 108 + 90 * bounce}, 1e-4));
      }
    }
  }
}

TEST(StillWalls, MirrorABallAboutTheLineToTheirCorner) {
  const Vec2 corner{400, 300};
  const std::vector<std::pair<WallDef, double>> walls_and_roundings{
      {{.at = corner + Vec2{50, 30}, .shape = Box{{100, 60}}}, 0},
      {{.at = corner, .shape = line({{0, 0}, {90, 90}}, 6)}, 3},
      {{.at = corner, .shape = Circle{25}}, 25},
      {{.at = corner + Vec2{0, 80}, .shape = Ring{80, 10, {180}}, .angle = 180}, 5}};
  for (const auto& [wall, rounding] : walls_and_roundings) {
    SCOPED_TRACE(trying(wall.shape.index()));
    World world;
    world.add_wall(wall);
    const Vec2 normal{-0.8, -0.6};
    const Vec2 contact = corner + normal * (rounding + 10);
    const BallId id =
        world.add_ball({.at = contact - Vec2{111, 0}, .velocity = {200, 0}, .radius = 10});
    run(world, 1);
    EXPECT_TRUE(near(world.ball(id).at, contact + mirrored({200, 0}, normal) * 0.445));
  }
}

TEST(StillWalls, CostALoneBallNoEnergyInTenMinutes) {
  const std::vector<Shape> cages{Ring{280}, polygon(64, 280), polygon(3, 290), bowl(280, 5)};
  for (const Shape& cage : cages) {
    SCOPED_TRACE(trying(&cage - cages.data()));
    World world({.gravity = 1200});
    world.add_wall({.at = {400, 300}, .shape = cage});
    world.add_ball({.at = {340, 390}, .velocity = {-260, 130}, .radius = 6});
    const double before = energy(world);
    run(world, 600);
    EXPECT_NEAR(energy(world) / before, 1, 1e-9);
    EXPECT_LE(from_centre(world), 280);
  }
}

TEST(Friction, TradesSlipForSpinAsFarAsCoulombAllows) {
  for (const double friction : {0.02, 0.9}) {
    for (const double rim_speed : {0.0, -300.0, 500.0}) {
      SCOPED_TRACE(trying(friction, rim_speed));
      World world({.edges = {.bottom = {.bounce = 0.5, .friction = friction}}});
      const BallId id = world.add_ball({.at = {300, 500},
                                        .velocity = {150, 400},
                                        .radius = 10,
                                        .spin = degrees(rim_speed / 10)});
      run(world, 0.5);
      // A disc stops slipping once a third of the slip is taken from its centre.
      const double taken = std::clamp((150 - rim_speed) / 3, -600 * friction, 600 * friction);
      EXPECT_TRUE(near(world.ball(id).velocity, {150 - taken, -200}));
      EXPECT_NEAR(10 * radians(world.ball(id).spin), rim_speed + 2 * taken, exact);
    }
  }
}

TEST(AGas, KeepsItsEnergyAndItsDistance) {
  for (const double gravity : {0.0, 400.0}) {
    SCOPED_TRACE(trying(gravity));
    World world({.size = {700, 700}, .gravity = gravity});
    int made = 0;
    for (const BallId id : add_rows(world, {.at = {20, 680}, .radius = 1}, 431, 21, 33)) {
      world.set_radius(id, 1.5 + (++made * 7) % 14);
      world.set_velocity(id, 300 * heading(made * 137.5));
    }
    world.tick();
    const double before = energy(world);
    EXPECT_LE(peak(world, 2, overlap), 1e-6);
    EXPECT_LE(peak(world, 8, past_edge), 1e-6);
    EXPECT_NEAR(energy(world) / before, 1, 1e-9);
  }
}

}  // namespace
}  // namespace carom::oracle
