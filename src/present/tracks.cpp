#include "present/tracks.hpp"

#include <algorithm>

namespace carom {
namespace {

constexpr std::size_t max_stretches = 200'000;
/// A track has at least so many, for its fading to be smooth.
constexpr double stretches_per_track = 8;
constexpr std::size_t max_heads = 20'000;

}  // namespace

void Tracks::observe(const Game& game, double seconds) {
  seconds_ = seconds;
  if (seconds <= 0) {
    stretches_.clear();
    heads_.clear();
    return;
  }
  const BallColumns balls = game.world().ball_columns();
  const std::span<const Thing> things = game.ball_things();
  const std::int64_t tick = game.ticks();
  const double time = game.time();
  max_swerve_ = std::min(1.0, length(game.world().size()) / 1000);
  heads_.resize(std::max(heads_.size(), std::min(things.size(), max_heads)));
  for (std::size_t index = 0; index < balls.slot.size(); ++index) {
    const std::uint32_t slot = balls.slot[index];
    if (slot >= heads_.size() || (slot >= slots_ && things[slot].number != 1)) continue;
    Head& head = heads_[slot];
    const Vec2 at{balls.x[index], balls.y[index]};
    const double speed = length({balls.velocity_x[index], balls.velocity_y[index]});
    const double reach = 2 * std::max(speed, head.speed) * tick_seconds + balls.radius[index];
    const Color color = color_at(things[slot], time);
    if (head.tick + 1 == tick && length(at - head.stretch.to) <= reach) {
      if (color != head.stretch.color && things[slot].drift == 0) close(head);
      extend(head, at, time);
    } else {  // it is new, or has been put somewhere else
      close(head);
      head.stretch = {at, at, time, time};
    }
    head.stretch.radius = balls.radius[index];
    head.stretch.color = color;
    head.speed = speed;
    head.tick = tick;
  }
  while (!stretches_.empty() && (stretches_.size() > max_stretches ||
                                 stretches_.front().end < time - seconds - tick_seconds)) {
    stretches_.pop_front();
  }
}

void Tracks::rewind(double time) {
  for (Head& head : heads_) close(head);
  heads_.clear();
  std::erase_if(stretches_, [time](const Stretch& stretch) { return stretch.start >= time; });
  for (Stretch& stretch : stretches_) {
    if (stretch.end <= time) continue;
    stretch.to -=
        (stretch.to - stretch.from) * ((stretch.end - time) / (stretch.end - stretch.start));
    stretch.end = time;
  }
  last_moved_ = std::min(last_moved_, time);
}

void Tracks::draw(const DrawContext& context) const {
  for (const Stretch& stretch : stretches_) draw(context, stretch);
  for (const Head& head : heads_) draw(context, head.stretch);
}

void Tracks::extend(Head& head, Vec2 to, double time) {
  Stretch& stretch = head.stretch;
  const Vec2 step = to - stretch.to;
  if (step != Vec2{}) last_moved_ = time;
  const Vec2 on_course = stretch.from + head.first_step * ((time - stretch.start) / tick_seconds);
  if (length(to - on_course) > max_swerve_ ||
      time - stretch.start > seconds_ / stretches_per_track) {
    close(head);
  }
  if (stretch.start == stretch.end) head.first_step = step;
  stretch.to = to;
  stretch.end = time;
}

void Tracks::close(Head& head) {
  Stretch& stretch = head.stretch;
  if (stretch.from != stretch.to) stretches_.push_back(stretch);
  stretch.from = stretch.to;
  stretch.start = stretch.end;
}

void Tracks::draw(const DrawContext& context, const Stretch& stretch) const {
  const double start = std::max(stretch.start, context.time - seconds_);
  const double end = std::min(stretch.end, context.time);
  if (start >= end) return;
  const auto mark = [&](double time) -> DrawList::Mark {
    const Vec2 at = stretch.from + (stretch.to - stretch.from) *
                                       ((time - stretch.start) / (stretch.end - stretch.start));
    const double life = 1 - (context.time - time) / seconds_;
    if (look_ == Look::thread) return {at, context.unit, 0.8 * std::min(1.0, 2 * life)};
    return {at, stretch.radius * (0.3 + 0.62 * life), 0.6 * life * (0.4 + 0.6 * life)};
  };
  context.list.trail(mark(start), mark(end), stretch.color);
}

}  // namespace carom
