#pragma once

// IWYU pragma: begin_exports
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif
// IWYU pragma: end_exports
