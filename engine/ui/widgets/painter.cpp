#include "ui/widgets/painter.hpp"

#include <algorithm>
#include <cmath>

#include "ui/widgets/line_editor.hpp"

namespace sprawl::ui {
namespace {

constexpr float disabled_opacity = 0.42F;
constexpr double switching_time = 0.12;  // Seconds.
constexpr double blink_period = 1.1;
constexpr float dial_end = 0.75F * pi;  // From straight up.

Colour faded(Colour colour, float opacity) {
  colour.alpha = static_cast<std::uint8_t>(static_cast<float>(colour.alpha) * opacity);
  return colour;
}

/// Dark text on the accent would fade into it, so such a button is plain while it is disabled.
bool is_drained(const Widget& widget) {
  return widget.kind == Kind::button && !widget.inherits(Property::enabled) &&
         widget.colour(Property::background) == widget.colour(Property::accent);
}

/// With as many decimals as its step has. A slider from 0 to 1 shows a percentage.
std::string readout_of(const Widget& slider) {
  const double step = slider.number(Property::step);
  const double span = slider.number(Property::max) - slider.number(Property::min);
  if (slider.number(Property::min) == 0.0 && span == 1.0 && step < 1.0) {
    return fmt::format("{:.0f}%", slider.amount() * 100.0);
  }
  int decimals = step > 0.0 ? 0 : int{span < 20.0} + int{span < 2.0};
  double rest = step;
  while (decimals < 4 && std::abs(rest - std::round(rest)) > 1e-6) {
    rest *= 10.0;
    ++decimals;
  }
  return fmt::format("{:.{}f}", slider.amount(), decimals);
}

struct Painter {
  Tree& tree;
  Canvas& canvas;
  const Highlights& lit;
  const MapSubject& subject;
  Minimap* map;

  void widget(Widget& widget, const PixelBox& view, bool is_dimmed);
  void content(Widget& widget);

  void fill(const PixelBox& box, const ShapeStyle& style) {
    canvas.box(glm::round(box.min), glm::round(box.max) - glm::round(box.min), style);
  }
  void backdrop(const Widget& widget);
  /// One line, cut short if need be. `along` is 0 for the box's left, and 1 for its right.
  void label(std::string_view words, const PixelBox& box, float along, TextStyle style);
  void label_beside_control(const Widget& widget);
  void paragraph(const Widget& widget);
  void image(const Widget& widget);
  void button(const Widget& widget);
  void toggle(const Widget& widget);
  void slider(const Widget& widget);
  void choice(const Widget& widget);
  void list(const Widget& widget);
  void field(Widget& widget);
  void bar(const Widget& widget);
  void dial(const Widget& widget);
  void minimap(const Widget& widget);
};

void Painter::widget(Widget& widget, const PixelBox& view, bool is_dimmed) {
  const bool is_seen = widget.box.grown(40.0F * widget.scale).overlaps(view);
  if (!widget.flag(Property::visible) || (!is_seen && widget.children.empty())) {
    return;
  }
  const float outer_opacity = canvas.opacity();
  const bool dims = !is_dimmed && !widget.flag(Property::enabled);
  canvas.set_opacity(outer_opacity * static_cast<float>(widget.number(Property::opacity)) *
                     (dims ? disabled_opacity : 1.0F));
  backdrop(widget);
  content(widget);
  const bool clips = widget.kind == Kind::scroll;
  if (clips) {
    canvas.push_clip(widget.box.min, widget.box.size(), widget.pixels(Property::radius));
  }
  for (Widget* child : widget.children) {
    this->widget(*child, clips ? widget.box : view, is_dimmed || dims);
  }
  if (clips) {
    canvas.pop_clip();
  }
  if (widget.has_gutter) {
    const PixelBox thumb = widget.thumb();
    const PixelBox inner = widget.inner();
    fill({{thumb.min.x, inner.min.y}, {thumb.max.x, inner.max.y}}, {widget.colour("line"), 1e3F});
    fill(thumb, {faded(widget.colour("muted"), lit.pressed == widget.id ? 1.0F : 0.7F), 1e3F});
  }
  canvas.set_opacity(outer_opacity);
}

void Painter::backdrop(const Widget& widget) {
  ShapeStyle style{widget.colour(Property::background), widget.pixels(Property::radius)};
  const Colour accent = widget.colour(Property::accent);
  style.fill = is_drained(widget) ? widget.colour("control") : style.fill;
  const bool is_accented = style.fill == accent;
  if (style.fill.alpha > 0) {
    style.shadow = widget.flag(Property::shadow) ? 28.0F * widget.scale : 0.0F;
    fill(widget.box, style);
  }
  const bool is_focused =
      lit.focused == widget.id && (lit.shows_focus || widget.kind == Kind::field);
  if (is_control(widget.kind) && widget.kind != Kind::list && widget.kind != Kind::field &&
      (lit.hovered == widget.id || is_focused)) {
    const bool is_down = lit.pressed == widget.id && widget.kind != Kind::slider;
    const Colour glow = faded(widget.colour(Property::colour), 0.09F);
    const Colour tint = is_accented ? Colour{255, 255, 255, 48} : glow;
    fill(widget.box, {is_down ? Colour{0, 0, 0, 50} : tint, style.radius});
  }
  const Colour ring = is_accented ? widget.colour("text") : accent;
  const Colour edge = is_focused ? ring : widget.colour(Property::border);
  if (edge.alpha > 0) {
    const float width = std::max(std::round((is_focused ? 2.0F : 1.0F) * widget.scale), 1.0F);
    fill(widget.box, {faded(edge, 0.0F), style.radius, width, edge});
  }
}

void Painter::content(Widget& widget) {
  switch (widget.kind) {
    case Kind::text:
      return paragraph(widget);
    case Kind::image:
      return image(widget);
    case Kind::button:
      return button(widget);
    case Kind::toggle:
      return toggle(widget);
    case Kind::slider:
      return slider(widget);
    case Kind::choice:
      return choice(widget);
    case Kind::list:
      return list(widget);
    case Kind::field:
      return field(widget);
    case Kind::bar:
      return bar(widget);
    case Kind::dial:
      return dial(widget);
    case Kind::minimap:
      return minimap(widget);
    default:
      return;
  }
}

void Painter::label(std::string_view words, const PixelBox& box, float along, TextStyle style) {
  style.anchor = {along, 0.5F};
  style.wrap_width = std::max(box.size().x + 2.0F, 1.0F);
  style.most_lines = 1;
  canvas.text({std::lerp(box.min.x, box.max.x, along), box.centre().y}, words, style);
}

void Painter::label_beside_control(const Widget& widget) {
  PixelBox room = widget.inner();
  room.max.x = widget.control().min.x - 0.5F * widget.em();
  label(widget.text, room, 0.0F, widget.text_style());
}

void Painter::paragraph(const Widget& widget) {
  constexpr std::array aligns{TextAlign::start, TextAlign::centre, TextAlign::right};
  const int align = widget.choice<int>(Property::align) % 3;
  const PixelBox room = widget.inner();
  TextStyle style = widget.text_style();
  style.wrap_width = room.size().x + 1.0F;
  style.align = aligns[align];
  const bool is_mirrored = align == 0 && canvas.layout(widget.text, style)->lines[0].right_to_left;
  style.anchor = {is_mirrored ? 1.0F : static_cast<float>(align) / 2.0F, 0.0F};
  canvas.text(room.min + room.size() * style.anchor, widget.text, style);
}

void Painter::image(const Widget& widget) {
  if (!widget.bitmap) {
    return;
  }
  const Vec2 cell = widget.cell_size();
  const int frame = widget.frame(tree.clock());
  const int columns = widget.choice<int>(Property::columns);
  const Vec2 texel = Vec2(IVec2(frame % columns, frame / columns)) * cell;
  const PixelBox room = widget.inner();
  const bool stretches = (widget.has(Property::width) && widget.has(Property::height)) ||
                         widget.choice<Anchor>(Property::anchor) == Anchor::fill;
  const Vec2 zooms = room.size() / cell;
  const Vec2 size = stretches ? room.size() : cell * std::min(zooms.x, zooms.y);
  canvas.image(room.centre() - size / 2.0F, size, widget.bitmap,
               {.tint = widget.colour(Property::colour),
                .source = {texel, texel + cell},
                .radius = widget.pixels(Property::radius)});
}

void Painter::button(const Widget& widget) {
  TextStyle style = widget.text_style();
  style.colour = is_drained(widget) ? widget.colour("text") : style.colour;
  const auto align = static_cast<float>(widget.choice<int>(Property::align) % 3);
  // A label that does not fit takes most of the padding before it is cut short.
  PixelBox room = widget.inner();
  const float spare = std::min(room.min.x - widget.box.min.x, widget.box.max.x - room.max.x);
  const float wanted = std::min((widget.label_width - room.size().x) / 2.0F, 0.7F * spare);
  room.min.x -= std::max(wanted, 0.0F);
  room.max.x += std::max(wanted, 0.0F);
  label(widget.text, room, align / 2.0F, style);
}

void Painter::toggle(const Widget& widget) {
  label_beside_control(widget);
  const auto moved =
      static_cast<float>(std::min((tree.clock() - widget.changed_at) / switching_time, 1.0));
  const float on = widget.flag(Property::checked) ? moved : 1.0F - moved;
  const PixelBox part = widget.control();
  const float radius = std::round(0.6F * widget.em());
  const float middle = std::round(part.centre().y);
  const PixelBox slot{{part.min.x, middle - radius}, {part.max.x, middle + radius}};
  fill(slot, {widget.colour("well"), radius});
  fill(slot, {faded(widget.colour(Property::accent), on), radius});
  canvas.circle({std::lerp(slot.min.x + radius, slot.max.x - radius, on), middle}, 0.74F * radius,
                {widget.colour(on > 0.5F ? "on_accent" : "muted")});
}

void Painter::slider(const Widget& widget) {
  label_beside_control(widget);
  const auto [start, end] = widget.track();
  const Vec2 knob = glm::mix(start, end, widget.fraction());
  const float em = widget.em();
  const float thickness = 2.0F * std::ceil(0.14F * em);
  canvas.line(start, end, thickness, widget.colour("well"));
  canvas.line(start, knob, thickness, widget.colour(Property::accent));
  canvas.circle(knob, (lit.pressed == widget.id ? 0.52F : 0.45F) * em,
                {.fill = widget.colour(Property::colour), .shadow = 0.3F * em});
  TextStyle style = widget.text_style();
  style.size = std::max(style.size * 9 / 10, 1);
  style.anchor = {1.0F, 0.5F};
  canvas.text({widget.inner().max.x, start.y}, readout_of(widget), style);
}

void Painter::choice(const Widget& widget) {
  label_beside_control(widget);
  const PixelBox part = widget.control();
  const float em = widget.em();
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 tip = part.centre() + Vec2(side * (part.size().x / 2.0F - 0.2F * em), 0.0F);
    const std::array chevron{tip + Vec2(-side, -1.0F) * 0.28F * em, tip,
                             tip + Vec2(-side, 1.0F) * 0.28F * em};
    canvas.polyline(chevron, 0.12F * em, widget.colour(Property::accent));
  }
  if (widget.selected() >= 0) {
    const Vec2 inset(em, 0.0F);
    label(widget.items[widget.selected()], {part.min + inset, part.max - inset}, 0.5F,
          widget.text_style());
  }
}

void Painter::list(const Widget& widget) {
  const PixelBox window{Vec2(), Vec2(tree.size())};
  const PixelBox view{window.nearest(widget.inner().min), window.nearest(widget.inner().max)};
  const int hovered = lit.hovered == widget.id ? widget.row_at(lit.pointer) : -1;
  const float radius = 0.6F * widget.pixels(Property::radius);
  const Vec2 inset(0.55F * widget.em(), 0.0F);
  canvas.push_clip(view.min, view.size());
  for (int index = widget.row_at(view.min);
       index >= 0 && index < std::ssize(widget.items) && widget.row(index).min.y < view.max.y;
       ++index) {
    const PixelBox row = widget.row(index);
    TextStyle style = widget.text_style();
    if (index == widget.selected()) {
      style.colour = widget.colour(Property::accent);
      fill(row, {widget.colour("control"), radius});
    } else if (index == hovered) {
      fill(row, {faded(style.colour, 0.07F), radius});
    }
    label(widget.items[index], {row.min + inset, row.max - inset}, 0.0F, style);
  }
  canvas.pop_clip();
}

void Painter::field(Widget& widget) {
  LineEditor editor(tree, widget);
  const bool is_focused = lit.focused == widget.id;
  const Vec2 caret = glm::round(editor.show_caret());
  widget.text_shift = is_focused ? widget.text_shift : 0.0F;
  const PixelBox room = widget.inner();
  const float width = std::max(std::round(0.09F * widget.em()), 1.0F);
  TextStyle style = widget.text_style();
  canvas.push_clip({room.min.x - width, widget.box.min.y},
                   {room.size().x + 2.0F * width, widget.box.size().y});
  if (is_focused) {
    const auto [first, last] = std::minmax(widget.caret, widget.mark);
    for (const PixelBox& box : editor.layout().selection(first, last)) {
      fill({editor.corner() + box.min, editor.corner() + box.max},
           {faded(widget.colour(Property::accent), 0.35F)});
    }
  }
  canvas.text(editor.corner(), widget.text, style);
  if (widget.text.empty()) {
    style.colour = faded(widget.colour("muted"), 0.75F);
    label(widget.hint, room, 0.0F, style);
  }
  if (is_focused && std::fmod(tree.clock() - widget.changed_at, blink_period) < 0.65) {
    canvas.panel(caret - Vec2(std::floor(width / 2.0F), 0.0F), {width, widget.line_height},
                 widget.colour(Property::accent));
  }
  canvas.pop_clip();
}

void Painter::bar(const Widget& widget) {
  PixelBox slot = widget.inner();
  if (!widget.text.empty()) {
    label(widget.text, {slot.min, {slot.max.x, slot.min.y + widget.line_height}}, 0.0F,
          widget.text_style());
    slot.min.y = std::min(slot.min.y + 1.25F * widget.line_height, slot.max.y - 1.0F);
  }
  const float radius = widget.flag(Property::radius) ? widget.pixels(Property::radius) : 1e4F;
  fill(slot, {widget.colour("control"), radius});
  canvas.push_clip(slot.min - 1.0F, {(slot.size().x + 2.0F) * widget.fraction(), 1e5F});
  fill(slot, {widget.colour(Property::accent), radius});
  canvas.pop_clip();
}

void Painter::dial(const Widget& widget) {
  const Vec2 centre = widget.inner().centre();
  const float reach = std::min(widget.inner().size().x, widget.inner().size().y) / 2.0F;
  const float thickness = 0.12F * reach;
  const float radius = reach - thickness / 2.0F;
  canvas.arc(centre, radius, -dial_end, dial_end, thickness, widget.colour("control"));
  if (widget.fraction() > 0.0F) {
    canvas.arc(centre, radius, -dial_end, std::lerp(-dial_end, dial_end, widget.fraction()),
               thickness, widget.colour(Property::accent));
  }
  const bool is_fine = widget.number(Property::max) - widget.number(Property::min) < 10.0;
  TextStyle style = widget.text_style();
  style.anchor = Vec2(0.5F);
  style.size = std::clamp(static_cast<int>(0.65F * reach), 1, style.size);
  canvas.text(centre - Vec2(0.0F, 0.04F * reach),
              fmt::format("{:.{}f}", widget.number(Property::value), is_fine ? 1 : 0), style);
  style.size = std::max({style.size * 3 / 8, static_cast<int>(11.0F * widget.scale), 1});
  style.typeface = Typeface::regular;
  style.colour = widget.colour("muted");
  const Vec2 below = centre + Vec2(0.0F, 0.45F * reach);
  const Vec2 half(0.68F * reach, 0.0F);
  label(widget.text, {below - half, below + half}, 0.5F, style);
}

void Painter::minimap(const Widget& widget) {
  const PixelBox room = widget.inner();
  if (map == nullptr) {
    return fill(room, {widget.colour("panel"), widget.pixels(Property::radius)});
  }
  std::vector<DVec2> route;
  for (std::span rest(widget.value(Property::route).numbers); !rest.empty();
       rest = rest.subspan(2)) {
    route.emplace_back(rest[0], rest[1]);
  }
  std::vector<MapMarker> markers;
  std::span numbers(widget.value(Property::markers).numbers);
  for (const Phrase& colour : widget.value(Property::markers).phrases) {
    markers.push_back({.position = {numbers[0], numbers[1]},
                       .shape = static_cast<MarkerShape>(static_cast<int>(numbers[2]) & 3),
                       .colour = widget.colour(colour.text),
                       .size = static_cast<float>(numbers[3]) * widget.scale,
                       .heading = glm::radians(static_cast<float>(numbers[4]))});
    numbers = numbers.subspan(numbers_of_marker);
  }
  const float facing = std::atan2(subject.forward.x, -subject.forward.z);
  const std::vector<double>& centre = widget.value(Property::centre).numbers;
  markers.push_back({.position = from_above(subject.position),
                     .shape = MarkerShape::arrow,
                     .colour = widget.colour(Property::colour),
                     .size = 20.0F * widget.scale,
                     .heading = facing});
  const auto heading = glm::radians(static_cast<float>(widget.number(Property::heading)));
  map->draw(canvas, room.min, room.size(),
            {.centre = centre.empty() ? from_above(subject.position) : DVec2(centre[0], centre[1]),
             .range = static_cast<float>(widget.number(Property::range)),
             .heading = widget.has(Property::heading) ? heading : facing,
             .corner_radius = widget.pixels(Property::radius),
             .scale = widget.scale,
             .markers = markers,
             .route = route,
             .route_colour = widget.colour(Property::accent),
             .wait = subject.wait});
}

}  // namespace

void paint_widgets(Tree& tree, const Highlights& highlights, const MapSubject& subject,
                   Minimap* map) {
  Painter painter{tree, tree.kit().canvas(), highlights, subject, map};
  for (Widget* screen : tree.shown()) {
    painter.widget(*screen, screen->box, false);
  }
}

}  // namespace sprawl::ui
