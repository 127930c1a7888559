#include "controls/driving_controls.hpp"

namespace sprawl {

PlayerInput read_driving(const Actions& actions) {
  // The curve leaves most of a stick's travel for small corrections.
  const float steer = actions[BuiltIn::right].strength - actions[BuiltIn::left].strength;
  PlayerInput input =
      PlayerInput::from_axes(actions[BuiltIn::throttle].strength, actions[BuiltIn::brake].strength,
                             steer * std::sqrt(std::abs(steer)));
  input.hold(Button::handbrake, actions[BuiltIn::handbrake].held());
  input.hold(Button::reset, actions[BuiltIn::reset].held());
  return input;
}

float read_glance(const Actions& actions, const GamepadState& pad) {
  return actions[BuiltIn::look_back].held() ? pi : -past_dead_zone(pad.right_stick.x) * pi / 2.0F;
}

}  // namespace sprawl
