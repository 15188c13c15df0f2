// Rods, strings and springs.

#include <algorithm>
#include <numbers>
#include <numeric>

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

using Kind = TieDef::Kind;

constexpr Vec2 hook{400, 100};

/// Beads of mass 1, each `step` from the last, that hang from the hook.
std::vector<BallId> add_chain(World& world, int count, Vec2 step, Kind kind = Kind::rod) {
  std::vector<BallId> beads;
  TieEnd last{.at = hook};
  for (int i = 1; i <= count; ++i) {
    beads.push_back(world.add_ball({.at = hook + step * i, .radius = 2, .mass = 1}));
    world.add_tie({last, {.ball = beads.back()}, kind});
    last = {.ball = beads.back()};
  }
  return beads;
}

/// Seconds for a pendulum that is let go from the horizontal to come back.
double wide_period(double arm, double gravity) {
  return 4 * std::sqrt(arm / gravity) * 1.8540746773;  // the elliptic integral K(sin 45°)
}

/// `store` is the energy of its swing.
void expect_lasting(World& world, double store) {
  const Drift drift = drift_of(world, 600, energy);
  EXPECT_LE(drift.worst / store, 1e-3);
  EXPECT_NEAR(drift.trend / store, 0, 2e-4);
}

TEST(APendulum, IsBackAfterTenPeriods) {
  World world({.gravity = 1000});
  const BallId bob = add_chain(world, 1, {200, 0})[0];
  run(world, 10 * wide_period(200, 1000));
  EXPECT_TRUE(near(world.ball(bob).at, {600, 100}, 0.2));
}

TEST(APendulum, PullsThreeTimesItsWeightAtTheBottom) {
  World world({.gravity = 1000});
  add_chain(world, 1, {200, 0});
  const TieId rod = world.ties()[0];
  EXPECT_NEAR(peak(world, 2, [&](const World& now) { return now.tie(rod).tension; }), 3000, 10);
}

TEST(APendulum, KeepsItsEnergyForTenMinutesWithNoDrift) {
  for (const auto& [kind, angle] : {std::pair{Kind::rod, 90.0}, {Kind::string, 10.0}}) {
    SCOPED_TRACE(trying(angle));
    World world({.gravity = 1000});
    add_chain(world, 1, 200 * heading(90 - angle), kind);
    expect_lasting(world, 1000 * 200 * (1 - std::cos(radians(angle))));
  }
}

TEST(ADoublePendulum, KeepsItsEnergyForTenMinutesWithNoDrift) {
  World world({.gravity = 1000, .edges = no_edges});
  world.set_through(0, 0);
  add_chain(world, 2, {120, 0});
  expect_lasting(world, 1000 * (120 + 240));
  EXPECT_LE(stretch(world), 1e-3);
}

World on_a_spring(double damping) {
  World world;
  const BallId ball = world.add_ball({.at = {450, 300}, .mass = 100});
  world.add_tie({{.ball = ball}, {.at = {200, 300}}, Kind::spring, 200, 10'000, damping});
  return world;
}

TEST(ASpring, KeepsHookesTime) {
  World world = on_a_spring(0);
  run(world, 10);
  EXPECT_TRUE(near(centre_of_mass(world), {400 + 50 * std::cos(100.0), 300}, 0.2));
}

TEST(ASpring, KeepsItsEnergyForTenMinutesWithNoDrift) {
  World world = on_a_spring(0);
  expect_lasting(world, 10'000 * 50 * 50 / 2.0);
}

TEST(ASpring, ThatIsStiffLosesNothingAsItsBallBounces) {
  World world;
  world.add_wall({{400, 300}, Box{{20, 600}}});
  world.add_tie(
      {{.ball = world.add_ball({.at = {600, 300}})}, {.at = {100, 300}}, Kind::spring, 250, 1e5});
  const double at_first = energy(world);
  EXPECT_GT(record(world, 20).size(), 200U);
  EXPECT_NEAR(energy(world) / at_first, 1, 1e-3);
}

TEST(ASpring, DiesAwayAsItsDampingSays) {
  World world = on_a_spring(200);
  run(world, 2);
  const double rate = std::sqrt(99.0);  // radians/s
  const double swing = 50 * std::exp(-2) * (std::cos(2 * rate) + std::sin(2 * rate) / rate);
  EXPECT_TRUE(near(centre_of_mass(world), {400 + swing, 300}, 0.05));
}

TEST(ASpring, HoweverStiffGainsNoEnergy) {
  for (const double stiffness : {1e4, 1e7, 1e10}) {
    World world;
    const BallId ball = world.add_ball({.at = {401, 300}, .velocity = {0, 100}, .mass = 1});
    world.add_tie({{.ball = ball}, {.at = {200, 300}}, Kind::spring, 200, stiffness});
    const double at_first = energy(world);
    EXPECT_LE(peak(world, 2, energy) / at_first, 1.01) << stiffness;
  }
}

TEST(AJelly, OfElasticBallsOnSpringsKeepsItsEnergyAsItTumblesOffAPeg) {
  constexpr double stiffness = 50'000;
  constexpr double pitch = 18;
  for (const int side : {6, 12}) {
    World world({.gravity = 900});
    world.add_wall({.at = {380, 480}, .shape = Circle{60}});
    const auto beads = add_rows(world, {.at = {320, 260}, .radius = 7}, side * side, side, pitch);
    for (int i = 0; i < side * side; ++i) {
      for (const int next : {(i + 1) % side == 0 ? side * side : i + 1, i + side}) {
        if (next >= side * side) continue;
        world.add_tie({{.ball = beads[i]}, {.ball = beads[next]}, Kind::spring, pitch, stiffness});
      }
    }
    const double at_first = energy(world);
    run(world, 3);
    EXPECT_NEAR(energy(world) / at_first, 1, 0.002) << side;
  }
}

TEST(ARod, ThatBreaksUnderABlowLetsNeitherBallThroughTheOther) {
  for (const double length : {16.0, 17.0, 24.0}) {
    for (const double bounce : {0.3, 1.0}) {
      SCOPED_TRACE(trying(length, bounce));
      World world({.gravity = 1000});
      const BallId upper = world.add_ball({.at = {400, 100}, .bounce = bounce});
      const BallId lower = world.add_ball({.at = {400, 100 + length}, .bounce = bounce});
      const TieId rod = world.add_tie({.from = {upper}, .to = {lower}, .breaks = 1e6});
      EXPECT_LE(peak(world, 1.5, overlap), 0.01);
      EXPECT_FALSE(world.contains(rod));
      EXPECT_LT(world.ball(upper).at.y, world.ball(lower).at.y);
    }
  }
}

TEST(ARod, ThatHasBrokenDoesNotPullItsBallsBack) {
  World world;
  const BallId first = world.add_ball({.at = {100, 300}, .velocity = {-500, 0}});
  const BallId second = world.add_ball({.at = {116.5, 300}, .velocity = {-500, 0}});
  world.add_tie({.from = {first}, .to = {second}, .breaks = 1e5});
  const double before = energy(world);
  run(world, 0.5);
  EXPECT_GT(energy(world) / before, 0.97);
}

TEST(AString, LetsABallFallAndThenHoldsItWithoutABounce) {
  World world({.gravity = 1000});
  const BallId ball = world.add_ball({.at = {400, 200}});
  const TieId string = world.add_tie({{.ball = ball}, {.at = hook}, Kind::string, 200});
  run(world, 0.4);
  EXPECT_TRUE(near(world.ball(ball).at, {400, 280}));
  run(world, 0.1);
  EXPECT_TRUE(near(world.ball(ball).at, {400, 300}, 0.01));
  const auto off = [&](const World& now) { return length(now.ball(ball).at - Vec2{400, 300}); };
  EXPECT_LE(peak(world, 2, off), 0.01);
  EXPECT_NEAR(world.tie(string).tension, 64 * 1000, 1);
}

TEST(AChain, OfTwoHundredBearsAHundredTimesABeadsMass) {
  for (const Kind kind : {Kind::rod, Kind::string}) {
    World world({.size = {800, 1200}, .gravity = 1000});
    const BallId end = add_chain(world, 200, {0, 5}, kind).back();
    world.set_mass(end, 100);
    const auto sag = [&](const World& now) { return length(now.ball(end).at - hook) - 1000; };
    EXPECT_LE(peak(world, 2, sag), 1);
    EXPECT_NEAR(world.tie(world.ties()[0]).tension / (299 * 1000), 1, 0.01);
  }
}

TEST(AChain, OfTwoHundredKeepsItsLengthAsItSwings) {
  World world({.size = {1200, 1200}, .gravity = 1000});
  world.set_mass(add_chain(world, 200, 5 * heading(70)).back(), 100);
  const auto extra = [](const World& now) {
    double sum = -1000;
    for (const TieId id : now.ties()) sum += length(now.tie(id).to - now.tie(id).from);
    return sum;
  };
  const double at_first = energy(world);
  EXPECT_LE(peak(world, 2, extra), 1);
  EXPECT_NEAR(energy(world) / at_first, 1, 0.01);
}

/// Lays a square of beads, each on rods to its neighbours.
std::vector<BallId> add_sheet(World& world, const BallDef& bead, int side, double pitch) {
  const auto beads = add_rows(world, bead, side * side, side, pitch);
  for (int i = 0; i < side * side; ++i) {
    if (i % side > 0) world.add_tie({{beads[i]}, {beads[i - 1]}});
    if (i >= side) world.add_tie({{beads[i]}, {beads[i - side]}});
  }
  return beads;
}

TEST(ACloth, OfFiftyByFiftyBeadsHolds) {
  World world({.size = {800, 800}, .gravity = 1000});
  for (const BallId bead : add_sheet(world, {.at = {150, 540}, .radius = 2}, 50, 10)) {
    const Vec2 at = world.ball(bead).at;
    if (at.y == 50) world.add_tie({{bead}, {.at = at - Vec2{0, 10}}});
    world.set_velocity(bead, {(at.y - 40) / 5, 0});
  }
  const double at_first = energy(world);
  const double height = centre_of_mass(world).y;
  EXPECT_LE(peak(world, 1, stretch), 0.02);
  EXPECT_LE(energy(world) / at_first, 1.001);
  EXPECT_LE(centre_of_mass(world).y, height + 2.5);
  expect_no_limit(world);
}

/// Lays a chain of rods from `bead` on.
void add_free_chain(World& world, BallDef bead, int count, Vec2 link) {
  BallId last = world.add_ball(bead);
  for (int i = 1; i < count; ++i) {
    bead.at += link;
    const BallId next = world.add_ball(bead);
    world.add_tie({{std::exchange(last, next)}, {next}});
  }
}

TEST(AnElasticChain, OfAnyLengthKeepsTheEnergyOfABlowFromTheSide) {
  for (const int count : {90, 110, 120, 200}) {
    World world({.edges = no_edges});
    world.add_ball({.at = {110.0 + 5 * count, 100}, .velocity = {0, 400}, .radius = 20});
    add_free_chain(world, {.at = {110, 200}, .radius = 4, .mass = 400}, count, {10, 0});
    const double before = energy(world);
    EXPECT_LE(drift_of(world, 0.5, energy).worst / before, 0.02) << count;
  }
}

TEST(ALivelyChain, BouncesAsWellHoweverLong) {
  for (const int count : {60, 70, 90}) {
    World world({.size = {1600, 900}, .gravity = 900});
    add_free_chain(world, {.at = {300, 300}, .radius = 5, .bounce = 0.99}, count, {12, 2});
    const double before = energy(world);
    run(world, 2);
    EXPECT_GT(energy(world) / before, 0.95) << count;
  }
}

TEST(ASheetOfRods, ThatIsDullLandsDeadAndSlidesOn) {
  for (const int side : {8, 10, 20}) {
    SCOPED_TRACE(trying(side));
    World world({.size = {2000, 600}, .gravity = 900});
    const BallDef bead{.at = {200, 340}, .velocity = {100, 0}, .radius = 6, .bounce = 0};
    add_sheet(world, bead, side, 14);
    const auto rising = [](const World& now) { return -momentum(now).y; };
    const double mass = 36.0 * side * side;
    EXPECT_LE(peak(world, 1.2, rising) / mass, 0.15 * 676);  // of its speed as it lands
    EXPECT_NEAR(momentum(world).x / mass, 100, 0.1);
  }
}

TEST(AHangingCradle, PassesTheWholeSwingOn) {
  for (const Kind kind : {Kind::rod, Kind::string}) {
    for (const int lifted : {1, 2, 3}) {
      SCOPED_TRACE(trying(static_cast<int>(kind), lifted));
      World world({.gravity = 1000});
      const auto place = [](int i, double angle) {
        return Vec2{300.0 + 40 * i, 100} + 200 * heading(angle);
      };
      for (int i = 0; i < 5; ++i) {
        const BallId ball = world.add_ball({.at = place(i, i < lifted ? 180 : 90), .radius = 20});
        world.add_tie({{.ball = ball}, {.at = {300.0 + 40 * i, 100}}, kind});
      }
      run(world, wide_period(200, 1000) / 2);
      const std::vector<Ball> balls = balls_of(world);
      for (int i = 0; i < 5; ++i) {
        EXPECT_TRUE(near(balls[i].at, place(i, i < 5 - lifted ? 90 : 0), 0.5)) << i;
      }
    }
  }
}

TEST(BallsThatAreTiedToTheFloorWhereverTheyHitIt, ComeToRestUnderTheirHeap) {
  for_seeds(4, [](std::uint64_t seed) {
    World world({.gravity = 900});
    Random random(seed);
    for (int i = 0; i < 200; ++i) {
      world.add_ball({.at = {random.between(8, 792), random.between(8, 592)},
                      .radius = 8,
                      .bounce = 0.4,
                      .friction = 0.2});
    }
    for (int tick = 0; tick < 480; ++tick) {
      world.tick();
      for (const Hit& hit : std::vector(world.hits().begin(), world.hits().end())) {
        if (hit.wall != world.edge(Side::bottom)) continue;
        world.add_tie({.from = {.ball = hit.ball}, .to = {.at = {world.ball(hit.ball).at.x, 600}}});
      }
      ASSERT_LE(fastest(world), 1200);  // the highest lands at 1,030 px/s
    }
    EXPECT_LE(stretch(world), 0.05);
  });
}

TEST(AGasOfDumbbells, KeepsItsEnergy) {
  World world({.size = {300, 300}});
  Random random(1);
  for (int i = 0; i < 36; ++i) {
    const int row = i / 6;
    BallDef ball{.at = {20.0 + 50 * (i % 6), 25.0 + 50 * row},
                 .velocity = heading(random.between(0, 360)) * 600,
                 .radius = 5};
    const BallId first = world.add_ball(ball);
    ball.at.x += 12;
    world.add_tie({.from = {.ball = first}, .to = {.ball = world.add_ball(ball)}});
  }
  const double at_first = energy(world);
  run(world, 10);
  EXPECT_NEAR(energy(world) / at_first, 1, 3e-4);
}

TEST(AHangingCradle, WithGapsOfAHairSendsOutAsManyAsStrikeItEveryTime) {
  for (const double gap : {0.001, 0.01, 0.05, 0.1}) {
    for (const int lifted : {1, 2}) {
      World world({.gravity = 1000});
      for (int i = 0; i < 5; ++i) {
        const Vec2 nail{300 + (40 + gap) * i, 100};
        const BallId ball =
            world.add_ball({.at = nail + 200 * heading(i < lifted ? 180 : 90), .radius = 20});
        world.add_tie({{.ball = ball}, {.at = nail}});
      }
      for (int strike = 1; strike <= 7; ++strike) {
        run(world, wide_period(200, 1000) / 2);
        int out = 0;
        for (const Ball& ball : balls_of(world)) out += ball.at.y < 299 ? 1 : 0;
        ASSERT_EQ(out, lifted) << trying(gap, strike);
      }
    }
  }
}

TEST(ATiedBall, IsStruckAsIfItCouldOnlyMoveAcrossItsRod) {
  World world;
  const BallId bob = add_chain(world, 1, {0, 200})[0];
  const Vec2 aim = heading(60);
  const BallId shot = world.add_ball({Vec2{400, 300} - 13.9 * aim, 300 * aim, 2, 1});
  run(world, 4 * tick_seconds);
  // Along the shot, the bob yields as a mass of 1 / cos² 60° would.
  const double impulse = 2 * 300 / 1.25;
  EXPECT_TRUE(near(world.ball(shot).velocity, (300 - impulse) * aim, 1e-3));
  EXPECT_NEAR(length(world.ball(bob).velocity), impulse / 2, 1e-2);
}

/// Beads in a level row, on rods from one end to the other.
std::vector<BallId> add_bridge(World& world, const TieEnd& from, Vec2 start, double span,
                               int count) {
  const double pitch = span / (count + 1);
  const auto beads =
      add_rows(world, {.at = start + Vec2{pitch, 0}, .radius = 0.48 * pitch}, count, count, pitch);
  TieEnd last = from;
  for (const BallId id : beads) {
    world.add_tie({last, {.ball = id}});
    last = {.ball = id};
  }
  world.add_tie({last, {.at = start + Vec2{span, 0}}});
  return beads;
}

TEST(AStraightBridgeOfRods, KeepsTheLengthOfEachUnderALoad) {
  World world({.gravity = 900});
  add_bridge(world, {.at = {100, 300}}, {100, 300}, 600, 59);
  world.add_ball({.at = {400, 100}, .radius = 40, .bounce = 0});
  EXPECT_LE(peak(world, 3, stretch), 0.005);
}

TEST(AStraightBridgeOfRods, ThatIsPulledApartGivesEvenlyAndQuietly) {
  World world({.gravity = 900});
  const WallId post =
      world.add_wall({.at = {100, 300}, .shape = Circle{1}, .velocity = {-30, 0}, .solid = false});
  add_bridge(world, {.wall = post}, {100, 300}, 600, 39);
  EXPECT_LE(peak(world, 2, fastest), 100);
  EXPECT_LE(stretch(world), 0.12);  // of the whole, 0.1
}

TEST(AStraightBridgeOfRods, ThatIsPulledApartIsNotFlungAboutByWhatItMeets) {
  for (const int count : {9, 39}) {
    for (const bool peg : {false, true}) {
      SCOPED_TRACE(trying(count, peg));
      World world({.gravity = 900});
      const WallId post =
          world.add_wall({.at = {100, 300}, .velocity = {-50, 300}, .solid = false});
      add_bridge(world, {.wall = post}, {100, 300}, 300, count);
      if (peg) world.add_wall({.at = {250, 380}, .shape = Circle{20}});
      // It meets the peg after 0.3 s, and is plucked off it after 0.8; or else the edge after 1.
      EXPECT_LE(peak(world, peg ? 0.7 : 1.2, fastest), 2000);
      EXPECT_FALSE(world.limits_met().work);
    }
  }
}

TEST(AStraightNetOfRods, HangsStillBetweenItsEnds) {
  World world({.gravity = 900});
  std::vector<BallId> above;
  for (const double y : {270, 300, 330}) {
    const auto row = add_bridge(world, {.at = {100, y}}, {100, y}, 600, 19);
    for (std::size_t i = 0; i < above.size(); ++i)
      world.add_tie({{.ball = above[i]}, {.ball = row[i]}});
    above = row;
  }
  EXPECT_LE(peak(world, 4, stretch), 0.005);
  EXPECT_LE(fastest(world), 20);
}

TEST(AString, BetweenBallsThatTouchLeavesThemSolid) {
  World world;
  const BallId left = world.add_ball({.at = {390, 300}, .velocity = {20, 0}, .radius = 10});
  const BallId right = world.add_ball({.at = {410, 300}, .radius = 10});
  world.add_tie({{.ball = left}, {.ball = right}, TieDef::Kind::string});
  EXPECT_LE(peak(world, 1, overlap), 0.001);
  EXPECT_TRUE(near(world.ball(right).velocity, {10, 0}));
}

TEST(AString, BetweenBallsThatPassThroughEachOtherGoesSlackHoweverShort) {
  World world;
  world.set_through(0, 0);
  const BallId left = world.add_ball({.at = {390, 300}, .velocity = {20, 0}, .radius = 10});
  const BallId right = world.add_ball({.at = {405, 300}, .radius = 10});
  world.add_tie({{.ball = left}, {.ball = right}, TieDef::Kind::string});
  run(world, 1);
  EXPECT_TRUE(near(world.ball(left).at, {410, 300}));
  EXPECT_TRUE(near(world.ball(right).at, {405, 300}));
}

TEST(AStraightBridgeOfRods, GivesNoEnergyToWhatLandsOnIt) {
  for (const int count : {10, 40}) {
    for_seeds(3, [count](std::uint64_t seed) {
      World world({.gravity = 900});
      add_bridge(world, {.at = {150, 400}}, {150, 400}, 500, 19);
      Random random(seed);
      for (int i = 0; i < count; ++i) {
        world.add_ball({.at = {random.between(200, 600), random.between(150, 350)},
                        .radius = 10,
                        .bounce = 0.5});
      }
      const double at_first = energy(world);
      EXPECT_LE(peak(world, 3, energy), 1.001 * at_first) << count;
    });
  }
}

TEST(AWinch, LiftsAWallWithAMassAndItsLoadByARopeOfAnyNumberOfBeads) {
  for (const int beads : {0, 1, 8}) {
    SCOPED_TRACE(trying(beads));
    World world({.gravity = 900});
    const WallId lift =
        world.add_wall({.at = {400, 410}, .shape = Box{{200, 10}}, .mount = {300, Freedom::y}});
    const BallId load = world.add_ball({.at = {450, 395}, .radius = 10, .bounce = 0});
    TieEnd last{.at = {400, 50}};
    for (int i = 1; i <= beads + 1; ++i) {
      TieEnd next{.wall = lift};
      if (i <= beads) next = {.ball = world.add_ball({.at = {400, 50 + 360.0 * i / (beads + 1)}})};
      world.add_tie({std::exchange(last, next), next, TieDef::Kind::string});
    }
    world.tick();
    for (const TieId id : world.ties()) {
      TieDef tie = world.tie(id).definition;
      *tie.length /= 2;
      world.set_tie(id, tie);
    }
    EXPECT_LE(peak(world, 4, fastest), 20);
    EXPECT_NEAR(world.wall(lift).at.y, 230, 0.5);
    EXPECT_TRUE(near(world.ball(load).at, {450, 215}, 0.5));
  }
}

TEST(AWinch, DrawsAWallOfAnyShapeAlongEitherFreedom) {
  for (const Shape& shape : {Shape{Box{{200, 20}}}, Shape{Circle{100}}, Shape{Ring{100}}}) {
    for (const Freedom moves : {Freedom::y, Freedom::turn}) {
      SCOPED_TRACE(trying(shape.index(), moves == Freedom::y));
      World world;
      const WallId wall = world.add_wall({.at = {400, 400}, .shape = shape, .mount = {200, moves}});
      TieDef rod{.from = {.wall = wall, .at = {100, 0}}, .to = {.at = {500, 50}}, .length = 350};
      const TieId tie = world.add_tie(rod);
      for (int tick = 0; tick < 100; ++tick) {
        *rod.length -= 0.5;
        world.set_tie(tie, rod);
        world.tick();
      }
      EXPECT_NEAR(length(world.tie(tie).to - world.tie(tie).from), 300, 0.5);
    }
  }
}

TEST(AWinch, StopsShortOfCrushingAHeap) {
  World world({.size = {200, 600}, .gravity = 900});
  add_grains(world, {.at = {10, 590}, .radius = 8, .bounce = 0.2}, 33, 11);
  const WallId lid =
      world.add_wall({.at = {100, 500}, .shape = Box{{200, 10}}, .mount = {300, Freedom::y}});
  world.add_tie({.from = {.at = {100, 50}}, .to = {.wall = lid}, .length = 545});
  EXPECT_LE(peak(world, 2, overlap), 0.1);
  EXPECT_GT(world.wall(lid).at.y, 540);
}

TEST(ADumbbell, KeepsItsMomentaAsItTumbles) {
  World world({.edges = no_edges});
  const BallId heavy = world.add_ball({{100, 300}, {20, -50}, 8, 4});
  const BallId light = world.add_ball({{200, 300}, {20, 300}, 8, 1});
  world.add_tie({{.ball = heavy}, {.ball = light}});
  const double at_first = angular_momentum(world);
  EXPECT_LE(drift_of(world, 20, angular_momentum).worst / at_first, 1e-6);
  EXPECT_TRUE(near(centre_of_mass(world), {520, 700}));
}

/// Elastic balls round a circle that turns at `spin` radians/s, with a rod between every two.
void add_braced_frame(World& world, int corners, double spin) {
  for (int i = 0; i < corners; ++i) {
    const Vec2 arm = 50 * heading(17 + 360.0 * i / corners);
    const std::vector<BallId> others = world.balls();
    const BallId ball = world.add_ball(
        {.at = Vec2{400, 300} + arm, .velocity = perpendicular(arm) * spin, .mass = 1});
    for (const BallId other : others) world.add_tie({{.ball = other}, {.ball = ball}});
  }
}

TEST(ABracedFrame, SpinsOnWithNoMoreTensionThanItNeeds) {
  for (const auto& [corners, spin] : {std::pair{4, 4.0}, {4, 20.0}, {6, -4.0}}) {
    SCOPED_TRACE(trying(corners, spin));
    World world({.edges = no_edges});
    add_braced_frame(world, corners, spin);
    const double before = angular_momentum(world);
    run(world, 15);
    EXPECT_NEAR(angular_momentum(world) / before, 1, 1e-4);
    for (const TieId rod : world.ties())
      EXPECT_LE(std::abs(world.tie(rod).tension), 50 * spin * spin);
  }
}

TEST(ABracedFrame, KeepsItsEnergyAsItBounces) {
  World world({.gravity = 900});
  add_braced_frame(world, 4, 4);
  const double before = energy(world);
  run(world, 30);
  EXPECT_NEAR(energy(world) / before, 1, 2e-3);
}

TEST(ATie, BreaksOnlyUnderMoreThanItBears) {
  for (const double breaks : {990.0, 1010.0}) {
    World world({.gravity = 1000});
    const BallId ball = world.add_ball({.at = {400, 200}, .mass = 1});
    const TieId tie = world.add_tie({.from = {.ball = ball}, .to = {.at = hook}, .breaks = breaks});
    world.tick();
    EXPECT_EQ(std::ranges::count(world.broken_ties(), tie), breaks < 1000 ? 1 : 0);
    run(world, 0.5);
    EXPECT_EQ(world.contains(tie), breaks > 1000);
    const double slipping = (1000 - breaks) * tick_seconds;  // px/s, as it breaks
    EXPECT_NEAR(world.ball(ball).at.y, breaks < 1000 ? 325 + slipping * 0.5 : 200, 0.01);
  }
}

TEST(ATie, TakesAKickAlongItselfWithoutARebound) {
  for (const Kind kind : {Kind::rod, Kind::string}) {
    World world;
    const BallId ahead = world.add_ball({.at = {200, 300}, .velocity = {100, 0}});
    const BallId behind = world.add_ball({.at = {170, 300}});
    world.add_tie({{.ball = ahead}, {.ball = behind}, kind});
    run(world, 2);
    for (const BallId id : {ahead, behind})
      EXPECT_TRUE(near(world.ball(id).velocity, {50, 0}, 1e-3));
    EXPECT_TRUE(near(world.ball(ahead).at, {300, 300}, 0.01));
  }
}

TEST(ATie, ThatIsFrailTakesNoMoreFromABlowThanItBears) {
  for (const bool struck : {false, true}) {
    World world;
    const BallId tied =
        world.add_ball({.at = {200, 300}, .velocity = {struck ? 0.0 : 300, 0}, .mass = 1});
    if (struck) world.add_ball({.at = {100, 300}, .velocity = {300, 0}, .mass = 1});
    world.add_tie(
        {.from = {.ball = tied}, .to = {.at = {150, 300}}, .kind = Kind::string, .breaks = 12});
    run(world, 1);
    EXPECT_TRUE(world.ties().empty());
    EXPECT_NEAR(momentum(world).x, 300 - 12 * tick_seconds, 1e-3) << struck;
  }
}

TEST(ATie, GoesWithEitherEndAndLetsTheRestFall) {
  World world({.gravity = 1000});
  const std::vector<BallId> beads = add_chain(world, 3, {0, 20});
  const WallId nail = world.add_wall({.at = {100, 100}, .shape = Circle{4}});
  const BallId lamp = world.add_ball({.at = {100, 160}});
  world.add_tie({{.wall = nail}, {.ball = lamp}});
  run(world, 2);
  world.remove(beads[1]);
  world.remove(nail);
  run(world, 0.5);
  EXPECT_EQ(world.ties().size(), 1U);
  EXPECT_TRUE(near(world.ball(beads[0]).at, {400, 120}, 0.01));
  EXPECT_TRUE(near(world.ball(beads[2]).at, {400, 285}, 0.01));
  EXPECT_TRUE(near(world.ball(lamp).at, {100, 285}, 0.01));
  EXPECT_THROW(world.add_tie({{.ball = beads[1]}, {.at = hook}}), Error);
}

TEST(ATie, OfNoLengthIsRefusedUnlessItIsASpring) {
  World world;
  const BallId ball = world.add_ball({.at = hook, .velocity = {0, 100}, .mass = 1});
  EXPECT_THROW(world.add_tie({{.ball = ball}, {.at = hook}, Kind::rod}), Error);
  EXPECT_THROW(world.add_tie({{.ball = ball}, {.at = hook}, Kind::string}), Error);
  EXPECT_THROW(world.add_tie({{.ball = ball}, {.ball = ball}, Kind::rod, 10}), Error);
  world.add_tie({{.ball = ball}, {.at = hook}, Kind::spring, 0, 25});
  run(world, 5);
  EXPECT_TRUE(near(world.ball(ball).at, hook + Vec2{0, 20 * std::sin(25.0)}, 0.1));
}

TEST(ATie, OfTheWrongLengthBringsItsEndsThereWithoutSpeed) {
  for (const Vec2 at : {hook, Vec2{400, 120}, Vec2{400, 500}}) {
    World world;
    const BallId ball = world.add_ball({.at = at});
    world.add_tie({{.ball = ball}, {.at = hook}, Kind::rod, 80});
    EXPECT_LE(peak(world, 2, fastest), exact) << at.y;
    EXPECT_LE(stretch(world), 1e-3) << at.y;
  }
}

TEST(Ties, ThatCannotAllHoldAddNoEnergy) {
  for (const Kind kind : {Kind::rod, Kind::string}) {
    World world;
    const BallId torn = world.add_ball({.at = {400, 100}, .velocity = {30, 100}});
    for (const double x : {200, 600}) world.add_tie({{.ball = torn}, {.at = {x, 100}}, kind, 100});
    const auto corners = add_rows(world, {.at = {300, 400}, .velocity = {10, 0}}, 3, 2, 60);
    for (int i = 0; i < 3; ++i) {
      world.add_tie({{.ball = corners[i]}, {.ball = corners[(i + 1) % 3]}, kind, i ? 40 : 200});
    }
    const double at_first = energy(world);
    EXPECT_LE(peak(world, 5, energy) / at_first, 1.001) << static_cast<int>(kind);
  }
}

TEST(Ties, PullNoBallThroughAWall) {
  World world;
  world.add_wall({.at = {400, 200}, .shape = Box{{700, 2}}});
  const BallId leashed = world.add_ball({.at = {400, 300}});
  world.add_tie({{.ball = leashed}, {.at = hook}, Kind::rod, 50});
  EXPECT_LE(peak(world, 3, fastest), exact);
  EXPECT_GT(world.ball(leashed).at.y, 208);
}

TEST(Tension, AddsUpToAllThatAPanOnARodHasBorne) {
  for (const auto& [count, bounce] : {std::pair{5, 1.0}, {120, 0.0}}) {
    SCOPED_TRACE(trying(count));
    World world({.size = {600, 2000}, .gravity = 900});
    const WallId pan =
        world.add_wall({.at = {300, 1900},
                        .shape = line({{-100, -1800}, {-100, 0}, {100, 0}, {100, -1800}}),
                        .mount = {5000, Freedom::y}});
    const TieId rod = world.add_tie({{.wall = pan}, {.at = {300, 0}}});
    run(world, 1);
    Random random(1);
    double borne = 0;
    double weighed = 0;
    for (int tick = 0; tick < 900; ++tick) {
      if (tick % 6 == 0 && tick < 6 * count)
        world.add_ball({.at = {random.between(250, 350), 1300}, .bounce = bounce});
      world.tick();
      borne += (world.tie(rod).tension - 900 * 5000) * tick_seconds;
      weighed += 900 * 64 * static_cast<double>(world.ball_count()) * tick_seconds;
    }
    EXPECT_NEAR((borne + momentum(world).y) / weighed, 1, 0.005);
  }
}

}  // namespace
}  // namespace carom::oracle
