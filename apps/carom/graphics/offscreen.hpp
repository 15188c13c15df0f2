#pragma once

#include <memory>

#include "present/draw_list.hpp"

namespace carom {

/// A surface that needs no display and no GPU. Use it from one thread.
class Offscreen {
 public:
  /// Throws `std::runtime_error`, saying what to install, if there is no OpenGL ES 3 driver.
  Offscreen(int width, int height);
  Offscreen(const Offscreen&) = delete;
  Offscreen& operator=(const Offscreen&) = delete;
  ~Offscreen();

  /// Starts a frame. Draw into the list, then call `finish`.
  DrawList& begin(Color background = no_color);
  /// The frame's pixels, which last until the next `finish`.
  const Bitmap& finish();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace carom
