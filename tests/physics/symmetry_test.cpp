// The sixth law of docs/physics.md: impacts at one instant are solved together.

#include <algorithm>
#include <numbers>

#include "base/random.hpp"
#include "checks.hpp"

namespace carom::oracle {
namespace {

TEST(LawOfSymmetry, OneLandingOnAStackIsOneHit) {
  for_seeds(12, [](std::uint64_t seed) {
    Random random(seed);
    const double radius = random.between(5, 25);
    const double drop = random.between(50, 300);
    const int stacked = 1 + static_cast<int>(seed % 3);
    World world({.gravity = 1000});
    BallDef ball{.at = {400, 600 - radius}, .radius = radius, .bounce = random.between(0, 0.3)};
    add_rows(world, ball, stacked, 1, 2 * radius);
    ball.at.y -= 2 * radius * stacked + drop;
    const BallId falling = world.add_ball(ball);
    const std::vector<Hit> hits = record(world, std::sqrt(drop / 500) + 0.6 * tick_seconds);
    EXPECT_EQ(std::ranges::count(hits, falling, &Hit::other), 1);
  });
}

TEST(LawOfSymmetry, AStraightBreakIsItsOwnMirrorImage) {
  for_seeds(40, [](std::uint64_t seed) {
    Random random(seed);
    const int rows = 2 + static_cast<int>(seed % 6);
    const double aim = seed % 2 == 0 ? 0 : random.between(0, 360);
    const double speed = random.between(200, 2000);
    BallDef ball{.radius = 10, .bounce = std::min(1.0, random.between(0.3, 1.2))};
    World world({.size = {4000, 4000}});
    const Vec2 apex = world.size() / 2;
    std::vector<std::pair<BallId, BallId>> twins;
    for (int row = 0; row < rows; ++row) {
      std::vector<BallId> ids;
      for (int i = 0; i <= row; ++i) {
        ball.at = apex + turned({std::sqrt(300.0) * row, 20.0 * i - 10 * row}, aim);
        ids.push_back(world.add_ball(ball));
      }
      for (int i = 0; i <= row; ++i) twins.emplace_back(ids[i], ids[row - i]);
    }
    ball.at = apex - 40 * heading(aim);
    ball.velocity = speed * heading(aim);
    const BallId cue = world.add_ball(ball);
    twins.emplace_back(cue, cue);
    run(world, 0.3);
    double lopsided = 0;
    for (const auto& [left, right] : twins) {
      const Vec2 image = mirrored(world.ball(right).velocity, heading(aim + 90));
      lopsided = std::max(lopsided, length(world.ball(left).velocity - image));
    }
    // A dull rack collapses into a crowd, whose solver has an order and stops short.
    EXPECT_LE(lopsided / speed, ball.bounce >= 0.7 ? 1e-6 : 1e-2)
        << rows << " rows of bounce " << ball.bounce;
    EXPECT_TRUE(near(momentum(world) / 100, ball.velocity));
    EXPECT_LT(dot(world.ball(cue).velocity, heading(aim)), speed / 2);
  });
}

/// Px/s by which a ball's velocity differs at most from the mirror image of its twin's in its row.
double lopsidedness(const World& world, const std::vector<std::vector<BallId>>& rows) {
  double most = 0;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Vec2 image = mirrored(world.ball(row[row.size() - 1 - i]).velocity, {1, 0});
      most = std::max(most, length(world.ball(row[i]).velocity - image));
    }
  }
  return most;
}

TEST(LawOfSymmetry, ALargeRackThatHasWaitedBreaksEvenlyToo) {
  for_seeds(24, [](std::uint64_t seed) {
    Random random(seed);
    World world({.size = {3000, 3000}});
    BallDef ball{.radius = random.between(6, 20), .bounce = random.between(0.9, 1)};
    std::vector<std::vector<BallId>> rows;
    for (int row = 0; row < 9 + static_cast<int>(seed % 4); ++row) {
      ball.at = Vec2{1500, 1500} + Vec2{-1, std::numbers::sqrt3} * ball.radius * row;
      rows.push_back(add_rows(world, ball, row + 1, row + 1, 2 * ball.radius));
    }
    run(world, 1);
    ball.at = {1500, 1450};
    ball.velocity = {0, 1000};
    world.add_ball(ball);
    run(world, 0.1);
    EXPECT_GT(world.ball(rows.back()[0]).velocity.y, 10);
    EXPECT_LE(lopsidedness(world, rows), 1e-4 * 1000);
  });
}

/// Rows of touching balls, centred on the world's middle, that are struck from above.
class StruckHeap {
 public:
  explicit StruckHeap(const BallDef& ball) : ball_(ball) {}

  void add_row(int count, int level) {
    BallDef first = ball_;
    first.at = {400 - ball_.radius * (count - 1), height_of(level)};
    rows_.push_back(add_rows(world, first, count, count, 2 * ball_.radius));
  }
  /// Holds in a bottom row of `count`, with `play` px on each side.
  void add_kerbs(int count, double play = 0) {
    for (const double side : {-1, 1}) {
      world.add_wall(
          {{400 + side * (count * ball_.radius + 5 + play), 600}, Box{{10, 3 * ball_.radius}}});
    }
  }
  /// Returns how far it is from its mirror image just after the blow, as a share of `speed`.
  double strike(double speed) {
    BallDef cue = ball_;
    cue.at = {400, height_of(static_cast<int>(rows_.size()) - 1) - 2 * cue.radius - speed / 80};
    cue.velocity = {0, speed};
    rows_.push_back({world.add_ball(cue)});
    run(world, 5 * tick_seconds);
    EXPECT_LT(world.ball(rows_.back()[0]).velocity.y, 0.9 * speed);
    return lopsidedness(world, rows_) / speed;
  }

  World world{{.gravity = 900}};

 private:
  [[nodiscard]] double height_of(int level) const {
    return 600 - ball_.radius * (1 + std::numbers::sqrt3 * level);
  }

  BallDef ball_;
  std::vector<std::vector<BallId>> rows_;
};

TEST(LawOfSymmetry, ABallThatLandsBetweenTwoOnTheFloorPartsThemEvenly) {
  for_seeds(40, [](std::uint64_t seed) {
    Random random(seed);
    StruckHeap heap({.radius = random.between(6, 20), .bounce = random.unit()});
    heap.add_row(2 + 2 * static_cast<int>(seed % 3), 0);
    run(heap.world, random.unit());
    EXPECT_LE(heap.strike(random.between(300, 2000)), 1e-9);
  });
}

// About one in twenty does not. The blow reaches one of the two a hair before the other.
TEST(LawOfSymmetry, MostHeapsThatAreStruckBetweenTwoBallsScatterEvenly) {
  int uneven = 0;
  for_seeds(40, [&](std::uint64_t seed) {
    Random random(seed);
    const double radius = random.between(6, 20);
    const int base = 3 + static_cast<int>(seed % 3);
    StruckHeap heap({.radius = radius, .bounce = random.unit()});
    for (int level = 0; level < base - 1; ++level) heap.add_row(base - level, level);
    heap.add_kerbs(base);
    run(heap.world, random.between(0.5, 2));
    uneven += heap.strike(random.between(300, 2000)) > 0.01 ? 1 : 0;
  });
  EXPECT_LE(uneven, 6);
}

// About one in thirty does not: it magnifies the error with which its balls lie.
TEST(LawOfSymmetry, NineInTenPyramidsThatHaveRestedScatterEvenly) {
  int uneven = 0;
  for_seeds(80, [&](std::uint64_t seed) {
    Random random(seed);
    const double radius = random.between(6, 20);
    const int rows = 2 + static_cast<int>(seed % 4);
    StruckHeap heap({.radius = radius, .bounce = random.between(0, 0.95)});
    for (int level = 0; level < rows; ++level) heap.add_row(rows - level, level);
    heap.add_kerbs(rows);
    run(heap.world, random.between(0.5, 2));
    uneven += heap.strike(random.between(300, 2000)) > 0.01 ? 1 : 0;
  });
  EXPECT_LE(uneven, 8);
}

TEST(LawOfSymmetry, AnElasticPyramidWithAHairOfPlayKeepsTheEnergyOfTheBlow) {
  for (int rows = 2; rows <= 5; ++rows) {
    StruckHeap heap({.radius = 10});
    for (int level = 0; level < rows; ++level) heap.add_row(rows - level, level);
    heap.add_kerbs(rows, 0.01);
    run(heap.world, 1);
    const double before = energy(heap.world);
    heap.strike(2000);
    EXPECT_GE(energy(heap.world) - before, 0.99 * 100 * 2000 * 2000 / 2) << rows << " rows";
  }
}

TEST(LawOfSymmetry, TwoTiedBallsThatLandAtOnceAreBothSteered) {
  World world({.gravity = 0});
  world.add_wall({.at = {400, 500}, .shape = Box{{200, 10}}, .steer = 60});
  const BallId left = world.add_ball({.at = {340, 470}, .velocity = {0, 300}, .radius = 10});
  const BallId right = world.add_ball({.at = {460, 470}, .velocity = {0, 300}, .radius = 10});
  world.add_tie({{.ball = left}, {.ball = right}, TieDef::Kind::string, 500});
  run(world, 0.15);
  EXPECT_TRUE(near(world.ball(left).velocity, 300 * heading(-90 - 36)));
  EXPECT_TRUE(near(world.ball(right).velocity, 300 * heading(-90 + 36)));
}

TEST(LawOfSymmetry, ABallBouncesOffASmallHeapOnlyAsItTouches) {
  for_seeds(20, [](std::uint64_t seed) {
    Random random(seed);
    World world({.size = {40, 600}, .gravity = 900});
    BallDef ball{.at = {10, 590}, .radius = 10, .bounce = 0.8};
    add_rows(world, ball, 2, 2, 20);
    ball.at = {20, 590 - 10 * std::numbers::sqrt3};
    const BallId top = world.add_ball(ball);
    run(world, 1);
    ball.at.y -= random.between(100, 400);
    const BallId falling = world.add_ball(ball);
    const double meeting = world.ball(top).at.y - 10;
    const std::vector<Hit> hits = record(world, 1);
    const auto first = std::ranges::find(hits, falling, &Hit::other);
    ASSERT_NE(first, hits.end());
    EXPECT_NEAR(first->time, std::sqrt(2 * (meeting - 10 - ball.at.y) / 900), 1e-6);
  });
}

}  // namespace
}  // namespace carom::oracle
