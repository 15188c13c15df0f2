#include "window/recorder.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "files/files.hpp"
#include "lang/lang.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

/// A device, or an empty file, holds nothing that could be lost.
bool holds_something(const std::string& path) {
  std::error_code no_file;
  return std::filesystem::file_size(path, no_file) > 0 && !no_file;
}

}  // namespace

Recorder::Recorder(std::string path) : path_(std::move(path)) {
  // Better to hear of a wrong folder now than after the game.
  if (active() && !holds_something(path_)) const PendingFile trial(path_);
}

void Recorder::save(Recording recording, const Scene& scene, const std::string& scene_text) {
  if (!active() || recording.end.value_or(0) == 0) return;
  while (current_.empty()) {
    if (std::string name = numbered(path_, ++games_); !holds_something(name)) current_ = name;
  }
  recording.scene = scene_text;
  std::string text = format_recording(recording, scene);
  if (text == written_) return;
  write_file(current_, text);
  written_ = std::move(text);
}

void Recorder::finish_game() {
  if (!written_.empty()) fmt::print(stderr, "{}\n", tr("Recorded {}", current_));
  current_.clear();
  written_.clear();
}

}  // namespace carom
