// Crowds that a scene presses, grows or meddles with.

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

void each_tick(World& world, double seconds, const std::function<void(BallId)>& change) {
  for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
    for (const BallId id : world.balls()) change(id);
    world.tick();
  }
}

/// Rows of balls that fly every way.
void add_gas(World& world, const BallDef& ball, int count, int columns, double pitch,
             Random random) {
  for (const BallId id : add_rows(world, ball, count, columns, pitch))
    world.set_velocity(id, heading(random.between(0, 360)) * 150);
}

double least_radius(const World& world) {
  const std::span<const double> radii = world.ball_columns().radius;
  return *std::min_element(radii.begin(), radii.end());
}

TEST(APile, ThatIsNudgedInEveryTickNeitherSinksNorBoils) {
  for (const bool moved : {false, true}) {
    SCOPED_TRACE(trying(moved));
    World world({.size = {460, 700}, .gravity = 1000});
    add_grains(world, {.at = {10, 690}, .radius = 8, .bounce = 0.5, .friction = 0.2}, 700, 25);
    each_tick(world, 2.5, [&](BallId id) {
      const Ball ball = world.ball(id);
      moved ? world.set_position(id, ball.at + Vec2{1e-6, 0})
            : world.set_velocity(id, ball.velocity * 0.995);
    });
    EXPECT_LE(overlap(world), 0.05);
    EXPECT_LE(rms_speed(world), 5);
  }
}

TEST(ABallAtRest, BouncesIfItIsThrownAtTheFloorButNotIfItIsBlownAlong) {
  World world({.gravity = 1000});
  const BallId id = world.add_ball({.at = {100, 592}, .bounce = 0.5});
  std::size_t hits = 0;
  each_tick(world, 1, [&](BallId) {
    hits += world.hits().size();
    world.set_velocity(id, world.ball(id).velocity + Vec2{1, 1});
  });
  EXPECT_LE(hits, 1U);
  world.set_velocity(id, {0, 400});
  EXPECT_EQ(record(world, tick_seconds).size(), 1U);
  EXPECT_NEAR(world.ball(id).velocity.y, -200 + 1000 * tick_seconds, 0.1);
}

TEST(ARowThatIsTooLongForItsBox, BucklesThoughItIsDeadStraight) {
  for (const Vec2 along : {Vec2{0, 1}, Vec2{1, 0}}) {
    World world({.size = {600, 600}});
    for (int i = 0; i < 36; ++i)
      world.add_ball({.at = Vec2{300, 300} + along * (16 * (i - 17.5)), .radius = 10});
    world.add_ball({.at = Vec2{300, 300} + perpendicular(along) * 21, .radius = 10});
    run(world, 0.5);
    EXPECT_LE(overlap(world), 0.01);
  }
}

TEST(APileOnACreepingFloor, ShootsNoBallOutFasterThanOneThatStruckIt) {
  for_seeds(12, [](std::uint64_t seed) {
    World world({.size = {400, 600}, .gravity = 900});
    world.add_wall({.at = {200, 600}, .shape = Box{{900, 20}}, .velocity = {1, 0}});
    add_grains(world, {.at = {8, 582}, .radius = 6, .bounce = 0.2}, 240, 30);
    run(world, 1);
    for (const BallId id : world.balls()) world.set_bounce(id, 0.95);
    Random random(seed);
    world.add_ball({.at = {random.between(50, 350), 440},
                    .velocity = {0, random.between(700, 1500)},
                    .radius = 5,
                    .bounce = 0.95});
    const double striking = fastest(world);
    EXPECT_LE(peak(world, 0.25, fastest), 1.2 * striking);
  });
}

TEST(APress, StallsOnLivelyBallsWithoutCrushingThem) {
  for (const double bounce : {0.9, 0.99, 1.0}) {
    for_seeds(2, [&](std::uint64_t seed) {
      SCOPED_TRACE(trying(bounce));
      World world({.size = {260, 400}});
      const WallId press =
          world.add_wall({.at = {10, 200}, .shape = Box{{20, 400}}, .velocity = {100, 0}});
      add_gas(world, {.at = {50, 390}, .radius = 7, .bounce = bounce}, 200, 10, 20, Random(seed));
      EXPECT_LE(peak(world, 2.5, overlap), 0.15);
      // No packing is denser than 0.91, less what the balls give.
      const double filled = 200 * std::numbers::pi * 49 / (400 * (250 - world.wall(press).at.x));
      EXPECT_NEAR(filled, 0.87, 0.07);
      EXPECT_FALSE(world.limits_met().work);
    });
  }
}

TEST(ElasticBalls, ThatGrowUntilTheyJamBounceAgainOnceFreed) {
  World world({.size = {2000, 2000}});
  const WallId ring = world.add_wall({{1000, 1000}, Ring{300}});
  add_gas(world, {.at = {812, 1188}, .radius = 11}, 289, 17, 23.5, Random(1));
  each_tick(world, 3, [&](BallId id) { world.set_radius(id, world.ball(id).radius + 0.02); });
  EXPECT_GT(least_radius(world), 15.5);
  EXPECT_LE(overlap(world), 0.1);
  expect_no_limit(world);

  for (const BallId id : world.balls()) world.set_radius(id, 10);
  world.remove(ring);
  run(world, 0.2);
  for (const BallId id : world.balls()) world.set_velocity(id, heading(137.5 * id.slot) * 200);
  const double before = energy(world);
  EXPECT_GT(record(world, 1).size(), 100U);
  EXPECT_NEAR(energy(world) / before, 1, 1e-9);
}

TEST(ABlockOfElasticBalls, ThatTouchComesApartOnAPegWithItsEnergy) {
  World world({.gravity = 1000});
  add_rows(world, {.at = {168, 372}}, 600, 30, 16);
  world.add_wall({{390, 500}, Circle{20}});
  const double before = energy(world);
  run(world, 2);
  EXPECT_NEAR(energy(world) / before, 1, 0.02);
  expect_no_limit(world);
}

// One blow in six costs it 2% to 3%.
TEST(ABlockOfElasticBalls, ThatIsStruckLosesLittleOnAverage) {
  double kept = 0;
  for (int shot = 0; shot < 6; ++shot) {
    World world({.gravity = 1000});
    add_rows(world, {.at = {210, 590}, .radius = 10}, 200, 20, 20);
    world.add_ball({.at = {403 + 1.3 * shot, 20}, .radius = 15});
    const double before = energy(world);
    run(world, 2);
    kept += energy(world) / before / 6;
    expect_no_limit(world);
  }
  EXPECT_NEAR(kept, 1, 0.02);
}

TEST(AWallThatIsLaidAlongAnEdge, PutsTheBallsThatLayThereOnItself) {
  World world({.gravity = 900});
  add_rows(world, {.at = {20, 592}, .radius = 8, .bounce = 0}, 30, 30, 25);
  run(world, 1);
  world.add_wall({.at = {400, 590}, .shape = Box{{800, 20}}});
  run(world, 1);
  for (const Ball& ball : balls_of(world)) EXPECT_NEAR(ball.at.y, 572, 0.1);
}

TEST(AOneWayFloor, HoldsWhatGrowsOnItOrIsLiftedByIt) {
  for (const bool lifts : {false, true}) {
    SCOPED_TRACE(trying(lifts));
    World world({.size = {200, 600}, .gravity = 1000});
    const WallId floor = world.add_wall({.at = {100, 500}, .shape = Box{{200, 4}}, .one_way = 270});
    add_grains(world, {.at = {10, 488}, .bounce = 0.2}, 30, 10);
    run(world, 1.5);
    for (int tick = 1; tick <= 60; ++tick) {
      if (lifts) world.set_position(floor, {100, 500.0 - tick});
      if (!lifts && tick % 20 == 1) {
        for (const BallId id : world.balls()) world.set_radius(id, world.ball(id).radius + 2);
      }
      world.tick();
    }
    run(world, 1);
    for (const Ball& ball : balls_of(world)) EXPECT_LT(ball.at.y, world.wall(floor).at.y);
  }
}

TEST(AOneWayFloor, ThatJumpsTakesAlongWhatBouncesOnIt) {
  for (const double jump : {1, 2, 10, 40}) {
    for (const double bounce : {0.0, 0.5, 1.0}) {
      SCOPED_TRACE(trying(jump, bounce));
      World world({.size = {400, 900}, .gravity = 900});
      const WallId floor =
          world.add_wall({.at = {200, 850}, .shape = Box{{500, 10}}, .one_way = 270});
      add_grains(world, {.at = {10, 820}, .bounce = bounce}, 60, 20);
      for (int step = 1; step <= 15; ++step) {
        run(world, 0.1);
        world.set_position(floor, {200, 850 - step * jump});
      }
      run(world, 1);
      for (const Ball& ball : balls_of(world)) ASSERT_LT(ball.at.y, world.wall(floor).at.y);
    }
  }
}

TEST(AOneWayFloor, ThatThickensLiftsWhatIsOnIt) {
  for (const double bounce : {0.0, 0.8}) {
    SCOPED_TRACE(trying(bounce));
    World world({.gravity = 900});
    const WallId floor =
        world.add_wall({.at = {400, 400}, .shape = Box{{900, 10}}, .one_way = 270});
    add_rows(world, {.at = {20, 380}, .radius = 4, .bounce = bounce}, 30, 30, 25);
    for (int step = 1; step <= 10; ++step) {
      run(world, 0.2);
      world.set_shape(floor, Box{{900, 10.0 + 10 * step}});
    }
    run(world, 1);
    for (const Ball& ball : balls_of(world)) ASSERT_LT(ball.at.y, 345);
  }
}

TEST(AOneWayFloor, ThatJumpsLeavesAloneWhatIsUnderItOrOnItsWayThrough) {
  for (const auto& [y, jump] : {std::pair{313.0, 30.0}, {313, 15}, {305, -3}, {292, -3}}) {
    SCOPED_TRACE(trying(y, jump));
    World world;
    const WallId floor = world.add_wall({.at = {400, 300}, .shape = Box{{400, 4}}, .one_way = 270});
    const BallId ball = world.add_ball({.at = {400, y}, .radius = 10});
    world.tick();
    world.set_position(floor, {400, 300 + jump});
    world.tick();
    EXPECT_EQ(world.ball(ball).at, (Vec2{400, y}));
  }
}

TEST(AOneWayFloor, DropsABallThatIsPutOrBornPartWayIntoIt) {
  for (const bool born : {false, true}) {
    SCOPED_TRACE(trying(born));
    World world({.gravity = 1000});
    world.add_wall({.at = {400, 300}, .shape = Box{{200, 4}}, .one_way = 270});
    BallDef ball{.at = {400, 288}, .radius = 10, .bounce = 0};
    BallId id = world.add_ball(ball);
    run(world, 0.2);
    ball.at.y += 4;
    if (born) {
      world.remove(id);  // which leaves its slot to the next
      id = world.add_ball(ball);
    } else {
      world.set_position(id, ball.at);
    }
    run(world, 1);
    EXPECT_NEAR(world.ball(id).at.y, 590, 0.01);
  }
}

TEST(BallsInAnOpenBox, AllGrowAsTheyAreTold) {
  for_seeds(3, [](std::uint64_t seed) {
    World world({.size = {400, 900}, .gravity = 500});
    add_gas(world, {.at = {10, 890}, .radius = 5, .bounce = 0.4}, 120, 30, 13, Random(seed));
    run(world, 3);
    for (const BallId id : world.balls()) world.set_radius(id, 10);
    EXPECT_LE(peak(world, 3, overlap), 0.1);
    EXPECT_EQ(least_radius(world), 10);
  });
}

/// Thirty balls in a container that `change` is called on at each of their hits on it.
int lost_from(const Shape& shape, const std::function<void(World&, WallId, BallId)>& change) {
  World world({.gravity = 900});
  const WallId wall = world.add_wall({.at = {400, 300}, .shape = shape});
  add_gas(world, {.at = {350, 350}, .radius = 5, .bounce = 0.8}, 30, 6, 20, Random(1));
  for (int tick = 0; tick < 3 * ticks_per_second; ++tick) {
    for (const Hit& hit : record(world, tick_seconds)) {
      if (hit.wall == wall) change(world, wall, hit.ball);
    }
  }
  run(world, 1.5);  // for any that is outside to fall clear
  return static_cast<int>(world.ball_count() - world.balls_near(world.wall(wall).at, 245).size());
}

TEST(ADeepHeap, GoesOnGrowingWhileItHasRoomAbove) {
  World world({.size = {400, 1600}, .gravity = 900});
  scatter(world, {.radius = 5, .bounce = 0.3, .friction = 0.4}, 800, {{6, 1300}, {394, 1594}}, 2);
  run(world, 1);
  for (int tick = 0; tick < 360; ++tick) {
    for (const BallId ball : world.balls()) world.set_radius(ball, world.ball(ball).radius + 0.02);
    world.tick();
  }
  double radii = 0;
  for (const Ball& ball : balls_of(world)) radii += ball.radius;
  EXPECT_GE(radii / 800, 7);
  EXPECT_LE(overlap(world), 0.08);
}

TEST(ABallThatGrowsUnderDumbbells, MovesThemWhole) {
  for_seeds(3, [](std::uint64_t seed) {
    World world({.size = {300, 600}, .gravity = 900});
    Random random(seed);
    const BallId grower = world.add_ball({.at = {150, 590}, .radius = 8, .bounce = 0.3});
    for (int i = 0; i < 36; ++i) {
      const int row = i / 6;
      add_dumbbell(world, {15.0 + 48 * (i % 6), 560.0 - 20 * row}, random.between(-40, 40));
    }
    run(world, 2);
    for (int tick = 0; tick < 240; ++tick) {
      world.set_radius(grower, world.ball(grower).radius + 0.2);
      world.tick();
      ASSERT_LE(stretch(world), 0.01);
    }
    EXPECT_GE(world.ball(grower).radius, 25);
  });
}

TEST(AContainerThatSteps, KeepsItsBallsAsItShrinksEvenIfTheyGrowOrBreed) {
  for (const double step : {2.0, 15.0, 60.0}) {
    const auto shrink = [step](World& world, WallId wall, BallId ball) {
      const double radius = std::get<Ring>(world.wall(wall).shape).radius;
      world.set_shape(wall, Ring{std::max(100.0, radius - step)});
      if (ball.slot % 2 == 0) world.set_radius(ball, 6);
      if (world.ball_count() < 40) world.add_ball({.at = world.ball(ball).at, .radius = 5});
    };
    EXPECT_EQ(lost_from(Ring{240}, shrink), 0) << step;
  }
}

TEST(AContainerThatSteps, KeepsItsBallsAsItTurnsOrShakes) {
  for (const int sides : {3, 6}) {
    for (const double degrees : {5.0, 40.0, -170.0}) {
      const auto turn = [degrees](World& world, WallId wall, BallId) {
        world.set_angle(wall, world.wall(wall).angle + degrees);
      };
      EXPECT_EQ(lost_from(polygon(sides, 240), turn), 0) << trying(sides, degrees);
    }
    Random random(sides);
    const auto shake = [&](World& world, WallId wall, BallId) {
      world.set_position(wall, {random.between(385, 415), random.between(285, 315)});
    };
    EXPECT_EQ(lost_from(polygon(sides, 240), shake), 0) << sides;
  }
}

TEST(AContainerThatSteps, KeepsItsBallsAsItIsCarriedAtAnyPaceUpToItsRadius) {
  for (const Shape& shape : {Shape{Ring{60}}, Shape{polygon(6, 60)}}) {
    for (const double step : {10, 25, 55}) {
      World world({.gravity = 900});
      const WallId cup = world.add_wall({.at = {100, 300}, .shape = shape});
      add_rows(world, {.at = {74, 320}, .radius = 8, .bounce = 0.5}, 10, 4, 17);
      run(world, 0.5);
      for (int tick = 1; tick <= 10; ++tick) {
        world.set_position(cup, {100 + step * tick, 300});
        world.tick();
      }
      run(world, 1);
      EXPECT_EQ(world.balls_near(world.wall(cup).at, 55).size(), 10U) << step;
      EXPECT_LE(overlap(world), 0.05) << step;
    }
  }
}

TEST(AContainerThatSteps, MayHaveABaffle) {
  Outline drum = polygon(4, 240);
  drum.contours.insert(drum.contours.begin(), {.vertices = {{{-20, -10}}, {{20, 10}}}});
  const auto turn = [](World& world, WallId wall, BallId) {
    world.set_angle(wall, world.wall(wall).angle + 40);
  };
  EXPECT_EQ(lost_from(drum, turn), 0);
}

TEST(AWallThatJumpsFar, LeavesTheBallsOnItsWayWhereTheyAre) {
  World world;
  const WallId bar = world.add_wall({.at = {400, 500}, .shape = Box{{200, 4}}});
  const BallId ball = world.add_ball({.at = {400, 480}, .radius = 5});
  world.tick();
  world.set_position(bar, {400, 476});
  world.tick();
  EXPECT_TRUE(near(world.ball(ball).at, {400, 469}));
  world.set_position(bar, {400, 100});
  world.tick();
  EXPECT_TRUE(near(world.ball(ball).at, {400, 469}));
}

/// Where a ball at rest ends that lay `at` a place as a wall was changed.
Vec2 left_by(const WallDef& definition, Vec2 at,
             const std::function<void(World&, WallId)>& change) {
  World world;
  const WallId wall = world.add_wall(definition);
  const BallId ball = world.add_ball({.at = at, .radius = 8});
  world.tick();
  change(world, wall);
  world.tick();
  return world.ball(ball).at;
}

TEST(AWallThatSteps, MovesNoBallThatItHasNoCauseTo) {
  const auto stays = [](const WallDef& wall, Vec2 at, const auto& change) {
    return near(left_by(wall, at, change), at);
  };
  const Vec2 centre{400, 300};
  const auto turn = [](World& world, WallId id) { world.set_angle(id, 90); };
  EXPECT_TRUE(stays({centre, Box{{400, 60}}}, {400, 262},
                    [](World& world, WallId id) { world.set_shape(id, Box{{400, 6}}); }));
  EXPECT_TRUE(stays({centre, Ring{250, 4, {40}}}, {650, 300},
                    [](World& world, WallId id) { world.set_angle(id, 10); }));
  const Outline square = line({{-99, -99}, {99, -99}, {99, 99}, {-99, 99}, {-99, -99}});
  EXPECT_TRUE(stays({centre, square}, {520, 300}, turn));
  EXPECT_TRUE(stays({.shape = line({{620, 500}, {680, 500}})}, {650, 450},
                    [](World& world, WallId id) { world.set_position(id, {0, -180}); }));
}

TEST(AWallThatSteps, PushesNoBallIntoARingAndLeavesOneThatIsPutDownAfterIt) {
  World world;
  const WallId bar = world.add_wall({.at = {400, 480}, .shape = Box{{800, 4}}});
  world.add_wall({.at = {400, 400}, .shape = Ring{40}});
  const BallId under_ring = world.add_ball({.at = {400, 460}, .radius = 5});
  world.tick();
  world.set_position(bar, {400, 405});
  const BallId born = world.add_ball({.at = {100, 460}, .radius = 5});
  world.tick();
  EXPECT_TRUE(near(world.ball(under_ring).at, {400, 460}));
  EXPECT_TRUE(near(world.ball(born).at, {100, 460}));
}

TEST(BricksThatArePutOnAHeap, LeaveEveryBallInItsRing) {
  World world({.gravity = 900});
  world.add_wall({.at = {400, 300}, .shape = Ring{250}});
  add_grains(world, {.at = {320, 480}, .radius = 8, .bounce = 0}, 100, 10);
  run(world, 1.5);
  for (int i = 0; i < 24; ++i)
    world.add_wall({.at = Vec2{295, 470} + Vec2{1.0 * (i % 8), std::floor(i / 8.0)} * 30,
                    .shape = Box{{28, 28}}});
  EXPECT_LE(peak(world, 0.5, from_centre), 250);
}

TEST(AWallThatIsPutOnAHeap, LeavesEveryBallInItsRing) {
  for (const Shape& shape : {Shape{Circle{70}}, Shape{Box{{160, 90}}}}) {
    for (const int count : {1, 100}) {
      World world({.gravity = 900});
      world.add_wall({.at = {400, 300}, .shape = Ring{260, 1}});
      add_grains(world, {.at = {count > 1 ? 320.0 : 400, 500}, .radius = 8, .bounce = 0}, count,
                 10);
      run(world, 1);
      world.add_wall({.at = {400, 520}, .shape = shape});
      EXPECT_LE(peak(world, 1, from_centre), 260) << trying(shape.index(), count);
      EXPECT_LE(std::max(overlap(world), wall_overlap(world)), 0.1);
    }
  }
}

TEST(ABallThatIsBornAmongPegsThatFillARing, FindsAnyPocketOrElseStaysInside) {
  for (int pocket = 0; pocket <= 12; ++pocket) {
    World world({.size = {1000, 1000}});
    world.add_wall({{500, 500}, Ring{300}});
    const Vec2 clear = Vec2{500, 500} + 230 * heading(29.0 * pocket);
    for (int i = 0; i < 21 * 21; ++i) {
      const int row = i / 21;
      const Vec2 at{200 + 30.0 * (i % 21), 200 + 30.0 * row};
      if (length(at - Vec2{500, 500}) < 285 && (pocket == 0 || length(at - clear) > 50))
        world.add_wall({at, Circle{15}});
    }
    world.add_ball({.at = {500, 500}, .radius = 25});
    run(world, 0.1);
    EXPECT_EQ(world.balls_near({500, 500}, 250).size(), 1U) << pocket;
    EXPECT_EQ(wall_overlap(world) < 0.01, pocket > 0) << pocket;
  }
}

TEST(ABallThatIsBornInAThinOutline, IsPutBesideIt) {
  for (const double half : {1.0, 2.0, 2.5, 2.8}) {
    World world;
    const Contour plank{{{{-200, -half}}, {{200, -half}}, {{200, half}}, {{-200, half}}}, true};
    world.add_wall({{400, 300}, Outline{{plank}, 4}, 30});
    world.add_ball({.at = {400, 300.1}, .radius = 10});
    run(world, 0.1);
    EXPECT_LE(wall_overlap(world), 0.01) << half;
  }
}

TEST(DustThatIsBornBesideAGiant, StaysWhereItIsPut) {
  World world({.size = {1200, 900}});
  world.add_ball({.at = {400, 450}, .radius = 200});
  add_rows(world, {.at = {603, 457}, .radius = 1}, 49, 7, 2.5);
  const std::vector<Ball> before = balls_of(world);
  run(world, 0.1);
  for (std::size_t i = 0; i < before.size(); ++i) EXPECT_EQ(balls_of(world)[i].at, before[i].at);
}

TEST(BallsBornOverlapping, PartInTheOpenAndStayInLineOnAFloor) {
  World open;
  add_rows(open, {.at = {260, 440}, .radius = 10}, 400, 20, 18);
  run(open, 1);
  EXPECT_LE(overlap(open), 0.01);

  World row({.gravity = 1000});
  add_rows(row, {.at = {250, 592}}, 20, 20, 14.5);
  EXPECT_LE(peak(row, 1, fastest), 1);
  EXPECT_LE(overlap(row), 0.01);
}

TEST(ARingThatShrinks, LeavesNoCrushedRowAlongItsRim) {
  for_seeds(3, [](std::uint64_t seed) {
    World world({.size = {800, 800}});
    const WallId ring = world.add_wall({{400, 400}, Ring{300}});
    add_gas(world, {.at = {265, 535}, .bounce = 0.5}, 100, 10, 30, Random(seed));
    for (int tick = 0; tick < 370; ++tick) {
      world.set_shape(ring, Ring{300 - 0.5 * tick});
      world.tick();
    }
    run(world, 0.5);
    EXPECT_LE(overlap(world), 0.02);
  });
}

}  // namespace
}  // namespace carom::oracle
