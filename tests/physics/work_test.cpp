// What a tick's impacts cost, as the world counts it.

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "physics/stages.hpp"

namespace carom::physics {
namespace {

TEST(ABlockThatLands, IsHandedToTheSolverBeforeItsImpactsPileUp) {
  Model model({.size = {300, 600}, .gravity = 1200});
  Random random(1);
  for (int i = 0; i < 600; ++i) {
    const int row = i / 24;
    model.balls.add({.at = {11 + 12.1 * (i % 24), 580 - 12.1 * row},
                     .velocity = {random.between(-5, 5), 900},
                     .radius = random.between(5, 6),
                     .bounce = 0.4,
                     .friction = 0.1});
  }
  Stages stages;
  for (int tick = 0; tick < 30; ++tick) {
    const std::uint32_t allowed = model.work_kept() + work_of_tick(600);
    stages.play(model, Workers(1));
    EXPECT_LE(allowed - model.work_left, work_of_tick(600) / 8) << tick;
  }
}

TEST(ABlowOnALongChain, IsSolvedOnlyAsFarAsItsBendsLetItReach) {
  const auto work_with_bends_of = [](double degrees) {
    Model model({.size = {3000, 3000}});
    Vec2 at{100, 1500};
    BallId last{};
    for (int i = 0; i < 250; ++i, at += direction(i % 2 == 0 ? degrees / 2 : -degrees / 2) * 10) {
      const BallId bead = model.balls.add({.at = at, .radius = 3});
      const TieDef tie{{std::exchange(last, bead)}, {bead}, TieDef::Kind::rod, 10, 0};
      if (i == 0) continue;
      model.ties.add(tie);
      model.note_tie(tie);
    }
    model.balls.add({.at = {93, 1500}, .velocity = {300, 0}, .radius = 3});
    const std::uint32_t allowed = model.work_kept() + work_of_tick(251);
    Stages().play(model, Workers(1));
    return allowed - model.work_left;
  };
  EXPECT_LT(work_with_bends_of(60), 0.6 * work_with_bends_of(0));
}

TEST(AChainThatFallsOnItself, IsHandedToTheSolverToo) {
  Model model({.size = {800, 1600}, .gravity = 900});
  BallId last{};
  for (int i = 0; i < 150; ++i) {
    const BallId bead = model.balls.add(
        {.at = {400 + 0.01 * i, 1590 - 10.0 * i}, .radius = 5, .bounce = 0.2, .friction = 0.3});
    const TieDef tie{
        {std::exchange(last, bead)}, {bead}, TieDef::Kind::rod, std::hypot(10, 0.01), 0};
    if (i == 0) continue;
    model.ties.add(tie);
    model.note_tie(tie);
  }
  Stages stages;
  std::size_t work = 0;
  for (int tick = 0; tick < 300; ++tick) {
    work += model.work_kept() + work_of_tick(150);
    stages.play(model, Workers(1));
    work -= model.work_left;
  }
  EXPECT_LE(work / 300, work_of_tick(150) / 100);
}

/// The sweeps after which a blow to a corner of a packed square of balls has been solved.
int sweeps_to_solve(bool extrapolated) {
  Model model({});
  System system;
  for (std::uint32_t i = 0; i < 36; ++i) {
    const std::uint32_t row = i / 6;
    model.balls.add(
        {.at = {100 + 20.0 * (i % 6) + 10.0 * row, 100 + std::sqrt(300.0) * row}, .radius = 10});
    system.add_ball(model, i, {model.balls.at(i), i == 0 ? Vec2{400, 200} : Vec2{}}, 0, 0);
    for (std::uint32_t j = 0; j < i; ++j) {
      if (length(model.balls.at(i) - model.balls.at(j)) > 21) continue;
      system.constraints.push_back(system.contact(model, {}, j + 1, i + 1));
      system.linearise(model, system.constraints.back(), {});
    }
  }
  const auto each = [&](auto visit) {
    for (std::uint32_t i = 0; i < system.constraints.size(); ++i) visit(i);
  };
  Extrapolation extrapolation;
  int sweeps = 0;
  for (double changed = never; changed > solved_speed && sweeps < 10'000; ++sweeps) {
    if (extrapolated) extrapolation.before_sweep(system, sweeps, each);
    changed = 0;
    for (Constraint& c : system.constraints) changed = std::max(changed, system.relax(c));
  }
  return sweeps;
}

TEST(LoopsOfContacts, TakeAThirdFewerSweepsWithExtrapolation) {
  EXPECT_LT(3 * sweeps_to_solve(true), 2 * sweeps_to_solve(false));
}

TEST(ASeesaw, ThatIsStruckCostsNothingForTheBallsThatItCannotReach) {
  const auto work_among = [](int bystanders) {
    Model model({});
    model.walls.add({.at = {400, 300}, .shape = Box{{400, 8}}, .mount = {.mass = 1000}});
    model.walls.refresh();
    model.balls.add({.at = {500, 287.5}, .velocity = {0, 100}});
    for (int i = 0; i < bystanders; ++i) model.balls.add({.at = {310.0 + 20 * i, 200}});
    Stages().play(model, Workers(1));
    EXPECT_NE(model.walls[Walls::edge_count].def.spin, 0);
    return work_saved * work_of_tick(model.balls.size()) - model.work_left;
  };
  EXPECT_EQ(work_among(10), work_among(0));
}

TEST(ABallSeatedInTheGapOfARing, HoldsUpNoSearchAsItRollsOverEitherTip) {
  Model model({});
  model.walls.add({.shape = Ring{.radius = 200, .gaps = {20}}});
  model.walls.refresh();
  const Wall& ring = model.walls[Walls::edge_count];
  const Piece& arc = ring.geometry->pieces.front();
  const Vec2 seat{100, 0};
  for (const double speed : {-3, 3}) {
    const double radius = arc.nearest(seat).distance;
    EXPECT_TRUE(
        time_to_piece({seat, {0, speed}}, ring, ring.pose(0), arc, 0, radius, 0.01).touches);
  }
}

TEST(ABallThatSlidesRoundARingAtTheSpeedLimit, IsChargedForEachOtherThatItLooksAt) {
  const auto seconds_played = [](int bystanders) {
    Model model({});
    model.work_left = 0;
    model.walls.add({.at = {400, 300}, .shape = Ring{.radius = 282}});
    model.walls.refresh();
    model.balls.add({.at = {670, 300}, .velocity = {0, max_speed}, .radius = 10});
    for (int i = 0; i < bystanders; ++i)
      model.balls.add({.at = Vec2{400, 300} + direction(6.0 * i) * 240, .radius = 5});
    return Stages().play(model, Workers(1));
  };
  EXPECT_LT(seconds_played(60), seconds_played(0) / 3);
}

TEST(AGasAtTheSpeedLimit, IsChargedForItsSearchesAsWellAsItsImpacts) {
  World world({.size = {800, 800}});
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const int row = i / 20;
    world.add_ball({.at = {20.0 + 38 * (i % 20), 40.0 + 76 * row},
                    .velocity = direction(random.between(0, 360)) * max_speed,
                    .radius = 8});
  }
  for (int tick = 0; tick < 20; ++tick) world.tick();  // which spends what was saved
  EXPECT_TRUE(world.limits_met().work);
  EXPECT_GT(world.hits().size(), 1000U);
  EXPECT_LT(world.hits().size(), 5000U);
}

TEST(ANet, IsSolvedInLanesHoweverManyBallsLieOnIt) {
  Model model({.gravity = 1000});
  constexpr int columns = 30;
  std::vector<BallId> knots;
  for (int i = 0; i < 4 * columns; ++i) {
    const int row = i / columns;
    knots.push_back(
        model.balls.add({.at = {100.0 + 12 * (i % columns), 300.0 + 12 * row}, .radius = 5}));
    for (const int before : {i % columns > 0 ? i - 1 : -1, i - columns}) {
      if (before < 0) continue;
      const TieDef tie{{knots[before]}, {knots[i]}, TieDef::Kind::string, 12, 0};
      model.ties.add(tie);
      model.note_tie(tie);
    }
  }
  for (int i = 0; i < 10 * columns; ++i) {
    const int row = i / columns;
    model.balls.add({.at = {100.0 + 12 * (i % columns), 290.0 - 10 * row}, .radius = 5});
  }
  const Workers workers(1);
  BroadPhase broad;
  broad.find(model, workers);
  ContactFinder().find(model, broad, workers);
  Islands islands;
  islands.form(model, broad);
  ASSERT_EQ(islands.all.size(), 1U);
  islands.load(model, islands.all[0], 0);
  EXPECT_TRUE(islands.in_net(0));
}

TEST(TwentyBallsInAJar, AreSolvedAsAPileUnlessOneIsFarHeavier) {
  for (const double mass : {100, 10'000}) {
    Model model({.size = {125, 300}, .gravity = 1000});
    for (int i = 0; i < 20; ++i) {
      const int row = i / 5;
      model.balls.add({.at = {12.0 + 23 * (i % 5) + 8 * (row % 2), 285.0 - 23 * row},
                       .radius = 10,
                       .mass = i == 0 ? mass : 100,
                       .bounce = 0.2});
    }
    Stages stages;
    for (int tick = 0; tick < 60; ++tick) stages.play(model, Workers(1));
    EXPECT_EQ(model.balls.details[0].firmness > 0, mass == 100);
  }
}

TEST(ElasticBallsOnADullFloor, SettleWithoutThousandsOfImpactsInATick) {
  Model model({.size = {400, 300}, .gravity = 1000, .edges = {.bottom = {.bounce = 0.3}}});
  Random random(1);
  for (int i = 0; i < 160; ++i) {
    const int row = i / 20;
    model.balls.add({.at = {10 + 19.0 * (i % 20) + random.between(0, 3), 290.0 - 19 * row}});
  }
  Stages stages;
  std::size_t work = 0;
  for (int tick = 0; tick < 480; ++tick) {
    const std::uint32_t before = model.work_kept() + work_of_tick(160);
    stages.play(model, Workers(1));
    work += before - model.work_left;
  }
  EXPECT_LT(work / work_of_event, 200'000U);
}

TEST(AHeapThatRainHasWedgedInABin, EndsNoFirmerThanItsWeightNeeds) {
  // All of its weight on one contact needs 14. What the last blows leave varies from 12 to 30.
  double mean = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Model model({.size = {26, 3000}, .gravity = 900});
    Random random(seed);
    for (int i = 0; i < 50; ++i) {
      model.balls.add({.at = {random.between(12, 14), 2400.0 - 48 * i},
                       .radius = random.between(4, 5),
                       .bounce = 0.5,
                       .friction = 0.2});
    }
    Stages stages;
    for (int tick = 0; tick < 360; ++tick) stages.play(model, Workers(1));
    EXPECT_GT(model.balls.details[0].firmness, 0) << seed;
    mean += model.balls.details[0].firmness / 8;
  }
  EXPECT_LT(mean, 24);
}

TEST(AHeapInAFunnel, HasContactsOnlyWithTheWallsThatItLiesOn) {
  Model model({.size = {400, 400}, .gravity = 900});
  model.walls.add({.at = {200, 390}, .shape = Outline{{{{{{-200, -300}}, {}, {{200, -300}}}}}}});
  model.walls.refresh();
  Random random(1);
  for (int row = 3; row < 24; ++row) {
    for (int i = -row / 2; i <= row / 2; ++i) {
      model.balls.add(
          {.at = {200.0 + 11 * i, 390.0 - 11 * row}, .radius = random.between(4, 5), .bounce = 0});
    }
  }
  Stages stages;
  for (int tick = 0; tick < 120; ++tick) stages.play(model, Workers(1));
  const auto on_walls = std::ranges::count_if(model.contacts.all, &Contact::on_wall);
  EXPECT_GT(on_walls, 20);
  EXPECT_LT(on_walls, model.balls.size() / 4);
}

TEST(APileInAWatchedZone, IsWatchedOnlyWhereItMayCrossIn) {
  Model model({.size = {200, 200}, .gravity = 900, .report_all = false});
  model.walls.add({.at = {100, 200}, .shape = Box{{180, 100}}, .group = 1, .solid = false});
  model.walls.refresh();
  model.groups.set(0, 1, Groups::watched, true);
  Random random(1);
  for (int i = 0; i < 180; ++i) {
    const int row = i / 18;
    model.balls.add({.at = {6.0 + 11 * (i % 18), 194.0 - 11 * row},
                     .velocity = {random.between(-50, 50), 0},
                     .radius = random.between(4, 5),
                     .bounce = 0});
  }
  Stages stages;
  const Workers workers(1);
  for (int tick = 0; tick < 60; ++tick) stages.play(model, workers);
  ASSERT_GT(model.balls.details[0].firmness, 0);
  ASSERT_GT(model.log.pending().size(), 100U);

  BroadPhase broad;
  ContactFinder finder;
  Workspace space;
  broad.find(model, workers);
  finder.find(model, broad, workers);
  space.islands.form(model, broad);
  Impacts(model, broad, space).run(finder.loose, workers);
  EXPECT_LT(std::ranges::count(space.watches.all, none, &Watches::Watch::other), 50);
}

TEST(ARowOfTwenty, ThatIsStruckAgainAndAgainIsAPileOnlyIfItStands) {
  for (const bool stands : {true, false}) {
    Model model({.size = {stands ? 10.0 : 4000.0, 800}, .gravity = 1000});
    const Vec2 along = stands ? Vec2{0, -1} : Vec2{-1, 0};
    const auto add = [&](double px, double speed) {
      model.balls.add({.at = Vec2{stands ? 5.0 : 3000.0, 795} + along * px,
                       .velocity = along * -speed,
                       .radius = 5,
                       .bounce = 0.1});
    };
    for (int i = 0; i < 20; ++i) add(10 * i, stands ? 0 : 100);
    for (int i = 0; i < 6; ++i) add(240 + 60 * i, 600);
    Stages stages;
    for (int tick = 0; tick < 120; ++tick) stages.play(model, Workers(1));
    EXPECT_EQ(model.balls.details[10].firmness > 0, stands);
  }
}

}  // namespace
}  // namespace carom::physics
