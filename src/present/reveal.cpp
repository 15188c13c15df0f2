#include "present/reveal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/lists.hpp"

namespace carom {
namespace {

// Looking ahead stops at the game's end, at so many seconds of calm, or at one of the limits.
constexpr int calm_seconds = 2;
constexpr double calm_speed = 0.5;  // radii a second
constexpr double furthest_seconds = 120;
constexpr double max_ball_ticks = 5e7;
constexpr double empty_tick_work = 20;       // a tick costs as much as so many balls in it
constexpr double max_picture_pixels = 1024;  // along a side

std::uint64_t key_of(const Thing& thing) { return std::uint64_t{thing.name} << 32U | thing.number; }

bool is_calm(const World& world) {
  const std::vector<BallId> ids = world.balls();
  return !ids.empty() && all_of(ids, [&](BallId id) {
    const Ball ball = world.ball(id);
    return !ball.held && length(ball.velocity) < calm_speed * ball.radius;
  });
}

/// From the least to the most of `values`, but for a stray one in each two hundred.
Range bulk_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const std::size_t strays = values.size() / 200;
  return {values[strays], values[values.size() - 1 - strays]};
}

}  // namespace

void Reveal::observe(const Game& game) {
  if (game.ticks() > 1) return;
  if (!any_of(game.scene().declarations, &Declaration::reveal)) return;
  // A knob that is turned before the first tick makes it another game.
  if (game.ticks() == 0 || game.hash() != first_tick_hash_) ahead_ = Ahead{game};
}

void Reveal::look_ahead(double ball_ticks) {
  while (ahead_ && ball_ticks > 0) {
    auto& [game, work, calm, count] = *ahead_;
    if (game.ticks() == 0) game.tick();
    if (game.ticks() == 1) first_tick_hash_ = game.hash();
    if (calm > calm_seconds || game.outcome() != Outcome::none || game.time() >= furthest_seconds ||
        work >= max_ball_ticks) {
      note_places(game);
      return ahead_.reset();
    }
    game.tick();
    const std::size_t balls = game.world().ball_count();
    work += static_cast<double>(balls);
    ball_ticks -= static_cast<double>(balls) + empty_tick_work;
    if (game.ticks() % ticks_per_second != 0) continue;
    calm = std::exchange(count, balls) == balls && is_calm(game.world()) ? calm + 1 : 0;
  }
}

void Reveal::note_places(const Game& game) {
  colors_.clear();
  uncoloured_.clear();
  const Rect world{0, 0, game.world().size().x, game.world().size().y};
  for (const BallId id : game.world().balls()) {
    const Thing& thing = game.ball_things()[id.slot];
    const Ball ball = game.world().ball(id);
    const std::optional<FileId> file = game.scene().declarations[thing.declaration].reveal;
    if (!file || !world.contains(ball.at)) continue;
    uncoloured_[*file].push_back({ball.at, ball.radius, key_of(thing)});
  }
}

/// The picture covers the box that the balls fill. False if it cannot be decoded yet.
bool Reveal::take_colors(std::span<const Resting> balls, const Picture& picture, DrawList& list) {
  std::vector<double> across;
  std::vector<double> down;
  double radius = 0;
  for (const Resting& ball : balls) {
    across.push_back(ball.at.x);
    down.push_back(ball.at.y);
    radius += ball.radius / static_cast<double>(balls.size());
  }
  const Range x = bulk_of(across);
  const Range y = bulk_of(down);
  const Rect box = Rect{x.low, y.low, x.high - x.low, y.high - y.low}.inset(-radius);
  // A pixel to a radius, so that a ball takes the mean colour of what it covers.
  const double pixel = std::max(radius, std::max(box.width, box.height) / max_picture_pixels);
  const std::optional<Bitmap> bitmap =
      list.pixels_of(picture, static_cast<int>(std::ceil(box.width / pixel)),
                     static_cast<int>(std::ceil(box.height / pixel)));
  if (!bitmap) return false;
  const auto index_of = [](double share, int count) {
    return static_cast<std::size_t>(std::clamp(share * count, 0.0, count - 1.0));
  };
  for (const Resting& ball : balls) {
    const std::size_t row = index_of((ball.at.y - box.y) / box.height, bitmap->height);
    const std::size_t column = index_of((ball.at.x - box.x) / box.width, bitmap->width);
    const std::uint8_t* rgba = &bitmap->pixels[4 * (row * bitmap->width + column)];
    colors_[ball.key] = {rgba[0], rgba[1], rgba[2], rgba[3]};
  }
  return true;
}

std::span<const Thing> Reveal::ball_things(const Game& game, DrawList& list,
                                           std::span<const Picture> pictures) {
  std::erase_if(uncoloured_, [&](const auto& group) {
    return take_colors(group.second, pictures[group.first], list);
  });
  if (colors_.empty()) return game.ball_things();
  things_.assign(game.ball_things().begin(), game.ball_things().end());
  for (Thing& thing : things_) {
    const auto found = colors_.find(key_of(thing));
    if (found == colors_.end()) continue;
    // The picture's colour is premultiplied, and the ball's own shows through its clear parts.
    const Color over = found->second;
    const auto mixed = [&](std::uint8_t top, std::uint8_t own) {
      return static_cast<std::uint8_t>(std::min(255, top + own * (255 - over.alpha) / 255));
    };
    thing.color = {mixed(over.red, thing.color.red), mixed(over.green, thing.color.green),
                   mixed(over.blue, thing.color.blue), mixed(over.alpha, thing.color.alpha)};
  }
  return things_;
}

}  // namespace carom
