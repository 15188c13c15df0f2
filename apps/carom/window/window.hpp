#pragma once

// The desktop window: the menu, or one scene.

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "files/scene_source.hpp"
#include "scene/input.hpp"

namespace carom {

struct WindowOptions {
  std::optional<SceneSource> scene{};   // absent: the menu
  std::vector<std::string> settings{};  // as given to `--set`, a recording's own included
  std::optional<std::uint64_t> seed{};  // absent: the replay's, the scene's, or a fresh one
  /// As given to `--lang`. Absent: the one chosen in the menu, or else `locale_language`.
  std::optional<Language> language{};
  Language locale_language = Language::en;
  bool autoplay = false;
  int threads = 0;
  std::optional<Recording> replay{};  // parsed against `scene` loaded with `settings`
  std::string record_path{};          // empty: nothing is written
  bool full_screen = false;
  bool mute = false;
};

/// There is nowhere to open a window. The message names `carom run` and `carom render`.
class NoDisplay : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Returns when the window is closed, or on SIGINT, SIGTERM or SIGHUP, which it handles itself.
/// Throws `BadInput` if the scene is wrong, before any window opens; `NoDisplay`; and another
/// `std::exception` if OpenGL is missing or the recording cannot be written.
void run_window(const WindowOptions& options);

}  // namespace carom
