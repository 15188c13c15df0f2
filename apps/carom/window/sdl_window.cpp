#include "window/sdl_window.hpp"

#include <SDL.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "base/lists.hpp"
#include "graphics/native_rasteriser.hpp"
#include "render/renderer.hpp"
#include "scene/messages.hpp"
#include "window/desktop_zoom.hpp"
#include "window/quiet_start.hpp"
#include "window/window.hpp"

namespace carom {
namespace {

constexpr Vec2 least_size{320, 240};

[[noreturn]] void fail(const std::string& what) {
  throw std::runtime_error(
      tr("{} ({}). It needs OpenGL ES 3; on Debian, install libgl1-mesa-dri, libgl1 and libgles2.",
         what, SDL_GetError()));
}

/// Video then stays up until the program ends: unloading a GL driver would only strand its memory.
void start_video() {
  const QuietStart quiet;
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_APP_NAME, "Carom");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  // With no display SDL still starts, on a driver that shows nothing.
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "dummy";
  if (driver != "dummy" && driver != "offscreen" && driver != "evdev") return;
  SDL_Quit();
  throw NoDisplay(tr(
      "there is no display to open a window on. Without one, `carom run SCENE` simulates a scene "
      "and `carom render SCENE -o FILE` makes a picture or a video of it."));
}

SDL_Window* open_window() {
  start_video();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  SDL_Window* window = SDL_CreateWindow(
      "Carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 480,
      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
  if (window == nullptr) fail(tr("cannot open a window"));
  return window;
}

/// As large as asked, or of the same shape within the desktop.
void place(SDL_Window* window, Vec2 size, double zoom) {
  SDL_Rect desktop{};
  size = size * zoom;
  if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &desktop) == 0) {
    size = size * std::min({1.0, 0.95 * desktop.w / size.x, 0.92 * desktop.h / size.y});
  }
  SDL_SetWindowMinimumSize(window, static_cast<int>(least_size.x * zoom),
                           static_cast<int>(least_size.y * zoom));
  SDL_SetWindowSize(window, static_cast<int>(size.x), static_cast<int>(size.y));
  SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

}  // namespace

SdlWindow::SdlWindow(Vec2 size)
    : window_(open_window(), SDL_DestroyWindow),
      context_(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext),
      hand_cursor_(nullptr, SDL_FreeCursor) {
  if (!context_) fail(tr("cannot draw in a window"));
  hand_cursor_.reset(SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND));
  SDL_GL_SetSwapInterval(1);
  SDL_StopTextInput();
  zoom_ = desktop_zoom(window_.get());
  place(window_.get(), size, zoom_);
  rasteriser_ = make_native_rasteriser();
  renderer_ = std::make_unique<Renderer>(*rasteriser_);
  SDL_ShowWindow(window_.get());
}

SdlWindow::~SdlWindow() = default;

Vec2 SdlWindow::size() const {
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window_.get(), &width, &height);
  return {std::max(width, 1) / zoom_, std::max(height, 1) / zoom_};
}

bool SdlWindow::minimised() const {
  return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

double SdlWindow::refresh_seconds() const {
  SDL_DisplayMode mode{};
  SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

bool SdlWindow::full() const {
  return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void SdlWindow::set_full(bool full) {
  SDL_SetWindowFullscreen(window_.get(), full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void SdlWindow::set_title(const std::string& title) {
  if (std::exchange(title_, title) == title) return;
  // On X11, SDL drops a title that the C library's locale cannot spell, and older tools cannot read
  // one that was set in a UTF-8 locale.
  const bool ascii = all_of(title, [](char byte) { return (byte & 0x80) == 0; });
  const std::string locale = std::setlocale(LC_CTYPE, nullptr);
  std::setlocale(LC_CTYPE, ascii ? "C" : "C.UTF-8");
  SDL_SetWindowTitle(window_.get(), title.c_str());
  std::setlocale(LC_CTYPE, locale.c_str());
}

void SdlWindow::set_hand(bool hand) {
  if (std::exchange(hand_, hand) == hand) return;
  SDL_SetCursor(hand ? hand_cursor_.get() : SDL_GetDefaultCursor());
}

void SdlWindow::set_text_field(const std::optional<Rect>& field) {
  if (field.has_value() == (SDL_IsTextInputActive() == SDL_TRUE)) return;
  if (!field) return SDL_StopTextInput();
  const auto whole = [&](double length) { return static_cast<int>(std::lround(length * zoom_)); };
  SDL_Rect rect{whole(field->x), whole(field->y), whole(field->width), whole(field->height)};
  SDL_StartTextInput();
  SDL_SetTextInputRect(&rect);
}

DrawList& SdlWindow::begin(Color background) {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, &height);
  DrawList& list = renderer_->begin(width, height, background);
  list.scale(width / size().x);
  return list;
}

void SdlWindow::finish() {
  renderer_->finish();
  SDL_GL_SwapWindow(window_.get());
}

}  // namespace carom
