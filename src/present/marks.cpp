#include "present/marks.hpp"

#include <algorithm>

#include "present/balls.hpp"
#include "present/camera.hpp"

namespace carom {
namespace {

// In pixels of the canvas, about two million of which fill the view.
constexpr double max_tick_work = 5e6;
constexpr double max_wet_work = 3e7;
constexpr std::size_t max_brushes = 20'000;

/// Where a ball turned during a tick, if it turned once.
Vec2 corner_between(Vec2 from, Vec2 coming, Vec2 to, Vec2 going) {
  const Vec2 change = coming - going;
  const double time = dot(to - from - going * tick_seconds, change) / dot(change, change);
  return from + coming * std::clamp(time, 0.0, tick_seconds);
}

}  // namespace

Marks::Marks(const Game& game)
    : strokes_(may_give_balls(game.scene(), Property::stroke)),
      canvas_(view_size(game)),
      dry_(view_size(game)) {
  observe(game);
}

void Marks::observe(const Game& game) {
  world_ = {0, 0, game.world().size().x, game.world().size().y};
  tick_work_ = 0;
  for (const Cue& cue : game.cues()) {
    if (cue.kind == Cue::Kind::stamp) stamp(cue, ball_outline_width * view_unit(game));
    if (cue.kind != Cue::Kind::thread) continue;
    threads_.push_back({cue.at, cue.thing.ball, cue.color, cue.time});
    if (threads_.size() > max_threads) threads_.pop_front();
  }
  if (strokes_) extend_strokes(game);
}

void Marks::extend_strokes(const Game& game) {
  const World& world = game.world();
  const double time = game.time();
  // In order of creation, since the later paint covers the earlier.
  for (const BallId id : world.balls()) {
    const Thing& thing = game.ball_things()[id.slot];
    if (thing.stroke == 0 || id.slot >= max_brushes) continue;
    if (id.slot >= brushes_.size()) brushes_.resize(id.slot + 1);
    const Ball ball = world.ball(id);
    const Brush last = brushes_[id.slot];
    brushes_[id.slot] = {ball.at, ball.velocity, game.ticks(), thing.number};

    Dab dab{.to = ball.at, .radius = thing.stroke / 2, .color = color_at(thing, time)};
    const double speed = std::max(length(ball.velocity), length(last.velocity));
    // A ball that is new, or has been put somewhere else, starts another stroke.
    if (last.tick + 1 == game.ticks() && last.number == thing.number &&
        length(ball.at - last.at) <= 2 * speed * tick_seconds + ball.radius) {
      if (ball.at == last.at) continue;
      dab.kind = Dab::Kind::stroke;
      dab.from = last.at;
      if (length(ball.velocity - last.velocity) > speed / 4) {
        const Vec2 corner = corner_between(last.at, last.velocity, ball.at, ball.velocity);
        add({dab.kind, last.at, corner, dab.radius, dab.color}, time);
        dab.from = corner;
      }
    }
    add(dab, time);
  }
}

void Marks::stamp(const Cue& cue, double outline_width) {
  const double radius = std::get<Circle>(cue.shape).radius;
  add({.to = cue.at, .radius = radius, .color = cue.color}, cue.time);
  if (cue.outline.alpha == 0) return;
  const double hole = radius - std::min(outline_width, radius / 3);
  add({.to = cue.at, .radius = radius, .color = cue.outline, .hole = hole}, cue.time);
}

void Marks::add(const Dab& dab, double time) {
  const double work = canvas_.work_of(dab, world_);
  if (work == 0 || tick_work_ + work > max_tick_work) return;
  tick_work_ += work;
  canvas_.paint(dab, world_);
  wet_.push_back({dab, time, work});
  for (wet_work_ += work; wet_.size() > max_wet_dabs || wet_work_ > max_wet_work;
       wet_.pop_front()) {
    dry_.paint(wet_.front().dab, world_);
    wet_work_ -= wet_.front().work;
  }
}

void Marks::rewind(double time) {
  std::erase_if(threads_, [time](const Thread& thread) { return thread.time > time; });
  brushes_.clear();
  if (std::erase_if(wet_, [time](const WetDab& wet) { return wet.time > time; }) == 0) return;
  canvas_ = dry_;
  wet_work_ = 0;
  for (const WetDab& wet : wet_) {
    canvas_.paint(wet.dab, world_);
    wet_work_ += wet.work;
  }
}

void Marks::draw_threads(const DrawContext& context) const {
  if (threads_.empty()) return;
  const World& world = context.game.world();
  const BallColumns balls = world.ball_columns();
  const std::vector<std::uint32_t> indices = context.indices_by_slot();
  for (const Thread& thread : threads_) {
    if (thread.time > context.time || !world.contains(thread.ball)) continue;
    context.list.capsule(thread.anchor, context.ball_at(balls, indices[thread.ball.slot]),
                         1.3 * context.unit, {.fill = thread.color});
  }
}

}  // namespace carom
