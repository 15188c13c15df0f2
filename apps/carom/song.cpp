#include "song/song.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "command.hpp"
#include "files/files.hpp"
#include "job.hpp"
#include "lang/lang.hpp"
#include "lang/toml.hpp"
#include "media/interrupt.hpp"
#include "media/sound_files.hpp"
#include "scene/diagnostic.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr int least_song_side = 64;  // px

std::vector<Beat> beats_of(const std::string& bytes, const Options& options) {
  if (is_midi(bytes)) return beats_of_midi(bytes, options.track);
  if (options.track) throw BadInput(tr("only a MIDI file has tracks"));
  const std::string name = lower_case(*options.operand);
  if (name.ends_with(".mid") || name.ends_with(".midi"))
    throw BadInput(tr("it is not a MIDI file"));
  return beats_of_audio(decode_song(bytes));
}

/// With "_" for what a scene cannot write: it is UTF-8, and reads a backslash as a slash.
fs::path nameable(std::string name) {
  const bool utf8 = is_utf8(name);
  std::ranges::replace_if(
      name, [&](unsigned char c) { return c == '\\' || (c > 127 && !utf8); }, '_');
  return name;
}

/// Where the scene finds its song: the file itself if the scene can name it, or else a copy in the
/// scene's folder, under a name that no other file has.
fs::path place_for(const fs::path& song, const std::string& bytes, const fs::path& folder) {
  std::string inside = fs::weakly_canonical(song).lexically_relative(folder);
  if (!inside.empty() && is_utf8(inside) && confined_name(inside) == inside) return inside;
  for (int number = 1;; ++number) {
    fs::path name = numbered(nameable(song.filename()), number);
    const fs::path path = folder / name;
    const fs::file_status status = fs::symlink_status(path);
    if (!fs::exists(status) ||
        (fs::is_regular_file(status) && fs::file_size(path) == bytes.size() &&
         read_file(path, bytes.size()) == bytes)) {
      return name;
    }
  }
}

CourseOptions course_options(const Options& options) {
  CourseOptions course{.style = options.steady ? CourseStyle::steady : CourseStyle::marble,
                       .seed = options.seed.value_or(1)};
  if (!options.size) return course;
  const auto [width, height] = *options.size;
  course.view = {static_cast<double>(width),
                 height > 0 ? height : std::round(width * course.view.y / course.view.x)};
  if (std::min(course.view.x, course.view.y) < least_song_side) {
    throw Refusal::usage(tr("--size must be at least {} pixels a side", least_song_side));
  }
  return course;
}

void make_song_scene(const Options& options) {
  const std::string& song = *options.operand;
  const std::string& path = *options.output;
  const CourseOptions course = course_options(options);
  const std::string bytes = read_file(song, max_file_bytes);
  PendingFile scene(path);
  const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
  const fs::path name = place_for(song, bytes, folder);
  std::error_code absent;
  if (fs::equivalent(song, path, absent) ||
      fs::weakly_canonical(fs::absolute(path)) == folder / name) {
    throw Refusal::usage(tr("\"{}\" is read by this command; write to another name", path));
  }

  std::vector<Beat> beats;
  blaming(song, "", [&] {
    beats = beats_of(bytes, options);
    scene.append(write_song_scene(beats, name, course));
  });
  defer_interrupts();
  if (!fs::exists(folder / name)) {
    write_file(folder / name, bytes);
    say(tr("copied the song to {}, where the scene can read it",
           (fs::path(path).parent_path() / name).string()));
  }
  scene.commit();
  say(tr("wrote {}: {} hits in {:.1f} s", path, beats.size(), beats.back().seconds));
}

void store_style(Options& options, const std::string& text) {
  if (text != "marble" && text != "steady") throw std::invalid_argument(tr("marble or steady"));
  options.steady = text == "steady";
}

void store_track(Options& options, const std::string& text) {
  options.track = static_cast<int>(whole_between(text, 1, 65'535));
}

}  // namespace

Command song_command() {
  Flag course_seed = seed_flag;
  course_seed.help = Message("Another number gives another course [1]");
  return {
      .name = "song",
      .operand = "FILE",
      .summary = Message("Writes a scene in which a ball hits on every note of a song"),
      .flags = {{"--output", "OUT", Message("The .toml file to write"), store_output, true, "-o"},
                {"--style", "STYLE",
                 Message("marble falls from pad to pad; steady flies among walls [marble]"),
                 store_style},
                {"--track", "N", Message("Hits only on this track of a MIDI file"), store_track},
                {"--size", "WxH", Message("The frame's size in pixels [1080x1920]"), store_size},
                course_seed,
                lang_flag},
      .examples = {"carom song tune.mid -o tune.toml",
                   "carom song live.mp3 -o live.toml --style steady --size 1920x1080"},
      .run = make_song_scene};
}

}  // namespace carom
