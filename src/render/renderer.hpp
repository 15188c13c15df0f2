#pragma once

#include <memory>

#include "present/draw_list.hpp"

namespace carom {

/// Draws with OpenGL ES 3 or WebGL 2, in premultiplied alpha; it needs no depth, stencil or
/// multisampling. Its context must be current in every call, the destructor too. After a lost
/// context, make a new one. Throws `std::runtime_error` if a shader does not compile.
class Renderer {
 public:
  enum class Rows : std::uint8_t {
    bottom_first,  ///< for a window or a canvas
    top_first,     ///< for pixels that are read back
  };

  /// `rasteriser` must outlive it.
  explicit Renderer(Rasteriser& rasteriser, Rows rows = Rows::bottom_first);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Starts a frame of so many device pixels. Draw into the list, then call `finish`.
  DrawList& begin(int width, int height, Color background = no_color);
  /// Draws the list into the framebuffer that is bound.
  void finish();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace carom
