// Apart from the rest, because Xlib's headers define macros with everyday names.

#include "window/desktop_zoom.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

#include <algorithm>

namespace carom {

double desktop_zoom([[maybe_unused]] SDL_Window* window) {
  double zoom = 1;
#ifdef SDL_VIDEO_DRIVER_X11
  SDL_SysWMinfo info{};
  SDL_VERSION(&info.version);
  if (SDL_GetWindowWMInfo(window, &info) != SDL_TRUE || info.subsystem != SDL_SYSWM_X11) return 1;
  // Desktops state their scale as Xft.dpi. SDL's own figure is the monitor's, which is often wrong.
  // Xlib is loaded as SDL loads it, so that a build need not link it.
  if (void* xlib = SDL_LoadObject("libX11.so.6")) {
    const auto get =
        reinterpret_cast<decltype(&XGetDefault)>(SDL_LoadFunction(xlib, "XGetDefault"));
    const char* dpi = get != nullptr ? get(info.info.x11.display, "Xft", "dpi") : nullptr;
    if (dpi != nullptr) zoom = std::clamp(SDL_atoi(dpi) / 96.0, 1.0, 4.0);
    SDL_UnloadObject(xlib);
  }
#endif
  return zoom;
}

}  // namespace carom
