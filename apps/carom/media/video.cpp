#include "media/video.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "files/files.hpp"
#include "graphics/png.hpp"
#include "media/ffmpeg.hpp"
#include "media/progress.hpp"
#include "media/soundtrack.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

using Arguments = std::vector<std::string>;

constexpr std::int64_t palette_frames = 100;

Arguments joined(std::initializer_list<Arguments> parts) {
  Arguments all;
  for (const Arguments& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

/// The prefix keeps ffmpeg from reading a colon or a dash in the name as its own.
std::string file(const std::string& path) { return "file:" + path; }

std::string replaced(std::string text, const std::string& part, const std::string& by) {
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + by.size())) {
    text.replace(at, part.size(), by);
  }
  return text;
}

/// With its alpha ignored, a premultiplied picture is as it would be on black.
Arguments raw_input(const VideoOptions& options, bool alpha = false) {
  return joined({{"-f", "rawvideo", "-pixel_format", alpha ? "rgba" : "rgb0"},
                 {"-video_size", fmt::format("{}x{}", options.film.width, options.film.height)},
                 {"-framerate", fmt::format("{}", options.fps), "-i", "pipe:0"}});
}

/// Converted and labelled as BT.709: left to guess, ffmpeg and players differ, and colours shift.
/// The labels go on the frames, since from version 7 those overrule the encoder's options.
Arguments video_colours(const std::string& layout) {
  return {"-vf", "scale=out_color_matrix=bt709:out_range=tv,format=" + layout +
                     ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"};
}

Arguments webm_arguments(const VideoOptions& options, bool alpha, const std::string& sound_path,
                         const std::string& path) {
  return joined({raw_input(options, alpha),
                 {"-f", "wav", "-i", file(sound_path)},
                 video_colours(alpha ? "yuva420p" : "yuv420p"),
                 {"-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0"},
                 {"-deadline", "realtime", "-cpu-used", "6", "-row-mt", "1"},
                 {"-c:a", "libopus", "-b:a", "160k", "-f", "webm", file(path)}});
}

Arguments palette_arguments(const VideoOptions& options, const std::string& path) {
  return joined(
      {raw_input(options), {"-vf", "palettegen", "-c:v", "png", "-f", "image2pipe", file(path)}});
}

/// An ordered dither stays put from frame to frame, so only what moves is stored again.
Arguments gif_arguments(const VideoOptions& options, const std::string& palette_path,
                        const std::string& path) {
  return joined({raw_input(options),
                 {"-f", "png_pipe", "-i", file(palette_path)},
                 {"-lavfi", "paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle"},
                 {"-loop", "0", "-f", "gif", file(path)}});
}

/// One run of ffmpeg over the film.
struct Pass {
  Message label{"Rendering"};
  Arguments arguments{};
  std::int64_t stride = 1;  // it takes one frame in so many, and the last
  bool alpha = false;
};

Game encode(const Script& script, const VideoOptions& options, const Pass& pass) {
  Ffmpeg ffmpeg(pass.arguments);
  OffscreenFilm film(script, options.film);
  Progress progress(pass.label);
  std::vector<std::uint8_t> straight;
  for (std::int64_t frame = (options.frames - 1) % pass.stride; frame < options.frames;
       frame += pass.stride) {
    const Bitmap& picture = film.picture_at(static_cast<double>(frame) / options.fps);
    if (pass.alpha) {
      straight = picture.pixels;
      unpremultiply(straight);
    }
    ffmpeg.write(pass.alpha ? straight : picture.pixels);
    progress.show(static_cast<double>(frame + 1), static_cast<double>(options.frames));
  }
  ffmpeg.finish();
  return film.game();
}

/// Writes what must be whole before the frames are encoded, a palette or the sound, to `aid`.
/// Playing the game once more for it costs less than holding every frame until the end.
Pass prepare(const Script& script, const VideoOptions& options, const std::string& aid,
             const std::string& path) {
  if (options.kind == VideoKind::gif) {
    encode(script, options,
           {.label = Message("Choosing colours"),
            .arguments = palette_arguments(options, aid),
            .stride = std::max<std::int64_t>(1, options.frames / palette_frames)});
    return {.arguments = gif_arguments(options, aid, path)};
  }
  write_soundtrack(script, static_cast<double>(options.frames) / options.fps, aid);
  if (options.kind == VideoKind::mp4) return {.arguments = mp4_arguments(options, aid, path)};
  const bool alpha = script.scene->world.background.alpha != 255;
  return {.arguments = webm_arguments(options, alpha, aid, path), .alpha = alpha};
}

}  // namespace

Arguments mp4_arguments(const VideoOptions& options, const std::string& sound_path,
                        const std::string& path) {
  return joined({raw_input(options),
                 {"-f", "wav", "-i", file(sound_path)},
                 video_colours("yuv420p"),
                 {"-c:v", "libx264", "-preset", "medium", "-crf", "18"},
                 {"-c:a", "aac", "-b:a", "192k"},
                 {"-movflags", "+faststart", "-f", "mp4", file(path)}});
}

Game write_video(const Script& script, const VideoOptions& options, const std::string& path) {
  PendingFile video(path);
  const PendingFile aid(path + ".aid");  // never committed
  try {
    Game game = encode(script, options,
                       prepare(script, options, aid.temporary_path(), video.temporary_path()));
    if (video.empty()) throw Ffmpeg::Failure(tr("ffmpeg wrote nothing"));
    video.commit();
    return game;
  } catch (const Ffmpeg::Failure& failure) {
    const std::string said = replaced(failure.what(), file(video.temporary_path()), path);
    throw std::runtime_error(
        tr("cannot write \"{}\": {}", path, replaced(said, file(aid.temporary_path()), path)));
  }
}

}  // namespace carom
