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

struct Gap {
  float ahead = 0.0F;  ///< Negative if the boxes overlap, or are the other way round.
  float aside = 0.0F;
};

Gap gap_between(const PixelBox& from, const PixelBox& to, IVec2 direction) {
  const int axis = direction.x != 0 ? 0 : 1;
  const Vec2 after = to.min - from.max;
  const Vec2 before = from.min - to.max;
  return {direction[axis] > 0 ? after[axis] : before[axis],
          std::max({after[1 - axis], before[1 - axis], 0.0F})};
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
  const Widget* scroll = from.parent;
  while (scroll != nullptr && !scroll->scrolls()) {
    scroll = scroll->parent;
  }
  Widget* best = &from;
  std::optional<std::tuple<bool, bool, float>> least;
  for (Widget* other : controls_of(from.screen())) {
    const PixelBox own = box_as_seen(from, *other);
    PixelBox box = box_as_seen(*other, from);
    const Gap gap = gap_between(own, box, direction);
    const Vec2 passed = (box.centre() - own.centre()) * Vec2(direction);
    const bool is_ahead = passed.x + passed.y > 0.0F &&
                          gap.ahead > -0.5F * glm::dot(own.size(), glm::abs(Vec2(direction)));
    const bool goes_round = passed.y < 0.0F;
    if (!(is_ahead || goes_round) || (direction.x != 0 && gap.aside > gap.ahead)) {
      continue;
    }
    box = goes_round ? box_as_seen(*other, from.screen()) : box;
    const bool leaves_scroll =
        is_ahead && direction.y != 0 && scroll != nullptr && !lies_in(*other, scroll);
    // It tells apart those that have scrolled out at one edge.
    const float hidden = (other->box.centre() - box.centre()).y * static_cast<float>(direction.y);
    const float distance = gap_between(own, box, direction).ahead + 2.0F * gap.aside;
    if (const std::tuple rank(goes_round, leaves_scroll, distance + 0.01F * hidden);
        !least || rank < *least) {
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
