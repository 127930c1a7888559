#include "controls/driving_controls.hpp"

#include <algorithm>

namespace sprawl {

float past_dead_zone(float axis) {
  constexpr float dead_zone = 0.12F;
  return std::copysign(std::max(0.0F, std::abs(axis) - dead_zone) / (1.0F - dead_zone), axis);
}

float key_axis(const InputState& devices, Key negative, Key positive) {
  return (devices.keys.held(positive) ? 1.0F : 0.0F) - (devices.keys.held(negative) ? 1.0F : 0.0F);
}

PlayerInput read_driving(const InputState& devices) {
  const Buttons<Key>& keys = devices.keys;
  const GamepadState& pad = devices.gamepad;
  const auto pedal = [&](Key letter, Key arrow, float trigger) {
    return keys.held(letter) || keys.held(arrow) ? 1.0F : past_dead_zone(trigger);
  };
  // The curve leaves most of the stick's travel for small corrections.
  const float stick = past_dead_zone(pad.left_stick.x);
  const float steer = stick * std::sqrt(std::abs(stick)) + key_axis(devices, Key::a, Key::d) +
                      key_axis(devices, Key::left, Key::right);
  PlayerInput input = PlayerInput::from_axes(pedal(Key::w, Key::up, pad.right_trigger),
                                             pedal(Key::s, Key::down, pad.left_trigger), steer);
  input.hold(Button::handbrake, keys.held(Key::space) || pad.buttons.held(PadButton::south));
  input.hold(Button::reset, keys.held(Key::r) || pad.buttons.held(PadButton::north));
  return input;
}

DrivingCommands read_commands(const InputState& devices) {
  const Buttons<Key>& keys = devices.keys;
  const Buttons<PadButton>& pad = devices.gamepad.buttons;
  const bool look_back = keys.held(Key::b) || pad.held(PadButton::east);
  return {.glance = look_back ? pi : -past_dead_zone(devices.gamepad.right_stick.x) * pi / 2.0F,
          .next_camera = keys.pressed(Key::c) || pad.pressed(PadButton::back),
          .toggle_autopilot = keys.pressed(Key::p) || pad.pressed(PadButton::west),
          .toggle_help = keys.pressed(Key::f1) || pad.pressed(PadButton::start),
          .toggle_timings = keys.pressed(Key::f3),
          .toggle_fullscreen = keys.pressed(Key::f11),
          .quit = devices.quit || keys.pressed(Key::escape)};
}

}  // namespace sprawl
