// How much a car's tyres slide, which is what is heard and what marks the road.
#pragma once

#include <span>

#include "vehicles/cars.hpp"

namespace sprawl {

/// For each wheel, from 0 while it grips to 1 in a full skid. `angles_before` are the wheels' of
/// the tick before; without them, none slides.
[[nodiscard]] inline std::array<float, wheel_count> wheel_slides(
    const Cars::Entry& live, const ChassisMotion& motion, std::span<const float> angles_before) {
  // Metres a second. A tyre that grips still creeps, the more the faster it is.
  constexpr float quiet_slide = 1.5F;
  constexpr float quiet_slide_by_speed = 0.06F;
  constexpr float full_slide = 6.0F;  // Beyond the quiet slide.
  const Quat to_chassis = glm::conjugate(motion.pose.rotation);
  const Vec3 velocity = to_chassis * motion.velocity.linear;
  const Vec3 spin = to_chassis * motion.velocity.angular;
  const float quiet = quiet_slide + quiet_slide_by_speed * glm::length(velocity);
  const std::array<BodyPose, wheel_count> hubs = live.car.chassis().wheel_poses();
  std::array<float, wheel_count> slides{};
  for (std::size_t wheel = 0; wheel < angles_before.size(); ++wheel) {
    const float radius = live.plan.settings.chassis.layout.radii[wheel];
    const Vec3 axle = hubs[wheel].rotation * Vec3(1.0F, 0.0F, 0.0F);
    const Vec3 ahead = glm::cross(Vec3(0.0F, 1.0F, 0.0F), axle);
    const Vec3 hub_velocity = velocity + glm::cross(spin, hubs[wheel].position);
    const float rolling = glm::dot(hub_velocity, ahead) * tick_seconds / radius;
    const float turned = motion.wheel_angles[wheel] - angles_before[wheel];
    const float along = std::remainder(turned - rolling, 2.0F * pi) * radius / tick_seconds;
    const float sliding = std::hypot(along, glm::dot(hub_velocity, axle));
    slides[wheel] = std::clamp((sliding - quiet) / full_slide, 0.0F, 1.0F);
  }
  return slides;
}

}  // namespace sprawl
