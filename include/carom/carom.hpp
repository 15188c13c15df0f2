#pragma once

// The whole public API of the simulation.
#include <carom/definitions.hpp>  // IWYU pragma: export
#include <carom/shape.hpp>        // IWYU pragma: export
#include <carom/vec2.hpp>         // IWYU pragma: export
#include <carom/world.hpp>        // IWYU pragma: export
