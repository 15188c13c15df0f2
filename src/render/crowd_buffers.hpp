#pragma once

#include <array>

#include "present/crowd.hpp"
#include "render/gl.hpp"

namespace carom {

/// Takes a crowd to the GPU: a buffer for each column, and a texture of the things' looks.
class CrowdBuffers {
 public:
  CrowdBuffers();
  CrowdBuffers(const CrowdBuffers&) = delete;
  CrowdBuffers& operator=(const CrowdBuffers&) = delete;
  ~CrowdBuffers();

  /// With the program of `crowd_shaders` in use.
  void draw(const Crowd& crowd);

 private:
  void upload_things(std::span<const Thing> things);

  GLuint array_ = 0;
  std::array<GLuint, 6> buffers_{};
  GLuint texture_ = 0;
  GLsizei rows_ = 0;  // of the texture
};

}  // namespace carom
