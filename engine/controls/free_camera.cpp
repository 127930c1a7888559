#include "controls/free_camera.hpp"

#include <algorithm>

#include "controls/control.hpp"

namespace sprawl {
namespace {

/// 1, -1, or 0 when both or neither are held.
float key_axis(const InputState& devices, Key negative, Key positive) {
  return (devices.keys.held(positive) ? 1.0F : 0.0F) - (devices.keys.held(negative) ? 1.0F : 0.0F);
}

}  // namespace

FreeCamera::FreeCamera(const DVec3& position, const Vec3& direction,
                       const FreeCameraSettings& settings)
    : settings_(settings),
      position_(position),
      yaw_(from_above(direction) == Vec2() ? 0.0F : std::atan2(-direction.x, -direction.z)),
      pitch_(std::atan2(direction.y, glm::length(from_above(direction)))) {}

void FreeCamera::fly(const InputState& devices, float seconds) {
  const GamepadState& pad = devices.gamepad;
  const Vec2 turning{key_axis(devices, Key::left, Key::right) + past_dead_zone(pad.right_stick.x),
                     key_axis(devices, Key::up, Key::down) + past_dead_zone(pad.right_stick.y)};
  const Vec2 turn = devices.mouse.motion * settings_.radians_a_pixel +
                    turning * settings_.radians_a_second * seconds;
  yaw_ -= turn.x;
  pitch_ = std::clamp(pitch_ - turn.y, -pi / 2.0F, pi / 2.0F);

  settings_.speed =
      std::clamp(settings_.speed * std::pow(1.25F, devices.mouse.wheel), 1.0F, 500.0F);
  const bool boosted = devices.keys.held(Key::shift) || pad.buttons.held(PadButton::south);
  const Vec3 along{key_axis(devices, Key::a, Key::d) + past_dead_zone(pad.left_stick.x), 0.0F,
                   key_axis(devices, Key::w, Key::s) + past_dead_zone(pad.left_stick.y)};
  const float rise = key_axis(devices, Key::q, Key::e) + past_dead_zone(pad.right_trigger) -
                     past_dead_zone(pad.left_trigger);
  const Vec3 way = view().rotation * along + Vec3(0.0F, rise, 0.0F);
  position_ += DVec3(way * settings_.speed * (boosted ? settings_.boost : 1.0F) * seconds);
}

Camera FreeCamera::view() const {
  return {position_, Quat(Vec3(pitch_, yaw_, 0.0F))};
}

}  // namespace sprawl
