#include "window/recorder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "files/files.hpp"
#include "lang/lang.hpp"

namespace carom {
namespace {

std::string numbered(const std::string& path, int number) {
  const std::size_t name = path.rfind('/') + 1;  // 0 if there is no folder
  std::size_t dot = path.rfind('.');
  if (dot == std::string::npos || dot <= name) dot = path.size();
  return fmt::format("{}-{}{}", path.substr(0, dot), number, path.substr(dot));
}

}  // namespace

Recorder::Recorder(std::string path) : path_(std::move(path)) {
  // Better to hear of a wrong folder now than after the game.
  if (active()) const PendingFile trial(path_);
}

void Recorder::save(const Recording& recording, const Scene& scene) {
  if (!active() || recording.end.value_or(0) == 0) return;
  if (current_.empty() && ++games_ == 1) current_ = path_;
  if (current_.empty()) {
    while (access(numbered(path_, games_).c_str(), F_OK) == 0) ++games_;
    current_ = numbered(path_, games_);
  }
  std::string text = format_recording(recording, scene);
  if (text == written_) return;
  write_file(current_, text);
  written_ = std::move(text);
}

void Recorder::finish_game() {
  if (!written_.empty()) fmt::print(stderr, "Recorded {}\n", current_);
  current_.clear();
  written_.clear();
}

}  // namespace carom
