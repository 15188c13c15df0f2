#pragma once

// The files of scenes/, compiled into the program. Link carom_builtin.

#include <span>
#include <string_view>

#include "base/lists.hpp"

namespace carom {

struct BuiltinFile {
  std::string_view name;
  std::string_view bytes;
};

struct BuiltinScene {
  std::string_view name;
  std::string_view shelf;  // "classics", "arcade", "toys", "videos" or "lab"
  std::string_view text;
};

/// In the order of the menu.
std::span<const BuiltinScene> builtin_scenes();
/// The pictures and demos that the built-in scenes use. Any scene may name them.
std::span<const BuiltinFile> builtin_files();

inline const BuiltinScene* find_builtin_scene(std::string_view name) {
  return find_by(builtin_scenes(), &BuiltinScene::name, name);
}

}  // namespace carom
