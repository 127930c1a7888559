// One widget: what has been set on it, what follows from that, and where its parts lie.
#pragma once

#include "ui/widgets/kit.hpp"

namespace sprawl::ui {

/// Never used twice in an interface. Zero is none.
using WidgetId = std::uint64_t;

struct Widget {
  WidgetId id = 0;
  Kind kind = Kind::screen;
  Widget* parent = nullptr;
  std::vector<Widget*> children;
  std::string key;  ///< Its blueprint's. Empty if a script made it.

  Values scripted;  ///< By a script, or by the player.
  Values written;   ///< In its layout.
  std::vector<Placeholder> placeholders;

  // What `resolve` finds.
  std::array<const Value*, property_count> values{};
  std::shared_ptr<const Theme> theme;  ///< Some of `values` point into it.
  float scale = 1.0F;                  ///< Pixels to a unit.
  std::string text;
  std::string hint;
  std::vector<std::string> items;
  std::shared_ptr<const Bitmap> bitmap;

  // What the layout finds, in pixels. It holds only while the widget is shown.
  PixelBox box{{}, {}};
  Vec2 natural{};            ///< The size that it asks for.
  Vec2 least{};              ///< What it can shrink to, by wrapping or scrolling.
  float label_width = 0.0F;  ///< Of its text, on one line.
  float line_height = 0.0F;
  float overflow = 0.0F;  ///< How far it can scroll.
  bool has_gutter = false;

  WidgetId focus = 0;         ///< Of a screen.
  std::size_t caret = 0;      ///< Of a field, in bytes.
  std::size_t mark = 0;       ///< The other end of its selection.
  float text_shift = 0.0F;    ///< Pixels by which its text has slid left.
  bool wants_keys = false;    ///< Up, down and tab go to a handler, and do not move the focus.
  double changed_at = -60.0;  ///< When its animation began, by the tree's clock.

  /// Finds each property's value. `with_texts` also translates, and finds the image.
  void resolve(Kit& kit, float pixels_to_unit, bool with_texts);

  [[nodiscard]] const Value& value(Property property) const {
    return *values[std::to_underlying(property)];
  }
  [[nodiscard]] bool has(Property property) const { return !value(property).numbers.empty(); }
  /// Zero if it is not set.
  [[nodiscard]] double number(Property property) const {
    return has(property) ? value(property).numbers.front() : 0.0;
  }
  [[nodiscard]] bool flag(Property property) const { return number(property) != 0.0; }
  template <class Enumeration>
  [[nodiscard]] Enumeration choice(Property property) const {
    return static_cast<Enumeration>(static_cast<int>(number(property)));
  }
  [[nodiscard]] float pixels(Property property, std::size_t index = 0) const {
    return static_cast<float>(value(property).numbers[index]) * scale;
  }
  /// A name that the theme has lost gives white.
  [[nodiscard]] Colour colour(std::string_view word) const;
  [[nodiscard]] Colour colour(Property property) const { return colour(value(property).word()); }

  /// `value`, kept within `min` and `max`; and the same from 0 to 1.
  [[nodiscard]] double amount() const;
  [[nodiscard]] float fraction() const;
  /// Kept below the number of items.
  [[nodiscard]] int selected() const;
  /// The cell of a sprite sheet that shows at `clock`.
  [[nodiscard]] int frame(double clock) const;
  [[nodiscard]] Vec2 cell_size() const;

  [[nodiscard]] Widget& screen();
  /// Whether the flag is set on it and on all that holds it.
  [[nodiscard]] bool inherits(Property property) const;
  [[nodiscard]] bool scrolls() const { return kind == Kind::scroll || kind == Kind::list; }
  /// Its kind and name, for a message.
  [[nodiscard]] std::string description() const;

  [[nodiscard]] float em() const { return pixels(Property::size); }
  [[nodiscard]] TextStyle text_style() const;
  /// Within its padding, and beside its scroll bar.
  [[nodiscard]] PixelBox inner() const;
  /// The part of a toggle, slider or choice that is not its label.
  [[nodiscard]] PixelBox control() const;
  /// The ends of the path of a slider's knob.
  [[nodiscard]] std::pair<Vec2, Vec2> track() const;
  [[nodiscard]] float row_height() const { return std::round(line_height + 0.7F * em()); }
  [[nodiscard]] PixelBox row(int index) const;
  /// The row at `point`, or -1.
  [[nodiscard]] int row_at(Vec2 point) const;
  [[nodiscard]] float scrolled() const;
  [[nodiscard]] float gutter() const { return has_gutter ? std::round(14.0F * scale) : 0.0F; }
  /// The scroll bar's handle.
  [[nodiscard]] PixelBox thumb() const;
};

/// Sizes of controls' parts, in ems.
inline constexpr float switch_width = 2.2F;
inline constexpr float label_gap = 0.8F;
/// The most of a slider or a choice that is not its label.
inline constexpr float control_share = 0.56F;

/// Gives boxes to a screen and to all that is shown in it.
void lay_out(Widget& screen, Vec2 window, Canvas& canvas);

}  // namespace sprawl::ui
