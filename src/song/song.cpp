#include "song/song.hpp"

#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <stdexcept>

#include "base/lists.hpp"
#include "game/game.hpp"
#include "lang/lang.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"
#include "song/onsets.hpp"
#include "sound/midi.hpp"

namespace carom {
namespace {

constexpr double hit_tolerance = 0.003;  // seconds

void add_beat(std::vector<Beat>& beats, const Beat& beat) {
  if (beats.empty() || beat.seconds - beats.back().seconds >= least_hit_gap) beats.push_back(beat);
}

/// As a TOML string that a scene shows, in which braces are doubled.
std::string shown_string(std::string_view words) {
  std::string text;
  for (const char letter : words) text.append(letter == '{' || letter == '}' ? 2 : 1, letter);
  return json_string(text);
}

std::string toml_pair(Vec2 point) { return fmt::format("[{}, {}]", point.x, point.y); }

std::string scene_text(const Course& course, double last_beat, const std::string& file, Vec2 view) {
  const std::string name = file.substr(file.find_last_of('/') + 1);
  const std::string title = name.substr(0, name.rfind('.'));
  std::string text = fmt::format(
      R"(# {advice}
format = 1

[game]
title = {title}

[sound]
song = {file}
instrument = "piano"

[world]
size = {size}
edges = "open"
gravity = {gravity}
background = "#0b0d1f"
trail = 0.35

[camera]
size = {view}
follow = "ball"

[[balls]]
at = {start}
velocity = {velocity}
delay = {delay}
radius = {radius}
color = "#ff5d8f"
outline = "white"
glow = {radius}
drift = 24

[[rules]]
on = "ball hits pad"
do = ["pad.color = ball.color", "pad.glow = {radius}", "flash pad"]

[[rules]]
on = "time >= {end:.3f}"
do = {ending}
)",
      fmt::arg("advice", tr("Change the looks freely. Every hit hangs on those before it, so leave "
                            "places, sizes, speeds and gravity as they are.")),
      fmt::arg("title", shown_string(title)), fmt::arg("file", json_string(file)),
      fmt::arg("size", toml_pair(course.size)), fmt::arg("gravity", course.gravity),
      fmt::arg("view", toml_pair(view)), fmt::arg("start", toml_pair(course.start)),
      fmt::arg("velocity", toml_pair(course.velocity)), fmt::arg("delay", course.delay),
      fmt::arg("radius", course.radius), fmt::arg("end", last_beat + course_tail_seconds),
      fmt::arg("ending", shown_string("win: " + title)));
  for (const Pad& pad : course.pads) {
    text += fmt::format(
        "\n[[walls]]\nname = \"pad\"\nshape = \"line\"\npoints = [{}, {}]\nthickness = {}\n"
        "color = \"#454c7d\"\n",
        toml_pair(pad.from), toml_pair(pad.to), course.thickness);
    if (pad.bounce != 1) text += fmt::format("bounce = {}\n", pad.bounce);
  }
  return text;
}

/// Plays the scene, and counts the beats that it keeps before its first wrong hit.
std::size_t beats_kept(const std::string& text, std::span<const Beat> beats) {
  // A sound file is not opened until it is to be heard.
  const LoadOptions options{.read_file = [](const std::string&, FileKind) { return "unheard"; }};
  Game game(std::make_shared<const Scene>(load_scene(text, options)), {.threads = 1});
  std::size_t kept = 0;
  while (game.outcome() == Outcome::none) {
    const double start = game.time();
    game.tick();
    for (const NamedHit& named : game.hits()) {
      if (kept == beats.size()) return kept - 1;
      if (std::abs(start + named.hit.time - beats[kept].seconds) > hit_tolerance) return kept;
      ++kept;
    }
  }
  return kept;
}

[[noreturn]] void no_course_at(const Beat& beat) {
  const auto seconds = static_cast<std::int64_t>(beat.seconds);
  const std::string time = fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  throw std::runtime_error(
      beat.bar > 0 ? tr("no course was found at bar {} ({}); try the other style or another seed",
                        beat.bar, time)
                   : tr("no course was found at {}; try the other style or another seed", time));
}

}  // namespace

std::vector<Beat> beats_of_midi(std::string_view bytes, std::optional<int> track) {
  std::vector<Beat> beats;
  for (const MidiNote& note : read_midi(bytes, track)) add_beat(beats, {note.seconds, note.bar});
  return beats;
}

std::vector<Beat> beats_of_audio(const Audio& audio) {
  std::vector<Beat> beats;
  for (const double onset : find_onsets(audio)) add_beat(beats, {onset});
  if (beats.empty()) throw BadInput(tr("no notes or beats can be heard in it"));
  return beats;
}

std::string write_song_scene(std::span<const Beat> beats, const std::string& file,
                             const CourseOptions& options) {
  if (beats.empty()) throw BadInput(tr("it has no notes"));
  if (beats.size() > max_beats || beats.back().seconds > max_course_hours * 3600) {
    throw BadInput(tr("it is past the limit of {} hits or {} hours", max_beats, max_course_hours));
  }
  const Course course = plan_course(mapped(beats, &Beat::seconds), options);
  if (course.pads.size() < beats.size()) no_course_at(beats[course.pads.size()]);
  std::string text = scene_text(course, beats.back().seconds, file, options.view);
  if (const std::size_t kept = beats_kept(text, beats); kept < beats.size()) {
    no_course_at(beats[kept]);
  }
  return text;
}

}  // namespace carom
