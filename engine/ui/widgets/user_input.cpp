#include "ui/widgets/user_input.hpp"

#include <algorithm>
#include <cmath>

#include "ui/widgets/focus.hpp"
#include "ui/widgets/line_editor.hpp"

namespace sprawl::ui {
namespace {

constexpr std::size_t most_waiting = 1024;  // Events, and also strokes.
constexpr float wheel_notch = 54.0F;        // Units.
constexpr float stick_scrolling = 900.0F;   // Units a second.
constexpr float first_repeat = 0.4F;        // Seconds.
constexpr float later_repeat = 0.09F;
constexpr double smooth_steps = 20.0;  // Presses from end to end of a slider with no step.

IVec2 direction_of(Key key) {
  return {int{key == Key::right} - int{key == Key::left},
          int{key == Key::down} - int{key == Key::up}};
}

/// A direction that is `held` takes less to keep, so that a trembling stick does not repeat it.
std::optional<Key> direction_of(const GamepadState& pad, std::optional<Key> held) {
  for (const auto& [button, key] :
       {std::pair(PadButton::up, Key::up), std::pair(PadButton::down, Key::down),
        std::pair(PadButton::left, Key::left), std::pair(PadButton::right, Key::right)}) {
    const float push = glm::dot(pad.left_stick, Vec2(direction_of(key)));
    if (pad.buttons.held(button) || push > (key == held ? 0.4F : 0.65F)) {
      return key;
    }
  }
  return std::nullopt;
}

bool is_on_scroll_bar(const Widget& widget, Vec2 pixel) {
  return widget.has_gutter && pixel.x > widget.inner().max.x;
}

Widget* first_scroller_in(Widget& widget) {
  if (!widget.flag(Property::visible) || widget.overflow > 0.0F) {
    return widget.flag(Property::visible) ? &widget : nullptr;
  }
  for (Widget* child : widget.children) {
    if (Widget* found = first_scroller_in(*child)) {
      return found;
    }
  }
  return nullptr;
}

/// Drops the error of binary arithmetic, so that three steps of 0.1 make 0.3.
double tidy(double number) {
  return std::abs(number) < 1e6 ? std::round(number * 1e9) / 1e9 : number;
}

}  // namespace

Highlights UserInput::highlights() {
  const Widget* widget = focused(tree_);
  highlights_.focused = widget != nullptr ? widget->id : 0;
  return highlights_;
}

bool UserInput::take_mouse(const MouseState& mouse, bool shift) {
  const Vec2 pixel = highlights_.pointer = mouse.position;
  Widget* under = widget_at(tree_, pixel);
  const bool was_pressed = highlights_.pressed != 0;
  const bool is_enabled = under != nullptr && under->inherits(Property::enabled);
  if (mouse.buttons.pressed(MouseButton::left)) {
    highlights_.shows_focus = false;
    highlights_.pressed = is_enabled ? under->id : 0;
    if (Widget* typing = focused(tree_); typing && !typing->screen().flag(Property::modal)) {
      typing->screen().focus = 0;
    }
    if (is_enabled) {
      press(*under, pixel, shift);
    }
  }
  Widget* held = tree_.find(highlights_.pressed);
  const Widget* modal = top_modal(tree_);
  const auto rank = [](const Widget& top) {
    return std::pair(top.number(Property::layer), top.id);
  };
  if (held && (!held->inherits(Property::visible) || !held->inherits(Property::enabled) ||
               (modal != nullptr && rank(*modal) > rank(held->screen())))) {
    held = nullptr;
  }
  const bool is_released = mouse.buttons.released(MouseButton::left);
  if (held != nullptr && (is_released || mouse.buttons.held(MouseButton::left))) {
    drag(*held, pixel);
  }
  if (held != nullptr && is_released && held == under && !thumb_grip_) {
    release(*held, pixel);
  }
  if (held == nullptr || is_released || !mouse.buttons.held(MouseButton::left)) {
    highlights_.pressed = 0;
    thumb_grip_.reset();
  }
  if (mouse.wheel != 0.0F && is_enabled) {
    turn_wheel(under, mouse.wheel);
  }
  highlights_.hovered = is_enabled && (held == nullptr || held == under) ? under->id : 0;
  return under != nullptr || was_pressed;
}

void UserInput::press(Widget& widget, Vec2 pixel, bool shift) {
  thumb_grip_.reset();
  if (is_control(widget.kind)) {
    give_focus(tree_, widget);
  }
  if (is_on_scroll_bar(widget, pixel)) {
    const PixelBox thumb = widget.thumb();
    const bool is_on_thumb = pixel.y >= thumb.min.y && pixel.y <= thumb.max.y;
    thumb_grip_ = is_on_thumb ? pixel.y - thumb.min.y : thumb.size().y / 2.0F;
  } else if (widget.kind == Kind::field) {
    LineEditor(tree_, widget).point(pixel, shift);
  } else if (widget.kind == Kind::slider && !widget.text.empty() &&
             (pixel.x < widget.control().min.x ||
              pixel.x > widget.track().second.x + widget.em())) {
    highlights_.pressed = 0;  // On its label, or on its number.
  }
}

void UserInput::drag(Widget& widget, Vec2 pixel) {
  if (thumb_grip_) {
    const PixelBox thumb = widget.thumb();
    const float path = std::max(widget.inner().size().y - thumb.size().y, 1.0F);
    scroll_by(tree_, widget, (pixel.y - *thumb_grip_ - thumb.min.y) * widget.overflow / path);
  } else if (widget.kind == Kind::slider) {
    const auto [start, end] = widget.track();
    const double along =
        std::clamp((pixel.x - start.x) / std::max(end.x - start.x, 1.0F), 0.F, 1.F);
    slide(widget, std::lerp(widget.number(Property::min), widget.number(Property::max), along));
  } else if (widget.kind == Kind::field) {
    LineEditor(tree_, widget).point(pixel, true);
  }
}

void UserInput::release(Widget& widget, Vec2 pixel) {
  if (widget.kind == Kind::choice) {
    const float from_left = pixel.x - widget.control().min.x;
    const bool is_back = from_left < 1.4F * widget.em() && from_left > -0.8F * widget.em();
    cycle(widget, is_back ? -1 : 1);
  } else if (widget.kind == Kind::list) {
    if (const int row = widget.row_at(pixel); row >= 0 && row == widget.selected()) {
      emit(widget, EventKind::submit);
    } else if (row >= 0) {
      change(widget, Property::selected, row);
    }
  } else if (widget.kind != Kind::field) {
    activate(widget);
  }
}

void UserInput::turn_wheel(Widget* widget, float notches) {
  const float pixels = -notches * wheel_notch * tree_.scale();
  while (widget != nullptr && !(widget->scrolls() && scroll_by(tree_, *widget, pixels))) {
    widget = widget->parent;
  }
}

void UserInput::take_keys(const InputState& input, float seconds) {
  for (const Keystroke& stroke : input.keystrokes) {
    const bool is_once_only =
        stroke.key == Key::enter || stroke.key == Key::space || stroke.key == Key::escape;
    if ((!is_once_only || input.keys.pressed(*stroke.key)) && strokes_.size() < most_waiting) {
      strokes_.push_back({stroke});
    }
  }
  queue_gamepad(input.gamepad, seconds);
  for (bool waits = false; !waits && !strokes_.empty(); strokes_.pop_front()) {
    waits = take_stroke(strokes_.front());
  }
  if (const float push = input.gamepad.right_stick.y; std::abs(push) > 0.25F) {
    if (Widget* widget = scroller()) {
      scroll_by(tree_, *widget, push * stick_scrolling * seconds * tree_.scale());
    }
  }
}

void UserInput::queue_gamepad(const GamepadState& pad, float seconds) {
  const std::optional<Key> direction = direction_of(pad, pad_direction_);
  const bool is_new = std::exchange(pad_direction_, direction) != direction;
  if (top_modal(tree_) == nullptr && focused(tree_) == nullptr) {
    pad_wait_ = INFINITY;  // A stick that was steering does not go on to move through a menu.
    return;
  }
  pad_wait_ -= seconds;
  if (direction && (is_new || pad_wait_ <= 0.0F)) {
    pad_wait_ = is_new ? first_repeat : later_repeat;
    strokes_.push_back({{.key = direction}, true});
  }
  if (pad.buttons.pressed(PadButton::south)) {
    strokes_.push_back({{.key = Key::enter}, true});
  }
  if (pad.buttons.pressed(PadButton::east)) {
    strokes_.push_back({{.key = Key::escape}, true});
  }
}

bool UserInput::take_stroke(const Stroke& stroke) {
  Widget* widget = focused(tree_);
  const Key key = stroke.key.value_or(Key::count);
  if (key == Key::escape) {
    Widget* screen = widget != nullptr ? &widget->screen() : top_modal(tree_);
    if (screen != nullptr) {
      screen->focus = screen->flag(Property::modal) ? screen->focus : 0;
      emit(*screen, EventKind::cancel);
    }
    return screen != nullptr;
  }
  const IVec2 direction = direction_of(key);
  if (key == Key::page_up || key == Key::page_down || (widget == nullptr && direction.y != 0)) {
    if (Widget* holder = scroller()) {
      const float page = direction.y != 0 ? wheel_notch * tree_.scale() : holder->inner().size().y;
      scroll_by(tree_, *holder, key == Key::page_up || key == Key::up ? -page : page);
    }
    return false;
  }
  if (widget == nullptr) {
    return false;
  }
  if (widget->kind == Kind::field && !stroke.is_from_pad) {
    const std::string before = widget->text;
    if (LineEditor(tree_, *widget).take(stroke, clipboard)) {
      if (widget->text != before) {
        emit(*widget, EventKind::change);
      }
      return false;
    }
    if (widget->wants_keys && (direction.y != 0 || key == Key::tab)) {
      emit(*widget, EventKind::key, std::string(button_name(key)));
      return true;
    }
  }
  const bool activates = key == Key::enter || key == Key::space;
  highlights_.shows_focus |= activates || key == Key::tab || direction != IVec2();
  if (activates) {
    activate(*widget);
  } else if (key == Key::tab) {
    move_focus(*widget, next_in_order(*widget, stroke.shift ? -1 : 1));
  } else if (direction != IVec2() && !adjust(*widget, direction)) {
    move_focus(*widget, neighbour(*widget, direction));
  }
  return activates;
}

bool UserInput::adjust(Widget& widget, IVec2 direction) {
  if (widget.kind == Kind::slider && direction.x != 0) {
    const double span = widget.number(Property::max) - widget.number(Property::min);
    const double step =
        widget.flag(Property::step) ? widget.number(Property::step) : span / smooth_steps;
    slide(widget, widget.amount() + step * direction.x);
    return true;
  }
  if (widget.kind == Kind::choice && direction.x != 0) {
    cycle(widget, direction.x);
    return true;
  }
  if (const int row = widget.selected() + direction.y;
      widget.kind == Kind::list && direction.y != 0 && row >= 0 && row < std::ssize(widget.items)) {
    change(widget, Property::selected, row);
    reveal_selection(tree_, widget);
    return true;
  }
  return false;
}

void UserInput::move_focus(Widget& from, Widget& to) {
  if (&to != &from) {
    give_focus(tree_, to);
    reveal(tree_, to);
    emit(to, EventKind::focus);
  }
}

Widget* UserInput::scroller() {
  Widget* widget = focused(tree_);
  Widget* screen = widget != nullptr ? &widget->screen() : top_modal(tree_);
  while (widget != nullptr && widget->overflow <= 0.0F) {
    widget = widget->parent;
  }
  return widget != nullptr || screen == nullptr ? widget : first_scroller_in(*screen);
}

void UserInput::activate(Widget& widget) {
  if (widget.kind == Kind::button) {
    emit(widget, EventKind::click);
  } else if (widget.kind == Kind::toggle) {
    widget.changed_at = tree_.clock();
    change(widget, Property::checked, widget.flag(Property::checked) ? 0.0 : 1.0);
  } else if (widget.kind == Kind::choice) {
    cycle(widget, 1);
  } else if (widget.kind == Kind::field || (widget.kind == Kind::list && widget.selected() >= 0)) {
    emit(widget, EventKind::submit);
  }
}

void UserInput::change(Widget& widget, Property property, double number) {
  if (tree_.get(widget, property).numbers.front() != number) {
    tree_.assign(widget, property, Value::of(number));
    emit(widget, EventKind::change);
  }
}

void UserInput::slide(Widget& slider, double value) {
  const double least = slider.number(Property::min);
  const double most = slider.number(Property::max);
  if (const double step = slider.number(Property::step); step > 1e-9 && value < most) {
    value = least + std::round((value - least) / step) * step;
  }
  change(slider, Property::value, std::max(least, std::min(tidy(value), most)));
}

void UserInput::cycle(Widget& choice, int steps) {
  if (const int count = static_cast<int>(choice.items.size()); count > 0) {
    const int from = choice.selected() < 0 && steps < 0 ? 0 : choice.selected();
    change(choice, Property::selected, (from + steps + count) % count);
  }
}

void UserInput::emit(const Widget& widget, EventKind kind, std::string key) {
  Event event{widget.id, kind, std::move(key)};
  if (events_.size() < most_waiting && (events_.empty() || events_.back() != event)) {
    events_.push_back(std::move(event));
  }
}

}  // namespace sprawl::ui
