// The short cuts of the search, which may change no result.

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "checks.hpp"
#include "physics/broad/broad_phase.hpp"

namespace carom::oracle {
namespace {

constexpr Group ghosts = 1;

/// Walls whose rectangles hold far more than they do.
std::vector<WallDef> open_walls() {
  return {{.shape = line({{0, 0}, {900, 500}}), .bounce = 0.8},
          {.at = {700, 700}, .shape = Box{{500, 6}}, .spin = 400},
          {.at = {100, 600}, .shape = Box{{300, 6}}, .angle = 60, .velocity = {900, 0}},
          {.at = {500, 500}, .shape = Ring{470, 2, {40}}, .spin = 30},
          {.at = {300, 800}, .shape = Box{{200, 6}}, .mount = {.mass = 300}}};
}

BallDef any_ball(Random& random, Group group) {
  return {.at = {random.between(0, 1000), random.between(0, 1000)},
          .velocity = random.between(0, 600) * heading(random.between(0, 360)),
          .radius = random.between(2, 5),
          .group = group};
}

TEST(TheMapOfTheWalls, ListsEveryBallThatAskingForEachWould) {
  for_seeds(4, [](std::uint64_t seed) {
    physics::Model model({.size = {1000, 1000}, .gravity = 900});
    Random random(seed);
    for (int i = 0; i < 8000; ++i) model.balls.add(any_ball(random, 0));
    for (const WallDef& wall : open_walls()) model.walls.add(wall);
    model.walls.refresh();
    physics::BroadPhase broad;
    broad.find(model, physics::Workers(1));
    std::vector<std::uint32_t> asked;
    std::size_t spared = 0;
    for (std::uint32_t ball = 0; ball < model.balls.size(); ++ball) {
      const physics::Disc sweep = broad.sweep(ball).disc();
      const bool clear = broad.wall_map().is_clear(model.walls, sweep);
      spared += clear ? 1 : 0;
      if (!meets_walls(model, 0, sweep)) continue;
      asked.push_back(ball);
      ASSERT_FALSE(clear);
    }
    EXPECT_EQ(broad.near_walls(), asked);
    EXPECT_GT(spared, 2000U);
  });
}

TEST(TheMapOfTheWalls, LeavesBallsDeepInZonesTheReportsThatAFewWouldHave) {
  constexpr int count = 4000;
  constexpr Group zones = 2;
  using Report = std::tuple<int, int, double, Hit::Kind, std::uint32_t, double>;
  const auto report = [](int first, int last, std::vector<Report>& all) {
    World world({.size = {1000, 1000}, .gravity = 900, .report_all = false});
    world.set_through(ghosts, ghosts, true);
    world.watch_hits(ghosts, zones);
    world.watch_touches(ghosts, zones);
    const auto add_zone = [&](WallDef zone) {
      zone.group = zones;
      zone.solid = false;
      return world.add_wall(zone);
    };
    const WallId jumper = add_zone({.at = {300, 600}, .shape = Box{{400, 500}}});
    add_zone({.at = {600, 600}, .shape = Box{{500, 300}}, .spin = 90, .velocity = {50, 0}});
    std::vector<BallId> balls;
    for (int i = first; i < last; ++i) {
      Random random(i);
      balls.push_back(world.add_ball(any_ball(random, ghosts)));
    }
    for (int tick = 0; tick < 60; ++tick) {
      for (int i = first; i < last; ++i) {
        Random random(count * (tick + 1) + i);
        if (random.between(0, 50) < 1) world.set_position(balls[i - first], any_ball(random, 0).at);
      }
      if (tick == 30) world.set_position(jumper, {400, 400});
      world.tick();
      for (const Hit& hit : world.hits())
        all.emplace_back(first + hit.ball.slot, tick, hit.time, hit.kind, hit.wall.slot, hit.speed);
    }
    std::sort(all.begin(), all.end());
  };
  std::vector<Report> mapped;
  std::vector<Report> few;
  report(0, count, mapped);
  for (int first = 0; first < count; first += 250) report(first, first + 250, few);
  EXPECT_GT(few.size(), 5000U);
  EXPECT_TRUE(mapped == few);
}

TEST(ACloudThatFallsFarOutOfTheWorld, MeetsAsIfNoSearchWentAlongWithIt) {
  const auto fall = [](int others) {
    World world({.size = {200, 200}, .gravity = 9000, .edges = {.bottom = {.open = true}}});
    Random random(1);
    for (const BallId id : add_rows(world, {.at = {10, 190}, .radius = 4}, 300, 18, 10)) {
      world.set_velocity(id, 300 * heading(random.between(0, 360)));
      if (id.slot % 3 == 0) world.set_bounce(id, 0);
    }
    // So many with forces of their own turn the stream off.
    add_rows(world, {.at = {-1e5, 0}, .held = true, .forces = {.drag = 1}}, others, 50, 30);
    run(world, 0.5);
    EXPECT_GT(record(world, 1.5).size(), 100U);
    EXPECT_LE(peak(world, 0.1, overlap), 0.02);
    std::vector<Vec2> places;
    for (const Ball& ball : balls_of(world)) places.push_back(ball.at);
    places.resize(300);
    return places;
  };
  EXPECT_EQ(fall(0), fall(400));
}

TEST(ABallThatIsBornAHairFromASlantingWall, TouchesIt) {
  World world;
  world.watch_touches(0, 0);
  world.add_wall({.at = {400, 300}, .shape = Box{{400, 10}}, .angle = 30});
  world.add_ball({.at = Vec2{400, 300} + 15.1 * heading(120), .radius = 10});
  EXPECT_EQ(record(world, 0.1).size(), 1U);
}

/// A few balls among many that pass through each other. Those are in so many `groups`, and only a
/// large group is searched as ghosts.
World haunted(std::uint64_t seed, int solid, int groups) {
  World world({.size = {1000, 1000}, .gravity = 900});
  Random random(seed);
  for (int a = 0; a < groups; ++a) {
    for (int b = 0; b <= a; ++b) world.set_through(ghosts + a, ghosts + b);
  }
  for (const WallDef& wall : open_walls()) world.add_wall(wall);
  for (int i = 0; i < 1500; ++i) {
    BallDef ball = any_ball(random, ghosts + i % groups);
    if (i % 100 == 0) ball.velocity = ball.velocity * 30;
    ball.bounce = i % 3 == 0 ? 0.3 : 1;
    world.add_ball(ball);
  }
  for (int i = 0; i < solid; ++i) {
    BallDef ball = any_ball(random, 0);
    ball.radius *= i % 2 == 0 ? 5 : 1;
    world.add_ball(ball);
  }
  return world;
}

TEST(Ghosts, MeetOtherBallsToTheBitAsTheyDoInTheCommonGrid) {
  for (const int solid : {1, 4, 40}) {
    World apart = haunted(solid, solid, 2);
    World common = haunted(solid, solid, 50);
    std::size_t met = 0;
    for (int tick = 0; tick < 120; ++tick) {
      apart.tick();
      common.tick();
      for (const Hit& hit : apart.hits()) met += hit.other ? 1 : 0;
    }
    EXPECT_GT(met, 0U);
    for (const BallId id : apart.balls())
      ASSERT_EQ(apart.ball(id).at, common.ball(id).at) << trying(solid, id.slot);
  }
}

TEST(Ghosts, ThatLieThousandsDeepMeetNoLimitForOneBallThatTheyCanHit) {
  World world({.size = {1000, 1000}});
  world.set_through(ghosts, ghosts);
  for (int i = 0; i < 5000; ++i)
    world.add_ball({.at = {100, 100}, .velocity = 50 * heading(i), .group = ghosts});
  world.add_ball({.at = {900, 900}});
  run(world, 0.1);
  expect_no_limit(world);
}

TEST(Ghosts, OfTwoTeamsThatAreEachBornOnOneSpotMeetNoLimitAndHitEachOther) {
  World world({.size = {1000, 1000}});
  for (const Group team : {1, 2}) {
    world.set_through(team, team);
    for (int i = 0; i < 1000; ++i) {
      world.add_ball(
          {.at = {200.0 * team, 500}, .velocity = 300 * heading(i), .radius = 1, .group = team});
    }
  }
  EXPECT_FALSE(record(world, 0.5).empty());
  expect_no_limit(world);
}

TEST(BallsNear, AreFoundRightlyWhileOthersAreRemovedMovedAndAdded) {
  World world({.size = {1000, 1000}});
  Random random(1);
  std::vector<BallId> ids;
  for (int i = 0; i < 3000; ++i) {
    const BallDef ball = any_ball(random, 0);
    const std::size_t some = ids.empty() ? 0 : random.below(ids.size());
    if (i < 300 || i % 3 == 0) {
      ids.push_back(world.add_ball(ball));
    } else if (i % 3 == 1) {
      world.set_position(ids[some], ball.at);
    } else {
      world.remove(ids[some]);
      ids.erase(ids.begin() + static_cast<std::ptrdiff_t>(some));
    }
    std::vector<BallId> wanted = ids;
    std::erase_if(wanted, [&](BallId id) {
      return length(world.ball(id).at - ball.at) >= 60 + world.ball(id).radius;
    });
    ASSERT_EQ(world.balls_near(ball.at, 60), wanted) << i;
  }
}

}  // namespace
}  // namespace carom::oracle
