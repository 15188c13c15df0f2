#include <fmt/core.h>

#include "command.hpp"
#include "lang/lang.hpp"
#include "scene/builtin.hpp"

namespace carom {
namespace {

/// A scene's own description has no variables to fill in.
std::string plain_words(const Text& text, Language language) {
  std::string words;
  for (const TextPiece& piece : text.in(language)) words += piece.words;
  return words;
}

void list(const Options& options) {
  for (const BuiltinScene& builtin : builtin_scenes()) {
    const GameSpec game = load_scene(builtin.text).game;
    fmt::print("{:<11} {:<9} {}\n", builtin.name, builtin.shelf,
               plain_words(game.about.empty() ? game.title : game.about, language_of(options)));
  }
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "Lists the built-in scenes",
          .flags = {lang_flag},
          .examples = {"carom list", "carom list --lang zh"},
          .run = list};
}

}  // namespace carom
