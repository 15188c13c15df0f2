#include "media/film.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

/// The deciding moment is seen before the last words cover it.
constexpr double card_delay_seconds = 0.25;

}  // namespace

Film::Film(const Script& script, const FilmOptions& options)
    : play_(script),
      area_{0, 0, static_cast<double>(options.width), static_cast<double>(options.height)},
      surface_(options.width, options.height),
      presenter_(play_.game(), options.language) {}

const Bitmap& Film::picture_at(double seconds) {
  const double ticks = seconds * ticks_per_second;
  // A time that is a whole tick but for rounding must not begin the next one.
  const auto last_tick = static_cast<std::int64_t>(std::ceil(ticks - 1e-6));
  while (play_.tick_towards(last_tick)) presenter_.observe(game());

  const double since_end = play_.ended() ? seconds - game().time() : 0;
  if (since_end > lingered_) {
    presenter_.linger(since_end - lingered_);
    lingered_ = since_end;
  }

  // Round a world of other proportions, its own background looks better than black bars.
  const Color background = game().scene().world.background;
  DrawList& list = surface_.begin(background.alpha == 255 ? background : no_color);
  const double between = std::clamp(1 + ticks - static_cast<double>(game().ticks()), 0.0, 1.0);
  presenter_.draw(list, game(), area_, between);
  if (since_end > card_delay_seconds) {
    presenter_.draw_end_card(list, game(), area_, {.age = since_end - card_delay_seconds});
  }
  return surface_.finish();
}

}  // namespace carom
