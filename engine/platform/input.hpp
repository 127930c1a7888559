// The keyboard, mouse and gamepad at one moment, as plain values.
#pragma once

#include <bitset>
#include <utility>

#include "core/math.hpp"

namespace sprawl {

/// Named for their places on a US keyboard, whatever the layout.
// clang-format off
enum class Key {
  a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  up, down, left, right, space, enter, escape, tab, backspace, shift, control, count
};

enum class MouseButton { left, middle, right, count };

enum class PadButton {
  south, east, west, north, back, start, left_stick, right_stick, left_shoulder, right_shoulder,
  up, down, left, right, count
};
// clang-format on

template <class Button>
class Buttons {
 public:
  /// Also true for a tap that began and ended since the last poll.
  [[nodiscard]] bool held(Button button) const {
    return held_[std::to_underlying(button)] || pressed(button);
  }
  /// Whether it went down since the last poll.
  [[nodiscard]] bool pressed(Button button) const { return pressed_[std::to_underlying(button)]; }

  void set(Button button, bool down) {
    held_[std::to_underlying(button)] = down;
    if (down) {
      pressed_.set(std::to_underlying(button));
    }
  }
  void forget_presses() { pressed_.reset(); }

 private:
  std::bitset<std::to_underlying(Button::count)> held_;
  std::bitset<std::to_underlying(Button::count)> pressed_;
};

struct MouseState {
  Buttons<MouseButton> buttons;
  Vec2 motion{};       ///< Pixels since the last poll, right and down.
  float wheel = 0.0F;  ///< Notches since the last poll, away from the user.
};

/// All zero when none is connected. No dead zone is applied.
struct GamepadState {
  Buttons<PadButton> buttons;
  Vec2 left_stick{};  ///< -1 to 1, right and down.
  Vec2 right_stick{};
  float left_trigger = 0.0F;  ///< 0 to 1.
  float right_trigger = 0.0F;
};

struct InputState {
  Buttons<Key> keys;
  MouseState mouse;
  GamepadState gamepad;
  bool quit = false;  ///< The user has asked to close the window.
};

}  // namespace sprawl
