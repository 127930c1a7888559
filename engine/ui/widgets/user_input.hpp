// Turns the mouse, the keys and the gamepad into changes of widgets, and into events.
#pragma once

#include <deque>

#include "platform/input.hpp"
#include "ui/widgets/tree.hpp"

namespace sprawl::ui {

enum class EventKind { click, change, submit, key, cancel, focus };

struct Event {
  WidgetId widget = 0;
  EventKind kind = EventKind::click;
  std::string key;  ///< The name of one.
  bool operator==(const Event&) const = default;
};

/// The widgets that are drawn differently for the moment.
struct Highlights {
  WidgetId focused = 0;
  bool shows_focus = true;  ///< Not while the mouse is in use.
  WidgetId hovered = 0;
  WidgetId pressed = 0;
  Vec2 pointer{-1.0F};
};

class UserInput {
 public:
  explicit UserInput(Tree& tree) : tree_(tree) {}

  /// Returns whether the mouse is over a widget, or is dragging one.
  bool take_mouse(const MouseState& mouse, bool shift);
  /// Strokes that follow one which needs a handler wait for the next call, so that it runs first.
  void take_keys(const InputState& input, float seconds);

  [[nodiscard]] std::vector<Event> take_events() { return std::exchange(events_, {}); }
  [[nodiscard]] Highlights highlights();

  std::string clipboard;

 private:
  struct Stroke : Keystroke {
    bool is_from_pad = false;
  };

  void press(Widget& widget, Vec2 pixel, bool shift);
  void drag(Widget& widget, Vec2 pixel);
  void release(Widget& widget, Vec2 pixel);
  void turn_wheel(Widget* widget, float notches);

  void queue_gamepad(const GamepadState& pad, float seconds);
  /// Returns whether a handler should run before the next.
  bool take_stroke(const Stroke& stroke);
  /// Returns whether the widget had a use for the direction.
  bool adjust(Widget& widget, IVec2 direction);
  void move_focus(Widget& from, Widget& to);
  /// The nearest that holds the focus and can scroll, or else any on the modal screen.
  [[nodiscard]] Widget* scroller();

  void activate(Widget& widget);
  void change(Widget& widget, Property property, double number);
  void slide(Widget& slider, double value);
  void cycle(Widget& choice, int steps);
  void emit(const Widget& widget, EventKind kind, std::string key = {});

  Tree& tree_;
  std::vector<Event> events_;
  Highlights highlights_;
  std::optional<float> thumb_grip_;  ///< Pixels below the top of the handle that is being dragged.
  std::deque<Stroke> strokes_;
  std::optional<Key> pad_direction_;
  float pad_wait_ = 0.0F;  ///< Seconds until it repeats.
};

}  // namespace sprawl::ui
