// Turns a chassis's settings into Jolt's. No other room may include this.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

#include "physics/chassis_settings.hpp"

namespace sprawl {

/// Radians; what Jolt's steering input of 1 stands for.
inline constexpr float widest_steer = pi / 3.0F;

constexpr bool is_front(unsigned wheel) {
  return wheel < 2;
}

[[nodiscard]] JPH::BodyCreationSettings chassis_body(const ChassisSettings& car,
                                                     const BodyPose& pose);
[[nodiscard]] JPH::VehicleConstraintSettings running_gear(const ChassisSettings& car,
                                                          float gravity);

}  // namespace sprawl
