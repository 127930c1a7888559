// The text and dials over the picture. `size` is the picture's, in pixels.
#pragma once

#include <span>
#include <string>

#include "render/debug_view.hpp"
#include "ui/canvas.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {

/// At the bottom right.
void draw_credits(Canvas& canvas, Vec2 size, std::span<const std::string> credits);

/// Speed, gear and engine speed, at the top right.
void draw_dials(Canvas& canvas, Vec2 size, const Vehicle& vehicle, bool autopilot);

/// At the bottom left: the keys in full, or only the one that shows them.
void draw_help(Canvas& canvas, Vec2 size, bool in_full, bool free_camera);

/// Names what is outlined and what is hidden, if anything is.
void draw_debug_choices(Canvas& canvas, Vec2 size, const DebugChoices& choices);

}  // namespace sprawl
