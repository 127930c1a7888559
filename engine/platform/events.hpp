// From SDL's events to an `InputState`. Private to this room.
#pragma once

#include <SDL3/SDL_events.h>

#include "platform/input.hpp"

namespace sprawl {

/// `density` is pixels to a unit of the window's coordinates.
void apply_event(const SDL_Event& event, float density, InputState& input);

/// Of a pair, such as the shift keys, the left one.
[[nodiscard]] SDL_Scancode scancode_of(Key key);

}  // namespace sprawl
