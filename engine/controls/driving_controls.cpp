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

PlayerInput read_walking(const Actions& actions, const GamepadState& pad, float walk_share) {
  Vec2 way{actions[BuiltIn::right].strength - actions[BuiltIn::left].strength,
           actions[BuiltIn::throttle].strength - actions[BuiltIn::brake].strength};
  way.y -= actions[BuiltIn::throttle].enabled ? past_dead_zone(pad.left_stick.y) : 0.0F;
  way *= (actions[BuiltIn::walk].held() ? walk_share : 1.0F) / std::max(glm::length(way), 1.0F);
  return PlayerInput::from_axes(way.y, -way.y, way.x);
}

void add_shared_buttons(const Actions& actions, PlayerInput& input) {
  input.hold(Button::jump, actions[BuiltIn::jump].held());
  input.hold(Button::sprint, actions[BuiltIn::sprint].held());
  input.hold(Button::enter, actions[BuiltIn::enter].held());
  input.hold(Button::aim, actions[BuiltIn::aim].held());
  input.hold(Button::fire, actions[BuiltIn::fire].held());
}

float read_glance(const Actions& actions, const GamepadState& pad) {
  return actions[BuiltIn::look_back].held() ? pi : -past_dead_zone(pad.right_stick.x) * pi / 2.0F;
}

}  // namespace sprawl
