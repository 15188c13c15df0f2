#include "command.hpp"
#include "job.hpp"
#include "scene/messages.hpp"
#include "window/window.hpp"

namespace carom {
namespace {

WindowOptions window_options(const Options& options) {
  return {.seed = options.seed,
          .language = options.language,
          .locale_language = locale_language(),
          .autoplay = options.autoplay,
          .threads = options.threads,
          .record_path = options.output.value_or(""),
          .full_screen = options.full_screen,
          .mute = options.mute};
}

void play_scene(const Job& job) {
  WindowOptions window = window_options(job.options);
  window.scene = job.source;
  window.settings = job.settings;
  window.replay = job.recording;
  run_window(window);
}

void play(const Options& options) {
  if (options.operand) {
    with_job(options, play_scene);
  } else if (options.input || options.output || !options.settings.empty()) {
    throw Refusal::usage(tr("--input, --record and --set need a scene: carom play SCENE"));
  } else {
    run_window(window_options(options));
  }
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .operand = "[SCENE]",
      .summary = Message("Plays a scene in a window, or opens the menu"),
      .flags = with_shared_flags({
          {"--record", "FILE", Message("Writes the game, for play, run or render to repeat"),
           store_output},
          {"--full-screen", "", Message("Starts on the whole screen"),
           store_switch<&Options::full_screen>},
          {"--mute", "", Message("Starts without sound"), store_switch<&Options::mute>},
      }),
      .examples = {"carom play pong", "carom play pong --record match.txt", "carom play match.txt"},
      .run = play};
}

}  // namespace carom
