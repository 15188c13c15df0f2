#include "replay/film.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

/// The deciding moment is seen before the last words cover it.
constexpr double card_delay_seconds = 0.25;

}  // namespace

Film::Film(const Script& script, Language language)
    : play_(script), presenter_(play_.game(), language) {}

void Film::advance_to(double seconds, const std::function<void(const Game&)>& on_tick) {
  const double ticks = seconds * ticks_per_second;
  // A time that is a whole tick but for rounding must not begin the next one.
  const auto last_tick = static_cast<std::int64_t>(std::ceil(ticks - 1e-6));
  while (play_.tick_towards(last_tick)) {
    presenter_.observe(game());
    if (on_tick) on_tick(game());
  }
  between_ = std::clamp(1 + ticks - static_cast<double>(game().ticks()), 0.0, 1.0);

  const double since_end = play_.ended() ? seconds - game().time() : 0;
  if (since_end > since_end_) {
    presenter_.linger(since_end - since_end_);
    since_end_ = since_end;
  }
}

// Round a world of other proportions, its own background looks better than black bars.
Color Film::background() const {
  const Color own = game().scene().world.background;
  return own.alpha == 255 ? own : no_color;
}

void Film::draw(DrawList& list, Vec2 size) {
  const Rect area{0, 0, size.x, size.y};
  presenter_.draw(list, game(), area, between_);
  if (since_end_ > card_delay_seconds) {
    presenter_.draw_end_card(list, game(), area, since_end_ - card_delay_seconds);
  }
}

}  // namespace carom
