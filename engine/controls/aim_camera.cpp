#include "controls/aim_camera.hpp"

#include <algorithm>

#include "controls/control.hpp"
#include "physics/eye_room.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

float ease(float value, float goal, float seconds) {
  return glm::mix(goal, value, std::exp(-tick_seconds / seconds));
}

}  // namespace

AimSettings AimSettings::for_vehicle(const Vec3& size) {
  const float length = size.z / 2.0F + 6.0F;
  return {.at_ease = {length, 0.0F, 1.0F},
          .aiming = {length * 0.6F, 0.0F, 0.55F},
          .radius = 0.3F,
          .highest_pitch = 0.6F,
          .aim_seconds = 0.12F};
}

void AimCamera::turn(const InputState& devices, float seconds, float field_of_view) {
  const Vec2 stick{past_dead_zone(devices.gamepad.right_stick.x),
                   past_dead_zone(devices.gamepad.right_stick.y)};
  const Vec2 swing = (devices.mouse.motion * settings_.radians_a_pixel +
                      stick * glm::length(stick) * settings_.radians_a_second * seconds) /
                     Camera{.field_of_view = field_of_view}.zoom();
  yaw_ = std::remainder(yaw_ - swing.x, 2.0F * pi);
  pitch_ = std::clamp(pitch_ - swing.y, settings_.lowest_pitch, settings_.highest_pitch);
}

void AimCamera::look_along(const Vec3& direction) {
  const float level = glm::length(from_above(direction));
  yaw_ = level > 0.0F ? std::atan2(-direction.x, -direction.z) : yaw_;
  pitch_ =
      std::clamp(std::atan2(direction.y, level), settings_.lowest_pitch, settings_.highest_pitch);
}

void AimCamera::cut_to(const DVec3& pivot, std::uint64_t owner) {
  owner_ = owner;
  before_ = latest_ = {.length = settings_.at_ease.length};
  height_ = pivot.y;
}

void AimCamera::tick(const DVec3& pivot, bool aiming, const PhysicsWorld& physics) {
  constexpr float most_sink = 0.5F;  // Metres.
  before_ = latest_;
  Rig& rig = latest_;
  rig.closeness = ease(rig.closeness, aiming ? 1.0F : 0.0F, settings_.aim_seconds);
  const auto rise = static_cast<float>(pivot.y - std::exchange(height_, pivot.y));
  rig.sink =
      std::clamp(ease(rig.sink + rise, 0.0F, settings_.bounce_seconds), -most_sink, most_sink);
  const float wanted = glm::mix(settings_.at_ease.length, settings_.aiming.length, rig.closeness);
  rig.length =
      free_length(shoulder(pivot, 1.0F, physics), -direction(),
                  std::min(wanted, ease(rig.length, wanted, settings_.extend_seconds)), physics);
}

AimCamera::Rig AimCamera::blended(float fraction) const {
  return {glm::mix(before_.closeness, latest_.closeness, fraction),
          glm::mix(before_.sink, latest_.sink, fraction),
          glm::mix(before_.length, latest_.length, fraction)};
}

float AimCamera::free_length(const DVec3& start, const Vec3& way, float wanted,
                             const PhysicsWorld& physics) const {
  return wanted > 0.01F
             ? eye_room(physics, physics.to_local(start), settings_.radius, way * wanted, owner_)
             : wanted;
}

DVec3 AimCamera::shoulder(const DVec3& pivot, float fraction, const PhysicsWorld& physics) const {
  const Rig rig = blended(fraction);
  const DVec3 start = pivot - DVec3(0.0, rig.sink, 0.0);
  const Vec3 right = rotation() * Vec3(1.0F, 0.0F, 0.0F);
  const float aside = glm::mix(settings_.at_ease.aside, settings_.aiming.aside, rig.closeness);
  // It stops short of a wall, or the boom would start by touching that.
  return start + DVec3(right * (0.9F * free_length(start, right, aside, physics)));
}

Camera AimCamera::view(const DVec3& pivot, float fraction, const PhysicsWorld& physics) const {
  const Rig rig = blended(fraction);
  const DVec3 start = shoulder(pivot, fraction, physics);
  return {start - DVec3(direction() * free_length(start, -direction(), rig.length, physics)),
          rotation(),
          glm::mix(settings_.at_ease.field_of_view, settings_.aiming.field_of_view, rig.closeness)};
}

}  // namespace sprawl
