// The keyboard, mouse and gamepad at one moment, as plain values.
#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// Named for their places on a US keyboard, whatever the layout.
// clang-format off
enum class Key {
  a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  up, down, left, right, space, enter, escape, tab, backspace, shift, control, alt, meta,
  digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
  minus, equals, left_bracket, right_bracket, backslash, semicolon, apostrophe, grave, comma,
  period, slash, caps_lock, print_screen, scroll_lock, pause, insert, home, page_up, del, end,
  page_down, num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_1,
  keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
  keypad_period, iso_backslash, menu, count
};

enum class MouseButton { left, middle, right, back, forward, count };

enum class PadButton {
  south, east, west, north, back, start, left_stick, right_stick, left_shoulder, right_shoulder,
  up, down, left, right, guide, count
};
// clang-format on

/// The names that files hold, which never change: the enumerators' own, but for "0" to "9" and
/// "delete". `Button` is `Key`, `MouseButton` or `PadButton`.
template <class Button>
[[nodiscard]] std::string_view button_name(Button button);
template <class Button>
[[nodiscard]] std::optional<Button> button_named(std::string_view name);

template <class Button>
class Buttons {
 public:
  /// Also true for a tap that began and ended since the last poll.
  [[nodiscard]] bool held(Button button) const {
    return held_[std::to_underlying(button)] || pressed(button);
  }
  /// Whether it went down since the last poll.
  [[nodiscard]] bool pressed(Button button) const { return pressed_[std::to_underlying(button)]; }
  /// Whether it came up since the last poll.
  [[nodiscard]] bool released(Button button) const { return released_[std::to_underlying(button)]; }
  /// Whether it went down, or the keyboard repeated it, since the last poll.
  [[nodiscard]] bool repeated(Button button) const {
    return repeated_[std::to_underlying(button)] || pressed(button);
  }
  /// One of those that went down since the last poll.
  [[nodiscard]] std::optional<Button> any_pressed() const {
    for (std::size_t index = 0; index < pressed_.size(); ++index) {
      if (pressed_[index]) {
        return static_cast<Button>(index);
      }
    }
    return std::nullopt;
  }

  void set(Button button, bool down) {
    held_[std::to_underlying(button)] = down;
    (down ? pressed_ : released_).set(std::to_underlying(button));
  }
  void repeat(Button button) { repeated_.set(std::to_underlying(button)); }
  void forget_presses() { pressed_ = released_ = repeated_ = {}; }

 private:
  std::bitset<std::to_underlying(Button::count)> held_;
  std::bitset<std::to_underlying(Button::count)> pressed_;
  std::bitset<std::to_underlying(Button::count)> released_;
  std::bitset<std::to_underlying(Button::count)> repeated_;
};

struct MouseState {
  Buttons<MouseButton> buttons;
  Vec2 motion{};         ///< Pixels since the last poll, right and down.
  float wheel = 0.0F;    ///< Notches since the last poll, away from the user.
  Vec2 position{-1.0F};  ///< In the picture's pixels, from the top left.
};

/// All zero when none is connected. No dead zone is applied.
struct GamepadState {
  Buttons<PadButton> buttons;
  Vec2 left_stick{};  ///< -1 to 1, right and down.
  Vec2 right_stick{};
  float left_trigger = 0.0F;  ///< 0 to 1.
  float right_trigger = 0.0F;
};

/// A step of typing: either a key, pressed or repeated, or text.
struct Keystroke {
  /// With `control`, a letter is the one on the user's key, so that shortcuts follow the layout.
  std::optional<Key> key;
  std::string text;  ///< UTF-8. It comes only while the window accepts text.
  bool shift = false;
  bool control = false;
};

/// A key or a button that goes down or comes up, text, or else a move of the pointer or its wheel.
struct InputStep {
  std::optional<Key> key;  ///< As in a `Keystroke`.
  std::optional<MouseButton> button;
  bool down = false;
  std::string text;
  Vec2 position{};  ///< Of the pointer.
  float wheel = 0.0F;
};

struct InputState {
  Buttons<Key> keys;
  MouseState mouse;
  GamepadState gamepad;
  bool quit = false;                  ///< The user has asked to close the window.
  bool focused = true;                ///< Whether the keyboard is this window's.
  std::vector<Keystroke> keystrokes;  ///< Since the last poll, in order.
  std::vector<InputStep> steps;  ///< Likewise, so that a slow frame can tell a click from a drag.
  std::vector<std::string> dropped_files;  ///< On the window, since the last poll.

  /// Forgets all that happened since the last poll, and keeps what is held.
  void forget_events();
};

}  // namespace sprawl
