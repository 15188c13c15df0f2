#pragma once

// Files that the build compiles into the program.

#include <string_view>

namespace carom {

/// starter.toml
extern const std::string_view starter_scene;
/// web/dist/export.html, or empty if that had not been built.
extern const std::string_view page_template;

}  // namespace carom
