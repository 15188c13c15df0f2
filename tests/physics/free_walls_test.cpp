// Walls with a mass, with ends to their travel, or with one solid side.

#include <algorithm>
#include <numbers>

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

TEST(APiston, OfGreatMassPressesNoRoughBallOfANarrowHeapIntoAnother) {
  for_seeds(16, [](std::uint64_t seed) {
    Random random(2 * seed + 1);
    World world({.size = {random.between(30, 40), 600}, .gravity = 900});
    for (int i = 0; i < 30; ++i) {
      const int row = i / 2;
      world.add_ball({.at = {7.5 + 14.3 * (i % 2), 592.5 - 14.3 * row},
                      .radius = random.between(3.5, 7),
                      .bounce = 0.1,
                      .friction = 0.3});
    }
    world.add_wall(
        {.at = {20, 100}, .shape = Box{{60, 10}}, .bounce = 0.1, .mount = {1e6, Freedom::y}});
    EXPECT_LE(peak(world, 1.5, overlap), 0.1);
  });
}

TEST(APiston, ThatLandsOnABallLetsAPuckOnItSlideOn) {
  World world({.gravity = 900});
  const BallId puck =
      world.add_ball({.at = {400, 485}, .velocity = {10, 0}, .radius = 5, .bounce = 0});
  world.add_ball({.at = {300, 592}, .bounce = 0.3});
  world.add_wall(
      {.at = {400, 500}, .shape = Box{{800, 20}}, .bounce = 0.2, .mount = {2000, Freedom::y}});
  run(world, 1);
  EXPECT_NEAR(world.ball(puck).velocity.x, 10, 1e-3);
}

TEST(ALightPanOnASpring, BearsAnElasticCrowdAndKeepsItsEnergy) {
  World world({.size = {600, 900}, .gravity = 900});
  const WallId pan =
      world.add_wall({.at = {300, 700}, .shape = Box{{620, 10}}, .mount = {300, Freedom::y}});
  world.add_tie({{.wall = pan}, {.at = {300, 100}}, TieDef::Kind::spring, {}, 432'000});
  scatter(world, {.velocity = {100, 0}, .radius = 8}, 450, {{10, 350}, {590, 685}}, 1);
  const double at_first = energy(world);
  run(world, 5);
  EXPECT_NEAR(energy(world) / at_first, 1, 1e-3);
  expect_no_limit(world);
}

TEST(AWagonOfBalls, StopsARockDeadAndRollsOn) {
  for (const int count : {15, 40, 100}) {
    SCOPED_TRACE(trying(count));
    World world({.gravity = 900, .edges = no_edges});
    world.add_wall({.at = {200, 500},
                    .shape = line({{-60, -700}, {-60, 0}, {60, 0}, {60, -700}}),
                    .velocity = {100, 0},
                    .mount = {1000, Freedom::x}});
    BallDef ball{.at = {152, 488}, .velocity = {100, 0}, .bounce = 0, .friction = 0.3};
    add_grains(world, ball, count, 6);
    ball.at = {200, -50};
    ball.radius = 50;
    ball.mass = 640 * count;
    const BallId rock = world.add_ball(ball);
    const double before = world.momentum().x;
    const auto rising = [&](const World& now) { return -now.ball(rock).velocity.y; };
    EXPECT_LE(peak(world, 1.6, rising), 0.15 * 800);  // of its speed as it lands
    EXPECT_NEAR(world.momentum().x / before, 1, 0.01);
  }
}

TEST(APiston, TakesItsShareOfTheMomentum) {
  World world;
  const BallId ball = world.add_ball({{100, 300}, {300, 0}, 10});
  const WallId piston =
      world.add_wall({.at = {400, 300}, .shape = Box{{20, 200}}, .mount = {300, Freedom::x}});
  run(world, 280.0 / 300 + 1);
  EXPECT_TRUE(near(world.ball(ball).at, {230, 300}));
  EXPECT_TRUE(near(world.wall(piston).at, {550, 300}));
  EXPECT_TRUE(near(world.momentum(), {100 * 300, 0}));
}

TEST(APiston, IsHeldUpByAGasAtTheHeightThatTheGasLawGives) {
  constexpr int count = 200;
  constexpr double mass = 40;
  constexpr double radius = 1.5;
  constexpr double weight = mass * 100;
  World world({.size = {300, 2000}, .gravity = 100});
  const BallDef atom{.at = {7, 1990}, .radius = radius, .mass = 1, .forces = {.gravity_scale = 0}};
  for (const BallId id : add_rows(world, atom, count, 20, 15)) {
    world.set_velocity(id, 120 * heading(137.5 * id.slot));
  }
  const WallId piston =
      world.add_wall({.at = {150, 1650}, .shape = Box{{400, 10}}, .mount = {mass, Freedom::y}});
  const double at_first = energy(world);
  run(world, 10);
  constexpr int ticks = 50 * ticks_per_second;
  double height = 0;  // through which the centres can move
  double heat = 0;    // N k T, which in a plane is the energy of motion
  for (int tick = 0; tick < ticks; ++tick) {
    world.tick();
    height += (1995 - 2 * radius - world.wall(piston).at.y) / ticks;
    heat += world.energy().kinetic / ticks;
  }
  // The atoms' own size adds twice their area to the volume.
  const double of_size = 2 * count * std::numbers::pi * radius * radius / (300 - 2 * radius);
  EXPECT_NEAR(height / (heat / weight + of_size), 1, 0.03);
  EXPECT_NEAR(energy(world) / at_first, 1, 1e-6);
}

TEST(APiston, FallsFreelyAndStopsAtAClosedEdge) {
  World world({.gravity = 1000});
  const WallId piston =
      world.add_wall({.at = {400, 100}, .shape = Box{{100, 20}}, .mount = {50, Freedom::y}});
  run(world, 0.5);
  EXPECT_TRUE(near(world.wall(piston).at, {400, 225}));
  run(world, 1);
  EXPECT_TRUE(near(world.wall(piston).at, {400, 590}));
}

TEST(APiston, OnASpringSinksByTheWeightOnIt) {
  World world({.gravity = 1000});
  const WallId pan = world.add_wall(
      {.at = {400, 300}, .shape = Box{{160, 12}}, .mount = {200, Freedom::y, {}, 12}});
  world.add_tie({{.wall = pan}, {.at = {400, 500}}, TieDef::Kind::spring, {}, 10'000});
  add_rows(world, {.at = {360, 280}, .radius = 10, .bounce = 0}, 3, 3, 40);
  run(world, 6);
  EXPECT_TRUE(near(world.wall(pan).at, {400, 350}, 0.1));
}

TEST(APanOnASpring, ThatIsLightComesToRestAtTheWeightOfTheBallsThatLandOnIt) {
  for (const int count : {6, 10, 20}) {
    for_seeds(4, [&](std::uint64_t seed) {
      SCOPED_TRACE(trying(count));
      const double pan_mass = 10.0 * count;
      const double mass = 64 * count + pan_mass;
      const double stiffness = 10 * mass;  // so that it sinks by 100 px
      World world({.size = {800, 900}, .gravity = 1000});
      const WallId pan = world.add_wall(
          {.at = {400, 500}, .shape = Box{{800, 10}}, .mount = {pan_mass, Freedom::y}});
      world.add_tie({{.wall = pan},
                     {.at = {400, 100}},
                     TieDef::Kind::spring,
                     300,
                     stiffness,
                     std::sqrt(stiffness * mass)});
      scatter(world, {.radius = 8, .bounce = seed % 2 == 0 ? 0 : 0.5}, count,
              {{10, 300}, {790, 485}}, seed);
      run(world, 10);
      EXPECT_NEAR(world.wall(pan).at.y, 500, 0.1);
    });
  }
}

TEST(APanOnASpring, SwingsUnderAHeapAsUnderOneWeight) {
  for (const int count : {3, 30, 100}) {
    SCOPED_TRACE(trying(count));
    World world({.size = {185, 900}, .gravity = 900});
    const WallId pan = world.add_wall({{92, 500}, Box{{180, 10}}});
    add_grains(world, {.at = {10, 485}, .bounce = 0.2}, count, count / 10 + 1);
    run(world, 3);
    const double mass = world.energy().gravity / 900 / (900 - centre_of_mass(world).y) + 2000;
    const double rate = std::numbers::pi;  // radians/s
    world.set_mount(pan, {2000, Freedom::y});
    world.add_tie({{.wall = pan}, {.at = {92, 100}}, TieDef::Kind::spring, {}, mass * rate * rate});
    for (int second = 1; second <= 4; ++second) {
      run(world, 1);
      EXPECT_NEAR(world.wall(pan).at.y, 500 + second % 2 * 2 * 900 / (rate * rate), 3) << second;
    }
  }
}

TEST(ATurnstile, TakesItsShareOfTheAngularMomentum) {
  World world;
  const BallId ball = world.add_ball({{480, 185}, {0, 200}, 10});
  const WallId bar = world.add_wall({.at = {400, 300}, .shape = Box{{200, 10}}, .mount = {1200}});
  run(world, 1);
  const double inertia = 1200 * (200 * 200 + 10 * 10) / 12.0;
  const double impulse = 2 * 200 / (1 / 100.0 + 80 * 80 / inertia);
  EXPECT_TRUE(near(world.ball(ball).velocity, {0, 200 - impulse / 100}));
  EXPECT_NEAR(world.wall(bar).angle, 0.5 * degrees(80 * impulse / inertia), exact);
}

TEST(ATurnstile, KeepsTheEnergyOfAGasAndSlowsByItsDrag) {
  World world;
  const WallId bar =
      world.add_wall({.at = {400, 300}, .shape = Box{{300, 10}}, .spin = 400, .mount = {500}});
  World dragged = world;
  for (const BallId id : add_rows(world, {.at = {100, 100}}, 40, 20, 30)) {
    world.set_velocity(id, 300 * heading(137.5 * id.slot));
  }
  const double at_first = energy(world);
  EXPECT_LE(drift_of(world, 20, energy).worst / at_first, 1e-6);

  dragged.set_mount(bar, {.mass = 500, .drag = 2});
  run(dragged, 1);
  EXPECT_NEAR(dragged.wall(bar).spin, 400 * std::exp(-2), 1e-3);
}

TEST(AFreeRing, IsNotTurnedByASmoothBallThatSlidesRoundIt) {
  for (const double gravity : {0, 900}) {
    World world({.gravity = gravity});
    const WallId ring = world.add_wall({.at = {400, 300}, .shape = Ring{200}, .mount = {400}});
    world.add_ball({.at = {400, 478}, .velocity = {1000, 0}, .radius = 20});
    run(world, 10);
    EXPECT_NEAR(world.wall(ring).angle, 0, 0.5) << gravity;
  }
}

TEST(AHangingCup, KeepsItsSwingWithABallInIt) {
  World world({.gravity = 900});
  const Vec2 pivot{400, 200};
  const WallId cup = world.add_wall(
      {.at = pivot, .shape = line({{-60, 140}, {0, 200}, {60, 140}}), .angle = 70, .mount = {400}});
  world.add_ball({.at = pivot + turned({0, 200 - 22 * std::numbers::sqrt2}, 70), .radius = 20});
  run(world, 30);
  EXPECT_NEAR(peak(world, 3, [&](const World& now) { return now.wall(cup).angle; }), 70, 0.5);
}

TEST(AFreeDrum, KeepsItsAngularMomentumWhateverRidesInItOrIsTiedToIt) {
  for_seeds(12, [](std::uint64_t seed) {
    Random random(seed);
    World world({.edges = no_edges});
    const double spin = random.between(40, 400);
    const WallId drum =
        world.add_wall({.shape = seed % 3 == 0 ? Shape(Ring{200}) : polygon(4 + seed % 3, 200),
                        .spin = spin,
                        .mount = {random.between(500, 5000)}});
    const double inertia = 2 * world.energy().kinetic / (radians(spin) * radians(spin));
    const BallDef ball{.at = {-40, 60}, .velocity = {100, 0}, .bounce = 0.3, .friction = 0.4};
    const auto balls = add_rows(world, ball, 1 + static_cast<int>(random.below(12)), 4, 17);
    if (seed % 2 == 0) world.add_tie({{balls[0]}, {.wall = drum, .at = {70, 0}}});
    const auto whole = [&](const World& now) {
      return angular_momentum(now) + inertia * radians(now.wall(drum).spin);
    };
    const double at_first = whole(world);
    EXPECT_LE(drift_of(world, 10, whole).worst, 0.01 * at_first);
  });
}

TEST(ASeesaw, BalancesEqualMomentsAndTipsToTheGreater) {
  for (const double mass : {200.0, 220.0, 180.0}) {
    World world({.gravity = 1000});
    const WallId plank = world.add_wall(
        {.at = {400, 300}, .shape = Box{{400, 10}}, .mount = {500, Freedom::turn, {{-1, 1}}}});
    world.add_ball({.at = {300, 285}, .radius = 10, .mass = 100, .bounce = 0});
    world.add_ball({.at = {450, 285}, .radius = 10, .mass = mass, .bounce = 0});
    run(world, 0.7);
    EXPECT_NEAR(std::remainder(world.wall(plank).angle, 360), (mass - 200) / 20, 1e-3) << mass;
  }
}

TEST(ABalance, HoweverLightTipsAsFastUnderTwoHeapsAsUnderTwoWeights) {
  for (const double mass : {1.0, 30.0, 200.0}) {
    SCOPED_TRACE(trying(mass));
    World world({.gravity = 900});
    Outline cups;
    for (const double x : {-200, 200}) {
      const Outline cup = line({{x - 58, -120}, {x - 58, 45}, {x + 58, 45}, {x + 58, -120}});
      cups.contours.push_back(cup.contours[0]);
      add_grains(world, {{400 + x - 45, 333}, {}, 8, x < 0 ? 64 : 67.2, 0.2, 0.3}, 36, 6);
    }
    const WallId beam = world.add_wall({{400, 300}, cups});
    run(world, 2);
    double moment = 0;
    double inertia = mass * 200 * 200;
    for (const Ball& ball : balls_of(world)) {
      const Vec2 arm = ball.at - Vec2{400, 300};
      moment += ball.mass * 900 * arm.x;
      inertia += ball.mass * dot(arm, arm);
    }
    world.set_mount(beam, {.mass = mass});
    run(world, 1);
    EXPECT_NEAR(world.wall(beam).angle / degrees(moment / inertia / 2), 1, 0.05);
    EXPECT_LE(peak(world, 1, wall_overlap), 0.005);
  }
}

TEST(ASeesaw, HoweverLightBearsAHeapAtTheEndOfItsTravel) {
  for (const double mass : {0.02, 1.0, 30.0}) {
    for_seeds(4, [&](std::uint64_t seed) {
      SCOPED_TRACE(trying(mass));
      Random random(seed);
      World world({.size = {600, 700}, .gravity = 3000});
      const WallId plank = world.add_wall({.at = {300, 600},
                                           .shape = line({{-250, 0}, {250, 0}}),
                                           .mount = {.mass = mass, .travel = Travel{-22, 22}}});
      add_grains(world, {.at = {random.between(120, 160), 450}, .radius = 10, .bounce = 0.1}, 18,
                 6);
      const double at_first = world.energy().gravity;
      for (int tick = 0; tick < ticks_per_second; ++tick) {
        world.tick();
        ASSERT_TRUE(all_finite(world)) << tick;
        ASSERT_LE(world.energy().kinetic + world.energy().gravity, 1.001 * at_first) << tick;
        ASSERT_LE(wall_overlap(world), 0.1) << tick;
      }
      EXPECT_NEAR(world.wall(plank).angle, -22, 0.01);
      expect_no_limit(world);
    });
  }
}

TEST(AHingedBar, ThatIsLightGainsNoEnergyOnAStiffSpring) {
  World world({.size = {600, 700}});
  const WallId flap = world.add_wall(
      {.at = {300, 520}, .shape = Box{{400, 10}}, .spin = 800, .mount = {.mass = 0.001}});
  world.add_tie({.from = {.wall = flap, .at = {150, 0}},
                 .to = {.at = {450, 300}},
                 .kind = TieDef::Kind::spring,
                 .stiffness = 20'000});
  const auto total = [](const World& now) { return now.energy().kinetic + now.energy().springs; };
  const double at_first = total(world);
  EXPECT_LE(peak(world, 0.5, total), 1.001 * at_first);
  expect_no_limit(world);
}

TEST(AHingedBar, SwingsWithThePeriodOfACompoundPendulum) {
  World world({.gravity = 1000});
  const WallId bar = world.add_wall(
      {.at = {400, 100}, .shape = line({{0, 0}, {0, 300}}, 1), .angle = 3, .mount = {10}});
  const double rate = std::sqrt(1.5 * 1000 / 300);  // radians/s
  run(world, 5);
  EXPECT_NEAR(std::remainder(world.wall(bar).angle, 360), 3 * std::cos(5 * rate), 0.05);
}

TEST(Travel, StopsAWallDeadAtEitherEnd) {
  for (const std::optional<double> mass : {std::optional<double>{}, {100.0}}) {
    World world;
    const WallId flipper = world.add_wall(
        {.at = {200, 300}, .angle = 10, .spin = 900, .mount = {mass, Freedom::turn, {{-5, 45}}}});
    const WallId slider = world.add_wall(
        {.at = {600, 300}, .velocity = {-77, 0}, .mount = {mass, Freedom::x, {{-30, 20}}}});
    run(world, 1);
    EXPECT_NEAR(world.wall(flipper).angle, 55, exact);
    EXPECT_TRUE(near(world.wall(slider).at, {570, 300}));
    world.set_spin(flipper, -333);
    world.set_velocity(slider, {1e4, 0});
    run(world, 1);
    EXPECT_NEAR(world.wall(flipper).angle, 5, exact);
    EXPECT_TRUE(near(world.wall(slider).at, {620, 300}));
    expect_no_limit(world);
  }
}

TEST(Travel, LeavesAWallAtItsEndAsHardAsAStillOne) {
  for (const std::optional<double> mass : {std::optional<double>{}, {1.0}}) {
    World world;
    world.add_wall({.at = {400, 300},
                    .shape = Box{{20, 200}},
                    .velocity = {500, 0},
                    .mount = {mass, Freedom::x, {{0, 10}}}});
    const BallId ball = world.add_ball({{100, 300}, {300, 0}, 10});
    run(world, 1.5);
    EXPECT_TRUE(near(world.ball(ball).velocity, {-300, 0})) << mass.has_value();
  }
}

WallId add_flipper(World& world) {
  return world.add_wall({.at = {300, 500},
                         .shape = line({{0, 0}, {120, 0}}, 6),
                         .angle = 30,
                         .mount = {.travel = {{-60, 0}}}});
}

TEST(AFlipper, AtTwoThousandDegreesASecondLetsNoBallThrough) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    World world({.gravity = 1500, .edges = no_edges});
    const WallId flipper = add_flipper(world);
    BallDef shot{.radius = random.between(3, 12), .bounce = random.unit()};
    shot.friction = seed % 2 == 0 ? 0 : 0.3;
    shot.at = Vec2{300, 500} + random.between(40, 100) * heading(random.between(-60, 5));
    shot.velocity = {0, seed % 3 == 0 ? 0 : random.between(0, 5000)};
    const BallId ball = world.add_ball(shot);
    const std::uint32_t flip = random.below(20);
    const auto place = [&] {
      return turned(world.ball(ball).at - Vec2{300, 500}, -world.wall(flipper).angle);
    };
    for (std::uint32_t tick = 0; tick < 40 && place().x > 0 && place().x < 120; ++tick) {
      ASSERT_LT(place().y, -3 - 0.9 * shot.radius) << "seed " << seed << ", tick " << tick;
      if (tick == flip) world.set_spin(flipper, -2000);
      world.tick();
    }
  }
}

TEST(AFlipper, ThatIsHeldUpHoldsABallStill) {
  World world({.gravity = 1500});
  const WallId flipper = add_flipper(world);
  world.add_wall({.at = {300, 500}, .shape = line({{0, 0}, 200 * heading(210)}, 6)});
  const BallId ball = world.add_ball({.at = {250, 440}, .radius = 10, .bounce = 0.3});
  for (int tick = 0; tick < 4 * ticks_per_second; ++tick) {
    world.set_spin(flipper, -2000);
    world.tick();
  }
  EXPECT_TRUE(near(world.ball(ball).at, {300, 500 - 13 / std::cos(radians(30))}, 0.05));
  EXPECT_LE(fastest(world), 1e-3);

  world.set_spin(flipper, 2000);
  run(world, 0.5);
  EXPECT_GT(world.ball(ball).at.x, 340);
}

TEST(AOneWayWall, LetsABallJumpUpThroughItAndLandOnIt) {
  World world({.gravity = 1000});
  world.add_wall({.at = {400, 300}, .shape = Box{{200, 10}}, .one_way = 270});
  const BallId ball =
      world.add_ball({.at = {400, 500}, .velocity = {0, -800}, .radius = 10, .bounce = 0});
  EXPECT_TRUE(record(world, 1).empty());
  run(world, 2);
  EXPECT_TRUE(near(world.ball(ball).at, {400, 285}, 0.01));
}

TEST(AOneWayWall, LetsABallThatGetsOnlyHalfWayFallBack) {
  World world({.gravity = 1000});
  world.add_wall({.at = {400, 300}, .shape = Box{{200, 10}}, .one_way = 270});
  const BallId ball = world.add_ball({.at = {400, 425}, .velocity = {0, -500}, .radius = 10});
  run(world, 1);
  EXPECT_TRUE(near(world.ball(ball).at, {400, 425}));
}

TEST(AOneWayWall, TurnsItsWayWithItAtAnySpeed) {
  for (const double angle : {0.0, 50.0, 180.0, 300.0}) {
    for (const double speed : {100.0, 100'000.0}) {
      World world({.edges = no_edges});
      world.add_wall({.at = {400, 300}, .shape = Box{{200, 2}}, .angle = angle, .one_way = 90});
      const Vec2 way = heading(angle + 90);
      const Vec2 aside = 30 * heading(angle);
      const BallId passing = world.add_ball({Vec2{400, 300} + aside - 40 * way, speed * way});
      const BallId stopped = world.add_ball({Vec2{400, 300} - aside + 40 * way, -speed * way});
      run(world, 1);
      EXPECT_TRUE(near(world.ball(passing).velocity, speed * way)) << angle << " " << speed;
      EXPECT_TRUE(near(world.ball(stopped).velocity, speed * way)) << angle << " " << speed;
    }
  }
}

TEST(AOneWayWall, BearsAHeap) {
  World world({.size = {150, 600}, .gravity = 1000});
  world.add_wall({.at = {75, 400}, .shape = Box{{200, 4}}, .one_way = 270});
  add_grains(world, {.at = {10, 300}, .radius = 5, .bounce = 0.2}, 200, 12);
  run(world, 2);
  for (const Ball& ball : balls_of(world)) EXPECT_LT(ball.at.y, 398);
}

TEST(ARoughWedge, OnACartGivesBackTheShareOfTheClosingSpeedThatItsBounceSays) {
  for (const double bounce : {1.0, 0.5, 0.2}) {
    for (const double spin : {0, -5000, 20'000}) {
      SCOPED_TRACE(trying(bounce, spin));
      World world({.edges = no_edges});
      const WallId wedge = world.add_wall(
          {.at = {400, 300}, .shape = Box{{300, 10}}, .angle = 45, .mount = {100, Freedom::x}});
      const BallId id = world.add_ball({{400, 200}, {0, 400}, 10, {}, bounce, 0.2, spin});
      run(world, 0.25);
      const Vec2 parting = world.ball(id).velocity - world.wall(wedge).velocity;
      EXPECT_NEAR(dot(parting, heading(-45)), bounce * 400 / std::numbers::sqrt2, 1e-3);
    }
  }
}

TEST(ACup, WithNoGravityKeepsTheMomentumOfACrowdThatFliesIntoIt) {
  for_seeds(3, [](std::uint64_t seed) {
    Random random(seed);
    World world({.edges = no_edges});
    world.add_wall({.shape = line({{-3000, -60}, {0, -60}, {0, 60}, {-3000, 60}}),
                    .mount = {128'000, Freedom::x}});
    for (int i = 0; i < 400; ++i) {
      const int column = i / 5;
      world.add_ball({.at = {-60 - 30.0 * column, 20.0 * (i % 5 - 2)},
                      .velocity = {400, 0},
                      .radius = random.between(7, 9),
                      .bounce = 0.7});
    }
    const double before = world.momentum().x;
    run(world, 3);
    EXPECT_NEAR(world.momentum().x / before, 1, 0.001);
  });
}

TEST(ATray, OnASpringTakesAHeapOfSandWithinTheLimitOnWork) {
  World world({.gravity = 900});
  const WallId tray =
      world.add_wall({.at = {400, 450},
                      .shape = line({{-160, -400}, {-160, 0}, {160, 0}, {160, -400}}),
                      .mount = {.mass = 300, .moves = Freedom::y, .drag = 2}});
  world.add_tie({.from = {.wall = tray},
                 .to = {.at = {400, 50}},
                 .kind = TieDef::Kind::spring,
                 .stiffness = 600'000});
  Random random(1);
  for (int row = 0; row < 38; ++row) {
    for (int column = 0; column < 47; ++column) {
      world.add_ball({.at = {253 + 6.3 * (column + 0.5 * (row % 2)), 400 - 6.3 * row},
                      .radius = random.between(2.55, 3),
                      .bounce = 0.3,
                      .friction = 0.4});
    }
  }
  run(world, 1);
  expect_no_limit(world);
}

TEST(AFilledWall, WeighsTheSameHoweverItsPartsWindOrNest) {
  const auto bar = [](double left, double right, double half) {
    return line({{left, -half}, {right, -half}, {right, half}, {left, half}}).contours[0];
  };
  // Of two bars of one size, whose centres are 80 px to the left and 60 px to the right.
  const double gyration_squared = (80 * 80 + 60 * 60) / 2.0 + (80 * 80 + 20 * 20) / 12.0;
  for (const auto& parts : {std::vector{bar(-120, -40, 10), bar(20, 100, 10)},
                            {bar(-40, -120, 10), bar(20, 100, 10)},
                            {bar(-120, -40, 10), bar(20, 100, 10), bar(40, 60, 5)}}) {
    World world({.gravity = 900});
    const WallId id = world.add_wall({{400, 300}, Outline{parts, 4, true}});
    world.set_mount(id, {400});
    world.tick();
    EXPECT_NEAR(radians(world.wall(id).spin), -900 * 10 / gyration_squared * tick_seconds, 1e-6);
  }
}

TEST(ALid, DoesNotCreepIntoTheBallsThatItWedgesWhileOthersKeepItAwake) {
  for_seeds(2, [](std::uint64_t seed) {
    Random random(seed);
    World world({.gravity = 500});
    world.add_wall({.at = {400, 250}, .shape = Ring{250}, .friction = 0.8});
    world.add_wall({.at = {400, 300}, .shape = Box{{800, 12}}, .mount = {3000, Freedom::y}});
    add_rows(world, {.at = {330, 440}, .radius = 6, .bounce = 0.9}, 20, 10, 16);
    add_rows(world, {.at = {330, 260}, .radius = 6, .bounce = 0.9}, 40, 10, 16);
    for (const BallId id : world.balls())
      world.set_velocity(id, 300 * heading(random.between(0, 360)));
    run(world, 10);
    EXPECT_LE(std::max(overlap(world), wall_overlap(world)), 0.05);
  });
}

TEST(AHinge, ThatAHeapFlingsRoundPassesThroughNoneOfItsBalls) {
  for_seeds(5, [](std::uint64_t seed) {
    World world({.gravity = 900, .edges = no_edges});
    world.add_wall({.shape = polygon(3, 220), .spin = -180});
    world.add_wall({.at = {-35, 15}, .shape = Box{{330, 12}}, .mount = {500}});
    scatter(world, {.radius = 7, .bounce = 0.5}, 70, {{-90, -90}, {90, 90}}, seed);
    EXPECT_LE(peak(world, 5, wall_overlap), 0.2);
  });
}

// In a long step the sweeps over these contacts can diverge.
TEST(AHinge, ThatASpinnerScissorsAgainstAtBothEndsLosesNoBall) {
  for_seeds(30, [](std::uint64_t seed) {
    Random random(seed);
    World world({.size = {700, 700}, .gravity = 500, .edges = no_edges});
    world.add_wall({.at = {350, 350}, .shape = polygon(6, 300), .angle = 20.4});
    world.add_wall({.at = {304, 554}, .shape = Box{{660, 12}}, .angle = 83, .spin = 30});
    world.add_wall({.at = {328, 317}, .shape = Box{{660, 12}}, .angle = -78.8, .mount = {500}});
    for (const Vec2 at : {Vec2{290, 589}, {300, 368}, {297, 344}, {308, 322}, {291, 303}}) {
      world.add_ball({.at = at + Vec2{random.between(-1, 1), random.between(-1, 1)},
                      .radius = 12,
                      .bounce = 0.5,
                      .friction = 0.5});
    }
    EXPECT_LE(peak(world, 0.5, wall_overlap), 0.2);
  });
}

}  // namespace
}  // namespace carom::oracle
