#include "graphics/offscreen.hpp"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <array>
#include <stdexcept>

#include "graphics/native_rasteriser.hpp"
#include "present/atlas.hpp"
#include "render/renderer.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

/// An OpenGL ES 3 context that has no surface.
class Context {
 public:
  Context() {
    if (epoxy_has_egl() &&
        epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
      display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    }
    constexpr std::array<EGLint, 3> version{EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    // The display is the whole process's, so it is never terminated.
    if (display_ != EGL_NO_DISPLAY && eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
        eglBindAPI(EGL_OPENGL_ES_API) == EGL_TRUE) {
      context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    }
    if (context_ == EGL_NO_CONTEXT) {
      throw std::runtime_error(
          tr("cannot draw without an OpenGL ES 3 driver; install Mesa "
             "(on Debian: libegl-mesa0, libgl1-mesa-dri and libgles2)"));
    }
    use();
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }

  void use() const {
    if (eglGetCurrentContext() != context_) {
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    }
  }

 private:
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

/// It lasts as long as the context.
void bind_new_framebuffer(int width, int height) {
  GLuint pixels = 0;
  glGenRenderbuffers(1, &pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error(
        tr("the graphics driver cannot draw a picture of {}x{}", width, height));
  }
}

}  // namespace

struct Offscreen::Impl {
  Context context;
  std::unique_ptr<Rasteriser> rasteriser = make_native_rasteriser();
  Renderer renderer{*rasteriser, Renderer::Rows::top_first};
  Bitmap bitmap;
};

Offscreen::Offscreen(int width, int height) : impl_(std::make_unique<Impl>()) {
  bind_new_framebuffer(width, height);
  impl_->bitmap = blank_bitmap(width, height);
}

Offscreen::~Offscreen() { impl_->context.use(); }

DrawList& Offscreen::begin(Color background) {
  return impl_->renderer.begin(impl_->bitmap.width, impl_->bitmap.height, background);
}

const Bitmap& Offscreen::finish() {
  Bitmap& bitmap = impl_->bitmap;
  impl_->context.use();
  impl_->renderer.finish();
  glReadPixels(0, 0, bitmap.width, bitmap.height, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
  return bitmap;
}

}  // namespace carom
