#pragma once

struct SDL_Window;

namespace carom {

/// How much larger than its own coordinates the desktop wants a window drawn. Only X11 leaves this
/// to the program; elsewhere it is 1, and a dense display shows in the drawable's size.
double desktop_zoom(SDL_Window* window);

}  // namespace carom
