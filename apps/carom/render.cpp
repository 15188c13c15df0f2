
#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "command.hpp"
#include "files/files.hpp"
#include "graphics/png.hpp"
#include "job.hpp"
#include "media/interrupt.hpp"
#include "media/progress.hpp"
#include "media/soundtrack.hpp"
#include "media/video.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

constexpr double endless_seconds = 10;
constexpr double longest_seconds = 6 * 3600;  // a WAV file holds 4 GB at most
constexpr double video_fps = 60;
// A GIF counts hundredths of a second, and browsers slow down frames of less than two.
constexpr double gif_fps = 25;
constexpr double max_gif_fps = 50;
// Px. A larger world is scaled down, unless --size asks for more.
constexpr double largest_usual_side = 3840;
constexpr double largest_usual_gif_side = 800;
// Px. A world whose longer side is less than the first is scaled up to the second.
constexpr double tiny_side = 100;
constexpr double enlarged_side = 1280;

/// In lower case, with its dot. Throws `Refusal` unless it is a known one.
std::string extension_of(const std::string& path) {
  std::string extension = lower_case(path.substr(std::min(path.size(), path.rfind('.'))));
  const std::vector<std::string_view> known{".mp4", ".webm", ".gif", ".png", ".wav"};
  if (contains(known, extension)) return extension;
  throw Refusal::usage(tr("\"{}\" must end in .mp4, .webm, .gif, .png or .wav{}", path,
                          did_you_mean(extension, known)));
}

/// Seconds. Without --seconds it plays the game once, to see when it ends.
double length_of(const Job& job) {
  if (job.options.seconds) return *job.options.seconds;
  const Script& script = job.script;
  const bool ends = can_end(*script.scene);
  if (ends || script.end) {
    const std::int64_t last_tick =
        std::min(script.end.value_or(ticks_in(patience_seconds)), ticks_in(longest_seconds));
    Progress progress(Message("Looking for the end"));
    Playthrough play(script);
    while (play.tick_towards(last_tick)) {
      progress.show(static_cast<double>(play.game().ticks()), static_cast<double>(last_tick));
    }
    if (play.ended()) return play.game().time() + hold_seconds;
    if (script.end) return play.game().time();
  }
  say(ends ? tr("{} has not ended after {} s, so this is its first {} s; --seconds chooses another "
                "length",
                job.source.name, patience_seconds, endless_seconds)
           : tr("{} never ends, so this is its first {} s; --seconds chooses another length",
                job.source.name, endless_seconds));
  return endless_seconds;
}

FilmOptions film_options(const Job& job, double largest_side) {
  const std::optional<PixelSize>& asked = job.options.size;
  const Language language = language_of(job.options);
  if (asked && asked->height > 0) return {asked->width, asked->height, language};
  const Vec2 natural = view_size(Playthrough(job.script).game());
  const double longer = std::max(natural.x, natural.y);
  const double scale =
      asked ? std::min(asked->width / natural.x, max_output_side / longer)
            : std::min(longer < tiny_side ? enlarged_side : longer, largest_side) / longer;
  const auto side = [scale](double length) {
    return std::max(1, static_cast<int>(std::lround(length * scale)));
  };
  return {side(natural.x), side(natural.y), language};
}

/// Video stores colour for two pixels by two.
void make_even(FilmOptions& film, const std::optional<PixelSize>& asked) {
  film.width += film.width % 2;
  film.height += film.height % 2;
  if (asked && (asked->width % 2 != 0 || asked->height % 2 != 0)) {
    say(tr("a video's sides must be even, so it is {}x{}", film.width, film.height));
  }
}

void render_picture(const Job& job) {
  PendingFile file(*job.options.output);
  const FilmOptions options = film_options(job, largest_usual_side);
  const std::int64_t ticks =
      job.options.seconds ? ticks_in(*job.options.seconds) : job.script.end.value_or(0);
  OffscreenFilm film(job.script, options);
  file.append(encode_png(film.picture_at(static_cast<double>(ticks) / ticks_per_second)));
  stop_if_interrupted();
  file.commit();
  say_limits(film.game(), options.language);
  say(tr("wrote {}: {}x{}", *job.options.output, options.width, options.height));
}

void render_sound(const Job& job) {
  PendingFile file(*job.options.output);
  const double seconds = length_of(job);
  const Game game = write_soundtrack(job.script, seconds, file.temporary_path());
  file.commit();
  say_limits(game, language_of(job.options));
  if (!makes_sound(game.scene())) say(tr("no rule says \"play\", so it is silent"));
  say(tr("wrote {}: {:.2f} s", *job.options.output, seconds));
}

void render_video(const Job& job, VideoKind kind) {
  const bool gif = kind == VideoKind::gif;
  VideoOptions video{.kind = kind,
                     .film = film_options(job, gif ? largest_usual_gif_side : largest_usual_side),
                     .fps = job.options.fps.value_or(gif ? gif_fps : video_fps)};
  if (!gif) make_even(video.film, job.options.size);
  if (gif && video.fps > max_gif_fps) {
    video.fps = max_gif_fps;
    say(tr("a GIF plays at most {0} frames a second, so it has {0}", max_gif_fps));
  }
  video.frames = std::max<std::int64_t>(1, std::llround(length_of(job) * video.fps));
  say_limits(write_video(job.script, video, *job.options.output), video.film.language);
  say(tr("wrote {}: {}x{}, {:.2f} s at {} fps", *job.options.output, video.film.width,
         video.film.height, static_cast<double>(video.frames) / video.fps, video.fps));
}

void render(const Job& job) {
  const std::string extension = extension_of(*job.options.output);
  defer_interrupts();
  if (extension == ".png") render_picture(job);
  if (extension == ".wav") render_sound(job);
  if (extension == ".mp4") render_video(job, VideoKind::mp4);
  if (extension == ".webm") render_video(job, VideoKind::webm);
  if (extension == ".gif") render_video(job, VideoKind::gif);
}

}  // namespace

Command render_command() {
  return {
      .name = "render",
      .operand = "SCENE",
      .summary = Message("Makes a video, a GIF, a picture or a sound file of a scene"),
      .flags = with_shared_flags({
          {"--output", "OUT", Message("The file to write: .mp4, .webm, .gif, .png or .wav"),
           store_output, true, "-o"},
          {"--seconds", "T", Message("Its length [to the game's end]; of a .png, its moment [0]"),
           [](Options& options, const std::string& text) {
             options.seconds = number_between(text, 0, longest_seconds);
           }},
          {"--size", "WxH", Message("Its size in pixels, or its width alone [the scene's]"),
           store_size},
          {"--fps", "N", Message("Frames a second [60; 25 for a GIF]"),
           [](Options& options, const std::string& text) {
             options.fps = number_between(text, 0.1, 1000);
           }},
      }),
      .examples = {"carom render rings -o rings.mp4",
                   "carom render pong-wars -o wars.gif --seconds 12 --size 480",
                   "carom render galton -o galton.png --seconds 20"},
      .run = [](const Options& options) { with_job(options, render); }};
}

}  // namespace carom
