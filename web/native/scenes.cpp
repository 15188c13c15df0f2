// The calls that need no canvas: the built-in scenes and `simulate`.

#include <emscripten.h>

#include <algorithm>

#include "base/lists.hpp"
#include "game/report.hpp"
#include "replay/playthrough.hpp"
#include "scene/builtin.hpp"
#include "source.hpp"

namespace carom::web {

struct ListedScene {
  std::string_view name;
  std::string_view shelf;
  std::string_view text;
  SceneInfo info;
};
CAROM_RECORD(ListedScene, name, shelf, text, info);

struct RunOptions {
  std::optional<double> seconds;
  std::optional<std::string> seed;
  bool autoplay = false;
  std::string input;  // an input file's text
  Language language = Language::en;
};
CAROM_RECORD(RunOptions, seconds, seed, autoplay, input, language);

struct Run {
  Script script;
  Language language = Language::en;
  std::optional<Playthrough> play{};
  std::int64_t last_tick = 0;
  double spent = 0;  // milliseconds, in ticks
  std::optional<std::string> note{};
};
CAROM_HANDLE(Run);

namespace {

std::vector<ListedScene> list_scenes(Language language) {
  std::vector<ListedScene> scenes;
  for (const BuiltinScene& builtin : builtin_scenes()) {
    const Source source{.text = {std::string(builtin.text)}};
    scenes.push_back(
        {builtin.name, builtin.shelf, builtin.text, info_of(load_source(source), language)});
  }
  return scenes;
}

std::string_view builtin_text(const std::string& name, Language language) {
  set_message_language(language);
  if (const BuiltinScene* builtin = find_builtin_scene(name)) return builtin->text;
  const std::vector<std::string_view> names = mapped(builtin_scenes(), &BuiltinScene::name);
  return reading(name, "", [&]() -> std::string_view {
    throw BadInput(tr("no built-in scene has this name") + did_you_mean(name, names));
  });
}

/// As `carom run` does.
std::unique_ptr<Run> create_run(const Source& source, const RunOptions& options) {
  set_message_language(options.language);
  if (options.seconds && !(*options.seconds >= 0))
    throw BadInput(tr("seconds must be a number, 0 or more"));
  const LoadedScene loaded = load_source(source, options.input);
  const Recording recording = loaded.recording.value_or(Recording());
  const Overrides overrides{read_seed(options.seed), options.autoplay, !source.settings.empty()};
  if (!options.seconds && !recording.end) throw BadInput(tr("say how many seconds to run it for"));

  auto run =
      std::make_unique<Run>(Run{script_of(loaded.scene, recording, overrides), options.language});
  constexpr double longest = 1e9;  // seconds
  run->last_tick = options.seconds ? ticks_in(std::min(*options.seconds, longest)) : *recording.end;
  run->script.on_parting = [cause = parting_cause(recording, loaded.text, overrides),
                            &note = run->note](const std::string& how) {
    note = tr("{}; {}", how, cause.words);
    if (!cause.on_purpose) throw Refusal{*note};
  };
  reading(source.name, loaded.text, [&] { run->play.emplace(run->script); });
  return run;
}

/// The report, in JSON, once it has finished.
std::optional<std::string> continue_run(Run& run, double milliseconds) {
  set_message_language(run.language);  // an element may have set its own since the last slice
  const double start = emscripten_get_now();
  bool going = true;
  while (going && emscripten_get_now() < start + milliseconds) {
    going = run.play->tick_towards(run.last_tick);
  }
  run.spent += emscripten_get_now() - start;
  if (going) return std::nullopt;
  const Game& game = run.play->game();
  return report_json(game, game.ticks() == 0 ? 0 : run.spent / static_cast<double>(game.ticks()),
                     run.language);
}

const Calls scene_calls{
    {"listScenes", list_scenes},
    {"builtinText", builtin_text},
    {"createRun", create_run},
    {"continueRun", continue_run},
    {"noteOfRun", +[](Run& run) { return run.note; }},
};

}  // namespace
}  // namespace carom::web
