// What holds in every scene. Quick and seeded by default; for a long run with other scenes:
//   RC_PARAMS="seed=7 max_success=5000" test_physics --gtest_filter='AnyScene.*'

#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "checks.hpp"
#include "oracle/random_scene.hpp"
#include "oracle/reference.hpp"

namespace carom::oracle {
namespace {

struct Sample {
  Variety variety;
  std::size_t walls = 4;  // at most
  std::size_t balls = 30;
};

std::vector<std::uint32_t> seeds(std::size_t at_most) {
  const auto seed = rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
  return *rc::gen::resize(static_cast<int>(at_most),
                          rc::gen::container<std::vector<std::uint32_t>>(seed));
}

/// Tries `property` on random scenes, and shows the smallest that it fails in.
void for_any(const Sample& sample, const std::function<void(const RandomScene&)>& property) {
  const auto on_a_scene = [&] {
    const std::vector<std::uint32_t> walls = seeds(sample.walls);
    const std::vector<std::uint32_t> balls = seeds(sample.balls);
    const auto world = *rc::gen::noShrink(rc::gen::inRange<std::uint32_t>(0, 1U << 30U));
    const RandomScene scene = random_scene(sample.variety, world, walls, balls);
    RC_PRE(!scene.balls.empty());
    RC_LOG(to_source(scene));
    property(scene);
  };
  rc::detail::TestParams params{.seed = 1, .maxSuccess = 60};
  if (std::getenv("RC_PARAMS") != nullptr) params = rc::detail::configuration().testParams;
  const auto result = rc::detail::checkTestable(on_a_scene, rc::detail::TestMetadata{}, params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

constexpr Variety everything{.gravity = true,
                             .dull = true,
                             .rough = true,
                             .moving = true,
                             .crowded = true,
                             .speed = 20'000,
                             .mass_ratio = 1e6};
constexpr Variety still_walls{.gravity = true, .dull = true, .rough = true, .mass_ratio = 1000};

TEST(AnyScene, KeepsEveryBallFiniteAndInTheWorld) {
  for_any({everything}, [](const RandomScene& scene) {
    World world = build(scene);
    RC_ASSERT(peak(world, 1, past_edge) <= 0.5);
    RC_ASSERT(all_finite(world));
    RC_ASSERT(world.ball_count() == scene.balls.size());
  });
}

void expect_no_crossing(const RandomScene& scene) {
  World world = build(scene);
  for (int tick = 0; tick < 240; ++tick) {
    RC_ASSERT(deepest_on_the_way(world) < 1);
    RC_ASSERT(overlap(world) < 0.5);
  }
  RC_ASSERT(wall_overlap(world) <= 0.1);
}

TEST(AnyScene, LetsNoBallCrossAStillWallOrAnotherBall) {
  for_any({still_walls}, expect_no_crossing);
  for_any({{.dull = true, .rough = true, .speed = 100'000, .mass_ratio = 1e6}, 4, 10},
          expect_no_crossing);
  for_any({{.gravity = true, .dull = true, .rough = true, .mass_ratio = 1e6}}, expect_no_crossing);
}

TEST(AnyScene, LetsNoBallCrossAWallThatHasRoomToMoveIt) {
  for_any({{.gravity = true, .dull = true, .rough = true, .moving = true, .open = true}, 1, 20},
          expect_no_crossing);
}

TEST(AnyScene, MeetsAWallWhenAndHowMechanicsSays) {
  const Variety variety{.gravity = true, .dull = true, .moving = true, .open = true, .speed = 5000};
  for_any({variety, 1, 40}, [](const RandomScene& scene) {
    RC_PRE(!scene.walls.empty());
    for (const BallDef& ball : scene.balls) {
      const auto wanted = first_impact(ball, scene.walls[0], scene.world.gravity, 0.5);
      World world = build({scene.world, scene.walls, {ball}});
      const std::vector<Hit> hits = record(world, 0.5);
      RC_ASSERT(hits.empty() == !wanted);
      if (!wanted) continue;
      RC_ASSERT(std::abs(hits[0].time - wanted->time) * wanted->closing <= 1e-5);
      RC_ASSERT(length(hits[0].at + hits[0].normal * ball.radius - wanted->centre) <= 1e-3);
      RC_ASSERT(std::abs(hits[0].speed - wanted->closing) <= 0.01);
    }
  });
}

TEST(AnyScene, WithStillWallsNeverGainsEnergy) {
  for_any({still_walls}, [](const RandomScene& scene) {
    World world = build(scene);
    const double at_first = energy(world);
    double least = at_first;
    const double rise = peak(world, 4, [&](const World& now) {
      least = std::min(least, energy(now));
      return energy(now) - least;
    });
    RC_ASSERT(rise / at_first <= 1e-9);
  });
}

/// Whether a ball lies against something, as one that rests or slides must: a step along a curve
/// leaves it within a two-hundredth of its radius.
bool anything_touches(const World& world) {
  RandomScene swollen{.world = {.size = world.size()}};
  for (const WallId id : world.walls()) swollen.walls.push_back(world.wall(id));
  for (const Ball& ball : balls_of(world)) {
    swollen.balls.push_back({.at = ball.at, .radius = ball.radius * 1.005});
  }
  const World probe = build(swollen);
  return overlap(probe) > 0 || wall_overlap(probe) > 0 || past_edge(probe) > 0;
}

TEST(AnyScene, ThatIsElasticAndSmoothKeepsItsEnergy) {
  for_any({{.gravity = true, .speed = 3000, .mass_ratio = 1e6}, 4, 15},
          [](const RandomScene& scene) {
            World world = build(scene);
            const double at_first = energy(world);
            double last = at_first;
            for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
              const World before = world;
              world.tick();
              const double now = energy(world);
              RC_ASSERT(std::abs(now / at_first - 1) <= 0.02);
              if (std::abs(now / last - 1) > 1e-9) {
                RC_ASSERT(anything_touches(world) || anything_touches(before));
                last = now;
              }
            }
          });
}

/// `within` is a share of the angular momentum that the balls would have all going one way round.
void expect_momenta_kept(const RandomScene& scene, double within) {
  World world = build(scene);
  const Vec2 linear = momentum(world);
  const double angular = angular_momentum(world);
  double scale = 0;
  for (const Ball& ball : balls_of(world)) scale += ball.mass * length(ball.velocity);
  run(world, 1);
  RC_ASSERT(length(momentum(world) - linear) <= 1e-12 * scale);
  RC_ASSERT(std::abs(angular_momentum(world) - angular) <= within * scale * world.size().x);
}

TEST(AnyScene, OfImpactsAloneKeepsItsMomentaToRounding) {
  for_any({{.open = true, .mass_ratio = 1e6}, 0, 100},
          [](const RandomScene& scene) { expect_momenta_kept(scene, 1e-12); });
}

// Balls in lasting contact are kept apart by small moves that change no velocity.
TEST(AnyScene, WithoutWallsKeepsItsMomenta) {
  for_any({{.dull = true, .rough = true, .open = true, .mass_ratio = 1e6}, 0, 100},
          [](const RandomScene& scene) { expect_momenta_kept(scene, 1e-6); });
}

TEST(AnyScene, HasTheSameFutureAsItsCopy) {
  for_any({everything, 3, 20}, [](const RandomScene& scene) {
    World world = build(scene);
    World recopied = world;
    const std::uint64_t world_hash = world.hash();
    for (int tick = 0; tick < 90; ++tick) {
      world.tick();
      recopied.tick();
      if (tick % 10 == 9) {
        for (World* each : {&world, &recopied}) meddle(*each, everything, world_hash + tick);
      }
      recopied = World(recopied);
      RC_ASSERT(recopied.hash() == world.hash());
    }
  });
}

/// Whether a ball stands still with nothing near enough to hold it up.
bool anything_hangs(const World& world) {
  const std::vector<Ball> balls = balls_of(world);
  return std::any_of(balls.begin(), balls.end(), [&](const Ball& ball) {
    const double reach = 1.1 * ball.radius;
    bool held = ball.at.y + reach > world.size().y || world.balls_near(ball.at, reach).size() > 1;
    for (const WallId id : world.walls()) held |= distance_to(world.wall(id), ball.at) < reach;
    return !held && length(ball.velocity) == 0;
  });
}

TEST(AnyScene, LeavesNoBallHangingOrOutsideAfterAChange) {
  for_any({still_walls, 3, 12}, [](RandomScene scene) {
    scene.world.gravity = 1500;
    for (BallDef& ball : scene.balls) ball.bounce = 0;
    World world = build(scene);
    const std::uint64_t seed = world.hash();
    run(world, 2);
    for (int change = 0; change < 6; ++change) {
      meddle(world, still_walls, seed + change);
      run(world, 0.6);
      RC_ASSERT(!anything_hangs(world));
      RC_ASSERT(past_edge(world) <= 0.5);
    }
  });
}

TEST(AnyScene, MovesTheSameWhateverIsReportedOrAsked) {
  for_any({still_walls}, [](RandomScene scene) {
    World observed = build(scene);
    scene.world.report_all = false;
    World left_alone = build(scene);
    peak(observed, 1, [](const World& world) {
      return world.is_clear({300, 250}, 20, 0) + world.balls_near({300, 250}, 99).size();
    });
    run(left_alone, 1);
    for (const BallId id : observed.balls()) {
      RC_ASSERT(length(observed.ball(id).at - left_alone.ball(id).at) == 0);
    }
  });
}

TEST(AnyScene, HasTheImpactsThatBruteForceFinds) {
  for_any({{.speed = 5000, .mass_ratio = 100}, 0, 200}, [](const RandomScene& scene) {
    World world = build(scene);
    for (int tick = 0; tick < 40; ++tick) {
      std::vector<Ball> wanted = balls_of(world);
      const int impacts = brute_force_tick(wanted, world.size());
      world.tick();
      if (impacts > 150) continue;  // so many in one tick magnify rounding past any bound
      const auto between_ticks = [](const Hit& hit) {
        return hit.time < 1e-12 || hit.time > tick_seconds - 1e-12;
      };
      if (std::any_of(world.hits().begin(), world.hits().end(), between_ticks)) continue;
      RC_ASSERT(static_cast<int>(world.hits().size()) == impacts);
      const std::vector<Ball> got = balls_of(world);
      double error = 0;
      for (std::size_t i = 0; i < got.size(); ++i) error += length(got[i].at - wanted[i].at);
      RC_ASSERT(error <= 1e-3);
    }
  });
}

TEST(AnyScene, AnswersQueriesAsBruteForceDoes) {
  for_any({{.gravity = true, .moving = true, .open = true}, 3, 150}, [](const RandomScene& scene) {
    World world = build(scene);
    for (int query = 0; query < 20; ++query) {
      const Vec2 at = world.size() / 2 + 9 * query * heading(137.5 * query);
      const double radius = 0.5 + 3 * (query * 7 % 20);
      std::vector<BallId> wanted;
      for (const BallId id : world.balls()) {
        if (length(world.ball(id).at - at) < radius + world.ball(id).radius) wanted.push_back(id);
      }
      bool clear = wanted.empty();
      for (const WallId id : world.walls()) clear &= distance_to(world.wall(id), at) >= radius;
      RC_ASSERT(static_cast<bool>(world.balls_near(at, radius) == wanted));
      RC_ASSERT(world.is_clear(at, radius, 0) == clear);
      if (clear) world.add_ball({.at = at, .radius = radius});
      if (query % 2 == 0) world.tick();
    }
  });
}

}  // namespace
}  // namespace carom::oracle
