#pragma once

#include <cstdint>
#include <string>

namespace carom {

struct ShaderSources {
  std::string vertex;
  std::string fragment;
};

/// For `Instance`s of the kinds whose bits are in `figures`. A processor that stands in for a GPU
/// runs every branch for every pixel, so the other kinds are left out of the text.
ShaderSources instance_shaders(std::uint8_t figures);
/// For a `Crowd`.
ShaderSources crowd_shaders();

}  // namespace carom
