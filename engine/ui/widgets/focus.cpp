#include "ui/widgets/focus.hpp"

#include <algorithm>
#include <ranges>

namespace sprawl::ui {
namespace {

void gather_usable(Widget& widget, std::vector<Widget*>& controls) {
  if (!widget.flag(Property::visible) || !widget.flag(Property::enabled)) {
    return;
  }
  if (is_control(widget.kind)) {
    controls.push_back(&widget);
  }
  for (Widget* child : widget.children) {
    gather_usable(*child, controls);
  }
}

std::vector<Widget*> controls_of(Widget& screen) {
  std::vector<Widget*> controls;
  gather_usable(screen, controls);
  return controls;
}

Widget* solid_at(Widget& widget, Vec2 pixel) {
  const bool is_inside = widget.box.contains(pixel);
  if (!widget.flag(Property::visible) || (widget.scrolls() && !is_inside)) {
    return nullptr;
  }
  for (Widget* child : std::views::reverse(widget.children)) {
    if (Widget* found = solid_at(*child, pixel)) {
      return found;
    }
  }
  const bool is_solid = is_control(widget.kind) || widget.kind == Kind::panel || widget.scrolls();
  return is_solid && is_inside ? &widget : nullptr;
}

bool lies_in(const Widget& widget, const Widget* holder) {
  return widget.parent == holder || (widget.parent != nullptr && lies_in(*widget.parent, holder));
}

/// Its box, but if it has scrolled out of sight and `from` is outside the scroll, at that edge.
PixelBox box_as_seen(const Widget& widget, const Widget& from) {
  PixelBox box = widget.box;
  for (const Widget* holder = widget.parent; holder != nullptr; holder = holder->parent) {
    if (holder->scrolls() && !lies_in(from, holder)) {
      box = {holder->box.nearest(box.min), holder->box.nearest(box.max)};
    }
  }
  return box;
}

void scroll_to_show(Tree& tree, Widget& holder, const PixelBox& box) {
  const PixelBox view = holder.inner();
  const float below = std::max(box.max.y - view.max.y, 0.0F);
  if (scroll_by(tree, holder, std::min(box.min.y - view.min.y, below))) {
    tree.refresh();
  }
}

}  // namespace

bool is_usable(const Widget& widget) {
  return is_control(widget.kind) && widget.inherits(Property::visible) &&
         widget.inherits(Property::enabled);
}

Widget* top_modal(Tree& tree) {
  for (Widget* screen : std::views::reverse(tree.shown())) {
    if (screen->flag(Property::modal)) {
      return screen;
    }
  }
  return nullptr;
}

Widget* widget_at(Tree& tree, Vec2 pixel) {
  for (Widget* screen : std::views::reverse(tree.shown())) {
    if (Widget* found = solid_at(*screen, pixel); found || screen->flag(Property::modal)) {
      return found;
    }
  }
  return nullptr;
}

Widget* focused(Tree& tree) {
  for (Widget* screen : std::views::reverse(tree.shown())) {
    const bool is_modal = screen->flag(Property::modal);
    Widget* widget = tree.find(screen->focus);
    if (widget != nullptr && is_usable(*widget) && (is_modal || widget->kind == Kind::field)) {
      return widget;
    }
    if (is_modal) {
      const std::vector<Widget*> controls = controls_of(*screen);
      screen->focus = controls.empty() ? 0 : controls.front()->id;
      return tree.find(screen->focus);
    }
  }
  return nullptr;
}

void give_focus(Tree& tree, Widget& widget) {
  for (Widget* screen : tree.screens()) {
    if (!screen->flag(Property::modal) && widget.inherits(Property::visible)) {
      screen->focus = 0;
    }
  }
  widget.screen().focus = widget.id;
}

Widget& next_in_order(Widget& from, int steps) {
  const std::vector<Widget*> controls = controls_of(from.screen());
  const std::ptrdiff_t count = std::ssize(controls);
  const std::ptrdiff_t index = std::ranges::find(controls, &from) - controls.begin();
  return count == 0 ? from : *controls[(index + steps + count) % count];
}

Widget& neighbour(Widget& from, IVec2 direction) {
  const int axis = direction.x != 0 ? 0 : 1;
  const int aside = 1 - axis;
  Widget* best = &from;
  // Whether it goes round, whether it leaves the scroll, and then a distance.
  std::tuple least{2, false, 0.0F};
  const Widget* scroll = from.parent;
  while (scroll != nullptr && !scroll->scrolls()) {
    scroll = scroll->parent;
  }
  for (Widget* other : controls_of(from.screen())) {
    const PixelBox box = box_as_seen(*other, from);
    const PixelBox own = box_as_seen(from, *other);
    const float ahead =
        direction[axis] > 0 ? box.min[axis] - own.max[axis] : own.min[axis] - box.max[axis];
    const float apart = std::max(box.min[aside] - own.max[aside], own.min[aside] - box.max[aside]);
    const float passed = (box.centre() - own.centre())[axis] * static_cast<float>(direction[axis]);
    const bool is_ahead = passed > 0.0F && ahead > -0.5F * own.size()[axis];
    const bool goes_round = !is_ahead && axis == 1 && passed < 0.0F;
    if (other == &from || !(is_ahead || goes_round) || (axis == 0 && apart > ahead)) {
      continue;
    }
    // Of controls that have scrolled to one edge, the nearest is seen or the farthest gone round
    // to.
    const float hidden = (other->box.centre() - box.centre()).y * static_cast<float>(direction.y);
    const std::tuple rank{goes_round ? 1 : 0,
                          is_ahead && axis == 1 && scroll != nullptr && !lies_in(*other, scroll),
                          ahead + 2.0F * std::max(apart, 0.0F) + 0.01F * hidden};
    if (rank < least) {
      least = rank;
      best = other;
    }
  }
  return *best;
}

bool scroll_by(Tree& tree, Widget& widget, float pixels) {
  const float before = std::min(widget.pixels(Property::scroll), widget.overflow);
  const float after = std::clamp(before + pixels, 0.0F, widget.overflow);
  if (after != before) {
    tree.assign(widget, Property::scroll, Value::of(after / widget.scale));
  }
  return after != before;
}

void reveal_selection(Tree& tree, Widget& list) {
  tree.refresh();
  if (list.inherits(Property::visible) && list.selected() >= 0) {
    scroll_to_show(tree, list, list.row(list.selected()));
  }
}

void reveal(Tree& tree, Widget& widget) {
  tree.refresh();
  if (!widget.inherits(Property::visible)) {
    return;
  }
  for (Widget* holder = widget.parent; holder != nullptr; holder = holder->parent) {
    if (holder->scrolls()) {
      scroll_to_show(tree, *holder, widget.box);
    }
  }
}

}  // namespace sprawl::ui
