#include "physics/tiles/tiles.hpp"

#include <atomic>

namespace carom::physics {
namespace {

/// Balls from which tiles repay their copying, on one thread and on more.
constexpr std::uint32_t fewest_to_tile(std::size_t threads) { return threads == 1 ? 24'576 : 8192; }
/// A world that would not tile is left alone for this long.
constexpr std::uint32_t ticks_to_retry = 30;

/// Px from `area` along the farther axis.
double beyond(const Bounds& area, Vec2 point) {
  return std::max(
      {point.x - area.high.x, point.y - area.high.y, area.low.x - point.x, area.low.y - point.y});
}

bool may_tile(const Model& model, const Workers& workers) {
  const std::vector<std::uint32_t>& counts = model.balls.count_in_group;
  std::uint32_t colliding = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (model.groups.collide(static_cast<Group>(i), static_cast<Group>(i))) colliding += counts[i];
  }
  const Balls& balls = model.balls;
  return colliding >= fewest_to_tile(2) && colliding >= fewest_to_tile(workers.count()) &&
         model.work_kept() == work_of_tick(balls.size()) * (work_saved - 1) &&
         model.contacts.empty() && model.ties.empty() && !model.any_overlapping &&
         std::none_of(model.walls.moving().begin(), model.walls.moving().end(),
                      [&](std::uint32_t slot) { return model.walls[slot].movable(); });
}

}  // namespace

void Tiles::Desk::set_out(const Model& whole) {
  model.walls = whole.walls;
  model.groups = whole.groups;
  model.set_gravity(whole.gravity_strength, whole.gravity_heading);
  model.report_all = whole.report_all;
  model.watches_escapes = whole.watches_escapes;
  model.watches_touches = whole.watches_touches;
}

bool Tiles::play(Model& model, const Workers& workers) {
  if (model.ticks_to_tile > 0) --model.ticks_to_tile;
  if (model.ticks_to_tile > 0 || !may_tile(model, workers)) return false;
  if (!attempt(model, workers)) {
    model.ticks_to_tile = ticks_to_retry;
    desks_.clear();
    return false;
  }
  commit(model);
  model.walls.end_tick(tick_seconds);
  return true;
}

bool Tiles::attempt(Model& model, const Workers& workers) {
  if (!tiling_.cut(model, workers)) return false;
  const std::size_t count = tiling_.count();
  outcomes_.resize(count);
  for (auto* column : {&velocity_x_, &velocity_y_}) column->resize(model.balls.size());
  for (auto* column : {&angle_, &spin_})
    column->resize(model.balls.any_spin ? model.balls.size() : 0);
  desks_.resize(workers.count());
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> plain = true;
  workers.run(desks_.size(), [&](std::size_t i) {
    desks_[i].set_out(model);
    for (std::size_t tile = next++; tile < count && plain; tile = next++) {
      if (!play_tile(model, tile, desks_[i])) plain = false;
    }
  });
  // With work to spare, the whole would have had as much left, which is part of its state.
  std::size_t work = 0;
  for (const Outcome& outcome : outcomes_) work += outcome.work;
  return plain && 2 * work <= work_of_tick(model.balls.size()) && agree(model.balls);
}

/// Returns false if anything rested, overlapped, met a limit or was the first to spin.
bool Tiles::play_tile(Model& whole, std::size_t tile, Desk& desk) {
  Model& model = desk.model;
  desk.own = tiling_.list(tile, desk.rows);
  model.balls.copy_rows(whole.balls, desk.rows);
  model.pulls.resize(whole.pulls.empty() ? 0 : desk.rows.size());
  for (std::size_t i = 0; i < model.pulls.size(); ++i) model.pulls[i] = whole.pulls[desk.rows[i]];
  if (!whole.walls.moving().empty()) model.walls = whole.walls;  // the last tile has moved them on
  model.work_left = none;
  model.log.clear();
  model.rebounds.clear();
  desk.stages.play(model, Workers(1));
  keep(whole.balls, tile, desk);
  return desk.stages.all_flew() && !model.limits.work && !model.limits.speed &&
         model.balls.any_spin == whole.balls.any_spin;
}

void Tiles::keep(Balls& whole, std::size_t tile, const Desk& desk) {
  const Bounds area = tiling_.bounds(tile);
  const Balls& balls = desk.model.balls;
  Outcome& outcome = outcomes_[tile];
  outcome.fastest_rebound = desk.stages.fastest_rebound();
  const bool strained = whole.any_strain || balls.any_strain;
  outcome.strains.clear();
  outcome.work = work_saved * work_of_tick(balls.size()) - desk.model.work_left;
  outcome.guesses.clear();
  outcome.guesses.reserve(headroom(balls.size(), 16));
  for (std::uint32_t i = desk.own; i < balls.size(); ++i) {
    const double distance = beyond(area, {balls.previous_x[i], balls.previous_y[i]});
    if (distance < tiling_.rim() / 2)
      outcome.guesses.push_back({desk.rows[i], distance, balls.at(i), balls.velocity(i)});
  }
  const auto copy = [&](const std::vector<double>& from, std::vector<double>& to) {
    for (std::uint32_t i = 0; i < desk.own; ++i) to[desk.rows[i]] = from[i];
  };
  copy(balls.x, whole.previous_x);
  copy(balls.y, whole.previous_y);
  copy(balls.velocity_x, velocity_x_);
  copy(balls.velocity_y, velocity_y_);
  if (whole.any_spin) copy(balls.angle, angle_);
  if (whole.any_spin) copy(balls.spin, spin_);
  for (std::uint32_t i = 0; i < desk.own && strained; ++i)
    outcome.strains.emplace_back(desk.rows[i], balls.strain[i]);

  // What several balls do belongs to the tile of the first.
  outcome.rebounds.clear();
  const std::span<const Rebound> rebounds = desk.model.rebounds;
  for (std::size_t i = 0; i < rebounds.size(); ++i) {
    if (rebounds[i].ball >= desk.own) continue;
    for (const Rebound& party : rebounds.subspan(i, rebounds[i].parties))
      outcome.rebounds.emplace_back(party).ball = desk.rows[party.ball];
  }
  outcome.hits.clear();
  for (const HitLog::Entry& entry : desk.model.log.pending()) {
    if (entry.hit.ball.slot >= desk.own) continue;
    Hit& hit = outcome.hits.emplace_back(entry).hit;
    hit.ball.slot = whole.slot[desk.rows[hit.ball.slot]];
    if (!hit.wall) hit.other.slot = whole.slot[desk.rows[hit.other.slot]];
  }
}

bool Tiles::agree(const Balls& balls) const {
  double rebound = 0;
  for (const Outcome& outcome : outcomes_) rebound = std::max(rebound, outcome.fastest_rebound);
  const double within = 2 * tiling_.reach(rebound);
  bool same = within < tiling_.rim() / 2;
  for (const Outcome& outcome : outcomes_) {
    for (const Guess& guess : outcome.guesses) {
      const std::uint32_t ball = guess.ball;
      same = same && (guess.distance > within ||
                      (guess.at == Vec2{balls.previous_x[ball], balls.previous_y[ball]} &&
                       guess.velocity == Vec2{velocity_x_[ball], velocity_y_[ball]}));
    }
  }
  return same;
}

void Tiles::commit(Model& model) {
  Balls& balls = model.balls;
  balls.previous_x.swap(balls.x);
  balls.previous_y.swap(balls.y);
  balls.velocity_x.swap(velocity_x_);
  balls.velocity_y.swap(velocity_y_);
  for (const Outcome& outcome : outcomes_) {
    for (const auto& [ball, strain] : outcome.strains) balls.strain[ball] = strain;
    balls.any_strain = balls.any_strain || !outcome.strains.empty();
  }
  if (balls.any_strain) balls.note_strain();
  if (balls.any_spin) {
    balls.angle.swap(angle_);
    balls.spin.swap(spin_);
  }
  for (const Outcome& outcome : outcomes_) {
    for (const HitLog::Entry& entry : outcome.hits) model.log.add(entry);
    model.rebounds.insert(model.rebounds.end(), outcome.rebounds.begin(), outcome.rebounds.end());
  }
}

}  // namespace carom::physics
