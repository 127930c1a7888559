// Turns a chassis's settings into Jolt's. No other room may include this.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

#include "physics/chassis_settings.hpp"

namespace sprawl {

/// Radians; what Jolt's steering input of 1 stands for.
inline constexpr float widest_steer = pi / 3.0F;

/// Under each track. The first and the last are at the layout's hubs.
inline constexpr unsigned road_wheels = 5;

/// A boat has none, and nor has a layout whose radii are zero, which is a wreck's.
inline bool has_wheels(const ChassisLayout& layout) {
  return layout.build != Build::boat && layout.radii[0] > 0.0F;
}

constexpr bool is_front(unsigned corner) {
  return corner < 2;
}

/// Which of Jolt's wheels stands at one of the `wheel_count` corners.
constexpr unsigned wheel_at(Build build, unsigned corner) {
  if (build == Build::tank) {
    return (corner % 2) * road_wheels + (is_front(corner) ? 0 : road_wheels - 1);
  }
  return build == Build::motorcycle ? corner / 2 : corner;
}

[[nodiscard]] JPH::BodyCreationSettings chassis_body(const ChassisSettings& car,
                                                     const BodyPose& pose);
[[nodiscard]] JPH::VehicleConstraintSettings running_gear(const ChassisSettings& car,
                                                          float gravity);

}  // namespace sprawl
