// A camera that flies where it is steered, through anything.
#pragma once

#include "platform/input.hpp"
#include "render/camera.hpp"

namespace sprawl {

struct FreeCameraSettings {
  float speed = 30.0F;  ///< Metres a second, until the mouse's wheel changes it.
  float boost = 5.0F;   ///< Times as fast, with Shift.
  float radians_a_pixel = 0.0025F;
  float radians_a_second = 1.8F;  ///< With the arrows or the right stick.
};

class FreeCamera {
 public:
  FreeCamera() = default;
  /// `direction` has any length above zero, and may point straight up or down.
  FreeCamera(const DVec3& position, const Vec3& direction, const FreeCameraSettings& settings = {});

  /// Call it once a frame.
  void fly(const InputState& devices, float seconds);
  [[nodiscard]] Camera view() const;

 private:
  FreeCameraSettings settings_;
  DVec3 position_{};
  float yaw_ = 0.0F;    ///< Radians to the left of north.
  float pitch_ = 0.0F;  ///< Radians upwards.
};

}  // namespace sprawl
