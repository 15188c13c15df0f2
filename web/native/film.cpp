// The calls that give a game's frames and sound for a video, exactly in step.

#include <array>

#include "canvas_rasteriser.hpp"
#include "host.hpp"
#include "present/presenter.hpp"
#include "replay.hpp"
#include "stage.hpp"

namespace carom::web {
namespace {

using namespace argument;

constexpr int frames_per_second = 60;  // as in web/site/playground/video.ts
// Seconds after the game's end, as in `carom render`.
constexpr double card_delay = 0.25;
constexpr double hold = 2;

class Film {
 public:
  Film(const Stage& stage, Recording recording, Vec2 size)
      : size_(size),
        replay_(stage.scene, std::move(recording)),
        presenter_(replay_.game(), stage.player->preferences().language) {
    mixer_.load(stage.scene->sound, stage.sound_files);
    replay_.apply_inputs();
  }

  /// Draws the present, then replies with the sound up to the next frame.
  void shoot() {
    const Game& game = replay_.game();
    const Color background = game.scene().world.background;
    DrawList& list = renderer_.begin(static_cast<int>(size_.x), static_cast<int>(size_.y),
                                     background.alpha == 255 ? background : Color{});
    const Rect area{0, 0, size_.x, size_.y};
    presenter_.draw(list, game, area);
    if (since_end_ > card_delay) {
      presenter_.draw_end_card(list, game, area, {.age = since_end_ - card_delay});
    }
    renderer_.finish();

    for (int tick = 0; tick < ticks_per_second / frames_per_second; ++tick) advance();
    std::array<float, 2 * sample_rate / frames_per_second> samples{};
    mixer_.mix(samples);
    Reply().samples("samples", samples).flag("last", since_end_ >= hold);
  }

 private:
  void advance() {
    if (replay_.ended()) {
      presenter_.linger(tick_seconds);
      since_end_ += tick_seconds;
      return;
    }
    replay_.tick();
    presenter_.observe(replay_.game());
    mixer_.hear(replay_.game());
  }

  Vec2 size_;
  Replay replay_;
  Presenter presenter_;
  Renderer renderer_{canvas_rasteriser()};
  Mixer mixer_{sample_rate, Timing::exact};
  double since_end_ = 0;  // seconds
};

Registry<Film> films;

/// The same seed, with the knobs as they stand now, for the computer to play.
Recording for_the_computer(const Player& player, Vec2 window) {
  Recording recording{.seed = player.status().seed, .window = window, .autoplay = true};
  const Recording played = player.recording();
  for (const TimedInput& timed : played.inputs) {
    if (timed.input.kind == Input::Kind::set) recording.inputs.push_back({0, timed.input});
  }
  return recording;
}

void create() {
  const Stage& stage = named_stage();
  const Player& player = named_player();
  const Vec2 size{number("width"), number("height")};
  films.add(std::make_unique<Film>(
      stage, flag("autoplay") ? for_the_computer(player, size) : player.recording(), size));
}

constexpr auto film_table = std::to_array<Call>({
    {"createFilm", create},
    {"shoot", [] { films.named().shoot(); }},
    {"destroyFilm", [] { films.remove(); }},
});

}  // namespace

std::span<const Call> film_calls() { return film_table; }

}  // namespace carom::web
