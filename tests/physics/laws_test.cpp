// The seven laws of docs/physics.md, each over seeded scenes. For a long run with other seeds:
//   test_physics --gtest_filter='Law*' --gtest_shuffle --gtest_repeat=100

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <thread>

#include "base/random.hpp"
#include "checks.hpp"
#include "oracle/crowd.hpp"

namespace carom::oracle {
namespace {

/// Tries `property` in every setting.
void for_crowds(CrowdPlan plan, int seeds, const std::function<void(const CrowdPlan&)>& property) {
  for (const Setting setting : every_setting) {
    SCOPED_TRACE(trying("setting", static_cast<int>(setting)));
    for_seeds(seeds, [&](std::uint64_t seed) {
      plan.setting = setting;
      plan.seed = seed;
      property(plan);
    });
  }
}

// 1. Local

/// A sleeping row, a heap that falls, a spinner and a pendulum, all in a pen of their own.
World far_things() {
  World world(crowd_world);
  world.add_wall({.at = {2 * crowd_width, 750}, .shape = Box{{10, 1500}}});
  add_rows(world, {.at = {1020, 1496}, .radius = 4, .bounce = 0}, 40, 40, 9);
  add_grains(world, {.at = {1800, 1400}, .radius = 7, .bounce = 0.2, .friction = 0.3}, 70, 7);
  world.add_wall({.at = {1850, 1450}, .shape = Box{{60, 4}}, .spin = 200});
  world.add_tie({{.ball = world.add_ball({.at = {1500, 100}})}, {.at = {1400, 100}}});
  return world;
}

void expect_local(const CrowdPlan& plan) {
  CrowdScene alone(plan);
  CrowdScene beside(plan, far_things());
  for (CrowdScene* scene : {&alone, &beside}) scene->run(0.5);
  beside.world.remove(beside.world.balls().front());
  beside.world.add_ball({.at = {1500, 600}, .velocity = {5000, 0}, .radius = 60});
  for (CrowdScene* scene : {&alone, &beside}) scene->run(0.7);
  EXPECT_LE(farthest_apart(alone, beside), exact);
}

TEST(LawOfLocality, HoldsWithTiesAndFreeWalls) { for_crowds({.rigged = true}, 1, expect_local); }

TEST(LawOfLocality, AFarHeapChangesNothing) {
  World far(crowd_world);
  far.add_wall({.at = {2 * crowd_width, 750}, .shape = Box{{10, 1500}}});
  add_grains(far, {.at = {1800, 1400}, .radius = 7, .bounce = 0.2, .friction = 0.3}, 70, 7);
  CrowdScene alone({Setting::drum, 1});
  CrowdScene beside({Setting::drum, 1}, far);
  for (CrowdScene* scene : {&alone, &beside}) scene->run(1);
  EXPECT_EQ(farthest_apart(alone, beside), 0);
}

// A dozen balls are searched without a grid, which finds more pairs.
TEST(LawOfLocality, NorDoTheFarBallsThatBringInTheGrid) {
  const auto struck_heap = [](std::uint64_t seed, int far_balls) {
    Random random(seed);
    const double half_width = random.between(22, 50);
    World world({.size = {2 * half_width + 1000, 600}, .gravity = 900});
    world.add_wall({{2 * half_width + 5, 300}, Box{{10, 600}}});
    add_rows(world, {.at = {600, 595}, .radius = 5, .bounce = 0}, far_balls, 20, 15);
    BallDef ball{.radius = 10, .bounce = random.unit()};
    std::vector<BallId> ids;
    for (int i = 0; i < 12; ++i) {
      if (i == 11) run(world, random.between(0, 2));
      ball.at = {random.between(10, 2 * half_width - 10), 590.0 - 21 * i};
      ball.velocity = {random.between(-100, 100), i == 11 ? random.between(100, 2000) : 0};
      ids.push_back(world.add_ball(ball));
    }
    run(world, 1);
    std::vector<Vec2> places;
    places.reserve(ids.size());
    for (const BallId id : ids) places.push_back(world.ball(id).at);
    return places;
  };
  // In these a blow sends a ball fast towards one that is still far off.
  for (const std::uint64_t seed : {345, 375, 425, 430, 576})
    EXPECT_TRUE(struck_heap(seed, 0) == struck_heap(seed, 20)) << seed;
}

TEST(LawOfLocality, FarThingsChangeNothing) { for_crowds({}, 2, expect_local); }

TEST(LawOfLocality, NorDoWallsThatTheBallsPassThrough) {
  for_crowds({.overlapped = true}, 2, [](const CrowdPlan& plan) {
    CrowdScene bare(plan);
    CrowdScene covered(plan);
    WallDef cover{.at = bare.world.ball(bare.balls[0]).at, .shape = Circle{400}, .group = 7};
    cover.solid = plan.seed % 2 == 0;
    covered.world.set_through(bare.world.ball(bare.balls[0]).group, cover.group);
    covered.world.add_wall(cover);
    for (CrowdScene* scene : {&bare, &covered}) scene->run(1);
    EXPECT_EQ(farthest_apart(bare, covered), 0);
  });
}

// 2. No cliff

constexpr double train_track = 295;  // px from the bowl's centre to a ball's
constexpr Vec2 bowl_centre{400, 350};

/// Smooth balls that touch, along `span` radians of a bowl, whose middle is `swing` from its
/// bottom.
World train_in_bowl(int count, double span, double swing) {
  const double step = span / count;
  const double radius = train_track * std::sin(step / 2);
  World world({.size = {800, bowl_centre.y + train_track + radius + 1}, .gravity = 900});
  world.add_wall({.at = bowl_centre, .shape = Ring{train_track + radius, 0}});
  for (int i = 0; i < count; ++i) {
    const double angle = swing + step * (i - (count - 1) / 2.0);
    const Vec2 at = bowl_centre + train_track * Vec2{std::sin(angle), std::cos(angle)};
    world.add_ball({.at = at, .radius = radius, .bounce = 0.3});
  }
  return world;
}

TEST(LawOfNoCliff, SmoothBallsThatSlideKeepTheirEnergyHoweverMany) {
  for_seeds(4, [](std::uint64_t seed) {
    Random random(seed);
    const int count = (10 << (seed % 4)) + static_cast<int>(random.below(10));
    World world = train_in_bowl(count, 1, random.between(0.4, 0.9));
    const double of_swing = energy(world) - energy(train_in_bowl(count, 1, 0));
    EXPECT_LE(drift_of(world, 20, energy).worst / of_swing, 0.02) << count;
  });
}

TEST(LawOfNoCliff, SoDoesALongRowThatSwingsOnlyALittle) {
  World world = train_in_bowl(200, 1.6, 0.15);
  const double of_swing = energy(world) - energy(train_in_bowl(200, 1.6, 0));
  EXPECT_LE(drift_of(world, 2, energy).worst / of_swing, 0.002);
}

TEST(LawOfNoCliff, SoDoesAHeapThatSwingsByADegree) {
  for (const bool hung : {false, true}) {
    for (const int count : {40, 80, 150}) {
      SCOPED_TRACE(trying(hung, count));
      World world({.size = {800, 800}, .gravity = 900});
      const WallId cup = world.add_wall({{400, 300}, Ring{250}});
      add_grains(world, {.at = {280, 480}, .radius = 8, .bounce = 0.3, .friction = 0.8}, count, 15);
      for (int tick = 0; tick < 8 * ticks_per_second; ++tick) {
        for (const BallId id : world.balls()) {
          world.set_velocity(id, world.ball(id).velocity * 0.98);
          if (!hung) world.set_friction(id, 0);
        }
        world.tick();
      }
      if (hung) world.set_mount(cup, {.mass = 500});
      const Vec2 plumb = centre_of_mass(world) - Vec2{400, 300};
      world.set_gravity_heading(degrees(std::atan2(plumb.y, plumb.x)) - 1);
      const double swing = peak(world, 4, rms_speed);
      run(world, 6);
      EXPECT_GT(swing, 5);
      EXPECT_NEAR(peak(world, 4, rms_speed) / swing, 1, 0.05);
    }
  }
}

TEST(LawOfNoCliff, SmoothElasticBallsKeepTheirEnergyAsTheyKnockTogether) {
  for (const int count : {2, 3, 8}) {
    World world = train_in_bowl(count, 0.03 * count, 0.08);
    World at_rest = train_in_bowl(count, 0.03 * count, 0);
    for (World* each : {&world, &at_rest}) {
      for (const BallId id : each->balls()) {
        const Ball ball = each->ball(id);
        each->set_bounce(id, 1);
        each->set_radius(id, 0.9 * ball.radius);
        each->set_position(id,
                           ball.at + (ball.at - bowl_centre) * (0.1 * ball.radius / train_track));
      }
    }
    const double of_swing = energy(world) - energy(at_rest);
    EXPECT_LE(drift_of(world, 20, energy).worst / of_swing, 0.02) << count;
  }
}

TEST(LawOfNoCliff, TheJointsOfABowlTakeNothingFromARow) {
  for (const int pieces : {2, 6, 7}) {
    World world = train_in_bowl(3, 0.15, 0.6);
    const WallId ring = world.walls().back();
    const double radius = std::get<Ring>(world.wall(ring).shape).radius;
    world.set_shape(ring, bowl(radius + 2, pieces));
    const double of_swing = energy(world) - energy(train_in_bowl(3, 0.15, 0));
    EXPECT_LE(drift_of(world, 20, energy).worst / of_swing, 0.002) << pieces;
  }
}

TEST(LawOfNoCliff, OneMoreBallMovesACrowdByLessThanItsWidth) {
  for_seeds(3, [](std::uint64_t seed) {
    const int count = std::array{32, 64, 96}.at(seed % 3);
    const auto height_of = [&](int balls) {
      World world({.size = {100, 900}, .gravity = 900});
      const double speed = Random(seed).between(0, 200);
      const WallId lift = world.add_wall({{50, 850}, Box{{200, 20}}, 0, 0, {0, -speed}});
      add_grains(world, {.at = {8, 834}, .radius = 5, .bounce = 0.2}, balls, 8);
      run(world, 2);
      return world.wall(lift).at.y - centre_of_mass(world).y;
    };
    EXPECT_NEAR(height_of(count + 1), height_of(count), 2.5) << count;
  });
}

TEST(LawOfNoCliff, ABounceOffAHeapFadesAsTheHeapGrows) {
  const auto mean_rebound = [](int count) {
    double sum = 0;
    for (int shot = 0; shot < 12; ++shot) {
      World world({.size = {130, 600}, .gravity = 900});
      BallDef ball{.at = {11, 589}, .radius = 10, .bounce = 0.9, .friction = 0.1};
      add_grains(world, ball, count, 6);
      run(world, 7);
      ball.at = {30 + 6.0 * shot, 500};
      ball.velocity = {0, 800};
      const BallId dropped = world.add_ball(ball);
      run(world, 0.12);
      sum -= world.ball(dropped).velocity.y / 800;
    }
    return sum / 12;
  };
  EXPECT_GE(mean_rebound(8), mean_rebound(4) / 2);
  EXPECT_LE(mean_rebound(24), mean_rebound(8) / 2);
}

TEST(LawOfNoCliff, NoRowSleepsOnASlope) {
  for_seeds(8, [](std::uint64_t seed) {
    Random random(seed);
    const int count = 1 + static_cast<int>(random.below(150));
    const double slope = random.between(0.2, 5);
    const double gravity = seed % 2 == 0 ? 10 : 900;
    World world({.size = {8000, 2000}, .gravity = gravity});
    world.add_wall({.at = {0, 300}, .shape = Box{{16'000, 10}}, .angle = slope});
    for (int i = 0; i < count; ++i) {
      const Vec2 at = Vec2{0, 300} + turned({20.0 + 10 * i, -10}, slope);
      world.add_ball({.at = at, .radius = 5, .bounce = 0.3});
    }
    run(world, 2);
    EXPECT_NEAR(rms_speed(world) / (2 * gravity * std::sin(radians(slope))), 1, 1e-3) << count;
  });
}

TEST(LawOfNoCliff, ABallTipsOffAPegToTheSideThatTheSeedPicks) {
  const auto lands_left = [](std::uint64_t seed) {
    World world({.gravity = 800, .seed = seed});
    world.add_wall({.at = {400, 300}, .shape = Circle{5}});
    const BallId ball = world.add_ball({.at = {400, 280}, .bounce = 0.5});
    for (int tick = 0; tick < 1200 && world.ball(ball).at.y < 400; ++tick) world.tick();
    EXPECT_GE(world.ball(ball).at.y, 400);
    return world.ball(ball).at.x < 400;
  };
  std::set<bool> sides;
  for_seeds(20, [&](std::uint64_t seed) {
    sides.insert(lands_left(seed));
    EXPECT_EQ(lands_left(seed), lands_left(seed));
  });
  EXPECT_EQ(sides.size(), 2U);
}

TEST(LawOfNoCliff, BallsThatAreDroppedInTurnOnOnePegTipToBothSides) {
  World world({.gravity = 800});
  world.add_wall({.at = {400, 300}, .shape = Circle{5}});
  int left = 0;
  for (int i = 0; i < 60; ++i) {
    const BallId ball = world.add_ball({.at = {400, 280}, .bounce = 0.5});
    run(world, 4);
    left += world.ball(ball).at.x < 400 ? 1 : 0;
    world.remove(ball);
  }
  EXPECT_NEAR(left, 30, 12);
}

TEST(LawOfNoCliff, ABallTipsOffAPegThatSpinsRisesOrHasAMass) {
  const WallDef peg{.at = {400, 300}, .shape = Circle{20}};
  std::array pegs{peg, peg, peg};
  pegs[0].spin = 90;
  pegs[1].velocity = {0, -5};
  pegs[2].mount.mass = 400;
  for (std::size_t i = 0; i < pegs.size(); ++i) {
    World world({.gravity = 800});
    world.add_wall(pegs[i]);
    const BallId ball = world.add_ball({.at = {400, 260}, .bounce = 0.5});
    run(world, 6);
    EXPECT_GE(world.ball(ball).at.y, 400) << i;
  }
}

TEST(LawOfNoCliff, ATrainOfAnyLengthSwingsAsOnePendulum) {
  for (const int count : {4, 16, 17, 32, 33, 48, 49, 64, 65, 66, 97, 130}) {
    World world = train_in_bowl(count, 1, 0.5);
    const double arm = length(centre_of_mass(world) - bowl_centre);
    double angle = 0.5;
    double rate = 0;
    for (int step = 0; step < 10'000; ++step) {
      angle += rate * 0.5e-4;
      rate -= 900 * arm / (train_track * train_track) * std::sin(angle) * 1e-4;
      angle += rate * 0.5e-4;
    }
    run(world, 1);
    const Vec2 wanted = bowl_centre + arm * Vec2{std::sin(angle), std::cos(angle)};
    EXPECT_TRUE(near(centre_of_mass(world), wanted, train_track / count)) << count;
  }
}

// 3. Unobserved

/// Asks all that can be asked, and sums up the answers.
double survey(const World& world) {
  double sum = world.energy().kinetic + world.momentum().x + static_cast<double>(world.hash() % 97);
  for (int i = 0; i < 8; ++i) {
    const Vec2 at = Vec2{250, 1200} + 20.0 * i * heading(137.5 * i);
    sum += world.is_clear(at, 3, 0) ? 1 : 0;
    for (const BallId id : world.balls_near(at, 20)) sum += id.slot;
  }
  return sum;
}

void expect_unobserved(const CrowdPlan& plan) {
  WorldDef quiet = crowd_world;
  quiet.report_all = false;
  WorldDef threaded = crowd_world;
  threaded.threads = 3;
  CrowdScene left_alone(plan, World(quiet));
  CrowdScene observed(plan, World(threaded));
  for (const Group group : {0, 1, 2}) observed.world.watch_touches(1, group);
  observed.world.watch_escapes(1, 0);
  for (int tick = 0; tick < 150; ++tick) {
    left_alone.tick();
    observed.tick();
    survey(observed.world);
    if (tick % 16 == 0) observed.world = World(observed.world);
  }
  EXPECT_EQ(farthest_apart(left_alone, observed), 0);
  EXPECT_EQ(energy(left_alone.world), energy(observed.world));
}

TEST(LawOfObservation, ReportsQueriesCopiesAndThreadsChangeNoBit) {
  for_crowds({}, 2, expect_unobserved);
}

TEST(LawOfObservation, HoldsWithTiesAndFreeWalls) {
  for_crowds({.rigged = true}, 1, expect_unobserved);
}

TEST(LawOfObservation, TwoThreadsMayAskAtOnce) {
  CrowdScene scene({.setting = Setting::drum, .balls = 300});
  for (int tick = 0; tick < 40; ++tick) {
    scene.tick();
    const double wanted = survey(World(scene.world));
    double other = 0;
    std::thread asking([&] { other = survey(scene.world); });
    const double own = survey(scene.world);
    asking.join();
    ASSERT_EQ(own, wanted);
    ASSERT_EQ(other, wanted);
  }
}

TEST(LawOfObservation, NorDoesWritingBackWhatWasRead) {
  for_crowds({.rigged = true}, 1, [](const CrowdPlan& plan) {
    CrowdScene left_alone(plan);
    CrowdScene rewritten(plan);
    World& world = rewritten.world;
    for (int tick = 0; tick < 100; ++tick) {
      for (CrowdScene* scene : {&left_alone, &rewritten}) scene->tick();
      for (const BallId id : rewritten.balls) {
        const Ball ball = world.ball(id);
        world.set_position(id, ball.at);
        world.set_velocity(id, ball.velocity);
        world.set_spin(id, ball.spin);
        world.set_mass(id, ball.mass);
        world.set_friction(id, ball.friction);
        world.set_group(id, ball.group);
      }
      for (const WallId id : world.walls()) world.set_shape(id, Shape(world.wall(id).shape));
    }
    EXPECT_EQ(farthest_apart(left_alone, rewritten), 0);
  });
}

// 4. Walls move as told

TEST(LawOfWalls, DrumsAndLiftsMoveAsToldAndLoseNoBall) {
  for_crowds({}, 4, [](const CrowdPlan& plan) {
    if (plan.setting != Setting::drum && plan.setting != Setting::lift) return;
    CrowdScene scene(plan);
    const World at_first = scene.world;
    scene.run(2.5);
    for (const WallId id : scene.walls) {
      const WallDef wanted = advanced(at_first.wall(id), 2.5);
      EXPECT_TRUE(near(scene.world.wall(id).at, wanted.at));
      EXPECT_NEAR(std::remainder(scene.world.wall(id).angle - wanted.angle, 360), 0, exact);
    }
    EXPECT_FALSE(scene.world.limits_met().stall);
    EXPECT_EQ(scene.escaped(), 0);
  });
}

TEST(LawOfWalls, FrictionAloneStallsNone) {
  for_seeds(24, [](std::uint64_t seed) {
    Random random(seed);
    const double speed = random.between(60, 300);
    const int columns = 2 + static_cast<int>(random.below(5));
    const double width = 22 * columns + 2;
    // A lift in a shaft, a blade on a floor, and a belt that carries balls into an edge.
    const std::array<WallDef, 3> machines{{{{1000, 995}, Box{{4000, 10}}, 0, 0, {0, -speed}},
                                           {{-5, 800}, Box{{10, 400}}, 0, 0, {speed, 0}},
                                           {{1000, 995}, Box{{4000, 10}}, 0, 0, {-speed, 0}}}};
    World world({.size = {seed % 3 == 0 ? width : 2000, 1000}, .gravity = 900});
    const WallId machine = world.add_wall(machines[seed % 3]);
    const BallDef ball{.at = {12, 978},
                       .radius = 10,
                       .bounce = random.between(0, 0.6),
                       .friction = std::min(1.0, random.between(0.6, 1.4))};
    add_grains(world, ball, 1 + static_cast<int>(random.below(10 * columns)), columns);
    EXPECT_LE(peak(world, 1.5, fastest), 1000 + 4 * speed);  // a fall, and a pinch
    EXPECT_TRUE(near(world.wall(machine).at, advanced(machines[seed % 3], 1.5).at));
    expect_no_limit(world);
  });
}

TEST(LawOfWalls, ALiftStallsUnderALidAndSaysSoAndGoesOnWithoutIt) {
  for_seeds(3, [](std::uint64_t seed) {
    CrowdScene scene({.setting = Setting::lift, .seed = seed});
    World& world = scene.world;
    const WallId lift = scene.walls[0];
    world.set_velocity(lift, {0, -150});
    for (const BallId id : scene.balls) world.set_bounce(id, 0.3);
    const WallId lid = world.add_wall({.at = {250, 1090}, .shape = Box{{300, 20}}});
    EXPECT_LE(peak(world, 1.5, overlap), 0.1);
    EXPECT_TRUE(world.limits_met().stall);
    EXPECT_EQ(scene.escaped(), 0);

    // It went on until the balls were packed, and no further than they can be.
    double area = 0;
    for (const Ball& ball : balls_of(world)) area += std::numbers::pi * ball.radius * ball.radius;
    const double stalled_at = world.wall(lift).at.y;
    const double packing = area / (176 * (stalled_at - 1110));
    EXPECT_GT(packing, 0.65);
    EXPECT_LT(packing, 0.92);

    world.remove(lid);
    run(world, 0.5);
    EXPECT_NEAR(stalled_at - world.wall(lift).at.y, 75, 150 * 2 * tick_seconds);
  });
}

/// The deepest overlap as a press drives a few balls into an edge, and stalls.
double overlap_under_press(std::uint64_t seed) {
  Random random(seed);
  World world({.size = {70, 200}, .gravity = 900});
  world.add_wall({{35, 190}, Box{{200, 10}}, 0, 0, {0, -random.between(200, 400)}});
  const BallDef ball{.at = {12, 170}, .radius = 10, .bounce = 0.4, .friction = random.unit()};
  add_grains(world, ball, 6 + static_cast<int>(random.below(4)), 3);
  const double deepest = peak(world, 1.5, overlap);
  EXPECT_TRUE(world.limits_met().stall);
  return deepest;
}

TEST(LawOfWalls, APressDoesNotCreepIntoAFewBalls) {
  for_seeds(8, [](std::uint64_t seed) { EXPECT_LE(overlap_under_press(seed), 0.1); });
  // These heaps turn rigid and back, so that their overlap is no longer a pile's own sinking.
  for (const std::uint64_t seed : {200, 206, 286, 760, 773})
    EXPECT_LE(overlap_under_press(seed), 0.2) << seed;
}

TEST(LawOfWalls, ARowThatBucklesShootsNoBallOut) {
  for_seeds(6, [](std::uint64_t seed) {
    Random random(seed);
    World world({.size = {400, 3000}, .gravity = 900});
    world.add_wall({{-5, 2000}, Box{{10, 2000}}, 0, 0, {200, 0}});
    for (int i = 0; i < 30; ++i)
      world.add_ball(
          {.at = {6.0 + 12 * i, 2995}, .radius = random.between(4.99, 5), .bounce = 0.2});
    EXPECT_LE(peak(world, 1, fastest), 20 * 200);
  });
}

// 5. No energy from nothing

void expect_no_gain(const CrowdPlan& plan, double gravity, double within) {
  CrowdScene scene(plan);
  scene.world.set_gravity(gravity);
  // What the scene has to spend: its motion, and a fall through its container.
  double weight = 0;
  for (const Ball& ball : balls_of(scene.world)) weight += ball.mass * gravity;
  const double store = scene.world.energy().kinetic + 150 * weight;
  const double at_first = energy(scene.world);
  double most = at_first;
  for (int tick = 0; tick < 240; ++tick) {
    scene.tick();
    most = std::max(most, energy(scene.world));
  }
  EXPECT_TRUE(all_finite(scene.world));
  EXPECT_LE((most - at_first) / store, within);
}

/// Growth lifts what lies on it, which is work done, so it is tried without gravity.
double gravity_for(const CrowdPlan& plan) { return plan.setting == Setting::growth ? 0 : 900; }

TEST(LawOfEnergy, ACrowdThatNothingDrivesGainsNone) {
  for_crowds({.driven = false}, 3,
             [](const CrowdPlan& plan) { expect_no_gain(plan, gravity_for(plan), 1e-9); });
}

TEST(LawOfEnergy, UndoingOverlapAddsNone) {
  for_crowds({.driven = false, .overlapped = true}, 2,
             [](const CrowdPlan& plan) { expect_no_gain(plan, 0, 1e-9); });
}

TEST(LawOfEnergy, HoldsWithTiesAndFreeWalls) {
  for_crowds({.driven = false, .rigged = true}, 2,
             [](const CrowdPlan& plan) { expect_no_gain(plan, gravity_for(plan), 1e-3); });
}

TEST(LawOfEnergy, ABallThatGrowsNeverLeapsShrinksOrCrushes) {
  for_seeds(2, [](std::uint64_t seed) {
    CrowdScene scene({.setting = Setting::growth, .seed = seed, .balls = 30});
    for (int tick = 0; tick < 480; ++tick) {
      const std::vector<Ball> before = balls_of(scene.world);
      const double flight = 2 * fastest(scene.world) * tick_seconds;
      scene.tick();
      const std::vector<Ball> after = balls_of(scene.world);
      for (std::size_t i = 0; i < after.size(); ++i) {
        ASSERT_GE(after[i].radius, before[i].radius) << tick;
        ASSERT_LE(length(after[i].at - before[i].at), flight + after[i].radius) << tick;
      }
      ASSERT_LE(overlap(scene.world), 0.1) << tick;
    }
    EXPECT_EQ(scene.escaped(), 0);
  });
}

// 6. Symmetric: see symmetry_test.cpp

// 7. In real time

TEST(LawOfWork, NoCrowdMeetsTheLimit) {
  for_crowds({.balls = 500}, 1, [](const CrowdPlan& plan) {
    CrowdScene scene(plan);
    scene.run(1.5);
    EXPECT_FALSE(scene.world.limits_met().work);
    EXPECT_EQ(scene.escaped(), 0);
  });
}

TEST(LawOfWork, NorDoTwoThousandLivelyBallsInADrum) {
  World world({.size = {1000, 1000}, .gravity = 900});
  world.add_wall({{500, 500}, polygon(6, 480), 0, 45});
  add_grains(world, {.at = {230, 780}, .radius = 5, .bounce = 0.8, .friction = 0.2}, 2000, 50);
  run(world, 1.5);
  EXPECT_LE(from_centre(world), 480);
  expect_no_limit(world);
}

TEST(LawOfWork, NorDoesABoxWithTwelveTimesTooManyBalls) {
  for (const double gravity : {0, 900}) {
    World world({.size = {100, 100}, .gravity = gravity});
    Random random(1);
    for (int i = 0; i < 400; ++i) {
      const Vec2 at{random.between(10, 90), random.between(10, 90)};
      world.add_ball({.at = at, .velocity = 200 * heading(137.5 * i), .radius = 10});
    }
    EXPECT_LE(peak(world, 1, past_edge), 0.5) << gravity;
    EXPECT_FALSE(world.limits_met().work) << gravity;
  }
}

}  // namespace
}  // namespace carom::oracle
