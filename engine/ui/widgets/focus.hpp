// Which widget the mouse is over, which has the focus, and where the focus goes next.
#pragma once

#include "ui/widgets/tree.hpp"

namespace sprawl::ui {

/// Whether it is a control that is visible and enabled.
[[nodiscard]] bool is_usable(const Widget& widget);

/// The topmost visible modal screen, or null.
[[nodiscard]] Widget* top_modal(Tree& tree);

/// The topmost control, panel or scroll at a pixel that no modal screen covers; or null.
[[nodiscard]] Widget* widget_at(Tree& tree, Vec2 pixel);

/// What the keys act on, or null. A modal screen that has lost its focus gets its first control.
[[nodiscard]] Widget* focused(Tree& tree);
void give_focus(Tree& tree, Widget& widget);

/// The control that is `steps` later in the screen, counting round and round.
[[nodiscard]] Widget& next_in_order(Widget& from, int steps);
/// The nearest control in a direction such as (0, 1). Up and down go round at the ends.
[[nodiscard]] Widget& neighbour(Widget& from, IVec2 direction);

/// Scrolls by pixels. Returns whether it moved.
bool scroll_by(Tree& tree, Widget& widget, float pixels);
/// Scrolls a list until its selected row shows.
void reveal_selection(Tree& tree, Widget& list);
/// Scrolls whatever holds it until it shows.
void reveal(Tree& tree, Widget& widget);

}  // namespace sprawl::ui
