#pragma once

// Running a world, and summing up its state.

#include <carom/carom.hpp>
#include <functional>
#include <vector>

namespace carom::oracle {

using Measure = std::function<double(const World&)>;

void run(World& world, double seconds);
/// Runs, and returns the hits with their times counted from the call.
std::vector<Hit> record(World& world, double seconds);
/// Runs, and returns the largest value that `measure` had after any tick; NaN if it ever was.
double peak(World& world, double seconds, const Measure& measure);
/// Runs, and returns the most that `measure` ever stood above an earlier value.
double worst_rise(World& world, double seconds, const Measure& measure);

struct Drift {
  double worst = 0;  // the farthest from the first value
  double trend = 0;  // the mean of the last tenth of the run, less that of the first
};
/// Runs, and says how well `measure` was kept.
Drift drift_of(World& world, double seconds, const Measure& measure);

std::vector<Ball> balls_of(const World& world);
/// Lays `count` copies of `ball` in rows of `columns`, rightward and upward from its place.
std::vector<BallId> add_rows(World& world, BallDef ball, int count, int columns, double pitch);
/// The same, a little apart, up to a fifth smaller and stirring, so that they form no crystal.
void add_grains(World& world, BallDef ball, int count, int columns);
/// Two dull, rough balls of radius 8 on a level rod of 24 px, which go right at `speed`.
void add_dumbbell(World& world, Vec2 left, double speed);
/// Adds copies of `ball` at clear places in `area`, headed any way, until there are `count` in all.
void scatter(World& world, BallDef ball, int count, Bounds area, std::uint64_t seed);

/// Of motion, spin, height above the bottom edge and springs. Walls with a mass must be boxes.
double energy(const World& world);
Vec2 momentum(const World& world);
/// About the origin, spin included.
double angular_momentum(const World& world);
double rms_speed(const World& world);
double fastest(const World& world);
/// The deepest overlap of two balls, as a share of the smaller radius.
double overlap(const World& world);
/// The deepest that a ball is in a wall, as a share of its radius.
double wall_overlap(const World& world);
/// The farthest that a rim is beyond an edge, in px.
double past_edge(const World& world);
/// The farthest that a ball's centre is from the world's.
double from_centre(const World& world);
/// The most that a rod or string is out, as a share of its length.
double stretch(const World& world);
Vec2 centre_of_mass(const World& world);
bool all_finite(const World& world);

}  // namespace carom::oracle
