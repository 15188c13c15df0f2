// Handles, errors, events, the hash, threads and memory.

#include <algorithm>
#include <set>

#include "checks.hpp"
#include "oracle/allocations.hpp"

namespace carom::oracle {
namespace {

using Change = std::function<void(World&)>;

void expect_refused(World& world, const std::vector<Change>& changes) {
  const std::uint64_t before = world.hash();
  for (const Change& change : changes) {
    SCOPED_TRACE(trying(&change - changes.data()));
    EXPECT_THROW(change(world), Error);
    EXPECT_EQ(world.hash(), before);
  }
}

TEST(Handles, GoStaleEvenWhenTheirSlotIsReused) {
  World world;
  const BallId ball = world.add_ball({.at = {50, 50}});
  const WallId wall = world.add_wall({.at = {400, 300}});
  world.remove(ball);
  world.remove(wall);
  EXPECT_TRUE(world.contains(world.add_ball({.at = {90, 50}})));
  EXPECT_TRUE(world.contains(world.add_wall({.at = {400, 100}})));
  for (const BallId id : {ball, BallId{}, BallId{1'000'000, 1}}) {
    EXPECT_FALSE(world.contains(id));
    expect_refused(
        world,
        {[&](World& w) { (void)w.ball(id); }, [&](World& w) { w.remove(id); },
         [&](World& w) { w.set_position(id, {}); }, [&](World& w) { w.set_velocity(id, {}); },
         [&](World& w) { w.set_radius(id, 1); }, [&](World& w) { w.set_held(id, true); }});
  }
  for (const WallId id : {wall, WallId{}, WallId{1'000'000, 1}}) {
    EXPECT_FALSE(world.contains(id));
    expect_refused(
        world, {[&](World& w) { (void)w.wall(id); }, [&](World& w) { w.remove(id); },
                [&](World& w) { w.set_angle(id, 1); }, [&](World& w) { w.set_shape(id, Box{}); }});
  }
}

TEST(Handles, FollowTheirBallsAndKeepTheOrderOfCreation) {
  World world;
  std::vector<BallId> kept;
  for (int i = 1; i <= 600; ++i) {
    kept.push_back(world.add_ball({.at = Vec2{400, 300} + 0.45 * i * heading(137.5 * i),
                                   .velocity = 400 * heading(i),
                                   .radius = 2,
                                   .mass = i}));
    if (i % 3 == 0) {
      world.remove(kept[i / 2]);
      kept.erase(kept.begin() + i / 2);
      world.tick();
    }
  }
  ASSERT_TRUE(world.balls() == kept);
  const std::vector<Ball> balls = balls_of(world);
  const BallColumns columns = world.ball_columns();
  ASSERT_EQ(columns.slot.size(), 400U);
  for (std::size_t i = 0; i < kept.size(); ++i) {
    ASSERT_TRUE(i == 0 || balls[i - 1].mass < balls[i].mass);
    const auto row =
        std::find(columns.slot.begin(), columns.slot.end(), kept[i].slot) - columns.slot.begin();
    ASSERT_TRUE(near({columns.x[row], columns.y[row]}, balls[i].at, 0));
  }
}

TEST(Definitions, ThatMeanNothingAreRefusedAndChangeNothing) {
  World world;
  const BallId ball = world.add_ball({.at = {50, 50}});
  const WallId wall = world.add_wall({.at = {400, 300}});
  std::vector<Change> changes;
  for (const BallDef& bad : std::vector<BallDef>{{.at = {NAN, 0}},
                                                 {.at = {0, 2 * max_length}},
                                                 {.velocity = {0, HUGE_VAL}},
                                                 {.radius = min_radius / 2},
                                                 {.radius = NAN},
                                                 {.mass = 0},
                                                 {.bounce = -0.1},
                                                 {.friction = -1},
                                                 {.spin = NAN},
                                                 {.group = max_groups}}) {
    changes.emplace_back([=](World& w) { w.add_ball(bad); });
  }
  for (const Shape& bad : std::vector<Shape>{Box{{-1, 5}}, Circle{NAN}, Ring{-3}, Ring{50, -1},
                                             Ring{50, 4, {-10}}, line({{0, 0}, {NAN, 1}}),
                                             Outline{{Contour{{{{0, 0}, 1.5}, {{9, 0}}}}}}}) {
    changes.emplace_back([=](World& w) { w.add_wall({.shape = bad}); });
    changes.emplace_back([=](World& w) { w.set_shape(wall, bad); });
  }
  expect_refused(world, changes);
  expect_refused(
      world,
      {[&](World& w) { w.set_position(ball, {NAN, 0}); },
       [&](World& w) { w.set_velocity(ball, {0, NAN}); }, [&](World& w) { w.set_radius(ball, -1); },
       [&](World& w) { w.set_mass(ball, 0); }, [&](World& w) { w.set_bounce(wall, NAN); },
       [&](World& w) { w.set_angle(wall, HUGE_VAL); }, [](World& w) { w.set_size({0, 10}); },
       [](World& w) { w.set_gravity(NAN); }, [](World& w) { w.set_through(0, max_groups); },
       [](World& w) { w = World({.size = {-5, 5}}); }});
}

TEST(Definitions, LetMassFollowRadiusUnlessGiven) {
  World world;
  const BallId plain = world.add_ball({.at = {100, 100}, .radius = 5});
  const BallId weighed = world.add_ball({.at = {300, 100}, .radius = 5, .mass = 2});
  for (const BallId id : {plain, weighed}) world.set_radius(id, 7);
  world.tick();
  EXPECT_DOUBLE_EQ(world.ball(plain).mass, 49);
  EXPECT_DOUBLE_EQ(world.ball(weighed).mass, 2);
}

TEST(Hits, SayWhoWhenWhereAndHowHard) {
  World world;
  const BallId older = world.add_ball({.at = {300, 100}, .radius = 20});
  const BallId newer = world.add_ball({.at = {269, 100}, .velocity = {200, 0}, .radius = 10});
  const BallId first = world.add_ball({.at = {9, 400}, .velocity = {-500, 30}});
  world.tick();
  const std::span<const Hit> hits = world.hits();
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_TRUE(hits[0].ball == first && !hits[0].other && hits[0].wall == world.edge(Side::left));
  EXPECT_NEAR(hits[0].time, 0.002, 1e-12);
  EXPECT_TRUE(near(hits[0].at, {0, 400.06}));
  EXPECT_TRUE(hits[1].ball == older && hits[1].other == newer && !hits[1].wall);
  EXPECT_TRUE(near(hits[1].at, {280, 100}));
  EXPECT_TRUE(near(hits[1].normal, {1, 0}));
  EXPECT_NEAR(hits[1].speed, 200, exact);
}

TEST(Hits, AtOneInstantComeInOrderOfCreation) {
  World world;
  const std::vector<BallId> balls =
      add_rows(world, {.at = {9, 580}, .velocity = {-300, 0}}, 25, 1, 20);
  world.tick();
  ASSERT_EQ(world.hits().size(), balls.size());
  for (std::size_t i = 0; i < balls.size(); ++i) EXPECT_TRUE(world.hits()[i].ball == balls[i]);
}

TEST(Hits, CountALandingOnceAndAgainAfterAToss) {
  World world({.gravity = 1000});
  world.add_ball({.at = {400, 592}, .bounce = 0});
  run(world, 1);
  const BallId id = world.add_ball({.at = {400, 500}, .bounce = 0});
  EXPECT_EQ(record(world, 3).size(), 1U);
  world.set_velocity(id, {0, -100});
  EXPECT_EQ(record(world, 3).size(), 1U);
}

TEST(Hits, AreOnlyTheWatchedUnlessAllAreAskedFor) {
  World world({.edges = {.right = {.group = 5}}, .report_all = false});
  world.watch_hits(5, 1);
  const BallId watched = world.add_ball({.at = {400, 100}, .velocity = {784, 0}, .group = 1});
  world.add_ball({.at = {400, 200}, .velocity = {784, 0}});
  const std::vector<Hit> hits = record(world, 2);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_TRUE(hits[0].ball == watched && hits[0].wall == world.edge(Side::right));
}

TEST(PassingThrough, MeetsOnceAtAnySpeedAndChangesNoPath) {
  for (const double speed : {50.0, 12'000.0, 120'000.0}) {
    SCOPED_TRACE(trying(speed));
    World world({.size = {1e6, 200}});
    world.set_through(1, 2);
    world.watch_hits(1, 2);
    const BallId id = world.add_ball({.at = {100, 100}, .velocity = {speed, 0}, .group = 1});
    world.add_ball({.at = {136, 100}, .group = 2});
    world.add_wall({.at = {169, 100}, .shape = Box{{2, 50}}, .group = 2});
    const std::vector<Hit> hits = record(world, 2);
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_TRUE(hits[0].kind == Hit::Kind::overlap && hits[1].kind == Hit::Kind::overlap);
    EXPECT_NEAR(hits[0].time, 20 / speed, exact);
    EXPECT_NEAR(hits[1].time, 60 / speed, exact);
    EXPECT_TRUE(near(world.ball(id).at, {100 + 2 * speed, 100}));
  }
}

TEST(Escapes, FireAsTheCentreCrossesTheRingOutward) {
  for (const double speed : {300.0, 90'000.0}) {
    World world({.size = {1e6, 600}});
    world.watch_escapes(0, 1);
    world.add_wall({.at = {400, 300}, .shape = Ring{100, 4, {40, 40}}, .group = 1});
    world.add_ball({.at = {200, 300}, .velocity = {speed, 0}});
    const std::vector<Hit> hits = record(world, 2);
    ASSERT_EQ(hits.size(), 1U) << speed;
    EXPECT_TRUE(hits[0].kind == Hit::Kind::escape);
    EXPECT_NEAR(hits[0].time, 300 / speed, exact);
  }
}

TEST(Escapes, FireThroughAGapOfAnyWidthOnAnySideOfAStillRing) {
  for (const double gap : {20, 60, 180, 350, 360}) {
    for (const double angle : {0, 45, 90}) {
      World world({.edges = no_edges});
      world.watch_escapes(0, 1);
      world.add_wall({.shape = Ring{150, 4, {gap}}, .angle = angle, .group = 1});
      world.add_ball({.velocity = 200 * heading(angle), .radius = 5});
      EXPECT_EQ(record(world, 1).size(), 1U) << trying(gap, angle);
    }
  }
}

TEST(Escapes, FireOnceThroughARingThatShrinksGrowsOrIsMovedInSteps) {
  for (const auto& [growth, step] : {std::pair{-0.25, 0.0}, {0.25, 0}, {0, -0.4}, {0, 0.4}}) {
    for (int speed = 100; speed < 140; ++speed) {
      World world({.edges = no_edges});
      world.watch_escapes(0, 1);
      const WallId ring = world.add_wall({.shape = Ring{100, 4, {60}}, .group = 1});
      world.add_ball({.velocity = {1.0 * speed, 0}});
      std::size_t escapes = 0;
      for (int tick = 0; tick < 300; ++tick) {
        world.set_shape(ring, Ring{100 + growth * tick, 4, {60}});
        world.set_position(ring, {step * tick, 0});
        escapes += record(world, tick_seconds).size();
      }
      EXPECT_EQ(escapes, 1U) << trying(growth, step, speed);
    }
  }
}

TEST(Escapes, DoNotFireForARingThatIsLaidAnew) {
  World world;
  world.watch_escapes(0, 1);
  const WallId ring = world.add_wall({.at = {200, 300}, .shape = Ring{100}, .group = 1});
  world.add_ball({.at = {200, 300}});
  world.tick();
  world.set_position(ring, {600, 300});
  EXPECT_TRUE(record(world, 1).empty());
}

TEST(Escapes, OfABallThatIsThenRemovedAreNotGivenToTheNextInItsSlot) {
  for (const bool replaced : {false, true}) {
    World world;
    world.add_wall({.at = {700, 300}, .shape = Ring{30}, .group = 1, .solid = false});
    world.watch_escapes(0, 1);
    const BallId ball = world.add_ball({.at = {700, 300}});
    world.tick();
    world.set_size({400, 600});
    if (replaced) world.remove(ball);
    world.add_ball({.at = {50, 50}});
    world.tick();
    EXPECT_EQ(world.hits().size(), replaced ? 0U : 1U);
  }
}

TEST(PassingThrough, IsReportedAtTheRimOfTheOlderBallWhateverTheirRows) {
  for (const bool swapped : {false, true}) {
    World world;
    world.set_through(0, 0);
    world.watch_hits(0, 0);
    const BallId first = world.add_ball({.at = {50, 50}});
    world.add_ball({.at = {400, 300}, .radius = 10});
    world.add_ball({.at = {412, 300}, .radius = 10});
    if (swapped) world.remove(first);  // the last row takes its place
    world.tick();
    ASSERT_EQ(world.hits().size(), 1U);
    EXPECT_TRUE(near(world.hits()[0].at, {410, 300}));
  }
}

TEST(HeldBalls, MeetNothingAndLeaveWithTheirVelocity) {
  World world({.gravity = 100});
  const BallId held = world.add_ball({.at = {400, 300}, .velocity = {70, 0}, .held = true});
  world.add_ball({.at = {400, 270}});
  EXPECT_TRUE(record(world, 1).empty());
  world.set_held(held, false);
  run(world, 1);
  EXPECT_TRUE(near(world.ball(held).at, {470, 350}));
}

TEST(TheHash, ChangesWithAnythingThatCanAffectTheFuture) {
  World world;
  const BallId ball = world.add_ball({.at = {50, 50}});
  const WallId wall = world.add_wall({.at = {400, 300}});
  const std::vector<Change> changes{[&](World& w) { w.set_position(ball, {50, 50 + 1e-12}); },
                                    [&](World& w) { w.set_velocity(ball, {1e-12, 0}); },
                                    [&](World& w) { w.set_radius(ball, 7); },
                                    [&](World& w) { w.set_mass(ball, 7); },
                                    [&](World& w) { w.set_spin(ball, 7); },
                                    [&](World& w) { w.set_bounce(ball, 0.5); },
                                    [&](World& w) { w.set_friction(ball, 0.5); },
                                    [&](World& w) { w.set_held(ball, true); },
                                    [&](World& w) { w.set_angle(wall, 1); },
                                    [&](World& w) { w.set_spin(wall, 1); },
                                    [&](World& w) { w.set_shape(wall, Box{{100, 16}}); },
                                    [&](World& w) { w.set_solid(wall, false); },
                                    [](World& w) { w.set_bounce(w.edge(Side::top), 0.5); },
                                    [](World& w) { w.set_gravity(1); },
                                    [](World& w) { w.set_size({801, 600}); },
                                    [](World& w) { w.set_through(0, 0); }};
  std::set<std::uint64_t> seen{world.hash()};
  for (const Change& change : changes) {
    World copy = world;
    change(copy);
    EXPECT_TRUE(seen.insert(copy.hash()).second) << &change - changes.data();
  }
}

enum class Crowd : std::uint8_t { gas, pile, rain };

World crowd(Crowd kind, int count, int threads) {
  const int columns = kind == Crowd::pile ? count / 12 : static_cast<int>(std::sqrt(count));
  const int rows = count / columns + 2;
  const double pitch = kind == Crowd::pile ? 8.5 : 15;
  World world({.size = {pitch * (columns + 1), pitch * rows},
               .gravity = kind == Crowd::gas ? 0 : 1000.0,
               .report_all = false,
               .threads = threads});
  world.set_through(0, 0, kind == Crowd::rain);
  const BallDef ball{.at = {pitch, world.size().y - 5},
                     .radius = 4,
                     .bounce = kind == Crowd::pile ? 0.1 : 1,
                     .friction = kind == Crowd::pile ? 0.2 : 0};
  for (const BallId id : add_rows(world, ball, count, columns, pitch)) {
    world.set_velocity(id, (kind == Crowd::pile ? 20 : 200) * heading(137.5 * id.slot));
  }
  return world;
}

TEST(Threads, ChangeNoBit) {
  for (const auto& [kind, count] :
       {std::pair{Crowd::gas, 40'009}, {Crowd::pile, 9001}, {Crowd::rain, 100'003}}) {
    std::set<std::uint64_t> hashes;
    for (const int threads : {1, 2, 5}) {
      World world = crowd(kind, count, threads);
      run(world, kind == Crowd::pile ? 0.2 : 0.1);
      hashes.insert(world.hash());
    }
    EXPECT_EQ(hashes.size(), 1U) << count;
  }
}

/// Allocations in the second after `settling` seconds.
std::size_t allocations_once_steady(Crowd kind, int count, int threads, double settling) {
  const std::size_t at_first = allocations();
  World world = crowd(kind, count, threads);
  run(world, settling);
  const std::size_t once_steady = allocations();
  EXPECT_GT(once_steady, at_first);
  run(world, 1);
  return allocations() - once_steady;
}

TEST(ASteadyTick, AllocatesNothing) {
  EXPECT_EQ(allocations_once_steady(Crowd::gas, 1001, 1, 3), 0U);
  EXPECT_EQ(allocations_once_steady(Crowd::pile, 1001, 1, 3), 0U);
  EXPECT_EQ(allocations_once_steady(Crowd::pile, 5003, 1, 3), 0U);
  EXPECT_EQ(allocations_once_steady(Crowd::rain, 30'011, 2, 3), 0U);
}

TEST(ALargeGas, AllocatesOnlyWhenATileIsBusierThanAnyBefore) {
  EXPECT_LT(allocations_once_steady(Crowd::gas, 30'011, 1, 0.5), ticks_per_second / 2U);
}

}  // namespace
}  // namespace carom::oracle
