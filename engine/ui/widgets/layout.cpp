// Lays a screen out one axis at a time, widths first, since the height of text follows from its
// width. On each axis sizes are asked for from the leaves up, and then given out from the root.
#include <algorithm>
#include <cmath>

#include "ui/widgets/widget.hpp"

namespace sprawl::ui {
namespace {

constexpr int across = 0;
constexpr int down = 1;

Property length_on(int axis) {
  return axis == across ? Property::width : Property::height;
}

bool is_share(const Widget& widget, int axis) {
  return widget.value(length_on(axis)).word().ends_with('%');
}

bool is_fixed(const Widget& widget, int axis) {
  return widget.has(length_on(axis)) && !is_share(widget, axis);
}

/// The size that its `width` or `height` gives it in a parent with that much room.
std::optional<float> given_size(const Widget& widget, int axis, float room) {
  if (is_share(widget, axis)) {
    return std::min(room * static_cast<float>(widget.number(length_on(axis))) / 100.0F, 1e6F);
  }
  return is_fixed(widget, axis) ? std::optional(widget.pixels(length_on(axis))) : std::nullopt;
}

float side(const Widget& widget, Property sides, int index) {
  return std::round(widget.pixels(sides, index));
}

float both_sides(const Widget& widget, Property sides, int axis) {
  return side(widget, sides, axis) + side(widget, sides, axis + 2);
}

bool is_pinned(const Widget& widget) {
  return widget.has(Property::anchor) || widget.parent->kind == Kind::screen;
}

bool keeps_its_shape(const Widget& widget) {
  return widget.kind == Kind::image || widget.kind == Kind::dial || widget.kind == Kind::minimap;
}

int main_axis(const Widget& widget) {
  return widget.kind == Kind::row ? across : down;
}

std::vector<Widget*> stacked_in(const Widget& widget) {
  std::vector<Widget*> stacked;
  for (Widget* child : widget.children) {
    if (child->flag(Property::visible) && !is_pinned(*child)) {
      stacked.push_back(child);
    }
  }
  return stacked;
}

float gaps_of(const Widget& widget, std::size_t children) {
  return side(widget, Property::gap, 0) * static_cast<float>(std::max(children, 1UZ) - 1);
}

struct Wish {
  float natural = 0.0F;
  float least = natural;
};

Wish wish_of_stack(const Widget& widget, int axis) {
  const std::vector<Widget*> stacked = stacked_in(widget);
  const bool adds = axis == main_axis(widget);
  Wish wish{adds ? gaps_of(widget, stacked.size()) : 0.0F};
  for (const Widget* child : stacked) {
    const float margins = both_sides(*child, Property::margin, axis);
    const Wish own{child->natural[axis] + margins, child->least[axis] + margins};
    wish = adds ? Wish{wish.natural + own.natural, wish.least + own.least}
                : Wish{std::max(wish.natural, own.natural), std::max(wish.least, own.least)};
  }
  if (widget.kind == Kind::scroll && axis == down) {
    wish.least = std::min(wish.natural, 60.0F * widget.scale);
  }
  return wish;
}

/// The whole size of an image, dial or minimap, whose sides follow each other.
float wish_of_shape(const Widget& widget, int axis) {
  const float usual_side = widget.kind == Kind::dial ? 170.0F : 200.0F;
  const Vec2 shape = widget.kind == Kind::image ? widget.cell_size() : Vec2(usual_side);
  if (shape.x <= 0.0F) {
    return 0.0F;
  }
  if (axis == down) {
    return widget.box.size().x * shape.y / shape.x;
  }
  return is_fixed(widget, down) ? widget.pixels(Property::height) * shape.x / shape.y
                                : shape.x * widget.scale;
}

Wish wish_across(Widget& widget, Canvas& canvas) {
  const TextStyle style = widget.text_style();
  const float em = widget.em();
  widget.line_height = std::ceil(canvas.measure("", style).y);
  widget.label_width = std::ceil(canvas.measure(widget.text, style).x);
  const float label = widget.text.empty() ? 0.0F : widget.label_width + label_gap * em;
  const auto beside_label = [&](float control) {
    return Wish{label == 0.0F ? control : std::max(label + control, control / control_share)};
  };
  switch (widget.kind) {
    case Kind::text:
      return {widget.label_width, std::min(widget.label_width, 5.0F * em)};
    case Kind::button:
      return {widget.label_width};
    case Kind::toggle:
      return {label + switch_width * em};
    case Kind::slider:
      return beside_label(9.0F * em);
    case Kind::choice: {
      float widest = 0.0F;
      for (const std::string& item :
           std::span(widget.items).first(std::min(widget.items.size(), 64UZ))) {
        widest = std::max(widest, canvas.measure(item, style).x);
      }
      return beside_label(widest + 2.6F * em);
    }
    default:
      return {12.0F * em, 4.0F * em};
  }
}

Wish wish_down(const Widget& widget, Canvas& canvas) {
  switch (widget.kind) {
    case Kind::text: {
      TextStyle style = widget.text_style();
      style.wrap_width = widget.inner().size().x + 1.0F;
      return {canvas.measure(widget.text, style).y};
    }
    case Kind::list: {
      const auto rows = static_cast<float>(std::clamp(widget.items.size(), 1UZ, 6UZ));
      return {rows * widget.row_height(), std::min(rows, 2.0F) * widget.row_height()};
    }
    case Kind::bar:
      return {0.65F * widget.em() + (widget.text.empty() ? 0.0F : 1.25F * widget.line_height)};
    default:
      return {widget.line_height};
  }
}

void ask(Widget& widget, int axis, Canvas& canvas) {
  for (Widget* child : widget.children) {
    if (child->flag(Property::visible)) {
      ask(*child, axis, canvas);
    }
  }
  Wish wish;
  if (keeps_its_shape(widget)) {
    wish = {wish_of_shape(widget, axis)};
  } else {
    wish = holds_widgets(widget.kind) ? wish_of_stack(widget, axis)
           : axis == across           ? wish_across(widget, canvas)
                                      : wish_down(widget, canvas);
    const float rim =
        both_sides(widget, Property::padding, axis) + (axis == across ? widget.gutter() : 0.0F);
    wish = {wish.natural + rim, wish.least + rim};
  }
  if (is_fixed(widget, axis)) {
    wish = {std::round(widget.pixels(length_on(axis)))};
  }
  widget.natural[axis] = std::ceil(std::max(wish.natural, 0.0F));
  widget.least[axis] = std::clamp(std::ceil(wish.least), 0.0F, widget.natural[axis]);
}

void give(Widget& widget, int axis, float start, float size);

/// Places it within a stretch of its parent: `along` of the way from the start to the end.
void fit(Widget& widget, int axis, float start, float room, float along, bool stretches) {
  room = std::max(room - both_sides(widget, Property::margin, axis), 0.0F);
  const float least = axis == down ? widget.least[axis] : 0.0F;
  const float size =
      given_size(widget, axis, room)
          .value_or(std::max(least, stretches ? room : std::min(widget.natural[axis], room)));
  give(widget, axis, start + side(widget, Property::margin, axis) + (room - size) * along, size);
}

/// Takes up to `excess` from the sizes, each in proportion to what it can spare.
float shrink(std::span<float> sizes, std::span<const float> floors, float excess) {
  float spare = 0.0F;
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    spare += sizes[index] - floors[index];
  }
  const float part = spare > 0.0F ? std::clamp(excess / spare, 0.0F, 1.0F) : 0.0F;
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    sizes[index] -= (sizes[index] - floors[index]) * part;
  }
  return excess - spare * part;
}

void stack(Widget& parent, const std::vector<Widget*>& children, int axis) {
  const PixelBox inner = parent.inner();
  const float room = std::max(inner.size()[axis] - gaps_of(parent, children.size()), 0.0F);
  std::vector<float> sizes;
  std::vector<float> comfortable;
  std::vector<float> cramped;  // A label that is too wide is cut short, as a last resort.
  float left = inner.size()[axis] - gaps_of(parent, children.size());
  float growth = 0.0F;
  for (const Widget* child : children) {
    const std::optional<float> given = given_size(*child, axis, room);
    sizes.push_back(given.value_or(child->natural[axis]));
    comfortable.push_back(given.value_or(child->least[axis]));
    cramped.push_back(axis == down ? comfortable.back() : given.value_or(0.0F));
    left -= sizes.back() + both_sides(*child, Property::margin, axis);
    growth += static_cast<float>(child->number(Property::grow));
  }
  if (parent.kind == Kind::scroll) {
    parent.overflow = std::max(-left, 0.0F);
  } else if (left < 0.0F) {
    shrink(sizes, cramped, shrink(sizes, comfortable, -left));
  }
  left = std::max(left, 0.0F);
  const float along = growth > 0.0F ? 0.0F : parent.choice<int>(Property::justify) / 2.0F;
  float next = inner.min[axis] + left * along - parent.scrolled();
  for (std::size_t index = 0; index < children.size(); ++index) {
    Widget& child = *children[index];
    const auto share = static_cast<float>(child.number(Property::grow));
    const float size = sizes[index] + (growth > 0.0F ? left * (share / growth) : 0.0F);
    give(child, axis, next + side(child, Property::margin, axis), size);
    next += size + both_sides(child, Property::margin, axis) + gaps_of(parent, 2);
  }
}

void give(Widget& widget, int axis, float start, float size) {
  start += widget.pixels(Property::offset, axis);
  widget.box.min[axis] = std::round(start);
  widget.box.max[axis] = std::round(start + size);
  const PixelBox inner = widget.inner();
  if (widget.kind == Kind::list && axis == down) {
    const float rows = static_cast<float>(widget.items.size()) * widget.row_height();
    widget.overflow = std::max(rows - inner.size().y, 0.0F);
  }
  const std::vector<Widget*> stacked = stacked_in(widget);
  if (axis != main_axis(widget)) {
    const auto align = widget.choice<Align>(Property::align);
    const float along = align == Align::stretch ? 0.0F : std::to_underlying(align) / 2.0F;
    for (Widget* child : stacked) {
      const bool is_centred = align == Align::stretch && keeps_its_shape(*child);
      fit(*child, axis, inner.min[axis], inner.size()[axis], is_centred ? 0.5F : along,
          align == Align::stretch && !is_centred);
    }
  } else if (holds_widgets(widget.kind)) {
    stack(widget, stacked, axis);
  }
  for (Widget* child : widget.children) {
    if (child->flag(Property::visible) && is_pinned(*child)) {
      const int anchor = child->choice<int>(Property::anchor);
      const bool fills = anchor == std::to_underlying(Anchor::fill);
      const int third = fills ? 1 : axis == across ? anchor % 3 : anchor / 3;
      fit(*child, axis, inner.min[axis], inner.size()[axis], third / 2.0F, fills);
    }
  }
}

/// Makes room for a scroll bar wherever one is needed, or nowhere. Returns whether any has one.
bool set_gutters(Widget& widget, bool where_needed) {
  bool any = widget.has_gutter = where_needed && widget.overflow > 0.0F;
  for (Widget* child : widget.children) {
    any |= child->flag(Property::visible) && set_gutters(*child, where_needed);
  }
  return any;
}

}  // namespace

void lay_out(Widget& screen, Vec2 window, Canvas& canvas) {
  const auto pass = [&] {
    for (const int axis : {across, down}) {
      ask(screen, axis, canvas);
      give(screen, axis, 0.0F, window[axis]);
    }
  };
  set_gutters(screen, false);
  pass();
  if (set_gutters(screen, true)) {
    pass();
  }
}

}  // namespace sprawl::ui
