// Draws widgets on the canvas.
#pragma once

#include "ui/interface.hpp"
#include "ui/minimap.hpp"
#include "ui/widgets/user_input.hpp"

namespace sprawl::ui {

/// Of the visible screens, from the lowest up. `map` may be null.
void paint_widgets(Tree& tree, const Highlights& highlights, const MapSubject& subject,
                   Minimap* map);

}  // namespace sprawl::ui
