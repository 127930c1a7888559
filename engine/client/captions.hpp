// The text that the engine itself puts over the picture. `size` is the picture's, in pixels.
#pragma once

#include <span>
#include <string>

#include "render/debug_view.hpp"
#include "ui/canvas.hpp"

namespace sprawl {

/// At the bottom right.
void draw_credits(Canvas& canvas, Vec2 size, std::span<const std::string> credits);

/// Names what is outlined and what is hidden, if anything is.
void draw_debug_choices(Canvas& canvas, Vec2 size, const DebugChoices& choices);

}  // namespace sprawl
