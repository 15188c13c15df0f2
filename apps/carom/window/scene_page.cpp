#include "window/scene_page.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "base/lists.hpp"
#include "files/files.hpp"
#include "files/list_file.hpp"
#include "media/sound_files.hpp"
#include "scene/diagnostic.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

// Seconds.
constexpr double look_interval = 0.1;
constexpr double save_interval = 10;  // what a recording can lose if the program is killed

constexpr std::size_t max_list_bytes = 100'000;

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

/// Built-in names never begin with a slash, so the two kinds cannot meet.
std::string score_key_of(const SceneSource& source) {
  if (source.builtin) return source.name;
  std::error_code ignored;
  return std::filesystem::absolute(source.name, ignored).lexically_normal();
}

/// A line for each error. The terminal has the underlined text, which needs a fixed-width font.
std::string brief(const BadInput& error, const std::string& file) {
  const std::string name = std::filesystem::path(file).filename();
  const auto line_for = [&](const Diagnostic& each) {
    return each.line > 0 ? fmt::format("{}:{}:{}: {}", name, each.line, each.column, each.message)
                         : each.message;
  };
  return joined(mapped(error.diagnostics(), line_for), "\n");
}

}  // namespace

OpenedScene::OpenedScene(SceneSource from, const std::vector<std::string>& settings)
    : source(std::move(from)),
      scene(load_scene(source, settings)),
      sounds(decode_sound_files(*scene)) {}

ScenePage::ScenePage(OpenedScene opened, const PlayerOptions& options, Store& store,
                     Recorder& recorder, Speaker& speaker)
    : store_(store),
      recorder_(recorder),
      speaker_(speaker),
      source_(std::move(opened.source)),
      settings_(options.settings),
      score_key_(score_key_of(source_)),
      painted_(opened.scene, options) {
  speaker_.load(*opened.scene, std::move(opened.sounds));
  watch_files(*opened.scene);
}

void ScenePage::watch_files(const Scene& scene) {
  if (source_.builtin || source_.recorded) return;
  std::vector<std::string> paths{source_.name};
  for (const File& file : scene.files) {
    paths.push_back(std::filesystem::path(source_.name).replace_filename(file.name));
  }
  watcher_.watch(std::move(paths));
}

void ScenePage::reload() {
  SceneSource edited{.name = source_.name};
  try {
    edited.text = read_file(edited.name, max_scene_bytes);
    OpenedScene opened(edited, settings_);
    save(player_.recording());
    player_.load(opened.scene);
    recorder_.finish_game();
    source_ = edited;
    speaker_.load(*opened.scene, std::move(opened.sounds));
    watch_files(*opened.scene);
    file_error_.clear();
  } catch (const BadInput& error) {
    file_error_ = brief(error, edited.name);
    const std::string whole = describe(error, edited.name, edited.text);
    fmt::print(stderr, "{}{}", whole, whole.ends_with('\n') ? "" : "\n");
  }
  show_notices();
}

void ScenePage::save(const Recording& recording) {
  last_save_ = now();
  try {
    recorder_.save(recording, player_.game().scene(), source_.text);
  } catch (const std::system_error& error) {
    set_notice(tr("The recording cannot be written: {}", error.what()));
  }
}

void ScenePage::keep_recording(Phase phase) {
  const std::optional<Recording> abandoned = player_.take_abandoned_recording();
  if (!recorder_.active()) return;
  if (abandoned) {
    save(*abandoned);
    recorder_.finish_game();
  }
  // Stepping back out of the end must not cut short the file of a whole game.
  if (last_phase_ == Phase::ended && phase != Phase::ended) recorder_.finish_game();
  const bool stopped = std::exchange(last_phase_, phase) != phase && phase != Phase::playing;
  if (stopped || now() - last_save_ > save_interval) save(player_.recording());
}

void ScenePage::close() {
  speaker_.play({.hush = true});
  keep_recording(last_phase_);
  recorder_.save(player_.recording(), player_.game().scene(), source_.text);
  recorder_.finish_game();
}

void ScenePage::drop(const std::string& path) {
  try {
    const std::optional<ListText> list = decode_list(read_file(path, max_list_bytes));
    if (!list) {
      message_ = tr("This list is not UTF-8 text. Save it as “CSV UTF-8”.");
    } else if (!painted_.drop(list->text)) {
      message_ = tr("A list of names can be dropped only while its box is shown.");
    } else {
      message_ = list->guessed ? tr("If the names look wrong, save the file as “CSV UTF-8”.") : "";
    }
  } catch (const BadInput& error) {
    message_ = error.what();
  }
}

void ScenePage::save_file(const PlayerRequest& request) {
  try {
    // In the folder that the program was started in, under a name that is free.
    namespace fs = std::filesystem;
    int number = 1;
    while (fs::exists(fs::symlink_status(numbered(request.name, number)))) ++number;
    const fs::path path = fs::absolute(numbered(request.name, number));
    write_file(path, request.text);
    message_ = tr("Saved as {}", path.string());
  } catch (const std::system_error& error) {
    message_ = error.what();
  }
}

void ScenePage::set_focus(bool focused) {
  if (!focused) painted_.lose_focus();
}

void ScenePage::set_notice(std::string text) {
  notice_ = std::move(text);
  show_notices();
}

void ScenePage::show_notices() { player_.set_notice(file_error_.empty() ? notice_ : file_error_); }

void ScenePage::advance(double seconds) {
  if (now() - last_look_ >= look_interval) {
    last_look_ = now();
    if (watcher_.changed()) reload();
  }
  player_.advance(seconds);
  speaker_.play(player_.take_sounds());
}

Page::Requests ScenePage::take_requests() {
  const Status status = player_.status();
  keep_recording(status.phase);
  const std::string key = score_key_ + status.best_key;
  if (std::exchange(best_key_, status.best_key) != status.best_key) {
    player_.offer_merit(status.best_key, store_.best(key));
  } else if (merit_ != status.merit && status.merit > store_.best(key)) {
    store_.offer_score(key, *status.merit);
  }
  merit_ = status.merit;

  Requests requests{.preferences = player_.preferences(),
                    .hand = painted_.over_control(),
                    .text_field = painted_.text_field()};
  const Language language = requests.preferences.language;
  std::string state =
      status.phase == Phase::start ? tr(language, "Ready") : first_line(status.message);
  if (!file_error_.empty()) state = tr(language, "Error in the file");
  requests.title =
      fmt::format("{}{}{} - Carom", first_line(status.title.empty() ? source_.name : status.title),
                  state.empty() ? "" : " - ", state);
  for (const PlayerRequest& request : player_.take_requests()) {
    if (request.kind == PlayerRequest::Kind::menu) requests.menu = true;
    if (request.kind == PlayerRequest::Kind::full_screen) requests.toggle_full_screen = true;
    if (request.kind == PlayerRequest::Kind::save) save_file(request);
    if (request.kind == PlayerRequest::Kind::copy) {
      copied_ = request.text;
      message_ = tr(language, "Copied.");
    }
  }
  requests.copied = std::exchange(copied_, {});
  requests.message = std::exchange(message_, {});
  return requests;
}

}  // namespace carom
