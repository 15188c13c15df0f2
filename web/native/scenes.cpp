// The calls that need no canvas: the built-in scenes, and `simulate`.

#include <emscripten.h>

#include <array>
#include <cmath>

#include "arguments.hpp"
#include "game/report.hpp"
#include "host.hpp"
#include "lang/lang.hpp"
#include "replay.hpp"
#include "replies.hpp"
#include "scene/builtin.hpp"

namespace carom::web {
namespace {

using namespace argument;

void list_scenes() {
  for (const BuiltinScene& builtin : builtin_scenes()) {
    Reply entry = Reply().add_object("scenes");
    entry.text("name", builtin.name).text("shelf", builtin.shelf).text("text", builtin.text);
    put_scene(entry, load_scene(builtin.text), language());
  }
}

void find_scene() {
  const std::string name = text("name");
  if (const BuiltinScene* builtin = find_builtin_scene(name)) {
    Reply().text("text", builtin->text);
    return;
  }
  std::vector<std::string_view> names;
  for (const BuiltinScene& builtin : builtin_scenes()) names.push_back(builtin.name);
  throw BadInput("no built-in scene has this name" + did_you_mean(name, names));
}

struct Run {
  Replay replay;
  double last_tick = 0;
  double spent = 0;  // milliseconds, in ticks
};

Registry<Run> runs;

/// An input file's faults are shown in its own lines, not in the scene's.
template <typename Parse>
Recording read_input(const std::string& input, const Parse& parse) {
  try {
    return parse();
  } catch (const BadInput& error) {
    throw std::runtime_error(describe(error, "input", input));
  }
}

/// The arguments have the last word, then the input file, as on the command line.
void create_run() {
  const std::string input = text("input");
  std::vector<std::string> settings =
      read_input(input, [&] { return parse_recording_header(input); }).settings;
  for (std::string& setting : texts("settings")) settings.push_back(std::move(setting));
  const std::shared_ptr<const Scene> loaded = scene(settings);
  Recording recording = read_input(input, [&] { return parse_recording(input, *loaded); });
  if (const auto given = seed()) recording.seed = given;
  recording.autoplay = recording.autoplay || flag("autoplay");
  runs.add(
      std::make_unique<Run>(Run{.replay = Replay(loaded, std::move(recording)),
                                .last_tick = std::round(number("seconds") * ticks_per_second)}));
}

/// Replies with "json" once it has finished.
void continue_run() {
  Run& run = runs.named();
  const Game& game = run.replay.game();
  const auto finished = [&] {
    return run.replay.ended() || static_cast<double>(game.ticks()) >= run.last_tick;
  };
  const double start = emscripten_get_now();
  const double deadline = start + number("sliceMilliseconds");
  while (!finished() && emscripten_get_now() < deadline) run.replay.tick();
  run.spent += emscripten_get_now() - start;
  if (!finished()) return;
  const double step_ms = game.ticks() == 0 ? 0 : run.spent / static_cast<double>(game.ticks());
  Reply().text("json", report_json(game, step_ms));
}

constexpr auto scene_table = std::to_array<Call>({
    {"listScenes", list_scenes},
    {"findScene", find_scene},
    {"createRun", create_run},
    {"continueRun", continue_run},
    {"destroyRun", [] { runs.remove(); }},
});

}  // namespace

std::span<const Call> scene_calls() { return scene_table; }

}  // namespace carom::web
