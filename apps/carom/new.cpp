
#include <cerrno>
#include <cstdio>

#include "command.hpp"
#include "embedded.hpp"
#include "files/files.hpp"
#include "job.hpp"
#include "media/interrupt.hpp"
#include "scene/builtin.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

void create_file(const std::string& path, std::string_view text) {
  std::FILE* const file = std::fopen(path.c_str(), "wx");
  if (file == nullptr && errno == EEXIST) {
    throw Refusal::usage(tr("\"{}\" already exists; choose another name", path));
  }
  if (file != nullptr) {
    const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) == 0 && written) return;
  }
  const int error = errno;
  if (file != nullptr) std::remove(path.c_str());
  fail_to_write(path, error);
}

void make_scene(const Options& options) {
  const std::string& path = *options.operand;
  defer_interrupts();
  create_file(path, options.from ? open_scene(*options.from).text : std::string(starter_scene));
  // A built-in name would win over the file's, and a dash would begin an option.
  const bool shadowed = find_builtin_scene(path) != nullptr || path.starts_with('-');
  const std::string name = shadowed ? "./" + path : path;
  const std::string_view quote = name.find(' ') == std::string::npos ? "" : "\"";
  say(tr("wrote {0}; edit it while it runs: carom play {1}{2}{1}", path, quote, name));
}

}  // namespace

Command new_command() {
  return {.name = "new",
          .operand = "FILE",
          .summary = Message("Writes a scene for you to edit, never over an existing file"),
          .flags = {{"--from", "SCENE",
                     Message("Copies this scene, instead of a small one to start from"),
                     [](Options& options, const std::string& text) { options.from = text; }},
                    lang_flag},
          .examples = {"carom new mine.toml", "carom new my-pong.toml --from pong"},
          .run = make_scene};
}

}  // namespace carom
